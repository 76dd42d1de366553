//! Reads XLS, the format of Excel 97 to 2003, which Microsoft's MS-XLS describes.
//!
//! A workbook is a stream of *records*: first its own, and then each sheet's. `calamine` gives
//! neither a cell's format nor what is hidden, and copies a shared string for each cell unchecked.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use cfb::CompoundFile;

use super::format::Formats;
use super::grid::{Grid, Merge};
use super::lettering::{Font, Lettering, Script};
use super::{Book, damaged, locked};
use crate::ImportError;
use crate::sheet::cell::{Cell, Content};

// The kinds of record, by their names in MS-XLS.
const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const DATE_1904: u16 = 0x0022;
const FILE_PASS: u16 = 0x002f;
const FONT: u16 = 0x0031;
const CONTINUE: u16 = 0x003c;
const COL_INFO: u16 = 0x007d;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00bd;
const RSTRING: u16 = 0x00d6;
const XF: u16 = 0x00e0;
const MERGE_CELLS: u16 = 0x00e5;
const SST: u16 = 0x00fc;
const LABEL_SST: u16 = 0x00fd;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const BOOL_ERR: u16 = 0x0205;
const STRING: u16 = 0x0207;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const BOF: u16 = 0x0809;

/// The version in the first record of a workbook from Excel 97 or later.
const BIFF8: u16 = 0x0600;

pub(super) fn read(bytes: &[u8], book: &mut Book<'_>) -> Result<(), ImportError> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    if file.is_stream("EncryptedPackage") {
        return Err(locked());
    }
    let workbook = file.open_stream("Workbook").map_err(|_| too_old())?;
    let mut stream = Vec::new();
    let mut workbook = workbook.take(bytes.len() as u64);
    workbook.read_to_end(&mut stream).map_err(damaged)?;
    let globals = Globals::read(&stream)?;
    for (name, is_hidden, start) in &globals.tabs {
        let records = stream.get(*start..).ok_or_else(cut_short)?;
        book.add(name, *is_hidden, &mut |grid| globals.sheet(records, grid))?;
    }
    Ok(())
}

fn too_old() -> ImportError {
    ImportError::content(
        "not a workbook of Excel 97 or later; if a spreadsheet opens it, save it again as XLSX",
    )
}

fn cut_short() -> ImportError {
    damaged("a record is cut short")
}

/// What the sheets of a workbook share.
struct Globals {
    /// Each worksheet's name, whether it is hidden, and where its records start.
    tabs: Vec<(String, bool, usize)>,
    strings: Vec<RichText>,
    formats: Formats,
    fonts: Vec<Font>,
    /// The number of each style's font.
    style_fonts: Vec<usize>,
}

#[derive(Default)]
struct RichText {
    text: String,
    /// Where each run starts, in UTF-16, and the number of its font. Before them is the cell's.
    runs: Vec<(usize, usize)>,
}

impl Globals {
    fn read(mut stream: &[u8]) -> Result<Self, ImportError> {
        let (mut tabs, mut strings) = (Vec::new(), Vec::new());
        let (mut styles, mut codes, mut is_1904) = (Vec::new(), HashMap::new(), false);
        let (mut fonts, mut style_fonts) = (Vec::new(), Vec::new());
        loop {
            let mut record = Record::next(&mut stream)?;
            let kind = record.kind;
            match kind {
                BOF if record.u16()? != BIFF8 => return Err(too_old()),
                FILE_PASS => return Err(locked()),
                DATE_1904 => is_1904 = record.u16()? == 1,
                FORMAT => drop(codes.insert(record.u16()?.into(), record.string()?.text)),
                FONT => fonts.push(Font {
                    is_struck: record.skip(2)?.u16()? & 8 != 0,
                    script: match record.skip(4)?.u16()? {
                        1 => Script::Raised,
                        2 => Script::Lowered,
                        _ => Script::Level,
                    },
                }),
                XF => {
                    style_fonts.push(record.index()?);
                    styles.push(record.u16()?.into());
                }
                BOUND_SHEET => {
                    let start = record.u32()? as usize;
                    let [state, kind, length] = record.bytes()?;
                    let name = record.letters(length.into())?.text;
                    tabs.extend((kind == 0).then_some((name, state & 3 != 0, start)));
                }
                SST => {
                    record.skip(8)?;
                    while !record.is_done() {
                        strings.push(record.string()?);
                    }
                }
                EOF => break,
                _ => {}
            }
        }
        Ok(Self {
            tabs,
            strings,
            formats: Formats::new(styles, &codes, is_1904),
            fonts,
            style_fonts,
        })
    }

    /// No font has the number 4.
    fn font(&self, number: usize) -> Font {
        let font = self.fonts.get(number - usize::from(number > 4));
        font.copied().unwrap_or_default()
    }

    fn font_of(&self, style: usize) -> Font {
        let number = self.style_fonts.get(style);
        number.map_or_else(Font::default, |&number| self.font(number))
    }

    fn text(&self, rich: &RichText, style: usize) -> Cell {
        let mut font = self.font_of(style);
        if rich.runs.is_empty() {
            return font.on(self.formats.text(&rich.text, style));
        }
        let mut runs = rich.runs.iter().peekable();
        let (mut lettering, mut at) = (Lettering::default(), 0);
        for letter in rich.text.chars() {
            while let Some(&(_, number)) = runs.next_if(|(start, _)| *start <= at) {
                font = self.font(number);
            }
            lettering.push(font, letter.encode_utf8(&mut [0; 4]));
            at += letter.len_utf16();
        }
        lettering.cell(|text| self.formats.text(text, style))
    }

    fn sheet(&self, mut stream: &[u8], grid: &mut Grid<'_>) -> Result<(), ImportError> {
        // A chart in the sheet has records of its own, between a second BOF and EOF.
        let mut depth = 0;
        // The row, column and style of a formula whose text is in a record to come.
        let mut awaited = None;
        while !grid.is_full() {
            let before = stream.len();
            let mut record = Record::next(&mut stream)?;
            grid.extent.pass((before - stream.len()) as u64)?;
            match record.kind {
                BOF => depth += 1,
                EOF if depth <= 1 => break,
                EOF => depth -= 1,
                _ if depth > 1 => {}
                ROW => {
                    let row = record.index()?;
                    if record.skip(10)?.u16()? & 0x20 != 0 {
                        grid.hide_row(row);
                    }
                }
                COL_INFO => {
                    let (columns, width) = (record.index()?..=record.index()?, record.u16()?);
                    if record.skip(2)?.u16()? & 1 != 0 || width == 0 {
                        grid.hide_columns(columns);
                    }
                }
                MERGE_CELLS => {
                    for _ in 0..record.u16()? {
                        let rows = record.index()?..=record.index()?;
                        let columns = record.index()?..=record.index()?;
                        grid.merge(Merge { rows, columns });
                    }
                }
                RK | MUL_RK => {
                    let (row, first) = (record.index()?, record.index()?);
                    for column in first..first + record.data.len() / 6 {
                        let (style, number) = (record.index()?, packed(record.u32()?));
                        let cell = self.formats.number(number, style);
                        grid.set(row, column, self.font_of(style).on(cell))?;
                    }
                }
                STRING => {
                    if let Some((row, column, style)) = awaited.take() {
                        grid.set(row, column, self.text(&record.string()?, style))?;
                    }
                }
                NUMBER | LABEL | RSTRING | LABEL_SST | BOOL_ERR | FORMULA => {
                    let (row, column, style) = (record.index()?, record.index()?, record.index()?);
                    match self.cell(&mut record, style, grid)? {
                        Some(cell) => grid.set(row, column, cell)?,
                        None => awaited = Some((row, column, style)),
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads what follows a cell's place and style. A formula that gives text has none of it there.
    fn cell(
        &self,
        record: &mut Record<'_>,
        style: usize,
        grid: &mut Grid<'_>,
    ) -> Result<Option<Cell>, ImportError> {
        let formats = &self.formats;
        let cell = match record.kind {
            LABEL | RSTRING => return Ok(Some(self.text(&record.string()?, style))),
            LABEL_SST => {
                let rich = self.strings.get(record.u32()? as usize);
                let rich = rich.ok_or_else(|| damaged("a text is missing"))?;
                if !rich.runs.is_empty() {
                    grid.extent
                        .pass((rich.text.len() + rich.runs.len()) as u64)?;
                }
                return Ok(Some(self.text(rich, style)));
            }
            BOOL_ERR => match record.bytes()? {
                [truth, 0] => Cell::truth(truth != 0),
                [code, _] => error(code),
            },
            _ => match record.bytes::<8>()? {
                [0, .., 0xff, 0xff] => return Ok(None),
                [1, _, truth, .., 0xff, 0xff] => Cell::truth(truth != 0),
                [2, _, code, .., 0xff, 0xff] => error(code),
                [.., 0xff, 0xff] => Cell::default(),
                [0, 0, 0, 0, 0, 0, 0, 0] if record.kind == FORMULA => Cell {
                    content: Content::ZeroOrNoResult,
                    ..formats.number(0.0, style)
                },
                number => formats.number(f64::from_le_bytes(number), style),
            },
        };
        Ok(Some(self.font_of(style).on(cell)))
    }
}

fn error(code: u8) -> Cell {
    Cell::error(match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x17 => "#REF!",
        0x1d => "#NAME?",
        0x24 => "#NUM!",
        0x2a => "#N/A",
        _ => "#VALUE!",
    })
}

/// An `RkNumber`: 30 bits of an integer or of a float, which may be in hundredths.
fn packed(bits: u32) -> f64 {
    let number = if bits & 2 == 0 {
        f64::from_bits(u64::from(bits & !3) << 32)
    } else {
        f64::from(bits.cast_signed() >> 2)
    };
    if bits & 1 == 0 {
        number
    } else {
        number / 100.0
    }
}

/// What is still to be read of one record.
struct Record<'s> {
    kind: u16,
    data: &'s [u8],
    /// The records that continue it, with their headers.
    rest: &'s [u8],
}

/// Takes a record's kind and data off the front of a stream.
fn split<'s>(stream: &mut &'s [u8]) -> Result<(u16, &'s [u8]), ImportError> {
    let (&[a, b, c, d], rest) = stream.split_first_chunk().ok_or_else(cut_short)?;
    let length = u16::from_le_bytes([c, d]).into();
    let (data, rest) = rest.split_at_checked(length).ok_or_else(cut_short)?;
    *stream = rest;
    Ok((u16::from_le_bytes([a, b]), data))
}

impl<'s> Record<'s> {
    fn next(stream: &mut &'s [u8]) -> Result<Self, ImportError> {
        let (kind, data) = split(stream)?;
        let after = *stream;
        while stream.starts_with(&CONTINUE.to_le_bytes()) {
            split(stream)?;
        }
        let rest = &after[..after.len() - stream.len()];
        Ok(Self { kind, data, rest })
    }

    fn is_done(&self) -> bool {
        self.data.is_empty() && self.rest.is_empty()
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], ImportError> {
        if self.data.is_empty() {
            (_, self.data) = split(&mut self.rest)?;
        }
        let (bytes, data) = self.data.split_first_chunk().ok_or_else(cut_short)?;
        self.data = data;
        Ok(*bytes)
    }

    fn u16(&mut self) -> Result<u16, ImportError> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn u32(&mut self) -> Result<u32, ImportError> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// The number of a row, a column or a style.
    fn index(&mut self) -> Result<usize, ImportError> {
        self.u16().map(usize::from)
    }

    fn skip(&mut self, mut bytes: usize) -> Result<&mut Self, ImportError> {
        while bytes > self.data.len() {
            bytes -= self.data.len();
            (_, self.data) = split(&mut self.rest)?;
        }
        self.data = &self.data[bytes..];
        Ok(self)
    }

    fn string(&mut self) -> Result<RichText, ImportError> {
        let length = self.index()?;
        self.letters(length)
    }

    /// What follows a string's length. Its letters have one byte or two, which each record that
    /// continues them says afresh, and its fonts and phonetic guide come after them.
    fn letters(&mut self, length: usize) -> Result<RichText, ImportError> {
        const WIDE: u8 = 1;
        const PHONETIC: u8 = 4;
        const RICH: u8 = 8;
        if length == 0 && self.is_done() {
            return Ok(RichText::default());
        }
        let [mut flags] = self.bytes()?;
        let runs = if flags & RICH == 0 { 0 } else { self.index()? };
        let guide = if flags & PHONETIC == 0 {
            0
        } else {
            self.u32()?
        };
        let mut letters = Vec::new();
        while letters.len() < length {
            if self.data.is_empty() {
                [flags] = self.bytes()?;
            }
            letters.push(match flags & WIDE {
                0 => self.bytes().map(u8::from_le_bytes)?.into(),
                _ => self.u16()?,
            });
        }
        let runs = (0..runs).map(|_| Ok((self.index()?, self.index()?)));
        let runs = runs.collect::<Result<_, ImportError>>()?;
        self.skip(guide as usize)?;
        let text = String::from_utf16_lossy(&letters);
        Ok(RichText { text, runs })
    }
}
