//! A designer's own tests: the `tests/*.toml` of a scenario.
//!
//! A test is read against the schema, linked to the scenario, and played. It *fails* when a
//! game is not as it expects, and is *broken* when it has a mistake that keeps it from being run.

mod check;
mod junit;
mod keep;
mod link;
mod place;
mod run;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sandtable_compiler::tooling::codes::{NO_SCENARIO, UNREAD_FILE};
use sandtable_compiler::tooling::{CheckedFile, FileSchema};
use sandtable_compiler::{Compilation, Compiler, Diagnostic, Location, Override, Source};
use sandtable_model::paths::TEST_FILE;
use sandtable_model::test_file::Test;
use sandtable_model::{Key, KeyPath, Scenario, SystemInfo, codes};
use serde::Deserialize;
use serde_json::Value;

use self::place::Place;
use self::run::Bench;

pub use junit::junit;
pub use keep::test_entry;

/// The name and text of the copy of the tests' schema in a scenario's folder.
pub fn schema_file(system: &SystemInfo) -> (&'static str, String) {
    (
        ".schemas/tests.json",
        format!("{:#}\n", system.test_schema()),
    )
}

/// The results of one scenario's tests.
#[derive(Debug)]
pub struct Suite {
    /// What messages call the scenario.
    pub scenario: PathBuf,
    /// One for each test, by file and then as written. A scenario or file that cannot be read has
    /// one broken case in place of its tests.
    pub cases: Vec<Case>,
    /// The warnings of files that were meant to be read and are not, such as misnamed tests.
    pub unread: Vec<Diagnostic>,
    /// The files that the scenario reads, which no report may replace.
    pub inputs: Vec<PathBuf>,
}

/// The result of one test.
#[derive(Debug)]
pub struct Case {
    /// Its file within the scenario, such as `tests/obstacles.toml`.
    pub file: String,
    /// Its name, unless the case stands for the whole file.
    pub name: Option<String>,
    /// How it went.
    pub verdict: Verdict,
}

/// How a test went.
#[derive(Debug)]
pub enum Verdict {
    /// Every expectation was met.
    Passed,
    /// Some expectations were not met.
    Failed {
        /// Each of them.
        mismatches: Vec<Mismatch>,
        /// The command that plays the same game or games again.
        replay: String,
    },
    /// It cannot be run.
    Broken(Vec<Diagnostic>),
}

/// An expectation that was not met.
#[derive(Debug)]
pub struct Mismatch {
    /// Its key within the test, such as `expect.winner`.
    pub key: KeyPath,
    /// Where it was written.
    pub location: Option<Location>,
    /// What the test asks for.
    pub expected: String,
    /// What happened.
    pub actual: String,
}

impl fmt::Display for Mismatch {
    /// Three lines: the key and its place, what was expected and what happened.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.key)?;
        if let Some(location) = &self.location {
            write!(f, " ({location})")?;
        }
        write!(f, "\n  expected: {}", self.expected)?;
        write!(f, "\n  actual:   {}", self.actual)
    }
}

impl Suite {
    /// Runs a scenario's own tests, each under `overrides` and its own `options` and `set`.
    pub fn run(compiler: &Compiler, source: &dyn Source, overrides: &[Override]) -> Self {
        let scenario = source.name().to_owned();
        let compilation = compiler.compile(source, overrides);
        let cases = match run::testable(&compilation) {
            Ok(playable) => {
                let bench = Bench::new(compiler, source, playable, overrides);
                each_test(&compilation, playable, &|test, place| {
                    bench.run(test, place)
                })
            }
            Err(mistakes) if !mistakes.is_empty() => vec![Case::unread("scenario.toml", mistakes)],
            // A base of rules alone has no game to test.
            Err(_) => Vec::from_iter(compilation.tests().iter().map(|(file, _)| {
                let message = format!("{file} cannot be run on a base of rules alone");
                let mistake = Diagnostic::new(codes::INCOMPLETE_ENTRY, message, None);
                Case::unread(
                    file,
                    vec![mistake.with_help("move it to a scenario that extends this")],
                )
            })),
        };
        let mut unread = compilation.diagnostics().to_vec();
        unread.retain(|found| found.code == UNREAD_FILE);
        Self {
            scenario,
            cases,
            unread,
            inputs: compilation.inputs(),
        }
    }

    /// What a report says of a path at which no test could be run, and why not.
    pub fn not_run(path: &Path, cause: &str) -> Self {
        let mistake = Diagnostic::new(NO_SCENARIO, cause, None);
        Self {
            scenario: path.to_owned(),
            cases: vec![Case::unread("scenario.toml", vec![mistake])],
            unread: Vec::new(),
            inputs: vec![path.to_owned()],
        }
    }
}

/// All that `sandtable check` finds in a scenario and its tests. A broken test does not keep its
/// scenario from being built or played, so its mistakes are warnings.
pub fn check(
    compiler: &Compiler,
    source: &dyn Source,
    overrides: &[Override],
) -> (Compilation, Vec<Diagnostic>) {
    let compilation = compiler.check(source, overrides);
    let mut diagnostics = compilation.diagnostics().to_vec();
    for mut mistake in mistakes(compiler, source, overrides, &compilation) {
        mistake.code = sandtable_model::Code::warning(mistake.code.name());
        diagnostics.push(mistake);
    }
    (compilation, diagnostics)
}

/// The mistakes in a scenario's tests that show without playing. `compilation` is that of `source`
/// under `overrides`. If it cannot be tested, its tests are not judged.
pub fn mistakes(
    compiler: &Compiler,
    source: &dyn Source,
    overrides: &[Override],
    compilation: &Compilation,
) -> Vec<Diagnostic> {
    let Ok(scenario) = run::testable(compilation) else {
        return Vec::new();
    };
    let bench = Bench::new(compiler, source, scenario, overrides);
    let cases = each_test(compilation, scenario, &|test, place| {
        Verdict::Broken(bench.mistakes(test, place))
    });
    let mistakes = cases.into_iter().flat_map(|case| match case.verdict {
        Verdict::Broken(mistakes) => mistakes,
        _ => Vec::new(),
    });
    mistakes.collect()
}

impl Case {
    fn unread(file: &str, mistakes: Vec<Diagnostic>) -> Self {
        Self {
            file: file.to_owned(),
            name: None,
            verdict: Verdict::Broken(mistakes),
        }
    }
}

/// Gives the verdict on a test that fits the schema.
type Judge<'j> = &'j (dyn Fn(&Test, &Place<'_>) -> Verdict + Sync);

/// A case for each test of each file.
fn each_test(compilation: &Compilation, scenario: &Scenario, judge: Judge<'_>) -> Vec<Case> {
    let tests = compilation.tests();
    if tests.iter().next().is_none() {
        return Vec::new();
    }
    let schema = FileSchema::new(scenario.system().test_schema().clone());
    let schema = schema.expect("a test reads a test file of every system");
    let cases = |(file, _)| cases_of(file, &schema.check(tests, file), judge);
    tests.iter().flat_map(cases).collect()
}

/// A mistake in one test does not keep the others of its file from being judged.
fn cases_of(file: &str, checked: &CheckedFile, judge: Judge<'_>) -> Vec<Case> {
    let mut by_test = BTreeMap::<_, Vec<_>>::new();
    for mistake in checked.diagnostics() {
        let of_test = by_test.entry(test_of(mistake)).or_default();
        of_test.push(mistake.clone());
    }
    let locator = checked.locator();
    let all = Place::of_tests(&locator);
    let incomplete = |place: &Place<'_>, message: String| {
        place.diagnose(codes::INCOMPLETE_ENTRY.at(KeyPath::default(), message))
    };
    let tests = checked
        .parsed()
        .and_then(|file| file[TEST_FILE.tests].as_object());
    let tests: Vec<_> = tests.into_iter().flatten().collect();
    let mut of_file = by_test.remove(&None).unwrap_or_default();
    if tests.is_empty() && of_file.is_empty() {
        of_file.push(incomplete(&all, format!("{file} has no test")));
    }
    let of_file = (!of_file.is_empty()).then(|| Case::unread(file, of_file));
    let case = |(name, test): (&String, &Value)| {
        let mistakes = by_test.get(&Some(name.as_str())).cloned();
        let (mistakes, place) = (mistakes.unwrap_or_default(), all.below(name));
        let verdict = match Test::deserialize(test) {
            _ if !mistakes.is_empty() => Verdict::Broken(mistakes),
            Ok(test) => judge(&test, &place),
            Err(error) => Verdict::Broken(vec![incomplete(
                &place,
                format!("this test cannot be read: {error}"),
            )]),
        };
        let (file, name) = (file.to_owned(), Some(name.clone()));
        Case {
            file,
            name,
            verdict,
        }
    };
    let cases: Vec<_> = tests.into_par_iter().map(case).collect();
    of_file.into_iter().chain(cases).collect()
}

/// The name of the test that a mistake against the schema lies in.
fn test_of(mistake: &Diagnostic) -> Option<&str> {
    match mistake.path.as_ref()?.keys() {
        [_stem, Key::Name(tests), Key::Name(name), ..] if tests == TEST_FILE.tests => Some(name),
        _ => None,
    }
}
