//! Which enemy a unit charges, and how it comes at it.

use std::cell::LazyCell;

use sandtable_model::board::{Bounds, Footprint, Segment};
use sandtable_model::{Degrees, Point, Stance, UnitIx};
use smallvec::SmallVec;

use super::Arm;
use super::officer::{Officer, TO_THE_FRONT};
use crate::systems::ecw::contact::{Piece, touch};
use crate::systems::ecw::fighting::{melee_strengths, melee_value};
use crate::systems::ecw::movement::Landing;
use crate::table::{Obstacle, bearing};

/// The enemies that a charge is weighed against. Those behind are out of reach through them.
const NEAREST_FEW: usize = 3;
// The poorest prospect, in expected losses, for which a unit charges: with no daring, and with all.
/// In an attack, against an enemy who disputes its place and against any other.
const STORMING: [f64; 2] = [-0.15, -0.75];
const ATTACKING: [f64; 2] = [-0.2, -0.5];
/// The same for troops that have only to stand.
const KEEPING: [f64; 2] = [0.4, -0.75];
const STANDING: [f64; 2] = [-0.15, -0.4];
/// The same in an attack that the designer has ordered, which does not hang back.
const ORDERED: f64 = -0.6;
/// The turns for which horse that are to attack stand still, before they go in as if so ordered.
const PATIENCE: u32 = 2;
/// The prospect for which it breaks its line to charge an enemy that is not to its front.
const OPENING: f64 = 2.0;
/// What it adds to those for each enemy as strong as itself that could answer the charge, and for
/// each such friend that could follow it.
const ANSWERED: f64 = 0.9;
const FOLLOWED: f64 = -0.6;
/// Within how many of their moves they are counted.
const BACKING: f64 = 1.4;

// How far it goes after an enemy, in its moves.
/// From where it is.
const HORIZON: f64 = 3.5;
/// Within which horse must mind the enemy's.
const WARY: f64 = 1.5;
/// With so far still to go to its station, an attack does not turn aside.
const LONG_WAY: f64 = 2.0;
/// From its station: in an attack, and in a defence on foot and on horse.
const LEASH: f64 = 2.3;
const STANDING_LEASH: [f64; 2] = [0.5, 1.0];
/// How many times as far it goes if the commander has it stand in line, with no place to keep.
const IN_LINE: f64 = 2.0;
/// From its station, if no friend is within so many of his own moves of that enemy.
const SALLY: f64 = 0.6;
const COMPANY: f64 = 2.0;

/// A move that ends against an enemy.
pub(super) struct Charge {
    pub(super) to: Point,
    pub(super) face: Degrees,
}

impl Officer<'_> {
    fn is_disputed_by(&self, enemy: Footprint) -> bool {
        (self.place()).is_some_and(|place| place.distance(enemy.centre) <= self.ground_to_keep())
    }

    fn least_prospect(&self, enemy: Footprint) -> f64 {
        let disputes = self.is_disputed_by(enemy);
        match self.mission.intent.stance {
            Stance::Attack if !disputes && self.is_sent_past(enemy) => f64::INFINITY,
            _ if !disputes && !self.may_turn_on(enemy) => OPENING,
            Stance::Attack if self.has_written_goal() => ORDERED,
            Stance::Attack if self.has_lost_patience() => {
                ORDERED.min(self.mission.by_daring(STORMING))
            }
            Stance::Attack if disputes => self.mission.by_daring(STORMING),
            Stance::Attack => self.mission.by_daring(ATTACKING),
            _ if disputes => self.mission.by_daring(KEEPING),
            _ => self.mission.by_daring(STANDING),
        }
    }

    /// What it costs to go in among more of the enemy than it has friends to follow it. The
    /// designer's attacks go in regardless, and others as they grow more daring.
    fn exposure(&self, (target, at): Piece) -> f64 {
        if self.mission.intent.stance == Stance::Attack
            && (self.has_written_goal() || self.has_lost_patience())
        {
            return 0.0;
        }
        let (now, reach) = (self.now, BACKING * self.enemies_pace);
        let mut balance = 0.0;
        for (unit, base) in now.state.floor.near(Bounds::from(at.centre).grown(reach)) {
            let reach = BACKING * now.stats(unit).allowance.0 + at.half_width;
            if unit != target && unit != self.unit && base.centre.distance(at.centre) <= reach {
                balance += melee_value(unit, now)
                    * if now.side_of(unit) == self.side {
                        FOLLOWED
                    } else {
                        ANSWERED
                    };
            }
        }
        (balance / melee_value(self.unit, now).max(1e-9)).clamp(0.0, 2.0 * ANSWERED)
            * self.mission.by_daring([1.0, 0.0])
    }

    /// Whether an enemy is near its station, or has others of the side near him.
    fn is_worth_seeking(&self, enemy: Footprint) -> bool {
        let (now, reach) = (self.now, COMPANY * self.enemies_pace);
        let mut near = now.state.floor.near(enemy.bounds().grown(reach));
        self.station.is_within(enemy, SALLY * self.allowance())
            || near.any(|(unit, base)| {
                unit != self.unit
                    && now.side_of(unit) == self.side
                    && base.is_within(enemy, COMPANY * now.stats(unit).allowance.0)
            })
    }

    fn has_lost_patience(&self) -> bool {
        let moved_in = self.now.state.orders[self.unit].moved_in;
        self.arm == Arm::Horse && moved_in.0 + PATIENCE < self.now.field.turn.0
    }

    fn follows_written_plan(&self) -> bool {
        self.missions.is_written_for(self.unit, self.now.world)
    }

    fn has_written_goal(&self) -> bool {
        self.mission.place.is_some() && self.follows_written_plan()
    }

    /// Whether it is sent to a place, by the designer or from afar, and an enemy is neither near
    /// that nor on the way.
    fn is_sent_past(&self, enemy: Footprint) -> bool {
        let way = Segment(self.base.centre, self.station.centre);
        let lane = 2.0 * self.base.half_width + enemy.half_width;
        let is_far = way.0.distance(way.1) >= LONG_WAY * self.allowance();
        (self.has_written_goal() || self.mission.place.is_some() && is_far)
            && !touch(self.base, enemy)
            && !self.station.is_within(enemy, self.allowance())
            && way.nearest(enemy.centre).distance(enemy.centre) > lane
    }

    /// The nearest enemies within `reach` that it may go for. Horse see to horse before all else,
    /// but for foot that stand in their way or, with no horse close, dispute their place.
    fn quarry(&self, reach: f64) -> impl Iterator<Item = Piece> {
        let (now, base) = (self.now, self.base);
        let is_horse = |&(unit, _): &Piece| Arm::of(unit, now) == Arm::Horse;
        let wary = if self.arm == Arm::Horse {
            WARY * self.allowance()
        } else {
            0.0
        };
        let mut near = Vec::with_capacity(4 * NEAREST_FEW);
        near.extend(now.enemies_near(self.side, base, reach.max(wary)));
        let has_horse = |is_so: &dyn Fn(Footprint) -> bool| {
            self.arm == Arm::Horse && (near.iter()).any(|enemy| is_horse(enemy) && is_so(enemy.1))
        };
        let is_close = |enemy| base.is_within(enemy, wary);
        let is_its_business = |enemy| {
            self.may_turn_on(enemy)
                && (is_close(enemy) || base.is_within(enemy, reach) && self.may_go_for(enemy))
        };
        if has_horse(&is_its_business) {
            let is_pressed = has_horse(&is_close);
            let is_in_the_way = |enemy| {
                base.run_to(enemy, base.ahead)
                    .is_some_and(|run| run <= self.allowance() / 3.0)
            };
            near.retain(|piece @ &(_, enemy)| {
                is_horse(piece)
                    || touch(base, enemy)
                    || is_in_the_way(enemy)
                    || !is_pressed && self.is_disputed_by(enemy)
            });
        }
        let square =
            |(_, enemy): &Piece| (enemy.centre - base.centre).dot(enemy.centre - base.centre);
        near.sort_by(|a, b| square(a).total_cmp(&square(b)));
        let is_quarry =
            move |&(_, enemy): &Piece| base.is_within(enemy, reach) && self.may_go_for(enemy);
        near.into_iter().filter(is_quarry).take(NEAREST_FEW)
    }

    /// Whether going for an enemy keeps it to its mission.
    fn may_go_for(&self, enemy: Footprint) -> bool {
        let place = self.place();
        let from_place = |at: Point| place.map_or(f64::INFINITY, |place| place.distance(at));
        let is_on_the_way = from_place(enemy.centre) < from_place(self.base.centre);
        match self.mission.intent.stance {
            Stance::Withdraw => false,
            _ if touch(self.base, enemy) => true,
            Stance::Delay => false,
            _ if self.task.is_keeper && self.is_needed_at_place() => {
                from_place(enemy.centre) <= self.mission.radius || is_on_the_way
            }
            Stance::Attack if self.mission.is_exit => is_on_the_way,
            Stance::Attack => {
                let leash = LEASH * self.allowance();
                place.is_none()
                    || self.station.is_within(enemy, leash)
                    || from_place(enemy.centre) < from_place(self.base.centre) + self.allowance()
            }
            stance @ (Stance::Defend | Stance::Reserve) => {
                let is_mounted = self.arm == Arm::Horse && stance == Stance::Defend;
                let is_in_line = place.is_none() && !self.follows_written_plan();
                let leash = STANDING_LEASH[usize::from(is_mounted)]
                    * if is_in_line { IN_LINE } else { 1.0 };
                self.is_disputed_by(enemy)
                    || self.station.is_within(enemy, leash * self.allowance())
            }
        }
    }

    /// Whether an enemy is to its front or upon it, or else it has gone as far as it was to go.
    fn may_turn_on(&self, enemy: Footprint) -> bool {
        let way = enemy.centre - self.base.centre;
        let is_in_its_lane = self.base.ahead.dot(way) > 0.0
            && self.base.ahead.cross(way).abs()
                <= 3.0 * self.base.half_width + enemy.extent(self.base.ahead.right());
        is_in_its_lane
            || touch(self.base, enemy)
            || self.base.ahead.dot(self.station.ahead) < TO_THE_FRONT
            || (self.station.centre - self.base.centre).dot(self.station.ahead)
                <= self.allowance() / 2.0
    }

    /// What it can expect of a melee from `end`, with the friends that are on that enemy already.
    pub(super) fn prospect(&self, end: Footprint, target: Piece) -> f64 {
        let (now, unit) = (self.now, self.unit);
        let near = now
            .state
            .floor
            .near(target.1.bounds().grown(end.half_depth));
        let on_it = near.filter(|&(other, base)| {
            other != unit && now.side_of(other) == self.side && touch(base, target.1)
        });
        let attackers = SmallVec::<[Piece; 4]>::from_iter(on_it.chain([(unit, end)]));
        melee_strengths(&attackers, target, now).prospect(&now.rules().results_table)
    }

    /// The most promising charge that it can make in this turn.
    pub(super) fn best_charge(&self) -> Option<Charge> {
        let (unit, now) = (self.unit, self.now);
        let mut charges = Vec::new();
        for target in self.quarry(self.allowance()) {
            let (least, exposure) = (
                self.least_prospect(target.1),
                LazyCell::new(|| self.exposure(target)),
            );
            let is_open = |(_, end): &(Charge, Footprint)| {
                end.centre.distance(self.base.centre) <= self.allowance() + end.half_width
                    && (now.state.floor.obstacles(unit, *end))
                        .all(|obstacle| obstacle == Obstacle::Base(target.0))
            };
            let ways = self.ways_at(target.1).filter(is_open).take(2);
            charges.extend(ways.map_while(|(charge, end)| {
                let prospect = self.prospect(end, target);
                // It would sooner keep its place in the line than cross its neighbour's front.
                let swerve = self.base.ahead.cross(end.centre - self.base.centre).abs()
                    / (2.0 * end.half_width);
                (prospect >= least && prospect >= least + *exposure).then_some((
                    prospect - swerve,
                    target.0,
                    charge,
                ))
            }));
        }
        charges.sort_by(|a, b| b.0.total_cmp(&a.0));
        let goes_home = |(_, target, charge): &(f64, UnitIx, Charge)| {
            let landing = Landing::of(
                (unit, self.base),
                &[charge.to],
                Some(charge.face),
                now.stats(unit).allowance,
                now,
            );
            landing.met == Some(*target) && self.is_straight_to(charge.to)
        };
        charges
            .into_iter()
            .find(goes_home)
            .map(|(.., charge)| charge)
    }

    /// The enemy that is worth closing with, though it cannot be reached in this turn.
    pub(super) fn next_enemy(&self) -> Option<Footprint> {
        // Horse ride on past an enemy that is in reach and cannot be got at.
        let is_baulked = |enemy| {
            self.arm == Arm::Horse
                && self.mission.intent.stance == Stance::Attack
                && self.has_written_goal()
                && self.base.is_within(enemy, self.allowance() / 2.0)
        };
        let prospects = self
            .quarry(HORIZON * self.allowance())
            .filter_map(|target| {
                (self.may_turn_on(target.1)
                    && (self.mission.place.is_none() || self.is_worth_seeking(target.1))
                    && !self.is_sent_past(target.1)
                    && !is_baulked(target.1))
                .then_some(())?;
                let prospect = self.prospect(self.base, target);
                let moves = target.1.centre.distance(self.base.centre) / self.allowance();
                Some((prospect / 2.0 - moves, target.1))
            });
        Some(prospects.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// Charges that end square against the nearest side of an enemy: straight ahead if that will do,
    /// and otherwise at either end of the side, where there may be room beside a friend. Each is
    /// given with about where it leaves the base.
    fn ways_at(&self, enemy: Footprint) -> impl Iterator<Item = (Charge, Footprint)> {
        let (base, between) = (self.base, self.base.centre - enemy.centre);
        let [along, across] = [enemy.ahead.dot(between), enemy.ahead.cross(between)];
        let is_beside =
            across.abs() - enemy.half_width - base.half_depth > along.abs() - enemy.half_depth;
        let outward = match is_beside {
            true => enemy.ahead.right() * across.signum(),
            false => enemy.ahead * along.signum(),
        };
        let (sideways, face) = (outward.right(), bearing(outward * -1.0));
        let middle = enemy.centre + outward * (enemy.extent(outward) + base.half_depth * 0.75);
        let (offset, half) = (sideways.dot(between), enemy.extent(sideways));
        let beside = (base.half_width + 0.2) * offset.signum();
        let furthest = (half + base.half_width * 0.6) * offset.signum();
        let offsets = [offset.clamp(-half, half), beside, furthest, -beside].into_iter();
        offsets.map(move |offset| {
            let to = (middle + sideways * offset).rounded(0.1);
            (
                Charge { to, face },
                base.moved_to(to + outward * (base.half_depth / 2.0))
                    .facing(outward * -1.0),
            )
        })
    }
}
