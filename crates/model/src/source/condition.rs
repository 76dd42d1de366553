//! A condition, as events, plans and victory write it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::clock::TimeSource;
use crate::ids::{EventId, FormationId, ObjectiveId, RegionId, SideId, UnitId};
use crate::{Minutes, Percent, Turn, Turns};

/// How many times `any` and `unless` may stand within each other. A schema is a plain tree, so it
/// spells each level out.
const NESTING: usize = 3;

#[derive(Deserialize)]
pub(crate) struct Condition {
    #[serde(flatten)]
    pub(crate) clauses: Clauses,
    pub(crate) any: Option<Vec<Condition>>,
    pub(crate) unless: Option<Box<Condition>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Clauses {
    /// Holds in this turn and all later ones.
    pub(crate) from_turn: Option<Turn>,
    /// Holds in this turn and all earlier ones.
    pub(crate) by_turn: Option<Turn>,
    /// Holds from this time of day.
    pub(crate) from_time: Option<TimeSource>,
    /// Holds until this time of day.
    pub(crate) by_time: Option<TimeSource>,
    /// The side that `holds`, `enemy_losses_percent` and `enters` speak of. Without it, that of the
    /// condition round this one, the `winner`, or the side of a plan's formation.
    pub(crate) side: Option<SideId>,
    /// Objectives that the side must all hold.
    #[serde(default)]
    pub(crate) holds: Vec<ObjectiveId>,
    /// The share of its strength that the side's enemy must have lost.
    #[schemars(range(min = 1))]
    pub(crate) enemy_losses_percent: Option<Percent>,
    /// A region in which the side must have a unit.
    pub(crate) enters: Option<RegionId>,
    /// A unit that must have been destroyed.
    pub(crate) unit_lost: Option<UnitId>,
    /// A formation whose units must all have been destroyed.
    pub(crate) formation_lost: Option<FormationId>,
    /// An event that must have happened.
    pub(crate) after: Option<EventId>,
    /// How many turns ago, at least, that event first happened.
    pub(crate) delay_turns: Option<Turns>,
    /// How long ago, at least, that event first happened.
    #[schemars(range(max = 100_000))]
    pub(crate) delay_minutes: Option<Minutes>,
}

impl JsonSchema for Condition {
    fn schema_name() -> Cow<'static, str> {
        "Condition".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let clauses = Clauses::json_schema(generator);
        (0..NESTING).fold(clauses.clone(), |inner, _| {
            let mut inner = Value::from(inner);
            inner["format"] = json!("condition");
            let mut any = json!({
                "description": "Conditions of which one must hold.",
                "type": "array",
                "minItems": 1,
            });
            any["items"] = inner.clone();
            inner["description"] = json!("A condition that must not hold.");
            let mut outer = clauses.clone();
            if let Some(Value::Object(keys)) = outer.get_mut("properties") {
                keys.extend([("any".to_owned(), any), ("unless".to_owned(), inner)]);
            }
            outer
        })
    }
}
