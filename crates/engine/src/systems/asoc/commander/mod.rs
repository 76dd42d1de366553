//! The automatic commander. It sees a [`View`] and its own priority track, and no more.

mod aims;
mod axes;
mod front;
mod judge;
mod march;
mod operations;
mod quartermaster;
mod sorties;
mod timetable;

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::{Command, OffensiveIx, Role, Stage};
use sandtable_model::{SideIx, UnitIx};

pub(super) use self::axes::standing_orders;
use self::operations::Operations;
use super::state::Chit;
use super::view::View;
use crate::dice::Stream;
use crate::plans::{Exits, Judgement, Line, Missions, Warfare, Weight};

pub(super) const WARFARE: Warfare = Warfare {
    holders_edge: 1.6,
    turns_a_fight: 1.6,
    cost_of_dividing: 0.3,
    fortune: 0.2,
    line: Some(Line::Solid),
    screening: 0.6,
    exits: Exits::HEX,
    judgement: Judgement::HEXES,
};

pub(super) fn weigh(unit: UnitIx, view: View<'_>) -> Weight {
    let (stats, is_in_army) = (view.stats(unit), view.setup.army_of[unit].is_some());
    let (power, pace) = match stats.role {
        Role::Troops if is_in_army => (view.weight_of(unit), f64::from(stats.allowance.0) / 2.0),
        Role::Troops => (view.weight_of(unit), 0.0),
        Role::Fort => (3.0 * view.defence_of(unit), 0.0),
        _ => (0.0, 0.0),
    };
    Weight::new(power, pace, false)
}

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
    /// Those, and any that the designer's plans rule out in this turn.
    shelved: BTreeSet<OffensiveIx>,
    /// Those that it has declared in this turn, which are given another.
    fresh: Vec<OffensiveIx>,
}

impl Staff {
    pub(super) fn decide(
        &mut self,
        (side, missions): (SideIx, &Missions),
        (stage, serial): (Stage, u64),
        view: View<'_>,
        own_track: impl FnOnce() -> Vec<Chit>,
        chance: &mut Stream,
    ) -> Command {
        if self.planned_for.replace(serial) != Some(serial) {
            if stage == Stage::Logistics {
                self.fresh.clear();
                self.given_up.extend(quartermaster::stalled(side, view));
                self.shelved = quartermaster::against_plans(side, missions, view);
                self.shelved.extend(&self.given_up);
            }
            self.agenda = match stage {
                Stage::Logistics => quartermaster::refills(side, &self.shelved, view),
                Stage::Declaration => {
                    self.fresh = quartermaster::declarations(side, &self.shelved, view);
                    self.fresh.iter().copied().map(Command::Declare).collect()
                }
                Stage::Priorities => {
                    Vec::from_iter(timetable::priorities(side, &own_track(), view, chance))
                }
                Stage::Initiative => Vec::from_iter(timetable::bid(side, view)),
                Stage::Activation => {
                    let mut chits = own_track();
                    chance.shuffle(&mut chits);
                    Vec::from_iter(timetable::activation(side, &chits, view))
                }
                Stage::Operations => {
                    self.operations.begin(side, missions, view);
                    Vec::new()
                }
                Stage::Resolution => {
                    quartermaster::cancellations(side, &self.fresh, missions, view)
                }
                Stage::Reinforcement => quartermaster::purchases(side, view, chance),
            };
            self.agenda.reverse();
        }
        let next = match stage {
            Stage::Operations => self.operations.next(side, missions, view, chance),
            _ => self.agenda.pop(),
        };
        next.unwrap_or(Command::Done(side, stage))
    }
}
