//! The primary button's strokes on the canvas, in the board's plane.

use egui::{Key, Modifiers, Popup, Ui};
use sandtable_model::Point;

use crate::map::canvas::Surface;

/// A press that has moved this many dots is a drag.
const DRAG: f64 = 4.0;

/// The pointer in one frame. A quick click is pressed and released in the same frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    /// Where it is, if it is over the canvas or in a stroke.
    pub at: Option<Point>,
    pub stroke: Option<Stroke>,
    pub is_secondary_click: bool,
    pub modifiers: Modifiers,
    /// Enter, Backspace or Escape, unless the user is typing.
    pub key: Option<Key>,
    /// No text box, menu or dialog wants keys. The key that closes one must not reach a tool too.
    has_keys: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub from: Point,
    /// Where it was in the last frame.
    pub last: Point,
    pub to: Point,
    pub is_new: bool,
    pub is_drag: bool,
    pub is_ending: bool,
}

impl Pointer {
    pub(crate) fn next(self, ui: &Ui, surface: &Surface<'_>) -> Self {
        let response = &surface.response;
        let is_in_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let has_keys = !(is_in_dialog || ui.egui_wants_keyboard_input() || Popup::is_any_open(ui));
        let at = surface.pointer().filter(|_| !surface.is_panning);
        let is_on_canvas =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let is_secondary_click = response.secondary_clicked();
        ui.input(|input| {
            let origin = input
                .pointer
                .press_origin()
                .map(|origin| surface.to_plane(origin));
            let begun = at
                .filter(|_| is_on_canvas && input.pointer.primary_pressed())
                .map(|at| origin.unwrap_or(at));
            let ongoing = self.stroke.filter(|stroke| !stroke.is_ending);
            let stroke = begun.or(ongoing.map(|stroke| stroke.from)).map(|from| {
                let ongoing = ongoing.filter(|_| begun.is_none());
                let last = ongoing.map_or(from, |stroke| stroke.to);
                let to = at.unwrap_or(last);
                let is_drag = ongoing.is_some_and(|stroke| stroke.is_drag)
                    || from.distance(to) * surface.viewport.scale > DRAG;
                Stroke {
                    from,
                    last,
                    to,
                    is_new: begun.is_some(),
                    is_drag,
                    is_ending: !input.pointer.primary_down(),
                }
            });
            let key = [Key::Enter, Key::Backspace, Key::Escape]
                .into_iter()
                .find(|&key| has_keys && self.has_keys && input.key_pressed(key));
            Self {
                at,
                stroke,
                is_secondary_click,
                modifiers: input.modifiers,
                key,
                has_keys,
            }
        })
    }

    /// Where a stroke has just ended.
    pub(super) fn release(&self) -> Option<Point> {
        self.stroke
            .filter(|stroke| stroke.is_ending)
            .map(|stroke| stroke.to)
    }
}
