//! Where a moving unit is at any time.
//!
//! A position depends only on the track and the time, never on the events in between.

use sandtable_model::systems::vlb::{Leg, Pace, Time};
use sandtable_model::{Degrees, Point};

/// Movement in a straight line at one speed, which may be none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    from: Point,
    /// The exact moment at `from`, in seconds since midnight.
    since: f64,
    /// In yards a second.
    pub(super) velocity: Point,
    /// The first tick at which it no longer holds.
    pub(super) until: Time,
}

impl Motion {
    pub(super) fn rest(at: Point) -> Self {
        Self {
            from: at,
            since: 0.0,
            velocity: Point::default(),
            until: Time::NEVER,
        }
    }

    pub(super) fn at(&self, time: Time) -> Point {
        self.from + self.velocity * (f64::from(time) - self.since)
    }
}

/// A whole move, timed from start to finish.
#[derive(Debug)]
pub(super) struct Track {
    pub(super) start: Time,
    pub(super) from: Point,
    /// Its turning points, ending with its goal.
    pub(super) way: Vec<Point>,
    pub(super) pace: Pace,
    legs: Vec<(Motion, Leg)>,
}

impl Track {
    /// `None` if the course goes nowhere.
    pub(super) fn new(
        (start, from): (Time, Point),
        way: Vec<Point>,
        pace: Pace,
        course: &[Leg],
    ) -> Option<Self> {
        let (mut here, mut since) = (from, f64::from(start));
        let time = |&leg: &Leg| {
            let motion = Motion {
                from: here,
                since,
                velocity: (leg.to - here) * (1.0 / leg.seconds),
                until: Time::at_or_after(since + leg.seconds),
            };
            (here, since) = (leg.to, since + leg.seconds);
            (motion, leg)
        };
        let track = Self {
            start,
            from,
            way,
            pace,
            legs: course.iter().map(time).collect(),
        };
        (track.end() > start).then_some(track)
    }

    pub(super) fn end(&self) -> Time {
        let last = self.legs.last();
        last.map_or(self.start, |(motion, _)| motion.until)
    }

    pub(super) fn goal(&self) -> Point {
        self.way.last().copied().unwrap_or(self.from)
    }

    pub(super) fn length(&self) -> f64 {
        let legs = self.legs.iter();
        legs.map(|(motion, leg)| motion.from.distance(leg.to)).sum()
    }

    fn legs_done(&self, time: Time) -> usize {
        let is_over = |(motion, _): &(Motion, Leg)| motion.until <= time;
        self.legs.partition_point(is_over)
    }

    pub(super) fn motion(&self, time: Time) -> Motion {
        let leg = self.legs.get(self.legs_done(time));
        leg.map_or(Motion::rest(self.goal()), |&(motion, _)| motion)
    }

    /// The seconds that are left of any pause that it is in.
    pub(super) fn pause_left(&self, time: Time) -> f64 {
        let leg = self.legs.get(self.legs_done(time));
        let pause = leg.filter(|(motion, leg)| motion.from == leg.to);
        pause.map_or(0.0, |(motion, leg)| {
            (motion.since + leg.seconds - f64::from(time)).max(0.0)
        })
    }

    /// The way that the unit is going, or will when its pause is over.
    pub(super) fn next_step(&self, time: Time) -> Option<Point> {
        let mut ahead = self.legs[self.legs_done(time)..].iter();
        ahead.find_map(|(motion, leg)| (leg.to - motion.from).direction())
    }

    /// A point on the ground being crossed, which is clear of its edges.
    pub(super) fn underfoot(&self, time: Time) -> Point {
        let leg = self.legs.get(self.legs_done(time));
        leg.map_or(self.goal(), |(motion, leg)| (motion.from + leg.to) * 0.5)
    }

    /// How many points of the way have been reached.
    pub(super) fn reached(&self, time: Time) -> usize {
        match self.legs_done(time) {
            0 => 0,
            done if done == self.legs.len() => self.way.len(),
            done => self.legs[done - 1].1.reached,
        }
    }

    /// Whether it has passed a turning point in the second that ends at `time`.
    pub(super) fn turns_at(&self, time: Time) -> bool {
        let earlier = self.legs.partition_point(|(motion, _)| motion.until < time);
        self.reached(time)
            > earlier
                .checked_sub(1)
                .map_or(0, |last| self.legs[last].1.reached)
    }

    /// The way that the unit is going, or last went.
    pub(super) fn heading(&self, time: Time) -> Option<Degrees> {
        let mut begun = self.legs.iter().take(self.legs_done(time) + 1).rev();
        let step = begun.find_map(|(motion, leg)| (leg.to - motion.from).direction());
        step.map(Point::bearing)
    }
}
