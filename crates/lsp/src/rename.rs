//! Gives an entry a new id, in all of its scenario's files and tests.

use gen_lsp_types::{
    PrepareRenameParams, PrepareRenamePlaceholder, PrepareRenameResult, RenameParams,
    TextDocumentPositionParams, WorkspaceEdit,
};
use sandtable_compiler::tooling::Inspect;
use sandtable_document::Edit;
use sandtable_model::{KeyPath, id_from_name};

use crate::server::Refusal;
use crate::spot::Spot;
use crate::workspace::Workspace;

/// The entry at a position, if this scenario may rename it.
fn own_entry<'w>(
    workspace: &'w Workspace,
    at: &TextDocumentPositionParams,
) -> Result<(Spot<'w>, KeyPath), Refusal> {
    let spot = Spot::at(workspace, at);
    let Some((entry, spot)) = spot.and_then(|spot| Some((spot.entry()?, spot))) else {
        return Err(Refusal("only an id can be renamed".to_owned()));
    };
    match spot.scenario.compilation.inherited_from(&entry) {
        Some((base, _)) => Err(Refusal(format!(
            "`{entry}` is from `{}`; rename it there",
            base.display()
        ))),
        None if spot
            .system
            .is_some_and(|system| entry.find(system.defaults()).is_some()) =>
        {
            Err(Refusal(format!("`{entry}` is the rule system's own")))
        }
        None => Ok((spot, entry)),
    }
}

pub(crate) fn prepare(
    workspace: &Workspace,
    asked: PrepareRenameParams,
) -> Result<Option<PrepareRenameResult>, Refusal> {
    let (spot, entry) = own_entry(workspace, &asked.text_document_position_params)?;
    let placeholder = entry.name().unwrap_or_default().to_owned();
    Ok(Some(PrepareRenameResult::PrepareRenamePlaceholder(
        PrepareRenamePlaceholder {
            range: spot.range,
            placeholder,
        },
    )))
}

pub(crate) fn answer(
    workspace: &Workspace,
    asked: RenameParams,
) -> Result<Option<WorkspaceEdit>, Refusal> {
    let (spot, entry) = own_entry(workspace, &asked.text_document_position_params)?;
    let (id, folder) = (
        asked.new_name.trim().trim_matches(['"', '\'']),
        &spot.scenario.folder,
    );
    if !id
        .chars()
        .all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
        || id.is_empty()
    {
        return Err(Refusal(format!(
            "an id has only letters, digits, `-` and `_`, as in `{}`",
            id_from_name(id)
        )));
    }
    let mut document = workspace
        .document(folder)
        .ok_or(Refusal("the scenario cannot be read".to_owned()))?;
    let before = document.snapshot();
    document
        .apply("Rename", [Edit::Rename(entry, id.to_owned())])
        .map_err(|error| Refusal(error.to_string()))?;
    let edits = |file: &str| {
        let old = sandtable_compiler::Source::read(&before, file).ok()?;
        Some(workspace.edits(
            &folder.join(file),
            str::from_utf8(&old).ok()?,
            document.text(file)?,
        ))
    };
    let changes = document.modified().map(edits).collect::<Option<_>>();
    let changes = changes.ok_or(Refusal(
        "that would need a new file; rename it in Sandtable's editor".to_owned(),
    ))?;
    Ok(Some(WorkspaceEdit {
        changes: Some(changes),
        ..WorkspaceEdit::default()
    }))
}
