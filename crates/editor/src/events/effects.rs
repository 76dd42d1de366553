//! What an event does, as lines, and what it could be made to do.
//!
//! An arrival, a withdrawal and a region's opening are written on what they befall, and shown here.

use sandtable_document::Edit;
use sandtable_model::paths::{
    ARRIVAL, EVENT, FORCES, MAP, REGION, REPLACEMENTS, SCENARIO, SURPRISE, UNIT,
};
use sandtable_model::{FieldKind, KeyPath};
use serde_json::Value;

use crate::ViewContext;
use crate::form::{
    Line, Offer, Part, Question, Scope, accessible_name, id_of, moments, name_at, settings,
};

/// Troops that wait for an event are listed up to this many of each sort.
const MOST_LISTED: usize = 50;

pub(super) fn lines(cx: &ViewContext<'_>, event: &KeyPath) -> Vec<Line> {
    let has = |key: &str| cx.get(&event.key(key)).is_some();
    let mut lines = settings::lines(cx, &event.key(EVENT.set));
    lines.extend(duration(cx, event, lines.len()));
    lines.extend(points(cx, event));
    lines.extend(has(EVENT.replacements).then(|| replacements(cx, event)));
    lines.extend(has(EVENT.surprise).then(|| surprise(cx, event)));
    lines.extend(comings_and_goings(cx, event, UNIT.arrives));
    lines.extend(comings_and_goings(cx, event, UNIT.leaves));
    lines.extend(openings(cx, event));
    let last_turn = event.key(EVENT.last_turn);
    lines.extend(cx.get(&last_turn).map(|is_last| match is_last.as_bool() {
        Some(true) => Line::of(last_turn.clone(), ["this turn is the last".into()]),
        _ => Line::stray(last_turn.clone()),
    }));
    let winner = event.key(EVENT.winner);
    let victory = || ["victory goes to".into(), Part::value(cx, winner.clone())];
    lines.extend(has(EVENT.winner).then(|| Line::of(winner.clone(), victory())));
    let keys = cx.entries(event).map(|(key, _)| event.key(key));
    lines.extend(
        keys.filter(|key| cx.field(key).kind == FieldKind::Unknown)
            .map(Line::stray),
    );
    lines
}

/// An offer to give `table` one of two keys, in place of the other.
fn instead(text: &str, table: &KeyPath, [key, other]: [&str; 2], value: u32) -> Offer {
    Offer::edits(
        text,
        [
            Edit::set(table.key(key), value),
            Edit::Remove(table.key(other)),
        ],
    )
}

/// The offers to count in turns or in minutes, by the two keys for those.
fn spans(cx: &ViewContext<'_>, table: &KeyPath, [turns, minutes]: [&str; 2]) -> Vec<Offer> {
    let by_clock = || instead("for some minutes", table, [minutes, turns], 30);
    let mut offers = vec![instead("for some turns", table, [turns, minutes], 1)];
    offers.extend(moments::has_clock(cx).then(by_clock));
    offers
}

/// The inputs for those of some keys that `table` has.
fn given(cx: &ViewContext<'_>, table: &KeyPath, keys: [&str; 2]) -> Vec<Part> {
    let paths = keys.into_iter().map(|key| table.key(key));
    paths
        .filter(|path| cx.get(path).is_some())
        .map(Part::Value)
        .collect()
}

/// How long the event's `changes` stand.
fn duration(cx: &ViewContext<'_>, event: &KeyPath, changes: usize) -> Option<Line> {
    let keys = [EVENT.lasts_turns, EVENT.lasts_minutes];
    let (about, lengths) = (keys.map(|key| event.key(key)), given(cx, event, keys));
    if changes == 0 && lengths.is_empty() {
        return None;
    }
    let mut offers = spans(cx, event, keys);
    offers.push(Offer::edits("to the end", about.clone().map(Edit::Remove)));
    let text = if lengths.is_empty() {
        "to the end"
    } else {
        "for"
    };
    let name = format!("{} lasts", accessible_name(event));
    let mut parts = vec![
        "that lasts".into(),
        Part::Choice(text.to_owned(), name, offers),
    ];
    parts.extend(lengths);
    Some(Line {
        parts,
        about: about.into(),
        removal: Vec::new(),
    })
}

fn points(cx: &ViewContext<'_>, event: &KeyPath) -> Vec<Line> {
    let table = event.key(EVENT.points);
    let line = |(side, points): (&String, &Value)| {
        let (old, points, table) = (table.key(side), points.clone(), table.clone());
        let path = old.clone();
        let question = Question::of_entries([SCENARIO.sides.path()], move |cx, side| {
            let new = table.key(id_of(side));
            match cx.get(&new) {
                Some(_) => Vec::new(),
                None => vec![Edit::set(new, points.clone()), Edit::Remove(old.clone())],
            }
        });
        let name = name_at(cx, &SCENARIO.sides.key(side)).to_owned();
        let side = Part::Entry(path.key(SURPRISE.side), name, question);
        Line::of(
            path.clone(),
            [
                "the score of".into(),
                side,
                "changes by".into(),
                Part::Value(path),
            ],
        )
    };
    cx.entries(&table).map(line).collect()
}

fn replacements(cx: &ViewContext<'_>, event: &KeyPath) -> Line {
    let path = event.key(EVENT.replacements);
    let (percent, strength) = (REPLACEMENTS.percent, REPLACEMENTS.strength);
    let (each, shared) = ("of each unit's full strength", "strength in all");
    let offers = vec![
        instead(
            "a share of each unit's full strength",
            &path,
            [percent, strength],
            10,
        ),
        instead("so much strength in all", &path, [strength, percent], 1),
    ];
    let text = cx.get(&path.key(strength)).map_or(each, |_| shared);
    let troops = Part::one_of(cx, &path, [REPLACEMENTS.formation, REPLACEMENTS.unit]);
    let mut parts = vec![troops, "gets back".into()];
    parts.extend(given(cx, &path, [percent, strength]));
    let name = format!("{} measure", accessible_name(&path));
    parts.push(Part::Choice(text.to_owned(), name, offers));
    Line::of(path, parts)
}

fn surprise(cx: &ViewContext<'_>, event: &KeyPath) -> Line {
    let (path, keys) = (
        event.key(EVENT.surprise),
        [SURPRISE.turns, SURPRISE.minutes],
    );
    let name = format!("{} lasts", accessible_name(&path));
    let mut parts = vec![
        Part::one_of(cx, &path, [SURPRISE.side, SURPRISE.formation]),
        "may not act".into(),
        Part::Choice("for".to_owned(), name, spans(cx, &path, keys)),
    ];
    parts.extend(given(cx, &path, keys));
    Line::of(path, parts)
}

/// Asks which troops are to arrive or leave by the event, in place of those of the `old` line.
fn which_troops(event: &KeyPath, key: &'static str, old: Option<KeyPath>) -> Question {
    let id = id_of(event).to_owned();
    let tables = [FORCES.formations.path(), FORCES.units.path()];
    Question::of_entries(tables, move |cx, troops| {
        let new = troops.key(key);
        let old = old.iter().filter(|old| **old != new);
        let undone = old.flat_map(|old| moments::untiming(cx, old));
        undone
            .chain(moments::timing(cx, &new, ARRIVAL.event, id.as_str().into()))
            .collect()
    })
}

/// The formations and units whose `arrives` or `leaves`, as `key` says, names the event.
fn waiting(cx: &ViewContext<'_>, event: &KeyPath, key: &str) -> Vec<KeyPath> {
    let in_table = |table: KeyPath| {
        let entries = cx.entries(&table);
        let waiting = entries.filter(|(_, entry)| entry[key][ARRIVAL.event] == id_of(event));
        Vec::from_iter(waiting.map(|(id, _)| table.key(id)))
    };
    [FORCES.formations.path(), FORCES.units.path()]
        .map(in_table)
        .concat()
}

fn comings_and_goings(cx: &ViewContext<'_>, event: &KeyPath, key: &'static str) -> Vec<Line> {
    let all = waiting(cx, event, key);
    let line = |troops: &KeyPath| {
        let path = troops.key(key);
        let question = which_troops(event, key, Some(path.clone()));
        let name = name_at(cx, troops).to_owned();
        let mut parts = vec![
            Part::Entry(path.key(ARRIVAL.event), name, question),
            key.into(),
        ];
        if key == UNIT.arrives {
            parts.extend(moments::place(cx, &path));
        }
        Line {
            parts,
            removal: moments::untiming(cx, &path),
            about: vec![path],
        }
    };
    let mut lines = Vec::from_iter(all.iter().take(MOST_LISTED).map(line));
    if all.len() > MOST_LISTED {
        let rest = format!(
            "so do {} more, listed on the Forces tab",
            all.len() - MOST_LISTED
        );
        lines.push(Line {
            parts: vec![Part::Words(rest)],
            about: vec![event.key(key)],
            removal: Vec::new(),
        });
    }
    lines
}

fn which_region(event: &KeyPath, old: Option<KeyPath>) -> Question {
    let id = id_of(event).to_owned();
    Question::of_entries([MAP.regions.path()], move |_, region| {
        let opened = Edit::set(region.key(REGION.until_event), id.as_str());
        old.clone()
            .map(Edit::Remove)
            .into_iter()
            .chain([opened])
            .collect()
    })
}

fn openings(cx: &ViewContext<'_>, event: &KeyPath) -> Vec<Line> {
    let regions = cx.entries(&MAP.regions.path());
    let opened = regions.filter(|(_, region)| region[REGION.until_event] == id_of(event));
    let line = |(id, _): (&String, &Value)| {
        let region = MAP.regions.key(id);
        let (path, name) = (
            region.key(REGION.until_event),
            name_at(cx, &region).to_owned(),
        );
        let question = which_region(event, Some(path.clone()));
        let mut parts = vec![Part::Entry(path.clone(), name, question), "opens".into()];
        if cx.items(&region.key(REGION.closed_to)).is_empty() {
            parts.push(Part::Aside(
                "It is closed to nobody: close it on the Map tab.".to_owned(),
            ));
        }
        Line::of(path, parts)
    };
    opened.map(line).collect()
}

/// What can be added to the event.
pub(super) fn offers(cx: &ViewContext<'_>, event: &KeyPath) -> Vec<Offer> {
    let one_of = |text, table: &str, keys: [&str; 2], (amount, value): (&str, u32)| {
        let table = event.key(table);
        let (paths, amount) = (
            keys.map(|key| table.key(key)),
            Edit::set(table.key(amount), value),
        );
        Offer::question(text, Question::for_one_of(cx, paths.into(), vec![amount]))
    };
    let table = event.key(EVENT.points);
    let scorer = Question::of_entries([SCENARIO.sides.path()], move |cx, side| {
        let path = table.key(id_of(side));
        Vec::from_iter(cx.get(&path).is_none().then(|| Edit::set(path.clone(), 1)))
    });
    let mut offers = vec![
        Offer::Key(
            "A value changes".to_owned(),
            Scope::MidGame,
            event.key(EVENT.set),
        ),
        Offer::question(
            "A unit or formation arrives",
            which_troops(event, UNIT.arrives, None),
        ),
        Offer::question(
            "A unit or formation leaves",
            which_troops(event, UNIT.leaves, None),
        ),
        Offer::question("A region opens", which_region(event, None)),
        Offer::question("A side gains or loses points", scorer),
    ];
    let troops = [REPLACEMENTS.formation, REPLACEMENTS.unit];
    let surprised = [SURPRISE.side, SURPRISE.formation];
    let winner = Question::for_reference(cx, &event.key(EVENT.winner));
    let keys = &EVENT;
    let once = [
        (
            keys.replacements,
            one_of(
                "Troops get replacements",
                keys.replacements,
                troops,
                (REPLACEMENTS.percent, 10),
            ),
        ),
        (
            keys.surprise,
            one_of(
                "Troops are surprised",
                keys.surprise,
                surprised,
                (SURPRISE.turns, 1),
            ),
        ),
        (
            keys.last_turn,
            Offer::set("This turn is the last", event.key(keys.last_turn), true),
        ),
        (keys.winner, Offer::question("A side wins", winner)),
        (
            keys.chance_percent,
            Offer::set(
                "It happens only by chance",
                event.key(keys.chance_percent),
                50,
            ),
        ),
        (
            keys.times,
            Offer::set("It may happen again", event.key(keys.times), 2),
        ),
    ];
    let absent = once
        .into_iter()
        .filter(|(key, _)| cx.get(&event.key(key)).is_none());
    offers.extend(absent.map(|(_, offer)| offer));
    offers
}
