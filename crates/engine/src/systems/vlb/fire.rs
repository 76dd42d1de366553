//! Fire, as a rate of casualties that holds until one of the two units changes something.

use sandtable_model::systems::vlb::{Arm, Form};
use sandtable_model::{Percent, UnitIx};

use super::agenda::Due;
use super::bound::Cause;
use super::event::Collapse;
use super::watch::{Band, Foe};
use super::{Battle, Play, What};

/// One unit's fire, with all that its rate is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fire {
    pub(super) target: UnitIx,
    /// The men who opened fire on this target. Their own losses do not slacken it.
    pub(super) men: u32,
    pub(super) band: Band,
    pub(super) form: Form,
    pub(super) target_form: Form,
    pub(super) cover: Percent,
    /// In men a minute.
    pub(super) rate: f64,
}

impl Battle {
    /// Gives each unit that needs one a new target or rate, and totals the fire so far.
    pub(super) fn lay_fire(&mut self, play: &mut Play<'_>) {
        self.work_off(|pending| &mut pending.exposed, Self::draw_attention, play);
        self.work_off(|pending| &mut pending.aiming, Self::retarget, play);
        self.work_off(|pending| &mut pending.targets, Self::rerate, play);
    }

    /// Has a unit, and all that can fire on it, aim again.
    fn draw_attention(&mut self, unit: UnitIx, _: &mut Play<'_>) {
        let foes = self.watch.lookouts[unit].foes.iter();
        let firers = foes.filter(|foe| foe.return_band != Band::Beyond);
        let firers = firers.map(|foe| foe.unit);
        self.pending.aiming.extend(firers.chain([unit]));
    }

    fn retarget(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let (old, new) = (play.state().troops[unit].fire, self.aim(unit, play));
        if old == new {
            return;
        }
        let targets = old.iter().chain(&new).map(|fire| fire.target);
        self.pending.targets.extend(targets);
        match new {
            Some(fire) => {
                let line = [unit, fire.target].map(|unit| self.position(unit, play.now()));
                self.emit(play, What::Fired(unit, fire, line));
            }
            None if self.watch.lookouts[unit].is_on_table() => {
                self.emit(play, What::CeasedFire(unit));
            }
            None => {}
        }
    }

    /// Totals a unit's losses, if the fire on it has changed.
    fn rerate(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let lookout = &self.watch.lookouts[unit];
        let foes = lookout.foes.iter();
        let fires = foes.filter_map(|foe| play.state().troops[foe.unit].fire);
        let incoming = fires.filter(|fire| fire.target == unit);
        let rate = incoming.fold(0.0, |sum, fire| sum + fire.rate);
        if lookout.is_on_table() && rate != play.state().troops[unit].losses.rate {
            self.total_losses(unit, 0, rate, play);
        }
    }

    /// A unit fires only when standing. It prefers an enemy that it is engaged with, then one at
    /// close range, then one with less cover, then the one that it is firing on, then the nearest.
    fn aim(&self, unit: UnitIx, play: &Play<'_>) -> Option<Fire> {
        let (rules, stats) = (&play.scenario.rules, &play.scenario.stats[unit]);
        let troops = Some(&play.state().troops[unit])
            .filter(|troops| troops.is_standing() && !play.field().units[unit].is_surprised)?;
        let is_masked = |foe: &Foe| {
            let can_be = rules.friends_mask_guns && stats.arm == Arm::Guns;
            let is_distant = foe.band == Band::Long && foe.engagement.is_none();
            can_be && is_distant && self.watch.lookouts[foe.unit].is_engaged()
        };
        let here = troops.at(self.clock);
        let rank = |foe: &&Foe| {
            let is_new = troops.fire.is_none_or(|fire| fire.target != foe.unit);
            let there = self.watch.lookouts[foe.unit].motion.at(self.clock);
            let (cover, _) = self.shelter(foe.unit, play);
            // The bits of numbers that are not negative sort as the numbers do.
            let distance = there.distance(here).to_bits();
            (foe.engagement.is_none(), foe.band, cover, is_new, distance)
        };
        let foes = self.watch.lookouts[unit].foes.iter();
        let in_range = foes.filter(|foe| foe.band != Band::Beyond && !is_masked(foe));
        let foe = in_range.min_by_key(rank)?;

        let old = troops.fire.filter(|fire| fire.target == foe.unit);
        let men = old.map_or_else(|| troops.losses.men_left(self.clock), |fire| fire.men);
        let (form, target_form) = (troops.form, play.state().troops[foe.unit].form);
        let (cover, _) = self.shelter(foe.unit, play);
        let close = (foe.band == Band::Close).then_some(stats.close_fire);
        let rate = f64::from(men) * stats.fire / 100.0
            * close.unwrap_or(1.0)
            * rules.forms[form].fire_percent.fraction()
            * rules.forms[target_form].target_percent.fraction()
            * (1.0 - cover.fraction());
        (rate > 0.0).then_some(Fire {
            target: foe.unit,
            men,
            band: foe.band,
            form,
            target_form,
            cover,
            rate,
        })
    }

    /// Totals the fire so far, takes `in_melee` more men, and goes on at `rate`.
    pub(super) fn total_losses(
        &mut self,
        unit: UnitIx,
        in_melee: u32,
        rate: f64,
        play: &mut Play<'_>,
    ) {
        let before = play.state().troops[unit].losses;
        let after = before.totalled(self.clock, in_melee, rate);
        let (at, losses) = (self.position(unit, play.now()), Box::new([before, after]));
        self.emit(play, What::Weakened(unit, at, in_melee, losses));
        self.agenda.add(after.breaks_at(), Due::Break(unit));
    }

    pub(super) fn break_if_worn_out(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        if play.state().troops[unit].losses.breaks_at() <= self.clock {
            self.rout(unit, Collapse::Losses, play);
        }
    }

    /// Takes a broken unit off the table.
    pub(super) fn rout(&mut self, unit: UnitIx, why: Collapse, play: &mut Play<'_>) {
        let (at, losses) = (
            self.position(unit, play.now()),
            play.state().troops[unit].losses,
        );
        self.emit(play, What::Destroyed(unit, at, why, losses));
        self.unsettle(unit);
        self.end_bound_for(Cause::Break(unit));
    }
}
