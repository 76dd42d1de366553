//! The dialog that resizes the map.

use egui::{ComboBox, DragValue, Grid, RichText, Ui};
use sandtable_model::{AnyBoard, World};

use super::bars::{size_in_words, unit_of};
use super::palette;
use crate::ViewContext;
use crate::map::edits::hex_terrain::NONE;
use crate::map::edits::resize::{self, Margins};
use crate::map::tools::Lays;
use crate::widgets::{confirm_or_cancel, dialog, pick};

const ADVICE: &str = "Add to any side, or crop it with a number below 0. \
    All that is on the map stays on the same ground.";

pub(in crate::map) struct ResizeDialog {
    margins: Margins,
    /// The id of the terrain for new hexes.
    fill: String,
}

impl ResizeDialog {
    /// New hexes start as the map's commonest terrain.
    pub(in crate::map) fn new(world: &World) -> Self {
        let mut counts = vec![0_usize; world.terrain.len()];
        if let AnyBoard::Hex(map) = &world.board {
            map.hexes()
                .for_each(|(_, terrain)| counts[usize::from(terrain)] += 1);
        }
        let commonest = world
            .terrain
            .iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .max_by_key(|&(_, count)| count);
        Self {
            margins: Margins::default(),
            fill: commonest
                .map_or(NONE, |(terrain, _)| &terrain.id)
                .to_owned(),
        }
    }

    /// Returns whether it stays open.
    pub(in crate::map) fn show(
        &mut self,
        egui: &egui::Context,
        cx: &ViewContext<'_>,
        world: &World,
    ) -> bool {
        dialog(egui, "Resize the map", 340.0, &mut |ui| {
            ui.weak(ADVICE);
            ui.add_space(6.0);
            Grid::new("margins")
                .spacing([12.0, 6.0])
                .show(ui, |ui| self.inputs(ui, world));
            ui.add_space(6.0);
            let size = self.margins.size(&world.board);
            match &size {
                Ok(size) => ui.label(format!(
                    "It will be {}.",
                    size_in_words(&world.board, *size)
                )),
                Err(why) => ui.label(RichText::new(why).color(cx.palette.error)),
            };
            let margins = self.margins;
            if [margins.left, margins.top, margins.right, margins.bottom]
                .iter()
                .any(|&added| added < 0)
            {
                ui.weak(
                    "Units and markers that are left off the map are kept, and listed as problems.",
                );
            }
            let size = size
                .ok()
                .filter(|_| margins != Margins::default() && cx.is_checked());
            let (is_confirmed, is_cancelled) = confirm_or_cancel(ui, size.is_some(), "Resize");
            if let Some(size) = size.filter(|_| is_confirmed) {
                let edits = resize::edits(cx, world, margins, size, &self.fill);
                cx.edit("Resize the map", edits);
            }
            !is_confirmed && !is_cancelled
        })
    }

    fn inputs(&mut self, ui: &mut Ui, world: &World) {
        let margins = &mut self.margins;
        for pair in [
            [("Left", &mut margins.left), ("Right", &mut margins.right)],
            [("Top", &mut margins.top), ("Bottom", &mut margins.bottom)],
        ] {
            for (side, margin) in pair {
                ui.label(side);
                let input = DragValue::new(margin)
                    .range(-100_000..=100_000)
                    .speed(0.1)
                    .suffix(format!(" {}", unit_of(&world.board)));
                ui.add_sized([84.0, 22.0], input)
                    .accessible_name(format!("{side} margin"));
            }
            ui.end_row();
        }
        if matches!(world.board, AnyBoard::Hex(_)) {
            ui.label("New hexes");
            let choices = palette::choices(world, Lays::Ground);
            let choices = choices.iter().map(|(id, name, _)| (*id, &**name));
            let (picker, now) = (
                ComboBox::from_id_salt("fill").width(84.0),
                Some(&*self.fill),
            );
            if let Some(id) = pick(ui, picker, "Terrain of new hexes", now, choices) {
                self.fill = id.to_owned();
            }
            ui.end_row();
        }
    }
}
