//! The line between two moving units: what blocks it, and when its length or its view next changes.
//!
//! Both ends move straight and evenly. So the moments at which it reaches a given length, or
//! sweeps over a corner, are the roots of quadratics, and nothing is found by stepping.

use sandtable_model::Point;
use sandtable_model::board::{Bounds, Segment, Shape};

/// What a distance may be out by and still count as reached.
const SLACK_YARDS: f64 = 1e-6;
/// A root this near a tick may fall either side of it, so both that tick and the next are tried.
const SLACK_SECONDS: f64 = 1e-3;

/// So few corners are looked at sooner than the edges near a line are found.
const FEW_CORNERS: usize = 16;

/// Whether two points so far apart are within `range`.
pub(super) fn is_within(distance: f64, range: f64) -> bool {
    distance <= range + SLACK_YARDS
}

/// Whether a shape hides the ends of a line from each other. An area hides nothing that is in it.
pub(super) fn blocks(shape: &Shape, line: Segment) -> bool {
    let side = |corner: &Point| (line.1 - line.0).cross(*corner - line.0) > 0.0;
    let corners = corners(shape);
    if corners.len() <= FEW_CORNERS && corners.windows(2).all(|two| side(&two[0]) == side(&two[1]))
    {
        return false;
    }
    match shape {
        Shape::Area(area) => {
            !area.holds(line.0) && !area.holds(line.1) && area.stretches(line).next().is_some()
        }
        Shape::Line(screen) => {
            let short_of_the_end = line.length() - SLACK_YARDS;
            let crossings = screen.crossings(line);
            crossings
                .iter()
                .any(|crossing| crossing.distance < short_of_the_end)
        }
    }
}

fn corners(shape: &Shape) -> &[Point] {
    match shape {
        Shape::Area(area) => area.corners(),
        Shape::Line(line) => line.points(),
    }
}

/// Of the ranges that matter to two units, those on either hand of their distance. No other can be
/// the first to be passed.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    distance: f64,
    inner: f64,
    outer: f64,
}

impl Bracket {
    pub(super) fn round(distance: f64) -> Self {
        Self {
            distance,
            inner: f64::NEG_INFINITY,
            outer: f64::INFINITY,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, range: f64) {
        let is_within = is_within(self.distance, range);
        if is_within && range < self.outer {
            self.outer = range;
        }
        if !is_within && range > self.inner {
            self.inner = range;
        }
    }
}

/// Narrows down the next moment at which something may change between two units.
pub(super) struct Forecast {
    line: Segment,
    /// The velocities of its ends.
    speeds: [Point; 2],
    /// The seconds to the soonest change found so far.
    soonest: f64,
    is_found: bool,
}

impl Forecast {
    /// Looks no further ahead than `horizon` seconds.
    pub(super) fn new(line: Segment, speeds: [Point; 2], horizon: f64) -> Self {
        Self {
            line,
            speeds,
            soonest: horizon,
            is_found: false,
        }
    }

    /// The whole ticks until the pair must be looked at again.
    pub(super) fn ticks(&self) -> Option<u32> {
        let ticks = (self.soonest - SLACK_SECONDS).ceil() as u32;
        self.is_found.then_some(ticks.max(1))
    }

    fn line_at(&self, seconds: f64) -> Segment {
        let [near, far] = self.speeds;
        Segment(self.line.0 + near * seconds, self.line.1 + far * seconds)
    }

    /// All that the line sweeps over before the soonest change.
    pub(super) fn swept(&self) -> Bounds {
        let last = self.line_at(self.soonest);
        self.line.bounds().joined(last.bounds())
    }

    /// Takes note of each root of `a t² + b t + c` that is to come and that `matters`.
    #[inline]
    fn solve(&mut self, [a, b, c]: [f64; 3], matters: impl Fn(&Self, f64) -> bool) {
        // Most are too far from 0 to get there in the time.
        let time = self.soonest.abs() + SLACK_SECONDS;
        if c.abs() > (a.abs() * time + b.abs()) * time {
            return;
        }
        let discriminant = b * b - 4.0 * a * c;
        if discriminant < 0.0 {
            return;
        }
        // This form loses no digits when `a` is tiny. A root that does not exist is not finite.
        let q = -0.5 * (b + discriminant.sqrt().copysign(b));
        for root in [q / a, c / q] {
            if root > -SLACK_SECONDS && root < self.soonest && matters(self, root) {
                (self.soonest, self.is_found) = (root, true);
            }
        }
    }

    /// The line's length leaves its bracket.
    #[inline]
    pub(super) fn leaving(&mut self, bracket: Bracket) {
        for range in [bracket.inner, bracket.outer] {
            if range.is_finite() {
                self.range(range);
            }
        }
    }

    /// The ends come within `range` of each other, or part by more.
    #[inline]
    fn range(&mut self, range: f64) {
        let (apart, parting) = (self.line.1 - self.line.0, self.speeds[1] - self.speeds[0]);
        let range = range + SLACK_YARDS;
        let terms = [
            parting.dot(parting),
            2.0 * apart.dot(parting),
            apart.dot(apart) - range * range,
        ];
        self.solve(terms, |_, _| true);
    }

    /// The line sweeps over a corner of a shape, or one of its ends crosses an edge.
    pub(super) fn shape(&mut self, shape: &Shape, bounds: Bounds) {
        let (apart, parting) = (self.line.1 - self.line.0, self.speeds[1] - self.speeds[0]);
        let (ends, speeds) = ([self.line.0, self.line.1], self.speeds);
        let (corners, swept) = (corners(shape), self.swept().grown(1.0));
        for (index, &corner) in corners.iter().enumerate() {
            if !swept.meets(corner.into()) {
                continue;
            }
            let to_corner = corner - ends[0];
            let terms = [
                speeds[0].cross(parting),
                parting.cross(to_corner) - apart.cross(speeds[0]),
                apart.cross(to_corner),
            ];
            self.solve(terms, |forecast, root| {
                let line = forecast.line_at(root);
                is_between(line, corner) && !cuts_through(line, corners, index)
            });
        }
        for (end, speed) in ends.into_iter().zip(speeds) {
            let path = Segment(end, end + speed * self.soonest);
            if speed != Point::default() && path.bounds().grown(1.0).meets(bounds) {
                self.edges(corners, end, speed);
            }
        }
    }

    /// One end crosses an edge between two corners.
    fn edges(&mut self, corners: &[Point], end: Point, speed: Point) {
        // A line has no closing edge, but a needless look does no harm.
        let mut previous = corners.last().copied().unwrap_or_default();
        for &corner in corners {
            let (edge, along) = (Segment(previous, corner), corner - previous);
            let terms = [0.0, along.cross(speed), along.cross(end - previous)];
            self.solve(terms, |_, root| is_between(edge, end + speed * root));
            previous = corner;
        }
    }
}

/// Whether an outline passes clean across a line at one of its corners. Then it crosses the line both
/// before and after that sweeps over the corner, and the view does not change.
fn cuts_through(line: Segment, corners: &[Point], index: usize) -> bool {
    let neighbours = index
        .checked_sub(1)
        .and_then(|last| corners.get(last..index + 2));
    let Some(&[last, corner, next]) = neighbours else {
        return false;
    };
    let along = (line.1 - line.0).direction().unwrap_or_default();
    let [a, b] = [last, next].map(|neighbour| along.cross(neighbour - corner));
    a.min(b) < -SLACK_YARDS && a.max(b) > SLACK_YARDS
}

/// Whether a point that is in line with a segment is on it, give or take rounding.
fn is_between(segment: Segment, point: Point) -> bool {
    (segment.0 - point).dot(segment.1 - point) <= 1e-3
}
