//! The letters that were printed as boxes.

use std::collections::BTreeSet;
use std::fmt;

use super::Line;
use crate::{Drawing, Shape};

/// The most letters that a message lists.
const MOST_LISTED: usize = 5;
/// The most characters of the text that it quotes.
const EXAMPLE_LENGTH: usize = 60;

/// Letters that no font has, embedded or on this machine. It displays as a warning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MissingLetters {
    letters: BTreeSet<String>,
    /// The first line of text with one of them, as it is printed.
    example: String,
}

impl MissingLetters {
    /// Adds those of a drawing.
    pub fn add(&mut self, drawing: &Drawing) {
        for shape in &drawing.shapes {
            let Shape::Text(text) = shape else { continue };
            if text.face.is_plain(&text.text) {
                continue;
            }
            let line = Line::new(&text.text, text.face);
            self.letters.extend(line.missing().map(str::to_owned));
            if self.example.is_empty() && !self.is_empty() {
                let mut example = line.text.clone();
                for letter in line.missing().take(EXAMPLE_LENGTH) {
                    example = example.replace(letter, "□");
                }
                self.example = example.chars().take(EXAMPLE_LENGTH).collect();
            }
        }
    }

    /// Whether every letter has a font.
    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }
}

impl fmt::Display for MissingLetters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The reader's screen lacks them too, so they are given by their codes.
        let listed = self.letters.iter().take(MOST_LISTED).map(|letter| {
            let codes = letter
                .chars()
                .map(|code| format!("U+{:04X}", u32::from(code)));
            codes.collect::<Vec<_>>().join(" ")
        });
        let listed = listed.collect::<Vec<_>>().join(", ");
        write!(f, "no font on this machine can print {listed}")?;
        if self.letters.len() > MOST_LISTED {
            write!(f, " or {} more", self.letters.len() - MOST_LISTED)?;
        }
        write!(
            f,
            ", so boxes stand for the missing letters, as in \"{}\"; install a font that has them, \
             such as one of the Noto family",
            self.example
        )
    }
}
