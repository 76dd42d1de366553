//! Gives a package's sources back as a folder to work on.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::folder::HEADING;
use crate::member::BASE;
use crate::{Error, Files, Package, write_folder};

impl Package {
    /// Writes the sources into a new or empty folder. If that fails, no file is left in it.
    ///
    /// Files come back byte for byte, with one exception that lets a mod work wherever it is
    /// unpacked: a base that was a folder or a package goes into `.base`, and `extends` names
    /// that. The result is the base's folder, if there is one.
    pub fn unpack(&self, folder: impl AsRef<Path>) -> Result<Option<PathBuf>, Error> {
        let folder = folder.as_ref();
        let (mut files, mut prefix) = (Files::new(), String::new());
        let mut layers = self.contents().layers.iter().peekable();
        while let Some(layer) = layers.next() {
            for (name, bytes) in layer {
                files.insert(format!("{prefix}{name}"), bytes.clone());
            }
            let heading = layers.peek().and(layer.get(HEADING));
            let Some(repointed) = heading.and_then(|bytes| pointed_at_base(bytes)) else {
                break;
            };
            files.insert(format!("{prefix}{HEADING}"), repointed.as_bytes().into());
            prefix = format!("{prefix}{BASE}/");
        }
        write_folder(folder, &files)?;
        Ok((!prefix.is_empty()).then(|| folder.join(BASE)))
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
