//! How BTS's events read, and the phrases that its refusals and panels share with them.

use sandtable_model::systems::bts::{Advance, Bts, Role, Stamp};
use sandtable_model::{Board, Hex, Linked, Tenths, UnitIx, counted};

use super::attack::Timing;
use super::event::{
    Cause, Check, Doom, Ending, Event, Fought, Halt, Move, Round, StampSource, Verdict,
};
use crate::event::Narrate;
use crate::results::Loss;
use crate::wording::{list, names};

impl Narrate<Bts> for Event {
    fn text(&self, scenario: &Linked<Bts>) -> String {
        let (world, rules) = (&*scenario.world, &scenario.rules);
        let name = |unit: UnitIx| world.unit_name(unit);
        let place = |hex| place(hex, scenario);
        match *self {
            Self::SideBegan(side) => format!("{} to move.", world.sides[side].name),
            Self::Supplied(ref units, is_supplied) => {
                let units = names(world, units.iter().copied());
                match is_supplied {
                    true => format!("Supply gets through again to {units}."),
                    false => format!("No supply gets through to {units}."),
                }
            }
            Self::Entrenched(unit, level) => {
                format!(
                    "{} digs in, to level {level} of {}.",
                    name(unit),
                    rules.entrenchment.levels
                )
            }
            Self::AirAllotted(_, target, points, left) => format!(
                "Air support for the attack on {}: {}, adding {}, with {} left.",
                place(target),
                counted(points.0, "point"),
                Tenths(rules.air.attack * f64::from(points.0)),
                left.0
            ),
            Self::Moved(ref moved) => moved.text(scenario),
            Self::Overran(ref overrun) => {
                let (name, target) = (name(overrun.unit), place(overrun.target));
                let [attack, defence] = [overrun.attack, overrun.defence].map(Tenths);
                let (odds, losses) = (
                    Tenths(rules.overrun.odds),
                    losses_text(&overrun.losses, scenario),
                );
                format!(
                    "{name} overruns {target}: {attack} against {defence} is at least {odds} to 1.{losses}"
                )
            }
            Self::Planned(unit, target, role, stamp) => {
                let verb = match role {
                    Role::Attack => "attack",
                    Role::Bombard => "bombard",
                };
                let (name, target) = (name(unit), place(target));
                format!("{name}, with stamp {stamp}, is to {verb} {target}.")
            }
            Self::Cancelled(unit, target) => {
                let (name, target) = (name(unit), place(target));
                format!("{name} drops out of the attack on {target}.")
            }
            Self::Announced(target, ref force, timing) => {
                let with = |wanted| {
                    let units = force.iter().filter(move |&&(_, role)| role == wanted);
                    names(world, units.map(|&(unit, _)| unit))
                };
                let (target, timing) = (place(target), timing.text(scenario));
                match (with(Role::Attack).as_str(), with(Role::Bombard).as_str()) {
                    ("", guns) => format!("Bombardment of {target} by {guns}: {timing}."),
                    (troops, "") => format!("Attack on {target} by {troops}: {timing}."),
                    (troops, guns) => {
                        format!("Attack on {target} by {troops}, supported by {guns}: {timing}.")
                    }
                }
            }
            Self::RoundFought(ref round) => round.text(scenario),
            Self::BrokeOff(unit, cause) => {
                format!("{} breaks off{}.", name(unit), cause.text(unit, scenario))
            }
            Self::Retreated(unit, ref path, cause) => {
                let to = path.last().copied().map(place).unwrap_or_default();
                let cause = cause.text(unit, scenario);
                format!("{} retreats to {to}{cause}.", name(unit))
            }
            Self::Cornered(loss, cause, ref blockers) => {
                let bar = match blockers.as_slice() {
                    [] => "has no way out".to_owned(),
                    all => format!("is blocked by {}", names(world, all.iter().copied())),
                };
                let (cause, men) = (cause.text(loss.unit, scenario), counted(loss.men, "man"));
                let name = name(loss.unit);
                format!("{name} must retreat{cause}, but {bar}, and loses {men}.")
            }
            Self::Destroyed(Loss { unit, men, .. }, Doom::Losses) => format!(
                "{} is destroyed: {men} of {} men are left, and a unit breaks at {}% lost.",
                name(unit),
                world.units[unit].strength,
                rules.combat.break_percent.0,
            ),
            Self::Destroyed(Loss { unit, .. }, Doom::Trapped) => {
                let name = name(unit);
                format!("{name} cannot get out of the way, and is destroyed.")
            }
            Self::Advanced(unit, [_, to]) => format!("{} advances into {}.", name(unit), place(to)),
            Self::BattleEnded(fought) => format!(
                "{} ends in round {}, with {} used: {}.",
                fought.name(scenario),
                fought.last_round,
                rounds(fought.length()),
                fought.verdict.text(),
            ),
            Self::Stamped(hex, stamp, source, _) => {
                let why = match source {
                    StampSource::Battle => "as are all who fought there".to_owned(),
                    StampSource::Blocker(unit) => format!(
                        "as are all who fought there: it is the stamp of {}, which blocked the retreat",
                        name(unit)
                    ),
                    StampSource::Overrun(unit) => {
                        format!("the stamp of {}, which overran it", name(unit))
                    }
                };
                format!("{} is stamped {stamp}, {why}.", place(hex))
            }
            Self::TurnAdvanced(by, ref lengths) => {
                let measure = match rules.time.advance {
                    Advance::Median => "median",
                    Advance::Longest => "longest",
                };
                let step = rounds(by.length());
                let lengths = list(lengths.iter().map(u32::to_string));
                let now = match by.last_round < rules.time.rounds {
                    true => format!("It is round {}.", Stamp(by.last_round).next_round()),
                    false => "No round is left.".to_owned(),
                };
                format!("The turn advances {step}, the {measure} of {lengths}. {now}")
            }
            Self::ProficiencyPassed(check) => {
                format!("The proficiency check is passed: {}.", check.text(scenario))
            }
            Self::SideEnded(side, ending) => {
                let side = &world.sides[side].name;
                format!("The turn of {side} ends: {}.", ending.text(scenario))
            }
        }
    }
}

/// A hex, by its name too where it has one.
pub(super) fn place(hex: Hex, scenario: &Linked<Bts>) -> String {
    let (world, number) = (&scenario.world, scenario.board.describe(hex));
    let objective = world.objective_in(hex).map(|objective| &objective.name);
    match objective.or_else(|| Some(&world.place_in(hex)?.name)) {
        Some(name) if number.starts_with('[') => format!("{name} {number}"),
        Some(name) => format!("{name} ({number})"),
        None => number,
    }
}

fn rounds(number: u32) -> String {
    counted(number, "round")
}

/// " Men lost: a 40 and b 20.", or nothing.
fn losses_text(losses: &[Loss<Hex>], scenario: &Linked<Bts>) -> String {
    let each = losses.iter().filter(|loss| loss.men > 0);
    match list(each.map(|loss| format!("{} {}", scenario.world.unit_name(loss.unit), loss.men))) {
        none if none.is_empty() => none,
        some => format!(" Men lost: {some}."),
    }
}

impl Move {
    pub(super) fn text(&self, scenario: &Linked<Bts>) -> String {
        let name = scenario.world.unit_name(self.unit);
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
            let paid = list(paid.map(|(cost, what)| format!("{cost} for {what}")));
            text += &format!(" ({paid})");
        }
        let (spent, allowance) = (self.spent, scenario.stats[self.unit].allowance);
        let time = &scenario.rules.time;
        let stamp = time.stamp(spent, allowance).unwrap_or_default();
        text += &format!(": {spent} of {allowance} spent is stamp {stamp}.");
        if let Some(halt) = self.halt {
            text += &format!(" It stops short, since {}.", halt.text(scenario));
        }
        text
    }
}

impl Halt {
    pub(super) fn text(self, scenario: &Linked<Bts>) -> String {
        match self {
            Self::Unpaid(hex, cost) => format!("{} costs {cost}", place(hex, scenario)),
            Self::Full(hex) => format!("{} has no room", place(hex, scenario)),
        }
    }
}

impl Timing {
    pub(super) fn text(self, scenario: &Linked<Bts>) -> String {
        let start = format!("starts in round {}", self.first_round());
        if self.delay() == 0 {
            return start + " with no delay";
        }
        let name = |unit: UnitIx| scenario.world.unit_name(unit);
        let (late, stamp) = (self.latecomer.map_or("the hex", name), self.ready);
        let delay = rounds(self.delay());
        format!("{start} after a delay of {delay}, since {late} has stamp {stamp}")
    }
}

impl Round {
    pub(super) fn text(&self, scenario: &Linked<Bts>) -> String {
        let (number, target) = (self.number, place(self.fight.target, scenario));
        let arithmetic = self.fight.combat.arithmetic(&scenario.world);
        let part = match self
            .fight
            .attacking_units()
            .all(|unit| self.guns.contains(&unit))
        {
            true => ", of which the target's losses apply",
            false => "",
        };
        let losses = losses_text(&self.losses, scenario);
        format!("Round {number} at {target}: {arithmetic}{part}.{losses}")
    }
}

impl Cause {
    /// What follows the verb.
    pub(super) fn text(self, unit: UnitIx, scenario: &Linked<Bts>) -> String {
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
    /// For a narrow column.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Bombarded => "shelled",
            Self::Cleared => "cleared",
            Self::Cornered => "cornered",
            Self::Repulsed => "repulsed",
            Self::AtLimit | Self::OutOfTime => "undecided",
        }
    }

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
    fn name(self, scenario: &Linked<Bts>) -> String {
        let what = match self.verdict {
            Verdict::Bombarded => "bombardment of",
            _ => "battle for",
        };
        format!("The {what} {}", place(self.target, scenario))
    }
}

impl Check {
    pub(super) fn text(self, scenario: &Linked<Bts>) -> String {
        format!(
            "roll {} on d100, failing on {} or less, which is (100 - {}) x {}/{}",
            self.roll, self.chance, self.proficiency.0, self.clock, scenario.rules.time.rounds
        )
    }
}

impl Ending {
    pub(super) fn text(self, scenario: &Linked<Bts>) -> String {
        let time = &scenario.rules.time;
        let (why, battle) = match self {
            Self::NoAttack => return "no attack was made in this phase".to_owned(),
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
