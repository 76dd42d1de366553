//! The number of each hex of one map, and the hex of each number.
//!
//! A *pair* is a hex written `[column, row]`, from 0. A *number* is what the map prints on it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::hex_rows::usual_width;
use super::{Hex, Layout, NumberStyle, Numbering};
use crate::{Field, PositionKind, limits};

/// What people put between a column and a row.
const SEPARATORS: [char; 3] = ['.', '-', '/'];

/// A map's [`Numbering`] with its layout and size, which together give every hex its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexNumbers {
    numbering: Numbering,
    layout: Layout,
    columns: usize,
    rows: usize,
}

/// Why what was typed is not the number of one hex. It reads as the rest of a sentence about that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
#[non_exhaustive]
pub struct NotAHex {
    /// What is wrong: "is not the number of a hex on the map".
    pub fault: String,
    /// What to do about it.
    pub help: String,
}

impl HexNumbers {
    pub(super) fn new(numbering: Numbering, layout: Layout, columns: usize, rows: usize) -> Self {
        Self {
            numbering,
            layout,
            columns,
            rows,
        }
    }

    /// Those of a map with these values in `map.toml`, unless it has no hexes or one is at fault.
    pub fn of_source(numbering: &Value, layout: &Value, rows: &Value) -> Option<Self> {
        let numbering = match numbering {
            Value::Null => Numbering::default(),
            table => Numbering::deserialize(table).ok()?,
        };
        let (layout, rows) = (Layout::deserialize(layout).ok()?, rows.as_array()?);
        let columns = usual_width(rows.iter().filter_map(Value::as_str))?;
        let is_sound = numbering.is_in_range() && columns.max(rows.len()) <= limits::HEXES_A_SIDE;
        is_sound.then(|| Self::new(numbering, layout, columns, rows.len()))
    }

    /// Whether the map prints numbers of its own, and not pairs or nothing.
    pub fn are_printed(&self) -> bool {
        !matches!(
            self.numbering.style,
            NumberStyle::Plain | NumberStyle::Hidden
        )
    }

    fn holds(&self, hex: Hex) -> bool {
        let is_below = |index: i32, count| usize::try_from(index).is_ok_and(|index| index < count);
        is_below(hex.column, self.columns) && is_below(hex.row, self.rows)
    }

    /// The digits of a column's number, and of a row's.
    pub fn digits(&self) -> usize {
        let first = self.numbering.first_column.max(self.numbering.first_row);
        let highest = self.columns.max(self.rows).saturating_sub(1) + first as usize;
        highest.max(10).ilog10() as usize + 1
    }

    /// What is drawn on a hex.
    pub fn label(&self, hex: Hex) -> String {
        self.numbering.label(hex, self.layout, self.digits())
    }

    /// The parts of its label that stand for a hex's column and for its row.
    pub fn halves(&self, hex: Hex) -> [String; 2] {
        self.numbering.halves(hex, self.layout, self.digits())
    }

    /// A hex as a message names it: by its number if it has one, or else as a pair.
    pub fn describe(&self, hex: Hex) -> String {
        if self.are_printed() && self.holds(hex) {
            self.label(hex)
        } else {
            format!("[{}, {}]", hex.column, hex.row)
        }
    }

    /// A hex's number, if it has one that no other hex has.
    pub fn number(&self, hex: Hex) -> Option<String> {
        let label = (self.are_printed() && self.holds(hex)).then(|| self.label(hex))?;
        (self.read(&label) == Ok(hex)).then_some(label)
    }

    /// Where the hexes of the map begin and end, as a clause.
    pub fn range(&self) -> String {
        let [column, row] = [self.columns, self.rows].map(|count| count.max(1) as i32 - 1);
        let [first, last] = [Hex::new(0, 0), Hex::new(column, row)].map(|hex| self.describe(hex));
        format!("hexes run from {first} at the top left to {last}")
    }

    /// Digits with the zeros in front that a spreadsheet takes away: 0304 for 304.
    pub fn with_zeros(&self, digits: &str) -> String {
        let is_figure = digits.bytes().all(|byte| byte.is_ascii_digit());
        let width = if is_figure { 2 * self.digits() } else { 0 };
        format!("{digits:0>width$}")
    }

    /// The hex whose number a person has typed: in either case, with or without a space, dot or
    /// dash between column and row.
    pub fn read(&self, typed: &str) -> Result<Hex, NotAHex> {
        let refusal = |fault: &str, help: String| {
            let fault = fault.to_owned();
            Err(NotAHex { fault, help })
        };
        if !self.are_printed() {
            let help =
                "write its column and row from 0, or give `[numbering]` in map.toml a `style`";
            let fault = "is not a hex, since the map has no printed numbers";
            return refusal(fault, help.to_owned());
        }
        let text = typed.trim().to_ascii_uppercase();
        if let Some(Hex { column, row }) = Hex::from_key(text.trim_matches(['[', ']', '(', ')'])) {
            let help = format!(
                "write [{column}, {row}] to count from 0, or else the number with no comma; {}",
                self.range()
            );
            return refusal("may be a printed number, or a column and row from 0", help);
        }
        let mut found = self.labelled(&text);
        if found.is_empty() {
            found = self.parted(&text);
        }
        match found[..] {
            [hex] => Ok(hex),
            [] => refusal("is not the number of a hex on the map", self.range()),
            [first, second, ..] => {
                let pair = |hex: Hex| format!("[{}, {}]", hex.column, hex.row);
                let (first, second) = (pair(first), pair(second));
                let help = format!("write {first} or {second}, or change `[numbering]`");
                refusal("is the number of more than one hex", help)
            }
        }
    }

    /// As [`read`](Self::read), for text or an unquoted number in a file. Anything else is `None`.
    pub fn read_value(&self, value: &Value) -> Option<Result<Hex, NotAHex>> {
        let figure = match value {
            Value::String(text) => return Some(self.read(text)),
            Value::Number(figure) => figure.to_string(),
            _ => return None,
        };
        // By now 12.10 is 12.1, and a short figure is more likely one half of a pair.
        let is_whole = match figure.split_once('.') {
            Some((_, row)) => row.len() == self.digits(),
            None => figure.len() > self.digits(),
        };
        Some(self.read(&figure).and_then(|hex| {
            is_whole.then_some(hex).ok_or_else(|| NotAHex {
                fault: "may have lost a zero, since it has no quotes around it".to_owned(),
                help: format!("write all its digits in quotes, as \"{}\"", self.label(hex)),
            })
        }))
    }

    /// Puts its number in place of each pair in `value` that has one.
    pub fn print(&self, field: &Field, value: &mut Value) {
        if field.position == Some(PositionKind::Hex) {
            let hex = Hex::deserialize(&*value).ok();
            if let Some(number) = hex.and_then(|hex| self.number(hex)) {
                *value = json!(number);
            }
        } else if let Value::Array(items) = value {
            (items.iter_mut()).for_each(|item| self.print(field.member(), item));
        } else if let Value::Object(table) = value {
            for (key, value) in table {
                self.print(field.below(key).unwrap_or(Field::unknown()), value);
            }
        }
    }

    /// The hexes that have this very label.
    fn labelled(&self, text: &str) -> Vec<Hex> {
        // An odd count of digits cannot be halved, so it can only have lost a zero.
        let label = match text.len() % 2 {
            1 if self.numbering.style != NumberStyle::Letters => self.with_zeros(text),
            _ => text.to_owned(),
        };
        let cuts = (1..label.len()).filter_map(|cut| label.split_at_checked(cut));
        let hexes = cuts.flat_map(|(first, second)| self.with_parts(first, second));
        let mut hexes = Vec::from_iter(hexes.filter(|&hex| self.label(hex) == label));
        hexes.sort_unstable();
        hexes.dedup();
        hexes
    }

    /// The hexes whose column and row these are, once it is plain where one ends.
    fn parted(&self, text: &str) -> Vec<Hex> {
        let is_separator = |letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter);
        let end = match self.numbering.style {
            NumberStyle::Letters => text.find(|letter: char| !letter.is_ascii_alphabetic()),
            _ => text.find(is_separator),
        };
        let Some((first, second)) = end.map(|end| text.split_at(end)) else {
            return Vec::new();
        };
        let second = second.trim_start();
        let second = second.strip_prefix(SEPARATORS).unwrap_or(second);
        self.with_parts(first, second.trim_start()).collect()
    }

    /// The hexes whose number has these two parts, in the order in which they are printed.
    fn with_parts(&self, first: &str, second: &str) -> impl Iterator<Item = Hex> + use<'_> {
        let hexes = self.numbering.hexes_numbered(first, second, self.layout);
        hexes.filter(|&hex| self.holds(hex))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(numbering: Value, layout: &str, columns: usize, rows: usize) -> HexNumbers {
        let rows = json!(vec![". ".repeat(columns); rows]);
        HexNumbers::of_source(&numbering, &json!(layout), &rows).expect("a sound map")
    }

    #[test]
    fn a_number_is_read_as_people_type_it() {
        let digits = numbers(json!({"style": "column-row"}), "odd-q", 20, 20);
        for typed in ["0405", "405", " 04 05 ", "04.05", "4.5", "04-05", "4 / 5"] {
            assert_eq!(digits.read(typed), Ok(Hex::new(3, 4)), "{typed}");
        }
        for typed in [
            "45", "", "4,5", "[3, 4]", "D5", "2105", "004005", "4 5 6", "é5",
        ] {
            assert!(digits.read(typed).is_err(), "{typed}");
        }
        let letters = numbers(json!({"style": "letters"}), "odd-q", 30, 20);
        for typed in ["D5", "d5", "D 5", "d.05", "D-5", "D05"] {
            assert_eq!(letters.read(typed), Ok(Hex::new(3, 4)), "{typed}");
        }
        assert_eq!(letters.read("bb1"), Ok(Hex::new(27, 0)));
        for typed in ["AB1", "EE1", "D", "5", "D0", "0405", "5D", "D99999999999"] {
            assert!(letters.read(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_figure_that_may_have_lost_a_zero_is_refused() {
        let numbering = json!({"style": "column-row", "first_column": 0, "first_row": 0});
        let small = numbers(numbering.clone(), "odd-q", 20, 20);
        let read = |value: Value| small.read_value(&value).and_then(Result::ok);
        assert_eq!(read(json!(1204)), Some(Hex::new(12, 4)));
        assert_eq!(read(json!(12.04)), Some(Hex::new(12, 4)));
        assert_eq!([read(json!(12.1)), read(json!(4))], [None, None]);
        // 001204 and 012004 are both on this map.
        assert!(numbers(numbering, "odd-q", 300, 300).read("1204").is_err());
    }

    #[test]
    fn every_label_is_read_as_its_own_hex_or_refused_as_that_of_two() {
        let firsts = [(0, 0), (1, 1), (7, 2), (96, 96)];
        for style in ["column-row", "row-column", "letters"] {
            for layout in ["odd-q", "even-q", "odd-r", "even-r"] {
                for choice in 0..24 {
                    let (column, row) = firsts[choice % 4];
                    let numbering = json!({
                        "style": style, "first_column": column, "first_row": row,
                        "rows_up": choice / 4 % 2 == 1, "stagger_offset": choice as i32 / 8 - 1,
                    });
                    let map = numbers(numbering, layout, 4, 4);
                    let hexes = || (0..16).map(|cell| Hex::new(cell % 4, cell / 4));
                    for hex in hexes() {
                        let label = map.label(hex);
                        let sharers = hexes().filter(|&other| map.label(other) == label).count();
                        let read = map.read(&label).ok();
                        assert_eq!(read, (sharers == 1).then_some(hex), "{label} in {map:?}");
                    }
                }
            }
        }
    }
}
