//! How far objectives are on a map of locations: in links, wherever the locations are drawn.

use std::collections::VecDeque;

use sandtable_model::board::Locations;
use sandtable_model::{List, LocationIx, ObjectiveIx, Position, World};

use super::prizes::CHOICES;

/// The objectives that are known from one location. Some of them may be worth nothing.
const KNOWN: usize = 2 * CHOICES;

/// For each location, the objectives nearest to it and the links to each, the nearest first.
#[derive(Debug)]
pub(super) struct Links(List<LocationIx, Vec<(ObjectiveIx, u32)>>);

impl Links {
    /// Troops may leave a location that is not open, but none pass through it.
    pub(super) fn new(
        map: &Locations,
        world: &World,
        is_open: impl Fn(LocationIx) -> bool,
    ) -> Self {
        let mut known: List<LocationIx, _> = vec![Vec::new(); map.locations.len()].into();
        let objectives = world.objectives.iter_enumerated();
        let mut waiting: VecDeque<_> = objectives
            .filter_map(|(objective, listed)| Some((listed.at.try_into().ok()?, objective, 0)))
            .filter(|&(at, ..)| is_open(at))
            .collect();
        while let Some((here, objective, links)) = waiting.pop_front() {
            let nearest: &mut Vec<(ObjectiveIx, u32)> = &mut known[here];
            if nearest.len() == KNOWN || nearest.iter().any(|&(met, _)| met == objective) {
                continue;
            }
            nearest.push((objective, links));
            if is_open(here) {
                let next = map.locations[here].links.iter();
                waiting.extend(next.map(|&to| (to, objective, links + 1)));
            }
        }
        Self(known)
    }

    pub(super) fn from(&self, at: Position) -> &[(ObjectiveIx, u32)] {
        LocationIx::try_from(at).map_or(&[], |at| &self.0[at])
    }

    /// Infinite, if there is no way or many other objectives are nearer.
    pub(super) fn between(&self, at: Position, objective: ObjectiveIx) -> f64 {
        let found = self.from(at).iter().find(|&&(near, _)| near == objective);
        found.map_or(f64::INFINITY, |&(_, links)| f64::from(links))
    }
}
