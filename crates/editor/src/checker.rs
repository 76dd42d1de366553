//! Checks the document on a thread of its own, so that typing never waits for the compiler.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use sandtable_compiler::{Compilation, Compiler, Diagnostic};
use sandtable_document::{Document, Snapshot};
use sandtable_model::{KeyPath, Scenario};

use crate::task::discard;

pub(crate) struct Checker {
    requests: Sender<(u64, Snapshot)>,
    results: Receiver<Checked>,
    requested: Option<u64>,
    pub latest: Checked,
    /// The thread has ended, so no more results will come.
    pub has_failed: bool,
}

/// The result of one check.
#[derive(Default)]
pub(crate) struct Checked {
    /// The revision of the document that was checked.
    pub revision: Option<u64>,
    pub compilation: Option<Arc<Compilation>>,
    pub scenario: Option<Arc<Scenario>>,
    /// The path and index of each diagnostic that has a path, sorted.
    by_path: Vec<(KeyPath, usize)>,
}

impl Checked {
    fn new(revision: u64, compilation: Compilation) -> Self {
        let diagnostics = compilation.diagnostics().iter().enumerate();
        let mut by_path: Vec<_> = diagnostics
            .filter_map(|(at, found)| Some((found.path.clone()?, at)))
            .collect();
        by_path.sort();
        Self {
            revision: Some(revision),
            scenario: compilation.scenario().cloned().map(Arc::new),
            compilation: Some(Arc::new(compilation)),
            by_path,
        }
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        self.compilation
            .as_deref()
            .map_or(&[], Compilation::diagnostics)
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
        let (requests, inbox) = channel::<(u64, Snapshot)>();
        let (outbox, results) = channel();
        thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let (revision, snapshot) = inbox.try_iter().last().unwrap_or(oldest);
                let checked = Checked::new(revision, compiler.compile(&snapshot, &[]));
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

    /// Asks for a check if the document has changed, and takes in any that has finished.
    pub(crate) fn follow(&mut self, document: &Document) {
        let revision = document.revision();
        if self.requested.replace(revision) != Some(revision) {
            self.has_failed |= self.requests.send((revision, document.snapshot())).is_err();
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
        !self.has_failed && self.latest.revision != self.requested
    }
}
