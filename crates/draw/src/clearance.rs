//! The parts of a drawing that are taken, so that lettering can keep clear of them.

use std::collections::HashMap;

use sandtable_model::Point;
use sandtable_model::board::Bounds;

use crate::{Text, Viewport};

/// A rectangle at any angle, in dots.
type Patch = [Point; 4];

/// The side of the cells by which patches are looked up.
const CELL: f64 = 48.0;
/// A patch in more cells than this is kept apart, and not in each of them.
const MOST_CELLS: usize = 256;
/// How far lettering may run over the edge of the board.
const OVERHANG: f64 = 11.0;
/// How far out of sight things still count, so that neighbouring sheets are lettered alike.
pub(crate) const BEYOND_SIGHT: f64 = 300.0;

pub(crate) struct Clearance {
    board: Bounds,
    size: Point,
    cells: HashMap<(i32, i32), Vec<Patch>>,
    large: Vec<Patch>,
}

impl Clearance {
    /// Nothing is taken yet on a board whose plane has the size `plane`.
    pub(crate) fn new(plane: Point, viewport: &Viewport) -> Self {
        let overhang = Point::new(OVERHANG, OVERHANG);
        Self {
            board: Bounds {
                min: viewport.to_dots(Point::default()) - overhang,
                max: viewport.to_dots(plane) + overhang,
            },
            size: viewport.size,
            cells: HashMap::new(),
            large: Vec::new(),
        }
    }

    fn cells_of(&self, patch: &Patch) -> impl Iterator<Item = (i32, i32)> + use<> {
        let Bounds { min, max } = Bounds::around(patch);
        let span = |from: f64, to: f64, size: f64| {
            let cell = |dots: f64| (dots / CELL).floor() as i32;
            cell(from.max(-BEYOND_SIGHT))..=cell(to.min(size + BEYOND_SIGHT))
        };
        let columns = span(min.x, max.x, self.size.x);
        span(min.y, max.y, self.size.y).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    pub(crate) fn take(&mut self, patch: Patch) {
        if self.cells_of(&patch).nth(MOST_CELLS).is_some() {
            return self.large.push(patch);
        }
        for cell in self.cells_of(&patch) {
            self.cells.entry(cell).or_default().push(patch);
        }
    }

    fn is_clear(&self, patch: &Patch) -> bool {
        let near = self
            .cells_of(patch)
            .filter_map(|cell| self.cells.get(&cell));
        // In a crowd, what is in the way is most often the lettering that was placed last.
        near.flat_map(|patches| patches.iter().rev())
            .chain(&self.large)
            .all(|other| is_beyond_an_edge(patch, other) || is_beyond_an_edge(other, patch))
    }

    pub(crate) fn is_taken(&self, at: Point) -> bool {
        !self.is_clear(&crate::rectangle(at, Point::new(0.5, 0.5)))
    }

    /// `text` at the first of `spots` where it is on the board and clear. That spot is then taken.
    pub(crate) fn letter(
        &mut self,
        text: &Text,
        spots: impl IntoIterator<Item = Point>,
    ) -> Option<Text> {
        let outline = text.outline();
        let patch = |at: Point| outline.map(|corner| corner - text.at + at);
        let Bounds { min, max } = self.board;
        let is_on_board = |corner: &Point| {
            (min.x..=max.x).contains(&corner.x) && (min.y..=max.y).contains(&corner.y)
        };
        let at = spots
            .into_iter()
            .find(|&at| patch(at).iter().all(is_on_board) && self.is_clear(&patch(at)))?;
        self.take(patch(at));
        Some(Text { at, ..text.clone() })
    }
}

/// Whether all of `other` lies outside one edge of `patch`, whose corners run clockwise.
fn is_beyond_an_edge(patch: &Patch, other: &Patch) -> bool {
    (0..4).any(|corner| {
        let (from, to) = (patch[corner], patch[(corner + 1) % 4]);
        other
            .iter()
            .all(|&corner| (to - from).cross(corner - from) <= 0.0)
    })
}
