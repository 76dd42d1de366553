//! `sandtable balance`

mod text;

use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_document::{Output, OutputKind};
use sandtable_playtest::balance::{self, Plan, Study, Sweep};
use sandtable_playtest::{Replay, Seeds, report};

use crate::failure::Failure;
use crate::input::{self, Input, Jobs};
use crate::{bundled, output};

/// Play many games, and say who wins and how
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// How many games to play [default: 1000]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// The first game's seed, or the first and the last, as in 501..1000
    #[arg(long, value_name = "N", default_value = "1", value_parser = seed_range)]
    seed: (u64, Option<u64>),
    #[command(flatten)]
    jobs: Jobs,
    /// Play again with each of these values, as in scenario.turns=8,10,12; may be repeated
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<Sweep>,
    /// Compare with this scenario on the same seeds; --option and --set do not apply to it
    #[arg(long, value_name = "PATH")]
    against: Option<PathBuf>,
    /// Exit with status 1 if a side's win rate moves by more than this many percentage points
    #[arg(long, value_name = "PERCENT", requires = "against", value_parser = points)]
    max_shift: Option<f64>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write one HTML page with plots and heat maps
    #[arg(long, value_name = "FILE.html", value_parser = page)]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// Tables for a person
    #[default]
    Text,
    /// One JSON object
    Json,
    /// A row for each result, for a spreadsheet
    Csv,
}

fn seed_range(text: &str) -> Result<(u64, Option<u64>), &'static str> {
    let seed = |text: &str| text.parse().map_err(|_| "write a seed or FIRST..LAST");
    match text.split_once("..") {
        None => Ok((seed(text)?, None)),
        Some((first, last)) => match (seed(first)?, seed(last)?) {
            (first, last) if first <= last => Ok((first, Some(last))),
            _ => Err("the last seed comes before the first"),
        },
    }
}

fn points(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    number.ok_or("write a number from 0 to 100")
}

fn page(text: &str) -> Result<PathBuf, &'static str> {
    let name = text.to_lowercase();
    let is_page = name.ends_with(".html") || name.ends_with(".htm");
    let path = is_page.then(|| text.into());
    path.ok_or("the report is a web page; end its name with .html")
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let page = self.report.as_ref();
        let page = page.map(|file| Output::new(file, OutputKind::Html));
        let page = page.transpose()?;
        let (study, inputs) = self.study()?;
        match self.format {
            Format::Text => output::print(&text::report(&study))?,
            Format::Json => output::print_json(&report::json(&study))?,
            Format::Csv => output::print_exactly(report::csv(&study).map_err(Failure::call)?)?,
        };
        if let Some((page, file)) = page.zip(self.report.as_ref()) {
            page.write(report::html(&study).as_bytes(), &inputs)?;
            output::done("Wrote", file.display());
        }
        let largest = study
            .comparison
            .as_ref()
            .and_then(|against| against.largest_shift());
        match largest.zip(self.max_shift) {
            Some(((side, points), most)) if points.abs() > most => {
                Err(Failure::content(format_args!(
                    "the win rate of {} moves by {points:+.2} points, and --max-shift is {most}",
                    side.name
                )))
            }
            _ => Ok(()),
        }
    }

    fn seeds(&self) -> Result<Seeds, Failure> {
        let (first, last) = self.seed;
        let count = match (last, self.runs) {
            (Some(_), Some(_)) => {
                return Err(Failure::call("give --runs or a last seed, not both"));
            }
            (Some(last), None) => (last - first).saturating_add(1),
            (None, runs) => runs.unwrap_or(Seeds::USUAL.into()),
        };
        Seeds::new(first, count).map_err(Failure::call)
    }

    /// What the games came to, and the files that their scenarios read.
    fn study(&self) -> Result<(Study, Vec<PathBuf>), Failure> {
        let seeds = self.seeds()?;
        let (path, overrides) = (&self.input.path, &self.input.settings.overrides());
        let compiler = bundled::compiler();
        let compilation = input::compile(&compiler, path, overrides)?;
        let (source, mut inputs) = (compiler.open(path)?, compilation.inputs());
        let mut plan = Plan::new(&compilation, Replay::new(path, overrides), seeds)?
            .sweeping(&self.sweep, |all| compiler.compile(&source, all))?;
        if let Some(path) = &self.against {
            let base = input::compile(&compiler, path, &[])?;
            inputs.extend(base.inputs());
            plan = plan.against(&base, Replay::new(path, &[]))?;
        }
        // The bar is drawn on stderr, and only if that is a terminal.
        let style = ProgressStyle::with_template("Playing {bar:40} {pos}/{len} games, {eta} left");
        let bar = ProgressBar::new(plan.games())
            .with_style(style.map_err(Failure::call)?)
            .with_finish(ProgressFinish::AndClear);
        let progress = || {
            bar.inc(1);
            ControlFlow::Continue(())
        };
        Ok((self.jobs.pool()?.install(|| plan.play(&progress))?, inputs))
    }
}

impl From<balance::Error> for Failure {
    fn from(error: balance::Error) -> Self {
        match &error {
            balance::Error::NotPlayable { errors, .. } => {
                output::diagnostics(errors);
                Self::content(error)
            }
            balance::Error::DifferentSides(..) => Self::content(error),
            _ => Self::call(error),
        }
    }
}
