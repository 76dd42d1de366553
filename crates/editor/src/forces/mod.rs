//! The order of battle: its tree, a table of its units or types, and a form for the selection.

mod changes;
mod inspector;
mod roster;
mod table;
mod tree;

use egui::{Key, Modifiers, Panel, Ui};
use sandtable_model::KeyPath;
use sandtable_model::paths::FORCES;

use self::table::Table;
use self::tree::Tree;
use crate::widgets::side_panel;
use crate::{Action, Menu, Place, Stage, View, ViewContext};

const DUPLICATE: Action = Action::new(Menu::Edit, "Duplicate").shortcut(Modifiers::COMMAND, Key::D);

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(Forces::default()), Box::new(BesideMap::default())]
}

#[derive(Default)]
struct Forces {
    tree: Tree,
    table: Table,
}

impl View for Forces {
    fn title(&self) -> &'static str {
        "Forces"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Forces)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let tree = side_panel(ui, Panel::left("forces tree"), 270.0, 200.0..=480.0);
        tree.show(ui, |ui| self.tree.show(ui, cx));
        let inspector = side_panel(ui, Panel::right("forces inspector"), 330.0, 280.0..=520.0);
        inspector.show(ui, |ui| inspector::show(ui, cx));
        egui::Frame::new()
            .inner_margin(8)
            .show(ui, |ui| self.table.show(ui, cx));
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        (path.file() == Some(FORCES.stem)).then_some(path.keys().len().min(3))
    }

    fn reveal(&mut self, path: &KeyPath, cx: &ViewContext<'_>) {
        cx.select(path.ancestors().filter(|entry| entry.keys().len() == 3));
    }

    fn actions(&self) -> &'static [Action] {
        &[DUPLICATE]
    }

    fn can(&self, _: &Action, cx: &ViewContext<'_>) -> bool {
        changes::can_duplicate(cx)
    }

    fn act(&mut self, _: &Action, cx: &ViewContext<'_>) {
        changes::duplicate(cx);
    }
}

/// The same tree beside the map, to drag units from.
#[derive(Default)]
struct BesideMap(Tree);

impl View for BesideMap {
    fn title(&self) -> &'static str {
        "Order of battle"
    }

    fn place(&self) -> Place {
        Place::Beside("Map")
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        self.0.show(ui, cx);
    }
}
