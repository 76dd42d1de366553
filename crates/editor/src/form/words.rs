//! Keys and ids as words for people.

use sandtable_model::paths::{ENTRY, FORCES, MAP, RULES, SCENARIO};
use sandtable_model::{Field, FieldKind, Hex, Key, KeyPath, PositionKind, words};
use serde::Deserialize;
use serde_json::Value;

use crate::ViewContext;
use crate::widgets::sentence;

pub(super) use words::unit_after as suffix;

/// A key as a label: `held_by` gives "Held by". A unit at its end is left to the input.
pub(crate) fn label(key: &str) -> String {
    sentence(&words::label(key))
}

/// A key, or one of the words that a value may be, with a capital.
pub(crate) fn in_words(word: &str) -> String {
    sentence(&words::spelt(word))
}

/// What to call the entry `id` of a table in a list, where namesakes must be told apart.
pub(crate) fn listed_name(cx: &ViewContext<'_>, table: &KeyPath, id: &str) -> String {
    let name = spoken_name(cx, &table.key(id));
    let told_apart = || {
        let world = cx.world()?;
        match table.keys().get(1)?.name()? {
            key if key == FORCES.units.name => Some(world.unit_name(world.unit_named(id)?)),
            key if key == FORCES.formations.name => {
                Some(world.formation_name(world.formation_named(id)?))
            }
            _ => None,
        }
    };
    told_apart()
        .filter(|full| full.starts_with(&name))
        .map_or(name, str::to_owned)
}

/// A value in words, with no unit.
pub(crate) fn plain_words(cx: &ViewContext<'_>, field: &Field, value: &Value) -> String {
    let hex = || {
        Some(
            cx.document
                .hex_numbers()?
                .describe(Hex::deserialize(value).ok()?),
        )
    };
    match (value, &field.refers_to) {
        (Value::Null, _) => String::new(),
        (Value::Bool(is_on), _) => if *is_on { "yes" } else { "no" }.to_owned(),
        (Value::String(id), Some(table)) => listed_name(cx, table, id),
        (Value::String(word), None) if field.kind == FieldKind::Choice => in_words(word),
        (Value::String(text), None) => text.clone(),
        (Value::Number(number), _) => number.as_f64().unwrap_or_default().to_string(),
        (Value::Array(_), _)
            if field.position == Some(PositionKind::Hex)
                && let Some(hex) = hex() =>
        {
            hex
        }
        (Value::Array(items), _) => {
            let items = items
                .iter()
                .map(|item| plain_words(cx, field.member(), item));
            format!("({})", Vec::from_iter(items).join(", "))
        }
        (Value::Object(_), _) => "…".to_owned(),
    }
}

/// What to call an entry: its `name` or `title` or, without one, its id.
pub(crate) fn name_of<'v>(id: &'v str, entry: &'v Value) -> &'v str {
    let name = entry[ENTRY.name]
        .as_str()
        .or(entry[SCENARIO.title.name].as_str());
    name.filter(|name| !name.is_empty()).unwrap_or(id)
}

/// The name of the entry at a path. Rules and ground that have none go by their id in words, as they do in the log.
pub(crate) fn spoken_name(cx: &ViewContext<'_>, path: &KeyPath) -> String {
    let is_spoken = path
        .file()
        .is_some_and(|stem| [RULES.stem, MAP.stem].contains(&stem));
    match name_at(cx, path) {
        id if is_spoken && id == id_of(path) => id.replace(['-', '_'], " "),
        name => name.to_owned(),
    }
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

/// The last key of a path that is not an index.
pub(crate) fn last_name(path: &KeyPath) -> &str {
    path.keys()
        .iter()
        .rev()
        .find_map(Key::name)
        .unwrap_or_default()
}

/// What one entry or item of the table or list at `path` is called: `sides` gives "side".
pub(crate) fn singular(path: &KeyPath) -> String {
    words::singular(last_name(path))
}
