//! Plane geometry as the table rules need it: touching an edge is not being inside.
//!
//! It uses only `sqrt` and `libm`, so every machine gives the same bits.

mod box_tree;
mod footprint;
mod point;
mod polygon;
mod polyline;
mod ruler;

pub(super) use box_tree::BoxTree;
pub use footprint::Footprint;
pub use point::Point;
pub use polygon::Polygon;
pub use polyline::{Crossing, Polyline};

/// Distances under this are rounding error.
pub(crate) const EPSILON: f64 = 1e-8;
/// What a search takes in besides, so that rounding hides nothing from it.
const LEEWAY: f64 = 1e-6;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The smallest rectangle round some points.
    #[inline]
    pub fn around(points: &[Point]) -> Self {
        let spots = points.iter().map(|&point| Self::from(point));
        spots
            .reduce(Self::joined)
            .unwrap_or(Point::default().into())
    }

    /// The smallest rectangle round it and another.
    #[must_use]
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The rectangle with a margin all round.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        let corner = Point::new(margin, margin);
        Self {
            min: self.min - corner,
            max: self.max + corner,
        }
    }

    /// Whether two rectangles overlap or touch.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.x <= other.max.x + EPSILON
            && other.min.x <= self.max.x + EPSILON
            && self.min.y <= other.max.y + EPSILON
            && other.min.y <= self.max.y + EPSILON
    }
}

impl From<Point> for Bounds {
    #[inline]
    fn from(point: Point) -> Self {
        Self {
            min: point,
            max: point,
        }
    }
}

/// The straight line between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    /// Its length.
    #[inline]
    pub fn length(self) -> f64 {
        self.0.distance(self.1)
    }

    /// The point `distance` along it.
    #[inline]
    pub fn at(self, distance: f64) -> Point {
        self.0 + (self.1 - self.0).direction().unwrap_or_default() * distance
    }

    /// Its nearest point to `point`.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        let step = self.1 - self.0;
        let share = (point - self.0).dot(step) / step.dot(step).max(f64::MIN_POSITIVE);
        self.0 + step * share.clamp(0.0, 1.0)
    }

    /// The shortest step from it to another segment, which is nothing where they cross.
    #[inline]
    pub fn step_to(self, other: Self) -> Point {
        let shorter = |a: Point, b: Point| if b.dot(b) < a.dot(a) { b } else { a };
        let [first, rest @ ..] = self.steps_by_the_ends(other);
        match self.crosses(other) {
            true => Point::default(),
            false => rest.into_iter().fold(first, shorter),
        }
    }

    /// The length of [`step_to`](Self::step_to), which is found sooner than the step itself.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let [a, b, c, d] = self.steps_by_the_ends(other).map(|step| step.dot(step));
        match self.crosses(other) {
            true => 0.0,
            false => a.min(b).min(c.min(d)).sqrt(),
        }
    }

    #[inline]
    fn crosses(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| {
            let step = a.1 - a.0;
            step.cross(b.0 - a.0) * step.cross(b.1 - a.0) < 0.0
        };
        straddles(self, other) & straddles(other, self)
    }

    /// The shortest step to another segment from each of its own ends, and to each of the other's.
    #[inline]
    fn steps_by_the_ends(self, other: Self) -> [Point; 4] {
        [
            other.nearest(self.0) - self.0,
            other.nearest(self.1) - self.1,
            other.0 - self.nearest(other.0),
            other.1 - self.nearest(other.1),
        ]
    }

    /// Whether it may pass within `margin` of a rectangle. If not, it surely does not.
    #[inline]
    pub(super) fn may_pass(self, bounds: Bounds, margin: f64) -> bool {
        let bounds = bounds.grown(margin);
        bounds.meets(self.bounds()) && self.is_in_line_with(bounds)
    }

    /// Whether it meets a rectangle, or would if it ran on for ever.
    #[inline]
    fn is_in_line_with(self, Bounds { min, max }: Bounds) -> bool {
        let (step, size) = (self.1 - self.0, max - min);
        let aside = step.cross(min + max - self.0 * 2.0);
        aside.abs() <= step.x.abs() * size.y + step.y.abs() * size.x
    }

    /// The rectangle round it.
    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::from(self.0).joined(self.1.into())
    }
}

#[cfg(test)]
mod tests;
