//! The keys of sides, formations and units as columns, taken from a rule system's schema.

use sandtable_model::{KeyPath, SystemInfo, schema};
use serde_json::Value;

use crate::Kind;

/// The keys that say what an entry is and where it stands, which have roles of their own.
const STRUCTURE: [&str; 4] = ["name", "side", "parent", "formation"];

/// A key that a column can feed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its dotted path within an entry, such as `arrives.turn`.
    pub name: String,
    pub(super) path: KeyPath,
    /// Its schema in each kind of entry that has it.
    pub(super) schemas: Vec<(Kind, &'static Value)>,
}

impl Field {
    /// What it means.
    pub fn description(&self) -> &'static str {
        self.any_schema()["description"]
            .as_str()
            .unwrap_or_default()
    }

    /// Its schema in the lowest kind of entry that has it.
    pub(super) fn any_schema(&self) -> &'static Value {
        self.schemas[0].1
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(
            self.any_schema()["type"].as_str(),
            Some("number" | "integer")
        )
    }

    pub(super) fn schema(&self, kind: Kind) -> Option<&'static Value> {
        self.schemas
            .iter()
            .find(|(it, _)| *it == kind)
            .map(|&(_, schema)| schema)
    }
}

/// The fields of a system's units, and then any more that its formations and sides have.
pub fn fields(system: &'static SystemInfo) -> Vec<Field> {
    let mut fields = Vec::new();
    for kind in Kind::ALL.into_iter().rev() {
        let (file, table) = kind.table();
        let entry = schema::at(system.schema(), &KeyPath::of([file, table, "id"]));
        for (key, schema) in entry.into_iter().flat_map(schema::properties) {
            if !STRUCTURE.contains(&key) {
                gather(&mut fields, kind, KeyPath::of([key]), schema);
            }
        }
    }
    fields
}

fn gather(fields: &mut Vec<Field>, kind: Kind, path: KeyPath, schema: &'static Value) {
    if schema::properties(schema).next().is_some() {
        for (key, schema) in schema::properties(schema) {
            gather(fields, kind, path.key(key), schema);
        }
    } else if let Some(field) = fields.iter_mut().find(|field| field.path == path) {
        field.schemas.push((kind, schema));
    } else {
        fields.push(Field {
            name: path.to_string(),
            path,
            schemas: vec![(kind, schema)],
        });
    }
}
