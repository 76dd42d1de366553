//! Keys that say the same thing in two ways, of which the upper layer's stands.

use sandtable_model::paths::{ARRIVAL, EVENT, FORCES, ORDERS, PLAN, SCENARIO, TURN_LENGTH, UNIT};
use sandtable_model::{Assignment, Key, KeyPath};
use serde_json::{Map, Value};

type Table = Map<String, Value>;

/// The keys that each say when a unit or a formation arrives or leaves.
const MOMENTS: [&str; 3] = [ARRIVAL.turn, ARRIVAL.time, ARRIVAL.event];
/// The parts of a turn's length, which would else be added to those below.
const SPANS: [&str; 4] = [
    TURN_LENGTH.minutes,
    TURN_LENGTH.hours,
    TURN_LENGTH.days,
    TURN_LENGTH.months,
];

/// The values within `lower`, which lies at `path`, that `upper` gives under other keys.
pub(super) fn displaced(path: &[&str], lower: &Table, upper: &Table) -> Vec<KeyPath> {
    if let &[stem, table, _] = path
        && [stem, table] == [ORDERS.stem, ORDERS.plans.name]
    {
        return rivals(&[PLAN.objective, PLAN.at], lower, upper);
    }
    if path == [SCENARIO.stem, SCENARIO.turn_length.name] {
        return rivals(&SPANS, lower, upper);
    }
    let &[stem, table, _, key] = path else {
        return Vec::new();
    };
    let histories = [SCENARIO.events.name, SCENARIO.options.name];
    if stem == SCENARIO.stem && histories.contains(&table) && key == EVENT.set {
        respelt(lower, upper)
    } else if stem == FORCES.stem && [UNIT.arrives, UNIT.leaves].contains(&key) {
        rivals(&MOMENTS, lower, upper)
    } else {
        Vec::new()
    }
}

/// Those of some keys that only `lower` has, if `upper` has any of them.
fn rivals(keys: &[&str], lower: &Table, upper: &Table) -> Vec<KeyPath> {
    let is_given = keys.iter().any(|&key| upper.contains_key(key));
    let is_lower =
        |key: &&&str| is_given && lower.contains_key(**key) && !upper.contains_key(**key);
    keys.iter()
        .filter(is_lower)
        .map(|key| KeyPath::of([key]))
        .collect()
}

/// The values of a `set` whose paths the upper one spells in another way.
fn respelt(lower: &Table, upper: &Table) -> Vec<KeyPath> {
    let upper = Assignment::all_in(upper);
    let is_respelt = |old: &Assignment<'_>| {
        (upper.iter()).any(|new| new.key == old.key && new.written_at != old.written_at)
    };
    let lower = Assignment::all_in(lower).into_iter().filter(is_respelt);
    lower.map(|old| old.written_at).collect()
}

/// Deletes the value that `keys` lead to, and each table on the way that this leaves empty.
pub(super) fn delete(table: &mut Table, keys: &[Key]) -> Option<()> {
    let (key, rest) = keys.split_first()?;
    if !rest.is_empty() {
        let below = table.get_mut(key.name()?)?.as_object_mut()?;
        delete(below, rest)?;
        below.is_empty().then_some(())?;
    }
    table.shift_remove(key.name()?).map(drop)
}
