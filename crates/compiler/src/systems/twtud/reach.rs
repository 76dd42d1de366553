//! Whether any unit can get to each location at all, and to each objective in time. The luck
//! of a card is not counted on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::{FORCES, MAP, RULES, SCENARIO};
use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{Code, Linked, List, LocationIx, Problem, Problems, System, TerrainKind};

use crate::checks::absentees::is_absent;
use crate::checks::reach::{Start, report_unreachable};

pub(super) const UNREACHABLE_LOCATION: Code = Code::warning("unreachable-location");

pub(super) fn check(scenario: &Linked<Twtud>, problems: &mut Problems) {
    let (world, board) = (&scenario.world, &scenario.board);
    let is_open = |at: LocationIx| {
        let terrain = board.locations[at].terrain;
        terrain.is_none_or(|terrain| world.terrain[terrain].kind != TerrainKind::Blocking)
    };
    // Units are grouped by the links that they can cover, so that one search serves each group.
    let mut starts: BTreeMap<u32, Vec<LocationIx>> = BTreeMap::new();
    for (unit, stats) in world.units.iter().zip(&scenario.stats) {
        if let Some(start) = Start::of(unit, world) {
            let links = stats.allowance * start.turns;
            starts
                .entry(links)
                .or_default()
                .extend(LocationIx::try_from(start.at));
        }
    }
    if starts.is_empty() || world.sides.keys().any(|side| is_absent(side, world)) {
        return;
    }

    let linked = board.distances(starts.values().flatten().copied(), is_open);
    let id = |at: LocationIx| &board.locations[at].id;
    for at in board.locations.keys() {
        if linked[at].is_none() && is_open(at) {
            problems.report(cut_off(
                id(at),
                format!("no unit can ever reach `{}`", id(at)),
            ));
        }
    }
    let parts = parts(board, starts.values().flatten().copied(), is_open);
    if let [main, islands @ ..] = &parts[..] {
        for &island in islands {
            let (island, main) = (id(island), id(*main));
            let message = format!("the units at `{island}` can never reach those at `{main}`");
            problems.report(cut_off(island, message));
        }
    }

    let search = |(links, starts): (u32, Vec<_>)| (links, board.distances(starts, is_open));
    let searches: Vec<_> = starts.into_iter().map(search).collect();
    report_unreachable(world, problems, |objective| {
        // One that is cut off altogether has been reported as a location.
        LocationIx::try_from(objective.at).ok().is_none_or(|at| {
            let is_in_time = |(links, distances): &(u32, List<LocationIx, Option<u32>>)| {
                distances[at].is_some_and(|distance| distance <= *links)
            };
            linked[at].is_none() || searches.iter().any(is_in_time)
        })
    });
}

/// One of the `starts` in each part of the map that has any, from the largest part down.
fn parts(
    board: &<Twtud as System>::Board,
    starts: impl Iterator<Item = LocationIx>,
    is_open: impl Fn(LocationIx) -> bool + Copy,
) -> Vec<LocationIx> {
    let (mut left, mut parts): (BTreeSet<_>, _) = (starts.collect(), Vec::new());
    while let Some(start) = left.pop_first() {
        let distances = board.distances([start], is_open);
        left.retain(|&other| distances[other].is_none());
        parts.push((Reverse(distances.iter().flatten().count()), start));
    }
    parts.sort_unstable();
    parts.into_iter().map(|(_, start)| start).collect()
}

fn cut_off(id: &str, message: String) -> Problem {
    UNREACHABLE_LOCATION
        .at(MAP.locations.key(id), message)
        .on_key()
        .given(MAP.path())
        .given(FORCES.path())
        .given(RULES.path())
        .given(SCENARIO.sides.path())
        .help("add `links` that join it to the rest, other than through blocking terrain")
}
