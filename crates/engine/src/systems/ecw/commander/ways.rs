//! The way that the automatic commander finds for a unit, past obstacles that it can never cross.

use sandtable_model::board::{Feature, Segment, Shape};
use sandtable_model::{Point, UnitIx};

use crate::systems::ecw::Now;

/// The turning points of a unit's way to a goal, or to the opening that it must first pass.
pub(super) fn toward(unit: UnitIx, goal: Point, now: Now<'_>) -> Option<Vec<Point>> {
    let (scenario, here) = (now.scenario, now.place_of(unit)?);
    let obstacles = scenario.board.obstacles(Segment(here, goal));
    let mut lines = obstacles.into_iter().map(|(_, line)| line);
    let stage = match lines.find(|line| scenario.crossing_cost(unit, line.terrain).is_none()) {
        Some(barrier) => opening(barrier, Segment(here, goal), now)?,
        None => goal,
    };
    let closed = (now.world).closed_regions(now.side_of(unit), now.field.turn);
    scenario.board.route(here, stage, closed)
}

/// The point just beyond the handiest gap in a barrier or, if it has none, round one of its ends.
fn opening(barrier: &Feature, Segment(here, goal): Segment, now: Now<'_>) -> Option<Point> {
    let detour = |opening: &Point| here.distance(*opening) + opening.distance(goal);
    let shorter = |a: &Point, b: &Point| detour(a).total_cmp(&detour(b));
    let gaps = barrier.gaps.iter().map(|gap| gap.at);
    let ends = || ends(barrier).filter(|&end| now.board().holds(end));
    let opening = gaps.min_by(shorter).or_else(|| ends().min_by(shorter))?;
    Some(Segment(here, opening).at(here.distance(opening) + 1.0))
}

/// A point a little past each end of a line that is not a ring.
fn ends(barrier: &Feature) -> impl Iterator<Item = Point> {
    const CLEARANCE: f64 = 1.0;
    let points = match &barrier.shape {
        Shape::Line(line) if line.points().first() != line.points().last() => line.points(),
        _ => &[],
    };
    let first = points
        .first_chunk()
        .map(|&[end, inner]| Segment(inner, end));
    let last = points.last_chunk().map(|&[inner, end]| Segment(inner, end));
    let outward = first.into_iter().chain(last);
    outward.map(|piece| piece.at(piece.length() + CLEARANCE))
}
