//! Linking the calendar, and the times of day that other keys give.

use super::{Link, SCENARIO};
use crate::calendar::TurnLength;
use crate::clock::TimeSource;
use crate::key_path::At;
use crate::source::scenario::{self, Pace, ScenarioFile};
use crate::{Calendar, Problems, Seconds, Time, codes};

pub(super) fn link<S: Link>(source: &ScenarioFile<S>, problems: &mut Problems) -> Calendar {
    let start = source.start.as_ref();
    let mut calendar = Calendar {
        date: source.date.as_ref().and_then(|date| date.parse().ok()),
        start: start.map(|start| {
            start
                .link(SCENARIO.key("start"), problems)
                .unwrap_or_default()
        }),
        end: None,
        turn_length: None,
    };
    if let Some(length) = source.pace.turn_length() {
        calendar.turn_length = turn_length(length, &calendar, problems);
    }
    if let Some(end) = source.pace.end() {
        calendar.end = Some(Time::NEVER);
        let end = time_from_start(end, SCENARIO.key("end"), &calendar, problems);
        if end == calendar.start {
            let empty =
                codes::TIME_TOO_EARLY.at(SCENARIO.key("end"), "the battle ends as it starts");
            problems.report(empty.given(SCENARIO.key("start")).help("let it end later"));
        }
        calendar.end = end.or(calendar.end);
    }
    calendar
}

fn turn_length(
    source: &scenario::TurnLength,
    calendar: &Calendar,
    problems: &mut Problems,
) -> Option<TurnLength> {
    let at = SCENARIO.key("turn_length");
    let [minutes, hours, days] =
        [source.minutes, source.hours, source.days].map(|part| part.unwrap_or(0));
    let minutes = (days * 24 + hours) * 60 + minutes;
    let lacks = |message, help| codes::INCOMPLETE_ENTRY.at(at, message).help(help);
    let fault = match (source.months, minutes) {
        (None, 0) => lacks(
            "the length of a turn is not given",
            "add `minutes`, `hours`, `days` or `months`",
        ),
        (Some(_), 1..) => codes::CONFLICTING_KEYS
            .at(at, "a turn of whole months has no days, hours or minutes")
            .help("keep either `months` or the others"),
        (Some(_), _) if calendar.date.is_none() => lacks(
            "turns of months need a first month",
            "add `date = 1914-08-01`, or the like",
        )
        .given(SCENARIO.key("date")),
        (Some(months), _) => return Some(TurnLength::Months(months)),
        _ if calendar.start.is_none() && minutes % (24 * 60) != 0 => lacks(
            "turns of hours or minutes need a time to start at",
            "add `start = \"10:00\"`, or the like",
        )
        .given(SCENARIO.key("start")),
        _ => return Some(TurnLength::Fixed(Seconds(minutes * 60))),
    };
    problems.report(fault);
    None
}

/// Reports the key at `at`, which speaks of time, if the scenario has no clock.
pub(super) fn require_clock(
    calendar: &Calendar,
    at: At<'_>,
    problems: &mut Problems,
) -> Option<()> {
    if calendar.has_clock() {
        return Some(());
    }
    let untimed = codes::NO_CLOCK
        .at(at, "the scenario's turns have no time of day")
        .given(SCENARIO.key("start"))
        .given(SCENARIO.key("turn_length"))
        .help("count in turns, or give scenario.toml a `start` and a `turn_length` of minutes, hours or days");
    problems.report(untimed.on_key());
    None
}

/// Links a time that must not be before the start.
pub(crate) fn time_from_start(
    source: &TimeSource,
    at: At<'_>,
    calendar: &Calendar,
    problems: &mut Problems,
) -> Option<Time> {
    require_clock(calendar, at, problems)?;
    let (time, start) = (
        source.link(at, problems)?,
        calendar.start.unwrap_or_default(),
    );
    if time >= start {
        return Some(time);
    }
    let afternoon = time + Seconds(12 * 3600);
    let help = if afternoon >= start {
        format!("the clock has 24 hours: did you mean \"{afternoon}\"?")
    } else {
        let tomorrow = time + Seconds(24 * 3600);
        format!("for that time on the next day, write \"{tomorrow}\"")
    };
    let message = format!("{time} is before the battle starts, at {start}");
    let early = codes::TIME_TOO_EARLY.at(at, message);
    problems.report(early.given(SCENARIO.key("start")).help(help));
    None
}
