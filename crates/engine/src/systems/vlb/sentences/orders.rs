//! How orders read: what they say, how they travel and how stale they are on arrival.

use sandtable_model::systems::vlb::{Goal, Order, Seconds, Vlb, Yards};
use sandtable_model::{Linked, World};

use super::place;
use crate::systems::vlb::dispatch::{Carriage, Dispatch};
use crate::wording::list;

/// What an order says.
pub(crate) fn gist(order: &Order, world: &World) -> String {
    let goal = order.goal.as_ref().map(|goal| match goal {
        Goal::March(way) => way
            .last()
            .map_or("halt".into(), |&to| format!("march to {}", place(to))),
        Goal::Attack(enemy) => format!("attack {}", world.units[*enemy].name),
    });
    let steps = [
        order.form.map(|form| format!("form {}", form.name())),
        goal,
        order
            .deploy
            .map(|form| format!("deploy into {}", form.name())),
        order.face.map(|facing| format!("face {:.0}°", facing.0)),
    ];
    list(steps.into_iter().flatten())
}

pub(super) fn order_given(dispatch: &Dispatch, scenario: &Linked<Vlb>) -> String {
    let (world, command) = (&*scenario.world, &scenario.rules.command);
    let (to, gist) = (dispatch.order.to.name(world), gist(&dispatch.order, world));
    let takes = dispatch.due - dispatch.given;
    match dispatch.carriage {
        Carriage::Briefing => format!("Opening order for {to}: {gist}"),
        Carriage::Tactical => format!("Tactical order for {to}: {gist}. It takes {takes}"),
        Carriage::Courier {
            from,
            to: end,
            ride,
        } => {
            let [write, act] = [command.writing, command.acting].map(Seconds::from);
            let distance = Yards(from.distance(end));
            format!(
                "Order for {to}: {gist}. It takes {takes}: {write} to write, {ride} to carry \
                 {distance} and {act} to act on"
            )
        }
    }
}

pub(super) fn order_arrived(
    dispatch: &Dispatch,
    is_late: bool,
    drift: Option<Yards>,
    world: &World,
) -> String {
    let (to, given) = (dispatch.order.to.name(world), dispatch.given);
    let news = match (&dispatch.order.goal, drift) {
        _ if is_late => return format!("The order of {given} for {to} finds no one to obey it"),
        (Some(Goal::Attack(_)), None) => ". It is stale: the enemy is no longer in sight".into(),
        (_, Some(drift)) if drift.0 >= 1.0 => format!(". It is stale: the enemy has moved {drift}"),
        _ => String::new(),
    };
    format!("The order of {given} for {to} takes effect{news}")
}
