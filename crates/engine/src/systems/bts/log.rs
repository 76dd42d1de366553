//! How BTS's events read, and what they show on the map.

use sandtable_model::systems::bts::{Advance, Bts, Role};
use sandtable_model::{Hex, Linked, Tenths, UnitIx};

use super::event::{Doom, Ending, Event, Loss, Move, StampSource};
use super::phrases::{losses_text, place, rounds};
use crate::event::Describe;
use crate::wording::{count, list, names};
use crate::{Mark, Tally};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "advance", "attack", "battle", "break-off", "cancel", "destroyed", "move", "occupy", "overrun",
    "phase", "plan", "proficiency", "retreat", "retreat-blocked", "round", "stamp", "turn-end",
];

impl Describe<Bts> for Event {
    fn kind(&self) -> &'static str {
        match self {
            Self::SideBegan(_) => "phase",
            Self::Moved(_) => "move",
            Self::Overran { .. } => "overrun",
            Self::Planned { .. } => "plan",
            Self::Cancelled(..) => "cancel",
            Self::Announced { .. } => "attack",
            Self::RoundFought(_) => "round",
            Self::BrokeOff(..) => "break-off",
            Self::Retreated { .. } => "retreat",
            Self::Cornered { .. } => "retreat-blocked",
            Self::Destroyed(..) => "destroyed",
            Self::Occupied(..) => "occupy",
            Self::BattleEnded(_) => "battle",
            Self::Stamped { .. } => "stamp",
            Self::TurnAdvanced { .. } => "advance",
            Self::ProficiencyPassed(_) => "proficiency",
            Self::SideEnded(..) => "turn-end",
        }
    }

    fn text(&self, scenario: &Linked<Bts>) -> String {
        let (world, rules) = (&*scenario.world, &scenario.rules);
        let name = |unit: UnitIx| &world.units[unit].name;
        let place = |hex| place(hex, scenario);
        match *self {
            Self::SideBegan(side) => format!("{} to move.", world.sides[side].name),
            Self::Moved(ref moved) => moved.text(scenario),
            Self::Overran {
                unit,
                target,
                attack,
                defence,
                ref losses,
                ..
            } => {
                let [attack, defence, odds] = [attack, defence, rules.overrun.odds].map(Tenths);
                let (name, target, losses) =
                    (name(unit), place(target), losses_text(losses, scenario));
                format!(
                    "{name} overruns {target}: {attack} against {defence} is at least {odds} to 1.{losses}"
                )
            }
            Self::Planned {
                unit,
                target,
                role,
                stamp,
            } => {
                let verb = match role {
                    Role::Attack => "attack",
                    Role::Bombard => "bombard",
                };
                format!(
                    "{}, with stamp {stamp}, is to {verb} {}.",
                    name(unit),
                    place(target)
                )
            }
            Self::Cancelled(unit, target) => {
                format!(
                    "{} drops out of the attack on {}.",
                    name(unit),
                    place(target)
                )
            }
            Self::Announced {
                target,
                ref force,
                timing,
            } => {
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
            Self::Retreated {
                unit,
                ref path,
                cause,
            } => {
                let to = path.last().copied().map(place).unwrap_or_default();
                format!(
                    "{} retreats to {to}{}.",
                    name(unit),
                    cause.text(unit, scenario)
                )
            }
            Self::Cornered {
                loss,
                cause,
                ref blockers,
            } => {
                let bar = match blockers.as_slice() {
                    [] => "has no way out".to_owned(),
                    all => format!("is blocked by {}", names(world, all.iter().copied())),
                };
                let (cause, men) = (
                    cause.text(loss.unit, scenario),
                    count(loss.men, "man", "men"),
                );
                format!(
                    "{} must retreat{cause}, but {bar}, and loses {men}.",
                    name(loss.unit)
                )
            }
            Self::Destroyed(Loss { unit, men, .. }, Doom::Losses) => format!(
                "{} is destroyed: {men} of {} men are left, and a unit breaks at {}% lost.",
                name(unit),
                world.units[unit].strength,
                rules.combat.break_percent.0,
            ),
            Self::Destroyed(Loss { unit, .. }, Doom::Trapped) => {
                format!(
                    "{} cannot get out of the way, and is destroyed.",
                    name(unit)
                )
            }
            Self::Occupied(unit, [_, to]) => format!("{} advances into {}.", name(unit), place(to)),
            Self::BattleEnded(fought) => format!(
                "{} ends in round {}, with {} used: {}.",
                fought.name(scenario),
                fought.last_round,
                rounds(fought.length()),
                fought.verdict.text(),
            ),
            Self::Stamped {
                hex, stamp, source, ..
            } => {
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
            Self::TurnAdvanced {
                ref lengths,
                by,
                clock,
            } => {
                let measure = match rules.time.advance {
                    Advance::Median => "median",
                    Advance::Longest => "longest",
                };
                let (step, lengths) = (
                    rounds(by.length()),
                    list(lengths.iter().map(u32::to_string)),
                );
                let now = match clock.0 < rules.time.rounds {
                    true => format!("It is round {}.", clock.next_round()),
                    false => "No round is left.".to_owned(),
                };
                format!("The turn advances {step}, the {measure} of {lengths}. {now}")
            }
            Self::ProficiencyPassed(check) => {
                format!("The proficiency check is passed: {}.", check.text(scenario))
            }
            Self::SideEnded(side, ending) => {
                format!(
                    "The turn of {} ends: {}.",
                    world.sides[side].name,
                    ending.text(scenario)
                )
            }
        }
    }

    fn marks(&self, _: &Linked<Bts>) -> Vec<Mark> {
        let went =
            |unit, path: &[Hex]| Mark::Move(unit, path.iter().map(|&hex| hex.into()).collect());
        let lost = |loss: &Loss| Mark::Loss(loss.unit, loss.at.into(), loss.men);
        match *self {
            Self::Moved(Move { unit, ref path, .. }) | Self::Retreated { unit, ref path, .. } => {
                vec![went(unit, path)]
            }
            Self::Occupied(unit, ref path) => vec![went(unit, path)],
            Self::Overran {
                from,
                target,
                ref losses,
                ..
            } => {
                let blow = Mark::Attack(from.into(), target.into());
                [blow].into_iter().chain(losses.iter().map(lost)).collect()
            }
            Self::RoundFought(ref round) => {
                let blows = round.from.iter().map(|&(from, role)| match role {
                    Role::Attack => Mark::Attack(from.into(), round.target.into()),
                    Role::Bombard => Mark::Fire(from.into(), round.target.into()),
                });
                blows.chain(round.losses.iter().map(lost)).collect()
            }
            Self::Planned { unit, target, .. } | Self::Cancelled(unit, target) => {
                vec![Mark::Unit(unit), Mark::Place(target.into())]
            }
            Self::BrokeOff(unit, _) => vec![Mark::Unit(unit)],
            Self::Cornered { ref loss, .. } | Self::Destroyed(ref loss, _) => vec![lost(loss)],
            Self::Announced { target: hex, .. } | Self::Stamped { hex, .. } => {
                vec![Mark::Place(hex.into())]
            }
            Self::BattleEnded(by)
            | Self::TurnAdvanced { by, .. }
            | Self::SideEnded(_, Ending::Exhausted(_, by) | Ending::Disorganised(_, by)) => {
                vec![Mark::Place(by.target.into())]
            }
            Self::SideBegan(_) | Self::ProficiencyPassed(_) | Self::SideEnded(..) => Vec::new(),
        }
    }

    fn tally(&self, scenario: &Linked<Bts>) -> Option<Tally> {
        let Self::SideEnded(side, ending) = *self else {
            return None;
        };
        let why = match ending {
            Ending::NoAttack => "no attack",
            Ending::Exhausted(..) => "too little movement left",
            Ending::Disorganised(..) => "failed proficiency check",
        };
        Some(Tally {
            list: "Why turns ended",
            entry: format!("{}: {why}", scenario.world.sides[side].name),
        })
    }
}
