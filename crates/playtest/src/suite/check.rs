//! Holds one game against what a test expects of it.

use std::collections::BTreeSet;

use sandtable_engine::{Event, Game, Snapshot, UnitSnapshot};
use sandtable_model::paths::UNIT;
use sandtable_model::test_file::EventPattern;
use sandtable_model::{AnyBoard, Board, Hex, ObjectiveIx, SideIx, UnitIx, World, closest};
use sandtable_source::as_toml;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::link::NOBODY;
use crate::DRAW;

/// How far a number may lie from the one expected: 0.01, and the error of working that out.
const TOLERANCE: f64 = 0.01 + 1e-9;
/// The same for a score, which the log gives in tenths.
const SCORE_TOLERANCE: f64 = 0.05 + 1e-9;
/// The most events that a failure quotes.
const MOST_QUOTED: usize = 3;

/// One expectation of a game, with its ids resolved.
pub(super) enum Check<'t> {
    Unit(UnitIx, &'t str, Value),
    Winner(Option<SideIx>),
    Finished(bool),
    Score(SideIx, f64),
    /// By its index among the levels of victory.
    Level(usize),
    Holder(ObjectiveIx, Option<SideIx>),
    Events(&'t EventPattern),
}

/// What was expected, and what happened instead.
pub(super) type Difference = (String, String);

/// A unit's state under the keys that tests use. `at` is null off the board.
pub(super) fn unit_state(world: &World, unit: &UnitSnapshot) -> Map<String, Value> {
    let common = [
        (UNIT.at, json!(unit.at.map(|at| world.board.write(at)))),
        (UNIT.strength, json!(unit.strength)),
        ("presence", json!(unit.presence)),
        (
            UNIT.facing,
            json!((unit.facing.0 * 1000.0).round() / 1000.0),
        ),
    ];
    let all = common.into_iter().chain(unit.values.iter().cloned());
    all.map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A side's id, or the word `neither`.
pub(super) fn side_id<'a>(world: &'a World, side: Option<SideIx>, neither: &'a str) -> &'a str {
    side.map_or(neither, |side| &world.sides[side].id)
}

impl Check<'_> {
    /// How a game, whose snapshot is `now`, differs from this.
    pub(super) fn difference(&self, game: &Game, now: &Snapshot) -> Option<Difference> {
        let world = game.scenario().world();
        let side = |side, neither| as_toml(&side_id(world, side, neither).into());
        let ending = || match game.outcome() {
            Some(outcome) => format!("turn {}. {}", outcome.turn, outcome.describe(world)),
            None => format!("the game goes on after turn {}", game.turn()),
        };
        match *self {
            Self::Unit(unit, key, ref expected) => {
                let state = unit_state(world, &now.units[unit]);
                let actual = state.get(key).unwrap_or(&Value::Null);
                let turns = |value: &Value| Some(value.as_f64()? / 360.0);
                let is_met = match turns(expected).zip(turns(actual)) {
                    Some((a, b)) if key == UNIT.facing => {
                        ((a - b) - (a - b).round()).abs() * 360.0 <= TOLERANCE
                    }
                    _ => agrees(expected, actual),
                };
                let shown = |value: &Value| match (&world.board, Hex::deserialize(value)) {
                    (AnyBoard::Hex(map), Ok(hex)) if key == UNIT.at => map.describe(hex),
                    _ => as_toml(value),
                };
                (!is_met).then(|| match actual {
                    Value::Null => {
                        let presence = &state["presence"];
                        let actual = format!("nothing; its presence is {presence}");
                        (shown(expected), actual)
                    }
                    _ => (shown(expected), shown(actual)),
                })
            }
            Self::Winner(expected) => {
                let actual = match game.outcome().map(|outcome| outcome.winner) {
                    Some(winner) if winner == expected => return None,
                    Some(winner) => format!("{}, in {}", side(winner, DRAW), ending()),
                    None => format!("no result; {}", ending()),
                };
                Some((side(expected, DRAW), actual))
            }
            Self::Finished(expected) => (game.outcome().is_some() != expected)
                .then(|| (expected.to_string(), format!("{}; {}", !expected, ending()))),
            Self::Score(side, expected) => {
                let actual = now.scores[side].total();
                let is_met = (actual - expected).abs() <= SCORE_TOLERANCE;
                (!is_met).then(|| (expected.to_string(), hundredths(actual).to_string()))
            }
            Self::Level(expected) => {
                let id = |level: usize| as_toml(&world.victory.levels[level].id.as_str().into());
                let actual = match game.outcome().and_then(|outcome| outcome.level) {
                    Some(level) if level == expected => return None,
                    Some(level) => format!("{}, in {}", id(level), ending()),
                    None => format!("no level; {}", ending()),
                };
                Some((id(expected), actual))
            }
            Self::Holder(objective, expected) => {
                let actual = now.holders[objective];
                (actual != expected).then(|| (side(expected, NOBODY), side(actual, NOBODY)))
            }
            Self::Events(pattern) => event_difference(pattern, game),
        }
    }
}

/// A score as a test writes it.
pub(super) fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// Whether two values are the same, taking numbers within the tolerance.
fn agrees(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Number(_), Value::Number(_)) => {
            let numbers = expected.as_f64().zip(actual.as_f64());
            numbers.is_some_and(|(a, b)| (a - b).abs() <= TOLERANCE)
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b))
        }
        _ => expected == actual,
    }
}

fn is_of_kind(pattern: &EventPattern, event: &Event<'_>) -> bool {
    pattern
        .kind
        .as_ref()
        .is_none_or(|kind| kind == event.kind())
}

fn fits(pattern: &EventPattern, event: &Event<'_>) -> bool {
    is_of_kind(pattern, event)
        && pattern.turn.is_none_or(|turn| turn == event.turn())
        && (pattern.contains.as_ref()).is_none_or(|words| event.text().contains(words))
}

fn event_difference(pattern: &EventPattern, game: &Game) -> Option<Difference> {
    let found: Vec<_> = game.events().filter(|event| fits(pattern, event)).collect();
    let mut expected = match pattern.count {
        None if found.is_empty() => "at least one event".to_owned(),
        Some(1) if found.len() != 1 => "exactly 1 event".to_owned(),
        Some(count) if found.len() != count as usize => format!("exactly {count} events"),
        _ => return None,
    };
    expected.extend(pattern.kind.iter().map(|kind| format!(" of kind {kind:?}")));
    expected.extend(pattern.turn.map(|turn| format!(" in turn {turn}")));
    expected.extend(
        pattern
            .contains
            .iter()
            .map(|words| format!(" containing {words:?}")),
    );
    let actual = match found.len() {
        0 => format!("none{}", near_misses(pattern, game)),
        count => format!("{count}{}", quote(found)),
    };
    Some((expected, actual))
}

/// What the log has in place of the event.
fn near_misses(pattern: &EventPattern, game: &Game) -> String {
    let Some(kind) = &pattern.kind else {
        return String::new();
    };
    let mut of_kind: Vec<_> = game
        .events()
        .filter(|event| is_of_kind(pattern, event))
        .collect();
    if of_kind.is_empty() {
        let kinds: BTreeSet<_> = game.events().map(|event| event.kind()).collect();
        return match closest(kind, kinds.iter().copied()) {
            Some(meant) => format!("; did you mean the kind {meant:?}?"),
            None => format!("; the log has {}", Vec::from_iter(kinds).join(", ")),
        };
    }
    let words = pattern.contains.as_deref().unwrap_or_default();
    of_kind.sort_by_cached_key(|event| {
        let text = event.text();
        let missing = words.split(' ').filter(|word| !text.contains(word));
        (missing.count(), pattern.turn != Some(event.turn()))
    });
    format!("; the nearest of that kind are{}", quote(of_kind))
}

/// The first few events, each on a line of its own.
fn quote(events: Vec<Event<'_>>) -> String {
    let line = |event: &Event<'_>| format!("\n    turn {}: {}", event.turn(), event.text());
    events.iter().take(MOST_QUOTED).map(line).collect()
}
