//! `sandtable check`

mod findings;
mod github;
mod human;
mod json;
mod line_hash;
mod sarif;
mod watch;

use std::path::PathBuf;

use sandtable_compiler::Compiler;

use self::findings::Findings;
use crate::bundled;
use crate::failure::Failure;
use crate::input::{self, Settings};
use crate::output::{self, Reader};

/// Find the mistakes in scenarios and mods
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Scenarios, packages, example:NAME, or folders to search for scenarios
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file changes, until interrupted
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// Each message above the line at fault
    #[default]
    Human,
    /// One JSON object
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let compiler = bundled::compiler();
        if self.watch {
            return watch::forever(&self, &compiler);
        }
        let findings = self.check(&compiler)?;
        self.print(&findings)?;
        findings.fault().map(Failure::reported).map_or(Ok(()), Err)
    }

    fn check(&self, compiler: &Compiler) -> Result<Findings, Failure> {
        let scenarios = input::search(&self.paths)?;
        let overrides = &self.settings.overrides();
        Ok(Findings::of(
            compiler,
            scenarios,
            overrides,
            self.deny_warnings,
        ))
    }

    fn print(&self, findings: &Findings) -> Result<Reader, Failure> {
        let reader = match self.format {
            Format::Human => return output::print(&human::report(findings)),
            Format::Json => output::print_json(&json::report(findings)),
            Format::Sarif => output::print_json(&sarif::report(findings)),
            Format::Github => output::print_exactly(github::report(findings)),
        };
        output::note(human::summary(findings));
        reader
    }
}
