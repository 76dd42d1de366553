//! One open scenario: its document, its views, and the one place where commands are applied.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use sandtable_compiler::Compiler;
use sandtable_document::{Document, Edit, Gesture, Recovery};
use sandtable_model::{Key, KeyPath};

use crate::checker::Checker;
use crate::keeper::Keeper;
use crate::shell::Prompt;
use crate::theme::Palette;
use crate::{Command, Dialogs, Place, Selection, View, ViewContext, pages, view};

/// How often the folder is looked at for changes by other programs, in seconds.
const WATCH_INTERVAL: f64 = 1.0;

pub(crate) struct Session {
    pub model: Model,
    pub views: Vec<Box<dyn View>>,
    /// The title of the tab that is shown.
    pub tab: &'static str,
    /// The status bar's line.
    pub notice: String,
    pub keeper: Keeper,
    kept_revision: u64,
    watched_at: f64,
    focus: Option<egui::Id>,
}

/// What views read. It is apart from them so that a view can change while it reads.
pub(crate) struct Model {
    pub document: Document,
    pub checker: Checker,
    pub selection: Selection,
    compiler: Arc<Compiler>,
    pointer: Pointer,
    queue: RefCell<Vec<Command>>,
}

impl Model {
    pub(crate) fn context<'a>(
        &'a self,
        egui: &egui::Context,
        dialogs: &'a dyn Dialogs,
    ) -> ViewContext<'a> {
        ViewContext {
            document: &self.document,
            selection: &self.selection,
            palette: Palette::of(egui),
            compiler: &self.compiler,
            checked: &self.checker.latest,
            pointer: &self.pointer,
            dialogs,
            queue: &self.queue,
        }
    }

    pub(crate) fn send(&self, command: Command) {
        self.queue.borrow_mut().push(command);
    }
}

/// Where the user has been sent, which forms point out until the next click.
#[derive(Default)]
pub(crate) struct Pointer {
    path: Option<KeyPath>,
    /// It takes a form a few frames to unfold and find the place.
    fresh_frames: u8,
    /// A file and line for the Files tab to show. It lasts one frame.
    pub text: Option<(String, Option<usize>)>,
}

impl Pointer {
    pub(crate) fn is_fresh(&self) -> bool {
        self.fresh_frames > 0
    }

    pub(crate) fn is_at(&self, path: &KeyPath) -> bool {
        self.path.as_ref() == Some(path)
    }

    pub(crate) fn is_within(&self, path: &KeyPath) -> bool {
        self.path
            .as_ref()
            .is_some_and(|pointed| pointed.starts_with(path))
    }

    /// Which entry or item of `path` the user has just been sent to.
    pub(crate) fn fresh_step_below(&self, path: &KeyPath) -> Option<&Key> {
        let pointed = self
            .path
            .as_ref()
            .filter(|_| self.is_fresh() && self.is_within(path))?;
        pointed.keys().get(path.keys().len())
    }
}

impl Session {
    pub(crate) fn new(
        document: Document,
        compiler: Arc<Compiler>,
        egui: &egui::Context,
        store: &Path,
        recovery: Option<Recovery>,
    ) -> Self {
        let is_broken =
            document.system().is_none() || document.files().any(|file| document.is_broken(file));
        let text = document
            .files()
            .find(|file| document.is_broken(file))
            .map(|file| (file.to_owned(), None));
        Self {
            views: view::all(),
            tab: if is_broken { pages::FILES } else { "Map" },
            notice: String::new(),
            keeper: Keeper::start(store.to_owned(), recovery),
            kept_revision: document.revision(),
            watched_at: egui.input(|input| input.time),
            focus: None,
            model: Model {
                document,
                checker: Checker::start(compiler.clone(), egui.clone()),
                selection: Selection::default(),
                compiler,
                pointer: Pointer {
                    text,
                    ..Pointer::default()
                },
                queue: RefCell::default(),
            },
        }
    }

    /// The scenario's title, or else its folder.
    pub(crate) fn title(&self) -> String {
        let document = &self.model.document;
        let title = document.merged()["scenario"]["title"]
            .as_str()
            .filter(|title| !title.trim().is_empty());
        title.map_or_else(|| document.name().display().to_string(), str::to_owned)
    }

    /// The titles of the tabs that this scenario has, in order.
    pub(crate) fn tabs(&self, egui: &egui::Context, dialogs: &dyn Dialogs) -> Vec<&'static str> {
        let cx = self.model.context(egui, dialogs);
        let views = self.views.iter();
        let tabs = views.filter(|view| matches!(view.place(), Place::Tab(_)) && view.applies(&cx));
        tabs.map(|view| view.title()).collect()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.model.checker.is_busy() || self.views.iter().any(|view| view.is_busy())
    }

    /// Takes in what has happened off the screen since the last frame.
    pub(crate) fn begin_frame(&mut self, egui: &egui::Context) {
        let (now, is_pressed, is_down) = egui.input(|input| {
            (
                input.time,
                input.pointer.any_pressed(),
                input.pointer.any_down(),
            )
        });
        let focus = egui.memory(|memory| memory.focused());
        if is_pressed || std::mem::replace(&mut self.focus, focus) != focus && !is_down {
            self.model.document.end_gesture();
        }
        if is_pressed {
            self.model.pointer.path = None;
        }
        if now - self.watched_at >= WATCH_INTERVAL && !is_down {
            self.watched_at = now;
            let reloaded = self.model.document.take_outside_changes();
            if !reloaded.is_empty() {
                self.notice = format!(
                    "Reloaded {}, changed by another program",
                    reloaded.join(", ")
                );
            }
        }
        egui.request_repaint_after_secs(WATCH_INTERVAL as f32);
        if let Some(error) = self.keeper.failure() {
            self.notice = format!("Unsaved work is not being backed up: {error}");
        }
        self.model.checker.follow(&self.model.document);
    }

    /// Applies the frame's commands, and returns any question that they raise.
    pub(crate) fn end_frame(
        &mut self,
        egui: &egui::Context,
        dialogs: &dyn Dialogs,
    ) -> Option<Prompt> {
        let pointer = &mut self.model.pointer;
        pointer.fresh_frames = pointer.fresh_frames.saturating_sub(1);
        pointer.text = None;
        let mut prompt = None;
        let commands = self.model.queue.take();
        if !commands.is_empty() || self.model.pointer.is_fresh() {
            egui.request_repaint();
        }
        for command in commands {
            prompt = self.apply(command, egui, dialogs).or(prompt);
        }
        let Model {
            document,
            selection,
            checker,
            ..
        } = &mut self.model;
        if self.kept_revision != document.revision() {
            self.kept_revision = document.revision();
            *selection = selection
                .iter()
                .filter(|path| document.get(path).is_some())
                .cloned()
                .collect();
            self.keeper.keep(document.snapshot());
            checker.follow(document);
            egui.request_repaint();
        }
        prompt
    }

    fn apply(
        &mut self,
        command: Command,
        egui: &egui::Context,
        dialogs: &dyn Dialogs,
    ) -> Option<Prompt> {
        match command {
            Command::Edit {
                label,
                edits,
                gesture,
            } => return self.edit(&label, edits, gesture),
            Command::Select(selection) => self.model.selection = selection,
            Command::Reveal(path) => self.reveal(path, egui, dialogs),
            Command::ShowTab(title) => self.tab = title,
            Command::ShowText { file, line } => {
                self.tab = pages::FILES;
                self.model.pointer.text = Some((file, line));
            }
            Command::Hold(file) => self.model.document.hold(&file),
            Command::AskRename(path) => return Prompt::rename(&self.model.document, path),
            Command::AskDelete(paths) => return Prompt::delete(&self.model, paths),
            Command::Notify(text) => self.notice = text,
            Command::Fail { title, cause } => return Some(Prompt::Failure { title, cause }),
        }
        None
    }

    fn edit(&mut self, label: &str, edits: Vec<Edit>, gesture: Option<Gesture>) -> Option<Prompt> {
        let mut selection = self.model.selection.clone();
        for edit in &edits {
            // Its index now names the next item.
            if let Edit::Remove(item) = edit
                && matches!(item.keys().last(), Some(Key::Index(_)))
                && selection.contains(item)
            {
                selection = Selection::default();
            }
            if let Edit::Rename(old, name) = edit {
                let renamed = |path: &KeyPath| {
                    if path == old {
                        old.parent().unwrap_or_default().key(name)
                    } else {
                        path.clone()
                    }
                };
                selection = selection.iter().map(renamed).collect();
            }
        }
        if let Err(error) = self.model.document.apply_in(gesture, label, edits) {
            return Some(Prompt::failure("The change was not made", error));
        }
        self.model.selection = selection;
        self.notice.clear();
        None
    }

    fn reveal(&mut self, path: KeyPath, egui: &egui::Context, dialogs: &dyn Dialogs) {
        let cx = self.model.context(egui, dialogs);
        let tabs = self
            .views
            .iter_mut()
            .filter(|view| matches!(view.place(), Place::Tab(_)) && view.applies(&cx));
        let claims = tabs.filter_map(|view| Some((view.claim(&path, &cx)?, view)));
        if let Some((_, view)) =
            claims.max_by_key(|(claim, view)| (*claim, view.title() == self.tab))
        {
            view.reveal(&path, &cx);
            self.tab = view.title();
        }
        self.model.pointer = Pointer {
            path: Some(path),
            fresh_frames: 3,
            text: None,
        };
    }
}
