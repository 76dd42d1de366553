//! What the players are told of the battle: briefings, events, arrivals and the designer's notes.

use sandtable_model::{EventIx, ScenarioEvent, Time, Turn, World, counted};

use crate::capitalised;
use crate::print::credits::list;
use crate::print::flow::Flow;
use crate::print::table::Table;
use crate::print::wording::Wording;

pub(super) fn briefings(flow: &mut Flow, world: &World) {
    for side in world
        .sides
        .iter()
        .filter(|side| !side.briefing.trim().is_empty())
    {
        flow.heading(&format!("Briefing: {}", side.name), 36.0);
        flow.markdown(&side.briefing, 9.0);
    }
}

pub(super) fn notes(flow: &mut Flow, world: &World) {
    let options = world
        .options
        .iter()
        .map(|option| [option.name.clone(), option.description.clone()]);
    Table::new(["Option", "Supposes"], options).draw(flow, "Options");
    if !world.notes.trim().is_empty() {
        flow.heading("Designer's notes", 36.0);
        flow.markdown(&world.notes, 9.0);
    }
}

/// In the order in which they are tested.
pub(super) fn events(flow: &mut Flow, world: &World) {
    let mut events = Vec::from_iter(world.event_order.iter().map(|&event| &world.events[event]));
    events.retain(|event| event.is_listed && event.soonest.is_ok());
    events.sort_by_key(|event| event.soonest.clone().ok());
    let rows = events.into_iter().map(|event| {
        let effects = event
            .effects(world)
            .into_iter()
            .map(|effect| format!("{}.", capitalised(&effect)));
        let what = Vec::from_iter(event.news.clone().into_iter().chain(effects));
        let what = match what.is_empty() {
            true => "Only what waits for it.".to_owned(),
            false => what.join(" "),
        };
        [event.name.clone(), trigger(event, world), what]
    });
    Table::new(["Event", "When a turn opens and", "What happens"], rows).draw(flow, "Events");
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

/// A key that sorts moments, and the moment in words.
type Moment = ((Option<EventIx>, Option<Turn>, Option<Time>), String);

fn moment(
    turn: Option<Turn>,
    time: Option<Time>,
    event: Option<EventIx>,
    world: &World,
) -> Option<Moment> {
    let words = (turn.map(|turn| format!("Turn {turn}")))
        .or(time.map(|time| time.to_string()))
        .or(event.map(|event| format!("“{}”", world.events[event].name)))?;
    Some(((event, turn, time), words))
}

/// Who comes and goes, and the ground that is closed.
pub(super) fn timetable(flow: &mut Flow, wording: &Wording<'_>) {
    let (world, mut rows) = (wording.world, Vec::new());
    for unit in &world.units {
        let arrives = unit.arrives.and_then(|arrival| {
            let entry = world.entries.iter().find(|entry| entry.at == arrival.at);
            let place = entry.map_or_else(|| wording.place(arrival.at), |entry| entry.name.clone());
            let near = if arrival.with.is_some() {
                "at or near"
            } else {
                "at"
            };
            Some((
                moment(arrival.turn, arrival.time, arrival.event, world)?,
                format!("Arrives {near} {place}"),
            ))
        });
        let leaves = moment(unit.leaves, unit.leaves_at, unit.leaves_on, world);
        let leaves = leaves.map(|moment| (moment, "Leaves".to_owned()));
        for ((order, when), what) in arrives.into_iter().chain(leaves) {
            rows.push((
                order,
                [when, world.sides[unit.side].name.clone(), what],
                unit.name.as_str(),
            ));
        }
    }
    rows.sort();
    let groups = rows.chunk_by(|a, b| a.1 == b.1).map(|group| {
        let [when, side, what] = group[0].1.clone();
        let units: Vec<_> = group.iter().map(|row| row.2).collect();
        [when, side, what, list(&units)]
    });
    Table::new(["When", "Side", "What", "Units"], groups).draw(flow, "Arrivals and withdrawals");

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
