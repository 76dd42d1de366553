//! Drives one rule system's sequence of play: turns, commanders and the end of the game.

mod events;
mod side_view;

use std::collections::VecDeque;
use std::sync::Arc;

use sandtable_model::{Linked, List, Others, Scenario, SideIx, System, Time, Turn};
use serde_json::{Map, Value};

use self::side_view::SideView;
use crate::common::Common;
use crate::decision::Focus;
use crate::dice::{Dice, Stream};
use crate::event::{Describe, Logged};
use crate::field::Field;
use crate::place_order::PlaceOrder;
use crate::plans::{Planner, WrittenPlans};
use crate::play::{Now, Play, Record};
use crate::report::{Report, Wanted};
use crate::sequence::{ActionOf, Next, Sequence};
use crate::{
    Choice, Commander, Decision, Error, Outcome, Refusal, Score, Setup, Snapshot, Status, score,
    victory,
};

/// A range on a table holds illegal points too, so random play may need several samples.
const RANDOM_TRIES: usize = 20;

/// Starts a game, if the scenario is written for `R`.
pub(crate) fn start<R: Sequence>(base: &Scenario, setup: &Setup) -> Option<Box<dyn Running>> {
    let scenario = Linked::<R::System>::of(base)?;
    let (sequence, record) = opening::<R>(&scenario, PlaceOrder::drawn(setup.seed));
    let seats = scenario
        .world
        .sides
        .keys()
        .map(|side| Seat::new(side, setup));
    Some(Box::new(Runner {
        sequence,
        record,
        dice: Dice::new(setup),
        log: Vec::new(),
        seats: seats.collect(),
        plans: WrittenPlans::new(&scenario.world),
        next: None,
        actions: Vec::new(),
        opened_at: None,
        eras: vec![(0, Arc::clone(&scenario))],
        base: base.clone(),
        scenario,
    }))
}

fn opening<R: Sequence>(scenario: &Linked<R::System>, place_order: PlaceOrder) -> (R, Record<R>) {
    let (sequence, state) = R::start(scenario);
    let field = Field::new(&scenario.world, place_order);
    (sequence, Record { field, state })
}

#[derive(Clone)]
struct Runner<R: Sequence> {
    /// The scenario as it is written.
    base: Scenario,
    /// The scenario with the events that are in force.
    scenario: Arc<Linked<R::System>>,
    /// Each form that it has had, with the first line of the log that was played by it.
    eras: Vec<(usize, Arc<Linked<R::System>>)>,
    /// The time at which this turn opened.
    opened_at: Option<Time>,
    sequence: R,
    record: Record<R>,
    dice: Dice,
    log: Vec<Logged<R::Event>>,
    seats: List<SideIx, Seat<R::Staff>>,
    plans: WrittenPlans,
    /// `None` between turns.
    next: Option<Next>,
    /// Every action that was accepted.
    actions: Vec<(Turn, ActionOf<R>)>,
}

impl<R: Sequence> Runner<R> {
    fn now(&self) -> Now<'_, R> {
        self.record.now(&self.scenario)
    }

    /// The scenario that a line of the log was played by.
    fn scenario_at(&self, line: usize) -> &Linked<R::System> {
        &self.eras[self.eras.partition_point(|&(first, _)| first <= line) - 1].1
    }

    fn report_on(
        &self,
        line: usize,
        event: &dyn Describe<R::System>,
        wanted: Wanted,
    ) -> Report<'_> {
        let scenario = self.scenario_at(line);
        let mut report = Report::new(&scenario.world, wanted);
        event.report(scenario, &mut report);
        report
    }

    /// Goes through the first `lines` of the log again, showing each to `visit` with the game just
    /// before it, and gives the state after them.
    fn replay(&self, lines: usize, visit: &mut dyn FnMut(usize, Now<'_, R>)) -> Record<R> {
        let (_, mut record) = opening::<R>(&self.eras[0].1, self.record.field.place_order);
        for (line, logged) in self.log.iter().take(lines).enumerate() {
            let scenario = self.scenario_at(line);
            visit(line, record.now(scenario));
            record.apply(&logged.what, scenario);
        }
        record
    }

    fn play(&mut self) -> (&mut R, Play<'_, R>) {
        let play = Play::new(
            &self.scenario,
            &mut self.dice,
            &mut self.record,
            &mut self.log,
        );
        (&mut self.sequence, play)
    }

    fn begin_turn(&mut self) -> Result<(), Error> {
        let (turn, calendar) = (self.turn().next(), &self.scenario.world.calendar);
        let name = match R::clock(&self.record.state) {
            Some(time) => Some(calendar.name_at(time)),
            None => calendar
                .name_of(turn)
                .or_else(|| R::turn_name(turn, self.now())),
        };
        self.play().1.emit_common(Common::TurnBegan { turn, name });
        let orders = self.scenario.orders.iter().enumerate();
        for (index, order) in orders.filter(|(_, order)| order.turn == turn) {
            self.seats[order.side].pending.push_back(index);
        }
        self.opened_at = self.now().clock();
        self.next = Some(Next::Continue);
        if !self.scenario.world.events.is_empty() {
            self.open_with_events()?;
        }
        let now = self.record.now(&self.scenario);
        let facts = now.facts(false);
        self.plans.open_turn(now.world, |when| facts.meet(when));
        Ok(())
    }

    fn end_turn(&mut self, is_time_up: bool) {
        let scenario = Arc::clone(&self.scenario);
        let lapsed = self
            .seats
            .iter_mut()
            .flat_map(|seat| seat.pending.drain(..));
        for index in lapsed.collect::<Vec<_>>() {
            let order = &scenario.orders[index];
            if self.seats[order.side].commander == Commander::Planned {
                let reason = Refusal::new("no moment for it came in this turn");
                self.log_refusal(order.side, true, &order.action, reason);
            }
        }
        let (world, turn) = (&*scenario.world, self.turn());
        let closed_at =
            R::clock(&self.record.state).or_else(|| world.calendar.time_of(turn.next()));
        let time = closed_at.unwrap_or_default() - self.opened_at.unwrap_or_default();
        let (_, mut play) = self.play();
        for (unit, exit) in victory::leavers(world, play.field()) {
            let points = world.objectives[exit]
                .worth_to(world.units[unit].side)
                .points;
            play.emit_common(Common::Exited { unit, exit, points });
        }
        play.settle_objectives();
        play.emit_common(Common::Scored(score::after_turn(time, world, play.field())));
        let is_last = is_time_up || turn >= world.turns || play.field().events.is_last_turn;
        self.next = None;
        if let Some(outcome) = victory::outcome(self.now(), is_last) {
            self.finish(outcome);
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        let (sequence, mut play) = self.play();
        sequence.wind_up(&mut play);
        play.emit_common(Common::GameEnded(outcome));
        self.next = None;
    }

    fn act(&mut self, side: SideIx, action: &ActionOf<R>) -> Result<(), Refusal> {
        let events = self.log.len();
        let (sequence, mut play) = self.play();
        let result = sequence.act(side, action, &mut play);
        debug_assert!(
            result.is_ok() || self.log.len() == events,
            "a refusal changed the game"
        );
        result?;
        self.actions.push((self.turn(), action.clone()));
        self.next = Some(Next::Continue);
        Ok(())
    }

    fn log_refusal(
        &mut self,
        side: SideIx,
        is_planned: bool,
        action: &ActionOf<R>,
        reason: Refusal,
    ) {
        let order = R::System::write_order(action, &self.scenario);
        self.play().1.emit_common(Common::OrderRefused {
            side,
            is_planned,
            order,
            reason,
        });
    }
}

/// What can be read of a game, by the umpire or by one side.
pub(crate) trait Readable: Send + Sync {
    fn event_count(&self) -> usize;
    fn turn_of(&self, index: usize) -> Turn;
    fn text(&self, index: usize) -> String;
    fn report(&self, index: usize, wanted: Wanted) -> Report<'_>;
    fn snapshot_after(&self, events: usize) -> Snapshot;
    fn decision(&self, focus: Focus<'_>) -> Option<Decision>;
}

/// A [`Runner`] with its rule system erased.
pub(crate) trait Running: Readable {
    fn duplicate(&self) -> Box<dyn Running>;
    fn view(&self, side: SideIx) -> Box<dyn Readable>;
    fn status(&self) -> Status;
    fn turn(&self) -> Turn;
    fn time(&self) -> Option<Time>;
    fn scores(&self) -> List<SideIx, Score>;
    fn step(&mut self) -> Result<(), Error>;
    fn choose(&mut self, focus: Focus<'_>, offer: usize, choice: &Choice) -> Result<(), Refusal>;
    fn hand_over(&mut self, side: SideIx, commander: Commander);
    fn snapshot(&self) -> Snapshot;
    fn outcome(&self) -> Option<&Outcome>;
    fn orders(&self) -> Vec<Map<String, Value>>;
}

impl<R: Sequence> Readable for Runner<R> {
    fn event_count(&self) -> usize {
        self.log.len()
    }

    fn turn_of(&self, index: usize) -> Turn {
        self.log[index].turn
    }

    fn text(&self, index: usize) -> String {
        self.log[index]
            .what
            .describe()
            .text(self.scenario_at(index))
    }

    fn report(&self, index: usize, wanted: Wanted) -> Report<'_> {
        self.report_on(index, self.log[index].what.describe(), wanted)
    }

    fn snapshot_after(&self, events: usize) -> Snapshot {
        let record = self.replay(events, &mut |_, _| {});
        Snapshot::of(record.now(self.scenario_at(events)), self.base.world())
    }

    fn decision(&self, focus: Focus<'_>) -> Option<Decision> {
        let side = self.waiting_side()?;
        Some(
            self.sequence
                .offers(side, focus, self.now())
                .into_decision(side),
        )
    }
}

impl<R: Sequence> Running for Runner<R> {
    fn duplicate(&self) -> Box<dyn Running> {
        Box::new(self.clone())
    }

    fn view(&self, side: SideIx) -> Box<dyn Readable> {
        Box::new(SideView::new(self.clone(), side))
    }

    fn status(&self) -> Status {
        match self.next {
            _ if self.record.field.outcome.is_some() => Status::Over,
            None => Status::BetweenTurns,
            Some(_) => self.waiting_side().map_or(Status::InTurn, Status::Waiting),
        }
    }

    fn turn(&self) -> Turn {
        self.record.field.turn
    }

    fn time(&self) -> Option<Time> {
        self.now().clock()
    }

    fn scores(&self) -> List<SideIx, Score> {
        score::scores(&self.scenario.world, &self.record.field)
    }

    fn step(&mut self) -> Result<(), Error> {
        match self.next {
            _ if self.record.field.outcome.is_some() => {}
            None => self.begin_turn()?,
            Some(Next::Continue) => {
                let (sequence, mut play) = self.play();
                self.next = Some(sequence.advance(&mut play));
            }
            Some(Next::SetOff(event)) => {
                self.next = Some(Next::Continue);
                self.set_off(event)?;
            }
            Some(Next::Decide(side)) => self.decide(side)?,
            Some(Next::TurnOver) => self.end_turn(false),
            Some(Next::TimeUp) => self.end_turn(true),
        }
        self.dice.check_script()
    }

    fn choose(&mut self, focus: Focus<'_>, offer: usize, choice: &Choice) -> Result<(), Refusal> {
        let side = self.waiting_side();
        let side = side.ok_or(Refusal::new("the game is not waiting for a person"))?;
        let action = self
            .sequence
            .offers(side, focus, self.now())
            .action(offer, choice)?;
        self.act(side, &action)
    }

    fn hand_over(&mut self, side: SideIx, commander: Commander) {
        if let Some(seat) = self.seats.get_mut(side) {
            seat.commander = commander;
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.now(), self.base.world())
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.record.field.outcome.as_ref()
    }

    fn orders(&self) -> Vec<Map<String, Value>> {
        let entry = |(turn, action): &(Turn, ActionOf<R>)| {
            let mut entry = Map::from_iter([("turn".to_owned(), turn.0.into())]);
            entry.extend(R::System::write_order(action, &self.scenario));
            entry
        };
        self.actions.iter().map(entry).collect()
    }
}

/// Who decides for one side.
#[derive(Clone)]
struct Seat<Staff> {
    commander: Commander,
    planner: Planner,
    staff: Staff,
    chance: Stream,
    /// Its planned orders whose turn has come and that are not used up, by index.
    pending: VecDeque<usize>,
}

impl<Staff: Default> Seat<Staff> {
    fn new(side: SideIx, setup: &Setup) -> Self {
        Self {
            commander: setup.commanders.get(&side).copied().unwrap_or_default(),
            planner: Planner::default(),
            staff: Staff::default(),
            chance: Stream::for_commander(setup.seed, side),
            pending: VecDeque::new(),
        }
    }
}

impl<R: Sequence> Runner<R> {
    fn decide(&mut self, side: SideIx) -> Result<(), Error> {
        let has_acted = match self.seats[side].commander {
            Commander::Planned => {
                self.give_planned_order(side)
                    || (self.scenario.others == Others::Auto && self.command(side))
            }
            Commander::Automatic => self.command(side),
            Commander::Random => self.act_at_random(side),
            Commander::Person => return Ok(()),
        };
        if has_acted {
            return Ok(());
        }
        let hold = self.sequence.hold(side, self.now());
        self.act(side, &hold).map_err(|reason| Error::DeadEnd {
            side: self.scenario.world.sides[side].name.clone(),
            reason,
        })
    }

    /// Gives the first planned order that is due and legal, if there is one.
    fn give_planned_order(&mut self, side: SideIx) -> bool {
        while let Some(index) = self.take_due_order(side) {
            let order = self.scenario.orders[index].clone();
            match self.act(side, &order.action) {
                Ok(()) => return true,
                Err(reason) => self.log_refusal(side, true, &order.action, reason),
            }
        }
        false
    }

    fn take_due_order(&mut self, side: SideIx) -> Option<usize> {
        let is_due = |&index: &usize| {
            self.sequence
                .is_due(&self.scenario.orders[index], self.now())
        };
        let place = self.seats[side].pending.iter().position(is_due)?;
        self.seats[side].pending.remove(place)
    }

    fn command(&mut self, side: SideIx) -> bool {
        let Seat {
            planner, chance, ..
        } = &mut self.seats[side];
        let now = self.record.now(&self.scenario);
        for adoption in planner.review(side, (&self.sequence, &self.plans), now, chance) {
            self.play().1.emit_common(Common::PlanAdopted(adoption));
        }
        let Seat {
            planner,
            staff,
            chance,
            ..
        } = &mut self.seats[side];
        let now = self.record.now(&self.scenario);
        let action = self
            .sequence
            .command(side, &planner.missions, staff, now, chance);
        self.act(side, &action)
            .map_err(|reason| self.log_refusal(side, false, &action, reason))
            .is_ok()
    }

    fn act_at_random(&mut self, side: SideIx) -> bool {
        let offers = self.sequence.offers(side, Focus::All, self.now());
        (0..RANDOM_TRIES).any(|_| {
            let action = offers.sample(&mut self.seats[side].chance);
            action.is_some_and(|action| self.act(side, &action).is_ok())
        })
    }

    fn waiting_side(&self) -> Option<SideIx> {
        match self.next {
            Some(Next::Decide(side)) if self.seats[side].commander == Commander::Person => {
                Some(side)
            }
            _ => None,
        }
    }
}
