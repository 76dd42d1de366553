//! The tables of a scenario that an import looks things up in, and gives new things ids in.

use std::collections::{HashMap, HashSet};

use sandtable_document::Document;
use sandtable_model::paths::{ENTRY, FORMATION, UNIT};
use sandtable_model::{KeyPath, id_from_name};
use serde_json::Value;

use crate::names::folded;

/// The entries of a table, with their ids, in the order of the file.
pub(crate) fn entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let entries = table.as_object().into_iter().flatten();
    entries.map(|(id, entry)| (id.as_str(), entry))
}

pub(crate) fn name_of<'v>(id: &'v str, entry: &'v Value) -> &'v str {
    entry[ENTRY.name].as_str().unwrap_or(id)
}

/// The id of the formation above a unit or formation.
pub(crate) fn formation_above(entry: &Value) -> Option<&str> {
    entry[UNIT.formation]
        .as_str()
        .or(entry[FORMATION.parent].as_str())
}

pub(crate) fn is_empty_table(value: &Value) -> bool {
    value.as_object().is_some_and(|table| table.is_empty())
}

/// One table of a document, such as its unit types, and the entries that an import adds to it.
pub(crate) struct Catalogue<'d> {
    pub(crate) path: KeyPath,
    pub(crate) existing: &'d Value,
    by_name: HashMap<String, String>,
    taken: HashSet<String>,
    /// The last number put after each id, so that a thousand namesakes cost no more than two.
    numbered: HashMap<String, usize>,
}

impl<'d> Catalogue<'d> {
    pub(crate) fn new(document: &'d Document, path: KeyPath) -> Self {
        let existing = document.get(&path).unwrap_or(&Value::Null);
        let inherited = document.inherited(&path).unwrap_or(&Value::Null);
        let ids = entries(existing).chain(entries(inherited));
        let names = entries(existing).map(|(id, entry)| (name_of(id, entry), id));
        let names = names.chain(entries(existing).map(|(id, _)| (id, id)));
        Self {
            path,
            existing,
            by_name: names
                .map(|(name, id)| (folded(name), id.to_owned()))
                .collect(),
            taken: ids.map(|(id, _)| id.to_owned()).collect(),
            numbered: HashMap::new(),
        }
    }

    /// The id of the entry that has this id or name.
    pub(crate) fn find(&self, name: &str) -> Option<String> {
        let exact = self.existing.get(name).map(|_| name.to_owned());
        exact.or_else(|| self.by_name.get(&folded(name)).cloned())
    }

    /// Records an entry whose id is given.
    pub(crate) fn insert(&mut self, id: &str, name: &str) {
        self.taken.insert(id.to_owned());
        self.by_name.insert(folded(name), id.to_owned());
    }

    /// Records a new entry, and makes its id from its name. If that is taken, the id of what the
    /// entry is `within` tells the two apart or, failing that, a number.
    pub(crate) fn add(&mut self, name: &str, within: Option<&str>) -> String {
        let mut id = id_from_name(name);
        if let Some(within) = within.filter(|_| self.taken.contains(&id)) {
            id = format!("{within}-{id}");
        }
        let stem = id.clone();
        while self.taken.contains(&id) {
            let number = self.numbered.entry(stem.clone()).or_insert(1);
            *number += 1;
            id = format!("{stem}-{number}");
        }
        self.insert(&id, name);
        id
    }
}
