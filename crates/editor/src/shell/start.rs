//! The start screen: the bundled scenarios, a new one of each rule system, and recent folders.

use std::path::PathBuf;

use egui::text::LayoutJob;
use egui::{
    CentralPanel, Color32, CornerRadius, FontId, Frame, Image, Panel, Rect, Response, RichText,
    ScrollArea, Sense, StrokeKind, TextureHandle, Ui, vec2,
};
use sandtable_compiler::{Compiler, Examples};
use sandtable_model::paths::{FileKey, SCENARIO};
use sandtable_model::{SYSTEMS, SystemInfo};

use super::actions::{OPEN, OPEN_PACKAGE};
use super::thumbnails::{self, Thumbnails};
use super::{Destination, Editor};
use crate::theme::{self, Palette};
use crate::widgets::{caption, page, panel_frame};

const CARD_WIDTH: f32 = 260.0;
const GAP: f32 = 14.0;

/// What the start screen says about a bundled scenario.
pub(super) struct Example {
    name: String,
    title: String,
    /// Its year and rule system.
    note: String,
    description: String,
}

impl Example {
    /// Those that are mods come last, and the rest in the order of history.
    pub(super) fn all(compiler: &Compiler) -> Vec<Self> {
        let read = |(name, files): (&str, &sandtable_compiler::Files)| {
            let heading = sandtable_document::parse(files, "scenario.toml").unwrap_or_default();
            let text = |key: FileKey| heading[key.name].as_str();
            let year = text(SCENARIO.date).and_then(|date| date.split('-').next());
            let base = text(SCENARIO.extends)
                .map(|base| format!("A mod of {}", base.trim_start_matches(Examples::PREFIX)));
            let system = text(SCENARIO.system)
                .and_then(SystemInfo::named)
                .map(SystemInfo::name);

            let example = Self {
                name: name.to_owned(),
                title: text(SCENARIO.title).unwrap_or(name).to_owned(),
                note: [year, system.or(base.as_deref())]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" · "),
                description: text(SCENARIO.description)
                    .unwrap_or_default()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
            };
            (base.is_some(), example)
        };
        let mut examples: Vec<_> = compiler.examples().iter().map(read).collect();
        examples
            .sort_by(|(a_is_mod, a), (b_is_mod, b)| (a_is_mod, &a.note).cmp(&(b_is_mod, &b.note)));
        examples.into_iter().map(|(_, example)| example).collect()
    }

    fn card(&self, ui: &mut Ui, width: f32, map: Option<&TextureHandle>) -> Response {
        let palette = Palette::of(ui);
        let map_height = width * thumbnails::SIZE.y / thumbnails::SIZE.x;
        let (rect, response) = tile(
            ui,
            vec2(width, map_height + 106.0),
            &format!("Open {}", self.title),
        );
        let (top, bottom) = rect
            .shrink(1.0)
            .split_top_bottom_at_y(rect.top() + map_height);
        let corners = CornerRadius {
            nw: 5,
            ne: 5,
            ..CornerRadius::ZERO
        };
        ui.painter().rect_filled(top, corners, palette.backdrop);
        if let Some(map) = map {
            let tint = Color32::from_gray(if ui.visuals().dark_mode { 205 } else { 255 });
            Image::new(map)
                .corner_radius(corners)
                .tint(tint)
                .paint_at(ui, top);
        }
        let lines = [
            (&*self.title, theme::display(15.0), palette.text, 1),
            (&self.note, theme::bold(11.5), palette.accent, 1),
            (
                &self.description,
                FontId::proportional(12.0),
                palette.weak,
                3,
            ),
        ];
        write(ui, bottom.shrink2(vec2(12.0, 10.0)), lines);
        response
    }
}

/// A box that is one big button.
fn tile(ui: &mut Ui, size: egui::Vec2, name: &str) -> (Rect, Response) {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let border = if response.hovered() || response.has_focus() {
        palette.accent
    } else {
        palette.line
    };
    ui.painter()
        .rect(rect, 6, palette.card, (1.0, border), StrokeKind::Inside);
    (
        rect,
        response.on_hover_cursor(egui::CursorIcon::PointingHand),
    )
}

/// Paragraphs one under another, each cut short at its number of rows.
fn write<const N: usize>(ui: &Ui, area: Rect, paragraphs: [(&str, FontId, Color32, usize); N]) {
    let mut corner = area.min;
    for (text, font, color, rows) in paragraphs {
        let mut job = LayoutJob::simple(text.to_owned(), font, color, area.width());
        job.wrap.max_rows = rows;
        let galley = ui.painter().layout_job(job);
        let height = galley.size().y;
        ui.painter().galley(corner, galley, color);
        corner.y += height + 3.0;
    }
}

impl Editor {
    pub(super) fn show_start(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        Panel::left("start")
            .frame(panel_frame(ui).inner_margin(20))
            .exact_size(370.0)
            .resizable(false)
            .show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    ui.label(RichText::new("Sandtable").font(theme::display(30.0)));
                    ui.weak("Design, check and playtest historical wargames.");
                    ui.add_space(12.0);
                    ui.horizontal(|ui| {
                        for entry in [OPEN, OPEN_PACKAGE] {
                            if ui
                                .button(entry.action.label)
                                .on_hover_text(entry.action.hint(ui))
                                .clicked()
                            {
                                (entry.act)(self);
                            }
                        }
                        ui.weak("or drop one here");
                    });
                    ui.add_space(14.0);
                    caption(ui, "New scenario");
                    self.system_choices(ui);
                });
            });
        CentralPanel::default()
            .frame(Frame::new().fill(palette.page))
            .show(ui, |ui| {
                if let Some(path) = page(ui, "start", |ui| self.things_to_open(ui)) {
                    self.leave_for(Destination::Open(path));
                }
            });
    }

    /// A button for each rule system. Returns whether one was pressed.
    pub(super) fn system_choices(&mut self, ui: &mut Ui) -> bool {
        let palette = Palette::of(ui);
        let mut chosen = None;
        ui.checkbox(&mut self.settings.starts_empty, "Start empty")
            .on_hover_text(
                "Only two sides and an open board, in place of a small battle to change.",
            );
        for &system in SYSTEMS {
            let (rect, response) = tile(
                ui,
                vec2(ui.available_width(), 78.0),
                &format!("New {} scenario", system.name()),
            );
            let lines = [
                (system.name(), theme::bold(13.0), palette.text, 1),
                (
                    system.summary(),
                    FontId::proportional(12.0),
                    palette.weak,
                    3,
                ),
            ];
            write(ui, rect.shrink2(vec2(12.0, 9.0)), lines);
            chosen = chosen.or(response.clicked().then_some(system));
        }
        chosen
            .map(|system| self.leave_for(Destination::New(system)))
            .is_some()
    }

    fn things_to_open(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let thumbnails = self
            .thumbnails
            .get_or_insert_with(|| Thumbnails::start(self.compiler.clone(), self.egui.clone()));
        let mut chosen = None;
        ui.add_space(10.0);
        ui.heading("Bundled scenarios");
        ui.weak("Each opens as a copy to play with, change and save as your own.");
        ui.add_space(6.0);
        let columns = (((ui.available_width() + GAP) / (CARD_WIDTH + GAP)) as usize).max(1);
        let width = (ui.available_width() + GAP) / columns as f32 - GAP;
        for row in self.examples.chunks(columns) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for example in row {
                    let map = thumbnails.of(ui, &example.name);
                    if example.card(ui, width, map).clicked() {
                        chosen = Some(format!("{}{}", Examples::PREFIX, example.name).into());
                    }
                }
            });
            ui.add_space(GAP - ui.spacing().item_spacing.y);
        }
        ui.add_space(6.0);
        ui.heading("Recent");
        if self.settings.recent.is_empty() {
            ui.weak("Folders that you open or save will be listed here.");
        }
        for folder in &self.settings.recent {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let text = (
                theme::strong(&*name),
                RichText::new(folder.display().to_string()).weak(),
            );
            let button = egui::Button::new(text)
                .gap(12.0)
                .frame_when_inactive(false)
                .truncate();
            if ui
                .add(button)
                .accessible_name(format!("Reopen {name}"))
                .clicked()
            {
                chosen = Some(folder.clone());
            }
        }
        chosen
    }
}
