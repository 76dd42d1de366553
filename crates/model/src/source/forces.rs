//! `forces.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Entries;
use crate::clock::TimeSource;
use crate::ids::{EntryId, EventId, FormationId, SideId, TypeId};
use crate::link::{AtOf, Link, LinkBoard};
use crate::{Color, Echelon, Points, Symbol, Turn};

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
    /// A few letters for it on its units' printed counters. Without them, its name is shortened.
    pub(crate) label: Option<String>,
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
    /// When and where its units come on, if they have no place of their own. They come on as near
    /// to that as there is room.
    pub(crate) arrives: Option<Arrival<S>>,
    /// When its units are withdrawn, if they do not say so themselves.
    pub(crate) leaves: Option<Moment>,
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
    pub(crate) arrives: Option<Box<Arrival<S>>>,
    /// When it is withdrawn.
    pub(crate) leaves: Option<Box<Moment>>,
    /// What its enemies earn for destroying it, besides the points for its strength.
    pub(crate) worth: Option<Points>,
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
    pub(crate) when: Moment,
    /// Where it appears.
    pub(crate) at: Option<AtOf<S>>,
    /// The entry point where it appears, in place of `at`.
    pub(crate) entry: Option<EntryId>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Moment {
    /// The turn at whose start it happens.
    pub(crate) turn: Option<Turn>,
    /// The time of day at which it happens, in place of `turn`.
    pub(crate) time: Option<TimeSource>,
    /// The event at which it happens, in place of `turn`.
    pub(crate) event: Option<EventId>,
}
