//! The application: the start screen or one open scenario, with any question over it.
//!
//! Its parts surround the views: menus, tabs, problems, and the questions that the editor asks.

mod actions;
mod blank;
mod build;
mod entry_prompts;
mod files;
mod manual;
mod menus;
mod options;
mod palette;
mod problems;
mod prompts;
mod shortcuts;
mod start;
mod thumbnails;
mod waiting;
mod workspace;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Ui, ViewportCommand};
use sandtable_compiler::{Compilation, Compiler, Examples};
use sandtable_document::{Document, Recovered, Recovery};
use serde::{Deserialize, Serialize};

use self::files::Destination;
use self::prompts::{FolderPurpose, Prompt};
use self::start::Example;
use self::thumbnails::Thumbnails;
use self::waiting::Wait;
use crate::session::{Question, Session};
use crate::{Host, Selection, ViewContext, theme};

const SETTINGS_KEY: &str = "settings";
const RECENT_KEPT: usize = 8;

/// The editor's whole state.
pub struct Editor {
    egui: egui::Context,
    host: Host,
    compiler: Arc<Compiler>,
    examples: Vec<Example>,
    /// They are not painted until the start screen is shown.
    thumbnails: Option<Thumbnails>,
    settings: Settings,
    session: Option<Session>,
    prompt: Option<Prompt>,
    wait: Option<Wait>,
    /// Unsaved work that an earlier run left, which the user has yet to decide about.
    left_behind: Vec<Recovered>,
    window_title: String,
}

/// What is remembered between runs, besides the window's and the panels' sizes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    recent: Vec<PathBuf>,
    /// A new scenario has no example battle in it.
    starts_empty: bool,
    hides_problems: bool,
    hides_side_panel: bool,
    hides_gauge: bool,
}

impl Settings {
    fn remember(&mut self, folder: &std::path::Path) {
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        self.recent.retain(|other| *other != folder);
        self.recent.insert(0, folder);
        self.recent.truncate(RECENT_KEPT);
    }
}

impl Editor {
    /// An editor on its start screen or, with `open`, on that folder, package or `example:NAME`.
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        host: Host,
        examples: Examples,
        open: Option<PathBuf>,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        creation
            .egui_ctx
            .options_mut(|options| options.fallback_theme = egui::Theme::Light);
        let compiler = Arc::new(Compiler::new(examples));
        let settings = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, SETTINGS_KEY));
        let mut editor = Self {
            egui: creation.egui_ctx.clone(),
            examples: Example::all(&compiler),
            compiler,
            settings: settings.unwrap_or_default(),
            thumbnails: None,
            session: None,
            prompt: None,
            wait: None,
            left_behind: Vec::new(),
            window_title: String::new(),
            host,
        };
        for found in Recovery::left_behind(&editor.host.recovery) {
            match found {
                Ok(work) => editor.left_behind.push(work),
                Err(error) => editor.fail("Some unsaved work was not recovered", error),
            }
        }
        if let Some(path) = open {
            editor.leave_for(Destination::Open(path));
        }
        editor
    }

    /// The open scenario.
    pub fn document(&self) -> Option<&Document> {
        Some(&self.session.as_ref()?.state.document)
    }

    fn context(&self) -> Option<ViewContext<'_>> {
        let state = &self.session.as_ref()?.state;
        Some(state.context(&self.egui, &*self.host.dialogs))
    }

    /// What is selected in it.
    fn selection(&self) -> Option<&Selection> {
        Some(&self.session.as_ref()?.state.selection)
    }

    /// Its latest finished check.
    pub fn compilation(&self) -> Option<&Compilation> {
        self.session
            .as_ref()?
            .state
            .checker
            .latest
            .compilation
            .as_deref()
    }

    /// The title of the tab that is shown.
    pub fn tab(&self) -> Option<&str> {
        Some(self.session.as_ref()?.tab)
    }

    /// Whether a check or other background work has yet to finish.
    pub fn is_busy(&self) -> bool {
        self.wait.is_some() || self.session.as_ref().is_some_and(Session::is_busy)
    }

    /// Switches the balance gauge, and the games that it plays in the background, on or off.
    pub fn show_gauge(&mut self, is_shown: bool) {
        self.settings.hides_gauge = !is_shown;
    }

    /// Whether a question or a wait lies over the rest of the window.
    fn is_covered(&self) -> bool {
        self.prompt.is_some() || self.wait.is_some()
    }

    /// Says in a dialog what could not be done, and why.
    fn fail(&mut self, title: &str, cause: impl Display) {
        let (title, cause) = (title.to_owned(), cause.to_string());
        self.prompt = Some(Prompt::Failure { title, cause });
    }

    /// Acts on the window's close button, and on a folder or file dropped on it.
    fn follow_window(&mut self) {
        let (is_closing, dropped) = self.egui.input(|input| {
            let dropped = input
                .raw
                .dropped_files
                .first()
                .map(|file| file.path().to_owned());
            (input.viewport().close_requested(), dropped)
        });
        if is_closing && self.session.is_some() {
            if self.document().is_some_and(Document::is_modified) {
                self.egui.send_viewport_cmd(ViewportCommand::CancelClose);
            }
            self.leave_for(Destination::Quit);
        }
        if let Some(path) = dropped.filter(|_| !self.is_covered()) {
            let is_taken = self
                .session
                .as_mut()
                .is_some_and(|Session { state, views, .. }| {
                    let cx = state.context(&self.egui, &*self.host.dialogs);
                    views.iter_mut().any(|view| view.take_file(&path, &cx))
                });
            // A source file stands for its scenario.
            let is_source = path
                .extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("toml"));
            let folder = path.parent().filter(|_| is_source);
            if !is_taken {
                self.leave_for(Destination::Open(folder.unwrap_or(&path).to_owned()));
            }
        }
    }

    fn retitle_window(&mut self) {
        let title = match &self.session {
            Some(session) if session.state.document.is_modified() => {
                format!("• {} – Sandtable", session.title())
            }
            Some(session) => format!("{} – Sandtable", session.title()),
            None => "Sandtable".to_owned(),
        };
        if title != self.window_title {
            self.egui
                .send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for Editor {
    // Unlike `ui`, this runs while the window is minimised, so closing it then asks too.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.follow_window();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.follow_wait();
        if let Some(session) = &mut self.session {
            session.begin_frame(ui);
        }
        self.obey_shortcuts();
        self.show_menu_bar(ui);
        if self.session.is_some() {
            self.show_workspace(ui);
        } else {
            self.show_start(ui);
        }
        match &self.wait {
            Some(wait) => self.show_wait(wait),
            None => self.show_prompt(),
        }
        if let Some(session) = &mut self.session {
            for question in session.end_frame(ui, &*self.host.dialogs) {
                let cx = session.state.context(ui, &*self.host.dialogs);
                let prompt = match question {
                    Question::Rename(path) => Prompt::rename(cx.document, path),
                    Question::Delete(paths) => Prompt::delete(&cx, paths),
                    Question::Path(request) => Some(Prompt::path(
                        &self.host.documents,
                        FolderPurpose::Answer(request),
                    )),
                    Question::Failure { title, cause } => Some(Prompt::Failure { title, cause }),
                };
                self.prompt = prompt.or(self.prompt.take());
            }
        }
        self.retitle_window();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, SETTINGS_KEY, &self.settings);
    }
}
