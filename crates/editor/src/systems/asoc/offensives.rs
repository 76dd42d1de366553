//! Offensives, with their units and targets on the map.

use egui::{Button, Panel, RichText, ScrollArea, TextEdit, Ui};
use sandtable_document::Edit;
use sandtable_draw::{Paint, Placement, Rgba, Scene};
use sandtable_model::paths::{ENTRY, OFFENSIVE, SETUP};
use sandtable_model::systems::asoc::{Asoc, Offensive};
use sandtable_model::{Hex, Linked, Point, Position, Scenario};
use serde_json::json;

use crate::form::{self, Form};
use crate::map::{Canvas, Surface};
use crate::{Command, ViewContext, widgets};

const TARGET: Rgba = Rgba::hex(0xc62f22);

#[derive(Default)]
pub(super) struct Offensives {
    canvas: Canvas,
    new_name: String,
}

impl Offensives {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        scenario: &Scenario,
        linked: &Linked<Asoc>,
    ) {
        let table = SETUP.offensives.path();
        let entries = cx.get(&table).and_then(|entries| entries.as_object());
        let id = cx
            .selection
            .ids_in(&table)
            .next()
            .or(entries.and_then(|all| Some(&**all.keys().next()?)));
        let offensive = linked
            .rules
            .setup
            .offensives
            .iter()
            .find(|offensive| Some(&*offensive.id) == id);
        let panel = Panel::right("offensives").frame(widgets::panel_frame(ui));
        panel
            .default_size(370.0)
            .size_range(300.0..=520.0)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for (other, entry) in entries.into_iter().flatten() {
                        let worst = cx.worst_under(&table.key(other));
                        let mark = worst.map_or(RichText::new(""), |worst| cx.palette.mark(worst));
                        if widgets::list_row(
                            ui,
                            id == Some(other),
                            form::name_of(other, entry),
                            mark,
                        )
                        .clicked()
                        {
                            cx.select([table.key(other)]);
                        }
                    }
                    self.show_adding(ui, cx, linked, id);
                    if let Some(id) = id {
                        ui.separator();
                        ui.weak("Click a hex to make it a target, or to let it go.");
                        if let Some(offensive) = offensive {
                            let (turn, size) = (
                                offensive.from_turn,
                                offensive.size_in(offensive.from_turn, linked),
                            );
                            let cost = offensive.cost_in(turn, linked).0;
                            ui.label(format!(
                                "Its {size} divisions cost {cost} supply points in turn {turn}."
                            ));
                        }
                        Form::new(&table.key(id)).show(ui, cx);
                    }
                });
            });

        let mut placements = Placement::at_start(&linked.world);
        for placement in &mut placements {
            placement.is_faded =
                offensive.is_some_and(|plan| plan.units.binary_search(&placement.unit).is_err());
        }
        let mut surface = self.canvas.begin(ui, cx, scenario);
        let scene = Scene::new(&linked.world, &placements);
        surface.draw_board(scene);
        surface.draw_units(scene);
        surface.draw_controls(ui, scene);
        let Some(offensive) = offensive else {
            return;
        };
        draw(&mut surface, linked, offensive);
        if let (true, Some(Position::Hex(hex))) = (surface.response.clicked(), surface.position()) {
            let mut targets: Vec<Hex> = offensive
                .targets
                .iter()
                .copied()
                .filter(|&other| other != hex)
                .collect();
            targets.extend((targets.len() == offensive.targets.len()).then_some(hex));
            cx.edit(
                "Change targets",
                [Edit::set(
                    table.key(&offensive.id).key(OFFENSIVE.targets),
                    json!(targets),
                )],
            );
        }
    }

    fn show_adding(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        linked: &Linked<Asoc>,
        shown: Option<&str>,
    ) {
        let (table, all) = (SETUP.offensives.path(), &linked.rules.setup);
        ui.horizontal(|ui| {
            let name =
                TextEdit::singleline(&mut self.new_name).hint_text("Name of a new offensive");
            ui.add(name.desired_width(170.0))
                .accessible_name("New offensive");
            let (name, army) = (
                self.new_name.trim(),
                all.armies.iter().find(|army| army.is_corps_capable),
            );
            let add = ui.add_enabled(!name.is_empty() && army.is_some(), Button::new("+ Add"));
            if let (true, Some(army)) = (add.accessible_name("Add offensive").clicked(), army) {
                let path = table.key(cx.document.free_id(&table, name));
                let nation = &all.nations[army.nation].id;
                let entry = json!({
                    ENTRY.name: name,
                    OFFENSIVE.nation: nation,
                    OFFENSIVE.armies: [army.id],
                    OFFENSIVE.targets: [],
                });
                cx.edit("Add offensive", [Edit::set(path.clone(), entry)]);
                cx.select([path]);
                self.new_name.clear();
            }
            if let Some(id) = shown.filter(|_| ui.button("Delete").clicked()) {
                cx.send(Command::AskDelete(vec![table.key(id)]));
            }
        });
    }
}

/// The targets, and each army's line of march.
fn draw(surface: &mut Surface<'_>, linked: &Linked<Asoc>, offensive: &Offensive) {
    let world = &*linked.world;
    let mut overlay = surface.overlay();
    let color = Rgba::from(world.sides[offensive.side].color)
        .mix(Rgba::BLACK, 0.25)
        .faded(0.8);
    for army in offensive
        .armies
        .iter()
        .map(|&army| &linked.rules.setup.armies[army])
    {
        let starts = army.units.iter().filter_map(|&unit| world.units[unit].at);
        let start = Point::mean(starts.map(|at| surface.dots(at)));
        let axis = army.axis.iter().map(|&hex| surface.dots(hex.into()));
        let line: Vec<Point> = start.into_iter().chain(axis).collect();
        if line.len() > 1 {
            overlay.arrow(&line, 3.5, color);
        }
    }
    let targets = offensive.targets.iter().map(|&hex| hex.into());
    overlay.path(surface.spots(
        targets,
        Paint::fill(TARGET.faded(0.25)).outlined(2.5, TARGET),
    ));
    overlay.path(surface.spots(surface.position(), Paint::stroke(1.5, TARGET)));
    surface.paint(&overlay);
}
