//! What a key means, what it may hold, and what it would be if this file did not set it.

use gen_lsp_types::{Contents, Hover, HoverParams, MarkupContent, MarkupKind};
use sandtable_compiler::tooling::Inspect;
use sandtable_model::{Field, KeyPath, Phrasing, Scenario, fallback, words};
use sandtable_source::as_toml;
use serde_json::Value;

use crate::spot::Spot;
use crate::workspace::Workspace;

/// The letters of the longest value that is shown whole.
const LONGEST: usize = 300;

pub(crate) fn answer(workspace: &Workspace, asked: HoverParams) -> Option<Hover> {
    let spot = Spot::at(workspace, &asked.text_document_position_params)?;
    let path = spot.subject()?;
    let mut lines = about_value(&spot, &path);
    lines.extend(about_entry(&spot));
    lines.retain(|line| !line.is_empty());
    // Plain text, since the names in it are the designer's.
    let contents = MarkupContent {
        kind: MarkupKind::PlainText,
        value: lines.join("\n"),
    };
    (!lines.is_empty()).then_some(Hover {
        contents: Contents::MarkupContent(contents),
        range: Some(spot.range),
    })
}

/// A number's range and unit: "1 to 99 cm".
pub(crate) fn measures(field: &Field) -> String {
    let unit = field.unit.as_deref().unwrap_or_default();
    match field.least.zip(field.most) {
        Some((least, most)) => format!("{least} to {most}{}", words::unit_after(unit, most)),
        None => unit.to_owned(),
    }
}

fn short(text: String) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn about_value(spot: &Spot<'_>, path: &KeyPath) -> Vec<String> {
    let compilation = &spot.scenario.compilation;
    // An item of a list, or an entry, is described with its table.
    let described = path
        .ancestors()
        .take(2)
        .map(|above| spot.field(&above))
        .find(|field| !field.description.is_empty());
    let field = spot.field(path);
    let mut lines = Vec::from_iter(described.map(|field| field.description.clone()));
    lines.extend(
        Some(measures(field))
            .filter(|measures| !measures.is_empty())
            .map(|measures| format!("Takes: {measures}")),
    );
    let choices = Vec::from_iter(field.choices.iter().map(|choice| &*choice.word));
    lines.extend((!choices.is_empty()).then(|| format!("One of: {}", choices.join(", "))));
    let chosen = field
        .choices
        .iter()
        .find(|choice| spot.is_value() && choice.word == spot.cursor.word);
    lines.extend(
        chosen
            .and_then(|choice| Some(format!("{}: {}", choice.word, choice.description.as_ref()?))),
    );
    let shown = |value: &Value| (!value.is_object()).then(|| short(as_toml(value)));
    let default = spot.system.and_then(|system| {
        (path.find(system.defaults()))
            .or_else(|| fallback(system.fields(), compilation.merged(), path))
    });
    lines.extend(
        default
            .or(field.default.as_ref())
            .and_then(shown)
            .map(|value| format!("Default: {value}")),
    );
    if let Some((base, value)) = compilation.inherited_from(path) {
        let base = base
            .strip_prefix(spot.scenario.folder.parent().unwrap_or(base))
            .unwrap_or(base)
            .display();
        lines.push(
            shown(value).map_or(format!("Inherited from {base}"), |value| {
                format!("Inherited: {value}, from {base}")
            }),
        );
    }
    lines
}

/// The entry that an id names, as all the layers leave it.
fn about_entry(spot: &Spot<'_>) -> Option<String> {
    let (entry, compilation) = (spot.entry()?, &spot.scenario.compilation);
    let phrasing = Phrasing::new(
        compilation.merged(),
        compilation.scenario().map(Scenario::world),
    );
    Some(format!(
        "{entry}: {}",
        short(phrasing.phrase(spot.field(&entry), compilation.find(&entry)?))
    ))
}
