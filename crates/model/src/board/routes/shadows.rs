//! The directions in which an eye's view is already blocked.

use crate::board::{Bounds, Point};

const FULL_TURN: f64 = 4.0;
const HALF_TURN: f64 = FULL_TURN / 2.0;

/// A direction as a number from 0 to [`FULL_TURN`] that grows to the right. It is no angle, but it is
/// in the order of the angles, and far cheaper.
fn direction(Point { x, y }: Point) -> f64 {
    let share = x / (x.abs() + y.abs());
    if y >= 0.0 { 1.0 - share } else { 3.0 + share }
}

/// Ranges of directions, with their ends. They are apart and in order.
#[derive(Default)]
pub(super) struct Shadows(Vec<(f64, f64)>);

impl Shadows {
    /// Blocks the view from one step rightward to another, through less than half a turn.
    pub(super) fn cast(&mut self, from: Point, to: Point) {
        let (from, to) = (direction(from), direction(to));
        if from <= to {
            self.add(from, to);
        // Rounding can put the ends of a sliver in the wrong order.
        } else if from - to > HALF_TURN / 2.0 {
            self.add(from, FULL_TURN);
            self.add(0.0, to);
        }
    }

    fn add(&mut self, from: f64, to: f64) {
        let first = self.0.partition_point(|shadow| shadow.1 < from);
        let end = self.0.partition_point(|shadow| shadow.0 <= to);
        let met = self.0[first..end].iter();
        let joined = met.fold((from, to), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        self.0.splice(first..end, [joined]);
    }

    fn cover(&self, from: f64, to: f64) -> bool {
        let first = self.0.partition_point(|shadow| shadow.1 < to);
        self.0.get(first).is_some_and(|shadow| shadow.0 <= from)
    }

    /// Whether they hide what is at the end of a step from the eye.
    pub(super) fn hide(&self, step: Point) -> bool {
        self.cover(direction(step), direction(step))
    }

    /// Whether they hide the whole of a rectangle that the eye is outside.
    pub(super) fn hide_all(&self, Bounds { min, max }: Bounds, eye: Point) -> bool {
        let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        let mut directions = corners.map(|corner| direction(corner - eye));
        directions.sort_unstable_by(f64::total_cmp);
        // It lies across the direction from which the others are counted, or it does not.
        let is_across = min.x > eye.x && min.y < eye.y && max.y >= eye.y;
        match is_across {
            true => self.cover(0.0, directions[1]) && self.cover(directions[2], FULL_TURN),
            false => self.cover(directions[0], directions[3]),
        }
    }
}
