//! The melee when two enemies meet. As with tests, those of one instant are all rolled first.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sandtable_model::UnitIx;

use super::bound::drain;
use super::event::Collapse;
use super::morale::{Verdict, Verdicts};
use super::{Battle, Play, What};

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
            let what = What::Fought {
                scores: Box::new(scores),
                line: pair.map(|unit| self.position(unit, play)),
                verdicts: results.map(|(verdict, _)| verdict),
            };
            self.emit(play, what);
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
