//! Plans, linked: what a formation is trying to do, and from when.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{FormationIx, ObjectiveIx, Position, SideIx, When, World};

/// One entry of `orders.plans`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Its key in `orders.plans`.
    pub id: String,
    /// The formation that follows it, with those below that have no plan of their own.
    pub formation: FormationIx,
    /// What that is to do.
    pub intent: Intent,
    /// It begins in each turn in which this comes to hold.
    pub when: When,
}

/// A stance, and the place that it is about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// What the troops do.
    pub stance: Stance,
    /// Without one, they attack the nearest enemy, withdraw from the field, or keep their ground.
    pub aim: Option<Aim>,
}

/// What troops do about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stance {
    /// It goes for the place, together, and holds it once taken.
    Attack,
    /// It takes the best ground that covers the place, and is not drawn out of it.
    Defend,
    /// It stays between the enemy and the place, and gives ground rather than be beaten.
    Delay,
    /// It makes for the place, and fights only if caught.
    Withdraw,
    /// It goes to the place, if it has one, and waits unless the enemy comes upon it.
    Reserve,
}

impl Stance {
    /// Whether a plan with it must name a place.
    pub fn needs_place(self) -> bool {
        matches!(self, Self::Delay | Self::Withdraw)
    }

    /// The word for it in `orders.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Defend => "defend",
            Self::Delay => "delay",
            Self::Withdraw => "withdraw",
            Self::Reserve => "reserve",
        }
    }
}

/// The place that an [`Intent`] is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// An objective.
    Objective(ObjectiveIx),
    /// Any other position.
    At(Position),
}

impl Intent {
    /// A stance about a place, or about none.
    pub fn new(stance: Stance, aim: impl Into<Option<Aim>>) -> Self {
        let aim = aim.into();
        Self { stance, aim }
    }

    /// Where its place is.
    pub fn place(self, world: &World) -> Option<Position> {
        self.aim.map(|aim| match aim {
            Aim::Objective(objective) => world.objectives[objective].at,
            Aim::At(at) => at,
        })
    }

    /// The side that leaves the map by its place, if that is an exit.
    pub fn exit_for(self, world: &World) -> Option<SideIx> {
        match self.aim? {
            Aim::Objective(objective) => world.objectives[objective].exit_for,
            Aim::At(_) => None,
        }
    }

    /// It in words that can follow "will", for troops of a side.
    pub fn describe(self, side: SideIx, world: &World) -> String {
        let place = self.aim.map(|aim| match aim {
            Aim::Objective(objective) => world.objectives[objective].name.clone(),
            Aim::At(at) => match world.places.iter().find(|place| place.at == at) {
                Some(place) => place.name.clone(),
                None => world.board.describe(at),
            },
        });
        let is_ours = self.exit_for(world).map(|leaver| leaver == side);
        match (self.stance, place) {
            (Stance::Attack, Some(exit)) if is_ours == Some(true) => format!("make for {exit}"),
            (Stance::Attack, Some(exit)) if is_ours == Some(false) => {
                format!("cut the enemy off from {exit}")
            }
            (Stance::Defend, Some(exit)) if is_ours == Some(false) => {
                format!("bar the way to {exit}")
            }
            (Stance::Attack, Some(place)) => format!("attack {place}"),
            (Stance::Attack, None) => "attack the nearest enemy".to_owned(),
            (Stance::Defend, Some(place)) => format!("defend {place}"),
            (Stance::Defend | Stance::Delay, None) => "stand fast".to_owned(),
            (Stance::Delay, Some(place)) => format!("delay the enemy before {place}"),
            (Stance::Withdraw, Some(place)) => format!("withdraw to {place}"),
            (Stance::Withdraw, None) => "leave the field".to_owned(),
            (Stance::Reserve, Some(place)) => format!("wait in reserve at {place}"),
            (Stance::Reserve, None) => "wait in reserve".to_owned(),
        }
    }
}
