//! `deck.toml`: the Fate cards, and how they are drawn.

use schemars::JsonSchema;
use serde::Deserialize;

use super::card::{self, CardSource};
use super::{Card, Twtud};
use crate::List;
use crate::ids::id;
use crate::key_path::At;
use crate::link::{Linker, Names};
use crate::source::Entries;

id!(CardId, CardIx, "card" in "deck.cards");

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Files {
    /// The Fate cards, where they differ from the system's own deck.
    pub(crate) deck: DeckFile,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DeckFile {
    /// How cards are drawn.
    pub(crate) draw: Draw,
    /// House rule. The most cards that are played on being drawn in one turn. Any more are
    /// discarded, so cards that draw cards always come to an end.
    #[schemars(range(min = 1, max = 100), extend("x-unit" = "cards"))]
    forced_plays: u32,
    /// House rule. The cards. Both sides draw from them.
    #[serde(default)]
    pub(crate) cards: Entries<CardSource>,
}

/// How cards are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Draw {
    /// From a finite deck, which is refilled from the discards when it is empty.
    Deck,
    /// From a table, with replacement: a card's copies are its weight.
    Table,
}

/// The Fate cards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deck {
    /// How they are drawn.
    pub draw: Draw,
    /// The most cards that are played on being drawn in one turn.
    pub forced_plays: u32,
    /// Each kind of card, in the order of their ids.
    pub cards: List<CardIx, Card>,
}

impl Deck {
    /// The card called `id`.
    pub fn card_named(&self, id: &str) -> Option<CardIx> {
        self.cards.binary_search_by(|card| (*card.id).cmp(id)).ok()
    }

    /// The copies of all cards together.
    pub fn size(&self) -> u32 {
        self.cards.iter().map(|card| card.copies).sum()
    }

    /// The chance, from 0 to 1, that `hand` cards dealt from the whole deck include a `card`.
    pub fn chance_in_hand(&self, card: CardIx, hand: u32) -> f64 {
        let size = self.size();
        let others = size - self.cards[card].copies;
        let miss = |dealt: u32| {
            let gone = if self.draw == Draw::Deck { dealt } else { 0 };
            match size.saturating_sub(gone) {
                0 => 1.0,
                left => f64::from(others.saturating_sub(gone)) / f64::from(left),
            }
        };
        1.0 - (0..hand).map(miss).product::<f64>()
    }

    pub(super) fn names(&self) -> Names<CardId, CardIx> {
        Names::of(self.cards.iter().map(|card| &card.id))
    }
}

pub(super) fn link(source: &DeckFile, linker: &mut Linker<'_, Twtud>) -> Deck {
    let cards = source.cards.iter();
    let cards =
        cards.map(|(id, card)| card::link(id, card, At::file("deck").key("cards").key(id), linker));
    Deck {
        draw: source.draw,
        forced_plays: source.forced_plays,
        cards: cards.collect(),
    }
}
