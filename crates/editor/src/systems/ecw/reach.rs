//! How far one unit gets in a turn, in every direction and with every throw of the dice.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use egui::{Align2, ComboBox, FontId, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_draw::{Drawing, Paint, Piece, Placement, Scene, Viewport};
use sandtable_model::board::Segment;
use sandtable_model::paths::FORCES;
use sandtable_model::systems::ecw::{Cm, Ecw};
use sandtable_model::{Degrees, Linked, Point, Scenario, Tenths, UnitIx};

use crate::map::{map_theme, paint, rgba, to_point};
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
    let scenario = cx
        .scenario()
        .and_then(|scenario| Linked::<Ecw>::of(scenario));
    let shown = scenario
        .as_deref()
        .and_then(|scenario| Some((scenario, shown_unit(scenario, cx)?)));
    let Some((scenario, (unit, at))) = shown else {
        return widgets::empty_state(ui, "No unit to measure", "Put a unit on the map.");
    };
    let world = &*scenario.world;
    let select = |unit: UnitIx| cx.select([FORCES.units.key(&world.units[unit].id)]);
    let picker = ComboBox::from_id_salt("unit").width(ui.available_width() - 8.0);
    let units = on_table(scenario).map(|(other, _)| (other, world.unit_name(other)));
    let picker = picker.height(400.0);
    if let Some(other) = widgets::pick(ui, picker, "Unit to measure", Some(unit), units) {
        select(other);
    }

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
    let viewport = Viewport::centred(at, scale, to_point(size));
    let placements = Placement::faded_at_start(&scenario.world, |other| other != unit);
    let mut scene = Scene::new(&scenario.world, &placements);
    scene.theme = map_theme(ui);

    let accent = rgba(cx.palette.accent);
    let mut reach = Drawing::new(viewport.size);
    let open_ground = Paint::stroke(1.0, scene.theme.ink().faded(0.35));
    reach.circle(viewport.to_dots(at), stats.allowance.0 * scale, open_ground);
    // The bands overlap, so ground is darker the more throws reach it.
    for outline in bands {
        let band = Paint::fill(accent.faded(0.06)).outlined(0.7, accent.faded(0.5));
        reach.polygon(viewport.all_to_dots(outline), band);
    }
    let paint_of_usual = Paint::fill(accent.faded(0.16)).outlined(2.0, accent);
    reach.polygon(viewport.all_to_dots(usual), paint_of_usual);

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
    let pointer = response.interact_pointer_pos()? - rect.min;
    Piece::top_at(&pieces, to_point(pointer)).filter(|_| response.clicked())
}

/// Each allowance that the dice can give, least first, with the throws that give it.
fn spread(scenario: &Linked<Ecw>, allowance: Cm) -> Vec<(Cm, u32)> {
    let faces = &scenario.rules.average_die;
    let mut throws: BTreeMap<i16, u32> = BTreeMap::new();
    for (&red, &green) in faces
        .iter()
        .flat_map(|red| faces.iter().map(move |green| (red, green)))
    {
        *throws.entry(i16::from(green) - i16::from(red)).or_default() += 1;
    }
    let changed = |change: i16| Cm((allowance.0 + f64::from(change)).max(0.0));
    throws
        .into_iter()
        .map(|(change, count)| (changed(change), count))
        .collect()
}

fn show_spread(ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Ecw>, spread: &[(Cm, u32)]) {
    let all: u32 = spread.iter().map(|(_, throws)| throws).sum();
    let is_on = scenario.rules.variable_movement;
    ui.add_space(4.0);
    ui.weak(match is_on {
        true => format!("The allowance in cm, by its throws out of {all}."),
        false => format!("With variable movement, the allowance would be, in {all} throws:"),
    });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::hover());
    let words: Vec<String> = spread
        .iter()
        .map(|(cm, throws)| format!("{cm} in {throws}"))
        .collect();
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, words.join(", ")));
    let most = spread.iter().map(|&(_, throws)| throws).max().unwrap_or(1) as f32;
    let width = rect.width() / spread.len().max(1) as f32;
    let color = if is_on {
        cx.palette.accent
    } else {
        cx.palette.line
    };
    for (place, &(allowance, throws)) in spread.iter().enumerate() {
        let (middle, floor) = (
            rect.left() + width * (place as f32 + 0.5),
            rect.bottom() - 15.0,
        );
        let top = floor - 42.0 * throws as f32 / most;
        let bar = Rect::from_x_y_ranges(middle - width * 0.4..=middle + width * 0.4, top..=floor);
        let font = FontId::proportional(11.0);
        ui.painter().rect_filled(bar, 2, color);
        ui.painter().text(
            pos2(middle, top),
            Align2::CENTER_BOTTOM,
            throws,
            font.clone(),
            cx.palette.weak,
        );
        ui.painter().text(
            pos2(middle, floor + 1.0),
            Align2::CENTER_TOP,
            Tenths(allowance.0),
            font,
            cx.palette.text,
        );
    }
}
