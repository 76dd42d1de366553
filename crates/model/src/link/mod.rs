//! Linking: from merged source files to a scenario whose references all hold.
//!
//! Linking never stops at a mistake. It reports it and goes on without the value, or without the
//! entry when that cannot stand alone, so that one run finds every independent mistake.

mod forces;
mod linker;
mod map;
mod rules;
mod tree;
mod victory;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

pub(crate) use linker::{Linker, Names, name_or_id};
pub(crate) use rules::TerrainList;

use crate::board::Extent;
use crate::ids::{EntryId, FormationId, ObjectiveId, SideId, TerrainId, TypeId, UnitId};
use crate::key_path::At;
use crate::source::forces::When;
use crate::source::{Part, Source};
use crate::system::Overrides;
use crate::{
    AnyBoard, Base, Board, Degrees, EntryIx, FormationIx, KeyPath, Linked, List, ObjectiveIx,
    Planned, Problems, Scenario, SideIx, System, SystemInfo, Terrain, TerrainIx, TypeIx, UnitIx,
    World, codes, schema,
};

pub(crate) const SCENARIO: At<'static> = At::file("scenario");
pub(crate) const MAP: At<'static> = At::file("map");
pub(crate) const FORCES: At<'static> = At::file("forces");
pub(crate) const RULES: At<'static> = At::file("rules");
pub(crate) const ORDERS: At<'static> = At::file("orders").key("orders");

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
    /// How it says when a unit arrives or leaves.
    type When: When;
    /// Its own files, each as a field named for the stem.
    type Files: Part;
    /// Its own keys of an order.
    type Order: Part;

    fn profile(stats: &Self::Stats) -> Profile;

    /// How long a game lasts, for a system that does not count it in turns.
    fn span(_rules: &Self::Rules) -> Option<String> {
        None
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

    fn radius(_: &Self::Reach) -> Option<f64> {
        None
    }

    /// The way that a unit at `spot` faces.
    fn facing(&self, _: &Self::Stance, _spot: Option<Self::Spot>) -> Degrees {
        Degrees(0.0)
    }
}

/// The indices of the ids that every rule system has.
#[derive(Default)]
pub(crate) struct Ids {
    pub(crate) sides: Names<SideId, SideIx>,
    pub(crate) terrain: Names<TerrainId, TerrainIx>,
    pub(crate) types: Names<TypeId, TypeIx>,
    pub(crate) entries: Names<EntryId, EntryIx>,
    pub(crate) formations: Names<FormationId, FormationIx>,
    pub(crate) units: Names<UnitId, UnitIx>,
    pub(crate) objectives: Names<ObjectiveId, ObjectiveIx>,
}

pub(crate) fn link<S: Link>(
    system: &'static SystemInfo,
    merged: &Value,
    problems: &mut Problems,
) -> Option<Scenario> {
    let source = read::<S>(system, merged, problems)?;
    let mut ids = Ids::default();
    let (sides, first) = forces::sides(&source, &mut ids, problems);
    let terrain = rules::terrain(&source, &mut ids);
    let (types, type_stats) = rules::types(&source, &mut ids, problems);
    let terrain_list = TerrainList {
        names: &ids.terrain,
        list: &terrain,
    };
    let board = Arc::new(S::Board::link(&source.map.board, &terrain_list, problems));
    let mut world = World {
        title: source.scenario.title.clone(),
        description: source.scenario.description.clone(),
        authors: source.scenario.authors.clone(),
        version: source.scenario.version.clone(),
        date: source.scenario.date.clone(),
        turns: source.scenario.turns,
        first,
        sides,
        terrain,
        types,
        formations: forces::formations(&source, &mut ids, problems),
        units: List::new(),
        board: Arc::clone(&board).erase(),
        background: source.map.background.clone(),
        places: map::places(&source, &board, problems),
        regions: map::regions(&source, &board, &ids, problems),
        entries: List::new(),
        objectives: List::new(),
        victory: victory::without_conditions(&source),
        gazetteer: Default::default(),
    };
    world.entries = map::entries(&source, &board, &world, &mut ids, problems);
    world.objectives = victory::objectives(&source, &board, &world, &mut ids, problems);
    world.victory.conditions = victory::conditions(&source, &ids, problems);
    let stats = forces::units(&source, &board, &type_stats, &mut world, &mut ids, problems);

    let mut linker = Linker {
        world: &world,
        board: &*board,
        stats: &stats,
        ids: &ids,
        problems,
    };
    let rules = S::link_rules(&source, &mut linker);
    let orders = source.orders.orders.iter().enumerate();
    let orders = orders.filter_map(|(index, entry)| {
        let (side, action) = S::link_order(&entry.order, ORDERS.index(index), &rules, &mut linker)?;
        let turn = entry.turn;
        Some(Planned {
            index,
            turn,
            side,
            action,
        })
    });
    let span = S::span(&rules);
    let linked = Linked::<S> {
        orders: orders.collect(),
        others: source.orders.others,
        world: Arc::new(world),
        board,
        type_stats,
        stats,
        rules,
    };
    Some(Scenario::new(system, linked, span, !problems.has_errors()))
}

fn read<S: Link>(
    system: &SystemInfo,
    merged: &Value,
    problems: &mut Problems,
) -> Option<Source<S>> {
    let fault = match schema::first_misfit(system.schema(), merged) {
        Some(keys) => {
            let path = KeyPath::from_iter(keys);
            format!("`{path}` is out of range or unknown")
        }
        None => match Source::deserialize(merged) {
            Ok(source) => return Some(source),
            Err(error) => error.to_string(),
        },
    };
    problems.report(codes::NOT_A_SCENARIO.at(KeyPath::default(), fault));
    None
}
