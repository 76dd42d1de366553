//! What the import would give: the order of battle and the report, or why it cannot be done.

use egui::{Align, Color32, Image, Label, Layout, RichText, ScrollArea, Sense, Ui};
use sandtable_exchange::{Branch, Change, EntryKind, ImportError, Report};

use super::draft::Draft;
use super::dry_run::{Findings, PICTURE};
use crate::theme::Palette;
use crate::widgets::{badge, caption, card_frame, cell, one_line, sentence};
use crate::{ViewContext, theme};

/// The share of the dialog's height that the tree takes.
const SHARE: f32 = 0.6;
/// The most terrains that the map's key has room for.
const KEYED: usize = 16;
const ERRORS_SHOWN: usize = 3;
/// The most lines under one heading of the report, which has one for each unit that moves.
const LINES_SHOWN: usize = 200;
const INDENT: f32 = 16.0;

pub(super) fn show(ui: &mut Ui, draft: &Draft, cx: &ViewContext<'_>) {
    match &draft.outcome {
        Some(Ok(import)) => {
            let findings = &draft.dry_run.findings;
            if import.tree.is_empty() {
                map(ui, findings);
            } else {
                cell(ui, ui.available_width(), |ui| {
                    caption(ui, "Order of battle")
                });
                let height = ui.available_height() * SHARE;
                card_frame(ui)
                    .inner_margin(8)
                    .show(ui, |ui| tree(ui, &import.tree, height, cx));
                ui.add_space(6.0);
            }
            caption(ui, "Report");
            ScrollArea::vertical()
                .id_salt("report")
                .auto_shrink(false)
                .show(ui, |ui| report(ui, &import.report, &findings.errors, cx));
        }
        Some(Err(error)) => {
            caption(ui, "This cannot be imported yet");
            ScrollArea::vertical()
                .id_salt("refusal")
                .show(ui, |ui| refusal(ui, error, cx));
        }
        None => {}
    }
}

fn tree(ui: &mut Ui, branches: &[Branch], height: f32, cx: &ViewContext<'_>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical()
        .id_salt("tree")
        .auto_shrink(false)
        .max_height(height);
    let row_height = ui.spacing().interact_size.y;
    area.show_rows(ui, row_height, branches.len(), |ui, rows| {
        for branch in &branches[rows] {
            ui.horizontal(|ui| {
                ui.add_space(branch.depth as f32 * INDENT);
                let name = match branch.kind {
                    EntryKind::Side => theme::strong(&branch.name).color(cx.palette.accent),
                    EntryKind::Formation => theme::strong(&branch.name),
                    EntryKind::Unit => RichText::new(&branch.name),
                };
                let width = (ui.available_width() - 200.0).max(40.0);
                cell(ui, width, |ui| one_line(ui, name));
                cell(ui, 120.0, |ui| {
                    one_line(ui, RichText::new(&branch.detail).weak())
                });
                match branch.change {
                    Change::Made => badge(ui, "new", cx.palette.good),
                    Change::Updated => badge(ui, "updated", cx.palette.warning),
                    Change::Unchanged => badge(ui, "same", cx.palette.weak),
                }
            });
        }
    });
}

fn map(ui: &mut Ui, findings: &Findings) {
    caption(ui, "Map");
    let size = PICTURE
        * (ui.available_width() / PICTURE.x)
            .min(ui.available_height() * SHARE / PICTURE.y)
            .min(1.0);
    match &findings.picture {
        Some(picture) => ui.add(Image::new((picture.id(), size)).alt_text("The imported map")),
        None => ui.allocate_response(size, Sense::hover()),
    };
    ui.horizontal_wrapped(|ui| {
        for (id, color) in findings.key.iter().take(KEYED) {
            let swatch = RichText::new(id).small().color(Color32::BLACK);
            ui.add(Label::new(swatch.background_color(*color)).extend());
        }
    });
    ui.add_space(6.0);
}

fn report(ui: &mut Ui, report: &Report, errors: &[String], cx: &ViewContext<'_>) {
    let mut to_mend = errors[..errors.len().min(ERRORS_SHOWN)].to_vec();
    let more = errors.len() - to_mend.len();
    to_mend.extend((more > 0).then(|| format!("and {more} more")));
    let to_mend = (!errors.is_empty()).then_some(("To mend", &to_mend[..], cx.palette.error));
    let sections = report.sections().map(|(heading, lines)| {
        let is_loss = lines == report.left_out || lines == report.cleared;
        let Palette { warning, text, .. } = *cx.palette;
        (heading, lines, if is_loss { warning } else { text })
    });
    for (heading, lines, color) in sections.chain(to_mend) {
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.vertical(|ui| {
                ui.set_width(80.0);
                ui.label(theme::strong(heading).color(color));
            });
            ui.vertical(|ui| {
                for line in lines.iter().take(LINES_SHOWN) {
                    ui.add(Label::new(sentence(line)).wrap());
                }
                if lines.len() > LINES_SHOWN {
                    ui.label(format!("And {} more", lines.len() - LINES_SHOWN));
                }
            });
        });
    }
}

fn refusal(ui: &mut Ui, error: &ImportError, cx: &ViewContext<'_>) {
    for line in error.to_string().lines() {
        ui.colored_label(cx.palette.error, sentence(line));
    }
    match error {
        ImportError::Cells(_) => ui.weak(
            "Rename these values, read their column as something else, or correct the sheet.",
        ),
        ImportError::NoNames(_) => ui.weak("Choose Name for one of them."),
        _ => return,
    };
}
