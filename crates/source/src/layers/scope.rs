//! The sections and entries that a change reaches.
//!
//! Entries merge one by one, so a change to one of 20,000 units needs only that unit.

use std::collections::BTreeMap;

use sandtable_model::{Key, KeyPath};
use serde_json::{Map, Value};

use super::{AnyTable, HEADING, KIND, orders};

/// The scope within each value of a table that is reached at all.
pub(super) type Parts = BTreeMap<String, Scope>;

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
        files
    }

    fn within<'s>(parts: &'s mut Parts, key: &str) -> &'s mut Self {
        let scope = parts.entry(key.to_owned());
        scope.or_insert(Self::Parts(Parts::new()))
    }

    /// Takes in one more value of each table, so that none seems empty when those in scope go.
    pub(super) fn widen(&mut self, table: &impl AnyTable) {
        let Self::Parts(sections) = self else { return };
        for (key, scope) in sections {
            if let (Self::Parts(ids), Some(Value::Object(entries))) = (scope, table.value(key)) {
                let other = entries.keys().find(|&id| !ids.contains_key(id));
                ids.extend(other.map(|id| (id.clone(), Self::Whole)));
            }
        }
    }

    /// A copy of what a table has in scope, and of its kind.
    pub(super) fn pick(&self, table: &impl AnyTable) -> Map<String, Value> {
        let picked = |(key, value): (&String, &Value)| {
            let scope = match self {
                Self::Parts(parts) if key != KIND => parts.get(key)?,
                _ => &Self::Whole,
            };
            match (scope, value) {
                (Self::Parts(_), Value::Object(part)) => {
                    Some((key.clone(), scope.pick(part).into()))
                }
                _ => Some((key.clone(), value.clone())),
            }
        };
        table.pairs().filter_map(picked).collect()
    }
}
