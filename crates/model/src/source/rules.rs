//! The keys of `rules.toml` that every rule system has.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Entries;
use crate::ids::TypeId;
use crate::link::Link;
use crate::{Color, Echelon, Pattern, Symbol, TerrainKind};

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "RulesFile")]
pub(crate) struct RulesFile<S: Link> {
    #[serde(flatten)]
    pub(crate) own: S::RulesSource,
    /// The unit types.
    #[serde(default)]
    pub(crate) types: Entries<UnitType<S>>,
    /// The values of a type that neither sets them nor takes them from another.
    pub(crate) type_defaults: S::Stats,
    /// The kinds of terrain.
    #[serde(default)]
    pub(crate) terrain: Entries<Terrain<S>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "UnitType")]
pub(crate) struct UnitType<S: Link> {
    /// The type's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// A type that gives this one every value and terrain cost that it does not set itself.
    pub(crate) like: Option<TypeId>,
    /// The arm of service shown on its counters.
    pub(crate) symbol: Option<Symbol>,
    /// The size mark on its counters.
    pub(crate) echelon: Option<Echelon>,
    #[serde(flatten)]
    pub(crate) overrides: S::Overrides,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Terrain")]
pub(crate) struct Terrain<S: Link> {
    /// The terrain's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// An area is moved through, a linear obstacle is crossed, and a route is followed. No unit enters blocking terrain.
    #[serde(default)]
    #[schemars(extend("default" = "area"))]
    pub(crate) kind: TerrainKind,
    #[serde(flatten)]
    pub(crate) effects: S::Terrain,
    /// Its colour on the map. Without it, one that suits its marks or its id.
    pub(crate) color: Option<Color>,
    /// Its marks on the map.
    #[serde(default)]
    #[schemars(extend("default" = "plain"))]
    pub(crate) pattern: Pattern,
}
