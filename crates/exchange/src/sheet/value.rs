//! Reads a cell as the value that a field asks for.

use std::collections::HashMap;

use sandtable_document::Document;
use sandtable_model::board::HexNumbers;
use sandtable_model::paths::SCENARIO;
use sandtable_model::systems::vlb::Time;
use sandtable_model::{Choice, Color, Field, FieldKind, KeyPath, LonLat, PositionKind, TextKind};
use serde_json::{Value, json};

use super::cell::Content;
use super::fields::{
    ARRIVES_AT, ARRIVES_ENTRY, ARRIVES_EVENT, ARRIVES_TIME, ARRIVES_TURN, Keys, LEAVES_EVENT,
    LEAVES_TIME, LEAVES_TURN, is_among,
};
use super::number::{self, NotANumber};
use super::{Role, SheetField};
use crate::EntryKind;
use crate::catalogue::Catalogue;
use crate::geography::Globe;
use crate::names::{plain, squeezed};

/// What people write where they have no figure.
const NO_VALUE: [&str; 10] = [
    "nan", "-", "--", "–", "—", "?", "n/a", "na", "null", "unknown",
];
/// Fields whose column may hold the other instead: an entry may be a position, and a turn a time or
/// an event.
const ALTERNATIVES: [(Keys, Keys); 5] = [
    (ARRIVES_ENTRY, ARRIVES_AT),
    (ARRIVES_TURN, ARRIVES_TIME),
    (ARRIVES_TURN, ARRIVES_EVENT),
    (LEAVES_TURN, LEAVES_TIME),
    (LEAVES_TURN, LEAVES_EVENT),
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
    tables: HashMap<&'static KeyPath, Catalogue<'d>>,
    globe: Option<Globe>,
    pub(super) marks: Marks,
    /// Whether the sheet is an export, in which a turn has a column to itself.
    pub(super) is_own: bool,
}

pub(super) fn is_no_value(text: &str) -> bool {
    NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(text))
}

impl<'d> ValueReader<'d> {
    pub(super) fn new(document: &'d Document, marks: Marks) -> Self {
        Self {
            document,
            tables: HashMap::new(),
            globe: Globe::of(document),
            marks,
            is_own: false,
        }
    }

    /// The value of a cell in a field's column, with the one of `fields` that it turns out to be for.
    pub(super) fn field<'f>(
        &mut self,
        text: &str,
        content: Content,
        field: &'f SheetField,
        fields: &'f [SheetField],
        kind: Option<EntryKind>,
    ) -> Result<(&'f SheetField, Value), Fault> {
        if !self.is_own
            && is_among(&field.name, &[ARRIVES_TURN, LEAVES_TURN])
            && let Some(time) = self.as_time(text)
        {
            return self.field(&time, Content::Text, field, fields, kind);
        }
        let own = kind.and_then(|kind| field.in_kind(kind));
        let own = own.unwrap_or(field.lowest());
        let read = self.read(text, content, own);
        if read
            .as_ref()
            .is_ok_and(|value| !self.is_unknown(value, own))
        {
            return read.map(|value| (field, value));
        }
        let others = ALTERNATIVES
            .iter()
            .filter(|(keys, _)| is_among(&field.name, &[keys]));
        let others = others
            .filter_map(|(_, keys)| fields.iter().find(|other| is_among(&other.name, &[keys])));
        for other in others {
            let is_figure = !text.contains(char::is_alphabetic);
            match self.read(text, content, other.lowest()) {
                Ok(value) if !self.is_unknown(&value, other.lowest()) => {
                    return Ok((other, value));
                }
                Err(fault) if read.is_ok() && is_figure => return Err(fault),
                _ => {}
            }
        }
        read.map(|value| (field, value))
    }

    /// `1330` or `13.30` as `13:30`, if the scenario has a clock and can have no such turn.
    fn as_time(&self, text: &str) -> Option<String> {
        let merged = self.document.merged();
        let (hours, minutes) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let is_turn = |turn: u64| {
            merged[SCENARIO.end].is_null() && Some(turn) <= merged[SCENARIO.turns].as_u64()
        };
        let (hours, minutes) = (hours.strip_suffix('.').unwrap_or(hours), minutes);
        let is_time = hours.parse::<u8>().is_ok_and(|hours| hours < 24)
            && minutes.parse::<u8>().is_ok_and(|minutes| minutes < 60);
        (is_time && !merged[SCENARIO.start].is_null() && !text.parse().is_ok_and(is_turn))
            .then(|| format!("{hours}:{minutes}"))
    }

    /// One of the two numbers of a position.
    pub(super) fn half(
        &mut self,
        text: &str,
        content: Content,
        role: &Role,
        at: &SheetField,
    ) -> Result<Value, Fault> {
        match (role.degrees(), &at.lowest().kind, content) {
            (Some(_), ..) if self.globe.is_none() => {
                Err("is in degrees, and the map does not know where on Earth it is; import geography first".to_owned())
            }
            (Some(axis), _, Content::Number(number)) => axis.degrees(&number.to_string()).map(Value::from),
            (Some(axis), ..) => axis.degrees(text).map(Value::from),
            (None, FieldKind::Numbers(_), _) => self.read(text, content, at.lowest().member()),
            (None, ..) => Err("is half of a position, and this map has named places".to_owned()),
        }
    }

    /// The position that two [halves](Self::half) make, the first of which has `role`.
    pub(super) fn position(&self, [x, y]: [Value; 2], role: &Role) -> Result<Value, Fault> {
        let (Some(_), Some(globe), Some(longitude), Some(latitude)) =
            (role.degrees(), &self.globe, x.as_f64(), y.as_f64())
        else {
            return Ok(json!([x, y]));
        };
        let position = globe.position(LonLat {
            longitude,
            latitude,
        });
        position.ok_or_else(|| format!("is off the map, at latitude {latitude}"))
    }

    /// Whether a value refers to an entry that the scenario does not have.
    pub(super) fn is_unknown(&mut self, value: &Value, field: &'static Field) -> bool {
        let table = self.table(field).zip(value.as_str());
        table.is_some_and(|(table, id)| table.existing.get(id).is_none())
    }

    /// The table whose ids a field holds.
    fn table(&mut self, field: &'static Field) -> Option<&Catalogue<'d>> {
        let path = field.refers_to.as_ref()?;
        let open = || Catalogue::new(self.document, path.clone());
        Some(self.tables.entry(path).or_insert_with(open))
    }

    fn read(
        &mut self,
        text: &str,
        content: Content,
        field: &'static Field,
    ) -> Result<Value, Fault> {
        match field.kind {
            FieldKind::Choice => choice(text, &field.choices),
            FieldKind::Text(TextKind::Clock) => clock(text, content).map(Value::from),
            FieldKind::Text(_) | FieldKind::Asset => Ok(text.into()),
            FieldKind::Color => color(text).map(Value::from),
            FieldKind::Reference => {
                let found = self.table(field).and_then(|table| table.find(text));
                Ok(found.as_deref().unwrap_or(text).into())
            }
            FieldKind::Number => self.number(text, content, field),
            FieldKind::Switch => truth(text, content).map(Value::from),
            FieldKind::Numbers(_) | FieldKind::List => match content {
                Content::Moment(_) => Err(MOMENT.to_owned()),
                _ if field.position == Some(PositionKind::Hex) => self.hex(text, content, field),
                _ => self.list(text, field),
            },
            _ => (serde_json::from_str(text).ok().filter(Value::is_object))
                .ok_or_else(|| r#"is not a table, such as {"key": 1}"#.to_owned()),
        }
    }

    fn number(&self, text: &str, content: Content, field: &Field) -> Result<Value, Fault> {
        let unit = field.unit.as_deref().unwrap_or_default();
        let is_whole = field.is_whole;
        let number = match content {
            Content::Number(number) => number,
            Content::Percent(percent) if unit == "%" => percent,
            Content::Percent(_) => return Err("is a percentage, and the field is not".to_owned()),
            Content::Moment(_) => return Err(MOMENT.to_owned()),
            _ => {
                let digits = plain(text.strip_suffix(unit).unwrap_or(text).trim());
                let mark = self.marks.shown.or(self.marks.usual.filter(|_| !is_whole));
                // Nobody writes one man as 1,000, but a column may show three decimals.
                if let Some(mark) =
                    mark.filter(|&mark| is_whole && number::is_doubtful(&digits, mark))
                {
                    return Err(format!(
                        "may be thousands, but other numbers here have `{mark}` as their decimal mark; write it without the mark"
                    ));
                }
                number::parse(&digits, mark, is_whole).map_err(|fault| match fault {
                    NotANumber::Unreadable => "is not a number",
                    NotANumber::Ambiguous => "may be thousands or a fraction; write it without the mark, or with a fourth decimal",
                })?
            }
        };
        match (field.least, field.most) {
            _ if is_whole && number.fract() != 0.0 => Err("is not a whole number".to_owned()),
            (Some(least), _) if number < least => Err(format!("is less than {least}")),
            (_, Some(most)) if number > most => Err(format!("is more than {most}")),
            _ if number == number as i64 as f64 => Ok((number as i64).into()),
            _ => Ok(number.into()),
        }
    }

    /// A hex's printed number, or else its column and row from 0: in brackets, or parted by a comma
    /// or a semicolon.
    fn hex(&mut self, text: &str, content: Content, field: &'static Field) -> Result<Value, Fault> {
        let typed = match content {
            Content::Number(number) => number.to_string(),
            // 12.00 is a hex of row 0, and 1204.00 is a whole number.
            _ => (number::ordinal(text))
                .filter(|digits| !text.contains(',') && (digits.len() > 2 || text.ends_with(".0")))
                .unwrap_or_else(|| plain(text)),
        };
        let is_word = typed.chars().all(char::is_alphanumeric);
        let Some(numbers) = self.document.hex_numbers().filter(HexNumbers::are_printed) else {
            let fault =
                "is not a position such as [3, 4], and the map has no [numbering] to read it by";
            return if is_word {
                Err(fault.to_owned())
            } else {
                self.list(text, field)
            };
        };
        let read = numbers.read(&numbers.with_zeros(&typed));
        let pair = self.list(text, field).ok().filter(|_| !is_word);
        let has_zeros = typed
            .split(' ')
            .any(|part| part.len() > 1 && part.starts_with('0'));
        let row = typed
            .split_once('.')
            .filter(|(column, _)| column.parse::<u32>().is_ok());
        match (read, pair) {
            (Ok(hex), Some(pair)) if !has_zeros && json!(hex) != pair => Err(format!(
                "may be the hex {}, or a column and row from 0; write it so, or else in brackets",
                numbers.label(hex)
            )),
            (Err(_), Some(pair)) if !has_zeros || typed.contains([',', ';']) => Ok(pair),
            // A spreadsheet makes 12.1 of 12.10.
            (Ok(_), _) if row.is_some_and(|(_, row)| row.len() < numbers.digits()) => {
                Err("may have lost a zero to the spreadsheet; write it with no dot".to_owned())
            }
            (read, _) => read.map(|hex| json!(hex)).map_err(|refusal| refusal.fault),
        }
    }

    /// Takes `[45, 10]`, `45, 10`, `45 10` and `45,5; 10`.
    fn list(&mut self, text: &str, field: &'static Field) -> Result<Value, Fault> {
        let item = field.member();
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
            let is_text = matches!(
                item.kind,
                FieldKind::Text(_) | FieldKind::Choice | FieldKind::Reference
            );
            let separators = [";", ", ", ",", if is_text { "," } else { " " }];
            let separator = separators
                .into_iter()
                .find(|separator| text.contains(separator))
                .unwrap_or(";");
            let parts = text
                .split(separator)
                .map(str::trim)
                .filter(|part| !part.is_empty());
            parts
                .map(|part| self.read(part, Content::Text, item))
                .collect()
        };
        let items = items.map_err(|fault| format!("has a part that {fault}"))?;
        match field.length.clone().into_inner() {
            (least, _) if items.len() < least => Err(format!("has fewer than {least} parts")),
            (_, most) if items.len() > most => Err(format!("has more than {most} parts")),
            _ => Ok(items.into()),
        }
    }
}

fn color(text: &str) -> Result<String, Fault> {
    let color = format!("#{}", text.trim_start_matches('#'));
    let checked = Color::try_from(color.clone()).map(|_| color);
    checked.map_err(|_| "is not a colour, such as #b22222".to_owned())
}

fn truth(text: &str, content: Content) -> Result<bool, Fault> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match content {
        Content::Truth(truth) => Ok(truth),
        _ if is_one_of(&YES) || is_one_of(&NO) => Ok(is_one_of(&YES)),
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

fn choice(text: &str, choices: &[Choice]) -> Result<Value, Fault> {
    let respelt = |text: &str| {
        SPELLINGS
            .iter()
            .fold(squeezed(text), |text, (from, to)| text.replace(from, to))
    };
    let typed = respelt(text);
    let words = || choices.iter().map(|choice| choice.word.as_str());
    let found = words().find(|word| respelt(word) == typed).map(Value::from);
    found.ok_or_else(|| format!("is not one of {}", Vec::from_iter(words()).join(", ")))
}
