//! What a font does to the meaning of a text: it may strike it through, or raise or lower it.
//!
//! A *run* is a part of a cell's text that has one font.

use crate::sheet::cell::{Cell, LOWERED_DIGITS, RAISED_DIGITS, Strike};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Font {
    pub(super) is_struck: bool,
    pub(super) script: Script,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

impl Font {
    /// A cell that is all in this font.
    pub(super) fn on(self, cell: Cell) -> Cell {
        let strike = if self.is_struck {
            Strike::Whole
        } else {
            Strike::None
        };
        Cell { strike, ..cell }
    }
}

/// A cell's text, put together from its runs.
#[derive(Default)]
pub(super) struct Lettering {
    whole: String,
    unstruck: String,
    has_struck: bool,
}

impl Lettering {
    /// A digit off the line becomes Unicode's own, so that it joins no number beside it.
    pub(super) fn push(&mut self, font: Font, run: &str) {
        let shown = |letter: char| match (font.script, letter.to_digit(10)) {
            (Script::Raised, Some(digit)) => RAISED_DIGITS[digit as usize],
            (Script::Lowered, Some(digit)) => LOWERED_DIGITS[digit as usize],
            _ => letter,
        };
        let start = self.whole.len();
        match font.script {
            Script::Level => self.whole.push_str(run),
            _ => self.whole.extend(run.chars().map(shown)),
        }
        if font.is_struck && !run.trim().is_empty() {
            self.has_struck = true;
        } else {
            self.unstruck.push_str(&self.whole[start..]);
        }
    }

    /// In bytes, with what is struck through.
    pub(super) fn length(&self) -> usize {
        self.whole.len()
    }

    /// The cell that `read` makes of the text. What is struck through is dropped, unless all is.
    pub(super) fn cell(&self, read: impl FnOnce(&str) -> Cell) -> Cell {
        let (text, strike) = if !self.has_struck {
            (&self.whole, Strike::None)
        } else if self.unstruck.trim().is_empty() {
            (&self.whole, Strike::Whole)
        } else {
            (&self.unstruck, Strike::Part)
        };
        Cell {
            strike,
            ..read(text)
        }
    }
}
