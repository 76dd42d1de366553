//! `sandtable preview`

mod json;
mod text;

use sandtable_engine::{Game, Setup};
use sandtable_model::Turn;
use sandtable_model::paths::DECK;

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::output;

/// Play a scenario and print what happens
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop after this many turns [default: play to the end]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// The seed of the dice; the same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The first dice rolled, in order, as in 5,3
    #[arg(long, value_name = "ROLLS", value_delimiter = ',', value_parser = roll)]
    dice: Vec<u8>,
    /// The ids of the first cards drawn, in order
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    draws: Vec<String>,
    /// How to print the game
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// A log, turn by turn, and the result
    #[default]
    Text,
    /// One JSON object
    Json,
}

fn roll(text: &str) -> Result<u8, &'static str> {
    let roll = text.trim().parse();
    roll.map_err(|_| "a roll is the number on a die's face")
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let compilation = self.input.compile()?;
        let scenario = input::playable(&compilation)?;
        if !self.draws.is_empty() && !scenario.system().files().any(|stem| stem == DECK.stem) {
            let system = scenario.system().name();
            output::warn(format_args!(
                "{system} has no cards, so --draws changes nothing"
            ));
        }
        let setup = Setup::seeded(self.seed)
            .with_dice(self.dice)
            .with_draws(self.draws);
        let mut game = Game::new(scenario, &setup)?;
        let played = match self.turns {
            Some(turns) => game.play_through(Turn(turns)),
            None => game.play_to_end(),
        };
        match self.format {
            Format::Text => {
                // If the game cannot go on, its log shows how far it got.
                let heading = text::heading(&game, self.seed, compilation.options());
                output::print(&(heading + &text::log(&game)))?;
                played?;
                output::print(&text::result(&game))?
            }
            Format::Json => {
                played?;
                output::print_json(&json::report(&game, self.seed, compilation.options()))?
            }
        };
        Ok(())
    }
}
