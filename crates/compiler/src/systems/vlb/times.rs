//! What cannot happen before the battle ends: late arrivals, departures and orders, and distant objectives.

use std::collections::BTreeMap;

use sandtable_model::paths::{ORDERS, SCENARIO};
use sandtable_model::systems::vlb::{Action, Cue, Form, Time, Vlb};
use sandtable_model::{Code, KeyPath, Linked, Problem, Problems, UnitIx};

use crate::checks::absentees::comes_into_play;
use crate::checks::cut_off;
use crate::checks::reach::report_unreachable_by;
use crate::checks::table_reach::{Range, is_cut_off, is_reachable};

pub(super) const TIME_AFTER_END: Code = Code::warning("time-after-end");

pub(super) fn check(scenario: &Linked<Vlb>, problems: &mut Problems) {
    let (world, timetable) = (&scenario.world, &scenario.rules.timetable);
    let [start_at, end_at] = ["start", "end"].map(|key| KeyPath::of(["scenario", key]));
    if problems.is_damaged(&start_at) || problems.is_damaged(&end_at) {
        return;
    }
    let end = timetable.end;
    let departures = world.units.iter().filter_map(|unit| {
        let time = unit
            .leaves_at
            .filter(|&time| time > end && comes_into_play(unit))?;
        Some((unit.leaves_path(world), time))
    });
    let orders = scenario
        .orders
        .iter()
        .filter_map(|planned| match &planned.action {
            Action::Give(order) => match order.cue {
                Cue::At(time) if time > end => {
                    Some((ORDERS.orders.path().index(planned.index), time))
                }
                _ => None,
            },
            Action::Done { .. } => None,
        });
    for (path, time) in BTreeMap::from_iter(departures.chain(orders)) {
        problems.report(late(path, time, end));
    }

    let ranges: Vec<_> = world
        .units
        .keys()
        .filter_map(|unit| range(unit, scenario))
        .collect();
    report_unreachable_by(world, problems, (&end.to_string(), "end"), |objective| {
        is_reachable(objective, &scenario.board, &ranges)
    });
    cut_off::check(world, problems, |side, goals| {
        is_cut_off(side, goals, &ranges, &scenario.board, world)
    });
}

/// The warning for a unit whose arrival by the clock is after the end.
pub(super) fn late_arrival(unit: UnitIx, scenario: &Linked<Vlb>) -> Option<Problem> {
    let (unit, end) = (&scenario.world.units[unit], scenario.rules.timetable.end);
    let time = unit.arrives?.time.filter(|&time| time > end)?;
    Some(late(unit.arrives_path(&scenario.world), time, end))
}

fn late(path: KeyPath, time: Time, end: Time) -> Problem {
    let end_at = SCENARIO.end.path();
    let message = format!("{time} is after the battle ends, at {end}");
    TIME_AFTER_END
        .at(path.key("time"), message)
        .given(KeyPath::of(["scenario", "start"]))
        .given(end_at.clone())
        .related(end_at, "the end")
        .help("make it earlier, or make `end` later")
}

/// Where a unit first stands, and how far it could march in its fastest formation on open ground.
fn range(unit: UnitIx, scenario: &Linked<Vlb>) -> Option<Range<'_>> {
    let (listed, stats) = (&scenario.world.units[unit], &scenario.stats[unit]);
    let (timetable, forms) = (&scenario.rules.timetable, &scenario.rules.forms);
    let at = listed.entry_place()?;
    let from = listed
        .arrives
        .and_then(|arrival| arrival.time)
        .unwrap_or(timetable.start);
    let until = listed.leaves_at.unwrap_or(Time::NEVER);
    let until = Some(until.min(timetable.end)).filter(|&until| until >= from)?;
    let open_to_it = Form::ALL
        .into_iter()
        .filter(|&form| stats.arm.can_take(form));
    let fastest = open_to_it.map(|form| forms[form].speed_percent).max()?;
    let yards = stats.speed.0 * fastest.fraction() * (until - from).minutes();
    Some(Range {
        side: listed.side,
        from: at.try_into().ok()?,
        length: yards,
        barriers: Vec::new(),
    })
}
