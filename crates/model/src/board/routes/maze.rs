//! A set of walls, and the search among their corners.
//!
//! A shortest way is a taut string: it bends only at a corner that juts out, and both of its legs
//! there *graze* the wall, which stays to one side of them. So each corner leads only to the few
//! others that it sees along such a line. Those are found when a search first comes to it, by
//! looking outward until walls hide the rest, and are kept for later searches.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::SEAM;
use super::shadows::Shadows;
use crate::board::geometry::{BoxTree, EPSILON};
use crate::board::{Bounds, Point, Polygon, Segment, Table};

/// A point this near to a line is in line with it.
const IN_LINE: f64 = 1e-6;

/// The search needs whole costs, and a millionth of a unit tells any two ways apart that matter.
fn millionths(distance: f64) -> u64 {
    (distance * 1e6).round() as u64
}

#[derive(Debug)]
pub(super) struct Maze {
    walls: Vec<Polygon>,
    wall_tree: BoxTree,
    corners: Vec<Corner>,
    /// Of the edges that leave the corners.
    edge_tree: BoxTree,
    /// For each of the last searches that failed, whether it came to each corner. No way leads out
    /// of such a set, so a later search that starts within it need not try them all again.
    enclosures: Mutex<VecDeque<Vec<bool>>>,
}

/// A corner of a wall, gone round with the wall on the right.
#[derive(Debug)]
struct Corner {
    at: Point,
    next: Point,
    /// The directions of the edges that come to it and leave it.
    coming: Point,
    leaving: Point,
    /// Whether a way can bend at it, or pass straight by.
    is_on_ways: bool,
    leads: OnceLock<Vec<Lead>>,
}

/// A corner that another seems to see.
#[derive(Debug)]
struct Lead {
    to: usize,
    cost: u64,
    /// Whether the leg to it is truly open. Most leads are never worth asking.
    is_clear: OnceLock<bool>,
}

/// What a look outward comes to. At one distance, a corner is seen before an edge can hide it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Branch(usize),
    Corner(usize),
    /// The far end of the edge that leaves a corner. All beyond that is behind the whole edge.
    Edge(usize),
}

impl Corner {
    fn all_of(wall: &Polygon, table: &Table) -> Vec<Self> {
        let mut ring = wall.corners().to_vec();
        if wall.twice_signed_area() < 0.0 {
            ring.reverse();
        }
        let corner = |index: usize| {
            let [last, at, next] = [ring.len() - 1, 0, 1].map(|on| ring[(index + on) % ring.len()]);
            let [coming, leaving] =
                [at - last, next - at].map(|step| step.direction().unwrap_or_default());
            Self {
                at,
                next,
                coming,
                leaving,
                is_on_ways: coming.cross(leaving) > -IN_LINE && table.holds(at),
                leads: OnceLock::new(),
            }
        };
        (0..ring.len()).map(corner).collect()
    }

    /// Whether the line through it and a point leaves its wall to one side.
    fn is_grazed_from(&self, point: Point) -> bool {
        let [a, b] = [self.coming, self.leaving].map(|edge| edge.cross(point - self.at));
        a.min(b) <= IN_LINE && a.max(b) >= -IN_LINE
    }

    /// The directions from it that do not graze its wall, less a little for rounding.
    fn blind_arcs(&self) -> Shadows {
        const SPARED: f64 = 1e-3;
        let mut shadows = Shadows::default();
        let back = self.coming * -1.0;
        let from = self.leaving + self.leaving.right() * SPARED;
        let to = back - back.right() * SPARED;
        if from.cross(to) > 0.0 {
            shadows.cast(from, to);
            shadows.cast(from * -1.0, to * -1.0);
        }
        shadows
    }
}

impl Maze {
    pub(super) fn new(mut walls: Vec<Polygon>, table: &Table) -> Self {
        let corners = walls.iter().flat_map(|wall| Corner::all_of(wall, table));
        let mut corners: Vec<Corner> = corners.collect();
        let edge = |corner: &Corner| Segment(corner.at, corner.next).bounds();
        Self {
            wall_tree: BoxTree::arranging(&mut walls, Polygon::bounds),
            edge_tree: BoxTree::arranging(&mut corners, edge),
            walls,
            corners,
            enclosures: Mutex::default(),
        }
    }

    /// The turning points of the shortest way round the walls, ending with `to`.
    pub(super) fn way(&self, from: Point, to: Point, table: &Table) -> Option<Vec<Point>> {
        let [firsts, mut lasts] = [from, to].map(|end| {
            let mut corners = self.seen_from(end, Shadows::default());
            corners.retain(|&corner| self.is_clear(Segment(end, self.corners[corner].at), table));
            corners
        });
        lasts.sort_unstable();
        if lasts.is_empty() || self.is_known_to_part(&firsts, &lasts) {
            return None;
        }
        let mut way = vec![from];
        for point in self.search([from, to], &firsts, &lasts, table)? {
            // A corner that the way goes straight past is no turning point.
            while let [.., before, last] = way[..]
                && Segment(before, point).nearest(last).distance(last) < EPSILON / 2.0
            {
                way.pop();
            }
            way.push(point);
        }
        Some(way.split_off(1))
    }

    fn is_known_to_part(&self, firsts: &[usize], lasts: &[usize]) -> bool {
        let enclosures = self.enclosures.lock();
        let enclosures = enclosures.unwrap_or_else(PoisonError::into_inner);
        enclosures.iter().any(|is_within| {
            firsts.iter().all(|&corner| is_within[corner])
                && !lasts.iter().any(|&corner| is_within[corner])
        })
    }

    /// A* from one of the `firsts` to one of the `lasts`, which are in order.
    fn search(
        &self,
        [from, to]: [Point; 2],
        firsts: &[usize],
        lasts: &[usize],
        table: &Table,
    ) -> Option<Vec<Point>> {
        const MOST_ENCLOSURES: usize = 16;
        let distance =
            |corner: usize, end: Point| millionths(self.corners[corner].at.distance(end));
        let mut spent = vec![u64::MAX; self.corners.len()];
        let mut came_from = vec![None; self.corners.len()];
        let mut waiting = BinaryHeap::new();
        for &first in firsts {
            spent[first] = distance(first, from);
            waiting.push(Reverse((spent[first] + distance(first, to), first)));
        }
        while let Some(Reverse((estimate, here))) = waiting.pop() {
            if estimate > spent[here] + distance(here, to) {
                continue;
            }
            // From a corner that sees the goal the estimate is exact, and no other is less.
            if lasts.binary_search(&here).is_ok() {
                let back = std::iter::successors(Some(here), |&corner| came_from[corner]);
                let mut way: Vec<Point> = back.map(|corner| self.corners[corner].at).collect();
                way.reverse();
                way.push(to);
                return Some(way);
            }
            for lead in self.leads(here) {
                let cost = spent[here] + lead.cost;
                let leg = || Segment(self.corners[here].at, self.corners[lead.to].at);
                if cost < spent[lead.to]
                    && *lead.is_clear.get_or_init(|| self.is_clear(leg(), table))
                {
                    (spent[lead.to], came_from[lead.to]) = (cost, Some(here));
                    waiting.push(Reverse((cost + distance(lead.to, to), lead.to)));
                }
            }
        }
        let enclosures = self.enclosures.lock();
        let mut enclosures = enclosures.unwrap_or_else(PoisonError::into_inner);
        enclosures.push_front(spent.iter().map(|&cost| cost < u64::MAX).collect());
        enclosures.truncate(MOST_ENCLOSURES);
        None
    }

    fn leads(&self, from: usize) -> &[Lead] {
        let corner = &self.corners[from];
        corner.leads.get_or_init(|| {
            let seen = self.seen_from(corner.at, corner.blind_arcs()).into_iter();
            let seen = seen.map(|to| (to, self.corners[to].at));
            let grazing = seen.filter(|&(_, at)| corner.is_grazed_from(at));
            let lead = |(to, at)| Lead {
                to,
                // The extra millionth prefers the way with fewer bends.
                cost: millionths(corner.at.distance(at)) + 1,
                is_clear: OnceLock::new(),
            };
            grazing.map(lead).collect()
        })
    }

    fn is_clear(&self, leg: Segment, table: &Table) -> bool {
        let is_near = |bounds| leg.may_pass(bounds, SEAM);
        let walls = self.wall_tree.search(is_near);
        let walls = walls.flat_map(|walls| &self.walls[walls]);
        let walls: Vec<&Polygon> = walls.filter(|wall| is_near(wall.bounds())).collect();
        table.is_clear(leg, &walls)
    }

    /// The corners that an eye sees along a line that grazes them, and a few that it only seems to.
    /// One that is just in line behind another may be left out, since that other leads to it.
    fn seen_from(&self, eye: Point, mut shadows: Shadows) -> Vec<usize> {
        // The bits of numbers that are not negative sort as the numbers do.
        let at = |distance: f64, sight: Sight| Reverse((distance.to_bits(), sight));
        let to_box = |Bounds { min, max }: Bounds| {
            eye.distance(Point::new(
                eye.x.clamp(min.x, max.x),
                eye.y.clamp(min.y, max.y),
            ))
        };
        let mut seen = Vec::new();
        let mut ahead = BinaryHeap::from([at(0.0, Sight::Branch(BoxTree::ROOT))]);
        while let Some(Reverse((_, sight))) = ahead.pop() {
            match sight {
                Sight::Branch(index) => {
                    let branch = self.edge_tree.branch(index);
                    if to_box(branch.bounds) > IN_LINE && shadows.hide_all(branch.bounds, eye) {
                        continue;
                    }
                    if let Some(halves) = self.edge_tree.halves(index) {
                        let distance = |half| to_box(self.edge_tree.branch(half).bounds);
                        ahead.extend(halves.map(|half| at(distance(half), Sight::Branch(half))));
                        continue;
                    }
                    for index in branch.things.clone() {
                        let corner = &self.corners[index];
                        let distance = eye.distance(corner.at);
                        if corner.is_on_ways && distance > EPSILON && corner.is_grazed_from(eye) {
                            ahead.push(at(distance, Sight::Corner(index)));
                        }
                        // Only an edge that faces the eye hides anything that another does not.
                        if corner.leaving.cross(eye - corner.at) < -IN_LINE {
                            let far_end = distance.max(eye.distance(corner.next));
                            ahead.push(at(far_end + SEAM, Sight::Edge(index)));
                        }
                    }
                }
                Sight::Corner(index) if shadows.hide(self.corners[index].at - eye) => {}
                Sight::Corner(index) => seen.push(index),
                Sight::Edge(index) => {
                    let corner = &self.corners[index];
                    shadows.cast(corner.next - eye, corner.at - eye);
                }
            }
        }
        seen
    }
}
