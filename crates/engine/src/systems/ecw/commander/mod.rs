//! ECW's automatic commander. Nothing on an ECW table is secret, so it sees the whole field.
//!
//! It first posts the handiest unit to each objective. It then takes the rest from the front rank
//! back: each charges the most promising enemy that it could reach soon, or else shoots or closes
//! up, and keeps off its friends.

mod officer;
mod posts;
mod ways;

use std::collections::BTreeMap;

use sandtable_model::systems::ecw::Action;
use sandtable_model::{List, ObjectiveIx, Point, SideIx, Turn, TypeIx, UnitIx};

use self::officer::Officer;
use super::contact::{Base, Enemies};
use crate::dice::Stream;
use crate::nearby::Nearby;
use crate::reachable::SecondChoices;
use crate::systems::ecw::Now;

/// What the commander remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    plan: Option<Plan>,
    /// Where it last sent each unit. Any other standing order is the designer's, and is left alone.
    sent_to: List<UnitIx, Option<Point>>,
    /// The enemies that units fall back on in this turn. Each type has its own obstacles.
    second_choices: BTreeMap<TypeIx, SecondChoices>,
}

/// One turn's orders, as they are given.
#[derive(Clone, Debug)]
struct Plan {
    turn: Turn,
    /// The units still to be ordered, the next one last.
    waiting: Vec<UnitIx>,
    /// The side's units where they began the turn, and the most that one has moved or spans since.
    friends: Nearby<UnitIx>,
    friends_drift: f64,
    /// The objective that each posted unit is to take or keep.
    posts: BTreeMap<UnitIx, ObjectiveIx>,
}

impl Staff {
    pub(super) fn next_order(
        &mut self,
        side: SideIx,
        enemies: &Enemies,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Action> {
        self.sent_to.resize(now.world.units.len(), None);
        let turn = now.field.turn;
        if self.plan.take_if(|plan| plan.turn != turn).is_some() {
            self.second_choices.clear();
        }
        let plan = self
            .plan
            .get_or_insert_with(|| Plan::new(side, enemies, now));
        while let Some(unit) = plan.waiting.pop() {
            let orders = &now.state.orders[unit];
            let goal = orders.goal();
            let is_planned = goal.is_some() && goal != self.sent_to[unit];
            if is_planned || orders.ordered_in == turn {
                continue;
            }
            let base = Base::of(unit, now)?;
            let officer = Officer {
                unit,
                base,
                side,
                enemies,
                now,
                plan,
            };
            let (waypoints, face) = officer.decide(&mut self.second_choices, chance);
            if !waypoints.is_empty() || face.is_some() || goal.is_some() {
                self.sent_to[unit] = waypoints.last().copied();
                return Some(Action::Move {
                    unit,
                    waypoints,
                    face,
                });
            }
        }
        None
    }
}

impl Plan {
    fn new(side: SideIx, enemies: &Enemies, now: Now<'_>) -> Self {
        let units = || now.field.of_side(now.world, side);
        let to_enemy = |at: Point| {
            let nearest = enemies.nearest(at);
            nearest.map_or(0.0, |(_, enemy)| enemy.centre.distance(at))
        };
        let mut ranks: Vec<(f64, UnitIx)> = (now.field.ready(now.world, side))
            .map(|(unit, at)| (to_enemy(at), unit))
            .collect();
        ranks.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let stats = units().map(|(unit, _)| now.stats(unit));
        let spans = stats.map(|stats| stats.allowance.0 + stats.width.0 / 2.0);
        let friends = Nearby::new(units());
        Self {
            turn: now.field.turn,
            waiting: ranks.into_iter().map(|(_, unit)| unit).collect(),
            friends_drift: spans.fold(0.0, f64::max),
            posts: posts::allot(side, &friends, now),
            friends,
        }
    }
}
