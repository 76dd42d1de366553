//! Areas, and what is inside them.

use super::ruler::Ruler;
use super::{Bounds, EPSILON, Point, Segment};

/// An area with straight edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// Its corners, and then the first again.
    ring: Vec<Point>,
    bounds: Bounds,
}

impl Polygon {
    /// The area within `corners`. Repeats of a corner, and of the first at the end, are dropped.
    #[doc(hidden)]
    pub fn new(mut corners: Vec<Point>) -> Self {
        corners.dedup();
        if corners.len() == 1 || corners.first() != corners.last() {
            corners.push(corners[0]);
        }
        Self {
            bounds: Bounds::around(&corners),
            ring: corners,
        }
    }

    /// Its corners.
    #[inline]
    pub fn corners(&self) -> &[Point] {
        self.ring.split_last().map_or(&[], |(_, corners)| corners)
    }

    /// The rectangle round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its edges, the closing one last.
    #[inline]
    #[doc(hidden)]
    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        self.ring.windows(2).map(|pair| Segment(pair[0], pair[1]))
    }

    /// Whether a point is inside it, and not on an edge.
    pub fn holds(&self, point: Point) -> bool {
        if !self.bounds.meets(point.into()) {
            return false;
        }
        // It is inside if an odd number of edges pass to its right.
        let (mut is_inside, mut is_in_line) = (false, false);
        for Segment(a, b) in self.edges() {
            let (edge, aside) = (b - a, (b - a).cross(point - a));
            let is_level = (a.y > point.y) != (b.y > point.y);
            is_inside ^= is_level & ((aside > 0.0) == (edge.y > 0.0));
            is_in_line |= aside.abs() <= 2.0 * EPSILON * (edge.x.abs() + edge.y.abs());
        }
        let is_on = |edge: Segment| edge.nearest(point).distance(point) <= EPSILON;
        is_inside && !(is_in_line && self.edges().any(is_on))
    }

    /// The stretches of `leg` that are inside it, as distances along the leg, in order.
    #[inline]
    #[doc(hidden)]
    pub fn stretches(&self, leg: Segment) -> impl Iterator<Item = (f64, f64)> {
        let is_near = self.bounds.meets(leg.bounds());
        let ruler = is_near.then(|| Ruler::new(leg)).flatten();
        let mut from = 0.0;
        std::iter::from_fn(move || {
            let (ruler, length) = (ruler?, leg.length());
            while from < length {
                let start = from;
                let later = self.cuts(ruler).filter(|&cut| cut > start);
                from = later.fold(length, f64::min);
                if from - start > EPSILON && self.holds(ruler.at((start + from) / 2.0)) {
                    return Some((start, from));
                }
            }
            None
        })
    }

    /// How far along a ruler's line its edges meet that line, in no order.
    #[inline]
    fn cuts(&self, ruler: Ruler) -> impl Iterator<Item = f64> {
        self.edges().filter_map(move |edge| {
            let (a, b) = (ruler.measure(edge.0), ruler.measure(edge.1));
            match (a.1 == 0.0, a.1 * b.1 < 0.0) {
                (true, _) => Some(a.0),
                (false, true) => Some(Ruler::between(a, b)),
                (false, false) => None,
            }
        })
    }

    /// Whether it encloses some ground and no two of its edges meet, but at their shared corner.
    #[doc(hidden)]
    pub fn is_simple(&self) -> bool {
        let edges: Vec<Segment> = self.edges().collect();
        let twice_area: f64 = edges.iter().map(|edge| edge.0.cross(edge.1)).sum();
        let is_clear_of_later_edges = |(index, edge): (usize, &Segment)| {
            let end = if index == 0 {
                edges.len() - 1
            } else {
                edges.len()
            };
            let later = edges.get(index + 2..end).unwrap_or_default();
            later.iter().all(|other| {
                !edge.bounds().meets(other.bounds()) || edge.distance(*other) > EPSILON
            })
        };
        twice_area.abs() > EPSILON && edges.iter().enumerate().all(is_clear_of_later_edges)
    }
}
