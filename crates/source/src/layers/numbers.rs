//! Where a hex's printed number becomes its *pair*, `[column, row]`.
//!
//! Each layer is read before it is merged, by the map as it stands with that layer. So a merged
//! value has only pairs, and a mod that numbers the map anew moves nothing that its base placed.
//! A number that names no hex is left as it is, for the schema to refuse.

use sandtable_model::board::HexNumbers;
use sandtable_model::paths::{FileKey, MAP};
use sandtable_model::{Field, FieldKind, Hex, Key, KeyPath, PositionKind};
use serde_json::{Map, Value, json};

/// The values that number a map's hexes, as some layers leave them.
#[derive(Clone, Debug, Default)]
pub struct MapSoFar<'l> {
    numbering: Value,
    layout: Option<&'l Value>,
    rows: Option<&'l Value>,
}

impl<'l> MapSoFar<'l> {
    /// Adds a layer, which deletes the paths `removed` and has the sections that `map` gives.
    pub fn lay(&mut self, removed: &[KeyPath], map: impl Fn(&str) -> Option<&'l Value>) {
        for path in removed.iter().filter(|path| path.file() == Some(MAP.stem)) {
            let name = |depth: usize| path.keys().get(depth).and_then(Key::name);
            match (name(1), name(2), self.numbering.as_object_mut()) {
                (None, ..) => *self = Self::default(),
                (Some(key), None, _) if key == MAP.numbering.name => self.numbering = Value::Null,
                (Some(key), None, _) if key == MAP.rows.name => self.rows = None,
                (Some(key), Some(part), Some(table)) if key == MAP.numbering.name => {
                    table.shift_remove(part);
                }
                _ => {}
            }
        }
        match (&mut self.numbering, map(MAP.numbering.name)) {
            (Value::Object(lower), Some(Value::Object(upper))) => lower.extend(upper.clone()),
            (lower, Some(upper)) => lower.clone_from(upper),
            (_, None) => {}
        }
        self.layout = map(MAP.layout.name).or(self.layout);
        self.rows = map(MAP.rows.name).or(self.rows);
    }

    /// `None` if it has no hexes, or one of the values is at fault.
    pub fn numbers(&self) -> Option<HexNumbers> {
        HexNumbers::of_source(&self.numbering, self.layout?, self.rows?)
    }
}

/// Reads the hex numbers in source files.
#[derive(Clone, Copy, Debug)]
pub struct NumberReader {
    pub(super) numbers: HexNumbers,
    /// The field of all the files, where the paths of a `set` table start.
    pub(super) root: &'static Field,
}

impl NumberReader {
    /// `None` if the map prints no numbers, so that there is nothing to read.
    pub fn new(numbers: Option<HexNumbers>, root: &'static Field) -> Option<Self> {
        let numbers = numbers.filter(HexNumbers::are_printed)?;
        Some(Self { numbers, root })
    }

    /// A copy of a value with pairs for its numbers. `None` if it has no number.
    pub fn read(&self, field: &'static Field, value: &Value) -> Option<Value> {
        has_number(self.root, field, value).then(|| {
            let mut copy = value.clone();
            self.read_in_place(field, &mut copy);
            copy
        })
    }

    pub(super) fn read_in_place(&self, field: &'static Field, value: &mut Value) {
        match value {
            _ if !field.may_hold_hexes => {}
            _ if field.position == Some(PositionKind::Hex) => {
                if let Some(Ok(hex)) = self.numbers.read_value(value) {
                    *value = json!(hex);
                }
            }
            Value::Array(items) => {
                (items.iter_mut()).for_each(|item| self.read_in_place(field.member(), item));
            }
            Value::Object(table) if field.is_keyed_by_hex => {
                // A hex that is given twice keeps its second number, which linking refuses.
                let mut read = Map::new();
                for (key, terrain) in table.iter() {
                    let is_free =
                        |pair: &String| !table.contains_key(pair) && !read.contains_key(pair);
                    let pair = self.read_key(key).filter(is_free);
                    read.insert(pair.unwrap_or_else(|| key.clone()), terrain.clone());
                }
                *table = read;
            }
            Value::Object(table) if !has_own_map(field, table) => {
                for (key, value) in table {
                    self.read_in_place(below(self.root, field, key), value);
                }
            }
            _ => {}
        }
    }

    /// The merged key of `[hexes]` for one that is a number.
    pub(super) fn read_key(&self, key: &str) -> Option<String> {
        let hex = is_number_key(key).then(|| self.numbers.read(key))?;
        hex.ok().map(Hex::key)
    }

    /// The merged path for one that may name a key of `[hexes]` by its number.
    pub fn read_path(&self, path: &KeyPath) -> KeyPath {
        let pair = MAP.hexes.id_at(path).and_then(|key| self.read_key(key));
        pair.map_or_else(|| path.clone(), |pair| MAP.hexes.key(pair))
    }

    /// The inverse, for a layer whose `[hexes]` is written so.
    pub fn path_as_written(&self, path: &KeyPath, hexes: Option<&Value>) -> KeyPath {
        let written = || {
            let (pair, table) = (MAP.hexes.id_at(path)?, hexes?.as_object()?);
            let mut keys = table.keys().take_while(|_| !table.contains_key(pair));
            keys.find(|key| self.read_key(key).is_some_and(|read| read == pair))
        };
        written().map_or_else(|| path.clone(), |key| MAP.hexes.key(key))
    }
}

pub(super) fn is_number_key(key: &str) -> bool {
    !key.contains(',')
}

/// The field of what a table holds under `key`.
pub(super) fn below(root: &'static Field, table: &'static Field, key: &str) -> &'static Field {
    let field = match table.kind {
        FieldKind::Overrides => key.parse().ok().and_then(|path| root.at(&path)),
        _ => table.below(key),
    };
    field.unwrap_or(Field::unknown())
}

/// Whether this is a `set` table that numbers the map anew. Its numbers are read only when it is
/// laid over the files.
pub(super) fn has_own_map(field: &Field, table: &Map<String, Value>) -> bool {
    let renumbers = |(key, value): (&String, &Value)| {
        let path: KeyPath = key.parse().unwrap_or_default();
        let is_set =
            |own: &FileKey| own.holds(&path) || path == MAP.path() && value.get(own.name).is_some();
        [MAP.numbering, MAP.layout, MAP.rows].iter().any(is_set)
    };
    field.kind == FieldKind::Overrides && table.iter().any(renumbers)
}

pub(super) fn has_number(root: &'static Field, field: &'static Field, value: &Value) -> bool {
    any_hex(root, field, value, &mut |is_number| is_number)
}

/// Whether any hex in `value` passes a test of whether it is written as a number, the last first.
pub(super) fn any_hex(
    root: &'static Field,
    field: &'static Field,
    value: &Value,
    test: &mut dyn FnMut(bool) -> bool,
) -> bool {
    match value {
        _ if !field.may_hold_hexes => false,
        Value::Array(_) if field.position == Some(PositionKind::Hex) => test(false),
        Value::String(_) | Value::Number(_) => {
            field.position == Some(PositionKind::Hex) && test(true)
        }
        Value::Array(items) => {
            (items.iter().rev()).any(|item| any_hex(root, field.member(), item, test))
        }
        Value::Object(table) if field.is_keyed_by_hex => {
            table.keys().rev().any(|key| test(is_number_key(key)))
        }
        // Few of a unit's many keys can hold a hex, and a large scenario has 20,000 units.
        Value::Object(table) if field.kind == FieldKind::Table => {
            let mut keys = field.keys().filter(|(_, field)| field.may_hold_hexes);
            keys.any(|(key, field)| {
                (table.get(key)).is_some_and(|value| any_hex(root, field, value, test))
            })
        }
        Value::Object(table) => (table.iter().rev())
            .any(|(key, value)| any_hex(root, below(root, field, key), value, test)),
        _ => false,
    }
}
