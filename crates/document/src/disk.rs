//! Noticing that another program has changed a file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sandtable_compiler::{Folder, Source};

/// What shows that a file may have changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    /// The stamps of these files, and of all the files in these folders.
    pub(crate) fn of_all(places: &[PathBuf]) -> Vec<Option<Self>> {
        let within = |place: &PathBuf| match Folder::new(place).list() {
            Ok(files) if !files.is_empty() => files
                .iter()
                .map(|file| Self::of(&place.join(file)))
                .collect(),
            _ => vec![Self::of(place)],
        };
        places.iter().flat_map(within).collect()
    }

    /// That of the file at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.len(), metadata.modified().ok()))
    }
}
