//! The rule systems. Each has these files, beside those of its own rules:
//!
//! | File | Holds |
//! |---|---|
//! | `state` | what it keeps besides the [`Field`](crate::field::Field) |
//! | `sequence` | `Battle`: the sequence of play, as a [`Sequence`] |
//! | `event` | its events, and what each changes |
//! | `report` | each event as data |
//! | `narration` | each event as a sentence |
//! | `secrets` | what a side does not know of the events |
//! | `offers` | what a person may do |
//! | `panels` | what the editor shows of its state |
//! | `commander` | the automatic commander |

mod asoc;
mod bts;
mod ecw;
mod twtud;
mod vlb;

use sandtable_model::{Scenario, System, SystemInfo};

use crate::Setup;
use crate::common::COMMON_KINDS;
use crate::runner::{self, Running};
use crate::sequence::Sequence;

const SYSTEMS: &[RuleSystem] = &[
    RuleSystem::of::<ecw::Battle>(),
    RuleSystem::of::<twtud::Battle>(),
    RuleSystem::of::<asoc::Battle>(),
    RuleSystem::of::<bts::Battle>(),
    RuleSystem::of::<vlb::Battle>(),
];

/// A [`Sequence`] as a value.
struct RuleSystem {
    id: &'static str,
    event_kinds: &'static [&'static str],
    start: fn(&Scenario, &Setup) -> Option<Box<dyn Running>>,
}

impl RuleSystem {
    const fn of<R: Sequence>() -> Self {
        Self {
            id: R::System::ID,
            event_kinds: R::EVENT_KINDS,
            start: runner::start::<R>,
        }
    }

    fn find(system: &SystemInfo) -> Option<&'static Self> {
        SYSTEMS.iter().find(|listed| listed.id == system.id())
    }
}

pub(crate) fn start(scenario: &Scenario, setup: &Setup) -> Option<Box<dyn Running>> {
    (RuleSystem::find(scenario.system())?.start)(scenario, setup)
}

/// Every [kind](crate::Event::kind) of event that a rule system may log. A later release may add
/// more.
pub fn event_kinds(system: &SystemInfo) -> impl Iterator<Item = &'static str> + use<> {
    let own = RuleSystem::find(system).map_or(&[][..], |listed| listed.event_kinds);
    COMMON_KINDS.iter().chain(own).copied()
}
