//! What befalls a beaten unit: its losses, its way back, and those who bar it.

use sandtable_model::{Hex, UnitIx};

use super::event::{Doom, Event};
use super::movement::Mover;
use super::{Now, Play};
use crate::results::{Loss, hex_retreat};

/// What `losses` on the results table take from a unit, if it is on the map.
pub(super) fn loss(unit: UnitIx, losses: u32, now: Now<'_>) -> Option<Loss<Hex>> {
    now.field
        .loss(unit, losses, &now.scenario.rules.results_table, now.world)
}

/// Destroys a unit, with all the men that it has left.
pub(super) fn destroy(unit: UnitIx, doom: Doom, play: &mut Play<'_>) {
    if let Some(loss) = play.field().total_loss(unit) {
        play.emit(Event::Destroyed(loss, doom));
    }
}

/// Destroys a unit that has lost too many men, and says whether it is still there.
pub(super) fn survives(unit: UnitIx, play: &mut Play<'_>) -> bool {
    let limit = play.scenario.rules.combat.break_percent;
    let is_broken = play.field().has_lost(unit, limit, play.world);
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
    let open_exits = |here: Hex| {
        exits(unit, here, now)
            .filter(move |&hex| layout.distance(from, hex) > layout.distance(from, here))
            .filter(move |&hex| barring(unit, hex, now).next().is_none())
    };
    let safety = |hex| {
        threats
            .iter()
            .map(|&threat| layout.distance(threat, hex))
            .sum()
    };
    let path = hex_retreat(
        &now.scenario.board,
        from,
        hexes,
        Some(home),
        open_exits,
        safety,
    );
    (path.len() > 1).then_some(path)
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
