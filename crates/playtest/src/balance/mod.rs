//! Plays a scenario many times to see how it is balanced.
//!
//! A [`Plan`] names the games: a batch of the scenario as it is, one for each setting of any
//! sweeps, and one of a base to compare it with. All batches have the same seeds. Playing the plan
//! gives a [`Study`].

mod comparison;
mod heat;
mod statistics;
mod summary;
mod sums;
mod sweep;

use std::ops::ControlFlow;
use std::sync::Arc;

use sandtable_compiler::{ChosenOption, Compilation, Diagnostic, Override};
use sandtable_draw::Picture;
use sandtable_model::{KeyPath, Scenario};
use serde_json::Value;

use crate::{Replay, Seeds};

pub use comparison::{Comparison, Shift};
pub use heat::{Heat, Measure};
pub use statistics::Estimate;
pub use summary::{Standing, Summary};
pub use sweep::{NotASweep, Sweep};

/// The most settings that the sweeps of one plan may have between them.
const MOST_SETTINGS: usize = 256;

/// Called after every game, on any thread. Breaking cancels the run.
pub type Progress<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

/// Why there is no study.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A scenario has errors, by itself or under a sweep's value.
    #[error("there are errors in {scenario}")]
    NotPlayable {
        /// The scenario, as a command would name it.
        scenario: String,
        /// The errors.
        errors: Vec<Diagnostic>,
    },
    /// The sweeps multiply to too many settings.
    #[error("the sweeps give more settings than the limit of {MOST_SETTINGS}")]
    TooManySettings,
    /// Two sweeps have one key.
    #[error("`{0}` is swept twice; give all its values in one sweep")]
    SweptTwice(KeyPath),
    /// A sweep's key is in a type or terrain that no game of the sweep uses.
    #[error("there is nothing to sweep: {}; {}", .0.message, .0.help.as_deref().unwrap_or_default())]
    NothingToSweep(Box<Diagnostic>),
    /// The scenario and its base are fought by different sides.
    #[error("win rates cannot be compared: one has the sides {0}, and the other {1}")]
    DifferentSides(String, String),
    /// The engine could not finish a game.
    #[error("a game cannot go on: {cause}\nreplay: {replay}")]
    Stuck {
        /// The command that plays that game.
        replay: String,
        /// What stopped it.
        cause: Box<sandtable_engine::Error>,
    },
    /// The [`Progress`] hook broke off.
    #[error("the run was cancelled")]
    Cancelled,
}

/// One scenario that is ready to be played.
#[derive(Debug)]
struct Batch {
    scenario: Scenario,
    options: Vec<ChosenOption>,
    replay: Replay,
}

impl Batch {
    fn new(compilation: &Compilation, replay: Replay) -> Result<Self, Error> {
        let Some(scenario) = compilation.playable().cloned() else {
            let errors = compilation
                .diagnostics()
                .iter()
                .filter(|found| found.is_error());
            let (scenario, errors) = (replay.arguments(), errors.cloned().collect());
            return Err(Error::NotPlayable { scenario, errors });
        };
        Ok(Self {
            scenario,
            options: compilation.options().to_vec(),
            replay,
        })
    }

    fn sides(&self) -> String {
        let ids = self.scenario.world().sides.iter().map(|side| &side.id);
        Vec::from_iter(ids.map(|id| format!("`{id}`"))).join(" and ")
    }
}

/// The games to play.
#[derive(Debug)]
pub struct Plan<'c> {
    compilation: &'c Compilation,
    seeds: Seeds,
    subject: Batch,
    sweeps: Vec<Sweep>,
    /// A setting that changes nothing needs no batch of its own.
    settings: Vec<(Vec<Override>, Option<Batch>)>,
    base: Option<Batch>,
}

/// What the games of a [`Plan`] came to.
#[derive(Debug)]
pub struct Study {
    /// The scenario as it is.
    pub summary: Arc<Summary>,
    /// The keys that were swept.
    pub sweeps: Vec<Sweep>,
    /// Every combination of their values.
    pub settings: Vec<Setting>,
    /// How the scenario differs from its base.
    pub comparison: Option<Comparison>,
    /// The picture behind the board.
    pub background: Option<Arc<Picture>>,
}

/// The games of one combination of swept values.
#[derive(Debug)]
pub struct Setting {
    /// One value for each sweep.
    pub values: Vec<Value>,
    /// The games.
    pub summary: Arc<Summary>,
}

impl Setting {
    /// Its values as a designer would write them.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        let label = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| sandtable_compiler::as_toml(value), str::to_owned)
        };
        self.values.iter().map(label)
    }
}

impl<'c> Plan<'c> {
    /// One batch of a scenario. `replay` is the way that a command would name it.
    pub fn new(compilation: &'c Compilation, replay: Replay, seeds: Seeds) -> Result<Self, Error> {
        Ok(Self {
            compilation,
            seeds,
            subject: Batch::new(compilation, replay)?,
            sweeps: Vec::new(),
            settings: Vec::new(),
            base: None,
        })
    }

    /// Adds a batch for every combination of the sweeps' values. `compile` compiles the scenario's
    /// files under the overrides that it is given, which begin with those of the scenario itself.
    pub fn sweeping(
        mut self,
        sweeps: &[Sweep],
        compile: impl Fn(&[Override]) -> Compilation,
    ) -> Result<Self, Error> {
        let mut count = 1;
        for (index, sweep) in sweeps.iter().enumerate() {
            count = sweep.values.len().saturating_mul(count);
            if count > MOST_SETTINGS {
                return Err(Error::TooManySettings);
            } else if sweeps[..index]
                .iter()
                .any(|earlier| earlier.path == sweep.path)
            {
                return Err(Error::SweptTwice(sweep.path.clone()));
            }
        }
        // One sweep may put to use what another changes, so a sweep is idle only if it always is.
        let mut idle = vec![Vec::new(); sweeps.len()];
        for overrides in sweep::combinations(sweeps) {
            if overrides.is_empty() {
                continue;
            }
            let replay = self.subject.replay.with(&overrides);
            let compilation = compile(replay.overrides());
            for (sweep, warnings) in sweeps.iter().zip(&mut idle) {
                warnings.extend(sweep.idle_in(&compilation).cloned());
            }
            let batch = self.alike(Batch::new(&compilation, replay)?)?;
            let is_changed = compilation.merged() != self.compilation.merged();
            self.settings.push((overrides, is_changed.then_some(batch)));
        }
        let mut idle = idle.into_iter().filter(|warnings| warnings.len() == count);
        if let Some(warning) = idle.find_map(|mut warnings| warnings.pop()) {
            return Err(Error::NothingToSweep(warning.into()));
        }
        self.sweeps = sweeps.to_vec();
        Ok(self)
    }

    /// Adds a batch of a base to compare the scenario with.
    pub fn against(mut self, base: &Compilation, replay: Replay) -> Result<Self, Error> {
        self.base = Some(self.alike(Batch::new(base, replay)?)?);
        Ok(self)
    }

    fn alike(&self, other: Batch) -> Result<Batch, Error> {
        match (self.subject.sides(), other.sides()) {
            (own, others) if own == others => Ok(other),
            (own, others) => Err(Error::DifferentSides(own, others)),
        }
    }

    /// The number of games in all batches.
    pub fn games(&self) -> u64 {
        let swept = self.settings.iter().flat_map(|(_, batch)| batch);
        let batches = 1 + swept.chain(&self.base).count() as u64;
        batches * u64::from(self.seeds.count())
    }

    /// Plays every game.
    pub fn play(&self, progress: Progress<'_>) -> Result<Study, Error> {
        let play = |batch: &Batch| Summary::play(batch, self.seeds, progress);
        let summary = Arc::new(play(&self.subject)?);
        let mut settings = Vec::new();
        for (overrides, batch) in &self.settings {
            let played = batch.as_ref().map(play).transpose()?;
            settings.push(Setting {
                values: overrides
                    .iter()
                    .map(|change| change.value().clone())
                    .collect(),
                summary: played.map_or_else(|| Arc::clone(&summary), Arc::new),
            });
        }
        let base = self.base.as_ref().map(play).transpose()?;
        Ok(Study {
            comparison: base.map(|base| Comparison::new(&summary, base)),
            background: self.compilation.background().cloned(),
            sweeps: self.sweeps.clone(),
            settings,
            summary,
        })
    }
}

impl Study {
    /// The settings in the order of their numbers, if one key was swept and all its values are
    /// numbers, so that they can be plotted along an axis.
    pub fn curve(&self) -> Option<Vec<(f64, &Summary)>> {
        let points = self
            .settings
            .iter()
            .map(|setting| match &setting.values[..] {
                [value] => Some((value.as_f64()?, &*setting.summary)),
                _ => None,
            });
        let mut points: Vec<_> = points.collect::<Option<_>>()?;
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (points.first()?.0 < points.last()?.0).then_some(points)
    }
}
