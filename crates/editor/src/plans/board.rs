//! The map of the plans, on which a drag makes one or aims one, and a click selects one.

use std::sync::Arc;

use egui::{CursorIcon, Key, Ui};
use sandtable_draw::{Deployment, Paint, Scene};
use sandtable_model::{KeyPath, Point, Scenario, Stance, World};

use super::bar::Options;
use super::listing::ListedPlan;
use super::sheet::{Grip, Sheet};
use crate::ViewContext;
use crate::map::{Canvas, Pointer, map_theme, rgba};

/// How far the terrain is paled, so that the signs stand out from rivers and roads.
const VEIL: f64 = 0.4;

#[derive(Default)]
pub(super) struct Board {
    /// The line below the map.
    pub status: String,
    canvas: Canvas,
    pointer: Pointer,
    deployment: Option<(Arc<Scenario>, Deployment)>,
    /// What the pointer is over, or was pressed on.
    held: Option<Grip>,
    /// What was selected in the last frame. A new selection is brought into sight.
    selected: Option<KeyPath>,
}

impl Board {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        scenario: &Arc<Scenario>,
        plans: &[ListedPlan],
        selected: Option<&ListedPlan>,
        options: &Options,
    ) {
        let world = scenario.world();
        self.bring_into_sight(selected, world);
        self.deployment
            .take_if(|(known, _)| !Arc::ptr_eq(known, scenario));
        let (_, deployment) =
            &*(self.deployment).get_or_insert_with(|| (scenario.clone(), Deployment::of(world)));
        let mut scene = Scene::new(world, &deployment.placements);
        scene.theme = map_theme(ui);
        self.canvas.has_tools = true;
        let mut surface = self.canvas.begin(ui, cx, scenario);
        surface.draw_board(scene);
        let mut veil = surface.overlay();
        let paper = Paint::fill(scene.theme.paper().faded(VEIL));
        veil.rectangle(Point::default(), surface.viewport.size, paper);
        surface.paint(&veil);
        surface.draw_units(scene);

        self.pointer = self.pointer.next(ui, &surface);
        if self.pointer.key == Some(Key::Escape) && self.pointer.stroke.take().is_none() {
            cx.select([]);
        }
        let sheet = Sheet {
            cx,
            world,
            surface: &surface,
            deployment,
            plans,
            pointer: self.pointer,
        };
        let signs = sheet.signs(selected, options);
        let stroke = self.pointer.stroke;
        match stroke {
            Some(stroke) if stroke.is_new => self.held = sheet.grip(stroke.from, &signs, selected),
            Some(_) => {}
            None => {
                self.held = self
                    .pointer
                    .at
                    .and_then(|at| sheet.grip(at, &signs, selected))
            }
        }
        let drag = stroke
            .filter(|stroke| stroke.is_drag)
            .zip(self.held.as_ref());
        let draft = drag.and_then(|(stroke, grip)| sheet.draft(grip, stroke.to, options.stance));
        match (stroke.filter(|stroke| stroke.is_ending), &draft) {
            (Some(_), Some(draft)) => sheet.commit(draft),
            (Some(stroke), None) if !stroke.is_drag => {
                let plan = self.held.as_ref().and_then(|grip| sheet.clicked(grip));
                self.selected = plan.map(|plan| plan.path.clone());
                cx.select(self.selected.clone());
            }
            (Some(_), None) if matches!(self.held, Some(Grip::Unit(_))) => {
                cx.notify(needs_a_place(options.stance));
            }
            _ => {}
        }

        let status = sheet.status(draft.as_ref(), self.held.as_ref(), signs.len());
        if status != self.status {
            self.status = status;
            ui.request_repaint();
        }
        match (&self.held, drag) {
            (Some(Grip::Plan(_)), Some(_)) => ui.set_cursor_icon(CursorIcon::Grabbing),
            (Some(Grip::Plan(_)), None) => ui.set_cursor_icon(CursorIcon::Grab),
            (Some(Grip::Unit(_)), _) => ui.set_cursor_icon(CursorIcon::Crosshair),
            (None, _) => {}
        }
        let pointed_at = self.held.as_ref().and_then(|grip| sheet.formation(grip));
        let formation = pointed_at.or(selected.and_then(|plan| plan.formation));
        let followers = formation.map_or(Vec::new(), |own| deployment.followers(world, own));
        let overlay = sheet.draw(scene, signs, selected, draft.as_ref());
        surface.outline_units(rgba(cx.palette.accent), |unit| {
            followers.binary_search(&unit).is_ok()
        });
        surface.paint(&overlay);
        surface.draw_controls(ui, scene);
    }

    fn bring_into_sight(&mut self, selected: Option<&ListedPlan>, world: &World) {
        let path = selected.map(|plan| plan.path.clone());
        let is_new = std::mem::replace(&mut self.selected, path) != self.selected;
        let place = |plan: &ListedPlan| {
            let troops = || {
                let units = world.units_under(plan.formation?);
                units.into_iter().find_map(|unit| world.units[unit].at)
            };
            plan.intent?.place(world).or_else(troops)
        };
        if let Some(at) = selected.filter(|_| is_new).and_then(place) {
            self.canvas.reveal(world.board.centre(at));
        }
    }
}

fn needs_a_place(stance: Stance) -> String {
    format!(
        "To {}, drag from a unit to a place on the map",
        stance.name()
    )
}
