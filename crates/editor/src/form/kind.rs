//! Which input a schema calls for, and what a new value of it starts as.

use sandtable_model::{KeyPath, schema};
use serde_json::{Value, json};

use crate::ViewContext;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Switch,
    Number,
    /// One of the schema's words, or the id of an entry.
    Choice,
    Color,
    Asset,
    Text,
    /// A fixed few numbers, such as a position.
    Numbers(usize),
    List,
    /// A table whose keys the schema names.
    Table,
    /// A table whose keys are ids.
    Entries,
    ResultsTable,
}

impl Kind {
    pub(crate) fn of(schema: &Value) -> Self {
        let length = schema["minItems"]
            .as_u64()
            .filter(|_| schema["minItems"] == schema["maxItems"]);
        match (
            schema["type"].as_str().unwrap_or_default(),
            schema["format"].as_str().unwrap_or_default(),
        ) {
            _ if schema["enum"].is_array() || schema["x-ref"].is_string() => Self::Choice,
            (_, "results-table") => Self::ResultsTable,
            (_, "color") => Self::Color,
            (_, "asset") => Self::Asset,
            ("boolean", _) => Self::Switch,
            ("integer" | "number", _) => Self::Number,
            ("array", _) => match (length, Self::of(&schema["items"])) {
                (Some(length @ 1..=4), Self::Number) => Self::Numbers(length as usize),
                _ => Self::List,
            },
            ("object", _) if schema["additionalProperties"].is_object() => Self::Entries,
            ("object", _) => Self::Table,
            _ => Self::Text,
        }
    }

    /// Whether it is one input, with no parts that have rows of their own.
    pub(crate) fn is_field(self) -> bool {
        !matches!(
            self,
            Self::List | Self::Table | Self::Entries | Self::ResultsTable
        )
    }

    /// Whether a value of this schema is big enough for a heading of its own.
    pub(crate) fn is_section(schema: &Value) -> bool {
        match Self::of(schema) {
            Self::List => Self::of(&schema["items"]) == Self::Table,
            kind => !kind.is_field(),
        }
    }
}

/// The table that `x-ref` or `x-key-ref` names.
pub(super) fn referred_table(schema: &Value, keyword: &str) -> Option<KeyPath> {
    Some(KeyPath::of(schema[keyword].as_str()?.split('.')))
}

/// Whether the table above `path` must have it.
pub(super) fn is_required(cx: &ViewContext<'_>, path: &KeyPath) -> bool {
    let key = path.keys().last().and_then(|key| key.name());
    let table = path.parent().and_then(|parent| cx.schema(&parent));
    key.is_none_or(|key| table.is_some_and(|table| requires(table, key)))
}

fn requires(table: &Value, key: &str) -> bool {
    table["required"]
        .as_array()
        .is_some_and(|keys| keys.iter().any(|required| required == key))
}

/// The least value that fits a schema. A reference is to the first entry that there is.
pub(crate) fn blank(cx: &ViewContext<'_>, schema: &Value) -> Value {
    if let Some(default) = schema.get("default") {
        return default.clone();
    }
    match Kind::of(schema) {
        Kind::Switch => false.into(),
        Kind::Number => schema["minimum"]
            .as_f64()
            .unwrap_or_default()
            .max(0.0)
            .into(),
        Kind::Choice => {
            let entries =
                referred_table(schema, "x-ref").and_then(|table| cx.get(&table)?.as_object());
            let id = entries
                .and_then(|entries| entries.keys().next())
                .map_or("", String::as_str);
            schema["enum"].get(0).cloned().unwrap_or(id.into())
        }
        Kind::Color => "#808080".into(),
        Kind::Asset | Kind::Text => "".into(),
        Kind::Numbers(_) | Kind::List => {
            let least = schema["minItems"].as_u64().unwrap_or_default();
            (0..least).map(|_| blank(cx, &schema["items"])).collect()
        }
        Kind::Entries => json!({}),
        Kind::Table | Kind::ResultsTable => schema::properties(schema)
            .filter(|(key, _)| requires(schema, key))
            .map(|(key, schema)| (key, blank(cx, schema)))
            .collect(),
    }
}
