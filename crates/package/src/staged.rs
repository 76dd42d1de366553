//! Replacing a file so that, even if the process is killed, it holds its old bytes or the new ones.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use tempfile::TempPath;

/// New contents that are safely on disk beside the file which they will replace.
#[derive(Debug)]
pub struct Staged {
    draft: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Does all that can fail for want of space or permission. The target is not touched.
    ///
    /// Missing folders are made. A file that is there will keep its permissions, and a link to one
    /// will stay a link.
    pub fn write(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = real_path(target)?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device, not a file"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            let kind = io::ErrorKind::PermissionDenied;
            return Err(io::Error::new(kind, "the file is read-only"));
        }
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // `tempfile` would make a file that only its owner can read.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        let draft = draft.into_temp_path();
        Ok(Self { draft, target })
    }

    /// Puts the new contents in the target's place.
    pub fn commit(mut self) -> io::Result<()> {
        // On Windows this replaces a file that is being read, where `TempPath::persist` fails.
        fs::rename(&self.draft, &self.target)?;
        self.draft.disable_cleanup(true);
        // The new name should outlast a power cut too. Not every system can sync a folder.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

/// Stages one file and commits it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Staged::write(path, bytes)?.commit()
}

/// Where a path leads: absolute, with every link followed, and with no `.` or `..`. Any of its steps
/// may be absent, so `absent/../s` is `s`. What is checked before a write must be checked there.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for step in path::absolute(path)?.components() {
        match step {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => {
                real.push(name);
                real = dunce::canonicalize(&real).unwrap_or(real);
            }
            _ => real.push(step),
        }
    }
    Ok(real)
}

/// Whether a file's name is that of a draft, which a killed process may have left.
pub(crate) fn is_draft(name: &str) -> bool {
    let letters = name.strip_prefix(".tmp");
    letters.is_some_and(|letters| letters.len() == 6 && letters.chars().all(char::is_alphanumeric))
}
