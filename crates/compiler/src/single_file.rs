//! Checks one TOML file against any JSON schema, with the compiler's messages. Playtests read
//! their `tests/*.toml` this way.

use std::sync::{Arc, Mutex};

use sandtable_model::{KeyPath, Problems};
use serde_json::Value;

use crate::compiler::lock;
use crate::layer::{Layer, Locator};
use crate::schema::{FileSchema, independent};
use crate::{Diagnostic, Location, Source, reading};

/// A file that has been read and validated. Its paths start at its own keys, with no stem.
#[derive(Debug)]
pub struct CheckedFile {
    layer: Layer,
    stem: String,
    table: Value,
    is_broken: bool,
    diagnostics: Vec<Diagnostic>,
}

impl FileSchema {
    /// Reads and validates a file whose name ends in `.toml`.
    pub fn check(&self, source: &dyn Source, file: &str) -> CheckedFile {
        let stem = file.strip_suffix(".toml").unwrap_or(file);
        let parsed = Arc::new(reading::parse(source, file));
        let table = parsed.sections().clone().into_value();
        let layer = Layer::of_file(source.name(), stem, Arc::clone(&parsed));
        let mut diagnostics: Vec<_> = Diagnostic::of_faults(&parsed, &layer.file(file)).collect();
        if !parsed.is_broken() {
            let breaches = self.breaches(&table, &KeyPath::of([stem]));
            let found = independent(breaches, Problems::default());
            let mut locator = Locator::of_layer(&layer);
            diagnostics.extend(found.iter().map(|problem| locator.diagnose(problem)));
        }
        Diagnostic::sort(&mut diagnostics);
        let stem = stem.to_owned();
        CheckedFile {
            layer,
            stem,
            table,
            is_broken: parsed.is_broken(),
            diagnostics,
        }
    }
}

impl CheckedFile {
    /// The mistakes in the file, in reading order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The file's table, only if it has no mistakes.
    pub fn value(&self) -> Option<&Value> {
        self.diagnostics.is_empty().then_some(&self.table)
    }

    /// The file's table, whether or not it fits the schema, only if it is sound TOML.
    pub fn parsed(&self) -> Option<&Value> {
        (!self.is_broken).then_some(&self.table)
    }

    /// Gives where a value was written or, if it was not, the nearest table above it. Keep it for
    /// many values, since it indexes each table once.
    pub fn locator(&self) -> impl Fn(&KeyPath) -> Option<Location> + Sync {
        let file = KeyPath::of([&self.stem]);
        let locator = Mutex::new(Locator::of_layer(&self.layer));
        move |path| lock(&locator).locate(&file.join(path.keys()), false)
    }
}
