//! The morale test that both units take when enemies come within its distance, and the melee when
//! they meet.
//!
//! All the tests or melees of one instant are rolled before any result is carried out, so that
//! neither the order of the ids nor of the sides matters.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sandtable_model::systems::vlb::{Arm, Form, Modifier, Yards};
use sandtable_model::{Point, UnitIx};

use super::bound::{Cause, drain};
use super::event::Collapse;
use super::state::Gait;
use super::{Battle, Play, What};

/// One unit's dice against an enemy, and all that is added to them.
#[derive(Clone, Debug)]
pub(super) struct Score {
    pub(super) unit: UnitIx,
    pub(super) dice: Vec<u8>,
    pub(super) modifiers: Vec<(i32, &'static str)>,
}

impl Score {
    pub(super) fn total(&self) -> i32 {
        let dice = self.dice.iter().map(|&die| i32::from(die));
        dice.chain(self.modifiers.iter().map(|&(by, _)| by)).sum()
    }
}

/// The result of a test or a melee, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Verdict {
    Breaks,
    FallsBack,
    /// It would stand, but has no fire to answer with.
    ShiesAway,
    Stands,
    /// It would stand, but is marching away from every enemy that it is engaged with.
    #[serde(rename = "stands")]
    MarchesOn,
    Charges,
}

/// The worst result of each unit in this instant, and the enemy that caused it.
#[derive(Default)]
pub(super) struct Verdicts(BTreeMap<UnitIx, (Verdict, UnitIx)>);

impl Verdicts {
    pub(super) fn add(&mut self, unit: UnitIx, verdict: Verdict, enemy: UnitIx) {
        let worst = self.0.entry(unit).or_insert((verdict, enemy));
        *worst = (*worst).min((verdict, enemy));
    }

    /// Each unit, its result and the enemy, with the worst results first.
    fn in_order(self) -> Vec<(Verdict, UnitIx, UnitIx)> {
        let all = self.0.into_iter();
        let mut all: Vec<_> = all.map(|(unit, (is, by))| (is, unit, by)).collect();
        all.sort_unstable();
        all
    }
}

impl Battle {
    pub(super) fn take_tests(&mut self, play: &mut Play<'_>) {
        let mut verdicts = Verdicts::default();
        for pair in drain(&mut self.pending.tests) {
            self.end_bound_for(Cause::Test(pair));
            for [unit, enemy] in [pair, [pair[1], pair[0]]] {
                let line = [unit, enemy].map(|unit| self.position(unit, play.now()));
                let score = self.score(unit, enemy, play);
                let verdict = self.verdict(&score, line, play);
                verdicts.add(unit, verdict, enemy);
                let distance = Yards(line[0].distance(line[1]));
                self.emit(play, What::Tested(score, enemy, distance, verdict));
            }
        }
        for (verdict, unit, enemy) in verdicts.in_order() {
            let is_enemy_there = play.field().units[enemy].at.is_some();
            match verdict {
                Verdict::Breaks => self.rout(unit, Collapse::Test(enemy), play),
                Verdict::FallsBack => self.fall_back(unit, enemy, play),
                Verdict::MarchesOn => {}
                _ if !is_enemy_there => {}
                Verdict::ShiesAway => self.fall_back(unit, enemy, play),
                Verdict::Stands => self.stand(unit, enemy, play),
                Verdict::Charges => self.charge(unit, enemy, play),
            }
        }
    }

    pub(super) fn score(&self, unit: UnitIx, enemy: UnitIx, play: &mut Play<'_>) -> Score {
        let (rules, now) = (&play.scenario.rules, self.clock);
        let dice = (0..rules.morale.dice).map(|_| play.dice.d6()).collect();
        let [stats, their_stats] = [unit, enemy].map(|unit| &play.scenario.stats[unit]);
        let [own, theirs] = [unit, enemy].map(|unit| &play.state().troops[unit]);
        let (morale, drill) = (&rules.morale, &rules.forms[own.form]);
        let [is_open, is_enemy_open] =
            [own, theirs].map(|troops| troops.form != Form::Square && troops.garrisons.is_none());
        let [is_horse, is_enemy_horse] = [stats, their_stats].map(|stats| stats.arm == Arm::Horse);

        let is_flanked = self.is_flanked(unit, enemy, play);
        let is_disordered = own.forming.is_some() || own.is_falling_back();
        let is_outnumbered = theirs.losses.men_left(now) >= 2 * own.losses.men_left(now);
        let fears_horse = is_enemy_horse && !is_horse;
        let rides_down = is_horse && !is_enemy_horse && is_enemy_open;
        let wear = (f64::from(morale.losses.0) * own.losses.wear(now)) as i32;
        let modifiers = [
            (true, morale.quality[stats.quality], "quality"),
            (true, stats.morale, "unit"),
            (true, Modifier(wear), "losses"),
            (!fears_horse, drill.morale, own.form.name()),
            (fears_horse, drill.against_horse, "against horse"),
            (true, self.shelter(unit, play).1, "ground"),
            (is_flanked && is_open, morale.flanked, "flanked"),
            (is_disordered, morale.disordered, "disordered"),
            (is_outnumbered, morale.outnumbered, "outnumbered"),
            (rides_down, morale.horse, "horse"),
        ];
        let modifiers = modifiers
            .into_iter()
            .filter(|&(applies, by, _)| applies && by.0 != 0);
        Score {
            unit,
            dice,
            modifiers: modifiers.map(|(_, by, reason)| (by.0, reason)).collect(),
        }
    }

    fn verdict(&self, score: &Score, [here, there]: [Point; 2], play: &Play<'_>) -> Verdict {
        let morale = &play.scenario.rules.morale;
        let stats = &play.scenario.stats[score.unit];
        let troops = &play.state().troops[score.unit];
        let is_ordered = troops.forming.is_none()
            && !troops.is_falling_back()
            && !play.field().units[score.unit].is_surprised;
        let is_advancing = troops.course(self.clock).dot(there - here) > 0.0;
        let can_charge = match stats.arm {
            Arm::Horse => is_ordered,
            Arm::Foot => is_ordered && is_advancing && troops.form != Form::Square,
            Arm::Guns => false,
        };
        let can_answer = stats.fire > 0.0 && stats.range >= morale.distance;
        match score.total() {
            total if total <= morale.breaks_at => Verdict::Breaks,
            total if total <= morale.falls_back_at => Verdict::FallsBack,
            total if total >= morale.charges_at && can_charge => Verdict::Charges,
            _ if !can_answer && troops.garrisons.is_none() => Verdict::ShiesAway,
            _ if self.is_marching_away(score.unit, play) => Verdict::MarchesOn,
            _ => Verdict::Stands,
        }
    }

    fn is_marching_away(&self, unit: UnitIx, play: &Play<'_>) -> bool {
        let troops = &play.state().troops[unit];
        troops.gait() == Some(Gait::March) && !self.is_held(unit, troops.course(self.clock), play)
    }

    /// A unit that is on its way out goes on. Any other halts, and turns to its only enemy.
    fn stand(&mut self, unit: UnitIx, enemy: UnitIx, play: &mut Play<'_>) {
        if play.state().troops[unit].is_falling_back() || self.is_marching_away(unit, play) {
            return;
        }
        self.halt(unit, play);
        if self.is_flanked(unit, enemy, play) && self.watch.lookouts[unit].engaged().count() == 1 {
            let to_enemy = self.position(enemy, play.now()) - self.position(unit, play.now());
            self.face(unit, to_enemy.bearing(), play);
        }
    }

    fn is_flanked(&self, unit: UnitIx, enemy: UnitIx, play: &Play<'_>) -> bool {
        let to_enemy =
            (self.position(enemy, play.now()) - self.position(unit, play.now())).direction();
        let front = Point::toward(play.state().troops[unit].facing_at(self.clock));
        let edge_of_arc = libm::cos((play.scenario.rules.morale.front_arc.0 / 2.0).to_radians());
        to_enemy.is_some_and(|step| step.dot(front) < edge_of_arc - 1e-9)
    }
}

impl Battle {
    pub(super) fn fight_melees(&mut self, play: &mut Play<'_>) {
        let rules = &play.scenario.rules.melee;
        let mut verdicts = Verdicts::default();
        let mut losses = Vec::new();
        // A unit's shares of several melees are added up, in hundredths of a man, and then rounded.
        let mut hundredths: BTreeMap<UnitIx, u64> = BTreeMap::new();
        for pair in drain(&mut self.pending.melees) {
            if pair.iter().any(|&unit| self.has_just_fled(unit, play)) {
                continue;
            }
            let sides = [pair, [pair[1], pair[0]]];
            let scores = sides.map(|[unit, enemy]| self.score(unit, enemy, play));
            let lead = scores[0].total() - scores[1].total();
            let men = pair.map(|unit| play.state().troops[unit].losses.men_left(self.clock));
            let smaller = men[0].min(men[1]);
            let results = [(pair[0], lead), (pair[1], -lead)].map(|(unit, lead)| {
                // A tie throws back whoever came on.
                let has_won = match lead.cmp(&0) {
                    Ordering::Equal => play.state().troops[unit].moving.is_none(),
                    order => order.is_gt(),
                };
                match has_won {
                    true => (Verdict::Stands, rules.winner_loss_percent),
                    false if -lead < rules.breaks_by => {
                        (Verdict::FallsBack, rules.loser_loss_percent)
                    }
                    false => (Verdict::Breaks, rules.loser_loss_percent),
                }
            });
            for ([unit, enemy], (verdict, share)) in sides.into_iter().zip(results) {
                verdicts.add(unit, verdict, enemy);
                let sum = hundredths.entry(unit).or_default();
                let men_before = sum.div_ceil(100);
                *sum += u64::from(smaller) * u64::from(share.0);
                losses.push((unit, (sum.div_ceil(100) - men_before) as u32));
            }
            let line = pair.map(|unit| self.position(unit, play.now()));
            let results = results.map(|(verdict, _)| verdict);
            self.emit(play, What::Fought(Box::new(scores), line, results));
        }
        for (unit, men) in losses.into_iter().filter(|&(_, men)| men > 0) {
            self.total_losses(unit, men, play.state().troops[unit].losses.rate, play);
        }
        for (verdict, unit, enemy) in verdicts.in_order() {
            let is_worn_out = play.state().troops[unit].losses.breaks_at() <= self.clock;
            match verdict {
                Verdict::Breaks => self.rout(unit, Collapse::Melee(enemy), play),
                _ if is_worn_out => self.rout(unit, Collapse::Losses, play),
                Verdict::FallsBack => self.fall_back(unit, enemy, play),
                _ if play.state().troops[unit].is_falling_back() => {}
                _ => self.halt(unit, play),
            }
        }
    }

    /// Whether a test of this same instant has already sent a unit away.
    fn has_just_fled(&self, unit: UnitIx, play: &Play<'_>) -> bool {
        let troops = &play.state().troops[unit];
        let has_just_started = troops
            .track()
            .is_some_and(|track| track.start == self.clock);
        play.field().units[unit].at.is_none() || (troops.is_falling_back() && has_just_started)
    }
}
