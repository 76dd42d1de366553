//! Events: what happened, as data. Their sentences are made only when they are read.

use std::collections::BTreeSet;
use std::fmt;

use sandtable_model::{Linked, Position, System, Turn, UnitIx};
use serde_json::{Map, Value};

use crate::common::Common;
use crate::report::{Report, Wanted};
use crate::runner::Readable;
use crate::{Fact, Mark, Tally};

/// The kinds of event that are never part of a battle.
const APART: [&str; 24] = [
    "activation",
    "arrival",
    "arrival-blocked",
    "engagement",
    "engagement-over",
    "entrench",
    "event",
    "face",
    "formed",
    "forming",
    "halt",
    "move",
    "objective",
    "operations-over",
    "order",
    "order-arrived",
    "order-given",
    "order-refused",
    "plan",
    "plan-adopted",
    "rail",
    "score",
    "turn-end",
    "withdrawal",
];

/// What an [`Event`] is in the outline of a log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// It opens a turn, or ends the game.
    Turn,
    /// It opens a part of a turn.
    Phase,
    /// It opens a battle of any number of clashes.
    Battle,
    /// It is fire or an attack on this position.
    Clash(Position),
    /// It belongs to the battle or clash before it, if there is one.
    Sequel,
    /// It belongs to none.
    Apart,
}

/// One line of a game's log.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    game: &'a dyn Readable,
    index: usize,
}

impl<'a> Event<'a> {
    pub(crate) fn all(
        game: &'a dyn Readable,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..game.event_count()).map(move |index| Self { game, index })
    }

    pub(crate) fn at(game: &'a dyn Readable, index: usize) -> Option<Self> {
        (index < game.event_count()).then_some(Self { game, index })
    }

    /// Its place in the log that it was read from, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The turn in which it happened.
    pub fn turn(&self) -> Turn {
        self.game.turn_of(self.index)
    }

    /// A stable word for what happened, such as `move`.
    ///
    /// Every system has `turn`, `arrival`, `arrival-blocked`, `withdrawal`, `objective`,
    /// `order-refused`, `event`, `score` and `game-over`, among others. [`event_kinds`](crate::event_kinds) lists them all.
    pub fn kind(&self) -> &'static str {
        self.report(Wanted::Kind).kind
    }

    /// What happened, with the dice and arithmetic behind it. A later release may word it anew.
    pub fn text(&self) -> String {
        self.game.text(self.index)
    }

    /// What it brought about, in terms that all rule systems share. Many events, such as a roll or
    /// an order, have no facts.
    pub fn facts(&self) -> Vec<Fact> {
        self.report(Wanted::Facts).facts
    }

    /// The units that have a part in it, each once, with those that act first.
    pub fn units(&self) -> Vec<UnitIx> {
        let (mut units, mut listed) = (self.report(Wanted::Units).units, BTreeSet::new());
        units.retain(|&unit| listed.insert(unit));
        units
    }

    /// Its places, dice and numbers, and its [`facts`](Self::facts), as `sandtable preview` writes
    /// them. The keys depend on its kind. Things are named by their ids.
    pub fn data(&self) -> Map<String, Value> {
        self.report(Wanted::Data).into_data()
    }

    /// What to draw for it on the map: its facts, and the units and places that it is about.
    pub fn marks(&self) -> Vec<Mark> {
        self.report(Wanted::Marks).marks
    }

    /// Its part in the outline of a log, by which a log can be folded.
    pub fn part(&self) -> Part {
        let target = |fact: &Fact| match *fact {
            Fact::Fired { at, .. } | Fact::Attacked { at, .. } => Some(at),
            _ => None,
        };
        match self.kind() {
            "turn" | "game-over" => Part::Turn,
            "phase" | "subphase" | "operations" | "round" | "bound" => Part::Phase,
            "battle" | "engage" => Part::Battle,
            _ if let Some(at) = self.facts().iter().find_map(target) => Part::Clash(at),
            kind if APART.contains(&kind) => Part::Apart,
            _ => Part::Sequel,
        }
    }

    /// What it counts as when many games are summed up.
    pub fn tally(&self) -> Option<Tally> {
        self.report(Wanted::Tally).tally
    }

    fn report(&self, wanted: Wanted) -> Report<'a> {
        self.game.report(self.index, wanted)
    }
}

impl fmt::Debug for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Event")
            .field("index", &self.index)
            .field("turn", &self.turn())
            .field("kind", &self.kind())
            .field("text", &self.text())
            .finish()
    }
}

/// How an event of the system `S` reads.
pub(crate) trait Narrate<S: System> {
    fn text(&self, scenario: &Linked<S>) -> String;
}

/// What an event of the system `S` is as data.
pub(crate) trait Describe<S: System>: Narrate<S> + Send + Sync {
    fn report(&self, scenario: &Linked<S>, report: &mut Report<'_>);
}

#[derive(Clone)]
pub(crate) struct Logged<E> {
    pub(crate) turn: Turn,
    pub(crate) what: Happening<E>,
}

#[derive(Clone)]
pub(crate) enum Happening<E> {
    Common(Box<Common>),
    Own(E),
}

impl<E> Happening<E> {
    pub(crate) fn describe<S: System>(&self) -> &dyn Describe<S>
    where
        E: Describe<S>,
    {
        match self {
            Self::Common(event) => &**event,
            Self::Own(event) => event,
        }
    }
}
