//! What refers to an entry. The fields say where ids stand, in values and in keys.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::{SCENARIO, TEST, TEST_FILE};
use sandtable_model::{Field, FieldKind, Key, KeyPath};
use serde_json::Value;

use crate::{Document, Edit};

/// One place where an entry's id is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The value that holds the id or, if `is_key`, whose key does.
    pub path: KeyPath,
    /// The id is in the last key of `path`.
    pub is_key: bool,
    /// For a key that is itself a path: that path, and which of its keys is the id.
    within: Option<(KeyPath, usize)>,
}

impl Reference {
    /// What is to be written in its place once the entry is called `id`.
    pub(crate) fn renamed(&self, id: &str) -> String {
        let Some((path, at)) = &self.within else {
            return id.to_owned();
        };
        let mut keys = path.keys().to_vec();
        keys[*at] = Key::Name(id.to_owned());
        KeyPath::from_iter(keys).to_string()
    }
}

impl Document {
    /// The side with the lowest id opens unless `first` names one, so a rename could change the
    /// game. This is the edit that prevents it.
    pub(crate) fn keeping_first_side(&self, entry: &KeyPath, id: &str) -> Option<Edit> {
        let (sides, first) = (SCENARIO.sides.path(), SCENARIO.first.path());
        if entry.parent()? != sides || self.get(&first).is_some() {
            return None;
        }
        let ids = self.get(&sides)?.as_object()?.keys().map(String::as_str);
        let renamed = |old| if sides.key(old) == *entry { id } else { old };
        let opener = renamed(ids.clone().min()?);
        (ids.map(renamed).min()? != opener).then(|| Edit::set(first, opener))
    }

    /// Every reference to any of these entries, in any file, inherited ones included.
    pub fn references(&self, entries: &[KeyPath]) -> Vec<Reference> {
        let Some(system) = self.system() else {
            return Vec::new();
        };
        let mut search = Search::default();
        for entry in entries {
            if let Some((table, id)) = entry.parent().zip(entry.name()) {
                search.ids.entry(table).or_default().insert(id);
            }
        }
        search.visit(system.fields(), self.merged());
        let files = self.merged().as_object().into_iter().flatten();
        for (stem, file) in files.filter(|(stem, _)| stem.starts_with("tests/")) {
            search.place = vec![Key::Name(stem.clone())];
            search.visit(system.test_fields(), file);
            for (name, test) in file[TEST_FILE.tests].as_object().into_iter().flatten() {
                let at = KeyPath::of([stem, TEST_FILE.tests, name, TEST.set]);
                search.settings(system.fields(), &at, &test[TEST.set]);
            }
        }
        search.found
    }

    /// The edits that delete these entries and clear every reference to them. An item of a list,
    /// such as an order, is deleted whole.
    pub fn deleting(&self, entries: &[KeyPath]) -> Vec<Edit> {
        let holder = |reference: Reference| {
            let keys = reference.path.keys();
            let item = keys
                .iter()
                .rposition(|key| key.name().is_none())
                .filter(|_| !reference.is_key);
            KeyPath::from(&keys[..item.map_or(keys.len(), |at| at + 1)])
        };
        let holders = self.references(entries).into_iter().map(holder);
        let paths: BTreeSet<KeyPath> = holders.chain(entries.iter().cloned()).collect();
        // Last first, so that no deletion shifts the index of another.
        paths.into_iter().rev().map(Edit::Remove).collect()
    }
}

#[derive(Default)]
struct Search<'a> {
    /// The ids that are looked for, by their table.
    ids: BTreeMap<KeyPath, BTreeSet<&'a str>>,
    place: Vec<Key>,
    found: Vec<Reference>,
}

impl Search<'_> {
    fn is_sought(&self, table: Option<&KeyPath>, id: &str) -> bool {
        table
            .and_then(|table| self.ids.get(table))
            .is_some_and(|ids| ids.contains(id))
    }

    fn may_refer(&self, field: &Field) -> bool {
        field.contains(&|field| {
            let mut tables = field.refers_to.iter().chain(&field.keyed_by);
            tables.any(|table| self.ids.contains_key(table))
        })
    }

    fn note(&mut self, is_key: bool, within: Option<(KeyPath, usize)>) {
        let path = self.place[..].into();
        self.found.push(Reference {
            path,
            is_key,
            within,
        });
    }

    fn visit(&mut self, field: &Field, value: &Value) {
        match value {
            // Most of a large scenario lies in a few long tables, of which most cannot hold the ids.
            _ if self.place.len() == 2 && !self.may_refer(field) => {}
            Value::String(id) if self.is_sought(field.refers_to.as_ref(), id) => {
                self.note(false, None)
            }
            Value::Array(items) if field.kind == FieldKind::List => {
                for (index, item) in items.iter().enumerate() {
                    self.place.push(Key::Index(index));
                    self.visit(field.member(), item);
                    self.place.pop();
                }
            }
            Value::Object(table) => {
                for (key, below) in table {
                    self.place.push(Key::Name(key.clone()));
                    if self.is_sought(field.keyed_by.as_ref(), key) {
                        self.note(true, None);
                    }
                    if let Some(field) = field.below(key) {
                        self.visit(field, below);
                    }
                    self.place.pop();
                }
            }
            _ => {}
        }
    }

    /// The keys of a test's `set` are paths into the scenario, in which ids may stand.
    fn settings(&mut self, root: &Field, at: &KeyPath, set: &Value) {
        for (key, value) in set.as_object().into_iter().flatten() {
            let Ok(path) = key.parse::<KeyPath>() else {
                continue;
            };
            self.place = at.key(key).keys().to_vec();
            for (depth, step) in path.keys().iter().enumerate() {
                let table = KeyPath::from(&path.keys()[..depth]);
                let keyed_by = root.at(&table).and_then(|table| table.keyed_by.as_ref());
                let id = step.name().unwrap_or_default();
                if self.is_sought(Some(&table), id) || self.is_sought(keyed_by, id) {
                    self.note(true, Some((path.clone(), depth)));
                }
            }
            self.visit(root.at(&path).unwrap_or(Field::unknown()), value);
        }
    }
}
