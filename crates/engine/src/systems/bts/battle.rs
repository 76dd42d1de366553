//! One battle: round after round until a side breaks off, the stamp that it leaves, and what befalls
//! a beaten unit.

use sandtable_model::systems::bts::{Advance, Role, Stamp};
use sandtable_model::{Effect, Hex, UnitIx};

use super::attack::{self, Timing};
use super::event::{Cause, Doom, Event, Fought, Round, StampSource, Verdict};
use super::movement::Mover;
use super::{Now, Play};
use crate::combat::Fight;
use crate::results::{Loss, hex_retreat};

/// A unit that is still fighting.
#[derive(Clone, Copy)]
struct Fighter {
    unit: UnitIx,
    /// Its men when the battle began, and the losses that it had taken by then.
    men: u32,
    losses: u32,
}

impl Fighter {
    fn new(unit: UnitIx, now: Now<'_>) -> Self {
        let state = &now.field.units[unit];
        Self {
            unit,
            men: state.strength,
            losses: state.losses,
        }
    }

    /// Why it leaves the fight after a round with this effect, if it does.
    fn breaks_off(self, effect: Effect, now: Now<'_>) -> Option<Cause> {
        let (state, stats) = (&now.field.units[self.unit], now.stats(self.unit));
        if effect.retreats > 0 {
            return Some(Cause::Driven);
        }
        let percent_lost = (state.losses - self.losses) * now.rules().results_table.loss().0;
        (percent_lost >= stats.loss_tolerance.0)
            .then(|| Cause::Tolerance(self.men - state.strength))
    }
}

struct Fighting {
    target: Hex,
    /// All who were planned to attack or bombard.
    force: Vec<(UnitIx, Role)>,
    attackers: Vec<Fighter>,
    defenders: Vec<Fighter>,
    /// The latest unit outside the battle that blocked a retreat.
    blocker: Option<(Stamp, UnitIx)>,
}

pub(super) fn fight(target: Hex, timing: Timing, play: &mut Play<'_>) -> Fought {
    let now = play.now();
    let force = now.state.plans.get(&target).cloned().unwrap_or_default();
    let garrison: Vec<UnitIx> = now.stack(target).collect();
    let closing = force.iter().filter(|&&(_, role)| role == Role::Attack);
    let fighter = |&unit: &UnitIx| Fighter::new(unit, now);
    let mut battle = Fighting {
        target,
        attackers: closing.map(|(unit, _)| fighter(unit)).collect(),
        defenders: garrison.iter().map(fighter).collect(),
        blocker: None,
        force,
    };
    let mut last_round = timing.first_round();
    let verdict = loop {
        battle.fight_round(last_round, play);
        match battle.verdict(last_round, timing, play.now()) {
            Some(verdict) => break verdict,
            None => last_round += 1,
        }
    };
    if verdict == Verdict::Cleared && play.scenario.rules.combat.attackers_advance {
        battle.occupy(play);
    }
    let fought = Fought {
        target,
        timing,
        last_round,
        verdict,
    };
    play.emit(Event::BattleEnded(fought));
    battle.stamp(fought, garrison, play);
    fought
}

impl Fighting {
    fn fight_round(&mut self, number: u32, play: &mut Play<'_>) {
        let (now, mut guns) = (play.now(), self.force.clone());
        guns.retain(|&(_, role)| role == Role::Bombard);
        let closing = self.attackers.iter().map(|fighter| fighter.unit);
        let threats: Vec<Hex> = closing
            .clone()
            .filter_map(|unit| now.place_of(unit))
            .collect();
        let closing = closing.map(|unit| (unit, Role::Attack));
        let force: Vec<(UnitIx, Role)> = closing.chain(guns.iter().copied()).collect();
        let defenders: Vec<UnitIx> = self.defenders.iter().map(|fighter| fighter.unit).collect();
        let defence = now.defence(defenders.iter().copied());
        let strengths = attack::strengths(self.target, &force, defence, now);
        let combat = strengths.roll(&play.scenario.rules.results_table, play.dice);

        let (now, result) = (play.now(), combat.result);
        let sides = [
            (&self.attackers, result.attacker.losses),
            (&self.defenders, result.defender.losses),
        ];
        let hit = sides.into_iter().filter(|&(_, losses)| losses > 0);
        let losses = hit.flat_map(|(fighters, losses)| {
            let loss = move |fighter: &Fighter| loss(fighter.unit, losses.into(), now);
            fighters.iter().filter_map(loss)
        });
        let place = |&(unit, _): &(UnitIx, Role)| Some((unit, now.place_of(unit)?));
        let round = Round {
            number,
            fight: Fight {
                attackers: force.iter().filter_map(place).collect(),
                defenders,
                target: self.target,
                combat,
            },
            guns: guns.into_iter().map(|(unit, _)| unit).collect(),
            losses: losses.collect(),
        };
        play.emit(Event::RoundFought(Box::new(round)));

        self.attackers
            .retain(|fighter| survives(fighter.unit, play));
        self.defenders
            .retain(|fighter| survives(fighter.unit, play));
        if threats.is_empty() {
            return;
        }
        self.attackers.retain(|fighter| {
            let cause = fighter.breaks_off(result.attacker, play.now());
            cause
                .map(|cause| play.emit(Event::BrokeOff(fighter.unit, cause)))
                .is_none()
        });
        for fighter in std::mem::take(&mut self.defenders) {
            let hexes = result.defender.retreats.max(1);
            match fighter.breaks_off(result.defender, play.now()) {
                Some(cause) => self.fall_back(fighter.unit, hexes, cause, &threats, play),
                None => self.defenders.push(fighter),
            }
        }
    }

    fn fall_back(
        &mut self,
        unit: UnitIx,
        hexes: u8,
        cause: Cause,
        threats: &[Hex],
        play: &mut Play<'_>,
    ) {
        let now = play.now();
        if let Some(path) = way_back(unit, self.target, hexes, threats, now) {
            return play.emit(Event::Retreated(unit, path, cause));
        }
        let took_part = |other: UnitIx| now.state.efforts[other].target == Some(self.target);
        let blockers = blockers(unit, self.target, took_part, now);
        let stamps = blockers.iter().map(|&unit| (now.stamp(unit), unit));
        self.blocker = self.blocker.max(stamps.max());
        if let Some(loss) = loss(unit, now.rules().combat.blocked_losses, now) {
            play.emit(Event::Cornered(loss, cause, blockers));
            survives(unit, play);
        }
    }

    /// How the battle ends after `round`, if it does.
    fn verdict(&self, round: u32, timing: Timing, now: Now<'_>) -> Option<Verdict> {
        let time = &now.rules().time;
        let endings = [
            (attack::is_bombardment(&self.force), Verdict::Bombarded),
            (now.occupier(self.target).is_none(), Verdict::Cleared),
            (self.defenders.is_empty(), Verdict::Cornered),
            (self.attackers.is_empty(), Verdict::Repulsed),
            (round >= time.rounds, Verdict::OutOfTime),
            (
                round - timing.ready.0 >= time.max_rounds_per_battle,
                Verdict::AtLimit,
            ),
        ];
        let mut endings = endings.into_iter();
        endings.find_map(|(holds, verdict)| holds.then_some(verdict))
    }

    /// Moves the attackers that can move into the cleared hex, in the order of their planning.
    fn occupy(&self, play: &mut Play<'_>) {
        for &Fighter { unit, .. } in &self.attackers {
            let now = play.now();
            if let Some(from) = now.place_of(unit)
                && now.stats(unit).allowance.0 > 0
                && now.can_stop_in(self.target, now.side_of(unit))
            {
                play.emit(Event::Advanced(unit, [from, self.target]));
            }
        }
    }

    /// Stamps the hex and all who took part, unless the turn's least advance would erase it.
    fn stamp(self, fought: Fought, garrison: Vec<UnitIx>, play: &mut Play<'_>) {
        let (stamp, source) = match self.blocker {
            Some((stamp, unit)) if stamp.0 > fought.last_round => {
                (stamp, StampSource::Blocker(unit))
            }
            _ => (Stamp(fought.last_round), StampSource::Battle),
        };
        if stamp.0 > fought.timing.clock.next_round()
            && play.scenario.rules.time.advance == Advance::Median
        {
            let force = self.force.into_iter().map(|(unit, _)| unit);
            let raised = force.chain(garrison).collect();
            play.emit(Event::Stamped(self.target, stamp, source, raised));
        }
    }
}

/// What `losses` on the results table take from a unit, if it is on the map.
pub(super) fn loss(unit: UnitIx, losses: u32, now: Now<'_>) -> Option<Loss<Hex>> {
    now.field
        .loss(unit, losses, &now.rules().results_table, now.world)
}

/// Destroys a unit, with all the men that it has left.
pub(super) fn destroy(unit: UnitIx, doom: Doom, play: &mut Play<'_>) {
    if let Some(loss) = play.field().total_loss(unit) {
        play.emit(Event::Destroyed(loss, doom));
    }
}

/// Destroys a unit that has lost too many men, and says whether it is still there.
pub(super) fn survives(unit: UnitIx, play: &mut Play<'_>) -> bool {
    let limit = play.scenario.rules.combat.break_percent;
    let is_broken = play.field().has_lost(unit, limit, play.world);
    if is_broken {
        destroy(unit, Doom::Losses, play);
    }
    !is_broken
}

/// The hexes next to `from` that only the enemy could keep a retreating unit out of.
fn exits<'a>(unit: UnitIx, from: Hex, now: Now<'a>) -> impl Iterator<Item = Hex> + use<'a> {
    let (mover, side) = (Mover::new(unit, now), now.side_of(unit));
    let can_move = now.stats(unit).allowance.0 > 0;
    let steps = now.board().steps(from);
    steps
        .filter(move |&step| can_move && mover.terrain_cost(step).is_some())
        .map(|step| step.to)
        .filter(move |&hex| now.has_enemy(hex, side) || now.can_stop_in(hex, side))
}

/// The enemies that keep a retreating unit out of a hex: those in it, and those whose zone it is.
fn barring<'a>(unit: UnitIx, hex: Hex, now: Now<'a>) -> impl Iterator<Item = UnitIx> + use<'a> {
    let side = now.side_of(unit);
    let zones_bar = now.rules().movement.zones_block_retreat && now.occupier(hex) != Some(side);
    let around = now.board().layout.neighbours(hex).into_iter();
    let watchers = (around.filter(move |_| zones_bar))
        .flat_map(move |next| now.stack(next))
        .filter(move |&other| now.stats(other).zone_of_control);
    let all = now.stack(hex).chain(watchers);
    all.filter(move |&other| now.side_of(other) != side)
}

/// A retreat of up to `hexes` from `from`, its first hex included, unless no step is open. Each
/// step is as far from the `threats` as it can be, and then as near as it can to where the unit
/// began the game.
pub(super) fn way_back(
    unit: UnitIx,
    from: Hex,
    hexes: u8,
    threats: &[Hex],
    now: Now<'_>,
) -> Option<Vec<Hex>> {
    let (layout, listed) = (now.board().layout, &now.world.units[unit]);
    let home = listed.entry_place();
    let home = home.and_then(|at| at.try_into().ok()).unwrap_or(from);
    let open_exits = |here: Hex| {
        exits(unit, here, now)
            .filter(move |&hex| layout.distance(from, hex) > layout.distance(from, here))
            .filter(move |&hex| barring(unit, hex, now).next().is_none())
    };
    let safety = |hex| threats.iter().map(|&at| layout.distance(at, hex)).sum();
    let map = (layout, now.field.place_order);
    let path = hex_retreat(map, from, hexes, Some(home), open_exits, safety);
    (path.len() > 1).then_some(path)
}

/// The units that bar an exit which none that `took_part` in the battle bars.
pub(super) fn blockers(
    unit: UnitIx,
    from: Hex,
    took_part: impl Fn(UnitIx) -> bool,
    now: Now<'_>,
) -> Vec<UnitIx> {
    let mut blockers: Vec<UnitIx> = exits(unit, from, now)
        .filter(|&hex| !barring(unit, hex, now).any(&took_part))
        .flat_map(|hex| barring(unit, hex, now))
        .collect();
    blockers.sort_unstable();
    blockers.dedup();
    blockers
}
