//! Reads CSV and its kin, whatever separates the cells.

use super::extent::{COLUMNS, Extent};
use super::header::{SEARCHED_ROWS, Vocabulary};
use super::{Row, Sheet};
use crate::{ImportError, Options};

/// The commonest is last, since the last of equals is chosen.
const SEPARATORS: [u8; 5] = *b":|\t;,";

impl Sheet {
    pub(crate) fn from_text(text: &str, options: &Options) -> Result<Self, ImportError> {
        let vocabulary = Vocabulary::new(options);
        let likeness = |&separator: &u8| {
            let top: Vec<_> = rows(text, separator).take(SEARCHED_ROWS).collect();
            vocabulary.find(&top).map(|(likeness, _)| likeness)
        };
        let separator = SEPARATORS.into_iter().max_by_key(likeness).unwrap_or(b',');
        let mut extent = Extent::default();
        let admitted =
            |(row, count): (Row, _)| extent.grow(count, row.cells.len(), 0).map(|()| row);
        let rows = rows(text, separator).zip(1..).map(admitted);
        let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
        let header = vocabulary.find(&rows).map(|(_, index)| index);
        if let Some(header) = header {
            check_quotes(text, &rows)?;
            check_widths(&rows[header..], separator)?;
        }
        let decimal_mark = match separator {
            b',' => Some('.'),
            _ => None,
        };
        Ok(Self {
            decimal_mark,
            ..Self::below(rows, header)?
        })
    }
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    // The reader passes over empty lines, which a spreadsheet numbers.
    let mut number = 0;
    // Text in memory, with rows of any length, gives the reader nothing to fail on.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(move |record| {
        let start = record.position().map_or(0, |it| it.byte() as usize);
        let is_in_crlf = text[..start].ends_with('\r') && text[start..].starts_with('\n');
        let breaks = text[start..]
            .bytes()
            .take_while(|it| matches!(it, b'\r' | b'\n'));
        number += 1 + breaks.filter(|&it| it == b'\n').count() - usize::from(is_in_crlf);
        Row {
            number,
            cells: record.iter().take(COLUMNS).map(str::to_owned).collect(),
        }
    });
    rows.filter(|row| row.filled() > 0)
}

/// A quote that is never closed swallows every row after it.
fn check_quotes(text: &str, rows: &[Row]) -> Result<(), ImportError> {
    let is_swollen = |row: &&Row| {
        let last = row.cells.last().map_or("", String::as_str);
        last.contains('\n') && !text.trim_end().ends_with('"')
    };
    match rows.last().filter(is_swollen) {
        Some(row) => Err(ImportError::content(format_args!(
            "row {} opens a quotation mark that is never closed",
            row.number
        ))),
        None => Ok(()),
    }
}

/// A separator inside a name moves every cell after it into the wrong column.
fn check_widths(table: &[Row], separator: u8) -> Result<(), ImportError> {
    let width = table.first().map_or(0, |header| header.cells.len());
    let overflows = |row: &&Row| row.cells.iter().skip(width).any(|it| !it.trim().is_empty());
    match table.iter().find(overflows) {
        Some(row) => Err(ImportError::content(format_args!(
            "row {} has {} cells, and the header {width}; put quotation marks around a cell that \
             holds {:?}, or give the extra column a header",
            row.number,
            row.cells.len(),
            char::from(separator),
        ))),
        None => Ok(()),
    }
}
