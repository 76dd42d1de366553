//! The keys, values and ids that may be typed at a position.

use gen_lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionItemTextEdit, CompletionList,
    CompletionParams, CompletionResponse, Documentation, TextEdit,
};
use sandtable_compiler::explanations;
use sandtable_compiler::tooling::Inspect;
use sandtable_engine::event_kinds;
use sandtable_model::paths::{ENTRY, EVENT_PATTERN, EXPECT, SCENARIO};
use sandtable_model::{Field, FieldKind, KeyPath, Severity};
use sandtable_source::{Role, as_toml};
use serde_json::Value;

use crate::hover;
use crate::spot::{Spot, is_in_tests};
use crate::workspace::Workspace;

/// Of more, those that fit what has been typed are sent, and the editor asks again.
const MOST_SENT: usize = 300;

struct Candidate {
    word: String,
    kind: Kind,
    detail: String,
    about: String,
}

impl Candidate {
    fn new(word: impl Into<String>, kind: Kind, detail: &str) -> Self {
        Self {
            word: word.into(),
            kind,
            detail: detail.to_owned(),
            about: String::new(),
        }
    }
}

pub(crate) fn answer(workspace: &Workspace, asked: CompletionParams) -> Option<CompletionResponse> {
    let spot = Spot::at(workspace, &asked.text_document_position_params)?;
    let mut candidates = match spot.path_text() {
        Some(typed) => paths(&spot, typed),
        None if spot.is_value() => values(workspace, &spot),
        None => keys(&spot),
    };
    let is_incomplete = candidates.len() > MOST_SENT || spot.path_text().is_some();
    if candidates.len() > MOST_SENT {
        candidates.retain(|candidate| candidate.word.contains(&spot.cursor.word));
    }
    let item = |(place, candidate): (usize, Candidate)| {
        let Candidate {
            word,
            kind,
            detail,
            about,
        } = candidate;
        let text = match kind {
            Kind::Constant => word.clone(),
            _ if spot.is_value() => as_toml(&word.as_str().into()),
            _ => KeyPath::of([&word]).to_string(),
        };
        let quote = spot
            .written
            .chars()
            .next()
            .filter(|first| ['"', '\''].contains(first));
        CompletionItem {
            filter_text: Some(quote.map_or(word.clone(), |quote| format!("{quote}{word}{quote}"))),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit::new(
                spot.range, text,
            ))),
            sort_text: Some(format!("{place:03}")),
            label: word,
            kind: Some(kind),
            detail: Some(detail).filter(|detail| !detail.is_empty()),
            documentation: Some(about)
                .filter(|about| !about.is_empty())
                .map(Documentation::String),
            ..CompletionItem::default()
        }
    };
    let items = candidates
        .into_iter()
        .take(MOST_SENT)
        .enumerate()
        .map(item)
        .collect();
    Some(CompletionResponse::CompletionList(CompletionList {
        is_incomplete,
        items,
        ..CompletionList::default()
    }))
}

/// The ids of a table, from all the layers.
fn ids(spot: &Spot<'_>, table: &KeyPath) -> Vec<Candidate> {
    let entries = spot
        .scenario
        .compilation
        .find(table)
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    entries
        .map(|(id, entry)| {
            Candidate::new(
                id,
                Kind::Reference,
                entry[ENTRY.name].as_str().unwrap_or_default(),
            )
        })
        .collect()
}

/// What a table may have, where `is_wanted` has its say on the keys that are fixed.
fn below(
    spot: &Spot<'_>,
    table: &KeyPath,
    is_wanted: impl Fn(&str, &Field) -> bool,
) -> Vec<Candidate> {
    let field = spot.field(table);
    if field.kind == FieldKind::Entries {
        return ids(spot, field.keyed_by.as_ref().unwrap_or(table));
    }
    let key = |(key, field): (&str, &Field)| Candidate {
        about: field.description.clone(),
        ..Candidate::new(key, Kind::Property, &hover::measures(field))
    };
    field
        .keys()
        .filter(|(key, field)| is_wanted(key, field))
        .map(key)
        .collect()
}

fn keys(spot: &Spot<'_>) -> Vec<Candidate> {
    let (field, table) = (
        spot.field(&spot.path),
        spot.scenario.compilation.find(&spot.path),
    );
    let kind = table.and_then(|table| field.kind_of_table(table));
    let is_table = |field: &Field| {
        matches!(
            field.kind,
            FieldKind::Table | FieldKind::Entries | FieldKind::Overrides | FieldKind::ResultsTable
        )
    };
    below(spot, &spot.path, |key, field| match spot.cursor.role {
        Role::Header => is_table(field) || is_table(field.member()),
        _ => kind.is_none() || field.applies(key, kind),
    })
}

/// Each path that is one step longer than the whole steps that have been typed.
fn paths(spot: &Spot<'_>, typed: &str) -> Vec<Candidate> {
    let table = typed
        .rsplit_once('.')
        .and_then(|(table, _)| table.parse::<KeyPath>().ok())
        .unwrap_or_default();
    let before = spot
        .cursor
        .word
        .trim_end()
        .strip_suffix(typed)
        .unwrap_or_default();
    let mut steps = below(spot, &table, |_, _| true);
    for step in &mut steps {
        step.word = format!("{before}{}", table.key(&step.word));
    }
    steps
}

fn values(workspace: &Workspace, spot: &Spot<'_>) -> Vec<Candidate> {
    let field = spot.field(&spot.path);
    if SCENARIO.allow.holds(&spot.path) {
        let warnings = explanations().filter(|code| code.code().severity() == Severity::Warning);
        return warnings
            .map(|code| Candidate::new(code.code().name(), Kind::EnumMember, code.summary()))
            .collect();
    } else if SCENARIO.extends.holds(&spot.path) {
        return workspace
            .examples
            .names()
            .map(|name| Candidate::new(format!("example:{name}"), Kind::Module, ""))
            .collect();
    }
    let constant = |value: &Value, detail| Candidate::new(as_toml(value), Kind::Constant, detail);
    let word = |word| Candidate::new(word, Kind::EnumMember, "");
    let expected = spot.path.name().filter(|_| is_in_tests(&spot.path));
    match (field.kind, &field.refers_to) {
        _ if expected == Some(EVENT_PATTERN.kind) => spot
            .system
            .into_iter()
            .flat_map(event_kinds)
            .map(word)
            .collect(),
        (_, Some(table)) if expected == Some(EXPECT.winner) => {
            Vec::from_iter(ids(spot, table).into_iter().chain([word("draw")]))
        }
        (_, Some(table)) => ids(spot, table),
        (FieldKind::Switch, _) => [true, false]
            .map(|value| constant(&value.into(), ""))
            .into(),
        (FieldKind::Number, _) => field
            .default
            .iter()
            .map(|value| constant(value, "the default"))
            .collect(),
        _ => (field.choices.iter())
            .map(|choice| {
                Candidate::new(
                    &choice.word,
                    Kind::EnumMember,
                    choice.description.as_deref().unwrap_or_default(),
                )
            })
            .collect(),
    }
}
