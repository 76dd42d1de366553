//! What a combat result does to a unit: losses, retreat and destruction.

use std::collections::BTreeMap;

use sandtable_model::board::Segment;
use sandtable_model::systems::ecw::Cm;
use sandtable_model::{Effect, Percent, Point, SideIx, UnitIx};

use super::Battle;
use super::contact::{Base, Enemies};
use super::event::Event;
use crate::play::{Now, Play};

/// Trained troops, whose breaking point is `break_percent`.
const USUAL_QUALITY: u32 = 3;

/// Each side's enemies as they stood at its first arrival or retreat of a step, since those of one
/// step are simultaneous.
pub(super) type Opponents = BTreeMap<SideIx, Enemies>;

/// Applies one side's part of a result to a unit whose enemy is at `threat`.
pub(super) fn suffer(
    unit: UnitIx,
    effect: Effect,
    threat: Point,
    opponents: &mut Opponents,
    play: &mut Play<'_, Battle>,
) {
    let losses = u32::from(effect.losses);
    if !take_losses(unit, losses, play) || effect.retreats == 0 {
        return;
    }
    let (side, now) = (play.world.units[unit].side, play.now());
    let Some(base) = Base::of(unit, now) else {
        return;
    };
    let enemies = opponents
        .entry(side)
        .or_insert_with(|| Enemies::of(side, now));
    let ordered = play.scenario.rules.combat.retreat.0 * f64::from(effect.retreats);
    // Straight back from an enemy to its front, and otherwise straight away from it.
    let away = match base.faces(threat, now.state.front_arc) {
        true => base.ahead * -1.0,
        false => (base.centre - threat)
            .direction()
            .unwrap_or(base.ahead * -1.0),
    };
    let room = room_to_retreat((unit, base), away, ordered, enemies, now);
    let is_trapped = room < ordered / 2.0;
    play.emit(Event::Retreated {
        unit,
        from: base.centre,
        to: play.scenario.board.clamp(base.centre + away * room),
        ordered: Cm(ordered),
        is_trapped,
    });
    if is_trapped {
        take_losses(unit, 1, play);
    }
}

/// Takes losses from a unit, and says whether it still stands.
fn take_losses(unit: UnitIx, losses: u32, play: &mut Play<'_, Battle>) -> bool {
    let rules = &play.scenario.rules;
    let stats = &play.scenario.stats[unit];
    let Some(loss) = play
        .field()
        .loss(unit, losses, &rules.results_table, play.world)
    else {
        return false;
    };
    if losses == 0 {
        return true;
    }
    play.emit(Event::Weakened(loss));
    let step = rules.combat.break_percent_per_quality.0;
    let limit =
        (rules.combat.break_percent.0 + step * stats.quality).saturating_sub(step * USUAL_QUALITY);
    let limit = Percent(limit.clamp(1, 100));
    let breaks = play.field().has_lost(unit, limit, play.world);
    if breaks && let Some(rest) = play.field().total_loss(unit) {
        play.emit(Event::Destroyed(rest, limit));
    }
    !breaks
}

/// How far a unit can fall back before the table's edge, ground that it cannot pass, or an enemy.
fn room_to_retreat(
    (unit, base): (UnitIx, Base),
    away: Point,
    ordered: f64,
    enemies: &Enemies,
    now: Now<'_, Battle>,
) -> f64 {
    const CLEARANCE: f64 = 0.01;
    let (table, from) = (&now.scenario.board, base.centre);
    let leg = Segment(from, from + away * ordered);
    let to_edge = |at: f64, step: f64, size: f64| match step {
        _ if step.abs() < 1e-9 => f64::INFINITY,
        ..0.0 => -at / step,
        _ => (size - at) / step,
    };
    let edges = [
        to_edge(from.x, away.x, table.size.x),
        to_edge(from.y, away.y, table.size.y),
    ];
    let closed = now.world.closed_regions(now.side_of(unit), now.field.turn);
    let walls = table.first_wall(leg, closed).into_iter();
    let barred = table.obstacles(leg).into_iter();
    let barred =
        barred.filter(|(_, line)| now.scenario.crossing_cost(unit, line.terrain).is_none());
    let enemy = enemies
        .first_met(base, away, ordered)
        .map(|(_, distance)| distance);
    let stops = walls
        .chain(barred.map(|(distance, _)| distance))
        .chain(enemy);
    let stops = stops.map(|distance| distance - CLEARANCE).chain(edges);
    stops.fold(ordered, f64::min).max(0.0)
}
