//! Units that start on top of each other.

use std::collections::BTreeMap;

use sandtable_model::paths::FORCES;
use sandtable_model::{KeyPath, Position, Problems, Unit, World};

use crate::codes;

pub(super) fn check(world: &World, problems: &mut Problems) {
    let Some(crowd) = &world.crowd else {
        return shared_starts(world, problems);
    };
    let first = KeyPath::of(["forces", "units", &world.units[crowd.unit].id]);
    let crowded = codes::CROWDED_SPOT.at(first, crowd.to_string()).on_key();
    problems.report(crowded.help("spread them out, or the scenario cannot be played"));
}

/// Enemies on one point of a table. The other boards have rules of stacking.
fn shared_starts(world: &World, problems: &mut Problems) {
    let path = |unit: &Unit| FORCES.units.key(&unit.id).key("at");
    let mut first_at = BTreeMap::new();
    for unit in &world.units {
        let Some(Position::Point(at)) = unit.at else {
            continue;
        };
        let first = *first_at
            .entry([at.x, at.y].map(f64::to_bits))
            .or_insert(unit);
        if first.side != unit.side {
            let message = format!("`{}` starts at {at}, on its enemy `{}`", unit.id, first.id);
            let shared = codes::SHARED_START
                .at(path(unit), message)
                .given(path(first))
                .related(path(first), "the same point");
            problems.report(shared.help("move one of them"));
        }
    }
}
