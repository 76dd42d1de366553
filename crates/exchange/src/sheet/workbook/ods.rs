//! Reads ODS, in which each cell has both its value and the text that is shown for it.
//!
//! `calamine` would write out every repeat of a row, and gives neither that text nor what is hidden.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use super::grid::{Grid, Merge};
use super::xml::{Element, Step, Xml};
use super::{Archive, Book, damaged, format, locked};
use crate::ImportError;
use crate::sheet::cell::{self, Cell, Content};
use crate::sheet::extent::COLUMNS;
use crate::sheet::number;

pub(super) const MANIFEST: &str = "META-INF/manifest.xml";
pub(super) const CONTENT: &str = "content.xml";
/// A run of spaces is given by its length. As many as this fill a cell of Excel's.
const LONGEST_SPACED_TEXT: usize = 32_767;

pub(super) fn read_archive(
    archive: &mut Archive<'_>,
    book: &mut Book<'_>,
) -> Result<(), ImportError> {
    if let Ok(manifest) = archive.by_name(MANIFEST) {
        let mut xml = Xml::new(BufReader::new(manifest));
        while let Some(step) = xml.within(0)? {
            if matches!(step, Step::Open(element) if element.name() == "encryption-data") {
                return Err(locked());
            }
        }
    }
    for book in [&mut Book::counting(book.options), book] {
        let content = archive.by_name(CONTENT).map_err(damaged)?;
        read(BufReader::new(content), book)?;
    }
    Ok(())
}

pub(super) fn read(content: impl BufRead, book: &mut Book<'_>) -> Result<(), ImportError> {
    let mut xml = Xml::new(content);
    let (mut style, mut hidden_styles) = (String::new(), HashSet::new());
    while let Some(step) = xml.within(0)? {
        let Step::Open(element) = step else { continue };
        let text = |name: &str| element.get(name).unwrap_or_default().into_owned();
        match element.name() {
            "style" => style = text("name"),
            "table-properties" if text("display") == "false" => {
                hidden_styles.insert(style.clone());
            }
            "table" => {
                let (name, is_hidden) = (text("name"), hidden_styles.contains(&text("style-name")));
                if !book.add(&name, is_hidden, |grid| table(&mut xml, grid))? {
                    xml.skip()?;
                }
            }
            // These hold tables that are no sheets.
            "dde-links" | "text" | "presentation" | "drawing" => xml.skip()?,
            _ => {}
        }
    }
    Ok(())
}

/// A count of repeats or of spanned cells.
fn count(text: &str) -> usize {
    let count = text.trim().parse::<u64>().unwrap_or(1);
    count.clamp(1, u32::MAX.into()) as usize
}

fn table(xml: &mut Xml<impl BufRead>, grid: &mut Grid<'_>) -> Result<(), ImportError> {
    let (depth, mut next_row, mut next_column) = (xml.depth(), 0, 0);
    while let Some(step) = xml.within(depth)? {
        let Step::Open(element) = step else { continue };
        let repeats = |name: &str| element.get(name).map_or(1, |text| count(&text));
        let is_hidden = element
            .get("visibility")
            .is_some_and(|how| how != "visible");
        match element.name() {
            "table-column" => {
                let first = next_column;
                next_column += repeats("number-columns-repeated");
                if is_hidden {
                    grid.hide_columns(first..=next_column - 1);
                }
            }
            "table-row" if !grid.is_full() => {
                let times = repeats("number-rows-repeated");
                if is_hidden {
                    grid.hide_row(next_row);
                }
                row(xml, next_row, grid)?;
                grid.end_row(next_row, times)?;
                next_row += times;
            }
            "table-row" | "shapes" => xml.skip()?,
            _ => {}
        }
    }
    Ok(())
}

fn row(xml: &mut Xml<impl BufRead>, row: usize, grid: &mut Grid<'_>) -> Result<(), ImportError> {
    let (depth, mut column) = (xml.depth(), 0);
    while let Some(step) = xml.within(depth)? {
        let Step::Open(element) = step else { continue };
        let (is_covered, stored) = (element.name() != "table-cell", Stored::of(&element));
        let shown = paragraphs(xml)?;
        let cell = stored.cell(shown.as_deref());
        if !is_covered && !cell.is_blank() {
            // One copy past the last column that is read tells the grid that there are more.
            let end = (column + stored.repeats).min(column.max(COLUMNS) + 1);
            for copy in column..end {
                grid.set(row, copy, cell.clone())?;
                if stored.rows > 1 {
                    let (rows, columns) = (row..=row + stored.rows - 1, copy..=copy);
                    grid.merge(Merge { rows, columns });
                }
            }
        }
        column += stored.repeats;
    }
    Ok(())
}

/// The attributes of a cell.
#[derive(Default)]
struct Stored {
    kind: String,
    value: String,
    has_formula: bool,
    repeats: usize,
    /// How many it is merged down.
    rows: usize,
}

impl Stored {
    fn of(element: &Element<'_>) -> Self {
        let mut stored = Self {
            repeats: 1,
            ..Self::default()
        };
        for (name, value) in element.attributes() {
            match name {
                // LibreOffice gives a second kind, which alone tells an error.
                "value-type" if stored.kind != "error" => stored.kind = value.into_owned(),
                "value" | "boolean-value" | "date-value" | "time-value" | "string-value" => {
                    stored.value = value.into_owned();
                }
                "formula" => stored.has_formula = true,
                "number-columns-repeated" => stored.repeats = count(&value),
                "number-rows-spanned" => stored.rows = count(&value),
                _ => {}
            }
        }
        stored
    }

    /// A script may store a value and leave it to the spreadsheet to show it.
    fn cell(&self, shown: Option<&str>) -> Cell {
        let text = shown.unwrap_or(&self.value);
        let number = self.value.parse::<f64>().ok();
        match (&*self.kind, number.filter(|number| number.is_finite())) {
            _ if self.has_formula && shown.is_none() && self.value.is_empty() => {
                if self.kind == "string" {
                    Cell::default()
                } else {
                    Cell::no_result()
                }
            }
            ("error", _) => Cell::error(text),
            _ if self.has_formula && cell::is_error(text) => Cell::error(text),
            ("float" | "currency", Some(number)) if shown.is_none() => format::general(number),
            ("float" | "currency", Some(number)) => format::figure(text.trim(), number),
            ("percentage", Some(share)) if shown.is_none() => {
                let percent = number::to_spreadsheet_digits(share * 100.0);
                Cell::new(format!("{percent}%"), Content::Percent(percent))
            }
            ("percentage", Some(share)) => format::percentage(text.trim(), share),
            ("boolean", _) => Cell::new(text, Content::Truth(self.value == "true")),
            ("date", _) => format::moment(text, None),
            ("time", _) => format::moment(text, days(&self.value)),
            _ => Cell::text(text),
        }
    }
}

/// Reads `PT14H30M00S`.
fn days(duration: &str) -> Option<f64> {
    let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
    let (minutes, _) = rest.split_once('M')?;
    Some((hours.parse::<f64>().ok()? + minutes.parse::<f64>().ok()? / 60.0) / 24.0)
}

/// Reads to the end of a cell, and gives its text if it has a paragraph. A comment or a drawing in
/// the cell is no part of that.
fn paragraphs(xml: &mut Xml<impl BufRead>) -> Result<Option<String>, ImportError> {
    let (depth, mut shown) = (xml.depth(), None::<String>);
    while let Some(step) = xml.within(depth)? {
        match step {
            Step::Open(element) if matches!(element.name(), "p" | "h") => {
                shown.iter_mut().for_each(|text| text.push('\n'));
                paragraph(xml, shown.get_or_insert_default())?;
            }
            Step::Open(_) => xml.skip()?,
            _ => {}
        }
    }
    Ok(shown)
}

fn paragraph(xml: &mut Xml<impl BufRead>, shown: &mut String) -> Result<(), ImportError> {
    let depth = xml.depth();
    while let Some(step) = xml.within(depth)? {
        match step {
            Step::Text(text) => shown.push_str(&text),
            Step::Open(element) => match element.name() {
                "s" => {
                    let spaces = element.get("c").map_or(1, |text| count(&text));
                    let room = LONGEST_SPACED_TEXT.saturating_sub(shown.len()).max(1);
                    shown.push_str(&" ".repeat(spaces.min(room)));
                }
                "tab" => shown.push('\t'),
                "line-break" => shown.push('\n'),
                "annotation" | "ruby-text" => xml.skip()?,
                _ => {}
            },
            Step::Other => {}
        }
    }
    Ok(())
}
