//! Reads a cell as the value that a field's schema asks for.

use std::collections::HashMap;

use sandtable_document::Document;
use sandtable_model::Color;
use sandtable_model::systems::vlb::Time;
use serde_json::{Value, json};

use super::Field;
use super::cell::Content;
use super::hex_numbers::HexNumbers;
use super::number::{self, NotANumber};
use crate::Kind;
use crate::catalogue::Catalogue;
use crate::names::{plain, squeezed};

/// What people write where they have no figure.
const NO_VALUE: [&str; 10] = [
    "nan", "-", "--", "–", "—", "?", "n/a", "na", "null", "unknown",
];
/// Fields whose column may hold the other instead: an entry may be a position, and a turn a time.
const ALTERNATIVES: [(&str, &str); 3] = [
    ("arrives.entry", "arrives.at"),
    ("arrives.turn", "arrives.time"),
    ("leaves.turn", "leaves.time"),
];
const YES: [&str; 5] = ["true", "yes", "y", "x", "1"];
const NO: [&str; 4] = ["false", "no", "n", "0"];
const SPELLINGS: [(&str, &str); 3] = [
    ("armour", "armor"),
    ("ised", "ized"),
    ("defence", "defense"),
];

const MOMENT: &str = "is a date or a time in the spreadsheet";

/// The rest of a sentence about a cell: "is not a number".
pub(super) type Fault = String;

/// What tells the decimal mark of a number such as 1,250.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// The one that the sheet's own numbers show.
    pub(super) shown: Option<char>,
    /// The one that its kind of file usually has.
    pub(super) usual: Option<char>,
}

impl Marks {
    pub(super) fn only(mark: char) -> Self {
        Self {
            shown: Some(mark),
            usual: None,
        }
    }
}

pub(super) struct ValueReader<'d> {
    document: &'d Document,
    /// The tables that cells have referred to so far, by their paths.
    tables: HashMap<&'static str, Catalogue<'d>>,
    hex_numbers: Option<HexNumbers>,
    pub(super) marks: Marks,
}

pub(super) fn is_no_value(text: &str) -> bool {
    NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(text))
}

impl<'d> ValueReader<'d> {
    pub(super) fn new(document: &'d Document, marks: Marks) -> Self {
        Self {
            document,
            tables: HashMap::new(),
            hex_numbers: None,
            marks,
        }
    }

    /// The value of a cell in a field's column, with the one of `fields` that it turns out to be for.
    pub(super) fn field<'f>(
        &mut self,
        text: &str,
        content: Content,
        field: &'f Field,
        fields: &'f [Field],
        kind: Option<Kind>,
    ) -> Result<(&'f Field, Value), Fault> {
        let schema = kind.and_then(|kind| field.schema(kind));
        let schema = schema.unwrap_or(field.any_schema());
        let read = self.read(text, content, schema);
        let other = ALTERNATIVES.iter().find(|(name, _)| *name == field.name);
        let other = other.and_then(|(_, name)| fields.iter().find(|other| other.name == *name));
        if let Some(other) = other
            && !read
                .as_ref()
                .is_ok_and(|value| !self.is_unknown(value, schema))
        {
            let is_figure = !text.contains(char::is_alphabetic);
            match self.read(text, content, other.any_schema()) {
                Ok(value) if !self.is_unknown(&value, other.any_schema()) => {
                    return Ok((other, value));
                }
                Err(fault) if read.is_ok() && is_figure => return Err(fault),
                _ => {}
            }
        }
        read.map(|value| (field, value))
    }

    /// One of the two numbers of a position.
    pub(super) fn axis(
        &mut self,
        text: &str,
        content: Content,
        at: &Field,
    ) -> Result<Value, Fault> {
        let schema = at.any_schema().get("items");
        let schema = schema.ok_or("is half of a position, and this map has named places")?;
        self.read(text, content, schema)
    }

    /// Whether a value refers to an entry that the scenario does not have.
    pub(super) fn is_unknown(&mut self, value: &Value, schema: &'static Value) -> bool {
        let table = self.table(schema).zip(value.as_str());
        table.is_some_and(|(table, id)| table.existing.get(id).is_none())
    }

    /// The table whose ids a field holds.
    fn table(&mut self, schema: &'static Value) -> Option<&Catalogue<'d>> {
        let path = schema["x-ref"].as_str()?;
        let (file, table) = path.split_once('.')?;
        let open = || Catalogue::new(self.document, file, table);
        Some(self.tables.entry(path).or_insert_with(open))
    }

    fn read(
        &mut self,
        text: &str,
        content: Content,
        schema: &'static Value,
    ) -> Result<Value, Fault> {
        if let Some(choices) = schema["enum"].as_array() {
            return choice(text, choices);
        }
        match schema["type"].as_str().unwrap_or_default() {
            "string" if schema["format"] == "clock" => clock(text, content).map(Value::from),
            "string" => self.string(text, schema).map(Value::from),
            "integer" | "number" => self.number(text, content, schema),
            "boolean" => truth(text, content).map(Value::from),
            "array" if matches!(content, Content::Moment(_)) => Err(MOMENT.to_owned()),
            "array" if schema["x-position"] == "hex" => self.hex(text, content, schema),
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
        let found = self.table(schema).and_then(|table| table.find(text));
        Ok(found.unwrap_or_else(|| text.to_owned()))
    }

    fn number(&self, text: &str, content: Content, schema: &Value) -> Result<Value, Fault> {
        let unit = schema["x-unit"].as_str().unwrap_or_default();
        let is_whole = schema["type"] == "integer";
        let number = match content {
            Content::Number(number) => number,
            Content::Percent(percent) if unit == "%" => percent,
            Content::Percent(_) => return Err("is a percentage, and the field is not".to_owned()),
            Content::Moment(_) => return Err(MOMENT.to_owned()),
            _ => {
                let digits = plain(text.strip_suffix(unit).unwrap_or(text).trim());
                let mark = self.marks.shown.or(self.marks.usual.filter(|_| !is_whole));
                number::parse(&digits, mark, is_whole).map_err(|fault| match fault {
                    NotANumber::Unreadable => "is not a number",
                    NotANumber::Ambiguous => "may be thousands or a fraction; write it without the mark, or with a fourth decimal",
                })?
            }
        };
        let bound = |key: &str| schema[key].as_f64();
        match (bound("minimum"), bound("maximum")) {
            _ if is_whole && number.fract() != 0.0 => Err("is not a whole number".to_owned()),
            (Some(least), _) if number < least => Err(format!("is less than {least}")),
            (_, Some(most)) if number > most => Err(format!("is more than {most}")),
            _ if number == number as i64 as f64 => Ok((number as i64).into()),
            _ => Ok(number.into()),
        }
    }

    /// One word is the number that is printed on a hex, and two numbers are as the files have them.
    fn hex(
        &mut self,
        text: &str,
        content: Content,
        schema: &'static Value,
    ) -> Result<Value, Fault> {
        let printed = match content {
            Content::Number(number) if number.fract() == 0.0 => number.to_string(),
            _ => number::ordinal(text)
                .filter(|_| !text.contains(','))
                .unwrap_or_else(|| plain(text)),
        };
        if !printed.chars().all(char::is_alphanumeric) {
            return self.list(text, schema);
        }
        let numbers = self
            .hex_numbers
            .get_or_insert_with(|| HexNumbers::new(self.document));
        let hex = numbers.find(&printed)?;
        Ok(json!([hex.column, hex.row]))
    }

    /// Takes `[45, 10]`, `45, 10`, `45 10` and `45,5; 10`.
    fn list(&mut self, text: &str, schema: &'static Value) -> Result<Value, Fault> {
        let item = &schema["items"];
        let items = if let Ok(items) = serde_json::from_str::<Vec<Value>>(text) {
            let read = |part: Value| match &part {
                Value::String(text) => self.read(text, Content::Text, item),
                _ => {
                    let content = part.as_f64().map_or(Content::Text, Content::Number);
                    self.read(&part.to_string(), content, item)
                }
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
            parts
                .map(|part| self.read(part, Content::Text, item))
                .collect()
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

fn truth(text: &str, content: Content) -> Result<bool, Fault> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match content {
        Content::Truth(truth) => Ok(truth),
        _ if is_among(&YES) || is_among(&NO) => Ok(is_among(&YES)),
        _ => Err("is not yes or no".to_owned()),
    }
}

/// Takes `13:30`, `13:30:15` and `1:30 PM`, and a spreadsheet's time however it is shown.
fn clock(text: &str, content: Content) -> Result<String, Fault> {
    const HOUR: u32 = 3_600;
    if content == Content::Text && Time::parse(text).is_some() {
        return Ok(text.to_owned());
    }
    let words = plain(text).replace('.', "");
    let half_day = |suffix: &str, noon: u32| {
        let Time(seconds) = Time::parse(words.strip_suffix(suffix)?.trim())?;
        let is_on_dial = (HOUR..13 * HOUR).contains(&seconds);
        is_on_dial.then_some(Time(seconds % (12 * HOUR) + noon))
    };
    let shown = Time::parse(text).or_else(|| half_day("am", 0));
    let time = match (shown.or_else(|| half_day("pm", 12 * HOUR)), content) {
        (Some(time), _) | (_, Content::Moment(Some(time))) => time,
        _ => return Err("is not a time of day, such as 13:30".to_owned()),
    };
    Ok(time.to_string())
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
