//! The Plans tab: a list of the plans, a map on which they are drawn and dragged, and the selected
//! one as a sentence.

mod bar;
mod board;
mod edits;
mod list;
mod listing;
mod page;
mod sheet;

use egui::{CentralPanel, Frame, Margin, Panel, RichText, ScrollArea, Ui};
use sandtable_model::KeyPath;
use sandtable_model::paths::ORDERS;

use self::bar::Options;
use self::board::Board;
use self::list::PlanList;
use self::listing::Listing;
use crate::{Action, Command, Place, Stage, View, ViewContext, widgets};

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(Plans::default())]
}

#[derive(Default)]
struct Plans {
    listing: Listing,
    list: PlanList,
    options: Options,
    board: Board,
}

impl View for Plans {
    fn title(&self) -> &'static str {
        "Plans"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Plans)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let file = format!("{}.toml", ORDERS.stem);
        if cx.document.is_broken(&file) || cx.system().is_none() {
            let advice = "The problems list says what is wrong.";
            widgets::empty_state(ui, "The plans cannot be read", advice);
            ui.vertical_centered(|ui| {
                if cx.document.is_broken(&file)
                    && ui.button(format!("Edit {file} as text")).clicked()
                {
                    cx.send(Command::ShowText { file, line: None });
                }
            });
            return;
        }
        self.listing.follow(cx);
        let plans = &self.listing.plans;
        let selected = plans
            .iter()
            .find(|plan| cx.selection.single() == Some(&plan.path));
        widgets::side_panel(ui, Panel::left("plans"), 260.0, 150.0..=360.0).show(ui, |ui| {
            self.list.show(ui, cx, plans, self.options.stance);
        });
        widgets::side_panel(ui, Panel::right("plan"), 350.0, 280.0..=520.0).show(ui, |ui| {
            let area = ScrollArea::vertical().auto_shrink(false);
            area.show(ui, |ui| match selected {
                Some(plan) => page::show(ui, cx, plan),
                None => page::guide(ui, cx, plans.is_empty()),
            });
        });
        let Some(scenario) = cx.scenario() else {
            if cx.is_checked() {
                let advice = "Mend the problems listed below, and it will appear.";
                widgets::empty_state(ui, "No map to show", advice);
            }
            return;
        };
        let frame = widgets::panel_frame(ui).inner_margin(Margin::symmetric(8, 4));
        Panel::top("stances").frame(frame).show(ui, |ui| {
            self.options.show(ui, cx, scenario.world());
        });
        let status = Panel::bottom("plans status").frame(frame).exact_size(26.0);
        status.show(ui, |ui| {
            widgets::one_line(ui, RichText::new(&self.board.status).size(12.0).weak());
        });
        CentralPanel::default().frame(Frame::new()).show(ui, |ui| {
            self.board
                .show(ui, cx, scenario, plans, selected, &self.options);
        });
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        ORDERS.plans.holds(path).then_some(3)
    }

    fn reveal(&mut self, path: &KeyPath, cx: &ViewContext<'_>) {
        let is_plan = |path: &KeyPath| ORDERS.plans.id_at(path).is_some();
        cx.select(path.ancestors().filter(is_plan));
    }

    fn actions(&self) -> &'static [Action] {
        &bar::ACTIONS
    }

    fn act(&mut self, action: &Action, _: &ViewContext<'_>) {
        self.options.act(action);
    }
}
