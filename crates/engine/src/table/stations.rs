//! Where a commander wants each unit of a mission to stand.
//!
//! A [body](super::body) keeps its ranks and intervals: its *stations* are its
//! places in those, wheeled and shifted as one until its leading unit is on the mission's place.
//! Any further body draws up against the first, on the side that it comes from, or else on a flank.

use sandtable_model::board::{Bounds, Footprint};
use sandtable_model::{Intent, List, Point, Stance, UnitIx, World};

use super::Floor;
use super::body::{ARMS_LENGTH, Body, bodies};
use crate::nearby::Nearby;
use crate::plans::Mission;

/// The cosine of the widest angle at which a body marches obliquely, and does not wheel.
const OBLIQUE: f64 = 0.3;
/// Defenders are drawn up again once the enemy is beyond that angle, if none is within so many of his moves.
const LEISURE: f64 = 2.0;
/// The enemies nearest to a place by whom its defenders choose their front.
const FACED: usize = 12;
/// The share of an objective's radius that is well within it.
const WELL_WITHIN: f64 = 0.75;

/// Troops that were set up on the table keep better cover than their stations in a defence have, if it is within so many widths of
/// those or of the place.
const OUTPOST: f64 = 3.0;
/// Defenders that would be more than so many widths behind their place go to a flank, by at most so many.
const DEEPEST: f64 = 1.5;
const WIDEST: i32 = 5;
/// How far a defender goes forward to be off ground that is bad for it, in quarters of its width.
const STEPS_OFF: u32 = 12;

pub(crate) type Station = Footprint;

/// A unit of a mission, where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) unit: UnitIx,
    pub(crate) base: Footprint,
    pub(crate) power: f64,
    /// Whether it is fit to lead a body or to hold a place, as guns are not.
    pub(crate) can_lead: bool,
}

/// An enemy that the commander knows of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub(crate) unit: UnitIx,
    pub(crate) power: f64,
    /// How far it gets in a turn.
    pub(crate) pace: f64,
}

/// What stations are chosen by.
pub(crate) struct Ground<'a> {
    pub(crate) world: &'a World,
    pub(crate) enemies: &'a Nearby<Threat>,
    /// What the terrain does for a unit that stands so, where open ground is 0.
    pub(crate) cover: &'a dyn Fn(UnitIx, Footprint) -> f64,
    /// Whether the side may be at a point.
    pub(crate) is_open: &'a dyn Fn(Point) -> bool,
}

impl Ground<'_> {
    /// Whether an enemy is as near to a place as troops that delay would let him come to them.
    fn is_threatened(&self, place: Point) -> bool {
        let nearest = self.enemies.nearest(place);
        nearest.is_some_and(|(enemy, at)| at.distance(place) <= ARMS_LENGTH * enemy.pace)
    }

    /// A step of length 1 from a place toward the enemies that are nearest to it.
    fn way_to_enemy(&self, place: Point) -> Option<Point> {
        let nearest = self.enemies.nearest_few(place, FACED).into_iter();
        (Point::mean(nearest.map(|(_, at)| at))? - place).direction()
    }
}

/// One side's stations. Each stands until its unit's intent changes, or a friend's loss leaves a place to fill.
#[derive(Clone, Debug)]
pub(crate) struct Stations {
    floor: Floor,
    intents: List<UnitIx, Option<Intent>>,
    /// The intents that have lost a unit since their stations were last looked at.
    thinned: Vec<Intent>,
}

impl Stations {
    pub(crate) fn new(world: &World) -> Self {
        Self {
            floor: Floor::empty(world),
            thinned: Vec::new(),
            intents: vec![None; world.units.len()].into(),
        }
    }

    pub(crate) fn of(&self, unit: UnitIx) -> Option<Station> {
        self.floor.base(unit)
    }

    /// Gives up the station of a unit that is gone, or that takes its orders from another.
    pub(crate) fn release(&mut self, unit: UnitIx) {
        self.thinned.extend(self.intents[unit].take());
        self.floor.set(unit, None);
    }

    /// Keeps a unit where it is.
    pub(crate) fn root(&mut self, member: &Member) {
        self.intents[member.unit] = None;
        self.floor.set(member.unit, Some(member.base));
    }

    /// Finds stations for the members that need them, and names the one that must hold the place.
    pub(crate) fn assign(
        &mut self,
        mission: &Mission,
        members: &[Member],
        ground: &Ground<'_>,
    ) -> Option<UnitIx> {
        let place = mission.place.and_then(|at| Point::try_from(at).ok());
        let mut intent = mission.intent;
        // Troops that delay have then no more ground to give, and take their stand.
        if intent.stance == Stance::Delay && place.is_some_and(|place| ground.is_threatened(place))
        {
            intent.stance = Stance::Defend;
        }
        // These go by where the enemy is, or have nowhere to stay.
        let is_fluid = mission.is_exit
            || (intent.stance == Stance::Defend
                && place.is_some_and(|place| self.is_turned(members, place, ground)))
            || matches!(
                (intent.stance, place),
                (Stance::Attack, None) | (Stance::Delay, _)
            );
        // Or else a second line would wait for ever behind the stations of a first that is gone.
        let losses = self
            .thinned
            .extract_if(.., |theirs| *theirs == intent)
            .count();
        let steps_up = |&Member { base, .. }: &Member| {
            let is_clear =
                |(_, enemy): (_, Point)| enemy.distance(base.centre) > 2.0 * base.half_width;
            losses > 0
                && matches!(intent.stance, Stance::Attack | Stance::Defend)
                && place.is_some_and(|place| place.distance(base.centre) > mission.radius)
                && ground.enemies.nearest(base.centre).is_some_and(is_clear)
        };
        let mut new = members.to_vec();
        new.retain(|member| {
            is_fluid || self.intents[member.unit] != Some(intent) || steps_up(member)
        });
        for member in &new {
            self.floor.set(member.unit, None);
            self.intents[member.unit] = Some(intent);
        }
        let mut bodies = bodies(new, ground.world);
        let distance = |body: &Body| {
            place.map_or(0.0, |place| body.nearest(place).base.centre.distance(place))
        };
        bodies.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for body in bodies {
            self.draw_up(&body, (mission, intent.stance), place, ground);
        }
        let is_to_hold =
            matches!(intent.stance, Stance::Attack | Stance::Defend) && !mission.is_exit;
        self.keeper(members, place.filter(|_| is_to_hold)?, mission.radius)
    }

    /// Whether the enemy is now far off the front of those who defend a place, and there is time to face him.
    fn is_turned(&self, members: &[Member], place: Point, ground: &Ground<'_>) -> bool {
        let stations = members.iter().filter_map(|member| self.of(member.unit));
        let Some(front) =
            Point::mean(stations.map(|station| station.ahead)).and_then(Point::direction)
        else {
            return false;
        };
        let has_leisure = |member: &Member| {
            let nearest = ground.enemies.nearest(member.base.centre);
            nearest
                .is_some_and(|(enemy, at)| at.distance(member.base.centre) > LEISURE * enemy.pace)
        };
        (ground.way_to_enemy(place)).is_some_and(|way| way.dot(front) < OBLIQUE)
            && members.iter().all(has_leisure)
    }

    /// The member that is nearest to the place, of those whose stations hold it. With none, the
    /// nearest of all is sent there, unless a garrison is.
    fn keeper(&mut self, members: &[Member], place: Point, radius: f64) -> Option<UnitIx> {
        let rank = |member: &Member| {
            let reach = if radius > 0.0 {
                radius
            } else {
                member.base.half_width * 2.0
            };
            let holds = self
                .of(member.unit)
                .is_some_and(|station| station.centre.distance(place) <= reach);
            (
                !member.can_lead,
                !holds,
                member.base.centre.distance(place).to_bits(),
            )
        };
        let keeper = members.iter().min_by_key(|member| rank(member))?;
        if rank(keeper).1 && !self.is_garrisoned(place, radius) {
            self.floor
                .set(keeper.unit, Some(self.of(keeper.unit)?.moved_to(place)));
        }
        Some(keeper.unit)
    }

    /// Whether a unit that is [rooted](Self::root) holds a place.
    fn is_garrisoned(&self, place: Point, radius: f64) -> bool {
        let mut near = self.floor.near(Bounds::from(place).grown(radius));
        near.any(|(unit, station)| {
            self.intents[unit].is_none() && station.centre.distance(place) <= radius
        })
    }

    fn draw_up(
        &mut self,
        body: &Body,
        (mission, stance): (&Mission, Stance),
        place: Option<Point>,
        ground: &Ground<'_>,
    ) {
        let size = ground.world.board.size();
        let enemy = ground.enemies.nearest(body.middle).map(|(_, at)| at);
        let where_it_is = || Vec::from_iter(body.members.iter().map(|member| member.base));
        let stations = match (stance, place.or(enemy.filter(|_| stance == Stance::Attack))) {
            (_, Some(exit)) if mission.is_exit => {
                Vec::from_iter(body.members.iter().map(|member| member.base.moved_to(exit)))
            }
            (Stance::Withdraw, None) => Vec::from_iter(
                body.members
                    .iter()
                    .map(|member| way_out(member, ground.world)),
            ),
            // With no enemy in sight, it goes to look for one.
            (Stance::Attack, None) => {
                body.shifted(&body.wheeled(body.ahead), size * 0.5 - body.middle)
            }
            (_, None) => where_it_is(),
            (Stance::Attack, Some(goal)) => self.attack(body, goal, mission.radius),
            (Stance::Delay, Some(goal)) => match body.line_of_delay(goal, ground) {
                Some(line) => self.stand(body, line, mission.radius, ground),
                None => where_it_is(),
            },
            (Stance::Defend, Some(goal)) => self.stand(body, goal, mission.radius, ground),
            (Stance::Withdraw | Stance::Reserve, Some(goal)) => {
                let stations = body.wheeled(body.ahead);
                self.joined(
                    body,
                    &stations,
                    goal - body.nearest(body.middle).base.centre,
                )
            }
        };
        for (member, station) in body.members.iter().zip(stations) {
            let keeps_cover = stance == Stance::Defend
                && ground.world.units[member.unit].at.is_some()
                && place.is_some_and(|place| {
                    let at = member.base.centre;
                    (place.distance(at) - mission.radius).min(station.centre.distance(at))
                        <= OUTPOST * body.width
                })
                && (ground.cover)(member.unit, member.base)
                    >= (ground.cover)(member.unit, station) + 1.0;
            let station = match stance {
                _ if keeps_cover => member.base,
                Stance::Defend => self.off_bad_ground(member.unit, station, ground),
                _ => station,
            };
            let station = match station == member.base {
                true => station,
                false => station.moved_to(station.centre.rounded(0.1)).fitted(size),
            };
            // Those that leave the table can use one spot in turn.
            let has_room = mission.is_leaving() || self.floor.has_room(member.unit, station);
            let is_usable = mission.is_exit || (has_room && (ground.is_open)(station.centre));
            let other = || {
                self.floor
                    .room_near(member.unit, station, station.ahead * -1.0, ground.is_open)
            };
            let station = if is_usable {
                station
            } else {
                other().unwrap_or(station)
            };
            self.floor.set(member.unit, Some(station));
        }
    }

    /// The station itself, or the first ground a little before it that is no worse than the open.
    fn off_bad_ground(&self, unit: UnitIx, station: Station, ground: &Ground<'_>) -> Station {
        if (ground.cover)(unit, station) >= 0.0 {
            return station;
        }
        let step = station.ahead * (station.half_width / 2.0);
        let mut ahead =
            (1..=STEPS_OFF).map(|steps| station.moved_to(station.centre + step * f64::from(steps)));
        ahead
            .find(|&other| (ground.cover)(unit, other) >= 0.0 && self.floor.has_room(unit, other))
            .unwrap_or(station)
    }

    fn attack(&self, body: &Body, goal: Point, radius: f64) -> Vec<Station> {
        let from_front = goal - body.nearest(goal).base.centre;
        let is_there = from_front.length() <= radius * WELL_WITHIN;
        let stations = match from_front.direction() {
            Some(way) if !is_there && way.dot(body.ahead) < OBLIQUE => {
                body.wheeled((goal - body.middle).direction().unwrap_or(way))
            }
            _ => body.wheeled(body.ahead),
        };
        let stations = body.closed_up(stations);
        let shift = if is_there {
            Point::default()
        } else {
            body.shift_to(&stations, goal, radius)
        };
        self.joined(body, &stations, shift)
    }

    /// Faces the enemy, on the best ground from which it holds a place.
    fn stand(&self, body: &Body, goal: Point, radius: f64, ground: &Ground<'_>) -> Vec<Station> {
        let stations = body.wheeled(body.front_against(ground.way_to_enemy(goal), ground.world));
        let leeway = (radius * WELL_WITHIN).max(if radius > 0.0 { 0.0 } else { body.width / 4.0 });
        let holds = |shift: Point| {
            let mut leaders = stations
                .iter()
                .zip(&body.members)
                .filter(|(_, member)| member.can_lead || !body.has_leader);
            leaders.any(|(station, _)| (station.centre + shift).distance(goal) <= leeway)
        };
        let least = if holds(Point::default()) {
            Point::default()
        } else {
            body.shift_to(&stations, goal, radius)
        };
        let cover = |shift: Point| -> f64 {
            let members = stations.iter().zip(&body.members);
            members
                .map(|(station, member)| {
                    member.power
                        * (ground.cover)(member.unit, station.moved_to(station.centre + shift))
                })
                .sum()
        };
        let steps = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0];
        let others = steps.map(|step| least + stations[0].ahead * (step * leeway / 4.0));
        let mut best = (cover(least), least);
        for shift in others.into_iter().filter(|&shift| holds(shift)) {
            let cover = cover(shift);
            best = if cover > best.0 + 1e-9 {
                (cover, shift)
            } else {
                best
            };
        }
        let behind = self.joined(body, &stations, best.1);
        let short_by = stations[0]
            .ahead
            .dot(stations[0].centre + best.1 - behind[0].centre);
        let is_too_deep = short_by > DEEPEST * body.width;
        let beside = is_too_deep.then(|| self.on_a_flank(body, &stations, best.1, ground));
        beside.flatten().unwrap_or(behind)
    }

    /// The stations after a shift, and as little to a side as leaves them clear of those of other bodies.
    fn on_a_flank(
        &self,
        body: &Body,
        stations: &[Station],
        shift: Point,
        ground: &Ground<'_>,
    ) -> Option<Vec<Station>> {
        let (right, size) = (stations[0].ahead.right(), ground.world.board.size());
        // Its first member is drawn by lot, and decides for a body that comes up straight behind.
        let lean = right.dot((stations[0].centre - body.middle) * 1e-3 - shift);
        let steps =
            (1..=2 * WIDEST).flat_map(|step| [step, -step].map(|step| f64::from(step) / 2.0));
        let mut places = steps.map(|widths| {
            body.shifted(
                stations,
                shift + right * (lean.signum() * widths * body.width),
            )
        });
        places.find(|places| {
            (places.iter()).all(|&station| {
                self.is_clear(station)
                    && !station.overhangs(size)
                    && (ground.is_open)(station.centre)
            })
        })
    }

    /// Whether a station has a rank's interval from all others.
    fn is_clear(&self, mut station: Station) -> bool {
        station.half_depth *= 2.0;
        (self.floor.near(station.bounds())).all(|(_, other)| !station.overlaps(other))
    }

    /// The stations after as much of a shift as leaves them clear of those of other bodies.
    fn joined(&self, body: &Body, stations: &[Station], shift: Point) -> Vec<Station> {
        const MOST_STEPS: f64 = 40.0;
        let step = (body.width / 4.0 / shift.length()).max(1.0 / MOST_STEPS);
        let is_clear = |&share: &f64| {
            (stations.iter())
                .all(|station| self.is_clear(station.moved_to(station.centre + shift * share)))
        };
        let shares = std::iter::successors(Some(1.0), |share| Some(share - step));
        let share = shares.take_while(|&share| share > 0.0).find(is_clear);
        body.shifted(stations, shift * share.unwrap_or(0.0))
    }
}

/// The place on the edge of the table behind where a unit first stood.
fn way_out(member: &Member, world: &World) -> Station {
    let (front, size) = (
        Point::toward(world.units[member.unit].facing),
        world.board.size(),
    );
    let rear = match front.x.abs() > front.y.abs() {
        true => Point::new(-front.x.signum(), 0.0),
        false => Point::new(0.0, -front.y.signum()),
    };
    let beyond = member.base.centre + rear * (size.x + size.y);
    member.base.moved_to(beyond).facing(rear).fitted(size)
}
