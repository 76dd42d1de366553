//! Dealing, drawing and discarding Fate cards.
//!
//! The deck is kept as a count of each card and every draw picks at random, which is the same as
//! drawing from the top of a shuffled deck and lets a script name any card that is left.

use std::cmp::Reverse;

use sandtable_model::systems::twtud::{CardIx, Scope, Trigger};
use sandtable_model::{SideIx, World};

use super::cards::{Casting, Moment};
use super::event::{Event, Waste};
use super::sequence::{Question, Step};
use super::state::Pile;
use super::{Battle, Play};

pub(super) fn size(pile: &Pile) -> u32 {
    pile.iter().sum()
}

/// The card that is `nth` from the top, were the pile sorted.
fn nth(pile: &Pile, nth: usize) -> CardIx {
    let running = pile.iter().scan(0, |cards, &copies| {
        *cards += copies as usize;
        Some(*cards)
    });
    running.take_while(|&cards| cards <= nth).count().into()
}

/// The sides that gain a card on the attacker's and the defender's dice.
pub(super) fn gainers(
    [attack, defence]: [u8; 2],
    has_yielded: bool,
    world: &World,
) -> impl DoubleEndedIterator<Item = SideIx> + use<> {
    let attacker = (has_yielded || attack >= defence).then_some(world.first);
    let defender = (defence >= attack).then(|| world.side_after(world.first));
    attacker.into_iter().chain(defender)
}

pub(super) fn reshuffle(play: &mut Play<'_>) {
    let cards = size(&play.state().discards);
    if cards > 0 {
        play.emit(Event::Reshuffled(cards));
    }
}

/// Discards one of the cards that the side holds most of.
pub(super) fn discard(side: SideIx, play: &mut Play<'_>) {
    let held = play.state().hands[side]
        .iter_enumerated()
        .filter(|&(_, &copies)| copies > 0);
    if let Some((card, _)) = held.min_by_key(|&(_, &copies)| Reverse(copies)) {
        play.emit(Event::Discarded(side, card, Waste::ByCard));
    }
}

impl Battle {
    pub(super) fn deal(&mut self, side: SideIx, play: &mut Play<'_>) {
        play.emit(Event::Dealt(side));
        self.then((0..play.scenario.rules.opening_hand(side)).map(|_| Step::Draw(side)));
    }

    pub(super) fn draw(&mut self, side: SideIx, play: &mut Play<'_>) {
        if size(&play.state().deck) == 0 {
            reshuffle(play);
        }
        let (pile, cards) = (play.state().deck.clone(), &play.scenario.rules.deck.cards);
        let count = size(&pile) as usize;
        if count == 0 {
            return play.emit(Event::NothingToDraw(side));
        }
        let drawn = play.dice.draw(count, |index| &cards[nth(&pile, index)].id);
        let card = nth(&pile, drawn);
        play.emit(Event::Drew(side, card));
        if cards[card].trigger == Trigger::Drawn {
            self.force_play(side, card, play);
        }
    }

    fn force_play(&mut self, player: SideIx, card: CardIx, play: &mut Play<'_>) {
        let (deck, moment) = (&play.scenario.rules.deck, Moment::Drawn(card));
        let listed = &deck.cards[card];
        let Some(aim) = self.fit(player, card, None, moment, play.now()) else {
            return play.emit(Event::Discarded(player, card, Waste::Unplayable));
        };
        if self.forced_plays == deck.forced_plays {
            return play.emit(Event::Discarded(player, card, Waste::PastLimit));
        }
        self.forced_plays += 1;
        let takes_effect = play.state().tabled[card] + 1 == listed.nth_play;
        if takes_effect && listed.target.scope() != Scope::Side {
            self.then([Step::Ask(player, Question::Card(moment))]);
        } else {
            self.cast(Casting { player, card, aim }, play);
        }
    }
}
