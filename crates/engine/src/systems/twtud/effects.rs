//! What the effects of a Fate card do, once it has been played.

use sandtable_model::systems::twtud::{Aim, Effect};

use super::cards::Casting;
use super::event::{Event, Strength, Take};
use super::roll::{Roll, Test};
use super::sequence::Step;
use super::{Battle, Play, fate};
use crate::Presence;

impl Battle {
    pub(super) fn take_effect(&mut self, casting: Casting, index: usize, play: &mut Play<'_>) {
        let now = play.now();
        let (effect, subject) = (casting.listed(now).effects[index], casting.subject(now));
        match (effect, casting.aim) {
            (Effect::ReRoll | Effect::ModifyRoll(_) | Effect::ScaleFire(_) | Effect::Cancel, _) => {
                let Some(roll) = &mut self.roll else { return };
                casting.alter(roll, effect, now);
                if !roll.dice.is_empty() {
                    let take = if effect == Effect::ReRoll {
                        Take::Rerolled
                    } else {
                        Take::Revised
                    };
                    roll.throw(take, play);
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
                if let Some(Roll {
                    test:
                        Test::Activation {
                            general: rolling,
                            ability: needed,
                            ..
                        },
                    dice,
                    ..
                }) = &mut self.roll
                    && *rolling == general
                    && dice.is_empty()
                {
                    *needed = ability;
                }
                play.emit(Event::AbilityChanged {
                    general,
                    amount,
                    permanent,
                    ability,
                });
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
        toll.after = Strength {
            bases: toll
                .before
                .bases
                .saturating_add_signed(bases)
                .min(full.bases),
            officers: toll
                .before
                .officers
                .saturating_add_signed(officers)
                .min(full.officers),
        };
        if toll.after != toll.before {
            play.emit(Event::StrengthChanged(toll));
        }
    }
}
