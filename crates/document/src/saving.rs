//! Keeping a document and its folder in step: saving, and taking in what others have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use sandtable_compiler::tooling::is_hidden;
use sandtable_compiler::{Examples, Folder, Source};
use sandtable_package::tooling::{Staged, real_path, write_atomically};
use serde_json::{Map, Value};

use crate::document::stem;
use crate::history::differing;
use crate::snapshot::Contents;
use crate::{Document, Snapshot, Stamp};

const HEADING: &str = "scenario.toml";

/// Why a document was not saved. It keeps every edit, so saving can be tried again or elsewhere.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It has never been saved.
    #[error("the scenario has no folder yet")]
    NoFolder,
    /// Saving would overwrite another program's changes.
    #[error("{0} has been changed both here and on disk")]
    Conflict(String),
    /// Saving would overwrite another scenario.
    #[error("`{}` exists already; choose an empty folder", .0.display())]
    Occupied(PathBuf),
    /// The disk refused.
    #[error("cannot write `{}`: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The operating system's reason.
        cause: io::Error,
    },
}

/// Which version of a file to keep when it has been changed both here and on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The document's. The next save overwrites the other.
    Mine,
    /// The disk's. Undo brings the other back.
    Theirs,
}

/// What a document knows about its folder.
#[derive(Debug, Default)]
pub(crate) struct Watch {
    stamps: BTreeMap<String, Stamp>,
    pub conflicts: BTreeSet<String>,
}

impl Document {
    /// Writes the modified files. No file is replaced until all are safely on disk.
    pub fn save(&mut self) -> Result<(), SaveError> {
        let folder = self.state.folder.clone().ok_or(SaveError::NoFolder)?;
        self.watch.stamps.clear();
        self.take_outside_changes();
        if let Some(file) = self.watch.conflicts.first() {
            return Err(SaveError::Conflict(file.clone()));
        }
        write(&folder, &mut self.state.saved, &self.state.files)?;
        self.end_gesture();
        Ok(())
    }

    /// Writes every file into a folder that holds none of them, and makes that the document's.
    pub fn save_as(&mut self, folder: &Path) -> Result<(), SaveError> {
        let folder = real_path(folder).map_err(refused(folder))?;
        let own = self.folder().and_then(|own| dunce::canonicalize(own).ok());
        if own.as_ref() == Some(&folder) {
            return self.save();
        }
        // A first save that was cut short has left some of these very files, and no heading.
        let is_in_the_way = |&file: &&String| {
            let is_ours = || Folder::new(&folder).read(file).ok() == self.state.read(file).ok();
            folder.join(file).exists() && (file == HEADING || !is_ours())
        };
        let mut names = self.state.files.keys().chain(&self.state.on_disk);
        if let Some(file) = names.find(is_in_the_way) {
            return Err(SaveError::Occupied(folder.join(file)));
        }
        let on_disk = self.copy_other_files(&folder)?;
        let mut files = self.state.files.clone();
        files.extend(
            self.heading_from(&folder)
                .map(|text| (HEADING.to_owned(), text.as_bytes().into())),
        );
        let mut saved = Contents::new();
        write(&folder, &mut saved, &files)?;
        let state = Snapshot {
            name: folder.clone(),
            folder: Some(folder),
            files,
            saved,
            on_disk,
        };
        let before = std::mem::replace(&mut self.state, state).files;
        self.watch = Watch::default();
        self.adopt("Find the base from the new folder", before);
        self.reread_base();
        Ok(())
    }

    /// Copies the files that were left on disk, one at a time, and returns their names. A link to a
    /// hidden file stays behind, since its copy would be hidden no longer.
    fn copy_other_files(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        let mut copied = BTreeSet::new();
        let names = self.state.on_disk.iter();
        for name in names.filter(|name| !is_hidden(&self.state, name)) {
            if let Ok(bytes) = self.state.read(name) {
                let path = folder.join(name);
                write_atomically(&path, &bytes).map_err(refused(&path))?;
                copied.insert(name.clone());
            }
        }
        Ok(copied)
    }

    /// For a mod, the text of `scenario.toml` with an `extends` that leads from `folder` to its bases.
    fn heading_from(&self, folder: &Path) -> Option<String> {
        let moved = |base: &Value| {
            let base = base
                .as_str()
                .filter(|base| !base.starts_with(Examples::PREFIX))?;
            let base = self
                .folder()
                .unwrap_or(Path::new(""))
                .join(base.replace('\\', "/"));
            Some(Value::from(path_between(
                folder,
                &dunce::canonicalize(base).ok()?,
            )))
        };
        let old = self.layers.heading("extends")?;
        let new = match old {
            Value::Array(bases) => bases
                .iter()
                .map(|base| moved(base).unwrap_or_else(|| base.clone()))
                .collect(),
            base => moved(base)?,
        };
        let extends = |bases: Value| Map::from_iter([("extends".to_owned(), bases)]);
        let heading = self.sound_file(stem(HEADING)?)?;
        Some(heading.rewritten(&extends(old.clone()), &extends(new)))
    }

    /// Looks for files that another program has changed, and returns the names of those reloaded.
    /// One that has unsaved edits too is left as it is, and listed in [`conflicts`](Self::conflicts).
    /// A mod's bases are read again if they have changed.
    pub fn take_outside_changes(&mut self) -> Vec<String> {
        if self.has_stale_base() {
            self.reread_base();
        }
        let Some(folder) = self.state.folder.clone() else {
            return Vec::new();
        };
        // A folder that has gone, as on an unplugged drive, must not empty the document.
        let Ok(listed) = Folder::new(&folder).list() else {
            self.state.saved.clear();
            self.watch = Watch::default();
            return Vec::new();
        };
        let mut before = self.state.files.clone();
        let (listed, mut on_disk): (BTreeSet<_>, BTreeSet<_>) =
            listed.into_iter().partition(|name| self.follows(name));
        let names: BTreeSet<_> = listed
            .into_iter()
            .chain(self.state.saved.keys().cloned())
            .collect();
        for name in names {
            let stamp = Stamp::of(&folder.join(&name));
            if stamp.is_some() && stamp == self.watch.stamps.get(&name).copied() {
                continue;
            }
            let theirs = match Folder::new(&folder).read(&name) {
                Ok(bytes) => Some(bytes),
                Err(_) if stamp.is_none() => None,
                Err(_) => {
                    on_disk.extend(self.state.on_disk.get(&name).cloned());
                    continue;
                }
            };
            self.watch
                .stamps
                .extend(stamp.map(|stamp| (name.clone(), stamp)));
            self.take_in(name, theirs);
        }
        self.revision += u64::from(on_disk != self.state.on_disk);
        self.state.on_disk = on_disk;
        // A report or a package that lands in the folder is no edit, and undo must not delete it.
        let changed = differing(&before, &self.state.files).map(str::to_owned);
        let (reloaded, bystanders): (Vec<_>, Vec<_>) =
            changed.partition(|name| stem(name).is_some() || self.history.touches(name));
        for name in bystanders {
            put(&mut before, &name, self.state.files.get(&name).cloned());
            self.revision += 1;
        }
        self.adopt(&format!("Reload {}", reloaded.join(", ")), before);
        reloaded
    }

    fn take_in(&mut self, name: String, theirs: Option<Arc<[u8]>>) {
        let (mine, saved) = (self.state.files.get(&name), self.state.saved.get(&name));
        if theirs.as_ref() == saved {
            return;
        }
        if mine == theirs.as_ref() {
            self.watch.conflicts.remove(&name);
        } else if mine == saved && !self.watch.conflicts.contains(&name) {
            put(&mut self.state.files, &name, theirs.clone());
        } else {
            self.watch.conflicts.insert(name.clone());
        }
        put(&mut self.state.saved, &name, theirs);
    }

    /// Makes a step of changes that were made straight to the files.
    pub(crate) fn adopt(&mut self, label: &str, before: Contents) {
        self.reread_since(&before);
        self.record(label, None, before);
    }

    /// The files that have been changed both here and on disk. Saving waits until there are none.
    pub fn conflicts(&self) -> impl Iterator<Item = &str> {
        self.watch.conflicts.iter().map(String::as_str)
    }

    /// Settles one of the [`conflicts`](Self::conflicts).
    pub fn resolve(&mut self, file: &str, keep: Keep) {
        if self.watch.conflicts.remove(file) && keep == Keep::Theirs {
            let before = self.state.files.clone();
            let theirs = self.state.saved.get(file).cloned();
            put(&mut self.state.files, file, theirs);
            self.adopt(&format!("Reload {file}"), before);
        }
    }
}

pub(crate) fn put(files: &mut Contents, name: &str, bytes: Option<Arc<[u8]>>) {
    match bytes {
        Some(bytes) => files.insert(name.to_owned(), bytes),
        None => files.remove(name),
    };
}

/// Makes the folder, which holds `saved`, hold `files`. `saved` follows each file that it changes.
fn write(folder: &Path, saved: &mut Contents, files: &Contents) -> Result<(), SaveError> {
    let stage = |name: &str| {
        let path = folder.join(name);
        let staged = files.get(name).map(|bytes| Staged::write(&path, bytes));
        Ok((name.to_owned(), staged.transpose().map_err(refused(&path))?))
    };
    let names = in_order_of_writing(saved, files).into_iter();
    let staged: Vec<_> = names.map(stage).collect::<Result<_, SaveError>>()?;
    for (name, staged) in staged {
        let path = folder.join(&name);
        staged
            .map_or_else(|| fs::remove_file(&path), Staged::commit)
            .map_err(refused(&path))?;
        put(saved, &name, files.get(&name).cloned());
    }
    Ok(())
}

/// The files that differ, in an order that is safe to stop at any point. The heading follows the
/// other writes, so that half a first save is no scenario. Deletions come last, unless the disk
/// may take the old name for a new one that differs only in case.
fn in_order_of_writing<'c>(saved: &'c Contents, files: &'c Contents) -> Vec<&'c str> {
    let mut names: Vec<_> = differing(saved, files).collect();
    let has_namesake = |name: &str| {
        files
            .keys()
            .any(|own| own.to_lowercase() == name.to_lowercase())
    };
    names.sort_by_cached_key(|&name| match files.contains_key(name) {
        false if has_namesake(name) => 0,
        true if name != HEADING => 1,
        true => 2,
        false => 3,
    });
    names
}

fn refused(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    let path = path.to_owned();
    |cause| SaveError::Write { path, cause }
}

/// The way from one canonical folder to another path, with `/` so that it reads on any system.
pub fn path_between(from: &Path, to: &Path) -> String {
    let shared = from
        .components()
        .zip(to.components())
        .take_while(|(a, b)| a == b)
        .count();
    if shared == 0 {
        // They are on different drives.
        return to.display().to_string();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let steps: Vec<_> = up
        .chain(to.components().skip(shared))
        .map(|step| step.as_os_str().to_string_lossy())
        .collect();
    steps.join("/")
}

#[cfg(test)]
mod tests {
    use super::{Contents, in_order_of_writing};

    #[test]
    fn a_file_renamed_only_in_case_is_deleted_before_it_is_written() {
        let files = |names: &[&str]| -> Contents {
            let empty = |name: &&str| (name.to_string(), [].into());
            names.iter().map(empty).collect()
        };
        let saved = files(&["old.png", "scan.png"]);
        let new = files(&["Scan.png", "scenario.toml", "setup.toml"]);
        let order = [
            "scan.png",
            "Scan.png",
            "setup.toml",
            "scenario.toml",
            "old.png",
        ];
        assert_eq!(in_order_of_writing(&saved, &new), order);
    }
}
