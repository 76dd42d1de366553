//! What a [`Game`](crate::Game) can ask of a runner, whatever its rule system.

use sandtable_model::{SideIx, System, Turn};
use serde_json::{Map, Value};

use super::Runner;
use super::side_view::SideView;
use crate::event::Logged;
use crate::sequence::{ActionOf, Next, Sequence};
use crate::{Choice, Commander, Decision, Error, Mark, Outcome, Refusal, Snapshot, Status, Tally};

/// What can be read of a game, by the umpire or by one side.
pub(crate) trait Readable: Send + Sync {
    fn event_count(&self) -> usize;
    /// An event's turn and kind.
    fn logged(&self, index: usize) -> (Turn, &'static str);
    fn text(&self, index: usize) -> String;
    fn marks(&self, index: usize) -> Vec<Mark>;
    fn tally(&self, index: usize) -> Option<Tally>;
    fn snapshot_after(&self, events: usize) -> Snapshot;
    fn decision(&self) -> Option<Decision>;
}

/// A [`Runner`] with its rule system erased.
pub(crate) trait Running: Readable {
    fn duplicate(&self) -> Box<dyn Running>;
    fn view(&self, side: SideIx) -> Box<dyn Readable>;
    fn status(&self) -> Status;
    fn turn(&self) -> Turn;
    fn step(&mut self) -> Result<(), Error>;
    fn choose(&mut self, offer: usize, choice: &Choice) -> Result<(), Refusal>;
    fn hand_over(&mut self, side: SideIx, commander: Commander);
    fn snapshot(&self) -> Snapshot;
    fn outcome(&self) -> Option<&Outcome>;
    fn orders(&self) -> Vec<Map<String, Value>>;
}

impl<R: Sequence> Readable for Runner<R> {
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

    fn snapshot_after(&self, events: usize) -> Snapshot {
        Snapshot::of(self.replay(events).now(&self.scenario))
    }

    fn decision(&self) -> Option<Decision> {
        let side = self.waiting_side()?;
        Some(self.sequence.offers(side, self.now()).into_decision(side))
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

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.now())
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
