//! Copies of unsaved work, kept apart from the scenario so that they can never overwrite it.
//!
//! Each open document has `ID.json`, the copy, and `ID.lock`, on which it holds a lock. The
//! operating system frees the lock however the program ends, so a copy whose lock can be taken is
//! one that was left behind.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sandtable_compiler::tooling::stays_inside;
use sandtable_compiler::{Compiler, Folder};
use serde::{Deserialize, Serialize};

use crate::document::stem;
use crate::saving::put;
use crate::snapshot::Contents;
use crate::{Document, Snapshot};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
struct RecoveryCopy {
    format: u32,
    name: PathBuf,
    folder: Option<PathBuf>,
    files: BTreeMap<String, CopiedFile>,
}

#[derive(Debug, Serialize, Deserialize)]
struct CopiedFile {
    /// `None` for a file that was deleted.
    content: Option<Content>,
    modified: bool,
    /// The hash of the file as it was last saved, which shows whether it has changed since.
    saved: Option<String>,
}

/// Text stays text, so that a person can rescue it by hand.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Text(String),
    Base64(String),
}

/// Why a copy could not be read. It is left where it is.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the recovery copy `{}`: {cause}", path.display())]
pub struct RecoveryError {
    path: PathBuf,
    cause: io::Error,
}

/// The place where one open document keeps its copy. Dropping it leaves the copy behind.
#[derive(Debug)]
pub struct Recovery {
    copy: PathBuf,
    lock: File,
}

impl Recovery {
    /// Takes a new place in the folder `store`.
    pub fn begin(store: &Path) -> io::Result<Self> {
        fs::create_dir_all(store)?;
        let (lock, path) = tempfile::Builder::new()
            .prefix("unsaved-")
            .suffix(".lock")
            .tempfile_in(store)?
            .keep()?;
        lock.lock()?;
        let copy = path.with_extension("json");
        Ok(Self { copy, lock })
    }

    /// Replaces the copy, or deletes it if nothing is unsaved.
    pub fn keep(&self, snapshot: &Snapshot) -> io::Result<()> {
        let modified: Vec<_> = snapshot.modified().collect();
        if modified.is_empty() {
            return if self.copy.exists() {
                fs::remove_file(&self.copy)
            } else {
                Ok(())
            };
        }
        // Unchanged sources are copied too, in case the folder is lost.
        let names = snapshot.files.keys().map(String::as_str);
        let names = names.filter(|name| snapshot.folder.is_none() || stem(name).is_some());
        let copied = |name: &str| {
            let content = |bytes: &Arc<[u8]>| match str::from_utf8(bytes) {
                Ok(text) => Content::Text(text.to_owned()),
                Err(_) => Content::Base64(BASE64_STANDARD.encode(bytes)),
            };
            let file = CopiedFile {
                content: snapshot.files.get(name).map(content),
                modified: modified.contains(&name),
                saved: snapshot.saved.get(name).map(hash),
            };
            (name.to_owned(), file)
        };
        let copy = RecoveryCopy {
            format: FORMAT,
            name: snapshot.name.clone(),
            folder: snapshot
                .folder
                .as_deref()
                .map(std::path::absolute)
                .transpose()?,
            files: names.chain(modified.iter().copied()).map(copied).collect(),
        };
        sandtable_package::tooling::write_atomically(&self.copy, &serde_json::to_vec(&copy)?)
    }

    /// Deletes the copy, once its work has been saved or given up.
    pub fn discard(self) {
        // A copy that cannot be deleted is only offered again.
        let _ = fs::remove_file(&self.copy);
        drop(self.lock);
        let _ = fs::remove_file(self.copy.with_extension("lock"));
    }

    /// The copies in `store` that no running editor holds.
    pub fn left_behind(store: &Path) -> Vec<Result<Recovered, RecoveryError>> {
        let entries = fs::read_dir(store).into_iter().flatten().flatten();
        let mut locks: Vec<_> = entries.map(|entry| entry.path()).collect();
        locks.retain(|path| path.extension() == Some("lock".as_ref()));
        locks.sort();
        let claim = |path: PathBuf| {
            let lock = File::options().write(true).open(&path).ok()?;
            lock.try_lock().ok()?;
            let place = Self {
                copy: path.with_extension("json"),
                lock,
            };
            if !place.copy.exists() {
                place.discard();
                return None;
            }
            let path = place.copy.clone();
            Some(Recovered::read(place).map_err(|cause| RecoveryError { path, cause }))
        };
        locks.into_iter().filter_map(claim).collect()
    }
}

/// Unsaved work that an editor left behind.
#[derive(Debug)]
pub struct Recovered {
    place: Recovery,
    copy: RecoveryCopy,
    contents: Contents,
}

impl Recovered {
    fn read(place: Recovery) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let bytes = fs::read(&place.copy)?;
        if serde_json::from_slice::<Versioned>(&bytes)?.format > FORMAT {
            return Err(io::Error::other("a newer version of Sandtable wrote it"));
        }
        let mut copy: RecoveryCopy = serde_json::from_slice(&bytes)?;
        let mut contents = BTreeMap::new();
        for (name, file) in &mut copy.files {
            if !stays_inside(name) {
                return Err(io::Error::other(format!(
                    "`{name}` is outside the scenario"
                )));
            }
            let bytes = match file.content.take() {
                Some(Content::Text(text)) => text.into_bytes(),
                Some(Content::Base64(code)) => {
                    BASE64_STANDARD.decode(code).map_err(io::Error::other)?
                }
                None => continue,
            };
            contents.insert(name.clone(), bytes.into());
        }
        Ok(Self {
            place,
            copy,
            contents,
        })
    }

    /// The scenario's folder, or the name of one that was never saved.
    pub fn name(&self) -> &Path {
        self.copy.folder.as_ref().unwrap_or(&self.copy.name)
    }

    /// The names of the files that had unsaved changes.
    pub fn modified(&self) -> impl Iterator<Item = &str> {
        let files = self.copy.files.iter().filter(|(_, file)| file.modified);
        files.map(|(name, _)| name.as_str())
    }

    /// The document with its unsaved work, and the place of its copy. Nothing is written. A file
    /// that has changed on disk since then is one of the document's conflicts.
    pub fn restore(self, compiler: Arc<Compiler>) -> (Document, Recovery) {
        let open = |folder| Document::open(compiler.clone(), &Folder::new(folder)).ok();
        let Some(mut document) = self.copy.folder.as_ref().and_then(open) else {
            let state = Snapshot {
                name: self.copy.name,
                files: self.contents,
                ..Snapshot::default()
            };
            return (Document::of(compiler, state), self.place);
        };
        self.modified().for_each(|name| document.hold(name));
        let before = document.state.files.clone();
        for name in self.modified() {
            let (mine, on_disk) = (self.contents.get(name), before.get(name));
            if on_disk != mine && on_disk.map(hash) != self.copy.files[name].saved {
                document.watch.conflicts.insert(name.to_owned());
            }
            put(&mut document.state.files, name, mine.cloned());
        }
        document.adopt("Recover unsaved work", before);
        (document, self.place)
    }

    /// Gives the work up.
    pub fn discard(self) {
        self.place.discard();
    }
}

fn hash(bytes: &Arc<[u8]>) -> String {
    blake3::hash(bytes).to_string()
}
