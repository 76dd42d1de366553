//! ECW, from source files through the compiler and the engine.

mod battles;
mod combat;
mod commander;
mod examples;
mod movement;
mod victory;

use sandtable_compiler::Files;

use crate::kit;

/// A 200 x 100 table with a blue army, a distant red camp, and no automatic orders.
fn table(features: &str, units: &str, orders: &str) -> Files {
    let scenario = "format = 1\nsystem = 'ecw'\nturns = 4\n[sides.blue]\n[sides.red]";
    let forces = "[formations]\nblue = { side = 'blue' }\nred = { side = 'red' }\n\
                  [units]\ncamp = { formation = 'red', type = 'pike-and-shot', at = [190, 95] }";
    kit::files(&[
        ("scenario", scenario),
        ("map", &format!("size = [200, 100]\n[features]\n{features}")),
        ("forces", &format!("{forces}\n{units}")),
        ("orders", &format!("others = 'hold'\norders = [{orders}]")),
    ])
}

/// One blue unit `u` at (50, 10), ordered straight down the table.
fn march(unit_type: &str, features: &str) -> Files {
    let unit = format!("u = {{ formation = 'blue', type = '{unit_type}', at = [50, 10] }}");
    table(features, &unit, "{ unit = 'u', move = [[50, 95]] }")
}

/// A line of terrain across the march, `ahead` cm from its start.
fn line(terrain: &str, ahead: u32) -> String {
    let y = 10 + ahead;
    format!("{terrain}-{y} = {{ terrain = '{terrain}', line = [[0, {y}], [100, {y}]] }}\n")
}

/// A band of terrain across the march, between two values of y.
fn band(terrain: &str, top: u32, bottom: u32) -> String {
    let area = format!("[[0, {top}], [100, {top}], [100, {bottom}], [0, {bottom}]]");
    format!("{terrain} = {{ terrain = '{terrain}', area = {area} }}\n")
}

/// How far down the table `u` has gone after each of the first turns.
fn progress<const TURNS: usize>(files: &Files, overrides: &[&str], dice: &[u8]) -> [f64; TURNS] {
    let scenario = kit::compile(files, overrides);
    let setup = sandtable_engine::Setup::seeded(0).with_dice(dice);
    std::array::from_fn(|turn| {
        let at = kit::at(&kit::play(&scenario, &setup, turn as u32 + 1), "u");
        at[1].as_f64().expect("it is on the table") - 10.0
    })
}
