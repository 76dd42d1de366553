//! The largest sheet that is read. A small file can describe a vast one: a wide header over many
//! short rows, one long string in every cell, a row that is repeated a million times, or XML that
//! compresses a thousandfold. The sheets of a workbook count together.

use sandtable_model::limits;

use crate::ImportError;
use crate::wording::counted;

/// Cells further right are not read: one stray cell would make every row thousands wide.
pub(super) const COLUMNS: usize = 512;
/// Rows that are not empty: room for the most units, each in a formation of its own, and more.
const ROWS: usize = limits::UNITS * 5 / 2;
/// Room for the export of a scenario with the most units.
const CELLS: usize = 20_000_000;
pub(super) const TEXT_BYTES: u64 = 256 << 20;

/// How much of a file has been read so far.
#[derive(Default)]
pub(super) struct Extent {
    /// The name of the workbook's sheet that is being read.
    tab: Option<String>,
    rows: usize,
    columns: usize,
    earlier_rows: usize,
    /// Those of earlier sheets, and those that merged ranges cover.
    other_cells: usize,
    text_bytes: u64,
    source_bytes: u64,
}

impl Extent {
    /// Goes on to the next sheet of a workbook.
    pub(super) fn turn_to(&mut self, tab: &str) {
        self.earlier_rows += self.rows;
        self.other_cells += self.rows * self.columns;
        (self.tab, self.rows, self.columns) = (Some(tab.to_owned()), 0, 0);
    }

    /// Takes in more text, after which the sheet has at least `rows` rows and `columns` columns.
    pub(super) fn grow(
        &mut self,
        rows: usize,
        columns: usize,
        text_bytes: usize,
    ) -> Result<(), ImportError> {
        self.rows = self.rows.max(rows);
        self.columns = self.columns.max(columns);
        self.text_bytes = self.text_bytes.saturating_add(text_bytes as u64);
        if self.earlier_rows.saturating_add(self.rows) > ROWS {
            Err(self.past(counted(ROWS, "row")))
        } else if self.other_cells + self.rows * self.columns > CELLS {
            Err(self.past(counted(CELLS, "cell")))
        } else if self.text_bytes.max(self.source_bytes) > TEXT_BYTES {
            Err(too_much_text())
        } else {
            Ok(())
        }
    }

    /// Counts cells that a merged range writes over, since ranges may overlap.
    pub(super) fn cover(&mut self, cells: usize, text_bytes: usize) -> Result<(), ImportError> {
        self.other_cells += cells;
        self.grow(0, 0, text_bytes)
    }

    /// Counts bytes of the file as they are gone through, since many sheets may name the same ones.
    pub(super) fn pass(&mut self, bytes: u64) -> Result<(), ImportError> {
        self.source_bytes = self.source_bytes.saturating_add(bytes);
        self.grow(0, 0, 0)
    }

    fn past(&self, limit: String) -> ImportError {
        match &self.tab {
            Some(tab) => ImportError::past(format!("the workbook, at its sheet `{tab}`,"), limit),
            None => ImportError::past("the sheet", limit),
        }
    }
}

pub(super) fn too_much_text() -> ImportError {
    let limit = format!("{} MiB unpacked", TEXT_BYTES >> 20);
    ImportError::past("the workbook", limit)
}
