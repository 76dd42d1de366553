//! Obeying move orders. The model works out what terrain costs; this adds dice and the enemy.

use sandtable_model::board::Segment;
use sandtable_model::systems::ecw::{Cm, Halt};
use sandtable_model::{Point, SideIx, UnitIx};

use super::contact::{Base, Enemies, Opponents};
use super::event::{Event, Move};
use super::state::Standing;
use super::{Now, Play};
use crate::Refusal;
use crate::error::{refusal, require};

/// The points that a unit turns at, and for each the waypoint that it is making for.
#[derive(Default)]
struct Way {
    points: Vec<Point>,
    waypoint_of: Vec<usize>,
}

/// Brings on the units that are due. One whose base would touch an enemy's waits.
pub(super) fn bring_on(play: &mut Play<'_>) {
    let mut opponents = Opponents::default();
    play.come_and_go(|now, unit, at| {
        let enemies = opponents.of(unit, now);
        let base = Base::new(now.stats(unit), at, now.state.ahead[unit]);
        enemies.in_contact(base).is_none().then_some(at)
    });
}

/// Gives a unit a new order, which it obeys at once.
pub(super) fn order(
    side: SideIx,
    unit: UnitIx,
    order: Standing,
    enemies: &Enemies,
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
    obey(unit, from, order, &way, enemies, play);
    Ok(())
}

/// Moves each unit that has an unfinished order and was given no new one.
pub(super) fn obey_standing_orders(side: SideIx, enemies: &Enemies, play: &mut Play<'_>) {
    for &unit in &play.world.sides[side].units {
        let orders = &play.state().orders[unit];
        if orders.ordered_in < play.turn()
            && !play.field().units[unit].is_surprised
            && let (Some(from), Some(order)) =
                (play.field().units[unit].at, orders.standing.clone())
        {
            match find_way(side, from, &order.waypoints, play.now()) {
                Ok(way) => obey(unit, from, order, &way, enemies, play),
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

fn obey(
    unit: UnitIx,
    from: Point,
    order: Standing,
    way: &Way,
    enemies: &Enemies,
    play: &mut Play<'_>,
) {
    if way.points.is_empty() {
        return play.emit(Event::Stood(unit, order.face));
    }
    let scenario = play.scenario;
    let (rules, stats) = (&scenario.rules, &scenario.stats[unit]);
    let mut roll = || play.dice.roll(&rules.average_die);
    let dice = rules.variable_movement.then(|| (roll(), roll()));
    let change = dice.map_or(0.0, |(red, green)| f64::from(green) - f64::from(red));
    let allowance = Cm((stats.allowance.0 + change).max(0.0));

    let mut march = scenario.march(unit, from, &way.points, allowance);
    let mut reached = march.reached;
    let mut ahead = None;
    let mut met = None;
    for (index, leg) in march.path.windows(2).enumerate() {
        let Some(direction) = (leg[1] - leg[0]).direction() else {
            continue;
        };
        ahead = Some(direction);
        let (leg, base) = (Segment(leg[0], leg[1]), Base::new(stats, leg[0], direction));
        if let Some((enemy, distance)) = enemies.first_met(base, direction, leg.length()) {
            met = Some((enemy, index, leg.at(distance)));
            break;
        }
    }
    if let Some((_, legs, contact)) = met {
        let shortened = [&march.path[1..=legs], &[contact]].concat();
        march = scenario.march(unit, from, &shortened, allowance);
        reached = legs;
    }

    let is_finished = met.is_none() && march.halt == Halt::Arrived || reached >= way.points.len();
    let last_facing = play.field().units[unit].facing;
    let moved_facing = ahead.filter(|_| march.distance.0 > 1e-3 || met.is_some());
    let facing = order
        .face
        .filter(|_| is_finished)
        .or(moved_facing.map(Point::bearing));
    let remaining = (!is_finished).then(|| Standing {
        waypoints: order.waypoints[way.waypoint_of[reached]..].to_vec(),
        face: order.face,
    });
    play.emit(Event::Moved(Box::new(Move {
        unit,
        dice,
        allowance,
        march,
        met: met.map(|(enemy, ..)| enemy),
        facing: facing.unwrap_or(last_facing),
        remaining,
    })));
}
