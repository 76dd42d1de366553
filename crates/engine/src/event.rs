//! Events: what happened, as data. Their sentences are made only when they are read.

use std::collections::BTreeSet;
use std::fmt;

use sandtable_model::{Linked, ObjectiveIx, Position, SideIx, System, Turn, UnitIx};
use serde_json::{Map, Value};

use crate::report::{Report, Wanted};
use crate::runner::Readable;
use crate::{Ending, Fact, Mark, Outcome, Refusal, Tally};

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
    /// `order-refused` and `game-over`. [`event_kinds`](crate::event_kinds) lists them all.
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

    /// What it counts as when many games are summed up.
    #[doc(hidden)]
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

/// The events of every rule system.
#[derive(Clone, Debug)]
pub(crate) enum Common {
    TurnBegan {
        turn: Turn,
        name: Option<String>,
    },
    Arrived {
        unit: UnitIx,
        at: Position,
    },
    ArrivalBlocked {
        unit: UnitIx,
        at: Position,
    },
    Withdrawn {
        unit: UnitIx,
    },
    ObjectiveChanged {
        objective: ObjectiveIx,
        holder: Option<SideIx>,
    },
    OrderRefused {
        side: SideIx,
        is_planned: bool,
        /// As `orders.toml` writes it.
        order: Map<String, Value>,
        reason: Refusal,
    },
    GameEnded(Outcome),
}

#[rustfmt::skip]
pub(crate) const COMMON_KINDS: &[&str] = &[
    "arrival", "arrival-blocked", "game-over", "objective", "order-refused", "turn", "withdrawal",
];

impl<S: System> Describe<S> for Common {
    fn report(&self, scenario: &Linked<S>, report: &mut Report<'_>) {
        match *self {
            Self::TurnBegan { ref name, .. } => report.kind("turn").with("name", name),
            Self::Arrived { unit, at } => report
                .kind("arrival")
                .unit(unit)
                .fact(Fact::Arrived { unit, at }),
            Self::ArrivalBlocked { unit, at } => report
                .kind("arrival-blocked")
                .mention(unit)
                .marked_place("at", at),
            Self::Withdrawn { unit } => report.kind("withdrawal").fact(Fact::Withdrew(unit)),
            Self::ObjectiveChanged { objective, holder } => report
                .kind("objective")
                .fact(Fact::ObjectiveChanged { objective, holder }),
            Self::OrderRefused {
                side,
                is_planned,
                ref order,
                ref reason,
            } => {
                let unit = order.get("unit").and_then(Value::as_str);
                report
                    .kind("order-refused")
                    .side(side)
                    .with("planned", is_planned);
                report.each(
                    unit.and_then(|id| scenario.world.unit_named(id)),
                    Report::mention,
                );
                report.with("order", order).written("reason", reason)
            }
            Self::GameEnded(ref outcome) => {
                let world = &scenario.world;
                let (ending, condition) = match outcome.ending {
                    Ending::Points => ("points", None),
                    Ending::Condition(index) => {
                        ("condition", Some(&world.victory.conditions[index].id))
                    }
                    Ending::Destruction => ("destruction", None),
                };
                report
                    .kind("game-over")
                    .with("winner", outcome.winner.map(|side| &world.sides[side].id));
                report.with("ending", ending).with("condition", condition)
            }
        };
    }
}

impl<S: System> Narrate<S> for Common {
    fn text(&self, scenario: &Linked<S>) -> String {
        let world = &*scenario.world;
        let name = |unit: &UnitIx| &world.units[*unit].name;
        match self {
            Self::TurnBegan { turn, name: None } => format!("Turn {turn} begins."),
            Self::TurnBegan {
                turn,
                name: Some(name),
            } => format!("Turn {turn} begins: {name}."),
            Self::Arrived { unit, at } => {
                format!(
                    "Arrival of {} at {}.",
                    name(unit),
                    world.board.describe(*at)
                )
            }
            Self::ArrivalBlocked { unit, at } => {
                let (unit, at) = (name(unit), world.board.describe(*at));
                format!("{unit} cannot come on at {at}, and must wait.")
            }
            Self::Withdrawn { unit } => format!("Withdrawal of {}.", name(unit)),
            Self::ObjectiveChanged { objective, holder } => {
                let holder = holder.map_or("neither side", |side| &world.sides[side].name);
                format!(
                    "{} is now held by {holder}.",
                    world.objectives[*objective].name
                )
            }
            Self::OrderRefused {
                side,
                is_planned,
                order,
                reason,
            } => {
                let side = &world.sides[*side].name;
                let keys = order.iter().map(|(key, value)| format!("{key} = {value}"));
                let order = keys.collect::<Vec<_>>().join(", ");
                let whose = if *is_planned { "planned" } else { "automatic" };
                format!("The {whose} order for {side} ({order}) is not carried out: {reason}.")
            }
            Self::GameEnded(outcome) => outcome.describe(world),
        }
    }
}
