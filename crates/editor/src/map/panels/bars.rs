//! The tool bar above the canvas, and the line below it that says what is under the pointer.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, DragValue, PopupCloseBehavior, RichText, Ui};
use sandtable_draw::Layers;
use sandtable_model::{AnyBoard, Point, Position, Tenths, UnitIx, World};

use super::icons;
use crate::map::pins::{PinKind, Pins};
use crate::map::tools::{Options, Tool, Toolbox};
use crate::theme;
use crate::widgets::{from_left, from_right, icon_button, one_line};

pub(in crate::map) fn tools(
    ui: &mut Ui,
    board: &AnyBoard,
    toolbox: &mut Toolbox,
    layers: &mut Layers,
) {
    /// What the name and the options of a tool need.
    const ROOM: f32 = 250.0;
    let in_hand = |ui: &mut Ui, toolbox: &mut Toolbox| {
        ui.label(theme::strong(toolbox.tool().action().label));
        options(ui, board, toolbox.tool(), &mut toolbox.options);
    };
    let mut has_room = true;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let works = |tool: &Tool| tool.works_on(board);
        for group in Tool::GROUPS.iter().filter(|group| group.iter().any(works)) {
            for &tool in group.iter().filter(|tool| tool.works_on(board)) {
                let (action, is_in_hand) = (tool.action(), tool == toolbox.tool());
                let button =
                    ui.add(Button::selectable(is_in_hand, "").min_size([28.0, 26.0].into()));
                let color = if is_in_hand {
                    ui.visuals().selection.stroke.color
                } else {
                    ui.visuals().text_color()
                };
                icons::paint(ui.painter(), tool, button.rect.center(), color);
                let button = button.accessible_name(format!("{} tool", action.label));
                if button.on_hover_text(action.hint(ui)).clicked() {
                    toolbox.take_up(tool);
                }
            }
            ui.separator();
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.add_space(4.0);
        from_right(ui, |ui| {
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Layers").config(stays_open).ui(ui, |ui| {
                layer_switches(ui, board, layers, &mut toolbox.options.pins)
            });
            has_room = ui.available_width() >= ROOM;
            if has_room {
                from_left(ui, |ui| in_hand(ui, toolbox));
            }
        });
    });
    if !has_room {
        ui.horizontal(|ui| in_hand(ui, toolbox));
    }
}

fn options(ui: &mut Ui, board: &AnyBoard, tool: Tool, options: &mut Options) {
    ui.add_space(6.0);
    if !matches!(board, AnyBoard::Hex(_)) {
        let unit = unit_of(board);
        ui.checkbox(&mut options.snaps, "Snap to")
            .on_hover_text("Hold Alt to go without");
        let step = DragValue::new(&mut options.grid)
            .range(0.1..=500.0)
            .speed(0.1)
            .max_decimals(1)
            .suffix(format!(" {unit}"));
        ui.add_enabled(options.snaps, step)
            .accessible_name("Grid step");
    } else if matches!(tool, Tool::Brush | Tool::Line | Tool::Region) {
        if icon_button(ui, "−", "Smaller brush ([)").clicked() {
            options.resize_brush(-1);
        }
        ui.label(format!("{} wide", options.brush * 2 + 1));
        if icon_button(ui, "+", "Larger brush (])").clicked() {
            options.resize_brush(1);
        }
    }
}

/// What a table or a sheet of locations is measured in.
pub(super) fn unit_of(board: &AnyBoard) -> &'static str {
    match board {
        AnyBoard::Table(table) => table.unit.name(),
        AnyBoard::Hex(_) => "hexes",
        AnyBoard::Locations(_) => "cm",
    }
}

/// A width and a depth in that unit.
pub(in crate::map) fn size_in_words(board: &AnyBoard, size: Point) -> String {
    format!("{} × {} {}", Tenths(size.x), Tenths(size.y), unit_of(board))
}

fn layer_switches(ui: &mut Ui, board: &AnyBoard, layers: &mut Layers, pins: &mut Pins) {
    if matches!(board, AnyBoard::Hex(_)) {
        ui.checkbox(&mut layers.grid, "Hex grid");
        ui.checkbox(&mut layers.numbers, "Hex numbers");
    }
    for (is_on, name) in [
        (&mut layers.background, "Scanned background"),
        (&mut layers.lines, "Rivers, roads and other lines"),
        (&mut layers.names, "Names"),
        (&mut layers.regions, "Regions"),
        (&mut layers.objectives, "Objectives"),
        (&mut layers.entries, "Entry points and depots"),
        (&mut layers.units, "Units"),
    ] {
        ui.checkbox(is_on, name);
    }
    for (kind, name) in PinKind::ALL {
        let mut is_on = !pins.hidden.contains(&kind);
        if pins.has(kind) && ui.checkbox(&mut is_on, name).changed() {
            pins.hidden.retain(|&other| other != kind);
            pins.hidden.extend((!is_on).then_some(kind));
        }
    }
}

pub(in crate::map) fn status(ui: &mut Ui, hint: &str, reading: &str) {
    from_right(ui, |ui| {
        one_line(ui, RichText::new(reading).size(12.0));
        from_left(ui, |ui| one_line(ui, RichText::new(hint).size(12.0).weak()));
    });
}

/// What is at a position, in a few words.
pub(in crate::map) fn reading(world: &World, position: Position, unit: Option<UnitIx>) -> String {
    let terrain = match (&world.board, position) {
        (AnyBoard::Table(table), Position::Point(point)) => {
            table.areas_at(point).last().map(|area| area.terrain)
        }
        (AnyBoard::Hex(map), Position::Hex(hex)) => map.terrain(hex),
        (AnyBoard::Locations(map), Position::Location(location)) => map.locations[location].terrain,
        _ => None,
    };
    let mut words = Vec::from_iter(unit.map(|unit| world.unit_name(unit).to_owned()));
    words.extend(terrain.map(|terrain| world.terrain[terrain].name.clone()));
    words.push(world.board.describe(position));
    words.join("  ·  ")
}
