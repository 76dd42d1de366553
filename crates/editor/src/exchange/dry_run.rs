//! Tries an import on a copy of the scenario, off the UI thread, to see the map and the errors that
//! it would leave.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use sandtable_compiler::Compilation;
use sandtable_document::Document;
use sandtable_draw::{Layers, Picture, Scene, Viewport};
use sandtable_exchange::Import;
use sandtable_model::paths::{MAP, RULES, TERRAIN};
use sandtable_model::{Color, Point};
use serde_json::Value;

use crate::ViewContext;
use crate::task::Task;

/// The size of the map's picture in points. It is painted at twice that, for dense screens.
pub(super) const PICTURE: egui::Vec2 = egui::vec2(460.0, 250.0);

#[derive(Default)]
pub(super) struct DryRun {
    running: Task<Findings>,
    /// The latest, which stay on show while the next are worked out.
    pub(super) findings: Findings,
}

#[derive(Default)]
pub(super) struct Findings {
    /// Errors that the scenario does not have now.
    pub(super) errors: Vec<String>,
    pub(super) picture: Option<TextureHandle>,
    /// The id and colour of each terrain in the picture.
    pub(super) key: Vec<(String, Color32)>,
}

impl DryRun {
    pub(super) fn start(&mut self, import: &Import, egui: &egui::Context, cx: &ViewContext<'_>) {
        let (compiler, files, egui) = (
            Arc::clone(cx.compiler),
            cx.document.snapshot(),
            egui.clone(),
        );
        let (edits, is_map) = (import.edits.clone(), import.tree.is_empty());
        let old: HashSet<_> = cx
            .diagnostics()
            .iter()
            .map(|error| error.message.clone())
            .collect();
        self.running = Task::start(move || {
            let mut findings = Findings::default();
            let Ok(mut copy) = Document::open(Arc::clone(&compiler), &files) else {
                return findings;
            };
            if let Err(refusal) = copy.apply("", edits) {
                findings.errors.push(refusal.to_string());
            }
            let compilation = compiler.compile(&copy.snapshot(), &[]);
            let errors = compilation
                .diagnostics()
                .iter()
                .filter(|found| found.is_error());
            findings.errors.extend(
                errors
                    .map(|error| error.message.clone())
                    .filter(|message| !old.contains(message)),
            );
            if is_map {
                let load = |image| egui.load_texture("imported map", image, TextureOptions::LINEAR);
                findings.picture = paint(&compilation).map(load);
                findings.key = key(compilation.merged());
            }
            findings
        });
    }

    pub(super) fn poll(&mut self, egui: &egui::Context) {
        if let Some(findings) = self.running.poll() {
            self.findings = findings.unwrap_or_default();
        } else if self.is_running() {
            egui.request_repaint_after_secs(0.05);
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_running()
    }
}

fn paint(compilation: &Compilation) -> Option<ColorImage> {
    let world = compilation.scenario()?.world();
    let (board, size) = (
        world.board.size(),
        Point::new(PICTURE.x.into(), PICTURE.y.into()),
    );
    let whole = Viewport::centred(board * 0.5, (size.x / board.x).min(size.y / board.y), size);
    let mut scene = Scene::new(world, &[]);
    scene.layers = Layers::NONE;
    let picture = Picture::decode(&scene.draw_board(&whole).to_png(2.0).ok()?).ok()?;
    let size = picture.size().map(|side| side as usize);
    Some(ColorImage::from_rgba_unmultiplied(size, picture.pixels()))
}

fn key(merged: &Value) -> Vec<(String, Color32)> {
    let legend = merged[MAP.legend].as_object().into_iter().flatten();
    let entry = |(_, id): (_, &Value)| {
        let id = id.as_str()?;
        let color = merged[RULES.terrain][id][TERRAIN.color]
            .as_str()?
            .to_owned();
        let Color([red, green, blue]) = color.try_into().ok()?;
        Some((id.to_owned(), Color32::from_rgb(red, green, blue)))
    };
    legend.filter_map(entry).collect()
}
