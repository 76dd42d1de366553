//! The cards laid out, each with its copies and its chance of being in an opening hand.

use egui::{Label, Response, RichText, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use sandtable_draw::fate_card;
use sandtable_model::Linked;
use sandtable_model::paths::{CARD, DECK};
use sandtable_model::systems::twtud::{Card, CardIx, Twtud};

use crate::form::Input;
use crate::map::paint;
use crate::theme::Palette;
use crate::{ViewContext, widgets};

const WIDTH: f32 = 152.0;
const GAP: f32 = 14.0;

pub(super) fn show(ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Twtud>) {
    let deck = &scenario.rules.deck;
    if deck.cards.is_empty() {
        return widgets::empty_state(ui, "The deck is empty", "Name a card above, and add it.");
    }
    widgets::caption(
        ui,
        "Cards, with the chance that each side is dealt at least one",
    );
    let across = (((ui.available_width() + GAP) / (WIDTH + GAP)) as usize).max(1);
    for row in deck.cards.keys().collect::<Vec<_>>().chunks(across) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for &card in row {
                ui.vertical(|ui| show_card(ui, cx, scenario, card));
            }
        });
        ui.add_space(GAP / 2.0);
    }
}

/// A card's face, `width` points wide.
pub(super) fn face(ui: &mut Ui, card: &Card, scenario: &Linked<Twtud>, width: f32) -> Response {
    let drawing = fate_card(card, &scenario.world, width.into());
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, drawing.size.y as f32), Sense::click());
    if ui.is_rect_visible(rect) {
        paint(ui.painter(), rect.min, &drawing);
        ui.painter()
            .rect_stroke(rect, 3, (1.0, Palette::of(ui).line), StrokeKind::Middle);
    }
    response.on_hover_text(format!("{}\n{}", card.name, card.describe(&scenario.world)))
}

fn show_card(ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Twtud>, index: CardIx) {
    let deck = &scenario.rules.deck;
    let card = &deck.cards[index];
    let path = DECK.cards.key(&card.id);
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
    let (response, is_selected) = (
        face(ui, card, scenario, WIDTH),
        cx.selection.contains(&path),
    );
    response
        .widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_selected, &card.name));
    let worst = cx.worst_under(&path);
    if let Some(color) = worst
        .map(|worst| cx.palette.severity(worst))
        .or(is_selected.then_some(cx.palette.accent))
    {
        ui.painter()
            .rect_stroke(response.rect, 4, (3.0, color), StrokeKind::Outside);
    }
    if response.clicked() {
        cx.select([path.clone()]);
    }
    ui.add_space(3.0);
    Input::new(&path.key(CARD.copies))
        .width(WIDTH)
        .name(format!("Copies of {}", card.name))
        .show(ui, cx);
    for (side, listed) in scenario.world.sides.iter_enumerated() {
        let chance = 100.0 * deck.chance_in_hand(index, scenario.rules.opening_hand(side));
        let line = RichText::new(format!("{chance:.1}%  {}", listed.name)).size(11.5);
        let line = if card.sides.contains(&side) {
            line
        } else {
            line.weak().strikethrough()
        };
        ui.add(Label::new(line).truncate());
    }
}
