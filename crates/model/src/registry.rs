//! A rule system as a value, for code that works on any of them.

use std::fmt;
use std::sync::OnceLock;

use serde_json::Value;

use crate::link::{self, Files, Link, LinkMemory};
use crate::schema::{self, Described};
use crate::{Field, Problems, SYSTEMS, Scenario, test_file};

/// A rule system by itself: its defaults, its schemas and its way of linking.
pub struct SystemInfo {
    id: &'static str,
    name: &'static str,
    summary: &'static str,

    defaults_toml: &'static str,
    derive_schema: fn() -> Value,
    link: fn(&'static SystemInfo, &Value, &mut Problems) -> Option<Scenario>,
    relink: fn(&'static SystemInfo, Files, &mut LinkMemory, &mut Problems) -> Option<Scenario>,
    read_ahead: fn(Files) -> LinkMemory,
    defaults: OnceLock<Value>,
    sources: OnceLock<Described>,
    tests: OnceLock<Described>,
}

impl SystemInfo {
    pub(crate) const fn of<S: Link>() -> Self {
        Self {
            id: S::ID,
            name: S::NAME,
            summary: S::SUMMARY,

            defaults_toml: S::DEFAULTS,
            derive_schema: schema::derive::<S>,
            link: link::link::<S>,
            relink: link::relink::<S>,
            read_ahead: link::read_ahead::<S>,
            defaults: OnceLock::new(),
            sources: OnceLock::new(),
            tests: OnceLock::new(),
        }
    }

    /// The system that `scenario.toml` calls `id`.
    pub fn named(id: &str) -> Option<&'static Self> {
        SYSTEMS.iter().copied().find(|system| system.id == id)
    }

    /// The value of `system` in `scenario.toml`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The system's full name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One sentence on its period, board and main idea.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The bottom layer of every scenario, keyed by file stem.
    pub fn defaults(&self) -> &Value {
        self.defaults.get_or_init(|| {
            toml::from_str(self.defaults_toml).expect("a test parses every system's defaults")
        })
    }

    /// The strict draft 7 schema of all files merged, with one property for each file stem.
    ///
    /// It has no `$ref`, `oneOf` or `anyOf`. Its own keywords start with `x-`.
    pub fn schema(&self) -> &Value {
        &self.sources().schema
    }

    /// What every key of all files merged may hold, with one key for each file stem.
    pub fn fields(&self) -> &Field {
        &self.sources().fields
    }

    fn sources(&self) -> &Described {
        self.sources
            .get_or_init(|| Described::new(schema::finish((self.derive_schema)(), self)))
    }

    /// The draft 7 schema of a file in `tests/`.
    pub fn test_schema(&self) -> &Value {
        &self.tests().schema
    }

    /// What every key of a file in `tests/` may hold.
    pub fn test_fields(&self) -> &Field {
        &self.tests().fields
    }

    fn tests(&self) -> &Described {
        self.tests.get_or_init(|| {
            let mut tests = Described::new(test_file::schema(self));
            schema::admit_hex_numbers(&mut tests.schema);
            tests
        })
    }

    /// The stems of the system's source files, `scenario` first.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.fields().keys().map(|(stem, _)| stem)
    }

    /// The schema of one source file for text editors. It requires nothing, since any file may be
    /// part of a mod.
    pub fn file_schema(&self, stem: &str) -> Option<Value> {
        schema::of_file(self, stem)
    }
}

impl Problems {
    /// Resolves the references of merged files that fit the system's [`schema`](SystemInfo::schema).
    ///
    /// Entries at fault are reported and left out, so the result may be a part of the scenario:
    /// see [`Scenario::is_playable`]. `None` means that not even a part could be made.
    pub fn link(&mut self, system: &'static SystemInfo, merged: &Value) -> Option<Scenario> {
        (system.link)(system, merged, self)
    }
}

impl LinkMemory {
    /// Reads files that are still being validated, so that [`link`](Self::link) need read only what
    /// is then mended. Nothing is linked, and files that cannot be read leave it empty.
    pub fn read_ahead(system: &SystemInfo, files: Files) -> Self {
        (system.read_ahead)(files)
    }

    /// As [`Problems::link`], for files that a validator has passed. What they have in common with
    /// those of the last call is not read again.
    pub fn link(
        &mut self,
        system: &'static SystemInfo,
        files: Files,
        problems: &mut Problems,
    ) -> Option<Scenario> {
        (system.relink)(system, files, self, problems)
    }
}

impl fmt::Debug for SystemInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}
