//! `scenario.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Entries;
use crate::ids::{FormationId, ObjectiveId, SideId};
use crate::link::{AtOf, Link, LinkBoard};
use crate::{Color, Percent, Turn};

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "ScenarioFile")]
pub(crate) struct ScenarioFile<S: Link> {
    /// The version of the source format. A mod states its own.
    #[schemars(range(min = 1, max = crate::FORMAT))]
    #[serde(rename = "format")]
    pub(crate) _format: Option<u32>,
    /// The scenario's name.
    pub(crate) title: String,
    /// What it is about, and which of its figures are estimates.
    #[serde(default)]
    #[schemars(extend("format" = "multiline"))]
    pub(crate) description: String,
    /// Who made it.
    #[serde(default)]
    pub(crate) authors: Vec<String>,
    /// Your own label for this version of it.
    pub(crate) version: Option<String>,
    /// The day of the battle, as year-month-day, with or without quotes.
    #[schemars(extend("format" = "date"))]
    pub(crate) date: Option<String>,
    /// The rule system. A mod cannot change it.
    #[serde(rename = "system")]
    pub(crate) _system: String,
    /// For a mod, its base: a folder, a package or `example:NAME`.
    #[serde(rename = "extends")]
    pub(crate) _extends: Option<String>,
    /// Paths to delete from the layers below, such as `forces.units.trained-band`.
    #[serde(default, rename = "remove")]
    pub(crate) _remove: Vec<String>,
    /// Other files of this folder to put in the package, such as `notes/history.md`.
    #[serde(default, rename = "include")]
    pub(crate) _include: Vec<String>,
    /// The codes of warnings that are not to be reported.
    #[serde(default, rename = "allow")]
    pub(crate) _allow: Vec<String>,
    /// The last turn.
    pub(crate) turns: Turn,
    #[serde(flatten)]
    pub(crate) own: S::Scenario,
    /// The side that opens each turn. Without it, the side with the lowest id.
    pub(crate) first: Option<SideId>,
    /// The opposing forces.
    #[serde(default)]
    pub(crate) sides: Entries<Side>,
    /// Places that are worth points to the side that holds them at the end.
    #[serde(default)]
    pub(crate) objectives: Entries<Objective<S>>,
    /// House rule. How the winner is found.
    pub(crate) victory: Victory<S>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Side {
    /// The side's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// The colour of its units.
    pub(crate) color: Option<Color>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Objective")]
pub(crate) struct Objective<S: Link> {
    /// The objective's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// Where it is.
    pub(crate) at: AtOf<S>,
    /// Its worth at the end of the game.
    #[serde(default = "one_point")]
    #[schemars(range(min = 0, max = 1_000_000), extend("x-unit" = "points"))]
    pub(crate) points: f64,
    /// The side that holds it at the start and, on a table, whenever no unit is near it.
    pub(crate) held_by: Option<SideId>,
    #[serde(flatten)]
    pub(crate) reach: <S::Board as LinkBoard>::Reach,
}

fn one_point() -> f64 {
    1.0
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Victory")]
pub(crate) struct Victory<S: Link> {
    /// The points for destroying all of the enemy. A part earns its share.
    #[schemars(range(min = 0, max = 1_000_000), extend("x-unit" = "points"))]
    pub(crate) loss_points: f64,
    /// The largest lead that is still a draw.
    #[schemars(range(min = 0, max = 1_000_000), extend("x-unit" = "points"))]
    pub(crate) draw_margin: f64,
    #[serde(flatten)]
    pub(crate) reach: <S::Board as LinkBoard>::Reach,
    /// What wins the game at once. Conditions are tested at the end of each turn.
    #[serde(default)]
    pub(crate) conditions: Entries<Condition>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Condition {
    /// The condition's name, as the log gives it. Without it, its id.
    pub(crate) name: Option<String>,
    /// The side that wins when every clause below holds.
    pub(crate) winner: SideId,
    /// Objectives that the winner must hold.
    #[serde(default)]
    pub(crate) holds: Vec<ObjectiveId>,
    /// A formation whose units must all have been destroyed.
    pub(crate) formation_lost: Option<FormationId>,
    /// The share of its strength that the enemy must have lost.
    #[schemars(range(min = 1))]
    pub(crate) enemy_losses_percent: Option<Percent>,
    /// The last turn in which the condition counts.
    pub(crate) by_turn: Option<Turn>,
}
