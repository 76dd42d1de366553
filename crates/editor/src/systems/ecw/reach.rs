//! How far one unit gets in a turn, in every direction and with every throw of the dice.

use std::sync::{Arc, Weak};

use egui::{ComboBox, Sense, Ui, WidgetInfo, vec2};
use sandtable_draw::{Drawing, Paint, Placement, Scene, Viewport};
use sandtable_model::board::Segment;
use sandtable_model::paths::FORCES;
use sandtable_model::systems::ecw::{Cm, Ecw};
use sandtable_model::{Degrees, Linked, Point, Scenario, UnitIx};

use super::spread::{show_spread, spread};
use crate::map::{map_theme, paint, rgba};
use crate::{ViewContext, widgets};

const RAYS: u32 = 240;
const SPREAD_HEIGHT: f32 = 112.0;

/// The rays of one unit in one scenario, which are too many to cast in every frame.
pub(super) struct Reach {
    of: (Weak<Scenario>, UnitIx),
    usual: Vec<Point>,
    /// An outline for each allowance that the dice can give, if movement is variable.
    bands: Vec<Vec<Point>>,
}

pub(super) fn show(ui: &mut Ui, cx: &ViewContext<'_>, known: &mut Option<Reach>) {
    widgets::caption(ui, "Reach in one turn");
    let scenario = cx.scenario().and_then(|scenario| scenario.linked::<Ecw>());
    let shown = scenario
        .as_deref()
        .and_then(|scenario| Some((scenario, shown_unit(scenario, cx)?)));
    let Some((scenario, (unit, at))) = shown else {
        return widgets::empty_state(ui, "No unit to measure", "Put a unit on the map.");
    };
    let world = &*scenario.world;
    let select = |unit: UnitIx| cx.select([FORCES.units.key(&world.units[unit].id)]);
    let picker = ComboBox::from_id_salt("unit").selected_text(&world.units[unit].name);
    let picker = picker
        .width(ui.available_width() - 8.0)
        .height(400.0)
        .show_ui(ui, |ui| {
            for (other, _) in on_table(scenario) {
                if ui
                    .selectable_label(other == unit, &world.units[other].name)
                    .clicked()
                {
                    select(other);
                }
            }
        });
    picker.response.accessible_name("Unit to measure");

    let allowance = scenario.stats[unit].allowance;
    let ahead = gets_to(scenario, unit, at, world.units[unit].facing, allowance).distance(at);
    let kind = &world.types[world.units[unit].unit_type].name;
    ui.label(format!(
        "Gets {} straight ahead, of the {allowance} of {kind}.",
        Cm(ahead)
    ));
    let spread = spread(scenario, allowance);
    let checked = cx.scenario().map(Arc::downgrade).unwrap_or_default();
    known.take_if(|known| !known.of.0.ptr_eq(&checked) || known.of.1 != unit);
    let reach = known.get_or_insert_with(|| {
        let throws = spread.iter().filter(|_| scenario.rules.variable_movement);
        let band = |&(allowance, _): &(Cm, u32)| outline(scenario, unit, at, allowance);
        Reach {
            of: (checked, unit),
            usual: outline(scenario, unit, at, allowance),
            bands: throws.map(band).collect(),
        }
    });
    if let Some(clicked) = picture(ui, cx, scenario, (unit, at), reach, &spread) {
        select(clicked);
    }
    show_spread(ui, cx, scenario, &spread);
}

fn on_table(scenario: &Linked<Ecw>) -> impl Iterator<Item = (UnitIx, Point)> {
    let units = scenario.world.units.iter_enumerated();
    units.filter_map(|(unit, listed)| Some((unit, listed.at?.try_into().ok()?)))
}

/// The selected unit or, with none, the first that has an obstacle to pay for just ahead of it.
fn shown_unit(scenario: &Linked<Ecw>, cx: &ViewContext<'_>) -> Option<(UnitIx, Point)> {
    let table = FORCES.units.path();
    let selected = cx.selection.ids_in(&table).find_map(|id| {
        let unit = scenario.world.unit_named(id)?;
        Some((unit, scenario.world.units[unit].at?.try_into().ok()?))
    });
    let faces_obstacle = |&(unit, at): &(UnitIx, Point)| {
        let step = Point::toward(scenario.world.units[unit].facing)
            * (scenario.stats[unit].allowance.0 / 2.0);
        let obstacles = scenario.board.obstacles(Segment(at, at + step));
        obstacles
            .iter()
            .any(|(_, line)| scenario.crossing_cost(unit, line.terrain) > Some(Cm(0.0)))
    };
    selected
        .or_else(|| on_table(scenario).find(faces_obstacle))
        .or_else(|| on_table(scenario).next())
}

/// Where a straight march on a bearing ends.
fn gets_to(
    scenario: &Linked<Ecw>,
    unit: UnitIx,
    from: Point,
    bearing: Degrees,
    allowance: Cm,
) -> Point {
    let ray = Segment(from, from + Point::toward(bearing) * (allowance.0 + 1.0));
    let clear = scenario.board.first_wall(ray, []).unwrap_or(ray.length());
    scenario.board.clamp(
        scenario
            .march(unit, from, &[ray.at(clear)], allowance)
            .end(),
    )
}

fn outline(scenario: &Linked<Ecw>, unit: UnitIx, from: Point, allowance: Cm) -> Vec<Point> {
    let bearings = (0..RAYS).map(|ray| Degrees(360.0 * f64::from(ray) / f64::from(RAYS)));
    bearings
        .map(|bearing| gets_to(scenario, unit, from, bearing, allowance))
        .collect()
}

/// Returns the unit that was clicked.
fn picture(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    scenario: &Linked<Ecw>,
    (unit, at): (UnitIx, Point),
    Reach { usual, bands, .. }: &Reach,
    spread: &[(Cm, u32)],
) -> Option<UnitIx> {
    let size = vec2(
        ui.available_width(),
        (ui.available_height() - SPREAD_HEIGHT).max(120.0),
    );
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Reach"));
    let stats = &scenario.stats[unit];
    let furthest = spread
        .last()
        .map_or(0.0, |(most, _)| most.0)
        .max(stats.width.0 / 2.0);
    let scale = f64::from(size.min_elem()) / (2.0 * furthest + 6.0);
    let viewport = Viewport::centred(at, scale, Point::new(size.x.into(), size.y.into()));
    let mut placements = Placement::at_start(&scenario.world);
    for placement in &mut placements {
        placement.is_faded = placement.unit != unit;
    }
    let mut scene = Scene::new(&scenario.world, &placements);
    scene.theme = map_theme(ui);

    let accent = rgba(cx.palette.accent);
    let dots = |outline: &[Point]| {
        outline
            .iter()
            .map(|&point| viewport.to_dots(point))
            .collect::<Vec<_>>()
    };
    let mut reach = Drawing::new(viewport.size);
    let open_ground = Paint::stroke(1.0, scene.theme.ink().faded(0.35));
    reach.circle(viewport.to_dots(at), stats.allowance.0 * scale, open_ground);
    // The bands overlap, so ground is darker the more throws reach it.
    for outline in bands {
        let band = Paint::fill(accent.faded(0.06)).outlined(0.7, accent.faded(0.5));
        reach.polygon(dots(outline), band);
    }
    reach.polygon(
        dots(usual),
        Paint::fill(accent.faded(0.16)).outlined(2.0, accent),
    );

    let (painter, pieces) = (ui.painter_at(rect), scene.pieces(&viewport));
    painter.rect_filled(rect, 0, cx.palette.backdrop);
    for drawing in [
        scene.draw_board(&viewport),
        reach,
        scene.draw_pieces(&pieces, &viewport),
    ] {
        paint(&painter, rect.min, &drawing);
    }
    painter.rect_stroke(rect, 0, (1.0, cx.palette.line), egui::StrokeKind::Inside);
    let pointer = response
        .interact_pointer_pos()
        .filter(|_| response.clicked())?
        - rect.min;
    let pointer = Point::new(pointer.x.into(), pointer.y.into());
    pieces
        .iter()
        .rfind(|piece| piece.covers(pointer, 2.0))
        .map(|piece| piece.placement.unit)
}
