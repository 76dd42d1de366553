//! The values of ASoC's pieces, and the measures that they are counted in.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::measures::measure;
use crate::system::unit_values;

measure! {
    /// Supply points, the currency of the game.
    Supply(u64), "supply points", 0..=1_000_000
}

measure! {
    /// Movement points, which a unit spends in one activation on marching and attacking.
    MovePoints(u32), "movement points", 0..=100
}

impl Supply {
    /// The cost of something of this `size`, where `self` is the cost of size 1.
    #[must_use]
    pub fn times(self, size: u32) -> Self {
        Self(self.0 * u64::from(size))
    }

    /// What is left after paying `cost`, if it can be paid.
    pub fn less(self, cost: Self) -> Option<Self> {
        self.0.checked_sub(cost.0).map(Self)
    }
}

impl std::ops::Add for Supply {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl std::ops::AddAssign for Supply {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl std::iter::Sum for Supply {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} SP", self.0)
    }
}

/// What a piece is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// A corps or division, which attacks and holds ground.
    Troops,
    /// An army's headquarters, which supplies the units near it. It does not fight.
    Hq,
    /// A nation's headquarters, from which army pools are refilled. It does not fight.
    Ghq,
    /// Siege artillery, which bombards forts and does not join attacks.
    Siege,
    /// A ring of forts, which never moves, attacks or retreats.
    Fort,
}

impl Role {
    /// Whether it keeps the enemy out of its hex, and so must be attacked.
    pub fn holds_ground(self) -> bool {
        !matches!(self, Self::Hq | Self::Ghq)
    }
}

unit_values! {
    /// The values of an ASoC unit.
    pub struct Stats / StatsOverrides {
        /// What the piece is for.
        pub role: Role,
        /// House rule. Its men, when whole. Its attack and defence fall with them.
        #[schemars(range(min = 1, max = 1_000_000), extend("x-unit" = "men"))]
        #[schemars(extend("x-fixed" = true))]
        pub strength: u32,
        /// House rule. Its worth in attack. Siege artillery adds it to its bombardment rolls.
        #[schemars(range(min = 0, max = 1_000), extend("x-unit" = "factors"))]
        pub attack: u32,
        /// House rule. Its worth in defence.
        #[schemars(range(min = 0, max = 1_000), extend("x-unit" = "factors"))]
        pub defense: u32,
        /// House rule. What it may spend each time that its army acts.
        #[serde(rename = "move")]
        pub allowance: MovePoints,
        /// House rule. The room that it takes in a hex. Its supply costs are multiplied by it.
        #[schemars(range(min = 0, max = 100), extend("x-unit" = "divisions"))]
        #[schemars(extend("x-fixed" = true))]
        pub size: u32,
        /// House rule. Whether its frontage reaches into the six hexes round it, where it hinders
        /// the enemy and covers its neighbours' flanks.
        #[schemars(extend("x-fixed" = true))]
        pub frontage: bool,
    }
}

impl Stats {
    /// Whether it can ever leave its hex.
    pub fn is_mobile(&self) -> bool {
        self.role != Role::Fort && self.allowance.0 > 0
    }

    pub(super) fn figures(&self) -> String {
        let (attack, defense, allowance) = (self.attack, self.defense, self.allowance.0);
        match self.role {
            Role::Troops => format!("{attack}-{defense}-{allowance}"),
            Role::Siege => format!("+{attack}-{defense}-{allowance}"),
            Role::Fort => format!("({defense})"),
            Role::Hq | Role::Ghq => allowance.to_string(),
        }
    }
}
