//! `sandtable schema`

use std::path::{Path, PathBuf};

use sandtable_compiler::Files;
use sandtable_document::{Output, OutputKind};
use sandtable_model::{SYSTEMS, counted};

use crate::failure::Failure;
use crate::output;

/// Write the JSON schemas of every rule system's files
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The folder to write SYSTEM/FILE.json into
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut files = Files::default();
        let mut add = |name: String, schema| files.insert(name, format!("{schema:#}\n"));
        for system in SYSTEMS {
            let id = system.id();
            for stem in system.files() {
                if let Some(schema) = system.file_schema(stem) {
                    add(format!("{id}/{stem}.json"), schema);
                }
            }
            add(format!("{id}/tests.json"), system.test_schema().clone());
            // `scenario.json` is taken by the schema of `scenario.toml`.
            add(format!("{id}/merged.json"), system.schema().clone());
        }
        write(&self.out, &files)?;
        let schemas = counted(files.iter().count(), "schema");
        output::done("Wrote", format_args!("{schemas} to {}", self.out.display()));
        Ok(())
    }
}

/// Writes schemas below `folder`, or none if one would replace a file that is no schema.
pub(super) fn write(folder: &Path, schemas: &Files) -> Result<(), Failure> {
    let mut outputs = Vec::new();
    for (name, bytes) in schemas.iter() {
        outputs.push((Output::new(&folder.join(name), OutputKind::Schema)?, bytes));
    }
    for (output, bytes) in outputs {
        output.write(bytes, &[])?;
    }
    Ok(())
}
