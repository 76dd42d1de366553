//! The inverse of [reading numbers](super::numbers): an edit gives pairs, and each is written as
//! the file writes that hex or, if it is new, as the file writes its nearest neighbour.

use std::collections::HashMap;

use sandtable_model::board::HexNumbers;
use sandtable_model::paths::MAP;
use sandtable_model::{Field, FieldKind, Hex, KeyPath, PositionKind};
use serde_json::{Map, Value};

use super::REMOVE;
use super::numbers::{NumberReader, any_hex, below, has_own_map, is_number_key};

/// Writes the hexes of one edit, which may itself change the map's numbers.
pub(super) struct Speller {
    pub(super) root: &'static Field,
    pub(super) before: Option<NumberReader>,
    pub(super) after: Option<HexNumbers>,
}

/// A value before the edit.
#[derive(Clone, Copy)]
pub(super) struct Old<'v> {
    pub(super) written: &'v Value,
    /// With pairs for its numbers.
    pub(super) read: &'v Value,
}

impl Old<'_> {
    fn part(self, index: impl serde_json::value::Index + Copy) -> Self {
        Self {
            written: &self.written[index],
            read: &self.read[index],
        }
    }
}

/// Whether the last hex in a value is written as a number, if it has any.
pub(super) fn habit(root: &'static Field, field: &'static Field, value: &Value) -> Option<bool> {
    let mut last = None;
    any_hex(root, field, value, &mut |is_number| {
        last = Some(is_number);
        true
    });
    last
}

impl Speller {
    /// Whether a number that stays as it is written may come to mean another hex, or none.
    pub(super) fn is_renumbering(&self) -> bool {
        (self.before).is_some_and(|before| Some(before.numbers) != self.after)
    }

    /// Makes `new` what the file is to say. `by_number` is the habit of what lies around it.
    pub(super) fn spell(
        &self,
        field: &'static Field,
        old: Old<'_>,
        new: &mut Value,
        by_number: bool,
    ) {
        if !field.may_hold_hexes {
            return;
        }
        if !self.is_renumbering() && old.read == new {
            return new.clone_from(old.written);
        }
        let by_number = habit(self.root, field, old.written).unwrap_or(by_number);
        match new {
            _ if field.position == Some(PositionKind::Hex) => {
                let hex = serde_json::from_value(new.clone())
                    .ok()
                    .filter(|_| by_number);
                if let Some(number) = hex.and_then(|hex| self.number(hex, old.written)) {
                    *new = number;
                }
            }
            Value::Array(items) => {
                // An item keeps its spelling when others come and go before it.
                let earlier = old.read.as_array().into_iter().flatten();
                let places: HashMap<&Value, usize> = earlier.zip(0..).collect();
                for (index, item) in items.iter_mut().enumerate() {
                    let moved = places.get(&*item).filter(|_| old.read[index] != *item);
                    let old = old.part(moved.copied().unwrap_or(index));
                    self.spell(field.member(), old, item, by_number);
                }
            }
            Value::Object(table) if field.is_keyed_by_hex => self.spell_keys(old, table, by_number),
            Value::Object(table) if !has_own_map(field, table) => {
                for (key, value) in table.iter_mut() {
                    self.spell(
                        below(self.root, field, key),
                        old.part(key),
                        value,
                        by_number,
                    );
                }
                self.renumber_paths(field, table);
            }
            _ => {}
        }
    }

    /// A hex's number, in the manner of `old`.
    fn number(&self, hex: Hex, old: &Value) -> Option<Value> {
        let numbers = self.after?;
        let names_it = |value: &Value| numbers.read_value(value) == Some(Ok(hex));
        if names_it(old) {
            return Some(old.clone());
        }
        let number = numbers.number(hex)?;
        let is_bare = old.is_i64() && !number.starts_with('0');
        let bare = number.parse::<i64>().ok().filter(|_| is_bare);
        Some(bare.map_or_else(|| number.into(), Value::from))
    }

    /// The key of `[hexes]` that names the hex at `pair` by its number, in the manner of `old`.
    fn number_key(&self, pair: &str, old: Option<&str>) -> Option<String> {
        let number = self.number(Hex::from_key(pair)?, &old.into())?;
        number.as_str().map(str::to_owned)
    }

    fn spell_keys(&self, old: Old<'_>, table: &mut Map<String, Value>, by_number: bool) {
        fn keys(table: &Value) -> impl Iterator<Item = &str> {
            let keys = table.as_object().into_iter().flat_map(Map::keys);
            keys.map(String::as_str)
        }
        let written: HashMap<_, _> = keys(old.read).zip(keys(old.written)).collect();
        let spelt = |(pair, terrain): (String, Value)| {
            let old = written.get(&*pair).copied();
            let is_number = old.map_or(by_number, is_number_key);
            let number = is_number.then(|| self.number_key(&pair, old)).flatten();
            (number.unwrap_or(pair), terrain)
        };
        *table = std::mem::take(table).into_iter().map(spelt).collect();
    }

    /// A key of `set`, or an item of `remove`, may be the path of a key of `[hexes]`.
    pub(super) fn renumber_paths(&self, field: &Field, table: &mut Map<String, Value>) {
        let renumbered = |text: &str| {
            let path: KeyPath = text.parse().ok()?;
            let old = MAP.hexes.id_at(&path)?;
            let pair = self.before?.read_key(old)?;
            let key = self.number_key(&pair, Some(old)).unwrap_or(pair);
            (key != old).then(|| MAP.hexes.key(key).to_string())
        };
        if !self.is_renumbering() {
            return;
        }
        if field.kind == FieldKind::Overrides {
            let moved = |(key, value): (String, _)| (renumbered(&key).unwrap_or(key), value);
            *table = std::mem::take(table).into_iter().map(moved).collect();
        } else if let Some(Value::Array(paths)) = table.get_mut(REMOVE) {
            for path in paths {
                if let Some(moved) = path.as_str().and_then(renumbered) {
                    *path = moved.into();
                }
            }
        }
    }
}
