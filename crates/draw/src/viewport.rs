//! The part of a board's plane that a drawing shows, and at what size.

use std::collections::BTreeSet;
use std::ops::Range;

use sandtable_model::board::{Bounds, HexBoard, Layout, Segment};
use sandtable_model::{Hex, Point};

/// How much is drawn of things that come out small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// What is too small to read is simplified or left out, so that the work of a drawing depends
    /// on the size of the viewport and hardly on that of the map.
    #[default]
    Screen,
    /// Everything is drawn as vectors, however small.
    Print,
}

/// A window onto a board's plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The point of the plane at the drawing's top left.
    pub origin: Point,
    /// Dots to one unit of the plane.
    pub scale: f64,
    /// The drawing's width and height in dots.
    pub size: Point,
    /// How much is drawn of small things.
    pub detail: Detail,
}

impl Viewport {
    /// The whole of a plane at `scale`, with `margin` dots all round.
    pub fn whole(plane: Point, scale: f64, margin: f64) -> Self {
        let size = plane * scale + Point::new(margin, margin) * 2.0;
        Self::centred(plane * 0.5, scale, size)
    }

    /// The whole of a plane, as large as fits in `size` with `margin` dots to spare all round.
    pub fn fitting(plane: Point, size: Point, margin: f64) -> Self {
        let fit = |dots: f64, units: f64| (dots - 2.0 * margin).max(1.0) / units.max(1.0);
        let scale = fit(size.x, plane.x).min(fit(size.y, plane.y));
        Self::centred(plane * 0.5, scale, size)
    }

    /// A window of `size` dots with a point of the plane in its middle.
    pub fn centred(centre: Point, scale: f64, size: Point) -> Self {
        Self {
            origin: centre - size * (0.5 / scale),
            scale,
            size,
            detail: Detail::Screen,
        }
    }

    /// Where a point of the plane is drawn.
    #[inline]
    pub fn to_dots(&self, point: Point) -> Point {
        (point - self.origin) * self.scale
    }

    /// Where the corners of a hex are drawn.
    pub fn hex_corners(&self, layout: Layout, hex: Hex) -> [Point; 6] {
        layout.corners(hex).map(|corner| self.to_dots(corner))
    }

    /// Where the sides of `hex` are drawn that it shares with no other of `hexes`.
    pub fn outer_sides(
        &self,
        layout: Layout,
        hex: Hex,
        hexes: &BTreeSet<Hex>,
    ) -> impl Iterator<Item = [Point; 2]> {
        let around = layout.neighbours(hex).into_iter();
        let outside = around.filter(|next| !hexes.contains(next));
        outside.map(move |next| layout.hexside(hex, next).map(|end| self.to_dots(end)))
    }

    /// Where each of some points of the plane is drawn.
    pub fn all_to_dots(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.to_dots(point)).collect()
    }

    /// The point of the plane that is drawn at `dots`.
    #[inline]
    pub fn to_plane(&self, dots: Point) -> Point {
        self.origin + dots * (1.0 / self.scale)
    }

    /// The part of the plane in sight, and `margin` dots round it.
    pub fn in_sight(&self, margin: f64) -> Bounds {
        let margin = Point::new(margin, margin);
        Bounds {
            min: self.to_plane(margin * -1.0),
            max: self.to_plane(self.size + margin),
        }
    }

    /// The drawing's own rectangle, and `margin` dots round it.
    pub(crate) fn window(&self, margin: f64) -> Bounds {
        Bounds::around(&[Point::default(), self.size]).grown(margin)
    }

    /// The columns and rows of a hex map that may be in sight.
    pub(crate) fn hexes_in_sight(&self, map: &HexBoard) -> (Range<i32>, Range<i32>) {
        let sight = self.in_sight(0.0);
        let (first, last) = (map.layout.hex_at(sight.min), map.layout.hex_at(sight.max));
        let span = |from: i32, to: i32, count: usize| (from - 1).max(0)..(to + 2).min(count as i32);
        (
            span(first.column, last.column, map.columns()),
            span(first.row, last.row, map.rows()),
        )
    }

    /// Whether anything within `reach` of `dots` may be in sight.
    #[inline]
    pub fn shows(&self, dots: Point, reach: f64) -> bool {
        (-reach..=self.size.x + reach).contains(&dots.x)
            && (-reach..=self.size.y + reach).contains(&dots.y)
    }

    /// Whether something of `dots` across is to be drawn, when a screen needs `least` to show it.
    pub(crate) fn resolves(&self, dots: f64, least: f64) -> bool {
        self.detail == Detail::Print || dots >= least
    }
}

/// The part of a segment that is within `window`, as shares of its length from its start.
pub(crate) fn clip(segment: Segment, window: Bounds) -> Option<Range<f64>> {
    if !window.meets(segment.bounds()) {
        return None;
    }
    let Segment(from, to) = segment;
    let mut part = 0.0_f64..1.0_f64;
    for (start, step, edges) in [
        (from.x, to.x - from.x, [window.min.x, window.max.x]),
        (from.y, to.y - from.y, [window.min.y, window.max.y]),
    ] {
        if step != 0.0 {
            let [one, other] = edges.map(|edge| (edge - start) / step);
            part = part.start.max(one.min(other))..part.end.min(one.max(other));
        }
    }
    (part.start <= part.end).then_some(part)
}
