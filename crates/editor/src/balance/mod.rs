//! The Balance tab: plays many games in the background, and plots what they came to.

mod controls;
mod heat;
mod job;
mod results;
mod sweeps;

use std::time::Duration;

use egui::{Key, Modifiers, Panel, ProgressBar, Ui};
use sandtable_document::{Output, OutputKind};
use sandtable_playtest::balance::{Error, Measure, Study};
use sandtable_playtest::report::{self, Table};

use self::controls::Controls;
use self::job::{Job, JobError};
use crate::map::Canvas;
use crate::{Action, FileRequest, Menu, Place, Stage, View, ViewContext, Wanted, widgets};

const TITLE: &str = "Balance";
/// How often a run is looked in on. Frames take a core from the games.
const POLL: Duration = Duration::from_millis(100);
const RUN: Action = Action::new(Menu::Play, "Run balance").shortcut(Modifiers::NONE, Key::F9);
const CANCEL: Action = Action::new(Menu::Play, "Cancel the balance run");
const SAVE: Action = Action::new(Menu::Play, "Save the balance report…");

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(BalanceView::default())]
}

#[derive(Default)]
struct BalanceView {
    controls: Controls,
    job: Option<Job>,
    /// The latest run that finished. One that is cancelled or fails leaves it in place.
    finished: Option<Finished>,
    /// The heat map that is shown in place of the figures.
    measure: Option<Measure>,
    canvas: Canvas,
}

struct Finished {
    study: Study,
    tables: Vec<Table>,
    /// The revision of the document that was played.
    revision: u64,
}

impl View for BalanceView {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Play)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let side = Panel::left("balance controls").frame(widgets::panel_frame(ui));
        side.resizable(false).exact_size(284.0).show(ui, |ui| {
            // One child of one height, so that the inputs below keep their places and their ids.
            ui.scope(|ui| {
                ui.set_min_height(62.0);
                self.run_button(ui, cx);
            });
            egui::ScrollArea::vertical().show(ui, |ui| self.controls.show(ui, cx));
        });
        if self.finished.is_some() {
            let bar = Panel::top("balance pages").frame(widgets::panel_frame(ui));
            bar.show(ui, |ui| ui.horizontal(|ui| self.page_bar(ui, cx)));
        }
        match (&self.finished, self.measure) {
            (Some(run), Some(measure)) => heat::show(ui, cx, &mut self.canvas, &run.study, measure),
            (Some(run), None) => results::show(ui, &run.study, &run.tables),
            (None, _) if self.job.is_some() => {
                widgets::empty_state(ui, "Playing…", "You can go on editing meanwhile.");
            }
            (None, _) => widgets::empty_state(
                ui,
                "Who wins this scenario?",
                "Press Run, and the automatic commander will play it many times.",
            ),
        }
    }

    fn tick(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        if self.job.is_some() {
            egui.request_repaint_after(POLL);
        }
        let Some((revision, result)) = self.job.as_mut().and_then(Job::result) else {
            return;
        };
        self.job = None;
        match result {
            Ok(study) => {
                cx.notify(format!("The balance run is done: {}", study.summary.seeds));
                self.finished = Some(Finished {
                    tables: report::tables(&study),
                    study,
                    revision,
                });
            }
            Err(error) => {
                let mut cause = error.to_string();
                if let JobError::Balance(Error::NotPlayable { errors, .. }) = &error {
                    cause.extend(errors.first().map(|first| format!("\n\n{first}")));
                }
                cx.fail("The balance run has no results", cause);
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn actions(&self) -> &'static [Action] {
        &[RUN, CANCEL, SAVE]
    }

    fn can(&self, action: &Action, cx: &ViewContext<'_>) -> bool {
        match *action {
            RUN => self.job.is_none() && self.controls.request(cx).is_ok(),
            CANCEL => self.job.is_some(),
            _ => self.finished.is_some(),
        }
    }

    fn act(&mut self, action: &Action, cx: &ViewContext<'_>) {
        match *action {
            RUN => {
                let request = self.controls.request(cx).ok();
                self.job = request.map(|request| Job::start(request, cx));
                cx.send(crate::Command::ShowTab(TITLE));
            }
            CANCEL => {
                self.job = None;
                cx.notify("The balance run was cancelled");
            }
            _ => self.save_report(cx),
        }
    }
}

impl BalanceView {
    fn run_button(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let size = [ui.available_width(), 28.0];
        if let Some(job) = &self.job {
            let (played, games) = job.progress();
            let is_cancelled = ui.add_sized(size, egui::Button::new("Cancel")).clicked();
            let bar = ProgressBar::new(played as f32 / games.max(1) as f32).desired_height(6.0);
            ui.add(bar.fill(cx.palette.accent))
                .accessible_name("Games played");
            ui.weak(format!("{played} of {games} games"));
            if is_cancelled {
                self.act(&CANCEL, cx);
            }
            return;
        }
        let obstacle = self.controls.request(cx).err();
        let button = widgets::primary_button(ui, "Run");
        let run = ui.add_enabled_ui(obstacle.is_none(), |ui| ui.add_sized(size, button));
        if run.inner.on_hover_text(RUN.hint(ui)).clicked() {
            self.act(&RUN, cx);
        }
        match obstacle {
            Some(obstacle) => ui.colored_label(cx.palette.warning, obstacle),
            None => ui.weak("Unsaved edits are played too."),
        };
    }

    fn page_bar(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        ui.selectable_value(&mut self.measure, None, "Figures");
        for measure in Measure::ALL {
            ui.selectable_value(&mut self.measure, Some(measure), measure.title());
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("Save report…").clicked() {
                self.save_report(cx);
            }
            let revision = self.finished.as_ref().map(|finished| finished.revision);
            if revision != Some(cx.document.revision()) {
                widgets::badge(ui, "Edited since this run", cx.palette.warning);
            }
        });
    }

    fn save_report(&self, cx: &ViewContext<'_>) {
        let Some(Finished { study, .. }) = &self.finished else {
            return;
        };
        let id = sandtable_model::id_from_name(&study.summary.world().title);
        let request = FileRequest {
            title: "Save the balance report",
            wanted: Wanted::NewFile(&format!("{id}-balance.html")),
            filters: &[("Web page", &["html"])],
        };
        let Some(file) = cx.choose(&request) else {
            return;
        };
        let inputs = cx.compilation().map(|checked| checked.inputs());
        let write =
            |page: Output| page.write(report::html(study).as_bytes(), &inputs.unwrap_or_default());
        match Output::new(&file, OutputKind::Html).and_then(write) {
            Ok(()) => cx.notify(format!("Saved {}", file.display())),
            Err(error) => cx.fail("The report was not saved", error),
        }
    }
}
