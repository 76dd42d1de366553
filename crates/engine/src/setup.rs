//! How a game is to be played: its dice and its commanders.

use std::collections::BTreeMap;

use sandtable_model::SideIx;

/// Who decides for a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Commander {
    /// The scenario's planned orders, and for the rest whatever its `others` says.
    #[default]
    Planned,
    /// The automatic commander, with no regard to planned orders.
    Automatic,
    /// Any legal action, at random.
    Random,
    /// The caller, through [`Game::decision`](crate::Game::decision).
    Person,
}

/// All that a game depends on besides its scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Gives every roll and draw that is not scripted.
    pub seed: u64,
    /// The faces that the first dice show.
    pub dice: Vec<u8>,
    /// The ids of the first cards drawn.
    pub draws: Vec<String>,
    /// The sides that are not left to [`Commander::Planned`].
    pub(crate) commanders: BTreeMap<SideIx, Commander>,
}

impl Setup {
    /// Planned orders, and dice from `seed`.
    pub fn seeded(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// Scripts the first dice.
    #[must_use]
    pub fn with_dice(mut self, dice: impl Into<Vec<u8>>) -> Self {
        self.dice = dice.into();
        self
    }

    /// Scripts the first card draws.
    #[must_use]
    pub fn with_draws(mut self, cards: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.draws = cards.into_iter().map(Into::into).collect();
        self
    }

    /// Hands a side to another commander.
    #[must_use]
    pub fn with_commander(mut self, side: SideIx, commander: Commander) -> Self {
        self.commanders.insert(side, commander);
        self
    }
}
