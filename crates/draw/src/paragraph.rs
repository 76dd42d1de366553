//! Text broken into lines.

use sandtable_model::Point;
use unicode_segmentation::UnicodeSegmentation;

use crate::markdown::{Block, Run};
use crate::text::keep_direction;
use crate::{Align, Drawing, Face, Rgba, Text};

/// From one line to the next, as a share of the size.
pub(crate) const LEADING: f64 = 1.28;

/// Lines of one face and size.
#[derive(Clone, Debug)]
pub(crate) struct Paragraph {
    lines: Vec<String>,
    face: Face,
    size: f64,
}

impl Paragraph {
    /// Breaks `text` at its own line ends, between words, and within a word wider than `width`.
    pub(crate) fn new(text: &str, face: Face, size: f64, width: f64) -> Self {
        let mut filler = Filler {
            lines: Vec::new(),
            used: 0.0,
            // A column is made exactly as wide as its text, which rounding must not then break.
            width: width + 1e-6,
        };
        let space = face.width(" ", size);
        for typed in text.trim().lines() {
            let first = filler.lines.len();
            filler.start_line();
            for word in typed.split([' ', '\t']).filter(|word| !word.is_empty()) {
                for (index, piece) in pieces(word, face).into_iter().enumerate() {
                    let wide = face.width(piece, size);
                    filler.make_room((index == 0).then_some(space), wide);
                    if wide <= filler.width {
                        filler.put(piece, wide);
                        continue;
                    }
                    for letter in piece.graphemes(true) {
                        let wide = face.width(letter, size);
                        filler.make_room(None, wide);
                        filler.put(letter, wide);
                    }
                }
            }
            keep_direction(typed, &mut filler.lines[first..]);
        }
        let lines = filler.lines;
        Self { lines, face, size }
    }

    /// `text` within `room`: first smaller, down to half of `size`, then cut short with an ellipsis.
    pub(crate) fn fitted(text: &str, face: Face, size: f64, room: Point) -> Self {
        let widest = text
            .split_whitespace()
            .flat_map(|word| pieces(word, face))
            .map(|piece| face.width(piece, 1.0))
            .fold(0.0, f64::max);
        let larger = (11..=20)
            .rev()
            .map(|twentieths| size * f64::from(twentieths) / 20.0);
        let mut tries = larger
            .filter(|size| size * widest <= room.x)
            .map(|size| Self::new(text, face, size, room.x));
        let least = || Self::new(text, face, size / 2.0, room.x).cut(room);
        tries
            .find(|paragraph| paragraph.height() <= room.y)
            .unwrap_or_else(least)
    }

    /// As many of its lines as fit in `room`, with an ellipsis for the rest.
    pub(crate) fn cut(mut self, room: Point) -> Self {
        let most = ((room.y / self.line_height()) as usize).max(1);
        if self.lines.len() > most {
            let rest = self.lines.split_off(most - 1).join(" ");
            self.lines.push(self.face.shorten(&rest, self.size, room.x));
        }
        self
    }

    pub(crate) fn line_height(&self) -> f64 {
        self.size * LEADING
    }

    pub(crate) fn height(&self) -> f64 {
        self.lines.len() as f64 * self.line_height()
    }

    /// Its lines, each centred below `top`.
    pub(crate) fn texts(&self, top: Point, color: Rgba) -> impl Iterator<Item = Text> {
        self.lines.iter().enumerate().map(move |(index, line)| {
            let down = Point::new(0.0, (index as f64 + 0.5) * self.line_height());
            Text::new(line, top + down, self.size, color).face(self.face)
        })
    }

    pub(crate) fn draw(&self, drawing: &mut Drawing, top: Point, align: Align, color: Rgba) {
        self.texts(top, color)
            .for_each(|text| drawing.text(text.align(align)));
    }
}

/// The lines of a block, each as pieces with their distances from its start. Text that needs
/// shaping may run from right to left, and so is set whole in one face.
pub(crate) fn styled_lines(block: &Block, size: f64, width: f64) -> Vec<Vec<(f64, Face, String)>> {
    let face_of = |run: &Run| match run {
        _ if run.is_bold || block.heading.is_some() => Face::Bold,
        _ if run.is_italic => Face::Italic,
        _ => Face::Regular,
    };
    let text = block.text();
    let whole = |face| Paragraph::new(&text, face, size, width).lines;
    if let [run] = &block.runs[..] {
        return Vec::from_iter(
            whole(face_of(run))
                .into_iter()
                .map(|line| vec![(0.0, face_of(run), line)]),
        );
    }
    if !text
        .split_whitespace()
        .all(|word| Face::Regular.is_plain(word))
    {
        return Vec::from_iter(
            whole(Face::Regular)
                .into_iter()
                .map(|line| vec![(0.0, Face::Regular, line)]),
        );
    }
    // Lines that fit in the widest face fit in any mixture.
    let mut faces = block.runs.iter().flat_map(|run| {
        let letters = run.text.chars().filter(|letter| !letter.is_whitespace());
        letters.map(|_| face_of(run))
    });
    let style = |line: String| {
        let mut pieces: Vec<(f64, Face, String)> = Vec::new();
        for letter in line.chars() {
            let face = (!letter.is_whitespace()).then(|| faces.next()).flatten();
            match pieces.last_mut() {
                Some((_, last, piece)) if face.is_none_or(|face| face == *last) => {
                    piece.push(letter)
                }
                last => {
                    let across = last.map_or(0.0, |(across, face, piece)| {
                        *across + face.width(piece, size)
                    });
                    pieces.push((across, face.unwrap_or(Face::Regular), letter.into()));
                }
            }
        }
        pieces
    };
    whole(Face::Bold).into_iter().map(style).collect()
}

/// Lines while they are filled.
struct Filler {
    lines: Vec<String>,
    /// How much of the last line is taken.
    used: f64,
    width: f64,
}

impl Filler {
    fn start_line(&mut self) {
        self.lines.push(String::new());
        self.used = 0.0;
    }

    /// Puts a space, if one is given, or starts a line if something `wide` would not then fit.
    fn make_room(&mut self, space: Option<f64>, wide: f64) {
        if self.lines.last().is_none_or(String::is_empty) {
            return;
        }
        if self.used + space.unwrap_or(0.0) + wide > self.width {
            self.start_line();
        } else if let Some(space) = space {
            self.put(" ", space);
        }
    }

    fn put(&mut self, text: &str, wide: f64) {
        if let Some(line) = self.lines.last_mut() {
            line.push_str(text);
            self.used += wide;
        }
    }
}

/// The parts of a word that a line may end between. Chinese and Japanese have no spaces.
fn pieces(word: &str, face: Face) -> Vec<&str> {
    if face.is_plain(word) {
        return vec![word];
    }
    let mut start = 0;
    unicode_linebreak::linebreaks(word)
        .map(|(end, _)| &word[std::mem::replace(&mut start, end)..end])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, as_wide_as: &str) -> Vec<String> {
        Paragraph::new(
            text,
            Face::Regular,
            10.0,
            Face::Regular.width(as_wide_as, 10.0),
        )
        .lines
    }

    #[test]
    fn lines_break_between_words_and_only_then_within_them() {
        assert_eq!(lines("11 22 33\r\n44", "00 00"), ["11 22", "33", "44"]);
        assert_eq!(lines("1 2345678", "000"), ["1", "234", "567", "8"]);
    }

    #[test]
    fn japanese_breaks_between_letters_but_not_before_a_full_stop() {
        assert_eq!(
            pieces("第七師団。", Face::Regular),
            ["第", "七", "師", "団。"]
        );
    }

    #[test]
    fn a_line_keeps_the_direction_of_its_paragraph() {
        assert_eq!(lines("אב 00 AB גד", "אב 00 0"), ["אב 00", "\u{200f}AB גד"]);
    }

    #[test]
    fn text_that_cannot_fit_ends_in_an_ellipsis() {
        let room = Point::new(60.0, 20.0);
        let fitted = Paragraph::fitted(&"word ".repeat(200), Face::Regular, 10.0, room);
        assert!(fitted.height() <= room.y);
        assert!(fitted.lines.last().is_some_and(|line| line.ends_with('…')));
    }
}
