//! The choices that each decision puts before a person.

use sandtable_model::systems::twtud::{Action, Aim};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::cards::Moment;
use super::event::Fare;
use super::ground::Reach;
use super::report::general_id;
use super::sequence::Question;
use super::state::Duty;
use super::{Battle, Now, firefight};
use crate::decision::{OfferKey, Offers};
use crate::wording::Narrator;

pub(super) fn of(battle: &Battle, side: SideIx, now: Now<'_>) -> Offers<Action> {
    let question = battle.question().unwrap_or(Question::Orders);
    let (mut offers, pass) = match question {
        Question::Initiative => {
            let mut offers = Offers::new("Go first, or go second and be sure of a Fate card.");
            offers.fixed(["yield"], "Go second, for a card", Action::Yield(side));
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
                let key = OfferKey::of_unit(unit, now.world);
                offers.fixed(key("charge"), label, Action::Charge(unit));
            }
            (offers, "Stand fast")
        }
    };
    let stage = format!("{:?}", question.stage()).to_lowercase();
    offers.fixed(["done", &stage], pass, Action::Pass(side, question.stage()));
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
            Some(Aim::Location(at)) => &now.board().locations[at].id,
            None => &now.world.sides[casting.subject(now)].id,
        };
        let action = Action::Play(side, casting.card, casting.aim);
        offers.fixed(["play", &casting.listed(now).id, aim], label, action);
    }
    offers
}

fn orders(side: SideIx, now: Now<'_>) -> Offers<Action> {
    let say = Narrator(now.scenario);
    let priced = |reach: Reach, cost: &str| {
        Vec::from_iter(reach.locations().map(|to| (to, cost.to_owned())))
    };
    let mut offers = Offers::new("Activate your generals and give orders.");
    for (general, listed) in now.rules().generals.of_side(side) {
        let id = general_id(general, now.scenario);
        let leader = &now.state.leaders[general];
        if leader.duty == Duty::Waiting && now.ready_chief(side).is_some() {
            let label = format!("Activate {}", listed.name);
            offers.fixed(["activate", id], label, Action::Activate(general));
        }
        if let Some(fare) = now.fare(general) {
            let is_free = fare == Fare::Free;
            let places = priced(
                now.rides(general),
                if is_free { "free" } else { "one action" },
            );
            let ride = move |to| Action::Ride(general, to);
            offers.positions(["ride", id], format!("Move {}", listed.name), places, ride);
        }
    }
    for (unit, at) in now.field.ready(now.world, side) {
        let (key, name) = (OfferKey::of_unit(unit, now.world), now.name(unit));
        let giver = now.order_giver(unit);
        let cost = match now.state.troops[unit].free_moves {
            0 => giver.map(|by| {
                let (by, die) = (say.general(by), now.obedience(unit));
                format!("an order from {by}, obeyed on {die} or less")
            }),
            _ => Some("free".to_owned()),
        };
        if let Some(cost) = cost {
            let places = priced(now.marches(unit, at), &cost);
            let march = move |to| Action::Move(unit, to);
            offers.positions(key("move"), format!("Move {name}"), places, march);
        }
        if giver.is_some() && now.is_contested(at) && !now.is_guns(unit) {
            let label = format!("Order {name} into a firefight");
            offers.fixed(key("firefight"), label, Action::Firefight(unit));
        }
    }
    offers
}

fn pairs(side: SideIx, at: LocationIx, now: Now<'_>) -> Offers<Action> {
    let mut offers = Offers::new(format!("Pair off the firefight at {}.", now.place_name(at)));
    for pair in now.pairs(at) {
        let (own, enemy) = now.own_first(side, pair);
        let label = format!("Pair {} with {}", now.name(own), now.name(enemy));
        let key = OfferKey::by(own, ["pair", unit_id(own, now), unit_id(enemy, now)]);
        offers.fixed(key, label, Action::Pair(own, enemy));
    }
    offers
}

fn preparations(side: SideIx, at: LocationIx, now: Now<'_>) -> Offers<Action> {
    let place = now.place_name(at);
    let mut offers = Offers::new(format!("Prepare for the firefight at {place}."));
    let friend = |unit| (unit_id(unit, now), now.name(unit));
    let refuge = |to: LocationIx| (&*now.board().locations[to].id, now.place_name(to));
    for action in firefight::preparations(side, at, now) {
        let (key, verb, unit, (other, whom)) = match action {
            Action::Join(gun, host) if now.stats(gun).deploys => {
                ("join", "deploy with", gun, friend(host))
            }
            Action::Join(gun, host) => ("join", "join", gun, friend(host)),
            Action::Support(unit, front) => ("support", "support", unit, friend(front)),
            Action::Scoot(unit, to) => ("scoot", "Shoot & Scoot to", unit, refuge(to)),
            _ => continue,
        };
        let key = OfferKey::by(unit, [key, unit_id(unit, now), other]);
        offers.fixed(key, format!("{}: {verb} {whom}", now.name(unit)), action);
    }
    offers
}
