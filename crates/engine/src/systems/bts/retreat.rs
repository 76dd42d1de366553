//! What befalls a beaten unit: its losses, its way back, and those who bar it.

use std::cmp::Reverse;

use sandtable_model::{Hex, UnitIx};

use super::event::{Doom, Event, Loss};
use super::movement::Mover;
use super::{Now, Play};

/// What `losses` on the results table take from a unit, if it is on the map.
pub(super) fn loss(unit: UnitIx, losses: u32, now: Now<'_>) -> Option<Loss> {
    let table = &now.scenario.rules.results_table;
    Some(Loss {
        unit,
        at: now.field.units[unit].at?,
        losses,
        men: now.field.men_lost(unit, losses, table, now.world),
    })
}

/// Destroys a unit, with all the men that it has left.
pub(super) fn destroy(unit: UnitIx, doom: Doom, play: &mut Play<'_>) {
    let state = play.field().units[unit];
    if let Some(at) = state.at {
        let (losses, men) = (0, state.strength);
        play.emit(Event::Destroyed(
            Loss {
                unit,
                at,
                losses,
                men,
            },
            doom,
        ));
    }
}

/// Destroys a unit that has lost too many men, and says whether it is still there.
pub(super) fn survives(unit: UnitIx, play: &mut Play<'_>) -> bool {
    let full = play.world.units[unit].strength;
    let lost = full - play.field().units[unit].strength;
    let is_broken = lost >= play.scenario.rules.combat.break_percent.of(full);
    if is_broken {
        destroy(unit, Doom::Losses, play);
    }
    !is_broken
}

/// The hexes next to `from` that only the enemy could keep a retreating unit out of.
fn exits<'a>(unit: UnitIx, from: Hex, now: Now<'a>) -> impl Iterator<Item = Hex> + use<'a> {
    let (mover, side) = (Mover::new(unit, now), now.side_of(unit));
    let can_move = now.scenario.stats[unit].allowance.0 > 0;
    let steps = now.scenario.board.steps(from);
    steps
        .filter(move |&step| can_move && mover.terrain_cost(step).is_some())
        .map(|step| step.to)
        .filter(move |&hex| now.has_enemy(hex, side) || now.can_stop_in(hex, side))
}

/// The enemies that keep a retreating unit out of a hex: those in it, and those whose zone it is.
fn barring<'a>(unit: UnitIx, hex: Hex, now: Now<'a>) -> impl Iterator<Item = UnitIx> + use<'a> {
    let side = now.side_of(unit);
    let zones_bar =
        now.scenario.rules.movement.zones_block_retreat && now.occupier(hex) != Some(side);
    let around = now.scenario.board.layout.neighbours(hex).into_iter();
    let watchers = (around.filter(move |_| zones_bar))
        .flat_map(move |next| now.stack(next))
        .filter(move |&other| now.scenario.stats[other].zone_of_control);
    let all = now.stack(hex).chain(watchers);
    all.filter(move |&other| now.side_of(other) != side)
}

/// A retreat of up to `hexes` from `from`, its first hex included, unless no step is open. Each
/// step is as far from the `threats` as it can be, and then as near as it can to where the unit
/// began the game.
pub(super) fn way_back(
    unit: UnitIx,
    from: Hex,
    hexes: u8,
    threats: &[Hex],
    now: Now<'_>,
) -> Option<Vec<Hex>> {
    let (layout, listed) = (now.scenario.board.layout, &now.world.units[unit]);
    let home = listed.at.or(listed.arrives.map(|arrival| arrival.at));
    let home = home.and_then(|at| at.try_into().ok()).unwrap_or(from);
    let step_back = |&here: &Hex| {
        exits(unit, here, now)
            .filter(|&hex| layout.distance(from, hex) > layout.distance(from, here))
            .filter(|&hex| barring(unit, hex, now).next().is_none())
            .min_by_key(|&hex| {
                let safety: u32 = threats.iter().map(|&it| layout.distance(it, hex)).sum();
                (Reverse(safety), layout.distance(home, hex))
            })
    };
    let path = std::iter::successors(Some(from), step_back).take(usize::from(hexes) + 1);
    Some(path.collect::<Vec<_>>()).filter(|path| path.len() > 1)
}

/// The units that bar an exit which none that `took_part` in the battle bars.
pub(super) fn blockers(
    unit: UnitIx,
    from: Hex,
    took_part: impl Fn(UnitIx) -> bool,
    now: Now<'_>,
) -> Vec<UnitIx> {
    let mut blockers: Vec<UnitIx> = exits(unit, from, now)
        .filter(|&hex| !barring(unit, hex, now).any(&took_part))
        .flat_map(|hex| barring(unit, hex, now))
        .collect();
    blockers.sort_unstable();
    blockers.dedup();
    blockers
}
