//! When the battle starts and ends, and when units come and go.

use schemars::JsonSchema;
use serde::Deserialize;

use super::clock::TimeSource;
use super::{Seconds, Time, Vlb, codes};
use crate::codes::{CONFLICTING_KEYS, INCOMPLETE_ENTRY};
use crate::key_path::At;
use crate::link::{FORCES, Linker, SCENARIO};
use crate::source::Source;
use crate::source::forces::When;
use crate::{List, Problems, Turn, UnitIx};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hours {
    /// The time of day at which the battle starts, on the 24-hour clock.
    start: TimeSource,
    /// The time at which it ends, unless `turns` bounds have passed first. After midnight the
    /// hours run on from "24:00".
    pub(crate) end: TimeSource,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Moment {
    /// The time of day at which it happens.
    pub(crate) time: Option<TimeSource>,
    /// The bound at whose start it happens, in place of `time`.
    pub(crate) turn: Option<Turn>,
}

impl When for Moment {
    fn turn(&self) -> Option<Turn> {
        self.turn
    }
}

/// Everything that the scenario fixes by the clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timetable {
    /// When the battle starts.
    pub start: Time,
    /// When it ends at the latest.
    pub end: Time,
    /// When each unit comes on, if that is timed by the clock.
    pub arrivals: List<UnitIx, Option<Time>>,
    /// When each unit is withdrawn, if that is timed by the clock.
    pub departures: List<UnitIx, Option<Time>>,
}

pub(super) fn link(source: &Source<Vlb>, linker: &mut Linker<'_, Vlb>) -> Timetable {
    let (hours, problems) = (&source.scenario.own, &mut *linker.problems);
    let start = hours.start.link(SCENARIO.key("start"), problems);
    let mut timetable = Timetable {
        start: start.unwrap_or_default(),
        end: Time::NEVER,
        arrivals: List::new(),
        departures: List::new(),
    };
    let end = timetable.time(&hours.end, SCENARIO.key("end"), problems);
    timetable.end = end.unwrap_or(Time::NEVER);
    if timetable.end == timetable.start {
        let empty = codes::TIME_TOO_EARLY.at(SCENARIO.key("end"), "the battle ends as it starts");
        problems.report(empty.given(SCENARIO.key("start")).help("let it end later"));
    }
    for unit in &linker.world.units {
        let at = FORCES.key("units").key(&unit.id);
        let entry = source.forces.units.get(&unit.id);
        let arrives = entry.and_then(|entry| entry.arrives.as_ref());
        let arrives = arrives.and_then(|a| timetable.moment(&a.when, at.key("arrives"), problems));
        let leaves = entry.and_then(|entry| entry.leaves.as_ref());
        let leaves = leaves.and_then(|when| timetable.moment(when, at.key("leaves"), problems));
        if let (Some(arrives), Some(leaves)) = (arrives, leaves)
            && leaves <= arrives
        {
            let message = format!("the unit leaves at {leaves}, but arrives at {arrives}");
            let early = CONFLICTING_KEYS.at(at.key("leaves"), message);
            problems.report(early.help("let it leave later than it arrives"));
        }
        timetable.arrivals.push(arrives);
        timetable.departures.push(leaves);
    }
    timetable
}

impl Timetable {
    /// Links a time that must not be before the start.
    pub(super) fn time(
        &self,
        source: &TimeSource,
        at: At<'_>,
        problems: &mut Problems,
    ) -> Option<Time> {
        let time = source.link(at, problems)?;
        if time >= self.start {
            return Some(time);
        }
        let afternoon = time + Seconds(12 * 3600);
        let help = if afternoon >= self.start {
            format!("the clock has 24 hours: did you mean \"{afternoon}\"?")
        } else {
            let tomorrow = time + Seconds(24 * 3600);
            format!("for that time on the next day, write \"{tomorrow}\"")
        };
        let message = format!("{time} is before the battle starts, at {}", self.start);
        let early = codes::TIME_TOO_EARLY.at(at, message);
        problems.report(early.given(SCENARIO.key("start")).help(help));
        None
    }

    fn moment(&self, moment: &Moment, at: At<'_>, problems: &mut Problems) -> Option<Time> {
        let fault = match (&moment.time, moment.turn) {
            (Some(time), None) => return self.time(time, at.key("time"), problems),
            (None, Some(_)) => return None,
            (Some(_), Some(_)) => CONFLICTING_KEYS.at(at, "this has both a `time` and a `turn`"),
            (None, None) => INCOMPLETE_ENTRY.at(at, "this has neither a `time` nor a `turn`"),
        };
        problems.report(fault.help("give it one of the two"));
        None
    }
}
