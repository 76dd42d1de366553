//! One bound: from instant to instant, until one of them holds a critical event.

use std::mem::take;

use sandtable_model::systems::vlb::{Recipient, Time};
use sandtable_model::{Point, UnitIx};

use super::agenda::{Due, Look, Stamp};
use super::movement::is_on_time;
use super::pairs::Pair;
use super::state::Gait;
use super::track::Track;
use super::{Battle, Play, What};
use crate::Presence;
use crate::sequence::Next;

/// What ends a bound. Of several at one instant, the first is named.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Test([UnitIx; 2]),
    Break(UnitIx),
    OrderGiven(Recipient),
    OrderArrived(Recipient),
    Review,
    /// The time has come that an event or a victory condition names.
    Alarm,
    TimeUp,
}

/// What this instant's events have left to be worked out. Each list may hold repeats.
#[derive(Clone, Debug, Default)]
pub(super) struct Pending {
    /// Units that may be free to get on with their orders.
    pub(super) restless: Vec<UnitIx>,
    /// Units that have come, gone or changed their motion.
    pub(super) shifted: Vec<UnitIx>,
    /// Units that have stopped or turned, and may have no room where they are.
    pub(super) stopped: Vec<UnitIx>,
    /// Built-up areas that may have a new garrison.
    pub(super) buildings: Vec<usize>,
    /// Enemies that may stand differently to each other.
    pub(super) pairs: Vec<Pair>,
    pub(super) tests: Vec<[UnitIx; 2]>,
    pub(super) melees: Vec<[UnitIx; 2]>,
    /// Units that may have come into or passed out of sight.
    pub(super) glimpsed: Vec<UnitIx>,
    /// Units that may make a different target than they did.
    pub(super) exposed: Vec<UnitIx>,
    /// Units whose own fire may change.
    pub(super) aiming: Vec<UnitIx>,
    /// Units that are under more or less fire than they were.
    pub(super) targets: Vec<UnitIx>,
}

/// Empties a list, giving each entry once and in order.
pub(super) fn drain<T: Ord>(list: &mut Vec<T>) -> Vec<T> {
    let mut entries = take(list);
    entries.sort_unstable();
    entries.dedup();
    entries
}

impl Battle {
    pub(super) fn end_bound_for(&mut self, cause: Cause) {
        self.cause.get_or_insert(cause);
    }

    /// Brings on what is due in this bound, and lets the commanders see what there is to see.
    pub(super) fn open_bound(&mut self, play: &mut Play<'_>) {
        self.review = Time::NEVER;
        self.come_and_go(play);
        for (unit, now) in play.field().units.iter_enumerated() {
            if now.at.is_some() != self.watch.lookouts[unit].is_on_table() {
                self.unsettle(unit);
            }
        }
        self.look(play);
        self.report_sightings(play);
    }

    /// Forgets all that was worked out from the rules, the units' strength and their freedom to act.
    /// A march goes on from where it has got to, at the pace that now holds.
    pub(super) fn start_afresh(&mut self, play: &mut Play<'_>) {
        for unit in play.world.units.keys() {
            if !self.watch.lookouts[unit].is_on_table() {
                continue;
            }
            let (state, troops) = (play.field().units[unit], &play.state().troops[unit]);
            self.agenda.add(troops.losses.breaks_at(), Due::Break(unit));
            let is_overtaken = |track: &Track| state.is_surprised || !is_on_time(unit, track, play);
            if state.at.is_some()
                && troops.gait() == Some(Gait::March)
                && troops.track().is_some_and(is_overtaken)
            {
                self.halt(unit, play);
            }
            self.unsettle(unit);
        }
        self.watch.survey(play.scenario);
    }

    pub(super) fn run_bound(&mut self, play: &mut Play<'_>) -> Next {
        let end = play.scenario.rules.timetable.end;
        // The last bound ended at this very instant, so nothing in it ends this one.
        self.play_instant(play);
        self.cause = None;
        let alarm = play.now().next_alarm().unwrap_or(Time::NEVER);
        let cause = loop {
            let next = self.agenda.next_time().min(self.review).min(alarm).min(end);
            self.clock = self.next_look(next).map_or(next, |look| look.time);
            self.play_instant(play);
            match self.cause {
                Some(cause) => break cause,
                None if self.clock == end => break Cause::TimeUp,
                None if self.clock == alarm => break Cause::Alarm,
                None if self.clock == self.review => break Cause::Review,
                None => {}
            }
        };
        let (began, moves) = (play.state().bound_began, self.moves_of_the_bound(play));
        self.emit(play, What::BoundEnded(began, Some(cause), moves));
        match self.clock == end {
            true => Next::TimeUp,
            false => Next::TurnOver,
        }
    }

    /// The path of each unit that is not where the bound found it.
    fn moves_of_the_bound(&self, play: &Play<'_>) -> Vec<(UnitIx, Vec<Point>)> {
        let path = |(unit, from): (UnitIx, Point)| {
            let troops = &play.state().troops[unit];
            let to = Some(troops.at(self.clock)).filter(|&to| to != from)?;
            let bends = troops.track().map_or(&[][..], |track| {
                &track.way[track.reached(play.state().bound_began)..track.reached(self.clock)]
            });
            Some((unit, [&[from], bends, &[to]].concat()))
        };
        play.field().on_map().filter_map(path).collect()
    }

    /// The soonest look that still stands, if it is due by `time`.
    fn next_look(&mut self, time: Time) -> Option<Look> {
        loop {
            let look = *self.looks.peek().filter(|look| look.time <= time)?;
            let stands = |(unit, stamp)| self.stands(unit, stamp);
            if look.pair.into_iter().all(stands) {
                return Some(look);
            }
            self.looks.pop();
        }
    }

    fn stands(&self, unit: UnitIx, stamp: Stamp) -> bool {
        self.watch.lookouts[unit].stamp == stamp
    }

    fn play_instant(&mut self, play: &mut Play<'_>) {
        while let Some(look) = self.next_look(self.clock) {
            self.looks.pop();
            self.pending
                .pairs
                .push(Pair::of(look.pair.map(|(unit, _)| unit)));
        }
        loop {
            while let Some(due) = self.agenda.take(self.clock) {
                self.handle(due, play);
            }
            self.settle(play);
            if self.agenda.next_time() > self.clock {
                return self.close_engagements(play);
            }
        }
    }

    fn handle(&mut self, due: Due, play: &mut Play<'_>) {
        let is_here = |unit: UnitIx| play.field().units[unit].at.is_some();
        match due {
            Due::Departure(unit) => {
                self.send_off(unit, What::Timetabled(unit, Presence::Withdrawn), play)
            }
            Due::Arrival(unit) => self.bring_on_in_time(unit, play),
            Due::Room => self.look_for_room(play),
            Due::Break(unit) if is_here(unit) => self.break_if_worn_out(unit, play),
            Due::Waypoint(unit, stamp) if is_here(unit) && self.stands(unit, stamp) => {
                self.pass_waypoint(unit, play);
            }
            Due::Formed(unit) if is_here(unit) => self.finish_forming(unit, play),
            Due::Delivery(number) => self.deliver(number, play),
            Due::Cue(number) => self.give_on_cue(number, play),
            Due::Break(_) | Due::Waypoint(..) | Due::Formed(_) => {}
        }
    }

    /// Marks a unit that has come, gone, started, stopped or changed formation.
    pub(super) fn unsettle(&mut self, unit: UnitIx) {
        self.pending.restless.push(unit);
        self.pending.shifted.push(unit);
        self.pending.aiming.push(unit);
    }

    /// Works out all that follows from this instant's events.
    ///
    /// It ends because a pair tests and fights at most once until time has passed.
    pub(super) fn settle(&mut self, play: &mut Play<'_>) {
        loop {
            self.work_off(|pending| &mut pending.restless, Self::obey, play);
            self.look(play);
            if !self.pending.tests.is_empty() {
                self.take_tests(play);
            }
            if !self.pending.melees.is_empty() {
                self.fight_melees(play);
            }
            if self.pending.restless.is_empty() && self.pending.shifted.is_empty() {
                if self.pending.stopped.is_empty() {
                    break;
                }
                self.work_off(|pending| &mut pending.stopped, Self::make_room, play);
            }
        }
        self.report_sightings(play);
        self.lay_fire(play);
    }

    fn look(&mut self, play: &mut Play<'_>) {
        self.work_off(|pending| &mut pending.shifted, Self::relocate, play);
        self.work_off(|pending| &mut pending.buildings, Self::garrison, play);
        self.work_off(|pending| &mut pending.pairs, Self::examine, play);
    }

    /// Empties one of the pending lists, doing `work` once for each entry and in order. What that
    /// adds to the list is left for the next time.
    #[inline]
    pub(super) fn work_off<T: Ord>(
        &mut self,
        list: impl Fn(&mut Pending) -> &mut Vec<T>,
        work: impl Fn(&mut Self, T, &mut Play<'_>),
        play: &mut Play<'_>,
    ) {
        if list(&mut self.pending).is_empty() {
            return;
        }
        let mut entries = drain(list(&mut self.pending));
        for entry in entries.drain(..) {
            work(self, entry, play);
        }
        // The list gets its room back.
        entries.append(list(&mut self.pending));
        *list(&mut self.pending) = entries;
    }
}
