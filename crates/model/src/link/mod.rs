//! Linking: from merged source files to a scenario whose references all hold.
//!
//! Linking never stops at a mistake. It reports it and goes on without the value, or without the
//! entry when that cannot stand alone, so that one run finds every independent mistake.

mod calendar;
mod changes;
mod conditions;
mod contract;
mod events;
mod forces;
mod linker;
mod map;
mod names;
mod plans;
mod relink;
mod rules;
mod schedule;
mod stacks;
mod timetable;
mod tree;
mod units;
mod victory;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

pub(crate) use calendar::time_from_start;
pub(crate) use contract::{AtOf, Link, LinkBoard, Profile};
pub(crate) use linker::Linker;
pub(crate) use names::{Names, name_or_id};
pub use relink::LinkMemory;
pub(crate) use relink::{Collection, Files, read_ahead, relink};
pub(crate) use rules::TerrainList;
pub(crate) use stacks::check_stacks;

use crate::board::Crowd;
use crate::ids::{EntryId, EventId, FormationId, ObjectiveId, RegionId, SideId, TerrainId, TypeId};
use crate::key_path::At;
use crate::source::{Sections, Source};
use crate::variants::Variants;
use crate::{
    EntryIx, EventIx, FormationIx, KeyPath, Linked, List, ObjectiveIx, Planned, Problem, Problems,
    Scenario, ScenarioOption, SideIx, SystemInfo, TerrainIx, TypeIx, World, codes,
};

pub(crate) const SCENARIO: At<'static> = At::file("scenario");
pub(crate) const MAP: At<'static> = At::file("map");
pub(crate) const FORCES: At<'static> = At::file("forces");
pub(crate) const RULES: At<'static> = At::file("rules");
pub(crate) const PLANS: At<'static> = At::file("orders").key("plans");
pub(crate) const ORDERS: At<'static> = At::file("orders").key("orders");

/// The tables whose order is that of the order of battle.
const ROLL: [(&str, &str); 3] = [
    ("scenario", "sides"),
    ("forces", "formations"),
    ("forces", "units"),
];

/// The indices of the ids that every rule system has. Units are many and seldom named, so they are
/// looked up in the world itself.
#[derive(Default)]
pub(crate) struct Ids {
    pub(crate) sides: Names<SideId, SideIx>,
    pub(crate) terrain: Names<TerrainId, TerrainIx>,
    pub(crate) types: Names<TypeId, TypeIx>,
    pub(crate) entries: Names<EntryId, EntryIx>,
    pub(crate) formations: Names<FormationId, FormationIx>,
    pub(crate) objectives: Names<ObjectiveId, ObjectiveIx>,
    pub(crate) regions: Names<RegionId, usize>,
    pub(crate) events: Names<EventId, EventIx>,
}

pub(crate) fn link<S: Link>(
    system: &'static SystemInfo,
    merged: &Value,
    problems: &mut Problems,
) -> Option<Scenario> {
    let source = read::<S>(system, merged, problems)?;
    rules::within_limits(&source, problems)?;
    let file = |stem: &'static str| (stem, Sections::of(merged[stem].clone()));
    let files = || system.files().map(file).collect();
    let roll = ROLL.map(|(stem, key)| merged[stem].get(key));
    Some(link_source(system, &source, &files, roll, problems))
}

/// `files` gives what `source` was read from, which only a scenario with variants needs.
fn link_source<S: Link>(
    system: &'static SystemInfo,
    source: &Source<S>,
    files: &dyn Fn() -> Files,
    roll: [Option<&Value>; 3],
    problems: &mut Problems,
) -> Scenario {
    let mut ids = Ids {
        events: Names::of(source.scenario.events.keys()),
        ..Ids::default()
    };
    let (sides, first) = forces::sides(source, &mut ids, problems);
    let terrain = rules::terrain(source, &mut ids);
    let (types, type_stats) = rules::types(source, &mut ids, problems);
    let terrain_list = TerrainList {
        names: &ids.terrain,
        list: &terrain,
    };
    let board = Arc::new(S::Board::link(&source.map.board, &terrain_list, problems));
    let options = source
        .scenario
        .options
        .iter()
        .map(|(id, option)| ScenarioOption {
            id: id.clone(),
            name: name_or_id(&option.name, id),
            description: option.description.clone(),
        });
    let mut world = World {
        title: source.scenario.title.clone(),
        description: source.scenario.description.clone(),
        notes: source.scenario.notes.clone(),
        authors: source.scenario.authors.clone(),
        version: source.scenario.version.clone(),
        date: source.scenario.date.clone(),
        calendar: calendar::link(&source.scenario, problems),
        turns: source.scenario.turns,
        first,
        sides,
        terrain,
        types,
        formations: forces::formations(source, &mut ids, problems),
        units: List::new(),
        board: Arc::clone(&board).erase(),
        background: source.map.background.clone(),
        geography: source.map.geography.clone(),
        places: map::places(source, &board, problems),
        regions: map::regions(source, &board, &mut ids, problems),
        entries: List::new(),
        depots: Vec::new(),
        objectives: List::new(),
        victory: victory::without_conditions(source, problems),
        events: List::new(),
        event_order: Vec::new(),
        plans: List::new(),
        options: options.collect(),
        crowd: None,
        gazetteer: Default::default(),
        namesakes: Default::default(),
    };
    world.entries = map::entries(source, &board, &world, &mut ids, problems);
    world.objectives = victory::objectives(source, &board, &world, &mut ids, problems);
    let stats = units::link(source, &board, &type_stats, &mut world, &ids, problems);
    world.call_the_roll(roll);

    world.events = events::link(&source.scenario.events, &world, &ids, problems);
    world.victory.conditions =
        victory::conditions(&source.scenario.victory.conditions, &world, &ids, problems);
    world.plans = plans::link(&source.orders.plans, &*board, &world, &ids, problems);
    let files = world.has_variants().then(files);
    if let Some(files) = &files {
        changes::check(system, files, &world, &ids, problems);
    }

    let mut linker = Linker {
        world: &world,
        board: &*board,
        stats: &stats,
        ids: &ids,
        problems,
    };
    let rules = S::link_rules(source, &mut linker);
    let mut orders = &source.orders.orders[..];
    if orders.len() > crate::limits::ORDERS {
        let (count, most) = (std::mem::take(&mut orders).len(), crate::limits::ORDERS);
        let message = format!("{count} orders are past the limit of {most} orders");
        let many = crate::codes::LIMIT_EXCEEDED.at(ORDERS, message);
        linker.problems.report(many.on_key());
    }
    let orders = orders.iter().enumerate();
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
    let orders = orders.collect();
    world.depots = S::depots(&rules);
    S::join_events(&rules, &mut world.events);
    schedule::settle(&mut world, &|unit, world| {
        S::participation(unit, world, &stats[unit], &rules)
    });
    let unstacked = stats.keys().filter(|&unit| !S::takes_room(&stats[unit]));
    world.crowd = Crowd::among(unstacked, &world);
    let linked = Linked::<S> {
        orders,
        others: source.orders.others,
        world: Arc::new(world),
        board,
        type_stats,
        stats,
        rules,
    };
    let mut scenario = Scenario::new(system, linked, !problems.has_errors());
    scenario.variants = files.map(Variants::of);
    scenario
}

fn read<S: Link>(
    system: &SystemInfo,
    merged: &Value,
    problems: &mut Problems,
) -> Option<Source<S>> {
    let fault = match system.fields().first_misfit(merged) {
        Some(keys) => {
            let path = KeyPath::from_iter(keys);
            format!("`{path}` is out of range or unknown")
        }
        None => match Source::deserialize(merged) {
            Ok(source) => return Some(source),
            Err(error) => error.to_string(),
        },
    };
    problems.report(not_a_scenario(fault));
    None
}

fn not_a_scenario(fault: String) -> Problem {
    codes::NOT_A_SCENARIO.at(KeyPath::default(), fault)
}
