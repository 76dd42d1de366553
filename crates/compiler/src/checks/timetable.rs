//! Arrivals, departures and deadlines that are after the last turn.

use sandtable_model::paths::{FORCES, SCENARIO};
use sandtable_model::{KeyPath, Problem, Problems, Turn, Unit, World};

use super::absentees::comes_into_play;
use crate::codes;

pub(super) fn check(world: &World, problems: &mut Problems) {
    for unit in world.units.iter().filter(|unit| comes_into_play(unit)) {
        if let Some(turn) = unit.leaves.filter(|&turn| turn > world.turns) {
            let path = FORCES.units.key(&unit.id).key("leaves").key("turn");
            problems.report(late(path, &format!("`{}` leaves in", unit.id), turn, world));
        }
    }
    for condition in &world.victory.conditions {
        if let Some(turn) = condition.by_turn.filter(|&turn| turn > world.turns) {
            let path = SCENARIO.victory.key("conditions").key(&condition.id);
            let what = format!("`{}` counts until", condition.id);
            problems.report(late(path.key("by_turn"), &what, turn, world));
        }
    }
}

/// The warning for a unit that is due after the last turn.
pub(super) fn late_arrival(unit: &Unit, world: &World) -> Option<Problem> {
    let turn = unit.arrives?.turn.filter(|&turn| turn > world.turns)?;
    let path = FORCES.units.key(&unit.id).key("arrives").key("turn");
    Some(late(
        path,
        &format!("`{}` arrives in", unit.id),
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
