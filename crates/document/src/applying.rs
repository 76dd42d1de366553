//! Carries out a batch of edits.
//!
//! Edits of values pile up in a *run*. Only when the batch ends, or comes to an edit of another
//! kind, are the document's own files rewritten, each in one pass.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_compiler::tooling::stays_inside;
use sandtable_model::board::HexNumbers;
use sandtable_model::{Key, KeyPath};
use sandtable_source::{Beside, in_style_of};

use crate::document::{self, file_name};
use crate::saving::put;
use crate::{Document, Edit, EditError};

impl Document {
    /// On an error, the files may hold a part of the batch.
    pub(crate) fn perform(
        &mut self,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<(), EditError> {
        let mut run: Vec<Edit> = Vec::new();
        for edit in edits {
            // Resets and other edits never share a run, since each kind must see what the other did.
            if edit.value_path().is_none()
                || run
                    .last()
                    .is_some_and(|last| last.is_reset() != edit.is_reset())
            {
                self.finish(std::mem::take(&mut run))?;
            }
            match edit {
                Edit::Arrange(table, ids, beside) => self.arrange(&table, &ids, &beside)?,
                Edit::Rename(path, name) => self.rename(&path, &name)?,
                Edit::Text(file, typed) => {
                    let new = in_style_of(self.text(&file).unwrap_or_default(), &typed);
                    self.replace_file(&file, Some(new.as_bytes().into()))?;
                }
                Edit::File(file, bytes) => self.replace_file(&file, Some(bytes))?,
                Edit::RemoveFile(file) => self.replace_file(&file, None)?,
                of_value => run.push(of_value),
            }
        }
        self.finish(run)
    }

    /// The name of the file with this stem, if values in it can be edited.
    fn editable(&self, stem: &str) -> Result<String, EditError> {
        let file = file_name(stem);
        if self.is_broken(&file) {
            Err(EditError::Broken(file))
        } else if stem.is_empty() || !stays_inside(&file) || document::stem(&file).is_none() {
            Err(EditError::FileName(file))
        } else {
            Ok(file)
        }
    }

    /// Rewrites the own files to say what a run of edits of values asks for.
    fn finish(&mut self, run: Vec<Edit>) -> Result<(), EditError> {
        if run.is_empty() {
            return Ok(());
        }
        let paths = Vec::from_iter(run.iter().filter_map(Edit::value_path).cloned());
        for stem in BTreeSet::from_iter(paths.iter().map(KeyPath::file)) {
            self.editable(stem.unwrap_or_default())?;
        }
        let texts = if run.iter().all(Edit::is_reset) {
            self.layers.reset(&paths)
        } else {
            self.layers.edit(&paths, |merged| {
                let mut edits = run.into_iter();
                edits.try_for_each(|edit| edit.make(merged, &self.layers))
            })?
        };
        let before = self.state.files.clone();
        for (stem, text) in texts {
            let file = self.editable(&stem)?;
            self.state.files.insert(file, text.as_bytes().into());
        }
        let printed = self.hex_numbers().filter(HexNumbers::are_printed);
        self.reread_since(&before);
        // A file that cannot be read might name a hex by a number that has changed.
        match self.broken.first() {
            Some(file) if printed.is_some() && printed != self.hex_numbers() => {
                Err(EditError::Broken(file.clone()))
            }
            _ => Ok(()),
        }
    }

    fn replace_file(&mut self, file: &str, bytes: Option<Arc<[u8]>>) -> Result<(), EditError> {
        if !stays_inside(file) {
            return Err(EditError::FileName(file.to_owned()));
        }
        if self.state.on_disk.contains(file) {
            return Err(EditError::Broken(file.to_owned()));
        }
        let before = self.state.files.clone();
        put(&mut self.state.files, file, bytes);
        self.reread_since(&before);
        Ok(())
    }

    fn arrange(
        &mut self,
        table: &KeyPath,
        ids: &[String],
        beside: &Beside,
    ) -> Result<(), EditError> {
        let ids = Vec::from_iter(ids.iter().filter(|id| *id != beside.id()).cloned());
        let mut entries = ids
            .iter()
            .map(String::as_str)
            .chain([beside.id()])
            .map(|id| table.key(id));
        if let Some(entry) = entries.find(|entry| self.inherited(entry).is_some()) {
            return Err(EditError::InheritedPlace(entry));
        }
        let stem = table.file().unwrap_or_default();
        let file = self.editable(stem)?;
        let text = || {
            self.layers
                .file(stem)?
                .with_entries_moved(table.name()?, &ids, beside)
        };
        let text = text().ok_or_else(|| EditError::Unarrangeable(table.clone()))?;
        self.replace_file(&file, Some(text.as_bytes().into()))
    }

    fn rename(&mut self, path: &KeyPath, name: &str) -> Result<(), EditError> {
        let parent = path.parent().filter(|parent| !parent.keys().is_empty());
        let (Some(old_name), Some(_), Some(_)) = (path.name(), parent, self.get(path)) else {
            return Err(EditError::Missing(path.clone()));
        };
        if old_name == name {
            return Ok(());
        }
        // A file that cannot be read might hold a reference.
        if let Some(file) = self.broken.first() {
            return Err(EditError::Broken(file.clone()));
        }
        let mut edits = Vec::from_iter(self.keeping_first_side(path, name));
        let mut keys = vec![(path.clone(), name.to_owned())];
        for reference in self.references(std::slice::from_ref(path)) {
            let text = reference.renamed(name);
            if reference.is_key {
                keys.push((reference.path, text));
            } else {
                edits.push(Edit::set(reference.path, text));
            }
        }

        let sibling = |key: &KeyPath, name: &str| key.parent().unwrap_or_default().key(name);
        if let Some(taken) = keys
            .iter()
            .map(|(key, name)| sibling(key, name))
            .find(|new| self.get(new).is_some())
        {
            return Err(EditError::Taken(taken));
        }
        self.perform(edits)?;

        // Deepest first, so that each path still holds when its turn comes.
        keys.sort_by_key(|(key, _)| std::cmp::Reverse(key.keys().len()));
        for level in keys.chunk_by(|(a, _), (b, _)| a.keys().len() == b.keys().len()) {
            let (own, inherited): (Vec<_>, Vec<_>) = level.iter().partition(|(key, name)| {
                self.layers.is_wholly_own(key) && self.inherited(&sibling(key, name)).is_none()
            });
            self.respell(&own)?;
            let moved = |(key, name): &(KeyPath, String)| {
                let value = self.get(key).cloned().unwrap_or_default();
                [
                    Edit::Set(sibling(key, name), value),
                    Edit::Remove(key.clone()),
                ]
            };
            let edits: Vec<_> = inherited.into_iter().flat_map(moved).collect();
            self.perform(edits)?;
        }
        Ok(())
    }

    /// Renames keys where they stand in the text, so that their lines and comments stay.
    fn respell(&mut self, keys: &[&(KeyPath, String)]) -> Result<(), EditError> {
        let mut by_file: BTreeMap<&str, Vec<(&[Key], &str)>> = BTreeMap::new();
        for (key, name) in keys {
            let renames = by_file.entry(key.file().unwrap_or_default()).or_default();
            renames.push((&key.keys()[1..], name));
        }
        by_file.into_iter().try_for_each(|(stem, renames)| {
            let file = self.editable(stem)?;
            let new = self
                .layers
                .file(stem)
                .map(|own| own.with_keys_renamed(&renames));
            self.replace_file(&file, new.map(|text| text.as_bytes().into()))
        })
    }
}
