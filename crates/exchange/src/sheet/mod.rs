//! Orders of battle in spreadsheets.
//!
//! A file is first a grid of text (`delimited`, `workbook`). Its header is found, which makes it a
//! [`Sheet`]; each column is given a [`Role`]; each row is read as a *record*; and the records are
//! put in a tree (`hierarchy`). An *own* sheet is one that [`export_forces`] wrote.

mod asides;
mod cell;
mod delimited;
mod export;
mod extent;
mod fields;
mod guard;
mod header;
mod hierarchy;
mod number;
mod parents;
mod record;
mod roles;
mod workbook;

use sandtable_document::Document;
use sandtable_model::SystemInfo;

pub use export::{ExportError, SheetFormat, export_forces};
pub use fields::{Field, fields};
pub use roles::Role;

use crate::forces::Roster;
use crate::options::Renames;
use crate::{ImportError, Options, Report};

/// A table with a header, read from CSV, TSV or XLSX.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// No two are alike, and none is blank.
    headers: Vec<String>,
    /// Each has a cell for every header, and none is empty.
    rows: Vec<Row>,
    /// What a number with one mark before three digits, such as 1,250, most likely has for a
    /// decimal mark.
    decimal_mark: Option<char>,
    /// The names of a workbook's sheets, the one that was read first.
    tabs: Vec<String>,
    /// The rows that are no part of the table, and why.
    skipped: Vec<(usize, &'static str)>,
}

#[derive(Clone, Debug)]
struct Row {
    /// As a spreadsheet numbers it.
    number: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    }
}

impl Sheet {
    /// The columns' headers. A blank or repeated one has been given a name of its own.
    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    /// The cells of one column that are not blank, from the top.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        let cells = self
            .rows
            .iter()
            .filter_map(move |row| row.cells.get(column));
        cells
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty())
    }

    /// The names of a workbook's sheets, this one first. A text file has none.
    pub fn tabs(&self) -> &[String] {
        &self.tabs
    }

    pub(crate) fn roster(
        &self,
        document: &Document,
        system: &'static SystemInfo,
        options: &Options,
        renames: &Renames<'_>,
        report: &mut Report,
    ) -> Result<Roster, ImportError> {
        let roles = self.roles(system, options)?;
        let fields = fields(system);
        let table = record::read(self, &roles, &fields, document, renames)?;

        let columns = self.headers.iter().zip(&roles).enumerate();
        let unused =
            columns.filter(|(at, (_, role))| !role.is_used() && self.values(*at).next().is_some());
        let unused: Vec<_> = unused.map(|(_, (header, _))| header).collect();
        report.leave_out("column", "not used", &unused);
        report.leave_out("sheet", "not read", self.tabs.get(1..).unwrap_or_default());
        let mut skipped = [&self.skipped[..], &table.skipped].concat();
        skipped.sort_by_key(|&(row, why)| (why, row));
        for alike in skipped.chunk_by(|a, b| a.1 == b.1) {
            let rows: Vec<_> = alike.iter().map(|(row, _)| format!("row {row}")).collect();
            report.leave_out("row", alike[0].1, &rows);
        }
        hierarchy::roster(table, report)
    }
}
