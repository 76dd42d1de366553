//! Which units stand in each hex, for the rule systems that are played on hexes.

use sandtable_model::board::HexBoard;
use sandtable_model::{Hex, List, UnitIx, World};

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    at: Option<Hex>,
    below: Option<UnitIx>,
}

/// An index of the units by hex. A stack is a linked list, so a move allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Stacks {
    /// As the board indexes its hexes.
    tops: Vec<Option<UnitIx>>,
    links: List<UnitIx, Link>,
}

impl Stacks {
    /// With no unit on the map.
    pub(crate) fn new(board: &HexBoard, world: &World) -> Self {
        Self {
            tops: vec![None; board.columns() * board.rows()],
            links: vec![Link::default(); world.units.len()].into(),
        }
    }

    /// The units in a hex, from the top down.
    #[inline]
    pub(crate) fn at(&self, board: &HexBoard, hex: Hex) -> impl Iterator<Item = UnitIx> + use<'_> {
        let mut next = board.index(hex).and_then(|index| self.tops[index]);
        std::iter::from_fn(move || {
            let unit = next?;
            next = self.links[unit].below;
            Some(unit)
        })
    }

    /// Takes a unit off the map, and says where it stood.
    pub(crate) fn lift(&mut self, board: &HexBoard, unit: UnitIx) -> Option<Hex> {
        let Link { at, below } = std::mem::take(&mut self.links[unit]);
        *self.slot(board, at?, |other| other != unit)? = below;
        at
    }

    /// Puts a unit that is off the map in a hex, beneath the run of units that `stays_above`.
    pub(crate) fn put(
        &mut self,
        board: &HexBoard,
        unit: UnitIx,
        hex: Hex,
        stays_above: impl Fn(UnitIx) -> bool,
    ) {
        if let Some(slot) = self.slot(board, hex, stays_above) {
            let (at, below) = (Some(hex), slot.replace(unit));
            self.links[unit] = Link { at, below };
        }
    }

    /// The link that follows the run of units, from the top of a hex, that are `passed`.
    fn slot(
        &mut self,
        board: &HexBoard,
        hex: Hex,
        passed: impl Fn(UnitIx) -> bool,
    ) -> Option<&mut Option<UnitIx>> {
        let above = self.at(board, hex).take_while(|&unit| passed(unit)).last();
        match above {
            Some(above) => Some(&mut self.links[above].below),
            None => Some(&mut self.tops[board.index(hex)?]),
        }
    }
}
