//! What an automatic commander makes for on a table when no way leads to its first choice.

use sandtable_model::Point;

/// The goal that each part of the table was given, so that a whole army which is cut off from many
/// goals tries each of them once.
#[derive(Clone, Debug, Default)]
pub(crate) struct SecondChoices(Vec<Part>);

#[derive(Clone, Copy, Debug)]
struct Part {
    /// Where the first unit to ask stood.
    start: Point,
    goal: Option<Point>,
}

impl SecondChoices {
    /// The goal of a unit at `start`: that of the units which it could join, or else the first of
    /// `goals` that it can reach.
    pub(crate) fn find(
        &mut self,
        start: Point,
        goals: impl FnOnce() -> Vec<Point>,
        can_reach: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let is_same = |part: &&Part| can_reach(part.goal.unwrap_or(part.start));
        if let Some(part) = self.0.iter().find(is_same) {
            return part.goal;
        }
        let goal = goals().into_iter().find(|&goal| can_reach(goal));
        self.0.push(Part { start, goal });
        goal
    }
}

/// The points, with the nearest to `start` first.
pub(crate) fn nearest_first(start: Point, points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut points: Vec<Point> = points.collect();
    points.sort_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
    points
}
