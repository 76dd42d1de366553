//! Briefings and notes as their readers see them.

use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Label, Ui};
use sandtable_draw::markdown::{Block, blocks};

use crate::theme::{self, Palette};

const SIZE: f32 = 13.0;
const INDENT: f32 = 18.0;

pub(crate) fn show_markdown(ui: &mut Ui, markdown: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().interact_size.y = SIZE;
        for block in blocks(markdown) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let (left, depth) = (ui.cursor().left(), block.depth.min(6) as f32);
                if let Some(marker) = &block.marker {
                    ui.add_space((depth - 1.0) * INDENT);
                    ui.weak(format!("{marker} "));
                }
                ui.add_space((left + depth * INDENT - ui.cursor().left()).max(0.0));
                ui.add(Label::new(styled(&block, Palette::of(ui))).wrap());
            });
        }
    });
}

fn styled(block: &Block, palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    for run in &block.runs {
        let font = match block.heading {
            Some(level) => theme::display((17.0 - f32::from(level)).max(SIZE)),
            None if run.is_bold => theme::bold(SIZE),
            None => FontId::proportional(SIZE),
        };
        let mut format = TextFormat::simple(font, palette.text);
        format.italics = run.is_italic;
        job.append(&run.text, 0.0, format);
    }
    job
}
