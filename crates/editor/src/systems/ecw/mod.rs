//! ECW's terrain modifiers, beside a picture of what they do to one unit.

mod grid;
mod reach;

use egui::{Panel, Ui};
use sandtable_model::paths::{RULES, TERRAIN};
use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{KeyPath, System};

use crate::{Place, Stage, View, ViewContext, widgets};

#[derive(Default)]
pub(super) struct Modifiers {
    grid: grid::Grid,
    reach: Option<reach::Reach>,
}

impl View for Modifiers {
    fn title(&self) -> &'static str {
        "Terrain"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Rules)
    }

    fn applies(&self, cx: &ViewContext<'_>) -> bool {
        cx.system().is_some_and(|system| system.id() == Ecw::ID)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let panel = widgets::side_panel(ui, Panel::right("reach"), 400.0, 280.0..=700.0);
        panel.show(ui, |ui| reach::show(ui, cx, &mut self.reach));
        self.grid.show(ui, cx);
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        let [_, key, _] = RULES.terrain.steps_below(path)? else {
            return None;
        };
        (key.name()? == TERRAIN.penalty_cm).then_some(path.keys().len())
    }
}
