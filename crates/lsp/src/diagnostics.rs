//! The mistakes of each scenario, by the file that shows them.

use std::collections::HashMap;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Message, Uri,
};
use sandtable_compiler::tooling::Inspect;
use sandtable_model::paths::SCENARIO;

use crate::workspace::{Checked, HEADING, START, Workspace};

/// An editor is no use with more, and would be slow.
const MOST_OF_A_SCENARIO: usize = 1_000;

pub(crate) fn by_file(workspace: &Workspace) -> HashMap<Uri, Vec<Diagnostic>> {
    let mut files = HashMap::<_, Vec<_>>::new();
    for scenario in workspace.scenarios.values() {
        let on_heading = of_heading(workspace, scenario);
        for found in scenario.diagnostics.iter().take(MOST_OF_A_SCENARIO) {
            let (uri, diagnostic) = shown(workspace, found, &on_heading);
            files.entry(uri).or_default().push(diagnostic);
        }
    }
    files
}

/// Where a mistake is shown that lies in a base, or in no file.
pub(crate) fn of_heading(workspace: &Workspace, scenario: &Checked) -> Location {
    let extends = scenario
        .compilation
        .writings(&SCENARIO.extends.path())
        .pop();
    let extends = extends.and_then(|place| workspace.location(&place));
    extends.unwrap_or_else(|| Location::new(workspace.uri(&scenario.folder.join(HEADING)), START))
}

pub(crate) fn shown(
    workspace: &Workspace,
    found: &sandtable_compiler::Diagnostic,
    on_heading: &Location,
) -> (Uri, Diagnostic) {
    let (own, in_base): (Vec<_>, Vec<_>) =
        found.location.iter().partition(|place| place.depth == 0);
    let Location { uri, range } = own
        .first()
        .and_then(|place| workspace.location(place))
        .unwrap_or_else(|| on_heading.clone());
    let in_base = in_base.into_iter().map(|place| ("here, in a base", place));
    let related = in_base.chain(
        found
            .related
            .iter()
            .map(|other| (&*other.label, &other.location)),
    );
    let related = related.filter_map(|(label, place)| {
        Some(DiagnosticRelatedInformation {
            location: workspace.location(place)?,
            message: label.to_owned(),
        })
    });
    let lines = [&found.message].into_iter().chain(&found.help);
    let diagnostic = Diagnostic {
        range,
        severity: Some(if found.is_error() {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        }),
        code: Some(Code::String(found.code.name().to_owned())),
        source: Some("sandtable".to_owned()),
        message: Message::String(Vec::from_iter(lines.map(String::as_str)).join("\n")),
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    };
    (uri, diagnostic)
}
