//! Writing files so that each is always either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sandtable_compiler::{Folder, Source};
use tempfile::TempPath;

/// New contents that are safely on disk beside the file which they will replace.
pub(crate) struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Does all that can fail for want of space or permission. The target is not touched.
    pub(crate) fn write(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        // Write through a symbolic link, and leave it a link.
        let linked = target.is_symlink().then(|| target.canonicalize().ok());
        let target = linked.flatten().unwrap_or_else(|| target.to_owned());
        let permissions = target.metadata().ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // `create_new` gives the user's usual permissions, where a temporary file's are private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        file.as_file().sync_all()?;
        let temporary = file.into_temp_path();
        Ok(Self { temporary, target })
    }

    pub(crate) fn commit(mut self) -> io::Result<()> {
        // On Windows this replaces a file that is being read, where `TempPath::persist` fails.
        fs::rename(&self.temporary, &self.target)?;
        self.temporary.disable_cleanup(true);
        // The new name should outlast a power cut too. Not every system can sync a folder.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

/// What shows that a file may have changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(u64, Option<SystemTime>);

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

    pub(crate) fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.len(), metadata.modified().ok()))
    }
}
