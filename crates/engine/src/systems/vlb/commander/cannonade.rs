//! Where troops wait out a cannonade that they cannot answer.

use sandtable_model::UnitIx;
use sandtable_model::board::Segment;
use sandtable_model::systems::vlb::Arm;

use crate::nearby::Nearby;
use crate::systems::vlb::knowledge::is_blocked;
use crate::systems::vlb::{Battle, Now};
use crate::table::{Station, Threat};

/// A unit this far toward its breaking point no longer stands in the open under guns.
const SHAKEN: f64 = 0.2;
/// It is back at its station when foot or horse are so many times the tactical distance from it.
const ALARM: f64 = 1.5;
/// It looks for shelter in so many steps back, of this share of the tactical distance.
const STEPS: (u32, f64) = (8, 0.15);

/// The nearest ground behind a station that the `known` enemy's guns do not bear on, if a unit should be there.
pub(super) fn shelter(
    unit: UnitIx,
    station: Station,
    known: &Nearby<Threat>,
    battle: &Battle,
    now: Now<'_>,
) -> Option<Station> {
    let troops = &now.state.troops[unit];
    let is_guns = |unit| now.stats(unit).arm == Arm::Guns;
    if is_guns(unit) || troops.garrisons.is_some() || troops.losses.wear(battle.clock) < SHAKEN {
        return None;
    }
    let (reach, sight) = (now.rules().command.tactical_distance.0, now.rules().sight.0);
    let is_needed =
        (known.within(station.centre, ALARM * reach)).any(|(enemy, _)| !is_guns(enemy.unit));
    let is_swept = |ground: Station| {
        known.within(ground.centre, sight).any(|(enemy, at)| {
            let line = Segment(at, ground.centre);
            is_guns(enemy.unit)
                && line.length() <= now.stats(enemy.unit).range.0
                && !is_blocked(line, now)
        })
    };
    if is_needed || !is_swept(station) {
        return None;
    }
    let back = |steps| station.centre - station.ahead * (f64::from(steps) * STEPS.1 * reach);
    let behind = (1..=STEPS.0).map(|steps| station.moved_to(back(steps)).fitted(now.board().size));
    behind
        .filter(|ground| now.board().blocker_at(ground.centre).is_none())
        .find(|&ground| !is_swept(ground))
}
