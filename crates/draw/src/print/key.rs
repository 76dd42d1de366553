//! What a reader needs beside a map: its terrain's swatches, its scale, and where north is.

use sandtable_model::{AnyBoard, Pattern, Point, Terrain, TerrainKind, World};

use super::flow::Flow;
use super::page::{self, INK};
use crate::board::instruments;
use crate::{Drawing, Face, Paint, Rgba, Theme, capitalised, terrain_swatch};

/// The height of a row of swatches, and in a picture the width of each with its name.
const ROW: f64 = 22.0;
const PITCH: f64 = 130.0;
const MARGIN: f64 = 12.0;

/// Adds a terrain's swatch and name, within a width.
fn entry(page: &mut Drawing, terrain: &Terrain, at: Point, width: f64, lettering: f64) {
    page.place(
        terrain_swatch(terrain, Theme::Light, Point::new(30.0, 18.0)),
        at,
        1.0,
    );
    let name = page::left(
        &capitalised(&terrain.name),
        at + Point::new(36.0, 9.0),
        lettering,
        INK,
    );
    page.text(name.within(width - 40.0));
}

/// Lengthens a picture of a map, which has `scale` dots to a unit of its plane, by a strip with its key and any caption.
pub(super) fn add_below(picture: &mut Drawing, world: &World, scale: f64, caption: Option<&str>) {
    let in_use = Vec::from_iter(world.terrain_in_play());
    let across = ((picture.size.x - 2.0 * MARGIN - instruments::WIDTH) / PITCH).max(1.0) as usize;
    let rows = in_use.len().div_ceil(across);
    let size = Point::new(
        picture.size.x,
        (rows + usize::from(caption.is_some())).max(2) as f64 * ROW + MARGIN,
    );
    let top = Point::new(0.0, picture.size.y);
    // The overlap leaves no seam.
    picture.rectangle(
        top - Point::new(0.0, 1.0),
        size + Point::new(0.0, 1.0),
        Paint::fill(Rgba::WHITE),
    );
    picture.size.y += size.y;
    for (index, &terrain) in in_use.iter().enumerate() {
        let at = top
            + Point::new(
                MARGIN + (index % across) as f64 * PITCH,
                (index / across) as f64 * ROW,
            );
        entry(picture, &world.terrain[terrain], at, PITCH, 11.0);
    }
    if let Some(caption) = caption {
        let at = top + Point::new(MARGIN, (rows as f64 + 0.5) * ROW);
        picture.text(page::left(caption, at, 12.0, INK).face(Face::Bold));
    }
    instruments::add(
        picture,
        world,
        scale,
        top + Point::new(size.x - MARGIN, 48.0),
        Theme::Light,
    );
}

/// The swatches of the terrain in play, below a heading.
pub(super) fn legend(flow: &mut Flow, world: &World) {
    let in_use: Vec<_> = world.terrain_in_play().into_iter().collect();
    if !in_use.is_empty() {
        flow.heading("Terrain", 22.0);
    }
    let pitch = flow.width() / 4.0;
    for row in in_use.chunks(4) {
        let top = flow.reserve(ROW);
        for (index, &terrain) in row.iter().enumerate() {
            let at = top + Point::new(pitch * index as f64, 0.0);
            entry(flow.page(), &world.terrain[terrain], at, pitch, 8.5);
        }
    }
    let signs = [
        (
            world
                .objectives
                .iter()
                .any(|objective| objective.exit_for.is_none()),
            "A star is an objective, with its points.",
        ),
        (
            world
                .objectives
                .iter()
                .any(|objective| objective.exit_for.is_some()),
            "A diamond is an exit.",
        ),
        (
            !world.entries.is_empty(),
            "An arrow is where arrivals come on.",
        ),
        (
            !world.depots.is_empty(),
            "A half-filled disc is a supply source.",
        ),
        (
            world
                .regions
                .iter()
                .any(|region| !region.closed_to.is_empty()),
            "A tinted area with a dashed edge is a region, which may be closed.",
        ),
        (
            matches!(world.board, AnyBoard::Hex(_)) && !world.places.is_empty(),
            "Houses beside a name only mark the place: the hex's colour gives its terrain.",
        ),
        (
            in_use
                .iter()
                .any(|&terrain| world.terrain[terrain].kind == TerrainKind::Route)
                && in_use
                    .iter()
                    .any(|&terrain| world.terrain[terrain].pattern == Pattern::Water)
                && matches!(world.board, AnyBoard::Hex(_)),
            "Two brackets across a river are a bridge.",
        ),
        (
            matches!(&world.board, AnyBoard::Locations(map)
                if map.locations.iter().any(|location| location.terrain.is_none())),
            "A blank disc is open ground.",
        ),
    ];
    flow.note(
        &Vec::from_iter(
            signs
                .into_iter()
                .filter_map(|(is_used, sign)| is_used.then_some(sign)),
        )
        .join(" "),
    );
}
