//! What compiling gives: the diagnostics, and as much of the scenario as is valid.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sandtable_model::{KeyPath, Scenario, SystemInfo};
use sandtable_package::Contents;
use sandtable_picture::Picture;
use serde_json::{Map, Value};

use crate::assets::Assets;
use crate::layer::{self, Credit, Layer, Locator};
use crate::merged::{self, Merged};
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
    pub(crate) assets: Assets,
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
        tests.extend(files.filter(|(file, _)| file.starts_with("tests/")));
        Self {
            diagnostics: Vec::new(),
            system: None,
            scenario: None,
            merged: Merged::default(),
            layers,
            assets: Assets::new(),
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

    /// The scenario, only if it has no errors.
    pub fn playable(&self) -> Option<&Scenario> {
        self.scenario().filter(|scenario| scenario.is_playable())
    }

    /// All layers and defaults as one value, keyed by file stem, without `extends` and `remove`.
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

    /// The bytes of an asset, by the path that the scenario gives for it.
    pub fn asset(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.assets.get(name).map(|asset| &asset.bytes)
    }

    /// The picture behind the map, if there is one that can be drawn.
    #[doc(hidden)]
    pub fn background(&self) -> Option<&Arc<Picture>> {
        let background = self.scenario()?.world().background.as_ref()?;
        self.assets.get(&background.image)?.picture.as_ref()
    }

    /// Who made the scenario, and then each of its bases from the nearest down.
    #[doc(hidden)]
    pub fn credits(&self) -> Vec<Credit> {
        layer::credits(&self.layers, &self.merged)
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

    /// What goes into the scenario's package, only if it has no errors. [`Contents::write`] makes
    /// the file.
    pub fn package(&self) -> Option<Contents> {
        self.playable()?;
        let mut contents = Contents::new(self.merged.to_value());
        for layer in &self.layers {
            if let Some(packaged) = &layer.packaged {
                contents.settings.clone_from(&packaged.settings);
            }
            match &layer.setting {
                Some(setting) => contents.settings.push(setting.to_string()),
                None => contents.layers.insert(0, layer.files.clone()),
            }
        }
        for (name, asset) in &self.assets {
            let layer = contents.layers.get_mut(asset.depth)?;
            layer.insert(name.clone(), Arc::clone(&asset.bytes));
            contents
                .assets
                .insert(name.clone(), Arc::clone(&asset.bytes));
        }
        Some(contents)
    }
}
