//! A scenario's files with their layers merged, made to fit the schema.
//!
//! Each file comes about on its own, from nothing but the layers' contributions to it. So where
//! those are the same as in the last compile, the file is taken over as it is.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_model::board::HexNumbers;
use sandtable_model::{KeyPath, Sections};
use sandtable_source::{Dependent, Provenance, SourceFile};
use serde_json::Value;

use crate::layer::Layer;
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

/// What one layer gave to a file.
#[derive(Debug)]
struct Contribution {
    removed: Arc<[KeyPath]>,
    dependents: Arc<[Dependent]>,
    part: Option<Arc<SourceFile>>,
    packaged: Option<Sections>,
    /// Those by which its hex numbers were read.
    numbers: Option<HexNumbers>,
}

impl Contribution {
    fn of(layer: &Layer, stem: &str) -> Self {
        Self {
            removed: Arc::clone(&layer.removed),
            dependents: Arc::clone(&layer.dependents),
            part: layer.parts.get(stem).cloned(),
            packaged: layer.for_merging(stem).packaged.cloned(),
            numbers: layer.numbers.filter(HexNumbers::are_printed),
        }
    }
}

/// Parts are equal only if they are one and the same, which takes no time to tell.
impl PartialEq for Contribution {
    fn eq(&self, other: &Self) -> bool {
        let address = |given: &Self| given.part.as_ref().map(Arc::as_ptr);
        address(self) == address(other)
            && self.removed == other.removed
            && self.dependents == other.dependents
            && self.packaged == other.packaged
            && self.numbers == other.numbers
    }
}

impl Merged {
    /// `earlier` must be of the same system, or empty. `before_validating` is shown the files as they
    /// are written.
    pub(crate) fn new(
        schema: &SystemSchema,
        layers: &[Layer],
        earlier: &Self,
        before_validating: impl FnOnce(&Self),
    ) -> Self {
        let files = schema.defaults().map(|(stem, defaults)| {
            let made_from =
                Vec::from_iter(layers.iter().map(|layer| Contribution::of(layer, stem)));
            if let Some(same) = earlier
                .0
                .get(stem)
                .filter(|file| file.made_from == made_from)
            {
                return (stem, Arc::clone(same));
            }
            let (sections, provenance) = merge(schema, stem, defaults, layers);
            let file = File {
                made_from,
                sections,
                provenance,
                repairs: Repairs::default(),
            };
            (stem, Arc::new(file))
        });
        let mut merged = Self(files.collect());
        before_validating(&merged);
        for (stem, defaults) in schema.defaults() {
            // A file that is shared with the earlier compile was validated then.
            if let Some(file) = merged.0.get_mut(stem).and_then(Arc::get_mut) {
                let sound = earlier.0.get(stem).filter(|file| !file.repairs.have_failed);
                let sound = sound.map_or(defaults, |file| &file.sections);
                file.repairs = conform(schema, stem, &mut file.sections, [defaults, sound]);
            }
        }
        merged
    }

    /// The files by stem, whose sections it shares.
    pub(crate) fn shared(&self) -> BTreeMap<&'static str, Sections> {
        self.files()
            .map(|(stem, file)| (stem, file.clone()))
            .collect()
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&'static str, &Sections)> {
        self.0.iter().map(|(&stem, file)| (stem, &file.sections))
    }

    /// The value of one of a file's own keys, or null.
    pub(crate) fn section(&self, stem: &str, key: &str) -> &Value {
        let section = self.0.get(stem).and_then(|file| file.sections.section(key));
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

/// What some layers come to, whether or not that fits the schema. A file is merged when it is
/// first asked for.
pub(crate) struct Unchecked<'l> {
    schema: &'l SystemSchema,
    layers: &'l [Layer],
    /// By stem: the defaults, and the merged file.
    files: BTreeMap<&'static str, (&'l Sections, OnceCell<Sections>)>,
}

impl<'l> Unchecked<'l> {
    pub(crate) fn new(schema: &'l SystemSchema, layers: &'l [Layer]) -> Self {
        let files = schema.defaults();
        let files = files.map(|(stem, defaults)| (stem, (defaults, OnceCell::new())));
        Self {
            schema,
            layers,
            files: files.collect(),
        }
    }

    fn file(&self, path: &KeyPath) -> Option<&Sections> {
        let (stem, (defaults, file)) = self.files.get_key_value(path.file()?)?;
        Some(file.get_or_init(|| merge(self.schema, stem, defaults, self.layers).0))
    }

    /// The value at a path that leads into a file.
    pub(crate) fn find(&self, path: &KeyPath) -> Option<&Value> {
        self.file(path)?.find(&path.keys()[1..])
    }

    /// The keys of the file or the table at a path.
    pub(crate) fn keys(&self, path: &KeyPath) -> Vec<&String> {
        match path.keys() {
            [_] => self
                .file(path)
                .into_iter()
                .flat_map(|file| file.keys())
                .collect(),
            _ => self
                .find(path)
                .and_then(Value::as_object)
                .into_iter()
                .flat_map(|table| table.keys())
                .collect(),
        }
    }
}

/// Layers merged into one value, keyed by stem, whether or not it fits the schema.
pub(crate) fn unchecked(schema: &SystemSchema, layers: &[Layer]) -> Value {
    let file = |(stem, defaults)| (stem, merge(schema, stem, defaults, layers).0.into_value());
    schema.defaults().map(file).collect()
}

fn merge(
    schema: &SystemSchema,
    stem: &str,
    defaults: &Sections,
    layers: &[Layer],
) -> (Sections, Provenance) {
    let layers = layers.iter().map(|layer| layer.for_merging(stem));
    sandtable_source::merge(Some(schema.system()), stem, defaults.clone(), layers)
}
