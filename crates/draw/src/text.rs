//! Lines of text, and the embedded type faces that measure and print them.

use std::sync::LazyLock;

use sandtable_model::{Degrees, Point};

use crate::shape::Axes;
use crate::{Rgba, abbreviation};

/// The height of DejaVu's capitals, as a share of its size.
const CAP_HEIGHT: f64 = 0.73;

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

impl Face {
    /// Every face, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Regular, Self::Bold, Self::Italic, Self::Display];

    /// Its TrueType file.
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Italic => dejavu::sans_condensed::oblique(),
            Self::Display => dejavu::serif::bold(),
        }
    }

    /// The width of `text` at `size`, without kerning.
    pub fn width(self, text: &str, size: f64) -> f64 {
        static METRICS: LazyLock<[Metrics; 4]> = LazyLock::new(|| Face::ALL.map(Metrics::of));
        let Metrics { font, ascii } = &METRICS[self as usize];
        let advance = |c: char| {
            ascii
                .get(c as usize)
                .copied()
                .unwrap_or_else(|| advance(font, c))
        };
        let units: f64 = text.chars().map(advance).map(f64::from).sum();
        units * size / f64::from(font.units_per_em())
    }

    /// `text`, or as much of it as fits in `width` with an ellipsis.
    pub fn shorten(self, text: &str, size: f64, width: f64) -> String {
        if self.width(text, size) <= width {
            return text.to_owned();
        }
        let mut left = width - self.width("…", size);
        let fits = |c: &char| {
            left -= self.width(c.encode_utf8(&mut [0; 4]), size);
            left >= 0.0
        };
        let kept: String = text.chars().take_while(fits).collect();
        format!("{}…", kept.trim_end())
    }
}

/// A font, with the widths that are asked for most. A look-up in its own tables is slow.
struct Metrics {
    font: ttf_parser::Face<'static>,
    ascii: [u16; 128],
}

impl Metrics {
    fn of(face: Face) -> Self {
        let font = ttf_parser::Face::parse(face.file(), 0).expect("a test measures in every face");
        let ascii = std::array::from_fn(|code| advance(&font, char::from(code as u8)));
        Self { font, ascii }
    }
}

fn advance(font: &ttf_parser::Face<'_>, c: char) -> u16 {
    let glyph = font.glyph_index(c).unwrap_or_default();
    font.glyph_hor_advance(glyph).unwrap_or(0)
}

/// Which part of a line of text stands at its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    #[default]
    Centre,
    /// Its end.
    Right,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// Its anchor, which is half way up its capitals.
    pub at: Point,
    /// Its size in dots to the em.
    pub size: f64,
    /// Its colour.
    pub color: Rgba,
    /// Its type face.
    pub face: Face,
    /// Which part of it stands at the anchor.
    pub align: Align,
    /// How far it is turned clockwise about the anchor.
    pub angle: Degrees,
    /// The colour of a rim that lifts it off a busy ground.
    pub halo: Option<Rgba>,
}

impl Text {
    /// Level text in the regular face, centred on `at`.
    pub fn new(text: impl Into<String>, at: Point, size: f64, color: Rgba) -> Self {
        let (face, align) = Default::default();
        Self {
            text: text.into(),
            at,
            size,
            color,
            face,
            align,
            angle: Degrees(0.0),
            halo: None,
        }
    }

    /// The same in another face.
    #[must_use]
    pub fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    /// The same with another part of it at the anchor.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same with a rim.
    #[must_use]
    pub fn halo(self, color: Rgba) -> Self {
        Self {
            halo: Some(color),
            ..self
        }
    }

    /// The same along a direction, or against it where it would be upside down.
    #[must_use]
    pub fn along(self, direction: Point) -> Self {
        let angle = Degrees(readable(direction).bearing().0 - 90.0);
        Self { angle, ..self }
    }

    /// The same within `width`: first smaller, down to three quarters of its size, then shorter.
    #[must_use]
    pub fn within(mut self, width: f64) -> Self {
        let share = width / self.width();
        self.size *= share.clamp(0.75, 1.0);
        if share < 0.75 {
            self.text = self.face.shorten(&self.text, self.size, width);
        }
        self
    }

    /// The same within `width` with no word cut: smaller, down to `least` of its size, and if need
    /// be abbreviated.
    pub(crate) fn abbreviated(&self, width: f64, least: f64) -> Option<Self> {
        abbreviation::forms(&self.text).find_map(|text| {
            let share = width / self.face.width(&text, self.size);
            (share >= least).then(|| Self {
                text,
                size: self.size * share.min(1.0),
                ..*self
            })
        })
    }

    /// The way that it reads.
    pub(crate) fn direction(&self) -> Point {
        Point::toward(self.angle).right()
    }

    /// The corners of the space that it takes when it is centred, clockwise.
    pub(crate) fn outline(&self) -> [Point; 4] {
        Axes::along(self.at, self.direction())
            .rectangle(self.width() / 2.0 + self.size * 0.1, self.size * 0.45)
    }

    /// Its width in dots.
    pub fn width(&self) -> f64 {
        self.face.width(&self.text, self.size)
    }

    /// How far below the anchor its baseline lies, before it is turned.
    pub fn drop(&self) -> f64 {
        self.size * CAP_HEIGHT / 2.0
    }

    /// The width of the stroke that makes its rim.
    pub(crate) fn halo_width(&self) -> f64 {
        self.size * 0.22
    }
}

/// `direction` or its opposite, whichever runs from left to right.
pub(crate) fn readable(direction: Point) -> Point {
    if direction.x < -1e-9 {
        direction * -1.0
    } else {
        direction
    }
}
