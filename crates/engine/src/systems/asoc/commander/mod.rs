//! The automatic commander. It sees a [`View`] and its own priority track, and no more.

mod aims;
mod operations;
mod quartermaster;
mod timetable;

use std::collections::BTreeSet;

use sandtable_model::SideIx;
use sandtable_model::systems::asoc::{Command, OffensiveIx, Stage};

use self::operations::Operations;
use super::state::Chit;
use super::view::View;
use crate::dice::Stream;

/// What one side's commander remembers between decisions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    /// The step of the sequence of play that the plans below were made for.
    planned_for: Option<u64>,
    /// What is still to be ordered in this stage, last first.
    agenda: Vec<Command>,
    operations: Operations,
    /// The offensives that got nowhere, and are not to be tried again.
    given_up: BTreeSet<OffensiveIx>,
}

impl Staff {
    pub(super) fn decide(
        &mut self,
        side: SideIx,
        (stage, serial): (Stage, u64),
        view: View<'_>,
        own_track: impl FnOnce() -> Vec<Chit>,
        chance: &mut Stream,
    ) -> Command {
        if self.planned_for.replace(serial) != Some(serial) {
            self.agenda = match stage {
                Stage::Logistics => quartermaster::refills(side, &mut self.given_up, view),
                Stage::Declaration => quartermaster::declarations(side, &self.given_up, view),
                Stage::Priorities => {
                    Vec::from_iter(timetable::priorities(side, &own_track(), view))
                }
                Stage::Initiative => Vec::from_iter(timetable::bid(side, view)),
                Stage::Activation => {
                    Vec::from_iter(timetable::activation(side, &own_track(), view))
                }
                Stage::Operations => {
                    self.operations.begin(side, view);
                    Vec::new()
                }
                Stage::Resolution => quartermaster::cancellations(side, view),
                Stage::Reinforcement => quartermaster::purchases(side, view),
            };
            self.agenda.reverse();
        }
        let next = match stage {
            Stage::Operations => self.operations.next(side, view, chance),
            _ => self.agenda.pop(),
        };
        next.unwrap_or(Command::Done(side, stage))
    }
}
