//! Marching, charging, falling back and changing formation.

use std::sync::Arc;

use sandtable_model::systems::vlb::{Form, Pace};
use sandtable_model::{Degrees, Point, UnitIx};

use super::agenda::Due;
use super::state::Gait;
use super::track::Track;
use super::{Battle, Play, What};
use crate::Refusal;
use crate::error::refusal;
use crate::results::line_of_flight;

/// A unit with no room to fall back all the way tries these shares of it in turn.
const SHORTER_RETREATS: [f64; 3] = [1.0, 0.5, 0.25];

fn marching_pace(unit: UnitIx, play: &Play<'_>) -> Pace {
    let (scenario, form) = (play.scenario, play.state().troops[unit].form);
    Pace(scenario.stats[unit].speed.0 * scenario.rules.forms[form].speed_percent.fraction())
}

/// Whether a march would take as long by the rules that now hold as it was planned to.
pub(super) fn is_on_time(unit: UnitIx, track: &Track, play: &Play<'_>) -> bool {
    let pace = marching_pace(unit, play);
    let wait = track.pause_left(track.start);
    let course = play.scenario.course(track.from, &track.way, pace, wait);
    let again = Track::new((track.start, track.from), Vec::new(), pace, &course);
    again.is_some_and(|again| again.end() == track.end())
}

impl Battle {
    /// Lets a unit that is standing take the next step of its orders, unless an enemy holds it.
    pub(super) fn obey(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let troops = &play.state().troops[unit];
        let state = &play.field().units[unit];
        if state.at.is_none() || state.is_surprised || !troops.is_standing() {
            return;
        }
        let is_new = |form: &Form| *form != troops.form;
        if let Some(form) = troops.task.form.filter(is_new) {
            return self.begin_forming(unit, form, play);
        }
        if !troops.task.way.is_empty() {
            return self.march(unit, play);
        }
        let floor = &play.state().floor;
        if troops.task.leave && floor.is_at_edge(unit) {
            return self.send_off(unit, What::MarchedOff(unit), play);
        }
        let deploy = troops.task.deploy.filter(is_new);
        if let Some(facing) = troops.task.face {
            self.face(unit, facing, play);
        }
        if let Some(form) = deploy {
            self.begin_forming(unit, form, play);
        }
    }

    pub(super) fn face(&mut self, unit: UnitIx, facing: Degrees, play: &mut Play<'_>) {
        self.emit(play, What::Faced(unit, facing));
        self.pending.stopped.push(unit);
    }

    fn march(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let (troops, pace) = (&play.state().troops[unit], marching_pace(unit, play));
        let way = match self.route(unit, &troops.task.way, play) {
            Ok(way) => way,
            Err(reason) => {
                self.pending.restless.push(unit);
                return self.emit(play, What::GaveUp(unit, reason));
            }
        };
        let here = self.position(unit, play.now());
        let first_step = way.iter().find_map(|&point| (point - here).direction());
        if first_step.is_some_and(|step| self.is_held(unit, step, play)) {
            return;
        }
        if !self.set_off(unit, Gait::March, way, pace, play) {
            self.emit(play, What::Reached(unit, here, Gait::March));
            self.pending.restless.push(unit);
        }
    }

    /// Whether `step` would take a unit nearer to an enemy that it is engaged with.
    pub(super) fn is_held(&self, unit: UnitIx, step: Point, play: &Play<'_>) -> bool {
        let here = self.position(unit, play.now());
        let mut foes = self.watch.lookouts[unit].engaged();
        foes.any(|foe| {
            let is_there = play.field().units[foe.unit].at.is_some();
            is_there && step.dot(self.position(foe.unit, play.now()) - here) > 0.0
        })
    }

    /// The turning points of the way through `waypoints`, round what may not be entered.
    fn route(
        &self,
        unit: UnitIx,
        waypoints: &[Point],
        play: &Play<'_>,
    ) -> Result<Vec<Point>, Refusal> {
        let (side, mut here) = (play.world.units[unit].side, self.position(unit, play.now()));
        let mut way = Vec::new();
        for &next in waypoints {
            let closed = play.world.closed_regions(side, play.turn());
            let stage = play.scenario.board.route(here, next, closed);
            way.extend(stage.ok_or_else(|| refusal!("no way leads to {next}"))?);
            here = next;
        }
        Ok(way)
    }

    /// Starts a move, and says whether it goes anywhere.
    fn set_off(
        &mut self,
        unit: UnitIx,
        gait: Gait,
        way: Vec<Point>,
        pace: Pace,
        play: &mut Play<'_>,
    ) -> bool {
        let from = self.position(unit, play.now());
        let wait = play.state().troops[unit].crossing_left(self.clock);
        let course = play.scenario.course(from, &way, pace, wait);
        let Some(track) = Track::new((self.clock, from), way, pace, &course) else {
            return false;
        };
        if play.state().troops[unit].garrisons.is_some() {
            self.pending.exposed.push(unit);
        }
        self.emit(play, What::SetOff(unit, gait, Arc::new(track)));
        self.unsettle(unit);
        true
    }

    fn dash(&mut self, unit: UnitIx, gait: Gait, to: Point, play: &mut Play<'_>) -> bool {
        let pace = play.scenario.stats[unit].charge_speed;
        let way = self.route(unit, &[to], play);
        way.is_ok_and(|way| self.set_off(unit, gait, way, pace, play))
    }

    /// A charge goes to where the enemy is as it starts.
    pub(super) fn charge(&mut self, unit: UnitIx, enemy: UnitIx, play: &mut Play<'_>) {
        if !self.dash(
            unit,
            Gait::Charge(enemy),
            self.position(enemy, play.now()),
            play,
        ) {
            self.halt(unit, play);
        }
    }

    pub(super) fn fall_back(&mut self, unit: UnitIx, enemy: UnitIx, play: &mut Play<'_>) {
        let (scenario, here) = (play.scenario, self.position(unit, play.now()));
        let front = Point::toward(play.state().troops[unit].facing_at(self.clock));
        let away = line_of_flight(here, front, self.position(enemy, play.now()));
        let retreat = away * scenario.rules.morale.fall_back.0;
        let has_room = SHORTER_RETREATS.into_iter().any(|share| {
            let to = scenario.board.clamp(here + retreat * share);
            self.dash(unit, Gait::FallBack(enemy), to, play)
        });
        if !has_room {
            self.halt(unit, play);
        }
    }

    pub(super) fn halt(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        if play.state().troops[unit].moving.is_some() {
            let at = self.position(unit, play.now());
            self.emit(play, What::Halted(unit, at));
            self.pending.stopped.push(unit);
            self.unsettle(unit);
        }
    }

    pub(super) fn pass_waypoint(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        match &play.state().troops[unit].moving {
            Some((gait, track)) if track.end() <= self.clock => {
                self.emit(play, What::Reached(unit, track.goal(), *gait));
                self.pending.stopped.push(unit);
                self.unsettle(unit);
            }
            Some((Gait::March, track))
                if track.turns_at(self.clock)
                    && (track.next_step(self.clock))
                        .is_some_and(|step| self.is_held(unit, step, play)) =>
            {
                self.halt(unit, play);
            }
            _ => self.pending.shifted.push(unit),
        }
    }

    fn begin_forming(&mut self, unit: UnitIx, form: Form, play: &mut Play<'_>) {
        let done = self.clock + play.scenario.rules.form_change.into();
        self.emit(play, What::Forming { unit, form, done });
        self.agenda.add(done, Due::Formed(unit));
        self.pending.aiming.push(unit);
    }

    pub(super) fn finish_forming(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let forming = play.state().troops[unit].forming;
        if let Some((form, _)) = forming.filter(|&(_, done)| done == self.clock) {
            self.emit(play, What::Formed(unit, form));
            self.pending.restless.push(unit);
            self.pending.aiming.push(unit);
            self.pending.exposed.push(unit);
        }
    }
}
