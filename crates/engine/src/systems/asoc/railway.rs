//! Moves by rail, over ground that the side holds and no enemy threatens.

use sandtable_model::board::Step;
use sandtable_model::{Hex, UnitIx};

use super::Play;
use super::event::Event;
use super::logistics::Bill;
use super::view::View;
use crate::Refusal;
use crate::error::require;
use crate::hex_paths::{HexPaths, Paid};

impl View<'_> {
    /// Searches where a unit can go by rail, and returns the bill. It may join the railway from a
    /// hex beside it.
    pub(super) fn rail_reach(&self, unit: UnitIx, paths: &mut HexPaths) -> Result<Bill, Refusal> {
        let from = self.require_acting(unit)?;
        let side = self.side_of(unit);
        let name = self.name(unit);
        require!(self.stats(unit).is_mobile(), "{name} cannot move");
        require!(
            self.open.units[unit].is_fresh(),
            "{name} has acted, and a rail move takes all its time"
        );
        require!(
            self.cell(from).enemy(side).frontages == 0,
            "{name} is in an enemy's frontage"
        );
        let cost = self.rules.logistics.rail.times(self.stats(unit).size);
        let bill = Bill::of(unit, cost, *self).map_err(|shortage| shortage.refusal(unit, *self))?;
        let has_railway = |hex| {
            self.board
                .steps(hex)
                .any(|step| self.rules.is_by_rail(step))
        };
        let pay = |_, spent: u32, step: Step<'_>| {
            let cell = self.cell(step.to);
            let is_open = (self.rules.is_by_rail(step) || (spent == 0 && has_railway(step.to)))
                && spent < self.rules.movement.rail_hexes
                && cell.owner == Some(side)
                && cell.enemy(side).units + cell.enemy(side).frontages == 0
                && self.is_passable(step.to, side);
            is_open.then_some(Paid::in_passing(spent + 1))
        };
        paths.flood(self.board, (from, 0), pay);
        Ok(bill)
    }
}

pub(super) fn rail(
    unit: UnitIx,
    to: Hex,
    paths: &mut HexPaths,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let bill = view.rail_reach(unit, paths)?;
    let path = paths.path_to(view.board, to).unwrap_or_default();
    let place = view.place(to);
    let most = view.rules.movement.rail_hexes;
    require!(
        path.len() > 1,
        "no railway of up to {most} hexes runs to {place} over safe ground"
    );
    require!(
        view.has_room(unit, to),
        "{place} has no room for {}",
        view.name(unit)
    );
    play.emit(Event::Railed { unit, path, bill });
    Ok(())
}
