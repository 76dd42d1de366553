//! Which parts of a sheet are read, and what its blank cells mean.

use egui::{ComboBox, PopupCloseBehavior, Ui};
use sandtable_exchange::{Choice, Foreign};

use super::draft::Draft;

pub(super) fn show(ui: &mut Ui, draft: &mut Draft) {
    if !matches!(draft.file, Some(Ok(Foreign::Sheet(_)))) {
        return;
    }
    let choices = draft.import().map(|import| &import.report.choices);
    let is_filled = choices.is_some_and(|choices| choices.contains(&Choice::NotOutline));
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut draft.options.clear_blanks, "Blank cells clear keys")
            .on_hover_text("Otherwise a blank cell leaves what the scenario has.");
        let mut is_outline = draft.options.outline.unwrap_or(is_filled);
        let outline = ui.checkbox(&mut is_outline, "Outline");
        let meaning = "A formation is written once, and the blank cells below it are in it too.";
        if outline.on_hover_text(meaning).changed() {
            draft.options.outline = Some(is_outline);
        }
        let (hidden, text) = (&mut draft.options.hidden, "Read hidden rows and columns");
        if !draft.tabs.is_empty() && ui.checkbox(hidden, text).changed() {
            draft.read();
        }
    });
    ui.add_space(6.0);
}

/// A picker for any number of a workbook's sheets, in a row that runs from the right.
pub(super) fn tabs(ui: &mut Ui, draft: &mut Draft) {
    let mut chosen = draft.options.sheets.clone();
    if chosen.is_empty() {
        let read = draft.tabs.iter().filter(|tab| tab.is_read);
        chosen.extend(read.map(|tab| tab.name.clone()));
    }
    let mut has_changed = false;
    let picker = ComboBox::from_id_salt("sheets")
        .selected_text(chosen.join(", "))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picker = picker.width(190.0).truncate().show_ui(ui, |ui| {
        for tab in &draft.tabs {
            let mut is_chosen = chosen.contains(&tab.name);
            let mark = if tab.is_hidden { " (hidden)" } else { "" };
            let text = format!("{}{mark}", tab.name);
            if ui.checkbox(&mut is_chosen, text).changed() {
                chosen.retain(|name| *name != tab.name);
                chosen.extend(is_chosen.then(|| tab.name.clone()));
                has_changed = true;
            }
        }
    });
    picker.response.accessible_name("Sheets to read");
    ui.label("Sheets");
    if has_changed {
        draft.options.sheets = chosen;
        draft.read();
    }
}
