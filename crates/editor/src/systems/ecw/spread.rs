//! How the dice of variable movement spread a unit's allowance.

use std::collections::BTreeMap;

use egui::{Align2, FontId, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_model::systems::ecw::{Cm, Ecw};
use sandtable_model::{Linked, Tenths};

use crate::ViewContext;

/// Each allowance that the dice can give, least first, with the throws that give it.
pub(super) fn spread(scenario: &Linked<Ecw>, allowance: Cm) -> Vec<(Cm, u32)> {
    let faces = &scenario.rules.average_die;
    let mut throws: BTreeMap<i16, u32> = BTreeMap::new();
    for (&red, &green) in faces
        .iter()
        .flat_map(|red| faces.iter().map(move |green| (red, green)))
    {
        *throws.entry(i16::from(green) - i16::from(red)).or_default() += 1;
    }
    let changed = |change: i16| Cm((allowance.0 + f64::from(change)).max(0.0));
    throws
        .into_iter()
        .map(|(change, count)| (changed(change), count))
        .collect()
}

pub(super) fn show_spread(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    scenario: &Linked<Ecw>,
    spread: &[(Cm, u32)],
) {
    let all: u32 = spread.iter().map(|(_, throws)| throws).sum();
    let is_on = scenario.rules.variable_movement;
    ui.add_space(4.0);
    ui.weak(match is_on {
        true => format!("The allowance in cm, by its throws out of {all}."),
        false => format!("With variable movement, the allowance would be, in {all} throws:"),
    });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::hover());
    let words: Vec<String> = spread
        .iter()
        .map(|(cm, throws)| format!("{cm} in {throws}"))
        .collect();
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, words.join(", ")));
    let most = spread.iter().map(|&(_, throws)| throws).max().unwrap_or(1) as f32;
    let width = rect.width() / spread.len().max(1) as f32;
    let color = if is_on {
        cx.palette.accent
    } else {
        cx.palette.line
    };
    for (place, &(allowance, throws)) in spread.iter().enumerate() {
        let (middle, floor) = (
            rect.left() + width * (place as f32 + 0.5),
            rect.bottom() - 15.0,
        );
        let top = floor - 42.0 * throws as f32 / most;
        let bar = Rect::from_x_y_ranges(middle - width * 0.4..=middle + width * 0.4, top..=floor);
        let font = FontId::proportional(11.0);
        ui.painter().rect_filled(bar, 2, color);
        ui.painter().text(
            pos2(middle, top),
            Align2::CENTER_BOTTOM,
            throws,
            font.clone(),
            cx.palette.weak,
        );
        ui.painter().text(
            pos2(middle, floor + 1.0),
            Align2::CENTER_TOP,
            Tenths(allowance.0),
            font,
            cx.palette.text,
        );
    }
}
