//! Fills a new folder with a scenario's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use crate::staged::is_draft;
use crate::tooling::{Staged, real_path};
use crate::{Error, Files};

/// The file that makes a folder a scenario.
pub(crate) const HEADING: &str = "scenario.toml";

/// The folders that hold nothing of a designer's own: git's, and the generated schemas.
const NOT_WORK: [&str; 2] = [".git", ".schemas"];

/// Writes all the files into a new or empty folder or, if one cannot be written, leaves none.
///
/// `scenario.toml` comes last, so that what a killed process leaves does not pass for a scenario.
/// Such remains do not stand in the way of another try.
pub fn write_folder(folder: &Path, files: &Files) -> Result<(), Error> {
    let failed = Error::io("write", folder);
    let real = real_path(folder).map_err(&failed)?;
    if real.exists() && has_work(&real, files).map_err(&failed)? {
        return Err(Error::Occupied(folder.to_owned()));
    }
    let mut absent = BTreeSet::new();
    for path in files.keys().map(|name| real.join(name)) {
        let steps = path.ancestors().take_while(|step| !step.exists());
        absent.extend(steps.map(Path::to_owned));
    }
    let written = write_all(&real, files);
    if written.is_err() {
        remove(&absent);
    }
    written.map_err(&failed)
}

/// Whether the folder holds a scenario, or any file but the very ones that are to be written.
fn has_work(folder: &Path, files: &Files) -> io::Result<bool> {
    if !folder.is_dir() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    let counts = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !(is_draft(&name) || entry.depth() == 1 && NOT_WORK.contains(&&*name))
    };
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in walk.filter_entry(counts) {
        let entry = entry?;
        let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let steps: Vec<_> = within.iter().map(|step| step.to_string_lossy()).collect();
        let name = steps.join("/");
        let is_ours = match files.get(&name) {
            Some(bytes) if name != HEADING && entry.file_type().is_file() => {
                fs::read(entry.path())? == **bytes
            }
            _ => entry.file_type().is_dir(),
        };
        if !is_ours {
            return Ok(true);
        }
    }
    Ok(false)
}

fn write_all(folder: &Path, files: &Files) -> io::Result<()> {
    let (heading, rest): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| *name == HEADING);
    let in_order = rest.into_iter().chain(heading);
    let staged = in_order.map(|(name, bytes)| Staged::write(&folder.join(name), bytes));
    let staged: Vec<_> = staged.collect::<io::Result<_>>()?;
    staged.into_iter().try_for_each(Staged::commit)
}

/// Takes away the files and folders that a failed write has made, the deepest first.
fn remove(made: &BTreeSet<PathBuf>) {
    for path in made.iter().rev() {
        // It may never have been made, and the first failure is the one to report.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
}
