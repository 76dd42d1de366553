//! The whole board in small, in a corner of the canvas, with a frame round what is in sight.

use egui::{Color32, Rect, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use sandtable_draw::{Layers, Placement, Scene, Theme, Viewport};
use sandtable_model::{Point, Scenario};

use super::paint::{self, Textures, to_point, to_vec};
use crate::task::discard;
use crate::theme::Palette;

const LARGEST: Point = Point::new(168.0, 124.0);
const INSET: f32 = 10.0;

/// Its shapes are kept from frame to frame, since panning changes none of them.
#[derive(Default)]
pub(super) struct Minimap {
    shown: Option<(Scenario, Theme, Rect)>,
    placements: Vec<Placement>,
    shapes: Vec<egui::Shape>,
    textures: Textures,
}

impl Minimap {
    /// Shows it unless the whole board is in sight. Returns the point that the user presses on.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        canvas: Rect,
        sight: &Viewport,
        scenario: &Scenario,
        scene: Scene<'_>,
    ) -> Option<Point> {
        let (plane, seen) = (scene.world.board.size(), sight.in_sight(2.0));
        let is_all_in_sight = seen.min.x <= 0.0
            && seen.min.y <= 0.0
            && seen.max.x >= plane.x
            && seen.max.y >= plane.y;
        if is_all_in_sight || canvas.width() < 360.0 || canvas.height() < 240.0 {
            return None;
        }
        let viewport = Viewport::whole(plane, Viewport::fitting(plane, LARGEST, 0.0).scale, 3.0);
        let size = to_vec(viewport.size);
        let rect = Rect::from_min_size(canvas.left_bottom() + vec2(INSET, -INSET - size.y), size);
        let (painter, palette) = (ui.painter_at(rect.expand(1.0)), Palette::of(ui));

        let is_current = self.shown.as_ref().is_some_and(|(shown, theme, at)| {
            std::ptr::eq(shown.world(), scenario.world()) && (*theme, *at) == (scene.theme, rect)
        });
        if !is_current || self.placements != scene.placements {
            let mut plain = Scene::new(scene.world, scene.placements);
            (plain.theme, plain.layers) = (scene.theme, Layers::NONE);
            self.textures.sweep();
            let drawing = plain.draw(&viewport);
            self.shapes = paint::shapes(&painter, rect.min, &drawing, &mut self.textures);
            self.placements = scene.placements.to_vec();
            discard(self.shown.replace((scenario.clone(), scene.theme, rect)));
        }
        let boxed = |rect, rounding: u8, fill, line: (f32, Color32)| {
            painter.rect(rect, rounding, fill, line, StrokeKind::Inside);
        };
        boxed(rect, 3, palette.panel, (1.0, palette.weak));
        painter.extend(self.shapes.iter().cloned());
        let corner = |point| rect.min + to_vec(viewport.to_dots(point));
        let frame = Rect::from_min_max(corner(seen.min), corner(seen.max)).intersect(rect);
        let wash = palette.accent.gamma_multiply(0.15);
        boxed(frame, 0, wash, (1.5, palette.accent));

        let response = ui.interact(rect, ui.scope_id().with("minimap"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
        response
            .interact_pointer_pos()
            .map(|pointer| viewport.to_plane(to_point(pointer - rect.min)))
    }
}
