//! Why a game cannot start or go on, and why an action is refused.

/// Why a game cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The package cannot be loaded.
    #[error(transparent)]
    Package(#[from] sandtable_package::Error),
    /// The scenario is only the valid part of one that has errors.
    #[error("the scenario has errors, so it cannot be played")]
    NotPlayable,
    /// More units start on one spot than a game can be played with.
    #[error("the scenario cannot be played: {0}")]
    Crowded(String),
    /// A scripted roll is not a face of the die that it falls to.
    #[error("scripted roll number {number} is {roll}, but that die has the faces {faces:?}")]
    #[non_exhaustive]
    ScriptedRoll {
        /// Its place in the script, from 1.
        number: usize,
        /// What the script says.
        roll: u8,
        /// What the die can show.
        faces: Vec<u8>,
    },
    /// A scripted draw names a card that cannot be drawn then.
    #[error("scripted draw number {number} is `{card}`, but no such card is left to draw")]
    #[non_exhaustive]
    ScriptedDraw {
        /// Its place in the script, from 1.
        number: usize,
        /// What the script says.
        card: String,
    },
    /// A side must decide and nothing is legal. This is a fault in the engine.
    #[error("{side} has no legal action: {reason}")]
    #[non_exhaustive]
    DeadEnd {
        /// The side's name.
        side: String,
        /// Why even doing nothing was refused.
        reason: Refusal,
    },
}

/// The reason that an action is not legal. A refused action changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// `reason` is a clause with no full stop.
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// A [`Refusal`], with its reason as for `format!`.
macro_rules! refusal {
    ($($reason:tt)+) => {
        $crate::Refusal::new(format!($($reason)+))
    };
}

/// Refuses the action unless a condition holds. The rest is the reason, as for `format!`.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        let is_met: bool = $condition;
        if !is_met {
            return Err($crate::error::refusal!($($reason)+));
        }
    };
}
pub(crate) use {refusal, require};
