//! The marks of events on the map: moves, fire, attacks and losses.

use std::collections::BTreeMap;

use sandtable_draw::{Drawing, Face, Paint, Rgba, Text};
use sandtable_engine::Mark;
use sandtable_model::board::{Bounds, Segment};
use sandtable_model::{Point, Position, UnitIx, World};

use crate::map::{Surface, map_theme};

pub(super) const FIRE: Rgba = Rgba::hex(0xe07b00);
const BLOOD: Rgba = Rgba::hex(0xb3261e);

/// `pen` is a width and an opacity.
pub(super) fn draw_moves(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    world: &World,
    marks: &[Mark],
    pen: (f64, f64),
) {
    let ink = map_theme(surface.painter.ctx()).ink();
    let sight = Bounds::around(&[Point::default(), surface.viewport.size]);
    for mark in marks {
        if let Mark::Move(unit, path) = mark {
            let color = Rgba::from(world.sides[world.units[*unit].side].color)
                .mix(ink, 0.3)
                .faded(pen.1);
            let dots: Vec<Point> = path.iter().map(|&at| surface.dots(at)).collect();
            if let Some(&start) = dots
                .first()
                .filter(|_| sight.meets(Bounds::around(&dots)))
                .filter(|&start| dots.iter().any(|dot| dot.distance(*start) > 3.0))
            {
                drawing.circle(start, pen.0 * 1.3, Paint::fill(color));
                drawing.arrow(&dots, pen.0, color);
            }
        }
    }
}

pub(super) fn draw_fighting(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    marks: &[Mark],
    (width, opacity): (f64, f64),
) {
    const DASH: f64 = 5.0;
    let mut losses: BTreeMap<UnitIx, (Position, u32)> = BTreeMap::new();
    for mark in marks {
        match *mark {
            Mark::Fire(from, to) => {
                let line = Segment(surface.dots(from), surface.dots(to));
                let dashes = (line.length() / (2.0 * DASH)).min(200.0) as u32;
                for start in
                    (0..dashes).map(|dash| f64::from(dash) * line.length() / f64::from(dashes))
                {
                    drawing.line(
                        [line.at(start), line.at(start + DASH)],
                        width,
                        FIRE.faded(opacity),
                    );
                }
                drawing.circle(line.1, width * 2.0, Paint::fill(FIRE.faded(opacity)));
            }
            Mark::Attack(from, to) => {
                let middle = (surface.dots(from) + surface.dots(to)) * 0.5;
                let arm = width * 1.7;
                let disc =
                    Paint::fill(Rgba::WHITE.faded(opacity)).outlined(1.0, BLOOD.faded(opacity));
                drawing.circle(middle, arm * 1.5, disc);
                for blade in [Point::new(arm, arm), Point::new(arm, -arm)].map(|blade| blade * 0.75)
                {
                    drawing.line(
                        [middle - blade, middle + blade],
                        width,
                        BLOOD.faded(opacity),
                    );
                }
            }
            Mark::Loss(unit, at, lost) => losses.entry(unit).or_insert((at, 0)).1 += lost,
            _ => {}
        }
    }
    // Where figures would overprint, the greater loss is the one shown.
    let mut losses: Vec<_> = losses
        .into_values()
        .filter(|&(at, lost)| lost > 0 && surface.viewport.shows(surface.dots(at), 30.0))
        .collect();
    losses.sort_by_key(|&(_, lost)| std::cmp::Reverse(lost));
    let mut printed: Vec<Point> = Vec::new();
    for (at, lost) in losses {
        let above = surface.dots(at) - Point::new(0.0, 13.0);
        if printed
            .iter()
            .any(|other| (other.x - above.x).abs() < 30.0 && (other.y - above.y).abs() < 12.0)
        {
            continue;
        }
        printed.push(above);
        let text = Text::new(
            format!("−{lost}"),
            above,
            7.0 + width * 2.0,
            BLOOD.faded(opacity.sqrt()),
        );
        drawing.text(text.face(Face::Bold).halo(Rgba::WHITE.faded(opacity)));
    }
}
