//! Where the commander's troops would have supply.

use sandtable_model::{Hex, SideIx, Turn, UnitIx};

use crate::hex_paths::HexPaths;
use crate::systems::bts::{Now, support};

/// An attack goes on without supply for the last so many hexes to its goal.
pub(super) const LAST_PUSH: u32 = 2;

/// The supply of a side that can lack any.
#[derive(Clone, Debug, Default)]
pub(super) struct Supply {
    /// Where it gets to as the phase begins.
    flow: HexPaths,
    /// Where it would get to with no enemy on the map, and the turn in which that was traced.
    range: HexPaths,
    turn: Turn,
}

impl Supply {
    pub(super) fn trace(&mut self, side: SideIx, now: Now<'_>) {
        support::trace(side, &mut self.flow, now);
        if std::mem::replace(&mut self.turn, now.field.turn) != now.field.turn {
            support::trace_unopposed(side, &mut self.range, now);
        }
    }

    pub(super) fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.flow.reached().iter().map(|&(hex, _)| hex)
    }

    /// Whether a hex is too far from any road to have supply, wherever the enemy is.
    pub(super) fn is_beyond(&self, hex: Hex, now: Now<'_>) -> bool {
        self.range.spent(now.board(), hex).is_none()
    }

    /// Whether a unit that moves to a hex keeps its supply, or has none to keep. Its advance opens
    /// a way through one hex of the enemy's zones.
    pub(super) fn is_kept(&self, unit: UnitIx, hex: Hex, now: Now<'_>) -> bool {
        let board = now.board();
        let spent = |hex| self.flow.spent(board, hex);
        let carried = |from: Hex| {
            let spent = spent(from)?;
            support::carry(spent, board.steps(from).find(|step| step.to == hex)?, now)
        };
        spent(hex).is_some()
            || now.place_of(unit).and_then(spent).is_none()
            || board.steps(hex).any(|step| carried(step.to).is_some())
    }
}
