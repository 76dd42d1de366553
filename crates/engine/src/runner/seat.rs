//! How each kind of commander comes to an action.

use std::collections::VecDeque;

use sandtable_model::{Others, SideIx};

use super::Runner;
use crate::dice::Stream;
use crate::sequence::{Next, Sequence};
use crate::{Commander, Error, Setup};

/// A range on a table holds illegal points too, so random play may need several samples.
const RANDOM_TRIES: usize = 20;

/// Who decides for one side.
#[derive(Clone)]
pub(super) struct Seat<Staff> {
    pub(super) commander: Commander,
    staff: Staff,
    chance: Stream,
    /// Its planned orders whose turn has come and that are not used up, by index.
    pub(super) pending: VecDeque<usize>,
}

impl<Staff: Default> Seat<Staff> {
    pub(super) fn new(side: SideIx, setup: &Setup) -> Self {
        Self {
            commander: setup.commanders.get(&side).copied().unwrap_or_default(),
            staff: Staff::default(),
            chance: Stream::for_commander(setup.seed, side),
            pending: VecDeque::new(),
        }
    }
}

impl<R: Sequence> Runner<R> {
    pub(super) fn decide(&mut self, side: SideIx) -> Result<(), Error> {
        let has_acted = match self.seats[side].commander {
            Commander::Planned => {
                self.follow_plan(side)
                    || (self.scenario.others == Others::Auto && self.command(side))
            }
            Commander::Automatic => self.command(side),
            Commander::Random => self.act_at_random(side),
            Commander::Person => return Ok(()),
        };
        if has_acted {
            return Ok(());
        }
        let hold = self.sequence.hold(side, self.now());
        self.act(side, &hold).map_err(|reason| Error::DeadEnd {
            side: self.scenario.world.sides[side].name.clone(),
            reason,
        })
    }

    /// Gives the first planned order that is due and legal, if there is one.
    fn follow_plan(&mut self, side: SideIx) -> bool {
        while let Some(index) = self.take_due_order(side) {
            let order = self.scenario.orders[index].clone();
            match self.act(side, &order.action) {
                Ok(()) => return true,
                Err(reason) => self.log_refusal(side, true, &order.action, reason),
            }
        }
        false
    }

    fn take_due_order(&mut self, side: SideIx) -> Option<usize> {
        let is_due = |&index: &usize| {
            self.sequence
                .is_due(&self.scenario.orders[index], self.now())
        };
        let place = self.seats[side].pending.iter().position(is_due)?;
        self.seats[side].pending.remove(place)
    }

    fn command(&mut self, side: SideIx) -> bool {
        let Seat { staff, chance, .. } = &mut self.seats[side];
        let now = self.record.now(&self.scenario);
        let action = self.sequence.command(side, staff, now, chance);
        self.act(side, &action)
            .map_err(|reason| self.log_refusal(side, false, &action, reason))
            .is_ok()
    }

    fn act_at_random(&mut self, side: SideIx) -> bool {
        let offers = self.sequence.offers(side, self.now());
        (0..RANDOM_TRIES).any(|_| {
            let action = offers.sample(&mut self.seats[side].chance);
            action.is_some_and(|action| self.act(side, &action).is_ok())
        })
    }

    pub(super) fn waiting_side(&self) -> Option<SideIx> {
        match self.next {
            Some(Next::Decide(side)) if self.seats[side].commander == Commander::Person => {
                Some(side)
            }
            _ => None,
        }
    }
}
