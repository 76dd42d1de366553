//! Hexes by column and row: their layouts and neighbours.

use hexx::{DirectionWay, HexOrientation, OffsetHexMode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Point;
use crate::schema;

/// The distance between lines of hexes when that between centres is 1: half the root of 3.
const PITCH: f64 = 0.866_025_403_784_438_6;
/// The distance from a hex's centre to a corner.
const RADIUS: f64 = PITCH * 2.0 / 3.0;

/// A hex, written `[column, row]` and counted from 0 at the top left. Source files may give its
/// printed number instead, which is read before they are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Hex {
    /// From the left.
    pub column: i32,
    /// From the top.
    pub row: i32,
}

schema::fixed!(Hex, {
    "type": "array",
    "items": { "type": "integer", "minimum": -1_000_000, "maximum": 1_000_000 },
    "minItems": 2,
    "maxItems": 2,
    "x-position": "hex",
});

impl Hex {
    /// The hex in `column` and `row`.
    #[inline]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The hex as a key of the merged `[hexes]`: `3,4`.
    pub fn key(self) -> String {
        format!("{},{}", self.column, self.row)
    }

    /// The hex that such a key stands for.
    pub fn from_key(key: &str) -> Option<Self> {
        let (column, row) = key.split_once(',')?;
        let (column, row) = (column.trim().parse(), row.trim().parse());
        Some(Self::new(column.ok()?, row.ok()?))
    }
}

impl From<[i32; 2]> for Hex {
    #[inline]
    fn from([column, row]: [i32; 2]) -> Self {
        Self { column, row }
    }
}

impl From<Hex> for [i32; 2] {
    #[inline]
    fn from(hex: Hex) -> Self {
        [hex.column, hex.row]
    }
}

/// Which way hexes point, and which lines of them are staggered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Flat tops, with odd columns lower.
    OddQ,
    /// Flat tops, with even columns lower.
    EvenQ,
    /// Pointed tops, with odd rows further right.
    OddR,
    /// Pointed tops, with even rows further right.
    EvenR,
}

impl Layout {
    /// Whether hexes have flat tops and so stand in straight columns.
    #[inline]
    pub fn is_flat(self) -> bool {
        matches!(self, Self::OddQ | Self::EvenQ)
    }

    #[inline]
    fn in_hexx(self) -> (OffsetHexMode, HexOrientation) {
        match self {
            Self::OddQ => (OffsetHexMode::Odd, HexOrientation::Flat),
            Self::EvenQ => (OffsetHexMode::Even, HexOrientation::Flat),
            Self::OddR => (OffsetHexMode::Odd, HexOrientation::Pointy),
            Self::EvenR => (OffsetHexMode::Even, HexOrientation::Pointy),
        }
    }

    #[inline]
    fn axial(self, hex: Hex) -> hexx::Hex {
        let (mode, orientation) = self.in_hexx();
        hexx::Hex::from_offset_coordinates(hex.into(), mode, orientation)
    }

    #[inline]
    fn offset(self, hex: hexx::Hex) -> Hex {
        let (mode, orientation) = self.in_hexx();
        hex.to_offset_coordinates(mode, orientation).into()
    }

    /// The six hexes round one, each touching the next, on the board or not.
    #[inline]
    pub fn neighbours(self, hex: Hex) -> [Hex; 6] {
        let centre = self.axial(hex);
        let next = |way: usize| self.offset(centre + hexx::Hex::NEIGHBORS_COORDS[way]);
        [next(0), next(1), next(2), next(3), next(4), next(5)]
    }

    /// The steps between two hexes.
    #[inline]
    pub fn distance(self, a: Hex, b: Hex) -> u32 {
        self.axial(a).unsigned_distance_to(self.axial(b))
    }

    /// The steps between two hexes, and the square of the crow's flight, which is a whole number.
    #[inline]
    pub fn separation(self, a: Hex, b: Hex) -> (u32, u64) {
        let way = self.axial(b) - self.axial(a);
        let [x, y] = way.to_array().map(i64::from);
        (way.ulength(), (x * x + x * y + y * y) as u64)
    }

    /// The neighbour of `from` that lies most toward another hex, twice, or the two that do equally.
    #[inline]
    pub fn toward(self, from: Hex, to: Hex) -> [Hex; 2] {
        let from = self.axial(from);
        let ways = match from.way_to(self.axial(to)) {
            DirectionWay::Single(way) => [way; 2],
            DirectionWay::Tie(ways) => ways,
        };
        ways.map(|way| self.offset(from + way))
    }

    /// The hexes within `steps` of `centre`, on the board or not.
    #[inline]
    pub fn within(self, centre: Hex, steps: u32) -> impl Iterator<Item = Hex> {
        let hexes = self.axial(centre).range(steps);
        hexes.map(move |hex| self.offset(hex))
    }

    /// A line of touching hexes from `a` to `b`, for drawing tools. Rules must not rest on it, as
    /// it is not symmetric.
    pub fn line(self, a: Hex, b: Hex) -> impl Iterator<Item = Hex> {
        let hexes = self.axial(a).line_to(self.axial(b));
        hexes.map(move |hex| self.offset(hex))
    }

    /// Where `hex` goes when a shape is moved so that its hex `from` lands on `to`.
    pub fn carry(self, hex: Hex, from: Hex, to: Hex) -> Hex {
        self.offset(self.axial(hex) - self.axial(from) + self.axial(to))
    }

    /// Whether the hex is in a column that is lower, or a row that is further right.
    #[inline]
    pub fn is_staggered(self, hex: Hex) -> bool {
        self.stagger(hex) == 1
    }

    /// The same as 1 or 0, for sums that a search cannot afford to branch in.
    #[inline]
    fn stagger(self, hex: Hex) -> i32 {
        let line = if self.is_flat() { hex.column } else { hex.row };
        (line ^ i32::from(matches!(self, Self::EvenQ | Self::EvenR))) & 1
    }

    /// Swaps the axes of a pointed layout, which is a flat one mirrored in the diagonal.
    #[inline]
    fn orient(self, x: f64, y: f64) -> Point {
        if self.is_flat() {
            Point::new(x, y)
        } else {
            Point::new(y, x)
        }
    }

    /// A hex's centre in the board's plane.
    #[inline]
    pub fn centre(self, hex: Hex) -> Point {
        let grid = self.orient(hex.column.into(), hex.row.into());
        let stagger = 0.5 * f64::from(self.stagger(hex));
        self.orient(RADIUS + grid.x * PITCH, 0.5 + grid.y + stagger)
    }

    /// A hex's corners in the board's plane, in order.
    pub fn corners(self, hex: Hex) -> [Point; 6] {
        let centre = self.centre(hex);
        [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]
            .map(|(x, y)| centre + self.orient(f64::from(x) * RADIUS / 2.0, f64::from(y) / 2.0))
    }

    /// The ends of the hexside between two touching hexes.
    pub fn hexside(self, a: Hex, b: Hex) -> [Point; 2] {
        let (a, b) = (self.centre(a), self.centre(b));
        let (middle, half) = ((a + b) * 0.5, (b - a).right() * (RADIUS / 2.0));
        [middle - half, middle + half]
    }

    /// The hex under a point of the board's plane, on the board or not.
    pub fn hex_at(self, point: Point) -> Hex {
        const FAR: f64 = 1e6;
        let flat = self.orient(point.x.clamp(-FAR, FAR), point.y.clamp(-FAR, FAR));
        let near = self.orient(((flat.x - RADIUS) / PITCH).round(), (flat.y - 0.75).round());
        let near = Hex::new(near.x as i32, near.y as i32);
        let distance = |hex: Hex| self.centre(hex).distance(point);
        let nearer = |a: Hex, b: Hex| if distance(b) < distance(a) { b } else { a };
        self.neighbours(near).into_iter().fold(near, nearer)
    }

    /// The bottom right corner of the plane of a map of this size.
    pub fn size(self, columns: usize, rows: usize) -> Point {
        let grid = self.orient(columns as f64, rows as f64);
        self.orient(grid.x * PITCH + RADIUS / 2.0, grid.y + 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plane_agrees_with_the_grid_in_every_layout() {
        for layout in [Layout::OddQ, Layout::EvenQ, Layout::OddR, Layout::EvenR] {
            for hex in layout.within(Hex::new(1, 1), 3) {
                let centre = layout.centre(hex);
                for next in layout.neighbours(hex) {
                    assert!((layout.centre(next).distance(centre) - 1.0).abs() < 1e-9);
                }
                for corner in layout.corners(hex) {
                    assert_eq!(layout.hex_at(centre + (corner - centre) * 0.95), hex);
                }
            }
        }
    }
}
