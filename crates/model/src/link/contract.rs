//! What a rule system and a board must each supply to be linked.

use std::sync::Arc;

use super::{Collection, Linker, TerrainList};
use crate::board::Extent;
use crate::key_path::At;
use crate::source::scenario::Pace;
use crate::source::{Part, Source};
use crate::system::Overrides;
use crate::{
    AnyBoard, Base, Board, Degrees, EventIx, KeyPath, List, Participation, Problems, ScenarioEvent,
    SideIx, System, Terrain, TerrainIx, UnitIx, World,
};

/// A position as the files of `S` write it.
pub(crate) type AtOf<S> = <<S as System>::Board as LinkBoard>::At;

/// A rule system's source types, and how they are linked.
pub(crate) trait Link: System<Board: LinkBoard, Stats: Part> {
    const NAME: &'static str;
    const SUMMARY: &'static str;
    /// The bottom layer, as TOML with one table for each file.
    const DEFAULTS: &'static str;
    /// Whether its rules make sense only between two sides.
    const TWO_SIDED: bool;

    /// Its own keys of `scenario.toml`.
    type Scenario: Part;
    /// Its own keys of `rules.toml`.
    type RulesSource: Part;
    /// Its own keys of a terrain.
    type Terrain: Part;
    /// The optional form of its unit values.
    type Overrides: Part + Overrides<Self::Stats>;
    /// Its own keys of a commander.
    type Commander: Part;
    /// How it says how time passes.
    type Pace: Pace;
    /// Its own files, each as a field named for the stem.
    type Files: Part;
    /// Its own keys of an order.
    type Order: Part;

    fn profile(stats: &Self::Stats) -> Profile;

    /// Adds to the scenario's events those that its own files imply, or changes how one is set off.
    fn join_events(_: &Self::Rules, _events: &mut List<EventIx, ScenarioEvent>) {}

    /// Whether a rule of stacking limits how many such units share a spot.
    fn takes_room(_: &Self::Stats) -> bool {
        false
    }

    /// Whether a unit ever comes into play.
    fn participation(
        unit: UnitIx,
        world: &World,
        _: &Self::Stats,
        _: &Self::Rules,
    ) -> Participation {
        Participation::as_listed(&world.units[unit], world)
    }

    /// Where the sides' supply comes from, in a system that has such places.
    fn depots(_: &Self::Rules) -> Vec<crate::Depot> {
        Vec::new()
    }

    /// Links all that is the system's own, but for orders. A value at fault gets any stand-in.
    fn link_rules(source: &Source<Self>, linker: &mut Linker<'_, Self>) -> Self::Rules;

    fn link_order(
        order: &Self::Order,
        at: At<'_>,
        rules: &Self::Rules,
        linker: &mut Linker<'_, Self>,
    ) -> Option<(SideIx, Self::Action)>;
}

/// What code outside a rule system needs to know of a unit's values.
pub(crate) struct Profile {
    pub(crate) strength: u32,
    pub(crate) figures: String,
    pub(crate) base: Option<Base>,
}

/// A board's source types, and how they are linked.
pub(crate) trait LinkBoard: Board {
    /// Its own keys of `map.toml`.
    type Source: Part;
    /// A position.
    type At: Part;
    /// The keys that say what a region covers.
    type Extent: Part;
    /// The keys that say how near a unit must be to hold an objective.
    type Reach: Part;
    /// The keys that say how a unit stands.
    type Stance: Part;

    fn link(source: &Self::Source, terrain: &TerrainList<'_>, problems: &mut Problems) -> Self;

    fn erase(self: Arc<Self>) -> AnyBoard;

    /// Links a position that must be on the board.
    fn spot(&self, position: &Self::At, at: At<'_>, problems: &mut Problems) -> Option<Self::Spot>;

    fn extent(&self, extent: &Self::Extent, at: At<'_>, problems: &mut Problems) -> Option<Extent>;

    /// The blocking terrain at a spot, and the path of the value that put it there.
    fn blocker(
        &self,
        spot: Self::Spot,
        terrain: &List<TerrainIx, Terrain>,
    ) -> Option<(TerrainIx, KeyPath)>;

    /// Its section at a key of `map.toml`, if that is one which grows long.
    fn collection<'s>(_: &'s mut Self::Source, _key: &str) -> Option<&'s mut dyn Collection> {
        None
    }

    fn radius(_: &Self::Reach) -> Option<f64> {
        None
    }

    /// Whether an objective stays with its last holder, if that is said.
    fn stays_taken(_: &Self::Reach) -> Option<bool> {
        Some(true)
    }

    /// The way that a unit at `spot` faces.
    fn facing(&self, _: &Self::Stance, _spot: Option<Self::Spot>) -> Degrees {
        Degrees(0.0)
    }
}
