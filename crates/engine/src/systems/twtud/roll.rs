//! The rolls that cards can change: activations, orders, volleys and morale tests.
//!
//! Each is opened, offered to both sides' cards, thrown, offered again, and only then resolved.

use sandtable_model::systems::twtud::{GeneralIx, Occasion, Rules, Trigger};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::event::{Event, Take};
use super::fire::{Fray, Hit, Volley};
use super::morale::{Cause, Nerve, Verdict};
use super::sequence::Step;
use super::{Battle, Now, Play, command};

#[derive(Clone, Debug)]
pub(super) enum Test {
    Activation {
        chief: GeneralIx,
        general: GeneralIx,
        ability: u32,
        is_together: bool,
    },
    /// With no `to`, the order is to enter a firefight.
    Order {
        by: GeneralIx,
        unit: UnitIx,
        to: Option<LocationIx>,
        officers: u32,
    },
    Volley(Volley),
    Morale {
        unit: UnitIx,
        nerve: Nerve,
        cause: Cause,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Roll {
    pub(super) test: Test,
    /// The side that rolls.
    pub(super) side: SideIx,
    pub(super) at: LocationIx,
    pub(super) dice: Vec<u8>,
    /// What cards add, in the roller's favour.
    pub(super) modifier: i32,
    pub(super) is_cancelled: bool,
}

impl Roll {
    pub(super) fn new(test: Test, side: SideIx, at: LocationIx) -> Self {
        Self {
            test,
            side,
            at,
            dice: Vec::new(),
            modifier: 0,
            is_cancelled: false,
        }
    }

    pub(super) fn occasion(&self) -> Occasion {
        match &self.test {
            Test::Activation { .. } => Occasion::Activation,
            Test::Order { .. } => Occasion::Order,
            Test::Volley(volley) if volley.fray == Fray::CloseCombat => Occasion::CloseCombat,
            Test::Volley(_) => Occasion::Fire,
            Test::Morale { .. } => Occasion::Morale,
        }
    }

    /// The moments before and after it.
    fn triggers(&self) -> [Trigger; 2] {
        match self.occasion() {
            Occasion::Activation => [Trigger::BeforeActivation, Trigger::AfterActivation],
            Occasion::Order => [Trigger::BeforeOrder, Trigger::AfterOrder],
            Occasion::Fire => [Trigger::BeforeFire, Trigger::AfterFire],
            Occasion::Morale => [Trigger::BeforeMorale, Trigger::AfterMorale],
            Occasion::CloseCombat => [Trigger::BeforeCloseCombat, Trigger::AfterCloseCombat],
        }
    }

    /// The units that it is rolled for.
    pub(super) fn units(&self) -> impl Iterator<Item = UnitIx> {
        let (one, shares) = match &self.test {
            Test::Activation { .. } => (None, &[][..]),
            Test::Order { unit, .. } | Test::Morale { unit, .. } => (Some(*unit), &[][..]),
            Test::Volley(volley) => (None, &volley.shares[..]),
        };
        one.into_iter().chain(shares.iter().map(|share| share.unit))
    }

    /// Whether a die is at or under `number`, with the modifier.
    pub(super) fn is_within(&self, number: u32) -> bool {
        let most = i64::from(number) + i64::from(self.modifier);
        !self.is_cancelled && self.dice.iter().any(|&die| i64::from(die) <= most)
    }

    /// The dice that are `least` or more, with the modifier.
    pub(super) fn count_reaching(&self, least: u32) -> u32 {
        let least = i64::from(least) - i64::from(self.modifier);
        let dice = self.dice.iter().filter(|_| !self.is_cancelled);
        dice.map(|&die| u32::from(i64::from(die) >= least)).sum()
    }

    /// A morale test's total.
    pub(super) fn total(&self, nerve: Nerve) -> i32 {
        self.dice.iter().map(|&die| i32::from(die)).sum::<i32>() + nerve.sum() + self.modifier
    }

    fn dice_needed(&self, rules: &Rules) -> u32 {
        match &self.test {
            _ if self.is_cancelled => 0,
            Test::Activation {
                is_together: true, ..
            } => rules.command.dice_together,
            Test::Activation { .. } => rules.command.dice_apart,
            Test::Order { .. } | Test::Morale { .. } => 1,
            Test::Volley(volley) => volley.markers(&rules.fire),
        }
    }

    pub(super) fn throw(&mut self, take: Take, play: &mut Play<'_>) {
        if take != Take::Revised {
            self.dice = (0..self.dice_needed(&play.scenario.rules))
                .map(|_| play.dice.d6())
                .collect();
        }
        play.emit(Event::Rolled(Box::new(self.clone()), take));
    }
}

impl Battle {
    pub(super) fn open(&mut self, roll: Roll, now: Now<'_>) {
        self.then([Step::Throw, Step::Resolve]);
        let sides = [roll.side, now.world.side_after(roll.side)];
        self.offer_cards(roll.triggers()[0], sides);
        self.roll = Some(roll);
    }

    pub(super) fn throw(&mut self, play: &mut Play<'_>) {
        let Some(roll) = &mut self.roll else { return };
        roll.throw(Take::First, play);
        let (after, side) = (roll.triggers()[1], roll.side);
        if !roll.dice.is_empty() {
            self.offer_cards(after, [side, play.world.side_after(side)]);
        }
    }

    pub(super) fn resolve(&mut self, play: &mut Play<'_>) {
        let Some(roll) = self.roll.take() else { return };
        match roll.test {
            Test::Activation {
                general, ability, ..
            } if roll.is_within(ability) => {
                play.emit(Event::Activated(general, play.now().ability(general)));
            }
            Test::Order {
                unit, to, officers, ..
            } if roll.is_within(officers) => {
                command::obey(unit, to, play);
            }
            Test::Activation { .. } | Test::Order { .. } => {}
            Test::Volley(ref volley) => {
                self.hits
                    .push(Hit::of(volley, roll.count_reaching(volley.loss_on)));
            }
            Test::Morale { unit, nerve, cause } => {
                let verdict = Verdict::of(roll.total(nerve), &play.scenario.rules.morale);
                self.abide_by(verdict, unit, cause, roll.at, play);
            }
        }
    }
}
