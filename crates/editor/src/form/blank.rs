//! What a new value starts as.

use sandtable_model::{Field, FieldKind};
use serde_json::{Value, json};

use crate::ViewContext;

/// The least value that fits a field. A reference is to the first entry that there is.
pub(crate) fn blank(cx: &ViewContext<'_>, field: &Field) -> Value {
    if let Some(default) = &field.default {
        return default.clone();
    }
    match field.kind {
        FieldKind::Switch => false.into(),
        FieldKind::Number => field.range().start().max(0.0).into(),
        FieldKind::Choice => field.choices[0].word.as_str().into(),
        FieldKind::Reference => {
            let table = field.refers_to.as_ref();
            let first = table.and_then(|table| cx.get(table)?.as_object()?.keys().next());
            first.map_or("", String::as_str).into()
        }
        FieldKind::Color => "#808080".into(),
        FieldKind::Asset | FieldKind::Text(_) | FieldKind::Unknown => "".into(),
        FieldKind::Numbers(_) | FieldKind::List => (0..*field.length.start())
            .map(|_| blank(cx, field.member()))
            .collect(),
        FieldKind::Entries | FieldKind::Overrides => json!({}),
        FieldKind::Table | FieldKind::ResultsTable => field
            .keys()
            .filter(|(_, field)| field.is_required)
            .map(|(key, field)| (key, blank(cx, field)))
            .collect(),
    }
}
