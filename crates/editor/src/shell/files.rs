//! Opening, saving and closing. Nothing here drops unsaved work without asking.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::ViewportCommand;
use sandtable_compiler::{Compiler, Examples, Files, Opened, starter};
use sandtable_document::{Document, Recovery, SaveError};
use sandtable_model::paths::SCENARIO;
use sandtable_model::{SystemInfo, id_from_name};
use sandtable_playtest::suite;

use super::prompts::{FolderPurpose, FolderQuestion, Refusal};
use super::{Editor, Prompt};
use crate::FileRequest;
use crate::host::PathRequest;
use crate::session::Session;
use crate::task::discard;

/// What takes the place of the open scenario.
#[derive(Clone)]
pub(super) enum Destination {
    Start,
    Quit,
    New(&'static SystemInfo),
    /// A folder, a package or `example:NAME`.
    Open(PathBuf),
    /// A new mod of one of those.
    ModOf(PathBuf),
    /// The first of the editor's `left_behind`.
    Recovered,
}

impl Editor {
    /// Goes somewhere else, once any unsaved work has been saved or given up.
    pub(super) fn leave_for(&mut self, destination: Destination) {
        if self.document().is_some_and(Document::is_modified) {
            self.prompt = Some(Prompt::Unsaved(destination));
        } else {
            self.go(destination);
        }
    }

    /// The open scenario stays if what was asked for cannot be opened.
    pub(super) fn go(&mut self, destination: Destination) {
        match destination {
            Destination::Start => self.close(),
            Destination::Quit => {
                self.close();
                self.egui.send_viewport_cmd(ViewportCommand::Close);
            }
            Destination::New(system) => {
                let files = if self.settings.starts_empty {
                    super::blank::scenario
                } else {
                    starter::scenario
                };
                let mut files = files(system, "Untitled scenario");
                files.extend([suite::schema_file(system)]);
                match Document::open(self.compiler.clone(), &files) {
                    Ok(document) => self.adopt(document, None),
                    Err(error) => self.fail("The scenario was not made", error),
                }
                self.session
                    .iter_mut()
                    .for_each(|session| session.tab = "Scenario");
            }
            Destination::Open(path) => {
                let (compiler, asked) = (self.compiler.clone(), path.clone());
                let work = move || open(&compiler, &asked);
                self.wait_for("Opening", work, move |editor, opened| match opened {
                    Ok(Some(document)) => editor.adopt(document, None),
                    Ok(None) => editor.prompt = Some(Prompt::Package(path)),
                    Err(error) => {
                        editor.settings.recent.retain(|folder| *folder != path);
                        editor.fail("The scenario was not opened", error);
                    }
                });
            }
            Destination::ModOf(base) => {
                let name = base.file_stem().unwrap_or_default().to_string_lossy();
                let title = format!("{} mod", name.trim_start_matches(Examples::PREFIX));
                self.ask_for_new_folder(&title, FolderPurpose::Mod(base));
            }
            Destination::Recovered => {
                let (work, compiler) = (self.left_behind.remove(0), self.compiler.clone());
                let restore = move || work.restore(compiler);
                self.wait_for("Recovering", restore, |editor, (document, place)| {
                    editor.adopt(document, Some(place));
                });
            }
        }
        self.egui.request_repaint();
    }

    fn close(&mut self) {
        if let Some(session) = self.session.take() {
            session.backup.discard();
            discard(session.state.document);
        }
    }

    fn adopt(&mut self, document: Document, recovery: Option<Recovery>) {
        self.close();
        self.egui
            .data_mut(|data| data.remove_by_type::<egui::scroll_area::State>());
        document
            .folder()
            .into_iter()
            .for_each(|folder| self.settings.remember(folder));
        self.session = Some(Session::new(
            document,
            self.compiler.clone(),
            &self.egui,
            &self.host.recovery,
            recovery,
        ));
    }

    pub(super) fn ask_for_scenario(&mut self) {
        self.ask_to_open(&FileRequest::folder("Open a scenario's folder"));
    }

    pub(super) fn ask_for_package(&mut self) {
        let packages: &[(_, &[_])] = &[("Sandtable packages", &[sandtable_package::EXTENSION])];
        self.ask_to_open(&FileRequest::existing("Open a package", packages));
    }

    fn ask_to_open(&mut self, request: &FileRequest<'_>) {
        if let Some(path) = self.host.dialogs.choose(request) {
            self.leave_for(Destination::Open(path));
        } else if self.host.dialogs.is_missing() {
            self.prompt = Some(Prompt::path(&self.host.documents, FolderPurpose::Open));
        }
    }

    /// What a mod of the open scenario would extend, if it can be named.
    pub(super) fn base_for_mod(&self) -> Option<&Path> {
        let document = self.document()?;
        let is_example = document
            .name()
            .to_string_lossy()
            .starts_with(Examples::PREFIX);
        document.folder().or(is_example.then(|| document.name()))
    }

    pub(super) fn ask_for_mod(&mut self) {
        if let Some(base) = self.base_for_mod().map(Path::to_owned) {
            self.leave_for(Destination::ModOf(base));
        }
    }

    /// Suggests a folder among the user's documents that does not exist yet.
    pub(super) fn ask_for_new_folder(&mut self, title: &str, purpose: FolderPurpose) {
        let id = id_from_name(title);
        let numbered = (2..).map(|number| format!("{id}-{number}"));
        let names = [id.clone()].into_iter().chain(numbered);
        let mut folders = names.map(|name| self.host.documents.join(name));
        let free = folders.find(|path| !path.exists()).unwrap_or_default();
        self.prompt = Some(Prompt::folder(free, purpose));
    }

    pub(super) fn ask_where_to_save(&mut self, then: Option<Destination>) {
        let title = self.session.as_ref().map(Session::title);
        self.ask_for_new_folder(&title.unwrap_or_default(), FolderPurpose::Save(then));
    }

    pub(super) fn save_then(&mut self, then: Option<Destination>) {
        let Some(session) = &mut self.session else {
            return;
        };
        match session.state.document.save() {
            Ok(()) => self.saved(then),
            Err(SaveError::NoFolder) => self.ask_where_to_save(then),
            // The conflict has a dialog of its own.
            Err(SaveError::Conflict(_)) => session.notice = "Not saved yet".to_owned(),
            Err(error) => {
                let cause =
                    format!("{error}.\n\nYour edits are still here. Try again, or choose Save as.");
                self.fail("The scenario was not saved", cause);
            }
        }
    }

    fn saved(&mut self, then: Option<Destination>) {
        if let Some(session) = &mut self.session
            && let Some(folder) = session.state.document.folder()
        {
            self.settings.remember(folder);
            session.notice = format!("Saved in {}", folder.display());
            session.backup.keep(session.state.document.snapshot());
        }
        match (then, self.base_for_mod()) {
            // A bundled scenario has just been given a folder, and the edits are there.
            (Some(Destination::ModOf(_)), Some(base)) => {
                self.go(Destination::ModOf(base.to_owned()))
            }
            (Some(destination), _) => self.go(destination),
            (None, _) => {}
        }
    }

    /// Does what a folder was asked for, or asks again and says why.
    pub(super) fn use_folder(&mut self, folder: PathBuf, question: FolderQuestion) {
        let compiler = self.compiler.clone();
        match question.purpose.clone() {
            FolderPurpose::Save(then) => {
                if let Err(refusal) = self.save_as(&folder, then) {
                    self.prompt = Some(question.again(&refusal));
                }
            }
            FolderPurpose::Answer(request) if request.new_file.is_none() && !folder.is_file() => {
                let refusal = format!("there is no file {}", folder.display());
                self.prompt = Some(question.again(&refusal.into()));
            }
            FolderPurpose::Answer(request) => {
                let id = PathRequest::answer_id(&request.title);
                self.egui.data_mut(|data| data.insert_temp(id, folder));
            }
            FolderPurpose::Copy(package) => {
                let work = move || {
                    if let Opened::Package(package, _) = compiler.open(&package)? {
                        package.unpack(&folder)?;
                    }
                    Ok(Destination::Open(folder))
                };
                self.answer(question, "Copying", work, Self::go);
            }
            FolderPurpose::Build(build) => {
                let work = move || build.write(&folder);
                self.answer(question, "Building", work, |editor, file| {
                    if let Some(session) = &mut editor.session {
                        session.notice = format!("Built {}", file.display());
                    }
                });
            }
            FolderPurpose::Open => {
                let work = move || {
                    compiler.open(&folder)?;
                    Ok(Destination::Open(folder))
                };
                self.answer(question, "Opening", work, Self::leave_for);
            }
            FolderPurpose::Mod(base) => {
                let work = move || {
                    let files = mod_files(&compiler, &base)?;
                    let mut document = Document::open(compiler, &files)?;
                    document.save_as(&folder)?;
                    Ok(document)
                };
                self.answer(question, "Making the mod", work, |editor, document| {
                    editor.adopt(document, None);
                });
            }
        }
    }

    /// Waits for the work that an answer asks for, and asks again if it fails.
    fn answer<T: Send + 'static>(
        &mut self,
        question: FolderQuestion,
        title: &'static str,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
        then: fn(&mut Self, T),
    ) {
        self.wait_for(title, work, move |editor, result| match result {
            Ok(done) => then(editor, done),
            Err(refusal) => editor.prompt = Some(question.again(&refusal)),
        });
    }

    fn save_as(&mut self, folder: &Path, then: Option<Destination>) -> Result<(), Refusal> {
        let Some(Session { state, .. }) = &mut self.session else {
            return Ok(());
        };
        let mut left: Vec<_> = state.document.files().map(str::to_owned).collect();
        state.document.save_as(folder)?;
        left.retain(|file| !state.document.has(file));
        self.saved(then);
        if !left.is_empty() {
            let cause = format!(
                "These are links, are over 64 MiB or cannot be read, and stay in the old folder: {}",
                left.join(", ")
            );
            self.fail("Saved without some files", cause);
        }
        Ok(())
    }
}

/// The scenario at a path, or nothing for a package, which is never edited in place.
fn open(compiler: &Arc<Compiler>, path: &Path) -> Result<Option<Document>, Refusal> {
    Ok(match compiler.open(path)? {
        Opened::Package(..) => None,
        source => Some(Document::open(compiler.clone(), &source)?),
    })
}

fn mod_files(compiler: &Compiler, base: &Path) -> Result<Files, Refusal> {
    let compilation = compiler.compile_path(base, &[])?;
    let system = compilation
        .system()
        .ok_or("the base does not name its rule system")?;
    let title = compilation.merged()[SCENARIO.title]
        .as_str()
        .unwrap_or_default();
    let base = dunce::canonicalize(base).unwrap_or_else(|_| base.to_owned());
    let title = format!("{title} (mod)");
    let mut files = starter::modification(system, &title, &base.to_string_lossy());
    files.extend([suite::schema_file(system)]);
    Ok(files)
}
