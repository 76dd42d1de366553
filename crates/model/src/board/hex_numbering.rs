//! The numbers that are printed on a hex map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Hex, Layout};

/// The highest number that the first column or row may have.
const HIGHEST_FIRST: i32 = 9_999;

/// How hex numbers are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NumberStyle {
    /// No numbers of its own, but the column and row from 0: 3,4.
    #[default]
    Plain,
    /// The column, then the row: 0405.
    ColumnRow,
    /// The row, then the column: 0504.
    RowColumn,
    /// The column as a letter, with AA and BB after Z: D5.
    Letters,
    /// No numbers on the map.
    Hidden,
}

/// The numbers printed on the map. The log shows them, and any file may name a hex by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Numbering {
    /// How a number is printed.
    pub style: NumberStyle,
    /// The number of the leftmost column.
    #[schemars(range(min = 0, max = HIGHEST_FIRST), extend("default" = 1))]
    pub first_column: i32,
    /// The number of the top row.
    #[schemars(range(min = 0, max = HIGHEST_FIRST), extend("default" = 1))]
    pub first_row: i32,
    /// Rows are numbered upward, so that they count down from `first_row`.
    #[schemars(extend("default" = false))]
    pub rows_up: bool,
    /// Added to the numbers along the staggered columns or rows, as some printed maps do.
    #[schemars(range(min = -1, max = 1), extend("default" = 0))]
    pub stagger_offset: i32,
}

impl Default for Numbering {
    fn default() -> Self {
        Self {
            style: NumberStyle::Plain,
            first_column: 1,
            first_row: 1,
            rows_up: false,
            stagger_offset: 0,
        }
    }
}

impl Numbering {
    pub(super) fn is_in_range(self) -> bool {
        let firsts = [self.first_column, self.first_row];
        firsts
            .iter()
            .all(|first| (0..=HIGHEST_FIRST).contains(first))
            && (-1..=1).contains(&self.stagger_offset)
    }

    /// The number of a hex's column, and of its row.
    fn parts(self, hex: Hex, layout: Layout) -> (i32, i32) {
        let offset = i32::from(layout.is_staggered(hex)) * self.stagger_offset;
        let (across, down) = if layout.is_flat() {
            (0, offset)
        } else {
            (offset, 0)
        };
        let column = self.first_column + hex.column + across;
        let row = self.first_row + if self.rows_up { -hex.row } else { hex.row } + down;
        (column, row)
    }

    /// The hexes, on the board or not, whose number is printed in these two parts.
    pub(super) fn hexes_numbered(
        self,
        first: &str,
        second: &str,
        layout: Layout,
    ) -> impl Iterator<Item = Hex> + use<> {
        let figure = |digits: &str| digits.parse::<i16>().ok().map(i32::from);
        let (column, row) = match self.style {
            NumberStyle::Letters => (column_lettered(first), figure(second)),
            NumberStyle::RowColumn => (figure(second), figure(first)),
            _ => (figure(first), figure(second)),
        };
        let each = column.zip(row).into_iter().flat_map(move |(column, row)| {
            // No letter comes before A, so the columns before the first have it too.
            let is_first_letter = self.style == NumberStyle::Letters && column == 1;
            (if is_first_letter { -1 } else { column }..=column).map(move |column| (column, row))
        });
        each.filter_map(move |(column, row)| {
            let unshifted = |across: i32, down: i32| {
                let row = row - self.first_row - down;
                let row = if self.rows_up { -row } else { row };
                Hex::new(column - self.first_column - across, row)
            };
            let offset = self.stagger_offset;
            let hexes = [unshifted(0, 0), unshifted(offset, 0), unshifted(0, offset)];
            (hexes.into_iter()).find(|&hex| self.parts(hex, layout) == (column, row))
        })
    }

    /// What a hex's number has for its column and for its row, padded to `digits`.
    pub(super) fn halves(self, hex: Hex, layout: Layout, digits: usize) -> [String; 2] {
        let (column, row) = self.parts(hex, layout);
        match self.style {
            NumberStyle::Plain | NumberStyle::Hidden => {
                [hex.column, hex.row].map(|index| index.to_string())
            }
            NumberStyle::ColumnRow | NumberStyle::RowColumn => {
                [column, row].map(|number| format!("{number:0digits$}"))
            }
            NumberStyle::Letters => {
                let index = usize::try_from(column - 1).unwrap_or(0);
                let letter = char::from(b'A' + (index % 26) as u8);
                [letter.to_string().repeat(index / 26 + 1), row.to_string()]
            }
        }
    }

    pub(super) fn label(self, hex: Hex, layout: Layout, digits: usize) -> String {
        if matches!(self.style, NumberStyle::Plain | NumberStyle::Hidden) {
            return hex.key();
        }
        let mut halves = self.halves(hex, layout, digits);
        if self.style == NumberStyle::RowColumn {
            halves.reverse();
        }
        halves.concat()
    }
}

/// The number of the column that has these capitals: 1 for A, and 27 for AA.
fn column_lettered(letters: &str) -> Option<i32> {
    let letter = letters.bytes().next().filter(u8::is_ascii_uppercase)?;
    let repeats = i16::try_from(letters.len() - 1).ok()?;
    let column = i32::from(repeats) * 26 + i32::from(letter - b'A') + 1;
    letters
        .bytes()
        .all(|other| other == letter)
        .then_some(column)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_can_match_a_map_whose_high_columns_start_at_zero() {
        let numbering = Numbering {
            style: NumberStyle::Letters,
            first_row: 0,
            stagger_offset: 1,
            ..Numbering::default()
        };
        let label = |column, row| numbering.label(Hex::new(column, row), Layout::EvenQ, 2);
        assert_eq!(
            [label(0, 0), label(1, 0), label(27, 3)],
            ["A1", "B0", "BB3"]
        );
    }
}
