//! What only Sandtable's own editor, language server, playtester and printer need. Unlike the rest
//! of the crate, it may change in any release.

use std::path::Path;
use std::sync::Arc;

use sandtable_model::KeyPath;
use sandtable_model::paths::SCENARIO;
use sandtable_picture::Picture;
use serde_json::Value;

pub use crate::explain::codes_page;
pub use crate::layer::Credit;
use crate::layer::{self, Locator};
pub use crate::packing::{PackingList, packing_list};
pub use crate::schema::{FileSchema, NotASchema};
pub use crate::single_file::CheckedFile;
pub use crate::source::{is_hidden, stays_inside};
use crate::{Compilation, Diagnostic, Location};

/// The kinds of problem that the compiler itself finds.
pub mod codes {
    pub use crate::codes::*;
}

/// Whether a diagnostic says that an override, which no file holds, changes nothing in the game.
pub fn is_idle_override(found: &Diagnostic) -> bool {
    let idle = [
        codes::MISSPELT_ID,
        codes::ORPHANED_OVERRIDE,
        codes::UNUSED_OVERRIDE,
    ];
    found.location.is_none() && idle.contains(&found.code)
}

/// Looks into a [`Compilation`], and the layers that it was made from.
pub trait Inspect {
    /// The picture behind the map, if there is one that can be drawn.
    fn background(&self) -> Option<&Arc<Picture>>;

    /// Who made the scenario, and then each of its bases from the nearest down.
    fn credits(&self) -> Vec<Credit>;

    /// As [`Compilation::locate`], for many values or, with `true`, for their keys.
    fn locator(&self) -> impl FnMut(&KeyPath, bool) -> Option<Location>;

    /// The merged value at a path that leads into a file. Nothing is copied.
    fn find(&self, path: &KeyPath) -> Option<&Value>;

    /// Each layer's key for the value at a path, the lowest first.
    fn writings(&self, path: &KeyPath) -> Vec<Location>;

    /// The folder, package or example of the highest base that gives the value at a path, and that value.
    fn inherited_from(&self, path: &KeyPath) -> Option<(&Path, &Value)>;

    /// The heading of each base that the scenario's own `extends` names.
    fn base_headings(&self) -> Vec<Option<Location>>;
}

impl Inspect for Compilation {
    fn background(&self) -> Option<&Arc<Picture>> {
        let background = self.scenario()?.world().background.as_ref()?;
        self.assets.get(&background.image)?.picture.as_ref()
    }

    fn credits(&self) -> Vec<Credit> {
        layer::credits(&self.layers, &self.merged)
    }

    fn locator(&self) -> impl FnMut(&KeyPath, bool) -> Option<Location> {
        let mut locator = Locator::new(&self.layers, &self.merged);
        move |path, on_key| locator.locate(path, on_key)
    }

    fn find(&self, path: &KeyPath) -> Option<&Value> {
        self.merged.find(path)
    }

    fn writings(&self, path: &KeyPath) -> Vec<Location> {
        let writers = self.layers.iter().filter(|layer| layer.own(path).is_some());
        writers
            .filter_map(|layer| Locator::of_layer(layer).locate(path, true))
            .collect()
    }

    fn inherited_from(&self, path: &KeyPath) -> Option<(&Path, &Value)> {
        let mut bases = self.layers.iter().rev().filter(|layer| layer.depth > 0);
        bases.find_map(|layer| Some((layer.name.as_path(), layer.own(path)?)))
    }

    fn base_headings(&self) -> Vec<Option<Location>> {
        let own = self.layers.iter().rfind(|layer| layer.has_files());
        let heading = |depth: &usize| {
            let base = self.layers.iter().find(|layer| layer.depth == *depth)?;
            Locator::of_layer(base).locate(&SCENARIO.format.path(), true)
        };
        own.into_iter()
            .flat_map(|own| &own.bases)
            .map(heading)
            .collect()
    }
}
