//! Where each unit is wanted: on guard, standing fast, or marching on a goal.

use std::collections::BTreeMap;

use sandtable_model::systems::bts::Mobility;
use sandtable_model::{FormationIx, Hex, List, ObjectiveIx, SideIx, UnitIx};

use super::march::horizon;
use crate::systems::bts::Now;

/// An enemy this many hexes from an objective threatens it.
const THREAT_HEXES: u32 = 5;
/// The odds against it that an objective's guard accepts.
const SAFE_ODDS: f64 = 2.0;
/// The side of a [`District`].
const DISTRICT_HEXES: i32 = 32;

/// What a column marches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    Objective(ObjectiveIx),
    /// Whichever objective that its side lacks is nearest.
    Nearest,
    Enemy,
}

impl Goal {
    pub(super) fn hexes(self, side: SideIx, now: Now<'_>) -> Vec<Hex> {
        let hex = |objective| hex_of(objective, now);
        match self {
            Self::Objective(objective) => hex(objective).into_iter().collect(),
            Self::Nearest => lacking(side, now).filter_map(hex).collect(),
            Self::Enemy => {
                let enemies = now.field.of_side(now.world, now.world.side_after(side));
                enemies.map(|(_, at)| at).collect()
            }
        }
    }

    /// What a unit marches on if it has no way to this: the next objective of its mission, then
    /// any, and then the enemy.
    pub(super) fn second_choice(self, unit: UnitIx, now: Now<'_>) -> Option<Self> {
        match self {
            Self::Objective(given_up) => {
                let mission = mission(now.world.units[unit].formation, now);
                let later = mission.rsplit(|&objective| objective == given_up).next()?;
                let next = first_lacking(later, now.side_of(unit), now);
                Some(next.unwrap_or(Self::Nearest))
            }
            Self::Nearest => Some(Self::Enemy),
            Self::Enemy => None,
        }
    }
}

/// A square of the map, by its column and row.
type District = [i32; 2];

/// The units that share a goal and pay the same costs, so that one search guides them all. Those
/// whose goal is over the horizon march apart, district by district.
pub(super) type Columns = BTreeMap<(Goal, Mobility, Option<District>), Vec<UnitIx>>;

pub(super) fn hex_of(objective: ObjectiveIx, now: Now<'_>) -> Option<Hex> {
    now.world.objectives[objective].at.try_into().ok()
}

/// Whether an objective is still to be taken, and not out of bounds.
fn lacks(side: SideIx, objective: ObjectiveIx, now: Now<'_>) -> bool {
    now.field.holders[objective] != Some(side)
        && hex_of(objective, now).is_some_and(|hex| !now.is_closed(hex, side))
}

pub(super) fn lacking(side: SideIx, now: Now<'_>) -> impl Iterator<Item = ObjectiveIx> {
    let objectives = now.world.objectives.keys();
    objectives.filter(move |&objective| lacks(side, objective, now))
}

/// The units that stay on objectives.
pub(super) fn guards(side: SideIx, now: Now<'_>) -> impl Iterator<Item = UnitIx> {
    let holds_all = lacking(side, now).next().is_none();
    (now.world.objectives.keys())
        .filter_map(move |objective| hex_of(objective, now))
        .filter(move |&hex| now.occupier(hex) == Some(side))
        .flat_map(move |hex| guard(hex, usize::from(holds_all), side, now))
}

/// At `least` so many of the units in a hex, and enough to face the enemies near it. Those that are
/// least missed in an attack stay first.
fn guard(hex: Hex, least: usize, side: SideIx, now: Now<'_>) -> Vec<UnitIx> {
    let stats = &now.scenario.stats;
    let near = now.enemies_within(hex, THREAT_HEXES, side);
    let enemies = near.flat_map(|hex| now.stack(hex));
    let threat: f64 = enemies
        .map(|enemy| now.worth(enemy, stats[enemy].attack))
        .sum();
    let punch = |&unit: &UnitIx| {
        let stats = &stats[unit];
        now.worth(unit, stats.attack + stats.bombard - stats.defense)
    };
    let mut units: Vec<UnitIx> = now.stack(hex).collect();
    units.sort_by(|a, b| punch(a).total_cmp(&punch(b)));
    let is_enough =
        |&size: &usize| now.defence(units[..size].iter().copied()) * SAFE_ODDS >= threat;
    let size = (least..units.len()).find(is_enough);
    units.truncate(size.unwrap_or(units.len()));
    units
}

/// The objectives of a formation's commander, or of the nearest above him who has any.
fn mission(formation: FormationIx, now: Now<'_>) -> &[ObjectiveIx] {
    let chain = now.world.chain_of_command(formation);
    let mut missions = chain.map(|formation| &now.rules().missions[formation][..]);
    missions.find(|mission| !mission.is_empty()).unwrap_or(&[])
}

fn first_lacking(objectives: &[ObjectiveIx], side: SideIx, now: Now<'_>) -> Option<Goal> {
    let mut objectives = objectives.iter().copied();
    let next = objectives.find(|&objective| lacks(side, objective, now));
    next.map(Goal::Objective)
}

/// A formation's goal, unless it stands fast: it holds its objectives, or waits for them to open.
fn goal(formation: FormationIx, side: SideIx, now: Now<'_>) -> Option<Goal> {
    let (world, mission) = (now.world, mission(formation, now));
    let never_opens = |&objective: &ObjectiveIx| {
        (world.surely_closed_at(world.objectives[objective].at, side, world.turns)).is_some()
    };
    match mission.iter().all(never_opens) {
        true => Some(Goal::Nearest),
        false => first_lacking(mission, side, now),
    }
}

pub(super) fn columns(side: SideIx, is_free: &List<UnitIx, bool>, now: Now<'_>) -> Columns {
    let mut columns = Columns::new();
    for (unit, at) in now.field.of_side(now.world, side) {
        if is_free[unit]
            && now.remaining(unit).0 > 0
            && let Some(goal) = goal(now.world.units[unit].formation, side, now)
        {
            let (stats, layout) = (now.stats(unit), now.board().layout);
            let is_far = match goal {
                Goal::Objective(objective) => hex_of(objective, now)
                    .is_some_and(|hex| layout.distance(at, hex) > horizon(stats.allowance)),
                Goal::Nearest | Goal::Enemy => false,
            };
            let district = is_far.then(|| [at.column, at.row].map(|index| index / DISTRICT_HEXES));
            let key = (goal, stats.mobility(), district);
            columns.entry(key).or_default().push(unit);
        }
    }
    columns
}
