//! The three kinds of entry in an order of battle, and where a scenario keeps each.

use sandtable_model::paths::{FORCES, FileKey, SCENARIO};

use crate::names::squeezed;

/// The kinds of entry in an order of battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntryKind {
    /// One of the opposing forces.
    Side,
    /// A body of units or of lower formations.
    Formation,
    /// A piece.
    Unit,
}

impl EntryKind {
    pub(crate) const ALL: [Self; 3] = [Self::Side, Self::Formation, Self::Unit];

    /// The kind that a cell names.
    pub(crate) fn named(cell: &str) -> Option<Self> {
        let word = squeezed(cell);
        Self::ALL.into_iter().find(|kind| kind.noun() == word)
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Side => "side",
            Self::Formation => "formation",
            Self::Unit => "unit",
        }
    }

    /// The table of such entries.
    pub(crate) fn table(self) -> FileKey {
        match self {
            Self::Side => SCENARIO.sides,
            Self::Formation => FORCES.formations,
            Self::Unit => FORCES.units,
        }
    }
}
