//! The rectangle that a unit's base covers where it stands.

use super::{Bounds, Point};
use crate::Base;

/// Bases that cut into each other, or over an edge, by less than this only touch.
const TOLERANCE: f64 = 1e-6;

/// A base at a place on a table, facing some way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// Its middle.
    pub centre: Point,
    /// A step of length 1 to its front.
    pub ahead: Point,
    /// From its middle to either flank.
    pub half_width: f64,
    /// From its middle to its front or rear.
    pub half_depth: f64,
}

impl Footprint {
    /// `ahead` has length 1.
    #[inline]
    pub fn new(base: Base, centre: Point, ahead: Point) -> Self {
        Self {
            centre,
            ahead,
            half_width: base.width / 2.0,
            half_depth: base.depth / 2.0,
        }
    }

    /// The same base at another place.
    #[must_use]
    #[inline]
    pub fn moved_to(self, centre: Point) -> Self {
        Self { centre, ..self }
    }

    /// The same base facing another way.
    #[must_use]
    #[inline]
    pub fn facing(self, ahead: Point) -> Self {
        Self { ahead, ..self }
    }

    /// How far it reaches from its centre along a step of length 1.
    #[inline]
    pub fn extent(self, axis: Point) -> f64 {
        self.half_width * self.ahead.cross(axis).abs()
            + self.half_depth * self.ahead.dot(axis).abs()
    }

    /// The upright rectangle round it.
    #[inline]
    pub fn bounds(self) -> Bounds {
        let [x, y] = [self.ahead.x.abs(), self.ahead.y.abs()];
        let corner = Point::new(
            self.half_width * y + self.half_depth * x,
            self.half_width * x + self.half_depth * y,
        );
        Bounds {
            min: self.centre - corner,
            max: self.centre + corner,
        }
    }

    /// The directions in which two rectangles that do not overlap can be told apart, each with how
    /// far the two together reach along it.
    #[inline]
    fn axes(self, other: Self) -> [(Point, f64); 4] {
        let [cos, sin] = [self.ahead.dot(other.ahead), self.ahead.cross(other.ahead)].map(f64::abs);
        let own = |base: Self, turned: Self| {
            let along = base.half_depth + turned.half_depth * cos + turned.half_width * sin;
            let across = base.half_width + turned.half_depth * sin + turned.half_width * cos;
            [(base.ahead, along), (base.ahead.right(), across)]
        };
        let ([first, second], [third, fourth]) = (own(self, other), own(other, self));
        [first, second, third, fourth]
    }

    /// Whether the open ground between two bases is at most `limit` along each axis. Their gap is no less.
    #[inline]
    fn may_be_within(self, other: Self, limit: f64) -> bool {
        let between = other.centre - self.centre;
        let is_within = |(axis, reach): (Point, f64)| between.dot(axis).abs() - reach <= limit;
        let [a, b, c, d] = self.axes(other);
        is_within(a) & is_within(b) & is_within(c) & is_within(d)
    }

    /// Whether two bases share any ground. To touch is not to overlap.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.may_be_within(other, -TOLERANCE)
    }

    /// The shortest distance between two bases, which is 0 if they touch or overlap.
    pub fn gap(self, other: Self) -> f64 {
        match self.may_be_within(other, 0.0) {
            true => 0.0,
            false => self
                .to_corner_of(other)
                .min(other.to_corner_of(self))
                .sqrt(),
        }
    }

    /// The square of the distance to the nearest corner of another base.
    #[inline]
    fn to_corner_of(self, other: Self) -> f64 {
        let (front, flank) = (
            other.ahead * other.half_depth,
            other.ahead.right() * other.half_width,
        );
        let between = other.centre - self.centre;
        let squares = [
            front + flank,
            front - flank,
            flank - front,
            (front + flank) * -1.0,
        ]
        .map(|corner| {
            let step = between + corner;
            let across = (self.ahead.cross(step).abs() - self.half_width).max(0.0);
            let along = (self.ahead.dot(step).abs() - self.half_depth).max(0.0);
            across * across + along * along
        });
        squares.into_iter().fold(f64::INFINITY, f64::min)
    }

    /// Whether the gap between two bases is at most `limit`.
    #[inline]
    pub fn is_within(self, other: Self, limit: f64) -> bool {
        let limit = limit + TOLERANCE;
        // Each base covers the largest circle that fits in it.
        let sure =
            limit + self.half_depth.min(self.half_width) + other.half_depth.min(other.half_width);
        let between = other.centre - self.centre;
        between.dot(between) <= sure * sure
            || (self.may_be_within(other, limit) && self.gap(other) <= limit)
    }

    /// How far it goes along a step of length 1 before it runs into `other`, if it ever does. It
    /// may slide along a base that it touches, and draw away from one that it overlaps.
    #[inline]
    pub fn run_to(self, other: Self, direction: Point) -> Option<f64> {
        let between = other.centre - self.centre;
        let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
        for (axis, reach) in self.axes(other) {
            let reach = reach - TOLERANCE / 2.0;
            let (apart, speed) = (between.dot(axis), direction.dot(axis));
            if speed.abs() > 1e-12 {
                let [one, other] = [apart - reach, apart + reach].map(|edge| edge / speed);
                (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
            } else if apart.abs() >= reach {
                return None;
            }
        }
        let is_ahead = enters < leaves && enters + leaves > 0.0;
        is_ahead.then_some((enters - TOLERANCE).max(0.0))
    }

    /// The nearest place at which it is wholly on a table of this size or, if it is too large,
    /// as much on it as can be.
    #[must_use]
    #[inline]
    pub fn fitted(self, table: Point) -> Self {
        let corner = self.bounds().max - self.centre;
        let fit = |at: f64, reach: f64, size: f64| {
            let reach = reach.min(size / 2.0);
            at.clamp(reach, size - reach)
        };
        self.moved_to(Point::new(
            fit(self.centre.x, corner.x, table.x),
            fit(self.centre.y, corner.y, table.y),
        ))
    }

    /// Whether it hangs over an edge of a table of this size, and need not.
    #[inline]
    pub fn overhangs(self, table: Point) -> bool {
        let step = self.fitted(table).centre - self.centre;
        step.x.abs().max(step.y.abs()) > TOLERANCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Degrees;

    /// A base of 18 by 4.
    fn base(x: f64, y: f64, facing: f64) -> Footprint {
        let (width, depth) = (18.0, 4.0);
        let ahead = Point::toward(Degrees(facing));
        Footprint::new(Base { width, depth }, Point::new(x, y), ahead)
    }

    fn assert_near(found: f64, wanted: f64) {
        assert!((found - wanted).abs() < 1e-5, "{found} is not {wanted}");
    }

    #[test]
    fn the_gap_is_between_the_nearest_edges_or_corners() {
        assert_near(base(0.0, 0.0, 0.0).gap(base(5.0, 10.0, 180.0)), 6.0);
        // Corner to corner, 3 across and 4 along.
        assert_near(base(0.0, 0.0, 0.0).gap(base(21.0, 8.0, 0.0)), 5.0);
        assert_near(base(0.0, 0.0, 0.0).gap(base(20.0, 0.0, 90.0)), 9.0);
    }

    #[test]
    fn bases_that_touch_do_not_overlap_and_bases_that_cross_do() {
        assert!(!base(0.0, 0.0, 0.0).overlaps(base(18.0, 0.0, 0.0)));
        assert!(base(0.0, 0.0, 0.0).overlaps(base(17.9, 3.9, 0.0)));
        assert!(base(0.0, 0.0, 0.0).overlaps(base(0.0, 0.0, 90.0)));
    }

    #[test]
    fn a_base_runs_into_what_is_ahead_and_slides_past_what_is_beside() {
        let (mover, south) = (base(0.0, 0.0, 180.0), Point::new(0.0, 1.0));
        assert_near(mover.run_to(base(17.0, 30.0, 0.0), south).unwrap(), 26.0);
        assert_eq!(mover.run_to(base(18.0, 30.0, 0.0), south), None);
        assert_eq!(mover.run_to(base(0.0, -4.0, 0.0), south), None);
        assert_eq!(mover.run_to(base(0.0, 4.0, 0.0), south), Some(0.0));
    }

    #[test]
    fn a_base_is_fitted_to_the_table_by_its_corners() {
        let table = Point::new(100.0, 50.0);
        assert!(base(8.0, 25.0, 0.0).overhangs(table) && !base(2.0, 25.0, 90.0).overhangs(table));
        assert_eq!(
            base(0.0, 50.0, 0.0).fitted(table).centre,
            Point::new(9.0, 48.0)
        );
    }
}
