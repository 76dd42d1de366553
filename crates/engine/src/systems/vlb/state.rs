//! What VLB keeps besides the field. Places and losses are functions of time, so nothing has to be
//! done to a unit between its own events.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_model::board::Footprint;
use sandtable_model::systems::vlb::{Form, Seconds, Time, Vlb};
use sandtable_model::{Degrees, Linked, List, Point, UnitIx, World};

use super::dispatch::Dispatch;
use super::engagement::Engagement;
use super::fire::Fire;
use super::track::{Motion, Track};
use crate::field::Field;
use crate::table::Floor;

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// The time of the last event.
    pub(super) clock: Time,
    pub(super) bound_began: Time,
    pub(super) troops: List<UnitIx, Troops>,
    /// The bases of the units that are not moving.
    pub(super) floor: Floor,
    /// The orders on their way, by number.
    pub(super) dispatches: BTreeMap<usize, Arc<Dispatch>>,
    /// Every engagement so far, in the order of their starts.
    pub(super) engagements: Vec<Engagement>,
}

impl State {
    pub(super) fn new(scenario: &Linked<Vlb>) -> Self {
        let (world, start) = (&scenario.world, scenario.rules.timetable.start);
        let troops = world.units.iter().zip(&scenario.stats);
        let troops = troops.map(|(unit, stats)| {
            let at = unit.entry_place();
            Troops {
                stood_at: at.map(|at| world.board.centre(at)).unwrap_or_default(),
                facing: unit.facing,
                moving: None,
                crossing_owed: 0.0,
                form: stats.form,
                forming: None,
                task: Task::default(),
                fire: None,
                losses: Losses {
                    full: stats.strength,
                    limit: scenario.rules.breaking_point(stats),
                    total: 0.0,
                    since: start,
                    rate: 0.0,
                },
                garrisons: None,
                is_seen: false,
            }
        });
        Self {
            clock: start,
            bound_began: start,
            troops: troops.collect(),
            floor: Floor::new(world),
            dispatches: BTreeMap::new(),
            engagements: Vec::new(),
        }
    }

    /// Puts a unit's base where it now stands, or lifts it if it is moving or gone.
    pub(super) fn seat(&mut self, unit: UnitIx, world: &World, field: &Field<Point>) {
        let is_at_rest = self.troops[unit].moving.is_none() && field.units[unit].at.is_some();
        let base = is_at_rest.then(|| self.base(unit, self.clock, world));
        self.floor.set(unit, base.flatten());
    }

    pub(super) fn base(&self, unit: UnitIx, time: Time, world: &World) -> Option<Footprint> {
        let (troops, size) = (&self.troops[unit], world.units[unit].base?);
        Some(Footprint::new(
            size,
            troops.at(time),
            Point::toward(troops.facing_at(time)),
        ))
    }
}

/// Why a unit is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    March,
    Charge(UnitIx),
    FallBack(UnitIx),
}

/// What is left of a unit's orders, in the order in which it does them.
#[derive(Clone, Debug, Default)]
pub(super) struct Task {
    pub(super) form: Option<Form>,
    /// Empty while the unit is on the march, when its track has the way.
    pub(super) way: Vec<Point>,
    pub(super) deploy: Option<Form>,
    pub(super) face: Option<Degrees>,
    pub(super) leave: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Troops {
    /// Where it last stood still, or will come on.
    pub(super) stood_at: Point,
    pub(super) facing: Degrees,
    pub(super) moving: Option<(Gait, Arc<Track>)>,
    /// The seconds that were left of a crossing when it stopped in that.
    crossing_owed: f64,
    pub(super) form: Form,
    /// The formation that it is changing into, and when it will be done.
    pub(super) forming: Option<(Form, Time)>,
    pub(super) task: Task,
    pub(super) fire: Option<Fire>,
    pub(super) losses: Losses,
    /// The built-up area that it holds, by its place among the table's features.
    pub(super) garrisons: Option<usize>,
    /// Whether the enemy has it in sight.
    pub(super) is_seen: bool,
}

impl Troops {
    pub(super) fn gait(&self) -> Option<Gait> {
        self.moving.as_ref().map(|&(gait, _)| gait)
    }

    pub(super) fn track(&self) -> Option<&Track> {
        self.moving.as_ref().map(|(_, track)| &**track)
    }

    /// Whether it is neither moving nor changing formation.
    pub(super) fn is_standing(&self) -> bool {
        self.moving.is_none() && self.forming.is_none()
    }

    pub(super) fn is_falling_back(&self) -> bool {
        matches!(self.gait(), Some(Gait::FallBack(_)))
    }

    pub(super) fn motion(&self, time: Time) -> Motion {
        let track = self.track();
        track.map_or(Motion::rest(self.stood_at), |track| track.motion(time))
    }

    #[inline]
    pub(super) fn at(&self, time: Time) -> Point {
        self.motion(time).at(time)
    }

    /// A step of a yard the way that it is going, even while an obstacle holds it up, or none if it stands.
    pub(super) fn course(&self, time: Time) -> Point {
        self.track()
            .and_then(|track| track.next_step(time))
            .unwrap_or_default()
    }

    /// Troops that fall back keep their front to the enemy.
    pub(super) fn facing_at(&self, time: Time) -> Degrees {
        let track = self.track().filter(|_| !self.is_falling_back());
        let heading = track.and_then(|track| track.heading(time));
        heading.unwrap_or(self.facing)
    }

    /// The seconds that it still needs to get over an obstacle, whatever it is now told to do.
    pub(super) fn crossing_left(&self, time: Time) -> f64 {
        self.track()
            .map_or(self.crossing_owed, |track| track.pause_left(time))
    }

    /// Stops where it is. The rest of a march goes back into its task.
    pub(super) fn halt(&mut self, time: Time) {
        self.crossing_owed = self.crossing_left(time);
        (self.stood_at, self.facing) = (self.at(time), self.facing_at(time));
        if let Some((Gait::March, track)) = self.moving.take() {
            self.task.way = track.way[track.reached(time)..].to_vec();
        }
    }
}

/// A unit's casualties: those totalled so far, and the rate since.
#[derive(Clone, Copy, Debug)]
pub(super) struct Losses {
    full: u32,
    /// Its breaking point, in men.
    pub(super) limit: u32,
    total: f64,
    pub(super) since: Time,
    /// In men a minute.
    pub(super) rate: f64,
}

impl Losses {
    fn exactly(&self, time: Time) -> f64 {
        // The last tick of a firefight must not take a unit past its breaking point.
        let to_fire = self.rate * (time - self.since).minutes();
        (self.total + to_fire).min(self.total.max(self.limit.into()))
    }

    pub(super) fn men_lost(&self, time: Time) -> u32 {
        ((self.exactly(time) + 0.5) as u32).min(self.full)
    }

    pub(super) fn men_left(&self, time: Time) -> u32 {
        self.full - self.men_lost(time)
    }

    /// How far it is toward its breaking point, from 0 to 1.
    pub(super) fn wear(&self, time: Time) -> f64 {
        (f64::from(self.men_lost(time)) / f64::from(self.limit)).min(1.0)
    }

    /// The casualties that it will still stand, over those that it takes a minute.
    pub(super) fn breaks_at(&self) -> Time {
        match f64::from(self.limit) - self.total {
            ..=0.0 => self.since,
            left => self.since + Seconds::covering(left * 60.0 / self.rate),
        }
    }

    /// Totals the fire so far, and takes off `men` who have been replaced.
    pub(super) fn make_good(&mut self, time: Time, men: u32) {
        (self.total, self.since) = ((self.exactly(time) - f64::from(men)).max(0.0), time);
    }

    /// Totals the fire so far, adds `men`, and goes on at a new rate.
    #[must_use]
    pub(super) fn totalled(&self, time: Time, men: u32, rate: f64) -> Self {
        Self {
            total: self.exactly(time) + f64::from(men),
            since: time,
            rate,
            ..*self
        }
    }
}
