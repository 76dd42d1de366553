//! `forces.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Entries, Part};
use crate::ids::{EntryId, FormationId, SideId, TypeId};
use crate::link::{AtOf, Link, LinkBoard};
use crate::{Color, Echelon, Symbol, Turn};

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "ForcesFile")]
pub(crate) struct ForcesFile<S: Link> {
    /// The tree of command. Each formation has a side or a parent.
    #[serde(default)]
    pub(crate) formations: Entries<Formation<S>>,
    /// The pieces. A unit may override any value of its type.
    #[serde(default)]
    pub(crate) units: Entries<Box<Unit<S>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Formation")]
pub(crate) struct Formation<S: Link> {
    /// The formation's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// Its side. One with a parent has its parent's.
    pub(crate) side: Option<SideId>,
    /// The formation above it.
    pub(crate) parent: Option<FormationId>,
    /// Who leads it.
    pub(crate) commander: Option<Commander<S>>,
    /// Its size mark in the order of battle.
    pub(crate) echelon: Option<Echelon>,
    /// The colour of its units. Without it, its parent's or its side's.
    pub(crate) color: Option<Color>,
    /// Its APP-6 or MIL-STD-2525 symbol code, kept for other tools.
    #[serde(rename = "sidc")]
    _sidc: Option<String>,
    /// Your own notes and sources.
    #[serde(rename = "notes")]
    _notes: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Commander")]
pub(crate) struct Commander<S: Link> {
    /// The commander's name.
    pub(crate) name: Option<String>,
    #[serde(flatten)]
    pub(crate) own: S::Commander,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Unit")]
pub(crate) struct Unit<S: Link> {
    /// The unit's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// The formation that it is in.
    pub(crate) formation: FormationId,
    /// Its type, which gives every value that it does not set.
    #[serde(rename = "type")]
    pub(crate) unit_type: TypeId,
    /// Where it starts. With no position and no arrival it is off the map.
    pub(crate) at: Option<AtOf<S>>,
    #[serde(flatten)]
    pub(crate) stance: <S::Board as LinkBoard>::Stance,
    #[serde(flatten)]
    pub(crate) overrides: S::Overrides,
    /// When and where it comes on, if it starts off the map.
    pub(crate) arrives: Option<Arrival<S>>,
    /// When it is withdrawn.
    pub(crate) leaves: Option<S::When>,
    /// A few letters for its counter. Without them, its name is shortened.
    pub(crate) label: Option<String>,
    /// Its arm of service. Without it, its type's.
    pub(crate) symbol: Option<Symbol>,
    /// Its size mark. Without it, its type's.
    pub(crate) echelon: Option<Echelon>,
    /// Its APP-6 or MIL-STD-2525 symbol code, kept for other tools.
    #[serde(rename = "sidc")]
    pub(crate) _sidc: Option<String>,
    /// Your own notes and sources.
    #[serde(rename = "notes")]
    pub(crate) _notes: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "S: Link", rename = "Arrival")]
pub(crate) struct Arrival<S: Link> {
    #[serde(flatten)]
    pub(crate) when: S::When,
    /// Where it appears.
    pub(crate) at: Option<AtOf<S>>,
    /// The entry point where it appears, in place of `at`.
    pub(crate) entry: Option<EntryId>,
}

/// The moment at which a unit arrives or leaves.
pub(crate) trait When: Part {
    /// The turn, unless the system times it by its own clock.
    fn turn(&self) -> Option<Turn>;
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct InTurn {
    /// The turn in which it happens.
    pub(crate) turn: Turn,
}

impl When for InTurn {
    fn turn(&self) -> Option<Turn> {
        Some(self.turn)
    }
}
