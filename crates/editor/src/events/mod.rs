//! The Events tab: a list of the events, the chosen one as a sentence, a map, and the timeline.

mod board;
mod effects;
mod page;
mod schedule;
mod timeline;

use egui::{Panel, ScrollArea, Ui};
use sandtable_model::KeyPath;
use sandtable_model::paths::SCENARIO;
use serde_json::json;

use self::board::Board;
use self::timeline::Timeline;
use crate::form::{self, Question};
use crate::{Command, Place, Stage, View, ViewContext, widgets};

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(Events::default())]
}

#[derive(Default)]
struct Events {
    /// The id of the event that is shown. It stays while other things are selected.
    shown: Option<String>,
    new_name: String,
    board: Board,
    /// Whether the map has been drawn in this frame.
    has_board: bool,
    timeline: Timeline,
}

impl Events {
    fn follow_selection(&mut self, cx: &ViewContext<'_>) -> Option<KeyPath> {
        let table = SCENARIO.events.path();
        let kept = (self.shown.as_deref()).filter(|id| cx.get(&table.key(id)).is_some());
        let first = || cx.entries(&table).next().map(|(id, _)| id.as_str());
        let id = cx.selection.ids_in(&table).next().or(kept).or_else(first);
        self.shown = id.map(str::to_owned);
        self.shown.as_ref().map(|id| table.key(id))
    }

    fn list(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let table = SCENARIO.events.path();
        let hint = "Name of a new event";
        let input = widgets::text_box(ui, &mut self.new_name, f32::INFINITY, hint, "New event");
        let button = widgets::named_button(ui, true, "+ Event", "Add event");
        let name = self.new_name.trim();
        if button.clicked() || widgets::is_entered(ui, &input) && !name.is_empty() {
            add(cx, name);
            self.new_name.clear();
        }
        ui.separator();
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (id, event) in cx.entries(&table) {
                let (path, is_shown) = (table.key(id), self.shown.as_ref() == Some(id));
                let mark = form::problem_mark(cx, &path);
                let row = widgets::list_row(ui, is_shown, form::name_of(id, event), mark);
                let row = row.on_hover_ui(|ui| drop(ui.label(page::sentence(cx, &path))));
                if row.clicked() {
                    cx.select([path]);
                }
            }
            form::removed_entries(ui, cx, &table);
        });
    }
}

fn add(cx: &ViewContext<'_>, name: &str) {
    let name = if name.is_empty() { "New event" } else { name };
    form::add_entry(cx, "Add event", SCENARIO.events, name, &json!({}));
}

fn empty_state(ui: &mut Ui, cx: &ViewContext<'_>) {
    let advice = "An event says “when this is so, that happens”:\nrain sets in, a column arrives, night falls.";
    widgets::empty_state(ui, "No events yet", advice);
    ui.vertical_centered(|ui| {
        ui.add_space(8.0);
        if widgets::confirm(ui, true, "Add the first event") {
            add(cx, "");
        }
    });
}

impl View for Events {
    fn title(&self) -> &'static str {
        "Events"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Events)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let file = format!("{}.toml", SCENARIO.stem);
        if cx.document.is_broken(&file) || cx.system().is_none() {
            let advice = "The problems list says what is wrong with scenario.toml.";
            widgets::empty_state(ui, "The events cannot be read", advice);
            ui.vertical_centered(|ui| {
                if ui.button(format!("Edit {file} as text")).clicked() {
                    cx.send(Command::ShowText { file, line: None });
                }
            });
            return;
        }
        let event = self.follow_selection(cx);
        let list = widgets::side_panel(ui, Panel::left("events"), 190.0, 140.0..=320.0);
        list.show(ui, |ui| self.list(ui, cx));
        if let Some(scenario) = cx.scenario() {
            let (width, height) = (ui.available_width(), ui.available_height());
            let (usual, heights) = (height * 0.33, 70.0..=(height * 0.6).max(70.0));
            widgets::side_panel(ui, Panel::bottom("timeline"), usual, heights)
                .resizable(true)
                .show(ui, |ui| {
                    self.timeline.show(ui, cx, scenario, event.as_ref())
                });
            let (usual, widths) = (width * 0.34, 160.0..=(width * 0.6).max(160.0));
            widgets::side_panel(ui, Panel::right("events map"), usual, widths)
                .show(ui, |ui| self.board.show(ui, cx, scenario, event.as_ref()));
            self.has_board = true;
        }
        match &event {
            Some(event) => widgets::page(ui, form::id_of(event), |ui| page::show(ui, cx, event)),
            None => empty_state(ui, cx),
        }
    }

    /// A question that is put on another tab gets the map in a dialog.
    fn tick(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        if !std::mem::take(&mut self.has_board)
            && let Some(scenario) = Question::on_map(egui, cx).and(cx.scenario())
        {
            let size = egui.content_rect().size() * 0.7;
            let is_open = widgets::dialog(egui, "Pick on the map", size.x, &mut |ui| {
                ui.allocate_ui(size, |ui| self.board.show(ui, cx, scenario, None));
                true
            });
            if !is_open {
                Question::withdraw(egui);
            }
        }
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        SCENARIO.events.holds(path).then_some(3)
    }

    fn reveal(&mut self, path: &KeyPath, cx: &ViewContext<'_>) {
        cx.select(
            path.ancestors()
                .filter(|path| SCENARIO.events.id_at(path).is_some()),
        );
    }
}
