//! The largest sheet that is read. A small file can describe a vast one: a wide header over many
//! short rows, one long string in every cell, or XML that compresses a thousandfold.

use crate::ImportError;
use crate::wording::counted;

/// Cells further right are not read: one stray cell would make every row thousands wide.
pub(super) const COLUMNS: usize = 512;
/// As many as Excel has.
const ROWS: usize = 1 << 20;
/// Room for the export of a scenario with the most units.
const CELLS: usize = 20_000_000;
pub(super) const TEXT_BYTES: u64 = 256 << 20;

/// How much of a file has been read so far.
#[derive(Default)]
pub(super) struct Extent {
    columns: usize,
    text_bytes: u64,
}

impl Extent {
    /// Takes in more text, after which the sheet has `rows` rows and at least `columns` columns.
    pub(super) fn grow(
        &mut self,
        rows: usize,
        columns: usize,
        text_bytes: usize,
    ) -> Result<(), ImportError> {
        self.columns = self.columns.max(columns);
        self.text_bytes += text_bytes as u64;
        if rows > ROWS {
            Err(ImportError::past("the sheet", counted(ROWS, "row")))
        } else if rows * self.columns > CELLS {
            Err(ImportError::past("the sheet", counted(CELLS, "cell")))
        } else if self.text_bytes > TEXT_BYTES {
            Err(too_much_text())
        } else {
            Ok(())
        }
    }
}

pub(super) fn too_much_text() -> ImportError {
    let limit = format!("{} MiB unpacked", TEXT_BYTES >> 20);
    ImportError::past("the workbook", limit)
}
