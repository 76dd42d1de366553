//! Reads the files of each layer of a chain, once its system is known.

use std::sync::Arc;
use std::thread;

use sandtable_model::{KeyPath, Problems};

use super::chain::extends;
use super::{Chain, HEADING, Layer, RemoveList, file_names, heading};
use crate::parse::{self, Reader};
use crate::schema::SystemSchema;
use crate::{Diagnostic, Source, codes};

impl Chain<'_> {
    /// Parses the forces and the map, which are the files that grow large, side by side. The map is
    /// the smaller, so its thread also gets the schema ready.
    pub(super) fn read_ahead(&self, reader: &Reader) {
        let parse_each = |file: &str| {
            for (source, listing) in self.sources.iter().zip(&self.listings) {
                if listing.iter().any(|listed| listed == file) {
                    reader.parse(&**source, file);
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
        for layer in self.layers.iter_mut().filter(|it| it.setting.is_none()) {
            let (source, listing) = (&*self.sources[layer.depth], &self.listings[layer.depth]);
            for &stem in stems.iter().filter(|&&stem| stem != HEADING) {
                if listing.contains(&format!("{stem}.toml")) {
                    read_part(layer, source, stem, reader, &mut self.diagnostics);
                }
            }
            for (stem, _) in layer.parts.iter().filter(|(_, part)| part.is_broken) {
                problems.damage(KeyPath::of([stem]));
            }
            for file in file_names::companions(listing) {
                match parse::read(source, file) {
                    Ok(bytes) => _ = layer.files.insert(file.to_owned(), bytes),
                    Err(error) => {
                        let (code, message) = parse::refusal(file, &error);
                        let location = Some(layer.file(file));
                        self.diagnostics
                            .push(Diagnostic::new(code, message, location));
                    }
                }
            }
            if let Some(system) = self.system {
                let strays = file_names::strays(layer, listing, system, problems);
                self.diagnostics.extend(strays);
            }
        }
        if self.system.is_some() {
            self.diagnostics
                .extend(file_names::missing(&self.layers, problems));
        }
    }

    pub(super) fn read_remove_lists(&mut self) {
        let Some(system) = self.system else { return };
        for layer in &mut self.layers {
            let mut mistakes = Vec::new();
            layer.remove = Arc::new(RemoveList::read(layer, system, &mut mistakes));
            if layer.setting.is_some() && layer.heading("extends").is_some() {
                let message = "only scenario.toml can name a base";
                mistakes.push(codes::MISSING_BASE.at(extends(), message));
            }
            let report = |mistake| heading::report(layer, mistake);
            self.diagnostics
                .extend(mistakes.into_iter().filter_map(report));
        }
    }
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
    diagnostics.extend(parsed.diagnostics(&layer.file(&file)));
    layer.files.insert(file, Arc::clone(&parsed.bytes));
    layer.parts.insert(stem.to_owned(), parsed);
}
