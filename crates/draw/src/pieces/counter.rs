//! A cardboard counter: label, size mark, symbol and figures.

use sandtable_model::{Echelon, Point, Symbol, UnitIx, World};

use super::{Piece, symbol};
use crate::abbreviation::{clipped, initials};
use crate::shape::Axes;
use crate::{Detail, Drawing, Face, Paint, Rgba, Text, Theme};

/// The sides of a counter on a screen, in dots, from which it carries its figures and its label.
const LEAST_FOR_FIGURES: f64 = 22.0;
const LEAST_FOR_LABEL: f64 = 34.0;

pub(super) const SYMBOL_INK: Rgba = Rgba::hex(0x1c1a17);

/// What is printed on a unit's counter or base.
#[derive(Clone, Copy, Debug)]
pub struct Counter<'a> {
    /// The card's colour.
    pub color: Rgba,
    /// The arm of service.
    pub symbol: Symbol,
    /// The size mark.
    pub echelon: Option<Echelon>,
    /// The line at the top. One that is too long is abbreviated.
    pub label: &'a str,
    /// The line at the foot.
    pub figures: &'a str,
    /// The share of its strength that is left. Under 1, a bar shows it.
    pub share_left: f64,
    /// Every second side's have a pale frame, so that sides can be told apart without their colours.
    pub is_framed: bool,
    /// That of the ground, against which its edge must show.
    pub theme: Theme,
}

impl<'a> Counter<'a> {
    /// A counter with nothing on it but a symbol.
    pub fn new(color: Rgba, symbol: Symbol) -> Self {
        Self {
            color,
            symbol,
            echelon: None,
            label: "",
            figures: "",
            share_left: 1.0,
            is_framed: false,
            theme: Theme::Light,
        }
    }

    /// A unit's counter at full strength.
    pub fn of(world: &'a World, unit: UnitIx) -> Self {
        let unit = &world.units[unit];
        Self {
            echelon: unit.echelon,
            label: unit.label.as_ref().unwrap_or(&unit.name),
            figures: &unit.figures,
            is_framed: usize::from(unit.side) % 2 == 1,
            ..Self::new(world.formations[unit.formation].color.into(), unit.symbol)
        }
    }

    /// Draws it upright, as a square of `side` dots.
    pub fn draw(&self, drawing: &mut Drawing, centre: Point, side: f64, detail: Detail) {
        let axes = Axes::upright(centre, side);
        self.draw_card(drawing, axes, side);
        let (ink, is_print) = (self.color.contrast(), detail == Detail::Print);
        let has_figures = !self.figures.is_empty() && (is_print || side >= LEAST_FOR_FIGURES);
        let has_label = !self.label.is_empty() && (is_print || side >= LEAST_FOR_LABEL);
        let (middle, width, figures) = match (has_label, has_figures) {
            (true, _) => (0.0, 0.48, 0.25),
            (false, true) => (-0.1, 0.56, 0.31),
            (false, false) => (if self.echelon.is_some() { 0.05 } else { 0.0 }, 0.7, 0.0),
        };
        let frame = Axes::upright(axes.at(0.0, middle), side * width / 2.0);
        symbol::draw_symbol(drawing, self.symbol, frame, self.field(), SYMBOL_INK);
        if let Some(echelon) = self
            .echelon
            .filter(|_| is_print || side >= LEAST_FOR_FIGURES)
        {
            let above = middle - width * symbol::FRAME_SHAPE / 2.0 - 0.07;
            symbol::draw_echelon(drawing, echelon, axes.at(0.0, above), side * 0.08, ink);
        }
        if has_label {
            let y = if self.echelon.is_some() {
                -0.365
            } else {
                -0.33
            };
            drawing.text(self.label_text(axes.at(0.0, y), side * 0.19, side * 0.88, ink));
        }
        if has_figures {
            // Figures are never cut short, since half a figure would mislead.
            let size = side * (0.88 / Face::Bold.width(self.figures, 1.0)).min(figures);
            drawing.text(Text::new(self.figures, axes.at(0.0, 0.31), size, ink).face(Face::Bold));
        }
        let bar = [axes.at(-0.44, 0.465), axes.at(0.44, 0.465)];
        self.draw_losses(drawing, bar, side * 0.06);
    }

    /// Draws it in its place in a stack. The top one of a tall stack says how many there are.
    pub(super) fn draw_stacked(&self, drawing: &mut Drawing, piece: &Piece, detail: Detail) {
        let (centre, side) = (piece.centre(), piece.width());
        if piece.above > 0 {
            return self.draw_card(drawing, Axes::upright(centre, side), side);
        }
        self.draw(drawing, centre, side, detail);
        if piece.stack > 2 && side >= LEAST_FOR_LABEL {
            let at = centre + Point::new(side * 0.52, 0.0);
            let paint = Paint::fill(SYMBOL_INK).outlined(side * 0.02, Rgba::WHITE);
            drawing.circle(at, side * 0.15, paint);
            let count = Text::new(piece.stack.to_string(), at, side * 0.2, Rgba::WHITE);
            drawing.text(count.face(Face::Bold));
        }
    }

    fn draw_card(&self, drawing: &mut Drawing, axes: Axes, side: f64) {
        const CLIPPED: [(f64, f64); 8] = [
            (-0.45, -0.5),
            (0.45, -0.5),
            (0.5, -0.45),
            (0.5, 0.45),
            (0.45, 0.5),
            (-0.45, 0.5),
            (-0.5, 0.45),
            (-0.5, -0.45),
        ];
        drawing.polygon(axes.all(&CLIPPED), self.card((side * 0.028).max(0.7)));
        self.draw_frame(
            drawing,
            axes.all(&CLIPPED.map(|(x, y)| (x * 0.945, y * 0.945))),
            side * 0.028,
        );
    }

    pub(super) fn draw_frame(
        &self,
        drawing: &mut Drawing,
        corners: impl IntoIterator<Item = Point>,
        width: f64,
    ) {
        if self.is_framed && width >= 0.45 {
            drawing.polygon(corners, Paint::stroke(width, self.color.contrast()));
        }
    }

    pub(super) fn card(&self, edge: f64) -> Paint {
        let (width, ink) = match self.theme {
            Theme::Light => (edge, self.color.mix(Rgba::BLACK, 0.6)),
            Theme::Dark => (edge.max(1.0), self.color.mix(Rgba::WHITE, 0.75)),
        };
        Paint::fill(self.color).outlined(width, ink)
    }

    /// The colour inside the symbol's frame.
    pub(super) fn field(&self) -> Rgba {
        self.color.mix(Rgba::hex(0xfffdf6), 0.82)
    }

    /// The label within `width`. One that is too long even when abbreviated and clipped is cut to its initials.
    fn label_text(&self, at: Point, size: f64, width: f64, ink: Rgba) -> Text {
        let label = Text::new(self.label, at, size, ink);
        let is_one_word = !self.label.trim().contains(' ');
        match label.abbreviated(width, if is_one_word { 0.55 } else { 0.7 }) {
            Some(label) => return label,
            None if is_one_word => return label.within(width),
            None => {}
        }
        let clipped = clipped(self.label)
            .and_then(|label| Text::new(label, at, size, ink).abbreviated(width, 0.7));
        clipped.unwrap_or_else(|| Text::new(initials(self.label), at, size, ink).within(width))
    }

    pub(super) fn draw_losses(&self, drawing: &mut Drawing, [from, to]: [Point; 2], width: f64) {
        if self.share_left < 1.0 {
            let width = width.max(1.5);
            drawing.line([from, to], width, SYMBOL_INK);
            let color = match self.share_left > 0.5 {
                true => Rgba::hex(0xf4d35e),
                false => Rgba::hex(0xff7a59),
            };
            let left = [from, from + (to - from) * self.share_left];
            drawing.line(left, width * 0.7, color);
        }
    }
}
