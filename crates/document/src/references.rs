//! What refers to an entry. The schema says where ids stand: `x-ref` on a value, `x-key-ref` on a
//! table's keys.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use sandtable_model::{Key, KeyPath, schema};
use serde_json::{Value, json};

use crate::{Document, Edit};

/// Where ids stand in `tests/*.toml`. The keys of a test's `set` are paths, and are read apart.
static TESTS: LazyLock<Value> = LazyLock::new(|| {
    let keyed_by = |table: &str| json!({ "x-key-ref": table });
    let side = json!({ "x-ref": "scenario.sides" });
    let expect = json!({
        "units": keyed_by("forces.units"),
        "objectives": { "x-key-ref": "scenario.objectives", "additionalProperties": side },
        "win_percent": keyed_by("scenario.sides"),
        "winner": side,
    });
    let draws = json!({ "items": { "x-ref": "deck.cards" } });
    json!({ "properties": { "expect": { "properties": expect }, "draws": draws } })
});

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
        let (sides, first) = (
            KeyPath::of(["scenario", "sides"]),
            KeyPath::of(["scenario", "first"]),
        );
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
        let Some(root) = self.system().map(|system| system.schema()) else {
            return Vec::new();
        };
        let mut search = Search::default();
        for entry in entries {
            if let (Some(table), Some(Key::Name(id))) = (entry.parent(), entry.keys().last()) {
                search.ids.entry(table.to_string()).or_default().insert(id);
            }
        }
        search.visit(root, self.merged());
        let files = self.merged().as_object().into_iter().flatten();
        for (stem, file) in files.filter(|(stem, _)| stem.starts_with("tests/")) {
            for (name, test) in file["tests"].as_object().into_iter().flatten() {
                search.test(root, &KeyPath::of([stem, "tests", name]), test);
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
            keys[..item.map_or(keys.len(), |at| at + 1)]
                .iter()
                .cloned()
                .collect()
        };
        let holders = self.references(entries).into_iter().map(holder);
        let paths: BTreeSet<KeyPath> = holders.chain(entries.iter().cloned()).collect();
        // Last first, so that no deletion shifts the index of another.
        paths.into_iter().rev().map(Edit::Remove).collect()
    }
}

#[derive(Default)]
struct Search<'a> {
    /// The ids that are looked for, by the dotted path of their table.
    ids: BTreeMap<String, BTreeSet<&'a str>>,
    place: Vec<Key>,
    found: Vec<Reference>,
}

impl Search<'_> {
    fn is_sought(&self, table: Option<&str>, id: &str) -> bool {
        table
            .and_then(|table| self.ids.get(table))
            .is_some_and(|ids| ids.contains(id))
    }

    fn may_refer(&self, schema: &Value) -> bool {
        schema
            .as_object()
            .into_iter()
            .flatten()
            .any(|(key, below)| match (key.as_str(), below) {
                ("x-ref" | "x-key-ref", Value::String(table)) => self.ids.contains_key(table),
                (_, Value::Array(schemas)) => schemas.iter().any(|schema| self.may_refer(schema)),
                _ => self.may_refer(below),
            })
    }

    fn note(&mut self, is_key: bool, within: Option<(KeyPath, usize)>) {
        let path = self.place.iter().cloned().collect();
        self.found.push(Reference {
            path,
            is_key,
            within,
        });
    }

    fn visit(&mut self, schema: &Value, value: &Value) {
        match value {
            _ if !schema.is_object() => {}
            // Most of a large scenario lies in a few long tables, of which most cannot hold the ids.
            _ if self.place.len() == 2 && !self.may_refer(schema) => {}
            Value::String(id) if self.is_sought(schema["x-ref"].as_str(), id) => {
                self.note(false, None)
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.place.push(Key::Index(index));
                    self.visit(schema["items"].get(index).unwrap_or(&schema["items"]), item);
                    self.place.pop();
                }
            }
            Value::Object(table) => {
                for (key, below) in table {
                    self.place.push(Key::Name(key.clone()));
                    if self.is_sought(schema["x-key-ref"].as_str(), key) {
                        self.note(true, None);
                    }
                    self.visit(
                        schema["properties"]
                            .get(key)
                            .unwrap_or(&schema["additionalProperties"]),
                        below,
                    );
                    self.place.pop();
                }
            }
            _ => {}
        }
    }

    fn test(&mut self, root: &Value, at: &KeyPath, test: &Value) {
        self.place = at.keys().to_vec();
        self.visit(&TESTS, test);
        // A test may have orders of its own, under the key that they have in their file.
        self.visit(&root["properties"]["orders"], test);
        for (key, value) in test["set"].as_object().into_iter().flatten() {
            let Ok(path) = key.parse::<KeyPath>() else {
                continue;
            };
            self.place = at.key("set").key(key).keys().to_vec();
            for (depth, step) in path.keys().iter().enumerate() {
                let table: KeyPath = path.keys()[..depth].iter().cloned().collect();
                let keyed_by =
                    schema::at(root, &table).and_then(|table| table["x-key-ref"].as_str());
                let id = step.name().unwrap_or_default();
                if self.is_sought(Some(&table.to_string()), id) || self.is_sought(keyed_by, id) {
                    self.note(true, Some((path.clone(), depth)));
                }
            }
            self.visit(schema::at(root, &path).unwrap_or(&Value::Null), value);
        }
    }
}
