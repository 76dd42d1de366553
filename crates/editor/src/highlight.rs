//! The value or line that the user has been sent to, as by a click on a problem.

use sandtable_model::{Key, KeyPath};

/// Where the user has been sent, which forms point out until the next click.
#[derive(Default)]
pub(crate) struct Highlight {
    pub path: Option<KeyPath>,
    /// It takes a form a few frames to unfold and find the place.
    pub fresh_frames: u8,
    /// A file and line for the Files tab to show. It lasts one frame.
    pub text: Option<(String, Option<usize>)>,
}

impl Highlight {
    pub(crate) fn is_fresh(&self) -> bool {
        self.fresh_frames > 0
    }

    pub(crate) fn is_at(&self, path: &KeyPath) -> bool {
        self.path.as_ref() == Some(path)
    }

    pub(crate) fn is_within(&self, path: &KeyPath) -> bool {
        self.path
            .as_ref()
            .is_some_and(|pointed| pointed.starts_with(path))
    }

    /// Which entry or item of `path` the user has just been sent to.
    pub(crate) fn fresh_step_below(&self, path: &KeyPath) -> Option<&Key> {
        let pointed = self
            .path
            .as_ref()
            .filter(|_| self.is_fresh() && self.is_within(path))?;
        pointed.keys().get(path.keys().len())
    }
}
