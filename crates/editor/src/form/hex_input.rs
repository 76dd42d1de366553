//! The box for a hex on a map that has printed numbers.

use egui::{Id, Key, Response, RichText, TextEdit, Ui, vec2};
use sandtable_model::Hex;
use sandtable_model::board::HexNumbers;
use serde::Deserialize;
use serde_json::{Value, json};

/// Draws it. When it is left with other text, gives the new value or a sentence that says why there
/// is none. Nothing is given sooner, since 120 is another hex on the way to 1204.
pub(super) fn show(
    ui: &mut Ui,
    id: Id,
    numbers: HexNumbers,
    shown: &Value,
    width: f32,
) -> (Response, Option<Result<Value, String>>) {
    let written = match (Hex::deserialize(shown), shown) {
        (Ok(hex), _) => numbers.describe(hex),
        (_, Value::Null) => String::new(),
        (_, Value::String(text)) => text.clone(),
        (_, other) => other.to_string(),
    };
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = typed.unwrap_or_else(|| written.clone());
    let is_wrong = read(numbers, &text).is_err();
    let edit = TextEdit::singleline(&mut text)
        .hint_text(RichText::new("hex").italics())
        .text_color_opt(is_wrong.then(|| ui.visuals().error_fg_color))
        .desired_width(width - 10.0)
        .margin(vec2(5.0, 3.0));
    let response = ui.add(edit);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return (response, None);
    }
    let is_left = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (
        response,
        (is_left && text != written).then(|| read(numbers, &text)),
    )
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
