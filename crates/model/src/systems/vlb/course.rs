//! How long a way across the table takes.
//!
//! A way is cut at every bend and terrain edge into *legs*, in each of which nothing changes.

use std::fmt;

use super::Vlb;
use crate::board::Segment;
use crate::measures::measure;
use crate::{Linked, Point, Tenths};

measure! {
    /// A distance on the ground.
    Yards(f64), "yards", 0..=100_000
}

measure! {
    /// A rate of movement.
    Pace(f64), "yards a minute", 1..=1_000
}

impl fmt::Display for Yards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} yards", self.0.round())
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} yards a minute", Tenths(self.0))
    }
}

impl Pace {
    /// The seconds that it takes to go so many yards.
    pub fn seconds_for(self, yards: f64) -> f64 {
        yards * 60.0 / self.0
    }
}

/// A straight stretch at one speed, or a pause to cross an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// Where it ends.
    pub to: Point,
    /// How long it takes, exactly.
    pub seconds: f64,
    /// How many points of the way are reached by its end.
    pub reached: usize,
}

impl Linked<Vlb> {
    /// The legs from `from` along `way`, for troops that make `pace` over open ground. They
    /// first `wait` so many seconds, for the rest of a crossing that they had begun.
    pub fn course(&self, from: Point, way: &[Point], pace: Pace, wait: f64) -> Vec<Leg> {
        let pause = Leg {
            to: from,
            seconds: wait,
            reached: 0,
        };
        let goes_on = wait > 0.0 && way.iter().any(|&next| next != from);
        let mut legs = Vec::from_iter(goes_on.then_some(pause));
        let mut here = from;
        for (passed, &next) in way.iter().enumerate() {
            self.cut_into_legs(Segment(here, next), pace, passed, &mut legs);
            here = next;
        }
        legs
    }

    fn cut_into_legs(&self, line: Segment, pace: Pace, passed: usize, legs: &mut Vec<Leg>) {
        let length = line.length();
        // Each cut is a distance along the line, with the minutes spent there.
        let mut cuts = vec![(length, 0.0)];
        let mut going = Vec::new();
        for feature in self.board.features_near(line.bounds()) {
            let Some(area) = feature.area() else { continue };
            for (from, to) in area.stretches(line) {
                cuts.extend([(from, 0.0), (to, 0.0)]);
                going.push((from..to, self.rules.terrain[feature.terrain].speed));
            }
        }
        for (distance, feature) in self.board.obstacles(line) {
            let delay = self.rules.terrain[feature.terrain].delay;
            cuts.push((distance.min(length), delay.0));
        }
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut gone = 0.0;
        for (cut, pause) in cuts {
            let (to, reached) = if cut < length {
                (line.at(cut), passed)
            } else {
                (line.1, passed + 1)
            };
            let underfoot = going.iter().filter(|(span, _)| span.contains(&gone));
            let slowest = underfoot.map(|&(_, speed)| speed).min();
            let share = slowest.map_or(1.0, |speed| speed.fraction());
            let times = [pace.seconds_for(cut - gone) / share, pause * 60.0];
            let times = times.into_iter().filter(|&seconds| seconds > 0.0);
            legs.extend(times.map(|seconds| Leg {
                to,
                seconds,
                reached,
            }));
            gone = cut;
        }
    }
}
