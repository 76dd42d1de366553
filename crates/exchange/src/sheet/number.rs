//! Numbers as people and spreadsheets write them: `1149`, `1,149`, `1 149`, `12,5`, `1.149,5`.

use crate::names::plain;

/// Why a cell gives no number.
#[derive(Debug, PartialEq)]
pub(super) enum NotANumber {
    Unreadable,
    /// It has one mark before three digits, and nothing says which kind of mark that is.
    Ambiguous,
}

/// The decimal mark, if the text shows beyond doubt which it is.
pub(super) fn decimal_mark(text: &str) -> Option<char> {
    let other = |mark| if mark == '.' { ',' } else { '.' };
    let at = text.rfind(['.', ','])?;
    let (whole, mark, decimals) = (
        &text[..at],
        char::from(text.as_bytes()[at]),
        &text[at + 1..],
    );
    let whole = whole.trim_start_matches(['-', '+']);
    if whole.contains(mark) {
        return Some(other(mark));
    }
    let may_be_thousands = decimals.len() == 3
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && whole
            .bytes()
            .chain(decimals.bytes())
            .all(|byte| byte.is_ascii_digit());
    (!may_be_thousands).then_some(mark)
}

/// Whether a number has a mark that may be for thousands or for decimals.
pub(super) fn is_doubtful(text: &str, mark: char) -> bool {
    text.contains(mark) && decimal_mark(text).is_none()
}

/// `usual_mark` is the decimal mark of the rest of the sheet. Without one, a doubtful mark in a
/// whole number can only part the thousands.
pub(super) fn parse(
    text: &str,
    usual_mark: Option<char>,
    is_whole: bool,
) -> Result<f64, NotANumber> {
    let text = text.replace('\u{2212}', "-");
    let mark = match decimal_mark(&text).or(usual_mark) {
        None if !is_whole && text.contains(['.', ',']) => return Err(NotANumber::Ambiguous),
        mark => mark,
    };
    let split = mark.and_then(|mark| text.rsplit_once(mark));
    let (whole, decimals) = split.unwrap_or((&text, ""));
    let groups: Vec<_> = whole
        .split(|c: char| c.is_whitespace() || ".,'’".contains(c))
        .collect();
    if groups[1..].iter().any(|group| group.len() != 3) {
        return Err(NotANumber::Unreadable);
    }
    let point = if split.is_some() { "." } else { "" };
    let number = format!("{}{point}{decimals}", groups.concat()).parse::<f64>();
    number
        .ok()
        .filter(|number| number.is_finite())
        .ok_or(NotANumber::Unreadable)
}

/// The plain digits of a cell that numbers something, which a program may have written as `1.0`.
/// A label such as `1.10` or `1E2` is left alone.
pub(super) fn ordinal(cell: &str) -> Option<String> {
    let text = plain(cell).replace(',', ".");
    let is_number = text.ends_with(".0") || text.ends_with(".00") || text.contains("e+");
    let number = text
        .parse::<f64>()
        .ok()
        .filter(|number| is_number && number.fract() == 0.0);
    let digits = number.map_or(text, |number| number.to_string());
    digits.parse::<u32>().is_ok().then_some(digits)
}

/// A number that [`parse`] cannot mistake: a fourth decimal keeps 1.125 from being 1,125.
pub(super) fn written(number: f64) -> String {
    let text = number.to_string();
    if is_doubtful(&text, '.') {
        text + "0"
    } else {
        text
    }
}

/// A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3.
pub(super) fn to_spreadsheet_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::{NotANumber, parse};

    #[test]
    fn marks_are_read_as_they_were_meant() {
        let plain = [
            ("12,5", 12.5),
            ("0,125", 0.125),
            ("1.149,5", 1149.5),
            ("1,149.5", 1149.5),
        ];
        let more = [
            ("1 149", 1149.0),
            ("1'149", 1149.0),
            ("1.000.000", 1e6),
            ("1.2E+03", 1200.0),
            ("1.7e1", 17.0),
        ];
        for (text, number) in plain.into_iter().chain(more) {
            assert_eq!(parse(text, None, false), Ok(number), "{text}");
        }
        assert_eq!(parse("1.149", None, true), Ok(1149.0));
        assert_eq!(parse("1,149", Some(','), false), Ok(1.149));
        assert_eq!(parse("1,149", Some('.'), false), Ok(1149.0));
        assert_eq!(parse("1,149", None, false), Err(NotANumber::Ambiguous));
        for text in ["1,2,3", "12 5", "nan", "inf", "many"] {
            assert_eq!(
                parse(text, None, false),
                Err(NotANumber::Unreadable),
                "{text}"
            );
        }
    }
}
