//! What compiling gives: the diagnostics, and as much of the scenario as is valid.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sandtable_model::paths::SCENARIO;
use sandtable_model::{KeyPath, Scenario, SystemInfo};
use serde_json::{Map, Value};

use crate::assets::{Assets, beside};
use crate::layer::{self, ChosenOption, Layer, Locator};
use crate::merged::{self, Merged};
use crate::packing::background_image;
use crate::schema::SystemSchema;
use crate::{Diagnostic, Files, Location};

/// The result of one compile. It holds all that it needs, and never reads its source again.
#[derive(Debug)]
pub struct Compilation {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) system: Option<&'static SystemInfo>,
    pub(crate) scenario: Option<Scenario>,
    pub(crate) merged: Merged,
    pub(crate) layers: Vec<Layer>,
    pub(crate) options: Vec<ChosenOption>,
    pub(crate) assets: Assets,
    pub(crate) is_rules_only: bool,
    watched: Vec<PathBuf>,
    tests: Files,
    merged_value: OnceLock<Value>,
    inherited: OnceLock<Value>,
}

impl Compilation {
    pub(crate) fn new(name: &Path, layers: Vec<Layer>, watched: Vec<PathBuf>) -> Self {
        let own = layers.iter().filter(|layer| layer.depth == 0);
        let mut tests = Files::new(name);
        let files = own.flat_map(|layer| &layer.files);
        tests.extend(files.filter(|(file, _)| layer::is_test_file(file)));
        Self {
            diagnostics: Vec::new(),
            system: None,
            scenario: None,
            merged: Merged::default(),
            layers,
            options: Vec::new(),
            assets: Assets::new(),
            is_rules_only: false,
            watched,
            tests,
            merged_value: OnceLock::new(),
            inherited: OnceLock::new(),
        }
    }

    /// Every error, and every warning that the scenario does not allow, in reading order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether anything stops the scenario from being built or played.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The rule system, if that much could be read.
    pub fn system(&self) -> Option<&'static SystemInfo> {
        self.system
    }

    /// Every entry that is valid, for an editor to draw. With errors it is only a part.
    pub fn scenario(&self) -> Option<&Scenario> {
        self.scenario.as_ref()
    }

    /// The options that are chosen, in order. Those that a package was built with come first.
    pub fn options(&self) -> &[ChosenOption] {
        &self.options
    }

    /// Whether it is a base of rules alone, with no map, forces or sides. Mods extend such a base.
    /// It checks clean, but cannot be played or packaged by itself.
    pub fn is_rules_only(&self) -> bool {
        self.is_rules_only
    }

    /// The scenario, only if it has no errors and is more than [rules](Self::is_rules_only).
    pub fn playable(&self) -> Option<&Scenario> {
        self.scenario().filter(|scenario| scenario.is_playable())
    }

    /// All layers and defaults as one value, keyed by file stem, without `extends`,
    /// `base_version`, `remove` and `include`.
    ///
    /// A value that breaks the schema has been replaced by its default or left out. The first call
    /// copies it all.
    pub fn merged(&self) -> &Value {
        self.merged_value.get_or_init(|| self.merged.to_value())
    }

    /// What lies below the scenario's own files: the system's defaults and any bases, merged.
    pub fn inherited(&self) -> &Value {
        self.inherited.get_or_init(|| {
            let Some(system) = self.system else {
                return Map::new().into();
            };
            let bases = &self.layers[..self.layers.partition_point(|layer| layer.depth > 0)];
            merged::unchecked(SystemSchema::of(system), bases)
        })
    }

    /// The folders and packages on disk that were read, the scenario's own first.
    pub fn watched(&self) -> &[PathBuf] {
        &self.watched
    }

    /// Every file that the scenario or one of its bases reads or names, which no output may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.watched.clone();
        for layer in self.layers.iter().filter(|layer| layer.has_files()) {
            // A base still needs the image that a mod replaces.
            let named = layer.find(&background_image()).and_then(Value::as_str);
            let listed = layer.find(&SCENARIO.include.path());
            let listed = listed.and_then(Value::as_array).into_iter().flatten();
            let images = beside(&self.assets, layer);
            let read = layer.files.keys().chain(images.map(|(name, _)| name));
            let names = read.map(String::as_str).chain(named);
            let names = names.chain(listed.filter_map(Value::as_str));
            inputs.extend(names.map(|name| layer.name.join(name)));
        }
        inputs
    }

    /// The bytes of an asset, by the path that the scenario gives for it.
    pub fn asset(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.assets.get(name).map(|asset| &asset.bytes)
    }

    /// The scenario's own `tests/*.toml`. A base's tests are not inherited.
    pub fn tests(&self) -> &Files {
        &self.tests
    }

    /// Where a value was written or, if it was not, the nearest table above it. This indexes each
    /// table on the way, so call it on a click and not on every frame.
    pub fn locate(&self, path: &KeyPath) -> Option<Location> {
        Locator::new(&self.layers, &self.merged).locate(path, false)
    }
}
