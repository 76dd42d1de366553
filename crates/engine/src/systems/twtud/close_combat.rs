//! Close combat, the panic that a rout spreads, and the uncontrolled advance.

use sandtable_model::{LocationIx, UnitIx};

use super::event::Event;
use super::fire::Fray;
use super::morale::{Cause, Verdict};
use super::sequence::Step;
use super::{Battle, Now, Play};
use crate::Refusal;
use crate::error::{refusal, require};

impl<'a> Now<'a> {
    /// Each attacker in good morale, with its opponent that stood.
    pub(super) fn chargers(
        self,
        at: LocationIx,
    ) -> impl Iterator<Item = (UnitIx, UnitIx)> + use<'a> {
        let steady = self
            .paired(at, self.state.active)
            .filter(move |&unit| !self.activity(unit).is_spent && !self.is_surprised(unit));
        let pairs = steady.filter_map(move |unit| Some((unit, self.opponent(unit)?)));
        pairs.filter(move |&(_, enemy)| self.is_at(enemy, at))
    }
}

impl Battle {
    pub(super) fn charge(
        &mut self,
        unit: UnitIx,
        at: LocationIx,
        play: &mut Play<'_>,
    ) -> Result<(), Refusal> {
        let now = play.now();
        let name = now.name(unit);
        require!(
            !now.activity(unit).is_spent,
            "{name} have halted or charged already"
        );
        let alone = || refusal!("no enemy stood against {name} in the firefight");
        let (_, enemy) = now
            .chargers(at)
            .find(|pair| pair.0 == unit)
            .ok_or_else(alone)?;
        self.close(unit, enemy, at, play);
        Ok(())
    }

    fn close(&mut self, attacker: UnitIx, defender: UnitIx, at: LocationIx, play: &mut Play<'_>) {
        play.emit(Event::Charged(attacker, defender));
        let now = play.now();
        self.then([
            Step::TakeLosses,
            Step::DefenderTests(attacker, defender, at),
        ]);
        let blows = [(attacker, defender), (defender, attacker)].into_iter();
        let blows = blows.filter(|&(unit, _)| !now.is_guns(unit));
        self.then(blows.filter_map(|(unit, target)| {
            now.volley(Fray::CloseCombat, vec![now.share(unit)], target)
        }));
    }

    /// A defender that has been wiped out counts as routed.
    pub(super) fn defender_tests(
        &mut self,
        attacker: UnitIx,
        defender: UnitIx,
        at: LocationIx,
        now: Now<'_>,
    ) {
        match now.place_of(defender) {
            Some(_) => self.test_morale(defender, Cause::Charge(attacker), now),
            None => self.after_close_combat(attacker, Verdict::Rout, at, now),
        }
    }

    /// `verdict` is the defender's.
    pub(super) fn after_close_combat(
        &mut self,
        attacker: UnitIx,
        verdict: Verdict,
        at: LocationIx,
        now: Now<'_>,
    ) {
        let rules = &now.rules().close_combat;
        if verdict == Verdict::Rout {
            self.then(rules.uncontrolled_advance.then_some(Step::Pursue(attacker)));
            let friends = now.stack(at, now.world.side_after(now.side_of(attacker)));
            let shaken = friends.filter(|_| rules.rout_spreads);
            let tests = shaken.map(|friend| Step::TestMorale(friend, Cause::Panic));
            self.then(Vec::from_iter(tests));
        } else if verdict >= Verdict::Halt
            && rules.attacker_tests
            && now.activity(attacker).has_losses
        {
            self.then([Step::TestMorale(attacker, Cause::Losses)]);
        }
    }

    /// A unit that gets out of hand falls on the next enemy at its location.
    pub(super) fn test_for_advance(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let Some(at) = play.now().place_of(unit) else {
            return;
        };
        let die = play.dice.d6();
        let now = play.now();
        let officers = now.officers(unit);
        let next = now
            .exposed(at, now.world.side_after(now.side_of(unit)))
            .next();
        let meets = next.filter(|_| u32::from(die) > officers);
        play.emit(Event::AdvanceTested(unit, die, officers, meets));
        if let Some(enemy) = meets {
            self.close(unit, enemy, at, play);
        }
    }
}
