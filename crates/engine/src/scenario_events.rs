//! What a scenario's own events have done so far, and what is next due of them.
//!
//! The runner tests them, since an event may change the rules that a system plays by.

use sandtable_model::{
    Amount, Clause, EventIx, List, Replacements, Span, Time, Turn, UnitIx, World,
};

use crate::field::Field;
use crate::play::Now;
use crate::sequence::Sequence;

/// A turn, and its time of day if the scenario has a clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub(crate) turn: Turn,
    pub(crate) clock: Option<Time>,
}

impl Moment {
    /// When a span of time that began at this moment is over.
    fn end_of(self, span: Span) -> Option<Time> {
        match span {
            Span::Time(time) => Some(self.clock? + time),
            Span::Turns(_) => None,
        }
    }

    fn is_past(self, began: Self, span: Span) -> bool {
        match span {
            Span::Turns(turns) => self.turn >= began.turn + turns,
            Span::Time(_) => self.clock >= began.end_of(span),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    times: u32,
    tried: Option<Moment>,
    first: Option<Moment>,
    last: Option<Moment>,
}

/// The part of an event that lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lasting {
    /// Its values, and any effect that the rule system gives it.
    Changes,
    Surprise,
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    records: List<EventIx, Record>,
    /// In the order in which they last happened.
    pub(crate) in_force: Vec<EventIx>,
    surprises: Vec<EventIx>,
    pub(crate) is_last_turn: bool,
}

impl History {
    pub(crate) fn new(world: &World) -> Self {
        Self {
            records: vec![Record::default(); world.events.len()].into(),
            in_force: Vec::new(),
            surprises: Vec::new(),
            is_last_turn: false,
        }
    }

    #[inline]
    pub(crate) fn has_happened(&self, event: EventIx) -> bool {
        self.records[event].times > 0
    }

    pub(crate) fn first(&self, event: EventIx) -> Option<Moment> {
        self.records[event].first
    }

    /// Whether it may happen again, and has not been tried of late.
    pub(crate) fn may_try(&self, event: EventIx, now: Moment, world: &World) -> bool {
        let record = &self.records[event];
        record.times < world.events[event].times
            && (record.tried).is_none_or(|tried| now.is_past(tried, world.calendar.between_tries()))
    }

    pub(crate) fn note_try(&mut self, event: EventIx, now: Moment) {
        self.records[event].tried = Some(now);
    }

    /// What lasts, with when it began and for how long, unless that is to the end.
    fn lasting(&self, world: &World) -> impl Iterator<Item = (EventIx, Lasting, Moment, Span)> {
        let changes = self
            .in_force
            .iter()
            .map(|&event| (event, Lasting::Changes, world.events[event].lasts));
        let surprises = self.surprises.iter().map(|&event| {
            (
                event,
                Lasting::Surprise,
                world.events[event].surprise.map(|surprise| surprise.lasts),
            )
        });
        let all = changes.chain(surprises);
        all.filter_map(|(event, part, span)| Some((event, part, self.records[event].last?, span?)))
    }

    /// What has lasted its time.
    pub(crate) fn over(&self, now: Moment, world: &World) -> Vec<(EventIx, Lasting)> {
        let over = self
            .lasting(world)
            .filter(|&(.., began, span)| now.is_past(began, span));
        over.map(|(event, part, ..)| (event, part)).collect()
    }
}

impl<Spot> Field<Spot> {
    pub(crate) fn begin_event(&mut self, event: EventIx, now: Moment, world: &World) {
        let (history, listed) = (&mut self.events, &world.events[event]);
        let record = &mut history.records[event];
        *record = Record {
            times: record.times + 1,
            tried: Some(now),
            first: record.first.or(Some(now)),
            last: Some(now),
        };
        history.in_force.retain(|&other| other != event);
        history.in_force.push(event);
        history.is_last_turn |= listed.is_last_turn;
        for &(side, points) in &listed.points {
            self.earned[side].events += points;
        }
        if listed.surprise.is_some() && !history.surprises.contains(&event) {
            history.surprises.push(event);
            self.mark_surprised(world);
        }
    }

    pub(crate) fn end_event(&mut self, event: EventIx, part: Lasting, world: &World) {
        match part {
            Lasting::Changes => self.events.in_force.retain(|&other| other != event),
            Lasting::Surprise => {
                self.events.surprises.retain(|&other| other != event);
                self.mark_surprised(world);
            }
        }
    }

    fn mark_surprised(&mut self, world: &World) {
        self.units
            .iter_mut()
            .for_each(|unit| unit.is_surprised = false);
        let surprises = self
            .events
            .surprises
            .iter()
            .filter_map(|&event| world.events[event].surprise);
        for unit in surprises.flat_map(|surprise| surprise.troops.units(world)) {
            self.units[unit].is_surprised = true;
        }
    }

    /// What each unit on the map gets of some replacements.
    pub(crate) fn share_out(
        &self,
        replacements: Replacements,
        world: &World,
    ) -> Vec<(UnitIx, u32)> {
        let full = |unit: UnitIx| world.units[unit].strength;
        let units = replacements
            .to
            .units(world)
            .into_iter()
            .filter(|&unit| self.units[unit].at.is_some());
        let mut shares =
            Vec::from_iter(units.map(|unit| (unit, full(unit) - self.units[unit].strength)));
        match replacements.amount {
            Amount::Each(share) => {
                shares
                    .iter_mut()
                    .for_each(|(unit, lost)| *lost = share.of(full(*unit)).min(*lost));
            }
            Amount::Shared(strength) => {
                // The worst hit come first, and have what rounding leaves over.
                shares.sort_by_key(|&(_, lost)| std::cmp::Reverse(lost));
                let mut lost: u64 = shares.iter().map(|&(_, lost)| u64::from(lost)).sum();
                let mut left = u64::from(strength).min(lost);
                for (_, share) in &mut shares {
                    let own = u64::from(*share);
                    let given = (left * own).div_ceil(lost.max(1));
                    (left, lost, *share) = (left - given, lost - own, given as u32);
                }
            }
        }
        shares.retain(|&(_, share)| share > 0);
        shares
    }
}

impl<R: Sequence> Now<'_, R> {
    pub(crate) fn moment(self) -> Moment {
        Moment {
            turn: self.field.turn,
            clock: self.clock(),
        }
    }

    /// The next time of day that a condition names, or at which an event's effect is over or
    /// it may be tried again.
    pub(crate) fn next_alarm(self) -> Option<Time> {
        let (world, history) = (self.world, &self.field.events);
        let events = world.events.iter().zip(&history.records);
        let events = events.filter(|(event, record)| record.times < event.times);
        let tries = (events.clone())
            .filter_map(|(_, record)| record.tried?.end_of(world.calendar.between_tries()));
        let victories = world
            .victory
            .conditions
            .iter()
            .map(|condition| &condition.when);
        let plans = world.plans.iter().map(|plan| &plan.when);
        let conditions = events
            .map(|(event, _)| &event.when)
            .chain(victories)
            .chain(plans);
        let named =
            conditions
                .flat_map(|when| when.all_clauses())
                .filter_map(|clause| match *clause {
                    Clause::FromTime(time) | Clause::ByTime(time) => Some(time),
                    Clause::After(event, _, delay) => Some(history.first(event)?.clock? + delay),
                    _ => None,
                });
        let ends = history
            .lasting(world)
            .filter_map(|(.., began, span)| began.end_of(span));
        named
            .chain(ends)
            .chain(tries)
            .filter(|&time| Some(time) > self.clock())
            .min()
    }

    pub(crate) fn event_statuses(self) -> List<EventIx, EventStatus> {
        let (history, facts) = (&self.field.events, self.facts(false));
        let status = |event: EventIx| {
            let clauses = self.world.events[event].when.clauses.iter();
            EventStatus {
                times: history.records[event].times,
                first_turn: history.first(event).map(|first| first.turn),
                is_in_force: history.in_force.contains(&event),
                clauses_hold: clauses.map(|clause| facts.meet_clause(clause)).collect(),
            }
        };
        self.world.events.keys().map(status).collect()
    }
}

/// How one of the scenario's events stands at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventStatus {
    /// How often it has happened.
    pub times: u32,
    /// The turn in which it first did.
    pub first_turn: Option<Turn>,
    /// Whether it has happened, and has not lasted its time.
    pub is_in_force: bool,
    /// For each clause of its condition, whether that holds at this moment.
    pub clauses_hold: Vec<bool>,
}
