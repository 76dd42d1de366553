//! Linking a scenario's events.

use serde_json::{Map, Value};

use super::calendar::require_clock;
use super::names::{find_unit, require_one};
use super::{Ids, SCENARIO, conditions, name_or_id};
use crate::key_path::At;
use crate::source::{Entries, events};
use crate::{
    Amount, Assignment, Change, EventIx, KeyPath, List, Minutes, Problems, Replacements,
    ScenarioEvent, Span, Surprise, Troops, Turns, World, codes,
};

/// An event with a mistake stays, without the part at fault, since others may wait for it.
pub(super) fn link(
    events: &Entries<events::Event>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> List<EventIx, ScenarioEvent> {
    let link = |(id, source): (&String, &events::Event)| {
        let at = SCENARIO.key("events").key(id);
        let mut event = ScenarioEvent {
            is_listed: true,
            chance: source.chance_percent,
            times: source.times,
            news: source.news.clone().filter(|news| !news.trim().is_empty()),
            is_last_turn: source.last_turn,
            ..ScenarioEvent::new(id.clone(), name_or_id(&source.name, id))
        };
        if let Some(when) = &source.when {
            event.when = conditions::link(when, at.key("when"), None, world, ids, problems);
            if when.clauses.side.is_some() {
                conditions::require_clause(&event.when, at.key("when"), problems);
            }
        }
        event.changes = changes(&source.set, &at.key("set").into(), problems);
        let lasts = [
            ("lasts_turns", source.lasts_turns.is_some()),
            ("lasts_minutes", source.lasts_minutes.is_some()),
        ];
        if lasts.iter().any(|&(_, is_given)| is_given) {
            event.lasts = span(
                (source.lasts_turns, source.lasts_minutes),
                lasts,
                at,
                world,
                problems,
            );
        }
        for (side, points) in source.points.iter() {
            let side = ids.sides.find_key(side, at.key("points"), problems);
            event.points.extend(side.map(|side| (side, points.0)));
        }
        event.replacements = (source.replacements.as_ref())
            .and_then(|source| replacements(source, at.key("replacements"), world, ids, problems));
        event.surprise = (source.surprise.as_ref())
            .and_then(|source| surprise(source, at.key("surprise"), world, ids, problems));
        event.winner = (source.winner.as_ref())
            .and_then(|side| ids.sides.find(side, at.key("winner"), problems));
        event
    };
    events.iter().map(link).collect()
}

fn changes(set: &Map<String, Value>, at: &KeyPath, problems: &mut Problems) -> Vec<Change> {
    let mut changes = Vec::new();
    for assignment in Assignment::all_in(set) {
        let written_at = at.join(assignment.written_at.keys());
        match assignment.key {
            Ok(key) => changes.push(Change {
                key,
                value: assignment.value.clone(),
                written_at,
            }),
            Err(error) => {
                problems.report(codes::BAD_CHANGE.at(written_at, error.to_string()).on_key())
            }
        }
    }
    // A package does not keep the file's order, and must tell the same story.
    changes.sort_by(|a, b| a.key.cmp(&b.key));
    changes
}

fn span(
    (turns, minutes): (Option<Turns>, Option<Minutes>),
    keys @ [_, (minutes_key, _)]: [(&str, bool); 2],
    at: At<'_>,
    world: &World,
    problems: &mut Problems,
) -> Option<Span> {
    require_one(&keys, at, problems)?;
    turns.map(Span::Turns).or_else(|| {
        require_clock(&world.calendar, at.key(minutes_key), problems)?;
        Some(Span::Time(minutes?.into()))
    })
}

fn replacements(
    source: &events::Replacements,
    at: At<'_>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<Replacements> {
    let (unit, formation) = (source.unit.as_ref(), source.formation.as_ref());
    require_one(
        &[("unit", unit.is_some()), ("formation", formation.is_some())],
        at,
        problems,
    )?;
    require_one(
        &[
            ("strength", source.strength.is_some()),
            ("percent", source.percent.is_some()),
        ],
        at,
        problems,
    )?;
    let to = match unit {
        Some(unit) => Troops::Unit(find_unit(unit, at.key("unit"), false, world, problems)?),
        None => Troops::Formation(ids.formations.find(
            formation?,
            at.key("formation"),
            problems,
        )?),
    };
    let amount = (source.strength.map(Amount::Shared)).or(source.percent.map(Amount::Each))?;
    Some(Replacements { to, amount })
}

fn surprise(
    source: &events::Surprise,
    at: At<'_>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<Surprise> {
    let (side, formation) = (source.side.as_ref(), source.formation.as_ref());
    require_one(
        &[("side", side.is_some()), ("formation", formation.is_some())],
        at,
        problems,
    )?;
    let troops = match side {
        Some(side) => Troops::Side(ids.sides.find(side, at.key("side"), problems)?),
        None => Troops::Formation(ids.formations.find(
            formation?,
            at.key("formation"),
            problems,
        )?),
    };
    let keys = [
        ("turns", source.turns.is_some()),
        ("minutes", source.minutes.is_some()),
    ];
    let lasts = span((source.turns, source.minutes), keys, at, world, problems)?;
    Some(Surprise { troops, lasts })
}
