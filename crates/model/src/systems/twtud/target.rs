//! What a Fate card is played on.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{SideIx, World};

/// What a card is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// One of the player's units.
    OwnUnit,
    /// One of the enemy's units.
    EnemyUnit,
    /// One of the player's generals.
    OwnGeneral,
    /// One of the enemy's generals.
    EnemyGeneral,
    /// All the player's units at one location.
    OwnLocation,
    /// All the enemy's units at one location.
    EnemyLocation,
    /// The player's side and all its units.
    OwnSide,
    /// The enemy's side and all its units.
    EnemySide,
}

/// The kind of thing that a [`Target`] is, whoever it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// A unit.
    Unit,
    /// A general.
    General,
    /// One side's units at a location.
    Location,
    /// A whole side.
    Side,
}

impl Target {
    /// The kind of thing that it is.
    pub fn scope(self) -> Scope {
        match self {
            Self::OwnUnit | Self::EnemyUnit => Scope::Unit,
            Self::OwnGeneral | Self::EnemyGeneral => Scope::General,
            Self::OwnLocation | Self::EnemyLocation => Scope::Location,
            Self::OwnSide | Self::EnemySide => Scope::Side,
        }
    }

    /// The side that it belongs to when `player` plays the card.
    pub fn side(self, player: SideIx, world: &World) -> SideIx {
        match self {
            Self::OwnUnit | Self::OwnGeneral | Self::OwnLocation | Self::OwnSide => player,
            _ => world.side_after(player),
        }
    }

    /// It in words, such as "an enemy unit".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::OwnUnit => "one of your units",
            Self::EnemyUnit => "an enemy unit",
            Self::OwnGeneral => "one of your generals",
            Self::EnemyGeneral => "an enemy general",
            Self::OwnLocation => "your units at one location",
            Self::EnemyLocation => "the enemy's units at one location",
            Self::OwnSide => "your side",
            Self::EnemySide => "the enemy's side",
        }
    }
}
