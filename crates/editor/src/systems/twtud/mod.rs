//! TWTUD's Fate deck: the cards, their chances, and the form that builds one.

mod cards;

use egui::{Panel, ScrollArea, Ui};
use sandtable_model::paths::{CARD, DECK, EFFECT};
use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{KeyPath, Linked, System};
use serde_json::json;

use crate::form::{Form, Input, add_entry};
use crate::{Command, Place, Stage, View, ViewContext, widgets};

#[derive(Default)]
pub(super) struct FateDeck {
    new_name: String,
    /// The number of the sample deal that is shown.
    deal: Option<u64>,
}

impl View for FateDeck {
    fn title(&self) -> &'static str {
        "Deck"
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Rules)
    }

    fn applies(&self, cx: &ViewContext<'_>) -> bool {
        cx.system().is_some_and(|system| system.id() == Twtud::ID)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let Some(scenario) = cx
            .scenario()
            .and_then(|scenario| Linked::<Twtud>::of(scenario))
        else {
            return widgets::empty_state(ui, "No deck to show", "Mend the problems listed below.");
        };
        let frame = widgets::panel_frame(ui);
        Panel::top("deck bar")
            .frame(frame)
            .show(ui, |ui| self.show_bar(ui, cx, &scenario));
        let builder = widgets::side_panel(ui, Panel::right("card builder"), 400.0, 320.0..=560.0);
        builder.show(ui, |ui| show_builder(ui, cx, &scenario));
        widgets::page(ui, "cards", |ui| {
            if let Some(deal) = self.deal {
                cards::show_hands(ui, &scenario, deal);
            }
            cards::show(ui, cx, &scenario);
        });
    }

    fn claim(&self, path: &KeyPath, _: &ViewContext<'_>) -> Option<usize> {
        (path.file() == Some(DECK.stem)).then_some(path.keys().len())
    }

    fn reveal(&mut self, path: &KeyPath, cx: &ViewContext<'_>) {
        let card = path
            .keys()
            .get(..3)
            .filter(|_| path.starts_with(&DECK.cards.path()));
        cx.select(card.map(|keys| keys.iter().cloned().collect()));
    }
}

impl FateDeck {
    fn show_bar(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Twtud>) {
        ui.horizontal(|ui| {
            let hint = "Name of a new card";
            let input = widgets::text_box(ui, &mut self.new_name, 170.0, hint, "New card");
            let name = self.new_name.trim();
            let add = widgets::named_button(ui, !name.is_empty(), "+ Card", "Add card");
            if add.clicked() || (widgets::is_entered(ui, &input) && !name.is_empty()) {
                let card = json!({
                    CARD.copies: 2,
                    CARD.trigger: "after-morale",
                    CARD.target: "own-unit",
                    CARD.effects: [{ EFFECT.kind: "modify-roll", EFFECT.amount: 1 }],
                });
                add_entry(cx, "Add card", DECK.cards, name, &card);
                self.new_name.clear();
            }
            ui.separator();
            ui.label(format!(
                "{}, drawn from a",
                widgets::counted(scenario.rules.deck.size() as usize, "card")
            ));
            Input::new(&DECK.draw.path())
                .width(70.0)
                .name("Drawn from")
                .show(ui, cx);
            let sides = scenario.world.sides.iter_enumerated();
            let hands = sides.map(|(side, listed)| {
                format!("{} {}", listed.name, scenario.rules.opening_hand(side))
            });
            ui.weak(format!(
                "Opening hands: {}",
                hands.collect::<Vec<_>>().join(", ")
            ));
            ui.separator();
            if ui.button("Deal sample hands").clicked() {
                self.deal = Some(self.deal.map_or(0, |deal| deal + 1));
            }
            if self.deal.is_some() && ui.button("Put them away").clicked() {
                self.deal = None;
            }
        });
    }
}

fn show_builder(ui: &mut Ui, cx: &ViewContext<'_>, scenario: &Linked<Twtud>) {
    let table = DECK.cards.path();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let Some(id) = cx.selection.ids_in(&table).next() else {
            ui.heading("The deck");
            ui.weak("Click a card to change what it does, or add one of your own.");
            return Form::new(&DECK.path())
                .without(&[DECK.cards.name])
                .show(ui, cx);
        };
        let (path, deck) = (table.key(id), &scenario.rules.deck);
        let card = deck.card_named(id).map(|card| &deck.cards[card]);
        ui.heading(card.map_or(id, |card| &card.name));
        if let Some(card) = card {
            ui.label(card.describe(&scenario.world));
        }
        ui.horizontal(|ui| {
            if ui.button("Rename…").clicked() {
                cx.send(Command::AskRename(path.clone()));
            }
            if ui.button("Delete").clicked() {
                cx.send(Command::AskDelete(vec![path.clone()]));
            }
        });
        ui.separator();
        Form::new(&path).show(ui, cx);
    });
}
