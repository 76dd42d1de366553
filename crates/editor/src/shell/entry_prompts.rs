//! The dialogs for renaming and deleting entries, which say what refers to them.

use std::collections::BTreeSet;

use egui::{ScrollArea, TextEdit, Ui};
use sandtable_document::{Document, Edit, Reference};
use sandtable_model::paths::{ENTRY, FORCES, FORMATION, UNIT};
use sandtable_model::{Key, KeyPath, id_from_name};

use super::Prompt;
use crate::Command;
use crate::session::SessionState;
use crate::widgets::{counted, dialog, dialog_buttons, is_entered, primary_button};

pub(super) struct Renaming {
    path: KeyPath,
    typed: String,
    references: Vec<Reference>,
    is_new: bool,
}

pub(super) struct Deletion {
    paths: Vec<KeyPath>,
    references: Vec<Reference>,
    /// The formations and units that are under those to be deleted.
    contents: Vec<KeyPath>,
}

impl Prompt {
    pub(super) fn rename(document: &Document, path: KeyPath) -> Option<Self> {
        let typed = path.keys().last()?.name()?.to_owned();
        let references = document.references(std::slice::from_ref(&path));
        Some(Self::Rename(Renaming {
            path,
            typed,
            references,
            is_new: true,
        }))
    }

    /// There is nothing to ask if nothing else refers to the entries: they are deleted at once.
    pub(super) fn delete(state: &SessionState, mut paths: Vec<KeyPath>) -> Option<Self> {
        paths.sort();
        let mut references = state.document.references(&paths);
        references.retain(|reference| {
            let mut holders = std::iter::successors(Some(reference.path.clone()), KeyPath::parent);
            !holders.any(|holder| paths.binary_search(&holder).is_ok())
        });
        let contents = contents(&state.document, &paths);
        let deletion = Deletion {
            paths,
            references,
            contents,
        };
        if deletion.references.is_empty() {
            deletion.delete_alone(state);
            return None;
        }
        Some(Self::Delete(deletion))
    }
}

/// The formations and units at any depth under the sides and formations among `paths`.
fn contents(document: &Document, paths: &[KeyPath]) -> Vec<KeyPath> {
    let mut known: BTreeSet<KeyPath> = paths.iter().cloned().collect();
    let mut found: Vec<KeyPath> = Vec::new();
    let mut level = paths.to_vec();
    while !level.is_empty() {
        let members = document
            .references(&level)
            .into_iter()
            .filter_map(|reference| {
                let is_member = match reference.path.keys() {
                    [_, _, _, Key::Name(key)] if reference.path.file() == Some(FORCES.stem) => {
                        [UNIT.formation, FORMATION.parent, FORMATION.side].contains(&key.as_str())
                    }
                    _ => false,
                };
                reference.path.parent().filter(|_| is_member)
            });
        level = members
            .filter(|member| known.insert(member.clone()))
            .collect();
        found.extend_from_slice(&level);
    }
    found
}

fn send(state: &SessionState, label: String, edits: Vec<Edit>) {
    state.send(Command::Edit {
        label,
        edits,
        gesture: None,
    });
}

fn list(ui: &mut Ui, references: &[Reference]) {
    ScrollArea::vertical()
        .max_height(150.0)
        .auto_shrink([false, true])
        .show_rows(ui, 15.0, references.len(), |ui, rows| {
            for reference in &references[rows] {
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(reference.path.to_string())
                            .monospace()
                            .weak(),
                    )
                    .truncate(),
                );
            }
        });
}

impl Renaming {
    /// Returns whether the dialog stays open.
    pub(super) fn show(&mut self, egui: &egui::Context, state: &SessionState) -> bool {
        let old = self
            .path
            .keys()
            .last()
            .and_then(|key| key.name())
            .unwrap_or_default();
        let shown = dialog(egui, &format!("Rename {old}"), 460.0, |ui| {
            let mut input = TextEdit::singleline(&mut self.typed)
                .desired_width(f32::INFINITY)
                .margin(egui::vec2(5.0, 3.0))
                .show(ui);
            let response = input.response.response.accessible_name("New id");
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                response.request_focus();
                input
                    .state
                    .cursor
                    .set_char_range(Some(egui::text::CCursorRange::select_all(&input.galley)));
                input.state.store(ui, response.id);
            }
            let id = if self.typed == old {
                old.to_owned()
            } else {
                id_from_name(&self.typed)
            };
            let is_taken = id != old
                && state
                    .document
                    .get(&self.path.parent().unwrap_or_default().key(&id))
                    .is_some();
            if is_taken {
                ui.colored_label(
                    ui.visuals().error_fg_color,
                    format!("There is a {id} already."),
                );
            } else if self.references.is_empty() {
                ui.label(format!("Its id will be {id}."));
            } else {
                ui.label(format!(
                    "Its id will be {id}. {} will follow.",
                    counted(self.references.len(), "reference")
                ));
            }
            // Text that is not itself an id is meant as a name.
            let name = self.path.key(ENTRY.name);
            let has_name = state
                .document
                .system()
                .is_some_and(|system| system.fields().at(&name).is_some());
            let new_name = Some(self.typed.trim()).filter(|&typed| has_name && typed != id);
            if let Some(new_name) = new_name {
                ui.label(format!("Its name will be {new_name}."));
            }
            list(ui, &self.references);
            let can_rename = !is_taken && !self.typed.trim().is_empty();
            let is_entered = is_entered(ui, &response);
            dialog_buttons(ui, |ui| {
                let is_done = ui
                    .add_enabled(can_rename, primary_button(ui, "Rename"))
                    .clicked()
                    || is_entered && can_rename;
                if is_done {
                    send(
                        state,
                        format!("Rename {old}"),
                        new_name
                            .map(|new_name| Edit::set(name, new_name))
                            .into_iter()
                            .chain([Edit::Rename(self.path.clone(), id)])
                            .collect(),
                    );
                }
                !ui.button("Cancel").clicked() && !is_done
            })
        });
        shown == Some(true)
    }
}

impl Deletion {
    fn label(&self) -> String {
        match self.paths.as_slice() {
            [only] => format!(
                "Delete {}",
                only.keys()
                    .iter()
                    .rev()
                    .find_map(|key| key.name())
                    .unwrap_or_default()
            ),
            several => format!("Delete {}", counted(several.len(), "thing")),
        }
    }

    fn delete_alone(&self, state: &SessionState) {
        send(
            state,
            self.label(),
            self.paths.iter().rev().cloned().map(Edit::Remove).collect(),
        );
    }

    fn ask_about_contents(&self, ui: &mut Ui, state: &SessionState) -> bool {
        const MOST_NAMED: usize = 12;
        let name = |path: &KeyPath| {
            let id = path.keys().last()?.name()?;
            Some(crate::form::name_of(id, state.document.get(path)?).to_owned())
        };
        let mut names: Vec<String> = self
            .contents
            .iter()
            .take(MOST_NAMED)
            .filter_map(name)
            .collect();
        let more = self.contents.len().saturating_sub(MOST_NAMED);
        names.extend((more > 0).then(|| format!("and {more} more")));
        ui.label(format!("It holds {}.", names.join(", ")));
        ui.weak("Their orders and other references go with them. To keep any, cancel and drag it elsewhere in the tree first.");
        dialog_buttons(ui, |ui| {
            let delete = ui.add(primary_button(ui, "Delete it and all that it holds"));
            if delete.clicked() {
                let mut all = [&self.paths[..], &self.contents].concat();
                all.sort();
                send(state, self.label(), state.document.deleting(&all));
            }
            !(delete | ui.button("Cancel")).clicked()
        })
    }

    /// Returns whether the dialog stays open.
    pub(super) fn show(&self, egui: &egui::Context, state: &SessionState) -> bool {
        let shown = dialog(egui, &format!("{}?", self.label()), 480.0, |ui| {
            if !self.contents.is_empty() {
                return self.ask_about_contents(ui, state);
            }
            let count = counted(self.references.len(), "reference");
            ui.label(format!("The scenario has {count} to what would be deleted. Any that are kept become problems to correct."));
            list(ui, &self.references);
            dialog_buttons(ui, |ui| {
                let clear = ui.add(primary_button(ui, "Delete and clear references"));
                let (cancel, keep) = (ui.button("Cancel"), ui.button("Delete and keep them"));
                if clear.clicked() {
                    send(state, self.label(), state.document.deleting(&self.paths));
                } else if keep.clicked() {
                    self.delete_alone(state);
                }
                !(clear | cancel | keep).clicked()
            })
        });
        shown == Some(true)
    }
}
