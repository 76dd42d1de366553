//! What a combat result does to a unit: losses, retreat and destruction.

use sandtable_model::board::{Bounds, Footprint, Segment};
use sandtable_model::systems::ecw::Cm;
use sandtable_model::{Effect, Point, UnitIx};

use super::contact::Piece;
use super::event::Event;
use super::movement::places_back_along;
use super::{Now, Play};
use crate::results::line_of_flight;

/// Applies one side's part of a result to a unit that has fought some `enemies`.
pub(super) fn suffer(unit: UnitIx, effect: Effect, enemies: &[Piece], play: &mut Play<'_>) {
    let losses = u32::from(effect.losses);
    if !take_losses(unit, losses, play) || effect.retreats == 0 {
        return;
    }
    let now = play.now();
    let Some(base) = now.base(unit) else {
        return;
    };
    let ordered = play.scenario.rules.combat.retreat.0 * f64::from(effect.retreats);
    let away = match enemies.iter().min_by_key(|&&enemy| now.rank(base, enemy)) {
        Some(&(_, nearest)) if !now.confronts(base, nearest) => {
            line_of_flight(base.centre, base.ahead, nearest.centre)
        }
        _ => base.ahead * -1.0,
    };
    // It passes through friends, and may go as far again to get clear of them.
    let room = room_to_retreat((unit, base), away, 2.0 * ordered, now);
    let (at, step) = (
        |distance| base.centre + away * distance,
        base.half_depth / 2.0,
    );
    let beyond = (0..).map(|steps| ordered + step * f64::from(steps));
    let beyond = beyond.take_while(|&distance| distance <= room).map(at);
    let path = [base.centre, at(room.min(ordered))];
    let mut places = beyond.chain(places_back_along(&path, step).map(|(_, at)| at));
    let end = places.find(|&at| now.state.floor.has_room(unit, base.moved_to(at)));
    let way = [base.centre, end.unwrap_or(base.centre)];
    if room < ordered / 2.0 {
        play.emit(Event::Trapped(unit, way, Cm(ordered)));
        take_losses(unit, 1, play);
    } else {
        play.emit(Event::Retreated(unit, way, Cm(ordered)));
    }
}

/// Takes losses from a unit, and says whether it still stands.
fn take_losses(unit: UnitIx, losses: u32, play: &mut Play<'_>) -> bool {
    let rules = &play.scenario.rules;
    let stats = &play.scenario.stats[unit];
    let table = &rules.results_table;
    let Some(loss) = play.field().loss(unit, losses, table, play.world) else {
        return false;
    };
    if losses == 0 {
        return true;
    }
    play.emit(Event::Weakened(loss));
    let limit = rules.combat.breaking_share(stats.quality);
    let breaks = play.field().has_lost(unit, limit, play.world);
    if breaks && let Some(rest) = play.field().total_loss(unit) {
        play.emit(Event::Destroyed(rest, limit));
    }
    !breaks
}

/// How far a unit can fall back before the table's edge, ground that it cannot pass, or an enemy.
fn room_to_retreat(
    (unit, base): (UnitIx, Footprint),
    away: Point,
    ordered: f64,
    now: Now<'_>,
) -> f64 {
    const CLEARANCE: f64 = 0.01;
    let (table, from) = (now.board(), base.centre);
    let leg = Segment(from, from + away * ordered);
    let Bounds { min, max } = base.bounds();
    let to_edge = |step: f64, behind: f64, before: f64| match step {
        _ if step.abs() < 1e-9 => f64::INFINITY,
        ..0.0 => -behind / step,
        _ => before / step,
    };
    let edges = [
        to_edge(away.x, min.x, table.size.x - max.x),
        to_edge(away.y, min.y, table.size.y - max.y),
    ];
    let closed = now.world.closed_regions(now.side_of(unit), now.field.turn);
    let walls = table.first_wall(leg, closed).into_iter();
    let barred = table.obstacles(leg).into_iter();
    let barred =
        barred.filter(|(_, line)| now.scenario.crossing_cost(unit, line.terrain).is_none());
    let enemy = now
        .first_met(now.side_of(unit), base, away, ordered)
        .map(|(_, distance)| distance);
    let stops = walls
        .chain(barred.map(|(distance, _)| distance))
        .chain(enemy);
    let stops = stops.map(|distance| distance - CLEARANCE).chain(edges);
    stops.fold(ordered, f64::min).max(0.0)
}
