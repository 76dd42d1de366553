//! A scenario that is ready to be played on any seed.

use sandtable_compiler::tooling::is_idle_override;
use sandtable_compiler::{ChosenOption, Compilation, Diagnostic};
use sandtable_engine::{Game, Setup, Status};
use sandtable_model::{KeyPath, Scenario, World};

use crate::{Error, Progress, Replay};

#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub(crate) scenario: Scenario,
    pub(crate) options: Vec<ChosenOption>,
    pub(crate) replay: Replay,
}

impl Batch {
    pub(crate) fn new(compilation: &Compilation, replay: Replay) -> Result<Self, Error> {
        let Some(scenario) = compilation.playable().cloned() else {
            let errors = compilation
                .diagnostics()
                .iter()
                .filter(|found| found.is_error());
            let (scenario, errors) = (replay.arguments(), errors.cloned().collect());
            return Err(Error::NotPlayable { scenario, errors });
        };
        let options = compilation.options().to_vec();
        Ok(Self {
            scenario,
            options,
            replay,
        })
    }

    pub(crate) fn world(&self) -> &World {
        self.scenario.world()
    }

    /// Plays a whole game, and shows it to `after_turn` as each turn ends.
    pub(crate) fn play(
        &self,
        seed: u64,
        progress: &Progress,
        mut after_turn: impl FnMut(&Game),
    ) -> Result<Game, Error> {
        progress.go_on()?;
        let setup = Setup::seeded(seed);
        let stuck = |cause: sandtable_engine::Error| Error::Stuck {
            replay: self.replay.preview(&setup, None),
            cause: cause.into(),
        };
        let mut game = Game::new(&self.scenario, &setup).map_err(stuck)?;
        loop {
            let status = game.play_turn().map_err(stuck)?;
            after_turn(&game);
            if status != Status::BetweenTurns {
                progress.count_game();
                return Ok(game);
            }
            progress.go_on()?;
        }
    }
}

/// The warning that the value given for `key` is in a type or terrain that nothing uses, if there is one.
pub(crate) fn idle_override<'c>(
    key: &KeyPath,
    compilation: &'c Compilation,
) -> Option<&'c Diagnostic> {
    let is_own = |path: &KeyPath| path.starts_with(key) || key.starts_with(path);
    let mut found = compilation.diagnostics().iter();
    found.find(|found| is_idle_override(found) && found.path.as_ref().is_some_and(is_own))
}
