//! Whether one side has any way from one place to another, round blocking terrain and closed
//! regions. What only some troops cannot pass is for the rule system to find.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use sandtable_model::board::Extent;
use sandtable_model::{
    AnyBoard, FormationIx, Hex, ObjectiveIx, Position, SideIx, TerrainIx, TerrainKind, Turn, World,
};

use super::distances::Distances;
use super::links::Links;

#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    /// The side, the turn, and how many regions were closed to it when this was worked out.
    known_for: Option<(SideIx, Turn, usize)>,
    /// The connected part of the map that each hex is in, once that has been asked.
    parts: OnceLock<Vec<Option<u32>>>,
    /// On a table, what has been found for each formation.
    routes: BTreeMap<(FormationIx, ObjectiveIx), bool>,
    pub(super) distances: Distances,
}

impl Ways {
    /// Forgets the ways if a region has opened.
    pub(super) fn follow(&mut self, side: SideIx, turn: Turn, world: &World) {
        let closed = world.closed_regions(side, turn).count();
        if (self.known_for).is_none_or(|(.., was)| was != closed) {
            *self = Self {
                distances: distances(side, turn, world),
                ..Self::default()
            };
        }
        self.known_for = Some((side, turn, closed));
    }

    /// Whether troops of a formation that are at `from` could get to an objective.
    pub(super) fn lead(
        &mut self,
        (formation, from): (FormationIx, Position),
        objective: ObjectiveIx,
        world: &World,
    ) -> bool {
        let (Some((side, turn, _)), to) = (self.known_for, world.objectives[objective].at) else {
            return false;
        };
        if let Distances::Links(links) = &self.distances {
            return links.between(from, objective).is_finite();
        }
        let parts = || self.parts.get_or_init(|| open_parts(side, turn, world));
        let part = |at: Position| match (&world.board, at) {
            (AnyBoard::Hex(map), Position::Hex(hex)) => parts()[map.index(hex)?],
            _ => None,
        };
        match (&world.board, from, to) {
            (AnyBoard::Table(table), Position::Point(from), Position::Point(to)) => {
                let route = || table.route(from, to, world.closed_regions(side, turn));
                *(self.routes.entry((formation, objective))).or_insert_with(|| route().is_some())
            }
            // Troops in a closed region may leave it, to either side.
            _ => part(to).is_some_and(|goal| part(from).is_none_or(|start| start == goal)),
        }
    }
}

fn is_passable(terrain: TerrainIx, world: &World) -> bool {
    world.terrain[terrain].kind != TerrainKind::Blocking
}

fn distances(side: SideIx, turn: Turn, world: &World) -> Distances {
    let AnyBoard::Locations(map) = &world.board else {
        return Distances::Plane;
    };
    Distances::Links(Arc::new(Links::new(map, world, |at| {
        (map.locations[at].terrain).is_none_or(|terrain| is_passable(terrain, world))
            && world.closed_at(at.into(), side, turn).is_none()
    })))
}

/// The connected part of a hex map that each hex is in. One that is barred has none.
fn open_parts(side: SideIx, turn: Turn, world: &World) -> Vec<Option<u32>> {
    let AnyBoard::Hex(map) = &world.board else {
        return Vec::new();
    };
    let mut open = vec![false; map.columns() * map.rows()];
    let mut hexes = vec![Hex::new(0, 0); open.len()];
    for (hex, ground) in map.hexes() {
        let index = map.index(hex).unwrap_or_default();
        (hexes[index], open[index]) = (hex, is_passable(ground, world));
    }
    for region in world.closed_regions(side, turn) {
        if let Extent::Hexes(barred) = &region.extent {
            let barred = barred.iter().filter_map(|&hex| map.index(hex));
            barred.for_each(|index| open[index] = false);
        }
    }
    parts(open.into_iter(), |index| {
        map.neighbours(hexes[index]).map(|next| next.index)
    })
}

/// Numbers the connected parts of the nodes that are `open`.
fn parts<Next: Iterator<Item = usize>>(
    open: impl Iterator<Item = bool>,
    next: impl Fn(usize) -> Next,
) -> Vec<Option<u32>> {
    let mut is_left = Vec::from_iter(open);
    let (mut parts, mut waiting) = (vec![None; is_left.len()], Vec::new());
    for first in 0..parts.len() {
        waiting.extend(std::mem::take(&mut is_left[first]).then_some(first));
        while let Some(node) = waiting.pop() {
            parts[node] = Some(first as u32);
            waiting.extend(next(node).filter(|&node| std::mem::take(&mut is_left[node])));
        }
    }
    parts
}
