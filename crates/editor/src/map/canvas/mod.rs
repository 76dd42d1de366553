//! A board on the screen, which the user can pan and zoom. Every view that shows a map uses it.
//!
//! A view keeps a [`Canvas`] and calls [`Canvas::begin`] each frame. Through the [`Surface`] that it
//! gets, it reads the pointer and draws the board, the units and the controls, in that order, with
//! its own overlays wherever they belong between them.

mod minimap;
mod paint;
mod surface;

use std::sync::Arc;

use egui::{CursorIcon, Key, PointerButton, Response, Sense, Ui, WidgetInfo, vec2};
use sandtable_compiler::tooling::Inspect;
use sandtable_draw::{Layers, Picture, Viewport};
use sandtable_model::{AnyBoard, Point, Scenario};

use crate::ViewContext;
use crate::widgets::problems_height;
use minimap::Minimap;
use paint::Textures;
pub(super) use paint::to_vec;
pub(crate) use paint::{
    Thumbnail, color_image, color32, map_theme, paint, rgba, thumbnail, to_point,
};
pub(crate) use surface::Surface;

/// The dots that are left round a board that is fitted to its canvas.
const MARGIN: f64 = 20.0;
/// The zoom of one press of a button or key.
pub(super) const ZOOM_STEP: f64 = 1.4;

/// The state of one map on the screen.
#[derive(Default)]
pub(crate) struct Canvas {
    /// The parts of the map that are drawn.
    pub layers: Layers,
    /// Drags with the primary button are left to the view. The other buttons, and Space, still pan.
    pub has_tools: bool,
    /// What was shown in the last frame.
    viewport: Option<Viewport>,
    /// The user has panned or zoomed. Until then the board is kept fitted to the canvas.
    is_steered: bool,
    /// The height of the list of problems when the board was last fitted.
    problems_at_fit: Option<f32>,
    /// A point to bring into sight in the next frame.
    sought: Option<Point>,
    background: Option<Arc<Picture>>,
    textures: Textures,
    minimap: Minimap,
}

impl Canvas {
    /// Shows the whole board again.
    pub(crate) fn fit(&mut self) {
        self.is_steered = false;
        (self.viewport, self.problems_at_fit) = (None, None);
    }

    /// Zooms about the middle of the canvas.
    pub(crate) fn zoom(&mut self, factor: f64) {
        if let Some(viewport) = &mut self.viewport {
            let middle = viewport.to_plane(viewport.size * 0.5);
            *viewport = Viewport::centred(middle, viewport.scale * factor, viewport.size);
            self.is_steered = true;
        }
    }

    /// Pans to a point of the board's plane, unless it is well in sight already.
    pub(crate) fn reveal(&mut self, point: Point) {
        self.sought = Some(point);
    }

    /// Takes the rest of `ui`, and pans and zooms, but draws nothing yet.
    pub(crate) fn begin<'c>(
        &'c mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        scenario: &'c Scenario,
    ) -> Surface<'c> {
        let (_, rect) = ui.allocate_space(ui.available_size().max(vec2(64.0, 64.0)));
        let response = ui.interact(rect, ui.scope_id().with("canvas"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Map canvas"));
        let holds_space =
            !ui.egui_wants_keyboard_input() && ui.input(|input| input.key_down(Key::Space));
        let is_panning = response.dragged()
            && (!self.has_tools || holds_space || !response.dragged_by(PointerButton::Primary));
        let viewport = self.steer(ui, &response, &scenario.world().board, is_panning);
        self.viewport = Some(viewport);
        self.textures.sweep();
        self.background = cx
            .compilation()
            .and_then(|checked| checked.background())
            .cloned();
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, cx.palette.backdrop);
        Surface {
            canvas: self,
            scenario,
            response,
            viewport,
            painter,
            is_panning: is_panning || holds_space,
            pieces: Vec::new(),
        }
    }

    fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        board: &AnyBoard,
        is_panning: bool,
    ) -> Viewport {
        let size = to_point(response.rect.size());
        // The list of problems covers and uncovers the foot of the map, which stays where it is.
        let problems = problems_height(ui);
        let covered = problems - *self.problems_at_fit.get_or_insert(problems);
        let room = size + Point::new(0.0, covered.into());
        let fitted = Viewport {
            size,
            ..Viewport::fitting(board.size(), room, MARGIN)
        };
        // The board must not move under a tool because a panel has come or gone.
        let is_held = self.is_steered
            || response.interact_pointer_pos().is_some()
            || (self.has_tools && response.contains_pointer());
        let before = self
            .viewport
            .filter(|_| is_held)
            .map_or(fitted, |last| Viewport { size, ..last });
        let mut viewport = before;
        if is_panning {
            viewport.origin = viewport.to_plane(to_point(-response.drag_delta()));
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        let (mut anchor, mut scale) = (size * 0.5, viewport.scale);
        if let Some(pointer) = response.hover_pos() {
            let pinch = ui.input(|input| input.zoom_delta());
            let scroll = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
            viewport.origin = viewport.to_plane(Point::new((-scroll.x).into(), 0.0));
            scale *= f64::from(pinch * (scroll.y / 240.0).exp());
            anchor = to_point(pointer - response.rect.min);
        }
        let nearest = match board {
            AnyBoard::Hex(_) => 260.0,
            _ => fitted.scale * 40.0,
        };
        let scale = scale.min(nearest.max(fitted.scale)).max(fitted.scale / 4.0);
        if scale != viewport.scale {
            viewport.origin = viewport.to_plane(anchor) - anchor * (1.0 / scale);
            viewport.scale = scale;
        }
        if let Some(point) = self
            .sought
            .take()
            .filter(|&point| !viewport.shows(viewport.to_dots(point), -MARGIN / 2.0))
        {
            viewport = Viewport::centred(point, scale, size);
        }
        // The middle of the canvas stays on the board, so that it cannot be lost.
        let middle = viewport.to_plane(size * 0.5);
        viewport.origin = viewport.origin + (on_board(board, middle) - middle);
        self.is_steered |= viewport != before;
        viewport
    }
}

/// The point of the board's plane that is nearest to `point`.
pub(super) fn on_board(board: &AnyBoard, point: Point) -> Point {
    let size = board.size();
    Point::new(point.x.min(size.x).max(0.0), point.y.min(size.y).max(0.0))
}
