//! Checks the document on a thread of its own, so that typing never waits for the compiler.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use sandtable_compiler::{Compilation, Compiler, Diagnostic, Override};
use sandtable_document::{Document, Snapshot};
use sandtable_model::{KeyPath, Scenario};

use crate::task::discard;

pub(crate) struct Checker {
    requests: Sender<(Subject, Snapshot)>,
    results: Receiver<Checked>,
    requested: Option<Subject>,
    pub latest: Checked,
    /// The thread has ended, so no more results will come.
    pub has_failed: bool,
}

/// A revision of the document, and the ids of the options that are chosen.
type Subject = (u64, Vec<String>);

/// The result of one check.
#[derive(Default)]
pub(crate) struct Checked {
    /// The revision of the document that was checked.
    pub revision: Option<u64>,
    /// The ids of the options that were chosen.
    pub options: Vec<String>,
    pub compilation: Option<Arc<Compilation>>,
    pub scenario: Option<Arc<Scenario>>,
    /// The same check with the options laid over the files, if any were chosen.
    pub played: Option<Box<Checked>>,
    diagnostics: Vec<Diagnostic>,
    /// The path and index of each diagnostic that has a path, sorted.
    by_path: Vec<(KeyPath, usize)>,
}

impl Checked {
    fn run(compiler: &Compiler, subject: &Subject, files: &Snapshot) -> Self {
        let plain = compiler.check(files, &[]);
        let chosen = Vec::from_iter(subject.1.iter().map(|id| Override::option(id)));
        let played = (!chosen.is_empty()).then(|| compiler.compile(files, &chosen));
        // Options that are each sound may not go together.
        let together = played.iter().filter(|_| !plain.has_errors());
        let errors = together.flat_map(Compilation::diagnostics);
        let errors = Vec::from_iter(errors.filter(|found| found.is_error()).cloned());
        Self {
            played: played.map(|played| Box::new(Self::new(subject, played, Vec::new()))),
            ..Self::new(subject, plain, errors)
        }
    }

    fn new((revision, options): &Subject, compilation: Compilation, more: Vec<Diagnostic>) -> Self {
        let diagnostics = [compilation.diagnostics(), &more].concat();
        let mut by_path: Vec<_> = (diagnostics.iter().enumerate())
            .filter_map(|(at, found)| Some((found.path.clone()?, at)))
            .collect();
        by_path.sort();
        Self {
            revision: Some(*revision),
            options: options.clone(),
            scenario: compilation.scenario().cloned().map(Arc::new),
            compilation: Some(Arc::new(compilation)),
            played: None,
            diagnostics,
            by_path,
        }
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn under<'c>(
        &'c self,
        path: &KeyPath,
    ) -> impl Iterator<Item = &'c Diagnostic> + use<'c> {
        let from = &self.by_path[self.by_path.partition_point(|(at, _)| at < path)..];
        let under = &from[..from.partition_point(|(at, _)| at.starts_with(path))];
        under.iter().map(|&(_, index)| &self.diagnostics()[index])
    }
}

impl Checker {
    pub(crate) fn start(compiler: Arc<Compiler>, egui: egui::Context) -> Self {
        let (requests, inbox) = channel::<(Subject, Snapshot)>();
        let (outbox, results) = channel();
        thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let (subject, snapshot) = inbox.try_iter().last().unwrap_or(oldest);
                let checked = Checked::run(&compiler, &subject, &snapshot);
                if outbox.send(checked).is_ok() {
                    egui.request_repaint();
                }
            }
        });
        Self {
            requests,
            results,
            requested: None,
            latest: Checked::default(),
            has_failed: false,
        }
    }

    /// Asks for a check if the document or the choice of options has changed, and takes in any that
    /// has finished.
    pub(crate) fn follow(&mut self, document: &Document, options: &[String]) {
        let subject = (document.revision(), options.to_vec());
        if self.requested.as_ref() != Some(&subject) {
            self.requested = Some(subject.clone());
            self.has_failed |= self.requests.send((subject, document.snapshot())).is_err();
        }
        loop {
            match self.results.try_recv() {
                Ok(mut checked) => {
                    checked.scenario = checked.scenario.or_else(|| self.latest.scenario.take());
                    discard(std::mem::replace(&mut self.latest, checked));
                }
                Err(error) => break self.has_failed |= error == TryRecvError::Disconnected,
            }
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        let checked =
            (self.latest.revision).map(|revision| (revision, self.latest.options.clone()));
        !self.has_failed && checked != self.requested
    }
}
