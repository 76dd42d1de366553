//! A segment as the axis from which a shape's corners are measured.

use super::{EPSILON, Point, Segment};

/// Measures points along a segment and to its right.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    start: Point,
    direction: Point,
}

impl Ruler {
    #[inline]
    pub(super) fn new(segment: Segment) -> Option<Self> {
        let direction = (segment.1 - segment.0).direction()?;
        let start = segment.0;
        Some(Self { start, direction })
    }

    /// How far along and how far to the right a point is. Next to nothing to the right is nothing.
    #[inline]
    pub(super) fn measure(&self, point: Point) -> (f64, f64) {
        let step = point - self.start;
        let right = self.direction.cross(step);
        let right = if right.abs() < EPSILON { 0.0 } else { right };
        (self.direction.dot(step), right)
    }

    /// The point so far along it.
    #[inline]
    pub(super) fn at(&self, distance: f64) -> Point {
        self.start + self.direction * distance
    }

    /// How far along the ruler lies the line between two measured points on either side of it.
    #[inline]
    pub(super) fn between(a: (f64, f64), b: (f64, f64)) -> f64 {
        a.0 + (b.0 - a.0) * a.1 / (a.1 - b.1)
    }
}
