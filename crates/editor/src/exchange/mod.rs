//! File > Import: a dialog that shows what a file would bring in while the user says how to read it.

mod columns;
mod draft;
mod dry_run;
mod outcome;
mod switches;
mod values;

use std::path::Path;

use egui::{Align, ComboBox, Layout, TextEdit, Ui, vec2};
use sandtable_exchange::{Foreign, Import};
use sandtable_model::paths::FORCES;

use self::draft::Draft;
use crate::widgets::{dialog, dialog_buttons, empty_state, primary_button, sentence};
use crate::{Action, Command, FileRequest, Menu, Place, View, ViewContext, Wanted};

const IMPORT: Action =
    Action::new(Menu::File, "Import…").shortcut(egui::Modifiers::COMMAND, egui::Key::I);
/// Each with its label in the Encoding Standard.
const ENCODINGS: [(&str, &str); 6] = [
    ("Unicode (UTF-8)", "utf-8"),
    ("Western (Windows)", "windows-1252"),
    ("Central European (Windows)", "windows-1250"),
    ("Cyrillic (Windows)", "windows-1251"),
    ("Western (Mac)", "macintosh"),
    ("Unicode (UTF-16)", "utf-16le"),
];
/// The largest that the dialog's body gets, and what the rest of it and its margins take.
const BODY: egui::Vec2 = vec2(980.0, 560.0);
const AROUND_BODY: egui::Vec2 = vec2(90.0, 200.0);

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(Importer::default())]
}

#[derive(Default)]
struct Importer {
    /// Kept when the dialog closes, so that a corrected sheet comes in the same way.
    draft: Draft,
    is_open: bool,
}

impl View for Importer {
    fn title(&self) -> &'static str {
        "Import"
    }

    fn place(&self) -> Place {
        Place::Menus
    }

    fn actions(&self) -> &'static [Action] {
        &[IMPORT]
    }

    fn act(&mut self, _: &Action, _: &ViewContext<'_>) {
        self.is_open = true;
        self.draft.read();
    }

    fn take_file(&mut self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        let mut known = Foreign::EXTENSIONS.iter();
        let is_foreign = path.is_file() && known.any(|known| extension.eq_ignore_ascii_case(known));
        if is_foreign {
            self.draft.choose(path);
            self.is_open = true;
        }
        is_foreign
    }

    fn is_busy(&self) -> bool {
        self.is_open && self.draft.dry_run.is_running()
    }

    fn tick(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        if self.is_open {
            let body = BODY.min(egui.content_rect().size() - AROUND_BODY);
            let shown = dialog(egui, "Import a file", body.x, |ui| {
                self.content(ui, body, cx)
            });
            self.is_open = shown.unwrap_or(false);
        }
    }
}

impl Importer {
    /// Returns whether the dialog stays open.
    fn content(&mut self, ui: &mut Ui, body: egui::Vec2, cx: &ViewContext<'_>) -> bool {
        ui.horizontal(|ui| self.source(ui, cx));
        ui.separator();
        self.draft.refresh(ui.ctx(), cx);
        ui.allocate_ui(body, |ui| {
            ui.set_min_size(body);
            self.body(ui, cx);
        });
        dialog_buttons(ui, |ui| {
            let ready = self
                .draft
                .import()
                .filter(|import| !import.edits.is_empty());
            let button = ui.add_enabled(ready.is_some(), primary_button(ui, "Import"));
            let accepted = ready.filter(|_| button.clicked());
            if let Some(import) = accepted {
                apply(import, &self.draft.file_name(), cx);
            }
            !ui.button("Cancel").clicked() && accepted.is_none()
        })
    }

    /// The file, and the choices that decide what is read from it.
    fn source(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let draft = &mut self.draft;
        ui.label("File");
        let path =
            TextEdit::singleline(&mut draft.typed_path).hint_text("Type a path, or choose a file");
        let path = ui.add(path.desired_width(ui.available_width() - 380.0));
        if path.accessible_name("File to import").lost_focus() {
            draft.follow_path();
        }
        let request = FileRequest {
            title: "Import",
            wanted: Wanted::ExistingFile,
            filters: &[(
                "Sheets, Tiled maps and ORBAT Mapper files",
                &Foreign::EXTENSIONS,
            )],
        };
        if ui.button("Choose…").clicked()
            && let Some(path) = cx.choose(&request)
        {
            draft.choose(&path);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match &draft.file {
                Some(Ok(Foreign::Tiled(map))) => {
                    let layers = map.layers().map(|layer| (layer, layer));
                    if let Some(layer) = pick(ui, "Layer", map.layer(&draft.options), layers) {
                        draft.options.layer = Some(layer);
                    }
                }
                Some(_) if !draft.tabs.is_empty() => switches::tabs(ui, draft),
                Some(Ok(Foreign::Orbat(_))) | None => {}
                Some(_) => {
                    let now = draft.options.encoding.as_deref().or(Some(ENCODINGS[0].1));
                    if let Some(encoding) = pick(ui, "Encoding", now, ENCODINGS.into_iter()) {
                        draft.options.encoding = Some(encoding);
                        draft.read();
                    }
                }
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        match &self.draft.file {
            None => empty_state(
                ui,
                "Choose a file",
                "An order of battle in CSV, TSV, XLSX, ODS or XLS, a hex map from Tiled, or a scenario from ORBAT Mapper.",
            ),
            Some(Err(error)) => empty_state(
                ui,
                "This file cannot be read",
                &format!("{}.", sentence(&error.to_string())),
            ),
            Some(Ok(_)) => ui.columns(2, |halves| {
                switches::show(&mut halves[0], &mut self.draft);
                columns::show(&mut halves[0], &mut self.draft, cx);
                values::show(&mut halves[0], &mut self.draft, cx);
                outcome::show(&mut halves[1], &self.draft, cx);
            }),
        }
    }
}

/// A labelled picker in a row that runs from the right. Each choice is a text and a value.
fn pick<'c>(
    ui: &mut Ui,
    label: &str,
    now: Option<&str>,
    choices: impl Iterator<Item = (&'c str, &'c str)>,
) -> Option<String> {
    let choices: Vec<_> = choices.collect();
    let shown = choices.iter().find(|(_, value)| Some(*value) == now);
    let mut picked = None;
    let picker = ComboBox::from_id_salt(label).selected_text(shown.map_or("", |&(text, _)| text));
    let picker = picker.width(190.0).truncate().show_ui(ui, |ui| {
        for &(text, value) in &choices {
            if ui.selectable_label(Some(value) == now, text).clicked() {
                picked = Some(value.to_owned());
            }
        }
    });
    picker.response.accessible_name(format!("{label} to read"));
    ui.label(label);
    picked
}

fn apply(import: &Import, file: &str, cx: &ViewContext<'_>) {
    cx.edit(format!("Import {file}"), import.edits.iter().cloned());
    cx.notify(format!("Imported {file}"));
    cx.send(if import.tree.is_empty() {
        Command::ShowTab("Map")
    } else {
        Command::Reveal(FORCES.units.path())
    });
}

/// A cell of a fixed width, so that rows line up though they are laid out one by one.
fn cell<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) {
    let size = vec2(width, ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        content(ui)
    });
}
