//! Terrain by unit type: allowances, the cost of each obstacle, and each area's reduction.

use egui::{Label, RichText, ScrollArea, Ui, vec2};
use sandtable_document::{Edit, Origin};
use sandtable_draw::terrain_swatch;
use sandtable_model::paths::{ENTRY, RULES, TERRAIN, UNIT, UNIT_TYPE};
use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{KeyPath, Linked, Point, TerrainIx, TerrainKind, TypeIx};
use serde_json::{Value, json};

use crate::form::{self, Form, Input};
use crate::map::{map_theme, paint};
use crate::{ViewContext, theme, widgets};

const CELL: f32 = 68.0;
const HEAD: f32 = 122.0;

#[derive(Default)]
pub(super) struct Grid {
    /// The name of the terrain or type to add.
    new_name: String,
}

impl Grid {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let Some(scenario) = cx
            .scenario()
            .and_then(|scenario| Linked::<Ecw>::of(scenario))
        else {
            return widgets::empty_state(ui, "No rules to show", "Mend the problems listed below.");
        };
        widgets::page(ui, "terrain modifiers", |ui| {
            ui.heading("Terrain modifiers");
            ui.weak("What one crossing takes from each type's move. A faint value comes from another type, or from a mod's base.");
            ui.add_space(6.0);
            ScrollArea::horizontal().show(ui, |ui| obstacles(ui, cx, &scenario));
            ui.add_space(10.0);
            self.show_adding(ui, cx, &scenario);
            ui.add_space(12.0);
            widgets::caption(ui, "Areas slow every type alike");
            areas(ui, cx, &scenario);
            ui.add_space(12.0);
            widgets::caption(ui, "Switches");
            Form::new(&RULES.path())
                .only(&[RULES.area_rule.name, RULES.variable_movement.name])
                .show(ui, cx);
        });
    }

    fn show_adding(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Ecw>) {
        ui.horizontal_wrapped(|ui| {
            let hint = "Name of a new terrain or type";
            widgets::text_box(ui, &mut self.new_name, 200.0, hint, "New terrain or type");
            let name = self.new_name.trim().to_owned();
            // Every type needs a cost, which those that are like another get from it.
            let roots = || {
                scenario
                    .world
                    .types
                    .iter()
                    .filter(|listed| listed.like.is_none())
            };
            let free: Value = roots().map(|listed| (listed.id.clone(), 0)).collect();
            let like = roots()
                .find(|listed| listed.id == "pike-and-shot")
                .or(roots().next());
            let obstacle = json!({ TERRAIN.kind: "linear", TERRAIN.penalty_cm: free });
            let area = json!({ TERRAIN.kind: "area", TERRAIN.reduction_percent: 50 });
            let unit_type = json!({ UNIT_TYPE.like: like.map(|listed| &listed.id) });
            for (label, table, mut entry) in [
                ("Add obstacle", RULES.terrain, obstacle),
                ("Add area", RULES.terrain, area),
                ("Add unit type", RULES.types, unit_type),
            ] {
                let button = ui.add_enabled(!name.is_empty(), egui::Button::new(label));
                if button.clicked() {
                    let table = table.path();
                    entry[ENTRY.name] = json!(name);
                    cx.set(label, table.key(cx.document.free_id(&table, &name)), entry);
                    self.new_name.clear();
                }
            }
        });
    }
}

fn of_kind(scenario: &Linked<Ecw>, kind: TerrainKind) -> impl Iterator<Item = TerrainIx> {
    let terrain = &scenario.world.terrain;
    terrain
        .keys()
        .filter(move |&index| terrain[index].kind == kind)
}

fn terrain_head(ui: &mut Ui, scenario: &Linked<Ecw>, terrain: TerrainIx) {
    let terrain = &scenario.world.terrain[terrain];
    ui.horizontal(|ui| {
        ui.set_width(HEAD);
        let (_, rect) = ui.allocate_space(vec2(30.0, 20.0));
        let swatch = terrain_swatch(terrain, map_theme(ui), Point::new(30.0, 20.0));
        paint(ui.painter(), rect.min, &swatch);
        ui.add(Label::new(widgets::sentence(&terrain.name)).truncate());
    });
}

fn obstacles(ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Ecw>) {
    let world = &*scenario.world;
    // The types that the rules name come first, and then those that take after them.
    let mut types: Vec<TypeIx> = world.types.keys().collect();
    types.sort_by_key(|&index| world.types[index].like.is_some());
    egui::Grid::new("obstacles")
        .striped(true)
        .spacing([5.0, 5.0])
        .show(ui, |ui| {
            ui.label("");
            for &index in &types {
                let name = RichText::new(widgets::sentence(&world.types[index].name))
                    .font(theme::bold(10.0));
                let layout = egui::Layout::top_down(egui::Align::Center);
                ui.allocate_ui_with_layout(vec2(CELL, 28.0), layout, |ui| {
                    ui.add(Label::new(name).wrap())
                });
            }
            ui.weak("Halts");
            ui.end_row();

            ui.horizontal(|ui| {
                ui.label(theme::strong("Move"));
                form::house_badge(ui, cx);
            });
            for &index in &types {
                let unit_type = RULES.types.key(&world.types[index].id);
                cell(ui, cx, &unit_type.key(UNIT.allowance));
            }
            ui.end_row();

            for terrain in of_kind(scenario, TerrainKind::Linear) {
                let path = RULES.terrain.key(&world.terrain[terrain].id);
                let penalties = path.key(TERRAIN.penalty_cm);
                terrain_head(ui, scenario, terrain);
                for &index in &types {
                    if scenario.type_stats[index].crosses_obstacles {
                        cell(ui, cx, &penalties.key(&world.types[index].id));
                    } else {
                        let never = ui
                            .add_sized([CELL, 20.0], Label::new(RichText::new("at a gap").weak()));
                        never.on_hover_text("This type has `crosses_obstacles` switched off.");
                    }
                }
                cell(ui, cx, &path.key(TERRAIN.halts));
                ui.end_row();
            }
        });
}

fn areas(ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Ecw>) {
    let columns = ((ui.available_width() / (HEAD + CELL + 24.0)) as usize).max(1);
    egui::Grid::new("areas").spacing([8.0, 5.0]).show(ui, |ui| {
        let all =
            of_kind(scenario, TerrainKind::Area).chain(of_kind(scenario, TerrainKind::Blocking));
        for (place, terrain) in (1..).zip(all) {
            let listed = &scenario.world.terrain[terrain];
            terrain_head(ui, scenario, terrain);
            let reduction = RULES.terrain.key(&listed.id).key(TERRAIN.reduction_percent);
            match listed.kind {
                TerrainKind::Area => cell(ui, cx, &reduction),
                _ => drop(ui.weak("blocks")),
            }
            if place % columns == 0 {
                ui.end_row();
            }
        }
    });
}

/// One value, with its tooltip and a menu that resets it.
fn cell(ui: &mut Ui, cx: &ViewContext<'_>, path: &KeyPath) {
    let field = Input::new(path).width(CELL);
    form::describe(field.show(ui, cx), cx, path).context_menu(|ui| {
        let is_own = matches!(cx.document.origin(path), Origin::Own | Origin::Overridden);
        if ui.add_enabled(is_own, egui::Button::new("Reset")).clicked() {
            cx.edit("Reset", [Edit::Reset(path.clone())]);
        }
    });
}
