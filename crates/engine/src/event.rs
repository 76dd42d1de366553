//! Events: what happened, as data. Their sentences are made only when they are read.

use std::fmt;

use sandtable_model::{Linked, ObjectiveIx, Position, SideIx, System, Turn, UnitIx};
use serde_json::{Map, Value};

use crate::runner::Readable;
use crate::{Outcome, Refusal};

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
        self.game.logged(self.index).0
    }

    /// A stable word for what happened, such as `move`.
    ///
    /// Every system has `turn`, `arrival`, `arrival-blocked`, `withdrawal`, `objective`,
    /// `order-refused` and `game-over`. [`event_kinds`](crate::event_kinds) lists them all.
    pub fn kind(&self) -> &'static str {
        self.game.logged(self.index).1
    }

    /// What happened, with the dice and arithmetic behind it. A later release may word it anew.
    pub fn text(&self) -> String {
        self.game.text(self.index)
    }

    /// What to draw for it on the map.
    pub fn marks(&self) -> Vec<Mark> {
        self.game.marks(self.index)
    }

    /// What it counts as when many games are summed up.
    #[doc(hidden)]
    pub fn tally(&self) -> Option<Tally> {
        self.game.tally(self.index)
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

/// Something that an event shows on the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// A unit went along a path, whose first position is where it started.
    Move(UnitIx, Vec<Position>),
    /// Fire from one position on another.
    Fire(Position, Position),
    /// An attack from one position on another.
    Attack(Position, Position),
    /// A unit lost this much strength here.
    Loss(UnitIx, Position, u32),
    /// The unit that the event is about.
    Unit(UnitIx),
    /// The place that the event is about.
    Place(Position),
}

/// One count in a summary of many games, such as a card among the cards played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Tally {
    /// The list that it is counted in, such as "Cards played".
    pub list: &'static str,
    /// Its entry in that list.
    pub entry: String,
}

/// How an event of the system `S` reads and looks.
pub(crate) trait Describe<S: System>: Send + Sync {
    fn kind(&self) -> &'static str;

    fn text(&self, scenario: &Linked<S>) -> String;

    fn marks(&self, scenario: &Linked<S>) -> Vec<Mark>;

    fn tally(&self, _scenario: &Linked<S>) -> Option<Tally> {
        None
    }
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
    fn kind(&self) -> &'static str {
        match self {
            Self::TurnBegan { .. } => "turn",
            Self::Arrived { .. } => "arrival",
            Self::ArrivalBlocked { .. } => "arrival-blocked",
            Self::Withdrawn { .. } => "withdrawal",
            Self::ObjectiveChanged { .. } => "objective",
            Self::OrderRefused { .. } => "order-refused",
            Self::GameEnded(_) => "game-over",
        }
    }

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

    fn marks(&self, scenario: &Linked<S>) -> Vec<Mark> {
        match *self {
            Self::Arrived { unit, at } => vec![Mark::Unit(unit), Mark::Place(at)],
            Self::ArrivalBlocked { at, .. } => vec![Mark::Place(at)],
            Self::ObjectiveChanged { objective, .. } => {
                vec![Mark::Place(scenario.world.objectives[objective].at)]
            }
            _ => Vec::new(),
        }
    }
}
