//! One battle: round after round until a side breaks off, and the stamp that it leaves.

use sandtable_model::systems::bts::{Advance, Role, Stamp};
use sandtable_model::{Effect, Hex, UnitIx};

use super::attack::{self, Timing};
use super::event::{Cause, Event, Fought, Round, StampSource, Verdict};
use super::{Now, Play, results};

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
        let (state, stats) = (&now.field.units[self.unit], &now.scenario.stats[self.unit]);
        if effect.retreats > 0 {
            return Some(Cause::Driven);
        }
        let percent_lost = (state.losses - self.losses) * now.scenario.rules.results_table.loss().0;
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
    let mut battle = Fighting {
        target,
        attackers: closing.map(|&(unit, _)| Fighter::new(unit, now)).collect(),
        defenders: garrison
            .iter()
            .map(|&unit| Fighter::new(unit, now))
            .collect(),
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
        let guns = self
            .force
            .iter()
            .filter(|&&(_, role)| role == Role::Bombard);
        let attackers = self
            .attackers
            .iter()
            .map(|fighter| (fighter.unit, Role::Attack));
        let force: Vec<(UnitIx, Role)> = attackers.chain(guns.copied()).collect();
        let defence = play
            .now()
            .defence(self.defenders.iter().map(|fighter| fighter.unit));
        let strengths = attack::strengths(self.target, &force, defence, play.now());
        let combat = strengths.roll(&play.scenario.rules.results_table, play.dice);

        let (now, result) = (play.now(), combat.result);
        let sides = [
            (&self.attackers, result.attacker.losses),
            (&self.defenders, result.defender.losses),
        ];
        let hit = sides.into_iter().filter(|&(_, losses)| losses > 0);
        let losses = hit.flat_map(|(fighters, losses)| {
            let loss = move |fighter: &Fighter| results::loss(fighter.unit, losses.into(), now);
            fighters.iter().filter_map(loss)
        });
        let place = |&(unit, role): &(UnitIx, Role)| Some((unit, now.place_of(unit)?, role));
        let round = Round {
            number,
            target: self.target,
            from: force.iter().filter_map(place).collect(),
            defenders: self.defenders.iter().map(|fighter| fighter.unit).collect(),
            losses: losses.collect(),
            combat,
        };
        let closing = round
            .from
            .iter()
            .filter(|&&(.., role)| role == Role::Attack);
        let threats: Vec<Hex> = closing.map(|&(_, hex, _)| hex).collect();
        play.emit(Event::RoundFought(Box::new(round)));

        self.attackers
            .retain(|fighter| results::survives(fighter.unit, play));
        self.defenders
            .retain(|fighter| results::survives(fighter.unit, play));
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
        if let Some(path) = results::way_back(unit, self.target, hexes, threats, now) {
            return play.emit(Event::Retreated { unit, path, cause });
        }
        let took_part = |other: UnitIx| now.state.efforts[other].target == Some(self.target);
        let blockers = results::blockers(unit, self.target, took_part, now);
        let latest = blockers
            .iter()
            .map(|&blocker| (now.stamp(blocker), blocker))
            .max();
        self.blocker = self.blocker.max(latest);
        if let Some(loss) = results::loss(unit, now.scenario.rules.combat.blocked_losses, now) {
            play.emit(Event::Cornered {
                loss,
                cause,
                blockers,
            });
            results::survives(unit, play);
        }
    }

    /// How the battle ends after `round`, if it does.
    fn verdict(&self, round: u32, timing: Timing, now: Now<'_>) -> Option<Verdict> {
        let time = &now.scenario.rules.time;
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
                && now.scenario.stats[unit].allowance.0 > 0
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
            play.emit(Event::Stamped {
                hex: self.target,
                stamp,
                source,
                raised: force.chain(garrison).collect(),
            });
        }
    }
}
