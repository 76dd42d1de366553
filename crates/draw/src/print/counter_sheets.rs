//! Pieces to cut out: counters at the size asked, or bases to the scale of the map.

use sandtable_model::{Point, Tenths, Unit, UnitIx, World};

use super::flow::Flow;
use super::page::{self, INK, MARGIN, MM, Stationery};
use super::pieces::{self, Marker};
use super::systems::Aids;
use super::wording::Wording;
use super::{PrintError, Scale, allow_sheets};
use crate::{Drawing, Paint, Path, rectangle};

pub(super) const TITLE: &str = "Counters";

/// The space between pieces, which their cut marks take.
const GAP: f64 = 3.0 * MM;
/// The height of a heading, which a piece must fit below.
const HEADING: f64 = 20.0;

pub(super) fn pages(
    wording: &Wording<'_>,
    aids: &dyn Aids,
    scale: &Scale,
    paper: &Stationery,
) -> Result<Vec<Drawing>, PrintError> {
    let world = wording.world;
    let bases = world.units.iter().filter_map(|unit| unit.base);
    let widest = bases
        .map(|base| base.width * scale.board)
        .fold(0.0, f64::max);
    let is_upright = widest <= paper.upright.x - 2.0 * MARGIN.x;
    let size = match is_upright {
        true => paper.upright,
        false => paper.sideways,
    };
    let mut flow = Flow::new(size, 1);
    let room = Point::new(flow.width(), flow.height() - HEADING - GAP);
    allow(world, scale, room)?;
    let markers = Marker::all(world, aids);
    let markers_of = |side| {
        let own = markers.iter().filter(move |marker| marker.side == side);
        own.flat_map(|marker| {
            std::iter::repeat_n(
                marker.draw(scale.counter),
                marker.spares + marker.starts.len(),
            )
        })
    };
    let sides = world
        .listed_sides()
        .into_iter()
        .map(|side| (side, &world.sides[side]));
    for (index, side) in sides.filter(|(_, side)| !side.units.is_empty()) {
        let mut pieces: Vec<_> = world
            .order_of_battle(index)
            .into_iter()
            .flat_map(|unit| parts(wording, unit, scale, room))
            .collect();
        pieces.extend(markers_of(Some(index)));
        shelve(&mut flow, &side.name, pieces);
    }
    shelve(&mut flow, "Markers", markers_of(None).collect());
    let mut pages = paper.head_all(flow.finish(), TITLE);
    pages.iter_mut().for_each(page::ruler);
    Ok(pages)
}

/// A unit's counter or base on paper. A base that is larger than the page comes in equal parts.
struct Cut {
    whole: Point,
    part: Point,
    /// There may be more than an integer holds.
    parts: f64,
}

impl Cut {
    fn of(unit: &Unit, scale: &Scale, room: Point) -> Self {
        let whole = match unit.base {
            Some(base) => Point::new(base.width, base.depth) * scale.board,
            None => Point::new(scale.counter, scale.counter),
        };
        let (across, down) = ((whole.x / room.x).ceil(), (whole.y / room.y).ceil());
        Self {
            whole,
            part: Point::new(whole.x / across, whole.y / down),
            parts: across * down,
        }
    }

    /// The paper that it takes, in pages of `room`, among others of its size.
    fn sheets(&self, room: Point) -> f64 {
        let fit = |room: f64, part: f64| ((room + GAP) / (part + GAP)).floor().max(1.0);
        self.parts / (fit(room.x, self.part.x) * fit(room.y, self.part.y))
    }
}

/// Refuses too many sheets, before any piece is drawn.
fn allow(world: &World, scale: &Scale, room: Point) -> Result<(), PrintError> {
    let sheets = |unit: &Unit| Cut::of(unit, scale, room).sheets(room);
    let all: f64 = world.units.iter().map(sheets).sum();
    allow_sheets("counters", all.ceil() as usize, || {
        let largest = world
            .units
            .iter()
            .max_by(|a, b| sheets(a).total_cmp(&sheets(b)));
        let largest = largest.map(|unit| {
            let cm = Cut::of(unit, scale, room).whole * (0.1 / MM);
            format!(
                " (\"{}\" is {} x {} cm on paper)",
                unit.name,
                Tenths(cm.x),
                Tenths(cm.y)
            )
        });
        format!("print them smaller{}", largest.unwrap_or_default())
    })
}

/// Lays pieces out in rows below a heading.
fn shelve(flow: &mut Flow, heading: &str, pieces: Vec<Drawing>) {
    let mut shelves: Vec<Drawing> = Vec::new();
    for mut piece in pieces {
        let size = piece.size;
        mark_corners(&mut piece);
        match shelves
            .last_mut()
            .filter(|shelf| shelf.size.x + GAP + size.x <= flow.width())
        {
            Some(shelf) => {
                shelf.place(piece, Point::new(shelf.size.x + GAP, 0.0), 1.0);
                shelf.size = Point::new(shelf.size.x + GAP + size.x, shelf.size.y.max(size.y));
            }
            None => shelves.push(piece),
        }
    }
    flow.heading(
        heading,
        shelves.first().map_or(0.0, |shelf| shelf.size.y + GAP),
    );
    flow.gap(1.0);
    for shelf in shelves {
        let top = flow.reserve(shelf.size.y + GAP);
        flow.page().place(shelf, top, 1.0);
    }
}

/// Carries a piece's edges on beyond its corners, for a ruler to lie along.
fn mark_corners(piece: &mut Drawing) {
    let mut marks = Path::new(Paint::stroke(0.3, INK));
    for corner in rectangle(Point::default(), piece.size) {
        let outward = corner - piece.size * 0.5;
        for way in [
            Point::new(outward.x.signum(), 0.0),
            Point::new(0.0, outward.y.signum()),
        ] {
            marks.line([0.15, 0.5].map(|share| corner + way * (GAP * share)));
        }
    }
    piece.path(marks);
}

/// A unit's counter, or the parts of its base.
fn parts(wording: &Wording<'_>, unit: UnitIx, scale: &Scale, room: Point) -> Vec<Drawing> {
    let world = wording.world;
    if world.units[unit].base.is_none() {
        return vec![pieces::counter(wording, unit, scale.counter)];
    }
    let cut = Cut::of(&world.units[unit], scale, room);
    let (size, count) = (cut.part, cut.parts as usize);
    let name = &world.units[unit].name;
    let part = |part: usize| match count {
        1 => pieces::base(wording, unit, name, size),
        _ => pieces::base(wording, unit, &format!("{name} ({part} of {count})"), size),
    };
    (1..=count).map(part).collect()
}
