//! TWTUD, from source files through the compiler and the engine.

mod battles;
mod cards;
mod combat;
mod command;
mod commander;
mod examples;
mod playtest;

use sandtable_compiler::Files;
use sandtable_engine::{Content, Game, Setup};

use crate::kit;

/// The two dice of the roll for Fate, which open every turn. Blue gains the card.
const FATE: [u8; 2] = [6, 1];

/// A small fight on the road `west`, `field`, `east`, `far`. Blue attacks, and both chiefs have
/// ability 4 and stand at `field`. Nothing is done unless it is ordered. Each side has a unit that
/// comes on only in the last turn, so that the game outlasts the others.
#[derive(Default)]
struct Skirmish<'a> {
    /// Each unit as its id, then its keys. An id that starts with `red` is red's, and any other is
    /// blue's. A unit is at `field` unless it says otherwise.
    units: &'a [(&'a str, &'a str)],
    orders: &'a str,
    cards: &'a str,
    /// The first cards drawn: blue's four, red's four, and then each turn's. The rest are blanks.
    draws: &'a [&'a str],
    set: &'a [&'a str],
}

impl Skirmish<'_> {
    fn files(&self) -> Files {
        let mut forces = "[formations]\n\
            blue = { side = 'blue', commander = { name = 'Howe', ability = 4, at = 'field' } }\n\
            red = { side = 'red', commander = { name = 'Gates', ability = 4, at = 'field' } }\n\
            brigade = { parent = 'blue', commander = { ability = 4, at = 'field' } }\n\
            [units]\n\
            blue-camp = { formation = 'blue', type = 'regulars', arrives = { turn = 3, at = 'west' } }\n\
            red-camp = { formation = 'red', type = 'regulars', arrives = { turn = 3, at = 'far' } }\n"
            .to_owned();
        if self.cards.contains("bring-on") {
            forces += "reserve = { formation = 'blue', type = 'regulars' }\n";
        }
        for (id, keys) in self.units {
            let side = if id.starts_with("red") {
                "red"
            } else {
                "brigade"
            };
            let at = if keys.contains("at =") {
                ""
            } else {
                ", at = 'field'"
            };
            forces += &format!("{id} = {{ formation = '{side}', {keys}{at} }}\n");
        }
        let map = "[locations]\n\
            west = { at = [10, 10], links = ['field'] }\n\
            field = { at = [30, 10], links = ['east'] }\n\
            east = { at = [50, 10], links = ['far'] }\n\
            far = { at = [70, 10] }";
        let blank = "blank = { copies = 40, trigger = 'turn-start', target = 'own-side', \
            effects = [{ kind = 'reshuffle' }] }";
        kit::files(&[
            (
                "scenario",
                "format = 1\nsystem = 'twtud'\nturns = 3\n[sides.blue]\n[sides.red]",
            ),
            ("map", map),
            ("forces", &forces),
            ("deck", &format!("[cards]\n{blank}\n{}", self.cards)),
            (
                "orders",
                &format!("others = 'hold'\norders = [{}]", self.orders),
            ),
        ])
    }

    /// Plays until the script of dice, which follows the first roll for Fate, and `turns` are over.
    fn play_turns(&self, turns: u32, dice: &[u8]) -> Game {
        let blanks = std::iter::repeat_n("blank", 20);
        let setup = Setup::seeded(0)
            .with_dice([&FATE, dice].concat())
            .with_draws(self.draws.iter().copied().chain(blanks));
        kit::play(&kit::compile(&self.files(), self.set), &setup, turns)
    }

    /// Plays one turn, in which every die after the script is a 1 and so does no harm.
    fn play(&self, dice: &[u8]) -> Game {
        self.play_turns(1, &[dice, &[1; 40]].concat())
    }
}

fn ambush() -> Files {
    kit::folder("scenarios/ambush-1778")
}

fn value(game: &Game, unit: &str, key: &str) -> serde_json::Value {
    let unit = kit::unit(game, unit);
    unit.value(key).expect("TWTUD shows this value").clone()
}

/// A unit's bases and officers.
fn strength(game: &Game, unit: &str) -> [u64; 2] {
    ["bases", "officers"].map(|key| value(game, unit, key).as_u64().expect("it is a count"))
}

/// The cards to draw, discarded, on the table, and in each side's hand.
fn piles(game: &Game) -> Vec<u32> {
    let mut panels = game.snapshot().panels.into_iter();
    let Some(Content::Facts(piles)) = panels
        .find(|panel| panel.title == "Fate cards")
        .map(|panel| panel.content)
    else {
        panic!("the piles are shown");
    };
    piles
        .iter()
        .map(|(_, size)| size.parse().expect("it is a count"))
        .collect()
}

#[track_caller]
fn assert_said(game: &Game, kind: &str, words: &str) {
    let is_said = kit::said(game, kind)
        .iter()
        .any(|line| line.contains(words));
    assert!(is_said, "no {kind} with {words:?} in {:#?}", kit::log(game));
}
