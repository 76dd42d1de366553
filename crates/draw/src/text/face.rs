//! The embedded type faces, and the width of text in them.

use std::sync::LazyLock;

use unicode_segmentation::UnicodeSegmentation;

use super::font::Font;
use super::line::Line;

/// One of the embedded type faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Face {
    /// DejaVu Sans Condensed.
    #[default]
    Regular,
    /// Its bold.
    Bold,
    /// Its oblique, for natural features.
    Italic,
    /// DejaVu Serif Bold, for titles and towns.
    Display,
}

/// A face's font, with the widths that are asked for most. A look-up in its own tables is slow.
struct Embedded {
    font: Font,
    ascii: [f64; 128],
}

impl Face {
    /// Every face, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Regular, Self::Bold, Self::Italic, Self::Display];

    /// Its TrueType file.
    pub fn file(self) -> &'static [u8] {
        // A static, so that a crate which inlines this gets no copy of the files.
        static FILES: [fn() -> &'static [u8]; 4] = [
            dejavu::sans_condensed::regular,
            dejavu::sans_condensed::bold,
            dejavu::sans_condensed::oblique,
            dejavu::serif::bold,
        ];
        FILES[self as usize]()
    }

    fn embedded(self) -> &'static Embedded {
        static ALL: LazyLock<[Embedded; 4]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                let font = Font::new(face.file(), 0).expect("a test measures in every face");
                // A control character is printed as a space.
                let ascii = std::array::from_fn(|code| {
                    let advance = font.advance(char::from(code as u8));
                    advance.or(font.advance(' ')).unwrap_or_default()
                });
                Embedded { font, ascii }
            })
        });
        &ALL[self as usize]
    }

    pub(super) fn font(self) -> &'static Font {
        &self.embedded().font
    }

    /// Its own font, and then the other embedded ones, the most alike first.
    pub(super) fn fonts(self) -> [&'static Font; 4] {
        use Face::{Bold, Display, Italic, Regular};
        match self {
            Regular => [Regular, Bold, Italic, Display],
            Bold => [Bold, Regular, Display, Italic],
            Italic => [Italic, Regular, Bold, Display],
            Display => [Display, Bold, Regular, Italic],
        }
        .map(Self::font)
    }

    pub(super) fn is_bold(self) -> bool {
        matches!(self, Self::Bold | Self::Display)
    }

    /// The width of `text` in ems, if it is *plain*: all in this face, with its letters side by
    /// side from left to right.
    fn plain_width(self, text: &str) -> Option<f64> {
        let Embedded { font, ascii } = self.embedded();
        let advance = |letter: char| match letter as u32 {
            code @ ..0x80 => Some(ascii[code as usize]),
            // Latin, Greek, Cyrillic, punctuation and signs, without accents that combine.
            0xa0..0x300
            | 0x370..0x483
            | 0x48a..0x530
            | 0x1e00..0x2000
            | 0x2010..0x2028
            | 0x2030..0x205f
            | 0x2070..0x20d0
            | 0x2100..0x2c00 => font.advance(letter),
            _ => None,
        };
        text.chars().map(advance).sum()
    }

    /// Whether `text` needs no other font and no shaping, so that any program sets it rightly.
    pub(crate) fn is_plain(self, text: &str) -> bool {
        text.is_ascii() || self.plain_width(text).is_some()
    }

    /// The width of `text` at `size`. Plain words are measured without kerning.
    pub fn width(self, text: &str, size: f64) -> f64 {
        let of_word = |word| {
            self.plain_width(word)
                .unwrap_or_else(|| Line::new(word, self).width())
        };
        let by_words = || {
            let spaces = text.matches(' ').count() as f64 * of_word(" ");
            spaces + text.split(' ').map(of_word).sum::<f64>()
        };
        self.plain_width(text).unwrap_or_else(by_words) * size
    }

    /// `text`, or as much of it as fits in `width` with an ellipsis.
    pub fn shorten(self, text: &str, size: f64, width: f64) -> String {
        if self.width(text, size) <= width {
            return text.to_owned();
        }
        let mut left = width - self.width("…", size);
        let fits = |letter: &&str| {
            left -= self.width(letter, size);
            left >= 0.0
        };
        let kept: String = text.graphemes(true).take_while(fits).collect();
        format!("{}…", kept.trim_end())
    }
}
