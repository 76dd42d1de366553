//! Tests the scenario's events, and carries out those that happen.

use std::collections::BTreeMap;

use sandtable_model::{EventIx, Linked, SideIx};

use super::Runner;
use crate::common::Common;
use crate::scenario_events::Lasting;
use crate::sequence::Sequence;
use crate::{Error, victory};

impl<R: Sequence> Runner<R> {
    /// Ends what has lasted its time, and then tries the events until no more happen.
    pub(super) fn open_with_events(&mut self) -> Result<(), Error> {
        let (base, lines) = (self.base.clone(), self.log.len());
        let world = base.world();
        for (event, part) in self.record.field.events.over(self.now().moment(), world) {
            self.play()
                .1
                .emit_common(Common::EventEnded { event, part });
            if part == Lasting::Changes {
                self.follow_rules(event)?;
            }
        }
        let mut happened = Vec::new();
        loop {
            let before = happened.len();
            for &event in &world.event_order {
                if !world.events[event].waits_for_card && self.try_event(event)? {
                    happened.push(event);
                }
            }
            if happened.len() == before {
                break;
            }
        }
        if self.log.len() > lines {
            self.conclude(&happened);
        }
        Ok(())
    }

    /// Tries an event that a card has set off.
    pub(super) fn set_off(&mut self, event: EventIx) -> Result<(), Error> {
        if self.try_event(event)? {
            self.conclude(&[event]);
        }
        Ok(())
    }

    /// Says whether it happened.
    fn try_event(&mut self, event: EventIx) -> Result<bool, Error> {
        let now = self.now();
        let moment = now.moment();
        let listed = &now.world.events[event];
        if !now.field.events.may_try(event, moment, now.world)
            || !now.facts(false).meet(&listed.when)
        {
            return Ok(false);
        }
        let roll = listed
            .chance
            .map(|_| self.dice.percentile_for(&listed.id, moment.turn));
        if let Some(roll) = roll.filter(|&roll| Some(roll) > listed.chance) {
            self.play().1.emit_common(Common::EventMissed {
                event,
                moment,
                roll,
            });
            return Ok(false);
        }
        let shares = listed
            .replacements
            .map(|sent| now.field.share_out(sent, now.world));
        let (_, mut play) = self.play();
        play.emit_common(Common::EventHappened {
            event,
            moment,
            roll,
        });
        for (unit, amount) in shares.into_iter().flatten() {
            let strength = play.field().units[unit].strength + amount;
            play.emit_common(Common::Replaced {
                unit,
                amount,
                strength,
            });
        }
        self.follow_rules(event)?;
        Ok(true)
    }

    /// Plays on by the rules as they stand now that an event has begun or ended.
    fn follow_rules(&mut self, event: EventIx) -> Result<(), Error> {
        if self.base.world().varies_with(event) {
            let history = &self.record.field.events;
            let variant = self
                .base
                .under(&history.in_force, &|event| history.has_happened(event));
            self.scenario = variant
                .ok()
                .and_then(|variant| Linked::of(&variant))
                .ok_or(Error::NotPlayable)?;
            self.eras.push((self.log.len(), self.scenario.clone()));
        }
        Ok(())
    }

    /// Ends the game if one of the events that have `happened` names a winner.
    fn conclude(&mut self, happened: &[EventIx]) {
        let (sequence, mut play) = self.play();
        let winner = |&event: &EventIx| {
            Some((
                play.world.events[event].winner?,
                victory::Ending::Event(event),
            ))
        };
        let winners: BTreeMap<SideIx, _> = happened.iter().rev().filter_map(winner).collect();
        match winners.is_empty() {
            true => sequence.follow_events(&mut play),
            false => {
                let outcome = victory::won(&winners, play.world, play.field());
                self.finish(outcome);
            }
        }
    }
}
