//! Keys that say the same thing in two ways, of which the upper layer's stands.

use sandtable_model::paths::{ARRIVAL, EVENT, FORCES, SCENARIO, UNIT};
use sandtable_model::{Assignment, Key, KeyPath};
use serde_json::{Map, Value};

type Table = Map<String, Value>;

/// The keys that each say when a unit or a formation arrives or leaves.
const MOMENTS: [&str; 3] = [ARRIVAL.turn, ARRIVAL.time, ARRIVAL.event];

/// The values within `lower`, which lies at `path`, that `upper` gives under other keys.
pub(super) fn displaced(path: &[&str], lower: &Table, upper: &Table) -> Vec<KeyPath> {
    let &[stem, table, _, key] = path else {
        return Vec::new();
    };
    let histories = [SCENARIO.events.name, SCENARIO.options.name];
    if stem == SCENARIO.stem && histories.contains(&table) && key == EVENT.set {
        respelt(lower, upper)
    } else if stem == FORCES.stem && [UNIT.arrives, UNIT.leaves].contains(&key) {
        let is_given = MOMENTS.iter().any(|&moment| upper.contains_key(moment));
        let others = MOMENTS.iter().filter(|&&moment| {
            is_given && lower.contains_key(moment) && !upper.contains_key(moment)
        });
        others.map(|moment| KeyPath::of([moment])).collect()
    } else {
        Vec::new()
    }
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
