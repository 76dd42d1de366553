//! The commander's attacks. It keeps late units out of attacks that early ones can win, and lets a
//! late attack go in only when it cannot move the median.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::systems::bts::{Action, Advance, AirPoints, Role, Stamp};
use sandtable_model::{Hex, List, SideIx, Stance, UnitIx};

use super::goals::{hex_of, lacking};
use super::march::is_gun;
use crate::combat::Strengths;
use crate::dice::Stream;
use crate::plans::{Mission, Missions};
use crate::systems::bts::Now;
use crate::systems::bts::attack::{self, Timing};

/// A prospect good enough not to wait for later units, in losses a round.
const GOOD_PROSPECT: f64 = 0.8;

/// The poorest for which troops attack, with no daring and with all: their own place, and what is
/// in their way.
const STORMING: [f64; 2] = [0.05, -1.7];
const ATTACKING: [f64; 2] = [0.0, -0.35];
/// Troops that have only to stand attack only what they will surely beat.
const STANDING: f64 = 1.5;
/// The prospect for which an attack puts off its march, to finish with an enemy who is next to it.
const FINISHING: f64 = 0.3;
/// It does not within so many hexes of its place.
const NEARLY_THERE: u32 = 2;

/// The rounds for which troops that could attack without them wait for guns.
const WAIT_FOR_GUNS: u32 = 2;

type Force = Vec<(UnitIx, Role)>;

struct Attack {
    target: Hex,
    force: Force,
    ready: Stamp,
}

/// The orders for this phase's attacks, the first one last.
pub(super) fn plan(
    (side, missions): (SideIx, &Missions),
    is_free: &List<UnitIx, bool>,
    spoken_for: &List<UnitIx, bool>,
    now: Now<'_>,
    chance: &mut Stream,
) -> Vec<Action> {
    let mut candidates: BTreeMap<Hex, Force> = BTreeMap::new();
    let fighting = missions
        .list
        .iter()
        .filter(|mission| mission.intent.stance != Stance::Withdraw);
    let units = fighting.flat_map(|mission| mission.units.iter().map(move |&unit| (unit, mission)));
    let mut mission_of = BTreeMap::new();
    for (unit, mission, at) in
        units.filter_map(|(unit, mission)| Some((unit, mission, now.place_of(unit)?)))
    {
        let role = match is_gun(unit, now) {
            true if !spoken_for[unit] => Role::Bombard,
            false if is_free[unit] => Role::Attack,
            _ => continue,
        };
        for target in attack::targets(unit, at, role, now) {
            candidates.entry(target).or_default().push((unit, role));
            mission_of.insert(unit, mission);
        }
    }
    let candidates = by_priority(candidates, side, now, chance);

    let mut taken = BTreeSet::new();
    let mut assaults = allot(&candidates, &mut taken, |target, units| {
        assault(target, units, (missions, &mission_of), now)
    });
    hold_back_late(&mut assaults, now);
    let latest = assaults.last().map(|attack| attack.ready);
    let assaulted: BTreeSet<Hex> = assaults.iter().map(|attack| attack.target).collect();
    let bombardments = allot(&candidates, &mut taken, |target, units| {
        let is_spare = !assaulted.contains(&target) && !now.state.plans.contains_key(&target);
        is_spare.then(|| bombardment(target, units, &mission_of, latest, now))?
    });

    let supported = if assaults.is_empty() {
        &bombardments
    } else {
        &assaults
    };
    let air = air_support(side, supported, now);
    let attacks = assaults.into_iter().chain(bombardments);
    let orders = attacks.flat_map(|Attack { target, force, .. }| {
        let order = move |(unit, role)| Action::Plan { unit, target, role };
        force.into_iter().map(order)
    });
    orders.chain(air).rev().collect()
}

/// The units that stay to attack, where a march would leave a weaker enemy behind them. The
/// designer's attacks go straight on.
pub(super) fn finishers(
    missions: &Missions,
    is_free: &List<UnitIx, bool>,
    now: Now<'_>,
) -> Vec<UnitIx> {
    let mut forces = BTreeMap::<Hex, Force>::new();
    for mission in (missions.list.iter()).filter(|mission| mission.intent.stance == Stance::Attack)
    {
        let goal = mission.place.and_then(|place| Hex::try_from(place).ok());
        let is_on_its_way = |&at: &Hex| {
            goal.is_none_or(|goal| now.board().layout.distance(at, goal) > NEARLY_THERE)
        };
        for &unit in &mission.units {
            if let Some(at) = now.place_of(unit).filter(is_on_its_way)
                && is_free[unit]
                && !is_gun(unit, now)
                && !missions.is_written_for(unit, now.world)
            {
                for target in attack::targets(unit, at, Role::Attack, now) {
                    forces.entry(target).or_default().push((unit, Role::Attack));
                }
            }
        }
    }
    forces.retain(|&target, force| prospect(target, force, now) >= FINISHING);
    Vec::from_iter(forces.into_values().flatten().map(|(unit, _)| unit))
}

/// Gives each attack, the poorest first, the fewest air points that move it to a better column.
fn air_support(side: SideIx, attacks: &[Attack], now: Now<'_>) -> Vec<Action> {
    let (rules, mut left) = (now.rules(), now.air_left(side).0);
    let with = |attack: &Attack, points: u32| {
        prospect_with(attack.target, &attack.force, AirPoints(points), now)
    };
    let mut attacks = Vec::from_iter(attacks.iter().filter(|_| left > 0));
    attacks.sort_by(|a, b| with(a, 0).total_cmp(&with(b, 0)));
    let last = attacks.len().saturating_sub(1);
    let allotments = attacks
        .into_iter()
        .enumerate()
        .filter_map(|(index, attack)| {
            let most = left
                .min(rules.air.most.0)
                .min(now.air_room(attack.target).0);
            let best = with(attack, most);
            let fewest = (0..=most).find(|&points| with(attack, points) >= best)?;
            // Points that are left over are lost, and the odds shift as a battle goes on.
            let points =
                Some(if index == last { most } else { fewest }).filter(|&points| points > 0)?;
            left -= points;
            Some(Action::Air(side, attack.target, AirPoints(points)))
        });
    allotments.collect()
}

/// Objectives first, then the weakest hexes. Lots are drawn among equals.
fn by_priority(
    candidates: BTreeMap<Hex, Force>,
    side: SideIx,
    now: Now<'_>,
    chance: &mut Stream,
) -> Vec<(Hex, Force)> {
    let prizes: BTreeSet<Hex> = lacking(side, now)
        .filter_map(|unit| hex_of(unit, now))
        .collect();
    let mut candidates: Vec<(Hex, Force)> = candidates.into_iter().collect();
    candidates.sort_by_cached_key(|(target, _)| {
        // The bits of a number that is not negative are in its order.
        let defence = now.defence(now.stack(*target)).to_bits();
        (!prizes.contains(target), defence, chance.below(usize::MAX))
    });
    candidates
}

/// Offers each target in its turn the units that no earlier attack has `taken`.
fn allot(
    candidates: &[(Hex, Force)],
    taken: &mut BTreeSet<UnitIx>,
    mut choose: impl FnMut(Hex, Force) -> Option<Attack>,
) -> Vec<Attack> {
    let attacks = candidates.iter().filter_map(|(target, units)| {
        let left = units.iter().filter(|(unit, _)| !taken.contains(unit));
        let attack = choose(*target, left.copied().collect())?;
        taken.extend(attack.force.iter().map(|&(unit, _)| unit));
        Some(attack)
    });
    attacks.collect()
}

fn prospect(target: Hex, force: &[(UnitIx, Role)], now: Now<'_>) -> f64 {
    prospect_with(target, force, AirPoints(0), now)
}

fn prospect_with(target: Hex, force: &[(UnitIx, Role)], air: AirPoints, now: Now<'_>) -> f64 {
    let mut strengths = attack::strengths(target, force, now.defence(now.stack(target)), now);
    strengths.attack += now.rules().air.attack * f64::from(air.0);
    strengths.prospect(&now.rules().results_table)
}

/// The earliest of `units` that have a good prospect or, failing that, the best that favours them.
fn assault(
    target: Hex,
    mut units: Force,
    (missions, mission_of): (&Missions, &BTreeMap<UnitIx, &Mission>),
    now: Now<'_>,
) -> Option<Attack> {
    let ready = |member: &(UnitIx, Role)| Timing::of(target, &[*member], now).ready;
    units.sort_by_key(ready);
    let side = now.side_of(units.first()?.0);
    let least_for = |&(unit, role): &(UnitIx, Role)| {
        let mission = mission_of.get(&unit).filter(|_| role == Role::Attack)?;
        Some(match mission.intent.stance {
            Stance::Attack
                if mission.place == Some(target.into()) && must_go_in(unit, missions, now) =>
            {
                f64::MIN
            }
            _ if mission.place == Some(target.into()) => mission.by_daring(STORMING),
            Stance::Attack => mission.by_daring(ATTACKING),
            _ => STANDING,
        })
    };
    let least = units.iter().filter_map(least_for).reduce(f64::min)?;
    let air = AirPoints(now.air_left(side).min(now.air_room(target)).0.div_ceil(2));
    let (mut best, mut best_prospect, mut size) = (0, least, 0);
    for wave in units.chunk_by(|a, b| ready(a) == ready(b)) {
        size += wave.len();
        let is_too_late = best > 0
            && attack::is_bombardment(wave)
            && ready(&wave[0]).0 > ready(&units[best - 1]).0 + WAIT_FOR_GUNS;
        if !attack::is_bombardment(&units[..size]) && !is_too_late {
            let prospect = prospect_with(target, &units[..size], air, now);
            if prospect > best_prospect {
                (best, best_prospect) = (size, prospect);
            }
        }
        if best > 0 && best_prospect >= GOOD_PROSPECT {
            break;
        }
    }
    units.truncate(best);
    Some(Attack {
        target,
        ready: ready(units.last()?),
        force: units,
    })
}

/// Whether a unit attacks its place at any odds. It does if the designer has ordered that, it has
/// stood there since its last turn while others came up, and it has lost less than half of its tolerance.
fn must_go_in(unit: UnitIx, missions: &Missions, now: Now<'_>) -> bool {
    let percent_lost = now.field.units[unit].losses * now.rules().results_table.loss().0;
    missions.is_written_for(unit, now.world)
        && now.stamp(unit) == Stamp(0)
        && now.state.efforts[unit].spent.0 == 0
        && 2 * percent_lost < now.stats(unit).loss_tolerance.0
}

/// Keeps the earliest assaults, and as many later ones as cannot cost the turn a round.
fn hold_back_late(assaults: &mut Vec<Attack>, now: Now<'_>) {
    let time = &now.rules().time;
    assaults.sort_by_key(|attack| attack.ready);
    let Some(earliest) = assaults.first().map(|attack| attack.ready) else {
        return;
    };
    let early = assaults.partition_point(|attack| attack.ready == earliest);
    let is_last_phase = earliest.next_round() + time.min_rounds_left > time.rounds;
    match time.advance {
        _ if is_last_phase => {}
        Advance::Median => assaults.truncate(2 * early - 1),
        Advance::Longest => assaults.truncate(early),
    }
}

/// The spare guns' fire on a hex, if they are enough to matter or it is their place. `latest` is when the last of this
/// phase's assaults is ready. While there are any, each gun keeps a mission to support the next.
fn bombardment(
    target: Hex,
    mut guns: Force,
    mission_of: &BTreeMap<UnitIx, &Mission>,
    latest: Option<Stamp>,
    now: Now<'_>,
) -> Option<Attack> {
    let rules = now.rules();
    guns.retain(|&(unit, role)| {
        let is_spare = |latest| {
            now.state.efforts[unit].fire_missions + 1 < rules.combat.fire_missions
                && (rules.time.advance == Advance::Median || now.stamp(unit) <= latest)
        };
        role == Role::Bombard && latest.is_none_or(is_spare)
    });
    let hopeless = Strengths::new(0.0, 1.0).prospect(&rules.results_table);
    let is_their_place = (guns.iter()).any(|(gun, _)| mission_of[gun].place == Some(target.into()));
    (is_their_place || (!guns.is_empty() && prospect(target, &guns, now) > hopeless)).then(|| {
        Attack {
            target,
            ready: Timing::of(target, &guns, now).ready,
            force: guns,
        }
    })
}
