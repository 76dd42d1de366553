//! Areas, and what is inside them.

use super::ruler::Ruler;
use super::{Bounds, BoxTree, EPSILON, LEEWAY, Point, Segment};

/// An area with straight edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// Its corners, and then the first again.
    ring: Vec<Point>,
    bounds: Bounds,
    edge_tree: BoxTree,
}

impl Polygon {
    /// The area within `corners`. Repeats of a corner, and of the first at the end, are dropped.
    pub fn new(mut corners: Vec<Point>) -> Self {
        corners.dedup();
        if corners.len() == 1 || corners.first() != corners.last() {
            corners.push(corners[0]);
        }
        Self {
            bounds: Bounds::around(&corners),
            edge_tree: BoxTree::of_edges(&corners),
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
    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        self.ring.windows(2).map(|pair| Segment(pair[0], pair[1]))
    }

    /// Its edges that pass within `margin` of `leg`, and a few others.
    #[inline]
    fn edges_near(&self, leg: Segment, margin: f64) -> impl Iterator<Item = Segment> {
        let runs = (self.edge_tree).search(move |bounds| leg.may_pass(bounds, margin));
        let pairs = runs.flat_map(|edges| self.ring[edges.start..=edges.end].windows(2));
        pairs.map(|ends| Segment(ends[0], ends[1]))
    }

    /// Twice the ground that it covers: above 0 if its inside is to the right of its edges.
    pub(crate) fn twice_signed_area(&self) -> f64 {
        self.edges().map(|edge| edge.0.cross(edge.1)).sum()
    }

    /// Whether a point is inside it, and not on an edge.
    pub fn holds(&self, point: Point) -> bool {
        if !self.bounds.meets(point.into()) {
            return false;
        }
        // It is inside if an odd number of edges pass to its right.
        let ray = Segment(point, Point::new(self.bounds.max.x, point.y));
        let (mut is_inside, mut is_in_line) = (false, false);
        self.edges_near(ray, LEEWAY).for_each(|Segment(a, b)| {
            let (edge, aside) = (b - a, (b - a).cross(point - a));
            let is_level = (a.y > point.y) != (b.y > point.y);
            is_inside ^= is_level & ((aside > 0.0) == (edge.y > 0.0));
            is_in_line |= aside.abs() <= 2.0 * EPSILON * (edge.x.abs() + edge.y.abs());
        });
        let is_on = |edge: Segment| edge.nearest(point).distance(point) <= EPSILON;
        is_inside && !(is_in_line && self.edges_near(Segment(point, point), LEEWAY).any(is_on))
    }

    /// The stretches of `leg` that are inside it, as distances along the leg, in order.
    #[inline]
    pub fn stretches(&self, leg: Segment) -> impl Iterator<Item = (f64, f64)> {
        let is_near = self.bounds.meets(leg.bounds());
        let ruler = is_near.then(|| Ruler::new(leg)).flatten();
        let mut cuts = ruler.map_or_else(Vec::new, |ruler| self.cuts(leg, ruler));
        let mut from = 0.0;
        std::iter::from_fn(move || {
            let (ruler, length) = (ruler?, leg.length());
            while from < length {
                let start = std::mem::replace(&mut from, cuts.pop().unwrap_or(length));
                if from - start > EPSILON && self.holds(ruler.at((start + from) / 2.0)) {
                    return Some((start, from));
                }
            }
            None
        })
    }

    /// How far along a leg its edges meet it, between its ends. The nearest comes last.
    fn cuts(&self, leg: Segment, ruler: Ruler) -> Vec<f64> {
        let (mut cuts, length) = (Vec::new(), leg.length());
        self.edges_near(leg, LEEWAY).for_each(|edge| {
            let (a, b) = (ruler.measure(edge.0), ruler.measure(edge.1));
            let cut = match (a.1 == 0.0, a.1 * b.1 < 0.0) {
                (true, _) => a.0,
                (false, true) => Ruler::between(a, b),
                (false, false) => return,
            };
            if cut > 0.0 && cut < length {
                cuts.push(cut);
            }
        });
        cuts.sort_unstable_by(|a, b| b.total_cmp(a));
        cuts
    }

    /// Whether it encloses some ground and no two of its edges meet, but at their shared corner.
    pub fn is_simple(&self) -> bool {
        let count = self.corners().len();
        let is_clear_of_later_edges = |(index, edge): (usize, Segment)| {
            let later = index + 2..count - usize::from(index == 0);
            let near = self
                .edge_tree
                .search(|bounds| edge.may_pass(bounds, LEEWAY));
            let others = near.flatten().filter(|other| later.contains(other));
            others
                .map(|other| Segment(self.ring[other], self.ring[other + 1]))
                .all(|other| !edge.bounds().meets(other.bounds()) || edge.distance(other) > EPSILON)
        };
        self.twice_signed_area().abs() > EPSILON
            && self.edges().enumerate().all(is_clear_of_later_edges)
    }
}
