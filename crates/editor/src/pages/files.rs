//! The Files tab: any file as text, and any source file as a form.

use std::collections::BTreeSet;

use egui::{Button, Panel, RichText, ScrollArea, Ui};
use sandtable_document::Edit;
use sandtable_model::paths::SCENARIO;
use sandtable_model::{FieldKind, KeyPath};

use super::text::{TextPane, problems_in};
use super::{FILES, FORM_WIDTH};
use crate::form::{Form, HEADING_KEYS};
use crate::widgets::{empty_state, from_right, list_row, page, panel_frame, side_panel};
use crate::{Command, Place, Stage, View, ViewContext, theme};

pub(super) struct FilesPage {
    file: String,
    as_form: bool,
    text: TextPane,
}

impl Default for FilesPage {
    fn default() -> Self {
        Self {
            file: "scenario.toml".to_owned(),
            as_form: false,
            text: TextPane::default(),
        }
    }
}

impl FilesPage {
    fn go_to(&mut self, file: String, line: Option<usize>, cx: &ViewContext<'_>) {
        cx.send(Command::Hold(file.clone()));
        self.file = file;
        self.text = TextPane::at(line);
    }

    /// The system's files come first, written yet or not.
    fn list(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let stems = cx.system().into_iter().flat_map(|system| system.files());
        let sources: Vec<_> = stems.map(|stem| format!("{stem}.toml")).collect();
        let others = cx
            .document
            .files()
            .chain(["scenario.toml"])
            .filter(|file| !sources.iter().any(|source| source == file));
        let others: BTreeSet<_> = others.collect();
        let modified: Vec<_> = cx.document.modified().collect();
        for file in sources.iter().map(String::as_str).chain(others) {
            let note = match problems_in(cx, file).map(|found| found.severity()).max() {
                Some(worst) => cx.palette.mark(worst),
                None if modified.contains(&file) => {
                    RichText::new("edited").small().color(cx.palette.accent)
                }
                None if !cx.document.has(file) => RichText::new("empty").small().weak(),
                None => RichText::new(""),
            };
            if list_row(ui, self.file == file, file, note).clicked() {
                self.go_to(file.to_owned(), None, cx);
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, has_form: bool) {
        ui.label(theme::strong(&self.file));
        ui.add_space(12.0);
        let is_form = self.as_form && has_form;
        self.as_form &= !ui.selectable_label(!is_form, "Text").clicked();
        let form = Button::selectable(is_form, "Form");
        self.as_form |= ui.add_enabled(has_form, form).clicked();
        from_right(ui, |ui| {
            let can_delete =
                self.file != "scenario.toml" && cx.document.bytes(&self.file).is_some();
            if can_delete && ui.button("Delete file").clicked() {
                let removal = Edit::RemoveFile(self.file.clone());
                cx.edit(format!("Delete {}", self.file), [removal]);
            }
        });
    }
}

impl View for FilesPage {
    fn title(&self) -> &'static str {
        FILES
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Files)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        if let Some((file, line)) = &cx.highlight.text {
            self.go_to(file.clone(), *line, cx);
            self.as_form = false;
        }
        let side = side_panel(ui, Panel::left("files"), 180.0, 130.0..=360.0);
        side.show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.list(ui, cx))
        });

        let root = self
            .file
            .strip_suffix(".toml")
            .map(|stem| KeyPath::of([stem]));
        let root = root.filter(|root| {
            cx.field(root).kind != FieldKind::Unknown && !cx.document.is_broken(&self.file)
        });
        let bar = Panel::top("file bar").frame(panel_frame(ui).fill(cx.palette.page));
        bar.show(ui, |ui| {
            ui.horizontal(|ui| self.bar(ui, cx, root.is_some()))
        });

        match (root.filter(|_| self.as_form), cx.document.bytes(&self.file)) {
            (Some(root), _) => page(ui, &self.file, |ui| {
                ui.set_max_width(ui.available_width().min(FORM_WIDTH));
                Form::new(&root).without(&HEADING_KEYS).show(ui, cx);
            }),
            (None, Some(bytes)) if cx.document.text(&self.file).is_none() => {
                let advice = format!(
                    "It holds {} KiB. Another program can change it while it is open here.",
                    bytes.len().div_ceil(1024)
                );
                empty_state(ui, "This file is not UTF-8 text", &advice);
            }
            (None, None) if cx.document.has(&self.file) => {
                let advice = "It is over 64 MiB, or this program may not read it.";
                empty_state(ui, "This file cannot be shown", advice);
            }
            (None, _) => self.text.show(ui, cx, &self.file),
        }
    }

    fn claim(&self, _: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        Some(0)
    }

    /// A value that the file holds is shown in its text; one that it lacks, in its form.
    fn reveal(&mut self, path: &KeyPath, cx: &ViewContext<'_>) {
        let line = cx.document.line_of(path);
        self.as_form = line.is_none();
        let stem = path.file().unwrap_or(SCENARIO.stem);
        self.go_to(format!("{stem}.toml"), line, cx);
    }
}
