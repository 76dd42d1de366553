//! The events that every rule system logs, as data and as sentences.

use sandtable_model::paths::ORDERS;
use sandtable_model::{
    AnyBoard, EventIx, Linked, List, ObjectiveIx, Percent, Position, SideIx, System, SystemInfo,
    Tenths, Turn, UnitIx, World, counted,
};
use serde_json::{Map, Value};

use crate::event::{Describe, Narrate};
use crate::plans::Adoption;
use crate::report::{Report, thousandths};
use crate::scenario_events::{Lasting, Moment};
use crate::{Ending, Fact, Outcome, Refusal, Score};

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
        moment: Moment,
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
    PlanAdopted(Adoption),
    Scored(List<SideIx, Score>),
    GameEnded(Outcome),
}

#[rustfmt::skip]
pub(crate) const COMMON_KINDS: &[&str] = &[
    "arrival", "arrival-blocked", "event", "event-ended", "event-missed", "exit", "game-over",
    "objective", "order-refused", "plan-adopted", "replacements", "score", "surprise-ended", "turn", "withdrawal",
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
            Self::EventMissed { event, roll, .. } => {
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
            Self::PlanAdopted(ref adoption) => adoption.report(report),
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
        let name = |unit: &UnitIx| world.unit_name(*unit);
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
            Self::EventMissed { event, roll, .. } => {
                format!(
                    "The event “{}” does not happen{}.",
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
            Self::PlanAdopted(adoption) => adoption.text(world),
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
