//! VLB, from source files through the compiler and the engine.

mod agreement;
mod battles;
mod commander;
mod examples;
mod knowledge;
mod orders;
mod reference;
mod tactics;

use sandtable_compiler::Files;
use sandtable_engine::{Game, Setup};
use serde_json::Value;

use crate::kit;

/// Every unit stands at every morale test.
const STEADY: [&str; 3] = [
    "rules.morale.breaks_at=-100",
    "rules.morale.falls_back_at=-100",
    "rules.morale.charges_at=100",
];

/// A table of 6,000 x 4,000 yards from 12:00 to 18:00, with no automatic orders. Each side has a
/// camp that is far from everything, so that the game outlasts the other units.
fn table(features: &str, units: &str, orders: &str) -> Files {
    let forces = "[formations]\n\
                  blue = { side = 'blue', commander.at = [1000, 0] }\nred.side = 'red'\n\
                  [units]\n\
                  blue-camp = { formation = 'blue', type = 'infantry', at = [6000, 0] }\n\
                  red-camp = { formation = 'red', type = 'infantry', at = [6000, 4000] }";
    kit::files(&[
        (
            "scenario",
            "format = 1\nsystem = 'vlb'\n[sides.blue]\n[sides.red]",
        ),
        (
            "map",
            &format!("size = [6000, 4000]\n[features]\n{features}"),
        ),
        ("forces", &format!("{forces}\n{units}")),
        ("orders", &format!("others = 'hold'\norders = [{orders}]")),
    ])
}

/// A line of forces.toml. Units are infantry unless `rest` gives a type.
fn unit(id: &str, side: &str, at: [u32; 2], rest: &str) -> String {
    let usual = if rest.contains("type") {
        ""
    } else {
        "type = 'infantry',"
    };
    format!("{id} = {{ formation = '{side}', at = {at:?}, {usual} {rest} }}\n")
}

/// An upright rectangle of terrain.
fn area(terrain: &str, [left, top]: [u32; 2], [right, bottom]: [u32; 2]) -> String {
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    format!("{terrain} = {{ terrain = '{terrain}', area = {corners:?} }}\n")
}

/// Plays so many bounds, with scripted dice.
fn play(files: &Files, overrides: &[&str], dice: &[u8], bounds: u32) -> Game {
    let setup = Setup::seeded(0).with_dice(dice);
    kit::play(&kit::compile(files, overrides), &setup, bounds)
}

/// Plays a whole game in which every unit stands at every test.
fn steadily(files: &Files) -> Game {
    play(files, &STEADY, &[], u32::MAX)
}

/// The times of the events of one kind.
fn times(game: &Game, kind: &str) -> Vec<String> {
    let time = |data: &Value| data["time"].as_str().map(str::to_owned);
    kit::data(game, kind).iter().filter_map(time).collect()
}

/// One of the system's own values for a unit.
fn value(game: &Game, id: &str, key: &str) -> Value {
    let unit = kit::unit(game, id);
    unit.value(key).expect("the key exists").clone()
}
