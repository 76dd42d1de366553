//! What troops are like, and the formations in which they stand.

use std::ops::Index;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Modifier, Pace, Yards};
use crate::Percent;
use crate::system::unit_values;

unit_values! {
    /// The values of a VLB unit.
    pub struct Stats / StatsOverrides {
        /// House rule. Whether it fights as foot, horse or guns.
        pub arm: Arm,
        /// Its men, when whole.
        #[schemars(range(min = 1, max = 100_000), extend("x-unit" = "men"))]
        #[schemars(extend("x-fixed" = true))]
        pub strength: u32,
        /// Its training and nerve, which give its breaking point.
        pub quality: Quality,
        /// How fast it marches in line over open ground.
        pub speed: Pace,
        /// House rule. How fast it charges or falls back.
        pub charge_speed: Pace,
        /// The formation that it starts in.
        pub form: Form,
        /// House rule. The men that each hundred of its own hit in a minute, from a line at a line
        /// in the open, beyond close range.
        #[schemars(range(min = 0, max = 1_000), extend("x-unit" = "men a minute"))]
        pub fire: f64,
        /// House rule. How far it shoots, from centre to centre.
        pub range: Yards,
        /// House rule. The range within which its fire is heavier.
        pub close_range: Yards,
        /// House rule. What its fire is multiplied by at close range.
        #[schemars(range(min = 0, max = 100), extend("x-unit" = "times"))]
        pub close_fire: f64,
        /// House rule. What it adds to its morale tests and melees, besides its quality.
        pub morale: Modifier,
        /// The width of its base. No two bases stand on the same ground.
        #[schemars(range(min = 1))]
        #[schemars(extend("x-fixed" = true))]
        pub width: Yards,
        /// The depth of its base.
        #[schemars(range(min = 1))]
        #[schemars(extend("x-fixed" = true))]
        pub depth: Yards,
    }
}

/// An arm of service.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    /// Infantry, which alone can form square.
    Foot,
    /// Cavalry, which is feared by all but squares and garrisons.
    Horse,
    /// Artillery, which never charges.
    Guns,
}

impl Arm {
    /// Whether troops of this arm can stand in `form`.
    pub fn can_take(self, form: Form) -> bool {
        self == Self::Foot || form != Form::Square
    }
}

/// How well troops stand fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    /// Militia and raw levies.
    Militia,
    /// Conscripts.
    Conscript,
    /// Average troops.
    Average,
    /// Veterans.
    Veteran,
}

impl Quality {
    /// The word for it in the files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Militia => "militia",
            Self::Conscript => "conscript",
            Self::Average => "average",
            Self::Veteran => "veteran",
        }
    }
}

/// A value for each quality of troops.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ByQuality<T> {
    /// For militia and raw levies.
    militia: T,
    /// For conscripts.
    conscript: T,
    /// For average troops.
    average: T,
    /// For veterans.
    veteran: T,
}

impl<T> Index<Quality> for ByQuality<T> {
    type Output = T;

    fn index(&self, quality: Quality) -> &T {
        match quality {
            Quality::Militia => &self.militia,
            Quality::Conscript => &self.conscript,
            Quality::Average => &self.average,
            Quality::Veteran => &self.veteran,
        }
    }
}

/// A tactical formation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Deployed to shoot.
    Line,
    /// Massed to march and charge.
    Column,
    /// Facing all round against horse. It has no flank.
    Square,
}

impl Form {
    /// Every formation.
    pub const ALL: [Self; 3] = [Self::Line, Self::Column, Self::Square];

    /// The word for it in the files and the log.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Column => "column",
            Self::Square => "square",
        }
    }
}

/// What a formation does for the troops in it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Drill {
    /// Their speed, as a share of the unit's `speed`.
    #[schemars(range(min = 1, max = 1_000))]
    pub speed_percent: Percent,
    /// Their fire, as a share of the unit's `fire`.
    #[schemars(range(max = 1_000))]
    pub fire_percent: Percent,
    /// Their losses to fire, as a share of the firer's `fire`.
    #[schemars(range(max = 1_000))]
    pub target_percent: Percent,
    /// What they add to morale tests and melees against foot or guns.
    pub morale: Modifier,
    /// What foot and guns add instead against horse.
    pub against_horse: Modifier,
}

/// The effects of each formation.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Drills {
    /// Troops in line.
    line: Drill,
    /// Troops in column.
    column: Drill,
    /// Troops in square.
    square: Drill,
}

impl Index<Form> for Drills {
    type Output = Drill;

    #[inline]
    fn index(&self, form: Form) -> &Drill {
        match form {
            Form::Line => &self.line,
            Form::Column => &self.column,
            Form::Square => &self.square,
        }
    }
}
