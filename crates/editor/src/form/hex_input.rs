//! The box for a hex on a map that has printed numbers.

use egui::{Id, Key, Response, RichText, TextEdit, Ui, vec2};
use sandtable_model::Hex;
use sandtable_model::board::HexNumbers;
use serde::Deserialize;
use serde_json::{Value, json};

/// What is in the box while it has the keyboard, and the value that it had before that.
#[derive(Clone, Default)]
struct Typing {
    text: String,
    before: Value,
}

/// What the box asks for in one frame.
#[derive(Default)]
pub(super) struct Outcome {
    /// The hex that has been typed in full. Until there is one, the value is what it was before.
    pub(super) value: Option<Value>,
    /// Why the text that the box was left with is no hex.
    pub(super) refusal: Option<String>,
}

/// Draws it.
pub(super) fn show(
    ui: &mut Ui,
    id: Id,
    numbers: HexNumbers,
    shown: &Value,
    width: f32,
) -> (Response, Outcome) {
    let typing = ui.data_mut(|data| data.remove_temp::<Typing>(id));
    let Typing { mut text, before } = typing.unwrap_or_else(|| Typing {
        text: written(numbers, shown),
        before: shown.clone(),
    });
    let is_wrong = read(numbers, &text).is_err();
    let edit = TextEdit::singleline(&mut text)
        .hint_text(RichText::new("hex").italics())
        .text_color_opt(is_wrong.then(|| ui.visuals().error_fg_color))
        .desired_width(width - 10.0)
        .margin(vec2(5.0, 3.0));
    let response = ui.add(edit);
    let mut outcome = Outcome::default();
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
        outcome.value = Some(before.clone());
    } else if response.lost_focus() && text != written(numbers, &before) {
        let read = read(numbers, &text);
        (outcome.value, outcome.refusal) = (read.clone().ok(), read.err());
    } else if response.changed() {
        // 120 is another hex on the way to 1204.
        let is_whole =
            |hex: &Value| !hex.is_null() && text.trim().len() >= written(numbers, hex).len();
        let hex = read(numbers, &text).ok().filter(is_whole);
        outcome.value = Some(hex.unwrap_or_else(|| before.clone()));
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, Typing { text, before }));
    }
    outcome.value.take_if(|value| value == shown);
    (response, outcome)
}

fn written(numbers: HexNumbers, value: &Value) -> String {
    match (Hex::deserialize(value), value) {
        (Ok(hex), _) => numbers.describe(hex),
        (_, Value::Null) => String::new(),
        (_, Value::String(text)) => text.clone(),
        (_, other) => other.to_string(),
    }
}

/// A printed number, a pair in brackets, or null for nothing.
fn read(numbers: HexNumbers, text: &str) -> Result<Value, String> {
    let text = text.trim();
    let pair = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    match pair.and_then(Hex::from_key) {
        Some(hex) => Ok(json!(hex)),
        None if text.is_empty() => Ok(Value::Null),
        None => (numbers.read(text).map(|hex| json!(hex)))
            .map_err(|refusal| format!("{text} {refusal}: {}.", refusal.help)),
    }
}
