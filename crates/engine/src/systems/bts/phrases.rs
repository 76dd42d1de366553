//! The phrases that BTS's log, refusals and panels are made of.

use sandtable_model::systems::bts::{Bts, Role};
use sandtable_model::{Board, Hex, Linked, Tenths, UnitIx};

use super::attack::Timing;
use super::event::{Cause, Check, Ending, Fought, Halt, Loss, Move, Round, Verdict};
use crate::wording::{count, list};

type Scenario = Linked<Bts>;

/// A hex, by its name too where it has one.
pub(super) fn place(hex: Hex, scenario: &Scenario) -> String {
    let (world, number) = (&scenario.world, scenario.board.describe(hex));
    let objective = world.objective_in(hex).map(|it| &it.name);
    match objective.or_else(|| Some(&world.place_in(hex)?.name)) {
        Some(name) if number.starts_with('[') => format!("{name} {number}"),
        Some(name) => format!("{name} ({number})"),
        None => number,
    }
}

pub(super) fn rounds(number: u32) -> String {
    count(number, "round", "rounds")
}

/// " Men lost: a 40 and b 20.", or nothing.
pub(super) fn losses_text(losses: &[Loss], scenario: &Scenario) -> String {
    let each = losses.iter().filter(|loss| loss.men > 0);
    match list(each.map(|it| format!("{} {}", scenario.world.units[it.unit].name, it.men))) {
        none if none.is_empty() => none,
        some => format!(" Men lost: {some}."),
    }
}

impl Move {
    pub(super) fn text(&self, scenario: &Scenario) -> String {
        let name = &scenario.world.units[self.unit].name;
        let end = self.path.last().map(|&hex| place(hex, scenario));
        let end = end.unwrap_or_default();
        if self.path.len() < 2 {
            return format!("{name} stays in {end}.");
        }
        let mut text = format!("{name} moves to {end} for {} MP", self.bill.total());
        if self.bill.total() != self.bill.terrain {
            let parts = [
                (self.bill.terrain, "terrain"),
                (self.bill.zones, "zones of control"),
                (self.bill.stamps, "time stamps"),
            ];
            let paid = parts.iter().filter(|(cost, _)| cost.0 > 0);
            text += &format!(
                " ({})",
                list(paid.map(|(cost, what)| format!("{cost} for {what}")))
            );
        }
        let (spent, allowance) = (self.spent, scenario.stats[self.unit].allowance);
        let stamp = scenario
            .rules
            .time
            .stamp(spent, allowance)
            .unwrap_or_default();
        text += &format!(": {spent} of {allowance} spent is stamp {stamp}.");
        if let Some(halt) = self.halt {
            text += &format!(" It stops short, since {}.", halt.text(scenario));
        }
        text
    }
}

impl Halt {
    pub(super) fn text(self, scenario: &Scenario) -> String {
        match self {
            Self::Unpaid(hex, cost) => format!("{} costs {cost}", place(hex, scenario)),
            Self::Full(hex) => format!("{} has no room", place(hex, scenario)),
        }
    }
}

impl Timing {
    pub(super) fn text(self, scenario: &Scenario) -> String {
        let start = format!("starts in round {}", self.first_round());
        if self.delay() == 0 {
            return start + " with no delay";
        }
        let late = self
            .latecomer
            .map_or("the hex", |unit| &scenario.world.units[unit].name);
        format!(
            "{start} after a delay of {}, since {late} has stamp {}",
            rounds(self.delay()),
            self.ready
        )
    }
}

impl Round {
    pub(super) fn text(&self, scenario: &Scenario) -> String {
        let (number, target) = (self.number, place(self.target, scenario));
        let arithmetic = self.combat.arithmetic(&scenario.world);
        let part = match self.from.iter().all(|&(_, role)| role == Role::Bombard) {
            true => ", of which the target's losses apply",
            false => "",
        };
        let losses = losses_text(&self.losses, scenario);
        format!("Round {number} at {target}: {arithmetic}{part}.{losses}")
    }
}

impl Cause {
    /// What follows the verb.
    pub(super) fn text(self, unit: UnitIx, scenario: &Scenario) -> String {
        let stats = &scenario.stats[unit];
        match self {
            Self::Driven => String::new(),
            Self::Tolerance(lost) => format!(
                " after losing {lost} of {} men, with a tolerance of {}%",
                stats.strength, stats.loss_tolerance.0
            ),
        }
    }
}

impl Verdict {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Bombarded => "the guns cease fire",
            Self::Cleared => "the hex is cleared",
            Self::Cornered => "the defenders are cornered",
            Self::Repulsed => "the attackers have broken off",
            Self::AtLimit => "no battle may last longer",
            Self::OutOfTime => "the turn has no more rounds",
        }
    }
}

impl Fought {
    pub(super) fn name(self, scenario: &Scenario) -> String {
        let what = match self.verdict {
            Verdict::Bombarded => "bombardment of",
            _ => "battle for",
        };
        format!("The {what} {}", place(self.target, scenario))
    }
}

impl Check {
    pub(super) fn text(self, scenario: &Scenario) -> String {
        format!(
            "roll {} on d100, failing on {} or less, which is (100 - {}) x {}/{}",
            self.roll, self.chance, self.proficiency.0, self.clock, scenario.rules.time.rounds
        )
    }
}

impl Ending {
    pub(super) fn text(self, scenario: &Scenario) -> String {
        let time = &scenario.rules.time;
        let (why, battle) = match self {
            Self::NoAttack => return "no attack was made".to_owned(),
            Self::Exhausted(_, battle) if battle.last_round == time.rounds => {
                ("no movement remains".to_owned(), battle)
            }
            Self::Exhausted(mean, battle) => {
                // Rounded down, so that it never reads as the minimum that it missed.
                let (mean, least) = (Tenths((mean * 10.0).floor() / 10.0), time.min_rounds_left);
                let why = format!(
                    "its mean remaining movement is {mean} of {} rounds, and it needs {least}",
                    time.rounds
                );
                (why, battle)
            }
            Self::Disorganised(check, battle) => (
                format!("it fails its proficiency check: {}", check.text(scenario)),
                battle,
            ),
        };
        let (name, used) = (battle.name(scenario), rounds(battle.length()));
        format!("{why}. {name} set the advance, with {used} used")
    }
}
