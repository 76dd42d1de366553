//! A scenario as a stack of layers: its bases, its own files, then any overrides.
//!
//! The system's defaults lie under them all.

mod blame;
mod chain;
mod credits;
mod file_names;
mod heading;
mod locate;
mod merge;
mod orders;
mod packaged;
mod parts;
mod removal;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sandtable_model::Sections;
use serde_json::Value;

pub(crate) use blame::Blame;
pub(crate) use chain::Chain;
pub use credits::Credit;
pub(crate) use credits::credits;
pub(crate) use locate::Locator;
pub(crate) use merge::{Contribution, Provenance, merge};
pub use orders::outlives;
pub(crate) use packaged::{LastBase, Packaged};
pub(crate) use removal::report_unmatched;

use self::removal::RemoveList;
use crate::parse::Parsed;
use crate::{Location, Override};

/// The stem of the file that names a layer's system and base.
const HEADING: &str = "scenario";

/// One scenario's or mod's own files, or one override.
#[derive(Debug, Default)]
pub(crate) struct Layer {
    /// The name of its source.
    pub(crate) name: PathBuf,
    /// 0 for the compiled scenario and the overrides, 1 for its base, and so on down.
    pub(crate) depth: usize,
    /// Its source files by stem.
    parts: BTreeMap<String, Arc<Parsed>>,
    /// What a package keeps of it, as written.
    pub(crate) files: sandtable_package::Files,
    /// What it deletes from the layers below.
    remove: Arc<RemoveList>,
    /// Only for the top layer of a package.
    pub(crate) packaged: Option<Arc<Packaged>>,
    /// The override that it stands for.
    pub(crate) setting: Option<Override>,
}

impl Layer {
    /// A layer of a single file.
    pub(crate) fn of_file(source: &Path, stem: &str, parsed: Arc<Parsed>) -> Self {
        Self {
            name: source.to_owned(),
            parts: BTreeMap::from([(stem.to_owned(), parsed)]),
            ..Self::default()
        }
    }

    fn of_override(setting: &Override) -> Self {
        let part = |(stem, file)| (stem, Arc::new(Parsed::of_sections(Sections::of(file))));
        Self {
            parts: setting.as_files().into_iter().map(part).collect(),
            setting: Some(setting.clone()),
            ..Self::default()
        }
    }

    /// The table of one of its source files.
    fn part(&self, stem: &str) -> Option<&Sections> {
        self.parts.get(stem).map(|part| &part.sections)
    }

    /// A key of its own `scenario.toml`.
    fn heading(&self, key: &str) -> Option<&Value> {
        self.part(HEADING)?.section(key)
    }

    /// One of its files as a whole.
    pub(crate) fn file(&self, name: &str) -> Location {
        Location::of_file(&self.name, name, self.depth)
    }
}
