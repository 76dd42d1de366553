//! The automatic commander. It reads the board and its own hand, and never the enemy's.

mod appraisal;
mod hand;
mod tactics;
mod wishes;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sandtable_model::systems::twtud::{Action, GeneralIx};
use sandtable_model::{LocationIx, SideIx, Turn, UnitIx};

use self::wishes::Wishes;
use super::sequence::Question;
use super::state::Duty;
use super::{Battle, Now};
use crate::plans::{Exits, Judgement, Missions, Warfare, Weight};

/// An activation costs an action and may fail, so it must promise this many orders.
const ORDERS_WORTH_AN_ACTIVATION: usize = 2;

pub(super) const WARFARE: Warfare = Warfare {
    holders_edge: 1.5,
    turns_a_fight: 3.0,
    cost_of_dividing: 0.05,
    fortune: 0.02,
    line: None,
    screening: 0.6,
    exits: Exits::LOCATION,
    judgement: Judgement::LOCATIONS,
};

pub(super) fn weigh(unit: UnitIx, now: Now<'_>) -> Weight {
    /// A general has too few orders to keep all his units on the march.
    const LINKS_A_TURN: f64 = 0.7;
    let power = f64::from(now.share(unit).points()) + 1.0;
    let pace = LINKS_A_TURN * f64::from(u8::from(now.is_mobile(unit) && now.obedience(unit) > 0));
    Weight::new(power, pace, !now.is_guns(unit))
}

/// What one side wants of its units, and the turn that this is for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff(Option<(Turn, Wishes)>);

impl Staff {
    /// `None` is a pass.
    pub(super) fn decide(
        &mut self,
        battle: &Battle,
        side: SideIx,
        missions: &Missions,
        now: Now<'_>,
    ) -> Option<Action> {
        match battle.question()? {
            Question::Initiative => tactics::is_quiet(side, now).then_some(Action::Yield(side)),
            Question::Card(moment) => hand::best_play(battle, side, moment, now),
            Question::Orders => {
                let turn = now.field.turn;
                let last = self.0.take_if(|(made_in, _)| *made_in != turn);
                let last = last.map(|(_, wishes)| wishes);
                let (_, wishes) = self
                    .0
                    .get_or_insert_with(|| (turn, Wishes::new(side, missions, last, now)));
                next_order(wishes, side, now)
            }
            Question::Pairing(at) => tactics::pair(side, at, now),
            Question::Preparation(at) => tactics::prepare(side, at, missions, now),
            Question::Charges(at) => tactics::charge(at, now),
        }
    }
}

/// Free moves first, then the orders of active generals, and last the commander-in-chief's actions.
fn next_order(wishes: &mut Wishes, side: SideIx, now: Now<'_>) -> Option<Action> {
    if let Some(action) = wishes.next_free_move(now) {
        return Some(action);
    }
    let generals = &now.rules().generals;
    let mut able = generals.of_side(side).filter(|&(general, listed)| {
        now.state.leaders[general].free_moves > 0
            || (!listed.is_chief && now.actions_left(general) > 0)
    });
    if let Some(action) = able.find_map(|(general, _)| lead(general, wishes, now)) {
        return Some(action);
    }
    let chief = now.ready_chief(side)?;
    let best = most_needed(wishes, side, now);
    match best {
        Some((general, ORDERS_WORTH_AN_ACTIVATION..)) => Some(Action::Activate(general)),
        _ => wishes
            .next_order(chief, now)
            .or(best.map(|(general, _)| Action::Activate(general))),
    }
    .or_else(|| follow(chief, now))
}

/// A general orders what he can reach, and then rides after the bulk of his command.
fn lead(general: GeneralIx, wishes: &Wishes, now: Now<'_>) -> Option<Action> {
    wishes
        .next_order(general, now)
        .or_else(|| follow(general, now))
}

/// The waiting general who has most orders to give, and how many.
fn most_needed(wishes: &Wishes, side: SideIx, now: Now<'_>) -> Option<(GeneralIx, usize)> {
    let mut wanted: BTreeMap<GeneralIx, usize> = BTreeMap::new();
    for unit in wishes.waiting_units(now) {
        let generals = now.rules().generals.over(unit, now.world);
        for general in generals.filter(|&general| now.state.leaders[general].duty == Duty::Waiting)
        {
            *wanted.entry(general).or_default() += 1;
        }
    }
    let chief = now.rules().generals.chief(side);
    let chief_at = chief.map(|chief| now.state.leaders[chief].at);
    let useful = wanted
        .into_iter()
        .map(|(general, units)| (general, units.min(now.ability(general) as usize)));
    useful.min_by_key(|&(general, orders)| {
        let is_with_chief = Some(now.state.leaders[general].at) == chief_at;
        Reverse((orders, is_with_chief, now.ability(general)))
    })
}

/// A ride that brings a general nearer to the location where most of his strength is.
fn follow(general: GeneralIx, now: Now<'_>) -> Option<Action> {
    let listed = now.general(general);
    let mut strength: BTreeMap<LocationIx, u32> = BTreeMap::new();
    for unit in now.world.units_under(listed.formation) {
        if let Some(at) = now.place_of(unit) {
            *strength.entry(at).or_default() += now.share(unit).points();
        }
    }
    let here = now.state.leaders[general].at;
    let (bulk, _) = strength
        .into_iter()
        .max_by_key(|&(at, points)| (points, at == here, now.lot(at)))?;
    if bulk == here {
        return None;
    }
    let is_open = |at| now.is_open(at, listed.side) && now.is_safe(at, listed.side);
    let distances = now.board().distances([bulk], is_open);
    let distance = |at: LocationIx| distances[at].unwrap_or(u32::MAX);
    let reach = now.rides(general);
    let to = reach
        .locations()
        .min_by_key(|&to| (distance(to), now.lot(to)))?;
    (distance(to) < distance(here)).then_some(Action::Ride(general, to))
}
