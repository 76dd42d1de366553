//! Fire and melee on the results table.
//!
//! All of it is house rules. A unit's value is its men, times their worth, times its quality, in
//! hundreds.

use std::collections::BTreeMap;

use sandtable_model::board::Segment;
use sandtable_model::{Point, Shift, SideIx, UnitIx};

use super::contact::Opponents;
use super::contact::{Base, Enemies};
use super::event::Event;
use super::results::suffer;
use super::{Now, Play};
use crate::combat::Fight;
use crate::combat::{Reason, Strengths};

/// Each target with the units that attack it.
type Attacks = BTreeMap<UnitIx, Vec<(UnitIx, Base)>>;

fn value(unit: UnitIx, worth: f64, now: Now<'_>) -> f64 {
    let men = f64::from(now.field.units[unit].strength);
    men * worth * f64::from(now.stats(unit).quality) / 100.0
}

pub(super) fn melee_value(unit: UnitIx, now: Now<'_>) -> f64 {
    value(unit, now.stats(unit).melee, now)
}

/// Adds the defender's best terrain: an area that it is in, or a line, that shields it from every
/// attacker.
fn shift_for_terrain(
    strengths: &mut Strengths,
    attackers: &[(UnitIx, Base)],
    at: Point,
    now: Now<'_>,
) {
    let Some((_, first)) = attackers.first() else {
        return;
    };
    let between = Segment(first.centre, at).bounds();
    let near = now.board().features_near(between);
    let shielding = near.filter_map(|feature| {
        let shift = now.rules().terrain[feature.terrain].shift;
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
    now: Now<'_>,
) -> Strengths {
    let combat = &now.rules().combat;
    let attack = attackers.iter().map(|&(unit, _)| melee_value(unit, now));
    let mut strengths = Strengths::new(attack.sum(), melee_value(defender, now));
    let is_on_flank = |(_, from): &(UnitIx, Base)| !base.faces(from.centre, now.state.front_arc);
    if attackers.iter().any(is_on_flank) {
        strengths.shift_for("flank", "the flank", combat.flank_shift);
    }
    shift_for_terrain(&mut strengths, attackers, base.centre, now);
    strengths
}

/// The enemies within a unit's range that no blocking terrain hides and that `suit`.
pub(super) fn targets(
    (unit, base): (UnitIx, Base),
    enemies: &Enemies,
    now: Now<'_>,
    suit: impl Fn(UnitIx, Base) -> bool,
) -> impl Iterator<Item = (UnitIx, Base)> {
    let stats = now.stats(unit);
    let near = (stats.fire > 0.0).then(|| enemies.near(base, stats.range.0));
    near.into_iter().flatten().filter(move |&(unit, enemy)| {
        let line = Segment(base.centre, enemy.centre);
        suit(unit, enemy)
            && base.is_within(enemy, stats.range.0)
            && now.board().first_wall(line, []).is_none()
    })
}

fn bases(side: SideIx, now: Now<'_>) -> impl Iterator<Item = (UnitIx, Base)> {
    let units = now.world.sides[side].units.iter();
    units.filter_map(move |&unit| Some((unit, Base::of(unit, now)?)))
}

/// Each unit that is not in contact shoots at the nearest enemy to its front that is not either.
pub(super) fn shoot(side: SideIx, enemies: &Enemies, play: &mut Play<'_>) {
    let (scenario, now) = (play.scenario, play.now());
    let combat = &scenario.rules.combat;
    let (mut free, mut in_melee) = (Vec::new(), Vec::new());
    for (unit, base) in bases(side, now) {
        let before = in_melee.len();
        let touched = enemies
            .near(base, 0.0)
            .filter(|&(_, enemy)| base.touches(enemy));
        in_melee.extend(touched.map(|(enemy, _)| enemy));
        let is_ready = scenario.stats[unit].fires_on_the_move
            || now.state.orders[unit].moved_in < now.field.turn;
        let is_ready = is_ready && !now.field.units[unit].is_surprised;
        free.extend((in_melee.len() == before && is_ready).then_some((unit, base)));
    }
    in_melee.sort_unstable();
    let mut volleys = Attacks::new();
    for (unit, base) in free {
        let suits = |enemy: UnitIx, at: Base| {
            in_melee.binary_search(&enemy).is_err() && base.faces(at.centre, now.state.front_arc)
        };
        let targets = targets((unit, base), enemies, now, suits);
        let gaps = targets.map(|(target, enemy)| (base.gap(enemy), target));
        if let Some((_, target)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
            volleys.entry(target).or_default().push((unit, base));
        }
    }

    let mut opponents = Opponents::default();
    for (target, firers) in volleys {
        let now = play.now();
        let Some(at) = now.place_of(target) else {
            continue;
        };
        let fire = firers
            .iter()
            .map(|&(unit, _)| value(unit, scenario.stats[unit].fire, now));
        let mut strengths = Strengths::new(fire.sum(), value(target, 1.0, now));
        strengths.shift_for("fire", "fire", combat.fire_shift);
        shift_for_terrain(&mut strengths, &firers, at, now);
        let fight = fight(strengths, &firers, (target, at), play);
        let effect = fight.combat.result.defender;
        play.emit(Event::Fired(fight));
        suffer(target, effect, firers[0].1.centre, &mut opponents, play);
    }
}

/// Each unit in contact attacks the nearest enemy that it touches. Those on one enemy join.
pub(super) fn melee(side: SideIx, play: &mut Play<'_>) {
    let enemies = Enemies::of(side, play.now());
    let mut attacks = Attacks::new();
    for (unit, base) in bases(side, play.now()) {
        if !play.field().units[unit].is_surprised
            && let Some((defender, _)) = enemies.in_contact(base)
        {
            attacks.entry(defender).or_default().push((unit, base));
        }
    }
    let mut opponents = Opponents::default();
    for (defender, attackers) in attacks {
        let Some(base) = Base::of(defender, play.now()) else {
            continue;
        };
        let strengths = melee_strengths(&attackers, (defender, base), play.now());
        let fight = fight(strengths, &attackers, (defender, base.centre), play);
        let (result, threat) = (fight.combat.result, attackers[0].1.centre);
        play.emit(Event::Fought(fight));
        suffer(defender, result.defender, threat, &mut opponents, play);
        for (attacker, _) in attackers {
            suffer(attacker, result.attacker, base.centre, &mut opponents, play);
        }
    }
}

fn fight(
    strengths: Strengths,
    attackers: &[(UnitIx, Base)],
    (defender, target): (UnitIx, Point),
    play: &mut Play<'_>,
) -> Box<Fight<Point>> {
    let attackers = attackers.iter().map(|&(unit, base)| (unit, base.centre));
    Box::new(Fight {
        attackers: attackers.collect(),
        defenders: vec![defender],
        target,
        combat: strengths.roll(&play.scenario.rules.results_table, play.dice),
    })
}
