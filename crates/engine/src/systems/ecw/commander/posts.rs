//! Which unit the automatic commander sends to each objective.

use std::collections::BTreeMap;

use sandtable_model::{Objective, ObjectiveIx, Point, SideIx, UnitIx};

use super::ways;
use crate::nearby::Nearby;
use crate::systems::ecw::Now;

/// An objective that so many of the nearest units have no way to is given up for the turn.
const MOST_TRIES: usize = 8;

pub(super) fn turns_left(now: Now<'_>) -> f64 {
    f64::from(now.world.turns.0.saturating_sub(now.field.turn.0) + 1)
}

/// How far a unit so far from an objective's centre must go to be well within it.
fn distance_to_go(objective: &Objective, from_centre: f64) -> f64 {
    from_centre - objective.radius * 0.7 - 0.1
}

/// The turns that a unit at `at` needs to be well within an objective, over open ground.
pub(super) fn turns_to(objective: &Objective, unit: UnitIx, at: Point, now: Now<'_>) -> f64 {
    let centre = now.world.board.centre(objective.at);
    match distance_to_go(objective, at.distance(centre)) {
        ..=0.0 => 0.0,
        distance => distance / now.stats(unit).allowance.0,
    }
}

/// Gives each objective, the dearest first, the free unit that has a way there and is nearest in time.
pub(super) fn allot(
    side: SideIx,
    units: &Nearby<UnitIx>,
    now: Now<'_>,
) -> BTreeMap<UnitIx, ObjectiveIx> {
    let mut objectives: Vec<_> = now.world.objectives.iter_enumerated().collect();
    objectives.retain(|(_, objective)| {
        objective.appeal_to(side) > 0.0 && !now.is_closed(objective.at, side)
    });
    objectives.sort_by(|a, b| b.1.appeal_to(side).total_cmp(&a.1.appeal_to(side)));
    let mut posts = BTreeMap::new();
    let allowances = now.field.of_side(now.world, side);
    let allowances = allowances.map(|(unit, _)| now.stats(unit).allowance.0);
    let fastest = allowances.fold(0.0, f64::max);
    for (index, objective) in objectives {
        let centre = now.world.board.centre(objective.at);
        let mut cut_off = Vec::new();
        while cut_off.len() < MOST_TRIES {
            let is_free = |unit: UnitIx| {
                !posts.contains_key(&unit)
                    && !cut_off.contains(&unit)
                    && !now.field.units[unit].is_surprised
            };
            let Some(unit) = soonest(objective, units, is_free, fastest, now) else {
                break;
            };
            let is_there = |at| turns_to(objective, unit, at, now) == 0.0;
            if now.place_of(unit).is_some_and(is_there) || ways::toward(unit, centre, now).is_some()
            {
                posts.insert(unit, index);
                break;
            }
            cut_off.push(unit);
        }
    }
    posts
}

/// The free unit that could be at an objective soonest over open ground, if any could in time.
fn soonest(
    objective: &Objective,
    units: &Nearby<UnitIx>,
    is_free: impl Fn(UnitIx) -> bool,
    fastest: f64,
    now: Now<'_>,
) -> Option<UnitIx> {
    let centre = now.world.board.centre(objective.at);
    let mut soonest = None;
    for radius in units.widening(centre) {
        let near = units.within(centre, radius);
        soonest = near
            .filter(|&(unit, _)| is_free(unit))
            .map(|(unit, at)| (turns_to(objective, unit, at, now), unit))
            .filter(|&(turns, _)| turns <= turns_left(now))
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let to_beat = soonest.map_or(turns_left(now), |(turns, _)| turns);
        if distance_to_go(objective, radius) > to_beat * fastest {
            break;
        }
    }
    soonest.map(|(_, unit)| unit)
}
