//! A measured table, with terrain as lines and areas.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;

use super::geometry::EPSILON;
use super::routes::KnownMazes;
use super::strips::Strips;
use super::{Board, Bounds, Crossing, Point, Polygon, Polyline, Segment};
use crate::{TerrainIx, TerrainKind};

/// What a table is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TableUnit {
    /// Centimetres on the table.
    Cm,
    /// Yards on the ground.
    Yards,
}

impl TableUnit {
    /// The word for it after a number.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cm => "cm",
            Self::Yards => "yards",
        }
    }
}

/// A measured table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// What it is measured in.
    pub unit: TableUnit,
    /// Its width and depth.
    pub size: Point,
    /// Its terrain, in the order of the ids.
    pub features: Vec<Feature>,
    /// The features' bounds, indexed when they are first asked for.
    pub(super) strips: OnceLock<Strips>,
    /// What earlier searches for a way have learnt.
    pub(super) mazes: KnownMazes,
}

/// One piece of terrain on a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Feature {
    /// Its key in `map.features`.
    pub id: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its terrain.
    pub terrain: TerrainIx,
    /// That terrain's kind.
    pub kind: TerrainKind,
    /// Where it lies.
    pub shape: Shape,
    /// The bridges, fords and gates of a line.
    pub gaps: Vec<Gap>,
}

/// Where a feature lies.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Along a line.
    Line(Polyline),
    /// Over an area.
    Area(Polygon),
}

/// A stretch of a line that is crossed freely.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// Its key in its feature's `gaps`.
    pub id: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its middle.
    pub at: Point,
    /// Its width.
    pub width: f64,
}

impl Feature {
    /// The rectangle round it.
    pub fn bounds(&self) -> Bounds {
        match &self.shape {
            Shape::Area(area) => area.bounds(),
            Shape::Line(line) => line.bounds(),
        }
    }

    /// Its outline, if it is an area.
    #[inline]
    pub fn area(&self) -> Option<&Polygon> {
        match &self.shape {
            Shape::Area(area) => Some(area),
            Shape::Line(_) => None,
        }
    }

    /// Whether it is an area that a point is inside.
    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        self.area().is_some_and(|area| area.holds(point))
    }

    /// Where `leg` crosses it outside its gaps, if it is an obstacle.
    #[inline]
    pub fn crossings(&self, leg: Segment) -> Vec<Crossing> {
        let (Shape::Line(line), TerrainKind::Linear) = (&self.shape, self.kind) else {
            return Vec::new();
        };
        let mut crossings = line.crossings(leg);
        crossings.retain(|crossing| {
            let point = leg.at(crossing.distance);
            let is_outside = |gap: &Gap| gap.at.distance(point) > gap.width / 2.0 + EPSILON;
            self.gaps.iter().all(is_outside)
        });
        crossings
    }
}

impl Table {
    /// Whether a point is on the table or its edge.
    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        (0.0..=self.size.x).contains(&point.x) && (0.0..=self.size.y).contains(&point.y)
    }

    /// The nearest point on the table.
    #[inline]
    pub fn clamp(&self, point: Point) -> Point {
        Point::new(
            point.x.min(self.size.x).max(0.0),
            point.y.min(self.size.y).max(0.0),
        )
    }

    /// The features whose bounds meet `area`, in the order of the ids.
    #[inline]
    pub fn features_near(&self, area: Bounds) -> impl Iterator<Item = &Feature> {
        let index = || {
            Strips::new(
                self.size,
                self.features.iter().map(Feature::bounds).collect(),
            )
        };
        let near = self.strips.get_or_init(index).meeting(area);
        near.map(|feature| &self.features[feature])
    }

    /// The areas that a point is inside.
    pub fn areas_at(&self, point: Point) -> impl Iterator<Item = &Feature> {
        let holds = move |feature: &&Feature| feature.holds(point);
        self.features_near(point.into()).filter(holds)
    }

    /// The blocking feature that a point is inside.
    pub fn blocker_at(&self, point: Point) -> Option<&Feature> {
        self.areas_at(point)
            .find(|feature| feature.kind == TerrainKind::Blocking)
    }

    /// The obstacles that `leg` crosses, each with its distance along the leg, nearest first.
    ///
    /// Where two lines of one terrain meet end to end, the joint is one crossing.
    pub fn obstacles(&self, leg: Segment) -> Vec<(f64, &Feature)> {
        let mut found: Vec<(Crossing, &Feature)> = Vec::new();
        for feature in self.features_near(leg.bounds()) {
            for crossing in feature.crossings(leg) {
                let is_same_joint = |(other, line): &(Crossing, &Feature)| {
                    (crossing.at_end || other.at_end)
                        && line.terrain == feature.terrain
                        && (other.distance - crossing.distance).abs() < EPSILON
                };
                if !found.iter().any(is_same_joint) {
                    found.push((crossing, feature));
                }
            }
        }
        found.sort_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        let distances = found.into_iter();
        distances
            .map(|(c, feature)| (c.distance, feature))
            .collect()
    }
}

impl Board for Table {
    type Spot = Point;

    fn describe(&self, spot: Point) -> String {
        spot.to_string()
    }

    fn terrain_in_use(&self) -> BTreeSet<TerrainIx> {
        self.features
            .iter()
            .map(|feature| feature.terrain)
            .collect()
    }
}
