//! What is drawn over the map: the moves, fire, attacks and losses of events; markers;
//! and what the last edit changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sandtable_draw::{Drawing, Face, Paint, Plates, Rgba, Text};
use sandtable_engine::{Mark, Marker, MarkerKind, Presence, Snapshot};
use sandtable_model::board::{Bounds, Segment};
use sandtable_model::{AnyBoard, Point, Position, SideIx, UnitIx, World};

use crate::map::{Surface, map_theme};

const FIRE: Rgba = Rgba::hex(0xe07b00);
const BLOOD: Rgba = Rgba::hex(0xb3261e);
const NEUTRAL: Rgba = Rgba::hex(0x4a4a4a);
const TAG_SIZE: f64 = 9.5;
/// The room that a loss takes on the screen.
const FIGURE: Point = Point::new(30.0, 12.0);
/// More names of the fallen would hide the map.
const MOST_FALLEN: usize = 12;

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
    let [fire, blood, white] = [FIRE, BLOOD, Rgba::WHITE].map(|color| color.faded(opacity));
    for mark in marks {
        match *mark {
            Mark::Fire(from, to) => {
                let line = Segment(surface.dots(from), surface.dots(to));
                let dashes = (line.length() / (2.0 * DASH)).min(200.0) as u32;
                for dash in 0..dashes {
                    let start = f64::from(dash) * line.length() / f64::from(dashes);
                    drawing.line([line.at(start), line.at(start + DASH)], width, fire);
                }
                drawing.circle(line.1, width * 2.0, Paint::fill(fire));
            }
            Mark::Attack(from, to) => {
                let middle = (surface.dots(from) + surface.dots(to)) * 0.5;
                let arm = width * 1.7;
                let disc = Paint::fill(white).outlined(1.0, blood);
                drawing.circle(middle, arm * 1.5, disc);
                for blade in [Point::new(arm, arm), Point::new(arm, -arm)].map(|blade| blade * 0.75)
                {
                    drawing.line([middle - blade, middle + blade], width, blood);
                }
            }
            _ => {}
        }
    }
}

/// Each loss stands on the unit that took it, wherever that is now, and a stack has one sum. A unit that is gone is named
/// where it fell, since another may stand there.
pub(super) fn draw_losses(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    plates: &mut Plates<'_>,
    world: &World,
    snapshot: &Snapshot,
    marks: &[Mark],
) {
    let mut losses: BTreeMap<UnitIx, (Position, u32)> = BTreeMap::new();
    for mark in marks {
        if let Mark::Loss(unit, at, lost) = *mark {
            let earlier = losses.get(&unit).map_or(0, |&(_, earlier)| earlier);
            losses.insert(unit, (at, earlier + lost));
        }
    }
    let pieces = surface
        .pieces()
        .iter()
        .filter(|piece| losses.contains_key(&piece.placement.unit));
    let pieces = BTreeMap::from_iter(pieces.map(|piece| (piece.placement.unit, piece)));
    // Where figures would overprint, that of the unit with the greater loss is the one shown.
    let mut losses = Vec::from_iter(losses);
    losses.sort_by_key(|&(_, (_, lost))| Reverse(lost));
    let (mut figures, mut fallen) = (Vec::<Figure>::new(), 0);
    for (unit, (fell_at, lost)) in losses {
        let listed = &world.units[unit];
        if let Some(piece) = pieces.get(&unit) {
            let at = Point::new(piece.centre().x, Bounds::around(&piece.corners).min.y - 4.0);
            let stack = (listed.side, piece.placement.at);
            if surface.viewport.shows(at, FIGURE.x) {
                Figure { stack, at, lost }.add_to(&mut figures);
            }
        } else if snapshot.units[unit].presence == Presence::Lost
            && surface.viewport.shows(surface.dots(fell_at), 0.0)
            && fallen < MOST_FALLEN
        {
            let color = Rgba::from(world.sides[listed.side].color).mix(NEUTRAL, 0.4);
            let label = format!("✖ {}", listed.name);
            plates.draw(drawing, label, surface.dots(fell_at), color);
            fallen += 1;
        }
    }
    for Figure { at, lost, .. } in figures {
        let text = Text::new(format!("−{lost}"), at, 11.5, BLOOD);
        drawing.text(text.face(Face::Bold).halo(Rgba::WHITE));
    }
}

/// The losses of one side at one position, and where on the screen they are written.
#[derive(Debug, PartialEq)]
struct Figure {
    stack: (SideIx, Position),
    at: Point,
    lost: u32,
}

impl Figure {
    /// One that would overprint another stack's is left out.
    fn add_to(self, figures: &mut Vec<Self>) {
        let overprints = |other: &Self| {
            (other.at.x - self.at.x).abs() < FIGURE.x && (other.at.y - self.at.y).abs() < FIGURE.y
        };
        if let Some(same) = figures.iter_mut().find(|other| other.stack == self.stack) {
            same.lost = same.lost.saturating_add(self.lost);
        } else if !figures.iter().any(overprints) {
            figures.push(self);
        }
    }
}

pub(super) fn draw_markers(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    plates: &mut Plates<'_>,
    world: &World,
    markers: &[Marker],
) {
    let scale = surface.viewport.scale;
    let is_in_sight = |marker: &&Marker| surface.viewport.shows(surface.dots(marker.at), 60.0);
    for marker in markers.iter().filter(is_in_sight) {
        let color = marker
            .side
            .map_or(NEUTRAL, |side| world.sides[side].color.into());
        let (at, label) = (surface.dots(marker.at), &marker.label);
        match marker.kind {
            MarkerKind::Stamp => {
                let glow = Paint::fill(FIRE.faded(0.25)).outlined(2.0, FIRE);
                drawing.path(surface.spots([marker.at], glow));
                drawing.tag(label, at + Point::new(0.0, scale * 0.42), TAG_SIZE, FIRE);
            }
            // On a table, the bases that touch show who is charged.
            MarkerKind::Target if matches!(world.board, AnyBoard::Table(_)) => {}
            MarkerKind::Target => {
                drawing.path(surface.spots([marker.at], Paint::stroke(2.5, color)));
                if !label.is_empty() && scale > 30.0 {
                    drawing.tag(label, at - Point::new(0.0, scale * 0.45), TAG_SIZE, color);
                }
            }
            MarkerKind::Courier => {
                drawing.circle(at, 4.0, Paint::fill(color).outlined(1.5, Rgba::WHITE))
            }
            _ => plates.draw_general(drawing, marker),
        }
    }
}

/// Rings where units stood at this moment before the latest edit, with a line to where they are.
pub(super) fn draw_changes(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    changes: &[[Point; 2]],
    color: Rgba,
) {
    for [was, is] in changes
        .iter()
        .map(|ends| ends.map(|end| surface.viewport.to_dots(end)))
    {
        drawing.line([was, is], 1.5, color);
        drawing.circle(
            was,
            4.5,
            Paint::fill(Rgba::WHITE.faded(0.8)).outlined(2.0, color),
        );
    }
}

#[cfg(test)]
mod tests {
    use sandtable_model::Hex;

    use super::*;

    #[test]
    fn a_stack_has_the_sum_of_its_losses_and_none_of_a_neighbours() {
        let figure = |column: i32, x, lost| Figure {
            stack: (0.into(), Hex::from([column, 0]).into()),
            at: Point::new(x, 0.0),
            lost,
        };
        let mut figures = Vec::new();
        for (column, x, lost) in [(0, 0.0, 200), (1, 20.0, 90), (0, 3.0, 50), (2, 40.0, 10)] {
            figure(column, x, lost).add_to(&mut figures);
        }
        assert_eq!(figures, [figure(0, 0.0, 250), figure(2, 40.0, 10)]);
    }
}
