//! Playing Fate cards: when a card fits, what it can be played on, and what it then does.
//!
//! At each moment each side may play one card, starting with the side that rolls.

use std::collections::BTreeSet;

use sandtable_model::systems::twtud::{Aim, Card, CardIx, Effect, GeneralIx, Scope, Trigger};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::event::{AbilityChange, Event, Take};
use super::roll::{Roll, Test};
use super::sequence::{Question, Step};
use super::{Battle, Now, Play, fate};
use crate::error::{refusal, require};
use crate::{Presence, Refusal};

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
        &now.rules().deck.cards[self.card]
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
            None => now.rules().generals.chief(self.subject(now))?,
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
                for share in volley
                    .shares
                    .iter_mut()
                    .filter(|share| is_meant(share.unit))
                {
                    share.scale(percent);
                }
            }
            _ => roll.is_cancelled = true,
        }
    }
}

/// The general whom a roll concerns: the one being activated, giving the order, or in command.
fn general_of(roll: &Roll, now: Now<'_>) -> Option<GeneralIx> {
    match roll.test {
        Test::Activation { general, .. } | Test::Order { by: general, .. } => Some(general),
        _ => {
            let unit = roll.units().next()?;
            now.rules().generals.over(unit, now.world).next()
        }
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
    let aims: Vec<Aim> = match (card.target.scope(), roll) {
        (Scope::Unit, _) => units.into_iter().map(Aim::Unit).collect(),
        (Scope::General, Some(roll)) => Vec::from_iter(general_of(roll, now).map(Aim::General)),
        (Scope::General, None) => {
            let generals = now.rules().generals.of_side(side);
            generals.map(|(general, _)| Aim::General(general)).collect()
        }
        (Scope::Location, Some(roll)) => vec![Aim::Location(roll.at)],
        (Scope::Location, None) => {
            let places = units.into_iter().filter_map(|unit| now.place_of(unit));
            BTreeSet::from_iter(places)
                .into_iter()
                .map(Aim::Location)
                .collect()
        }
        (Scope::Side, _) => return vec![None],
    };
    aims.into_iter().map(Some).collect()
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
        let cards = now.rules().deck.cards.iter_enumerated();
        let timely = cards.filter(move |&(card, listed)| {
            let is_timely = match moment {
                Moment::Drawn(drawn) => card == drawn,
                Moment::Open(trigger) => listed.trigger == trigger,
            };
            is_timely && now.state.hands[player][card] > 0 && listed.sides.contains(&player)
        });
        timely.flat_map(move |(card, listed)| {
            let roll = listed.trigger.occasion().and(self.roll.as_ref());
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
        let untimely = || refusal!("{name} cannot be played on that now");
        let aim = self
            .fit(player, card, aim, moment, play.now())
            .ok_or_else(untimely)?;
        self.agenda.pop();
        self.cast(Casting { player, card, aim }, play);
        Ok(())
    }

    pub(super) fn decline_card(&mut self, moment: Moment, now: Now<'_>) -> Result<(), Refusal> {
        if let Moment::Drawn(card) = moment {
            let name = &now.rules().deck.cards[card].name;
            return Err(refusal!("{name} must be played as soon as it is drawn"));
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

impl Battle {
    pub(super) fn take_effect(&mut self, casting: Casting, index: usize, play: &mut Play<'_>) {
        let now = play.now();
        let (effect, subject) = (casting.listed(now).effects[index], casting.subject(now));
        match (effect, casting.aim) {
            (Effect::ReRoll | Effect::ModifyRoll(_) | Effect::ScaleFire(_) | Effect::Cancel, _) => {
                let Some(roll) = &mut self.roll else { return };
                casting.alter(roll, effect, now);
                if !roll.dice.is_empty() {
                    match effect {
                        Effect::ReRoll => roll.throw(Take::Rerolled, play),
                        _ => roll.throw(Take::Revised, play),
                    }
                }
            }
            (Effect::ExtraMove(moves), Some(Aim::General(general))) => {
                play.emit(Event::Spurred(general, moves))
            }
            (Effect::ExtraMove(moves), _) => {
                for unit in casting.units(now) {
                    play.emit(Event::Hastened(unit, moves));
                }
            }
            (Effect::ChangeAbility { amount, permanent }, Some(Aim::General(general))) => {
                let mut leader = now.state.leaders[general].clone();
                leader.change_ability(amount, (!permanent).then_some(now.field.turn));
                let ability = leader.ability(now.field.turn);
                if let Some(roll) = self.roll.as_mut().filter(|roll| roll.dice.is_empty())
                    && let Test::Activation {
                        general: rolling,
                        ability: needed,
                        ..
                    } = &mut roll.test
                    && *rolling == general
                {
                    *needed = ability;
                }
                let change = AbilityChange {
                    amount,
                    permanent,
                    ability,
                };
                play.emit(Event::AbilityChanged(general, change));
            }
            // Linking lets no card change the ability of anything but a general.
            (Effect::ChangeAbility { .. }, _) => {}
            (Effect::ChangeBases(amount), _) => change_strength(casting, [amount, 0], play),
            (Effect::ChangeOfficers(amount), _) => change_strength(casting, [0, amount], play),
            (Effect::BringOn(unit), _) => {
                let is_waiting = now.field.units[unit].presence == Presence::OffMap;
                let at = casting
                    .place(now)
                    .filter(|&at| is_waiting && now.is_open(at, now.side_of(unit)));
                if let Some(at) = at {
                    play.emit(Event::BroughtOn(unit, at));
                }
            }
            (Effect::Draw(cards), _) => self.then((0..cards).map(|_| Step::Draw(subject))),
            (Effect::Discard(cards), _) => (0..cards).for_each(|_| fate::discard(subject, play)),
            (Effect::Reshuffle, _) => fate::reshuffle(play),
            (Effect::SetOff(event), _) => self.then([Step::SetOff(event)]),
            (Effect::EndGame, _) => self.then([Step::EndGame]),
        }
    }
}

fn change_strength(casting: Casting, [bases, officers]: [i32; 2], play: &mut Play<'_>) {
    for unit in casting.units(play.now()) {
        let full = &play.scenario.stats[unit];
        let Some(mut toll) = play.now().toll(unit) else {
            continue;
        };
        let changed = |had: u32, by: i32, most: u32| had.saturating_add_signed(by).min(most);
        toll.after.bases = changed(toll.before.bases, bases, full.bases);
        toll.after.officers = changed(toll.before.officers, officers, full.officers);
        if toll.after != toll.before {
            play.emit(Event::StrengthChanged(toll));
        }
    }
}
