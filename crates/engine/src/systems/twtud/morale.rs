//! Morale tests, and what becomes of the units that fail them.

use sandtable_model::systems::twtud::{Arm, Morale};
use sandtable_model::{LocationIx, UnitIx};

use super::event::Event;
use super::roll::{Roll, Test};
use super::{Battle, Now, Play};

/// Why a unit tests.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Losses,
    /// This attacker has closed with it.
    Charge(UnitIx),
    /// A friend at its location has been routed in close combat.
    Panic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Rout,
    Repulsed,
    Halt,
    CarryOn,
}

impl Verdict {
    pub(super) fn of(total: i32, rules: &Morale) -> Self {
        match total {
            _ if total >= rules.carry_on => Self::CarryOn,
            _ if total >= rules.halt => Self::Halt,
            _ if total >= rules.repulsed => Self::Repulsed,
            _ => Self::Rout,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::CarryOn => "Carry on",
            Self::Halt => "Halt",
            Self::Repulsed => "Repulsed",
            Self::Rout => "Rout",
        }
    }
}

/// A unit's modifiers to a morale test, in the order of [`Nerve::REASONS`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Nerve([i32; 5]);

impl Nerve {
    const REASONS: [&str; 5] = [
        "officers",
        "flags",
        "skirmisher bases",
        "rear support",
        "guns",
    ];

    /// Those that are not 0, each with its reason.
    pub(super) fn terms(self) -> impl Iterator<Item = (i32, &'static str)> {
        self.0
            .into_iter()
            .zip(Self::REASONS)
            .filter(|&(by, _)| by != 0)
    }

    pub(super) fn sum(self) -> i32 {
        self.0.iter().sum()
    }
}

impl Now<'_> {
    pub(super) fn nerve(self, unit: UnitIx) -> Nerve {
        let (rules, arm) = (&self.rules().morale, self.stats(unit).arm);
        let skirmishers = u32::from(arm == Arm::Skirmishers) * self.bases(unit);
        let counted = skirmishers.min(rules.skirmisher_cap.unwrap_or(u32::MAX));
        Nerve([
            rules.per_officer * self.officers(unit).cast_signed(),
            rules.per_flag * self.flags(unit).cast_signed(),
            rules.per_skirmisher_base * counted.cast_signed(),
            rules.supported * i32::from(self.is_supported(unit)),
            rules.guns * i32::from(arm == Arm::Guns),
        ])
    }
}

impl Battle {
    pub(super) fn test_morale(&mut self, unit: UnitIx, cause: Cause, now: Now<'_>) {
        if let Some(at) = now.place_of(unit) {
            let nerve = now.nerve(unit);
            let test = Test::Morale { unit, nerve, cause };
            self.open(Roll::new(test, now.side_of(unit), at), now);
        }
    }

    pub(super) fn abide_by(
        &mut self,
        verdict: Verdict,
        unit: UnitIx,
        cause: Cause,
        at: LocationIx,
        play: &mut Play<'_>,
    ) {
        if let Some(event) = consequence(verdict, unit, play.now()) {
            play.emit(event);
        }
        if let Cause::Charge(attacker) = cause {
            self.after_close_combat(attacker, verdict, at, play.now());
        }
    }
}

fn consequence(verdict: Verdict, unit: UnitIx, now: Now<'_>) -> Option<Event> {
    let (rules, mut toll) = (&now.rules().morale, now.toll(unit)?);
    let (prisoners, officers) = match verdict {
        Verdict::CarryOn => return None,
        Verdict::Halt => return Some(Event::Halted(unit)),
        Verdict::Repulsed => (rules.repulsed_prisoners, 0),
        Verdict::Rout => (rules.rout_prisoners, rules.rout_officers),
    };
    toll.after.bases = toll.before.bases.saturating_sub(prisoners);
    toll.after.officers = toll.before.officers.saturating_sub(officers);
    let to = now.line_of_retreat(unit).filter(|_| toll.after.bases > 0);
    Some(Event::GaveWay { toll, verdict, to })
}
