//! Reads XLSX. `calamine` gives the values and their formats. What it does not tell comes from a
//! *survey* of each sheet beforehand, which also refuses a vast one before any value is kept.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Cursor};
use std::rc::Rc;

use calamine::{DataRef, Reader, Style, Xlsx};

use super::format::{self, Formats};
use super::grid::{Grid, Merge};
use super::lettering::{Font, Lettering, Script};
use super::xml::{Element, Step, Xml};
use super::{Archive, Book, damaged};
use crate::ImportError;
use crate::sheet::cell::Cell;

/// A row and a column, from 0.
type Place = (usize, usize);
/// The parts of a text, each with its font unless that is the cell's.
type Runs = Rc<[(Option<Font>, String)]>;

/// What a survey finds of single cells.
#[derive(Default)]
struct Findings {
    /// The formulas that have no saved result.
    no_results: HashSet<Place>,
    /// The texts that have fonts of their own.
    runs: HashMap<Place, Runs>,
}

/// What the workbook says of itself.
#[derive(Default)]
struct Contents {
    /// Each worksheet's name, whether it is hidden, and the part that holds it.
    tabs: Vec<(String, bool, String)>,
    /// The shared texts that have fonts of their own, by their numbers.
    shared_runs: HashMap<usize, Runs>,
    is_1904: bool,
    /// Libraries that write a formula give it 0 or no text, and ask for this to put that right.
    is_worked_out_on_opening: bool,
}

pub(super) fn read(
    bytes: &[u8],
    archive: &mut Archive<'_>,
    book: &mut Book<'_>,
) -> Result<(), ImportError> {
    let mut parts = Parts::new(archive);
    let contents = parts.contents()?;
    let (mut opened, mut formats) = (None, None);
    for (name, is_hidden, path) in &contents.tabs {
        book.add(name, *is_hidden, &mut |grid| {
            let (size, xml) = parts.open(path)?;
            grid.extent.pass(size)?;
            let findings = survey(xml, &contents, grid)?;
            let workbook = match &mut opened {
                Some(workbook) => workbook,
                None => opened.insert(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
            };
            let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
            let formats = formats.get_or_insert_with(|| formats_of(cells.styles(), &contents));
            while !grid.is_full()
                && let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)?
            {
                let (row, column) = cell.get_position();
                let (row, column) = (row as usize, column as usize);
                let font = cells
                    .styles()
                    .get(style)
                    .and_then(|style| style.font.as_ref());
                let font = Font {
                    is_struck: font.is_some_and(|font| font.has_strikethrough()),
                    ..Font::default()
                };
                let cell = if findings.no_results.contains(&(row, column)) {
                    Cell::no_result()
                } else if let Some(runs) = findings.runs.get(&(row, column)) {
                    let mut lettering = Lettering::default();
                    for (own, run) in runs.iter() {
                        lettering.push(own.unwrap_or(font), run);
                    }
                    grid.extent.pass(lettering.length() as u64)?;
                    lettering.cell(|text| formats.text(text, style))
                } else {
                    font.on(shown(cell.get_value(), style, formats))
                };
                grid.set(row, column, cell)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn formats_of(styles: &[Style], contents: &Contents) -> Formats {
    /// Below this, a code that `calamine` gives may be its own and not the workbook's.
    const FIRST_CUSTOM_ID: u32 = 164;
    let mut codes = HashMap::new();
    let id = |style: &Style| {
        let format = style.number_format.as_ref()?;
        let (id, code) = (format.format_id?, &format.format_code);
        if id >= FIRST_CUSTOM_ID || (code != "General" && !matches!(id, 14 | 22)) {
            codes.entry(id).or_insert_with(|| code.clone());
        }
        Some(id)
    };
    let ids = styles.iter().map(id).map(Option::unwrap_or_default);
    let ids = ids.collect();
    Formats::new(ids, &codes, contents.is_1904)
}

fn shown(value: &DataRef<'_>, style: usize, formats: &Formats) -> Cell {
    match value {
        DataRef::Int(number) => formats.number(*number as f64, style),
        DataRef::Float(number) => formats.number(*number, style),
        DataRef::DateTime(moment) => formats.number(moment.as_f64(), style),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => format::moment(text, None),
        DataRef::String(text) => formats.text(text, style),
        DataRef::SharedString(text) => formats.text(text, style),
        DataRef::Bool(truth) => Cell::truth(*truth),
        DataRef::Error(error) => Cell::error(&error.to_string()),
        _ => Cell::default(),
    }
}

/// Gives the grid what is hidden and merged.
fn survey(
    mut xml: Xml<impl BufRead>,
    contents: &Contents,
    grid: &mut Grid<'_>,
) -> Result<Findings, ImportError> {
    let (mut findings, doubts_results) = (Findings::default(), contents.is_worked_out_on_opening);
    let (mut next_row, mut next_column): Place = (0, 0);
    let (mut row, mut filled_rows, mut is_filled) = (0, 0, false);
    while filled_rows <= grid.most_rows
        && let Some(step) = xml.within(0)?
    {
        let Step::Open(element) = step else { continue };
        let is_hidden = |size: &str| element.is("hidden") || element.number(size) == Some(0.0);
        let index = |name: &str| Some(element.number::<u32>(name)?.saturating_sub(1) as usize);
        match element.name() {
            "col" if is_hidden("width") => {
                let first = index("min").unwrap_or(usize::MAX);
                grid.hide_columns(first..=index("max").unwrap_or(first));
            }
            "row" => {
                row = index("r").unwrap_or(next_row);
                (next_row, next_column, is_filled) = (row + 1, 0, false);
                if is_hidden("ht") {
                    grid.hide_row(row);
                }
            }
            "c" => {
                let given = element.get("r").and_then(|address| place(&address));
                let (row, column) = given.unwrap_or((row, next_column));
                next_column = column + 1;
                let may_be_empty = element.get("t").as_deref() == Some("str");
                let is_shared = element.get("t").as_deref() == Some("s");
                let shared = is_shared.then_some(&contents.shared_runs);
                let (has_formula, result, runs) = stored(&mut xml, shared)?;
                findings.runs.extend(runs.map(|runs| ((row, column), runs)));
                let is_unsaved = match result {
                    Saved::Nothing => true,
                    Saved::Empty => doubts_results || !may_be_empty,
                    Saved::Zero => doubts_results,
                    Saved::Value => false,
                };
                findings
                    .no_results
                    .extend((has_formula && is_unsaved).then_some((row, column)));
                if !is_filled && matches!(result, Saved::Zero | Saved::Value) {
                    (filled_rows, is_filled) = (filled_rows + 1, true);
                    grid.extent.grow(filled_rows, 0, 0)?;
                }
            }
            "mergeCell" => merge(&element)
                .into_iter()
                .for_each(|range| grid.merge(range)),
            _ => {}
        }
    }
    Ok(findings)
}

/// What a cell stores, apart from any formula.
#[derive(Clone, Copy)]
enum Saved {
    Nothing,
    Empty,
    Zero,
    Value,
}

/// Reads to the end of a cell: whether it has a formula, what it stores, and its runs if it has
/// fonts of its own. `shared` is given for a cell that holds the number of a shared text.
fn stored(
    xml: &mut Xml<impl BufRead>,
    shared: Option<&HashMap<usize, Runs>>,
) -> Result<(bool, Saved, Option<Runs>), ImportError> {
    let (depth, mut has_formula, mut saved) = (xml.depth(), false, Saved::Nothing);
    let mut runs = None;
    while let Some(step) = xml.within(depth)? {
        if let (Step::Text(text), Some(shared)) = (&step, shared)
            && let Ok(number) = text.trim().parse::<usize>()
        {
            runs = shared.get(&number).cloned();
        }
        match step {
            Step::Open(element) if element.name() == "is" => {
                let parts = text_parts(xml)?;
                let is_blank = parts.iter().all(|(_, text)| text.trim().is_empty());
                saved = if is_blank { Saved::Empty } else { Saved::Value };
                runs = with_fonts(parts);
            }
            Step::Open(element) if element.name() == "f" => {
                has_formula = true;
                xml.skip()?;
            }
            Step::Open(_) if matches!(saved, Saved::Nothing) => saved = Saved::Empty,
            Step::Text(text) if text == "0" => saved = Saved::Zero,
            Step::Text(text) if !text.trim().is_empty() => saved = Saved::Value,
            _ => {}
        }
    }
    Ok((has_formula, saved, runs))
}

/// Reads to the end of a shared or inline text. No part is empty.
fn text_parts(xml: &mut Xml<impl BufRead>) -> Result<Vec<(Option<Font>, String)>, ImportError> {
    let (depth, mut parts, mut font) = (xml.depth(), Vec::new(), None::<Font>);
    while let Some(step) = xml.within(depth)? {
        let Step::Open(element) = step else { continue };
        match element.name() {
            "r" => font = None,
            "rPr" => font = Some(Font::default()),
            "strike" => {
                font.get_or_insert_default().is_struck =
                    element.get("val").is_none() || element.is("val");
            }
            "vertAlign" => {
                font.get_or_insert_default().script = match element.get("val").as_deref() {
                    Some("superscript") => Script::Raised,
                    Some("subscript") => Script::Lowered,
                    _ => Script::Level,
                };
            }
            "t" => {
                let (depth, mut text) = (xml.depth(), String::new());
                while let Some(step) = xml.within(depth)? {
                    if let Step::Text(more) = step {
                        text.push_str(&more);
                    }
                }
                parts.extend((!text.is_empty()).then_some((font, text)));
            }
            // A guide to pronunciation.
            "rPh" => xml.skip()?,
            _ => {}
        }
    }
    Ok(parts)
}

fn with_fonts(parts: Vec<(Option<Font>, String)>) -> Option<Runs> {
    let has_fonts = parts.iter().any(|(font, _)| font.is_some());
    let run = |(font, text): (_, String)| (font, unescaped(&text));
    has_fonts.then(|| parts.into_iter().map(run).collect())
}

/// Reads each `_x000D_` as the character that it stands for.
fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = text.split_once("_x") {
        let code = rest.get(..5).and_then(|code| code.strip_suffix('_'));
        let letter = code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
        plain.push_str(before);
        match letter {
            Some(letter) => plain.push(letter),
            None => plain.push_str("_x"),
        }
        text = if letter.is_some() { &rest[5..] } else { rest };
    }
    plain + text
}

fn merge(element: &Element<'_>) -> Option<Merge> {
    let range = element.get("ref")?;
    let (first, last) = range.split_once(':')?;
    let (first, last) = (place(first)?, place(last)?);
    Some(Merge {
        rows: first.0..=last.0,
        columns: first.1..=last.1,
    })
}

/// Reads `G4`.
fn place(address: &str) -> Option<Place> {
    let (letters, digits) = address.split_at(address.find(|c: char| c.is_ascii_digit())?);
    let column = letters.chars().try_fold(0_u32, |column, letter| {
        column
            .checked_mul(26)?
            .checked_add(letter.to_digit(36)? - 9)
    })?;
    let row = digits.parse::<u32>().ok()?;
    Some((
        row.checked_sub(1)? as usize,
        column.checked_sub(1)? as usize,
    ))
}

/// The members of the archive, whose names count whatever their case or slashes.
struct Parts<'a, 'b> {
    archive: &'a mut Archive<'b>,
    by_path: HashMap<String, usize>,
}

impl<'a, 'b> Parts<'a, 'b> {
    fn new(archive: &'a mut Archive<'b>) -> Self {
        let path = |index| {
            let name = archive.name_for_index(index)?.ok()?;
            Some((resolved("", &name), index))
        };
        let by_path = (0..archive.len()).filter_map(path).collect();
        Self { archive, by_path }
    }

    /// A part's size and its XML.
    fn open(&mut self, path: &str) -> Result<(u64, Xml<impl BufRead>), ImportError> {
        let index = self.by_path.get(path);
        let index = index.ok_or_else(|| damaged(format_args!("it has no {path}")))?;
        let member = self.archive.by_index(*index).map_err(damaged)?;
        Ok((member.size(), Xml::new(BufReader::new(member))))
    }

    /// The paths of the parts of one kind that the part at `path` refers to, each with its id.
    fn related(&mut self, path: &str, kind: &str) -> Result<Vec<(String, String)>, ImportError> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let list = resolved(folder, &format!("_rels/{name}.rels"));
        let (_, mut xml) = self.open(&list)?;
        let mut related = Vec::new();
        while let Some(step) = xml.within(0)? {
            if let Step::Open(element) = step
                && element.get("Type").is_some_and(|uri| uri.ends_with(kind))
                && let Some((id, target)) = element.get("Id").zip(element.get("Target"))
            {
                related.push((id.into_owned(), resolved(folder, &target)));
            }
        }
        Ok(related)
    }

    fn shared_runs(&mut self, workbook: &str) -> Result<HashMap<usize, Runs>, ImportError> {
        let (mut shared, mut number) = (HashMap::new(), 0);
        let related = self.related(workbook, "/sharedStrings")?.pop();
        let path = related.map_or_else(|| resolved("xl", "sharedStrings.xml"), |(_, path)| path);
        if !self.by_path.contains_key(&path) {
            return Ok(shared);
        }
        let (_, mut xml) = self.open(&path)?;
        while let Some(step) = xml.within(0)? {
            if matches!(step, Step::Open(element) if element.name() == "si") {
                shared.extend(with_fonts(text_parts(&mut xml)?).map(|runs| (number, runs)));
                number += 1;
            }
        }
        Ok(shared)
    }

    fn contents(&mut self) -> Result<Contents, ImportError> {
        let main = self
            .related("", "/officeDocument")
            .unwrap_or_default()
            .pop();
        let path = main.map_or_else(|| "xl/workbook.xml".to_owned(), |(_, path)| path);
        if !path.ends_with("workbook.xml") && !path.starts_with("xl/") || path.ends_with(".bin") {
            return Err(ImportError::content(
                "not an XLSX workbook; if a spreadsheet opens it, save it again as one",
            ));
        }
        let worksheets: HashMap<_, _> = self.related(&path, "/worksheet")?.into_iter().collect();
        let mut contents = Contents {
            shared_runs: self.shared_runs(&path)?,
            ..Contents::default()
        };
        let (_, mut xml) = self.open(&path)?;
        while let Some(step) = xml.within(0)? {
            let Step::Open(element) = step else { continue };
            match element.name() {
                "workbookPr" => contents.is_1904 |= element.is("date1904"),
                "calcPr" => contents.is_worked_out_on_opening = element.is("fullCalcOnLoad"),
                "sheet" => {
                    let name = element.get("name").unwrap_or_default().into_owned();
                    let is_hidden = element.get("state").is_some_and(|state| state != "visible");
                    let path = element.get("id").and_then(|id| worksheets.get(&*id));
                    let tab = path.map(|path| (name, is_hidden, path.clone()));
                    contents.tabs.extend(tab);
                }
                _ => {}
            }
        }
        Ok(contents)
    }
}

/// The path of a part, in lower case, from the way that a part in `folder` refers to it.
fn resolved(folder: &str, target: &str) -> String {
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut path = Vec::new();
    for name in folder.split('/').chain(target.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/").to_lowercase()
}
