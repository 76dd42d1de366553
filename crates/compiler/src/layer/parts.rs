//! Reads the files of each layer of a chain, once its system is known.

use std::sync::Arc;
use std::thread;

use sandtable_model::{KeyPath, Problems};

use super::chain::extends;
use super::{Chain, HEADING, Layer, companions, file_names, heading, removal, unread};
use crate::reading::Reader;
use crate::schema::SystemSchema;
use crate::{Diagnostic, Source, codes};

/// What a battle has, and a base of rules alone has not.
const BATTLE: [&[&str]; 4] = [&["map"], &["forces"], &["orders"], &[HEADING, "sides"]];

impl Chain<'_> {
    /// Parses the forces and the map, which are the files that grow large, side by side. The map is
    /// the smaller, so its thread also gets the schema ready.
    pub(super) fn read_ahead(&self, reader: &Reader) {
        let parse_each = |file: &str| {
            for layer in &self.layers {
                if layer.listing.iter().any(|listed| listed == file) {
                    reader.parse(&*self.sources[layer.depth], file);
                }
            }
        };
        thread::scope(|scope| {
            // With no thread to be had, its work is done when it is called for.
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                parse_each("map.toml");
                self.system.map(SystemSchema::of)
            });
            parse_each("forces.toml");
        });
    }

    /// Reads every layer's other files. With no system, those of any system are read, for the
    /// sake of their syntax errors.
    pub(super) fn read_parts(&mut self, reader: &Reader, problems: &mut Problems) {
        let stems = file_names::stems(self.system);
        for layer in self
            .layers
            .iter_mut()
            .filter(|layer| layer.setting.is_none())
        {
            let source = &*self.sources[layer.depth];
            for &stem in stems.iter().filter(|&&stem| stem != HEADING) {
                if layer.listing.contains(&format!("{stem}.toml")) {
                    read_part(layer, source, stem, reader, &mut self.diagnostics);
                }
            }
            for (stem, _) in layer.parts.iter().filter(|(_, part)| part.is_broken()) {
                problems.damage(KeyPath::of([stem]));
            }
            self.diagnostics.extend(companions::read(layer, source));
            if let Some(system) = self.system {
                let strays = file_names::strays(layer, system, problems);
                let unread = unread::find(layer, source, system, &strays);
                self.diagnostics.extend(strays.into_iter().chain(unread));
            }
        }
        if self.system.is_none() {
            return;
        }
        self.is_rules_only = is_rules_only(&self.layers, problems);
        if self.is_rules_only {
            // Their lack is no mistake, and nor is anything that follows from it.
            for keys in BATTLE {
                problems.damage(KeyPath::of(keys));
            }
        } else {
            self.diagnostics
                .extend(file_names::missing(&self.layers, problems));
        }
    }

    pub(super) fn read_remove_lists(&mut self) {
        let Some(system) = self.system else { return };
        for layer in &mut self.layers {
            let mut mistakes = Vec::new();
            layer.removed = removal::read(layer, system, &mut mistakes).into();
            if layer.setting.is_some() && layer.heading("extends").is_some() {
                let message = "only scenario.toml can name a base";
                mistakes.push(codes::MISSING_BASE.at(extends(), message));
            }
            if layer.setting.is_some() && layer.heading("include").is_some() {
                let message = "only scenario.toml can list the files of a package";
                mistakes.push(codes::MISSING_ASSET.at(companions::list(), message));
            }
            let report = |mistake| heading::report(layer, mistake);
            self.diagnostics
                .extend(mistakes.into_iter().filter_map(report));
        }
    }
}

/// Whether the layers have rules, and not a word of a battle.
fn is_rules_only(layers: &[Layer], problems: &Problems) -> bool {
    let is_written = |keys: &[&str]| {
        let path = KeyPath::of(keys);
        let writes = |layer: &Layer| match keys {
            [stem] => layer.part(stem).is_some_and(|file| !file.is_empty()),
            _ => layer.find(&path).is_some(),
        };
        // A file that is misnamed or broken may hold anything.
        layers.iter().any(writes) || keys.len() == 1 && problems.is_damaged(&path)
    };
    (is_written(&["rules"]) || is_written(&["deck"])) && !BATTLE.into_iter().any(is_written)
}

pub(super) fn read_part(
    layer: &mut Layer,
    source: &dyn Source,
    stem: &str,
    reader: &Reader,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let file = format!("{stem}.toml");
    let parsed = reader.parse(source, &file);
    diagnostics.extend(Diagnostic::of_faults(&parsed, &layer.file(&file)));
    layer.files.insert(file, Arc::clone(parsed.bytes()));
    layer.parts.insert(stem.to_owned(), parsed);
}
