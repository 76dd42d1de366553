//! BTS's events as data: their kinds, facts, units and numbers.

use sandtable_model::Linked;
use sandtable_model::systems::bts::{Bts, Role};

use super::event::{Cause, Check, Ending, Event, Fought, Halt, StampSource};
use crate::event::Describe;
use crate::report::Report;

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "advance", "air", "attack", "battle", "break-off", "cancel", "destroyed", "entrench", "move",
    "occupy", "overrun", "phase", "plan", "proficiency", "retreat", "retreat-blocked", "round",
    "stamp", "supply-lost", "supply-restored", "turn-end",
];

impl Describe<Bts> for Event {
    fn report(&self, scenario: &Linked<Bts>, report: &mut Report<'_>) {
        let world = &*scenario.world;
        match *self {
            Self::SideBegan(side) => report.kind("phase").side(side),
            Self::Supplied(ref units, is_supplied) => report
                .kind(if is_supplied {
                    "supply-restored"
                } else {
                    "supply-lost"
                })
                .units(units.iter().copied()),
            Self::Entrenched(unit, level) => {
                report.kind("entrench").unit(unit).with("level", level)
            }
            Self::AirAllotted(side, target, points, left) => report
                .kind("air")
                .side(side)
                .marked_place("at", target)
                .with("points", points)
                .with("left", left),
            Self::Moved(ref moved) => {
                let short_of = moved
                    .halt
                    .map(|(Halt::Unpaid(hex, _) | Halt::Full(hex))| hex);
                report
                    .kind("move")
                    .moved(moved.unit, &moved.path)
                    .with("terrain_cost", moved.bill.terrain.0)
                    .with("zone_cost", moved.bill.zones.0)
                    .with("stamp_cost", moved.bill.stamps.0)
                    .with("spent", moved.spent.0)
                    .each(short_of, |report, hex| report.place("short_of", hex))
            }
            Self::Overran(ref overrun) => report
                .kind("overrun")
                .party("attackers", [overrun.unit])
                .party("defenders", overrun.losses.iter().map(|loss| loss.unit))
                .attacked(overrun.from, overrun.target)
                .measure("attack", overrun.attack)
                .measure("defense", overrun.defence)
                .each(overrun.losses.iter().copied(), Report::loss),
            Self::Planned(unit, target, role, stamp) => report
                .kind("plan")
                .unit(unit)
                .marked_place("at", target)
                .with("bombards", role == Role::Bombard)
                .with("stamp", stamp.0),
            Self::Cancelled(unit, target) => {
                report.kind("cancel").unit(unit).marked_place("at", target)
            }
            Self::Announced(target, ref force, timing) => report
                .kind("attack")
                .party("attackers", force.iter().map(|&(unit, _)| unit))
                .marked_place("at", target)
                .with("round", timing.first_round())
                .with("delay", timing.delay())
                .role("latecomer", timing.latecomer),
            Self::RoundFought(ref round) => report
                .kind("round")
                .with("round", round.number)
                .fight(&round.fight, |unit| round.guns.contains(&unit))
                .each(round.losses.iter().copied(), Report::loss),
            Self::BrokeOff(unit, cause) => report.kind("break-off").unit(unit).cause(cause),
            Self::Retreated(unit, ref path, cause) => {
                report.kind("retreat").retreated(unit, path).cause(cause)
            }
            Self::Cornered(loss, cause, ref blockers) => report
                .kind("retreat-blocked")
                .loss(loss)
                .cause(cause)
                .party("blockers", blockers.iter().copied()),
            Self::Destroyed(loss, doom) => report
                .kind("destroyed")
                .total_loss(loss)
                .with("cause", doom),
            Self::Advanced(unit, ref path) => report.kind("occupy").moved(unit, path),
            Self::BattleEnded(fought) => report
                .kind("battle")
                .battle(fought)
                .with("result", fought.verdict),
            Self::Stamped(hex, stamp, source, ref raised) => {
                let source = match source {
                    StampSource::Battle => None,
                    StampSource::Blocker(unit) | StampSource::Overrun(unit) => Some(unit),
                };
                report
                    .kind("stamp")
                    .marked_place("at", hex)
                    .with("stamp", stamp.0)
                    .party("stamped", raised.iter().copied())
                    .role("source", source)
            }
            Self::TurnAdvanced(by, ref lengths) => report
                .kind("advance")
                .battle(by)
                .with("lengths", lengths)
                .with("stamp", by.last_round),
            Self::ProficiencyPassed(check) => report.kind("proficiency").check(check),
            Self::SideEnded(side, ending) => {
                let (cause, why) = match ending {
                    Ending::NoAttack => ("no-attack", "no attack"),
                    Ending::Exhausted(mean, battle) => {
                        report.battle(battle).measure("rounds_left", mean);
                        ("exhausted", "too little movement left")
                    }
                    Ending::Disorganised(check, battle) => {
                        report.battle(battle).check(check);
                        ("disorganised", "failed proficiency check")
                    }
                };
                let name = &world.sides[side].name;
                report.kind("turn-end").side(side).with("cause", cause);
                report.tally("Why turns ended", format_args!("{name}: {why}"))
            }
        };
    }
}

impl Report<'_> {
    fn cause(&mut self, cause: Cause) -> &mut Self {
        match cause {
            Cause::Driven => self.with("cause", "driven"),
            Cause::Tolerance(_) => self.with("cause", "tolerance"),
        }
    }

    fn battle(&mut self, fought: Fought) -> &mut Self {
        self.marked_place("at", fought.target)
            .with("round", fought.last_round)
            .with("length", fought.length())
    }

    fn check(&mut self, check: Check) -> &mut Self {
        self.with("dice", [check.roll])
            .with("fails_on", check.chance)
    }
}
