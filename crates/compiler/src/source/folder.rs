//! Scenarios on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use sandtable_model::limits::SOURCE_FILE_BYTES;
use sandtable_package::tooling::real_path;
use walkdir::{DirEntry, WalkDir};

use super::{SCENARIO_FILE, Source, stays_inside, with_slashes};

/// A scenario's folder. It lists no hidden file, and reads nothing outside itself, even through a
/// symbolic link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    path: PathBuf,
    unsaved: Unsaved,
}

/// The text of files that are open in an editor, by their real paths.
pub type Unsaved = BTreeMap<PathBuf, Arc<[u8]>>;

impl Folder {
    /// The folder at `path`. Nothing is read yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            unsaved: Unsaved::new(),
        }
    }

    pub(crate) fn with_unsaved(self, unsaved: Unsaved) -> Self {
        Self { unsaved, ..self }
    }

    /// Those of its files that are unsaved, each with its name.
    fn unsaved(&self) -> impl Iterator<Item = (String, &Arc<[u8]>)> {
        let real = (!self.unsaved.is_empty())
            .then(|| real_path(&self.path).ok())
            .flatten();
        self.unsaved.iter().filter_map(move |(path, bytes)| {
            let name = name_of(path.strip_prefix(real.as_ref()?).ok()?);
            (!name.split('/').any(|step| step.starts_with('.'))).then_some((name, bytes))
        })
    }
}

fn name_of(within: &Path) -> String {
    Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/")
}

/// Why a [`Folder`] refused to read a file. It is carried inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("it leads outside the scenario's folder")]
pub(crate) struct Outside;

impl Source for Folder {
    fn name(&self) -> &Path {
        &self.path
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let mut files = Vec::new();
        for entry in WalkDir::new(&self.path)
            .into_iter()
            .filter_entry(is_visible)
        {
            let entry = entry?;
            let within = entry
                .path()
                .strip_prefix(&self.path)
                .unwrap_or(entry.path());
            if entry.depth() > 0 && !entry.file_type().is_dir() {
                files.push(name_of(within));
            }
        }
        files.extend(self.unsaved().map(|(name, _)| name));
        files.sort();
        files.dedup();
        Ok(files)
    }

    fn read(&self, file: &str) -> io::Result<Arc<[u8]>> {
        if !stays_inside(file) {
            return Err(io::Error::other(Outside));
        }
        if let Some((_, bytes)) = self.unsaved().find(|(name, _)| name == file) {
            return Ok(Arc::clone(bytes));
        }
        let path = self.path.join(file).canonicalize()?;
        if !path.starts_with(self.path.canonicalize()?) {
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
