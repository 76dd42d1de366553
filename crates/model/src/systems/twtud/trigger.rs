//! When a Fate card is played.

use schemars::JsonSchema;
use serde::Deserialize;

/// A roll that cards can be played before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The commander-in-chief tries to activate a general.
    Activation,
    /// A unit is given an order.
    Order,
    /// Units skirmish, or one fires in a firefight.
    Fire,
    /// A unit tests its morale.
    Morale,
    /// A unit strikes in close combat.
    CloseCombat,
}

/// When a card is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// As soon as it is drawn, whether its holder likes it or not.
    Drawn,
    /// At the start of a turn.
    TurnStart,
    /// Before the roll to activate a general.
    BeforeActivation,
    /// After the roll to activate a general.
    AfterActivation,
    /// Before a unit rolls to obey an order.
    BeforeOrder,
    /// After a unit rolls to obey an order.
    AfterOrder,
    /// Before fire is turned into casualty markers.
    BeforeFire,
    /// After the markers of fire are rolled for.
    AfterFire,
    /// Before a morale test.
    BeforeMorale,
    /// After a morale test.
    AfterMorale,
    /// Before a unit strikes in close combat.
    BeforeCloseCombat,
    /// After the markers of close combat are rolled for.
    AfterCloseCombat,
}

impl Trigger {
    /// The roll that it comes before or after.
    pub fn occasion(self) -> Option<Occasion> {
        match self {
            Self::Drawn | Self::TurnStart => None,
            Self::BeforeActivation | Self::AfterActivation => Some(Occasion::Activation),
            Self::BeforeOrder | Self::AfterOrder => Some(Occasion::Order),
            Self::BeforeFire | Self::AfterFire => Some(Occasion::Fire),
            Self::BeforeMorale | Self::AfterMorale => Some(Occasion::Morale),
            Self::BeforeCloseCombat | Self::AfterCloseCombat => Some(Occasion::CloseCombat),
        }
    }

    /// Whether the dice have been rolled when it comes.
    pub(super) fn follows_roll(self) -> bool {
        matches!(
            self,
            Self::AfterActivation
                | Self::AfterOrder
                | Self::AfterFire
                | Self::AfterMorale
                | Self::AfterCloseCombat
        )
    }

    /// The moment in words, such as "after a morale test".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Drawn => "as soon as it is drawn",
            Self::TurnStart => "at the start of a turn",
            Self::BeforeActivation => "before an activation roll",
            Self::AfterActivation => "after an activation roll",
            Self::BeforeOrder => "before an order roll",
            Self::AfterOrder => "after an order roll",
            Self::BeforeFire => "before fire",
            Self::AfterFire => "after fire",
            Self::BeforeMorale => "before a morale test",
            Self::AfterMorale => "after a morale test",
            Self::BeforeCloseCombat => "before close combat",
            Self::AfterCloseCombat => "after close combat",
        }
    }
}
