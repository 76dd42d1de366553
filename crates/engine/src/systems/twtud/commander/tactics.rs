//! The automatic commander's choices at one location: whom to fight, and how.

use std::cell::LazyCell;
use std::cmp::Reverse;

use sandtable_model::systems::twtud::{Action, Arm};
use sandtable_model::{LocationIx, Objective, SideIx, Stance, UnitIx};

use super::super::Now;
use super::super::morale::Verdict;
use super::appraisal;
use crate::plans::Missions;

/// The die that a unit is expected to roll for its morale.
const FAIR_DIE: i32 = 4;

/// Whether none of a side's units has the enemy within one link, so that going first gains little.
pub(super) fn is_quiet(side: SideIx, now: Now<'_>) -> bool {
    let has_enemy = |at| now.has_enemy(at, side);
    let is_near = |at| has_enemy(at) || now.links(at).any(has_enemy);
    let mut locations = now.board().locations.keys();
    !locations.any(|at| now.has_units(at, side) && is_near(at))
}

fn points(unit: UnitIx, now: Now<'_>) -> u32 {
    now.share(unit).points()
}

fn would_stand(unit: UnitIx, now: Now<'_>) -> bool {
    Verdict::of(FAIR_DIE + now.nerve(unit).sum(), &now.rules().morale) >= Verdict::Halt
}

/// The points of the weakest enemy that a side can get at in a location.
pub(super) fn weakest_enemy(side: SideIx, at: LocationIx, now: Now<'_>) -> Option<u32> {
    let enemies = now.exposed(at, now.world.side_after(side));
    enemies.map(|enemy| points(enemy, now)).min()
}

/// A unit takes on an enemy that it matches or, if it would not stand a test, far outguns.
pub(super) fn would_fight(unit: UnitIx, weakest: u32, now: Now<'_>) -> bool {
    let needed = if would_stand(unit, now) {
        weakest * 3 / 4
    } else {
        weakest * 4
    };
    !now.is_guns(unit) && points(unit, now) > needed
}

/// The strongest unit takes the strongest enemy that it matches.
pub(super) fn pair(side: SideIx, at: LocationIx, now: Now<'_>) -> Option<Action> {
    let mut own = Vec::from_iter(now.attackers(at));
    let mut enemies = Vec::from_iter(now.defenders(at));
    if side != now.state.active {
        std::mem::swap(&mut own, &mut enemies);
    }
    let own = own
        .into_iter()
        .min_by_key(|&unit| Reverse(points(unit, now)))?;
    let enemy = enemies.into_iter().min_by_key(|&enemy| {
        let theirs = points(enemy, now);
        (theirs.saturating_sub(points(own, now)), Reverse(theirs))
    })?;
    Some(Action::Pair(own, enemy))
}

pub(super) fn prepare(
    side: SideIx,
    at: LocationIx,
    missions: &Missions,
    now: Now<'_>,
) -> Option<Action> {
    scoot(side, at, missions, now)
        .or_else(|| join(side, at, now))
        .or_else(|| support(side, at, now))
}

/// Rifles that delay or withdraw scoot until they are at their place, and toward it if they can.
/// Others do so if they are shaky, to friends if they can.
fn scoot(side: SideIx, at: LocationIx, missions: &Missions, now: Now<'_>) -> Option<Action> {
    let mut rifles = now.paired(at, side).filter(|&unit| now.can_scoot(unit));
    rifles.find_map(|unit| {
        let mission = missions.list.iter().find(|mission| {
            matches!(mission.intent.stance, Stance::Delay | Stance::Withdraw)
                && mission.units.contains(&unit)
        });
        let way = mission.map(|mission| appraisal::distances(mission, &[], side, now));
        let links = |at| {
            way.as_ref()
                .and_then(|way| way.get(&at))
                .unwrap_or(&u32::MAX)
        };
        let to = now
            .refuges(at, side)
            .min_by_key(|&to| (links(to), !now.has_units(to, side), now.lot(to)))?;
        (mission.is_some() && *links(at) > 0 || !would_stand(unit, now))
            .then_some(Action::Scoot(unit, to))
    })
}

/// Guns go to the best infantry. Those that would deploy for good do so only in defence, at an
/// objective, or in the second half of the game.
fn join(side: SideIx, at: LocationIx, now: Now<'_>) -> Option<Action> {
    let infantry = now
        .paired(at, side)
        .filter(|&unit| now.stats(unit).arm == Arm::CloseOrder);
    let host = infantry.min_by_key(|&unit| Reverse(now.nerve(unit).sum()))?;
    let is_there = |objective: &Objective| objective.at == at.into();
    let is_worth_deploying = LazyCell::new(|| {
        side != now.state.active
            || 2 * now.field.turn.0 > now.world.turns.0
            || now.world.objectives.iter().any(is_there)
    });
    let mut guns = now.spares(at, side).filter(|&unit| now.is_guns(unit));
    let gun =
        guns.find(|&gun| !now.stats(gun).deploys || !now.is_mobile(gun) || *is_worth_deploying)?;
    Some(Action::Join(gun, host))
}

/// Rear support goes to the shakiest.
fn support(side: SideIx, at: LocationIx, now: Now<'_>) -> Option<Action> {
    let alone = now.paired(at, side).filter(|&unit| !now.is_supported(unit));
    let friend = alone.min_by_key(|&unit| now.nerve(unit).sum())?;
    let unit = now
        .spares(at, side)
        .find(|&unit| now.stats(unit).arm.is_formed())?;
    Some(Action::Support(unit, friend))
}

/// A unit charges an enemy that it outfights, or that is unlikely to stand. Skirmishers charge formed
/// troops only for the second reason.
pub(super) fn charge(at: LocationIx, now: Now<'_>) -> Option<Action> {
    let mut chargers = now.chargers(at);
    let (unit, _) = chargers.find(|&(unit, enemy)| {
        let is_fit = now.stats(unit).arm.is_formed() || !now.stats(enemy).arm.is_formed();
        (is_fit && points(unit, now) > points(enemy, now)) || !would_stand(enemy, now)
    })?;
    Some(Action::Charge(unit))
}
