//! A side that can get to no enemy and to no objective, so that its commander has nothing to do.
//! Each kind of board supplies its own search.

use sandtable_model::paths::SCENARIO;
use sandtable_model::{Objective, Position, Problems, SideIx, Unit, World};

use super::absentees::{comes_into_play, is_absent};
use super::reach::{Start, ways_change};
use crate::codes;

/// What a side could make for.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'w> {
    Enemy(Position),
    Objective(&'w Objective),
}

impl Goal<'_> {
    pub(crate) fn at(self) -> Position {
        match self {
            Self::Enemy(at) => at,
            Self::Objective(objective) => objective.at,
        }
    }
}

/// Where a unit first stands, if it comes into play by its own entry.
pub(crate) fn first_place(unit: &Unit, world: &World) -> Option<Position> {
    let start = Start::of(unit, world).filter(|_| comes_into_play(unit))?;
    Some(start.at)
}

/// Warns of the first side that `is_cut_off` from its goals, since one barrier parts both.
pub(crate) fn check(
    world: &World,
    problems: &mut Problems,
    is_cut_off: impl Fn(SideIx, &[Goal<'_>]) -> bool,
) {
    let has_nothing_to_do = |&side: &SideIx| {
        let enemies = world.units.iter().filter(|unit| unit.side != side);
        let enemies = enemies.filter_map(|unit| first_place(unit, world));
        let lacking = world.objectives.iter();
        let lacking = lacking.filter(|objective| objective.held_by != Some(side));
        let goals: Vec<_> =
            (enemies.map(Goal::Enemy).chain(lacking.map(Goal::Objective))).collect();
        !goals.is_empty() && is_cut_off(side, &goals)
    };
    if problems.has_errors()
        || ways_change(world)
        || world.sides.keys().any(|side| is_absent(side, world))
    {
        return;
    }
    if let Some(side) = world.sides.keys().find(has_nothing_to_do) {
        let id = &world.sides[side].id;
        let message = format!(
            "the side `{id}` can never get to an enemy, or to an objective that it lacks: \
             terrain or a closed region bars every way"
        );
        let cut_off = codes::CUT_OFF_SIDE.at(SCENARIO.sides.key(id), message);
        problems.report(
            cut_off
                .on_key()
                .help("open a way, or start its units elsewhere"),
        );
    }
}
