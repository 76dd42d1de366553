//! Findings as a SARIF 2.1.0 log, for code scanning.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sandtable_compiler::{Diagnostic, Span, explain};
use sandtable_model::Code;
use serde_json::{Value, json};

use super::findings::{Findings, is_on_disk, place_on_disk, repository_path, whole_message};
use super::line_hash;
use crate::output;

/// GitHub refuses a log with more results, and cuts a longer description.
const MOST_RESULTS: usize = 25_000;
const LONGEST_DESCRIPTION: usize = 1_024;

/// The fingerprints of the lines of each file that has a finding.
type Fingerprints = BTreeMap<PathBuf, Vec<String>>;

pub(super) fn report(findings: &Findings) -> Value {
    let mut found: Vec<_> = findings.diagnostics().collect();
    if found.len() > MOST_RESULTS {
        found.sort_by_key(|(_, diagnostic)| !diagnostic.is_error());
        found.truncate(MOST_RESULTS);
        output::note(format_args!(
            "The log has only {MOST_RESULTS} results, errors first, since GitHub takes no more."
        ));
    }
    // A code is an error in a scenario and a warning in its tests, but is one rule.
    let codes = found
        .iter()
        .map(|(_, found)| (found.code.name(), found.code));
    let codes: BTreeMap<_, _> = codes.collect();
    let mut fingerprints = Fingerprints::new();
    let results = found.into_iter();
    let results = results.map(|(scenario, found)| result(scenario, found, &mut fingerprints));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "sandtable",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.into_values().map(rule).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
        }],
    })
}

fn rule(code: Code) -> Value {
    let mut rule = json!({
        "id": code.name(),
        "defaultConfiguration": { "level": code.severity() },
    });
    if let Some(explanation) = explain(code.name()) {
        rule["shortDescription"] = json!({ "text": explanation.summary() });
        let about = explanation.about().replace('\n', " ");
        let about: String = about.chars().take(LONGEST_DESCRIPTION).collect();
        rule["fullDescription"] = json!({ "text": about });
        rule["help"] = json!({ "text": explanation.to_string() });
    }
    rule
}

fn result(scenario: &Path, diagnostic: &Diagnostic, fingerprints: &mut Fingerprints) -> Value {
    let related = diagnostic
        .related
        .iter()
        .filter(|related| is_on_disk(&related.location));
    let related = related.enumerate().map(|(id, related)| {
        json!({
            "id": id,
            "message": message(&related.label),
            "physicalLocation": place(&related.location.file, related.location.span.as_ref()),
        })
    });
    // Code scanning refuses a result that has no location.
    let (file, span) = place_on_disk(scenario, diagnostic);
    let file = file.unwrap_or(scenario.to_owned());
    let location = place(&file, span);
    let lines = fingerprints
        .entry(file)
        .or_insert_with_key(|file| line_hash::of_lines(&text(file)));
    let fingerprint = span.and_then(|span| lines.get(span.start.line - 1));
    json!({
        "ruleId": diagnostic.code.name(),
        "level": diagnostic.severity(),
        "message": message(&whole_message(scenario, diagnostic)),
        "locations": [{ "physicalLocation": location }],
        "partialFingerprints": { "primaryLocationLineHash": fingerprint.or(lines.first()) },
        "relatedLocations": related.collect::<Value>(),
    })
}

/// SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({ "text": text.replace("](", "\\](") })
}

/// The text of a source file. Any other file has no lines to tell apart.
fn text(file: &Path) -> String {
    let is_source = file.is_file() && file.extension().is_some_and(|end| end == "toml");
    let bytes = is_source.then(|| fs::read(file).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// GitHub needs a whole region, so a fault of the file as a whole is put at its start.
fn place(file: &Path, span: Option<&Span>) -> Value {
    let ends = span.map(|span| [span.start, span.end].map(|end| (end.line, end.column)));
    let [(start_line, start_column), (end_line, end_column)] = ends.unwrap_or([(1, 1); 2]);
    json!({
        "artifactLocation": { "uri": uri(&repository_path(file)) },
        "region": {
            "startLine": start_line,
            "startColumn": start_column,
            "endLine": end_line,
            "endColumn": end_column,
        },
    })
}

fn uri(path: &str) -> String {
    let encoded = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'~' | b'/' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let encoded: String = path.bytes().map(encoded).collect();
    if Path::new(path).is_absolute() {
        format!("file:///{}", encoded.trim_start_matches('/'))
    } else {
        encoded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_is_no_placeholder_or_link() {
        assert_eq!(message("{0} [a](b)")["text"], r"{{0}} [a\](b)");
    }
}
