//! What a beaten unit suffers: its losses on the results table of ECW, ASoC and BTS, and its retreat.

use std::cmp::Reverse;

use sandtable_model::board::Layout;
use sandtable_model::{Hex, Percent, Point, Position, ResultsTable, UnitIx, World, counted};

use crate::field::Field;
use crate::place_order::PlaceOrder;
use crate::report::Report;

/// Men that a unit loses where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss<Spot> {
    pub(crate) unit: UnitIx,
    pub(crate) at: Spot,
    /// On the results table.
    pub(crate) losses: u32,
    pub(crate) men: u32,
    pub(crate) left: u32,
}

impl<Spot: Copy + Into<Position>> Loss<Spot> {
    /// "80 men, leaving 720: 1 loss at 10% of 800".
    pub(crate) fn arithmetic(self, table: &ResultsTable, world: &World) -> String {
        let (men, losses) = (counted(self.men, "man"), counted(self.losses, "loss"));
        let (left, each, full) = (self.left, table.loss().0, world.units[self.unit].strength);
        format!("{men}, leaving {left}: {losses} at {each}% of {full}")
    }
}

impl Report<'_> {
    pub(crate) fn loss(&mut self, loss: Loss<impl Into<Position>>) -> &mut Self {
        self.lost(loss.unit, loss.at, loss.men)
    }

    /// The whole of an event that is a loss and nothing else.
    pub(crate) fn weakened(&mut self, loss: Loss<impl Copy + Into<Position>>) -> &mut Self {
        self.kind("loss").loss(loss);
        self.with("losses", loss.losses).with("strength", loss.left)
    }

    pub(crate) fn total_loss(&mut self, loss: Loss<impl Into<Position>>) -> &mut Self {
        self.destroyed(loss.unit, loss.at, loss.men)
    }
}

impl<Spot: Copy> Field<Spot> {
    /// What more `losses` on the results table would take from a unit, if it is on the map.
    pub(crate) fn loss(
        &self,
        unit: UnitIx,
        losses: u32,
        table: &ResultsTable,
        world: &World,
    ) -> Option<Loss<Spot>> {
        let state = &self.units[unit];
        let men = table.cost_of(
            state.losses..state.losses + losses,
            world.units[unit].strength,
        );
        let men = men.min(state.strength);
        Some(Loss {
            unit,
            at: state.at?,
            losses,
            men,
            left: state.strength - men,
        })
    }

    /// All that a unit has left, if it is on the map.
    pub(crate) fn total_loss(&self, unit: UnitIx) -> Option<Loss<Spot>> {
        let state = &self.units[unit];
        Some(Loss {
            unit,
            at: state.at?,
            losses: 0,
            men: state.strength,
            left: 0,
        })
    }

    /// Takes a loss from its unit, which stays on the map.
    pub(crate) fn weaken(&mut self, loss: Loss<Spot>) {
        let state = &mut self.units[loss.unit];
        state.losses += loss.losses;
        state.strength = loss.left;
    }

    /// Makes good one of a unit's losses on the results table, which leaves it `strength`.
    pub(crate) fn restore(&mut self, unit: UnitIx, strength: u32) {
        self.units[unit].losses -= 1;
        self.units[unit].strength = strength;
    }

    /// Whether a unit has lost this share of its men.
    pub(crate) fn has_lost(&self, unit: UnitIx, share: Percent, world: &World) -> bool {
        let full = world.units[unit].strength;
        full - self.units[unit].strength >= share.of(full)
    }
}

/// The way that a unit falls back across a table: straight away from the `threat` or, with that on
/// top of it, to its rear. `ahead` and the result are steps of length 1.
pub(crate) fn line_of_flight(from: Point, ahead: Point, threat: Point) -> Point {
    (from - threat).direction().unwrap_or(ahead * -1.0)
}

/// A retreat of up to `hexes`, from its first hex. Each step is to the one of the `exits` that has
/// most `safety`, then is nearest to `home`, and then comes first in `order`. It ends early at a hex
/// with no exit.
pub(crate) fn hex_retreat<Exits: Iterator<Item = Hex>>(
    (layout, order): (Layout, PlaceOrder),
    from: Hex,
    hexes: u8,
    home: Option<Hex>,
    exits: impl Fn(Hex) -> Exits,
    safety: impl Fn(Hex) -> u32,
) -> Vec<Hex> {
    let to_home = |hex| home.map(|home| layout.distance(hex, home));
    let step = |&here: &Hex| {
        exits(here).min_by_key(|&hex| (Reverse(safety(hex)), to_home(hex), order.rank(hex)))
    };
    let path = std::iter::successors(Some(from), step);
    path.take(usize::from(hexes) + 1).collect()
}
