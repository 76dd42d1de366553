//! The cards laid out, each with its copies and its chance of being dealt, and sample opening hands.

use std::hash::{DefaultHasher, Hash, Hasher};

use egui::{Label, Response, RichText, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use sandtable_draw::fate_card;
use sandtable_model::Linked;
use sandtable_model::paths::{CARD, DECK};
use sandtable_model::systems::twtud::{Card, CardIx, Draw, Twtud};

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
fn face(ui: &mut Ui, card: &Card, scenario: &Linked<Twtud>, width: f32) -> Response {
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

/// Deals both hands from one deck. No game rests on it, so a hash is chance enough.
fn deal(scenario: &Linked<Twtud>, number: u64) -> Vec<Vec<CardIx>> {
    let deck = &scenario.rules.deck;
    let copies = deck
        .cards
        .iter_enumerated()
        .flat_map(|(index, card)| (0..card.copies).map(move |_| index));
    let mut pile: Vec<CardIx> = copies.collect();
    let mut chance = DefaultHasher::new();
    let mut draw = || {
        number.hash(&mut chance);
        let place = chance.finish().checked_rem(pile.len() as u64)? as usize;
        Some(if deck.draw == Draw::Deck {
            pile.swap_remove(place)
        } else {
            pile[place]
        })
    };
    let hand = |side| {
        (0..scenario.rules.opening_hand(side))
            .filter_map(|_| draw())
            .collect()
    };
    scenario.world.sides.keys().map(hand).collect()
}

pub(super) fn show_hands(ui: &mut Ui, scenario: &Linked<Twtud>, number: u64) {
    for (side, mut hand) in scenario.world.sides.iter().zip(deal(scenario, number)) {
        hand.sort_unstable();
        widgets::caption(ui, &format!("A hand for {}", side.name));
        ui.horizontal_wrapped(|ui| {
            for card in hand
                .into_iter()
                .map(|card| &scenario.rules.deck.cards[card])
            {
                let name = format!("Dealt to {}: {}", side.name, card.name);
                face(ui, card, scenario, 94.0)
                    .widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &name));
            }
        });
        ui.add_space(6.0);
    }
    ui.separator();
}
