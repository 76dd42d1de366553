//! Reads CSV and its kin, whatever separates the cells.

use std::ops::Range;
use std::sync::Arc;

use super::Sheet;
use super::cell::{Cell, Row};
use super::extent::{COLUMNS, Extent};
use super::header::{SEARCHED_ROWS, Vocabulary};
use super::page::Page;
use crate::{ImportError, Options};

/// The commonest is last, since the last of equals is chosen.
const SEPARATORS: [u8; 5] = *b":|\t;,";
const BREAKS: [char; 2] = ['\r', '\n'];

impl Sheet {
    pub(crate) fn from_text(text: &str, options: &Options) -> Result<Self, ImportError> {
        let vocabulary = Vocabulary::new(options);
        let likeness = |&separator: &u8| {
            let top: Vec<_> = rows(text, separator).take(SEARCHED_ROWS).collect();
            vocabulary.find(&top).map(|(likeness, _)| likeness)
        };
        let separator = SEPARATORS.into_iter().max_by_key(likeness).unwrap_or(b',');
        let has_far_cells = survey(text, separator)?;
        let rows: Vec<_> = rows(text, separator).collect();
        let header = vocabulary.find(&rows).map(|(_, index)| index);
        let header = header.ok_or_else(|| ImportError::content("the file is empty"))?;
        check_quotes(text, separator, rows[header].cells.len())?;
        check_widths(&rows[header..], separator)?;
        let page = Page {
            has_far_cells,
            ..Page::below(rows, header, &[], &vocabulary, options)
        };
        Ok(Self {
            decimal_mark: (separator == b',').then_some('.'),
            ..Self::of(vec![page], false)
        })
    }
}

/// Text in memory, with rows of any length, gives it nothing to fail on.
fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}

/// Refuses a vast sheet before any of it is kept. Returns whether it has cells too far right.
fn survey(text: &str, separator: u8) -> Result<bool, ImportError> {
    let (mut reader, mut record) = (reader(text, separator), csv::ByteRecord::new());
    let (mut extent, mut rows, mut has_far_cells) = (Extent::default(), 0, false);
    let is_filled = |bytes: &[u8]| !bytes.trim_ascii().is_empty();
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        if is_filled(record.as_slice()) {
            rows += 1;
            extent.grow(rows, record.len().min(COLUMNS), 0)?;
            has_far_cells |= record.len() > COLUMNS && record.iter().skip(COLUMNS).any(is_filled);
        }
    }
    Ok(has_far_cells)
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    // The reader passes over empty lines, which a spreadsheet numbers.
    let mut number = 0;
    let records = reader(text, separator).into_records().flatten();
    let rows = records.map(move |record| {
        let start = record.position().map_or(0, |place| place.byte() as usize);
        let is_in_crlf = text[..start].ends_with('\r') && text[start..].starts_with('\n');
        let breaks = text[start..]
            .bytes()
            .take_while(|byte| matches!(byte, b'\r' | b'\n'));
        number += 1 + breaks.filter(|&byte| byte == b'\n').count() - usize::from(is_in_crlf);
        Row {
            number,
            cells: Arc::new(record.iter().take(COLUMNS).map(Cell::plain).collect()),
            is_hidden: false,
        }
    });
    rows.filter(|row| row.filled() > 0)
}

/// A quotation mark that is not closed swallows every row up to the next one. `width` is the header's.
fn check_quotes(text: &str, separator: u8, width: usize) -> Result<(), ImportError> {
    let separator = char::from(separator);
    let bounds = [separator, '\r', '\n'];
    let mut from = 0;
    while let Some(open) = text[from..].find('"').map(|at| from + at) {
        from = open + 1;
        if open > 0 && !text[..open].ends_with(bounds) {
            continue;
        }
        let opens = || format!("line {} opens a quotation mark", line_at(text, open));
        let Some(close) = closing_quote(text, from) else {
            return Err(ImportError::Content(format!(
                "{} that is never closed",
                opens()
            )));
        };
        from = close + 1;
        if !text[open..close].contains(BREAKS) {
            continue;
        }
        let after = text[from..].trim_start_matches(' ');
        let ends_cell = after.is_empty() || after.starts_with(bounds);
        if !ends_cell || spans_rows(text, open..close, separator, width) {
            return Err(ImportError::Content(format!(
                "{} that is not closed, so its cell would take in the rows down to line {}",
                opens(),
                line_at(text, close)
            )));
        }
    }
    Ok(())
}

/// The first quotation mark at or after `from` that is not one of a pair.
fn closing_quote(text: &str, mut from: usize) -> Option<usize> {
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Whether each line of a quoted cell is a whole row, as between two ditto marks. Prose has a space
/// after a comma.
fn spans_rows(text: &str, cell: Range<usize>, separator: char, width: usize) -> bool {
    let start = text[..cell.start].rfind(BREAKS).map_or(0, |at| at + 1);
    let end = (text[cell.end..].find(BREAKS)).map_or(text.len(), |at| cell.end + at);
    let is_row = |line: &str| {
        let cells = line.split(separator);
        cells.filter(|cell| !cell.starts_with(' ')).count() == width
    };
    let lines = text[start..end].split(BREAKS);
    width > 2 && lines.filter(|line| !line.is_empty()).all(is_row)
}

/// The number of the line that holds a byte, from 1.
fn line_at(text: &str, byte: usize) -> usize {
    let before = &text[..byte];
    1 + before.matches(BREAKS).count() - before.matches("\r\n").count()
}

/// A separator inside a name moves every cell after it into the wrong column.
fn check_widths(table: &[Row], separator: u8) -> Result<(), ImportError> {
    let width = table.first().map_or(0, |header| header.cells.len());
    let overflows = |row: &&Row| row.cells.iter().skip(width).any(|cell| !cell.is_blank());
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
