//! The source files as designers write them. Doc comments here are the schemas' descriptions.
//!
//! Every type is a flat struct or a choice of words, never an enum with data: that keeps schema
//! errors exact, lets a mod give any part of a table, and lets the editor make a form for it.

mod assignments;
pub(crate) mod condition;
pub(crate) mod events;
pub(crate) mod forces;
pub(crate) mod map;
pub(crate) mod plans;
pub(crate) mod rules;
pub(crate) mod scenario;
mod sections;
pub mod test_file;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use assignments::Assignment;
pub use sections::Sections;

use crate::ids::Id;
use crate::link::Link;
use crate::{Others, Turn};

/// A piece of a source file.
pub(crate) trait Part: DeserializeOwned + JsonSchema + Send + 'static {}

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Part for T {}

// Stands where a system or board adds no keys.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Nothing {}

/// All the files of a scenario, by stem, with every layer merged.
#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Source")]
pub(crate) struct Source<S: Link> {
    /// What the scenario is, who fights it and how it is won.
    pub(crate) scenario: scenario::ScenarioFile<S>,
    /// The board.
    pub(crate) map: map::MapFile<S>,
    /// The order of battle.
    pub(crate) forces: forces::ForcesFile<S>,
    /// Unit types, terrain, tables and switches, where they differ from the system's defaults.
    pub(crate) rules: rules::RulesFile<S>,
    #[serde(flatten)]
    pub(crate) files: S::Files,
    /// Plans and planned orders for previews.
    pub(crate) orders: OrdersFile<S>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "OrdersFile")]
pub(crate) struct OrdersFile<S: Link> {
    /// What happens to whatever these orders leave open.
    pub(crate) others: Others,
    /// The orders. Those of one turn are given in the order of this list.
    #[serde(default)]
    pub(crate) orders: Vec<Order<S>>,
    /// What the automatic commander is to do with each formation. For the rest it makes its own.
    #[serde(default)]
    pub(crate) plans: Entries<plans::Plan<S>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Order")]
pub(crate) struct Order<S: Link> {
    /// The turn in which the order is given.
    #[serde(default = "first_turn")]
    pub(crate) turn: Turn,
    #[serde(flatten)]
    pub(crate) order: S::Order,
}

fn first_turn() -> Turn {
    Turn::FIRST
}

/// A table whose keys refer to the entries of another, such as a cost for each unit type.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct By<I: Id, V>(BTreeMap<I, V>);

impl<I: Id, V> Default for By<I, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<I: Id, V> Deref for By<I, V> {
    type Target = BTreeMap<I, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<I: Id, V: JsonSchema> JsonSchema for By<I, V> {
    fn schema_name() -> Cow<'static, str> {
        format!("{} by {}", V::schema_id(), I::NOUN).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "additionalProperties": generator.subschema_for::<V>(),
            "x-key-ref": I::TABLE,
        })
    }
}

/// A table that declares entries, each under its id.
pub(crate) type Entries<V> = BTreeMap<String, V>;
