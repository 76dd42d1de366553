//! Undo and redo. A step holds, for each file that it changed, the splice that takes it back.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::Document;
use crate::snapshot::Contents;

/// The oldest steps are forgotten when the history holds more bytes than this.
const BYTES_KEPT: usize = 256 << 20;

/// Files are compared this many bytes at a time, which is far quicker than one by one.
const RUN: usize = 1024;

/// Names a drag or a run of typing, whose edits are undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

#[derive(Debug, Default)]
pub(crate) struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The gesture that made the latest step and may still add to it.
    open: Option<Gesture>,
}

#[derive(Debug)]
struct Step {
    label: String,
    /// `None` deletes the file.
    splices: Vec<(String, Option<Splice>)>,
}

/// Replaces all but the first `head` and the last `tail` bytes of a file.
#[derive(Debug)]
struct Splice {
    head: usize,
    tail: usize,
    middle: Vec<u8>,
}

impl Splice {
    fn between(from: &[u8], to: &[u8]) -> Self {
        let head = shared(from.chunks(RUN), to.chunks(RUN), |run| run.iter());
        let [from_end, to_end] = [from, to].map(|bytes| bytes[head..].rchunks(RUN));
        let tail = shared(from_end, to_end, |run| run.iter().rev());
        let middle = to[head..to.len() - tail].to_vec();
        Self { head, tail, middle }
    }

    fn apply(&self, from: &[u8]) -> Arc<[u8]> {
        let (head, tail) = (&from[..self.head], &from[from.len() - self.tail..]);
        [head, &self.middle, tail].concat().into()
    }
}

/// How many bytes two files share at one end, given their runs from that end.
fn shared<'b, Bytes: Iterator<Item = &'b u8>>(
    ours: impl Iterator<Item = &'b [u8]>,
    theirs: impl Iterator<Item = &'b [u8]>,
    bytes: impl Fn(&'b [u8]) -> Bytes,
) -> usize {
    let mut count = 0;
    for (a, b) in ours.zip(theirs) {
        if a != b {
            return count + bytes(a).zip(bytes(b)).take_while(|(a, b)| a == b).count();
        }
        count += a.len();
    }
    count
}

impl Step {
    fn between(label: String, from: &Contents, to: &Contents) -> Self {
        let splice = |name: &str| {
            let from = from.get(name).map_or(&[][..], AsRef::as_ref);
            let splice = to.get(name).map(|to| Splice::between(from, to));
            (name.to_owned(), splice)
        };
        let splices = differing(from, to).map(splice).collect();
        Self { label, splices }
    }

    /// Changes the files, and gives up its label.
    fn take(self, files: &mut Contents) -> String {
        for (name, splice) in self.splices {
            let from = files.remove(&name).unwrap_or_default();
            files.extend(splice.map(|splice| (name, splice.apply(&from))));
        }
        self.label
    }

    fn bytes(&self) -> usize {
        let splices = self
            .splices
            .iter()
            .filter_map(|(_, splice)| splice.as_ref());
        splices.map(|splice| splice.middle.len()).sum()
    }
}

/// The names of the files that are in only one of the two, or differ.
pub(crate) fn differing<'c>(a: &'c Contents, b: &'c Contents) -> impl Iterator<Item = &'c str> {
    let names: BTreeSet<&str> = a.keys().chain(b.keys()).map(String::as_str).collect();
    names
        .into_iter()
        .filter(|name| match (a.get(*name), b.get(*name)) {
            (Some(a), Some(b)) => !Arc::ptr_eq(a, b) && a != b,
            _ => true,
        })
}

impl History {
    fn record(
        &mut self,
        label: &str,
        gesture: Option<Gesture>,
        mut before: Contents,
        after: &Contents,
    ) {
        if differing(&before, after).next().is_none() {
            return;
        }
        if let Some(so_far) = self
            .undo
            .pop_back_if(|_| gesture.is_some() && gesture == self.open)
        {
            so_far.take(&mut before);
        }
        self.redo.clear();
        let step = Step::between(label.to_owned(), after, &before);
        // A drag that is back where it began has nothing to undo.
        self.open = gesture.filter(|_| !step.splices.is_empty());
        self.undo
            .extend(Some(step).filter(|step| !step.splices.is_empty()));

        let mut bytes: usize = self.undo.iter().map(Step::bytes).sum();
        while bytes > BYTES_KEPT && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |step| step.bytes());
        }
    }

    /// Whether any step, done or undone, changes the file.
    pub(crate) fn touches(&self, file: &str) -> bool {
        let mut splices = self
            .undo
            .iter()
            .chain(&self.redo)
            .flat_map(|step| &step.splices);
        splices.any(|(name, _)| name == file)
    }
}

impl Document {
    /// Makes a step of what has been done to the files since they were as `before`.
    pub(crate) fn record(&mut self, label: &str, gesture: Option<Gesture>, before: Contents) {
        self.history
            .record(label, gesture, before, &self.state.files);
        self.hold_background();
    }

    /// Makes the next edit a step of its own, whatever its gesture.
    pub fn end_gesture(&mut self) {
        self.history.open = None;
    }

    /// Takes back the latest step, if there is one.
    pub fn undo(&mut self) {
        let back = self.history.undo.pop_back().map(|step| self.take(step));
        self.history.redo.extend(back);
    }

    /// Takes the latest undone step again, if there is one.
    pub fn redo(&mut self) {
        let back = self.history.redo.pop().map(|step| self.take(step));
        self.history.undo.extend(back);
    }

    /// Takes a step, and returns the step back.
    fn take(&mut self, step: Step) -> Step {
        self.end_gesture();
        let before = self.state.files.clone();
        let label = step.take(&mut self.state.files);
        self.reread_since(&before);
        Step::between(label, &self.state.files, &before)
    }

    /// The label of the step that [`undo`](Self::undo) would take back.
    pub fn undo_label(&self) -> Option<&str> {
        Some(&self.history.undo.back()?.label)
    }

    /// The label of the step that [`redo`](Self::redo) would take.
    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.history.redo.last()?.label)
    }
}
