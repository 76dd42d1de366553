//! A line of text as glyphs: put in reading order, shared out among fonts, and shaped.
//!
//! A *run* is a stretch of a line that has one direction, one script and one font.

use std::ops::Range;

use harfrust::Direction;
use sandtable_model::Point;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::font::Font;
use super::{Face, installed};

pub(crate) struct Line {
    /// What it says, with spaces for any control characters.
    pub(crate) text: String,
    /// From left to right.
    pub(crate) runs: Vec<Run>,
}

pub(crate) struct Run {
    pub(crate) font: &'static Font,
    /// Its bytes in the line's text.
    pub(super) bytes: Range<usize>,
    pub(super) is_leftward: bool,
    /// From left to right.
    pub(crate) glyphs: Vec<Glyph>,
}

/// Its lengths are in ems.
pub(crate) struct Glyph {
    /// 0 is the box that stands for a letter which the font lacks.
    pub(crate) id: u16,
    /// The bytes of the line's text that it shows, alone or with its neighbours.
    pub(crate) bytes: Range<usize>,
    pub(crate) advance: f64,
    /// How far right of its place, and how far up, it is drawn.
    pub(crate) offset: Point,
}

impl Line {
    /// Its direction is that of its first letter.
    pub(crate) fn new(text: &str, face: Face) -> Self {
        let breaks =
            |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
        let text = text.replace(breaks, " ");
        let mut runs = Vec::new();
        if text.is_ascii() {
            let whole = 0..text.len();
            runs.push(Run::new(&text, whole, face.font(), Direction::LeftToRight));
            return Self { text, runs };
        }
        let (levels, stretches) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
        for stretch in stretches {
            let mut parts = share_out(&text, stretch.clone(), face);
            let direction = if levels[stretch.start].is_rtl() {
                parts.reverse();
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            };
            let shape = |part: Part| Run::new(&text, part.bytes, part.font, direction);
            runs.extend(parts.into_iter().map(shape));
        }
        Self { text, runs }
    }

    /// In ems.
    pub(crate) fn width(&self) -> f64 {
        self.runs.iter().map(Run::width).sum()
    }

    /// The letters that no font has, each with its accents.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &str> {
        let glyphs = self.runs.iter().flat_map(|run| &run.glyphs);
        glyphs
            .filter(|glyph| glyph.id == 0)
            .map(|glyph| &self.text[glyph.bytes.clone()])
    }
}

impl Run {
    fn new(text: &str, bytes: Range<usize>, font: &'static Font, direction: Direction) -> Self {
        let shaped = font.shape(&text[bytes.clone()], direction);
        let start = |glyph: &harfrust::GlyphInfo| bytes.start + glyph.cluster as usize;
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(start).collect();
        starts.sort_unstable();
        let ems = |units: i32| f64::from(units) * font.unit();
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(glyph, place)| {
            let next = starts.partition_point(|&other| other <= start(glyph));
            Glyph {
                id: glyph.glyph_id as u16,
                bytes: start(glyph)..starts.get(next).copied().unwrap_or(bytes.end),
                advance: ems(place.x_advance),
                offset: Point::new(ems(place.x_offset), ems(place.y_offset)),
            }
        });
        let glyphs = glyphs.collect();
        Self {
            font,
            bytes,
            is_leftward: direction == Direction::RightToLeft,
            glyphs,
        }
    }

    /// In ems.
    pub(crate) fn width(&self) -> f64 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum()
    }
}

/// A run before it is shaped.
struct Part {
    bytes: Range<usize>,
    /// `None` while it has only digits, signs and spaces, which go with any script.
    script: Option<Script>,
    font: &'static Font,
}

/// Splits a stretch of one direction by script and font. A word stays in one font if it can, since
/// its letters may join.
fn share_out(text: &str, stretch: Range<usize>, face: Face) -> Vec<Part> {
    let letters = text[stretch.clone()].grapheme_indices(true);
    let letters = letters.map(|(offset, letter)| {
        let start = stretch.start + offset;
        let is_own = |script: &Script| !matches!(script, Script::Common | Script::Inherited);
        let script = letter.chars().map(|code| code.script()).find(is_own);
        (start..start + letter.len(), script)
    });
    let letters: Vec<_> = letters.collect();
    let embedded = |text: &str| face.fonts().into_iter().find(|font| font.has(text));
    let installed = |text: &str| installed::font_for(text, face.is_bold());

    let mut parts: Vec<Part> = Vec::new();
    for word in letters.chunk_by(|letter, next| letter.1.is_some() && letter.1 == next.1) {
        let whole = &text[word[0].0.start..word[word.len() - 1].0.end];
        // What the embedded faces have between them must print alike on every machine.
        let is_embedded = || {
            whole
                .graphemes(true)
                .all(|letter| embedded(letter).is_some())
        };
        let of_word = embedded(whole).or_else(|| {
            if is_embedded() {
                None
            } else {
                installed(whole)
            }
        });
        for (bytes, script) in word.iter().cloned() {
            let letter = &text[bytes.clone()];
            let font = of_word
                .or_else(|| embedded(letter))
                .or_else(|| installed(letter));
            let font = font.unwrap_or(face.font());
            match parts.last_mut() {
                Some(last)
                    if std::ptr::eq(last.font, font)
                        && last
                            .script
                            .zip(script)
                            .is_none_or(|(one, other)| one == other) =>
                {
                    last.bytes.end = bytes.end;
                    last.script = last.script.or(script);
                }
                _ => parts.push(Part {
                    bytes,
                    script,
                    font,
                }),
            }
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The letter behind each glyph, from left to right.
    fn seen(text: &str, face: Face) -> String {
        let line = Line::new(text, face);
        assert_eq!(line.missing().count(), 0);
        let glyphs = line.runs.iter().flat_map(|run| &run.glyphs);
        glyphs
            .map(|glyph| &line.text[glyph.bytes.clone()])
            .collect()
    }

    #[test]
    fn hebrew_runs_to_the_left_and_its_numbers_to_the_right() {
        for face in Face::ALL {
            assert_eq!(seen("אב גד 188", face), "188 דג בא");
            assert_eq!(seen("The אב 7 גד Horse", face), "The דג 7 בא Horse");
        }
    }

    #[test]
    fn arabic_letters_join_in_every_face() {
        for face in Face::ALL {
            let run = Line::new("ببب", face).runs.remove(0);
            // Unicode also has codes for the final, medial and initial forms of this letter.
            let forms = ['\u{fe90}', '\u{fe92}', '\u{fe91}'];
            let forms = forms.map(|form| run.font.tables.glyph_index(form).unwrap().0);
            assert!(run.glyphs.iter().map(|glyph| glyph.id).eq(forms));
        }
    }

    #[test]
    fn a_screen_is_given_its_stretches_in_order() {
        let text = crate::Text::new("אב (3rd).", Point::default(), 10.0, crate::Rgba::BLACK);
        assert_eq!(text.stretches(), [".(", "3rd", "אב ("]);
    }

    #[test]
    fn a_bracket_is_mirrored_from_right_to_left() {
        let run = Line::new("א (ב)", Face::Regular).runs.remove(0);
        assert_eq!(
            run.glyphs[0].id,
            run.font.tables.glyph_index('(').unwrap().0
        );
    }
}
