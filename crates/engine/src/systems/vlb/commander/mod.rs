//! The automatic commander. It knows its own troops, the objectives, and the enemies in sight.
//!
//! It gives a unit no order while another is waiting or on its way, and lets each march finish.

mod goals;

use std::cell::OnceCell;

use sandtable_model::systems::vlb::{Action, Arm, Form, Goal, Order, Recipient, Stats, Time, Vlb};
use sandtable_model::{Linked, List, ObjectiveIx, Point, SideIx, Turn, UnitIx};

use self::goals::Grounds;
use super::dispatch::is_in_sight;
use super::state::Troops;
use super::{Battle, Now};
use crate::nearby::Nearby;

/// A unit this far toward its breaking point is pulled out of the fight.
const SPENT: f64 = 0.7;

/// The orders that it has settled on for this bound and not yet given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    bound: Turn,
    orders: Vec<Order>,
}

impl Staff {
    pub(super) fn next_action(&mut self, side: SideIx, battle: &Battle, now: Now<'_>) -> Action {
        if self.bound != now.field.turn {
            self.bound = now.field.turn;
            self.orders = View::of(side, battle, now).plan();
            self.orders.reverse();
        }
        let until = Some(battle.clock + now.rules().command.review.into());
        self.orders
            .pop()
            .map_or(Action::Done { side, until }, Action::Give)
    }
}

/// What can be told of an enemy by looking at it.
#[derive(Clone, Copy)]
struct Sighting {
    unit: UnitIx,
    arm: Arm,
    men: u32,
    is_moving: bool,
    is_engaged: bool,
    /// It is in square or behind walls.
    is_proof_against_horse: bool,
}

struct Own<'a> {
    unit: UnitIx,
    at: Point,
    troops: &'a Troops,
    stats: &'a Stats,
    is_engaged: bool,
    /// It has an order on its way, or is surprised.
    is_spoken_for: bool,
}

impl Own<'_> {
    /// Where its orders will leave it.
    fn bound_for(&self) -> Point {
        let goal = self.troops.task.way.last().copied();
        goal.or(self.troops.track().map(|track| track.goal()))
            .unwrap_or(self.at)
    }

    fn is_idle(&self) -> bool {
        self.troops.is_standing() && self.troops.task.way.is_empty() && !self.is_engaged
    }
}

/// All that one side knows.
struct View<'a> {
    scenario: &'a Linked<Vlb>,
    side: SideIx,
    turn: Turn,
    clock: Time,
    own: Vec<Own<'a>>,
    enemies: Nearby<Sighting>,
    holders: &'a List<ObjectiveIx, Option<SideIx>>,
    grounds: OnceCell<Grounds>,
}

impl<'a> View<'a> {
    fn of(side: SideIx, battle: &Battle, now: Now<'a>) -> Self {
        let (scenario, clock) = (now.scenario, battle.clock);
        let own = now.field.of_side(now.world, side).map(|(unit, at)| Own {
            unit,
            at,
            troops: &now.state.troops[unit],
            stats: &scenario.stats[unit],
            is_engaged: battle.watch.lookouts[unit].is_engaged(),
            is_spoken_for: battle.post.expects(unit) || now.field.units[unit].is_surprised,
        });
        let enemies = now.field.of_side(now.world, now.world.side_after(side));
        let enemies = enemies.filter(|&(unit, _)| is_in_sight(unit, now));
        let enemies = enemies.map(|(unit, at)| {
            let troops = &now.state.troops[unit];
            let sighting = Sighting {
                unit,
                arm: scenario.stats[unit].arm,
                men: troops.losses.men_left(clock),
                is_moving: troops.moving.is_some(),
                is_engaged: battle.watch.lookouts[unit].is_engaged(),
                is_proof_against_horse: troops.form == Form::Square || troops.garrisons.is_some(),
            };
            (sighting, at)
        });
        let mut all_own = Vec::with_capacity(now.world.sides[side].units.len());
        all_own.extend(own);
        Self {
            scenario,
            side,
            turn: now.field.turn,
            clock,
            own: all_own,
            enemies: Nearby::new(enemies),
            holders: &now.field.holders,
            grounds: OnceCell::new(),
        }
    }

    fn plan(&self) -> Vec<Order> {
        let mut aims = None;
        let free = self.own.iter().filter(|own| !own.is_spoken_for);
        let orders = free.filter_map(|own| {
            let mut order = Order::new(Recipient::Unit(own.unit));
            order.form = self.better_form(own);
            let is_fit = own.troops.losses.wear(self.clock) < SPENT;
            if order.form.is_none() && own.is_idle() && is_fit && own.troops.form != Form::Square {
                order.goal = self.goal(own, aims.get_or_insert_with(|| self.aims()));
            }
            if !is_fit && let Some(refuge) = self.refuge(own) {
                (order.form, order.goal) = (None, Some(Goal::March(vec![refuge])));
            }
            if order.goal.is_none() && own.is_idle() {
                order.face = self.better_facing(own);
            }
            (order != Order::new(order.to)).then_some(order)
        });
        orders.collect()
    }
}
