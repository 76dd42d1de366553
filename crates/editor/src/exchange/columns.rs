//! The table of a sheet's columns, with a picker for what each is read as.

use egui::{ComboBox, RichText, ScrollArea, Ui};
use sandtable_exchange::{Foreign, Role, SheetField, fields};

use super::draft::Draft;
use crate::ViewContext;
use crate::widgets::{caption, cell, one_line, sentence};

/// The most of the dialog's height that the table takes.
const SHARE: f32 = 0.55;

pub(super) fn show(ui: &mut Ui, draft: &mut Draft, cx: &ViewContext<'_>) {
    let (Some(Ok(Foreign::Sheet(sheet))), Some(roles)) = (&draft.file, &mut draft.options.roles)
    else {
        return;
    };
    let fields = cx.system().map(fields).unwrap_or_default();
    let third = (ui.available_width() - 40.0) / 3.0;
    ui.horizontal(|ui| {
        for heading in ["Column", "First value", "Read as"] {
            cell(ui, third, |ui| caption(ui, heading));
        }
    });
    let area = ScrollArea::vertical()
        .id_salt("columns")
        .auto_shrink([false, true]);
    area.max_height(ui.available_height() * SHARE)
        .show(ui, |ui| {
            for (column, header) in sheet.headers().iter().enumerate().take(roles.len()) {
                ui.horizontal(|ui| {
                    let first = sheet.values(column).next().unwrap_or_default();
                    cell(ui, third, |ui| one_line(ui, header));
                    cell(ui, third, |ui| one_line(ui, RichText::new(first).weak()));
                    if let Some(role) = pick_role(ui, header, &roles[column], roles, &fields, third)
                    {
                        give(roles, column, role);
                    }
                });
            }
        });
    ui.add_space(10.0);
}

fn pick_role(
    ui: &mut Ui,
    header: &str,
    now: &Role,
    roles: &[Role],
    fields: &[SheetField],
    width: f32,
) -> Option<Role> {
    let text = |role: &Role| sentence(&role.to_string().replace(['_', '.'], " "));
    let shown = RichText::new(text(now));
    let shown = if now.is_used() { shown } else { shown.weak() };
    let mut picked = None;
    let picker = ComboBox::from_id_salt(header)
        .selected_text(shown)
        .width(width)
        .height(360.0);
    let picker = picker.truncate().show_ui(ui, |ui| {
        let levels = (0..=Role::level_columns(roles).len()).map(Role::Level);
        let [name, side, others @ ..] = Role::STRUCTURAL;
        let structural = [Role::Unused, name, side]
            .into_iter()
            .chain(levels)
            .chain(others);
        let structural = structural.map(|role| (role.clone(), role.description()));
        let field = |field: &SheetField| (Role::Field(field.name.clone()), field.description());
        for (role, meaning) in structural.chain(fields.iter().map(field)) {
            let row = ui.selectable_label(role == *now, text(&role));
            if row.on_hover_text(meaning).clicked() {
                picked = Some(role);
            }
        }
    });
    picker.response.accessible_name(format!("Read {header} as"));
    picked
}

/// Gives a column a role, and takes that from any other. A level goes in among the rest instead.
fn give(roles: &mut [Role], column: usize, role: Role) {
    roles[column] = Role::Unused;
    let mut levels = Role::level_columns(roles);
    if let Role::Level(level) = role {
        levels.insert(level.min(levels.len()), column);
    } else {
        for other in roles.iter_mut().filter(|other| **other == role) {
            *other = Role::Unused;
        }
        roles[column] = role;
    }
    for (level, column) in levels.into_iter().enumerate() {
        roles[column] = Role::Level(level);
    }
}
