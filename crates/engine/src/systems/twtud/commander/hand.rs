//! When the automatic commander plays a card. It judges effects and not names, so it plays a
//! designer's new cards too.

use std::cmp::Reverse;

use sandtable_model::systems::twtud::{Action, Aim, Effect, Rules};
use sandtable_model::{EventIx, LocationIx, SideIx, Stance, Troops, UnitIx};

use super::super::cards::{Casting, Moment};
use super::super::morale::Verdict;
use super::super::roll::{Roll, Test};
use super::super::{Battle, Now, fate};
use super::appraisal::is_ahead;
use crate::Presence;

/// What one base is worth, and the least that a card is spent on.
const BASE: i64 = 4;
/// The most units in one roll that a card is tried on, since each try works the whole roll out.
const MOST_AIMS: usize = 32;

pub(super) fn best_play(
    battle: &Battle,
    side: SideIx,
    moment: Moment,
    now: Now<'_>,
) -> Option<Action> {
    let mut plays: Vec<Casting> = battle.plays(side, moment, now).collect();
    let cards = plays.chunk_by_mut(|a, b| a.card == b.card);
    let plays = cards.flat_map(|aims| match battle.roll {
        Some(_) => shortlist(aims, now).iter().copied(),
        None => aims.iter().copied(),
    });
    let judged = plays.map(|casting| (worth(casting, battle.roll.as_ref(), now), casting));
    let (worth, casting) = judged.min_by_key(|&(worth, _)| Reverse(worth))?;
    let must = matches!(moment, Moment::Drawn(_));
    (must || worth >= BASE).then_some(Action::Play(side, casting.card, casting.aim))
}

/// The plays of one card on a roll that are worth judging: only skirmish fire has so many
/// units that it must choose, and it takes the strongest.
fn shortlist<'p>(plays: &'p mut [Casting], now: Now<'_>) -> &'p [Casting] {
    if plays.len() <= MOST_AIMS {
        return plays;
    }
    plays.sort_by_cached_key(|casting| match casting.aim {
        Some(Aim::Unit(unit)) => {
            Reverse(now.skirmish_share(unit).map_or(0, |share| share.points()))
        }
        _ => Reverse(0),
    });
    &plays[..MOST_AIMS]
}

/// What a play is worth to its player.
fn worth(casting: Casting, roll: Option<&Roll>, now: Now<'_>) -> i64 {
    let (rules, subject) = (now.rules(), casting.subject(now));
    let to_player = |side: SideIx, gain: i64| if side == casting.player { gain } else { -gain };
    let over_units =
        |gain: &dyn Fn(UnitIx) -> i64| casting.units(now).into_iter().map(gain).sum::<i64>();
    let change = |amount: i32, left: u32, full: u32| {
        i64::from(amount).clamp(-i64::from(left), i64::from(full - left))
    };
    let effects = casting.listed(now).effects.iter().map(|&effect| {
        let gain = match effect {
            Effect::ReRoll | Effect::ModifyRoll(_) | Effect::ScaleFire(_) | Effect::Cancel => roll
                .map_or(0, |roll| {
                    let mut changed = roll.clone();
                    casting.alter(&mut changed, effect, now);
                    if effect == Effect::ReRoll {
                        changed.dice.clear();
                    }
                    prospect(&changed, rules) - prospect(roll, rules)
                }),
            Effect::ExtraMove(_) if matches!(casting.aim, Some(Aim::General(_))) => BASE,
            Effect::ExtraMove(_) => over_units(&|unit| {
                let is_marching = now.is_mobile(unit)
                    && now.place_of(unit).is_some_and(|at| {
                        !now.is_contested(at) && is_to_march(unit, at, casting.player, now)
                    });
                // One with no officers left moves in no other way.
                let worth = match now.obedience(unit) {
                    0 => i64::from(now.bases(unit)),
                    _ => i64::from(now.share(unit).points()) / BASE,
                };
                i64::from(is_marching) * worth
            }),
            Effect::ChangeAbility { amount, .. } => match casting.aim {
                Some(Aim::General(general)) => {
                    let weight = 1 + i64::from(rules.generals.all[general].is_chief);
                    BASE * weight * change(amount, now.ability(general) - 1, 5)
                }
                _ => 0,
            },
            Effect::ChangeBases(amount) => {
                BASE * over_units(&|unit| change(amount, now.bases(unit), now.stats(unit).bases))
            }
            Effect::ChangeOfficers(amount) => {
                let gain = |unit| change(amount, now.officers(unit), now.stats(unit).officers);
                2 * BASE * over_units(&gain)
            }
            Effect::BringOn(unit) => {
                let is_waiting = now.field.units[unit].presence == Presence::OffMap;
                let gain = BASE * i64::from(is_waiting) * i64::from(now.bases(unit));
                return to_player(now.side_of(unit), gain);
            }
            Effect::Draw(cards) => BASE * i64::from(cards),
            Effect::Discard(cards) => {
                -BASE * i64::from(cards.min(fate::size(&now.state.hands[subject])))
            }
            Effect::Reshuffle => 0,
            Effect::SetOff(event) => return event_worth(event, casting.player, now),
            Effect::EndGame if is_ahead(casting.player, now) => return 100 * BASE,
            Effect::EndGame => return -100 * BASE,
        };
        to_player(subject, gain)
    });
    effects.sum()
}

/// Whether a unit's plan takes it from where it is. That of an enemy is not known.
fn is_to_march(unit: UnitIx, at: LocationIx, player: SideIx, now: Now<'_>) -> bool {
    let intent = now.field.intents[unit].filter(|_| now.side_of(unit) == player);
    intent.is_none_or(|intent| match intent.place(now.world) {
        Some(place) => place != at.into() && intent.stance != Stance::Delay,
        None => intent.stance == Stance::Attack,
    })
}

/// What it is worth to `player` to set an event off. New rules and news are taken to be what the
/// card was dealt for.
fn event_worth(event: EventIx, player: SideIx, now: Now<'_>) -> i64 {
    let (world, listed) = (now.world, &now.world.events[event]);
    if !now.field.events.may_try(event, now.moment(), world) || !now.facts(false).meet(&listed.when)
    {
        return 0;
    }
    let to_player = |side: SideIx, gain: i64| if side == player { gain } else { -gain };
    let each = |troops: Troops, gain: i64| {
        troops
            .units(world)
            .into_iter()
            .map(|unit| to_player(now.side_of(unit), gain))
            .sum::<i64>()
    };
    let points = listed
        .points
        .iter()
        .map(|&(side, points)| to_player(side, (points * BASE as f64) as i64));
    let called = world.units.iter().filter(|unit| {
        unit.arrives
            .is_some_and(|arrival| arrival.event == Some(event))
    });
    let called = called.map(|unit| to_player(unit.side, BASE * i64::from(unit.strength)));
    let others = [
        listed.replacements.map(|sent| each(sent.to, BASE)),
        listed.surprise.map(|surprise| each(surprise.troops, -BASE)),
        listed.winner.map(|side| to_player(side, 100 * BASE)),
        listed.is_last_turn.then(|| {
            if is_ahead(player, now) {
                100 * BASE
            } else {
                -100 * BASE
            }
        }),
    ];
    BASE + points
        .chain(called)
        .chain(others.into_iter().flatten())
        .sum::<i64>()
}

/// What a roll is worth to the side that rolls it: on average, if its dice are not yet thrown.
fn prospect(roll: &Roll, rules: &Rules) -> i64 {
    if roll.dice.is_empty() {
        let dice = match &roll.test {
            Test::Volley(volley) => i64::from(volley.markers(&rules.fire)),
            _ => 1,
        };
        let mut thrown = roll.clone();
        let faces = (1..=6).map(|face| {
            thrown.dice = vec![face];
            prospect(&thrown, rules)
        });
        return dice * faces.sum::<i64>() / 6;
    }
    match roll.test {
        Test::Activation { ability, .. } => {
            BASE * i64::from(ability) * i64::from(roll.is_within(ability))
        }
        // An order to fight matters more than one to march.
        Test::Order { officers, to, .. } => {
            let worth = to.map_or(3 * BASE, |_| i64::from(officers));
            worth * i64::from(roll.is_within(officers))
        }
        Test::Volley(ref volley) => 2 * BASE * i64::from(roll.count_reaching(volley.loss_on)),
        Test::Morale { nerve, .. } => match Verdict::of(roll.total(nerve), &rules.morale) {
            Verdict::CarryOn => 0,
            Verdict::Halt => -1,
            Verdict::Repulsed => -3 * BASE,
            Verdict::Rout => -6 * BASE,
        },
    }
}
