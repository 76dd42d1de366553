//! Work that is too long for a frame, done on a thread of its own.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

/// At most one piece of work in progress. Starting another, or dropping it, gives up the result.
pub(crate) struct Task<T>(Option<Receiver<T>>);

/// The thread ended without an answer.
#[derive(Debug, thiserror::Error)]
#[error("it stopped because of a fault in Sandtable")]
pub(crate) struct TaskFailed;

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (outbox, inbox) = channel();
        thread::spawn(move || _ = outbox.send(work()));
        Self(Some(inbox))
    }

    /// Whether there is a result to come, or to be taken.
    pub(crate) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the result, if it is ready.
    pub(crate) fn poll(&mut self) -> Option<Result<T, TaskFailed>> {
        self.wait(Duration::ZERO)
    }

    /// Takes the result, if it is ready in time. Work that is quick then shows in the same frame.
    pub(crate) fn wait(&mut self, patience: Duration) -> Option<Result<T, TaskFailed>> {
        let result = match self.0.as_ref()?.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => return None,
            result => result.map_err(|_| TaskFailed),
        };
        self.0 = None;
        Some(result)
    }
}

/// Frees something whose parts may be so many that a frame would be kept waiting.
pub(crate) fn discard(large: impl Send + 'static) {
    thread::spawn(move || drop(large));
}
