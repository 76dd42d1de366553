//! A package as the lowest layers of a scenario.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use sandtable_model::{Sections, limits};
use sandtable_package::{Files, Package};

use crate::compiler::lock;

/// What layering needs of a package.
#[derive(Debug)]
pub(crate) struct Packaged {
    /// Each layer's files as written, the top one first.
    pub(super) layers: Vec<Files>,
    /// What they came to, by stem. A game would play this, so it stands in for merging them again.
    pub(super) merged: BTreeMap<String, Sections>,
    /// The overrides of the build.
    pub(crate) settings: Vec<String>,
}

impl Packaged {
    pub(super) fn of(package: &Package) -> Self {
        let contents = package.contents();
        let files = contents.merged.as_object().into_iter().flatten();
        let files = files.map(|(stem, file)| (stem.clone(), Sections::of(file.clone())));
        Self {
            layers: contents.layers.clone(),
            merged: files.collect(),
            settings: contents.settings.clone(),
        }
    }
}

/// The package that was last extended, and its bytes, so that a mod of it is rechecked without
/// verifying and linking it again.
#[derive(Debug, Default)]
pub(crate) struct LastBase(Mutex<Option<(Vec<u8>, Arc<Packaged>)>>);

impl LastBase {
    /// The package at `path`, if it is a sound one and small enough to be worth keeping.
    pub(super) fn open(&self, path: &Path) -> Option<Arc<Packaged>> {
        let is_small =
            |file: &fs::Metadata| file.is_file() && file.len() <= limits::SOURCE_FILE_BYTES;
        path.metadata().ok().filter(is_small)?;
        let bytes = fs::read(path).ok()?;
        let mut last = lock(&self.0);
        if last.as_ref().is_none_or(|(known, _)| *known != bytes) {
            let packaged = Packaged::of(&Package::from_bytes(&bytes).ok()?);
            *last = Some((bytes, Arc::new(packaged)));
        }
        last.as_ref().map(|(_, packaged)| Arc::clone(packaged))
    }
}
