//! Obeying move orders. The model works out what terrain costs; this adds dice and other bases.

use sandtable_model::board::{Footprint, Segment};
use sandtable_model::systems::ecw::{Cm, Halt, March};
use sandtable_model::{Degrees, Point, SideIx, UnitIx};

use super::event::{Event, Move};
use super::state::Standing;
use super::{Now, Play};
use crate::Refusal;
use crate::common::Common;
use crate::error::{refusal, require};
use crate::table::Obstacle;

/// The cosine of the widest angle to its ordered facing at which a unit moves without turning.
const OBLIQUE: f64 = std::f64::consts::FRAC_1_SQRT_2 - 1e-9;

/// The points that a unit turns at, and for each the waypoint that it is making for.
#[derive(Default)]
struct Way {
    points: Vec<Point>,
    waypoint_of: Vec<usize>,
}

/// Brings on the units that are due. One whose base would touch an enemy's waits.
pub(super) fn bring_on(play: &mut Play<'_>) {
    play.come_and_go(|now, unit, at| {
        let base = now.world.units[unit].footprint(at.into())?;
        now.opponent(now.side_of(unit), base)
            .is_none()
            .then_some(at)
    });
}

/// Gives a unit a new order, which it obeys at once.
pub(super) fn order(
    side: SideIx,
    unit: UnitIx,
    order: Standing,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let listed = &play.world.units[unit];
    let name = &listed.name;
    require!(listed.side == side, "{name} is on the other side");
    require!(
        play.state().orders[unit].ordered_in < play.turn(),
        "{name} has had an order in this turn"
    );
    play.field().require_ready(unit, play.world)?;
    let from = play.field().units[unit].at;
    let from = from.ok_or_else(|| refusal!("{name} is not on the table"))?;
    let way = find_way(side, from, &order.waypoints, play.now())?;
    obey(unit, order, &way, play);
    Ok(())
}

/// Moves each unit that has an unfinished order and was given no new one.
pub(super) fn obey_standing_orders(side: SideIx, play: &mut Play<'_>) {
    for &unit in &play.world.sides[side].units {
        let orders = &play.state().orders[unit];
        if orders.ordered_in < play.turn()
            && !play.field().units[unit].is_surprised
            && let (Some(from), Some(order)) =
                (play.field().units[unit].at, orders.standing.clone())
        {
            match find_way(side, from, &order.waypoints, play.now()) {
                Ok(way) => obey(unit, order, &way, play),
                Err(reason) => play.emit(Event::OrderDropped(unit, reason)),
            }
        }
    }
}

fn find_way(side: SideIx, from: Point, waypoints: &[Point], now: Now<'_>) -> Result<Way, Refusal> {
    let (table, turn) = (now.board(), now.field.turn);
    let mut way = Way::default();
    for (index, &to) in waypoints.iter().enumerate() {
        let here = way.points.last().copied().unwrap_or(from);
        let Some(points) = table.route(here, to, now.world.closed_regions(side, turn)) else {
            let region = now.world.closed_at(to.into(), side, turn);
            let why = match (table.blocker_at(to), region) {
                _ if !table.holds(to) => "is off the table".to_owned(),
                (Some(feature), _) => {
                    format!("is in the {}", now.world.terrain[feature.terrain].name)
                }
                (_, Some(region)) => format!("is in {}, which is closed", region.name),
                _ => "cannot be reached".to_owned(),
            };
            return Err(refusal!("{to} {why}"));
        };
        way.points.extend(points);
        way.waypoint_of.resize(way.points.len(), index);
    }
    Ok(way)
}

fn obey(unit: UnitIx, order: Standing, way: &Way, play: &mut Play<'_>) {
    let (leave, Some(base)) = (order.leave, play.now().base(unit)) else {
        return;
    };
    match way.points.is_empty() {
        true => turn(unit, base, order.face, play),
        false => march(unit, base, order, way, play),
    }
    let floor = &play.state().floor;
    let is_done = play.state().orders[unit].standing.is_none();
    if leave && is_done && floor.is_at_edge(unit) {
        play.emit_common(Common::Withdrawn { unit });
    }
}

fn turn(unit: UnitIx, base: Footprint, face: Option<Degrees>, play: &mut Play<'_>) {
    let floor = &play.state().floor;
    let already = Vec::from_iter(floor.obstacles(unit, base));
    let obstacle = face.and_then(|face| {
        let mut obstacles = floor.obstacles(unit, base.facing(Point::toward(face)));
        Some((
            face,
            obstacles.find(|obstacle| !already.contains(obstacle))?,
        ))
    });
    play.emit(match obstacle {
        Some((face, obstacle)) => Event::Cramped(unit, face, obstacle),
        None => Event::Stood(unit, face),
    });
}

fn march(unit: UnitIx, base: Footprint, order: Standing, way: &Way, play: &mut Play<'_>) {
    let (rules, stats) = (&play.scenario.rules, &play.scenario.stats[unit]);
    let mut roll = || play.dice.roll(&rules.average_die);
    let dice = rules.variable_movement.then(|| (roll(), roll()));
    let change = dice.map_or(0.0, |(red, green)| f64::from(green) - f64::from(red));
    let allowance = Cm((stats.allowance.0 + change).max(0.0));
    let landing = Landing::of((unit, base), &way.points, order.face, allowance, play.now());
    let remaining = landing.next.map(|next| Standing {
        waypoints: order.waypoints[way.waypoint_of[next]..].to_vec(),
        ..order
    });
    play.emit(Event::Moved(Box::new(Move {
        unit,
        dice,
        allowance,
        march: landing.march,
        met: landing.met,
        blocked_by: landing.blocked_by,
        is_cut_short: landing.is_cut_short,
        facing: landing.facing,
        remaining,
    })));
}

/// How a move along a way ends.
pub(super) struct Landing {
    pub(super) march: March,
    pub(super) facing: Degrees,
    /// The enemy that stopped it.
    pub(super) met: Option<UnitIx>,
    pub(super) blocked_by: Option<Obstacle>,
    is_cut_short: bool,
    /// The first point of the way that is left for the next turn, unless the order is done with.
    next: Option<usize>,
}

impl Landing {
    pub(super) fn of(
        (unit, base): (UnitIx, Footprint),
        way: &[Point],
        face: Option<Degrees>,
        allowance: Cm,
        now: Now<'_>,
    ) -> Self {
        let (side, from) = (now.side_of(unit), base.centre);
        let last_facing = now.field.units[unit].facing;
        let ordered = face.map(|face| (face, Point::toward(face)));
        let front_on = |leg: Segment| {
            let heading = (leg.1 - leg.0).direction()?;
            let oblique = ordered.filter(|(_, ahead)| ahead.dot(heading) >= OBLIQUE);
            Some((
                heading,
                oblique.unwrap_or_else(|| (heading.bearing(), heading)),
            ))
        };
        let cut = |march: &March, legs: usize, end: Point| {
            now.scenario.march(
                unit,
                from,
                &[&march.path[1..=legs], &[end]].concat(),
                allowance,
            )
        };

        let mut march = now.scenario.march(unit, from, way, allowance);
        let (mut reached, mut met, mut front) = (march.reached, None, (last_facing, base.ahead));
        for index in 0..march.path.len() - 1 {
            let leg = Segment(march.path[index], march.path[index + 1]);
            let Some((heading, on_leg)) = front_on(leg) else {
                continue;
            };
            let start = base.moved_to(leg.0).facing(on_leg.1);
            let meeting = now.first_met(side, start, heading, leg.length());
            front = if meeting.is_some() || march.distance.0 > 1e-3 {
                on_leg
            } else {
                front
            };
            if let Some((enemy, distance)) = meeting {
                (march, reached, met) = (cut(&march, index, leg.at(distance)), index, Some(enemy));
                break;
            }
        }
        let is_finished = met.is_none() && march.halt == Halt::Arrived || reached >= way.len();
        let wanted = ordered.filter(|_| is_finished).unwrap_or(front);
        let next = (!is_finished).then_some(reached);
        let (floor, end) = (&now.state.floor, base.moved_to(march.end()));
        let Some(obstacle) = floor.obstacles(unit, end.facing(wanted.1)).next() else {
            return Self {
                march,
                facing: wanted.0,
                met,
                blocked_by: None,
                is_cut_short: false,
                next,
            };
        };

        // It stops at the last place on its path that has room for it, facing as it should or else
        // as it did. If it started with none, what was under it then need not keep it back.
        let mut fronts = vec![wanted, front, (last_facing, base.ahead)];
        fronts.dedup();
        let already = Vec::from_iter(floor.obstacles(unit, base));
        let last_room = |ignored: &[Obstacle]| {
            places_back_along(&march.path, base.half_depth / 2.0).find_map(|(leg, at)| {
                let has_room = |(_, ahead): &&(Degrees, Point)| {
                    let mut obstacles = floor.obstacles(unit, base.moved_to(at).facing(*ahead));
                    obstacles.all(|obstacle| ignored.contains(&obstacle))
                };
                Some((leg, at, fronts.iter().find(has_room)?.0))
            })
        };
        let room = last_room(&[]).or_else(|| last_room(&already));
        let (leg, at, facing) = room.unwrap_or((0, from, last_facing));
        if at == end.centre {
            let met = met.filter(|_| facing == front.0);
            let blocked_by = (facing != wanted.0).then_some(obstacle);
            return Self {
                march,
                facing,
                met,
                blocked_by,
                is_cut_short: false,
                next,
            };
        }
        Self {
            march: cut(&march, leg, at),
            facing,
            met: None,
            blocked_by: Some(obstacle),
            is_cut_short: true,
            next: next.map(|_| leg),
        }
    }
}

/// Points of a path from its end back to its start, about `step` apart, each with its leg.
pub(super) fn places_back_along(path: &[Point], step: f64) -> impl Iterator<Item = (usize, Point)> {
    const MOST_STEPS: f64 = 200.0;
    path.windows(2)
        .enumerate()
        .rev()
        .flat_map(move |(index, ends)| {
            let leg = Segment(ends[0], ends[1]);
            let step = step.max(leg.length() / MOST_STEPS);
            let short = (1..).map(move |steps| leg.length() - step * f64::from(steps));
            let short = short
                .take_while(|&distance| distance > 0.0)
                .map(move |distance| leg.at(distance));
            [leg.1]
                .into_iter()
                .chain(short)
                .chain([leg.0])
                .map(move |at| (index, at))
        })
}
