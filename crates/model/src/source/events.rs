//! The events and options of `scenario.toml`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::By;
use super::condition::Condition;
use crate::ids::{FormationId, SideId, UnitId};
use crate::{Award, Minutes, Percent, Turns};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Event {
    /// The event's name, as the log gives it. Without it, its id.
    pub(crate) name: Option<String>,
    /// What must be so as a turn opens: every clause that is given. Without it, the event happens
    /// from the first turn.
    pub(crate) when: Option<Condition>,
    /// Its chance in each turn in which `when` holds, or under VLB every 10 minutes. Without it, it is certain.
    pub(crate) chance_percent: Option<Percent>,
    /// How often it may happen, at most once in a turn, or under VLB in 10 minutes.
    #[serde(default = "once")]
    #[schemars(range(min = 1, max = 10_000), extend("x-unit" = "times"))]
    pub(crate) times: u32,
    /// What the log and the players are told.
    pub(crate) news: Option<String>,
    /// New values, each under its path as for `--set`: numbers and switches of `rules`, a feature's
    /// `terrain`, an objective's points. Of two events that set one key, the later stands.
    #[serde(default)]
    #[schemars(extend("format" = "overrides"))]
    pub(crate) set: Map<String, Value>,
    /// How long the new values stand, this turn included. Without it, to the end.
    #[schemars(range(min = 1))]
    pub(crate) lasts_turns: Option<Turns>,
    /// How long the new values stand, in place of `lasts_turns`.
    #[schemars(range(min = 1, max = 100_000))]
    pub(crate) lasts_minutes: Option<Minutes>,
    /// Points for sides. Less than 0 takes them away.
    #[serde(default)]
    pub(crate) points: By<SideId, Award>,
    /// Strength given back to units on the map, up to their full strength.
    pub(crate) replacements: Option<Replacements>,
    /// Troops that may not move, fire or attack for a while, whoever commands them.
    pub(crate) surprise: Option<Surprise>,
    /// Whether it makes this turn the last.
    #[serde(default)]
    pub(crate) last_turn: bool,
    /// The side that it makes the winner at once.
    pub(crate) winner: Option<SideId>,
}

fn once() -> u32 {
    1
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Replacements {
    /// The unit that gets them.
    pub(crate) unit: Option<UnitId>,
    /// The formation that gets them, in place of `unit`.
    pub(crate) formation: Option<FormationId>,
    /// How much in all, in the system's own measure. It is shared by what each unit has lost.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub(crate) strength: Option<u32>,
    /// The share of its full strength that each unit gets, in place of `strength`.
    #[schemars(range(min = 1))]
    pub(crate) percent: Option<Percent>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Surprise {
    /// The side that is surprised.
    pub(crate) side: Option<SideId>,
    /// The formation that is surprised, in place of `side`.
    pub(crate) formation: Option<FormationId>,
    /// For how long, this turn included.
    #[schemars(range(min = 1))]
    pub(crate) turns: Option<Turns>,
    /// For how long, in place of `turns`.
    #[schemars(range(min = 1, max = 100_000))]
    pub(crate) minutes: Option<Minutes>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScenarioOption {
    /// The option's name, as menus give it. Without it, its id.
    pub(crate) name: Option<String>,
    /// What it supposes.
    #[serde(default)]
    #[schemars(extend("format" = "multiline"))]
    pub(crate) description: String,
    /// Values to lay over the scenario, each under its path as for `--set`.
    #[serde(default, rename = "set")]
    #[schemars(extend("format" = "overrides"))]
    pub(crate) _set: Map<String, Value>,
    /// Paths to delete from the scenario, such as `scenario.events.rain`.
    #[serde(default, rename = "remove")]
    pub(crate) _remove: Vec<String>,
}
