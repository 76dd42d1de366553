//! One open scenario: its document, its views, and the one place where commands are applied.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use sandtable_compiler::Compiler;
use sandtable_document::{Document, Edit, Gesture, Recovery};
use sandtable_model::paths::{ENTRY, SCENARIO};
use sandtable_model::{Key, KeyPath, id_from_name};

use crate::backup::Backup;
use crate::checker::Checker;
use crate::highlight::Highlight;
use crate::host::PathRequest;
use crate::theme::Palette;
use crate::{
    Command, Dialogs, Place, Selection, View, ViewContext, balance, changes, events, exchange,
    export, forces, map, pages, plans, preview, systems,
};

/// How often the folder is looked at for changes by other programs, in seconds.
const WATCH_INTERVAL: f64 = 1.0;

pub(crate) struct Session {
    pub state: SessionState,
    pub views: Vec<Box<dyn View>>,
    /// The title of the tab that is shown.
    pub tab: &'static str,
    /// The status bar's line.
    pub notice: String,
    pub backup: Backup,
    pub gauge: balance::Gauge,
    kept_revision: u64,
    watched_at: f64,
    focus: Option<egui::Id>,
    /// That of the latest edit.
    gesture: Option<Gesture>,
    /// New entries whose ids are to be made from their names, once they have any.
    unnamed: Vec<KeyPath>,
}

/// What a command leaves for the user to see or to answer.
pub(crate) enum Question {
    Rename(KeyPath),
    Delete(Vec<KeyPath>),
    Path(PathRequest),
    Failure { title: String, cause: String },
}

/// What views read. It is apart from them so that a view can change while it reads.
pub(crate) struct SessionState {
    pub document: Document,
    pub checker: Checker,
    pub selection: Selection,
    /// The ids of the options that previews, balance runs and exports have, in the order of choosing.
    pub options: Vec<String>,
    compiler: Arc<Compiler>,
    highlight: Highlight,
    queue: RefCell<Vec<Command>>,
}

impl SessionState {
    pub(crate) fn context<'a>(
        &'a self,
        egui: &egui::Context,
        dialogs: &'a dyn Dialogs,
    ) -> ViewContext<'a> {
        ViewContext {
            document: &self.document,
            selection: &self.selection,
            options: &self.options,
            palette: Palette::of(egui),
            compiler: &self.compiler,
            checked: &self.checker.latest,
            highlight: &self.highlight,
            dialogs,
            queue: &self.queue,
        }
    }

    /// Forgets the choice of an option that is gone, and keeps the check in step.
    fn follow_document(&mut self) {
        let offered = &self.document.merged()[SCENARIO.options];
        self.options.retain(|id| offered.get(id).is_some());
        self.checker.follow(&self.document, &self.options);
    }

    pub(crate) fn send(&self, command: Command) {
        self.queue.borrow_mut().push(command);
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
            views: all_views(),
            tab: if is_broken { pages::FILES } else { "Map" },
            notice: String::new(),
            backup: Backup::start(store.to_owned(), recovery),
            gauge: balance::Gauge::default(),
            kept_revision: document.revision(),
            watched_at: egui.input(|input| input.time),
            focus: None,
            gesture: None,
            unnamed: Vec::new(),
            state: SessionState {
                document,
                checker: Checker::start(compiler.clone(), egui.clone()),
                selection: Selection::default(),
                options: Vec::new(),
                compiler,
                highlight: Highlight {
                    text,
                    ..Highlight::default()
                },
                queue: RefCell::default(),
            },
        }
    }

    /// The scenario's title, or else its folder.
    pub(crate) fn title(&self) -> String {
        let document = &self.state.document;
        let title = document.merged()[SCENARIO.title]
            .as_str()
            .filter(|title| !title.trim().is_empty());
        title.map_or_else(|| document.name().display().to_string(), str::to_owned)
    }

    /// The titles of the tabs that this scenario has, in order.
    pub(crate) fn tabs(&self, egui: &egui::Context, dialogs: &dyn Dialogs) -> Vec<&'static str> {
        let cx = self.state.context(egui, dialogs);
        let views = self.views.iter();
        let tabs = views.filter(|view| matches!(view.place(), Place::Tab(_)) && view.applies(&cx));
        tabs.map(|view| view.title()).collect()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.state.checker.is_busy() || self.views.iter().any(|view| view.is_busy())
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
        if !is_down && focus.is_none() {
            self.make_ids_from_names();
        }
        if is_pressed || std::mem::replace(&mut self.focus, focus) != focus && !is_down {
            self.state.document.end_gesture();
        }
        if is_pressed {
            self.state.highlight.path = None;
        }
        if now - self.watched_at >= WATCH_INTERVAL && !is_down {
            self.watched_at = now;
            let reloaded = self.state.document.take_outside_changes();
            if !reloaded.is_empty() {
                self.notice = format!(
                    "Reloaded {}, changed by another program",
                    reloaded.join(", ")
                );
            }
        }
        egui.request_repaint_after_secs(WATCH_INTERVAL as f32);
        if let Some(error) = self.backup.failure() {
            self.notice = format!("Unsaved work is not being backed up: {error}");
        }
        self.state.follow_document();
    }

    /// A new id makes new widgets, so this waits until none is in use. It joins the step in which a
    /// name was typed, if that is still open.
    fn make_ids_from_names(&mut self) {
        for path in std::mem::take(&mut self.unnamed) {
            let document = &self.state.document;
            let Some((entry, table)) = document.get(&path).zip(path.parent()) else {
                continue;
            };
            match entry[ENTRY.name].as_str().map(id_from_name) {
                None => self.unnamed.push(path),
                Some(id) if path.name() == Some(&id) => {}
                Some(id) => {
                    let renaming = Edit::Rename(path, document.free_id(&table, &id));
                    self.edit(&format!("Name {id}"), vec![renaming], self.gesture);
                }
            }
        }
    }

    /// Applies the frame's commands, and returns the questions that they raise.
    pub(crate) fn end_frame(
        &mut self,
        egui: &egui::Context,
        dialogs: &dyn Dialogs,
    ) -> Vec<Question> {
        let highlight = &mut self.state.highlight;
        highlight.fresh_frames = highlight.fresh_frames.saturating_sub(1);
        highlight.text = None;
        let mut questions = Vec::new();
        let commands = self.state.queue.take();
        if !commands.is_empty() || self.state.highlight.is_fresh() {
            egui.request_repaint();
        }
        for command in commands {
            questions.extend(self.apply(command, egui, dialogs));
        }
        let SessionState {
            document,
            selection,
            ..
        } = &mut self.state;
        if self.kept_revision != document.revision() {
            self.kept_revision = document.revision();
            *selection = selection
                .iter()
                .filter(|path| document.get(path).is_some())
                .cloned()
                .collect();
            self.backup.keep(document.snapshot());
            self.state.follow_document();
            egui.request_repaint();
        }
        questions
    }

    fn apply(
        &mut self,
        command: Command,
        egui: &egui::Context,
        dialogs: &dyn Dialogs,
    ) -> Option<Question> {
        match command {
            Command::Edit {
                label,
                edits,
                gesture,
            } => return self.edit(&label, edits, gesture),
            Command::AwaitName(path) => self.unnamed.push(path),
            Command::Select(selection) => self.state.selection = selection,
            Command::ToggleOption(id) => {
                let options = &mut self.state.options;
                match options.iter().position(|chosen| *chosen == id) {
                    Some(place) => drop(options.remove(place)),
                    None => options.push(id),
                }
                self.state.follow_document();
            }
            Command::Reveal(path) => self.reveal(path, egui, dialogs),
            Command::ShowTab(title) => self.tab = title,
            Command::Watch(seed) => {
                let cx = self.state.context(egui, dialogs);
                let shown = self
                    .views
                    .iter_mut()
                    .find_map(|view| view.watch(seed, &cx).then(|| view.title()));
                self.tab = shown.unwrap_or(self.tab);
            }
            Command::ShowText { file, line } => {
                self.tab = pages::FILES;
                self.state.highlight.text = Some((file, line));
            }
            Command::Hold(file) => self.state.document.hold(&file),
            Command::AskRename(path) => return Some(Question::Rename(path)),
            Command::AskDelete(paths) => return Some(Question::Delete(paths)),
            Command::Pick(path) => self.views.iter_mut().for_each(|view| view.pick(&path)),
            Command::AskPath(request) => return Some(Question::Path(request)),
            Command::Notify(text) => self.notice = text,
            Command::Fail { title, cause } => return Some(Question::Failure { title, cause }),
        }
        None
    }

    fn edit(
        &mut self,
        label: &str,
        edits: Vec<Edit>,
        gesture: Option<Gesture>,
    ) -> Option<Question> {
        let mut selection = self.state.selection.clone();
        let mut options = self.state.options.clone();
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
                let is_renamed = |id: &&mut String| SCENARIO.options.key(id) == *old;
                options
                    .iter_mut()
                    .filter(is_renamed)
                    .for_each(|id| id.clone_from(name));
            }
        }
        if let Err(error) = self.state.document.apply_in(gesture, label, edits) {
            return Some(Question::Failure {
                title: "The change was not made".to_owned(),
                cause: error.to_string(),
            });
        }
        (self.state.selection, self.state.options) = (selection, options);
        self.gesture = gesture;
        self.notice.clear();
        None
    }

    fn reveal(&mut self, path: KeyPath, egui: &egui::Context, dialogs: &dyn Dialogs) {
        let cx = self.state.context(egui, dialogs);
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
        self.state.highlight = Highlight {
            path: Some(path),
            fresh_frames: 3,
            text: None,
        };
    }
}

/// One of each view, in the order of their tabs.
pub(crate) fn all_views() -> Vec<Box<dyn View>> {
    let areas = [
        map::views,
        forces::views,
        systems::views,
        events::views,
        plans::views,
        pages::views,
        preview::views,
        balance::views,
        changes::views,
        exchange::views,
        export::views,
    ];
    let mut views: Vec<_> = areas.into_iter().flat_map(|area| area()).collect();
    views.sort_by_key(|view| match view.place() {
        Place::Tab(stage) => Some(stage),
        Place::Beside(_) | Place::Menus => None,
    });
    views
}
