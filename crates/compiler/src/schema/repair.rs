//! Makes a merged file fit its schema at the least loss, so that the rest can still be linked.
//!
//! A value at fault gives way to its default, or else is left out. If it cannot be left out, its
//! entry goes with it.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::{Key, KeyPath, Problem, Problems, Sections};
use serde_json::Value;

use super::{Breach, FileSchema, SystemSchema, independent};
use crate::Override;

/// A repair can cause a breach of its own, as when a list that loses an item becomes too short.
const ROUNDS: usize = 4;

/// What [`conform`] found and changed.
#[derive(Debug, Default)]
pub(crate) struct Repairs {
    /// The breaches, at their paths as written.
    breaches: Vec<Breach>,
    /// Some breach is left, so nothing can be linked.
    pub(crate) have_failed: bool,
    /// The values that were changed or never arrived, as written.
    damaged: Vec<KeyPath>,
    /// For each list as written, the places of the items that were left out.
    dropped: BTreeMap<KeyPath, BTreeSet<usize>>,
}

/// Validates and repairs the file `stem`, trusting what it has in common with its `sound` versions.
pub(crate) fn conform(
    system: &SystemSchema,
    stem: &str,
    file: &mut Sections,
    sound: [&Sections; 2],
) -> Repairs {
    if system.admits(stem, file, sound) {
        return Repairs::default();
    }
    let (schema, root) = (system.whole(), KeyPath::default());
    let mut merged = Value::from_iter([(stem, std::mem::take(file).into_value())]);
    let mut breaches = schema.breaches(&merged, &root);
    let mut repairs = Repairs::of(breaches.clone());
    for _ in 0..ROUNDS {
        let mut doomed = BTreeSet::new();
        for breach in breaches {
            let (mended, replacement) =
                remedy(breach.problem.path, schema, system.system().defaults());
            let written = repairs.as_written(&mended);
            // Without its kind, the rest of a table cannot be judged.
            if mended.name() == Some("kind") {
                repairs.damaged.extend(written.parent());
            }
            repairs.damaged.push(written);
            match replacement {
                Some(value) => put(&mut merged, &mended, value),
                None => _ = doomed.insert(mended),
            }
        }
        repairs.leave_out(doomed, &mut merged);
        breaches = schema.breaches(&merged, &root);
        if breaches.is_empty() {
            break;
        }
    }
    repairs.have_failed = !breaches.is_empty();
    *file = Sections::of(merged[stem].take());
    repairs
}

/// The value to change for a breach at `path`, and what to put there, if anything.
fn remedy(mut path: KeyPath, schema: &FileSchema, defaults: &Value) -> (KeyPath, Option<Value>) {
    while let (Some(above), Some(last)) = (path.parent(), path.keys().last()) {
        let can_go = match last {
            // A shape that lost a point would be another shape, but an order can go alone.
            Key::Index(_) => schema.at(path.keys())["type"] == "object",
            Key::Name(name) => {
                let is_in_list = path.keys().iter().any(|key| key.name().is_none());
                if let Some(default) = path.find(defaults).filter(|_| !is_in_list) {
                    return (path, Some(default.clone()));
                }
                let required = schema.at(above.keys())["required"].as_array();
                !required.is_some_and(|keys| keys.iter().any(|key| key == name))
            }
        };
        if can_go {
            break;
        }
        path = above;
    }
    (path, None)
}

fn put(merged: &mut Value, path: &KeyPath, value: Value) {
    let table = path
        .parent()
        .and_then(|table| table.find_mut(merged)?.as_object_mut());
    if let (Some(table), Some(Key::Name(key))) = (table, path.keys().last()) {
        table.insert(key.clone(), value);
    }
}

impl Repairs {
    fn of(breaches: Vec<Breach>) -> Self {
        Self {
            damaged: breaches
                .iter()
                .flat_map(|breach| breach.missed.clone())
                .collect(),
            breaches,
            ..Self::default()
        }
    }

    /// Those of all the files, and the breaches of overrides that set no key of any file.
    pub(crate) fn gather<'r>(
        system: &SystemSchema,
        files: impl Iterator<Item = &'r Self>,
        overrides: &[Override],
    ) -> Self {
        let is_a_file = |stem: &str| system.defaults().any(|(known, _)| known == stem);
        let values = overrides.iter().filter(|value| value.option_id().is_none());
        let strays = values.flat_map(Override::as_files);
        let strays = strays.filter(|(stem, file)| !is_a_file(stem) || !file.is_object());
        let breaches = strays.flat_map(|stray| {
            let stray = Value::from_iter([stray]);
            system.whole().breaches(&stray, &KeyPath::default())
        });
        let mut all = Self::of(breaches.collect());
        let refused = all
            .breaches
            .iter()
            .map(|breach| breach.problem.path.clone());
        all.damaged.extend(refused);
        for file in files {
            all.breaches.extend_from_slice(&file.breaches);
            all.have_failed |= file.have_failed;
            all.damaged.extend_from_slice(&file.damaged);
            all.dropped.extend(file.dropped.clone());
        }
        all
    }

    /// The breaches that the designer is to hear of. All that was changed is damaged in `problems`.
    pub(crate) fn report(&self, problems: &mut Problems) -> Vec<Problem> {
        let found = independent(self.breaches.clone(), problems.clone());
        for path in &self.damaged {
            problems.damage(self.as_repaired(path));
        }
        found
    }

    /// Whether a whole entry of `table` was left out, or never reached it.
    pub(crate) fn lost_entry_of(&self, table: &KeyPath) -> bool {
        self.damaged
            .iter()
            .any(|path| path.parent().as_ref() == Some(table))
    }

    /// Deletes values, with one pass over each table or list however many it loses.
    fn leave_out(&mut self, doomed: BTreeSet<KeyPath>, merged: &mut Value) {
        let holders: BTreeSet<_> = doomed.iter().filter_map(KeyPath::parent).collect();
        // The deepest come first, while the places of the lists above them still hold.
        for holder in holders.into_iter().rev() {
            match holder.find_mut(merged) {
                Some(Value::Object(table)) => {
                    table.retain(|key, _| !doomed.contains(&holder.key(key)))
                }
                Some(Value::Array(items)) => {
                    let mut paths = (0..items.len()).map(|index| holder.index(index));
                    let gone = paths.clone().filter(|item| doomed.contains(item));
                    let places = gone.filter_map(|item| match self.as_written(&item).keys() {
                        [.., Key::Index(place)] => Some(*place),
                        _ => None,
                    });
                    let (list, places) = (self.as_written(&holder), Vec::from_iter(places));
                    self.dropped.entry(list).or_default().extend(places);
                    items.retain(|_| paths.next().is_some_and(|item| !doomed.contains(&item)));
                }
                _ => {}
            }
        }
    }

    /// The path that a repaired value had before items were left out of lists.
    pub(crate) fn as_written(&self, repaired: &KeyPath) -> KeyPath {
        repaired
            .keys()
            .iter()
            .fold(KeyPath::default(), |written, key| match key {
                Key::Name(name) => written.key(name),
                Key::Index(index) => {
                    let gone = self.dropped.get(&written).into_iter().flatten();
                    written
                        .index(gone.fold(*index, |index, &gone| index + usize::from(gone <= index)))
                }
            })
    }

    /// The inverse. An item that was left out lies past the end of its list, so that its damage
    /// touches the list but none of the items that moved up.
    fn as_repaired(&self, written: &KeyPath) -> KeyPath {
        let keys = written.keys().iter().enumerate().map(|(depth, key)| {
            let list = || KeyPath::from(&written.keys()[..depth]);
            match key {
                Key::Index(index) => Key::Index(match self.dropped.get(&list()) {
                    Some(gone) if gone.contains(index) => usize::MAX,
                    Some(gone) => index - gone.range(..index).count(),
                    None => *index,
                }),
                name => name.clone(),
            }
        });
        keys.collect()
    }
}
