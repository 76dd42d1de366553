//! One input for one value.

use egui::{Response, Ui};
use sandtable_document::Origin;
use sandtable_model::KeyPath;
use serde_json::Value;

use super::fallback::shown_value;
use super::input::Input;
use super::words::accessible_name;
use crate::ViewContext;

/// The input for a number, switch, choice, reference, colour, position or text, with no label.
/// A value that no file sets is shown faintly.
#[must_use = "a field does nothing until it is shown"]
pub(crate) struct Field<'a> {
    pub(super) path: &'a KeyPath,
    pub(super) also: &'a dyn Fn() -> Vec<KeyPath>,
    name: Option<String>,
    pub(super) width: Option<f32>,
}

impl<'a> Field<'a> {
    /// The input for the value at `path`, which need not exist yet.
    pub(crate) fn new(path: &'a KeyPath) -> Self {
        Self {
            path,
            also: &Vec::new,
            name: None,
            width: None,
        }
    }

    /// Writes each change to these paths too, in the same step. They are listed only then.
    pub(crate) fn also(mut self, paths: &'a dyn Fn() -> Vec<KeyPath>) -> Self {
        self.also = paths;
        self
    }

    /// Replaces its accessible name.
    pub(crate) fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets its width in points.
    pub(crate) fn width(mut self, width: f32) -> Self {
        self.width = Some(width);
        self
    }

    /// Draws it.
    pub(crate) fn show(self, ui: &mut Ui, cx: &ViewContext<'_>) -> Response {
        let schema = cx.schema(self.path).unwrap_or(&Value::Null);
        let set = cx.get(self.path);
        let input = Input {
            cx,
            schema,
            id: ui.scope_id().with(self.path),
            name: self
                .name
                .clone()
                .unwrap_or_else(|| accessible_name(self.path)),
            shown: shown_value(cx, self.path),
            is_set: set.is_some(),
            field: self,
        };
        // An id of its own keeps the keyboard's focus here when a problem appears above it.
        let scope = ui.scope_builder(egui::UiBuilder::new().scope_id(input.id), |ui| {
            let visuals = ui.visuals_mut();
            let origin = cx.document.origin(input.field.path);
            if !input.is_set || origin == Origin::Inherited {
                visuals.widgets.inactive.fg_stroke.color = cx.palette.weak;
            }
            let is_own = matches!(origin, Origin::Own | Origin::Overridden);
            if is_own && cx.document.base().is_some() {
                visuals.widgets.inactive.bg_stroke.color = cx.palette.accent;
                visuals.widgets.inactive.weak_bg_fill = cx.palette.accent_wash;
            }
            if let Some(worst) = cx
                .problems_under(input.field.path)
                .map(|found| found.severity())
                .max()
            {
                visuals.widgets.inactive.bg_stroke.color = cx.palette.severity(worst);
            }
            input.show(ui)
        });
        scope.inner
    }
}
