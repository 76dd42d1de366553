//! Brings the values into step with text that has changed: by undo, by typing or on disk.

use std::sync::{Arc, LazyLock};

use sandtable_compiler::{FileSchema, Files, Source};
use sandtable_model::KeyPath;
use serde_json::{Map, Value};

use crate::document::stem;
use crate::history::differing;
use crate::snapshot::Contents;
use crate::{Document, text};

/// What came of reading only the changed parts of a file.
enum Amendment {
    Made(Vec<KeyPath>),
    NotToml,
    NeedsWholeFile,
}

impl Document {
    /// Reads a mod's bases again, since they have changed on disk.
    pub(crate) fn reread_base(&mut self) {
        self.layers.forget_base();
        self.layers.replace(Map::new(), &self.compiler, &self.state);
        self.revision += 1;
    }

    /// Brings the layers into step with the files that differ from `before`.
    pub(crate) fn reread_since(&mut self, before: &Contents) {
        let files = differing(before, &self.state.files).map(str::to_owned);
        let mut read = Map::new();
        for file in Vec::from_iter(files) {
            if let Some(stem) = stem(&file) {
                let whole = self.reread(&file, stem, before);
                read.extend(whole.map(|value| (stem.to_owned(), value)));
            }
            self.revision += 1;
        }
        self.layers.replace(read, &self.compiler, &self.state);
    }

    /// Returns the file's value if the layers have yet to take it in, or `null` if it is deleted.
    fn reread(&mut self, file: &str, stem: &str, before: &Contents) -> Option<Value> {
        let last_sound = self.broken.remove(file);
        let last_sound = last_sound.unwrap_or_else(|| before.get(file).cloned());
        let whole = match self.amend(file, stem, last_sound.as_ref()) {
            Amendment::Made(paths) => {
                self.note_changes(paths);
                return None;
            }
            Amendment::NotToml => None,
            Amendment::NeedsWholeFile if self.bytes(file).is_none() => Some(Value::Null),
            Amendment::NeedsWholeFile => parse(&self.state, file),
        };
        match whole {
            Some(_) => self.note_changes([KeyPath::of([stem])]),
            None => drop(self.broken.insert(file.to_owned(), last_sound)),
        }
        whole
    }

    fn amend(&mut self, file: &str, stem: &str, last_sound: Option<&Arc<[u8]>>) -> Amendment {
        let texts = last_sound.and_then(|old| Some([str::from_utf8(old).ok()?, self.text(file)?]));
        let Some(parts) = texts.and_then(text::abridged) else {
            return Amendment::NeedsWholeFile;
        };
        match parts.map(|part| parse(&Files::new("").with(file, part), file)) {
            [_, None] => Amendment::NotToml,
            [None, _] => Amendment::NeedsWholeFile,
            [Some(old), Some(new)] => self
                .layers
                .amend(stem, [old, new], &self.compiler, &self.state)
                .map_or(Amendment::NeedsWholeFile, Amendment::Made),
        }
    }
}

/// What a TOML file says, read as the compiler reads it. `None` if it is not TOML.
pub fn parse(source: &dyn Source, file: &str) -> Option<Value> {
    static ANYTHING: LazyLock<Option<FileSchema>> =
        LazyLock::new(|| FileSchema::new(Map::new().into()).ok());
    ANYTHING.as_ref()?.check(source, file).value().cloned()
}
