//! Orders, from the moment that they are given to the moment that they take effect.
//!
//! What an order says is fixed when it is given, from what its sender knows then.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_model::systems::vlb::{Cue, Goal, Order, Recipient, Seconds, Time, Yards};
use sandtable_model::{List, Point, SideIx, Turn, UnitIx, World};

use super::agenda::Due;
use super::bound::Cause;
use super::knowledge::headquarters_over;
use super::{Battle, Now, Play, What};
use crate::error::require;
use crate::{Presence, Refusal};

/// How an order travels.
#[derive(Clone, Copy, Debug)]
pub(super) enum Carriage {
    /// It was given before the troops came on to the table.
    Briefing,
    Tactical,
    /// A grand-tactical order, which is written, carried between two points and acted on.
    Courier {
        from: Point,
        to: Point,
        ride: Seconds,
    },
}

/// An order that has been given.
#[derive(Debug)]
pub(super) struct Dispatch {
    pub(super) number: usize,
    pub(super) order: Order,
    /// Where the enemy that it attacks was seen.
    pub(super) seen_at: Option<Point>,
    pub(super) carriage: Carriage,
    pub(super) given: Time,
    pub(super) due: Time,
}

/// The orders that have not taken effect yet.
#[derive(Clone, Debug)]
pub(super) struct Post {
    accepted: usize,
    /// Orders that wait for their cue, by number.
    waiting: BTreeMap<usize, Order>,
    /// The numbers of those that wait to see each unit.
    watching: BTreeMap<UnitIx, Vec<usize>>,
    /// How many orders are waiting or on their way for each unit.
    expected: List<UnitIx, u32>,
    /// The first bound that each unit opened on the table.
    first_bounds: List<UnitIx, Option<Turn>>,
    /// How many have one.
    pub(super) mustered: u32,
}

impl Post {
    pub(super) fn new(world: &World) -> Self {
        Self {
            accepted: 0,
            waiting: BTreeMap::new(),
            watching: BTreeMap::new(),
            expected: vec![0; world.units.len()].into(),
            first_bounds: vec![None; world.units.len()].into(),
            mustered: 0,
        }
    }

    /// Notes the units that have come on since the last bound opened.
    pub(super) fn muster(&mut self, now: Now<'_>) {
        for (unit, _) in now.field.on_map() {
            if self.first_bounds[unit].is_none() {
                self.first_bounds[unit] = Some(now.field.turn);
                self.mustered += 1;
            }
        }
    }

    pub(super) fn expects(&self, unit: UnitIx) -> bool {
        self.expected[unit] > 0
    }

    fn forget(&mut self, to: Recipient, world: &World) {
        for unit in to.units(world) {
            self.expected[unit] -= 1;
        }
    }
}

/// The units of a recipient that are on the table or still to come.
fn serving(to: Recipient, now: Now<'_>) -> Vec<UnitIx> {
    let mut units = to.units(now.world);
    units.retain(|&unit| match now.field.units[unit].presence {
        Presence::OffMap => now.world.units[unit].arrives.is_some(),
        presence => presence == Presence::OnMap,
    });
    units
}

impl Battle {
    /// Refuses an order that could not be given at this instant.
    fn require_possible(&self, order: &Order, now: Now<'_>) -> Result<(), Refusal> {
        let name = order.to.name(now.world);
        let units = serving(order.to, now);
        require!(!units.is_empty(), "{name} are not in the battle");
        let are_surprised = units.iter().all(|&unit| now.field.units[unit].is_surprised);
        require!(!are_surprised, "{name} are surprised, and may not act");
        if let Some(Goal::Attack(enemy)) = order.goal {
            let (name, is_known) = (
                now.name(enemy),
                self.known_to_sender(order.to, enemy, now).is_some(),
            );
            require!(
                !self.watch.lookouts[enemy].foes.is_empty(),
                "{name} are not in sight"
            );
            require!(is_known, "word of {name} has not reached the headquarters");
        }
        Ok(())
    }

    /// Has each order that waits to see an enemy come up when its sender will know of that.
    pub(super) fn send_word_of(&mut self, enemy: UnitIx, now: Now<'_>) {
        for number in self.post.watching.get(&enemy).into_iter().flatten() {
            if let Some(order) = self.post.waiting.get(number) {
                let time = self.first_word(order.to, enemy, now);
                self.agenda.add(time, Due::Cue(*number));
            }
        }
    }

    pub(super) fn accept(
        &mut self,
        side: SideIx,
        order: &Order,
        play: &mut Play<'_>,
    ) -> Result<(), Refusal> {
        let (world, board, now) = (play.world, &play.scenario.board, self.clock);
        let name = order.to.name(world);
        require!(order.to.side(world) == side, "{name} are the enemy's");
        if let Some(Goal::March(waypoints)) = &order.goal {
            for &point in waypoints {
                require!(board.holds(point), "{point} is off the table");
                require!(
                    board.blocker_at(point).is_none(),
                    "no unit may enter {point}"
                );
                let is_closed = play.now().is_closed(point, side);
                require!(
                    !is_closed || order.cue != Cue::Now,
                    "{point} is closed to this side"
                );
            }
        }
        let number = self.post.accepted;
        match order.cue {
            Cue::Now => {
                self.require_possible(order, play.now())?;
                self.give(number, order.clone(), play);
            }
            Cue::At(time) => {
                require!(
                    time >= now,
                    "it is already {now}, too late to give it at {time}"
                );
                self.agenda.add(time, Due::Cue(number));
            }
            Cue::Sees(enemy) => {
                self.post.watching.entry(enemy).or_default().push(number);
                let time = self.first_word(order.to, enemy, play.now());
                self.agenda.add(time, Due::Cue(number));
            }
        }
        if order.cue != Cue::Now {
            self.post.waiting.insert(number, order.clone());
        }
        self.post.accepted += 1;
        for unit in order.to.units(world) {
            self.post.expected[unit] += 1;
        }
        Ok(())
    }

    pub(super) fn give_on_cue(&mut self, number: usize, play: &mut Play<'_>) {
        // The giver sees the table as this instant leaves it.
        self.settle(play);
        let Some(order) = self.post.waiting.get(&number) else {
            return;
        };
        // The unit that sent word may have moved, or lost sight of the enemy.
        if let Cue::Sees(enemy) = order.cue
            && let time = self.first_word(order.to, enemy, play.now())
            && time > self.clock
        {
            return self.agenda.add(time, Due::Cue(number));
        }
        let Some(order) = self.post.waiting.remove(&number) else {
            return;
        };
        match self.require_possible(&order, play.now()) {
            Ok(()) => self.give(number, order, play),
            Err(reason) => {
                self.post.forget(order.to, play.world);
                self.emit(play, What::NotGiven(order.to, reason));
            }
        }
    }

    fn give(&mut self, number: usize, order: Order, play: &mut Play<'_>) {
        let command = &play.scenario.rules.command;
        let carriage = self.carriage(&order, play);
        let due = match carriage {
            Carriage::Briefing => self.clock,
            Carriage::Tactical => self.clock + command.tactical.into(),
            Carriage::Courier { ride, .. } => {
                self.end_bound_for(Cause::OrderGiven(order.to));
                self.clock + command.writing.into() + ride + command.acting.into()
            }
        };
        let dispatch = Dispatch {
            number,
            seen_at: match order.goal {
                Some(Goal::Attack(enemy)) => self.known_to_sender(order.to, enemy, play.now()),
                _ => None,
            },
            order,
            carriage,
            given: self.clock,
            due,
        };
        self.emit(play, What::OrderGiven(Arc::new(dispatch)));
        self.agenda.add(due, Due::Delivery(number));
    }

    fn carriage(&self, order: &Order, play: &Play<'_>) -> Carriage {
        let (now, rules) = (play.now(), &play.scenario.rules);
        let units = serving(order.to, now);
        let is_new = |&unit: &UnitIx| self.post.first_bounds[unit] == Some(play.turn());
        let are_briefed = play.turn() == Turn::FIRST || units.iter().all(is_new);
        if order.cue == Cue::Now && are_briefed {
            return Carriage::Briefing;
        }
        let is_tactical = match (order.to, &order.goal) {
            (to, &Some(Goal::Attack(enemy))) => self.sees_for_itself(to, enemy, now),
            (Recipient::Unit(unit), _) => self.is_in_action(unit, now),
            (Recipient::Formation(_), _) => false,
        };
        if is_tactical {
            return Carriage::Tactical;
        }
        let (from, to) = (headquarters_over(order.to, now), self.centre(&units, play));
        let ride = Seconds::covering(rules.command.courier.seconds_for(from.distance(to)));
        Carriage::Courier { from, to, ride }
    }

    fn centre(&self, units: &[UnitIx], play: &Play<'_>) -> Point {
        Point::mean(units.iter().map(|&unit| self.position(unit, play.now()))).unwrap_or_default()
    }

    pub(super) fn deliver(&mut self, number: usize, play: &mut Play<'_>) {
        let Some(dispatch) = play.state().dispatches.get(&number).cloned() else {
            return;
        };
        let (order, board) = (&dispatch.order, &play.scenario.board);
        self.post.forget(order.to, play.world);
        let units = serving(order.to, play.now());
        let centre = self.centre(&units, play);
        let way = |unit: UnitIx| {
            let offset = self.position(unit, play.now()) - centre;
            let abreast = |&point: &Point| {
                let own = Some(board.clamp(point + offset));
                own.filter(|&own| board.blocker_at(own).is_none())
                    .unwrap_or(point)
            };
            order.goal.as_ref().map(|goal| match goal {
                Goal::March(waypoints) => waypoints.iter().map(abreast).collect(),
                Goal::Attack(_) => dispatch.seen_at.into_iter().collect(),
            })
        };
        let ways = units.iter().map(|&unit| (unit, way(unit))).collect();
        let drift = match (&order.goal, dispatch.seen_at) {
            (&Some(Goal::Attack(enemy)), Some(seen_at))
                if !self.watch.lookouts[enemy].foes.is_empty() =>
            {
                Some(Yards(self.position(enemy, play.now()).distance(seen_at)))
            }
            _ => None,
        };
        if matches!(dispatch.carriage, Carriage::Courier { .. }) {
            self.end_bound_for(Cause::OrderArrived(order.to));
        }
        let mut marching = units.clone();
        marching.retain(|&unit| play.state().troops[unit].moving.is_some());
        self.emit(play, What::OrderArrived(dispatch, ways, drift));
        self.pending.stopped.extend(marching);
        units.into_iter().for_each(|unit| self.unsettle(unit));
    }
}
