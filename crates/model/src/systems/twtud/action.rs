//! TWTUD's decisions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CardIx, GeneralIx, Generals};
use crate::{LocationIx, SideIx, UnitIx, World};

/// A kind of decision that a side can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Whether the attacker gives up going first. To pass is to go first.
    Initiative,
    /// Whether to play a card now.
    Cards,
    /// Activations, moves and orders.
    Orders,
    /// Pairing off a firefight. To pass pairs the rest in the order of their ids.
    Pairing,
    /// Guns, rear support and Shoot & Scoot, once a firefight is paired.
    Preparation,
    /// Whether to close with the enemy after a firefight.
    Charges,
}

/// The particular thing that a card is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A unit.
    Unit(UnitIx),
    /// A general.
    General(GeneralIx),
    /// The target side's units at a location.
    Location(LocationIx),
}

/// A decision in TWTUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The attacker gives up going first, to be sure of a card.
    Yield(SideIx),
    /// The commander-in-chief tries to activate a general.
    Activate(GeneralIx),
    /// A general moves to a location.
    Ride(GeneralIx, LocationIx),
    /// A unit is ordered to a location, by the nearest of its generals who can.
    Move(UnitIx, LocationIx),
    /// A unit is ordered into a firefight, by the nearest of its generals who can.
    Firefight(UnitIx),
    /// One of the pairing side's units is paired with an enemy.
    Pair(UnitIx, UnitIx),
    /// A battery joins a firefight, attached to close-order infantry.
    Join(UnitIx, UnitIx),
    /// An unpaired formed unit gives rear support to a paired friend.
    Support(UnitIx, UnitIx),
    /// Rifles skirmish and fall back to a location, in place of standing.
    Scoot(UnitIx, LocationIx),
    /// A unit closes with the enemy that it is paired with.
    Charge(UnitIx),
    /// A side plays a card. With no aim, on the first thing that it can be played on.
    Play(SideIx, CardIx, Option<Aim>),
    /// A side does no more in a stage.
    Pass(SideIx, Stage),
}

impl Action {
    /// The side that takes it.
    pub fn side(self, world: &World, generals: &Generals) -> SideIx {
        match self {
            Self::Yield(side) | Self::Play(side, ..) | Self::Pass(side, _) => side,
            Self::Activate(general) | Self::Ride(general, _) => generals.all[general].side,
            Self::Move(unit, _)
            | Self::Firefight(unit)
            | Self::Pair(unit, _)
            | Self::Join(unit, _)
            | Self::Support(unit, _)
            | Self::Scoot(unit, _)
            | Self::Charge(unit) => world.units[unit].side,
        }
    }

    /// The kind of decision that it answers.
    pub fn stage(self) -> Stage {
        match self {
            Self::Yield(_) => Stage::Initiative,
            Self::Activate(_) | Self::Ride(..) | Self::Move(..) | Self::Firefight(_) => {
                Stage::Orders
            }
            Self::Pair(..) => Stage::Pairing,
            Self::Join(..) | Self::Support(..) | Self::Scoot(..) => Stage::Preparation,
            Self::Charge(_) => Stage::Charges,
            Self::Play(..) => Stage::Cards,
            Self::Pass(_, stage) => stage,
        }
    }
}
