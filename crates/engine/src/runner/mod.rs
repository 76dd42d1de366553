//! Drives one rule system's sequence of play: turns, commanders and the end of the game.

mod running;
mod seat;
mod side_view;

use std::sync::Arc;

use sandtable_model::{Linked, List, Scenario, SideIx, System, Turn};

pub(crate) use self::running::{Readable, Running};
use self::seat::Seat;
use crate::dice::Dice;
use crate::event::{Common, Logged};
use crate::field::Field;
use crate::play::{Now, Play, Record};
use crate::sequence::{ActionOf, Next, Sequence};
use crate::{Commander, Refusal, Setup, victory};

/// Starts a game, if the scenario is written for `R`.
pub(crate) fn start<R: Sequence>(scenario: &Scenario, setup: &Setup) -> Option<Box<dyn Running>> {
    let scenario = scenario.linked::<R::System>()?;
    let (sequence, record) = opening::<R>(&scenario);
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
        next: None,
        actions: Vec::new(),
        scenario,
    }))
}

fn opening<R: Sequence>(scenario: &Linked<R::System>) -> (R, Record<R>) {
    let (sequence, state) = R::start(scenario);
    let field = Field::new(&scenario.world);
    (sequence, Record { field, state })
}

#[derive(Clone)]
struct Runner<R: Sequence> {
    scenario: Arc<Linked<R::System>>,
    sequence: R,
    record: Record<R>,
    dice: Dice,
    log: Vec<Logged<R::Event>>,
    seats: List<SideIx, Seat<R::Staff>>,
    /// `None` between turns.
    next: Option<Next>,
    /// Every action that was accepted.
    actions: Vec<(Turn, ActionOf<R>)>,
}

impl<R: Sequence> Runner<R> {
    fn now(&self) -> Now<'_, R> {
        self.record.now(&self.scenario)
    }

    /// The state after the first `events` events.
    fn replay(&self, events: usize) -> Record<R> {
        let (_, mut record) = opening::<R>(&self.scenario);
        for logged in self.log.iter().take(events) {
            record.apply(&logged.what, &self.scenario);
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

    fn begin_turn(&mut self) {
        let turn = self.turn().next();
        let name = R::turn_name(turn, self.now());
        self.play().1.emit_common(Common::TurnBegan { turn, name });
        let orders = self.scenario.orders.iter().enumerate();
        for (index, order) in orders.filter(|(_, order)| order.turn == turn) {
            self.seats[order.side].pending.push_back(index);
        }
        self.next = Some(Next::Continue);
    }

    fn end_turn(&mut self, is_time_up: bool) {
        if R::ORDERS_LAPSE {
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
        }
        let (sequence, mut play) = self.play();
        play.settle_objectives();
        let is_last = is_time_up || play.turn() >= play.world.turns;
        if let Some(outcome) = victory::outcome(play.world, play.field(), is_last) {
            sequence.wind_up(&mut play);
            play.emit_common(Common::GameEnded(outcome));
        }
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
