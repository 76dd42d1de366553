//! Carries out a batch of edits.
//!
//! Edits of values pile up in a *run*. Only when the batch ends, or comes to an edit of another
//! kind, are the document's own files rewritten, each in one pass.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_model::{Key, KeyPath};
use serde_json::Map;

use crate::document::{self, file_name, is_inside};
use crate::layers::Change;
use crate::saving::put;
use crate::{Document, Edit, EditError, text};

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
                Edit::Rename(path, name) => self.rename(&path, &name)?,
                Edit::Text(file, typed) => {
                    let new = text::in_style_of(self.text(&file).unwrap_or_default(), &typed);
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
        } else if stem.is_empty() || !is_inside(&file) || document::stem(&file).is_none() {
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
        let paths: Vec<_> = run.iter().filter_map(Edit::value_path).collect();
        paths
            .iter()
            .try_for_each(|path| self.editable(path.file().unwrap_or_default()).map(drop))?;
        let (mut layers, scope) = self.layers.excerpt(&paths);
        let touched: Vec<KeyPath> = paths.iter().copied().cloned().collect();
        let old_files = layers.own.clone();
        let mut change = Change {
            layers: &mut layers,
            compiler: &self.compiler,
            state: &self.state,
        };
        if run.iter().all(Edit::is_reset) {
            change.reset(&paths);
        } else {
            change.apply(run)?;
        }

        let empty = Map::new();
        let mut texts = Vec::new();
        for (stem, new) in layers.own.as_object().unwrap_or(&empty) {
            let [old, new] = [&old_files[stem], new].map(|file| file.as_object().unwrap_or(&empty));
            if old != new {
                let file = self.editable(stem)?;
                let text = text::rewrite(self.text(&file).unwrap_or_default(), old, new);
                texts.push((file, text.as_bytes().into()));
            }
        }
        self.state.files.extend(texts);
        self.note_changes(touched);
        self.layers.take_in(layers, &scope);
        self.layers.replace(Map::new(), &self.compiler, &self.state);
        Ok(())
    }

    fn replace_file(&mut self, file: &str, bytes: Option<Arc<[u8]>>) -> Result<(), EditError> {
        if !is_inside(file) {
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

    fn rename(&mut self, path: &KeyPath, name: &str) -> Result<(), EditError> {
        let old_name = path.keys().last().and_then(Key::name);
        let parent = path.parent().filter(|parent| !parent.keys().is_empty());
        let (Some(old_name), Some(_), Some(_)) = (old_name, parent, self.get(path)) else {
            return Err(EditError::Missing(path.clone()));
        };
        if old_name == name {
            return Ok(());
        }
        // A file that cannot be read might hold a reference.
        if let Some(file) = self.broken.keys().next() {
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
        let mut by_file: BTreeMap<String, Vec<(&[Key], &str)>> = BTreeMap::new();
        for (key, name) in keys {
            let file = self.editable(key.file().unwrap_or_default())?;
            by_file
                .entry(file)
                .or_default()
                .push((&key.keys()[1..], name));
        }
        by_file.into_iter().try_for_each(|(file, renames)| {
            let new = text::rename_keys(self.text(&file).unwrap_or_default(), &renames);
            self.replace_file(&file, Some(new.as_bytes().into()))
        })
    }
}
