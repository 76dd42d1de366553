//! What terrain does to speed, sight, fire and morale.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Minutes, Modifier, Vlb};
use crate::key_path::At;
use crate::link::Linker;
use crate::source::rules::Terrain;
use crate::{Percent, TerrainKind};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TerrainSource {
    /// House rule. For an area, the share of their speed that troops keep in it. Where areas
    /// overlap, the slowest counts.
    #[schemars(range(min = 1), extend("default" = 100))]
    #[schemars(extend("own-terrain" = "area"))]
    speed_percent: Option<Percent>,
    /// House rule. For an area, the share of fire that it keeps from troops in it.
    #[schemars(extend("default" = 0))]
    #[schemars(extend("own-terrain" = "area"))]
    cover_percent: Option<Percent>,
    /// House rule. For an area, what troops in it add to morale tests and melees.
    #[schemars(extend("default" = 0))]
    #[schemars(extend("own-terrain" = "area"))]
    morale: Option<Modifier>,
    /// House rule. Makes an area built-up, and gives the most men that one shelters. It is fought
    /// for as a whole, and only its garrison has its cover and morale.
    #[schemars(range(min = 1, max = 1_000_000), extend("x-unit" = "men"))]
    #[schemars(extend("x-fixed" = true))]
    garrison: Option<u32>,
    /// House rule. For linear terrain, how long it takes to cross.
    #[schemars(extend("default" = 0))]
    #[schemars(extend("own-terrain" = "linear"))]
    delay: Option<Minutes>,
    /// House rule. Whether it hides what is behind it. Troops in an area see out and are seen.
    #[serde(default)]
    blocks_sight: bool,
}

/// What a terrain does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TerrainRules {
    /// The share of their speed that troops keep in it.
    pub speed: Percent,
    /// The share of fire that it keeps from them.
    pub cover: Percent,
    /// What they add to morale tests and melees.
    pub morale: Modifier,
    /// The most men that it shelters, if it is built-up.
    pub garrison: Option<u32>,
    /// How long it takes to cross.
    pub delay: Minutes,
    /// Whether it hides what is behind it.
    pub blocks_sight: bool,
}

pub(super) fn link(
    linker: &mut Linker<'_, Vlb>,
    terrain: &Terrain<Vlb>,
    at: At<'_>,
) -> TerrainRules {
    use TerrainKind::{Area, Linear};
    let effects = &terrain.effects;
    let keys_of_a_kind = [
        ("speed_percent", effects.speed_percent.is_some(), Area),
        ("cover_percent", effects.cover_percent.is_some(), Area),
        ("morale", effects.morale.is_some(), Area),
        ("garrison", effects.garrison.is_some(), Area),
        ("delay", effects.delay.is_some(), Linear),
    ];
    linker.require_terrain_kind(terrain.kind, &keys_of_a_kind, at);
    TerrainRules {
        speed: effects.speed_percent.unwrap_or(Percent(100)),
        cover: effects.cover_percent.unwrap_or_default(),
        morale: effects.morale.unwrap_or_default(),
        garrison: effects.garrison,
        delay: effects.delay.unwrap_or_default(),
        blocks_sight: effects.blocks_sight,
    }
}
