//! Each rule system's sequence of play.

mod asoc;
mod bts;
mod ecw;
mod twtud;
mod vlb;

use sandtable_model::{Scenario, System, SystemInfo};

use crate::Setup;
use crate::event::COMMON_KINDS;
use crate::runner::{self, Running};
use crate::sequence::Sequence;

const SYSTEMS: &[Entry] = &[
    Entry::of::<ecw::Battle>(),
    Entry::of::<twtud::Battle>(),
    Entry::of::<asoc::Battle>(),
    Entry::of::<bts::Operation>(),
    Entry::of::<vlb::Battle>(),
];

/// A [`Sequence`] as a value.
struct Entry {
    id: &'static str,
    event_kinds: &'static [&'static str],
    start: fn(&Scenario, &Setup) -> Option<Box<dyn Running>>,
}

impl Entry {
    const fn of<R: Sequence>() -> Self {
        Self {
            id: R::System::ID,
            event_kinds: R::EVENT_KINDS,
            start: runner::start::<R>,
        }
    }

    fn find(system: &SystemInfo) -> Option<&'static Self> {
        SYSTEMS.iter().find(|entry| entry.id == system.id())
    }
}

pub(crate) fn start(scenario: &Scenario, setup: &Setup) -> Option<Box<dyn Running>> {
    (Entry::find(scenario.system())?.start)(scenario, setup)
}

/// Every [kind](crate::Event::kind) of event that a rule system may log. A later release may add
/// more.
pub fn event_kinds(system: &SystemInfo) -> impl Iterator<Item = &'static str> + use<> {
    let own = Entry::find(system).map_or(&[][..], |entry| entry.event_kinds);
    COMMON_KINDS.iter().chain(own).copied()
}
