//! One font, embedded or the machine's, that lives as long as the program.

use std::sync::{Arc, Mutex, PoisonError};

use harfrust::{Buffer, Direction, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont};

pub(crate) struct Font {
    pub(crate) file: &'static [u8],
    /// Its place in a file that holds several.
    pub(crate) index: u32,
    pub(super) tables: ttf_parser::Face<'static>,
    shaper: harfrust::Font,
    /// How each script and direction is shaped, which takes longer to work out than to do.
    plans: Mutex<Vec<Arc<ShapePlan>>>,
}

impl Font {
    pub(super) fn new(file: &'static [u8], index: u32) -> Option<Self> {
        Some(Self {
            file,
            index,
            tables: ttf_parser::Face::parse(file, index).ok()?,
            shaper: harfrust::Font::new(file, index)?,
            plans: Mutex::default(),
        })
    }

    /// One of its own units, in ems.
    pub(super) fn unit(&self) -> f64 {
        1.0 / f64::from(self.tables.units_per_em())
    }

    /// The width of a letter in ems, if it has the letter.
    pub(super) fn advance(&self, letter: char) -> Option<f64> {
        let glyph = self.tables.glyph_index(letter)?;
        Some(f64::from(self.tables.glyph_hor_advance(glyph)?) * self.unit())
    }

    pub(super) fn has(&self, text: &str) -> bool {
        inked(text).all(|letter| self.tables.glyph_index(letter).is_some())
    }

    /// The glyphs of text in one script, from left to right.
    pub(super) fn shape(&self, text: &str, direction: Direction) -> Buffer {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let plan = self.plan(&buffer);
        let options = ShapeOptions::new().plan(Some(&plan));
        harfrust::shape(&ShaperFont::new(&self.shaper), &mut buffer, options)
            .expect("the plan was made for this buffer");
        buffer
    }

    fn plan(&self, buffer: &Buffer) -> Arc<ShapePlan> {
        let (script, direction) = (buffer.script(), buffer.direction());
        let key = ShapePlanKey::new(&self.shaper, script, direction);
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = plans.iter().find(|plan| key.matches(plan)) {
            return Arc::clone(known);
        }
        let plan = Arc::new(ShapePlan::new(&self.shaper, direction, script, None, &[]));
        plans.push(Arc::clone(&plan));
        plan
    }
}

/// The characters that need a glyph: all but spaces, and those that only steer the shaping.
pub(super) fn inked(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| {
        let steers = matches!(
            letter as u32,
            0xad | 0x34f
                | 0x61c
                | 0x180b..=0x180e
                | 0x200b..=0x200f
                | 0x202a..=0x202e
                | 0x2060..=0x206f
                | 0xfe00..=0xfe0f
                | 0xfeff
                | 0xe0000..=0xe0fff
        );
        !steers && !letter.is_whitespace()
    })
}
