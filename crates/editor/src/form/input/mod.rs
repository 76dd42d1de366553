//! The widget for each kind of value, and the edits that it makes.

mod choice;
mod looks;
mod number;

use egui::{Id, Response, RichText, TextEdit, Ui, vec2};
use sandtable_document::Edit;
use serde_json::Value;

use super::Field;
use super::kind::{Kind, is_required};
use super::words::last_name;
use crate::ViewContext;

const UNSET: &str = "–";

/// A field while it is being drawn.
pub(super) struct Input<'a> {
    pub field: Field<'a>,
    pub cx: &'a ViewContext<'a>,
    pub schema: &'a Value,
    pub id: Id,
    pub name: String,
    pub shown: &'a Value,
    pub is_set: bool,
}

impl Input<'_> {
    pub(super) fn show(&self, ui: &mut Ui) -> Response {
        match Kind::of(self.schema) {
            Kind::Switch => self.switch(ui),
            Kind::Number => self.number(ui),
            Kind::Numbers(count) => self.numbers(ui, count),
            Kind::Choice => self.choice(ui),
            Kind::Color => self.color(ui),
            Kind::Asset => self.asset(ui),
            Kind::Text => self.text(ui, self.width(ui, 420.0)),
            Kind::List | Kind::Table | Kind::Entries | Kind::ResultsTable => ui.weak("…"),
        }
    }

    fn width(&self, ui: &Ui, most: f32) -> f32 {
        self.field
            .width
            .unwrap_or(ui.available_width().clamp(40.0, most))
    }

    /// `null` removes the value.
    fn edits(&self, value: Value) -> impl Iterator<Item = Edit> {
        let paths = [self.field.path.clone()]
            .into_iter()
            .chain((self.field.also)());
        paths.map(move |path| Edit::Set(path, value.clone()))
    }

    fn label(&self) -> String {
        format!("Change {}", last_name(self.field.path).replace('_', " "))
    }

    fn set(&self, value: Value) {
        self.cx
            .edit_in_gesture(self.id, self.label(), self.edits(value));
    }

    fn switch(&self, ui: &mut Ui) -> Response {
        let mut is_on = self.shown == true;
        ui.visuals_mut().widgets.inactive.bg_fill = self.cx.palette.card;
        let response = ui.checkbox(&mut is_on, "").accessible_name(&self.name);
        if response.changed() {
            self.cx.edit(self.label(), self.edits(is_on.into()));
        }
        response
    }

    fn text(&self, ui: &mut Ui, width: f32) -> Response {
        let written = self
            .shown
            .as_str()
            .map_or_else(|| self.shown.to_string(), str::to_owned);
        let (mut text, hint) = match self.schema["format"].as_str() {
            _ if self.is_set => (written, String::new()),
            Some("date") => (String::new(), "year-month-day".to_owned()),
            _ => (
                String::new(),
                self.shown.as_str().unwrap_or_default().to_owned(),
            ),
        };
        let is_prose = self.schema["format"] == "multiline" || text.contains('\n');
        let edit = if is_prose {
            TextEdit::multiline(&mut text).desired_rows(3)
        } else {
            TextEdit::singleline(&mut text)
        };
        let edit = edit
            .hint_text(RichText::new(hint).italics())
            .desired_width(width)
            .margin(vec2(5.0, 3.0));
        let response = ui.add(edit).accessible_name(&self.name);
        if response.changed() {
            let path = self.field.path;
            let is_cleared = text.is_empty()
                && !is_required(self.cx, path)
                && self.cx.document.inherited(path).is_none();
            self.set(if is_cleared { Value::Null } else { text.into() });
        }
        response
    }
}
