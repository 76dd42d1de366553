//! Which of a folder's files a document holds in memory.
//!
//! It holds the sources, their schemas and the background. Any other file stays on disk until it is
//! looked at or edited, since a folder may have gigabytes of photographs.

use std::sync::Arc;

use sandtable_compiler::{Folder, Source};
use sandtable_model::id_from_name;
use sandtable_model::paths::{BACKGROUND, MAP};

use crate::Document;
use crate::document::stem;

impl Document {
    /// Whether it has a file of this name, in memory or on disk.
    pub fn has(&self, file: &str) -> bool {
        self.state.files.contains_key(file) || self.state.on_disk.contains(file)
    }

    /// Reads a file that was left on disk, if it can be read. That is no edit.
    pub fn hold(&mut self, file: &str) {
        let folder = self.folder().filter(|_| self.state.on_disk.contains(file));
        if let Some(Ok(bytes)) = folder.map(|folder| Folder::new(folder).read(file)) {
            self.state.on_disk.remove(file);
            self.state.saved.insert(file.to_owned(), Arc::clone(&bytes));
            self.state.files.insert(file.to_owned(), bytes);
        }
    }

    /// Holds the background, which every check would otherwise read again. It must not be called
    /// while a step is being recorded, whose undo would then delete the file.
    pub(crate) fn hold_background(&mut self) {
        let image = self.merged()[MAP.background][BACKGROUND.image].as_str();
        if let Some(image) = image.map(str::to_owned) {
            self.hold(&image);
        }
    }

    /// Whether a file's changes on disk are taken in, and not only its coming and going.
    pub(crate) fn follows(&self, file: &str) -> bool {
        stem(file).is_some()
            || self.state.files.contains_key(file)
            || self.state.saved.contains_key(file)
            || self.history.touches(file)
    }

    /// A name for a picture that is brought in, under which it replaces no other file.
    pub fn name_for_picture(&self, stem: &str, extension: &str, bytes: &[u8]) -> String {
        let (stem, snapshot) = (id_from_name(stem), &self.state);
        let is_free = |name: &String| {
            let mut namesakes = self.files().filter(|file| file.eq_ignore_ascii_case(name));
            namesakes
                .all(|file| file == name && snapshot.read(file).is_ok_and(|own| *own == *bytes))
        };
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let mut names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
        names.find(is_free).unwrap_or_default()
    }
}
