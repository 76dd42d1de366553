//! Keeps text as typed on its way through a spreadsheet.
//!
//! A spreadsheet runs `=1+1` in a CSV file, drops the zeros of `007` and makes a date of `2/7`, and
//! an import trims spaces. An apostrophe in front stops all that, and is taken off again by the import of an own
//! sheet. Text that would lose an apostrophe of its own gets a second.

use super::cell::is_error;
use crate::names::plain;

/// The words that a number, a sum of money, a date or a time may have among its digits.
const FIGURE_WORDS: &str = "e a p am pm t z h r kr zl kc ft chf eur usd gbp de";
/// A spreadsheet knows them by their first three letters or more, in its own language.
const CALENDAR_WORDS: &str = "january february march april may june july august september october \
    november december monday tuesday wednesday thursday friday saturday sunday janvier fevrier mars \
    avril mai juin juillet aout septembre octobre novembre decembre januar februar marz mrz juni \
    juli oktober dezember enero febrero marzo abril mayo junio julio agosto septiembre octubre \
    noviembre diciembre gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre";
const CALENDAR_SIGNS: &str = "年月日時时分秒년월일";
const TRUTHS: &str = "true false vrai faux wahr falsch verdadero vero falso";

/// The cell for a table with no keys, such as a commander with nothing but defaults.
pub(super) const EMPTY_TABLE: &str = "{}";

/// Whether an import would change the text.
fn is_fragile(text: &str) -> bool {
    text.is_empty() || text.trim() != text || text == EMPTY_TABLE
}

/// Whether a spreadsheet would take it from CSV as anything but text. What is a number or a date
/// differs from country to country, so anything that is all digits, marks and such words counts.
fn is_live(text: &str) -> bool {
    let is_in_figure = |word: &str| {
        let lower = plain(word);
        let is_start = |name: &str| lower.len() >= 3 && name.starts_with(&lower);
        FIGURE_WORDS.split(' ').any(|other| other == lower)
            || CALENDAR_WORDS.split(' ').any(is_start)
            || word.chars().all(|sign| CALENDAR_SIGNS.contains(sign))
    };
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    text.starts_with(['=', '+', '-', '@'])
        || is_error(text)
        || TRUTHS
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(text))
        || (text.contains(char::is_numeric)
            && words.all(|word| word.is_empty() || is_in_figure(word)))
}

/// The text behind the guard, if the cell has one.
pub(super) fn behind(cell: &str) -> Option<&str> {
    let text = cell.strip_prefix('\'')?;
    let bare = text.trim_start_matches('\'');
    (is_fragile(bare) || is_live(bare)).then_some(text)
}

/// The cell for a text. A cell of XLSX is marked as text, so there nothing is live.
pub(super) fn guarded(text: &str, can_be_live: bool) -> String {
    let needs_guard = is_fragile(text) || behind(text).is_some() || (can_be_live && is_live(text));
    if needs_guard {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
