//! The shortest way across a table, round what may not be entered.
//!
//! Such a way bends only at the corners of what it goes round, so it is a search among them.

mod maze;
mod shadows;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use self::maze::Maze;
use super::{Bounds, Extent, Feature, Point, Polygon, Segment, Table};
use crate::{Region, TerrainKind};

/// Walls nearer to each other than this are one.
const SEAM: f64 = 1e-4;

/// The most corners in the way that are searched by themselves.
const FEW_CORNERS: usize = 80;

/// The lines just to the left and the right of a leg.
fn flanks(leg: Segment) -> [Segment; 2] {
    let aside = (leg.1 - leg.0).direction().unwrap_or_default().right() * (SEAM / 2.0);
    [aside * -1.0, aside].map(|aside| Segment(leg.0 + aside, leg.1 + aside))
}

fn touches(wall: &Polygon, leg: Segment) -> bool {
    let mut lines = flanks(leg).into_iter().chain([leg]);
    lines.any(|line| wall.stretches(line).next().is_some())
}

/// The mazes last searched, each with the fences that it has besides the blocking terrain. They only
/// save work: a way is the same with them or without.
#[derive(Clone, Debug, Default)]
pub(super) struct KnownMazes(Arc<Mutex<VecDeque<FencedMaze>>>);

type FencedMaze = (Vec<Polygon>, Arc<Maze>);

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

    fn maze(&self, fences: &[&Polygon]) -> Arc<Maze> {
        /// Enough for each side's closed regions as they open one by one.
        const MOST_KEPT: usize = 8;
        let mut known = self.mazes.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |others: &[Polygon]| others.iter().eq(fences.iter().copied());
        if let Some((_, maze)) = known.iter().find(|(others, _)| is_same(others)) {
            return Arc::clone(maze);
        }
        let fences: Vec<Polygon> = fences.iter().copied().cloned().collect();
        let blockers = self.blockers(Bounds::around(&[Point::default(), self.size]));
        let maze = Arc::new(Maze::new(blockers.chain(&fences).cloned().collect(), self));
        known.push_front((fences, Arc::clone(&maze)));
        known.truncate(MOST_KEPT);
        maze
    }

    /// How far along `leg` it first enters blocking terrain or one of the `closed` regions.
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
    pub fn route<'a>(
        &'a self,
        from: Point,
        to: Point,
        closed: impl Iterator<Item = &'a Region>,
    ) -> Option<Vec<Point>> {
        let fences: Vec<&Polygon> = fences(closed, from).collect();
        let walls_by = |leg: Segment| {
            let area = leg.bounds().grown(SEAM);
            let walls = self.blockers(area).chain(fences.iter().copied());
            Vec::from_iter(walls.filter(|wall| leg.may_pass(wall.bounds(), SEAM)))
        };
        let walls = walls_by(Segment(from, to));
        if !self.holds(to) || walls.iter().any(|wall| wall.holds(to)) {
            return None;
        }
        if self.is_clear(Segment(from, to), &walls) {
            return Some(vec![to]);
        }

        // Only what stands in the way is searched round. If the way found meets something else,
        // that joins the search, so scattered buildings cost no more for being many.
        let mut in_the_way: Vec<&Polygon> = Vec::new();
        let mut way = vec![to];
        loop {
            let known = in_the_way.len();
            let starts = [from].into_iter().chain(way.iter().copied());
            for leg in starts.zip(&way).map(|(start, &end)| Segment(start, end)) {
                let walls = walls_by(leg);
                if self.is_clear(leg, &walls) {
                    continue;
                }
                for wall in walls {
                    let is_known = in_the_way.iter().any(|&other| std::ptr::eq(other, wall));
                    if !is_known && touches(wall, leg) {
                        in_the_way.push(wall);
                    }
                }
            }
            if in_the_way.len() == known {
                return Some(way);
            }
            // Among so many, it pays to search all the walls and to keep what is learnt.
            let corners: usize = in_the_way.iter().map(|wall| wall.corners().len()).sum();
            if corners > FEW_CORNERS {
                return self.maze(&fences).way(from, to, self);
            }
            let walls = in_the_way.iter().copied().cloned().collect();
            way = Maze::new(walls, self).way(from, to, self)?;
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
}
