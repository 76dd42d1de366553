//! Keys and ids as words for people.

use sandtable_model::paths::{ENTRY, SCENARIO, UNIT};
use sandtable_model::{Key, KeyPath};
use serde_json::Value;

use crate::ViewContext;
use crate::widgets::sentence;

/// A key as a label: `held_by` gives "Held by". A unit at its end is left to the input.
pub(crate) fn label(key: &str) -> String {
    let fuller = [
        (SCENARIO.allow.name, "allowed warnings"),
        (SCENARIO.first.name, "first side"),
        (UNIT.sidc, "symbol code"),
    ];
    let fuller = fuller.into_iter().find(|(short, _)| *short == key);
    let key = fuller.map_or(key, |(_, words)| words);
    let key = ["_percent", "_cm"]
        .iter()
        .find_map(|unit| key.strip_suffix(unit))
        .unwrap_or(key);
    sentence(&key.replace('_', " ").replace("color", "colour"))
}

/// What to call an entry: its `name` or `title` or, without one, its id.
pub(crate) fn name_of<'v>(id: &'v str, entry: &'v Value) -> &'v str {
    let name = entry[ENTRY.name]
        .as_str()
        .or(entry[SCENARIO.title.name].as_str());
    name.filter(|name| !name.is_empty()).unwrap_or(id)
}

/// What to call the entry at a path.
pub(crate) fn name_at<'a>(cx: &ViewContext<'a>, path: &'a KeyPath) -> &'a str {
    name_of(id_of(path), cx.get(path).unwrap_or(&Value::Null))
}

/// The last key of a path, unless that is an index.
pub(crate) fn id_of(path: &KeyPath) -> &str {
    path.keys().last().and_then(Key::name).unwrap_or_default()
}

/// The accessible name of the input for a path: its keys after the file's stem, with items counted
/// from 1. `scenario.objectives.bridge.held_by` gives "objectives bridge held by".
pub fn accessible_name(path: &KeyPath) -> String {
    let word = |key: &Key| match key {
        Key::Name(name) => name.replace('_', " "),
        Key::Index(index) => (index + 1).to_string(),
    };
    path.keys()
        .iter()
        .skip(1)
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

/// What follows a number to give its unit.
pub(super) fn suffix(unit: &str, number: f64) -> String {
    match unit {
        "%" | "°" => unit.to_owned(),
        // The number of a turn is not a count of them.
        "turn" => String::new(),
        "hexes" if number.abs() == 1.0 => " hex".to_owned(),
        _ if number.abs() == 1.0 => format!(
            " {}",
            unit.strip_suffix('s')
                .filter(|one| one.len() > 2)
                .unwrap_or(unit)
        ),
        _ => format!(" {unit}"),
    }
}

/// The last key of a path that is not an index.
pub(crate) fn last_name(path: &KeyPath) -> &str {
    path.keys()
        .iter()
        .rev()
        .find_map(Key::name)
        .unwrap_or_default()
}

/// What one entry or item of the table or list at `path` is called: `sides` gives "side".
pub(super) fn singular(path: &KeyPath) -> String {
    let plural = last_name(path).replace('_', " ");
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix('s').unwrap_or(&plural).to_owned(),
    }
}
