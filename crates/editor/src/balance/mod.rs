//! The Balance tab: plays many games in the background, and shows what they come to. The gauge in
//! the status bar is its small sibling.

mod controls;
mod gauge;
mod heat;
mod job;
mod key_search;
mod plots;
mod results;
mod searches;
mod sweeps;
mod verdicts;

use std::time::Duration;

use egui::{Key, Modifiers, Panel, ProgressBar, Ui};
use sandtable_document::{Edition, Output, OutputKind};
use sandtable_playtest::Error;
use sandtable_playtest::balance::{Measure, Study};
use sandtable_playtest::report::{self, Table};
use sandtable_playtest::search::{Budget, GAMES};
use sandtable_playtest::suite::Suite;

use self::controls::Controls;
pub(crate) use self::gauge::Gauge;
use self::job::{Job, JobError, News, Request};
use self::searches::{Proposal, SearchControls};
use crate::map::Canvas;
use crate::task::discard;
use crate::{Action, Command, FileRequest, Menu, Place, Stage, View, ViewContext, Wanted, widgets};

const TITLE: &str = "Balance";
const STALE: &str = "Edited since this run";
/// How often a run is looked in on. Frames take a core from the games.
const POLL: Duration = Duration::from_millis(100);
const RUN: Action = Action::new(Menu::Play, "Run balance").shortcut(Modifiers::NONE, Key::F9);
const TEST: Action = Action::new(Menu::Play, "Run the tests").shortcut(Modifiers::SHIFT, Key::F9);
const STOP: Action = Action::new(Menu::Play, "Stop the run");
const SAVE: Action = Action::new(Menu::Play, "Save the balance report…");

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(BalanceView::default())]
}

/// What the tab is being used for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Balance,
    Tune,
    Plan,
    Test,
}

impl Mode {
    const ALL: [Self; 4] = [Self::Balance, Self::Tune, Self::Plan, Self::Test];

    /// Its name, its button, and the question and advice of its empty page.
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Balance => [
                "Results",
                "Run",
                "Who wins this scenario, and why?",
                "Press Run, and the automatic commander will play it many times.",
            ],
            Self::Tune => [
                "Tuning",
                "Tune",
                "What should change?",
                "Say what a side should win and which numbers may change, and press Tune.",
            ],
            Self::Plan => [
                "Plans",
                "Find plans",
                "Is there a trick that breaks it?",
                "Choose a side, and press Find plans for its best answer to the other.",
            ],
            Self::Test => [
                "Tests",
                "Run tests",
                "Does it still play as you meant?",
                "Press Run tests to play those that the scenario keeps.",
            ],
        }
    }
}

#[derive(Default)]
struct BalanceView {
    mode: Mode,
    controls: Controls,
    search: SearchControls,
    /// The most games for a search, in place of its usual number.
    games: Option<u32>,
    job: Option<Job>,
    /// The mode that started it.
    running: Mode,
    /// What the search in hand expects to take.
    budget: Option<Budget>,
    // The latest result of each mode. A job that fails leaves it in place.
    /// The user has just asked to save the report.
    is_saving: bool,
    study: Option<Played<(Box<Study>, Vec<Table>)>>,
    tuning: Option<Played<Proposal>>,
    advice: Option<Played<Proposal>>,
    suite: Option<Played<Suite>>,
    /// The heat map that is shown in place of the figures.
    measure: Option<Measure>,
    canvas: Canvas,
}

/// A result, and the edition of the document that was played for it.
struct Played<T> {
    result: T,
    edition: Edition,
}

impl<T> Played<T> {
    fn by(job: &Job, result: T) -> Self {
        let edition = job.edition.clone();
        Self { result, edition }
    }

    fn is_stale(&self, cx: &ViewContext<'_>) -> bool {
        !cx.document.is_as_in(&self.edition)
    }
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
        side.resizable(false)
            .exact_size(284.0)
            .show(ui, |ui| self.show_controls(ui, cx));
        if self.mode == Mode::Balance && self.study.is_some() {
            let bar = Panel::top("balance pages").frame(widgets::panel_frame(ui));
            bar.show(ui, |ui| ui.horizontal(|ui| self.page_bar(ui, cx)));
        }
        let shown = match self.mode {
            Mode::Balance => self.study.as_ref().map(
                |Played {
                     result: (study, tables),
                     ..
                 }| match self.measure {
                    Some(measure) => heat::show(ui, cx, &mut self.canvas, study, measure),
                    None => results::show(ui, cx, study, tables),
                },
            ),
            Mode::Tune => self
                .tuning
                .as_ref()
                .map(|played| played.result.show(ui, cx, played.is_stale(cx))),
            Mode::Plan => self
                .advice
                .as_ref()
                .map(|played| played.result.show(ui, cx, played.is_stale(cx))),
            Mode::Test => self
                .suite
                .as_ref()
                .map(|played| verdicts::show(ui, cx, &played.result, played.is_stale(cx))),
        };
        match (shown, self.mode.words()) {
            (Some(()), _) => {}
            _ if self.job.is_some() && self.running == self.mode => {
                widgets::empty_state(ui, "Playing…", "You can go on editing meanwhile.")
            }
            (_, [.., question, advice]) => widgets::empty_state(ui, question, advice),
        }
    }

    fn tick(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        self.save_report(egui, cx);
        let Some(job) = &mut self.job else {
            return;
        };
        egui.request_repaint_after(POLL);
        let end = job.end();
        for news in job.news.try_iter() {
            match news {
                News::Budget(budget) => self.budget = Some(budget),
                News::Study(study, tables) => {
                    discard(self.study.replace(Played::by(job, (study, tables))))
                }
                News::Tuning(tuning) => self.tuning = Some(Played::by(job, (&*tuning).into())),
                News::Advice(advice) => self.advice = Some(Played::by(job, (&*advice).into())),
                News::Tests(result) => self.suite = Some(Played::by(job, result)),
            }
        }
        match end {
            None => return,
            Some(Ok(()) | Err(JobError::Playtest(Error::Stopped)))
                if job.progress.was_stopped() =>
            {
                cx.notify("The run was stopped");
            }
            Some(Ok(())) => cx.notify("The run is done"),
            Some(Err(error)) => {
                let mut cause = error.to_string();
                if let JobError::Playtest(Error::NotPlayable { errors, .. }) = &error {
                    cause.extend(errors.first().map(|first| format!("\n\n{first}")));
                }
                cx.fail("The run has no results", cause);
            }
        }
        (self.job, self.budget) = (None, None);
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn actions(&self) -> &'static [Action] {
        &[RUN, TEST, STOP, SAVE]
    }

    fn can(&self, action: &Action, cx: &ViewContext<'_>) -> bool {
        match *action {
            RUN => self.job.is_none() && self.request(Mode::Balance, cx).is_ok(),
            TEST => self.job.is_none() && self.request(Mode::Test, cx).is_ok(),
            STOP => self.job.is_some(),
            _ => self.study.is_some(),
        }
    }

    fn act(&mut self, action: &Action, cx: &ViewContext<'_>) {
        match *action {
            RUN => self.start(Mode::Balance, cx),
            TEST => self.start(Mode::Test, cx),
            STOP => self.stop(cx),
            _ => self.is_saving = true,
        }
    }
}

impl BalanceView {
    /// What a mode would do, or what stands in its way.
    fn request(&self, mode: Mode, cx: &ViewContext<'_>) -> Result<Request, String> {
        let checked = cx.as_played().compilation();
        if cx.is_checked() && checked.is_some_and(|checked| checked.has_errors()) {
            return Err("Mend the scenario's errors first.".to_owned());
        }
        if checked.is_some_and(|checked| checked.is_rules_only()) {
            return Err("A base of rules alone has no battle to play.".to_owned());
        }
        match mode {
            Mode::Balance => self.controls.request(cx).map(Request::Balance),
            Mode::Tune => self.search.tune_request(cx),
            Mode::Plan => self.search.plan_request(cx),
            Mode::Test => Ok(Request::Test),
        }
    }

    fn start(&mut self, mode: Mode, cx: &ViewContext<'_>) {
        (self.mode, self.running) = (mode, mode);
        self.job = self
            .request(mode, cx)
            .ok()
            .map(|request| Job::start(request, self.games, cx));
        cx.send(Command::ShowTab(TITLE));
    }

    /// Asks for the best so far. Asked again, or with nothing to wait for, it gives the job up.
    fn stop(&mut self, cx: &ViewContext<'_>) {
        match &self.job {
            Some(job) if !job.progress.was_stopped() && job.progress.expected() > 0 => {
                job.progress.stop()
            }
            _ => {
                (self.job, self.budget) = (None, None);
                cx.notify("The run was stopped");
            }
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        ui.horizontal(|ui| {
            for mode in Mode::ALL {
                ui.selectable_value(&mut self.mode, mode, mode.words()[0]);
            }
        });
        ui.add_space(4.0);
        // One child of one height, so that the inputs below keep their places and their ids.
        ui.scope(|ui| {
            ui.set_min_height(88.0);
            self.run_button(ui, cx);
        });
        egui::ScrollArea::vertical().show(ui, |ui| {
            match self.mode {
                Mode::Balance => self.controls.show(ui, cx),
                Mode::Tune => {
                    self.search.show_side(ui, cx);
                    self.search.show_ranges(ui, cx);
                }
                Mode::Plan => self.search.show_side(ui, cx),
                Mode::Test => return,
            }
            if self.mode != Mode::Balance || self.controls.seeks_levers {
                self.show_budget(ui);
            }
        });
    }

    fn show_budget(&mut self, ui: &mut Ui) {
        const SUGGESTED: u32 = 5_000;
        ui.add_space(12.0);
        widgets::caption(ui, "Games for the search");
        ui.radio_value(&mut self.games, None, "The usual number");
        ui.horizontal(|ui| {
            let mut games = self.games.unwrap_or(SUGGESTED);
            let is_chosen = ui.radio(self.games.is_some(), "At most").clicked();
            let number = egui::DragValue::new(&mut games)
                .range(GAMES)
                .speed(50)
                .suffix(" games");
            if ui
                .add(number)
                .accessible_name("Most games for the search")
                .changed()
                || is_chosen
            {
                self.games = Some(games);
            }
        });
    }

    fn run_button(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let size = [ui.available_width(), 28.0];
        if let Some(job) = self.job.as_ref().filter(|_| self.running == self.mode) {
            let (played, games) = (job.progress.played(), job.progress.expected());
            let button = egui::Button::new(if job.progress.was_stopped() {
                "Give up"
            } else {
                "Stop"
            });
            let is_stopped = ui
                .add_sized(size, button)
                .on_hover_text("Stopping keeps the best so far.")
                .clicked();
            if games > 0 {
                let bar = ProgressBar::new(played as f32 / games as f32).desired_height(6.0);
                ui.add(bar.fill(cx.palette.accent))
                    .accessible_name("Games played");
                ui.weak(format!("{played} of {games} games"));
            }
            if let Some(budget) = self.budget {
                ui.weak(widgets::sentence(&budget.to_string()));
            }
            if is_stopped {
                self.stop(cx);
            }
            return;
        }
        let busy = self
            .job
            .as_ref()
            .map(|_| format!("The {} page is still playing.", self.running.words()[0]));
        let obstacle = busy.or_else(|| self.request(self.mode, cx).err());
        let button = widgets::primary_button(ui, self.mode.words()[1]);
        let run = ui
            .add_enabled_ui(obstacle.is_none(), |ui| ui.add_sized(size, button))
            .inner;
        let run = match self.mode {
            Mode::Balance => run.on_hover_text(RUN.hint(ui)),
            Mode::Test => run.on_hover_text(TEST.hint(ui)),
            Mode::Tune | Mode::Plan => run,
        };
        if run.clicked() {
            self.start(self.mode, cx);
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
        widgets::from_right(ui, |ui| {
            self.is_saving |= ui.button("Save report…").clicked();
            if self
                .study
                .as_ref()
                .is_some_and(|played| played.is_stale(cx))
            {
                widgets::badge(ui, STALE, cx.palette.warning);
            }
        });
    }

    /// Writes the report, once the user has asked for it and named its file.
    fn save_report(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        let is_asked = std::mem::take(&mut self.is_saving);
        let Some(Played {
            result: (study, _), ..
        }) = &self.study
        else {
            return;
        };
        let id = sandtable_model::id_from_name(&study.summary.world().title);
        let request = FileRequest {
            title: "Save the balance report",
            wanted: Wanted::NewFile(&format!("{id}-balance.html")),
            filters: &[("Web page", &["html"])],
        };
        let Some(file) = cx.choose(egui, is_asked, &request) else {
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
