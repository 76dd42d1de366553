//! Units of one mission that stand together, and so wheel and move as one.

use sandtable_model::board::Footprint;
use sandtable_model::{Point, World};

use super::stations::{Ground, Member, Station};
use crate::nearby::Nearby;

/// Units whose centres are within so many of their widths are of one body.
const COHESION: f64 = 2.5;
/// A body that delays falls back from an enemy who is within so many of his moves.
pub(super) const ARMS_LENGTH: f64 = 1.5;
/// It is in his way within the angle of this cosine, as seen from the place that it covers.
const BETWEEN: f64 = 0.7;
/// The cosine of the widest angle between two facings that are much alike.
const ALIKE: f64 = 0.95;
/// The same for the angle at which a body that stands has an enemy before it.
const BEFORE_IT: f64 = 0.5;
/// Bases are a column if the depth of their centres is more than this share of their width.
const DEEP: f64 = 0.6;
/// A column deploys on a front of half its units, or at least of so many.
const LEAST_FRONT: usize = 3;
/// The room that each unit then has, along the line and from rank to rank, in widths.
const ROOM: [f64; 2] = [1.1, 0.8];

/// Units that stand together. There is at least one.
pub(super) struct Body {
    pub(super) members: Vec<Member>,
    /// Where each of them belongs, before it wheels or moves.
    order: Vec<Footprint>,
    pub(super) middle: Point,
    /// The way that most of it faces.
    pub(super) ahead: Point,
    /// That of its usual base.
    pub(super) width: f64,
    pub(super) has_leader: bool,
}

pub(super) fn bodies(members: Vec<Member>, world: &World) -> Vec<Body> {
    let centres = Nearby::new(members.iter().map(|member| member.base.centre).enumerate());
    let widths = members.iter().map(|member| 2.0 * member.base.half_width);
    let width = widths.sum::<f64>() / members.len() as f64;
    let mut is_left = vec![true; members.len()];
    let mut bodies = Vec::new();
    for first in 0..members.len() {
        let mut body =
            Vec::from_iter(std::mem::take(&mut is_left[first]).then_some(members[first]));
        let mut next = 0;
        while let Some(member) = body.get(next) {
            let near = centres.within(member.base.centre, COHESION * width);
            body.extend(
                near.filter(|&(other, _)| std::mem::take(&mut is_left[other]))
                    .map(|(other, _)| members[other]),
            );
            next += 1;
        }
        bodies.extend(Body::new(body, width, world));
    }
    bodies
}

/// Whether some bases are a column, by the way that they face.
fn is_column(bases: &[Footprint]) -> bool {
    let extent = |way: Point| {
        let lengths = bases.iter().map(|base| way.dot(base.centre));
        lengths.clone().fold(f64::MIN, f64::max) - lengths.fold(f64::MAX, f64::min)
    };
    let ahead = Point::mean(bases.iter().map(|base| base.ahead)).and_then(Point::direction);
    ahead.is_some_and(|ahead| extent(ahead) > DEEP * extent(ahead.right()) + 1e-6)
}

impl Body {
    fn new(members: Vec<Member>, width: f64, world: &World) -> Option<Self> {
        let facings = members
            .iter()
            .map(|member| member.base.ahead * (member.power + 1e-9));
        let mut body = Self {
            order: members.iter().map(|member| member.base).collect(),
            middle: Point::mean(members.iter().map(|member| member.base.centre))?,
            ahead: Point::mean(facings)?
                .direction()
                .unwrap_or(members[0].base.ahead),
            has_leader: members.iter().any(|member| member.can_lead),
            width,
            members,
        };
        if body.has_strung_out(world) {
            body.deploy();
        }
        Some(body)
    }

    /// Whether it is a column that the designer did not make, as after a march or an arrival.
    fn has_strung_out(&self, world: &World) -> bool {
        let as_set_up = self.members.iter().filter_map(|member| {
            let listed = &world.units[member.unit];
            listed.footprint(listed.at?)
        });
        is_column(&self.order) && !is_column(&Vec::from_iter(as_set_up))
    }

    /// Puts it in ranks about its middle, with the foremost of those that can lead in the first.
    fn deploy(&mut self) {
        let (members, ahead) = (&self.members, self.ahead);
        let offset = |index: usize| members[index].base.centre - self.middle;
        let mut places = Vec::from_iter(0..members.len());
        places.sort_by(|&a, &b| {
            let by_depth = ahead.dot(offset(b)).total_cmp(&ahead.dot(offset(a)));
            members[b].can_lead.cmp(&members[a].can_lead).then(by_depth)
        });
        let widths = members.iter().map(|member| 2.0 * member.base.half_width);
        let [across, back] = ROOM.map(|room| room * widths.clone().fold(0.0, f64::max));
        let front = members.len().div_ceil(2).max(LEAST_FRONT);
        for (depth, rank) in places.chunks_mut(front).enumerate() {
            // The members are in an order drawn by lot, which decides among those in one file.
            let file = |index| (ahead.cross(offset(index)) * 1e3).round() as i64;
            rank.sort_by_key(|&index| (file(index), index));
            for (place, &index) in rank.iter().enumerate() {
                let aside = place as f64 - (rank.len() - 1) as f64 / 2.0;
                let at =
                    self.middle + ahead.right() * (aside * across) - ahead * (depth as f64 * back);
                self.order[index] = members[index].base.moved_to(at).facing(ahead);
            }
        }
    }

    /// Its stations, with no rank more than a width behind the one before it.
    pub(super) fn closed_up(&self, mut stations: Vec<Station>) -> Vec<Station> {
        let ahead = stations[0].ahead;
        let depth = |station: &Station| -ahead.dot(station.centre);
        let mut from_the_front = Vec::from_iter(&mut stations);
        from_the_front.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let (mut before, mut gained) = (f64::INFINITY, 0.0);
        for station in from_the_front {
            gained += (depth(station) - before - self.width).max(0.0);
            before = depth(station);
            *station = station.moved_to(station.centre + ahead * gained);
        }
        stations
    }

    /// Its nearest member to a point, of those that can lead if it has any.
    pub(super) fn nearest(&self, point: Point) -> &Member {
        let rank = |member: &&Member| {
            (
                !member.can_lead,
                member.base.centre.distance(point).to_bits(),
            )
        };
        self.members
            .iter()
            .min_by_key(rank)
            .unwrap_or(&self.members[0])
    }

    /// The way that it faces to stand. If it has wheeled away from the enemy, it goes back to the
    /// front that it was drawn up on. It faces him squarely only if he is far off that.
    pub(super) fn front_against(&self, to_enemy: Option<Point>, world: &World) -> Point {
        let facing = |member: &Member| Point::toward(world.units[member.unit].facing);
        let first = Point::mean(self.members.iter().map(facing)).and_then(Point::direction);
        let is_better = |first: &Point| {
            first.dot(self.ahead) < ALIKE
                && to_enemy.is_none_or(|way| way.dot(*first) > way.dot(self.ahead))
        };
        let front = first.filter(is_better).unwrap_or(self.ahead);
        (to_enemy.filter(|way| way.dot(front) < BEFORE_IT)).unwrap_or(front)
    }

    /// Its bases when it faces `front`. It turns about sooner than wheel more than a right angle.
    /// Where it need not wheel, those that face much as it does keep their facings.
    pub(super) fn wheeled(&self, front: Point) -> Vec<Station> {
        let from = if front.dot(self.ahead) < 0.0 {
            self.ahead * -1.0
        } else {
            self.ahead
        };
        let wheel = |&base: &Footprint| {
            let offset = base.centre - self.middle;
            let wheeled = front * from.dot(offset) + front.right() * from.cross(offset);
            match front == self.ahead {
                true if base.ahead.dot(front) > ALIKE => base,
                true => base.facing(front),
                false => base.moved_to(self.middle + wheeled).facing(front),
            }
        };
        self.order.iter().map(wheel).collect()
    }

    pub(super) fn shifted(&self, stations: &[Station], shift: Point) -> Vec<Station> {
        Vec::from_iter(
            stations
                .iter()
                .map(|station| station.moved_to(station.centre + shift)),
        )
    }

    /// The least shift that puts a unit of its front rank on a goal. It goes no further to a side
    /// than it must to be within the radius.
    pub(super) fn shift_to(&self, stations: &[Station], goal: Point, radius: f64) -> Point {
        let front = stations[0].ahead;
        let rank = |(station, member): &(&Station, &Member)| {
            let way = goal - station.centre;
            (!member.can_lead, front.cross(way).abs() + front.dot(way))
        };
        let by_rank = |a: &_, b: &_| {
            rank(a)
                .0
                .cmp(&rank(b).0)
                .then(rank(a).1.total_cmp(&rank(b).1))
        };
        let leader = stations.iter().zip(&self.members).min_by(by_rank);
        let way = leader.map_or(Point::default(), |(station, _)| goal - station.centre);
        way - front.right() * front.cross(way).clamp(-radius / 2.0, radius / 2.0)
    }

    /// Where it must go to stand between the enemy and a place: as far out as it is, unless a
    /// stronger enemy is about to catch it. There is none if it does well where it is.
    pub(super) fn line_of_delay(&self, goal: Point, ground: &Ground<'_>) -> Option<Point> {
        let (threat, enemy) = ground.enemies.nearest(self.middle)?;
        let reach = threat.pace * ARMS_LENGTH + self.width / 2.0;
        let near = ground.enemies.within(enemy, reach + self.width);
        let their_power: f64 = near.map(|(threat, _)| threat.power).sum();
        let is_outmatched =
            1.25 * their_power > self.members.iter().map(|member| member.power).sum();
        let room = enemy.distance(goal) - if is_outmatched { reach } else { 0.0 };
        let post = self.nearest(enemy).base.centre - goal;
        let to_enemy = (enemy - goal).direction().unwrap_or_default();
        // It goes straight back, or each new enemy on a flank would pull it from side to side.
        let way = post.direction().filter(|way| way.dot(to_enemy) >= BETWEEN);
        (post.length() > room || way.is_none())
            .then(|| goal + way.unwrap_or(to_enemy) * post.length().min(room).max(0.0))
    }
}
