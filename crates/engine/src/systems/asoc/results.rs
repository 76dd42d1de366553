//! What a combat result does to a unit: losses, retreat and destruction.

use sandtable_model::{Effect, Hex, UnitIx};

use super::event::Event;
use super::view::View;
use super::{Play, movement};
use crate::Presence;
use crate::results::hex_retreat;

impl View<'_> {
    /// A retreat that is never toward the enemy, and as far from it and as near home as may be.
    fn way_back(&self, unit: UnitIx, from: Hex, hexes: u8, foes: &[Hex]) -> Vec<Hex> {
        let side = self.side_of(unit);
        let gaps = |hex| foes.iter().map(move |&foe| self.distance(hex, foe));
        let gap = |hex| gaps(hex).min().unwrap_or(0);
        let army = self.setup.army_of[unit];
        let ghq = army.and_then(|army| self.setup.nations[self.setup.armies[army].nation].ghq);
        let home = ghq
            .and_then(|ghq| self.at(ghq))
            .or_else(|| self.hq_of(army?));
        let is_open = |hex: Hex| {
            self.stats(unit).is_mobile()
                && self.is_passable(hex, side)
                && self.cell(hex).enemy(side).units == 0
                && !self.cell(hex).is_contested(side)
                && self.has_room(unit, hex)
        };
        let exits = |here: Hex| {
            let around = self.board.layout.neighbours(here).into_iter();
            around.filter(move |&hex| is_open(hex) && gap(hex) >= gap(here))
        };
        let map = (self.board.layout, self.field.place_order);
        hex_retreat(map, from, hexes, home, exits, gap)
    }
}

/// Applies one side's result. Losses fall on its leading units, until they match the size of the
/// `enemies`. All retreat from the hexes of the `foes`, but those in a fort stand their ground.
pub(super) fn suffer(
    units: &[UnitIx],
    enemies: &[UnitIx],
    effect: Effect,
    foes: &[Hex],
    play: &mut Play<'_>,
) {
    let stats = &play.scenario.stats;
    let size = |&unit: &UnitIx| stats[unit].size.max(1);
    let mut unmatched: u32 = enemies.iter().map(size).sum();
    for unit in units {
        let losses = if unmatched > 0 { effect.losses } else { 0 };
        weaken(*unit, losses.into(), play);
        unmatched = unmatched.saturating_sub(size(unit));
    }
    for &unit in units.iter().filter(|_| effect.retreats > 0) {
        let view = View::of(play.now());
        let side = view.side_of(unit);
        let Some(at) = view.at(unit).filter(|&at| view.fort_in(at, side).is_none()) else {
            continue;
        };
        let path = view.way_back(unit, at, effect.retreats, foes);
        let short = u32::from(effect.retreats) + 1 - path.len() as u32;
        play.emit(Event::Retreated(unit, path.clone(), short));
        for &hex in &path[1..] {
            movement::take(hex, side, play);
        }
        let losses = short * play.scenario.rules.combat.trapped_losses;
        weaken(unit, losses, play);
    }
}

/// Takes losses from a unit. An army's HQ is disbanded with the last of its units.
pub(super) fn weaken(unit: UnitIx, losses: u32, play: &mut Play<'_>) {
    let rules = &play.scenario.rules;
    let table = &rules.results_table;
    let loss = play.field().loss(unit, losses, table, play.world);
    let Some(loss) = loss.filter(|_| losses > 0) else {
        return;
    };
    play.emit(Event::Weakened(loss));
    let full = play.world.units[unit].strength;
    let rest = play.field().total_loss(unit);
    let Some(rest) = rest.filter(|rest| rules.combat.is_remnant(rest.men, full)) else {
        return;
    };
    play.emit(Event::Destroyed(rest));

    let view = View::of(play.now());
    let Some(army) = view.setup.army_of[unit].map(|army| &view.setup.armies[army]) else {
        return;
    };
    let is_spent = |&other: &UnitIx| {
        !view.stats(other).role.holds_ground()
            || view.world.units[other].participation.absence().is_some()
            || matches!(
                view.field.units[other].presence,
                Presence::Lost | Presence::Withdrawn
            )
    };
    if let Some(hq) = army.hq.filter(|_| army.units.iter().all(is_spent)) {
        disband(hq, play);
    }
}

pub(super) fn disband(hq: UnitIx, play: &mut Play<'_>) {
    if let Some(loss) = play.field().total_loss(hq) {
        play.emit(Event::Disbanded(loss));
    }
}
