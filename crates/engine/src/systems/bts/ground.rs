//! Which units stand in each hex, and whose zones of control cover it.

use sandtable_model::board::HexBoard;
use sandtable_model::systems::bts::Bts;
use sandtable_model::{Hex, Linked, SideIx, UnitIx};

use crate::stacks::Stacks;

#[derive(Clone, Debug)]
pub(super) struct Ground {
    /// The latest unit to come is on top.
    pub(super) stacks: Stacks<Hex>,
    /// For each hex and each side, the units whose zones of control cover it.
    zones: Vec<[u16; 2]>,
}

impl Ground {
    pub(super) fn new(scenario: &Linked<Bts>) -> Self {
        let (board, world) = (&scenario.board, &scenario.world);
        let mut ground = Self {
            stacks: Stacks::new(board.columns() * board.rows(), world),
            zones: vec![[0; 2]; board.columns() * board.rows()],
        };
        for (unit, listed) in world.units.iter_enumerated().rev() {
            ground.put(unit, listed.at.and_then(|at| at.try_into().ok()), scenario);
        }
        ground
    }

    #[inline]
    pub(super) fn is_in_zone_of(&self, board: &HexBoard, hex: Hex, side: SideIx) -> bool {
        let cell = board.index(hex);
        cell.is_some_and(|cell| self.zones[cell][usize::from(side)] > 0)
    }

    /// Moves a unit to a hex, or off the map.
    pub(super) fn put(&mut self, unit: UnitIx, to: Option<Hex>, scenario: &Linked<Bts>) {
        if let Some(from) = self.stacks.lift(unit) {
            self.change_zone(unit, from, -1, scenario);
        }
        if let Some(to) = to {
            self.stacks
                .put(unit, to, scenario.board.index(to), |_| false);
            self.change_zone(unit, to, 1, scenario);
        }
    }

    fn change_zone(&mut self, unit: UnitIx, hex: Hex, change: i16, scenario: &Linked<Bts>) {
        if !scenario.stats[unit].zone_of_control {
            return;
        }
        let (board, side) = (&scenario.board, scenario.world.units[unit].side);
        for next in board.layout.neighbours(hex) {
            if let Some(cell) = board.index(next) {
                let count = &mut self.zones[cell][usize::from(side)];
                *count = count.saturating_add_signed(change);
            }
        }
    }
}
