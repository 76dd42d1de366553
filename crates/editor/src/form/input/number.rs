//! Inputs for a number, and for a few in a row.

use egui::{DragValue, Response, Ui, vec2};
use serde_json::Value;

use super::{Input, UNSET};
use crate::form::blank;
use crate::form::words::suffix;

impl Input<'_> {
    pub(super) fn number(&self, ui: &mut Ui) -> Response {
        let (unit, width) = (
            self.schema["x-unit"].as_str(),
            self.field.width.unwrap_or(92.0),
        );
        let (response, new) = number(ui, self.schema, self.shown, unit, width);
        if let Some(new) = new {
            self.set(new.into());
        }
        response.accessible_name(&self.name)
    }

    pub(super) fn numbers(&self, ui: &mut Ui, count: usize) -> Response {
        let items = &self.schema["items"];
        let unit = self.schema["x-unit"].as_str().or(items["x-unit"].as_str());
        let table_unit = self.cx.merged()["map"]["unit"]
            .as_str()
            .filter(|_| self.schema["x-position"] == "point");
        let width = (self.width(ui, 190.0) + ui.spacing().item_spacing.x) / count as f32
            - ui.spacing().item_spacing.x;
        let row = ui.horizontal(|ui| {
            for index in 0..count {
                let (response, new) =
                    number(ui, items, &self.shown[index], table_unit.or(unit), width);
                response.accessible_name(format!("{} {}", self.name, index + 1));
                if let Some(new) = new {
                    let old = |at: usize| {
                        self.shown
                            .get(at)
                            .cloned()
                            .unwrap_or_else(|| blank(self.cx, items))
                    };
                    self.set(
                        (0..count)
                            .map(|at| if at == index { new.into() } else { old(at) })
                            .collect(),
                    );
                }
            }
        });
        row.response
    }
}

/// An input for a number, and the new number if the user changed it.
fn number(
    ui: &mut Ui,
    schema: &Value,
    shown: &Value,
    unit: Option<&str>,
    width: f32,
) -> (Response, Option<f64>) {
    let is_whole = schema["type"] == "integer";
    let range =
        schema["minimum"].as_f64().unwrap_or(-1e9)..=schema["maximum"].as_f64().unwrap_or(1e9);
    let old = shown.as_f64();
    let start = old.unwrap_or(range.start().max(0.0));
    let mut new = None;
    let mut input = DragValue::from_get_set(|set| {
        new = set
            .map(|set| if is_whole { set.round() } else { set })
            .or(new);
        new.unwrap_or(start)
    });
    input = input
        .speed(if is_whole { 0.2 } else { 0.1 })
        .range(range)
        .clamp_existing_to_range(false);
    input = input.custom_parser(|text| {
        text.trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    });
    input = input.custom_formatter(move |number, _| {
        if old.is_some() {
            number.to_string()
        } else {
            UNSET.to_owned()
        }
    });
    if let Some((unit, old)) = unit.zip(old) {
        input = input.suffix(suffix(unit, old));
    }
    let response = ui.add(input.min_size(vec2(width, ui.spacing().interact_size.y)));
    (response, new.filter(|&new| Some(new) != old))
}
