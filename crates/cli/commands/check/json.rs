//! Findings as one JSON object. An unknown position is null.

use std::path::Path;

use sandtable_compiler::{Diagnostic, Location};
use serde_json::{Value, json};

use super::findings::{Checked, Findings};

pub(super) fn report(findings: &Findings) -> Value {
    let scenario = |checked: &Checked| {
        let path = checked.path.to_string_lossy();
        json!({ "path": path, "passed": checked.fault.is_none() })
    };
    json!({
        "diagnostics": findings.diagnostics().map(diagnostic).collect::<Value>(),
        "scenarios": findings.scenarios.iter().map(scenario).collect::<Vec<_>>(),
    })
}

fn diagnostic((scenario, diagnostic): (&Path, &Diagnostic)) -> Value {
    let related = diagnostic
        .related
        .iter()
        .map(|related| placed(json!({ "message": related.label }), Some(&related.location)));
    let head = json!({
        "code": diagnostic.code.name(),
        "severity": diagnostic.severity(),
        "message": diagnostic.message,
    });
    let mut all = placed(head, diagnostic.location.as_ref());
    all["help"] = json!(diagnostic.help);
    all["key"] = json!(diagnostic.path.as_ref().map(ToString::to_string));
    all["related"] = related.collect();
    all["scenario"] = json!(scenario.to_string_lossy());
    all
}

/// `message` with the keys that say where it is.
fn placed(mut message: Value, location: Option<&Location>) -> Value {
    let span = location.and_then(|location| location.span.as_ref());
    message["file"] = json!(location.map(|location| location.file.to_string_lossy()));
    message["line"] = json!(span.map(|span| span.start.line));
    message["column"] = json!(span.map(|span| span.start.column));
    message["end_line"] = json!(span.map(|span| span.end.line));
    message["end_column"] = json!(span.map(|span| span.end.column));
    message
}
