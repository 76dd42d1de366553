//! Takes in a change to a file's text from the parts of it that differ.

use sandtable_compiler::Compiler;
use sandtable_model::KeyPath;
use serde_json::{Map, Value};

use super::Layers;
use crate::{Snapshot, edit};

/// Entries are listed in the order of their file, which only a parse of all of it gives. In a table
/// longer than this the wait is not worth it, and a new entry goes last.
const LONGEST_IN_ORDER: usize = 1_000;

impl Layers {
    /// Changes an own file as its part `old` has changed to `new`, and returns the paths of what
    /// differs. If the parts do not tell enough, it changes nothing. A merge must follow.
    pub(crate) fn amend(
        &mut self,
        stem: &str,
        parts: [Value; 2],
        compiler: &Compiler,
        state: &Snapshot,
    ) -> Option<Vec<KeyPath>> {
        let [old, new] = parts.map(|part| Value::from_iter([(stem, part)]));
        let mut paths = Vec::new();
        self.compare(KeyPath::of([stem]), &old[stem], &new[stem], &mut paths)?;
        let is_whole = |path: &KeyPath| path.find(&old) == path.find(&self.own);
        if !paths.iter().all(is_whole) {
            return None;
        }
        let (mut excerpt, scope) = self.excerpt(&Vec::from_iter(&paths));
        for path in &paths {
            match path.find(&new) {
                Some(value) => *edit::slot(&mut excerpt.own, path).ok()? = value.clone(),
                None => drop(super::forget(&mut excerpt.own, path)),
            }
        }
        excerpt.merge(vec![stem.to_owned()], compiler, state);
        self.take_in(excerpt, &scope);
        Some(paths)
    }

    /// Finds the keys of a file that differ, or their entries or items. `None` if order is at stake.
    fn compare(
        &self,
        path: KeyPath,
        old: &Value,
        new: &Value,
        found: &mut Vec<KeyPath>,
    ) -> Option<()> {
        let is_entry = path.keys().len() == 3;
        match (old, new) {
            (Value::Object(old), Value::Object(new)) if !is_entry => {
                let stayed = old.keys().filter(|key| new.contains_key(*key));
                let length = path.find(&self.own)?.as_object().map_or(0, Map::len);
                if !stayed.eq(new.keys()) && length <= LONGEST_IN_ORDER {
                    return None;
                }
                for (key, old) in old {
                    let new = new.get(key).unwrap_or(&Value::Null);
                    self.compare(path.key(key), old, new, found)?;
                }
                let added = new.keys().filter(|key| !old.contains_key(*key));
                found.extend(added.map(|key| path.key(key)));
            }
            (Value::Array(old), Value::Array(new)) if !is_entry && old.len() == new.len() => {
                let changed = (0..old.len()).filter(|&index| old[index] != new[index]);
                found.extend(changed.map(|index| path.index(index)));
            }
            _ => found.extend((old != new).then_some(path)),
        }
        Some(())
    }
}
