//! What the automatic commander does with one unit: stand, charge or advance, and by which way.

use std::collections::BTreeMap;

use sandtable_model::board::Segment;
use sandtable_model::{Degrees, Point, SideIx, TypeIx, UnitIx};

use super::posts::{turns_left, turns_to};
use super::{Plan, ways};
use crate::dice::Stream;
use crate::reachable::{SecondChoices, nearest_first};
use crate::systems::ecw::Now;
use crate::systems::ecw::contact::{Base, Enemies};
use crate::systems::ecw::fighting::{melee_strengths, targets};

/// How many turns away an enemy may be and still be a target.
const HORIZON_TURNS: f64 = 2.5;
/// The enemies that a charge is weighed against. Those behind are out of reach through them.
const NEAREST_FEW: usize = 3;
/// The poorest prospect, in expected losses, that is worth a charge.
const LEAST_PROSPECT: f64 = -0.05;
/// The changes of course, in degrees, that a unit tries to keep clear of its friends.
const SIDESTEPS: [f64; 5] = [0.0, 25.0, -25.0, 50.0, -50.0];

/// What a unit is to do.
enum Aim {
    Stand(Option<Point>),
    Charge(Point),
    Advance(Point),
}

/// The commander's thinking for one unit.
pub(super) struct Officer<'a> {
    pub(super) unit: UnitIx,
    pub(super) base: Base,
    pub(super) side: SideIx,
    pub(super) enemies: &'a Enemies,
    pub(super) now: Now<'a>,
    pub(super) plan: &'a Plan,
}

impl Officer<'_> {
    pub(super) fn decide(
        &self,
        second_choices: &mut BTreeMap<TypeIx, SecondChoices>,
        chance: &mut Stream,
    ) -> (Vec<Point>, Option<Degrees>) {
        let (goal, is_charge) = match self.aim(chance) {
            Aim::Stand(toward) => return (Vec::new(), toward.and_then(|at| self.turn_to(at))),
            Aim::Charge(goal) => (goal, true),
            Aim::Advance(goal) => (goal, false),
        };
        let waypoint = match ways::toward(self.unit, goal, self.now) {
            Some(way) => self.waypoint(&way, is_charge),
            None => self.toward_another_enemy(second_choices),
        };
        (waypoint.into_iter().collect(), None)
    }

    /// With no way to its aim, it goes for an enemy that it can reach, unless it has one to shoot at.
    fn toward_another_enemy(
        &self,
        second_choices: &mut BTreeMap<TypeIx, SecondChoices>,
    ) -> Option<Point> {
        let (unit, here, now) = (self.unit, self.base.centre, self.now);
        let known = second_choices.entry(now.world.units[unit].unit_type);
        let enemy = known.or_default().find(
            here,
            || nearest_first(here, self.enemies.centres()),
            |goal| ways::toward(unit, goal, now).is_some(),
        );
        let way = ways::toward(unit, enemy.filter(|_| !self.has_target())?, now)?;
        self.waypoint(&way, !self.is_shooter())
    }

    fn is_shooter(&self) -> bool {
        let stats = self.now.stats(self.unit);
        stats.fire > stats.melee
    }

    fn has_target(&self) -> bool {
        let mut targets = targets((self.unit, self.base), self.enemies, self.now, |_, _| true);
        targets.next().is_some()
    }

    fn allowance(&self) -> f64 {
        self.now.stats(self.unit).allowance.0
    }

    fn turn_to(&self, at: Point) -> Option<Degrees> {
        let is_ahead = self.base.faces(at, self.now.state.front_arc);
        (!is_ahead).then(|| Degrees((at - self.base.centre).bearing().0.round()))
    }

    fn aim(&self, chance: &mut Stream) -> Aim {
        let here = self.base.centre;
        if let Some((_, enemy)) = self.enemies.in_contact(self.base) {
            return Aim::Stand(Some(enemy.centre));
        }
        let nearest = || self.enemies.nearest(here).map(|(_, enemy)| enemy);
        let stand = || Aim::Stand(nearest().map(|enemy| enemy.centre));
        let is_shooter = self.is_shooter();
        if self.allowance() <= 0.0 || (is_shooter && self.has_target()) {
            return stand();
        }
        let post = self.plan.posts.get(&self.unit).map(|&post| {
            let post = &self.now.world.objectives[post];
            let turns = turns_to(post, self.unit, here, self.now);
            (self.now.world.board.centre(post.at), turns)
        });
        // A post comes before a fight when there is only just time to reach it.
        let is_urgent = post.is_some_and(|(_, turns)| turns + 2.0 >= turns_left(self.now));
        let charge = (!is_shooter && !is_urgent).then(|| self.best_charge(chance));
        if let Some(enemy) = charge.flatten() {
            return Aim::Charge(enemy);
        }
        match post {
            _ if !is_urgent && self.has_target() => stand(),
            Some((at, turns)) if turns > 0.0 => Aim::Advance(at),
            Some(_) => stand(),
            None => nearest().map_or(Aim::Stand(None), |enemy| self.close_on(enemy)),
        }
    }

    fn close_on(&self, enemy: Base) -> Aim {
        let gap = self.base.gap(enemy);
        let toward = Segment(self.base.centre, enemy.centre);
        if self.now.board().first_wall(toward, []).is_some() {
            return Aim::Advance(enemy.centre);
        }
        if gap <= self.stand_off() {
            return Aim::Stand(Some(enemy.centre));
        }
        Aim::Advance(toward.at(gap - self.stand_off() * 0.8))
    }

    /// How near it comes to an enemy that it does not care to charge.
    fn stand_off(&self) -> f64 {
        let stats = self.now.stats(self.unit);
        if stats.fire > 0.0 {
            stats.range.0
        } else {
            self.allowance()
        }
    }

    /// Where the enemy is that promises most for the time that it takes to reach.
    fn best_charge(&self, chance: &mut Stream) -> Option<Point> {
        let reach = self.allowance() * HORIZON_TURNS;
        let mut nearest = [None::<(f64, UnitIx)>; NEAREST_FEW];
        for (unit, enemy) in self.enemies.near(self.base, reach) {
            let rank = (enemy.centre.distance(self.base.centre), unit);
            let is_further = |slot: &Option<_>| slot.is_none_or(|other| rank < other);
            if let Some(place) = nearest.iter().position(is_further) {
                nearest.copy_within(place..NEAREST_FEW - 1, place + 1);
                nearest[place] = Some(rank);
            }
        }
        let nearest = nearest.into_iter().flatten();
        let prospects = nearest.filter_map(|(distance, unit)| {
            let (enemy, boldness) = (Base::of(unit, self.now)?, chance.fraction());
            let friends = self.friends_near(enemy);
            let mut engaged = friends.filter(|&(_, friend)| friend.touches(enemy));
            let own = (self.unit, self.base);
            // There is no room for a third.
            let attackers: &[_] = match engaged.next() {
                None => &[own],
                Some(friend) if engaged.next().is_none() => &[own, friend],
                Some(_) => return None,
            };
            let strengths = melee_strengths(attackers, (unit, enemy), self.now);
            let prospect = strengths.prospect(&self.now.rules().results_table) + boldness;
            let crowd = attackers.len() as f64;
            let worth = (1.0 + prospect) / (0.5 + distance / self.allowance()) / crowd;
            (prospect >= LEAST_PROSPECT).then_some((worth, enemy.centre))
        });
        Some(prospects.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// The other units of its side that may touch a base, where they stand now.
    #[inline]
    fn friends_near(&self, base: Base) -> impl Iterator<Item = (UnitIx, Base)> {
        let radius = base.radius() + self.plan.friends_drift;
        let friends = self.plan.friends.within(base.centre, radius);
        friends.filter_map(move |(friend, _)| {
            let reach = base.radius() + self.now.stats(friend).width.0 / 2.0 + 1.0;
            let at = self.now.place_of(friend)?;
            let apart = at - base.centre;
            let is_near = apart.dot(apart) <= reach * reach && friend != self.unit;
            is_near.then(|| Some((friend, Base::of(friend, self.now)?)))?
        })
    }

    /// This turn's waypoint along a way: one that is legal, and leaves it clear of its friends.
    fn waypoint(&self, way: &[Point], is_charge: bool) -> Option<Point> {
        let (scenario, here) = (self.now.scenario, self.base.centre);
        let (world, turn) = (self.now.world, self.now.field.turn);
        let closed = || world.closed_regions(self.side, turn);
        let (first, goal) = (*way.first()?, *way.last()?);
        let is_straight = way.len() == 1;
        let (bearing, distance) = ((first - here).bearing(), first.distance(here));
        let stats = &scenario.stats[self.unit];
        let is_free = |to: &Point| {
            let Some(ahead) = (*to - here).direction() else {
                return false;
            };
            let march = scenario.march(self.unit, here, &[*to], stats.allowance);
            let start = Base::new(stats, here, ahead);
            let met = self.enemies.first_met(start, ahead, march.distance.0);
            let centre = met.map_or(march.end(), |(_, gone)| here + ahead * gone);
            let end = Base { centre, ..start };
            let is_clear_of = |(_, friend)| !end.is_within(friend, -end.half_depth / 2.0);
            (is_charge || met.is_none())
                && self.friends_near(end).all(is_clear_of)
                && scenario.board.route(here, *to, closed()).is_some()
        };
        if !is_straight && distance < self.allowance() {
            return Some(goal);
        }
        let strides = [
            distance.min(self.allowance() * 1.25),
            distance.min(self.allowance()) / 2.0,
        ];
        let tries = strides.into_iter().flat_map(|stride| {
            SIDESTEPS.map(|turn| here + Point::toward(Degrees(bearing.0 + turn)) * stride)
        });
        tries
            .map(|to| scenario.board.clamp(to.rounded(0.1)))
            .find(is_free)
    }
}
