//! One input for one value: the widget for each kind of value, and the edits that it makes.

use std::fs;
use std::path::PathBuf;

use egui::color_picker::{Alpha, color_picker_color32};
use egui::{
    Color32, ComboBox, DragValue, Id, Popup, PopupCloseBehavior, Response, RichText, TextEdit, Ui,
    vec2,
};
use sandtable_document::{Edit, Origin};
use sandtable_draw::Picture;
use sandtable_model::board::HexNumbers;
use sandtable_model::paths::MAP;
use sandtable_model::{Field, FieldKind, KeyPath, PositionKind, TextKind, id_from_name};
use serde_json::Value;

use super::blank::blank;
use super::changing::changes;
use super::fallback::shown_value;
use super::hex_input;
use super::row::search_box;
use super::words::{accessible_name, label, last_name, plain_words, singular, suffix};
use crate::{Command, FileRequest, ViewContext};

const UNSET: &str = "–";
/// A picker with more choices than this has a search box, and lists no more than this at once.
const CHOICES_LISTED: usize = 40;

/// The input for a number, switch, choice, reference, colour, position or text, with no label.
/// A value that no file sets is shown faintly.
#[must_use = "an input does nothing until it is shown"]
pub(crate) struct Input<'a> {
    path: &'a KeyPath,
    also: &'a dyn Fn() -> Vec<KeyPath>,
    /// The key that its value is for, if it is a part of a sentence.
    key: Option<&'a KeyPath>,
    name: Option<String>,
    width: Option<f32>,
}

impl<'a> Input<'a> {
    /// The input for the value at `path`, which need not exist yet.
    pub(crate) fn new(path: &'a KeyPath) -> Self {
        Self {
            path,
            also: &Vec::new,
            key: None,
            name: None,
            width: None,
        }
    }

    /// Writes each change to these paths too, in the same step. They are listed only then.
    pub(crate) fn also(mut self, paths: &'a dyn Fn() -> Vec<KeyPath>) -> Self {
        self.also = paths;
        self
    }

    /// Makes it a part of a sentence, which cannot be cleared, and whose value is one for `key`.
    pub(super) fn in_sentence(mut self, key: &'a KeyPath) -> Self {
        self.key = Some(key);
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
    pub(crate) fn show(mut self, ui: &mut Ui, cx: &ViewContext<'_>) -> Response {
        let mut widget = Widget {
            cx,
            field: cx.field(self.key.unwrap_or(self.path)),
            id: ui.scope_id().with(self.path),
            name: self
                .name
                .take()
                .unwrap_or_else(|| accessible_name(self.path)),
            shown: shown_value(cx, self.path),
            is_set: cx.get(self.path).is_some(),
            input: self,
        };
        // An id of its own keeps the keyboard's focus here when a problem appears above it.
        let scope = ui.scope_builder(egui::UiBuilder::new().scope_id(widget.id), |ui| {
            let visuals = ui.visuals_mut();
            let origin = cx.document.origin(widget.input.path);
            if !widget.is_set || origin == Origin::Inherited {
                visuals.widgets.inactive.fg_stroke.color = cx.palette.weak;
            }
            let is_own = matches!(origin, Origin::Own | Origin::Overridden);
            if is_own && cx.document.is_mod() {
                visuals.widgets.inactive.bg_stroke.color = cx.palette.accent;
                visuals.widgets.inactive.weak_bg_fill = cx.palette.accent_wash;
            }
            if let Some(worst) = cx.worst_under(widget.input.path) {
                visuals.widgets.inactive.bg_stroke.color = cx.palette.severity(worst);
            }
            let response = match is_place(widget.input.path, widget.field) {
                true => widget.place(ui),
                false => widget.show(ui),
            };
            if ui
                .data_mut(|data| data.remove_temp::<bool>(next_id(widget.input.path)))
                .is_some()
            {
                response.request_focus();
            }
            response
        });
        scope.inner
    }
}

fn next_id(path: &KeyPath) -> Id {
    Id::unique(("typed next", path))
}

/// Gives the keyboard to the input for a path, as soon as that is shown.
pub(crate) fn type_next_in(egui: &egui::Context, path: &KeyPath) {
    egui.data_mut(|data| data.insert_temp(next_id(path), true));
}

/// Whether a value is a place that can be picked on the map. A size is written as a point too.
fn is_place(path: &KeyPath, field: &Field) -> bool {
    field.position.is_some() && !MAP.size.holds(path) && !MAP.geography.holds(path)
}

/// An input while it is being drawn.
struct Widget<'a> {
    input: Input<'a>,
    cx: &'a ViewContext<'a>,
    field: &'a Field,
    id: Id,
    name: String,
    shown: &'a Value,
    is_set: bool,
}

impl Widget<'_> {
    /// A position, with the button that picks it on the map. Until it has a value, that is all.
    fn place(&mut self, ui: &mut Ui) -> Response {
        self.input.width = Some(self.width(ui, 190.0) - 28.0);
        let row = ui.horizontal(|ui| {
            let input = (!self.shown.is_null()).then(|| self.show(ui));
            let text = if input.is_some() {
                "◎"
            } else {
                "◎ On the map…"
            };
            let button = ui
                .button(text)
                .accessible_name(format!("Pick {} on the map", self.name));
            if button.clicked() {
                self.cx.send(Command::Pick(self.input.path.clone()));
            }
            input.unwrap_or(button.on_hover_text("Pick it on the map"))
        });
        row.inner
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let is_hex = self.field.position == Some(PositionKind::Hex);
        let numbers = self.cx.document.hex_numbers().filter(|_| is_hex);
        if let Some(numbers) = numbers.filter(HexNumbers::are_printed) {
            return self.hex(ui, numbers);
        }
        match self.field.kind {
            FieldKind::Switch => self.switch(ui),
            FieldKind::Number => self.number(ui),
            FieldKind::Numbers(count) => self.numbers(ui, count),
            FieldKind::Choice | FieldKind::Reference => self.choice(ui),
            FieldKind::Color => self.color(ui),
            FieldKind::Asset => self.asset(ui),
            FieldKind::Text(_) | FieldKind::Unknown => self.text(ui, self.width(ui, 420.0)),
            FieldKind::List
            | FieldKind::Table
            | FieldKind::Entries
            | FieldKind::Overrides
            | FieldKind::ResultsTable => ui.weak("…"),
        }
    }

    fn can_be_cleared(&self) -> bool {
        !self.field.is_required && self.input.key.is_none()
    }

    fn width(&self, ui: &Ui, most: f32) -> f32 {
        self.input
            .width
            .unwrap_or(ui.available_width().clamp(40.0, most))
    }

    /// `null` removes the value.
    fn edits(&self, value: Value) -> impl Iterator<Item = Edit> {
        let paths = [self.input.path.clone()]
            .into_iter()
            .chain((self.input.also)());
        paths.flat_map(move |path| changes(self.cx, &path, value.clone()))
    }

    fn label(&self) -> String {
        format!("Change “{}”", label(last_name(self.input.path)))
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
        let (mut text, hint) = match self.field.kind {
            _ if self.is_set => (written, String::new()),
            FieldKind::Text(TextKind::Date) => (String::new(), "year-month-day".to_owned()),
            FieldKind::Text(TextKind::Clock) => (String::new(), "hours:minutes".to_owned()),
            _ => (
                String::new(),
                self.shown.as_str().unwrap_or_default().to_owned(),
            ),
        };
        let is_prose = matches!(
            self.field.kind,
            FieldKind::Text(TextKind::Prose | TextKind::Markdown)
        ) || text.contains('\n');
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
            let path = self.input.path;
            let is_cleared = text.is_empty()
                && self.can_be_cleared()
                && self.cx.document.inherited(path).is_none();
            self.set(if is_cleared { Value::Null } else { text.into() });
        }
        response
    }

    fn number(&self, ui: &mut Ui) -> Response {
        let (unit, width) = (self.field.unit.as_deref(), self.input.width.unwrap_or(92.0));
        let (response, new) = number(ui, self.field, self.shown, unit, width);
        if let Some(new) = new {
            self.set(new.into());
        }
        response.accessible_name(&self.name)
    }

    fn numbers(&self, ui: &mut Ui, count: usize) -> Response {
        let items = self.field.member();
        let unit = self.field.unit.as_deref().or(items.unit.as_deref());
        let table_unit = self.cx.merged()[MAP.unit]
            .as_str()
            .filter(|_| self.field.position == Some(PositionKind::Point));
        let width = (self.width(ui, 190.0) + ui.spacing().item_spacing.x) / count as f32
            - ui.spacing().item_spacing.x;
        let table_unit = table_unit.map(|unit| {
            if unit == "yards" && width < 90.0 {
                "yd"
            } else {
                unit
            }
        });
        let row = ui.horizontal(|ui| {
            for index in 0..count {
                let (response, new) =
                    number(ui, items, &self.shown[index], table_unit.or(unit), width);
                response.accessible_name(format!("{} {}", self.name, index + 1));
                if let Some(new) = new {
                    let part = |at: usize| match self.shown.get(at) {
                        _ if at == index => new.into(),
                        Some(old) => old.clone(),
                        None => blank(self.cx, items),
                    };
                    self.set((0..count).map(part).collect());
                }
            }
        });
        row.response
    }

    fn hex(&self, ui: &mut Ui, numbers: HexNumbers) -> Response {
        let width = self.width(ui, 92.0);
        let (response, outcome) = hex_input::show(ui, self.id, numbers, self.shown, width);
        if let Some(value) =
            (outcome.value).filter(|value| !(value.is_null() && self.field.is_required))
        {
            self.set(value);
        }
        if let Some(refusal) = outcome.refusal {
            self.cx.notify(refusal);
        }
        response.accessible_name(&self.name)
    }

    fn choice(&self, ui: &mut Ui) -> Response {
        let table = self.field.refers_to.as_ref();
        let entries = table.and_then(|table| self.cx.get(table)?.as_object());
        let text = |value: &Value| match value {
            Value::Null => UNSET.to_owned(),
            value => plain_words(self.cx, self.field, value),
        };
        let width = self.width(ui, 190.0);
        let picker = ComboBox::from_id_salt("choice")
            .selected_text(text(self.shown))
            .width(width)
            .truncate();
        let picker = picker.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = |ui: &mut Ui| {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = self.cx.palette.text;
            let words = self.field.choices.iter().map(|choice| &*choice.word);
            let ids = entries.into_iter().flatten().map(|(id, _)| &**id);
            let mut choices: Vec<_> = words.chain(ids).map(Value::from).enumerate().collect();
            if let Some(table) = table.filter(|_| choices.is_empty()) {
                ui.weak(format!("There is no {} yet.", singular(table)));
            }
            if choices.len() > CHOICES_LISTED {
                let search = search_box(ui, self.id);
                choices.retain(|(_, choice)| text(choice).to_lowercase().contains(&search));
                choices.truncate(CHOICES_LISTED);
            }
            let none = (self.is_set && self.can_be_cleared()).then_some((usize::MAX, Value::Null));
            let typed = typed_in_list(ui, self.id);
            let is_typed =
                |choice: &Value| !typed.is_empty() && text(choice).to_lowercase().contains(&typed);
            let meant = choices
                .iter()
                .find(|(_, choice)| is_typed(choice))
                .map(|&(index, _)| index);
            for (index, choice) in none.into_iter().chain(choices) {
                let mut row =
                    ui.selectable_label(self.is_set && *self.shown == choice, text(&choice));
                let word = self.field.choices.get(index);
                if let Some(description) = word.and_then(|word| word.description.as_ref()) {
                    row = row.on_hover_text(description);
                }
                if meant == Some(index) {
                    row = row.highlight();
                    row.scroll_to_me(None);
                }
                if row.clicked()
                    || meant == Some(index) && ui.input(|input| input.key_pressed(egui::Key::Enter))
                {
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

    fn color(&self, ui: &mut Ui) -> Response {
        let known = self
            .shown
            .as_str()
            .and_then(|hex| Color32::from_hex(hex).ok());
        let row = ui.horizontal(|ui| {
            let swatch = egui::Button::new("")
                .fill(known.unwrap_or(Color32::TRANSPARENT))
                .min_size(vec2(28.0, 22.0));
            let swatch = ui
                .add(swatch)
                .accessible_name(format!("Pick {}", self.name));
            Popup::menu(&swatch)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    ui.spacing_mut().slider_width = 220.0;
                    let mut color = known.unwrap_or(Color32::GRAY);
                    if color_picker_color32(ui, &mut color, Alpha::Opaque) {
                        let [red, green, blue, _] = color.to_array();
                        self.set(format!("#{red:02x}{green:02x}{blue:02x}").into());
                    }
                });
            self.text(ui, (self.width(ui, 126.0) - 34.0).max(56.0))
        });
        row.inner
    }

    fn asset(&self, ui: &mut Ui) -> Response {
        let button = egui::Button::new(
            self.shown
                .as_str()
                .filter(|name| !name.is_empty())
                .unwrap_or("Choose an image…"),
        );
        let response = ui.add(button.truncate()).accessible_name(&self.name);
        let Some(path) = choose_image(&response, self.cx, "Choose an image") else {
            return response;
        };
        match fs::read(&path) {
            Ok(bytes) => {
                let [stem, extension] = [path.file_stem(), path.extension()]
                    .map(|part| part.unwrap_or_default().to_string_lossy());
                let extension = id_from_name(&extension);
                let file = (self.cx.document).name_for_picture(&stem, &extension, &bytes);
                self.cx.edit(
                    "Add image",
                    self.edits(file.clone().into())
                        .chain([Edit::File(file, bytes.into())]),
                );
            }
            Err(error) => self.cx.fail(
                "The image was not added",
                format!("cannot read `{}`: {error}", path.display()),
            ),
        }
        response
    }
}

/// The image that the user picks after pressing a button.
pub(crate) fn choose_image(
    button: &Response,
    cx: &ViewContext<'_>,
    title: &str,
) -> Option<PathBuf> {
    cx.choose(
        &button.ctx,
        button.clicked(),
        &FileRequest::existing(title, &[("Images", &Picture::EXTENSIONS)]),
    )
}

/// An input for a number, and the new number if the user changed it.
fn number(
    ui: &mut Ui,
    field: &Field,
    shown: &Value,
    unit: Option<&str>,
    width: f32,
) -> (Response, Option<f64>) {
    let is_whole = field.is_whole;
    let range = field.least.unwrap_or(-1e9)..=field.most.unwrap_or(1e9);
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
        let number = text.trim().replace(',', ".").parse::<f64>();
        number.ok().filter(|number| number.is_finite())
    });
    input = input.custom_formatter(move |number, _| match old {
        Some(_) => number.to_string(),
        None => UNSET.to_owned(),
    });
    if let Some((unit, old)) = unit.zip(old) {
        input = input.suffix(suffix(unit, old));
    }
    let response = ui.add(input.min_size(vec2(width, ui.spacing().interact_size.y)));
    (response, new.filter(|&new| Some(new) != old))
}

/// The letters that have been typed, in lower case, since the list of the input `id` was opened.
fn typed_in_list(ui: &Ui, id: egui::Id) -> String {
    let (id, now) = (id.with("typed"), ui.cumulative_pass_nr());
    let earlier = ui.data(|data| data.get_temp::<(u64, String)>(id));
    let mut typed = earlier
        .filter(|(pass, _)| pass + 1 >= now)
        .unwrap_or_default()
        .1;
    for event in ui.input(|input| input.events.clone()) {
        match event {
            egui::Event::Text(text) => typed += &text.to_lowercase(),
            egui::Event::Key {
                key: egui::Key::Backspace,
                pressed: true,
                ..
            } => _ = typed.pop(),
            _ => {}
        }
    }
    ui.data_mut(|data| data.insert_temp(id, (now, typed.clone())));
    typed
}
