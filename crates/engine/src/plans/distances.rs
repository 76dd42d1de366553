//! How far troops are from objectives: as the crow flies or, on a map of locations, in links.

use std::sync::Arc;

use sandtable_model::board::Segment;
use sandtable_model::{List, ObjectiveIx, Point, Position, World};

use super::links::Links;
use crate::nearby::Nearby;

/// A position, and where it is in the board's plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) at: Position,
    pub(super) centre: Point,
}

impl Place {
    pub(super) fn new(at: Position, world: &World) -> Self {
        let centre = world.board.centre(at);
        Self { at, centre }
    }
}

/// The ground of an objective.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) objective: ObjectiveIx,
    pub(super) place: Place,
    radius: f64,
}

impl Site {
    pub(super) fn of(objective: ObjectiveIx, world: &World) -> Self {
        let listed = &world.objectives[objective];
        Self {
            objective,
            place: Place::new(listed.at, world),
            radius: listed.radius,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) enum Distances {
    #[default]
    Plane,
    Links(Arc<Links>),
}

impl Distances {
    /// The turns that troops take from a place to the edge of a site.
    pub(super) fn turns(&self, from: Place, pace: f64, to: Site) -> f64 {
        let distance = match self {
            Self::Plane => from.centre.distance(to.place.centre) - to.radius,
            Self::Links(links) => links.between(from.at, to.objective),
        };
        if distance > 0.0 { distance / pace } else { 0.0 }
    }

    /// How far a place lies to one side of the way to a site. Among locations there are ways round,
    /// so only the site itself is on the way.
    pub(super) fn off_way(&self, place: Place, from: Point, to: Site) -> f64 {
        match self {
            Self::Plane => {
                let way = Segment(from, to.place.centre);
                way.nearest(place.centre).distance(place.centre)
            }
            Self::Links(_) if place.at == to.place.at => 0.0,
            Self::Links(_) => f64::INFINITY,
        }
    }

    /// Whether any of some troops are within `reach` of a place or, among locations, at it.
    pub(super) fn are_upon(&self, troops: &Nearby<Position>, place: Place, reach: f64) -> bool {
        let mut near = troops.within(place.centre, reach);
        near.any(|(at, _)| matches!(self, Self::Plane) || at == place.at)
    }
}

/// A list of sites, in which to find those near a place.
pub(super) enum Sites {
    Plane(Nearby<usize>),
    /// With each objective's place in the list.
    Links(Arc<Links>, List<ObjectiveIx, Option<usize>>),
}

impl Sites {
    pub(super) fn new(
        sites: impl Iterator<Item = Site>,
        distances: &Distances,
        world: &World,
    ) -> Self {
        let Distances::Links(links) = distances else {
            return Self::Plane(Nearby::new(sites.map(|site| site.place.centre).enumerate()));
        };
        let mut listed: List<_, _> = vec![None; world.objectives.len()].into();
        for (index, site) in sites.enumerate() {
            listed[site.objective] = Some(index);
        }
        Self::Links(Arc::clone(links), listed)
    }

    /// The places in the list of at most `count` sites, the nearest first.
    pub(super) fn near(&self, place: Place, count: usize) -> Vec<usize> {
        match self {
            Self::Plane(sites) => {
                let near = sites.nearest_few(place.centre, count).into_iter();
                near.map(|(site, _)| site).collect()
            }
            Self::Links(links, listed) => {
                let known = links.from(place.at).iter();
                let mut near = Vec::from_iter(
                    known.filter_map(|&(objective, links)| Some((links, listed[objective]?))),
                );
                near.sort_unstable();
                near.into_iter().take(count).map(|(_, site)| site).collect()
            }
        }
    }
}

/// Troops, among whom to find those near a site.
pub(super) enum Muster<T> {
    Plane(Nearby<T>),
    Links(List<ObjectiveIx, Vec<T>>),
}

impl<T: Copy> Muster<T> {
    pub(super) fn new(
        troops: impl Iterator<Item = (T, Place)>,
        distances: &Distances,
        world: &World,
    ) -> Self {
        let Distances::Links(links) = distances else {
            let centres = troops.map(|(unit, place)| (unit, place.centre));
            return Self::Plane(Nearby::new(centres));
        };
        let mut near: List<_, _> = vec![Vec::new(); world.objectives.len()].into();
        for (unit, place) in troops {
            for &(objective, _) in links.from(place.at) {
                near[objective].push(unit);
            }
        }
        Self::Links(near)
    }

    /// The `count` nearest or, among locations, all that have the site among their own nearest.
    pub(super) fn near(&self, site: Site, count: usize) -> Vec<T> {
        match self {
            Self::Plane(troops) => {
                let near = troops.nearest_few(site.place.centre, count).into_iter();
                near.map(|(unit, _)| unit).collect()
            }
            Self::Links(near) => near[site.objective].clone(),
        }
    }
}
