//! The Map tab: the canvas with its tools, and the panel beside it.

use std::path::Path;

use egui::{Button, CentralPanel, CursorIcon, Event, Frame, Margin, Panel, ScrollArea, Ui};
use sandtable_draw::{Picture, Repaints, Scene};
use sandtable_model::paths::{FORCES, MAP, UNIT};
use sandtable_model::{AnyBoard, KeyPath, Point, Position, Scenario, World};

use super::actions::{
    self, ARRANGEMENTS, COPY, CUT, DUPLICATE, FIT, LARGER_BRUSH, PASTE, RESIZE, SMALLER_BRUSH,
    ZOOM_IN, ZOOM_OUT,
};
use super::canvas::ZOOM_STEP;
use super::edits::arrange::{self, Arrangement};
use super::edits::clip::Clip;
use super::edits::copies::Copies;
use super::edits::hex_features::Features;
use super::edits::hex_terrain;
use super::panels::resize::ResizeDialog;
use super::panels::{bars, inspector, menu, palette, proposal, settings};
use super::pending::Unchecked;
use super::problems::{self, ProblemMarks};
use super::things::{self, ThingKind};
use super::tools::{Tool, Toolbox};
use super::{Canvas, Surface, rgba};
use crate::widgets::{empty_state, panel_frame, side_panel};
use crate::{Action, Command, Place, Stage, View, ViewContext};

#[derive(Default)]
pub(super) struct MapView {
    canvas: Canvas,
    toolbox: Toolbox,
    unchecked: Unchecked,
    marks: ProblemMarks,
    resizing: Option<ResizeDialog>,
    /// What was under the pointer in the last frame.
    reading: String,
    /// Text that is waiting to go to the desktop's clipboard.
    copied: Option<String>,
    /// The things that were copied last, unless hexes have been since.
    copies: Option<Copies>,
    /// The point of the board that a paste goes to.
    pointer: Option<Point>,
}

impl MapView {
    pub(super) fn new() -> Self {
        let mut view = Self::default();
        view.canvas.has_tools = true;
        view
    }

    fn beside_board(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, world: &World) {
        let is_laying = self.toolbox.tool().lays(&world.board).is_some();
        if is_laying || cx.selection.is_empty() {
            palette::show(ui, cx, world, &mut self.toolbox);
            ui.separator();
        }
        let tracing = &mut self.toolbox.options.tracing;
        tracing.take_if(|tracing| !proposal::show(ui, cx, world, tracing));
        if !cx.selection.is_empty() {
            inspector::show(ui, cx, world);
        } else if settings::show(ui, cx, world, &mut self.toolbox) {
            self.act(&RESIZE, cx);
        }
    }

    fn board(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Scenario) {
        let world = scenario.world();
        let mut surface: Surface<'_> = self.canvas.begin(ui, cx, scenario);
        let (mut draft, overlay) = self
            .toolbox
            .run(ui, cx, world, &surface, &mut self.unchecked);
        if let Some(tracing) = &self.toolbox.options.tracing {
            let mut stroke = std::mem::replace(&mut draft.repaints, tracing.proposal.clone());
            draft.repaints.append(&mut stroke);
        }
        let pending = self.unchecked.with(draft);
        let placements = pending.placements(world, &self.unchecked.at_start);
        let mut scene = Scene::new(world, &placements);
        scene.repaints = Some(&pending.repaints);

        surface.draw_board(scene);
        let mut lines = surface.overlay();
        for (line, color) in &pending.lines {
            lines.line(surface.viewport.all_to_dots(line), 4.0, *color);
        }
        surface.paint(&lines);
        surface.draw_units(scene);
        let selected = things::selected_units(world, cx.selection);
        surface.outline_units(rgba(cx.palette.accent), |unit| {
            selected.binary_search(&unit).is_ok()
        });
        surface.paint(&overlay);
        self.marks.show(ui, cx, &world.board, &mut surface);
        surface.draw_controls(ui, scene);

        if surface.response.hovered() && !surface.is_panning && self.toolbox.tool() != Tool::Select
        {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        let under = || Some(bars::reading(world, surface.position()?, surface.unit()));
        let measured = self.toolbox.options.measurement.clone();
        let reading = measured.or_else(under).unwrap_or_default();
        if reading != self.reading {
            self.reading = reading;
            ui.request_repaint();
        }
        let (response, is_selecting) = (
            surface.response.clone(),
            self.toolbox.tool() == Tool::Select,
        );
        self.pointer = surface.pointer();
        if let Some(point) = self.toolbox.options.menu_at.filter(|_| is_selecting) {
            response.context_menu(|ui| self.context_menu(ui, cx, world, point));
        }
    }

    /// The desktop turns the keys for copying and pasting into events of their own.
    fn clipboard(&mut self, ui: &Ui, cx: &ViewContext<'_>) {
        let is_in_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let is_for_text = is_in_dialog || ui.egui_wants_keyboard_input();
        for event in ui
            .input(|input| input.events.clone())
            .into_iter()
            .filter(|_| !is_for_text)
        {
            let action = match event {
                Event::Copy => COPY,
                Event::Cut => CUT,
                Event::Paste(text) => {
                    let pasted = serde_json::from_str(&text).ok().filter(Clip::is_sound);
                    self.copies.take_if(|_| pasted.is_some());
                    self.copies = serde_json::from_str(&text).ok().or(self.copies.take());
                    self.toolbox.options.clip = pasted.or(self.toolbox.options.clip.take());
                    PASTE
                }
                _ => continue,
            };
            if self.can(&action, cx) {
                self.act(&action, cx);
            }
        }
        if let Some(text) = self.copied.take() {
            ui.copy_text(text);
        }
    }

    /// Copies the selected hexes or, with none, the selected things. A cut leaves open ground.
    fn copy(&mut self, cx: &ViewContext<'_>, world: &World, cuts: bool) {
        let options = &mut self.toolbox.options;
        let (AnyBoard::Hex(map), false) = (&world.board, options.hexes.is_empty()) else {
            let copies = self.copies.insert(Copies::of_selection(cx, world));
            self.copied = serde_json::to_string(copies).ok();
            let paths = Vec::from_iter(copies.things().into_iter().map(|(path, _)| path));
            return if cuts {
                cx.send(Command::AskDelete(paths))
            } else {
                cx.notify("Copied. Paste puts the copy at the pointer")
            };
        };
        (options.clip, self.copies) = (Clip::copy(cx, world, map, &options.hexes), None);
        self.copied = serde_json::to_string(&options.clip).ok();
        if !cuts {
            return cx.notify("Copied the hexes, with their rivers and roads");
        }
        let open = hex_terrain::terrain_named(world, "clear");
        let repaints: Repaints = options
            .hexes
            .iter()
            .map(|&hex| (hex, map.terrain(hex).and(open)))
            .collect();
        let mut features = Features::new(cx, &cx.merged()[MAP.features]);
        features.cut(|_, pair| !pair.iter().all(|hex| options.hexes.contains(hex)));
        cx.edit(
            "Cut hexes",
            hex_terrain::paint(cx, world, &repaints)
                .into_iter()
                .chain(features.edit()),
        );
    }

    fn context_menu(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, world: &World, point: Point) {
        self.pointer = Some(point);
        let at = match world.board.position_at(point) {
            Some(Position::Point(point)) => Some(point.rounded(1.0).into()),
            at => at,
        };
        at.into_iter()
            .for_each(|at| menu::send_there(ui, cx, &world.board.write(at)));
        let arrangements = ARRANGEMENTS
            .into_iter()
            .filter(|(action, how)| !matches!(how, Arrangement::Nudge(..)) && self.can(action, cx));
        let arrangements = Vec::from_iter(arrangements.map(|(action, _)| action));
        for action in [CUT, COPY, PASTE, DUPLICATE]
            .into_iter()
            .filter(|action| *action != DUPLICATE || !has_formation(cx))
            .chain(arrangements)
        {
            let keys = action.shortcut.map(|keys| ui.format_shortcut(&keys));
            let button = Button::new(action.label).shortcut_text(keys.unwrap_or_default());
            if ui
                .add_enabled(self.can(&action, cx), button)
                .accessible_name(action.label)
                .clicked()
            {
                self.act(&action, cx);
            }
        }
        if ui
            .add_enabled(!cx.selection.is_empty(), Button::new("Delete"))
            .clicked()
        {
            cx.send(Command::AskDelete(cx.selection.iter().cloned().collect()));
        }
    }
}

/// Whether so many things are selected. A formation counts as any number.
fn has_things(cx: &ViewContext<'_>, count: usize) -> bool {
    let mut things = cx
        .selection
        .iter()
        .filter(|path| ThingKind::of(path).is_some());
    things.nth(count - 1).is_some() || has_formation(cx)
}

fn has_formation(cx: &ViewContext<'_>) -> bool {
    cx.selection
        .ids_in(&FORCES.formations.path())
        .next()
        .is_some()
}

impl View for MapView {
    fn title(&self) -> &'static str {
        "Map"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Map)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let Some(scenario) = cx.scenario() else {
            if cx.is_checked() {
                empty_state(
                    ui,
                    "No map to show",
                    "Mend the problems listed below, and it will appear.",
                );
            }
            return;
        };
        let world = scenario.world();
        self.unchecked.follow(cx, scenario);
        // A terrain that has just been added is not in the world yet.
        if cx.is_checked() || self.toolbox.options.grid == 0.0 {
            self.toolbox.options.suit(world);
        }
        self.toolbox.options.pins.follow(cx, scenario);
        self.toolbox.options.layers = self.canvas.layers;
        let tracing = &mut self.toolbox.options.tracing;
        tracing.take_if(|tracing| !tracing.follow(cx, scenario));
        self.clipboard(ui, cx);

        let bar = panel_frame(ui).inner_margin(Margin::symmetric(8, 4));
        Panel::top("tools").frame(bar).show(ui, |ui| {
            bars::tools(ui, &world.board, &mut self.toolbox, &mut self.canvas.layers)
        });
        side_panel(ui, Panel::right("inspector"), 330.0, 260.0..=480.0).show(ui, |ui| {
            // Content that is too wide must not widen the panel, and so move the map.
            ScrollArea::both()
                .auto_shrink(false)
                .show(ui, |ui| self.beside_board(ui, cx, world));
        });
        Panel::bottom("reading")
            .frame(bar)
            .exact_size(26.0)
            .show(ui, |ui| {
                bars::status(ui, self.toolbox.tool().hint(&world.board), &self.reading);
            });
        CentralPanel::default()
            .frame(Frame::new())
            .show(ui, |ui| self.board(ui, cx, scenario));
        if let Some(dialog) = &mut self.resizing
            && !dialog.show(ui, cx, world)
        {
            self.resizing = None;
            self.toolbox.options.hexes.clear();
            self.toolbox.options.tracing = None;
        }
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        let key = |index: usize| path.keys().get(index).and_then(|key| key.name());
        match ThingKind::of(path) {
            Some(ThingKind::Unit) => [Some(UNIT.at), Some(UNIT.facing)]
                .contains(&key(3))
                .then_some(4),
            Some(_) => Some(3),
            None => {
                let settings = [MAP.background, MAP.numbering, MAP.layout, MAP.km_per_hex];
                (*path == MAP.path() || settings.iter().any(|setting| setting.holds(path)))
                    .then_some(2)
            }
        }
    }

    fn reveal(&mut self, path: &KeyPath, cx: &ViewContext<'_>) {
        self.toolbox.take_up(Tool::Select);
        cx.select(things::thing_of(path));
        if let Some(world) = cx.world()
            && let Some(point) = problems::place_of(cx, &world.board, path)
        {
            self.canvas.reveal(point);
        }
    }

    fn actions(&self) -> &'static [Action] {
        &actions::ALL
    }

    fn take_file(&mut self, path: &Path, cx: &ViewContext<'_>) -> bool {
        let is_picture = path.extension().is_some_and(|end| {
            Picture::EXTENSIONS
                .iter()
                .any(|known| end.eq_ignore_ascii_case(known))
        });
        if is_picture {
            settings::set_background(cx, path);
            cx.send(Command::ShowTab(self.title()));
        }
        is_picture
    }

    fn can(&self, action: &Action, cx: &ViewContext<'_>) -> bool {
        let Some(world) = cx.world().filter(|_| self.resizing.is_none()) else {
            return false;
        };
        let options = &self.toolbox.options;
        match (*action, actions::tool(action), actions::arrangement(action)) {
            (CUT | COPY, ..) => !options.hexes.is_empty() || has_things(cx, 1),
            // A formation is duplicated as the order of battle does it.
            (DUPLICATE, ..) => has_things(cx, 1) && !has_formation(cx),
            (PASTE, ..) => {
                self.copies.is_some()
                    || options.clip.is_some() && Tool::Stamp.works_on(&world.board)
            }
            (_, Some(Tool::FitImage), _) => world.background.is_some(),
            (_, Some(tool), _) => tool.works_on(&world.board),
            (.., Some(arrangement)) => has_things(cx, arrangement.needs()),
            _ => true,
        }
    }

    fn act(&mut self, action: &Action, cx: &ViewContext<'_>) {
        let Some(world) = cx.world() else {
            return;
        };
        let options = &mut self.toolbox.options;
        match *action {
            FIT => self.canvas.fit(),
            ZOOM_IN => self.canvas.zoom(ZOOM_STEP),
            ZOOM_OUT => self.canvas.zoom(1.0 / ZOOM_STEP),
            CUT | COPY => self.copy(cx, world, *action == CUT),
            DUPLICATE => Copies::of_selection(cx, world).paste(cx, world, action.label, None),
            PASTE if let Some(copies) = &self.copies => {
                copies.paste(cx, world, action.label, self.pointer)
            }
            _ if let Some(arrangement) = actions::arrangement(action) => {
                match arrange::edits(cx, world, arrangement, options.grid) {
                    Some(edits) => cx.edit(action.label, edits),
                    None => cx.notify("That would take it off the map"),
                }
            }
            RESIZE => self.resizing = Some(ResizeDialog::new(world)),
            SMALLER_BRUSH => options.resize_brush(-1),
            LARGER_BRUSH => options.resize_brush(1),
            _ => {
                let Some(tool) = actions::tool(action) else {
                    return;
                };
                let unknown = options
                    .clip
                    .iter()
                    .filter(|_| tool == Tool::Stamp)
                    .flat_map(|clip| clip.unknown_terrain(world));
                let unknown = unknown.collect::<Vec<_>>().join(", ");
                if !unknown.is_empty() {
                    cx.notify(format!(
                        "These terrains are not in this scenario, and will not be pasted: {unknown}"
                    ));
                }
                self.toolbox.take_up(tool);
            }
        }
    }
}
