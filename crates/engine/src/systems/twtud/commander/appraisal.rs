//! How the automatic commander reads the map: the ways to each mission's place, and what to avoid.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use sandtable_model::{List, LocationIx, SideIx, Stance, UnitIx};

use super::super::Now;
use crate::plans::{Mission, Missions};
use crate::victory;

/// The share of the enemy's strength at a location that an attack on it needs.
const ODDS_TO_ATTACK: f64 = 0.5;

type ByLocation<T> = List<LocationIx, T>;

/// The links to a mission's place, from as far away as its furthest unit.
pub(super) type Distances = BTreeMap<LocationIx, u32>;

#[derive(Clone, Debug)]
pub(super) struct Appraisal {
    /// Each unit's stance, and which of the `distances` are its own.
    errands: BTreeMap<UnitIx, (Stance, usize)>,
    distances: Vec<Distances>,
    /// Whether each location is an objective with the enemy at it, or one link away and not engaged.
    pub(super) is_threatened: ByLocation<bool>,
    /// Whether the enemy at each location and one link away is the stronger there.
    pub(super) is_outmatched: ByLocation<bool>,
    /// Whether the units within one link of each location are too weak to go there.
    pub(super) is_daunting: ByLocation<bool>,
}

/// Whether a side would win if the game ended now.
pub(super) fn is_ahead(side: SideIx, now: Now<'_>) -> bool {
    let outcome = victory::outcome(now, true);
    outcome.is_some_and(|outcome| outcome.winner == Some(side))
}

/// A unit's firefight points. Even one with none counts for something.
fn points(unit: UnitIx, now: Now<'_>) -> u64 {
    u64::from(now.share(unit).points()) + 1
}

/// Whether some units are too few to go into a location by themselves.
pub(super) fn are_too_few(
    units: impl Iterator<Item = UnitIx>,
    to: LocationIx,
    side: SideIx,
    now: Now<'_>,
) -> bool {
    if !now.has_enemy(to, side) || now.has_units(to, side) {
        return false;
    }
    let enemies = now.stack(to, now.world.side_after(side));
    let enemy: u64 = enemies.map(|unit| points(unit, now)).sum();
    let own: u64 = units.map(|unit| points(unit, now)).sum();
    (own as f64) < enemy as f64 * ODDS_TO_ATTACK
}

/// A side's points at each location.
fn strengths(side: SideIx, now: Now<'_>) -> ByLocation<u64> {
    let points = |unit| points(unit, now);
    let locations = now.board().locations.keys();
    locations
        .map(|at| now.stack(at, side).map(points).sum())
        .collect()
}

impl Appraisal {
    pub(super) fn new(side: SideIx, missions: &Missions, now: Now<'_>) -> Self {
        let own = strengths(side, now);
        let enemy = strengths(now.world.side_after(side), now);
        let around = |points: &ByLocation<u64>, at| now.links(at).map(|to| points[to]).sum::<u64>();
        let unengaged = |points: &ByLocation<u64>, foes: &ByLocation<u64>| -> ByLocation<u64> {
            let each = points.iter().zip(foes);
            each.map(|(&points, &foes)| if foes > 0 { 0 } else { points })
                .collect()
        };
        let (free, free_enemy) = (unengaged(&own, &enemy), unengaged(&enemy, &own));
        let mut is_threatened: ByLocation<bool> = vec![false; own.len()].into();
        for at in now
            .world
            .objectives
            .iter()
            .filter_map(|objective| objective.at.try_into().ok())
        {
            is_threatened[at] = enemy[at] + around(&free_enemy, at) > 0;
        }
        let is_daunting =
            |at| ((own[at] + around(&free, at)) as f64) < enemy[at] as f64 * ODDS_TO_ATTACK;
        let enemies = Vec::from_iter(own.keys().filter(|&at| enemy[at] > 0));
        let errands = missions
            .list
            .iter()
            .enumerate()
            .flat_map(|(index, mission)| {
                mission
                    .units
                    .iter()
                    .map(move |&unit| (unit, (mission.intent.stance, index)))
            });
        Self {
            errands: errands.collect(),
            distances: missions
                .list
                .iter()
                .map(|mission| distances(mission, &enemies, side, now))
                .collect(),
            is_threatened,
            is_outmatched: own
                .keys()
                .map(|at| enemy[at] + around(&enemy, at) > own[at])
                .collect(),
            is_daunting: own.keys().map(is_daunting).collect(),
        }
    }

    /// A unit's stance and its way, unless it has come on since plans were made.
    pub(super) fn errand(&self, unit: UnitIx) -> Option<(Stance, &Distances)> {
        let &(stance, index) = self.errands.get(&unit)?;
        Some((stance, &self.distances[index]))
    }
}

/// An attack that has no place, or no way to it, is on the nearest of the `enemies`.
pub(super) fn distances(
    mission: &Mission,
    enemies: &[LocationIx],
    side: SideIx,
    now: Now<'_>,
) -> Distances {
    let mut unmet =
        BTreeSet::from_iter(mission.units.iter().filter_map(|&unit| now.place_of(unit)));
    let place: Option<LocationIx> = mission.place.and_then(|at| at.try_into().ok());
    let enemies = if mission.intent.stance == Stance::Attack {
        enemies
    } else {
        &[]
    };
    let mut distances = Distances::new();
    for goals in [place.as_slice(), enemies] {
        let open = goals.iter().filter(|&&at| now.is_open(at, side));
        let mut waiting = VecDeque::from_iter(open.map(|&at| (at, 0)));
        while let Some((here, distance)) = waiting.pop_front().filter(|_| !unmet.is_empty()) {
            if let Entry::Vacant(unknown) = distances.entry(here) {
                unknown.insert(distance);
                unmet.remove(&here);
                let next = now
                    .links(here)
                    .filter(|&to| now.is_open(to, side) || unmet.contains(&to));
                waiting.extend(next.map(|to| (to, distance + 1)));
            }
        }
    }
    distances
}
