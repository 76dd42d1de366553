//! The line of the log that says what some troops will do, and why.

use sandtable_model::{Aim, Intent, PlanIx, Troops, UnitIx, World};

use crate::report::Report;

/// Some troops take up an intent.
#[derive(Clone, Debug)]
pub(crate) struct Adoption {
    /// A formation, or a unit that is sent from its own.
    pub(crate) troops: Troops,
    /// There is at least one.
    pub(crate) units: Vec<UnitIx>,
    pub(crate) intent: Intent,
    pub(crate) reason: Reason,
    /// Whether the rest of the formation has the intent already.
    pub(crate) joins: bool,
}

/// Why troops have an intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Written(PlanIx),
    /// The system's own files say so.
    Orders,
    Leading,
    Trailing,
    SlimLead,
    Threatened,
    Unguarded,
    Undefended,
    Garrison,
    Front,
    GoodOdds,
    LongOdds,
    Exit,
    TheirExit,
    NothingInReach,
    TooSoon,
    Awaiting,
    Beaten,
}

impl Reason {
    /// Its word in the data, and how it reads.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Written(_) => ("plan", "that is the plan"),
            Self::Orders => ("orders", "those are its standing orders"),
            Self::Leading => ("leading", "we lead on points"),
            Self::Trailing => ("trailing", "we need the points"),
            Self::SlimLead => ("slim-lead", "our lead is not yet safe"),
            Self::Threatened => ("threatened", "the enemy threatens it"),
            Self::Unguarded => ("unguarded", "it needs a guard"),
            Self::Undefended => ("undefended", "the enemy has little there"),
            Self::Garrison => ("garrison", "it is a garrison"),
            Self::Front => ("front", "it holds its part of the front"),
            Self::GoodOdds => ("good-odds", "the odds favour us"),
            Self::LongOdds => ("long-odds", "the odds are against us"),
            Self::Exit => ("exit", "each unit that gets there scores"),
            Self::TheirExit => ("enemy-exit", "each enemy unit that gets there scores"),
            Self::NothingInReach => ("nothing-in-reach", "no objective is within reach"),
            Self::TooSoon => ("too-soon", "we are too weak for a long fight"),
            Self::Awaiting => ("awaiting", "more troops are on their way"),
            Self::Beaten => ("beaten", "the battle is lost"),
        }
    }
}

impl Adoption {
    pub(crate) fn text(&self, world: &World) -> String {
        let name = self.troops.name(world);
        let who = match self.troops {
            Troops::Formation(formation) => world.formations[formation].title(),
            _ => name.to_owned(),
        };
        let who = match self.units[..] {
            _ if !self.joins => who,
            [unit] => format!("{}, of {name},", world.unit_name(unit)),
            ref units => format!("{} more units of {name}", units.len()),
        };
        let why = match self.reason {
            Reason::Written(plan) if !world.plans[plan].when.clauses.is_empty() => {
                format!(
                    "that is the plan for when {}",
                    world.plans[plan].when.describe(world)
                )
            }
            reason => reason.words().1.to_owned(),
        };
        let side = world.units[self.units[0]].side;
        format!("{who} will {}: {why}.", self.intent.describe(side, world))
    }

    pub(crate) fn report<'r, 'w>(&self, report: &'r mut Report<'w>) -> &'r mut Report<'w> {
        let world = report.world;
        report
            .kind("plan-adopted")
            .side(world.units[self.units[0]].side);
        if let Troops::Formation(formation) = self.troops {
            report.with("formation", &world.formations[formation].id);
        }
        if let Some(Aim::Objective(objective)) = self.intent.aim {
            report.with("objective", &world.objectives[objective].id);
        }
        if let Reason::Written(plan) = self.reason {
            report.with("plan", &world.plans[plan].id);
        }
        (report.each(self.units.iter().copied(), Report::mention))
            .each(self.intent.place(world), |report, at| {
                report.place("at", at)
            })
            .with("stance", self.intent.stance.name())
            .with("reason", self.reason.words().0)
    }
}
