//! Gives a package's sources back as a folder to work on.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::member::BASE;
use crate::{Error, Package};

/// The file that may name a base.
const HEADING: &str = "scenario.toml";

impl Package {
    /// Writes the sources into a new or empty folder. If that fails, no file is left in it.
    ///
    /// Files come back byte for byte, with one exception that lets a mod work wherever it is
    /// unpacked: a base that was a folder or a package goes into `.base`, and `extends` names
    /// that. The result is the base's folder, if there is one.
    pub fn unpack(&self, folder: impl AsRef<Path>) -> Result<Option<PathBuf>, Error> {
        let folder = folder.as_ref();
        let failed = Error::io("write", folder);
        fs::create_dir_all(folder).map_err(&failed)?;
        if fs::read_dir(folder).map_err(&failed)?.next().is_some() {
            return Err(Error::Occupied(folder.to_owned()));
        }
        let draft = tempfile::tempdir_in(folder).map_err(&failed)?;
        let has_base = self.write_layers(draft.path()).map_err(&failed)?;
        let entries = fs::read_dir(draft.path()).and_then(Iterator::collect);
        let mut entries: Vec<_> = entries.map_err(&failed)?;
        // If the process is killed, what it leaves must not pass for a whole scenario.
        entries.sort_by_key(|entry| entry.file_name() == HEADING);
        for entry in entries {
            fs::rename(entry.path(), folder.join(entry.file_name())).map_err(&failed)?;
        }
        Ok(has_base.then(|| folder.join(BASE)))
    }

    /// Returns whether a base was written.
    fn write_layers(&self, top: &Path) -> io::Result<bool> {
        let mut folder = top.to_owned();
        let mut layers = self.contents().layers.iter().peekable();
        while let Some(files) = layers.next() {
            let heading = layers.peek().and(files.get(HEADING));
            let repointed = heading.and_then(|bytes| pointed_at_base(bytes));
            for (name, bytes) in files {
                let bytes = match &repointed {
                    Some(text) if name == HEADING => text.as_bytes(),
                    _ => bytes,
                };
                let path = folder.join(name);
                fs::create_dir_all(path.parent().unwrap_or(&folder))?;
                fs::write(path, bytes)?;
            }
            if repointed.is_none() {
                break;
            }
            folder.push(BASE);
        }
        Ok(folder != top)
    }
}

/// A `scenario.toml` that extends [`BASE`], unless it extends nothing or a bundled scenario.
fn pointed_at_base(heading: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Heading {
        extends: Spanned<String>,
    }

    let mut text = str::from_utf8(heading).ok()?.to_owned();
    let Heading { extends } = toml::from_str(&text).ok()?;
    let span = extends.span();
    if extends.get_ref().starts_with("example:") {
        return None;
    }
    text.replace_range(span, &format!("\"{BASE}\""));
    Some(text)
}
