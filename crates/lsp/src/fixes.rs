//! Quick fixes: what a diagnostic's hint suggests, and accepting a warning for one entry.

use std::collections::HashMap;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Location, TextEdit, Uri,
    WorkspaceEdit,
};
use sandtable_compiler::Diagnostic;
use sandtable_compiler::tooling::Inspect;
use sandtable_model::paths::SCENARIO;
use sandtable_model::{Correction, KeyPath};
use sandtable_source::{SourceFile, as_toml};
use serde_json::{Map, Value};

use crate::diagnostics;
use crate::workspace::{self, Checked, HEADING, Workspace};

/// What a fix is called, and its edits to one file.
type Fix = (String, (Uri, Vec<TextEdit>));

pub(crate) fn answer(
    workspace: &Workspace,
    asked: CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
    let file = workspace::path_of(&asked.text_document.uri)?;
    let scenario = workspace.scenarios.get(&workspace.home(&file)?.0)?;
    let (on_heading, mut actions) = (diagnostics::of_heading(workspace, scenario), Vec::new());
    for found in &scenario.diagnostics {
        let (uri, shown) = diagnostics::shown(workspace, found, &on_heading);
        if uri != workspace.uri(&file)
            || shown.range.end.line < asked.range.start.line
            || shown.range.start.line > asked.range.end.line
        {
            continue;
        }
        let fixes = [
            (correction(workspace, scenario, found), true),
            (acceptance(workspace, scenario, found), false),
        ];
        for ((title, edits), is_preferred) in fixes
            .into_iter()
            .filter_map(|(fix, is_preferred)| Some((fix?, is_preferred)))
        {
            actions.push(CodeActionResponse::CodeAction(CodeAction {
                title,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown.clone()]),
                is_preferred: Some(is_preferred),
                edit: Some(WorkspaceEdit {
                    changes: Some(HashMap::from([edits])),
                    ..WorkspaceEdit::default()
                }),
                ..CodeAction::default()
            }));
        }
    }
    Some(actions)
}

fn correction(workspace: &Workspace, scenario: &Checked, found: &Diagnostic) -> Option<Fix> {
    let place = found
        .location
        .as_ref()
        .filter(|place| place.depth == 0 && place.span.is_some())?;
    let (word, text) = match found.correction.as_ref()? {
        Correction::Key(key) => return respelling(workspace, scenario, found.path.as_ref()?, key),
        Correction::Value(word) => (word, as_toml(&word.as_str().into())),
        _ => return None,
    };
    let Location { uri, range } = workspace.location(place)?;
    Some((
        format!("Change to `{word}`"),
        (uri, vec![TextEdit::new(range, text)]),
    ))
}

/// A key may be written in several headers, which must all change.
fn respelling(workspace: &Workspace, scenario: &Checked, path: &KeyPath, key: &str) -> Option<Fix> {
    let file = scenario.folder.join(format!("{}.toml", path.file()?));
    let old = &workspace.open.get(&file)?.text;
    let parsed =
        Some(SourceFile::new(old.as_bytes().into())).filter(|parsed| !parsed.is_broken())?;
    let (keys, meant) = (&path.keys()[1..], path.parent()?.key(key));
    (parsed.sections().find(keys).is_some()
        && parsed.sections().find(&meant.keys()[1..]).is_none())
    .then_some(())?;
    let new = parsed.with_keys_renamed(&[(keys, key)]);
    Some((
        format!("Change to `{key}`"),
        workspace.edits(&file, old, &new),
    ))
}

fn acceptance(workspace: &Workspace, scenario: &Checked, found: &Diagnostic) -> Option<Fix> {
    let path = found
        .path
        .as_ref()
        .filter(|path| !found.is_error() && !SCENARIO.allow.holds(path))?;
    scenario
        .compilation
        .system()?
        .files()
        .find(|&stem| path.file() == Some(stem))?;
    let entry = KeyPath::of(path.keys().iter().map_while(|key| key.name()).take(3));
    let heading = scenario
        .compilation
        .writings(&SCENARIO.format.path())
        .pop()?;
    let file = scenario.folder.join(HEADING);
    let old = workspace
        .open
        .get(&file)
        .map(|open| &*open.text)
        .or(Some(heading.span.as_ref()?.file_text()))?;
    let parsed =
        Some(SourceFile::new(old.as_bytes().into())).filter(|parsed| !parsed.is_broken())?;
    // A mod's list replaces the one that it inherits.
    let mut allowed = scenario
        .compilation
        .find(&SCENARIO.allow.path())
        .and_then(Value::as_array)
        .cloned()
        .unwrap_or_default();
    allowed.push(format!("{}: {entry}", found.code).into());
    let before: Map<_, _> = parsed.sections().clone().into_value().as_object()?.clone();
    let mut after = before.clone();
    after.insert(SCENARIO.allow.name.to_owned(), allowed.into());
    let edits = workspace.edits(&file, old, &parsed.rewritten(&before, &after));
    Some((format!("Allow `{}` for `{entry}`", found.code), edits))
}
