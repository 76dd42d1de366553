//! ASoC, from source files through the compiler and the engine.

mod activation;
mod battles;
mod combat;
mod commander;
mod examples;
mod movement;
mod supply;

use sandtable_compiler::Files;
use sandtable_engine::{Content, Game, Setup};

use crate::kit;

/// A clear map of 24 x 12 hexes on which nothing happens without orders. Blue rolls first.
///
/// Each army is its id, whose first letter gives its side, and the hex of its HQ. It has 50 SP, as
/// do the nations `blue` and `red`. Each unit is its id, army, type and hex.
#[derive(Clone, Copy, Default)]
struct Front<'a> {
    armies: &'a [(&'a str, [i32; 2])],
    units: &'a [(&'a str, &'a str, &'a str, [i32; 2])],
    map: &'a str,
    setup: &'a str,
    orders: &'a str,
    /// As `--set` takes them.
    overrides: &'a [&'a str],
}

impl Front<'_> {
    fn files(&self) -> Files {
        let (mut formations, mut units, mut armies) = (String::new(), String::new(), String::new());
        for (id, at) in self.armies {
            let side = if id.starts_with('b') { "blue" } else { "red" };
            formations += &format!("{id}.side = '{side}'\n");
            units += &format!("{id}-hq = {{ formation = '{id}', type = 'hq', at = {at:?} }}\n");
            armies += &format!("armies.{id} = {{ nation = '{side}', pool = 50 }}\n");
        }
        for (id, army, unit_type, at) in self.units {
            units +=
                &format!("{id} = {{ formation = '{army}', type = '{unit_type}', at = {at:?} }}\n");
        }
        let nations = "nations.blue = { side = 'blue', pool = 50 }\nnations.red = { side = 'red', pool = 50 }";
        let rows = vec![". ".repeat(24); 12];
        kit::files(&[
            (
                "scenario",
                "format = 1\nsystem = 'asoc'\nturns = 6\n[sides.blue]\n[sides.red]",
            ),
            (
                "map",
                &format!(
                    "rows = {rows:?}\nlegend = {{ '.' = 'clear' }}\n{}",
                    self.map
                ),
            ),
            (
                "forces",
                &format!("[formations]\n{formations}[units]\n{units}"),
            ),
            ("setup", &format!("{nations}\n{armies}{}", self.setup)),
            (
                "orders",
                &format!("others = 'hold'\norders = [{}]", self.orders),
            ),
        ])
    }

    /// Plays some turns, with the `dice` that follow the first turn's weather.
    fn play(&self, turns: u32, dice: &[u8]) -> Game {
        let scenario = kit::compile(&self.files(), self.overrides);
        kit::play(
            &scenario,
            &Setup::seeded(0).with_dice([&[6], dice].concat()),
            turns,
        )
    }
}

/// Asserts that the events of one kind, from the first, contain these phrases.
#[track_caller]
fn assert_said(game: &Game, kind: &str, phrases: &[&str]) {
    let said = kit::said(game, kind);
    let agree = said
        .iter()
        .zip(phrases)
        .all(|(text, phrase)| text.contains(phrase));
    assert!(
        agree && said.len() >= phrases.len(),
        "{phrases:?} in {:#?}",
        kit::log(game)
    );
}

/// The rows of a table that the editor shows.
fn panel(game: &Game, title: &str) -> Vec<Vec<String>> {
    let mut panels = game.snapshot().panels.into_iter();
    match panels
        .find(|panel| panel.title == title)
        .map(|panel| panel.content)
    {
        Some(Content::Table(_, rows)) => rows,
        other => panic!("{title} is {other:?}"),
    }
}

fn august_1914() -> Files {
    kit::folder("scenarios/august-1914")
}
