//! File > Import: a dialog that shows what a file would bring in while the user says how to read it.

mod bounds;
mod columns;
mod draft;
mod dry_run;
mod outcome;
mod switches;
mod values;

use std::path::Path;

use egui::{ComboBox, Ui, vec2};
use sandtable_exchange::{Foreign, Import};
use sandtable_model::paths::FORCES;

use self::draft::Draft;
use crate::widgets::{
    confirm_or_cancel, dialog, empty_state, from_right, pick, sentence, text_box,
};
use crate::{Action, Command, FileRequest, Menu, Place, View, ViewContext};

const IMPORT: Action =
    Action::new(Menu::File, "Import…").shortcut(egui::Modifiers::COMMAND, egui::Key::I);
/// Each label of the Encoding Standard, with its name.
const ENCODINGS: [(&str, &str); 6] = [
    ("utf-8", "Unicode (UTF-8)"),
    ("windows-1252", "Western (Windows)"),
    ("windows-1250", "Central European (Windows)"),
    ("windows-1251", "Cyrillic (Windows)"),
    ("macintosh", "Western (Mac)"),
    ("utf-16le", "Unicode (UTF-16)"),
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
    /// Whether the field for the path is still to be given the keyboard.
    wants_path: bool,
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
        (self.is_open, self.wants_path) = (true, self.draft.typed_path.is_empty());
        self.draft.read();
    }

    fn take_file(&mut self, path: &Path, _: &ViewContext<'_>) -> bool {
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
            let content = &mut |ui: &mut Ui| self.content(ui, body, cx);
            self.is_open = dialog(egui, "Import a file", body.x, content);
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
        let ready = self
            .draft
            .import()
            .filter(|import| !import.edits.is_empty());
        let (is_confirmed, is_cancelled) = confirm_or_cancel(ui, ready.is_some(), "Import");
        if let Some(import) = ready.filter(|_| is_confirmed) {
            apply(import, &self.draft.file_name(), cx);
        }
        !is_confirmed && !is_cancelled
    }

    /// The file, and the choices that decide what is read from it.
    fn source(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let draft = &mut self.draft;
        ui.label("File");
        let (width, hint) = (
            ui.available_width() - 380.0,
            "Type a path, or choose a file",
        );
        let input = text_box(ui, &mut draft.typed_path, width, hint, "File to import");
        if self.wants_path {
            self.wants_path = !input.has_focus();
            input.request_focus();
        } else if input.lost_focus() {
            draft.follow_path();
        }
        let kinds = "Sheets, Tiled maps, ORBAT Mapper files and GeoJSON";
        let is_asked = ui.button("Choose…").clicked();
        if let Some(path) = cx.choose(
            ui,
            is_asked,
            &FileRequest::existing("Import", &[(kinds, &Foreign::EXTENSIONS)]),
        ) {
            draft.choose(&path);
        }
        from_right(ui, |ui| match &draft.file {
            Some(Ok(Foreign::Tiled(map))) => {
                let layers = map.layers().map(|layer| (layer, layer));
                if let Some(layer) = labelled(ui, "Layer", map.layer(&draft.options), layers) {
                    draft.options.layer = Some(layer);
                }
            }
            Some(_) if !draft.tabs.is_empty() => switches::tabs(ui, draft),
            Some(Ok(Foreign::Orbat(_))) | None => {}
            Some(_) => {
                let now = draft.options.encoding.as_deref().or(Some(ENCODINGS[0].0));
                if let Some(encoding) = labelled(ui, "Encoding", now, ENCODINGS) {
                    draft.options.encoding = Some(encoding);
                    draft.read();
                }
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        match &self.draft.file {
            None => empty_state(
                ui,
                "Choose a file",
                "An order of battle in CSV, TSV, XLSX, ODS or XLS, a hex map from Tiled, a scenario from ORBAT Mapper, or geography in GeoJSON.",
            ),
            Some(Err(error)) => empty_state(
                ui,
                "This file cannot be read",
                &format!("{}.", sentence(&error.to_string())),
            ),
            Some(Ok(_)) => ui.columns(2, |halves| {
                bounds::show(&mut halves[0], &mut self.draft, cx);
                switches::show(&mut halves[0], &mut self.draft);
                columns::show(&mut halves[0], &mut self.draft, cx);
                values::show(&mut halves[0], &mut self.draft, cx);
                outcome::show(&mut halves[1], &self.draft, cx);
            }),
        }
    }
}

/// A labelled picker in a row that runs from the right. Each choice is a value and a text.
fn labelled<'c>(
    ui: &mut Ui,
    label: &str,
    now: Option<&'c str>,
    choices: impl IntoIterator<Item = (&'c str, &'c str)>,
) -> Option<String> {
    let picker = ComboBox::from_id_salt(label).width(190.0).truncate();
    let picked = pick(ui, picker, &format!("{label} to read"), now, choices);
    ui.label(label);
    picked.map(str::to_owned)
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
