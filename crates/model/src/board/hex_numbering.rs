//! The numbers that are printed on a hex map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Hex, Layout};

/// How hex numbers are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NumberStyle {
    /// As the files write it, counted from 0: 3,4.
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

/// The numbers printed on the map and in the log. The files always count from 0.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Numbering {
    /// How a number is printed.
    pub style: NumberStyle,
    /// The number of the leftmost column.
    #[schemars(range(min = 0, max = 9_999), extend("default" = 1))]
    pub first_column: i32,
    /// The number of the top row.
    #[schemars(range(min = 0, max = 9_999), extend("default" = 1))]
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
    /// A hex's number, with columns and rows padded to `digits`.
    pub(super) fn label(self, hex: Hex, layout: Layout, digits: usize) -> String {
        let offset = if layout.is_staggered(hex) {
            self.stagger_offset
        } else {
            0
        };
        let (across, down) = if layout.is_flat() {
            (0, offset)
        } else {
            (offset, 0)
        };
        let column = self.first_column + hex.column + across;
        let row = self.first_row + if self.rows_up { -hex.row } else { hex.row } + down;
        match self.style {
            NumberStyle::Plain | NumberStyle::Hidden => format!("{},{}", hex.column, hex.row),
            NumberStyle::ColumnRow => format!("{column:0digits$}{row:0digits$}"),
            NumberStyle::RowColumn => format!("{row:0digits$}{column:0digits$}"),
            NumberStyle::Letters => {
                let index = usize::try_from(column - 1).unwrap_or(0);
                let letter = char::from(b'A' + (index % 26) as u8);
                format!("{}{row}", letter.to_string().repeat(index / 26 + 1))
            }
        }
    }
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
