//! The rules of layering, for values that have not been checked.
//!
//! The compiler's merge reads text and repairs what it finds, which is too slow and too forgiving
//! for a view of what was just typed. A property test holds the two to the same results.

use std::collections::BTreeSet;

use sandtable_compiler::{OWN_KEYS, outlives};
use sandtable_model::{KeyPath, SystemInfo};
use serde_json::{Map, Value};

use super::HEADING;

/// The keys that each give an entry of the map its shape.
const GEOMETRIES: [&str; 6] = ["line", "area", "path", "edges", "hexes", "locations"];

/// All the files, less these paths and the orders of whatever they name.
pub(super) fn without(system: Option<&SystemInfo>, mut files: Value, removed: &[KeyPath]) -> Value {
    let cut: BTreeSet<_> = removed
        .iter()
        .filter(|path| path.find(&files).is_some())
        .collect();
    for path in &cut {
        super::forget(&mut files, path);
    }
    if let (Some(system), Some(Value::Array(orders))) =
        (system, files.pointer_mut("/orders/orders"))
    {
        orders.retain(outlives(system, None, &removed.iter().collect()));
    }
    files
}

/// One own file over the same file of the layers below. Either may be `null`.
pub(super) fn file(system: Option<&SystemInfo>, stem: &str, below: &Value, own: &Value) -> Value {
    if own.is_null() {
        return below.clone();
    }
    let mut merged = lay(stem, 0, below, own);
    match (stem, &mut merged) {
        (HEADING, Value::Object(heading)) => {
            heading.retain(|key, _| !OWN_KEYS.contains(&key.as_str()))
        }
        ("orders", merged) => {
            if let (Some(system), Some(inherited), Some(own)) =
                (system, below["orders"].as_array(), own["orders"].as_array())
            {
                let none_removed = BTreeSet::new();
                let outlives = outlives(system, Some(own), &none_removed);
                let kept = inherited.iter().filter(|order| outlives(order));
                merged["orders"] = kept.chain(own).cloned().collect();
            }
        }
        _ => {}
    }
    merged
}

fn lay(stem: &str, depth: usize, lower: &Value, upper: &Value) -> Value {
    let (Value::Object(lower), Value::Object(entries)) = (lower, upper) else {
        return upper.clone();
    };
    let has_shape = stem == "map" && depth == 2;
    let geometry = |table: &Map<String, Value>| {
        GEOMETRIES
            .into_iter()
            .find(|key| has_shape && table.contains_key(*key))
    };
    let kinds = lower
        .get("kind")
        .and_then(Value::as_str)
        .zip(upper["kind"].as_str());
    if [kinds, geometry(lower).zip(geometry(entries))]
        .into_iter()
        .flatten()
        .any(|(old, new)| old != new)
    {
        return upper.clone();
    }
    let old = lower.iter().map(|(key, lower)| match entries.get(key) {
        Some(upper) => (key, lay(stem, depth + 1, lower, upper)),
        None => (key, lower.clone()),
    });
    let new = entries.iter().filter(|(key, _)| !lower.contains_key(*key));
    old.chain(new.map(|(key, value)| (key, value.clone())))
        .collect()
}
