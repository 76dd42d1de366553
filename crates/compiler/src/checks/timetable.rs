//! Arrivals, departures and deadlines that are after the last turn, or are for nobody.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::{FORCES, SCENARIO, UNIT};
use sandtable_model::{Clause, Formation, KeyPath, Problem, Problems, Turn, Unit, World};

use super::absentees::comes_into_play;
use crate::codes;
use crate::merged::Merged;

pub(super) fn check(world: &World, problems: &mut Problems) {
    let leavers = world.units.iter().filter(|unit| comes_into_play(unit));
    let leavers = leavers.filter_map(|unit| {
        let turn = unit.leaves.filter(|&turn| turn > world.turns)?;
        let id = unit
            .leaves_with
            .map_or(&unit.id, |formation| &world.formations[formation].id);
        Some((unit.leaves_path(world), (id, turn)))
    });
    for (path, (id, turn)) in BTreeMap::from_iter(leavers) {
        problems.report(late(
            path.key("turn"),
            &format!("`{id}` leaves in"),
            turn,
            world,
        ));
    }
    for condition in &world.victory.conditions {
        for clause in &condition.when.clauses {
            if let &Clause::ByTurn(turn) = clause
                && turn > world.turns
            {
                let path = SCENARIO.victory.key("conditions").key(&condition.id);
                let what = format!("`{}` counts until", condition.id);
                problems.report(late(path.key(clause.key()), &what, turn, world));
            }
        }
    }
}

/// Warns of each formation whose `arrives` brings no unit on.
pub(super) fn idle_arrivals(world: &World, merged: &Merged, problems: &mut Problems) {
    let used = BTreeSet::from_iter(world.units.iter().filter_map(|unit| unit.arrives?.with));
    let written = merged.find(&FORCES.formations.path());
    for (formation, Formation { id, .. }) in world.formations.iter_enumerated() {
        if written.is_some_and(|all| all[id].get(UNIT.arrives).is_some())
            && !used.contains(&formation)
        {
            let message =
                format!("no unit comes on with `{id}`: none is without a place of its own");
            let idle = codes::IDLE_ARRIVAL.at(FORCES.formations.key(id).key(UNIT.arrives), message);
            let help =
                "remove `at` or `arrives` from the units that are to come with it, or remove this";
            problems.report(idle.on_key().given(FORCES.path()).help(help));
        }
    }
}

/// The warning for a unit that is due after the last turn.
pub(super) fn late_arrival(unit: &Unit, world: &World) -> Option<Problem> {
    let turn = unit.arrives?.turn.filter(|&turn| turn > world.turns)?;
    let what = format!("`{}` arrives in", unit.id);
    Some(late(
        unit.arrives_path(world).key("turn"),
        &what,
        turn,
        world,
    ))
}

pub(crate) fn late(path: KeyPath, what: &str, turn: Turn, world: &World) -> Problem {
    let turns = SCENARIO.turns.path();
    let message = format!("{what} turn {turn}, but the last turn is {}", world.turns);
    codes::TURN_AFTER_END
        .at(path, message)
        .given(turns.clone())
        .related(turns, "the last turn")
        .help("make it earlier, or raise `turns`")
}
