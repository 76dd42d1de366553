//! How well the automatic commander plays a scenario: whether its armies keep their order, whether
//! a simple script beats it, and whether anything that should not matter does.
//!
//!     cargo bench -p sandtable-playtest --bench commander -- [SCENARIO...] [SECTION...] [GAMES]
//!
//! A scenario is a folder, a package or the name of a bundled one. Without any, all those are played.
//! `random:twtud:1-20` is twenty [made-up battles](battles).

mod battles;
#[path = "../draft/mod.rs"]
mod draft;
mod order;
mod scripts;
mod twins;

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

use rayon::prelude::*;
use sandtable_bench::heading;
use sandtable_compiler::{Compiler, Examples, Files, Folder, find_scenarios};
use sandtable_engine::{Game, Setup};
use sandtable_model::{Problems, Scenario, SideIx, SystemInfo};
use serde_json::Value;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const USUAL_GAMES: u64 = 400;

#[derive(Clone, Copy)]
enum Section {
    Order,
    Scripts,
    Twins,
    Advantages,
}

const SECTIONS: [(&str, Section); 4] = [
    ("order", Section::Order),
    ("scripts", Section::Scripts),
    ("twins", Section::Twins),
    ("advantages", Section::Advantages),
];

/// A scenario under study.
struct Subject {
    system: &'static SystemInfo,
    merged: Value,
    scenario: Scenario,
    games: u64,
}

fn main() -> Outcome {
    let arguments = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-')),
    );
    let is_section = |word: &String| SECTIONS.iter().any(|(name, _)| name == word);
    let games = arguments.iter().find_map(|word| word.parse().ok());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let named = arguments
        .iter()
        .filter(|word| !is_section(word) && word.parse::<u64>().is_err());
    let mut examples = Vec::new();
    for path in find_scenarios(&root.join("scenarios"))? {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        examples.push((name, Files::copy_of(&Folder::new(path))?));
    }
    let examples = Examples::from_iter(examples);
    let names = match named.clone().next() {
        Some(_) => Vec::from_iter(named.map(String::as_str)),
        None => Vec::from_iter(examples.names()),
    };
    let compiler = Compiler::new(examples.clone());
    for name in names {
        let compilations = if let Some(numbers) = name.strip_prefix("random:") {
            let compile = |folder| compiler.compile_path(folder, &[]);
            let battles = battles::write(numbers)?.into_iter().map(compile);
            battles.collect::<Result<_, _>>()?
        } else if let Some(files) = examples.get(name.trim_start_matches("example:")) {
            vec![compiler.compile(files, &[])]
        } else {
            vec![compiler.compile_path(root.join(name), &[])?]
        };
        let mut gains = Vec::new();
        for compilation in &compilations {
            let scenario = compilation.playable().ok_or_else(|| {
                format!("{name} has errors: {:?}", compilation.diagnostics().first())
            })?;
            let subject = Subject {
                system: scenario.system(),
                merged: compilation.merged().clone(),
                scenario: scenario.clone(),
                games: games.unwrap_or(USUAL_GAMES),
            };
            for (name, section) in SECTIONS {
                if arguments.iter().any(is_section) && arguments.iter().all(|word| word != name) {
                    continue;
                }
                heading(&format!("commander, {name}: {}", scenario.world().title));
                match section {
                    Section::Order => order::measure(&subject)?,
                    Section::Scripts => gains.extend(scripts::measure(&subject)?),
                    Section::Twins => twins::measure(&subject)?,
                    Section::Advantages => twins::measure_advantages(&subject)?,
                }
            }
        }
        if compilations.len() > 1 && !gains.is_empty() {
            heading(&format!("commander, scripts: all of {name}"));
            scripts::sum_up(&gains);
        }
    }
    Ok(())
}

impl Subject {
    /// The scenario after a change to its merged files.
    fn changed(&self, change: impl FnOnce(&mut Value)) -> Outcome<Scenario> {
        let (mut merged, mut problems) = (self.merged.clone(), Problems::default());
        change(&mut merged);
        let scenario = problems
            .link(self.system, &merged)
            .filter(Scenario::is_playable);
        scenario.ok_or_else(|| format!("{:?}", problems.found().first()).into())
    }

    /// What `play` gives for each seed.
    fn each_game<T: Send>(&self, play: impl Fn(Setup) -> Outcome<T> + Sync) -> Outcome<Vec<T>> {
        (1..=self.games)
            .into_par_iter()
            .map(|seed| play(Setup::seeded(seed)))
            .collect()
    }

    /// A side's wins in percent, with a draw as half.
    fn percent(&self, side: SideIx, play: impl Fn(Setup) -> Outcome<Game> + Sync) -> Outcome<f64> {
        percent_in(1..=self.games, side, play)
    }
}

fn percent_in(
    seeds: RangeInclusive<u64>,
    side: SideIx,
    play: impl Fn(Setup) -> Outcome<Game> + Sync,
) -> Outcome<f64> {
    let shares = seeds.into_par_iter().map(|seed| {
        let game = play(Setup::seeded(seed))?;
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        Ok(winner.map_or(50.0, |winner| if winner == side { 100.0 } else { 0.0 }))
    });
    let shares = shares.collect::<Outcome<Vec<f64>>>()?;
    Ok(shares.iter().sum::<f64>() / shares.len() as f64)
}

fn play_out(scenario: &Scenario, setup: &Setup) -> Outcome<Game> {
    let mut game = Game::new(scenario, setup)?;
    game.play_to_end()?;
    Ok(game)
}
