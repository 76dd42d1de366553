//! One row of the tree: its arrow, picture, name and note.

use std::collections::BTreeSet;

use egui::{Align2, FontId, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_draw::{Counter, Detail, Drawing, Rgba, rectangle};
use sandtable_model::{KeyPath, Point, World};

use super::roster::{Node, Row};
use crate::map::paint;
use crate::{ViewContext, theme, widgets};

pub(super) const ROW_HEIGHT: f32 = 22.0;
const INDENT: f32 = 11.0;

/// Draws a row. A click on its arrow changes what is `closed`.
pub(super) fn show(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    world: &World,
    row: &Row,
    closed: &mut BTreeSet<KeyPath>,
) -> Response {
    let (path, title, palette) = (row.path(world), row.name(world), cx.palette);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(&path), Sense::click_and_drag());
    let is_selected = cx.selection.contains(&path);
    response.widget_info(|| WidgetInfo::selected(egui::Role::TreeItem, true, is_selected, title));
    if is_selected || response.hovered() {
        let wash = palette
            .accent_wash
            .gamma_multiply(if is_selected { 1.0 } else { 0.45 });
        ui.painter().rect_filled(rect, 3, wash);
    }
    let left = rect.left() + INDENT * row.depth as f32;
    let sign = Rect::from_min_size(pos2(left, rect.top()), vec2(14.0, ROW_HEIGHT));
    let is_group = matches!(row.node, Node::Side(_) | Node::Formation(_));
    if is_group {
        let is_closed = closed.contains(&path);
        let toggle = ui.interact(sign, response.id.with("toggle"), Sense::click());
        let verb = if is_closed { "Expand" } else { "Collapse" };
        toggle.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Button, true, format!("{verb} {title}"))
        });
        let arrow = if is_closed { "▸" } else { "▾" };
        ui.painter().text(
            sign.center(),
            Align2::CENTER_CENTER,
            arrow,
            FontId::proportional(12.0),
            palette.weak,
        );
        if toggle.clicked() && !closed.remove(&path) {
            closed.insert(path.clone());
        }
    }
    let icon_left = if is_group { sign.right() } else { left + 3.0 };
    let (icon, icon_width) = icon(world, row.node);
    paint(ui.painter(), pos2(icon_left, rect.top()), &icon);

    let worst = cx.worst_under(&path);
    let (note, note_color) = match (worst, row.node) {
        (Some(worst), _) => (
            palette.mark(worst).text().to_owned(),
            palette.severity(worst),
        ),
        (_, Node::Unit(unit)) if world.units[unit].at.is_none() => {
            let turn = world.units[unit].arrives.map(|arrival| arrival.turn);
            (
                turn.map_or("off map".into(), |turn| {
                    turn.map_or("later".into(), |turn| format!("turn {turn}"))
                }),
                palette.house,
            )
        }
        (_, Node::Stray) => ("no place".to_owned(), palette.weak),
        (_, Node::Unit(_)) => (row.total.strength.to_string(), palette.weak),
        _ => (
            format!("{} · {}", row.total.units, row.total.strength),
            palette.weak,
        ),
    };
    let font = FontId::proportional(11.0);
    let note = ui.painter().text(
        rect.right_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        font,
        note_color,
    );
    let font = if is_group {
        theme::bold(12.0)
    } else {
        FontId::proportional(12.5)
    };
    let mut name = egui::text::LayoutJob::simple_singleline(title.to_owned(), font, palette.text);
    let name_left = icon_left + icon_width + 4.0;
    name.wrap = egui::text::TextWrapping::truncate_at_width(note.left() - name_left - 6.0);
    let name = ui.painter().layout_job(name);
    ui.painter().galley(
        pos2(name_left, rect.center().y - name.size().y / 2.0),
        name,
        palette.text,
    );
    response.on_hover_ui(|ui| {
        ui.label(title);
        if is_group {
            ui.weak(format!(
                "{}, strength {}",
                widgets::counted(row.total.units, "unit"),
                row.total.strength
            ));
        }
    })
}

/// A row's picture, and its width.
fn icon(world: &World, node: Node) -> (Drawing, f32) {
    let height = f64::from(ROW_HEIGHT);
    let mut drawing = Drawing::new(Point::new(height, height));
    let color = match node {
        Node::Unit(unit) => {
            let counter = Counter::of(world, unit);
            Counter::new(counter.color, counter.symbol).draw(
                &mut drawing,
                Point::new(9.0, height / 2.0),
                18.0,
                Detail::Screen,
            );
            return (drawing, 19.0);
        }
        Node::Side(side) => world.sides[side].color,
        Node::Formation(formation) => world.formations[formation].color,
        Node::Stray => return (drawing, 0.0),
    };
    drawing.polygon(
        rectangle(Point::new(0.0, 5.0), Point::new(4.0, height - 10.0)),
        sandtable_draw::Paint::fill(Rgba::from(color)),
    );
    (drawing, 4.0)
}
