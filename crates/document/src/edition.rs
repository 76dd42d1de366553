//! What a document said at one moment, to tell whether something made from it is out of date.

use crate::Document;
use crate::document::stem;
use crate::history::differing;
use crate::rereading::Stamp;
use crate::snapshot::Contents;

/// Unlike a [revision](Document::revision), it comes back when an edit is undone.
#[derive(Clone, Debug)]
pub struct Edition {
    files: Contents,
    bases: Vec<Option<Stamp>>,
}

impl Document {
    /// The present edition, which shares the bytes of the files.
    pub fn edition(&self) -> Edition {
        Edition {
            files: self.state.files.clone(),
            bases: self.base.stamps.clone(),
        }
    }

    /// Whether its source files and its bases are as they were in an edition.
    pub fn is_as_in(&self, edition: &Edition) -> bool {
        let mut changed = differing(&edition.files, &self.state.files);
        edition.bases == self.base.stamps && changed.all(|file| stem(file).is_none())
    }
}
