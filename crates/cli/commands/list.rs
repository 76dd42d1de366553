//! `sandtable list`

use std::path::PathBuf;

use crate::failure::Failure;
use crate::{bundled, input, output};

/// Print each scenario below some folders on a line, but for bases of rules alone
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Folders to search for scenarios
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let compiler = bundled::compiler();
        for path in input::search(&self.paths)? {
            let compilation = compiler.compile_path(&path, &[])?;
            let name = path
                .strip_prefix(".")
                .ok()
                .filter(|name| !name.as_os_str().is_empty());
            if compilation
                .diagnostics()
                .iter()
                .any(|found| found.code == sandtable_compiler::tooling::codes::NO_SCENARIO)
            {
                input::require_sound(compilation, &path)?;
            } else if !compilation.is_rules_only() {
                output::print_exactly(format!(
                    "{}\n",
                    output::printable(&name.unwrap_or(&path).to_string_lossy())
                ))?;
            }
        }
        Ok(())
    }
}
