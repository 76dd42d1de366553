//! The picker for one of some words, or for an entry of another table.

use egui::{ComboBox, PopupCloseBehavior, Response, Ui, vec2};
use serde_json::Value;

use super::{Input, UNSET};
use crate::form::kind::{is_required, referred_table};
use crate::form::name_of;
use crate::form::row::search_box;

/// A picker with more choices than this has a search box, and lists no more than this at once.
const CHOICES_LISTED: usize = 40;

impl Input<'_> {
    pub(super) fn choice(&self, ui: &mut Ui) -> Response {
        let entries =
            referred_table(self.schema, "x-ref").and_then(|table| self.cx.get(&table)?.as_object());
        let text = |value: &Value| match value.as_str() {
            Some(id) => entries
                .and_then(|entries| entries.get(id))
                .map_or(id, |entry| name_of(id, entry))
                .to_owned(),
            None if value.is_null() => UNSET.to_owned(),
            None => value.to_string(),
        };
        let width = self.width(ui, 190.0);
        let picker = ComboBox::from_id_salt("choice")
            .selected_text(text(self.shown))
            .width(width)
            .truncate();
        let picker = picker.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = |ui: &mut Ui| {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = self.cx.palette.text;
            let words = self.schema["enum"]
                .as_array()
                .into_iter()
                .flatten()
                .cloned();
            let ids = entries
                .into_iter()
                .flatten()
                .map(|(id, _)| Value::from(id.as_str()));
            let mut choices: Vec<_> = words.chain(ids).enumerate().collect();
            if choices.is_empty() {
                ui.weak(format!(
                    "Add one to {} first.",
                    self.schema["x-ref"].as_str().unwrap_or_default()
                ));
            }
            if choices.len() > CHOICES_LISTED {
                let search = search_box(ui, self.id);
                choices.retain(|(_, choice)| text(choice).to_lowercase().contains(&search));
                choices.truncate(CHOICES_LISTED);
            }
            let none = (self.is_set && !is_required(self.cx, self.field.path))
                .then_some((usize::MAX, Value::Null));
            for (index, choice) in none.into_iter().chain(choices) {
                let mut row =
                    ui.selectable_label(self.is_set && *self.shown == choice, text(&choice));
                if let Some(description) = self.schema["x-enum-descriptions"][index].as_str() {
                    row = row.on_hover_text(description);
                }
                if row.clicked() {
                    self.cx.edit(self.label(), self.edits(choice));
                    ui.close();
                }
            }
        };
        let shown = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
            picker.show_ui(ui, menu)
        });
        shown.inner.response.accessible_name(&self.name)
    }
}
