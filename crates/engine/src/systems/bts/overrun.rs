//! Overruns: a moving unit brushes weak defenders aside. It is not combat and cannot end the turn,
//! but a late one stamps the hex, so that fresh units cannot use the gap before it was made.

use sandtable_model::systems::bts::Advance;
use sandtable_model::{Hex, Tenths, UnitIx, reaches};

use super::attack::{engage, hexside_shift, way_in};
use super::event::{Cause, Doom, Event, Move, Overrun, StampSource};
use super::movement::{Bill, Mover};
use super::{Now, Play, battle};
use crate::Refusal;

/// The unit's attack and the hex's defence, and whether they make the odds for an overrun.
fn odds(unit: UnitIx, target: Hex, now: Now<'_>) -> (f64, f64, bool) {
    let attack = now.worth(unit, now.stats(unit).attack);
    let defence = now.defence(now.stack(target));
    let is_enough = reaches(attack, defence * now.rules().overrun.odds);
    (attack, defence, is_enough)
}

/// Where a unit stands and what it would pay, if it may overrun `target`.
fn check(unit: UnitIx, target: Hex, now: Now<'_>) -> Result<(Hex, Bill), Refusal> {
    let rules = now.rules();
    let from = engage(unit, target, now)?;
    let step = way_in(unit, from, target, now)?;
    let bill = Mover::new(unit, now).bill(from, now.spent(unit), step);
    let bill = bill.ok_or_else(|| Refusal::new("the way is barred"))?;
    let (attack, defence, is_enough) = odds(unit, target, now);
    let has_cover = rules.terrain[step.terrain].shift.0 < 0
        || hexside_shift(step, now).is_some_and(|(shift, _)| shift.0 < 0);
    let hex = || now.describe(target);
    let fault = if now.state.plans.contains_key(&target) {
        format!("an attack on {} is planned", hex())
    } else if !is_enough {
        let [attack, defence, odds] = [attack, defence, rules.overrun.odds].map(Tenths);
        format!("{attack} against {defence} is short of the {odds} to 1 that an overrun needs")
    } else if has_cover && !rules.overrun.into_cover {
        format!("the terrain shields {} from an overrun", hex())
    } else if now.entrenchment_shift(target).0 < 0 && !rules.overrun.into_cover {
        format!("its entrenchment shields {} from an overrun", hex())
    } else if !now.is_supplied(unit) {
        format!("{} has no supply for an overrun", now.name(unit))
    } else if bill.total() > now.remaining(unit) {
        let (name, left, cost) = (now.name(unit), now.remaining(unit), bill.total());
        format!("{name} has {left} MP left, and {} costs {cost}", hex())
    } else {
        return Ok((from, bill));
    };
    Err(Refusal::new(fault))
}

/// The hexes that a unit at `at` may overrun, each with its cost.
pub(super) fn targets<'a>(
    unit: UnitIx,
    at: Hex,
    now: Now<'a>,
) -> impl Iterator<Item = (Hex, Bill)> + use<'a> {
    // The odds are tried first, since they usually fail and a refusal costs its wording.
    now.enemies_within(at, 1, now.side_of(unit))
        .filter(move |&target| odds(unit, target, now).2)
        .filter_map(move |target| Some((target, check(unit, target, now).ok()?.1)))
}

pub(super) fn order(unit: UnitIx, target: Hex, play: &mut Play<'_>) -> Result<(), Refusal> {
    let (now, rules) = (play.now(), &play.scenario.rules);
    let (from, bill) = check(unit, target, now)?;
    let (attack, defence, _) = odds(unit, target, now);
    let spent = now.spent(unit) + bill.total();
    let defenders: Vec<UnitIx> = now.stack(target).collect();
    let loss = |&defender: &UnitIx| battle::loss(defender, rules.overrun.losses, now);
    let losses = defenders.iter().filter_map(loss).collect();
    play.emit(Event::Overran(Overrun {
        unit,
        from,
        target,
        attack,
        defence,
        losses,
    }));
    for unit in defenders {
        if battle::survives(unit, play) {
            let cause = Cause::Driven;
            match battle::way_back(unit, target, 1, &[from], play.now()) {
                Some(path) => play.emit(Event::Retreated(unit, path, cause)),
                None => battle::destroy(unit, Doom::Trapped, play),
            }
        }
    }
    play.emit(Event::Moved(Move {
        unit,
        path: vec![from, target],
        bill,
        spent,
        halt: None,
    }));

    let stamp = play.now().stamp(unit);
    if stamp > play.state().clock && rules.time.advance == Advance::Median {
        let source = StampSource::Overrun(unit);
        play.emit(Event::Stamped(target, stamp, source, Vec::new()));
    }
    Ok(())
}
