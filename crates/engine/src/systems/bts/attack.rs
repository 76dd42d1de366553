//! Planning an attack: who may join it, when it would start, and at what odds.

use sandtable_model::board::Step;
use sandtable_model::systems::bts::{Role, Stamp};
use sandtable_model::{Hex, Odds, Shift, TerrainIx, UnitIx};

use super::event::Event;
use super::movement::{Mover, require_open};
use super::{Now, Play};
use crate::Refusal;
use crate::combat::{Reason, Strengths};
use crate::error::{refusal, require};

/// When an attack starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    /// The turn's stamp when its combat phase began.
    pub(super) clock: Stamp,
    /// The latest of the stamps of the turn, the hex and the attackers.
    pub(super) ready: Stamp,
    /// The attacker that it waits for. If there is a delay without one, it waits for the hex.
    pub(super) latecomer: Option<UnitIx>,
}

impl Timing {
    pub(super) fn of(target: Hex, force: &[(UnitIx, Role)], now: Now<'_>) -> Self {
        let clock = now.state.clock;
        let mut timing = Self {
            clock,
            ready: now.hex_stamp(target).unwrap_or(clock),
            latecomer: None,
        };
        for &(unit, _) in force {
            if now.stamp(unit) > timing.ready {
                (timing.ready, timing.latecomer) = (now.stamp(unit), Some(unit));
            }
        }
        timing
    }

    pub(super) fn first_round(self) -> u32 {
        self.ready.next_round()
    }

    pub(super) fn delay(self) -> u32 {
        self.ready.0 - self.clock.0
    }
}

/// The step by which a unit at `from` would enter `target`, to attack or overrun it.
pub(super) fn way_in<'a>(
    unit: UnitIx,
    from: Hex,
    target: Hex,
    now: Now<'a>,
) -> Result<Step<'a>, Refusal> {
    let (name, hex) = (now.name(unit), || now.describe(target));
    let fault = match now.board().step(from, target) {
        _ if now.stats(unit).attack == 0.0 => format!("{name} has no attack strength"),
        None => format!("{name} is not next to {}", hex()),
        Some(step) if Mover::new(unit, now).terrain_cost(step).is_some() => return Ok(step),
        Some(_) => format!("the terrain bars {name} from {}", hex()),
    };
    Err(Refusal::new(fault))
}

/// Where a unit stands, if it is free and `target` holds an enemy that it may fight.
pub(super) fn engage(unit: UnitIx, target: Hex, now: Now<'_>) -> Result<Hex, Refusal> {
    let (from, side) = (now.free_at(unit)?, now.side_of(unit));
    let has_enemy = now.has_enemy(target, side);
    require!(has_enemy, "there is no enemy in {}", now.describe(target));
    require_open(target, side, now)?;
    Ok(from)
}

fn require_guns(unit: UnitIx, from: Hex, target: Hex, now: Now<'_>) -> Result<(), Refusal> {
    let (name, stats) = (now.name(unit), now.stats(unit));
    let distance = now.board().layout.distance(from, target);
    let missions = now.rules().combat.fire_missions;
    require!(stats.can_bombard(), "{name} cannot bombard");
    require!(now.is_supplied(unit), "{name} has no supply to fire");
    require!(
        distance <= stats.range,
        "{} is {distance} hexes from {name}, whose range is {}",
        now.describe(target),
        stats.range
    );
    require!(
        now.state.efforts[unit].fire_missions < missions,
        "{name} has no fire mission left of this turn's {missions}"
    );
    Ok(())
}

/// Whether a unit may join the attack on `target`.
fn check(unit: UnitIx, target: Hex, role: Role, now: Now<'_>) -> Result<(), Refusal> {
    let from = engage(unit, target, now)?;
    match role {
        Role::Attack => drop(way_in(unit, from, target, now)?),
        Role::Bombard => require_guns(unit, from, target, now)?,
    }
    let timing = Timing::of(target, &[(unit, role)], now);
    let rounds = now.rules().time.rounds;
    require!(
        timing.first_round() <= rounds,
        "the attack would start after round {rounds}, since {} has stamp {}",
        timing.latecomer.map_or("the hex", |unit| now.name(unit)),
        timing.ready
    );
    Ok(())
}

/// The hexes against which a unit at `at` may take a role.
pub(super) fn targets<'a>(
    unit: UnitIx,
    at: Hex,
    role: Role,
    now: Now<'a>,
) -> impl Iterator<Item = Hex> + use<'a> {
    let stats = now.stats(unit);
    let range = match role {
        Role::Attack if stats.attack > 0.0 => 1,
        Role::Bombard if stats.can_bombard() => stats.range,
        _ => 0,
    };
    let enemies = now.enemies_within(at, range, now.side_of(unit));
    enemies.filter(move |&target| check(unit, target, role, now).is_ok())
}

pub(super) fn plan(
    unit: UnitIx,
    target: Hex,
    role: Role,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    check(unit, target, role, play.now())?;
    let stamp = play.now().stamp(unit);
    play.emit(Event::Planned(unit, target, role, stamp));
    Ok(())
}

pub(super) fn cancel(unit: UnitIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    let (name, target) = (play.now().name(unit), play.state().efforts[unit].target);
    let target = target.ok_or_else(|| refusal!("{name} has no attack planned"))?;
    play.emit(Event::Cancelled(unit, target));
    Ok(())
}

/// Whether no unit of a force closes with the enemy.
pub(super) fn is_bombardment(force: &[(UnitIx, Role)]) -> bool {
    force.iter().all(|&(_, role)| role == Role::Bombard)
}

/// The shift of the hexside that a step crosses. A road over it makes no difference.
pub(super) fn hexside_shift(step: Step<'_>, now: Now<'_>) -> Option<(Shift, Reason)> {
    let shift = |&terrain: &TerrainIx| (now.rules().terrain[terrain].shift, terrain);
    let (shift, terrain) = step.between.iter().map(shift).min()?;
    Some((shift, Reason::Terrain(terrain)))
}

/// The strengths and shifts of one round of `force` against a `defence` in `target`.
pub(super) fn strengths(
    target: Hex,
    force: &[(UnitIx, Role)],
    defence: f64,
    now: Now<'_>,
) -> Strengths {
    let (board, rules) = (now.board(), now.rules());
    let worth = |&(unit, role): &(UnitIx, Role)| match role {
        Role::Attack => now.worth(unit, now.stats(unit).attack),
        Role::Bombard => now.worth(unit, now.stats(unit).bombard),
    };
    let mut strengths = Strengths::new(force.iter().map(worth).sum(), defence);
    if let Some(terrain) = board.terrain(target) {
        strengths.shift(rules.terrain[terrain].shift, Reason::Terrain(terrain));
    }
    let attackers = force.iter().filter(|&&(_, role)| role == Role::Attack);
    now.support(
        &mut strengths,
        target,
        attackers.clone().map(|&(unit, _)| unit),
    );
    if is_bombardment(force) {
        strengths.shift_for("bombardment", "bombardment", rules.combat.bombard_shift);
        return strengths;
    }

    let mut hexes: Vec<Hex> = attackers
        .filter_map(|&(unit, _)| now.place_of(unit))
        .collect();
    hexes.sort_unstable();
    hexes.dedup();
    let hexsides = hexes
        .iter()
        .map(|&from| hexside_shift(board.step(from, target)?, now));
    let kindest = hexsides.max_by_key(|hexside| hexside.map_or(Shift(0), |(shift, _)| shift));
    if let Some((shift, reason)) = kindest.flatten() {
        strengths.shift(shift, reason);
    }
    let is_apart = |&a: &Hex| hexes.iter().any(|&b| board.layout.distance(a, b) > 1);
    if hexes.iter().any(is_apart) {
        strengths.shift_for("flank", "the flank", rules.combat.flank_shift);
    }
    strengths
}

/// The column on which `force` would open its attack on `target`.
pub(super) fn odds(target: Hex, force: &[(UnitIx, Role)], now: Now<'_>) -> Odds {
    let strengths = strengths(target, force, now.defence(now.stack(target)), now);
    strengths.column(&now.rules().results_table).0
}
