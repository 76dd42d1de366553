//! The shortest way across a table, round what may not be entered.
//!
//! Such a way bends only at the corners of what it goes round, so it is a search among them.

use pathfinding::prelude::astar;

use super::{Bounds, Extent, Feature, Point, Polygon, Segment, Table};
use crate::{Region, TerrainKind};

/// The search needs whole costs, and a millionth of a unit tells any two ways apart that matter.
fn millionths(distance: f64) -> u64 {
    (distance * 1e6).round() as u64
}

/// Walls nearer to each other than this are one.
const SEAM: f64 = 1e-4;

/// The lines just to the left and the right of a leg.
fn flanks(leg: Segment) -> [Segment; 2] {
    let aside = (leg.1 - leg.0).direction().unwrap_or_default().right() * (SEAM / 2.0);
    [aside * -1.0, aside].map(|aside| Segment(leg.0 + aside, leg.1 + aside))
}

fn touches(wall: &Polygon, leg: Segment) -> bool {
    let mut lines = flanks(leg).into_iter().chain([leg]);
    lines.any(|line| wall.stretches(line).next().is_some())
}

/// The outlines of the `closed` regions, but for any that a unit at `from` is in and may leave.
fn fences<'a>(
    closed: impl Iterator<Item = &'a Region>,
    from: Point,
) -> impl Iterator<Item = &'a Polygon> {
    closed.filter_map(move |region| match &region.extent {
        Extent::Area(area) if !area.holds(from) => Some(area),
        _ => None,
    })
}

impl Table {
    /// The outlines of the blocking terrain near `area`.
    fn blockers(&self, area: Bounds) -> impl Iterator<Item = &Polygon> {
        let blocks = |feature: &&Feature| feature.kind == TerrainKind::Blocking;
        self.features_near(area)
            .filter(blocks)
            .filter_map(Feature::area)
    }

    /// How far along `leg` it first enters blocking terrain or one of the `closed` regions.
    #[doc(hidden)]
    pub fn first_wall<'a>(
        &'a self,
        leg: Segment,
        closed: impl IntoIterator<Item = &'a Region>,
    ) -> Option<f64> {
        let walls = self
            .blockers(leg.bounds())
            .chain(fences(closed.into_iter(), leg.0));
        let entries = walls.filter_map(|wall| Some(wall.stretches(leg).next()?.0));
        entries.reduce(f64::min)
    }

    /// The turning points of the shortest way from `from` to `to`, ending with `to`, that enters no
    /// blocking terrain and none of the `closed` regions. A unit may leave a region that it is in.
    #[doc(hidden)]
    pub fn route<'a>(
        &'a self,
        from: Point,
        to: Point,
        closed: impl Iterator<Item = &'a Region>,
    ) -> Option<Vec<Point>> {
        let fences: Vec<&Polygon> = fences(closed, from).collect();
        let walls_by = |leg: Segment| {
            let area = leg.bounds().grown(SEAM);
            let fences = fences.iter().filter(|fence| fence.bounds().meets(area));
            Vec::from_iter(self.blockers(area).chain(fences.copied()))
        };
        let walls = walls_by(Segment(from, to));
        if !self.holds(to) || walls.iter().any(|wall| wall.holds(to)) {
            return None;
        }
        if self.is_clear(Segment(from, to), &walls) {
            return Some(vec![to]);
        }

        // Only what stands in the way is searched round. If the way found meets something else,
        // that joins the search, so a table with many buildings costs no more than one with few.
        let mut in_the_way: Vec<&Polygon> = Vec::new();
        let mut way = vec![from, to];
        loop {
            let known = in_the_way.len();
            let legs = way.windows(2).map(|leg| Segment(leg[0], leg[1]));
            let legs = legs.map(|leg| (leg, walls_by(leg)));
            for (leg, walls) in legs.filter(|(leg, walls)| !self.is_clear(*leg, walls)) {
                for wall in walls {
                    if touches(wall, leg) && !in_the_way.contains(&wall) {
                        in_the_way.push(wall);
                    }
                }
            }
            if in_the_way.len() == known {
                return Some(way.split_off(1));
            }
            way = self.shortest_round(from, to, &in_the_way)?;
        }
    }

    /// Whether a leg enters no wall and squeezes through no seam. It may run along a wall, but not
    /// with another wall, or the table's edge, on its other hand.
    fn is_clear(&self, leg: Segment, walls: &[&Polygon]) -> bool {
        if walls.is_empty() {
            return true;
        }
        let inside = |leg: Segment| walls.iter().flat_map(move |wall| wall.stretches(leg));
        if inside(leg).next().is_some() {
            return false;
        }
        let [left, right] = flanks(leg).map(|flank| {
            let is_off_table = !self.holds(flank.at(flank.length() / 2.0));
            let off_table = is_off_table.then_some((0.0, flank.length()));
            inside(flank).chain(off_table).collect::<Vec<_>>()
        });
        let overlap = |a: &(f64, f64), b: &(f64, f64)| a.1.min(b.1) - a.0.max(b.0);
        !left
            .iter()
            .any(|a| right.iter().any(|b| overlap(a, b) > SEAM))
    }

    fn shortest_round(&self, from: Point, to: Point, walls: &[&Polygon]) -> Option<Vec<Point>> {
        let corners = walls.iter().flat_map(|wall| wall.corners());
        let corners = corners.copied().filter(|&corner| self.holds(corner));
        let points: Vec<Point> = [from, to].into_iter().chain(corners).collect();
        let points = &points;
        let in_sight = |&here: &usize| {
            (1..points.len()).filter_map(move |next| {
                let leg = Segment(points[here], points[next]);
                let is_clear = self.is_clear(leg, walls);
                // The extra millionth prefers the way with fewer bends.
                is_clear.then(|| (next, millionths(leg.length()) + 1))
            })
        };
        let left = |&here: &usize| millionths(points[here].distance(to));
        let (way, _) = astar(&0, in_sight, left, |&here| here == 1)?;
        Some(way.into_iter().map(|index| points[index]).collect())
    }
}
