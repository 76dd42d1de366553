//! A board of named, linked locations, as `map.toml` writes it and as it is linked.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AnyBoard, Board, Extent, Point};
use crate::ids::{LocationId, TerrainId};
use crate::key_path::At;
use crate::link::{LinkBoard, MAP, Names, TerrainList, name_or_id};
use crate::source::{Entries, Nothing};
use crate::{KeyPath, List, LocationIx, Problems, Terrain, TerrainIx, TerrainKind, codes};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum BoardKind {
    /// Named, linked locations.
    Locations,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LocationsSource {
    /// The kind of board, which the rule system fixes.
    #[serde(rename = "kind")]
    _kind: BoardKind,
    /// The width and depth of the sheet that the locations are drawn on, in cm.
    #[schemars(inner(range(min = 1, max = 1_000_000)))]
    size: [f64; 2],
    /// The places where units stand.
    #[serde(default)]
    pub(crate) locations: Entries<LocationSource>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LocationSource {
    /// The location's name. Without it, its id.
    pub(crate) name: Option<String>,
    /// Where it is drawn on the sheet. This does not affect play.
    pub(crate) at: Point,
    /// Its terrain. Without it, open ground.
    pub(crate) terrain: Option<TerrainId>,
    /// The locations one move away. A link runs both ways, so either end may list it.
    #[serde(default)]
    pub(crate) links: Vec<LocationId>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LocationList {
    /// The region's locations.
    pub(crate) locations: Vec<LocationId>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct AtLocation(#[schemars(extend("x-position" = "location"))] LocationId);

/// Named, linked locations.
#[derive(Debug)]
#[non_exhaustive]
pub struct Locations {
    /// The width and depth of the sheet that they are drawn on.
    pub size: Point,
    /// The locations, in the order of their ids.
    pub locations: List<LocationIx, Location>,
    names: Names<LocationId, LocationIx>,
}

/// A place where units stand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location {
    /// Its key in `map.locations`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Where it is drawn.
    pub at: Point,
    /// Its terrain, unless it is open ground.
    pub terrain: Option<TerrainIx>,
    /// The locations one move away, in order, whichever end lists the link.
    pub links: Vec<LocationIx>,
}

impl Locations {
    /// The location drawn nearest to a point.
    pub fn nearest(&self, point: Point) -> Option<LocationIx> {
        let distance = |&location: &LocationIx| self.locations[location].at.distance(point);
        (self.locations.keys()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The links from the nearest of `starts` to each location, going only where `is_open`.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = LocationIx>,
        is_open: impl Fn(LocationIx) -> bool,
    ) -> List<LocationIx, Option<u32>> {
        let mut distances: List<LocationIx, _> = self.locations.iter().map(|_| None).collect();
        let mut waiting: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
        while let Some((here, distance)) = waiting.pop_front() {
            if distances[here].is_none() {
                distances[here] = Some(distance);
                let links = self.locations[here].links.iter().copied();
                waiting.extend(links.filter(|&to| is_open(to)).map(|to| (to, distance + 1)));
            }
        }
        distances
    }
}

impl Board for Locations {
    type Spot = LocationIx;

    fn describe(&self, location: LocationIx) -> String {
        self.locations[location].name.clone()
    }

    fn terrain_in_use(&self) -> BTreeSet<TerrainIx> {
        self.locations.iter().filter_map(|l| l.terrain).collect()
    }
}

impl LinkBoard for Locations {
    type Source = LocationsSource;
    type At = AtLocation;
    type Extent = LocationList;
    type Reach = Nothing;
    type Stance = Nothing;

    fn link(source: &LocationsSource, terrain: &TerrainList<'_>, problems: &mut Problems) -> Self {
        let names: Names<LocationId, LocationIx> = Names::of(source.locations.keys());
        let size = Point::from(source.size);
        let mut locations: List<LocationIx, Location> = List::new();
        for (id, location) in &source.locations {
            let at = MAP.key("locations").key(id);
            let Point { x, y } = location.at;
            if !((0.0..=size.x).contains(&x) && (0.0..=size.y).contains(&y)) {
                let message = format!("{} is off the sheet", location.at);
                let off = codes::OFF_BOARD
                    .at(at.key("at"), message)
                    .given(MAP.key("size"));
                problems.report(off.help(format!("the sheet runs from (0, 0) to {size}")));
            }
            let ground = location.terrain.as_ref().and_then(|id| {
                let found = terrain.names.find(id, at.key("terrain"), problems)?;
                let kinds = [TerrainKind::Area, TerrainKind::Blocking];
                terrain.require_kind(
                    found,
                    &kinds,
                    "at a location",
                    at.key("terrain"),
                    problems,
                )?;
                Some(found)
            });
            locations.push(Location {
                id: id.clone(),
                name: name_or_id(&location.name, id),
                at: location.at,
                terrain: ground,
                links: names.find_all(&location.links, at.key("links"), problems),
            });
        }
        for from in locations.keys() {
            for to in locations[from].links.clone() {
                locations[to].links.push(from);
            }
        }
        for (here, location) in locations.iter_mut_enumerated() {
            location.links.retain(|&to| to != here);
            location.links.sort_unstable();
            location.links.dedup();
        }
        Self {
            size,
            locations,
            names,
        }
    }

    fn erase(self: Arc<Self>) -> AnyBoard {
        AnyBoard::Locations(self)
    }

    fn spot(&self, id: &AtLocation, at: At<'_>, problems: &mut Problems) -> Option<LocationIx> {
        self.names.find(&id.0, at, problems)
    }

    fn extent(&self, source: &LocationList, at: At<'_>, problems: &mut Problems) -> Option<Extent> {
        let found = self
            .names
            .find_all(&source.locations, at.key("locations"), problems);
        Some(Extent::Locations(found.into_iter().collect()))
    }

    fn blocker(
        &self,
        location: LocationIx,
        list: &List<TerrainIx, Terrain>,
    ) -> Option<(TerrainIx, KeyPath)> {
        let Location { id, terrain, .. } = &self.locations[location];
        let terrain = terrain.filter(|&terrain| list[terrain].kind == TerrainKind::Blocking)?;
        Some((terrain, MAP.key("locations").key(id).key("terrain").into()))
    }
}
