//! Which units stand in each hex, and whose zones of control cover it.

use sandtable_model::board::HexBoard;
use sandtable_model::systems::bts::Bts;
use sandtable_model::{Hex, Linked, List, SideIx, UnitIx};

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    top: Option<UnitIx>,
    /// For each side, the units whose zones of control cover the hex.
    zones: [u16; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    at: Option<Hex>,
    below: Option<UnitIx>,
}

/// An index of the units by hex. A stack is a linked list, so a move allocates nothing.
#[derive(Clone, Debug)]
pub(super) struct Stacks {
    cells: Vec<Cell>,
    links: List<UnitIx, Link>,
}

impl Stacks {
    pub(super) fn new(scenario: &Linked<Bts>) -> Self {
        let (board, units) = (&scenario.board, &scenario.world.units);
        let mut stacks = Self {
            cells: vec![Cell::default(); board.columns() * board.rows()],
            links: vec![Link::default(); units.len()].into(),
        };
        for (unit, listed) in units.iter_enumerated().rev() {
            stacks.put(unit, listed.at.and_then(|at| at.try_into().ok()), scenario);
        }
        stacks
    }

    /// The units in a hex, the latest to come first.
    pub(super) fn at(&self, board: &HexBoard, hex: Hex) -> impl Iterator<Item = UnitIx> + use<'_> {
        let top = board.index(hex).and_then(|cell| self.cells[cell].top);
        std::iter::successors(top, |&unit| self.links[unit].below)
    }

    #[inline]
    pub(super) fn is_in_zone_of(&self, board: &HexBoard, hex: Hex, side: SideIx) -> bool {
        let cell = board.index(hex);
        cell.is_some_and(|cell| self.cells[cell].zones[usize::from(side)] > 0)
    }

    /// Moves a unit to a hex, or off the map.
    pub(super) fn put(&mut self, unit: UnitIx, to: Option<Hex>, scenario: &Linked<Bts>) {
        let board = &*scenario.board;
        let Link { at: from, below } = std::mem::take(&mut self.links[unit]);
        if let Some((from, cell)) = from.and_then(|hex| Some((hex, board.index(hex)?))) {
            let is_above = |&other: &UnitIx| self.links[other].below == Some(unit);
            let above = self.at(board, from).find(is_above);
            match above {
                Some(above) => self.links[above].below = below,
                None => self.cells[cell].top = below,
            }
            self.change_zone(unit, from, -1, scenario);
        }
        if let Some((to, cell)) = to.and_then(|hex| Some((hex, board.index(hex)?))) {
            self.links[unit] = Link {
                at: Some(to),
                below: self.cells[cell].top.replace(unit),
            };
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
                let count = &mut self.cells[cell].zones[usize::from(side)];
                *count = count.saturating_add_signed(change);
            }
        }
    }
}
