//! The values of the merged files in words, as their schema describes them.

use std::collections::BTreeMap;

use sandtable_model::{AnyBoard, Hex, KeyPath, Position, Scenario, World, schema};
use serde::Deserialize;
use serde_json::Value;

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
        let objectives = world.objectives.iter().map(|it| (it.at, &it.name));
        let named = objectives.chain(world.places.iter().map(|it| (it.at, &it.name)));
        Self {
            scenario,
            world,
            hex_names: named
                .filter_map(|(at, name)| Some((Hex::try_from(at).ok()?, name.as_str())))
                .collect(),
            merged,
        }
    }

    /// The schema and the value at a path. Either is null if there is none.
    pub(super) fn at(&self, keys: &[&str]) -> (&'static Value, &'a Value) {
        let path = KeyPath::of(keys);
        let schema = schema::at(self.scenario.system().schema(), &path);
        (
            schema.unwrap_or(&Value::Null),
            path.find(self.merged).unwrap_or(&Value::Null),
        )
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
    pub(super) fn phrase(&self, schema: &Value, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
            Value::Number(_) => {
                let number = value.as_f64().unwrap_or_default();
                with_unit(number, schema["x-unit"].as_str().unwrap_or_default())
            }
            Value::String(id) if schema["x-ref"].is_string() => self.name(&schema["x-ref"], id),
            Value::String(choice) if schema["enum"].is_array() => words(&choice.replace('-', "_")),
            Value::String(text) => text.clone(),
            Value::Array(items) => {
                let hex = Hex::deserialize(value)
                    .ok()
                    .filter(|_| schema["x-position"] == "hex");
                let items = items.iter().map(|item| self.phrase(&schema["items"], item));
                // A hex's number may have a comma in it.
                let between = if schema["items"]["x-position"] == "hex" {
                    "; "
                } else {
                    ", "
                };
                let items = items.collect::<Vec<_>>().join(between);
                match hex {
                    Some(hex) => self.place(hex.into()),
                    None if schema["x-position"].is_string() => format!("({items})"),
                    None => items,
                }
            }
            Value::Object(keys) => {
                let pairs = keys.iter().map(|(key, value)| {
                    let (name, inner) = match schema["properties"].get(key) {
                        Some(inner) => (words(key), inner),
                        None => (
                            self.name(&schema["x-key-ref"], key),
                            &schema["additionalProperties"],
                        ),
                    };
                    match self.phrase(inner, value) {
                        phrase if inner["x-unit"] == "turn" && key.ends_with("turn") => {
                            format!("{}{phrase}", name.trim_end_matches("turn"))
                        }
                        // A key that is named for its unit says it only once.
                        phrase if inner["x-unit"] == name.as_str() => phrase,
                        phrase => format!("{name} {phrase}"),
                    }
                });
                pairs.collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// The name of the entry `id` of the table at the dotted path `table`.
    pub(super) fn name(&self, table: &Value, id: &str) -> String {
        let keys = table.as_str().unwrap_or_default().split('.').chain([id]);
        entry_name(id, keys.fold(self.merged, |value, key| &value[key]))
    }
}

/// What an entry is called: its `name`, or else its id in words.
pub(super) fn entry_name(id: &str, entry: &Value) -> String {
    entry["name"]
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

pub(super) fn capital(text: &str) -> String {
    let first = text.chars().next().map_or(0, char::len_utf8);
    text[..first].to_uppercase() + &text[first..]
}

/// A key as a label, with a dagger if it is a house rule.
pub(super) fn label(key: &str, schema: &Value) -> String {
    let mut label = capital(&words(key));
    label.extend((schema["x-house"] == true).then_some(DAGGER));
    label
}

/// What the schema says of a value, as plain text.
pub(super) fn meaning(schema: &Value) -> String {
    let description = schema["description"].as_str().unwrap_or_default();
    plain(description.trim_end_matches(" (House rule.)"))
}

/// The words of a schema, with quotation marks round what it sets as code.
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
