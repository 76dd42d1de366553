//! Reads ODS, in which each cell has both its value and the text that is shown for it.
//!
//! `calamine` would write out every repeat of a row, and gives neither that text nor what is hidden.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader};

use super::grid::{Grid, Merge};
use super::lettering::{Font, Lettering, Script};
use super::xml::{Element, Step, Xml};
use super::{Archive, Book, damaged, format, locked};
use crate::ImportError;
use crate::sheet::cell::{self, Cell, Content};
use crate::sheet::extent::COLUMNS;
use crate::sheet::number;

pub(super) const MANIFEST: &str = "META-INF/manifest.xml";
pub(super) const CONTENT: &str = "content.xml";
const STYLES: &str = "styles.xml";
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
    let mut fonts = Fonts::default();
    if let Ok(styles) = archive.by_name(STYLES) {
        let mut xml = Xml::new(BufReader::new(styles));
        while let Some(step) = xml.within(0)? {
            if let Step::Open(element) = step {
                fonts.learn(&element);
            }
        }
    }
    for book in [&mut Book::counting(book.options), book] {
        let content = archive.by_name(CONTENT).map_err(damaged)?;
        read(BufReader::new(content), fonts.clone(), book)?;
    }
    Ok(())
}

pub(super) fn read(
    content: impl BufRead,
    mut fonts: Fonts,
    book: &mut Book<'_>,
) -> Result<(), ImportError> {
    let mut xml = Xml::new(content);
    let (mut style, mut hidden_styles) = (String::new(), HashSet::new());
    while let Some(step) = xml.within(0)? {
        let Step::Open(element) = step else { continue };
        fonts.learn(&element);
        let text = |name: &str| element.get(name).unwrap_or_default().into_owned();
        match element.name() {
            "style" => style = text("name"),
            "table-properties" if text("display") == "false" => {
                hidden_styles.insert(style.clone());
            }
            "table" => {
                let (name, is_hidden) = (text("name"), hidden_styles.contains(&text("style-name")));
                if !book.add(&name, is_hidden, &mut |grid| table(&mut xml, &fonts, grid))? {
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

/// What the styles of cells and of text say of their fonts.
#[derive(Clone, Default)]
pub(super) struct Fonts {
    /// By each style's name: whether it strikes through, and its script, where it says.
    styles: HashMap<String, (Option<bool>, Option<Script>)>,
    /// The style that is being read.
    open: Option<String>,
}

impl Fonts {
    fn learn(&mut self, element: &Element<'_>) {
        match element.name() {
            "style"
                if matches!(
                    element.get("family").as_deref(),
                    Some("table-cell" | "text")
                ) =>
            {
                let name = element.get("name").unwrap_or_default().into_owned();
                let parent = element.get("parent-style-name");
                let inherited = parent.and_then(|parent| self.styles.get(&*parent).copied());
                self.styles
                    .insert(name.clone(), inherited.unwrap_or_default());
                self.open = Some(name);
            }
            "text-properties" => {
                let open = self.open.take();
                if let Some((is_struck, script)) = open.and_then(|name| self.styles.get_mut(&name))
                {
                    // LibreOffice may write either without the other.
                    let line = element.get("text-line-through-style");
                    let line = line.or_else(|| element.get("text-line-through-type"));
                    *is_struck = line.map(|line| line != "none").or(*is_struck);
                    let position = element.get("text-position");
                    *script = position.map(|position| script_at(&position)).or(*script);
                }
            }
            name if name.ends_with("style") => self.open = None,
            _ => {}
        }
    }

    /// The font of the style that an attribute names, inside something that has the font `outer`.
    fn of(&self, element: &Element<'_>, attribute: &str, outer: Font) -> Option<Font> {
        let style = self.styles.get(&*element.get(attribute)?);
        let (is_struck, script) = style.copied().unwrap_or_default();
        Some(Font {
            is_struck: is_struck.unwrap_or(outer.is_struck),
            script: script.unwrap_or(outer.script),
        })
    }
}

/// Reads `super 58%` or `-33% 58%`.
fn script_at(position: &str) -> Script {
    let height = position.split(' ').next().unwrap_or_default();
    let percent = height.trim_end_matches('%').parse().unwrap_or(0.0_f64);
    if height == "super" || percent > 0.0 {
        Script::Raised
    } else if height == "sub" || percent < 0.0 {
        Script::Lowered
    } else {
        Script::Level
    }
}

/// A count of repeats or of spanned cells.
fn count(text: &str) -> usize {
    let count = text.trim().parse::<u64>().unwrap_or(1);
    count.clamp(1, u32::MAX.into()) as usize
}

fn table(
    xml: &mut Xml<impl BufRead>,
    fonts: &Fonts,
    grid: &mut Grid<'_>,
) -> Result<(), ImportError> {
    let (depth, mut next_row, mut next_column) = (xml.depth(), 0, 0);
    let mut column_fonts = Vec::new();
    while let Some(step) = xml.within(depth)? {
        let Step::Open(element) = step else { continue };
        let repeats = |name: &str| element.get(name).map_or(1, |text| count(&text));
        let is_hidden = element
            .get("visibility")
            .is_some_and(|how| how != "visible");
        let font = fonts.of(&element, "default-cell-style-name", Font::default());
        match element.name() {
            "table-column" => {
                let first = next_column;
                next_column += repeats("number-columns-repeated");
                column_fonts.resize(next_column.min(COLUMNS), font.unwrap_or_default());
                if is_hidden {
                    grid.hide_columns(first..=next_column - 1);
                }
            }
            "table-row" if !grid.is_full() => {
                let times = repeats("number-rows-repeated");
                if is_hidden {
                    grid.hide_row(next_row);
                }
                let usual = |column: usize| font.or(column_fonts.get(column).copied());
                row(xml, next_row, fonts, usual, grid)?;
                grid.end_row(next_row, times)?;
                next_row += times;
            }
            "table-row" | "shapes" => xml.skip()?,
            _ => {}
        }
    }
    Ok(())
}

/// `usual` gives the font in a column of a cell that names no style.
fn row(
    xml: &mut Xml<impl BufRead>,
    row: usize,
    fonts: &Fonts,
    usual: impl Fn(usize) -> Option<Font>,
    grid: &mut Grid<'_>,
) -> Result<(), ImportError> {
    let (depth, mut column) = (xml.depth(), 0);
    while let Some(step) = xml.within(depth)? {
        let Step::Open(element) = step else { continue };
        let (is_covered, stored) = (element.name() != "table-cell", Stored::of(&element));
        let own = fonts.of(&element, "style-name", Font::default());
        let font_at = |column| Font {
            script: Script::Level,
            ..own.or(usual(column)).unwrap_or_default()
        };
        let font = font_at(column);
        let cell = match paragraphs(xml, fonts, font)? {
            Some(lettering) => lettering.cell(|shown| stored.cell(Some(shown))),
            None => font.on(stored.cell(None)),
        };
        if !is_covered && !cell.is_blank() {
            // One copy past the last column that is read tells the grid that there are more.
            let end = (column + stored.repeats).min(column.max(COLUMNS) + 1);
            for copy in column..end {
                let cell = match font_at(copy) {
                    other if other != font => other.on(cell.clone()),
                    _ => cell.clone(),
                };
                grid.set(row, copy, cell)?;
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
fn paragraphs(
    xml: &mut Xml<impl BufRead>,
    fonts: &Fonts,
    font: Font,
) -> Result<Option<Lettering>, ImportError> {
    let (depth, mut shown) = (xml.depth(), None::<Lettering>);
    while let Some(step) = xml.within(depth)? {
        match step {
            Step::Open(element) if matches!(element.name(), "p" | "h") => {
                shown.iter_mut().for_each(|text| text.push(font, "\n"));
                paragraph(xml, fonts, font, shown.get_or_insert_default())?;
            }
            Step::Open(_) => xml.skip()?,
            _ => {}
        }
    }
    Ok(shown)
}

fn paragraph(
    xml: &mut Xml<impl BufRead>,
    fonts: &Fonts,
    font: Font,
    shown: &mut Lettering,
) -> Result<(), ImportError> {
    // The font of each element that is open inside the paragraph.
    let (depth, mut open) = (xml.depth(), Vec::new());
    while let Some(step) = xml.within(depth)? {
        let font = open.last().copied().unwrap_or(font);
        match step {
            Step::Text(text) => shown.push(font, &text),
            Step::Open(element) => {
                open.push(fonts.of(&element, "style-name", font).unwrap_or(font));
                match element.name() {
                    "s" => {
                        let spaces = element.get("c").map_or(1, |text| count(&text));
                        let room = LONGEST_SPACED_TEXT.saturating_sub(shown.length()).max(1);
                        shown.push(font, &" ".repeat(spaces.min(room)));
                    }
                    "tab" => shown.push(font, "\t"),
                    "line-break" => shown.push(font, "\n"),
                    "annotation" | "ruby-text" => xml.skip()?,
                    _ => {}
                }
            }
            Step::Other => {}
        }
        open.truncate(xml.depth() - depth);
    }
    Ok(())
}
