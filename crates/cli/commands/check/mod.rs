//! `sandtable check`

mod baseline;
mod findings;
mod github;
mod human;
mod json;
mod line_hash;
mod sarif;
mod watch;

use std::path::PathBuf;

use rayon::prelude::*;
use sandtable_compiler::Compiler;

use self::baseline::Baseline;
use self::findings::{Checked, Findings};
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
    /// Report only the warnings that this file does not have
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record all the warnings in this file, for --baseline
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    write_baseline: Option<PathBuf>,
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
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let (paths, overrides) = (input::search(&self.paths)?, self.settings.overrides());
        let check = |path| Checked::of(compiler, path, &overrides);
        // To start the pool of threads takes a good part of the time of one check.
        let scenarios: Vec<_> = match paths.len() {
            1 => paths.into_iter().map(check).collect(),
            _ => paths.into_par_iter().map(check).collect(),
        };
        let written = self
            .write_baseline
            .as_ref()
            .map(|file| Baseline::write(file, &scenarios));
        let baseline = written.transpose()?.or(baseline);
        Ok(Findings::of(
            scenarios,
            baseline.as_ref(),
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
