//! `sandtable test`

use std::path::PathBuf;

use sandtable_compiler::{Diagnostic, Style};
use sandtable_document::{Output, OutputKind};
use sandtable_model::counted;
use sandtable_playtest::suite::{self, Case, Suite, Verdict};

use crate::bundled;
use crate::failure::{Failure, Fault};
use crate::input::{self, Jobs, Settings};
use crate::output::{self, ERROR, FAINT, STRONG, SUCCESS, printable};

/// Run the tests in each scenario's tests/*.toml
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Scenarios, packages, example:NAME, or folders to search for scenarios
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the results to this file as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    settings: Settings,
}

/// The paths at which no test could be run, and why not.
type Unopened = Vec<(PathBuf, Failure)>;

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let junit = self.junit.as_ref();
        let junit = junit.map(|file| Output::new(file, OutputKind::Junit));
        let junit = junit.transpose()?;
        let (mut suites, mut failures) = self.run_suites()?;
        let verdicts = suites.iter().flat_map(|suite| &suite.cases);
        let verdicts: Vec<_> = verdicts.map(|case| &case.verdict).collect();
        if !verdicts.is_empty() {
            output::print(&totals(&verdicts))?;
        } else if failures.is_empty() {
            let none = "no tests were found; a scenario keeps them in tests/*.toml";
            failures.push((self.paths[0].clone(), Failure::content(none)));
        }
        let all_pass = verdicts
            .iter()
            .all(|verdict| matches!(verdict, Verdict::Passed));
        let mut worst = (!all_pass).then_some(Fault::Content);
        for (path, failure) in &failures {
            failure.report();
            worst = worst.max(Some(failure.fault));
            // Whatever fails the command is in the report too, or a CI page would show green.
            suites.push(Suite::not_run(path, failure.message().unwrap_or_default()));
        }
        if let Some(junit) = junit {
            let xml = suite::junit(&suites).map_err(Failure::call)?;
            let inputs = suites.into_iter().flat_map(|suite| suite.inputs);
            junit.write(xml.as_bytes(), &Vec::from_iter(inputs))?;
        }
        worst.map(Failure::reported).map_or(Ok(()), Err)
    }

    /// Runs and prints the tests of each scenario. One that cannot be opened stops no other.
    fn run_suites(&self) -> Result<(Vec<Suite>, Unopened), Failure> {
        let (compiler, pool) = (bundled::compiler(), self.jobs.pool()?);
        let (mut suites, mut failures) = (Vec::new(), Vec::new());
        let paths = input::search(&self.paths).unwrap_or_else(|failure| {
            failures.push((self.paths[0].clone(), failure));
            Vec::new()
        });
        for path in paths {
            match compiler.open(&path) {
                Ok(source) => {
                    let overrides = &self.settings.overrides();
                    let suite = pool.install(|| Suite::run(&compiler, &source, overrides));
                    output::diagnostics(&suite.unread);
                    output::print(&listing(&suite))?;
                    suites.push(suite);
                }
                Err(error) => failures.push((path, error.into())),
            }
        }
        Ok((suites, failures))
    }
}

fn listing(suite: &Suite) -> String {
    let name = printable(&suite.scenario.display().to_string());
    if suite.cases.is_empty() {
        return format!("{FAINT}{name}: no tests{FAINT:#}\n");
    }
    let cases: String = suite.cases.iter().map(entry).collect();
    format!("{STRONG}{name}{STRONG:#}\n{cases}")
}

fn entry(case: &Case) -> String {
    let (style, word, details) = match &case.verdict {
        Verdict::Passed => (SUCCESS, "ok", Vec::new()),
        Verdict::Failed { mismatches, replay } => {
            let text = mismatches.iter().map(|mismatch| format!("{mismatch}\n"));
            let text = text.collect::<String>() + &format!("replay: {replay}");
            (ERROR, "FAIL", text.lines().map(printable).collect())
        }
        Verdict::Broken(mistakes) => {
            let render = |mistake: &Diagnostic| mistake.render(Style::Colored) + "\n";
            let text: String = mistakes.iter().map(render).collect();
            (ERROR, "ERROR", text.lines().map(str::to_owned).collect())
        }
    };
    let file = printable(&case.file);
    let title = match &case.name {
        Some(name) => format!("{} {FAINT}({file}){FAINT:#}", printable(name)),
        None => file,
    };
    let details = details.iter().map(|line| format!("        {line}\n"));
    let details: String = details.collect();
    format!("  {style}{word:5}{style:#} {title}\n{details}")
}

fn totals(verdicts: &[&Verdict]) -> String {
    let of = |is: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| is(verdict)).count();
    let passed = of(|verdict| matches!(verdict, Verdict::Passed));
    let failed = of(|verdict| matches!(verdict, Verdict::Failed { .. }));
    let broken = verdicts.len() - passed - failed;
    let mut line = format!("{} passed", counted(passed, "test"));
    line.extend((failed > 0).then(|| format!(", {failed} failed")));
    line.extend((broken > 0).then(|| format!(", {broken} could not be run")));
    let style = if failed + broken == 0 { SUCCESS } else { ERROR };
    format!("\n{style}{line}{style:#}\n")
}
