//! The questions that the editor asks. One is open at a time, over everything else.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{TextEdit, Ui};
use sandtable_document::Keep;

use super::build::Build;
use super::entry_prompts::{Deletion, Renaming};
use super::manual::Reader;
use super::palette::Palette;
use super::{Destination, Editor, shortcuts};
use crate::FileRequest;
use crate::host::PathRequest;
use crate::session::Session;
use crate::widgets::{confirm, confirm_or_cancel, dialog, dialog_buttons, is_entered, sentence};

const WIDTH: f32 = 440.0;
/// The answer that Escape gives.
const DISMISSED: &str = "";

pub(super) enum Prompt {
    /// Something could not be done.
    Failure {
        title: String,
        cause: String,
    },
    /// Which rule system is a new scenario for?
    New,
    /// Should unsaved work be saved before going there?
    Unsaved(Destination),
    /// Should this package be copied, or have a mod made of it?
    Package(PathBuf),
    Folder(FolderQuestion),
    Rename(Renaming),
    Delete(Deletion),
    Palette(Palette),
    Manual(Reader),
    Shortcuts(Vec<shortcuts::Group>),
}

/// Which folder? It can be typed, since not every desktop has a dialog for choosing one.
#[derive(Clone)]
pub(super) struct FolderQuestion {
    typed: String,
    pub(super) purpose: FolderPurpose,
    refusal: Option<String>,
    is_new: bool,
}

/// Why an answer to a [`FolderQuestion`] would not do.
pub(super) type Refusal = Box<dyn std::error::Error + Send + Sync>;

impl FolderQuestion {
    /// The same question, with the answer as it was typed and what was wrong with it.
    pub(super) fn again(self, refusal: &Refusal) -> Prompt {
        Prompt::Folder(Self {
            refusal: Some(refusal.to_string()),
            is_new: true,
            ..self
        })
    }
}

/// What a new folder is for.
#[derive(Clone)]
pub(super) enum FolderPurpose {
    /// The open scenario, and where to go once it is saved.
    Save(Option<Destination>),
    /// The sources of this package.
    Copy(PathBuf),
    /// A mod of this base.
    Mod(PathBuf),
    /// Not a folder, but the file of this package.
    Build(Arc<Build>),
    /// A scenario or package that is to be opened.
    Open,
    /// A file that a view has asked for.
    Answer(PathRequest),
}

impl Prompt {
    /// Asks for a path that the desktop has no dialog for.
    pub(super) fn path(documents: &Path, purpose: FolderPurpose) -> Self {
        let name = match &purpose {
            FolderPurpose::Answer(request) => request.new_file.as_deref(),
            _ => None,
        };
        Self::folder(documents.join(name.unwrap_or_default()), purpose)
    }

    pub(super) fn folder(suggested: PathBuf, purpose: FolderPurpose) -> Self {
        Self::Folder(FolderQuestion {
            typed: suggested.display().to_string(),
            purpose,
            refusal: None,
            is_new: true,
        })
    }
}

/// A dialog of some text and some buttons, the first of which is the one to press.
/// Returns the answer, or nothing while it is still open.
fn ask(
    egui: &egui::Context,
    title: &str,
    text: &str,
    answers: &[&'static str],
) -> Option<&'static str> {
    let mut chosen = None;
    let is_open = dialog(egui, title, WIDTH, &mut |ui| {
        ui.label(text);
        dialog_buttons(ui, |ui| {
            for (index, &answer) in answers.iter().enumerate() {
                let is_pressed = match index {
                    0 => confirm(ui, true, answer),
                    _ => ui.button(answer).clicked(),
                };
                chosen = chosen.or(is_pressed.then_some(answer));
            }
        });
        true
    });
    if is_open { chosen } else { Some(DISMISSED) }
}

impl Editor {
    pub(super) fn show_prompt(&mut self) {
        let Some(mut prompt) = self.prompt.take() else {
            return self.show_standing_question();
        };
        let egui = self.egui.clone();
        let stays_open = match &mut prompt {
            Prompt::Failure { title, cause } => {
                ask(&egui, title, &sentence(cause), &["OK"]).is_none()
            }
            Prompt::New => dialog(&egui, "New scenario", WIDTH, &mut |ui| {
                !self.system_choices(ui) & !dialog_buttons(ui, |ui| ui.button("Cancel").clicked())
            }),
            Prompt::Unsaved(destination) => self.ask_about_unsaved(destination),
            Prompt::Package(path) => self.ask_about_package(path),
            Prompt::Folder(question) => {
                let (title, verb) = match &question.purpose {
                    FolderPurpose::Open => ("Open a scenario", "Open"),
                    FolderPurpose::Answer(request) => (request.title.as_str(), "Use this file"),
                    FolderPurpose::Save(_) => ("Save the scenario", "Save here"),
                    FolderPurpose::Copy(_) => ("Copy the package's sources", "Copy here"),
                    FolderPurpose::Mod(_) => ("New mod", "Create here"),
                    FolderPurpose::Build(_) => ("Build a package", "Build here"),
                };
                // A dialog is known by its title, and the one that asked may have the same.
                let is_answer = matches!(question.purpose, FolderPurpose::Answer(_));
                let title = format!("{title}{}", if is_answer { ": which file?" } else { "" });
                dialog(&egui, &title, WIDTH + 80.0, &mut |ui| {
                    self.ask_for_folder(ui, question, verb)
                })
            }
            Prompt::Palette(palette) => palette.show(self),
            Prompt::Manual(reader) => reader.show(&egui),
            Prompt::Shortcuts(groups) => shortcuts::show(&egui, groups),
            Prompt::Rename(renaming) => self.context().is_some_and(|cx| renaming.show(&egui, &cx)),
            Prompt::Delete(deletion) => self.context().is_some_and(|cx| deletion.show(&egui, &cx)),
        };
        if stays_open {
            self.prompt.get_or_insert(prompt);
        } else {
            egui.request_repaint();
        }
    }

    /// Asks about a conflict or about work left behind, which both stand until they are answered.
    fn show_standing_question(&mut self) {
        if let Some(Session { state, .. }) = &mut self.session
            && let Some(file) = { state.document.conflicts().next().map(str::to_owned) }
        {
            let text = "Another program has changed this file, and it has unsaved changes here too. \
                If you take the one on disk, Undo brings yours back.";
            let answers = ["Keep mine", "Take the one on disk"];
            match ask(&self.egui, &format!("{file} has changed"), text, &answers) {
                None | Some(DISMISSED) => {}
                Some("Keep mine") => state.document.resolve(&file, Keep::Mine),
                Some(_) => state.document.resolve(&file, Keep::Theirs),
            }
        } else if let Some(work) = self.left_behind.first() {
            let files: Vec<_> = work.modified().collect();
            let text = format!(
                "The editor stopped with unsaved changes to {} in {}.",
                files.join(", "),
                work.name().display()
            );
            let answers = ["Recover", "Not now", "Discard"];
            match ask(&self.egui, "Recover unsaved work?", &text, &answers) {
                None => {}
                Some("Recover") => {
                    // Any others are offered at the next start.
                    self.left_behind.truncate(1);
                    self.leave_for(Destination::Recovered);
                }
                Some("Discard") => self.left_behind.remove(0).discard(),
                _ => drop(self.left_behind.remove(0)),
            }
        }
    }

    fn ask_about_unsaved(&mut self, destination: &Destination) -> bool {
        let files: Vec<_> = self
            .document()
            .into_iter()
            .flat_map(|document| document.modified())
            .collect();
        let text = format!("There are unsaved changes to {}.", files.join(", "));
        let answers = ["Save changes", "Cancel", "Don't save"];
        let answer = ask(&self.egui, "Save your changes?", &text, &answers);
        match answer {
            Some("Save changes") => self.save_then(Some(destination.clone())),
            Some("Don't save") => self.go(destination.clone()),
            _ => {}
        }
        answer.is_none()
    }

    fn ask_about_package(&mut self, path: &Path) -> bool {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = "A package is never edited in place. A copy holds all of its sources. A mod holds only your changes, and keeps the package as its base.";
        let answers = ["Edit a copy", "Make a mod", "Cancel"];
        let answer = ask(
            &self.egui,
            &format!("Open the package {name}"),
            text,
            &answers,
        );
        match answer {
            Some("Edit a copy") => self.ask_for_new_folder(&name, FolderPurpose::Copy(path.into())),
            Some("Make a mod") => self.go(Destination::ModOf(path.to_owned())),
            _ => {}
        }
        answer.is_none()
    }

    fn ask_for_folder(&mut self, ui: &mut Ui, question: &mut FolderQuestion, verb: &str) -> bool {
        let is_file = matches!(question.purpose, FolderPurpose::Build(_));
        let (advice, name) = match question.purpose {
            FolderPurpose::Open => (
                "Type the path of its folder or package, or drop that on the window.",
                "Path",
            ),
            FolderPurpose::Answer(_) => (
                "This desktop shows no file dialog, so type the file's path.",
                "Path",
            ),
            FolderPurpose::Build(_) => (
                "A package is one file that plays by itself. It replaces an earlier package of the same name.",
                "Package file",
            ),
            _ => (
                "A scenario is a folder of text files. Name a new or empty one.",
                "Folder",
            ),
        };
        ui.label(advice);
        let mut is_confirmed = false;
        ui.horizontal(|ui| {
            let input = TextEdit::singleline(&mut question.typed)
                .desired_width(ui.available_width() - 84.0)
                .margin(egui::vec2(5.0, 3.0));
            let input = ui.add(input).accessible_name(name);
            if !ui.is_sizing_pass() && std::mem::take(&mut question.is_new) {
                input.request_focus();
            }
            is_confirmed = is_entered(ui, &input);
            if !self.host.dialogs.is_missing()
                && ui.button("Browse…").clicked()
                && let Some(mut folder) = self
                    .host
                    .dialogs
                    .choose(&FileRequest::folder("Choose a folder"))
            {
                // A folder that holds other things is where the new one goes, not the new one.
                let entries = folder.read_dir();
                if is_file || entries.is_ok_and(|mut entries| entries.next().is_some()) {
                    folder.extend(Path::new(&question.typed).file_name());
                }
                question.typed = folder.display().to_string();
            }
        });
        if let FolderPurpose::Build(build) = &question.purpose {
            ui.weak(build.packing_list.to_string().trim_end());
        }
        let typed = question.typed.trim();
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
        let folder = in_home.map_or_else(
            || self.host.documents.join(typed),
            |(rest, home)| home.join(rest),
        );
        if matches!(&question.purpose, FolderPurpose::Answer(request) if request.new_file.is_some())
            && folder.is_file()
        {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "This file exists, and will be replaced.",
            );
        }
        if let Some(refusal) = &question.refusal {
            ui.colored_label(ui.visuals().error_fg_color, sentence(refusal));
        }
        let (is_pressed, is_cancelled) = confirm_or_cancel(ui, !typed.is_empty(), verb);
        if (is_confirmed || is_pressed) && !typed.is_empty() {
            self.use_folder(folder, question.clone());
            return false;
        }
        !is_cancelled
    }
}
