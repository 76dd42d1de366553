//! Where on the board the fighting and the losses were.

use std::collections::BTreeMap;

use sandtable_draw::{Drawing, Paint, Path, Rgba, Viewport, location_radius, rectangle};
use sandtable_model::{AnyBoard, Hex, LocationIx, Point, Position};

/// The squares along the longer side of a table.
const SQUARES: f64 = 40.0;
/// From the coolest to the hottest. The steps also darken, so they read without colour.
const RAMP: [u32; 6] = [0xf9d65c, 0xf7a93b, 0xef7528, 0xd9412a, 0xa81c3c, 0x63104a];

/// What a heat map counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Volleys and attacks, at their targets.
    Fighting,
    /// Strength, where it was lost.
    Losses,
}

impl Measure {
    /// Each of them.
    pub const ALL: [Self; 2] = [Self::Fighting, Self::Losses];

    /// The heading of its map.
    pub fn title(self) -> &'static str {
        match self {
            Self::Fighting => "Where they fight",
            Self::Losses => "Where they fall",
        }
    }

    /// What follows an amount of it.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Fighting => "volleys and attacks",
            Self::Losses => "strength lost",
        }
    }
}

/// The part of a board that heat is summed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Square(u16, u16),
    Hex(Hex),
    Location(LocationIx),
}

fn square_side(board: &AnyBoard) -> f64 {
    board.size().x.max(board.size().y) / SQUARES
}

impl Cell {
    fn at(board: &AnyBoard, position: Position) -> Self {
        match position {
            Position::Point(point) => {
                // The far edges belong to the last squares.
                let inside = point * ((1.0 - 1e-9) / square_side(board));
                Self::Square(inside.x as u16, inside.y as u16)
            }
            Position::Hex(hex) => Self::Hex(hex),
            Position::Location(location) => Self::Location(location),
        }
    }

    fn centre(self, board: &AnyBoard) -> Position {
        match self {
            Self::Square(x, y) => {
                let centre = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                (centre * square_side(board)).into()
            }
            Self::Hex(hex) => hex.into(),
            Self::Location(location) => location.into(),
        }
    }
}

/// Amounts summed over all games: by hex, by location, or by square of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heat(BTreeMap<Cell, u64>);

impl Heat {
    pub(super) fn add(&mut self, board: &AnyBoard, position: Position, amount: u32) {
        if amount > 0 {
            *self.0.entry(Cell::at(board, position)).or_default() += u64::from(amount);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        super::sums::merge_counts(&mut self.0, other.0);
    }

    /// The middle of each part of the board that has any heat, and its amount.
    pub(crate) fn cells<'a>(
        &'a self,
        board: &'a AnyBoard,
    ) -> impl Iterator<Item = (Position, u64)> + 'a {
        self.0.iter().map(|(cell, &sum)| (cell.centre(board), sum))
    }

    /// The amount in the part of the board that holds `position`.
    pub fn at(&self, board: &AnyBoard, position: Position) -> u64 {
        self.0.get(&Cell::at(board, position)).copied().unwrap_or(0)
    }

    /// The greatest amount anywhere.
    pub fn peak(&self) -> u64 {
        self.0.values().copied().max().unwrap_or(0)
    }

    /// The colours that it is drawn in, from the least to the peak.
    pub fn ramp() -> [Rgba; RAMP.len()] {
        std::array::from_fn(|step| Rgba::hex(RAMP[step]).faded(0.42 + 0.09 * step as f64))
    }

    /// A translucent layer to lay over the board. The colour goes by the square root of the
    /// amount, so that one hot spot does not hide the rest.
    pub fn draw(&self, board: &AnyBoard, viewport: &Viewport) -> Drawing {
        let mut steps = Self::ramp().map(|color| Path::new(Paint::fill(color)));
        let peak = self.peak() as f64;
        for (&cell, &sum) in &self.0 {
            let step = ((sum as f64 / peak).sqrt() * RAMP.len() as f64) as usize;
            let path = &mut steps[step.min(RAMP.len() - 1)];
            let centre = board.centre(cell.centre(board));
            let to_dots = |point| viewport.to_dots(point);
            match (cell, board) {
                (Cell::Hex(hex), AnyBoard::Hex(map)) => {
                    path.polygon(viewport.hex_corners(map.layout, hex));
                }
                (_, AnyBoard::Locations(map)) => {
                    path.circle(to_dots(centre), 1.5 * location_radius(map) * viewport.scale);
                }
                _ => {
                    let size = Point::new(1.0, 1.0) * square_side(board);
                    let edge = board.size();
                    let clip =
                        |corner: Point| Point::new(corner.x.min(edge.x), corner.y.min(edge.y));
                    path.polygon(rectangle(centre - size * 0.5, size).map(clip).map(to_dots));
                }
            }
        }
        let mut drawing = Drawing::new(viewport.size);
        steps.into_iter().for_each(|path| drawing.path(path));
        drawing
    }
}
