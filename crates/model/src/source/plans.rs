//! The plans of `orders.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::Condition;
use crate::Stance;
use crate::ids::{FormationId, ObjectiveId};
use crate::link::{AtOf, Link};

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Plan")]
pub(crate) struct Plan<S: Link> {
    /// The formation that follows it. So do those below that have begun no plan of their own.
    pub(crate) formation: FormationId,
    /// What the formation does.
    pub(crate) stance: Stance,
    /// The objective that it is about. With no place, an attack is on the nearest enemy, and a
    /// defence or a reserve keeps its ground.
    pub(crate) objective: Option<ObjectiveId>,
    /// The place that it is about, in place of `objective`.
    pub(crate) at: Option<AtOf<S>>,
    /// It begins as a turn opens in which this has come to hold, and stands until another of its
    /// formation begins. Without it, in the first turn. Its `side` is the formation's unless given.
    pub(crate) when: Option<Condition>,
}
