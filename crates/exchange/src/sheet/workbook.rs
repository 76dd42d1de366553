//! Reads one sheet of an XLSX workbook.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, Xlsx, XlsxError};
use zip::ZipArchive;

use super::extent::{self, COLUMNS, Extent};
use super::header::{Likeness, Vocabulary};
use super::{Row, Sheet, number};
use crate::names::folded;
use crate::{ImportError, Options};

/// Excel counts days from 1900, and has no date after the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

type Workbook<'b> = Xlsx<Cursor<&'b [u8]>>;

impl Sheet {
    pub(crate) fn from_workbook(bytes: &[u8], options: &Options) -> Result<Self, ImportError> {
        check_unpacked_size(bytes)?;
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut tabs = workbook.sheet_names();
        let vocabulary = Vocabulary::new(options);
        let mut extent = Extent::default();
        let mut best: Option<(Option<Likeness>, _, _, _)> = None;
        for (index, tab) in tabs.iter().enumerate() {
            if options
                .sheet
                .as_ref()
                .is_some_and(|it| folded(it) != folded(tab))
            {
                continue;
            }
            let Some(rows) = rows(&mut workbook, tab, &mut extent)? else {
                continue;
            };
            let header = vocabulary.find(&rows);
            let likeness = header.map(|(likeness, _)| likeness);
            if best.as_ref().is_none_or(|(best, ..)| likeness > *best) {
                best = Some((likeness, index, rows, header.map(|(_, at)| at)));
            }
        }
        let Some((_, index, rows, header)) = best else {
            let asked = options.sheet.as_deref().unwrap_or_default();
            return Err(ImportError::no_such("sheet", asked, tabs));
        };
        tabs[..=index].rotate_right(1);
        Ok(Self {
            tabs,
            ..Self::below(rows, header)?
        })
    }
}

fn damaged(cause: XlsxError) -> ImportError {
    ImportError::content(format_args!(
        "not an XLSX workbook, or a damaged one: {cause}"
    ))
}

/// The workbook's reader unpacks whatever it is given. Damage is left for it to report.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ImportError> {
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    let mut room = extent::TEXT_BYTES;
    for index in 0..zip.len() {
        if let Ok(member) = zip.by_index(index) {
            let mut member = member.take(room);
            let _ = io::copy(&mut member, &mut io::sink());
            room = member.limit();
        }
    }
    (room > 0).then_some(()).ok_or_else(extent::too_much_text)
}

/// The rows that are not empty, unless the tab is a chart. Cells that are merged down a column
/// each hold the value.
fn rows(
    workbook: &mut Workbook<'_>,
    tab: &str,
    extent: &mut Extent,
) -> Result<Option<Vec<Row>>, ImportError> {
    let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let set = |cells: &mut Vec<String>, column: usize, text: String| {
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    };
    {
        let mut reader = match workbook.worksheet_cells_reader(tab) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(None),
            reader => reader.map_err(damaged)?,
        };
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let (column, text) = (column as usize, text(cell.get_value().clone().into()));
            let is_read = column < COLUMNS && !text.trim().is_empty();
            extent.grow(rows.len(), if is_read { column + 1 } else { 0 }, text.len())?;
            if is_read {
                set(rows.entry(row).or_default(), column, text);
            }
        }
    }
    let height = rows.len();
    for merged in workbook.merge_cells_by_sheet_name(tab).map_err(damaged)? {
        let ((top, column), (bottom, _)) = (merged.start, merged.end);
        let text = rows.get(&top).and_then(|cells| cells.get(column as usize));
        if let Some(text) = text.filter(|it| !it.is_empty()).cloned() {
            for (_, cells) in rows.range_mut(top..=bottom.max(top)) {
                extent.grow(height, 0, text.len())?;
                set(cells, column as usize, text.clone());
            }
        }
    }
    let rows = rows.into_iter().map(|(row, cells)| Row {
        number: row as usize + 1,
        cells,
    });
    Ok(Some(rows.collect()))
}

fn text(cell: Data) -> String {
    match cell {
        Data::Float(float) => number::written(float),
        Data::DateTime(moment) if !DAYS.contains(&moment.as_f64()) => {
            number::written(moment.as_f64())
        }
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            if moment.as_f64() < 1.0 {
                format!("{hour:02}:{minute:02}")
            } else {
                format!("{year}-{month:02}-{day:02}")
            }
        }
        other => other.to_string(),
    }
}
