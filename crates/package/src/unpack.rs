//! Gives a package's sources back as a folder to work on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::folder::HEADING;
use crate::member::BASE;
use crate::tooling::write_folder;
use crate::{Error, Files, Package};

impl Package {
    /// Writes the sources into a new or empty folder. If that fails, no file is left in it.
    ///
    /// Files come back byte for byte, with one exception that lets a mod work wherever it is
    /// unpacked: a base that was a folder or a package goes into `.base`, the next into
    /// `.base/.base` and so on, and `extends` names those. The result is the base's folder, if there is one.
    pub fn unpack(&self, folder: impl AsRef<Path>) -> Result<Option<PathBuf>, Error> {
        let folder = folder.as_ref();
        let contents = self.contents();
        let (mut files, mut wanted) = (Files::new(), BTreeSet::from([0]));
        for (index, layer) in contents.layers.iter().enumerate() {
            if !wanted.contains(&index) {
                continue;
            }
            let prefix = format!("{BASE}/").repeat(index);
            for (name, bytes) in layer {
                files.insert(format!("{prefix}{name}"), bytes.clone());
            }
            let mut text = (layer.get(HEADING)).map_or_else(String::new, |bytes| {
                String::from_utf8_lossy(bytes).into_owned()
            });
            let named = named_bases(&text).into_iter().zip(contents.bases_of(index));
            for (name, base) in named
                .rev()
                .filter(|(name, _)| !name.get_ref().starts_with("example:"))
            {
                wanted.insert(base);
                text.replace_range(
                    name.span(),
                    &format!("\"{}\"", vec![BASE; base - index].join("/")),
                );
                files.insert(format!("{prefix}{HEADING}"), text.as_bytes().into());
            }
        }
        write_folder(folder, &files)?;
        Ok((wanted.len() > 1).then(|| folder.join(BASE)))
    }
}

/// The one or several texts of `extends` in a `scenario.toml`.
fn named_bases(heading: &str) -> Vec<Spanned<String>> {
    #[derive(Deserialize)]
    struct Heading<T> {
        extends: T,
    }

    let one = toml::from_str(heading).map(|Heading { extends }| vec![extends]);
    let several = |_| toml::from_str(heading).map(|Heading { extends }| extends);
    one.or_else(several).unwrap_or_default()
}
