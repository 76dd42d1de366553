//! What the automatic commander does with one unit: stand, charge or march, and by which way.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use sandtable_model::board::{Footprint, Segment};
use sandtable_model::{Degrees, Point, SideIx, Stance, TypeIx, UnitIx};
use smallvec::SmallVec;

use super::{Arm, Task, ways};
use crate::nearby::Nearby;
use crate::plans::{Mission, Missions};
use crate::systems::ecw::Now;
use crate::systems::ecw::fighting::targets;
use crate::systems::ecw::movement::Landing;
use crate::table::{SecondChoices, Station, Stations, Threat, bearing, nearest_first};

/// The changes of course, in degrees, that a unit tries when a friend is where it would end.
const SIDESTEPS: [f64; 5] = [0.0, 25.0, -25.0, 44.0, -44.0];
/// A unit this near its station, in cm, is at it.
const CLOSE_ENOUGH: f64 = 0.5;
/// The least that it keeps behind the rank in front, in cm.
const HAIR: f64 = 0.1;
/// With an enemy within so many of his moves, it keeps its front as it goes to a side.
const WATCHED: f64 = 2.0;
/// With one within so many, it makes no move that ends with its front turned away.
const EXPOSED: f64 = 1.3;
/// The cosine of the widest angle at which two directions are much the same.
pub(super) const TO_THE_FRONT: f64 = 0.7;

/// What it leaves between itself and an enemy that it goes beside, in cm.
const ELBOW_ROOM: f64 = 1.0;
/// With a poorer prospect in a melee, in expected losses, it goes back by so many cm.
const RUINOUS: f64 = -1.0;
const STEP_BACK: f64 = 2.0;
/// How far round an objective the enemy is kept, in its radii.
const KEEP: f64 = 1.5;

/// Waypoints, a facing, and whether to leave the field.
pub(super) type Order = (Vec<Point>, Option<Degrees>, bool);

/// The commander's thinking for one unit.
pub(super) struct Officer<'a> {
    pub(super) unit: UnitIx,
    pub(super) task: Task,
    pub(super) base: Footprint,
    pub(super) station: Station,
    pub(super) side: SideIx,
    pub(super) arm: Arm,
    pub(super) mission: &'a Mission,
    pub(super) missions: &'a Missions,
    pub(super) stations: &'a Stations,
    pub(super) enemies: &'a Nearby<Threat>,
    /// The longest move of any of them.
    pub(super) enemies_pace: f64,
    pub(super) now: Now<'a>,
}

impl Officer<'_> {
    pub(super) fn decide(&self, second_choices: &mut BTreeMap<TypeIx, SecondChoices>) -> Order {
        let (now, stance) = (self.now, self.mission.intent.stance);
        let is_leaving = self.mission.is_leaving();
        if is_leaving && now.state.floor.is_at_edge(self.unit) {
            return (Vec::new(), None, true);
        }
        let to_go = self.base.centre.distance(self.station.centre);
        let gives_ground =
            matches!(stance, Stance::Withdraw | Stance::Delay) && to_go > CLOSE_ENOUGH;
        let mut opponents = now.enemies_touching(self.side, self.base).peekable();
        let is_engaged = opponents.peek().is_some() && !gives_ground;
        if is_engaged
            && self.allowance() > 0.0
            && let Some(order) = self.step_back()
        {
            return order;
        }
        if self.allowance() <= 0.0
            || (is_engaged && opponents.any(|(_, enemy)| now.confronts(self.base, enemy)))
        {
            return self.stand();
        }
        let charges = matches!(self.arm, Arm::Foot | Arm::Horse);
        if let Some(charge) = charges.then(|| self.best_charge()).flatten() {
            return (vec![charge.to], Some(charge.face), false);
        }
        let is_called_away = gives_ground
            || self.mission.is_exit
            || (self.task.is_keeper && self.is_needed_at_place());
        let shoots = !charges && (stance == Stance::Attack || self.arm == Arm::Guns);
        if is_engaged || (shoots && !is_called_away && self.has_target()) {
            return self.stand();
        }
        // Foot keep their line until it has got where it was going.
        let is_loose = self.arm == Arm::Horse
            || self.task.short_by <= CLOSE_ENOUGH
            || self.mission.place.is_none();
        let hunts = charges && !is_called_away && is_loose;
        let (goal, front, short_by) = match hunts.then(|| self.next_enemy()).flatten() {
            Some(enemy) => (self.lane_to(enemy), self.front_toward(enemy.centre), 0.0),
            None if is_called_away => (self.station.centre, self.station.ahead, 0.0),
            None => (self.station.centre, self.station.ahead, self.task.short_by),
        };
        let to_goal = self.base.centre.distance(goal);
        if to_goal <= CLOSE_ENOUGH {
            return self.stand();
        }
        let way = ways::toward(self.unit, goal, now);
        let march = match way.or_else(|| self.another_way(second_choices)) {
            Some(way) if way.last() == Some(&goal) && to_goal <= short_by + CLOSE_ENOUGH => None,
            Some(way) if way.last() == Some(&goal) => self.march(&way, front, short_by),
            // A way round an obstacle is no part of the line's advance.
            Some(way) => self.march(&way, front, 0.0),
            None => None,
        };
        march.map_or_else(|| self.stand(), |(to, face)| (vec![to], face, is_leaving))
    }

    pub(super) fn allowance(&self) -> f64 {
        self.now.stats(self.unit).allowance.0
    }

    pub(super) fn place(&self) -> Option<Point> {
        self.mission.place?.try_into().ok()
    }

    /// Whether it holds the place, or has only just time to get there.
    pub(super) fn is_needed_at_place(&self) -> bool {
        let to_go = self.place().map_or(0.0, |place| {
            place.distance(self.base.centre) - self.mission.radius
        });
        to_go <= 0.0 || to_go / (0.5 * self.allowance()) + 1.0 >= self.missions.turns_left
    }

    /// How far from the place it keeps the enemy. At an objective, one that is let in denies the points.
    pub(super) fn ground_to_keep(&self) -> f64 {
        self.mission.radius * KEEP
    }

    pub(super) fn is_straight_to(&self, to: Point) -> bool {
        let closed = self
            .now
            .world
            .closed_regions(self.side, self.now.field.turn);
        let way = self.now.board().route(self.base.centre, to, closed);
        way.is_some_and(|way| way.len() == 1)
    }

    fn has_target(&self) -> bool {
        targets((self.unit, self.base), self.now, |_, _| true)
            .next()
            .is_some()
    }

    /// Its present facing, unless a point is outside its front arc.
    fn front_toward(&self, point: Point) -> Point {
        let toward = (point - self.base.centre).direction();
        toward
            .filter(|_| !self.now.faces(self.base, point))
            .unwrap_or(self.base.ahead)
    }

    /// It turns to an enemy that it can shoot at or that could charge it, unless a friend is between
    /// them, and else as its line does.
    fn stand(&self) -> Order {
        let (now, base) = (self.now, self.base);
        let range = now.stats(self.unit).range.0;
        let reach = range.max(self.enemies_pace);
        let near = now.enemies_near(self.side, base, reach);
        let near = near
            .filter(|&(unit, enemy)| base.is_within(enemy, now.stats(unit).allowance.0.max(range)));
        let mut beside = SmallVec::<[Footprint; 8]>::new();
        for (_, enemy) in near {
            if now.confronts(base, enemy) {
                return (Vec::new(), None, false);
            }
            beside.push(enemy);
        }
        beside.sort_by_key(|enemy| enemy.centre.distance(base.centre).to_bits());
        let nearest =
            (beside.into_iter()).find(|&enemy| !self.has_friend_between(enemy, self.base));
        let nearest =
            nearest.filter(|&enemy| base.is_within(enemy, ELBOW_ROOM) || !self.is_pinned());
        let front = nearest.map_or(self.station.ahead, |enemy| self.front_toward(enemy.centre));
        let face = (front.dot(base.ahead) < 0.999).then(|| bearing(front));
        let has_room = |&face: &Degrees| {
            now.state
                .floor
                .has_room(self.unit, base.facing(Point::toward(face)))
        };
        (Vec::new(), face.filter(has_room), false)
    }

    /// Whether an enemy to its front is too near for it to turn to one on its flank.
    fn is_pinned(&self) -> bool {
        let (now, base) = (self.now, self.base);
        let mut near = now.enemies_near(self.side, base, WATCHED * self.enemies_pace);
        near.any(|(unit, enemy)| {
            now.confronts(base, enemy)
                && base.is_within(enemy, WATCHED * now.stats(unit).allowance.0)
        })
    }

    /// A step out of a melee in which its own attack would ruin it, if there is room.
    fn step_back(&self) -> Option<Order> {
        let (now, base) = (self.now, self.base);
        let opponent = now.opponent(self.side, base)?;
        let to = now
            .board()
            .clamp((base.centre - base.ahead * STEP_BACK).rounded(0.1));
        (!self.task.is_keeper
            && self.prospect(base, opponent) < RUINOUS
            && now.state.floor.has_room(self.unit, base.moved_to(to)))
        .then(|| (vec![to], Some(bearing(base.ahead)), false))
    }

    /// Whether it would `end` flank on to an enemy who is now before it, and could then charge it.
    fn turns_from_enemy(&self, end: Footprint) -> bool {
        let now = self.now;
        end.ahead.dot(self.base.ahead) < TO_THE_FRONT
            && now
                .enemies_near(self.side, end, self.enemies_pace)
                .any(|(unit, enemy)| {
                    now.confronts(self.base, enemy)
                        && !now.confronts(end, enemy)
                        && end.is_within(enemy, now.stats(unit).allowance.0)
                })
    }

    /// Where it goes to close with an enemy: to his side, sooner than queue behind a friend.
    fn lane_to(&self, enemy: Footprint) -> Point {
        if !self.has_friend_between(self.base, enemy) {
            return enemy.centre;
        }
        let right = self.front_toward(enemy.centre).right();
        let clear = enemy.extent(right) + self.base.half_width + ELBOW_ROOM;
        let aside = clear.copysign(right.dot(self.base.centre - enemy.centre));
        self.now.board().clamp(enemy.centre + right * aside)
    }

    /// Whether one base would meet a friend of this unit first, if it went straight at another.
    fn has_friend_between(&self, from: Footprint, to: Footprint) -> bool {
        let Some(way) = (to.centre - from.centre).direction() else {
            return false;
        };
        let (now, run) = (self.now, from.run_to(to, way).unwrap_or(0.0));
        let between = from.bounds().joined(to.bounds());
        now.state.floor.near(between).any(|(unit, friend)| {
            unit != self.unit
                && now.side_of(unit) == self.side
                && from.run_to(friend, way).is_some_and(|first| first < run)
        })
    }

    /// With no way to its goal, an attacking unit makes for the place itself, or else for an enemy
    /// that it can reach.
    fn another_way(
        &self,
        second_choices: &mut BTreeMap<TypeIx, SecondChoices>,
    ) -> Option<Vec<Point>> {
        let (unit, here, now) = (self.unit, self.base.centre, self.now);
        self.place()
            .and_then(|place| ways::toward(unit, place, now))
            .or_else(|| {
                let known = second_choices.entry(now.world.units[unit].unit_type);
                let enemy = known.or_default().find(
                    here,
                    || nearest_first(here, self.enemies.points()),
                    |goal| ways::toward(unit, goal, now).is_some(),
                );
                ways::toward(
                    unit,
                    enemy.filter(|_| self.mission.intent.stance == Stance::Attack)?,
                    now,
                )
            })
    }

    /// How far it may go along a heading. It stays behind the rank in front, and out of contact.
    fn room_ahead(&self, base: Footprint, heading: Point, distance: f64) -> f64 {
        let (now, intents) = (self.now, &self.now.field.intents);
        let interval = 3.0 * base.half_depth;
        // Were it to keep further back than its station is, its line would wait for it for ever.
        let interval_behind = |unit: UnitIx| {
            let station = self.stations.of(unit).filter(|station| {
                intents[unit] == intents[self.unit]
                    && matches!(Arm::of(unit, now), Arm::Foot | Arm::Horse)
                    && self.station.ahead.dot(station.centre - self.station.centre)
                        > 2.0 * base.half_depth
            })?;
            let apart = self.station.run_to(station, heading);
            Some(apart.map_or(interval, |apart| apart.max(HAIR).min(interval)))
        };
        let stops = now
            .state
            .floor
            .along(base, heading * (distance + interval))
            .filter_map(|(unit, other)| {
                let interval = match now.side_of(unit) == self.side {
                    true if unit == self.unit || self.task.is_keeper => return None,
                    true => interval_behind(unit)?,
                    false => base.half_depth,
                };
                Some(base.run_to(other, heading)? - interval)
            });
        stops.fold(distance, f64::min)
    }

    /// This turn's waypoint along a way, and the facing to keep or to take there.
    fn march(
        &self,
        way: &[Point],
        front: Point,
        short_by: f64,
    ) -> Option<(Point, Option<Degrees>)> {
        let (unit, now, here) = (self.unit, self.now, self.base.centre);
        let (first, goal) = (*way.first()?, *way.last()?);
        if way.len() > 1 && first.distance(here) < self.allowance() {
            return Some((goal, None));
        }
        let allowance = now.stats(unit).allowance;
        let to_go = first.distance(here) - if way.len() == 1 { short_by } else { 0.0 };
        let course = (first - here).bearing();
        // It steps aside toward its own end of the line.
        let hand = self.place().map_or(1.0, |place| {
            Point::toward(course).cross(here - place).signum()
        });
        let is_in_haste = self.mission.intent.stance == Stance::Withdraw || self.mission.is_exit;
        // Foot wait behind the rank in front, or stand and shoot.
        let goes_round = self.arm == Arm::Horse || is_in_haste || self.task.is_keeper;
        let has_enemy_within = |moves: f64| {
            let mut near = self.enemies.within(here, moves * self.enemies_pace);
            !is_in_haste && near.next().is_some()
        };
        let is_watched = LazyCell::new(|| has_enemy_within(WATCHED));
        let mut best: Option<(f64, Point, Degrees)> = None;
        for turn in SIDESTEPS {
            let heading = Point::toward(Degrees(course.0 + turn * hand));
            let to_beat = best.map_or(CLOSE_ENOUGH, |(most, ..)| 1.5 * most);
            // To try a move is dear, so a sidestep is not tried if it could not gain enough.
            let is_futile = |stride: f64| {
                let nearest = Segment(here, here + heading * stride).nearest(first);
                turn != 0.0 && first.distance(here) - first.distance(nearest) <= to_beat
            };
            if is_futile(to_go.min(self.allowance())) {
                continue;
            }
            let arrives = to_go <= self.allowance() || self.mission.intent.stance == Stance::Delay;
            let keeps_front = heading.dot(front) > TO_THE_FRONT || *is_watched;
            let moving = self.base.facing(if keeps_front { front } else { heading });
            let face = bearing(if arrives { front } else { moving.ahead });
            let stride = self.room_ahead(moving, heading, to_go.min(self.allowance()));
            if stride <= CLOSE_ENOUGH
                || is_futile(stride)
                || (goes_round && stride < self.base.half_depth && stride < to_go)
            {
                match turn == 0.0 && !goes_round {
                    true => return None,
                    false => continue,
                }
            }
            let to = now
                .board()
                .clamp(Segment(here, here + heading).at(stride).rounded(0.1));
            let to = if turn == 0.0 && stride >= first.distance(here) {
                first
            } else {
                to
            };
            let landing = Landing::of((unit, self.base), &[to], Some(face), allowance, now);
            let gain = first.distance(here) - first.distance(landing.march.end());
            // It may lack the allowance to turn back to its front, and so stand flank on.
            let squareness = Point::toward(landing.facing).dot(front);
            let bares_flank = squareness < TO_THE_FRONT.min(self.base.ahead.dot(front) - 0.01)
                && !self.task.is_keeper
                && has_enemy_within(EXPOSED);
            let end = self
                .base
                .moved_to(landing.march.end())
                .facing(Point::toward(landing.facing));
            let bares_flank = bares_flank || !is_in_haste && self.turns_from_enemy(end);
            let is_legal =
                landing.met.is_none() && !bares_flank && (turn == 0.0 || self.is_straight_to(to));
            if is_legal && turn == 0.0 && landing.blocked_by.is_none() {
                return Some((to, Some(face)));
            }
            if is_legal && gain > to_beat {
                best = Some((gain, to, face));
            }
        }
        best.map(|(_, to, face)| (to, Some(face)))
    }
}
