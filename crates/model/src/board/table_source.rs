//! A table as `map.toml` writes it, and its linking.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AnyBoard, Extent, Feature, Gap, Point, Polygon, Polyline, Shape, Table, TableUnit};
use crate::ids::TerrainId;
use crate::key_path::At;
use crate::link::{LinkBoard, MAP, TerrainList};
use crate::source::Entries;
use crate::{
    Degrees, KeyPath, List, Problems, Tenths, Terrain, TerrainIx, TerrainKind, codes, limits,
};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum BoardKind {
    /// A measured table.
    Table,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TableSource {
    /// The kind of board, which the rule system fixes.
    #[serde(rename = "kind")]
    _kind: BoardKind,
    /// What the table is measured in, which the rule system fixes.
    pub(crate) unit: TableUnit,
    /// The table's width and depth.
    #[schemars(inner(range(min = 1, max = 1_000_000)), extend("x-unit" = "table"))]
    pub(crate) size: [f64; 2],
    /// The terrain on the table. Each feature has a `line` or an `area`.
    #[serde(default)]
    pub(crate) features: Entries<FeatureSource>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct FeatureSource {
    /// A name for the map and the log.
    name: Option<String>,
    /// Its terrain.
    pub(crate) terrain: TerrainId,
    /// The points of a hedge, river or road.
    #[schemars(length(min = 2, max = limits::POINTS_A_SHAPE))]
    pub(crate) line: Option<Vec<Point>>,
    /// The corners of a marsh, hill or building, in order.
    #[schemars(length(min = 3, max = limits::POINTS_A_SHAPE))]
    pub(crate) area: Option<Vec<Point>>,
    /// The bridges, fords and gates of a line, which are crossed freely.
    #[serde(default)]
    pub(crate) gaps: Entries<GapSource>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GapSource {
    /// A name for the map.
    name: Option<String>,
    /// Its middle, on the line.
    pub(crate) at: Point,
    /// Its width.
    #[schemars(range(min = 0.1, max = 1_000_000), extend("x-unit" = "table"))]
    pub(crate) width: f64,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct AreaSource {
    /// The region's corners, in order.
    #[schemars(length(min = 3, max = limits::POINTS_A_SHAPE))]
    pub(crate) area: Vec<Point>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hold {
    /// House rule. An objective is held by the only side with a unit's centre this near.
    /// One that gives no radius has that of `[victory]`.
    #[schemars(range(min = 0, max = 1_000_000), extend("x-unit" = "table"))]
    radius: Option<f64>,
    /// House rule. Whether an objective stays with the last side to have held it, when that has gone.
    /// One that does not say goes by `[victory]`, and otherwise does not.
    stays_taken: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Facing {
    /// The way that it faces, clockwise from the top. Without it, toward the far long edge.
    pub(crate) facing: Option<Degrees>,
}

impl LinkBoard for Table {
    type Source = TableSource;
    type At = Point;
    type Extent = AreaSource;
    type Reach = Hold;
    type Stance = Facing;

    fn link(source: &TableSource, terrain: &TerrainList<'_>, problems: &mut Problems) -> Self {
        let mut table = Self {
            unit: source.unit,
            size: source.size.into(),
            features: Vec::new(),
            strips: Default::default(),
            mazes: Default::default(),
        };
        let features = source.features.iter();
        table.features = features
            .filter_map(|(id, feature)| table.link_feature(id, feature, terrain, problems))
            .collect();
        table
    }

    fn erase(self: Arc<Self>) -> AnyBoard {
        AnyBoard::Table(self)
    }

    fn spot(&self, &point: &Point, at: At<'_>, problems: &mut Problems) -> Option<Point> {
        if self.holds(point) {
            return Some(point);
        }
        let (width, depth) = (Tenths(self.size.x), Tenths(self.size.y));
        let message = format!("({}, {}) is off the table", point.x, point.y);
        let help = format!("the table runs from (0, 0) at its top left to ({width}, {depth})");
        let off = codes::OFF_BOARD.at(at, message).given(MAP.key("size"));
        problems.report(off.help(help));
        None
    }

    fn extent(&self, source: &AreaSource, at: At<'_>, problems: &mut Problems) -> Option<Extent> {
        self.link_area(&source.area, at.key("area"), problems)
            .map(Extent::Area)
    }

    fn blocker(&self, point: Point, _: &List<TerrainIx, Terrain>) -> Option<(TerrainIx, KeyPath)> {
        let feature = self.blocker_at(point)?;
        let path = MAP.key("features").key(&feature.id).key("area");
        Some((feature.terrain, path.into()))
    }

    fn radius(reach: &Hold) -> Option<f64> {
        reach.radius
    }

    fn stays_taken(reach: &Hold) -> Option<bool> {
        reach.stays_taken
    }

    fn facing(&self, stance: &Facing, spot: Option<Point>) -> Degrees {
        let is_in_top_half = spot.is_some_and(|point| point.y < self.size.y / 2.0);
        let across = Degrees(if is_in_top_half { 180.0 } else { 0.0 });
        stance.facing.unwrap_or(across)
    }
}

impl Table {
    /// Reports a table that is not measured in the unit that its rules are written in.
    pub(crate) fn require_unit(&self, unit: TableUnit, problems: &mut Problems) {
        if self.unit != unit {
            let (is, must_be) = (self.unit.name(), unit.name());
            let message = format!("the table is in {is}, but this rule system measures {must_be}");
            let mismatch = codes::CONFLICTING_KEYS.at(MAP.key("unit"), message);
            problems.report(mismatch.help(format!("write `unit = \"{must_be}\"`")));
        }
    }

    /// Reports the first point of a shape that is off the table. The shape stays, to be mended.
    fn require_on_table(&self, points: &[Point], at: At<'_>, problems: &mut Problems) {
        if let Some(index) = points.iter().position(|&point| !self.holds(point)) {
            self.spot(&points[index], at.index(index), problems);
        }
    }

    fn link_area(&self, corners: &[Point], at: At<'_>, problems: &mut Problems) -> Option<Polygon> {
        let area = Polygon::new(corners.to_vec());
        if !area.is_simple() {
            let message = "the outline crosses itself or encloses nothing";
            let crossing = codes::SELF_CROSSING.at(at, message);
            problems.report(crossing.help("list the corners in order, once round the area"));
            return None;
        }
        self.require_on_table(corners, at, problems);
        Some(area)
    }

    fn link_feature(
        &self,
        id: &str,
        source: &FeatureSource,
        terrain_list: &TerrainList<'_>,
        problems: &mut Problems,
    ) -> Option<Feature> {
        let at = MAP.key("features").key(id);
        let shape = match (&source.line, &source.area) {
            (Some(line), None) => {
                self.require_on_table(line, at.key("line"), problems);
                Some(Shape::Line(Polyline::new(line.clone())))
            }
            (None, Some(area)) => self
                .link_area(area, at.key("area"), problems)
                .map(Shape::Area),
            (line, _) => {
                let (code, has) = match line {
                    Some(_) => (codes::CONFLICTING_KEYS, "both a `line` and"),
                    None => (codes::INCOMPLETE_ENTRY, "neither a `line` nor"),
                };
                let fault = code.at(at, format!("the feature `{id}` has {has} an `area`"));
                problems.report(fault.on_key().help("give it one of the two"));
                None
            }
        };
        let terrain = terrain_list
            .names
            .find(&source.terrain, at.key("terrain"), problems)?;
        let shape = shape?;
        let (kinds, drawn) = match shape {
            Shape::Line(_) => ([TerrainKind::Linear, TerrainKind::Route], "along a line"),
            Shape::Area(_) => ([TerrainKind::Area, TerrainKind::Blocking], "over an area"),
        };
        terrain_list.require_kind(terrain, &kinds, drawn, at.key("terrain"), problems)?;
        let gaps = source.gaps.iter();
        let gaps = gaps.filter_map(|(id, gap)| link_gap(id, gap, &shape, at.key("gaps"), problems));
        Some(Feature {
            id: id.to_owned(),
            name: source.name.clone(),
            terrain,
            kind: terrain_list.list[terrain].kind,
            gaps: gaps.collect(),
            shape,
        })
    }
}

fn link_gap(
    id: &str,
    source: &GapSource,
    shape: &Shape,
    gaps: At<'_>,
    problems: &mut Problems,
) -> Option<Gap> {
    let (message, help) = match shape {
        Shape::Area(_) => ("an area cannot have gaps".into(), "draw it as two areas"),
        Shape::Line(line) if line.distance(source.at) >= source.width / 2.0 => {
            let distance = Tenths(line.distance(source.at));
            let message =
                format!("the gap `{id}` is {distance} from its line, so it opens nothing");
            (message, "put its middle on the line")
        }
        Shape::Line(_) => {
            return Some(Gap {
                id: id.to_owned(),
                name: source.name.clone(),
                at: source.at,
                width: source.width,
            });
        }
    };
    problems.report(
        codes::GAP_OFF_LINE
            .at(gaps.key(id).key("at"), message)
            .help(help),
    );
    None
}
