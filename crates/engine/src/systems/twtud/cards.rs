//! Playing Fate cards: when a card fits, and what it can be played on.
//!
//! At each moment each side may play one card, starting with the side that rolls.

use sandtable_model::systems::twtud::{Aim, Card, CardIx, Effect, GeneralIx, Scope, Trigger};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::event::Event;
use super::roll::{Roll, Test};
use super::sequence::{Question, Step};
use super::{Battle, Now, Play};
use crate::Refusal;
use crate::error::require;

/// A chance to play a card.
#[derive(Clone, Copy, Debug)]
pub(super) enum Moment {
    /// This card has been drawn, and must be played.
    Drawn(CardIx),
    Open(Trigger),
}

/// A card as it is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Casting {
    pub(super) player: SideIx,
    pub(super) card: CardIx,
    /// `None` for a card that is played on a whole side.
    pub(super) aim: Option<Aim>,
}

impl Casting {
    pub(super) fn listed<'a>(self, now: Now<'a>) -> &'a Card {
        &now.scenario.rules.deck.cards[self.card]
    }

    /// The side that it is played on.
    pub(super) fn subject(self, now: Now<'_>) -> SideIx {
        self.listed(now).target.side(self.player, now.world)
    }

    /// The units that it is played on.
    pub(super) fn units(self, now: Now<'_>) -> Vec<UnitIx> {
        let side = self.subject(now);
        let mut units = match self.aim {
            Some(Aim::Unit(unit)) => vec![unit],
            Some(Aim::General(_)) => Vec::new(),
            Some(Aim::Location(at)) => now.stack(at, side).collect(),
            None => now.world.sides[side].units.clone(),
        };
        units.retain(|&unit| {
            now.place_of(unit).is_some() && self.listed(now).suits(unit, now.world)
        });
        units
    }

    pub(super) fn place(self, now: Now<'_>) -> Option<LocationIx> {
        let general = match self.aim {
            Some(Aim::Unit(unit)) => return now.place_of(unit),
            Some(Aim::Location(at)) => return Some(at),
            Some(Aim::General(general)) => general,
            None => now.scenario.rules.generals.chief(self.subject(now))?,
        };
        Some(now.state.leaders[general].at)
    }

    /// Changes a roll as `effect` does, short of throwing any dice.
    pub(super) fn alter(self, roll: &mut Roll, effect: Effect, now: Now<'_>) {
        let is_meant = |unit| match self.aim {
            Some(Aim::Unit(aim)) => unit == aim,
            _ => self.listed(now).suits(unit, now.world),
        };
        let percent = match effect {
            Effect::ModifyRoll(amount) => return roll.modifier += amount,
            Effect::ScaleFire(percent) => percent,
            Effect::Cancel => 0,
            _ => return,
        };
        match &mut roll.test {
            Test::Volley(volley) if roll.dice.is_empty() => {
                let shares = volley
                    .shares
                    .iter_mut()
                    .filter(|share| is_meant(share.unit));
                shares.for_each(|share| share.scale(percent));
            }
            _ => roll.is_cancelled = true,
        }
    }
}

/// The general whom a roll concerns: the one being activated, giving the order, or in command.
fn general_of(roll: &Roll, now: Now<'_>) -> Option<GeneralIx> {
    match roll.test {
        Test::Activation { general, .. } | Test::Order { by: general, .. } => Some(general),
        _ => now
            .scenario
            .rules
            .generals
            .over(roll.units().next()?, now.world)
            .next(),
    }
}

/// All that `player` could play a card on, at a roll or away from one.
fn aims(card: &Card, player: SideIx, roll: Option<&Roll>, now: Now<'_>) -> Vec<Option<Aim>> {
    let side = card.target.side(player, now.world);
    let mut units: Vec<UnitIx> = match roll {
        Some(roll) if roll.side != side || roll.is_cancelled => return Vec::new(),
        Some(roll) => roll.units().collect(),
        None => now.world.sides[side].units.clone(),
    };
    units.retain(|&unit| now.place_of(unit).is_some() && card.suits(unit, now.world));
    if card.target_type.is_some() && units.is_empty() {
        return Vec::new();
    }
    match (card.target.scope(), roll) {
        (Scope::Unit, _) => units
            .into_iter()
            .map(|unit| Some(Aim::Unit(unit)))
            .collect(),
        (Scope::General, Some(roll)) => general_of(roll, now)
            .map(|general| Some(Aim::General(general)))
            .into_iter()
            .collect(),
        (Scope::General, None) => {
            let generals = now.scenario.rules.generals.of_side(side);
            generals
                .map(|(general, _)| Some(Aim::General(general)))
                .collect()
        }
        (Scope::Location, Some(roll)) => vec![Some(Aim::Location(roll.at))],
        (Scope::Location, None) => {
            let mut places: Vec<_> = units
                .into_iter()
                .filter_map(|unit| now.place_of(unit))
                .collect();
            places.sort_unstable();
            places.dedup();
            places
                .into_iter()
                .map(|at| Some(Aim::Location(at)))
                .collect()
        }
        (Scope::Side, _) => vec![None],
    }
}

impl Battle {
    pub(super) fn offer_cards(&mut self, trigger: Trigger, sides: [SideIx; 2]) {
        self.then(sides.map(|side| Step::Ask(side, Question::Card(Moment::Open(trigger)))));
    }

    /// Every way in which `player` can play a card at this moment.
    pub(super) fn plays(
        &self,
        player: SideIx,
        moment: Moment,
        now: Now<'_>,
    ) -> impl Iterator<Item = Casting> {
        let cards = now.scenario.rules.deck.cards.iter_enumerated();
        let timely = cards.filter(move |&(card, listed)| {
            let is_timely = match moment {
                Moment::Drawn(drawn) => card == drawn,
                Moment::Open(trigger) => listed.trigger == trigger,
            };
            is_timely && now.state.hands[player][card] > 0 && listed.sides.contains(&player)
        });
        timely.flat_map(move |(card, listed)| {
            let roll = self
                .roll
                .as_ref()
                .filter(|_| listed.trigger.occasion().is_some());
            let aims = aims(listed, player, roll, now).into_iter();
            aims.map(move |aim| Casting { player, card, aim })
        })
    }

    /// What a card would be played on now: `aim` if that fits or, given none, the first that does.
    pub(super) fn fit(
        &self,
        player: SideIx,
        card: CardIx,
        aim: Option<Aim>,
        moment: Moment,
        now: Now<'_>,
    ) -> Option<Option<Aim>> {
        let mut plays = self.plays(player, moment, now);
        let found =
            plays.find(|casting| casting.card == card && (aim.is_none() || casting.aim == aim));
        found.map(|casting| casting.aim)
    }

    pub(super) fn play_card(
        &mut self,
        player: SideIx,
        card: CardIx,
        aim: Option<Aim>,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Result<(), Refusal> {
        let name = &play.scenario.rules.deck.cards[card].name;
        require!(
            play.state().hands[player][card] > 0,
            "{name} is not in the hand"
        );
        let untimely = || Refusal::new(format!("{name} cannot be played on that now"));
        let aim = self
            .fit(player, card, aim, moment, play.now())
            .ok_or_else(untimely)?;
        self.agenda.pop();
        self.cast(Casting { player, card, aim }, play);
        Ok(())
    }

    pub(super) fn decline_card(&mut self, moment: Moment, now: Now<'_>) -> Result<(), Refusal> {
        if let Moment::Drawn(card) = moment {
            let name = &now.scenario.rules.deck.cards[card].name;
            return Err(Refusal::new(format!(
                "{name} must be played as soon as it is drawn"
            )));
        }
        self.agenda.pop();
        Ok(())
    }

    pub(super) fn cast(&mut self, casting: Casting, play: &mut Play<'_>) {
        let card = casting.card;
        let listed = &play.scenario.rules.deck.cards[card];
        let copies = play.state().tabled[card] + 1;
        play.emit(Event::Played(casting, copies));
        if copies == listed.nth_play {
            self.then((0..listed.effects.len()).map(|index| Step::Effect(casting, index)));
        }
    }
}
