//! What a combat result does to a unit: losses, retreat and destruction.

use sandtable_model::{Effect, Hex, UnitIx};

use super::event::{Event, Loss};
use super::view::View;
use super::{Play, movement};
use crate::Presence;

impl View<'_> {
    /// The next hex of a retreat: not toward the enemy, and as far from it and as near home as may be.
    fn retreat_step(&self, unit: UnitIx, from: Hex, foes: &[Hex]) -> Option<Hex> {
        let side = self.side_of(unit);
        let gap = |hex| {
            foes.iter()
                .map(|&foe| self.distance(hex, foe))
                .min()
                .unwrap_or(0)
        };
        let army = self.setup.army_of[unit];
        let ghq = army.and_then(|army| self.setup.nations[self.setup.armies[army].nation].ghq);
        let home = ghq
            .and_then(|ghq| self.at(ghq))
            .or_else(|| self.hq_of(army?));
        let is_open = |&hex: &Hex| {
            self.is_passable(hex, side)
                && self.cell(hex).enemy(side).units == 0
                && !self.cell(hex).is_contested(side)
                && self.has_room(unit, hex)
                && gap(hex) >= gap(from)
        };
        let around = self
            .board
            .layout
            .neighbours(from)
            .into_iter()
            .filter(is_open);
        around.min_by_key(|&hex| {
            (
                u32::MAX - gap(hex),
                home.map(|home| self.distance(hex, home)),
            )
        })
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
        weaken(
            *unit,
            if unmatched > 0 {
                effect.losses.into()
            } else {
                0
            },
            play,
        );
        unmatched = unmatched.saturating_sub(size(unit));
    }
    for &unit in units.iter().filter(|_| effect.retreats > 0) {
        let view = View::of(play.now());
        let Some(at) = view
            .at(unit)
            .filter(|&at| view.fort_in(at, view.side_of(unit)).is_none())
        else {
            continue;
        };
        let next = |&from: &Hex| {
            view.retreat_step(unit, from, foes)
                .filter(|_| view.stats(unit).is_mobile())
        };
        let hexes = usize::from(effect.retreats);
        let path: Vec<Hex> = std::iter::successors(Some(at), next)
            .take(hexes + 1)
            .collect();
        let (short, side) = ((hexes + 1 - path.len()) as u32, view.side_of(unit));
        play.emit(Event::Retreated {
            unit,
            path: path.clone(),
            short,
        });
        for &hex in &path[1..] {
            movement::take(hex, side, play);
        }
        weaken(
            unit,
            short * play.scenario.rules.combat.trapped_losses,
            play,
        );
    }
}

/// Takes losses from a unit. An army's HQ is disbanded with the last of its units.
pub(super) fn weaken(unit: UnitIx, losses: u32, play: &mut Play<'_>) {
    let view = View::of(play.now());
    let Some(at) = view.at(unit).filter(|_| losses > 0) else {
        return;
    };
    let (full, had) = (view.stats(unit).strength, view.field.units[unit].strength);
    let men = (view.field).men_lost(unit, losses, &view.rules.results_table, view.world);
    let left = had - men;
    let is_remnant =
        u64::from(left) * 100 <= u64::from(full) * u64::from(view.rules.combat.remnant_percent.0);
    play.emit(Event::Weakened(Loss { unit, at, men }, losses, left));
    if !is_remnant {
        return;
    }
    play.emit(Event::Destroyed(Loss {
        unit,
        at,
        men: left,
    }));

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
    if army.units.iter().all(is_spent)
        && let Some((hq, at)) = army.hq.and_then(|hq| Some((hq, view.at(hq)?)))
    {
        play.emit(Event::Disbanded(Loss::of_all(hq, at, view)));
    }
}
