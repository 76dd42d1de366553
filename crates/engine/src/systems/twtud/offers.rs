//! The choices that each decision puts before a person.

use sandtable_model::systems::twtud::{Action, Aim};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::cards::Moment;
use super::ground::Reach;
use super::narration::Narrator;
use super::report::general_id;
use super::sequence::Question;
use super::state::Duty;
use super::{Battle, Now, firefight};
use crate::decision::Offers;

pub(super) fn of(battle: &Battle, side: SideIx, now: Now<'_>) -> Offers<Action> {
    let question = battle.question().unwrap_or(Question::Orders);
    let (mut offers, pass) = match question {
        Question::Initiative => {
            let mut offers = Offers::new("Go first, or go second and be sure of a Fate card.");
            offers.fixed(
                &["yield"],
                "Go second, for a card",
                None,
                Action::Yield(side),
            );
            (offers, "Go first")
        }
        Question::Card(moment @ Moment::Drawn(_)) => return cards(battle, side, moment, now),
        Question::Card(moment) => (cards(battle, side, moment, now), "Play no card"),
        Question::Orders => (orders(side, now), "End orders"),
        Question::Pairing(at) => (pairs(side, at, now), "Pair the rest in order"),
        Question::Preparation(at) => (preparations(side, at, now), "Ready"),
        Question::Charges(at) => {
            let mut offers =
                Offers::new(format!("Close with the enemy at {}?", now.place_name(at)));
            for (unit, enemy) in now.chargers(at) {
                let label = format!("Charge {} with {}", now.name(enemy), now.name(unit));
                offers.fixed(
                    &["charge", unit_id(unit, now)],
                    label,
                    Some(unit),
                    Action::Charge(unit),
                );
            }
            (offers, "Stand fast")
        }
    };
    let stage = format!("{:?}", question.stage()).to_lowercase();
    offers.fixed(
        &["done", &stage],
        pass,
        None,
        Action::Pass(side, question.stage()),
    );
    offers
}

fn unit_id<'a>(unit: UnitIx, now: Now<'a>) -> &'a str {
    &now.world.units[unit].id
}

fn cards(battle: &Battle, side: SideIx, moment: Moment, now: Now<'_>) -> Offers<Action> {
    let say = Narrator(now.scenario);
    let mut offers = Offers::new(match (moment, &battle.roll) {
        (Moment::Drawn(_), _) => "The card that you drew must be played now.".to_owned(),
        (_, None) => "Play a card at the start of the turn?".to_owned(),
        (_, Some(roll)) if roll.dice.is_empty() => {
            format!("{}. Play a card before the roll?", say.purpose(roll))
        }
        (_, Some(roll)) => format!("{}: {}. Play a card?", say.purpose(roll), say.result(roll)),
    });
    for casting in battle.plays(side, moment, now) {
        let label = format!("Play “{}” {}", casting.listed(now).name, say.aim(casting));
        let aim = match casting.aim {
            Some(Aim::Unit(unit)) => unit_id(unit, now),
            Some(Aim::General(general)) => general_id(general, now.scenario),
            Some(Aim::Location(at)) => &now.scenario.board.locations[at].id,
            None => &now.world.sides[casting.subject(now)].id,
        };
        offers.fixed(
            &["play", &casting.listed(now).id, aim],
            label,
            None,
            Action::Play(side, casting.card, casting.aim),
        );
    }
    offers
}

fn orders(side: SideIx, now: Now<'_>) -> Offers<Action> {
    let say = Narrator(now.scenario);
    let priced = |reach: Reach, cost: &str| {
        reach
            .locations()
            .map(|to| (to, cost.to_owned()))
            .collect::<Vec<_>>()
    };
    let mut offers = Offers::new("Activate your generals and give orders.");
    for (general, listed) in now.scenario.rules.generals.of_side(side) {
        let id = general_id(general, now.scenario);
        let leader = &now.state.leaders[general];
        if leader.duty == Duty::Waiting && now.ready_chief(side).is_some() {
            offers.fixed(
                &["activate", id],
                format!("Activate {}", listed.name),
                None,
                Action::Activate(general),
            );
        }
        if now.fare(general).is_some() {
            let cost = if leader.free_moves > 0 {
                "free"
            } else {
                "one action"
            };
            let places = priced(now.rides(general), cost);
            offers.positions(
                &["ride", id],
                format!("Move {}", listed.name),
                None,
                places,
                move |to| Action::Ride(general, to),
            );
        }
    }
    for (unit, at) in now.field.of_side(now.world, side) {
        let (id, name, giver) = (unit_id(unit, now), now.name(unit), now.order_giver(unit));
        let cost = match now.state.troops[unit].free_moves {
            0 => giver.map(|by| {
                format!(
                    "an order from {}, obeyed on {} or less",
                    say.general(by),
                    now.obedience(unit)
                )
            }),
            _ => Some("free".to_owned()),
        };
        if let Some(cost) = cost {
            let places = priced(now.marches(unit, at), &cost);
            offers.positions(
                &["move", id],
                format!("Move {name}"),
                Some(unit),
                places,
                move |to| Action::Move(unit, to),
            );
        }
        if giver.is_some() && now.is_contested(at) && !now.is_guns(unit) {
            offers.fixed(
                &["firefight", id],
                format!("Order {name} into a firefight"),
                Some(unit),
                Action::Firefight(unit),
            );
        }
    }
    offers
}

fn pairs(side: SideIx, at: LocationIx, now: Now<'_>) -> Offers<Action> {
    let mut offers = Offers::new(format!("Pair off the firefight at {}.", now.place_name(at)));
    for pair in now.pairs(at) {
        let (own, enemy) = now.own_first(side, pair);
        let label = format!("Pair {} with {}", now.name(own), now.name(enemy));
        offers.fixed(
            &["pair", unit_id(own, now), unit_id(enemy, now)],
            label,
            Some(own),
            Action::Pair(own, enemy),
        );
    }
    offers
}

fn preparations(side: SideIx, at: LocationIx, now: Now<'_>) -> Offers<Action> {
    let mut offers = Offers::new(format!(
        "Prepare for the firefight at {}.",
        now.place_name(at)
    ));
    for action in firefight::preparations(side, at, now) {
        let (key, unit, other, task) = match action {
            Action::Join(gun, host) => {
                let verb = if now.stats(gun).deploys {
                    "deploy with"
                } else {
                    "join"
                };
                (
                    "join",
                    gun,
                    unit_id(host, now),
                    format!("{verb} {}", now.name(host)),
                )
            }
            Action::Support(unit, friend) => (
                "support",
                unit,
                unit_id(friend, now),
                format!("support {}", now.name(friend)),
            ),
            Action::Scoot(unit, to) => {
                let to = &now.scenario.board.locations[to];
                (
                    "scoot",
                    unit,
                    &*to.id,
                    format!("Shoot & Scoot to {}", to.name),
                )
            }
            _ => continue,
        };
        let label = format!("{}: {task}", now.name(unit));
        offers.fixed(&[key, unit_id(unit, now), other], label, Some(unit), action);
    }
    offers
}
