//! Arrivals, departures and deadlines that are after the last turn.

use std::collections::BTreeMap;

use sandtable_model::paths::SCENARIO;
use sandtable_model::{Clause, KeyPath, Problem, Problems, Turn, Unit, World};

use super::absentees::comes_into_play;
use crate::codes;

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

fn late(path: KeyPath, what: &str, turn: Turn, world: &World) -> Problem {
    let turns = SCENARIO.turns.path();
    let message = format!("{what} turn {turn}, but the last turn is {}", world.turns);
    codes::TURN_AFTER_END
        .at(path, message)
        .given(turns.clone())
        .related(turns, "the last turn")
        .help("make it earlier, or raise `turns`")
}
