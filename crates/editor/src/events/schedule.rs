//! What a scenario has in store, as the rows of a timeline: when each thing is due, and what it
//! waits for.
//!
//! A *place* on the axis counts turns from 0 or, where turns are bounds, minutes from the start.

use std::collections::BTreeSet;

use sandtable_model::paths::{FORCES, MAP, SCENARIO};
use sandtable_model::{
    Clause, EventIx, FormationIx, KeyPath, List, ScenarioEvent, Seconds, SideIx, Span, Time, Turn,
    Unit, When, World,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Event,
    Arrival(SideIx),
    Withdrawal(SideIx),
    Opening,
}

pub(super) struct Row {
    pub sort: Sort,
    pub name: String,
    /// The entry that it is written on, if it has one of its own.
    pub path: Option<KeyPath>,
    /// `None` if it can never happen.
    pub due: Option<Due>,
    /// How far along the axis its effect lasts.
    pub lasts: Option<f64>,
    event: Option<EventIx>,
    awaited: Vec<EventIx>,
    /// The rows of the events that it waits for.
    pub waits_for: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Due {
    /// The first place at which it can happen.
    pub soonest: f64,
    /// Whether it happens there in every game that lasts so long.
    pub is_certain: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Axis<'w>(pub &'w World);

impl Axis<'_> {
    /// The start and the end, if it counts minutes.
    fn hours(self) -> Option<(Time, Time)> {
        self.0.calendar.start.zip(self.0.calendar.end)
    }

    pub(super) fn length(self) -> f64 {
        let minutes = self.hours().map(|(start, end)| (end - start).minutes());
        minutes.unwrap_or(self.0.turns.0.into()).max(1.0)
    }

    /// No bound has a set time, so any may open at the start.
    fn of_turn(self, turn: Turn) -> Due {
        let is_certain = self.hours().is_none() || turn == Turn::FIRST;
        let soonest = if is_certain {
            f64::from(turn.0) - 1.0
        } else {
            0.0
        };
        Due {
            soonest,
            is_certain,
        }
    }

    fn of_time(self, time: Time) -> Due {
        let soonest = match self.hours() {
            Some((start, _)) => (time - start).minutes(),
            None => (self.0.calendar.turn_at(time)).map_or(0.0, |turn| self.of_turn(turn).soonest),
        };
        Due {
            soonest,
            is_certain: true,
        }
    }

    fn of_span(self, span: Span) -> Option<f64> {
        match span {
            Span::Turns(turns) => self.hours().is_none().then_some(turns.0.into()),
            Span::Time(time) => Some(self.of_time(self.0.calendar.start? + time).soonest),
        }
    }

    /// What a place is called: "turn 3", with the calendar's name if there is one, or a time.
    pub(super) fn names(self, place: f64) -> (String, Option<String>) {
        match self.hours() {
            Some((start, _)) => {
                let time = start + Seconds::covering(place * 60.0);
                (self.0.calendar.name_at(time), None)
            }
            None => {
                let turn = Turn(place as u32 + 1);
                (format!("turn {turn}"), self.0.calendar.name_of(turn))
            }
        }
    }

    /// The places to label, of which there are no more than `most`.
    pub(super) fn ticks(self, most: usize) -> Vec<f64> {
        let steps = [1, 2, 5, 10, 15, 30, 60, 120, 240, 600, 2_000, 10_000];
        let fits = |step: &usize| self.length() / *step as f64 <= most as f64;
        let step = steps.into_iter().find(fits).unwrap_or(10_000);
        let places = (0..self.length().ceil() as usize).step_by(step);
        places.map(|place| place as f64).collect()
    }

    /// When a condition can first hold, given when the events before it are due.
    fn of_condition(self, when: &When, events: &List<EventIx, Option<Due>>) -> Due {
        let unknown = Due {
            soonest: 0.0,
            is_certain: false,
        };
        let of_clause = |clause: &Clause| match *clause {
            Clause::FromTurn(turn) => self.of_turn(turn),
            Clause::FromTime(time) => self.of_time(time),
            Clause::ByTurn(_) | Clause::ByTime(_) => self.of_turn(Turn::FIRST),
            Clause::After(event, turns, time) => events[event].map_or(unknown, |before| {
                let by_turns = self.of_span(Span::Turns(turns));
                let by_clock = self.of_span(Span::Time(time)).unwrap_or_default();
                Due {
                    soonest: before.soonest + by_turns.unwrap_or_default().max(by_clock),
                    is_certain: before.is_certain && (by_turns.is_some() || turns.0 == 0),
                }
            }),
            Clause::Any(ref choices) => (choices.iter())
                .map(|choice| self.of_condition(choice, events))
                .min_by(|one, other| one.soonest.total_cmp(&other.soonest))
                .unwrap_or(unknown),
            _ => unknown,
        };
        let clauses = when.clauses.iter().map(of_clause);
        clauses.fold(self.of_turn(Turn::FIRST), |all, one| Due {
            soonest: all.soonest.max(one.soonest),
            is_certain: all.is_certain && one.is_certain,
        })
    }

    fn of_events(self) -> List<EventIx, Option<Due>> {
        let mut all: List<EventIx, Option<Due>> = vec![None; self.0.events.len()].into();
        for &index in &self.0.event_order {
            let (event, soonest) = (&self.0.events[index], self.0.soonest(Some(index)));
            let due = self.of_condition(&event.when, &all);
            let is_left_to_luck = event.chance.is_some_and(|chance| chance.0 < 100);
            all[index] = soonest.map(|turn| Due {
                soonest: due.soonest.max(self.of_turn(turn).soonest),
                is_certain: due.is_certain && !is_left_to_luck && !event.waits_for_card,
            });
        }
        all
    }
}

/// The rows in the order in which they are due, but with each below the event that it waits for.
pub(super) fn rows(world: &World) -> Vec<Row> {
    let (axis, mut rows) = (Axis(world), Vec::new());
    let events = axis.of_events();
    let of_event = |(index, event): (EventIx, &ScenarioEvent)| Row {
        sort: Sort::Event,
        name: event.name.clone(),
        path: event.is_listed.then(|| SCENARIO.events.key(&event.id)),
        due: events[index],
        lasts: (event
            .lasts
            .or(event.surprise.map(|surprise| surprise.lasts)))
        .and_then(|span| axis.of_span(span)),
        event: Some(index),
        awaited: event.when.events().collect(),
        waits_for: Vec::new(),
    };
    rows.extend(world.events.iter_enumerated().map(of_event));

    type Timing = (Option<Turn>, Option<Time>, Option<EventIx>);
    let mut add = |sort, name: String, path, (turn, time, event): Timing| {
        let due = (event.and_then(|event| events[event]))
            .or(turn.map(|turn| axis.of_turn(turn)))
            .or(time.map(|time| axis.of_time(time)));
        rows.push(Row {
            sort,
            name,
            path: Some(path),
            due: due.filter(|due| due.soonest < axis.length()),
            lasts: None,
            event: None,
            awaited: Vec::from_iter(event),
            waits_for: Vec::new(),
        });
    };
    let mut listed = BTreeSet::new();
    let mut add_troops = |unit: &Unit, with: Option<FormationIx>, sort, verb, timing| {
        let (name, path) = match with.map(|formation| &world.formations[formation]) {
            Some(formation) => (&formation.name, FORCES.formations.key(&formation.id)),
            None => (&unit.name, FORCES.units.key(&unit.id)),
        };
        if with.is_none() || listed.insert((with, verb)) {
            add(sort, format!("{name} {verb}"), path, timing);
        }
    };
    for unit in &world.units {
        if let Some(arrival) = unit.arrives {
            let timing = (arrival.turn, arrival.time, arrival.event);
            add_troops(
                unit,
                arrival.with,
                Sort::Arrival(unit.side),
                "arrives",
                timing,
            );
        }
        let timing = (unit.leaves, unit.leaves_at, unit.leaves_on);
        if timing != (None, None, None) {
            add_troops(
                unit,
                unit.leaves_with,
                Sort::Withdrawal(unit.side),
                "leaves",
                timing,
            );
        }
    }
    for region in &world.regions {
        let timings = [
            (region.until_turn, None, None),
            (None, None, region.until_event),
        ];
        for timing in timings
            .into_iter()
            .filter(|timing| *timing != (None, None, None))
        {
            let (name, path) = (
                format!("{} opens", region.name),
                MAP.regions.key(&region.id),
            );
            add(Sort::Opening, name, path, timing);
        }
    }
    in_order(rows, world.events.len())
}

fn in_order(mut rows: Vec<Row>, events: usize) -> Vec<Row> {
    let place = |row: &Row| row.due.map_or(f64::MAX, |due| due.soonest);
    rows.sort_by(|one, other| place(one).total_cmp(&place(other)));
    let mut followers: List<EventIx, Vec<usize>> = vec![Vec::new(); events].into();
    for (index, row) in rows.iter().enumerate() {
        if let Some(&event) = row.awaited.first() {
            followers[event].push(index);
        }
    }
    // Events that wait on each other are below none that is free, and so come last.
    let free = (0..rows.len()).filter(|&index| rows[index].awaited.is_empty());
    let mut waiting = Vec::from_iter(free.chain(0..rows.len()).rev());
    let mut unplaced = Vec::from_iter(rows.into_iter().map(Some));
    let (mut ordered, mut row_of): (Vec<Row>, List<EventIx, usize>) =
        (Vec::new(), vec![0; events].into());
    while let Some(index) = waiting.pop() {
        let Some(row) = unplaced[index].take() else {
            continue;
        };
        if let Some(event) = row.event {
            row_of[event] = ordered.len();
            waiting.extend(followers[event].iter().rev());
        }
        ordered.push(row);
    }
    for row in &mut ordered {
        row.waits_for = row.awaited.iter().map(|&event| row_of[event]).collect();
    }
    ordered
}
