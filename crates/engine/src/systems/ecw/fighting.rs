//! Fire and melee on the results table.
//!
//! All of it is house rules. A unit's value is its men, times their worth, times its quality, in
//! hundreds.

use std::collections::BTreeMap;

use sandtable_model::board::{Footprint, Segment};
use sandtable_model::{Point, Shift, SideIx, UnitIx};

use super::contact::Piece;
use super::event::Event;
use super::results::suffer;
use super::{Now, Play};
use crate::combat::{Fight, Reason, Strengths};

/// A hedge that is nearer to those who fire than to their target is their cover, and not his.
const COVER_FROM_FIRE: f64 = 0.5;

/// Each target with the units that attack it.
type Attacks = BTreeMap<UnitIx, Vec<Piece>>;

pub(super) fn value(unit: UnitIx, worth: f64, now: Now<'_>) -> f64 {
    now.stats(unit).value(now.field.units[unit].strength, worth)
}

pub(super) fn melee_value(unit: UnitIx, now: Now<'_>) -> f64 {
    value(unit, now.stats(unit).melee, now)
}

/// Adds the defender's best terrain: an area that it is in, or a line, that shields it from every
/// attacker. A line does so only within `reach` of it, as a share of the way to the attacker.
fn shift_for_terrain(
    strengths: &mut Strengths,
    attackers: &[Piece],
    at: Point,
    reach: f64,
    now: Now<'_>,
) {
    let Some((_, first)) = attackers.first() else {
        return;
    };
    let between = Segment(first.centre, at).bounds();
    let near = now.board().features_near(between);
    let shielding = near.filter_map(|feature| {
        let shift = now.rules().terrain[feature.terrain].shift;
        let shields = |&(_, attacker): &Piece| match feature.area() {
            Some(area) => area.holds(at) && !area.holds(attacker.centre),
            None => {
                let way = Segment(attacker.centre, at);
                let least = (1.0 - reach) * way.length();
                (feature.crossings(way).iter()).any(|crossing| crossing.distance >= least - 1e-9)
            }
        };
        (shift != Shift(0) && attackers.iter().all(shields)).then_some((shift, feature.terrain))
    });
    if let Some((shift, terrain)) = shielding.min() {
        strengths.shift(shift, Reason::Terrain(terrain));
    }
}

/// The odds of a melee.
pub(super) fn melee_strengths(
    attackers: &[Piece],
    (defender, base): Piece,
    now: Now<'_>,
) -> Strengths {
    let combat = &now.rules().combat;
    let attack = attackers.iter().map(|&(unit, _)| melee_value(unit, now));
    let mut strengths = Strengths::new(attack.sum(), melee_value(defender, now));
    let is_on_flank = |&(_, from): &Piece| !now.confronts(base, from);
    if attackers.iter().any(is_on_flank) {
        strengths.shift_for("flank", "the flank", combat.flank_shift);
    }
    shift_for_terrain(&mut strengths, attackers, base.centre, 1.0, now);
    strengths
}

/// The enemies within a unit's range that no blocking terrain hides and that `suit`.
pub(super) fn targets(
    (unit, base): Piece,
    now: Now<'_>,
    suit: impl Fn(UnitIx, Footprint) -> bool,
) -> impl Iterator<Item = Piece> {
    let stats = now.stats(unit);
    let near = (stats.fire > 0.0).then(|| now.enemies_near(now.side_of(unit), base, stats.range.0));
    near.into_iter().flatten().filter(move |&(unit, enemy)| {
        let line = Segment(base.centre, enemy.centre);
        suit(unit, enemy)
            && base.is_within(enemy, stats.range.0)
            && now.board().first_wall(line, []).is_none()
    })
}

fn bases(side: SideIx, now: Now<'_>) -> impl Iterator<Item = Piece> {
    let units = now.world.sides[side].units.iter();
    units.filter_map(move |&unit| Some((unit, now.base(unit)?)))
}

/// Each unit that is not in contact shoots at the nearest enemy to its front that is not either.
pub(super) fn shoot(side: SideIx, play: &mut Play<'_>) {
    let (scenario, now) = (play.scenario, play.now());
    let combat = &scenario.rules.combat;
    let (mut free, mut in_melee) = (Vec::new(), Vec::new());
    for (unit, base) in bases(side, now) {
        let before = in_melee.len();
        in_melee.extend(now.enemies_touching(side, base).map(|(enemy, _)| enemy));
        let is_ready = scenario.stats[unit].fires_on_the_move
            || now.state.orders[unit].moved_in < now.field.turn;
        let is_ready = is_ready && !now.field.units[unit].is_surprised;
        free.extend((in_melee.len() == before && is_ready).then_some((unit, base)));
    }
    in_melee.sort_unstable();
    let mut volleys = Attacks::new();
    for (unit, base) in free {
        let suits = |enemy: UnitIx, at: Footprint| {
            in_melee.binary_search(&enemy).is_err() && now.faces(base, at.centre)
        };
        let targets = targets((unit, base), now, suits);
        let rank = |&target: &Piece| {
            (
                (base.gap(target.1) * 1e6).round() as u64,
                now.rank(base, target),
            )
        };
        if let Some((target, _)) = targets.min_by_key(rank) {
            volleys.entry(target).or_default().push((unit, base));
        }
    }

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
        shift_for_terrain(&mut strengths, &firers, at, COVER_FROM_FIRE, now);
        let fight = fight(strengths, &firers, (target, at), play);
        let effect = fight.combat.result.defender;
        play.emit(Event::Fired(fight));
        suffer(target, effect, &firers, play);
    }
}

/// Each unit in contact attacks the nearest enemy that it touches. Those on one enemy join.
pub(super) fn melees(side: SideIx, now: Now<'_>) -> Attacks {
    let mut attacks = Attacks::new();
    for (unit, base) in bases(side, now) {
        if !now.field.units[unit].is_surprised
            && let Some((defender, _)) = now.opponent(side, base)
        {
            attacks.entry(defender).or_default().push((unit, base));
        }
    }
    attacks
}

pub(super) fn melee(side: SideIx, play: &mut Play<'_>) {
    for (defender, attackers) in melees(side, play.now()) {
        let Some(base) = play.now().base(defender) else {
            continue;
        };
        let strengths = melee_strengths(&attackers, (defender, base), play.now());
        let fight = fight(strengths, &attackers, (defender, base.centre), play);
        let result = fight.combat.result;
        play.emit(Event::Fought(fight));
        suffer(defender, result.defender, &attackers, play);
        for (attacker, _) in attackers {
            suffer(attacker, result.attacker, &[(defender, base)], play);
        }
    }
}

fn fight(
    strengths: Strengths,
    attackers: &[Piece],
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
