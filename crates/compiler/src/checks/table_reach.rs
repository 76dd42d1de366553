//! Whether any unit can get to an objective on a table, with no enemy or slow ground in its way, and
//! whether a side can get to anything at all.

use sandtable_model::board::{Feature, Segment, Table};
use sandtable_model::{Degrees, Objective, Point, SideIx, World};

use super::cut_off::Goal;

/// Finding routes is slow. An objective with more units than this in range is taken as reachable.
const MOST_ROUTES: usize = 64;
/// The bearings at which an objective's circle is tried, when its centre is walled off.
const APPROACHES: u16 = 16;
/// A way that ends this near to a line leads up to it, not over it.
pub(crate) const BRINK: f64 = 1e-5;

/// Where a unit starts, and how far it can go in the whole game.
pub(crate) struct Range<'t> {
    pub(crate) side: SideIx,
    pub(crate) from: Point,
    pub(crate) length: f64,
    /// Lines that cut the table in two, and that it can never cross.
    pub(crate) barriers: Vec<&'t Feature>,
}

impl Range<'_> {
    /// Any way between the two parts of a table crosses their border an odd number of times.
    fn is_cut_off_from(&self, goal: Point) -> bool {
        let leg = Segment(self.from, goal);
        self.barriers.iter().any(|line| {
            let crossings = line.crossings(leg).into_iter();
            crossings
                .filter(|crossing| crossing.distance < leg.length() - BRINK)
                .count()
                % 2
                == 1
        })
    }
}

pub(crate) fn is_reachable(objective: &Objective, table: &Table, ranges: &[Range<'_>]) -> bool {
    let Ok(centre) = Point::try_from(objective.at) else {
        return true;
    };
    let (radius, rim) = (objective.radius, rim(centre, objective.radius));
    // A way to the centre may stop at the rim, and one to the rim may stop between two tries.
    let between_tries = std::f64::consts::PI * radius / f64::from(APPROACHES);
    let goals = [(centre, radius)]
        .into_iter()
        .chain(rim.map(|goal| (goal, between_tries)));

    let is_in_range = |range: &&Range<'_>| {
        let is_open = |(goal, _)| table.holds(goal) && !range.is_cut_off_from(goal);
        range.from.distance(centre) - radius <= range.length && goals.clone().any(is_open)
    };
    let mut in_range = ranges.iter().filter(is_in_range).enumerate();
    in_range.any(|(tried, range)| {
        let gets_to = |(goal, spared)| {
            !range.is_cut_off_from(goal)
                && way_length(table, range.from, goal)
                    .is_some_and(|way| way - spared <= range.length)
        };
        tried == MOST_ROUTES || range.from.distance(centre) <= radius || goals.clone().any(gets_to)
    })
}

fn rim(centre: Point, radius: f64) -> impl Iterator<Item = Point> + Clone {
    let bearings = (0..APPROACHES).map(|step| 360.0 * f64::from(step) / f64::from(APPROACHES));
    bearings.map(move |bearing| centre + Point::toward(Degrees(bearing)) * radius)
}

/// Whether a side has units that can move, and none of them could ever get to one of its `goals`.
pub(crate) fn is_cut_off(
    side: SideIx,
    goals: &[Goal<'_>],
    ranges: &[Range<'_>],
    table: &Table,
    world: &World,
) -> bool {
    /// Each costs a route to every goal. A side in more parts than this is taken not to be cut off.
    const MOST_PARTS: usize = 8;
    let gets_to = |range: &Range<'_>, goal: Point| {
        let closed = world.surely_closed(side, world.turns);
        !range.is_cut_off_from(goal) && table.route(range.from, goal, closed).is_some()
    };
    let meets = |range: &Range<'_>, goal: &Goal<'_>| {
        let centre = world.board.centre(goal.at());
        gets_to(range, centre)
            || matches!(goal, Goal::Objective(objective)
                if rim(centre, objective.radius).any(|point| gets_to(range, point)))
    };
    // One unit stands for all that it could join and that the same lines stop.
    let mut parts: Vec<&Range<'_>> = Vec::new();
    for range in ranges
        .iter()
        .filter(|range| range.side == side && range.length > 0.0)
    {
        let is_same = |part: &&Range<'_>| {
            let [own, theirs] = [range, part].map(|one| one.barriers.iter().map(|line| &line.id));
            own.eq(theirs) && gets_to(part, range.from)
        };
        if parts.iter().any(is_same) {
            continue;
        }
        if parts.len() == MOST_PARTS || goals.iter().any(|goal| meets(range, goal)) {
            return false;
        }
        parts.push(range);
    }
    !parts.is_empty()
}

fn way_length(table: &Table, from: Point, to: Point) -> Option<f64> {
    let way = table.route(from, to, std::iter::empty())?;
    let legs = [from].into_iter().chain(way.iter().copied()).zip(&way);
    Some(legs.map(|(start, &end)| start.distance(end)).sum())
}
