//! Reads one sheet of an XLSX workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};

use super::header::{Likeness, Vocabulary};
use super::{Row, Sheet, number};
use crate::names::{folded};
use crate::{ImportError, Options};

/// Cells further right are not read: one stray cell would make every row thousands wide.
const COLUMNS: u32 = 512;

type Workbook<'b> = Xlsx<Cursor<&'b [u8]>>;

impl Sheet {
    pub(crate) fn from_workbook(bytes: &[u8], options: &Options) -> Result<Self, ImportError> {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut tabs = workbook.sheet_names();
        let vocabulary = Vocabulary::new(options);
        let mut best: Option<(Option<Likeness>, _, _, _)> = None;
        for (index, tab) in tabs.iter().enumerate() {
            if options
                .sheet
                .as_ref()
                .is_some_and(|it| folded(it) != folded(tab))
            {
                continue;
            }
            let rows = match rows(&mut workbook, tab) {
                Err(XlsxError::NotAWorksheet(_)) => continue,
                rows => rows.map_err(damaged)?,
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

/// The rows that are not empty. Cells that are merged down a column each hold the value.
fn rows(workbook: &mut Workbook<'_>, tab: &str) -> Result<Vec<Row>, XlsxError> {
    let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let set = |cells: &mut Vec<String>, column: u32, text: String| {
        cells.resize(cells.len().max(column as usize + 1), String::new());
        cells[column as usize] = text;
    };
    {
        let mut reader = workbook.worksheet_cells_reader(tab)?;
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            let text = text(cell.get_value().clone().into());
            if column < COLUMNS && !text.trim().is_empty() {
                set(rows.entry(row).or_default(), column, text);
            }
        }
    }
    for merged in workbook.merge_cells_by_sheet_name(tab)? {
        let ((top, column), (bottom, _)) = (merged.start, merged.end);
        let text = rows
            .get(&top)
            .and_then(|cells| cells.get(column as usize))
            .cloned();
        if let Some(text) = text {
            for (_, cells) in rows.range_mut(top..=bottom.max(top)) {
                set(cells, column, text.clone());
            }
        }
    }
    let rows = rows.into_iter().map(|(row, cells)| Row {
        number: row as usize + 1,
        cells,
    });
    Ok(rows.collect())
}

fn text(cell: Data) -> String {
    match cell {
        Data::Float(float) => number::written(float),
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
