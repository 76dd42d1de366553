//! Lines, and where a move crosses them.

use super::ruler::Ruler;
use super::{Bounds, BoxTree, EPSILON, LEEWAY, Point, Segment};

/// Where a straight move crosses a line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// How far along the move.
    pub distance: f64,
    /// The move passes through an end of the line, where another may begin.
    pub at_end: bool,
}

/// A line through two or more points.
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline {
    points: Vec<Point>,
    bounds: Bounds,
    edge_tree: BoxTree,
}

impl Polyline {
    /// The line through `points`.
    pub fn new(points: Vec<Point>) -> Self {
        Self {
            bounds: Bounds::around(&points),
            edge_tree: BoxTree::of_edges(&points),
            points,
        }
    }

    /// Its points.
    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The rectangle round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its straight pieces.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.points.windows(2).map(|pair| Segment(pair[0], pair[1]))
    }

    /// The distance from it to a point.
    pub fn distance(&self, point: Point) -> f64 {
        let distances = self.segments().map(|s| s.nearest(point).distance(point));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// Where `leg` crosses it, in no order. A leg that ends on the line crosses it and one that
    /// starts there does not, so a waypoint on the line counts once. Grazing a bend is no crossing.
    pub fn crossings(&self, leg: Segment) -> Vec<Crossing> {
        let mut crossings = Vec::new();
        if !self.bounds.meets(leg.bounds()) {
            return crossings;
        }
        let Some(ruler) = Ruler::new(leg) else {
            return crossings;
        };
        let mut cross = |distance: f64, at_end: bool| {
            if distance > EPSILON && distance < leg.length() + EPSILON {
                crossings.push(Crossing { distance, at_end });
            }
        };
        // The last vertex off the leg's line, and the vertices on it since.
        let mut last_off: Option<(f64, f64)> = None;
        let mut on: Vec<f64> = Vec::new();
        // A run of pieces that keeps to one side of that line changes nothing, and is passed over.
        let is_in_line = |bounds: Bounds| leg.is_in_line_with(bounds.grown(LEEWAY));
        let mut unseen = 0;
        for pieces in self.edge_tree.search(is_in_line) {
            for &vertex in &self.points[pieces.start.max(unseen)..=pieces.end] {
                let here = ruler.measure(vertex);
                if here.1 == 0.0 {
                    on.push(here.0);
                    continue;
                }
                match (last_off, on.as_slice()) {
                    (None, &[distance]) => cross(distance, true),
                    (Some(last), []) if last.1 * here.1 < 0.0 => {
                        cross(Ruler::between(last, here), false)
                    }
                    (Some(last), &[first, ..]) if last.1 * here.1 < 0.0 => cross(first, false),
                    _ => {}
                }
                last_off = Some(here);
                on.clear();
            }
            unseen = pieces.end + 1;
        }
        if let (Some(_), &[distance]) = (last_off, on.as_slice()) {
            cross(distance, true);
        }
        crossings
    }
}
