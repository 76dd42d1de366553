//! Objectives that no unit can reach. Each system supplies its own idea of how far a unit gets.

use sandtable_model::paths::{FORCES, MAP, RULES, SCENARIO};
use sandtable_model::{Objective, Position, Problems, Turn, Unit, World};

use super::absentees::is_absent;
use crate::codes;

/// Where a unit first stands, and how long it has from there.
pub(crate) struct Start {
    pub(crate) at: Position,
    /// The turns in which it can move, that of its arrival included.
    pub(crate) turns: u32,
}

impl Start {
    /// `None` for a unit that is never on the map.
    pub(crate) fn of(unit: &Unit, world: &World) -> Option<Self> {
        let first = unit
            .arrives
            .map_or(Some(Turn::FIRST), |arrival| arrival.soonest(world))?
            .0;
        let end = unit
            .leaves
            .map_or(u32::MAX, |turn| turn.0)
            .min(world.turns.0 + 1);
        let turns = end.checked_sub(first).filter(|&turns| turns > 0)?;
        let at = unit.entry_place()?;
        Some(Self { at, turns })
    }
}

/// Whether an event may quicken a march or open a way, so that the written rules prove nothing.
pub(crate) fn ways_change(world: &World) -> bool {
    let mut changes = world.events.iter().flat_map(|event| &event.changes);
    changes.any(|change| change.key.file() != Some(SCENARIO.stem))
}

/// Warns of each objective that is not `reachable`, unless a mistake elsewhere could be the cause.
pub(crate) fn report_unreachable(
    world: &World,
    problems: &mut Problems,
    reachable: impl FnMut(&Objective) -> bool,
) {
    let deadline = format!("the end of turn {}", world.turns);
    report_unreachable_by(world, problems, (&deadline, "turns"), reachable);
}

/// As [`report_unreachable`], with the deadline in words and the key of scenario.toml that sets it.
pub(crate) fn report_unreachable_by(
    world: &World,
    problems: &mut Problems,
    (deadline, key): (&str, &str),
    mut reachable: impl FnMut(&Objective) -> bool,
) {
    let files = [MAP.path(), FORCES.path(), RULES.path()];
    let keys =
        [SCENARIO.sides.name, key, SCENARIO.victory.name].map(|key| SCENARIO.path().key(key));
    if files
        .iter()
        .chain(&keys)
        .any(|cause| problems.is_damaged(cause))
        || world.sides.keys().any(|side| is_absent(side, world))
        || ways_change(world)
    {
        return;
    }
    for objective in world
        .objectives
        .iter()
        .filter(|objective| !reachable(objective))
    {
        let path = SCENARIO.objectives.key(&objective.id);
        let message = format!("no unit can reach `{}` by {deadline}", objective.id);
        let warning = codes::UNREACHABLE_OBJECTIVE
            .at(path.key("at"), message)
            .given(path);
        problems.report(warning.help(format!(
            "move it nearer, open a way to it, or raise `{key}`"
        )));
    }
}
