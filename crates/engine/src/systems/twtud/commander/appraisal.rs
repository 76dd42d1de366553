//! How the automatic commander reads the map: what to hold, what to take and what to avoid.

use sandtable_model::{List, LocationIx, SideIx};

use super::super::Now;
use crate::victory;

/// The share of the enemy's strength at a location, in percent, that an attack on it needs.
const ODDS_TO_ATTACK: u64 = 80;
/// The share of a threat, in percent, that an objective's defenders need before any of them leave.
/// It is well above the 100 at which others come to help, so that no unit marches to and fro.
const ODDS_TO_SPARE_TROOPS: u64 = 200;

type ByLocation<T> = List<LocationIx, T>;

#[derive(Clone, Debug)]
pub(super) struct Appraisal {
    /// The links from each location to the nearest one that is worth marching to.
    pub(super) distances: ByLocation<Option<u32>>,
    /// Whether each location is an objective with the enemy at it or one link away.
    pub(super) is_threatened: ByLocation<bool>,
    /// Whether every unit at each location is needed there.
    pub(super) is_pinned: ByLocation<bool>,
    /// Whether the units within one link of each location are too weak to go there.
    pub(super) is_daunting: ByLocation<bool>,
}

/// Whether a side would win if the game ended now.
pub(super) fn is_ahead(side: SideIx, now: Now<'_>) -> bool {
    let outcome = victory::outcome(now, true);
    outcome.is_some_and(|outcome| outcome.winner == Some(side))
}

/// A side's firefight points at each location. Even a unit with none counts for something.
fn strengths(side: SideIx, now: Now<'_>) -> ByLocation<u64> {
    let points = |unit| u64::from(now.share(unit).points()) + 1;
    let locations = now.board().locations.keys();
    locations
        .map(|at| now.stack(at, side).map(points).sum())
        .collect()
}

impl Appraisal {
    /// A threatened objective is defended in force by a side that is ahead, or that has no better
    /// one to take. The troops that this leaves free go for the objectives that they can take.
    pub(super) fn new(side: SideIx, now: Now<'_>) -> Self {
        let board = now.board();
        let own = strengths(side, now);
        let enemy = strengths(now.world.side_after(side), now);
        let around = |points: &ByLocation<u64>, at| now.links(at).map(|to| points[to]).sum::<u64>();
        let is_open = |at| now.is_open(at, side);
        let linked = board.distances(own.keys().filter(|&at| own[at] > 0), is_open);
        let objectives = now.world.objectives.iter().zip(&now.field.holders);
        let objectives = objectives.filter_map(|(objective, &holder)| {
            let at: LocationIx = objective.at.try_into().ok()?;
            let can_reach = is_open(at) && linked[at].is_some();
            can_reach.then_some((at, objective.appeal_to(side), holder == Some(side)))
        });
        let (held, wanted): (Vec<_>, Vec<_>) = objectives.partition(|&(.., is_held)| is_held);
        let prize = wanted.iter().map(|wanted| wanted.1).fold(0.0, f64::max);
        let is_ahead = is_ahead(side, now);

        let mut is_threatened: ByLocation<bool> = vec![false; own.len()].into();
        for &(at, ..) in held.iter().chain(&wanted) {
            is_threatened[at] = enemy[at] + around(&enemy, at) > 0;
        }
        let unengaged = |at| if enemy[at] > 0 { 0 } else { own[at] };
        let mut free: ByLocation<u64> = own.keys().map(unengaged).collect();
        let mut is_pinned: ByLocation<bool> = vec![false; own.len()].into();
        let mut goals = Vec::new();
        for &(at, points, _) in &held {
            if enemy[at] == 0 && !is_ahead && points < prize {
                continue;
            }
            let threat = enemy[at] + around(&enemy, at);
            goals.extend((enemy[at] > 0 || own[at] < threat).then_some(at));
            if own[at] < threat * ODDS_TO_SPARE_TROOPS / 100 {
                (is_pinned[at], free[at]) = (true, 0);
            }
        }
        let is_too_weak = |at, help: u64| (own[at] + help) * 100 < enemy[at] * ODDS_TO_ATTACK;
        // A side that has something to defend does not wait for distant troops to join an attack.
        let reserve = goals.is_empty().then(|| free.iter().sum());
        let can_take =
            |&at: &LocationIx| !is_too_weak(at, reserve.unwrap_or_else(|| around(&free, at)));
        goals.extend(wanted.iter().map(|&(at, ..)| at).filter(can_take));
        if goals.is_empty() && wanted.is_empty() {
            goals.extend(own.keys().filter(|&at| enemy[at] > 0));
        } else if goals.is_empty() {
            goals.extend(held.iter().map(|&(at, ..)| at));
        }
        let mut distances = board.distances(goals, is_open);
        // Troops with no way to any of that go for an enemy that they can reach and beat.
        if own.keys().any(|at| own[at] > 0 && distances[at].is_none()) {
            let enemies = own.keys().filter(|&at| enemy[at] > 0).filter(can_take);
            for (distance, to_enemy) in distances.iter_mut().zip(board.distances(enemies, is_open))
            {
                *distance = distance.or(to_enemy);
            }
        }
        let is_daunting = |at| is_too_weak(at, around(&free, at));
        Self {
            distances,
            is_threatened,
            is_pinned,
            is_daunting: own.keys().map(is_daunting).collect(),
        }
    }
}
