//! Events: what happened, as data. Their sentences are made only when they are read.

use std::collections::BTreeSet;
use std::fmt;

use sandtable_model::paths::ORDERS;
use sandtable_model::{
    AnyBoard, EventIx, Linked, List, ObjectiveIx, Percent, Position, SideIx, System, SystemInfo,
    Tenths, Turn, UnitIx, World, counted,
};
use serde_json::{Map, Value};

use crate::report::{Report, Wanted, thousandths};
use crate::runner::Readable;
use crate::scenario_events::{Lasting, Moment};
use crate::{Ending, Fact, Mark, Outcome, Refusal, Score, Tally};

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
    /// One of the scenario's own events, with its roll if it is left to chance.
    EventHappened {
        event: EventIx,
        moment: Moment,
        roll: Option<Percent>,
    },
    EventMissed {
        event: EventIx,
        roll: Percent,
    },
    EventEnded {
        event: EventIx,
        part: Lasting,
    },
    Replaced {
        unit: UnitIx,
        amount: u32,
        strength: u32,
    },
    Exited {
        unit: UnitIx,
        exit: ObjectiveIx,
        points: f64,
    },
    Scored(List<SideIx, Score>),
    GameEnded(Outcome),
}

#[rustfmt::skip]
pub(crate) const COMMON_KINDS: &[&str] = &[
    "arrival", "arrival-blocked", "event", "event-ended", "event-missed", "exit", "game-over",
    "objective", "order-refused", "replacements", "score", "surprise-ended", "turn", "withdrawal",
];

impl<S: System> Describe<S> for Common {
    fn report(&self, scenario: &Linked<S>, report: &mut Report<'_>) {
        let world = &*scenario.world;
        match *self {
            Self::EventHappened { event, roll, .. } => {
                let event = &world.events[event];
                let changes = event
                    .changes
                    .iter()
                    .map(|change| (change.key.to_string(), change.value.clone()));
                report
                    .kind("event")
                    .with("event", &event.id)
                    .with("news", &event.news);
                report.with("roll", roll).with("chance", event.chance);
                report.made("set", || {
                    (!event.changes.is_empty())
                        .then(|| Value::from_iter(changes))
                        .into()
                })
            }
            Self::EventMissed { event, roll } => {
                let event = &world.events[event];
                report
                    .kind("event-missed")
                    .with("event", &event.id)
                    .with("roll", roll)
                    .with("chance", event.chance)
            }
            Self::EventEnded { event, part } => {
                let kind = match part {
                    Lasting::Changes => "event-ended",
                    Lasting::Surprise => "surprise-ended",
                };
                report.kind(kind).with("event", &world.events[event].id)
            }
            Self::Replaced {
                unit,
                amount,
                strength,
            } => report
                .kind("replacements")
                .fact(Fact::RegainedStrength { unit, amount })
                .with("strength", strength),
            Self::Exited { unit, exit, points } => {
                let exit = &world.objectives[exit];
                report
                    .kind("exit")
                    .fact(Fact::Withdrew(unit))
                    .marked_place("at", exit.at);
                report.with("objective", &exit.id).measure("points", points)
            }
            Self::Scored(ref scores) => {
                let sides = world.sides.iter().zip(scores);
                let totals =
                    sides.map(|(side, score)| (side.id.clone(), thousandths(score.total())));
                report.kind("score").made("score", || totals.collect())
            }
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
                let (ending, condition) = match outcome.ending {
                    Ending::Points => ("points", None),
                    Ending::Condition(index) => {
                        ("condition", Some(&world.victory.conditions[index].id))
                    }
                    Ending::Event(event) => {
                        report.with("event", &world.events[event].id);
                        ("event", None)
                    }
                    Ending::Destruction => ("destruction", None),
                };
                report
                    .kind("game-over")
                    .with("winner", outcome.winner.map(|side| &world.sides[side].id));
                report.with(
                    "level",
                    outcome.level.map(|level| &world.victory.levels[level].id),
                );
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
                let mut order = Value::from(order.clone());
                if let (AnyBoard::Hex(map), Some(system)) = (&world.board, SystemInfo::named(S::ID))
                    && let Some(orders) = system.fields().at(&ORDERS.orders.path())
                {
                    map.numbers().print(orders.member(), &mut order);
                }
                let keys = order.as_object().into_iter().flatten();
                let keys = keys.map(|(key, value)| format!("{key} = {value}"));
                let order = keys.collect::<Vec<_>>().join(", ");
                let whose = if *is_planned { "planned" } else { "automatic" };
                format!("The {whose} order for {side} ({order}) is not carried out: {reason}.")
            }
            Self::EventHappened { event, roll, .. } => happening(*event, *roll, world),
            Self::EventMissed { event, roll } => {
                format!(
                    "{} does not happen{}.",
                    world.events[*event].name,
                    luck(*event, Some(*roll), world)
                )
            }
            Self::EventEnded { event, part } => match (part, &world.events[*event]) {
                (Lasting::Surprise, event) if let Some(surprise) = event.surprise => {
                    format!("{} may act again.", surprise.troops.name(world))
                }
                (_, event) => format!("{}: its effect is over.", event.name),
            },
            Self::Replaced {
                unit,
                amount,
                strength,
            } => {
                format!(
                    "Replacements for {}: {amount}, making {strength}.",
                    name(unit)
                )
            }
            Self::Exited { unit, exit, points } => {
                let (exit, points) = (
                    &world.objectives[*exit].name,
                    counted(Tenths(*points), "point"),
                );
                format!("Exit of {} by {exit}, for {points}.", name(unit))
            }
            Self::Scored(scores) => {
                let sides = world.sides.iter().zip(scores);
                let totals =
                    sides.map(|(side, score)| format!("{} {}", side.name, Tenths(score.total())));
                format!("Score: {}.", totals.collect::<Vec<_>>().join(", "))
            }
            Self::GameEnded(outcome) => outcome.describe(world),
        }
    }
}

fn luck(event: EventIx, roll: Option<Percent>, world: &World) -> String {
    let luck = roll.zip(world.events[event].chance);
    let luck = luck.map(|(roll, chance)| format!(" (a roll of {} against {}%)", roll.0, chance.0));
    luck.unwrap_or_default()
}

fn happening(event: EventIx, roll: Option<Percent>, world: &World) -> String {
    let listed = &world.events[event];
    let title = format!("Event: {}{}.", listed.name, luck(event, roll, world));
    let effects = Some(listed.effects(world)).filter(|effects| !effects.is_empty());
    let effects = effects.map(|effects| format!("Effect: {}.", effects.join("; ")));
    let parts = [Some(title), listed.news.clone(), effects];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}
