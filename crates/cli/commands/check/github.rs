//! Findings as GitHub Actions workflow commands, which show as annotations on a pull request.

use std::path::Path;

use sandtable_compiler::Diagnostic;

use super::findings::{Findings, place_on_disk, repository_path, whole_message};

pub(super) fn report(findings: &Findings) -> String {
    findings.diagnostics().map(annotation).collect()
}

fn annotation((scenario, diagnostic): (&Path, &Diagnostic)) -> String {
    let mut properties = Vec::new();
    let (file, span) = place_on_disk(scenario, diagnostic);
    if let Some(file) = file.filter(|_| diagnostic.location.is_some()) {
        properties.push(format!("file={}", escape_property(&repository_path(&file))));
    }
    if let Some(span) = span {
        let (start, end) = (span.start, span.end);
        properties.push(format!("line={}", start.line));
        // GitHub takes columns only within one line.
        if start.line == end.line {
            properties.push(format!("col={},endColumn={}", start.column, end.column));
        } else {
            properties.push(format!("endLine={}", end.line));
        }
    }
    properties.push(format!("title={}", diagnostic.code));
    let level = if diagnostic.is_error() {
        "error"
    } else {
        "warning"
    };
    let message = escape_message(&whole_message(scenario, diagnostic));
    format!("::{level} {}::{message}\n", properties.join(","))
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_field_or_start_a_command() {
        assert_eq!(escape_message("50%\r\n::stop, 1"), "50%25%0D%0A::stop, 1");
        assert_eq!(escape_property("a:b,c%0A\n"), "a%3Ab%2Cc%250A%0A");
    }
}
