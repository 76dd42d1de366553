//! `scenario.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::events::{Event, ScenarioOption};
use super::{By, Entries, Part, condition};
use crate::clock::TimeSource;
use crate::ids::SideId;
use crate::link::{AtOf, Link, LinkBoard};
use crate::{Color, Points, Turn};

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
    /// The designer's notes, in Markdown: the history, the sources and the choices made.
    #[serde(default)]
    #[schemars(extend("format" = "markdown"))]
    pub(crate) notes: String,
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
    /// For a mod, its base: a folder, a package or `example:NAME`. Of a list of them, the later stands.
    #[serde(rename = "extends")]
    #[schemars(extend("type" = ["string", "array"], "items" = { "type": "string" }))]
    pub(crate) _extends: Option<String>,
    /// The `version` of the base that this mod was made for. For a list of bases it is a list, with "" for any version.
    #[serde(rename = "base_version")]
    #[schemars(extend("type" = ["string", "array"], "items" = { "type": "string" }))]
    pub(crate) _base_version: Option<String>,
    /// Paths to delete from the layers below, such as `forces.units.trained-band`.
    #[serde(default, rename = "remove")]
    pub(crate) _remove: Vec<String>,
    /// Other files of this folder to put in the package, such as `notes/history.md`.
    #[serde(default, rename = "include")]
    pub(crate) _include: Vec<String>,
    /// Warnings that are not to be reported: a code or, for one entry alone, `CODE: KEY`.
    #[serde(default, rename = "allow")]
    pub(crate) _allow: Vec<String>,
    /// The last turn.
    pub(crate) turns: Turn,
    /// The time of day at which the battle starts, on the 24-hour clock.
    pub(crate) start: Option<TimeSource>,
    #[serde(flatten)]
    pub(crate) pace: S::Pace,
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
    /// What happens in mid-game, and when. Events are tested as each turn opens, before arrivals.
    #[serde(default)]
    pub(crate) events: Entries<Event>,
    /// Named variants of the scenario, to choose when it is previewed, built or exported.
    #[serde(default)]
    pub(crate) options: Entries<ScenarioOption>,
}

/// The keys that say how time passes: in turns of one length, or in bounds until an end.
pub(crate) trait Pace: Part {
    fn turn_length(&self) -> Option<&TurnLength> {
        None
    }

    fn end(&self) -> Option<&TimeSource> {
        None
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct InTurns {
    /// How much time a turn stands for. With `date` and `start`, it gives each turn its name.
    pub(crate) turn_length: Option<TurnLength>,
}

impl Pace for InTurns {
    fn turn_length(&self) -> Option<&TurnLength> {
        self.turn_length.as_ref()
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TurnLength {
    /// Its minutes.
    #[schemars(range(min = 1, max = 1_440), extend("x-unit" = "minutes"))]
    pub(crate) minutes: Option<u32>,
    /// Its hours, besides any minutes.
    #[schemars(range(min = 1, max = 240), extend("x-unit" = "hours"))]
    pub(crate) hours: Option<u32>,
    /// Its days, besides any hours and minutes.
    #[schemars(range(min = 1, max = 366), extend("x-unit" = "days"))]
    pub(crate) days: Option<u32>,
    /// Its months, in place of all the others.
    #[schemars(range(min = 1, max = 12), extend("x-unit" = "months"))]
    pub(crate) months: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Side {
    /// The side's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// The colour of its units.
    pub(crate) color: Option<Color>,
    /// What its player is told before the game, in Markdown.
    #[serde(default)]
    #[schemars(extend("format" = "markdown"))]
    pub(crate) briefing: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Objective")]
pub(crate) struct Objective<S: Link> {
    /// The objective's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// Where it is.
    pub(crate) at: AtOf<S>,
    /// Its worth at the end of the game or, for an exit, that of each unit that leaves by it.
    #[serde(default = "one_point")]
    #[schemars(range(min = 0, max = 1_000_000), extend("x-unit" = "points"))]
    pub(crate) points: f64,
    /// What its holder earns at the end of each turn.
    pub(crate) points_per_turn: Option<Points>,
    /// What its holder earns for each hour, counted at the end of each turn.
    pub(crate) points_per_hour: Option<Points>,
    /// Its worth to particular sides, where that is not as above.
    #[serde(default)]
    pub(crate) worth_to: By<SideId, Worth>,
    /// Makes it an exit, which nobody holds. This side's units that end a turn there leave the map.
    pub(crate) exit_for: Option<SideId>,
    /// The side that holds it at the start and, on a table, whenever no unit is near it, unless it stays taken.
    pub(crate) held_by: Option<SideId>,
    #[serde(flatten)]
    pub(crate) reach: <S::Board as LinkBoard>::Reach,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Worth {
    /// Its worth to this side at the end of the game.
    pub(crate) points: Option<Points>,
    /// What this side earns for holding it at the end of each turn.
    pub(crate) points_per_turn: Option<Points>,
    /// What this side earns for each hour that it holds it.
    pub(crate) points_per_hour: Option<Points>,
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
    /// Names for victories, by the winner's lead in points. The highest that is reached counts.
    #[serde(default)]
    pub(crate) levels: Entries<Level>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Level {
    /// What it is called, such as "Decisive victory". Without it, its id.
    pub(crate) name: Option<String>,
    /// The least lead that earns it.
    pub(crate) lead: Points,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Condition {
    /// The condition's name, as the log gives it. Without it, its id.
    pub(crate) name: Option<String>,
    /// The side that wins when every clause below holds.
    pub(crate) winner: SideId,
    #[serde(flatten)]
    pub(crate) when: condition::Condition,
}
