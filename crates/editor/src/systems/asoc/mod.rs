//! ASoC's army setup: armies and their priorities, offensives, supply and reinforcements.

mod armies;
mod offensives;
mod reinforcements;
mod supply;

use egui::{Panel, Ui};
use sandtable_model::paths::{FileKey, SETUP};
use sandtable_model::systems::asoc::Asoc;
use sandtable_model::{KeyPath, Linked, System};

use crate::form::{self, Form};
use crate::{Place, Stage, View, ViewContext, widgets};

/// The tables of `setup.toml`, with the names of their pages.
const PAGES: [(FileKey, &str); 5] = [
    (SETUP.armies, "Armies and priorities"),
    (SETUP.offensives, "Offensives"),
    (SETUP.nations, "Nations and supply"),
    (SETUP.reinforcements, "Reinforcements"),
    (SETUP.modifiers, "Initiative modifiers"),
];

#[derive(Default)]
pub(super) struct ArmySetup {
    page: usize,
    armies: armies::Armies,
    offensives: offensives::Offensives,
}

impl View for ArmySetup {
    fn title(&self) -> &'static str {
        "Setup"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Forces)
    }

    fn applies(&self, cx: &ViewContext<'_>) -> bool {
        cx.system().is_some_and(|system| system.id() == Asoc::ID)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let pages = Panel::left("setup pages").frame(widgets::panel_frame(ui));
        pages.exact_size(180.0).resizable(false).show(ui, |ui| {
            for (index, (table, name)) in PAGES.into_iter().enumerate() {
                let mark = form::problem_mark(cx, &table.path());
                if widgets::list_row(ui, self.page == index, name, mark).clicked() {
                    self.page = index;
                }
            }
        });
        let (table, name) = PAGES[self.page];
        let linked = cx
            .scenario()
            .and_then(|scenario| Linked::<Asoc>::of(scenario));
        if table == SETUP.offensives
            && let (Some(scenario), Some(linked)) = (cx.scenario(), &linked)
        {
            return self.offensives.show(ui, cx, scenario, linked);
        }
        widgets::page(ui, table.name, |ui| {
            ui.heading(name);
            match &linked {
                Some(scenario) if table == SETUP.armies => self.armies.show(ui, cx, scenario),
                Some(scenario) if table == SETUP.nations => supply::show(ui, cx, scenario),
                Some(scenario) if table == SETUP.reinforcements => {
                    reinforcements::show(ui, cx, scenario)
                }
                _ => {}
            }
            ui.add_space(10.0);
            ui.set_max_width(ui.available_width().min(760.0));
            widgets::caption(ui, &form::label(table.name));
            Form::new(&table.path()).show(ui, cx);
        });
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        (path.file() == Some(SETUP.stem)).then_some(path.keys().len())
    }

    fn reveal(&mut self, path: &KeyPath, _: &ViewContext<'_>) {
        let page = PAGES.iter().position(|(table, _)| table.holds(path));
        self.page = page.unwrap_or(self.page);
    }
}
