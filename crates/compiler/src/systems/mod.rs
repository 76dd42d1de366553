//! What each rule system adds to the compiler: its checks, their explanations and a starter
//! scenario. A system is a folder here and a line in the list below.

use sandtable_model::{
    Absence, Code, Linked, Problem, Problems, Scenario, System, Turn, UnitIx, systems,
};

use crate::checks::{absentees, orders};

/// A [`Checked::STARTER`] of these stems, from the folder `starter` beside the file that calls it.
macro_rules! starter {
    ($($stem:literal),*) => {
        &[$(($stem, include_str!(concat!("starter/", $stem, ".toml")))),*]
    };
}

mod asoc;
mod bts;
mod ecw;
mod twtud;
mod vlb;

pub(crate) static ALL: &[Support] = &[
    Support::of::<systems::ecw::Ecw>(),
    Support::of::<systems::twtud::Twtud>(),
    Support::of::<systems::asoc::Asoc>(),
    Support::of::<systems::bts::Bts>(),
    Support::of::<systems::vlb::Vlb>(),
];

/// A rule system's part of the compiler.
trait Checked: System {
    /// The codes that only [`check`](Self::check) reports.
    const CHECK_CODES: &'static [Code];
    /// TOML like `src/explanations.toml`, for those codes and for [`System::CODES`].
    const EXPLANATIONS: &'static str;
    /// The starter scenario's files by stem. Its title is `title = "Untitled"`.
    const STARTER: &'static [(&'static str, &'static str)];

    /// Reports what would not play as meant. The scenario may lack entries that had errors, so a
    /// problem names what it was worked out from with [`given`](sandtable_model::Problem::given).
    fn check(scenario: &Linked<Self>, problems: &mut Problems);

    /// The warning for a unit that never comes into play.
    fn explain_absence(scenario: &Linked<Self>, unit: UnitIx, absence: Absence) -> Problem {
        absentees::as_listed(&scenario.world.units[unit], absence, &scenario.world)
    }

    /// The first turn in which a unit could take an order, if it ever could.
    fn earliest_order(scenario: &Linked<Self>, unit: UnitIx) -> Option<Turn> {
        orders::first_turn(&scenario.world.units[unit])
    }
}

/// A [`Checked`] system, with its type erased.
pub(crate) struct Support {
    pub(crate) id: &'static str,
    pub(crate) codes: [&'static [Code]; 2],
    pub(crate) explanations: &'static str,
    pub(crate) starter: &'static [(&'static str, &'static str)],
    pub(crate) check: fn(&Scenario, &mut Problems),
}

impl Support {
    const fn of<S: Checked>() -> Self {
        Self {
            id: S::ID,
            codes: [S::CODES, S::CHECK_CODES],
            explanations: S::EXPLANATIONS,
            starter: S::STARTER,
            check: |scenario, problems| {
                if let Some(linked) = Linked::<S>::of(scenario) {
                    let explain = |unit, absence| S::explain_absence(&linked, unit, absence);
                    let absentees = absentees::check(&linked.world, explain, problems);
                    let earliest = |unit| S::earliest_order(&linked, unit);
                    orders::for_absent_units(&linked, earliest, &absentees, problems);
                    S::check(&linked, problems);
                }
            },
        }
    }
}

pub(crate) fn named(id: &str) -> Option<&'static Support> {
    ALL.iter().find(|system| system.id == id)
}
