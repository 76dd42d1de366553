//! A scenario in memory, and a scratch folder for the files that go into it.

use std::fs;
use std::path::PathBuf;

use sandtable_compiler::{Compiler, Source};
use sandtable_document::Document;
use sandtable_exchange::{
    EntryKind, Foreign, Import, ImportError, Options, Rename, empty_scenario,
};
use sandtable_model::SystemInfo;
use serde_json::Value;
use tempfile::TempDir;

use crate::sandbox::repository;

pub(crate) fn fixture(name: &str) -> String {
    fs::read_to_string(repository("tests/fixtures/exchange").join(name)).expect("a fixture")
}

pub(crate) struct Workbench {
    pub document: Document,
    pub options: Options,
    scratch: TempDir,
}

impl Workbench {
    pub(crate) fn empty(system: &str) -> Self {
        Self::of(&empty_scenario(
            SystemInfo::named(system).expect("a system"),
            "Test",
        ))
    }

    pub(crate) fn of(source: &dyn Source) -> Self {
        Self {
            document: Document::open(Compiler::default().into(), source).expect("a scenario"),
            options: Options::default(),
            scratch: TempDir::new().expect("a scratch folder"),
        }
    }

    pub(crate) fn rename(&mut self, from: &str, to: &str) {
        self.options.renames.push(Rename {
            from: from.into(),
            to: to.into(),
        });
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.scratch.path().join(name);
        fs::write(&path, bytes).expect("a scratch file");
        path
    }

    pub(crate) fn plan(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Import, ImportError> {
        Foreign::read(&self.write(name, bytes), &self.options)?
            .import(&self.document, &self.options)
    }

    #[track_caller]
    pub(crate) fn import(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Import {
        let import = self.plan(name, bytes).expect("an import");
        self.document
            .apply("Import", import.edits.clone())
            .expect("edits that apply");
        import
    }

    /// The message of an import that must fail.
    #[track_caller]
    pub(crate) fn refusal(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        self.plan(name, bytes).expect_err("a refusal").to_string()
    }

    pub(crate) fn forces(&self) -> &Value {
        &self.document.merged()["forces"]
    }

    pub(crate) fn errors(&self) -> Vec<String> {
        let compilation = Compiler::default().compile(&self.document.snapshot(), &[]);
        let errors = compilation
            .diagnostics()
            .iter()
            .filter(|found| found.is_error());
        errors.map(|error| error.message.clone()).collect()
    }
}

/// An import's tree, as `[Side] {Formation} unit`, with a dot for each step down.
pub(crate) fn outline(import: &Import) -> String {
    let lines = import.tree.iter().map(|branch| {
        let (open, close) = match branch.kind {
            EntryKind::Side => ("[", "]"),
            EntryKind::Formation => ("{", "}"),
            EntryKind::Unit => ("", ""),
        };
        format!("{}{open}{}{close}", ".".repeat(branch.depth), branch.name)
    });
    lines.collect::<Vec<_>>().join(" ")
}
