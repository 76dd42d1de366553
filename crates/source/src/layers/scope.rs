//! The sections and entries that a change reaches.
//!
//! Entries merge one by one, so a change to one of 20,000 units needs only that unit.

use indexmap::IndexMap;
use sandtable_model::{Key, KeyPath};
use serde_json::{Map, Value};

use super::{AnyTable, HEADING, KIND, orders};

/// The scope within each value of a table that is reached at all, in the order of the changes.
pub(super) type Parts = IndexMap<String, Scope>;

pub(super) enum Scope {
    Whole,
    Parts(Parts),
}

impl Scope {
    /// The scope of changes at some paths, by file stem.
    pub(super) fn by_file<'p>(paths: impl IntoIterator<Item = &'p KeyPath>) -> Parts {
        let mut files = Parts::new();
        for path in paths {
            let Some(stem) = path.file() else { continue };
            // These two have rules of their own, which need all of the file.
            let depth = if [HEADING, orders::FILE].contains(&stem) {
                0
            } else {
                2
            };
            let names = path.keys()[1..].iter().map_while(Key::name);
            let names = names.take_while(|&name| name != KIND).take(depth);
            let mut scope = Self::within(&mut files, stem);
            for name in names {
                let Self::Parts(parts) = scope else { break };
                scope = Self::within(parts, name);
            }
            *scope = Self::Whole;
        }
        files.sort_keys();
        files
    }

    fn within<'s>(parts: &'s mut Parts, key: &str) -> &'s mut Self {
        let scope = parts.entry(key.to_owned());
        scope.or_insert(Self::Parts(Parts::new()))
    }

    /// Takes in one more entry of each section, so that none seems empty when those in scope go.
    pub(super) fn widen(&mut self, file: &impl AnyTable) {
        let Self::Parts(sections) = self else { return };
        for (key, scope) in sections {
            if let (Self::Parts(ids), Some(Value::Object(entries))) = (scope, file.value(key)) {
                let other = entries.keys().find(|&id| !ids.contains_key(id));
                ids.extend(other.map(|id| (id.clone(), Self::Whole)));
            }
        }
    }

    /// Whether it takes in any of the value at `key`.
    pub(super) fn reaches(&self, key: &str) -> bool {
        match self {
            Self::Whole => true,
            Self::Parts(parts) => parts.contains_key(key),
        }
    }

    /// The inverse of [`pick`](Self::pick): makes what `whole` has in scope that which `part` has.
    pub(super) fn put_back(&self, whole: &mut Value, part: &Value) {
        let (Self::Parts(parts), Some(table), true) =
            (self, whole.as_object_mut(), part.is_object())
        else {
            return whole.clone_from(part);
        };
        for (key, scope) in parts {
            match part.get(key) {
                Some(part) => scope.put_back(table.entry(key).or_insert(Value::Null), part),
                None => _ = table.shift_remove(key),
            }
        }
    }

    /// A copy of what a file has in scope, and of the kinds that say how that merges.
    pub(super) fn pick(&self, file: &impl AnyTable) -> Map<String, Value> {
        let picked = |(key, section): (&String, &Value)| {
            let scope = match self {
                Self::Parts(sections) if key != KIND => sections.get(key)?,
                _ => &Self::Whole,
            };
            let (Self::Parts(ids), Value::Object(entries)) = (scope, section) else {
                return Some((key.clone(), section.clone()));
            };
            let ids = ids.keys().map(String::as_str).chain([KIND]);
            let entries = ids.filter_map(|id| Some((id, entries.get(id)?.clone())));
            Some((key.clone(), entries.collect()))
        };
        file.pairs().filter_map(picked).collect()
    }
}
