//! Cells and rows, as a spreadsheet shows them.

use std::sync::Arc;

use sandtable_model::systems::vlb::Time;

/// What a spreadsheet shows for a formula that fails. LibreOffice also has `Err:502` and the like.
const ERRORS: [&str; 17] = [
    NOT_AVAILABLE,
    "#DIV/0!",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#SPILL!",
    "#CALC!",
    "#BEZUG!",
    "#WERT!",
    "#ZAHL!",
    "#NV",
    "#NOM?",
    "#VALEUR!",
    "#¡REF!",
    "#¡VALOR!",
];
/// The error of a look-up that finds nothing, which people also write for "no value".
const NOT_AVAILABLE: &str = "#N/A";
pub(super) const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
pub(super) const LOWERED_DIGITS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
/// What people write for "the same as above".
const DITTOS: [&str; 11] = [
    "ditto", "dito", "do.", "idem", "〃", "\"", "''", "”", "“", "„", "″",
];

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    /// What the spreadsheet shows.
    pub(super) text: Box<str>,
    pub(super) content: Content,
    pub(super) strike: Strike,
    /// Whether it is a lower row of a merged range, and so a copy of the cell above.
    pub(super) is_merged: bool,
}

/// How much of a cell is struck through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Strike {
    #[default]
    None,
    /// The cell's text is the rest.
    Part,
    Whole,
}

/// What a cell's text stands for, so that no number or time depends on the workbook's language.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    Text,
    /// Rounded as it is shown.
    Number(f64),
    /// 35 for `35%`.
    Percent(f64),
    Truth(bool),
    /// A date, or with no date a time of day.
    Moment(Option<Time>),
    Error,
    /// `#N/A`.
    NotAvailable,
    /// A formula that has never been worked out, as a script writes it.
    NoResult,
    /// A formula of XLS with the result 0, which LibreOffice may save in place of a text.
    ZeroOrNoResult,
}

impl Content {
    pub(super) fn is_value(self) -> bool {
        !matches!(
            self,
            Self::Error | Self::NotAvailable | Self::NoResult | Self::ZeroOrNoResult
        )
    }
}

impl Cell {
    pub(super) fn new(text: impl Into<Box<str>>, content: Content) -> Self {
        let text = text.into();
        Self {
            text,
            content,
            ..Self::default()
        }
    }

    pub(super) fn text(text: impl Into<Box<str>>) -> Self {
        Self::new(text, Content::Text)
    }

    /// A cell of a text file, where only its spelling tells an error value.
    pub(super) fn plain(text: &str) -> Self {
        if is_error(text.trim()) {
            Self::error(text)
        } else {
            Self::text(text)
        }
    }

    pub(super) fn error(text: &str) -> Self {
        if text.trim().eq_ignore_ascii_case(NOT_AVAILABLE) {
            Self::new(text, Content::NotAvailable)
        } else {
            Self::new(text, Content::Error)
        }
    }

    pub(super) fn truth(truth: bool) -> Self {
        Self::new(if truth { "TRUE" } else { "FALSE" }, Content::Truth(truth))
    }

    pub(super) fn no_result() -> Self {
        Self::new("=…", Content::NoResult)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub(super) fn is_ditto(text: &str) -> bool {
    let text = text.trim();
    let spellings = [text, text.trim_end_matches('.')];
    (DITTOS.iter()).any(|ditto| {
        spellings
            .iter()
            .any(|text| ditto.eq_ignore_ascii_case(text))
    })
}

/// A figure without the raised digits that refer to footnotes.
pub(super) fn without_footnotes(figure: &str) -> String {
    figure.replace(RAISED_DIGITS, "").trim().to_owned()
}

pub(super) fn is_error(text: &str) -> bool {
    let is_code = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    text.starts_with('#') && ERRORS.iter().any(|error| error.eq_ignore_ascii_case(text))
        || text.strip_prefix("Err:").is_some_and(is_code)
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As a spreadsheet numbers it.
    pub(super) number: usize,
    /// It may end before the header does. The copies of a repeated row share theirs.
    pub(super) cells: Arc<Vec<Cell>>,
    pub(super) is_hidden: bool,
}

impl Row {
    pub(super) fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.text)
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }
}
