//! Test results as JUnit XML, for CI.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};
use sandtable_compiler::Style;

use super::{Suite, Verdict};

/// One `testsuite` for each scenario. It holds no times, so the same results give the same bytes.
pub fn junit(suites: &[Suite]) -> Result<String, SerializeError> {
    let mut report = Report::new("sandtable");
    for suite in suites
        .iter()
        .filter(|suite| suite.cases.len() + suite.unread.len() > 0)
    {
        let scenario = suite.scenario.display().to_string();
        let mut written = TestSuite::new(&scenario);
        for case in &suite.cases {
            let name = case.name.as_ref().unwrap_or(&case.file);
            let mut test = TestCase::new(name, status(&case.verdict));
            test.set_classname(format!("{scenario}/{}", case.file));
            written.add_test_case(test);
        }
        for warning in &suite.unread {
            let mut status = TestCaseStatus::skipped();
            status.set_message(&warning.message);
            let mut test = TestCase::new(&warning.message, status);
            test.set_classname(&scenario);
            written.add_test_case(test);
        }
        report.add_test_suite(written);
    }
    report.to_string()
}

fn status(verdict: &Verdict) -> TestCaseStatus {
    let (kind, message, lines): (_, _, Vec<_>) = match verdict {
        Verdict::Passed => return TestCaseStatus::success(),
        Verdict::Failed { mismatches, replay } => {
            let first = mismatches.first().map(|first| {
                let actual = first.actual.lines().next().unwrap_or_default();
                format!(
                    "{}: expected {}, actual {actual}",
                    first.key, first.expected
                )
            });
            let lines = mismatches.iter().map(ToString::to_string);
            let lines = lines.chain([format!("replay: {replay}")]);
            (NonSuccessKind::Failure, first, lines.collect())
        }
        Verdict::Broken(mistakes) => {
            let first = mistakes.first().map(|first| first.message.clone());
            let lines = mistakes.iter().map(|mistake| mistake.render(Style::Plain));
            (NonSuccessKind::Error, first, lines.collect())
        }
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(message.unwrap_or_default());
    status.set_description(lines.join("\n"));
    status
}
