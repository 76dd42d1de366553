//! The table of a text file or of one tab, and its rows as the whole [`Sheet`] has them.

use std::fmt;

use super::Sheet;
use super::cell::{Cell, Content, Row, Strike};

#[derive(Clone, Debug, Default)]
pub(super) struct Page {
    /// Its tab's. A text file has an empty one.
    pub(super) name: String,
    /// The columns that are read, each with its place in a row.
    pub(super) headers: Vec<(usize, String)>,
    /// For each column of the sheet, its place in a row.
    pub(super) places: Vec<Option<usize>>,
    /// Those below the header. None is empty.
    pub(super) rows: Vec<Row>,
    /// The numbers of the rows that are no part of the table, and why.
    pub(super) skipped: Vec<(usize, &'static str)>,
    /// The first row that is a header with other columns, and how it differs.
    pub(super) other_header: Option<(usize, String)>,
    /// The headers of the hidden columns that hold anything.
    pub(super) hidden_columns: Vec<String>,
    /// Whether it has cells to the right of the last column that is read.
    pub(super) has_far_cells: bool,
}

/// A row, whose cells are found by the sheet's columns.
#[derive(Clone, Copy)]
pub(super) struct TableRow<'s> {
    sheet: &'s Sheet,
    page: &'s Page,
    row: &'s Row,
}

/// What a message calls a row: `4`, or `4 of Red` if several tabs are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RowName<'s> {
    pub(super) tab: Option<&'s str>,
    number: usize,
}

impl fmt::Display for RowName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        self.tab.map_or(Ok(()), |tab| write!(f, " of {tab}"))
    }
}

impl<'s> RowName<'s> {
    pub(super) fn new(sheet: &Sheet, page: &'s Page, number: usize) -> Self {
        let tab = (sheet.pages.len() > 1).then_some(&*page.name);
        Self { tab, number }
    }
}

impl<'s> TableRow<'s> {
    pub(super) fn new(sheet: &'s Sheet, page: &'s Page, row: &'s Row) -> Self {
        Self { sheet, page, row }
    }

    pub(super) fn name(self) -> RowName<'s> {
        RowName::new(self.sheet, self.page, self.row.number)
    }

    pub(super) fn is_hidden(self) -> bool {
        self.row.is_hidden
    }

    fn place(self, column: usize) -> Option<usize> {
        *self.page.places.get(column)?
    }

    pub(super) fn text(self, column: usize) -> &'s str {
        match self.place(column) {
            Some(place) => self.row.text(place),
            None if self.sheet.tab_column == Some(column) => &self.page.name,
            None => "",
        }
    }

    fn cell(self, column: usize) -> Option<&'s Cell> {
        self.row.cells.get(self.place(column)?)
    }

    pub(super) fn content(self, column: usize) -> Content {
        self.cell(column).map_or(Content::Text, |cell| cell.content)
    }

    pub(super) fn strike(self, column: usize) -> Strike {
        self.cell(column).map_or(Strike::None, |cell| cell.strike)
    }

    pub(super) fn is_merged(self, column: usize) -> bool {
        self.cell(column).is_some_and(|cell| cell.is_merged)
    }

    /// The text in each of the file's own columns.
    pub(super) fn texts(self) -> Vec<&'s str> {
        let columns = self.sheet.tab_column.unwrap_or(self.sheet.headers.len());
        (0..columns).map(|column| self.text(column)).collect()
    }

    /// What a spreadsheet calls one of its cells: `G4`.
    pub(super) fn address(self, column: usize) -> String {
        let place = self.place(column).unwrap_or(column);
        let letters = rust_xlsxwriter::column_number_to_name(place as u16);
        format!("{letters}{}", self.name())
    }
}
