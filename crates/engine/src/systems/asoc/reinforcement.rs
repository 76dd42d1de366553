//! What nations buy: replacements, which come at once, and reinforcements, which take some turns.

use sandtable_model::systems::asoc::{NationIx, Reinforcement, Supply};
use sandtable_model::{Turn, UnitIx};

use super::event::Event;
use super::view::View;
use super::{Play, movement};
use crate::common::Common;
use crate::error::{refusal, require};
use crate::{Presence, Refusal};

/// One of a unit's losses, made good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replacement {
    pub(super) unit: UnitIx,
    pub(super) nation: NationIx,
    pub(super) cost: Supply,
    pub(super) men: u32,
    /// What the unit has afterwards.
    pub(super) strength: u32,
}

impl<'a> View<'a> {
    /// Who pays what to make good one of a unit's losses, if that can be done.
    pub(super) fn replacement(&self, unit: UnitIx) -> Result<(NationIx, Supply), Refusal> {
        let (name, stats, costs) = (self.name(unit), self.stats(unit), &self.rules.logistics);
        let army = self.setup.army_of[unit].filter(|_| self.at(unit).is_some());
        let army = army.ok_or_else(|| refusal!("{name} is not with an army on the map"))?;
        require!(
            self.field.units[unit].strength < stats.strength,
            "{name} is at full strength"
        );
        require!(
            self.open.units[unit].replacements < costs.replacements_a_turn,
            "{name} can take no more replacements in this turn"
        );
        require!(
            self.is_near_hq(unit, army),
            "{name} is out of range of its HQ"
        );
        self.require_line(army)?;
        // Forts and guns take no room, but are not rebuilt for nothing.
        let nation = self.setup.armies[army].nation;
        let cost = costs.replacement.times(stats.size.max(1));
        self.require_funds(nation, cost).map(|()| (nation, cost))
    }

    /// The terms on which a unit can be bought now.
    pub(super) fn purchase(&self, unit: UnitIx) -> Result<&'a Reinforcement, Refusal> {
        let (name, terms) = (self.name(unit), self.setup.reinforcement(unit));
        let terms = terms.ok_or_else(|| refusal!("{name} is not on the schedule"))?;
        let is_unsold = self.field.units[unit].presence == Presence::OffMap
            && self.open.units[unit].due.is_none();
        require!(is_unsold, "{name} is no longer to be had");
        require!(
            terms.from_turn <= self.field.turn,
            "{name} cannot be bought before turn {}",
            terms.from_turn
        );
        self.require_funds(terms.nation, terms.cost).map(|()| terms)
    }
}

pub(super) fn replace(unit: UnitIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let (nation, cost) = view.replacement(unit)?;
    let (full, had) = (view.stats(unit).strength, view.field.units[unit]);
    let men = (view.rules.results_table).cost_of(had.losses - 1..had.losses, full);
    let strength = full.min(had.strength + men);
    play.emit(Event::Replaced(Replacement {
        unit,
        nation,
        cost,
        men: strength - had.strength,
        strength,
    }));
    Ok(())
}

pub(super) fn buy(unit: UnitIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    let terms = *View::of(play.now()).purchase(unit)?;
    play.emit(Event::Bought(terms, Turn(play.turn().0 + terms.delay)));
    Ok(())
}

/// Brings on the units that were bought and are due. One with no room waits a turn.
pub(super) fn bring_on(play: &mut Play<'_>) {
    for &Reinforcement { unit, at, .. } in &play.scenario.rules.setup.reinforcements {
        let view = View::of(play.now());
        let (side, due) = (view.side_of(unit), view.open.units[unit].due);
        if due.is_none_or(|due| due > view.field.turn) {
            continue;
        }
        let hex = view.arrival_hex(unit, at);
        let at = hex.unwrap_or(at).into();
        match hex {
            Some(hex) => {
                play.emit_common(Common::Arrived { unit, at });
                movement::take(hex, side, play);
            }
            None => play.emit_common(Common::ArrivalBlocked { unit, at }),
        }
    }
}
