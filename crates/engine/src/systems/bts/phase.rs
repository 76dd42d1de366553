//! A combat phase: the planned attacks are fought, the turn advances, and it may end.

use sandtable_model::systems::bts::Advance;
use sandtable_model::{Hex, SideIx};

use super::attack::Timing;
use super::event::{Check, Ending, Event, Fought, Verdict};
use super::{Now, Play, battle};

pub(super) fn resolve(side: SideIx, play: &mut Play<'_>) {
    let attacks = announce(play);
    let fight = |(target, timing)| battle::fight(target, timing, play);
    let battles: Vec<Fought> = attacks.into_iter().map(fight).collect();
    play.settle_objectives();
    let ending = match advance(battles, play) {
        Some(battle) => {
            exhaustion(side, battle, play.now()).or_else(|| check_proficiency(side, battle, play))
        }
        None => Some(Ending::NoAttack),
    };
    if let Some(ending) = ending {
        play.emit(Event::SideEnded(side, ending));
    }
}

/// Gives each planned attack with its delay. They are fought in this order: the earliest first,
/// and then by column and row.
fn announce(play: &mut Play<'_>) -> Vec<(Hex, Timing)> {
    let now = play.now();
    let plans = now.state.plans.iter();
    let mut attacks: Vec<_> = plans
        .map(|(&target, force)| (target, force.clone(), Timing::of(target, force, now)))
        .collect();
    attacks.sort_by_key(|(_, _, timing)| timing.ready);
    let announce = |(target, force, timing)| {
        play.emit(Event::Announced(target, force, timing));
        (target, timing)
    };
    attacks.into_iter().map(announce).collect()
}

/// Advances the turn, and gives the battle whose length it advanced by, if there was any.
fn advance(mut battles: Vec<Fought>, play: &mut Play<'_>) -> Option<Fought> {
    let is_assault = |battle: &Fought| battle.verdict != Verdict::Bombarded;
    battles.sort_by_key(Fought::length);
    let by = match play.scenario.rules.time.advance {
        Advance::Longest => *battles.last()?,
        Advance::Median => {
            if battles.iter().any(is_assault) {
                battles.retain(is_assault);
            }
            battles[battles.len().checked_sub(1)? / 2]
        }
    };
    let lengths = battles.iter().map(Fought::length).collect();
    play.emit(Event::TurnAdvanced(by, lengths));
    Some(by)
}

fn exhaustion(side: SideIx, battle: Fought, now: Now<'_>) -> Option<Ending> {
    let time = &now.rules().time;
    let turn_left = time.rounds - now.state.clock.0;
    let (mut sum, mut units) = (0.0, 0_u32);
    for (unit, _) in now.field.of_side(now.world, side) {
        sum += match now.stats(unit).allowance.0 {
            0 => f64::from(turn_left),
            allowance => f64::from(now.remaining(unit).0 * time.rounds) / f64::from(allowance),
        };
        units += 1;
    }
    let mean = sum / f64::from(units.max(1));
    let is_exhausted = turn_left == 0 || mean < f64::from(time.min_rounds_left);
    is_exhausted.then_some(Ending::Exhausted(mean, battle))
}

/// No die is rolled for a check that cannot fail.
fn check_proficiency(side: SideIx, battle: Fought, play: &mut Play<'_>) -> Option<Ending> {
    let (rules, clock) = (&play.scenario.rules, play.state().clock);
    let proficiency = rules.proficiency[side];
    let chance = (100 - proficiency.0) * clock.0 / rules.time.rounds;
    if chance == 0 {
        return None;
    }
    let faces: [u8; 100] = std::array::from_fn(|face| face as u8 + 1);
    let check = Check {
        proficiency,
        clock,
        chance,
        roll: play.dice.roll(&faces),
    };
    if u32::from(check.roll) <= chance {
        return Some(Ending::Disorganised(check, battle));
    }
    play.emit(Event::ProficiencyPassed(check));
    None
}
