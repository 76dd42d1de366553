//! What differs from the saved files or from a mod's bases, as a list and on the map.

use std::sync::{Arc, Weak};

use egui::{Panel, RichText, ScrollArea, Ui, vec2};
use sandtable_compiler::tooling::Inspect;
use sandtable_compiler::{Compilation, Compiler};
use sandtable_diff::{Change, ChangeKind};
use sandtable_document::Snapshot;
use sandtable_draw::{Paint, Placement, Scene};
use sandtable_model::{Field, KeyPath, Position, Scenario};
use serde_json::Value;

use crate::map::{Canvas, position_of, rgba};
use crate::task::Task;
use crate::widgets::{dialog, dialog_buttons, list_row};
use crate::{Action, Command, Menu, Place, View, ViewContext};

const SHOW: Action = Action::new(Menu::View, "Changes…");

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::<Changes>::default()]
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Against {
    #[default]
    Saved,
    Bases,
}

/// A change, and where it was and is on the map.
struct Marked {
    change: Change,
    places: Vec<Position>,
}

#[derive(Default)]
struct Changes {
    is_open: bool,
    against: Against,
    /// The check and the other side that the list is, or is to be, of.
    asked: Option<(Weak<Compilation>, Against)>,
    task: Task<Result<Vec<Marked>, &'static str>>,
    found: Option<Result<Vec<Marked>, &'static str>>,
    picked: Option<usize>,
    canvas: Canvas,
}

fn compare(
    compiler: &Compiler,
    old: &Snapshot,
    new: &Compilation,
) -> Result<Vec<Marked>, &'static str> {
    let old = compiler.compile(old, &[]);
    // An entry with an error is left out, and would seem to have come or gone.
    let scenario = match (old.has_errors(), new.has_errors()) {
        (_, true) => return Err("Mend the errors first."),
        (true, _) => return Err("What it is compared with has errors."),
        _ => new.scenario(),
    };
    let mark = |change: Change| {
        let places = scenario.map(|scenario| places(scenario, &change, [&old, new]));
        Marked {
            places: places.unwrap_or_default(),
            change,
        }
    };
    Ok(sandtable_diff::between(&old, new)
        .into_iter()
        .map(mark)
        .collect())
}

/// The hexes of a change, or else the positions of its entry in both versions.
fn places(scenario: &Scenario, change: &Change, versions: [&Compilation; 2]) -> Vec<Position> {
    let mut places = Vec::from_iter(change.hexes.iter().map(|&hex| hex.into()));
    let entry: KeyPath = change.key.keys().iter().take(3).cloned().collect();
    let field = scenario
        .system()
        .fields()
        .at(&entry)
        .unwrap_or(Field::unknown());
    let values: Vec<&Value> = match entry.name().filter(|_| entry.keys().len() == 3) {
        Some(_) => versions
            .iter()
            .filter_map(|version| version.find(&entry))
            .collect(),
        None => vec![&change.before, &change.after],
    };
    for value in values {
        field.walk(value, &mut |_, field, value| {
            places.extend(
                field
                    .position
                    .and_then(|_| position_of(&scenario.world().board, value)),
            );
        });
    }
    places.dedup();
    places
}

impl Changes {
    fn follow(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        let Some(compilation) = cx.compilation() else {
            return;
        };
        if !self.asked.as_ref().is_some_and(|(of, against)| {
            of.as_ptr() == Arc::as_ptr(compilation) && *against == self.against
        }) {
            self.asked = Some((Arc::downgrade(compilation), self.against));
            let old = match self.against {
                Against::Saved => cx.document.saved(),
                Against::Bases => cx.document.unmodded(),
            };
            // One of its own, so that the editor's keeps what it knows of the present files.
            let (compiler, new) = (
                Compiler::new(cx.compiler.examples().clone()),
                Arc::clone(compilation),
            );
            self.task = Task::start(move || compare(&compiler, &old, &new));
            (self.found, self.picked) = (None, None);
        }
        if let Some(found) = self.task.poll() {
            self.found = Some(found.unwrap_or(Err(
                "The comparison stopped because of a fault in Sandtable.",
            )));
        } else if self.task.is_running() {
            egui.request_repaint();
        }
    }

    fn show_list(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let changes = match &self.found {
            None => return drop(ui.spinner()),
            Some(Err(reason)) => return drop(ui.weak(*reason)),
            Some(Ok(changes)) if changes.is_empty() => return drop(ui.weak("No changes.")),
            Some(Ok(changes)) => changes,
        };
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            changes.len(),
            |ui, rows| {
                for (index, Marked { change, places }) in rows.clone().zip(&changes[rows]) {
                    let (sign, color) = look(change.kind, cx);
                    let row = list_row(
                        ui,
                        self.picked == Some(index),
                        &change.text,
                        RichText::new(sign).color(color),
                    )
                    .on_hover_text(&change.text);
                    if row.double_clicked() && change.kind != ChangeKind::Removed {
                        cx.send(Command::Reveal(change.key.clone()));
                        self.is_open = false;
                    } else if row.clicked() {
                        self.picked = Some(index);
                        if let Some((world, &place)) = cx.world().zip(places.first()) {
                            self.canvas.reveal(world.board.centre(place));
                        }
                    }
                }
            },
        );
    }

    fn show_map(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Scenario) {
        let placements = Placement::at_start(scenario.world());
        let scene = Scene::new(scenario.world(), &placements);
        let mut surface = self.canvas.begin(ui, cx, scenario);
        surface.draw_board(scene);
        surface.draw_units(scene);
        let mut overlay = surface.overlay();
        for (index, marked) in self.found.iter().flatten().flatten().enumerate() {
            let color = rgba(look(marked.change.kind, cx).1);
            let width = if self.picked == Some(index) { 4.5 } else { 1.8 };
            overlay.path(surface.spots(
                marked.places.iter().copied(),
                Paint::fill(color.faded(0.25)).outlined(width, color),
            ));
        }
        surface.paint(&overlay);
        surface.draw_controls(ui, scene);
    }

    fn content(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        ui.horizontal(|ui| {
            ui.label("Compared with");
            ui.selectable_value(&mut self.against, Against::Saved, "The saved files");
            if cx.document.is_mod() {
                ui.selectable_value(&mut self.against, Against::Bases, "The base");
            }
            ui.weak("Double-click a change to go to it.");
        });
        let size = vec2(ui.available_width(), ui.content_rect().height() - 230.0);
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            Panel::left("changes")
                .exact_size(size.x * 0.42)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| self.show_list(ui, cx));
            if let Some(scenario) = cx.scenario() {
                self.show_map(ui, cx, scenario);
            }
        });
        dialog_buttons(ui, |ui| {
            self.is_open &= !ui.button("Close").clicked();
            if let Some(Ok(found)) = &self.found
                && ui.button("Copy as Markdown").clicked()
            {
                ui.copy_text(sandtable_diff::as_markdown(&Vec::from_iter(
                    found.iter().map(|marked| marked.change.clone()),
                )));
            }
        });
    }
}

fn look(kind: ChangeKind, cx: &ViewContext<'_>) -> (&'static str, egui::Color32) {
    match kind {
        ChangeKind::Added => ("new", cx.palette.good),
        ChangeKind::Removed => ("gone", cx.palette.error),
        ChangeKind::Changed => ("changed", cx.palette.accent),
    }
}

impl View for Changes {
    fn title(&self) -> &'static str {
        "Changes"
    }

    fn place(&self) -> Place {
        Place::Menus
    }

    fn tick(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        if self.is_open {
            self.follow(egui, cx);
            let stays = dialog(
                egui,
                "Changes",
                egui.content_rect().width() - 120.0,
                &mut |ui| {
                    self.content(ui, cx);
                    true
                },
            );
            self.is_open &= stays;
        }
    }

    fn is_busy(&self) -> bool {
        self.is_open && self.task.is_running()
    }

    fn actions(&self) -> &'static [Action] {
        &[SHOW]
    }

    fn act(&mut self, _: &Action, cx: &ViewContext<'_>) {
        let is_saved_mod = cx.document.is_mod() && !cx.document.is_modified();
        let against = if is_saved_mod {
            Against::Bases
        } else {
            Against::Saved
        };
        *self = Self {
            is_open: true,
            against,
            ..Self::default()
        };
    }
}
