//! The values of the merged files in words, as their fields describe them.

use std::collections::BTreeMap;

use sandtable_model::paths::{ENTRY, FORCES, FORMATION};
use sandtable_model::{
    AnyBoard, Field, FieldKind, Formation, Hex, KeyPath, Position, PositionKind, Scenario, World,
};
use serde::Deserialize;
use serde_json::Value;

use crate::capitalised;
use crate::text::isolated;

/// The mark of a house rule.
pub(super) const DAGGER: char = '†';

/// A scenario's files, with what is needed to name the things that they refer to.
pub(super) struct Wording<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) world: &'a World,
    pub(super) merged: &'a Value,
    /// What the map calls each hex that has a name.
    hex_names: BTreeMap<Hex, &'a str>,
}

impl<'a> Wording<'a> {
    pub(super) fn new(scenario: &'a Scenario, merged: &'a Value) -> Self {
        let world = scenario.world();
        let objectives = world
            .objectives
            .iter()
            .map(|objective| (objective.at, &objective.name));
        let named = objectives.chain(world.places.iter().map(|place| (place.at, &place.name)));
        Self {
            scenario,
            world,
            hex_names: named
                .filter_map(|(at, name)| Some((Hex::try_from(at).ok()?, name.as_str())))
                .collect(),
            merged,
        }
    }

    /// The field and the value at a path, which are unknown and null if there is none.
    pub(super) fn at(&self, path: &KeyPath) -> (&'static Field, &'a Value) {
        let field = self.scenario.system().fields().at(path);
        (
            field.unwrap_or(Field::unknown()),
            path.find(self.merged).unwrap_or(&Value::Null),
        )
    }

    /// The field and the value of a formation's commander.
    pub(super) fn commander(&self, formation: &Formation) -> (&'static Field, &'a Value) {
        let formation = FORCES.formations.key(&formation.id);
        self.at(&formation.key(FORMATION.commander))
    }

    /// A position, after the name of its hex if that has one.
    pub(super) fn place(&self, at: Position) -> String {
        let hex = Hex::try_from(at).ok();
        match hex.and_then(|hex| self.hex_names.get(&hex)) {
            Some(name) => format!("{} ({})", isolated(name), self.position(at)),
            None => self.position(at),
        }
    }

    /// A position as the printed map shows it.
    pub(super) fn position(&self, at: Position) -> String {
        match (&self.world.board, at) {
            (AnyBoard::Hex(map), Position::Hex(hex)) => map.label(hex),
            (board, _) => board.describe(at),
        }
    }

    /// Any value on one line, with names in place of ids and with its unit.
    pub(super) fn phrase(&self, field: &Field, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
            Value::Number(_) => {
                let number = value.as_f64().unwrap_or_default();
                with_unit(number, field.unit.as_deref().unwrap_or_default())
            }
            Value::String(text) => match field.kind {
                FieldKind::Reference => self.name(field.refers_to.as_ref(), text),
                FieldKind::Choice => words(&text.replace('-', "_")),
                _ => text.clone(),
            },
            Value::Array(items) => {
                let hex = Hex::deserialize(value)
                    .ok()
                    .filter(|_| field.position == Some(PositionKind::Hex));
                let items = items.iter().map(|item| self.phrase(field.member(), item));
                // A hex's number may have a comma in it.
                let between = if field.member().position == Some(PositionKind::Hex) {
                    "; "
                } else {
                    ", "
                };
                let items = items.collect::<Vec<_>>().join(between);
                match hex {
                    Some(hex) => self.place(hex.into()),
                    None if field.position.is_some() => format!("({items})"),
                    None => items,
                }
            }
            Value::Object(keys) => {
                let pairs = keys.iter().map(|(key, value)| {
                    let (name, inner) = match field.key(key) {
                        Some(inner) => (words(key), inner),
                        None => (self.name(field.keyed_by.as_ref(), key), field.member()),
                    };
                    let unit = inner.unit.as_deref();
                    match self.phrase(inner, value) {
                        phrase if unit == Some("turn") && key.ends_with("turn") => {
                            format!("{}{phrase}", name.trim_end_matches("turn"))
                        }
                        // A key that is named for its unit says it only once.
                        phrase if unit == Some(&name) => phrase,
                        phrase => format!("{name} {phrase}"),
                    }
                });
                pairs.collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// The name of the entry `id` of a table.
    pub(super) fn name(&self, table: Option<&KeyPath>, id: &str) -> String {
        let entry = table.and_then(|table| table.find(self.merged)?.get(id));
        entry_name(id, entry.unwrap_or(&Value::Null))
    }
}

/// What an entry is called: its `name`, or else its id in words.
pub(super) fn entry_name(id: &str, entry: &Value) -> String {
    entry[ENTRY.name]
        .as_str()
        .map_or_else(|| id.replace('-', " "), str::to_owned)
}

fn with_unit(number: f64, unit: &str) -> String {
    match unit {
        "" | "%" | "°" => format!("{number}{unit}"),
        "turn" | "box" => format!("{unit} {number}"),
        "dice" if number == 1.0 => "1 die".to_owned(),
        "hexes" | "boxes" | "losses" if number.abs() == 1.0 => {
            format!("{number} {}", unit.trim_end_matches("es"))
        }
        _ if number.abs() == 1.0 => format!("{number} {}", unit.strip_suffix('s').unwrap_or(unit)),
        _ => format!("{number} {unit}"),
    }
}

/// A key in words, without the unit that it may end in.
pub(super) fn words(key: &str) -> String {
    let bare = ["_percent", "_cm"]
        .iter()
        .find_map(|unit| key.strip_suffix(unit));
    let word = |word: &str| {
        if matches!(word, "hq" | "ghq") {
            word.to_uppercase()
        } else {
            word.to_owned()
        }
    };
    bare.unwrap_or(key)
        .split('_')
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A key as a label, with a dagger if it is a house rule.
pub(super) fn label(key: &str, field: &Field) -> String {
    let mut label = capitalised(&words(key));
    label.extend(field.is_house_rule.then_some(DAGGER));
    label
}

/// A description, with quotation marks round what it sets as code.
pub(super) fn plain(text: &str) -> String {
    let mut marks = ["‘", "’"].into_iter().cycle();
    let quoted = text.replace('"', "");
    let parts = quoted
        .split_inclusive('`')
        .map(|part| match part.strip_suffix('`') {
            Some(words) => format!("{words}{}", marks.next().unwrap_or_default()),
            None => part.to_owned(),
        });
    parts.collect()
}
