//! The file reference: one page for each rule system, written from its fields.

use std::collections::BTreeMap;

use sandtable_model::{Field, FieldKind, PositionKind, SYSTEMS, SystemInfo, TextKind};
use serde_json::{Map, Value};

const NOTICE: &str =
    "<!-- Generated from the model by `UPDATE_GENERATED=1 cargo test --test cli generated`. -->";

const BELOW: &str = "see below";

const KEY: &str = "\
A scenario is a folder of TOML files. Each page lists every key of every file under one rule system.

- `ID` in a heading stands for an id of your choice, as in `[units.bluecoats]`.
- A *required* key must be set by the scenario or by a base that it extends.
- *House* marks a rule or figure that is Sandtable's own and not the published game's.
- *Fixed* marks a number or switch of `rules.toml` that no [event](../scenario-events.md) may change.
- A table headed *Built in* lists the types, terrain and the like that every scenario has, with the keys that each sets.
- Where a number is asked for, a whole number is accepted too.
- Positions count from the top left.
";

/// Each page by its file's name.
pub(crate) fn pages() -> BTreeMap<String, String> {
    let mut index = format!(
        "{NOTICE}\n# File reference\n\n{KEY}\n| `system` | Name | About |\n|---|---|---|\n"
    );
    let mut pages = BTreeMap::new();
    for system in SYSTEMS {
        let (id, name) = (system.id(), system.name());
        index += &format!("| `{id}` | [{name}]({id}.md) | {} |\n", system.summary());
        pages.insert(format!("{id}.md"), page(system));
    }
    pages.insert("README.md".to_owned(), index);
    pages
}

fn page(system: &SystemInfo) -> String {
    let (id, name) = (system.id(), system.name());
    let link = |stem| format!("[{stem}.toml](#{stem}toml)");
    let files: Vec<_> = system.files().map(link).collect();
    let mut page = format!(
        "{NOTICE}\n# Files of {name}\n\n`system = \"{id}\"`. {} The [index](README.md) explains the \
         marks.\n\n{}\n",
        system.summary(),
        files.join(" · ")
    );
    for (stem, file) in system.fields().keys() {
        page += &format!("\n## {stem}.toml\n");
        page += &Table::new(String::new(), file, &system.defaults()[stem]).section(file);
    }
    page
}

/// A table of named keys.
struct Table<'a> {
    /// The dotted key within the file.
    path: String,
    table: &'a Field,
    defaults: &'a Value,
    /// If it is one of many, those that the defaults have, by id.
    entries: &'a Value,
}

impl<'a> Table<'a> {
    fn new(path: String, table: &'a Field, defaults: &'a Value) -> Self {
        Self {
            path,
            table,
            defaults,
            entries: &Value::Null,
        }
    }

    /// Its keys, then each table below it. `field` is the key that holds it, or holds many of it.
    fn section(&self, field: &Field) -> String {
        let (mut rows, mut below) = (String::new(), String::new());
        let mut long = Map::new();
        for (key, field) in self.table.keys() {
            match self.below(key, field) {
                Some((heading, table)) => {
                    below += &format!("\n### `{heading}`\n{}", table.section(field));
                }
                None => {
                    rows += &self.row(key, field);
                    let default = self
                        .default(key, field)
                        .filter(|value| literal(value) == BELOW);
                    long.extend(default.map(|value| (key.to_owned(), value.clone())));
                }
            }
        }
        let mut section = String::new();
        if !field.description.is_empty() {
            section += &format!("\n{}\n", field.description);
        }
        if !rows.is_empty() {
            section += "\n| Key | Value | Unit | Range | Default | House | Meaning |\n";
            section += "|---|---|---|---|---|---|---|\n";
        }
        section += &rows;
        if !long.is_empty() {
            let keys = toml::to_string(&long).expect("defaults are read from TOML");
            section += &format!(
                "\n```toml\n{}```\n",
                keys.replace("\n[", &format!("\n[{}.", self.path))
            );
        }
        section + &self.built_in() + &below
    }

    /// The entries that every scenario starts with, such as its unit types, and what each sets.
    fn built_in(&self) -> String {
        const LOOKS: [&str; 3] = ["name", "color", "pattern"];
        let Some(entries) = self
            .entries
            .as_object()
            .filter(|entries| !entries.is_empty())
        else {
            return String::new();
        };
        let is_set = |key: &&str| entries.values().any(|entry| entry.get(key).is_some());
        let keys = self.table.keys().map(|(key, _)| key);
        let keys = Vec::from_iter(keys.filter(|key| !LOOKS.contains(key)).filter(is_set));
        let mut table = format!(
            "\n| Built in | `{}` |\n|---|{}\n",
            keys.join("` | `"),
            "---|".repeat(keys.len())
        );
        for (id, entry) in entries {
            let cells = (keys.iter()).map(|key| entry.get(key).map(inline).unwrap_or_default());
            table += &format!("| `{id}` | {} |\n", Vec::from_iter(cells).join(" | "));
        }
        table
    }

    fn default(&self, key: &str, field: &'a Field) -> Option<&'a Value> {
        field.default.as_ref().or(self.defaults.get(key))
    }

    /// The table that `field` is or holds many of, with its heading as TOML writes it.
    fn below(&self, key: &str, field: &'a Field) -> Option<(String, Self)> {
        let mut path = format!("{}.{key}", self.path)
            .trim_start_matches('.')
            .to_owned();
        let (mut table, mut defaults, mut is_list) = (field, &self.defaults[key], false);
        while table.keys().next().is_none() {
            is_list = table.kind != FieldKind::Entries;
            table = Some(table.member()).filter(|member| member.kind != FieldKind::Unknown)?;
            defaults = &Value::Null;
            if !is_list {
                path += ".ID";
            }
        }
        if table.is_nested_condition {
            return None;
        }
        let heading = if is_list {
            format!("[[{path}]]")
        } else {
            format!("[{path}]")
        };
        let mut table = Self::new(path, table, defaults);
        if field.kind == FieldKind::Entries {
            table.entries = &self.defaults[key];
        }
        Some((heading, table))
    }

    fn row(&self, key: &str, field: &Field) -> String {
        let default = match self.default(key, field) {
            Some(default) => literal(default),
            None if field.is_required => "*required*".into(),
            None => String::new(),
        };
        let cells = [
            format!("`{key}`"),
            kind(field),
            (innermost(field).unit.clone())
                .or(field.unit.clone())
                .unwrap_or_default(),
            range(innermost(field)),
            default,
            if field.is_house_rule { "house" } else { "" }.to_owned(),
            meaning(field),
        ];
        format!(
            "| {} |\n",
            cells.map(|cell| cell.replace('|', "\\|")).join(" | ")
        )
    }
}

/// What a list or a table of like entries finally holds. A position counts as one value.
fn innermost(field: &Field) -> &Field {
    match field.member() {
        member if member.kind == FieldKind::Unknown || field.position.is_some() => field,
        member => innermost(member),
    }
}

fn kind(field: &Field) -> String {
    match (field.position, &field.refers_to) {
        (Some(PositionKind::Point), _) => return "`[x, y]`".to_owned(),
        (Some(PositionKind::Hex), _) => return "`[column, row]` or hex number".to_owned(),
        (_, Some(table)) => return format!("id in `{table}`"),
        _ => {}
    }
    match field.kind {
        _ if field.is_nested_condition => "condition".to_owned(),
        FieldKind::Overrides => "table of values, by path".to_owned(),
        FieldKind::Text(TextKind::Markdown) => "Markdown".to_owned(),
        FieldKind::Choice => {
            let words = field
                .choices
                .iter()
                .map(|choice| literal(&choice.word.as_str().into()));
            Vec::from_iter(words).join(", ")
        }
        FieldKind::List | FieldKind::Numbers(_) => match field.length.clone().into_inner() {
            (count, most) if count == most => {
                format!("list of {count} × {}", kind(field.member()))
            }
            _ => format!("list of {}", kind(field.member())),
        },
        FieldKind::Entries => {
            let keys = field
                .keyed_by
                .as_ref()
                .map(|table| format!(", by id in `{table}`"));
            format!(
                "table of {}{}",
                kind(field.member()),
                keys.unwrap_or_default()
            )
        }
        FieldKind::Text(TextKind::Date) => "date".to_owned(),
        FieldKind::Color => "`\"#rrggbb\"`".to_owned(),
        FieldKind::Number if field.is_whole => "whole number".to_owned(),
        FieldKind::Number => "number".to_owned(),
        FieldKind::Switch => "`true`, `false`".to_owned(),
        _ => "text".to_owned(),
    }
}

fn range(field: &Field) -> String {
    match (field.least, field.most) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, Some(most)) => format!("at most {most}"),
        (None, None) => String::new(),
    }
}

/// A value as TOML writes it.
fn inline(value: &Value) -> String {
    format!(
        "`{}`",
        toml::Value::try_from(value).expect("defaults are read from TOML")
    )
}

/// The same, if it fits in a cell.
fn literal(value: &Value) -> String {
    const LONGEST: usize = 62;
    let text = Some(inline(value)).filter(|text| text.len() <= LONGEST && !text.contains('\n'));
    text.unwrap_or_else(|| BELOW.to_owned())
}

/// The description, and that of each choice that has one.
fn meaning(field: &Field) -> String {
    let mut meaning = field.meaning().to_owned();
    if field.is_fixed && matches!(field.kind, FieldKind::Number | FieldKind::Switch) {
        meaning += " *Fixed.*";
    }
    for choice in &innermost(field).choices {
        if let Some(text) = &choice.description {
            let word = literal(&choice.word.as_str().into());
            meaning += &format!("<br>{word}: {}", text.replace('\n', " "));
        }
    }
    meaning
}
