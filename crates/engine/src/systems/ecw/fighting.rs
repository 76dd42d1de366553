//! Fire and melee on the results table, and the losses, retreats and routs that follow.
//!
//! All of it is house rules. A unit's value is its men, times their worth, times its quality, in
//! hundreds.

use std::collections::BTreeMap;

use sandtable_model::board::Segment;
use sandtable_model::systems::ecw::Cm;
use sandtable_model::{Effect, Percent, Point, Shift, SideIx, UnitIx};

use super::Battle;
use super::contact::{Base, Enemies};
use super::event::{Event, Fight};
use crate::combat::{Reason, Strengths};
use crate::play::{Now, Play};

/// Trained troops, whose breaking point is `break_percent`.
const USUAL_QUALITY: u32 = 3;

/// Each target with the units that attack it.
type Attacks = BTreeMap<UnitIx, Vec<(UnitIx, Base)>>;

fn value(unit: UnitIx, worth: f64, now: Now<'_, Battle>) -> f64 {
    let men = f64::from(now.field.units[unit].strength);
    men * worth * f64::from(now.scenario.stats[unit].quality) / 100.0
}

pub(super) fn melee_value(unit: UnitIx, now: Now<'_, Battle>) -> f64 {
    value(unit, now.scenario.stats[unit].melee, now)
}

/// Adds the defender's best terrain: an area that it is in, or a line, that shields it from every
/// attacker.
fn shift_for_terrain(
    strengths: &mut Strengths,
    attackers: &[(UnitIx, Base)],
    at: Point,
    now: Now<'_, Battle>,
) {
    let Some((_, first)) = attackers.first() else {
        return;
    };
    let near = now
        .scenario
        .board
        .features_near(Segment(first.centre, at).bounds());
    let shielding = near.filter_map(|feature| {
        let shift = now.scenario.rules.terrain[feature.terrain].shift;
        let shields = |&(_, attacker): &(UnitIx, Base)| match feature.area() {
            Some(area) => area.holds(at) && !area.holds(attacker.centre),
            None => !feature.crossings(Segment(attacker.centre, at)).is_empty(),
        };
        (shift != Shift(0) && attackers.iter().all(shields)).then_some((shift, feature.terrain))
    });
    if let Some((shift, terrain)) = shielding.min() {
        strengths.shift(shift, Reason::Terrain(terrain));
    }
}

/// The odds of a melee.
pub(super) fn melee_strengths(
    attackers: &[(UnitIx, Base)],
    (defender, base): (UnitIx, Base),
    now: Now<'_, Battle>,
) -> Strengths {
    let combat = &now.scenario.rules.combat;
    let attack = attackers.iter().map(|&(unit, _)| melee_value(unit, now));
    let mut strengths = Strengths::new(attack.sum(), melee_value(defender, now));
    if attackers
        .iter()
        .any(|(_, from)| !base.faces(from.centre, combat.front_arc))
    {
        strengths.shift(combat.flank_shift, Reason::Rule("the flank"));
    }
    shift_for_terrain(&mut strengths, attackers, base.centre, now);
    strengths
}

/// The nearest enemy within a unit's range that no blocking terrain hides and that `suits`.
pub(super) fn nearest_target(
    (unit, base): (UnitIx, Base),
    enemies: &Enemies,
    now: Now<'_, Battle>,
    suits: impl Fn(UnitIx, Base) -> bool,
) -> Option<(UnitIx, Base)> {
    let stats = &now.scenario.stats[unit];
    let is_in_sight = |enemy: Base| {
        let line = Segment(base.centre, enemy.centre);
        now.scenario.board.first_wall(line, []).is_none()
    };
    if stats.fire <= 0.0 {
        return None;
    }
    let targets = enemies
        .near(base, stats.range.0)
        .filter(|&(unit, enemy)| suits(unit, enemy));
    targets
        .map(|(unit, enemy)| (base.gap(enemy), unit, enemy))
        .filter(|&(gap, _, enemy)| gap <= stats.range.0 && is_in_sight(enemy))
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        .map(|(_, unit, enemy)| (unit, enemy))
}

fn bases(side: SideIx, now: Now<'_, Battle>) -> impl Iterator<Item = (UnitIx, Base)> {
    let units = now.world.sides[side].units.iter();
    units.filter_map(move |&unit| Some((unit, Base::of(unit, now)?)))
}

/// Each unit that is not in contact shoots at the nearest enemy to its front that is not either.
pub(super) fn shoot(side: SideIx, enemies: &Enemies, play: &mut Play<'_, Battle>) {
    let (scenario, now) = (play.scenario, play.now());
    let combat = &scenario.rules.combat;
    let (mut free, mut in_melee) = (Vec::new(), Vec::new());
    for (unit, base) in bases(side, now) {
        let before = in_melee.len();
        let touched = enemies
            .near(base, 0.0)
            .filter(|&(_, enemy)| base.touches(enemy));
        in_melee.extend(touched.map(|(enemy, _)| enemy));
        let is_ready =
            scenario.stats[unit].fires_on_the_move || now.state[unit].moved_in < now.field.turn;
        free.extend((in_melee.len() == before && is_ready).then_some((unit, base)));
    }
    in_melee.sort_unstable();
    let mut volleys = Attacks::new();
    for (unit, base) in free {
        let suits = |enemy: UnitIx, at: Base| {
            in_melee.binary_search(&enemy).is_err() && base.faces(at.centre, combat.front_arc)
        };
        if let Some((target, _)) = nearest_target((unit, base), enemies, now, suits) {
            volleys.entry(target).or_default().push((unit, base));
        }
    }

    let mut obstacles = Opponents::default();
    for (target, firers) in volleys {
        let now = play.now();
        let Some(at) = now.field.units[target].at else {
            continue;
        };
        let fire = firers
            .iter()
            .map(|&(unit, _)| value(unit, scenario.stats[unit].fire, now));
        let mut strengths = Strengths::new(fire.sum(), value(target, 1.0, now));
        strengths.shift(combat.fire_shift, Reason::Rule("fire"));
        shift_for_terrain(&mut strengths, &firers, at, now);
        let fight = fight(strengths, &firers, (target, at), play);
        let effect = fight.combat.result.defender;
        play.emit(Event::Fired(fight));
        suffer(target, effect, firers[0].1.centre, &mut obstacles, play);
    }
}

/// Each unit in contact attacks the nearest enemy that it touches. Those on one enemy join.
pub(super) fn melee(side: SideIx, play: &mut Play<'_, Battle>) {
    let enemies = Enemies::of(side, play.now());
    let mut attacks = Attacks::new();
    for (unit, base) in bases(side, play.now()) {
        if let Some((defender, _)) = enemies.in_contact(base) {
            attacks.entry(defender).or_default().push((unit, base));
        }
    }
    let mut obstacles = Opponents::default();
    for (defender, attackers) in attacks {
        let Some(base) = Base::of(defender, play.now()) else {
            continue;
        };
        let strengths = melee_strengths(&attackers, (defender, base), play.now());
        let fight = fight(strengths, &attackers, (defender, base.centre), play);
        let result = fight.combat.result;
        play.emit(Event::Fought(fight));
        suffer(
            defender,
            result.defender,
            attackers[0].1.centre,
            &mut obstacles,
            play,
        );
        for (attacker, _) in attackers {
            suffer(attacker, result.attacker, base.centre, &mut obstacles, play);
        }
    }
}

fn fight(
    strengths: Strengths,
    attackers: &[(UnitIx, Base)],
    target: (UnitIx, Point),
    play: &mut Play<'_, Battle>,
) -> Box<Fight> {
    Box::new(Fight {
        attackers: attackers
            .iter()
            .map(|&(unit, base)| (unit, base.centre))
            .collect(),
        target,
        combat: strengths.roll(&play.scenario.rules.results_table, play.dice),
    })
}

/// Each side's enemies as they stood at its first retreat of the step, since retreats within a
/// step are simultaneous.
type Opponents = BTreeMap<SideIx, Enemies>;

/// Applies one side's part of a result to a unit whose enemy is at `threat`.
fn suffer(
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
    let away = match base.faces(threat, play.scenario.rules.combat.front_arc) {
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
    let state = play.field().units[unit];
    let Some(at) = state.at.filter(|_| losses > 0) else {
        return state.at.is_some();
    };
    let men = (rules.results_table.loss().of(stats.strength) * losses).min(state.strength);
    let left = state.strength - men;
    play.emit(Event::Lost {
        unit,
        at,
        losses,
        men,
        left,
    });
    let step = rules.combat.break_percent_per_quality.0;
    let limit =
        (rules.combat.break_percent.0 + step * stats.quality).saturating_sub(step * USUAL_QUALITY);
    let limit = Percent(limit.clamp(1, 100));
    let breaks = stats.strength - left >= limit.of(stats.strength);
    if breaks {
        play.emit(Event::Broke {
            unit,
            at,
            left,
            limit,
        });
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
    let closed = now
        .world
        .closed_regions(now.world.units[unit].side, now.field.turn);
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
