//! Writes the recovery copy on a thread of its own, soon after each change.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use sandtable_document::{Recovery, Snapshot};

/// Dropping it finishes the copy and leaves it behind, as after a crash.
pub(crate) struct Backup {
    running: Option<(Sender<Snapshot>, JoinHandle<Option<Recovery>>)>,
    failures: Receiver<io::Error>,
}

impl Backup {
    /// Keeps its copy in `place`, or else in a new place in `store`.
    pub(crate) fn start(store: PathBuf, mut place: Option<Recovery>) -> Self {
        let (requests, inbox) = channel::<Snapshot>();
        let (outbox, failures) = channel();
        let thread = thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let snapshot = inbox.try_iter().last().unwrap_or(oldest);
                let taken = place.take().map_or_else(|| Recovery::begin(&store), Ok);
                if let Err(error) = taken.and_then(|taken| place.insert(taken).keep(&snapshot)) {
                    // Nobody listens once the document is closed.
                    let _ = outbox.send(error);
                }
            }
            place
        });
        Self {
            running: Some((requests, thread)),
            failures,
        }
    }

    pub(crate) fn keep(&self, snapshot: Snapshot) {
        if let Some((requests, _)) = &self.running {
            // The thread ends only when the sender is dropped.
            let _ = requests.send(snapshot);
        }
    }

    /// Why a copy could not be written, if one could not since the last call.
    pub(crate) fn failure(&self) -> Option<io::Error> {
        self.failures.try_iter().last()
    }

    /// Deletes the copy, once the work has been saved or given up.
    pub(crate) fn discard(mut self) {
        if let Some(place) = self.stop() {
            place.discard();
        }
    }

    fn stop(&mut self) -> Option<Recovery> {
        let (requests, thread) = self.running.take()?;
        drop(requests);
        thread.join().ok()?
    }
}

impl Drop for Backup {
    fn drop(&mut self) {
        self.stop();
    }
}
