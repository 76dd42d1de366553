//! Brings the values into step with text that has changed: by an edit, by undo or on disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sandtable_compiler::{Folder, Source};
use sandtable_model::KeyPath;
use sandtable_source::{HEADING, SourceFile};
use serde_json::Value;

use crate::Document;
use crate::document::stem;
use crate::history::differing;
use crate::snapshot::Contents;

/// What a document's defaults and bases were read for, and from.
#[derive(Default)]
pub(crate) struct BaseReading {
    /// The values of `format`, `system` and `extends`.
    heading: Option<[Option<Value>; 3]>,
    /// The folders and packages.
    places: Vec<PathBuf>,
    /// How they stood then.
    pub(crate) stamps: Vec<Option<Stamp>>,
}

/// What shows that a file may have changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    /// The stamps of these files, and of all the files in these folders.
    fn of_all(places: &[PathBuf]) -> Vec<Option<Self>> {
        let within = |place: &PathBuf| match Folder::new(place).list() {
            Ok(files) if !files.is_empty() => files
                .iter()
                .map(|file| Self::of(&place.join(file)))
                .collect(),
            _ => vec![Self::of(place)],
        };
        places.iter().flat_map(within).collect()
    }

    /// That of the file at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.len(), metadata.modified().ok()))
    }
}

impl Document {
    pub(crate) fn has_stale_base(&self) -> bool {
        Stamp::of_all(&self.base.places) != self.base.stamps
    }

    /// Reads a mod's bases again, since they have changed on disk.
    pub(crate) fn reread_base(&mut self) {
        self.base.heading = None;
        self.merge(&[]);
        self.revision += 1;
    }

    /// Brings the layers into step with the files that differ from `before`.
    pub(crate) fn reread_since(&mut self, before: &Contents) {
        let files = differing(before, &self.state.files).map(str::to_owned);
        let mut changed = Vec::new();
        for file in Vec::from_iter(files) {
            let paths = self.follow(&file);
            let noted = paths.iter().map(|path| (path.clone(), self.revision));
            self.changed_after.extend(noted);
            changed.extend(paths);
            self.revision += 1;
        }
        self.merge(&changed);
    }

    /// Takes in a file as it is now, and returns the paths at which it says something else.
    fn follow(&mut self, file: &str) -> Vec<KeyPath> {
        let Some(stem) = stem(file) else {
            return Vec::new();
        };
        let changed = self.layers.follow(stem, self.state.files.get(file));
        match changed {
            Some(_) => self.broken.remove(file),
            None => self.broken.insert(file.to_owned()),
        };
        changed.unwrap_or_default()
    }

    /// Merges at the paths that have changed, or everywhere if the heading names other layers.
    fn merge(&mut self, changed: &[KeyPath]) {
        let keys = ["format", "system", "extends"];
        let heading = Some(keys.map(|key| self.layers.heading(key).cloned()));
        if heading == self.base.heading {
            return self.layers.merge(changed);
        }
        // The other files have no say in what lies below.
        let bytes = self.layers.file(HEADING).map(SourceFile::bytes);
        let source = self.with_heading_alone(bytes.cloned().unwrap_or_default());
        let compilation = self.compiler.compile(&source, &[]);
        let mut places = compilation.watched().to_vec();
        places.retain(|place| Some(place) != source.folder.as_ref());
        self.base = BaseReading {
            heading,
            stamps: Stamp::of_all(&places),
            places,
        };
        let base = compilation.inherited().clone();
        self.layers.set_base(compilation.system(), base);
    }
}

/// What a TOML file says, read as the compiler reads it. `None` if it is not TOML.
pub fn parse(source: &dyn Source, file: &str) -> Option<Value> {
    let mut parsed = SourceFile::default();
    parsed.follow(&source.read(file).ok()?)?;
    Some(parsed.sections().clone().into_value())
}
