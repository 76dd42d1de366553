//! A scenario's files with their layers merged, made to fit the schema.
//!
//! Each file comes about on its own, from nothing but the layers' contributions to it. So where
//! those are the same as in the last compile, the file is taken over as it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_model::{KeyPath, Sections};
use serde_json::Value;

use crate::layer::{self, Contribution, Layer, Provenance};
use crate::schema::{Repairs, SystemSchema, conform};

/// The files by stem. A clone shares them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Merged(BTreeMap<&'static str, Arc<File>>);

#[derive(Debug)]
struct File {
    made_from: Vec<Contribution>,
    sections: Sections,
    provenance: Provenance,
    repairs: Repairs,
}

impl Merged {
    /// `earlier` must be of the same system, or empty.
    pub(crate) fn new(schema: &SystemSchema, layers: &[Layer], earlier: &Self) -> Self {
        let files = schema.defaults().map(|(stem, defaults)| {
            let made_from = contributions(layers, stem);
            let earlier = earlier.0.get(stem);
            if let Some(same) = earlier.filter(|it| it.made_from == made_from) {
                return (stem, Arc::clone(same));
            }
            let (mut sections, provenance) =
                layer::merge(schema.system(), stem, defaults, &made_from);
            let sound = earlier.filter(|it| !it.repairs.have_failed);
            let sound = sound.map_or(defaults, |it| &it.sections);
            let repairs = conform(schema, stem, &mut sections, [defaults, sound]);
            let file = File {
                made_from,
                sections,
                provenance,
                repairs,
            };
            (stem, Arc::new(file))
        });
        Self(files.collect())
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &Sections)> {
        self.0.iter().map(|(&stem, file)| (stem, &file.sections))
    }

    /// The value of one of a file's own keys, or null.
    pub(crate) fn section(&self, stem: &str, key: &str) -> &Value {
        let section = self.0.get(stem).and_then(|it| it.sections.section(key));
        section.unwrap_or(&Value::Null)
    }

    /// The value at a path that leads into a file.
    pub(crate) fn find(&self, path: &KeyPath) -> Option<&Value> {
        self.0.get(path.file()?)?.sections.find(&path.keys()[1..])
    }

    pub(crate) fn provenance(&self, stem: &str) -> Option<&Provenance> {
        self.0.get(stem).map(|file| &file.provenance)
    }

    pub(crate) fn provenances(&self) -> impl Iterator<Item = &Provenance> {
        self.0.values().map(|file| &file.provenance)
    }

    pub(crate) fn repairs(&self) -> impl Iterator<Item = &Repairs> {
        self.0.values().map(|file| &file.repairs)
    }

    /// A copy of it all as one value, keyed by stem.
    pub(crate) fn to_value(&self) -> Value {
        let plain = |(stem, file): (_, &Sections)| (stem, file.clone().into_value());
        self.files().map(plain).collect()
    }
}

/// Layers merged into one value, keyed by stem, whether or not it fits the schema.
pub(crate) fn unchecked(schema: &SystemSchema, layers: &[Layer]) -> Value {
    let files = schema.defaults().map(|(stem, defaults)| {
        let layers = contributions(layers, stem);
        let (sections, _) = layer::merge(schema.system(), stem, defaults, &layers);
        (stem, sections.into_value())
    });
    files.collect()
}

fn contributions(layers: &[Layer], stem: &str) -> Vec<Contribution> {
    layers.iter().map(|it| Contribution::of(it, stem)).collect()
}
