//! Reads the text of a cell as the value that a field's schema asks for.

use std::collections::HashMap;

use sandtable_document::Document;
use sandtable_model::Color;
use serde_json::Value;

use super::number::{self, NotANumber};
use crate::catalogue::Catalogue;
use crate::names::{plain, squeezed};

/// What people write where they have no figure.
const NO_VALUE: [&str; 11] = [
    "nan", "-", "--", "–", "—", "?", "n/a", "na", "#n/a", "null", "unknown",
];
const YES: [&str; 5] = ["true", "yes", "y", "x", "1"];
const NO: [&str; 4] = ["false", "no", "n", "0"];
const SPELLINGS: [(&str, &str); 3] = [
    ("armour", "armor"),
    ("ised", "ized"),
    ("defence", "defense"),
];

/// The rest of a sentence about a cell: "is not a number".
pub(super) type Fault = String;

pub(super) struct CellReader<'d> {
    document: &'d Document,
    /// The tables that cells have referred to so far, by their paths.
    tables: HashMap<&'static str, Catalogue<'d>>,
    /// The decimal mark that the sheet's own numbers show.
    shown_mark: Option<char>,
    /// The one that its kind of file usually has.
    usual_mark: Option<char>,
}

pub(super) fn is_no_value(text: &str) -> bool {
    NO_VALUE.iter().any(|it| it.eq_ignore_ascii_case(text))
}

impl<'d> CellReader<'d> {
    pub(super) fn new(
        document: &'d Document,
        shown_mark: Option<char>,
        usual_mark: Option<char>,
    ) -> Self {
        Self {
            document,
            tables: HashMap::new(),
            shown_mark,
            usual_mark,
        }
    }

    pub(super) fn read(&mut self, text: &str, schema: &'static Value) -> Result<Value, Fault> {
        if let Some(choices) = schema["enum"].as_array() {
            return choice(text, choices);
        }
        match schema["type"].as_str().unwrap_or_default() {
            "string" => self.string(text, schema).map(Value::from),
            "integer" | "number" => self.number(text, schema),
            "boolean" => {
                let is_among =
                    |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(text));
                let truth = (is_among(&YES) || is_among(&NO)).then(|| is_among(&YES).into());
                truth.ok_or_else(|| "is not yes or no".to_owned())
            }
            "array" => self.list(text, schema),
            _ => (serde_json::from_str(text).ok().filter(Value::is_object))
                .ok_or_else(|| r#"is not a table, such as {"key": 1}"#.to_owned()),
        }
    }

    fn string(&mut self, text: &str, schema: &'static Value) -> Result<String, Fault> {
        if schema["format"] == "color" {
            let color = format!("#{}", text.trim_start_matches('#'));
            let checked = Color::try_from(color.clone()).map(|_| color);
            return checked.map_err(|_| "is not a colour, such as #b22222".to_owned());
        }
        let path = schema["x-ref"].as_str();
        let found = path.and_then(|path| {
            let (file, table) = path.split_once('.')?;
            let open = || Catalogue::new(self.document, file, table);
            self.tables.entry(path).or_insert_with(open).find(text)
        });
        Ok(found.unwrap_or_else(|| text.to_owned()))
    }

    fn number(&self, text: &str, schema: &Value) -> Result<Value, Fault> {
        let unit = schema["x-unit"].as_str().unwrap_or_default();
        let digits = text.strip_suffix(unit).unwrap_or(text).trim();
        let is_whole = schema["type"] == "integer";
        let mark = self.shown_mark.or(self.usual_mark.filter(|_| !is_whole));
        let number = number::parse(&plain(digits), mark, is_whole).map_err(|fault| match fault {
            NotANumber::Unreadable => "is not a number",
            NotANumber::Ambiguous => "may be thousands or a fraction; write it without the mark, or with a fourth decimal",
        })?;
        let bound = |key: &str| schema[key].as_f64();
        match (bound("minimum"), bound("maximum")) {
            _ if is_whole && number.fract() != 0.0 => Err("is not a whole number".to_owned()),
            (Some(least), _) if number < least => Err(format!("is less than {least}")),
            (_, Some(most)) if number > most => Err(format!("is more than {most}")),
            _ if number == number as i64 as f64 => Ok((number as i64).into()),
            _ => Ok(number.into()),
        }
    }

    /// Takes `[45, 10]`, `45, 10`, `45 10` and `45,5; 10`.
    fn list(&mut self, text: &str, schema: &'static Value) -> Result<Value, Fault> {
        let item = &schema["items"];
        let items = if let Ok(items) = serde_json::from_str::<Vec<Value>>(text) {
            let read = |it: Value| match &it {
                Value::String(text) => self.read(text, item),
                // With an exponent, its point cannot be taken to part thousands.
                Value::Number(number) => {
                    self.read(&format!("{:e}", number.as_f64().unwrap_or_default()), item)
                }
                _ => self.read(&it.to_string(), item),
            };
            items.into_iter().map(read).collect::<Result<Vec<_>, _>>()
        } else {
            let text = text.trim_matches(['[', ']', '(', ')']);
            let separators = [
                ";",
                ", ",
                ",",
                if item["type"] == "string" { "," } else { " " },
            ];
            let separator = separators
                .into_iter()
                .find(|it| text.contains(it))
                .unwrap_or(";");
            let parts = text
                .split(separator)
                .map(str::trim)
                .filter(|it| !it.is_empty());
            parts.map(|part| self.read(part, item)).collect()
        };
        let items = items.map_err(|fault| format!("has a part that {fault}"))?;
        let bound = |key: &str| schema[key].as_u64().map(|it| it as usize);
        match (bound("minItems"), bound("maxItems")) {
            (Some(least), _) if items.len() < least => Err(format!("has fewer than {least} parts")),
            (_, Some(most)) if items.len() > most => Err(format!("has more than {most} parts")),
            _ => Ok(items.into()),
        }
    }
}

fn choice(text: &str, choices: &[Value]) -> Result<Value, Fault> {
    let respelt = |text: &str| {
        SPELLINGS
            .iter()
            .fold(squeezed(text), |text, (from, to)| text.replace(from, to))
    };
    let word = |choice: &Value| {
        choice
            .as_str()
            .map_or_else(|| choice.to_string(), str::to_owned)
    };
    let typed = respelt(text);
    choices
        .iter()
        .find(|it| respelt(&word(it)) == typed)
        .cloned()
        .ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(word).collect();
            format!("is not one of {}", words.join(", "))
        })
}
