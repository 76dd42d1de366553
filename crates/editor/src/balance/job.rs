//! A balance run, a search or the tests, on threads of their own.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use sandtable_compiler::{Compiler, OpenError, Override, Source};
use sandtable_document::Edition;
use sandtable_playtest::balance::{Plan, Study, Sweep};
use sandtable_playtest::report::{self, Table};
use sandtable_playtest::search::{Advice, Budget, Lab, Target, Tuning, Vary};
use sandtable_playtest::suite::Suite;
use sandtable_playtest::{Progress, Replay, Seeds};

use crate::ViewContext;
use crate::task::{Task, TaskFailed};

/// A run sums up its games so far no sooner than this many times the time that that last took.
const SUMMING: u32 = 10;

/// What to do with the open document.
pub(super) enum Request {
    Balance(BalanceRequest),
    Tune(Vec<Vary>, Target),
    /// For the side with this id.
    Plan(String),
    Test,
}

pub(super) struct BalanceRequest {
    pub(super) seeds: Seeds,
    pub(super) sweeps: Vec<Sweep>,
    /// The folder, package or example to compare it with.
    pub(super) against: Option<PathBuf>,
    pub(super) seeks_levers: bool,
}

/// What a job has to show. A balance run has several, each sharper than the last.
pub(super) enum News {
    Budget(Budget),
    Study(Box<Study>, Vec<Table>),
    Tuning(Box<Tuning>),
    Advice(Box<Advice>),
    Tests(Suite),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum JobError {
    #[error(transparent)]
    Playtest(#[from] sandtable_playtest::Error),
    #[error(transparent)]
    Base(#[from] OpenError),
    #[error(transparent)]
    TaskFailed(#[from] TaskFailed),
}

/// Work in progress. Dropping it cancels the work.
pub(super) struct Job {
    /// That of the document that is played.
    pub(super) edition: Edition,
    pub(super) progress: Arc<Progress>,
    pub(super) news: Receiver<News>,
    end: Task<Result<(), JobError>>,
}

/// What the job's own thread has.
struct Worker<'a> {
    compiler: &'a Compiler,
    files: &'a dyn Source,
    /// The options that are chosen.
    options: Vec<Override>,
    games: Option<u32>,
    progress: &'a Progress,
    news: Sender<News>,
}

impl Job {
    /// Plays the document as it is now, saved or not. A search takes so many `games`, or its usual number.
    pub(super) fn start(request: Request, games: Option<u32>, cx: &ViewContext<'_>) -> Self {
        let (progress, (outbox, news)) = (Arc::<Progress>::default(), channel());
        let (compiler, files, shared) = (
            Arc::clone(cx.compiler),
            cx.document.snapshot(),
            Arc::clone(&progress),
        );
        let options = cx.options.iter().map(|id| Override::option(id)).collect();
        let work = move || {
            Worker {
                compiler: &compiler,
                files: &files,
                options,
                games,
                progress: &shared,
                news: outbox,
            }
            .work(request)
        };
        Self {
            edition: cx.document.edition(),
            progress,
            news,
            end: Task::start(work),
        }
    }

    /// How it ended, once it has. All its news has then been sent.
    pub(super) fn end(&mut self) -> Option<Result<(), JobError>> {
        Some(self.end.poll()?.unwrap_or_else(|died| Err(died.into())))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Worker<'_> {
    fn work(&self, request: Request) -> Result<(), JobError> {
        let tell = |budget| self.send(News::Budget(budget));
        self.send(match request {
            Request::Balance(request) => return self.balance(&request),
            Request::Tune(ranges, target) => News::Tuning(
                self.lab(Seeds::FIRST)?
                    .tune(&ranges, &target, self.games, tell)?
                    .into(),
            ),
            Request::Plan(side) => News::Advice(
                self.lab(Seeds::FIRST)?
                    .plan(&side, self.games, tell)?
                    .into(),
            ),
            // A test names its own options.
            Request::Test => News::Tests(Suite::run(self.compiler, self.files, &[])),
        });
        Ok(())
    }

    /// Nobody may be listening any more.
    fn send(&self, news: News) {
        let _ = self.news.send(news);
    }

    fn show(&self, study: Study) {
        let tables = report::tables(&study);
        self.send(News::Study(study.into(), tables));
    }

    fn lab(&self, seed: u64) -> Result<Lab<'_>, sandtable_playtest::Error> {
        Lab::new(
            self.compiler,
            self.files,
            &self.options,
            seed,
            self.progress,
        )
    }

    fn balance(&self, request: &BalanceRequest) -> Result<(), JobError> {
        let Self {
            compiler, files, ..
        } = *self;
        let compilation = compiler.compile(files, &self.options);
        let replay = Replay::new(files.name(), &self.options);
        let mut plan = Plan::new(&compilation, replay, request.seeds)?
            .sweeping(&request.sweeps, |overrides| {
                compiler.compile(files, overrides)
            })?;
        if let Some(path) = &request.against {
            // Like is compared with like, as far as the other has the same options.
            let mut base = compiler.compile_path(path, &[])?;
            let mut options = self.options.clone();
            options.retain(|option| option.path().find(base.merged()).is_some());
            if !options.is_empty() {
                base = compiler.compile_path(path, &options)?;
            }
            plan = plan.against(&base, Replay::new(path, &options))?;
        }
        let (mut run, mut due) = (plan.start(self.progress), Instant::now());
        while run.play_round()? {
            let now = Instant::now();
            if now >= due {
                self.show(run.study()?);
                due = now + now.elapsed() * SUMMING;
            }
        }
        self.show(run.study()?);
        if request.seeks_levers && !self.progress.was_stopped() {
            let lab = self.lab(request.seeds.first())?;
            let levers = Some(lab.levers(self.games, |budget| self.send(News::Budget(budget)))?);
            self.show(Study {
                levers,
                ..run.study()?
            });
        }
        Ok(())
    }
}
