//! The Select tool: picking things out, and dragging them about.

use egui::CursorIcon;
use sandtable_document::Edit;
use sandtable_model::board::Bounds;
use sandtable_model::paths::{ENTRY, FORCES, MAP};
use sandtable_model::{AnyBoard, KeyPath, Point, Position, Tenths};
use serde_json::Value;

use super::handles::{self, Handle};
use super::pointer::Stroke;
use super::{ToolContext, hex_paint, pick};
use crate::map::things::{self, ThingKind};
use crate::{Command, Selection};

/// What a stroke has taken hold of.
pub(super) enum Grip {
    Handle(Handle),
    /// By its index.
    Pin(usize),
    /// Things, as they were when the stroke began. For a unit, only its `at`.
    Things {
        held: Vec<(KeyPath, Value)>,
        was_selected: bool,
    },
    /// Nothing that moves: a drag sweeps a rectangle.
    Ground,
}

pub(super) fn run(work: &mut ToolContext<'_>, grip: &mut Option<Grip>) {
    let Some(stroke) = work.pointer.stroke else {
        *grip = None;
        if let Some(handle) = handles::show(work, work.pointer.at) {
            work.surface.response.ctx.set_cursor_icon(CursorIcon::Grab);
            if work.pointer.is_secondary_click {
                work.options.menu_at = None;
                handle.delete(work);
            }
        } else if let Some(point) = work.pointer.at.filter(|_| work.pointer.is_secondary_click) {
            aim_menu(work, point);
        }
        return;
    };
    if stroke.is_new {
        *grip = Some(take_hold(work, stroke.from));
    } else if !stroke.is_drag {
        handles::show(work, None);
    }
    match grip {
        Some(Grip::Handle(handle)) if stroke.is_drag => handle.drag(work, stroke),
        Some(Grip::Things { held, .. }) if stroke.is_drag => carry(work, held, stroke),
        Some(Grip::Pin(pin)) if stroke.is_drag => drag_pin(work, *pin, stroke),
        Some(Grip::Ground) if stroke.is_drag => sweep(work, stroke),
        Some(
            Grip::Things {
                was_selected: true, ..
            }
            | Grip::Ground,
        ) if stroke.is_ending => click(work, stroke.to),
        _ => {}
    }
}

fn is_adding(work: &ToolContext<'_>) -> bool {
    work.pointer.modifiers.shift || work.pointer.modifiers.command
}

fn take_hold(work: &mut ToolContext<'_>, point: Point) -> Grip {
    if let Some(handle) = handles::show(work, Some(point)) {
        return Grip::Handle(handle);
    }
    if let Some(pin) = work
        .options
        .pins
        .at(work.board, &work.surface.viewport, work.dots(point))
    {
        work.cx.select([work.options.pins.all[pin].owner()]);
        return Grip::Pin(pin);
    }
    let (cx, world, found) = (work.cx, work.world, pick::at(work, point));
    let selected = things::with_units(world, cx.selection);
    let standing: Vec<&KeyPath> = found.iter().filter(|path| stands(path)).collect();
    let was_selected = if standing.is_empty() {
        found.iter().any(|path| selected.contains(path))
    } else {
        standing.iter().any(|path| selected.contains(path))
    };
    let held: Selection = match standing.first() {
        _ if is_adding(work) => return Grip::Ground,
        _ if was_selected => selected,
        Some(&top) => {
            cx.select([top.clone()]);
            [top.clone()].into_iter().collect()
        }
        None => return Grip::Ground,
    };
    Grip::Things {
        held: [
            things::movable(cx, world, &held),
            things::commanders(cx, world, &held),
        ]
        .concat(),
        was_selected,
    }
}

/// Chooses what the context menu is to be about. A click on the ground keeps the selection, which the menu can send there.
fn aim_menu(work: &mut ToolContext<'_>, point: Point) {
    let selected = things::with_units(work.world, work.cx.selection);
    let found = pick::at(work, point);
    // What is not itself on the map, such as a formation, is selected to be sent to the place.
    let is_sent = work
        .cx
        .selection
        .iter()
        .any(|path| ThingKind::of(path).is_none());
    let top = found.first().filter(|top| {
        work.cx.selection.is_empty() || stands(top) && !is_sent && !MAP.locations.holds(top)
    });
    if let Some(top) = top.filter(|_| {
        !found
            .iter()
            .any(|path| stands(path) && selected.contains(path))
    }) {
        work.cx.select([top.clone()]);
    }
    work.options.menu_at = Some(point);
}

/// Lines and areas lie under everything, so they move only once they have been selected.
fn stands(path: &KeyPath) -> bool {
    !MAP.features.holds(path) && !MAP.regions.holds(path)
}

fn drag_pin(work: &mut ToolContext<'_>, index: usize, stroke: Stroke) {
    // It is held by its head, which is not where it stands.
    let Some(at) = work
        .options
        .pins
        .all
        .get(index)
        .map(|pin| work.board.centre(pin.at))
    else {
        return;
    };
    let Some(to) = work.position(at + stroke.to - stroke.from) else {
        return;
    };
    work.trace(&[at, work.board.centre(to)], work.accent());
    work.tint([to], work.accent());
    if stroke.is_ending {
        let pin = &mut work.options.pins.all[index];
        pin.at = to;
        let edits = pin
            .paths
            .iter()
            .map(|path| Edit::Set(path.clone(), work.board.write(to)));
        work.cx.edit("Move a place", edits);
    }
}

/// Selects the top thing at a point or, if one there is selected already, the next below it.
fn click(work: &ToolContext<'_>, point: Point) {
    let (selection, found) = (work.cx.selection, pick::at(work, point));
    if is_adding(work) {
        if let Some(top) = found.into_iter().next() {
            work.cx.send(Command::Select(
                selection.clicked(top, work.pointer.modifiers),
            ));
        }
        return;
    }
    let current = found
        .iter()
        .position(|path| selection.single() == Some(path));
    let next = current.map_or(0, |current| (current + 1) % found.len());
    work.cx.select(found.into_iter().nth(next));
}

fn sweep(work: &mut ToolContext<'_>, stroke: Stroke) {
    work.band(stroke.from, stroke.to);
    if stroke.is_ending {
        let kept = work.cx.selection.iter().filter(|_| is_adding(work));
        let swept = pick::within(work, Bounds::around(&[stroke.from, stroke.to]));
        work.cx.select(kept.cloned().chain(swept));
    }
}

/// Moves things with the pointer. Units are drafted until the stroke ends, since their file may be
/// too long to rewrite in every frame.
fn carry(work: &mut ToolContext<'_>, held: &[(KeyPath, Value)], stroke: Stroke) {
    let (cx, board) = (work.cx, work.board);
    let positions = held
        .iter()
        .flat_map(|(path, value)| things::positions(board, cx.field(path), value));
    let points: Vec<Point> = positions.map(|position| board.centre(position)).collect();
    let step = step_within(work, &points, stroke.to - stroke.from);
    let to = |position| match (position, board) {
        (Position::Point(point), _) => (point + step).into(),
        (Position::Hex(hex), AnyBoard::Hex(map)) => {
            let [from, to] = [stroke.from, stroke.to].map(|end| map.layout.hex_at(end));
            map.layout.carry(hex, from, to).into()
        }
        _ => board.position_at(stroke.to).unwrap_or(position),
    };

    let mut edits = Vec::new();
    for (path, value) in held {
        let mut value = value.clone();
        things::move_positions(board, cx.field(path), &mut value, &to);
        let unit = FORCES
            .units
            .steps_below(path)
            .and_then(|steps| steps.first()?.name());
        if (unit.is_none() || stroke.is_ending) && cx.get(path) != Some(&value) {
            edits.push(Edit::Set(path.clone(), value.clone()));
        }
        match unit {
            Some(id) => _ = work.draft.moves.insert(id.to_owned(), value),
            None => trace_outlines(work, &value),
        }
    }
    let noun = held
        .first()
        .and_then(|(path, _)| ThingKind::of(path))
        .filter(|_| held.len() == 1)
        .map_or("selection", ThingKind::noun);
    work.commit_part(&format!("Move {noun}"), edits);
    if !stroke.is_ending
        && let AnyBoard::Table(table) = board
    {
        let distance = format!("{} {}", Tenths(step.length()), table.unit.name());
        work.tag(stroke.to, distance);
    }
}

fn trace_outlines(work: &mut ToolContext<'_>, thing: &Value) {
    for line in things::outlines(work.board, thing) {
        work.trace(&line, work.accent());
    }
}

/// The step nearest to `wanted` that puts the first point on the grid and all of them on the board.
fn step_within(work: &ToolContext<'_>, points: &[Point], wanted: Point) -> Point {
    let first = points.first().copied().unwrap_or_default();
    let step = work.snap(first + wanted) - first;
    let (Bounds { min, max }, size) = (Bounds::around(points), work.board.size());
    Point::new(
        step.x.min(size.x - max.x).max(-min.x),
        step.y.min(size.y - max.y).max(-min.y),
    )
}

/// Marks what is selected, but for units, which are outlined once they have been drawn.
pub(super) fn outline_selection(work: &mut ToolContext<'_>) {
    let (cx, board, accent) = (work.cx, work.board, work.accent());
    let hexes = std::mem::take(&mut work.options.hexes);
    hex_paint::show_hexes(work, hexes.iter().copied());
    work.options.hexes = hexes;
    let is_marked = |path: &&KeyPath| !matches!(ThingKind::of(path), None | Some(ThingKind::Unit));
    for path in cx.selection.iter().filter(is_marked) {
        let Some(thing) = cx.get(path) else { continue };
        trace_outlines(work, thing);
        let spots = match (ThingKind::of(path), board) {
            (Some(ThingKind::Location), AnyBoard::Locations(map)) => {
                things::location_named(map, things::id_of(path)).map(Into::into)
            }
            _ => things::position(board, &thing[ENTRY.at]),
        };
        let members = things::members(board, thing).into_iter();
        work.tint(members.chain(spots), accent);
    }
}
