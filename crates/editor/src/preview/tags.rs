//! The state of a game on the map: units' badges, markers, and what the last edit changed.

use sandtable_draw::{Drawing, Face, Paint, Placement, Rgba, Text, location_radius, rectangle};
use sandtable_engine::{Marker, MarkerKind};
use sandtable_model::{AnyBoard, Point, Position, World};

use super::Positions;
use super::marks::FIRE;
use super::playback::Playback;
use crate::map::Surface;

const NEUTRAL: Rgba = Rgba::hex(0x4a4a4a);

/// A label on a small plate.
fn draw_tag(drawing: &mut Drawing, label: &str, at: Point, color: Rgba) {
    let text = Text::new(label, at, 9.5, color.contrast())
        .face(Face::Bold)
        .within(110.0);
    let size = Point::new(text.width() + 6.0, 13.0);
    drawing.polygon(
        rectangle(at - size * 0.5, size),
        Paint::fill(color).outlined(1.0, Rgba::WHITE),
    );
    drawing.text(text);
}

pub(super) fn draw_badges(drawing: &mut Drawing, surface: &Surface<'_>, playback: &Playback) {
    let legible = surface
        .pieces()
        .iter()
        .filter(|piece| piece.above == 0 && piece.width() > 20.0);
    for piece in legible {
        if let Some(badge) = &playback.snapshot().units[piece.placement.unit].badge {
            draw_tag(drawing, badge, piece.corners[1], NEUTRAL);
        }
    }
}

pub(super) fn draw_markers(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    world: &World,
    markers: &[Marker],
) {
    let mut tagged: Vec<Position> = Vec::new();
    for marker in markers
        .iter()
        .filter(|marker| surface.viewport.shows(surface.dots(marker.at), 60.0))
    {
        let color = marker
            .side
            .map_or(NEUTRAL, |side| world.sides[side].color.into());
        let (mut at, label) = (surface.dots(marker.at), &marker.label);
        match marker.kind {
            MarkerKind::Stamp => {
                drawing.path(surface.spots(
                    [marker.at],
                    Paint::fill(FIRE.faded(0.25)).outlined(2.0, FIRE),
                ));
                draw_tag(
                    drawing,
                    label,
                    at + Point::new(0.0, surface.viewport.scale * 0.42),
                    FIRE,
                );
            }
            MarkerKind::Target => {
                drawing.path(surface.spots([marker.at], Paint::stroke(2.5, color)));
                if !label.is_empty() && surface.viewport.scale > 30.0 {
                    draw_tag(
                        drawing,
                        label,
                        at - Point::new(0.0, surface.viewport.scale * 0.45),
                        color,
                    );
                }
            }
            MarkerKind::Courier => {
                drawing.circle(at, 4.0, Paint::fill(color).outlined(1.5, Rgba::WHITE))
            }
            _ => {
                // Generals at one place stand in a column above it.
                let others = tagged.iter().filter(|&&other| other == marker.at).count() as f64;
                tagged.push(marker.at);
                let clearance = match &world.board {
                    AnyBoard::Locations(map) => location_radius(map) * surface.viewport.scale,
                    _ => 0.0,
                };
                at.y -= clearance + 26.0 + 14.0 * others;
                draw_tag(drawing, &format!("★ {label}"), at, color);
            }
        }
    }
}

/// Rings where units stood at this moment before the latest edit, with a line to where they are.
pub(super) fn draw_changes(
    drawing: &mut Drawing,
    surface: &Surface<'_>,
    world: &World,
    placements: &[Placement],
    before: &Positions,
    color: Rgba,
) {
    let moved = placements.iter().filter_map(|placement| {
        let was = before[placement.unit]?;
        let is = world.board.centre(placement.at);
        (was.distance(is) > 1e-3).then(|| (surface.dots(was.into()), surface.dots(placement.at)))
    });
    let mut count = 0;
    for (was, is) in moved {
        drawing.line([was, is], 1.5, color);
        drawing.circle(
            was,
            4.5,
            Paint::fill(Rgba::WHITE.faded(0.8)).outlined(2.0, color),
        );
        count += 1;
    }
    if count > 0 {
        let units = crate::widgets::counted(count, "unit");
        let note =
            format!("The last edit changed the place of {units}. Rings show where they were.");
        let at = Point::new(surface.viewport.size.x / 2.0, 12.0);
        drawing.text(
            Text::new(note, at, 11.5, color)
                .face(Face::Bold)
                .halo(Rgba::WHITE),
        );
    }
}
