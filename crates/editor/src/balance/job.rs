//! A balance run on threads of its own.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use sandtable_compiler::{Compiler, OpenError, Override, Source};
use sandtable_playtest::balance::{self, Plan, Study, Sweep};
use sandtable_playtest::{Replay, Seeds};

use crate::ViewContext;
use crate::task::{Task, TaskFailed};

/// The games to play with the open document.
pub(super) struct BalanceRequest {
    pub(super) seeds: Seeds,
    /// The options that are chosen.
    pub(super) options: Vec<Override>,
    pub(super) sweeps: Vec<Sweep>,
    /// The folder, package or example to compare it with.
    pub(super) against: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum JobError {
    #[error(transparent)]
    Balance(#[from] balance::Error),
    #[error(transparent)]
    Base(#[from] OpenError),
    #[error(transparent)]
    TaskFailed(#[from] TaskFailed),
}

/// A run in progress. Dropping it cancels the run.
pub(super) struct Job {
    revision: u64,
    shared: Arc<Shared>,
    result: Task<Result<Study, JobError>>,
}

#[derive(Default)]
struct Shared {
    played: AtomicU64,
    games: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Job {
    /// Plays the document as it is now, saved or not.
    pub(super) fn start(request: BalanceRequest, cx: &ViewContext<'_>) -> Self {
        let shared = Arc::<Shared>::default();
        let (compiler, files) = (Arc::clone(cx.compiler), cx.document.snapshot());
        Self {
            revision: cx.document.revision(),
            shared: Arc::clone(&shared),
            result: Task::start(move || request.play(&compiler, &files, &shared)),
        }
    }

    /// The games played, and the games to play.
    pub(super) fn progress(&self) -> (u64, u64) {
        let Shared { played, games, .. } = &*self.shared;
        (played.load(Relaxed), games.load(Relaxed))
    }

    /// Once it is over: the revision that was played, and how that went.
    pub(super) fn result(&mut self) -> Option<(u64, Result<Study, JobError>)> {
        let result = self.result.poll()?.unwrap_or_else(|died| Err(died.into()));
        Some((self.revision, result))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }
}

impl BalanceRequest {
    fn play(
        &self,
        compiler: &Compiler,
        files: &dyn Source,
        shared: &Shared,
    ) -> Result<Study, JobError> {
        let compilation = compiler.compile(files, &self.options);
        let replay = Replay::new(files.name(), &self.options);
        let mut plan = Plan::new(&compilation, replay, self.seeds)?
            .sweeping(&self.sweeps, |overrides| compiler.compile(files, overrides))?;
        if let Some(path) = &self.against {
            // Like is compared with like, as far as the other has the same options.
            let mut base = compiler.compile_path(path, &[])?;
            let mut options = self.options.clone();
            options.retain(|option| option.path().find(base.merged()).is_some());
            if !options.is_empty() {
                base = compiler.compile_path(path, &options)?;
            }
            plan = plan.against(&base, Replay::new(path, &options))?;
        }
        shared.games.store(plan.games(), Relaxed);
        Ok(plan.play(&|| {
            shared.played.fetch_add(1, Relaxed);
            if shared.is_cancelled.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?)
    }
}
