//! The game on the map: the units at the cursor, and the moves, fire and losses that led there.

use egui::Ui;
use sandtable_draw::{Paint, Placement, Plates, Scene};
use sandtable_engine::Mark;
use sandtable_model::board::Segment;
use sandtable_model::{Point, Position, UnitIx, World};
use serde_json::Value;

use super::marks::{draw_changes, draw_fighting, draw_losses, draw_markers, draw_moves};
use super::playback::Playback;
use super::script::Moment;
use crate::map::{Canvas, Surface, rgba};
use crate::{ViewContext, form};

/// More marks than this would hide the map and slow it, so only a turn's latest are drawn.
pub(super) const MOST_EVENTS: usize = 1_500;

fn marks_of(playback: &Playback, event: usize) -> Vec<Mark> {
    let marks = playback.event(event).map(|event| event.marks());
    marks.unwrap_or_default()
}

/// The marks of the one event that the user is looking at, unless that is a whole turn.
fn focus(playback: &Playback) -> Vec<Mark> {
    match (playback.moment(), playback.cursor().checked_sub(1)) {
        (Moment::During(..) | Moment::Latest, Some(last)) => marks_of(playback, last),
        _ => Vec::new(),
    }
}

/// How the game is to be shown.
pub(super) struct Showing {
    /// Where units stood before the last edit, and where they stand.
    pub changes: Vec<[Point; 2]>,
    /// How much of the next event has been shown, while the game plays.
    pub progress: Option<f64>,
    /// All the turn's moves and fighting so far are drawn, and not only the step in hand.
    pub whole_turn: bool,
    pub tooltips: bool,
}

/// The marks of the step in hand. At the end of a turn there is none, and they are the turn's losses.
fn marks(playback: &Playback, whole_turn: bool) -> Vec<Mark> {
    let is_at_end = matches!(playback.moment(), Moment::After(_));
    let first = match whole_turn || is_at_end {
        true => playback.start_of(playback.snapshot().turn),
        false => playback.step_in_hand().start,
    };
    let events = first.max(playback.cursor().saturating_sub(MOST_EVENTS))..playback.cursor();
    let marks = events.flat_map(|event| marks_of(playback, event));
    marks
        .filter(|mark| whole_turn || !is_at_end || matches!(mark, Mark::Loss(..)))
        .collect()
}

/// Brings the latest event into sight.
pub(super) fn reveal(canvas: &mut Canvas, playback: &Playback) {
    let place = |mark: Mark| match mark {
        Mark::Move(_, path) => path.last().copied(),
        Mark::Fire(_, at) | Mark::Attack(_, at) | Mark::Loss(_, at, _) | Mark::Place(at) => {
            Some(at)
        }
        Mark::Unit(unit) => playback.snapshot().units[unit].at,
        _ => None,
    };
    if let Some(at) = focus(playback).into_iter().find_map(place) {
        canvas.reveal(playback.scenario.world().board.centre(at));
    }
}

pub(super) fn show<'c>(
    canvas: &'c mut Canvas,
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    playback: &'c Playback,
    showing: &Showing,
) -> Surface<'c> {
    let (world, snapshot) = (playback.scenario.world(), playback.snapshot());
    let placements = placements(playback, showing.progress);
    let mut surface = canvas.begin(ui, cx, &playback.scenario);
    let mut scene = Scene::new(world, &placements);
    scene.snapshot = Some(snapshot);
    surface.draw_board(scene);

    let focus = focus(playback);
    let marks = marks(playback, showing.whole_turn);
    let strength = if focus.is_empty() { 0.75 } else { 0.45 };
    let mut tracks = surface.overlay();
    draw_moves(&mut tracks, &surface, world, &marks, (1.6, strength));
    draw_moves(&mut tracks, &surface, world, &focus, (3.0, 1.0));
    surface.paint(&tracks);
    let units = surface.draw_units(scene);

    let mut overlay = surface.overlay();
    draw_fighting(&mut overlay, &surface, &marks, (1.5, strength));
    draw_fighting(&mut overlay, &surface, &focus, (3.0, 1.0));
    let mut plates = Plates::new(surface.pieces(), &units, world, &surface.viewport);
    draw_markers(
        &mut overlay,
        &surface,
        &mut plates,
        world,
        &snapshot.markers,
    );
    draw_losses(&mut overlay, &surface, &mut plates, world, snapshot, &marks);
    let accent = rgba(cx.palette.accent);
    draw_changes(&mut overlay, &surface, &showing.changes, accent);
    let places = focus.iter().filter_map(|mark| match *mark {
        Mark::Place(at) => Some(at),
        _ => None,
    });
    overlay.path(surface.spots(places, Paint::stroke(3.0, accent)));
    surface.paint(&overlay);
    let mut picked = cx.selection.units(world);
    picked.extend(focus.iter().filter_map(|mark| match *mark {
        Mark::Unit(unit) | Mark::Move(unit, _) | Mark::Loss(unit, ..) => Some(unit),
        _ => None,
    }));
    picked.sort_unstable();
    surface.outline_units(accent, |unit| picked.binary_search(&unit).is_ok());
    surface.draw_controls(ui, scene);
    if let Some(unit) = surface.unit().filter(|_| showing.tooltips) {
        let response = surface.response.clone();
        response.on_hover_ui_at_pointer(|ui| describe(ui, playback, unit));
    }
    surface
}

fn placements(playback: &Playback, progress: Option<f64>) -> Vec<Placement> {
    let world = playback.scenario.world();
    let next = progress.map_or(Vec::new(), |_| marks_of(playback, playback.cursor()));
    let on_its_way = |unit: UnitIx| {
        next.iter().find_map(|mark| match mark {
            Mark::Move(mover, path) if *mover == unit => along(world, path, progress?),
            _ => None,
        })
    };
    let units = playback.snapshot().units.iter_enumerated();
    let placements = units.filter_map(|(unit, state)| {
        let mut placement = Placement::new(world, unit, on_its_way(unit).or(state.at)?);
        (placement.facing, placement.strength) = (state.facing, state.strength);
        Some(placement)
    });
    placements.collect()
}

/// The point that is `share` of the way along a path.
fn along(world: &World, path: &[Position], share: f64) -> Option<Position> {
    let centre = |at: Position| world.board.centre(at);
    let mut legs = path
        .windows(2)
        .map(|leg| Segment(centre(leg[0]), centre(leg[1])));
    let mut left = legs.clone().map(Segment::length).sum::<f64>() * share;
    legs.find_map(|leg| {
        left -= leg.length();
        (left <= 0.0).then(|| leg.at(left + leg.length()).into())
    })
}

fn describe(ui: &mut Ui, playback: &Playback, unit: UnitIx) {
    let world = playback.scenario.world();
    let (listed, state) = (&world.units[unit], &playback.snapshot().units[unit]);
    ui.label(crate::theme::strong(world.unit_name(unit)));
    let formation = &world.formations[listed.formation].name;
    ui.weak(format!(
        "{formation}, {}",
        world.types[listed.unit_type].name
    ));
    let (left, full) = (state.strength, listed.strength);
    ui.label(format!("Strength {left} of {full}"));
    if state.is_surprised {
        ui.label("Surprised: it may not act");
    }
    for (key, value) in state.values.iter().filter(|(_, value)| !value.is_null()) {
        let label = form::in_words(key);
        ui.label(match value {
            Value::Bool(true) => label,
            Value::Bool(false) => format!("Not {}{}", label[..1].to_lowercase(), &label[1..]),
            Value::String(word) => format!("{label}: {}", word.replace('-', " ")),
            other => format!("{label}: {other}"),
        });
    }
}
