//! Number formats, which decide what a spreadsheet shows for the value that a cell stores.

use std::collections::HashMap;

use sandtable_model::systems::vlb::Time;
use ssfmt::ast::{DatePart, FormatPart, FractionDenom};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::sheet::cell::{Cell, Content};
use crate::sheet::number;

/// Excel counts days from 1900 or 1904, and has no date after the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_957_004.0;
/// A spreadsheet keeps 15 digits, so no format shows more of a larger number.
const LARGEST: f64 = 1e15;
/// In bytes. Excel allows 255 characters.
const LONGEST_CODE: usize = 1_020;
const MINUTES_A_DAY: f64 = 1_440.0;

/// The formats of an XLSX or XLS workbook, whose cells each name a style.
pub(super) struct Formats {
    /// The id of each style's format.
    styles: Vec<u32>,
    /// One that is not here is General.
    by_id: HashMap<u32, NumberFormat>,
    options: FormatOptions,
}

impl Formats {
    /// `codes` are those that the workbook spells out, by their ids.
    pub(super) fn new(styles: Vec<u32>, codes: &HashMap<u32, String>, is_1904: bool) -> Self {
        let mut ids = styles.clone();
        ids.sort_unstable();
        ids.dedup();
        let parsed = |id: u32| {
            let code = codes.get(&id).map(String::as_str).or(built_in(id))?;
            let uncoloured = code.split_once(']').map_or(code, |(_, rest)| rest);
            let is_plain = uncoloured.trim().eq_ignore_ascii_case("general") || code == "@";
            let code = Some(code).filter(|code| !is_plain && code.len() <= LONGEST_CODE)?;
            Some((id, NumberFormat::parse(code).ok().filter(is_sound)?))
        };
        let date_system = if is_1904 {
            DateSystem::Date1904
        } else {
            DateSystem::Date1900
        };
        Self {
            styles,
            by_id: ids.into_iter().filter_map(parsed).collect(),
            options: FormatOptions {
                date_system,
                ..FormatOptions::default()
            },
        }
    }

    fn of(&self, style: usize) -> Option<&NumberFormat> {
        self.by_id.get(self.styles.get(style)?)
    }

    pub(super) fn number(&self, stored: f64, style: usize) -> Cell {
        let can_show = |format: &&NumberFormat| {
            stored.abs() < LARGEST && (!format.is_date_format() || DAYS.contains(&stored))
        };
        let Some(format) = self.of(style).filter(can_show) else {
            return general(stored);
        };
        let shown = format.format(stored, &self.options);
        let shown = shown.trim();
        if format.is_date_format() {
            moment(shown, Some(stored))
        } else if format.is_percentage() && shown.contains('%') {
            percentage(shown, stored)
        } else {
            figure(shown, stored)
        }
    }

    /// A format may put words around a text, as `@" Brigade"` does, or hide it.
    pub(super) fn text(&self, stored: &str, style: usize) -> Cell {
        let sections = self.of(style).map_or(&[][..], NumberFormat::sections);
        let for_text = sections.last().filter(|_| !stored.is_empty());
        let for_text = for_text.filter(|last| sections.len() == 4 || last.has_text_placeholder());
        let Some(section) = for_text else {
            return Cell::text(stored);
        };
        let mut stored = Some(stored);
        let parts = section.parts.iter().filter_map(|part| match part {
            FormatPart::TextPlaceholder => stored.take(),
            FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => Some(text.as_str()),
            _ => None,
        });
        Cell::text(parts.collect::<String>())
    }
}

/// Whether Excel would allow a format. `ssfmt` overflows or divides by zero on one that is not.
fn is_sound(format: &NumberFormat) -> bool {
    let mut parts = format.sections().iter().flat_map(|section| &section.parts);
    !parts.any(|part| {
        matches!(
            part,
            FormatPart::DatePart(DatePart::SubSecond(4..))
                | FormatPart::Fraction {
                    denominator: FractionDenom::Fixed(0),
                    ..
                }
        )
    })
}

/// The code that an id stands for unless the workbook says otherwise. Where that depends on the
/// reader's country, a date is given in the international way and money without its sign.
fn built_in(id: u32) -> Option<&'static str> {
    match id {
        14 | 27..=31 | 34..=36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd hh:mm"),
        32 => Some("h:mm"),
        33 => Some("h:mm:ss"),
        5 | 6 | 41 | 42 => Some("#,##0"),
        7 | 8 | 43 | 44 => Some("#,##0.00"),
        _ => ssfmt::format_code_from_id(id),
    }
}

/// A number with no format.
pub(super) fn general(stored: f64) -> Cell {
    let shown = number::to_spreadsheet_digits(stored).to_string();
    Cell::new(shown, Content::Number(stored))
}

pub(super) fn figure(shown: &str, stored: f64) -> Cell {
    Cell::new(shown, Content::Number(rounded_as(shown, stored)))
}

pub(super) fn percentage(shown: &str, stored: f64) -> Cell {
    Cell::new(shown, Content::Percent(rounded_as(shown, stored * 100.0)))
}

/// A date or a time. Less than one of `days` is a time of day.
pub(super) fn moment(shown: &str, days: Option<f64>) -> Cell {
    let days = days.filter(|days| (0.0..1.0).contains(days));
    let time = days.map(|days| Time((days * MINUTES_A_DAY).round() as u32 * 60));
    Cell::new(shown, Content::Moment(time))
}

/// The number with only the digits that are shown, whatever marks and words stand among them. A
/// fraction, or a number in thousands, has other digits and stays as it is.
fn rounded_as(shown: &str, stored: f64) -> f64 {
    let digits: String = shown.chars().filter(char::is_ascii_digit).collect();
    let Ok(digits) = digits.parse::<f64>() else {
        return stored;
    };
    let mut scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(20);
    let scale = scales.find(|scale| (stored.abs() * scale - digits).abs() <= 0.500_001);
    scale.map_or(stored, |scale| (digits / scale).copysign(stored))
}

#[cfg(test)]
mod tests {
    use super::{Content, Formats, rounded_as};

    fn formats(code: &str) -> Formats {
        Formats::new(vec![164], &[(164, code.to_owned())].into(), false)
    }

    #[test]
    fn a_code_decides_what_is_shown() {
        for (code, stored, shown, content) in [
            ("0.0%", 0.125, "12.5%", Content::Percent(12.5)),
            ("0\"%\"", 35.0, "35%", Content::Number(35.0)),
            ("0\" men\"", 640.0, "640 men", Content::Number(640.0)),
            (
                "_(* #,##0_);_(* (#,##0);_(* \"-\"_);_(@_)",
                1149.0,
                "1,149",
                Content::Number(1149.0),
            ),
            ("[$-409]d\\-mmm;@", 46_060.0, "7-Feb", Content::Moment(None)),
            ("# ?/?", 1.5, "1 1/2", Content::Number(1.5)),
            ("[Red]General", 0.125, "0.125", Content::Number(0.125)),
        ] {
            let cell = formats(code).number(stored, 0);
            assert_eq!((&*cell.text, cell.content), (shown, content), "{code}");
        }
    }

    #[test]
    fn no_code_makes_a_number_other_than_finite() {
        let parts: Vec<_> =
            "0|#|?|.|,|%|/|;|E+|ss|h|mm|[h]|yyyy|AM/PM|B2|\"é\"|é|\\|_|*|@|[<1]|[$€-407]|[|9| |\
            000000000000|General|99999999999"
                .split('|')
                .collect();
        let mut seed = 1645_u64;
        let mut part = || {
            seed = (seed * 1_103_515_245 + 12_345) % (1 << 31);
            parts[(seed >> 8) as usize % parts.len()]
        };
        for length in (1..8).cycle().take(30_000) {
            let code: String = (0..length).map(|_| part()).collect();
            let formats = formats(&code);
            for stored in [0.0, -0.999_999, 1e-300, 60.5, 2_957_003.9, -9.9e14] {
                if let Content::Number(read) = formats.number(stored, 0).content {
                    assert!(read.is_finite(), "{code}");
                }
            }
        }
    }

    #[test]
    fn a_number_has_the_digits_that_are_shown() {
        for (shown, stored, read) in [
            ("640", 640.4, 640.0),
            ("3", 2.5, 3.0),
            ("1.149,50 €", 1149.499, 1149.5),
            ("(0.13)", -0.125, -0.13),
            ("0304", 304.0, 304.0),
            ("1 1/2", 1.5, 1.5),
            ("12k", 12_345.0, 12_345.0),
            ("-", 0.0, 0.0),
        ] {
            assert_eq!(rounded_as(shown, stored), read, "{shown}");
        }
    }
}
