//! Scenarios on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use sandtable_model::limits::SOURCE_FILE_BYTES;
use walkdir::{DirEntry, WalkDir};

use super::{SCENARIO_FILE, Source, stays_inside, with_slashes};

/// A scenario's folder. It lists no hidden file, and reads nothing outside itself, even through a
/// symbolic link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`. Nothing is read yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }
}

/// Why a [`Folder`] refused to read a file. It is carried inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("it leads outside the scenario's folder")]
pub(crate) struct Outside;

impl Source for Folder {
    fn name(&self) -> &Path {
        &self.0
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let mut files = Vec::new();
        for entry in WalkDir::new(&self.0).into_iter().filter_entry(is_visible) {
            let entry = entry?;
            let within = entry.path().strip_prefix(&self.0).unwrap_or(entry.path());
            if entry.depth() > 0 && !entry.file_type().is_dir() {
                let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
                files.push(parts.join("/"));
            }
        }
        files.sort();
        Ok(files)
    }

    fn read(&self, file: &str) -> io::Result<Arc<[u8]>> {
        if !stays_inside(file) {
            return Err(io::Error::other(Outside));
        }
        let path = self.0.join(file).canonicalize()?;
        if !path.starts_with(self.0.canonicalize()?) {
            return Err(io::Error::other(Outside));
        }
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if metadata.len() > SOURCE_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        fs::read(path).map(Arc::from)
    }
}

fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The scenario folders at or below `folder`, sorted. Hidden folders are not searched.
///
/// A folder whose `scenario.toml` is missing or misnamed counts if it has other source files and
/// is no part of another scenario, so that checking it reports the mistake.
pub fn find_scenarios(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found: Vec<PathBuf> = Vec::new();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(is_visible) {
        let path = entry?.into_path();
        let has = |file: &str| path.join(file).is_file();
        let is_nested = || found.iter().any(|above| path.starts_with(above));
        let has_parts = || {
            ["map.toml", "forces.toml", "rules.toml"]
                .into_iter()
                .any(has)
        };
        if path.is_dir() && (has(SCENARIO_FILE) || has_parts() && !is_nested()) {
            found.push(with_slashes(path));
        }
    }
    Ok(found)
}
