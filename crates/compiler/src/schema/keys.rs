//! Says what is wrong with a table's keys: unknown or missing.

use sandtable_model::{Key, KeyPath, Problem, SYSTEMS, closest, schema};
use serde_json::Value;

use super::{Breach, Subject, below, heading_of, name_of, one_of};
use crate::codes;

fn declared(schema: &Value) -> impl Iterator<Item = &str> {
    schema::properties(schema).map(|(key, _)| key)
}

/// A key that is `meant` but for a slip or the case of its letters.
pub(crate) fn misspelt_key(path: KeyPath, typed: &str, meant: &str) -> Problem {
    let problem = if typed.to_lowercase() == meant {
        codes::WRONG_CASE.at(path, format!("the key `{typed}` must be in lower case"))
    } else {
        codes::UNKNOWN_KEY.at(path, format!("there is no key `{typed}` here"))
    };
    problem.on_key().help(format!("did you mean `{meant}`?"))
}

/// A key that the table at `keys` does not have.
pub(super) fn unknown(subject: &Subject<'_>, keys: &[Key], key: &str) -> Breach {
    let table = below(subject.root, keys);
    let path = table.key(key);
    let schema = subject.schema.at(keys);
    let value = below(&KeyPath::default(), keys)
        .key(key)
        .find(subject.value);
    // A misspelt `[unit.a]` costs the scenario that one unit, and the others are still checked.
    let entries_of = |meant: KeyPath| match value.and_then(Value::as_object) {
        Some(entries) if !entries.is_empty() => entries.keys().map(|id| meant.key(id)).collect(),
        _ => vec![meant],
    };

    let is_in_scenario = subject.root.keys().is_empty();
    let mut stems = declared(&subject.schema.json).filter(|_| is_in_scenario && keys.len() == 1);
    // `[unit.a]` in forces.toml is a slip for `units`, and not the map's `unit`.
    let home = stems.find(|stem| {
        let there = schema::at(&subject.schema.json, &KeyPath::of([stem, key]));
        there
            .is_some_and(|there| (there["type"] == "object") == value.is_some_and(Value::is_object))
    });
    if home.is_none()
        && let Some(meant) = closest(key, declared(schema))
    {
        let problem = misspelt_key(path, key, meant);
        let missed = entries_of(table.key(meant));
        return Breach { problem, missed };
    }

    let mut outer = (1..keys.len()).rev().map(|depth| &keys[..depth]);
    let outer = outer.find(|keys| declared(subject.schema.at(keys)).any(|known| known == key));
    let mut others = SYSTEMS.iter().filter(|_| is_in_scenario);
    let other = others.find(|system| schema::at(system.schema(), &path).is_some());
    let (help, missed) = if let Some(stem) = home {
        (
            format!("it belongs in {stem}.toml"),
            entries_of(KeyPath::of([stem, key])),
        )
    } else if let Some(outer) = outer {
        let outer = below(subject.root, outer);
        let help = format!(
            "it is a key of {}; move it above this table's heading",
            name_of(&outer)
        );
        (help, entries_of(outer.key(key)))
    } else if let Some(collection) = value.and_then(|entry| collection_for(entry, schema)) {
        let id = key
            .strip_prefix(collection)
            .filter(|id| !id.is_empty())
            .unwrap_or(key);
        let meant = table.key(collection).key(id);
        (
            format!("did you mean `[{}]`?", heading_of(&meant)),
            vec![meant],
        )
    } else if let Some(other) = other {
        let own = subject
            .schema
            .at(KeyPath::of(["scenario", "system"]).keys());
        let own = own["enum"][0].as_str().unwrap_or_default();
        (
            format!("it belongs to the system `{}`, not `{own}`", other.id()),
            Vec::new(),
        )
    } else {
        (
            format!("the keys here are {}", one_of(declared(schema), "and")),
            Vec::new(),
        )
    };
    let problem = codes::UNKNOWN_KEY.at(path, format!("there is no key `{key}` here"));
    let problem = problem.on_key().help(help);
    Breach { problem, missed }
}

/// The table of `schema` that `entry` would fit in, as `[bluecoats]` fits in `units`.
fn collection_for<'s>(entry: &Value, schema: &'s Value) -> Option<&'s str> {
    let entry = entry.as_object().filter(|entry| !entry.is_empty())?;
    let fits = |(_, collection): &(&str, &Value)| {
        let declared = &collection["additionalProperties"]["properties"];
        entry.keys().all(|key| declared.get(key).is_some())
    };
    schema::properties(schema).find(fits).map(|(name, _)| name)
}

/// A key that `table`, which `schema` describes, must have.
pub(super) fn missing(table: &KeyPath, key: &str, schema: &Value) -> Problem {
    let path = table.key(key);
    let problem = codes::MISSING_KEY.at(path, format!("{} needs `{key}`", name_of(table)));
    match schema["properties"][key]["description"].as_str() {
        Some(description) => problem.help(format!("add it. {description}")),
        None => problem,
    }
}
