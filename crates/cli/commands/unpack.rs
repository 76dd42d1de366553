//! `sandtable unpack`

use std::path::PathBuf;

use sandtable_compiler::starter;
use sandtable_package::Package;
use sandtable_playtest::suite;

use super::schema;
use crate::failure::Failure;
use crate::output::{self, printable};

/// Turn a package back into a folder to work on
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The package
    file: PathBuf,
    /// A new or empty folder
    dir: PathBuf,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let package = Package::open(&self.file).map_err(|cause| {
            let message = format!("cannot open `{}`: {cause}", self.file.display());
            Failure::new(Failure::from(cause).fault, message)
        })?;
        let base = package.unpack(&self.dir)?;
        if names_schemas(&package) {
            let system = package.scenario().system();
            let mut schemas = starter::schemas(system);
            schemas.extend([suite::schema_file(system)]);
            schema::write(&self.dir, &schemas)?;
        }
        let manifest = package.manifest();
        output::done(
            "Unpacked",
            format_args!("{} into {}", manifest.title, self.dir.display()),
        );
        if let Some(base) = base {
            let base = base.display();
            output::note(format_args!(
                "It is a mod: `extends` now names the copy of its base in {base}."
            ));
        }
        for id in &manifest.options {
            output::warn(format_args!(
                "the package was built with `--option {}`, which its sources do not choose",
                printable(id)
            ));
        }
        for setting in &manifest.settings {
            output::warn(format_args!(
                "the package was built with `--set {}`, which its sources do not hold",
                printable(setting)
            ));
        }
        Ok(())
    }
}

/// Whether its files name the schemas that `new` put beside them, which a package does not carry.
fn names_schemas(package: &Package) -> bool {
    let own = package.contents().layers.first();
    let mut files = own.into_iter().flat_map(|files| files.values());
    files.any(|bytes| bytes.starts_with(b"#:schema .schemas/"))
}
