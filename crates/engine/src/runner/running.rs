//! What a [`Game`](crate::Game) can ask of a runner, whatever its rule system.

use sandtable_model::{SideIx, System, Turn};
use serde_json::{Map, Value};

use super::{Runner, opening};
use crate::event::Logged;
use crate::sequence::{ActionOf, Next, Sequence};
use crate::{Choice, Commander, Decision, Error, Mark, Outcome, Refusal, Snapshot, Status, Tally};

/// A [`Runner`] with its rule system erased.
pub(crate) trait Running: Send + Sync {
    fn duplicate(&self) -> Box<dyn Running>;
    fn status(&self) -> Status;
    fn turn(&self) -> Turn;
    fn step(&mut self) -> Result<(), Error>;
    fn decision(&self) -> Option<Decision>;
    fn choose(&mut self, offer: usize, choice: &Choice) -> Result<(), Refusal>;
    fn hand_over(&mut self, side: SideIx, commander: Commander);
    fn event_count(&self) -> usize;
    /// An event's turn and kind.
    fn logged(&self, index: usize) -> (Turn, &'static str);
    fn text(&self, index: usize) -> String;
    fn marks(&self, index: usize) -> Vec<Mark>;
    fn tally(&self, index: usize) -> Option<Tally>;
    fn snapshot(&self) -> Snapshot;
    fn snapshot_after(&self, events: usize) -> Snapshot;
    fn outcome(&self) -> Option<&Outcome>;
    fn orders(&self) -> Vec<Map<String, Value>>;
}

impl<R: Sequence> Running for Runner<R> {
    fn duplicate(&self) -> Box<dyn Running> {
        Box::new(self.clone())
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

    fn step(&mut self) -> Result<(), Error> {
        match self.next {
            _ if self.record.field.outcome.is_some() => {}
            None => self.begin_turn(),
            Some(Next::Continue) => {
                let (sequence, mut play) = self.play();
                self.next = Some(sequence.advance(&mut play));
            }
            Some(Next::Decide(side)) => self.decide(side)?,
            Some(Next::TurnOver) => self.end_turn(false),
            Some(Next::TimeUp) => self.end_turn(true),
        }
        self.dice.check_script()
    }

    fn decision(&self) -> Option<Decision> {
        let side = self.waiting_side()?;
        Some(self.sequence.offers(side, self.now()).into_decision(side))
    }

    fn choose(&mut self, offer: usize, choice: &Choice) -> Result<(), Refusal> {
        let side = self.waiting_side();
        let side = side.ok_or(Refusal::new("the game is not waiting for a person"))?;
        let action = self
            .sequence
            .offers(side, self.now())
            .action(offer, choice)?;
        self.act(side, &action)
    }

    fn hand_over(&mut self, side: SideIx, commander: Commander) {
        if let Some(seat) = self.seats.get_mut(side) {
            seat.commander = commander;
        }
    }

    fn event_count(&self) -> usize {
        self.log.len()
    }

    fn logged(&self, index: usize) -> (Turn, &'static str) {
        let Logged { turn, what } = &self.log[index];
        (*turn, what.describe::<R::System>().kind())
    }

    fn text(&self, index: usize) -> String {
        self.log[index].what.describe().text(&self.scenario)
    }

    fn marks(&self, index: usize) -> Vec<Mark> {
        self.log[index].what.describe().marks(&self.scenario)
    }

    fn tally(&self, index: usize) -> Option<Tally> {
        self.log[index].what.describe().tally(&self.scenario)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.now())
    }

    fn snapshot_after(&self, events: usize) -> Snapshot {
        let (_, mut record) = opening::<R>(&self.scenario);
        for logged in self.log.iter().take(events) {
            record.apply(&logged.what, &self.scenario);
        }
        Snapshot::of(record.now(&self.scenario))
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
