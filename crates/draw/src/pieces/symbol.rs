//! NATO unit symbols and their size marks.

use sandtable_model::{Echelon, Point, Symbol};

use crate::shape::{Axes, Figure};
use crate::{Drawing, Paint, Path, Rgba};

/// A frame's height as a share of its width.
pub(super) const FRAME_SHAPE: f64 = 0.64;

// The frame runs from -1 to 1 each way.
const RISING: Figure = &[(-1.0, 1.0), (1.0, -1.0)];
const FALLING: Figure = &[(-1.0, -1.0), (1.0, 1.0)];
const UPRIGHT: Figure = &[(0.0, -1.0), (0.0, 1.0)];
#[rustfmt::skip]
const TRACK: Figure = &[
    (0.0, -0.48), (0.36, -0.48), (0.52, -0.41), (0.63, -0.24), (0.67, 0.0), (0.63, 0.24), (0.52, 0.41), (0.36, 0.48),
    (-0.36, 0.48), (-0.52, 0.41), (-0.63, 0.24), (-0.67, 0.0), (-0.63, -0.24), (-0.52, -0.41), (-0.36, -0.48), (0.0, -0.48),
];

/// A symbol's lines and its solid parts.
#[rustfmt::skip]
fn figures(symbol: Symbol) -> (&'static [Figure], &'static [Figure]) {
    match symbol {
        Symbol::Infantry => (&[RISING, FALLING], &[]),
        Symbol::LightInfantry => (&[RISING, FALLING, &[(-0.07, 0.46), (-0.07, 0.78), (0.14, 0.78)]], &[]),
        Symbol::MountedInfantry => (&[FALLING], &[&[(-1.0, 1.0), (-1.0, 0.6), (0.74, -1.0), (1.0, -1.0), (1.0, -0.6), (-0.74, 1.0)]]),
        Symbol::Motorized => (&[RISING, FALLING, UPRIGHT], &[]),
        Symbol::Mechanized => (&[RISING, FALLING, TRACK], &[]),
        Symbol::Cavalry => (&[RISING], &[]),
        Symbol::Armor => (&[TRACK], &[]),
        Symbol::Reconnaissance => (&[RISING, TRACK], &[]),
        Symbol::AntiTank => (&[&[(-1.0, 1.0), (0.0, -1.0), (1.0, 1.0)]], &[]),
        Symbol::AirDefense => (&[&[(-1.0, 1.0), (-0.75, 0.45), (-0.4, 0.12), (0.0, 0.0), (0.4, 0.12), (0.75, 0.45), (1.0, 1.0)]], &[]),
        Symbol::Engineer => (&[&[(-0.55, 0.4), (-0.55, -0.35), (0.55, -0.35), (0.55, 0.4)], &[(0.0, -0.35), (0.0, 0.4)]], &[]),
        Symbol::Headquarters => (&[], &[&[(-1.0, -1.0), (1.0, -1.0), (1.0, -0.4), (-1.0, -0.4)]]),
        Symbol::Supply => (&[&[(-1.0, 0.45), (1.0, 0.45)]], &[]),
        Symbol::Garrison => (&[&[
            (-0.6, 0.55), (-0.6, -0.5), (-0.36, -0.5), (-0.36, -0.1), (-0.12, -0.1), (-0.12, -0.5), (0.12, -0.5),
            (0.12, -0.1), (0.36, -0.1), (0.36, -0.5), (0.6, -0.5), (0.6, 0.55), (-0.6, 0.55),
        ]], &[]),
        Symbol::Air => (&[], &[
            &[(0.0, 0.0), (-0.5, 0.4), (-0.68, 0.22), (-0.68, -0.22), (-0.5, -0.4)],
            &[(0.0, 0.0), (0.5, -0.4), (0.68, -0.22), (0.68, 0.22), (0.5, 0.4)],
        ]),
        Symbol::Naval => (&[
            &[(0.0, -0.7), (0.0, 0.7)], &[(-0.25, -0.35), (0.25, -0.35)],
            &[(-0.48, 0.15), (-0.3, 0.55), (0.0, 0.7), (0.3, 0.55), (0.48, 0.15)],
        ], &[]),
        _ => (&[], &[]),
    }
}

/// Draws a symbol in `ink` on `field`. Its frame reaches 1 to either side on `axes`.
pub(crate) fn draw_symbol(
    drawing: &mut Drawing,
    symbol: Symbol,
    axes: Axes,
    field: Rgba,
    ink: Rgba,
) {
    let half = axes.right.length();
    let (down, width) = (axes.down * FRAME_SHAPE, (half * 0.11).max(0.6));
    let axes = Axes { down, ..axes };
    let frame = Paint::fill(field).outlined(width, ink);
    drawing.polygon(axes.rectangle(1.0, 1.0), frame);
    let mut lines = Path::new(Paint::stroke(width, ink));
    let mut solids = Path::new(Paint::fill(ink));
    let (line_figures, solid_figures) = figures(symbol);
    axes.trace(line_figures, &mut lines);
    axes.trace(solid_figures, &mut solids);
    if symbol == Symbol::Artillery {
        solids.circle(axes.centre, half * 0.27);
    }
    drawing.path(lines);
    drawing.path(solids);
}

/// Draws a size mark that is `height` dots high.
pub(super) fn draw_echelon(
    drawing: &mut Drawing,
    echelon: Echelon,
    centre: Point,
    height: f64,
    ink: Rgba,
) {
    const BAR: &[Figure] = &[UPRIGHT];
    const CROSS: &[Figure] = &[&[(-0.8, -1.0), (0.8, 1.0)], &[(-0.8, 1.0), (0.8, -1.0)]];
    let (count, figures): (u8, &[Figure]) = match echelon {
        Echelon::Section => (2, &[]),
        Echelon::Platoon => (3, &[]),
        Echelon::Company => (1, BAR),
        Echelon::Battalion => (2, BAR),
        Echelon::Regiment => (3, BAR),
        Echelon::Brigade => (1, CROSS),
        Echelon::Division => (2, CROSS),
        Echelon::Corps => (3, CROSS),
        Echelon::Army => (4, CROSS),
        _ => (5, CROSS),
    };
    let mut lines = Path::new(Paint::stroke(height * 0.24, ink));
    let mut dots = Path::new(Paint::fill(ink));
    let pitch = height * if figures == BAR { 0.75 } else { 1.15 };
    for index in 0..count {
        let at = centre + Point::new((f64::from(index) - f64::from(count - 1) / 2.0) * pitch, 0.0);
        Axes::upright(at, height / 2.0).trace(figures, &mut lines);
        if figures.is_empty() {
            dots.circle(at, height * 0.36);
        }
    }
    drawing.path(lines);
    drawing.path(dots);
}
