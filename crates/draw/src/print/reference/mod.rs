//! The reference sheet: what a scenario is about, how it is won, and its own rules data.

mod history;
mod rules;
mod victory;

use sandtable_model::Point;
use sandtable_model::paths::{DECK, FORCES, MAP, ORDERS, RULES, SCENARIO};

use super::contents::Contents;
use super::credits::{Credits, list};
use super::flow::Flow;
use super::map::Map;
use super::page::{FAINT, INK, MARGIN, Stationery, left};
use super::wording::{DAGGER, Wording};
use crate::text::isolated;
use crate::{Drawing, Face, Shape, capitalised};

pub(super) const TITLE: &str = "Reference sheet";

/// The files that have pages of their own, or that players do not need.
const SHOWN_ELSEWHERE: [&str; 5] = [
    SCENARIO.stem,
    MAP.stem,
    FORCES.stem,
    RULES.stem,
    ORDERS.stem,
];
/// The keys of `scenario.toml` that have sections of their own.
const INTRODUCED: [&str; 20] = [
    SCENARIO.format.name,
    SCENARIO.system.name,
    SCENARIO.extends.name,
    SCENARIO.remove.name,
    SCENARIO.include.name,
    SCENARIO.allow.name,
    SCENARIO.title.name,
    SCENARIO.description.name,
    SCENARIO.authors.name,
    SCENARIO.version.name,
    SCENARIO.date.name,
    SCENARIO.turns.name,
    SCENARIO.first.name,
    SCENARIO.sides.name,
    SCENARIO.objectives.name,
    SCENARIO.victory.name,
    SCENARIO.turn_length.name,
    SCENARIO.notes.name,
    SCENARIO.events.name,
    SCENARIO.options.name,
];

/// Its pages. In a whole set, the first has the contents and the map.
pub(super) fn pages(
    wording: &Wording<'_>,
    credits: &Credits,
    set: Option<(&Contents, &Map)>,
    paper: &Stationery,
) -> Vec<Drawing> {
    let mut flow = Flow::new(paper.upright, 1);
    introduce(&mut flow, wording, credits);
    if let Some((contents, map)) = set {
        contents.write(&mut flow);
        let picture = map.picture();
        let scale = (flow.width() / picture.size.x).min(400.0 / picture.size.y);
        flow.figure(picture, scale);
        flow.paragraph(&map.moment, Face::Italic, 8.0, FAINT);
    }
    history::briefings(&mut flow, wording.world);
    victory::write(&mut flow, wording);
    history::events(&mut flow, wording.world);
    history::timetable(&mut flow, wording);
    let scenario = wording.at(&SCENARIO.path());
    rules::section(&mut flow, wording, "This scenario", scenario, &INTRODUCED);
    for (stem, field) in wording.scenario.system().fields().keys() {
        if !SHOWN_ELSEWHERE.contains(&stem) {
            let file = (field, &wording.merged[stem]);
            rules::section(
                &mut flow,
                wording,
                &capitalised(stem),
                file,
                &[DECK.cards.name],
            );
        }
    }
    rules::write(&mut flow, wording);
    history::notes(&mut flow, wording.world);

    let mut pages = paper.head_all(flow.finish(), TITLE);
    let note = format!("{DAGGER} A house rule: one that is not the published system's.");
    for page in &mut pages {
        let is_marked =
            |shape: &_| matches!(shape, Shape::Text(text) if text.text.contains(DAGGER));
        if page.shapes.iter().any(is_marked) {
            let at = Point::new(MARGIN.x, page.size.y - MARGIN.y + 14.0);
            page.text(left(&note, at, 7.0, FAINT));
        }
    }
    pages
}

/// A game that is played by the clock has an end in place of turns, and no opening side.
pub(super) fn has_turns(wording: &Wording<'_>) -> bool {
    wording.merged[SCENARIO.end].is_null()
}

fn introduce(flow: &mut Flow, wording: &Wording<'_>, credits: &Credits) {
    let world = wording.world;
    flow.title(&world.title);
    let sides: Vec<_> = world
        .sides
        .iter()
        .map(|side| isolated(&side.name))
        .collect();
    let has_turns = has_turns(wording);
    let first = world.sides.get(world.first).filter(|_| has_turns);
    let facts = [
        world.date.as_deref().map(isolated),
        Some(sides.join(" against ")),
        Some(format!("{} rules", wording.scenario.system().name())),
        has_turns.then(|| format!("Ends after turn {}", world.turns)),
        first.map(|side| format!("First side: {}", isolated(&side.name))),
        Some(list(&credits.own().authors)),
        credits
            .own()
            .version
            .as_ref()
            .map(|version| format!("Version {version}")),
    ];
    let facts: Vec<_> = facts
        .into_iter()
        .flatten()
        .filter(|fact| !fact.is_empty())
        .collect();
    flow.paragraph(&facts.join("  ·  "), Face::Bold, 8.5, FAINT);
    if let Some(bases) = credits.bases() {
        flow.paragraph(&bases, Face::Bold, 8.5, FAINT);
    }
    for paragraph in world.description.split("\n\n") {
        flow.paragraph(paragraph, Face::Regular, 9.0, INK);
    }
}
