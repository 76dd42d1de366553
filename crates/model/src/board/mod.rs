//! The three boards: a measured table, a hex map, and linked locations.
//!
//! Each has a *plane* in which it is drawn, with x to the right and y down from its top left. A
//! table's plane is in the table's unit; a hex map's is in distances between hex centres.

mod crowds;
mod geometry;
mod hex;
mod hex_board;
mod hex_numbering;
mod hex_numbers;
mod hex_rows;
pub(crate) mod hex_source;
mod hex_ways;
pub(crate) mod locations;
mod routes;
mod strips;
mod table;
pub(crate) mod table_source;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::Arc;

use serde_json::{Value, json};

pub use crowds::Crowd;
pub use geometry::{Bounds, Crossing, Footprint, Point, Polygon, Polyline, Segment};
pub use hex::{Hex, Layout};
pub use hex_board::{HexBoard, HexFeature, Neighbour, Step};
pub use hex_numbering::{NumberStyle, Numbering};
pub use hex_numbers::{HexNumbers, NotAHex};
pub use locations::{Location, Locations};
pub use table::{Feature, Gap, Shape, Table, TableUnit};

use crate::{LocationIx, TerrainIx};

/// What every board can do.
pub trait Board: Debug + Sized + Send + Sync + 'static {
    /// A position on this kind of board.
    type Spot: Copy + Debug + PartialEq + Send + Sync + Into<Position> + TryFrom<Position>;

    /// A position as a log names it.
    fn describe(&self, spot: Self::Spot) -> String;

    /// The terrain that lies somewhere on the board.
    fn terrain_in_use(&self) -> BTreeSet<TerrainIx>;
}

/// A position on any board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    /// On a table.
    Point(Point),
    /// On a hex map.
    Hex(Hex),
    /// At a location.
    Location(LocationIx),
}

macro_rules! spot {
    ($variant:ident($type:ty)) => {
        impl From<$type> for Position {
            #[inline]
            fn from(spot: $type) -> Self {
                Self::$variant(spot)
            }
        }

        impl TryFrom<Position> for $type {
            type Error = Position;

            fn try_from(position: Position) -> Result<Self, Position> {
                match position {
                    Position::$variant(spot) => Ok(spot),
                    other => Err(other),
                }
            }
        }
    };
}
spot!(Point(Point));
spot!(Hex(Hex));
spot!(Location(LocationIx));

/// What a region covers.
#[derive(Clone, Debug)]
pub enum Extent {
    /// Part of a table.
    Area(Polygon),
    /// Hexes.
    Hexes(BTreeSet<Hex>),
    /// Locations.
    Locations(BTreeSet<LocationIx>),
}

impl Extent {
    /// Whether `position` is in it. The edge of an area is not.
    pub fn holds(&self, position: Position) -> bool {
        match (self, position) {
            (Self::Area(area), Position::Point(point)) => area.holds(point),
            (Self::Hexes(hexes), Position::Hex(hex)) => hexes.contains(&hex),
            (Self::Locations(all), Position::Location(location)) => all.contains(&location),
            _ => false,
        }
    }
}

/// A board of any kind.
#[derive(Clone, Debug)]
pub enum AnyBoard {
    /// A measured table.
    Table(Arc<Table>),
    /// A hex map.
    Hex(Arc<HexBoard>),
    /// Named, linked locations.
    Locations(Arc<Locations>),
}

impl AnyBoard {
    /// The bottom right corner of the board's plane.
    pub fn size(&self) -> Point {
        match self {
            Self::Table(table) => table.size,
            Self::Hex(map) => map.layout.size(map.columns(), map.rows()),
            Self::Locations(map) => map.size,
        }
    }

    /// Where a position lies in the board's plane.
    #[inline]
    pub fn centre(&self, position: Position) -> Point {
        match (self, position) {
            (_, Position::Point(point)) => point,
            (Self::Hex(map), Position::Hex(hex)) => map.layout.centre(hex),
            (Self::Locations(map), Position::Location(location)) => map.locations[location].at,
            _ => Point::default(),
        }
    }

    /// The position at a point of the board's plane: the point, its hex or the nearest location.
    pub fn position_at(&self, point: Point) -> Option<Position> {
        match self {
            Self::Table(table) => table.holds(point).then_some(point.into()),
            Self::Hex(map) => {
                let hex = map.layout.hex_at(point);
                map.terrain(hex).map(|_| hex.into())
            }
            Self::Locations(map) => map.nearest(point).map(Into::into),
        }
    }

    /// A position as a log names it.
    pub fn describe(&self, position: Position) -> String {
        match (self, position) {
            (Self::Table(table), Position::Point(point)) => table.describe(point),
            (Self::Hex(map), Position::Hex(hex)) => map.describe(hex),
            (Self::Locations(map), Position::Location(location)) => map.describe(location),
            _ => "nowhere".to_owned(),
        }
    }

    /// A position as the merged files hold it. A hex is `[column, row]`, and a point is rounded to three decimal places.
    pub fn write(&self, position: Position) -> Value {
        match (self, position) {
            (_, Position::Point(point)) => json!(point.rounded(0.001)),
            (_, Position::Hex(hex)) => json!(hex),
            (Self::Locations(map), Position::Location(at)) => json!(map.locations[at].id),
            _ => Value::Null,
        }
    }

    /// The terrain that lies somewhere on the board.
    pub fn terrain_in_use(&self) -> BTreeSet<TerrainIx> {
        match self {
            Self::Table(table) => table.terrain_in_use(),
            Self::Hex(map) => map.terrain_in_use(),
            Self::Locations(map) => map.terrain_in_use(),
        }
    }
}
