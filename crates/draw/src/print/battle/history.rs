//! What happens in a battle: events, arrivals, closed ground, and the options that change them.

use sandtable_model::paths::{OPTION, ORDERS, SCENARIO};
use sandtable_model::{Assignment, EventIx, KeyPath, ScenarioEvent, World, counted};
use serde_json::Value;

use crate::capitalised;
use crate::print::credits::list;
use crate::print::flow::Flow;
use crate::print::table::Table;
use crate::print::timetable::{Moment, Movement};
use crate::print::wording::Wording;

/// Each option with what it changes, so that players can apply it themselves.
pub(super) fn options(flow: &mut Flow, wording: &Wording<'_>) {
    let is_for_players = |path: &KeyPath| path.file() != Some(ORDERS.stem);
    let options = wording.world.options.iter().map(|option| {
        let keys = &wording.merged[SCENARIO.options][&option.id];
        let removed = keys[OPTION.remove].as_array().into_iter().flatten();
        let removed = removed.filter_map(|path| path.as_str()?.parse::<KeyPath>().ok());
        let removed = removed
            .filter(is_for_players)
            .map(|path| format!("Leave out: {}.", wording.subject(&path)));
        let set = keys[OPTION.set]
            .as_object()
            .map(Assignment::all_in)
            .into_iter()
            .flatten();
        let set = set.filter_map(|Assignment { key, value, .. }| Some((key.ok()?, value)));
        let set = set
            .filter(|(key, _)| is_for_players(key))
            .map(|(key, value)| wording.change(&key, value) + ".");
        let changes =
            Some(Vec::from_iter(removed.chain(set)).join(" ")).filter(|words| !words.is_empty());
        let is_chosen = wording.chosen.iter().any(|chosen| chosen.id == option.id);
        let applied =
            is_chosen.then(|| "This set is printed with it, so change nothing.".to_owned());
        let changes = applied.or(changes);
        [
            option.name.clone(),
            option.description.clone(),
            changes.unwrap_or(
                "Nothing for players: only the plans that the sides may follow.".to_owned(),
            ),
        ]
    });
    Table::new(["Option", "Supposes", "Changes"], options).draw(flow, "Options");
}

/// In the order in which they are tested.
pub(super) fn events(flow: &mut Flow, wording: &Wording<'_>) {
    let world = wording.world;
    let mut events = world.event_order.clone();
    events.retain(|&event| world.events[event].is_listed && world.events[event].soonest.is_ok());
    events.sort_by_key(|&event| world.events[event].soonest.clone().ok());
    let movements = Movement::all(wording);
    let rows = events.into_iter().map(|index| {
        let event = &world.events[index];
        let span = event
            .lasts
            .map(|span| format!(" for {span}"))
            .unwrap_or_default();
        let changes = event.changes.iter().map(|change| {
            // The rules and charts have the figure, and may not have the name.
            let first = match wording.or_default(&change.key).1 {
                value @ Value::Number(_) if *value != change.value => format!(" (from {value})"),
                _ => String::new(),
            };
            wording.change(&change.key, &change.value) + &first + &span
        });
        // The event's own words for its changes come first, and have no units.
        let others = event.effects(world).into_iter().skip(event.changes.len());
        let mut effects = Vec::from_iter(
            changes
                .chain(others)
                .chain(what_waits_for(index, &movements, world))
                .map(|effect| format!("{}.", capitalised(&effect))),
        );
        effects.extend(
            effects
                .is_empty()
                .then(|| "It has no effect of its own.".to_owned()),
        );
        let what = Vec::from_iter(event.news.clone().into_iter().chain(effects)).join(" ");
        [event.name.clone(), trigger(event, world), what]
    });
    Table::new(["Event", "When a turn opens and", "What happens"], rows).draw(flow, "Events");
}

/// The troops that come or go by an event, and the ground that it opens.
fn what_waits_for(event: EventIx, movements: &[Movement], world: &World) -> Vec<String> {
    let movements = (movements.iter()).filter(|movement| movement.moment == Moment::Event(event));
    let troops = movements.map(|movement| match movement.entrance {
        Some(_) => format!("bring on {}", movement.troops(world)),
        None => format!("take off {}", movement.troops(world)),
    });
    let opened = (world.regions.iter()).filter(|region| region.until_event == Some(event));
    Vec::from_iter(troops.chain(opened.map(|region| format!("{} opens", region.name))))
}

fn trigger(event: &ScenarioEvent, world: &World) -> String {
    let when = (!event.when.clauses.is_empty()).then(|| event.when.describe(world));
    let card = event
        .waits_for_card
        .then(|| "a card sets it off".to_owned());
    let chance = event
        .chance
        .map(|chance| format!("a roll of 1 to 100 is {} or less", chance.0));
    let parts = Vec::from_iter([card, when, chance].into_iter().flatten());
    let times = (event.times > 1).then(|| format!(" (up to {})", counted(event.times, "time")));
    match parts.is_empty() {
        true if event.times == 1 => "it is the first".to_owned(),
        true => format!("always{}", times.unwrap_or_default()),
        false => parts.join(" and ") + &times.unwrap_or_default(),
    }
}

/// Who comes and goes, and the ground that is closed.
pub(super) fn timetable(flow: &mut Flow, wording: &Wording<'_>) {
    let world = wording.world;
    let rows = Movement::all(wording).into_iter().map(|movement| {
        let what = capitalised(movement.entrance.as_deref().unwrap_or("leaves"));
        [
            movement.moment.name(world),
            world.sides[movement.side].name.clone(),
            what,
            movement.troops(world),
        ]
    });
    Table::new(["When", "Side", "What", "Units"], rows).draw(flow, "Arrivals and withdrawals");

    let closed = world
        .regions
        .iter()
        .filter(|region| !region.closed_to.is_empty());
    let closed = closed.map(|region| {
        let sides = Vec::from_iter(
            region
                .closed_to
                .iter()
                .map(|&side| world.sides[side].name.as_str()),
        );
        let turn = region.until_turn.map(|turn| format!("turn {turn}"));
        let event = region
            .until_event
            .map(|event| format!("“{}”", world.events[event].name));
        let opens = Vec::from_iter(turn.into_iter().chain(event));
        let opens = if opens.is_empty() {
            "never".to_owned()
        } else {
            opens.join(" or ")
        };
        [region.name.clone(), list(&sides), opens]
    });
    Table::new(["Region", "Closed to", "Opens"], closed).draw(flow, "Closed ground");
}
