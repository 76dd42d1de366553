//! Runs one test.

use std::collections::BTreeSet;

use rayon::prelude::*;
use sandtable_compiler::tooling::codes::{OUT_OF_RANGE, UNKNOWN_KEY};
use sandtable_compiler::tooling::is_idle_override;
use sandtable_compiler::{Compilation, Compiler, Diagnostic, Override, Source};
use sandtable_engine::{Error, Game, Setup, Snapshot};
use sandtable_model::paths::{FileKey, ORDERS, TEST};
use sandtable_model::test_file::{Band, Test};
use sandtable_model::{KeyPath, Problem, Scenario, SideIx, Tenths, codes};

use super::check::{Check, Difference, unit_state};
use super::link::{self, Expectations};
use super::place::Place;
use super::{Mismatch, Verdict};
use crate::balance::{Finding, Plan};
use crate::untested::Untested;
use crate::{Progress, Replay, Seeds};

/// The scenario that tests are run on.
pub(super) struct Bench<'a> {
    compiler: &'a Compiler,
    source: Untested<'a>,
    scenario: &'a Scenario,
    replay: Replay,
}

impl<'a> Bench<'a> {
    /// `scenario` is what `source` compiles to under `overrides`.
    pub(super) fn new(
        compiler: &'a Compiler,
        source: &'a dyn Source,
        scenario: &'a Scenario,
        overrides: &[Override],
    ) -> Self {
        let replay = Replay::new(source.name(), overrides);
        Self {
            compiler,
            source: Untested::new(source),
            scenario,
            replay,
        }
    }

    pub(super) fn run(&self, test: &Test, place: &Place<'_>) -> Verdict {
        let compile = |overrides: &[Override]| self.compiler.compile(&self.source, overrides);
        self.prepare(test, place)
            .map_or_else(Verdict::Broken, |trial| trial.run(compile))
    }

    /// What keeps a test from being run, as far as that shows without playing.
    pub(super) fn mistakes(&self, test: &Test, place: &Place<'_>) -> Vec<Diagnostic> {
        self.prepare(test, place).err().unwrap_or_default()
    }

    fn prepare<'t>(
        &self,
        test: &'t Test,
        place: &'t Place<'t>,
    ) -> Result<Trial<'t>, Vec<Diagnostic>> {
        let placed = |problem| vec![place.diagnose(problem)];
        let (keys, overrides): (Vec<_>, Vec<_>) =
            overrides(test).map_err(|problem| placed(*problem))?;
        let replay = self.replay.with(&overrides);
        let scenario = if overrides.is_empty() {
            self.scenario.clone()
        } else {
            let compilation = self.compiler.compile(&self.source, replay.overrides());
            let blamed = |mistake| blame(mistake, &keys, &overrides, place);
            let scenario = testable(&compilation);
            scenario
                .map_err(|all| Vec::from_iter(all.into_iter().map(blamed)))?
                .clone()
        };
        let expectations = link::link(test, &scenario)
            .map_err(|problems| Vec::from_iter(problems.into_iter().flat_map(placed)))?;
        let seeds = Seeds::new(test.seed, test.runs.unwrap_or(1).into()).map_err(|error| {
            placed(OUT_OF_RANGE.at(KeyPath::of([TEST.runs]), error.to_string()))
        })?;
        Ok(Trial {
            test,
            place,
            scenario,
            expectations,
            replay,
            seeds,
        })
    }
}

/// The scenario, unless it has errors, or an override misses its mark so that tests would try
/// something other than what was asked for.
pub(super) fn testable(compilation: &Compilation) -> Result<&Scenario, Vec<Diagnostic>> {
    let stops = |found: &&Diagnostic| found.is_error() || is_idle_override(found);
    let mistakes: Vec<_> = compilation
        .diagnostics()
        .iter()
        .filter(stops)
        .cloned()
        .collect();
    compilation
        .playable()
        .filter(|_| mistakes.is_empty())
        .ok_or(mistakes)
}

/// What a test lays over the scenario, and the key of the test that gives each.
fn overrides(test: &Test) -> Result<(Vec<KeyPath>, Vec<Override>), Box<Problem>> {
    let chosen = test.options.iter().enumerate();
    let mut all = Vec::from_iter(chosen.map(|(place, id)| {
        (
            KeyPath::of([TEST.options]).index(place),
            Override::option(id),
        )
    }));
    for (key, value) in &test.set {
        let at = KeyPath::of([TEST.set, key]);
        let path = key.parse::<KeyPath>();
        let path = path.map_err(|error| UNKNOWN_KEY.at(at.clone(), error.to_string()))?;
        all.push((at, Override::new(path, value.clone())));
    }
    let mut plan = |key: &str, replaced: FileKey, value| {
        all.push((KeyPath::of([key]), Override::new(replaced.path(), value)))
    };
    if let Some(orders) = &test.orders {
        // Only an empty list does away with the orders of the layers below.
        plan(TEST.orders, ORDERS.orders, serde_json::json!([]));
        plan(TEST.orders, ORDERS.orders, orders.clone());
    }
    if let Some(others) = &test.others {
        plan(TEST.others, ORDERS.others, others.clone());
    }
    all.dedup();
    Ok(all.into_iter().unzip())
}

/// Places a mistake in an override at the key of the test that made it.
fn blame(
    mut mistake: Diagnostic,
    keys: &[KeyPath],
    overrides: &[Override],
    place: &Place<'_>,
) -> Diagnostic {
    let (None, Some(path)) = (&mistake.location, &mistake.path) else {
        return mistake;
    };
    let sources = keys.iter().zip(overrides.iter().map(Override::path));
    let mut sources = sources.filter(|(_, set)| path.starts_with(set) || set.starts_with(path));
    if let Some((key, set)) = sources.next_back() {
        let within = path.keys().iter().skip(set.keys().len());
        mistake.location = place.locate(&key.keys().iter().chain(within).cloned().collect());
    }
    mistake
}

/// A test that is ready to be played.
struct Trial<'a> {
    test: &'a Test,
    place: &'a Place<'a>,
    scenario: Scenario,
    expectations: Expectations<'a>,
    replay: Replay,
    seeds: Seeds,
}

/// What is wrong with one game.
enum Fault {
    Mistake(Box<Problem>),
    Unmet(Vec<(KeyPath, Difference)>),
}

/// What some games with consecutive seeds came to.
#[derive(Default)]
struct Played {
    winners: Vec<Option<SideIx>>,
    first_fault: Option<(u64, Fault)>,
}

impl Trial<'_> {
    fn run(&self, compile: impl Fn(&[Override]) -> Compilation) -> Verdict {
        let seeds = self.seeds;
        let join = |mut earlier: Played, later: Played| {
            earlier.winners.extend(later.winners);
            earlier.first_fault = earlier.first_fault.or(later.first_fault);
            earlier
        };
        let games = seeds.par_iter().map(|seed| self.play(seed));
        let played = games.reduce(Played::default, join);
        let (unmet, replay) = match played.first_fault {
            Some((_, Fault::Mistake(problem))) => {
                return Verdict::Broken(vec![self.place.diagnose(*problem)]);
            }
            Some((seed, Fault::Unmet(unmet))) => {
                let replay = self.replay.preview(&self.setup(seed), self.test.turns);
                (unmet, replay)
            }
            None => {
                let mut unmet = self.unmet_bands(&played);
                unmet.extend(self.unmet_findings(compile));
                (unmet, self.replay.balance(seeds))
            }
        };
        if unmet.is_empty() {
            return Verdict::Passed;
        }
        let mismatch = |(key, (expected, actual))| Mismatch {
            location: self.place.locate(&key),
            key,
            expected,
            actual,
        };
        let mismatches = unmet.into_iter().map(mismatch).collect();
        Verdict::Failed { mismatches, replay }
    }

    fn setup(&self, seed: u64) -> Setup {
        let setup = Setup::seeded(seed).with_dice(&*self.test.dice);
        setup.with_draws(&self.test.draws)
    }

    fn play(&self, seed: u64) -> Played {
        let game = Game::new(&self.scenario, &self.setup(seed)).and_then(|mut game| {
            match self.test.turns {
                Some(turn) => game.play_through(turn)?,
                None => game.play_to_end()?,
            };
            Ok(game)
        });
        let outcome = game.as_ref().ok().and_then(Game::outcome);
        let fault = match &game {
            Ok(game) => self.judge(game),
            Err(error) => Some(Fault::Mistake(stopped(error, seed).into())),
        };
        Played {
            winners: Vec::from_iter(outcome.map(|outcome| outcome.winner)),
            first_fault: fault.map(|fault| (seed, fault)),
        }
    }

    fn judge(&self, game: &Game) -> Option<Fault> {
        let checks = &self.expectations.checks;
        let now = (!checks.is_empty()).then(|| game.snapshot())?;
        let mut unmet = Vec::new();
        for (at, check) in checks {
            let Some(difference) = check.difference(game, &now) else {
                continue;
            };
            if let Check::Unit(_, key, _) = check
                && let Some(problem) = unknown_key(at, key, game, &now)
            {
                return Some(Fault::Mistake(problem.into()));
            }
            unmet.push((at.clone(), difference));
        }
        (!unmet.is_empty()).then_some(Fault::Unmet(unmet))
    }

    fn unmet_findings(
        &self,
        compile: impl Fn(&[Override]) -> Compilation,
    ) -> Option<(KeyPath, Difference)> {
        const MOST_LISTED: usize = 8;
        let (at, allowed) = self.expectations.findings.as_ref()?;
        let compilation = compile(self.replay.overrides());
        let plan = Plan::new(&compilation, self.replay.clone(), self.seeds);
        let is_allowed = |finding: &Finding| {
            allowed.iter().any(|word| {
                word == finding.kind.code()
                    || word.parse().is_ok_and(|key| finding.key.starts_with(&key))
            })
        };
        let mut found = match plan.and_then(|plan| plan.play(&Progress::default())) {
            Ok(study) => {
                let others = study.findings.iter().filter(|finding| !is_allowed(finding));
                Vec::from_iter(
                    others.map(|finding| format!("{} at {}", finding.kind.code(), finding.key)),
                )
            }
            Err(error) => vec![error.to_string()],
        };
        if found.len() > MOST_LISTED {
            let more = found.split_off(MOST_LISTED).len();
            found.push(format!("and {more} more"));
        }
        let expected = match allowed {
            [] => "no findings".to_owned(),
            _ => format!("no findings but {}", allowed.join(", ")),
        };
        (!found.is_empty()).then(|| (at.clone(), (expected, found.join(", "))))
    }

    fn unmet_bands(&self, played: &Played) -> Vec<(KeyPath, Difference)> {
        let games = played.winners.len();
        let unmet = |(at, side, Band { min, max }): &(KeyPath, Option<SideIx>, Band)| {
            let wins = played
                .winners
                .iter()
                .filter(|winner| *winner == side)
                .count();
            let percent = (100 * wins) as f64 / games as f64;
            let expected = match (min, max) {
                _ if (min.unwrap_or(0.0)..=max.unwrap_or(100.0)).contains(&percent) => return None,
                (Some(min), Some(max)) => format!("from {min}% to {max}%"),
                (Some(min), None) => format!("at least {min}%"),
                (None, max) => format!("at most {}%", max.unwrap_or(100.0)),
            };
            let actual = format!("{}%, {wins} of {games} games", Tenths(percent));
            Some((at.clone(), (expected, actual)))
        };
        self.expectations.bands.iter().filter_map(unmet).collect()
    }
}

/// A key that no unit has is a slip in the test, and no fault of the game.
fn unknown_key(at: &KeyPath, key: &str, game: &Game, now: &Snapshot) -> Option<Problem> {
    let world = game.scenario().world();
    let states = now.units.iter().flat_map(|unit| unit_state(world, unit));
    let known: BTreeSet<_> = states.map(|(key, _)| key).collect();
    let known: Vec<_> = known.iter().map(String::as_str).collect();
    (!known.contains(&key)).then(|| link::unknown(UNKNOWN_KEY, at.clone(), "key", key, &known))
}

fn stopped(error: &Error, seed: u64) -> Problem {
    let item = |list, number: usize| KeyPath::of([list]).index(number.saturating_sub(1));
    let message = error.to_string();
    match *error {
        Error::ScriptedRoll { number, .. } => OUT_OF_RANGE.at(item(TEST.dice, number), message),
        Error::ScriptedDraw { number, .. } => {
            codes::UNKNOWN_REFERENCE.at(item(TEST.draws, number), message)
        }
        _ => codes::INCOMPLETE_ENTRY.at(
            KeyPath::default(),
            format!("the game of seed {seed} cannot go on: {message}"),
        ),
    }
}
