//! The map beside an event. It picks out what the event names, and answers a question by a click.

use egui::{CursorIcon, Key, Modifiers, Ui};
use sandtable_draw::{Paint, Placement, Rgba, Scene};
use sandtable_model::paths::{FORCES, MAP, SCENARIO};
use sandtable_model::{
    Clause, KeyPath, Point, Position, Scenario, ScenarioEvent, Troops, UnitIx, World,
};

use crate::form::{Picked, Question, id_of, name_at};
use crate::map::{Canvas, Surface, rgba};
use crate::{ViewContext, theme, widgets};

/// How near a click must be to an objective or an entry point, in dots.
const REACH: f64 = 22.0;

#[derive(Default)]
pub(super) struct Board {
    canvas: Canvas,
}

/// What is picked out on the map.
#[derive(Default)]
struct Marked {
    units: Vec<UnitIx>,
    spots: Vec<Position>,
}

impl Board {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        scenario: &Scenario,
        event: Option<&KeyPath>,
    ) {
        let (world, question) = (scenario.world(), Question::on_map(ui, cx));
        ui.horizontal(|ui| match &question {
            None => drop(widgets::caption(ui, "What it names on the map")),
            Some(question) => widgets::from_right(ui, |ui| {
                let is_escaped =
                    ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
                if ui.button("Cancel").clicked() || is_escaped {
                    Question::withdraw(ui);
                }
                let or = if question.takes_spot {
                    ", or any place"
                } else {
                    ""
                };
                let advice = theme::strong(format!("Click the {}{or}", question.noun()));
                widgets::from_left(ui, |ui| {
                    widgets::one_line(ui, advice.color(cx.palette.accent))
                });
            }),
        });
        let placements = Placement::at_start(world);
        let scene = Scene::new(world, &placements);
        let mut surface = self.canvas.begin(ui, cx, scenario);
        surface.draw_board(scene);
        surface.draw_units(scene);
        let mut marked = match &question {
            Some(question) => ask(ui, cx, &surface, world, question),
            None => event
                .map(|event| named_by(world, event))
                .unwrap_or_default(),
        };
        let (accent, mut overlay) = (rgba(cx.palette.accent), surface.overlay());
        for &spot in &marked.spots {
            let at = surface.dots(spot);
            overlay.circle(at, 13.0, Paint::stroke(5.0, Rgba::WHITE.faded(0.8)));
            overlay.circle(at, 13.0, Paint::stroke(2.5, accent));
        }
        surface.paint(&overlay);
        marked.units.sort_unstable();
        surface.outline_units(accent, |unit| marked.units.binary_search(&unit).is_ok());
        surface.draw_controls(ui, scene);
    }
}

/// The entries of a table that stand at one position.
fn standing<'w>(world: &'w World, table: &KeyPath) -> Vec<(&'w str, Position)> {
    if *table == SCENARIO.objectives.path() {
        Vec::from_iter(
            world
                .objectives
                .iter()
                .map(|objective| (&*objective.id, objective.at)),
        )
    } else if *table == MAP.entries.path() {
        Vec::from_iter(world.entries.iter().map(|entry| (&*entry.id, entry.at)))
    } else {
        Vec::new()
    }
}

/// The entry of a table that is under the pointer, and its units.
fn pointed_at(
    surface: &Surface<'_>,
    world: &World,
    table: &KeyPath,
) -> Option<(KeyPath, Vec<UnitIx>)> {
    if *table == FORCES.units.path() {
        let unit = surface.unit()?;
        Some((table.key(&world.units[unit].id), vec![unit]))
    } else if *table == FORCES.formations.path() {
        let formation = world.units[surface.unit()?].formation;
        Some((
            table.key(&world.formations[formation].id),
            world.units_under(formation),
        ))
    } else if *table == MAP.regions.path() {
        let at = surface.position()?;
        let region = world
            .regions
            .iter()
            .find(|region| region.extent.holds(at))?;
        Some((table.key(&region.id), Vec::new()))
    } else {
        let pointer: Point = surface.viewport.to_dots(surface.pointer()?);
        let gaps = standing(world, table).into_iter();
        let gaps = gaps.map(|(id, at)| (id, surface.dots(at).distance(pointer)));
        let (id, gap) = gaps.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        (gap <= REACH).then(|| (table.key(id), Vec::new()))
    }
}

/// Answers the question if the map is clicked. Returns what would answer it.
fn ask(
    ui: &Ui,
    cx: &ViewContext<'_>,
    surface: &Surface<'_>,
    world: &World,
    question: &Question,
) -> Marked {
    let spots = question
        .tables
        .iter()
        .flat_map(|table| standing(world, table));
    let mut marked = Marked {
        units: Vec::new(),
        spots: spots.map(|(_, at)| at).collect(),
    };
    // Where a unit or its formation would do, the unit is meant, and with Shift the formation.
    let mut found = Vec::from_iter(
        question
            .tables
            .iter()
            .filter_map(|table| pointed_at(surface, world, table)),
    );
    let entry = match ui.input(|input| input.modifiers.shift) {
        true => found.into_iter().next(),
        false => found.pop(),
    };
    let (name, picked) = match (entry, surface.position()) {
        (Some((entry, units)), _) => {
            marked.units = units;
            (name_at(cx, &entry).to_owned(), Picked::Entry(entry))
        }
        (None, Some(at)) if question.takes_spot => {
            let at = match at {
                Position::Point(point) => point.rounded(1.0).into(),
                other => other,
            };
            (
                world.board.describe(at),
                Picked::Spot(world.board.write(at)),
            )
        }
        _ => return marked,
    };
    ui.set_cursor_icon(CursorIcon::PointingHand);
    if surface
        .response
        .clone()
        .on_hover_text_at_pointer(name)
        .clicked()
    {
        question.answer(cx, picked);
        Question::withdraw(ui);
    }
    marked
}

fn named_by(world: &World, event: &KeyPath) -> Marked {
    let mut marked = Marked::default();
    let Some(index) = world.event_named(id_of(event)) else {
        return marked;
    };
    let event: &ScenarioEvent = &world.events[index];
    let mut troops = Vec::from_iter(event.surprise.map(|surprise| surprise.troops));
    troops.extend(event.replacements.map(|replacements| replacements.to));
    for clause in event.when.all_clauses() {
        match *clause {
            Clause::Holds(_, objective) => marked.spots.push(world.objectives[objective].at),
            Clause::UnitLost(unit) => troops.push(Troops::Unit(unit)),
            Clause::FormationLost(formation) => troops.push(Troops::Formation(formation)),
            _ => {}
        }
    }
    marked
        .units
        .extend(troops.into_iter().flat_map(|troops| troops.units(world)));
    for (unit, listed) in world.units.iter_enumerated() {
        let arrival = listed
            .arrives
            .filter(|arrival| arrival.event == Some(index));
        marked.spots.extend(arrival.map(|arrival| arrival.at));
        marked
            .units
            .extend((listed.leaves_on == Some(index)).then_some(unit));
    }
    marked.spots.dedup();
    marked
}
