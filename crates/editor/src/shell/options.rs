//! The menu of the scenario's own options, and the sign of those that are chosen.

use egui::Ui;
use sandtable_model::paths::{OPTION, SCENARIO};

use crate::widgets::{badge, counted};
use crate::{Command, ViewContext};

/// The most letters of an option's name that the menu bar has room for.
const LONGEST_NAME: usize = 40;

/// A scenario with no options has no menu.
pub(super) fn menu(ui: &mut Ui, cx: &ViewContext<'_>) {
    let offered = Vec::from_iter(cx.entries(&SCENARIO.options.path()));
    if offered.is_empty() {
        return;
    }
    let name = |id: &str| {
        let name = cx.merged()[SCENARIO.options][id][OPTION.name].as_str();
        name.unwrap_or(id).to_owned()
    };
    let menu = ui.menu_button("Options", |ui| {
        ui.set_min_width(240.0);
        for (id, option) in offered {
            let mut choice = ui.checkbox(&mut cx.options.contains(id), name(id));
            if let Some(description) = option[OPTION.description].as_str() {
                choice = choice.on_hover_text(description);
            }
            if choice.clicked() {
                cx.send(Command::ToggleOption(id.clone()));
            }
        }
        ui.separator();
        ui.weak("For previews, balance runs and exports.");
        ui.weak("The choice is not saved.");
    });
    menu.response.accessible_name("Options menu");

    let chosen = Vec::from_iter(cx.options.iter().map(|id| name(id)));
    let sign = match &chosen[..] {
        [] => return,
        [only] if only.chars().count() <= LONGEST_NAME => format!("with {only}"),
        all => format!("with {}", counted(all.len(), "option")),
    };
    badge(ui, &sign, cx.palette.accent).on_hover_text(chosen.join("\n"));
}
