//! How VLB's events read in the log, with their arithmetic.

mod casualties;
mod orders;

use sandtable_model::systems::vlb::{Seconds, Vlb, Yards};
use sandtable_model::{Linked, Point, UnitIx, World};

use self::casualties::{broke, fired, totalled};
pub(super) use self::orders::gist;
use self::orders::{order_arrived, order_given};
use super::bound::Cause;
use super::event::{Event, What};
use super::morale::{Score, Verdict};
use super::state::Gait;
use super::track::Track;
use crate::Presence;
use crate::wording::{list, names};

impl Event {
    pub(super) fn sentence(&self, scenario: &Linked<Vlb>) -> String {
        let (world, now) = (&*scenario.world, self.time);
        let name = |unit: UnitIx| &world.units[unit].name;
        match self.what {
            What::Timetabled(unit, Presence::OnMap) => format!("{} are due", name(unit)),
            What::Timetabled(unit, _) => format!("{} are due to leave", name(unit)),
            What::Sighted {
                by,
                ref units,
                is_seen,
            } => {
                let (side, units) = (&world.sides[by].name, names(world, units.iter().copied()));
                let verb = if is_seen { "sight" } else { "lose sight of" };
                format!("{side} {verb} {units}")
            }
            What::OrderGiven(ref dispatch) => order_given(dispatch, scenario),
            What::NotGiven(to, ref reason) => {
                format!("The order for {} is not given: {reason}", to.name(world))
            }
            What::OrderArrived {
                ref dispatch,
                ref ways,
                drift,
            } => order_arrived(dispatch, ways.is_empty(), drift, world),
            What::GaveUp(unit, ref reason) => {
                format!("{} give up their march: {reason}", name(unit))
            }
            What::SetOff(unit, gait, ref track) => set_off(unit, gait, track, world),
            What::Reached(unit, at, Gait::FallBack(_)) => {
                format!("{} rally at {}", name(unit), place(at))
            }
            What::Reached(unit, at, _) => format!("{} reach {}", name(unit), place(at)),
            What::Halted(unit, at) => format!("{} halt at {}", name(unit), place(at)),
            What::Faced(unit, facing) => format!("{} turn to face {:.0}°", name(unit), facing.0),
            What::Forming { unit, form, done } => {
                let (unit, form) = (name(unit), form.name());
                format!("{unit} start to form {form}, which takes {}", done - now)
            }
            What::Formed(unit, form) => format!("{} are in {}", name(unit), form.name()),
            What::Garrisoned { unit, feature } => {
                let feature = &scenario.board.features[feature];
                let terrain = || format!("the {}", world.terrain[feature.terrain].name);
                let held = feature.name.clone().unwrap_or_else(terrain);
                format!("{} garrison {held}", name(unit))
            }
            What::Fired(unit, ref fire, [from, to]) => {
                fired(unit, fire, from.distance(to), scenario)
            }
            What::CeasedFire(unit) => format!("{} cease fire", name(unit)),
            What::Totalled {
                unit,
                in_melee,
                ref losses,
                ..
            } => format!("{} {}", name(unit), totalled(losses, in_melee, now)),
            What::Tested {
                ref score,
                enemy,
                distance,
                verdict,
            } => {
                let (unit, enemy, sum) = (name(score.unit), name(enemy), arithmetic(score));
                format!(
                    "{unit} test at {distance} from {enemy}: {sum}, and {}",
                    does(verdict)
                )
            }
            What::Fought {
                ref scores,
                verdicts,
                ..
            } => {
                let [one, other] = [0, 1].map(|end| {
                    let (unit, sum) = (name(scores[end].unit), arithmetic(&scores[end]));
                    format!("{unit} score {sum}, and {}", does(verdicts[end]))
                });
                format!("Melee: {one}; {other}")
            }
            What::Broke {
                unit, why, losses, ..
            } => broke(unit, why, &losses, now, world),
            What::EngagementBegan(index, pair) => {
                format!(
                    "Engagement {} begins, between {}",
                    index + 1,
                    names(world, pair)
                )
            }
            What::EngagementMerged { index, into } => {
                format!(
                    "Engagement {} becomes part of engagement {}",
                    index + 1,
                    into + 1
                )
            }
            What::EngagementEnded(index, engagement) => {
                let (number, start) = (index + 1, engagement.start);
                match now - start {
                    Seconds(0) => format!("Engagement {number} ends as it begins"),
                    length => {
                        format!("Engagement {number} ends, {length} after it began at {start}")
                    }
                }
            }
            What::EngagementCutShort(index, engagement) => format!(
                "Engagement {}, which began at {}, ends undecided as the game stops",
                index + 1,
                engagement.start
            ),
            What::InStep(ref ended) => {
                let numbers = list(ended.iter().map(|index| (index + 1).to_string()));
                format!("Engagements {numbers} are all over, and their clocks are in step again")
            }
            What::BoundEnded { began, cause, .. } => {
                format!(
                    "The bound ends after {}: {}",
                    now - began,
                    because(cause, world)
                )
            }
        }
    }
}

/// A fraction of a yard means nothing to a brigade.
fn place(point: Point) -> Point {
    point.rounded(1.0)
}

fn set_off(unit: UnitIx, gait: Gait, track: &Track, world: &World) -> String {
    let name = |unit: UnitIx| &world.units[unit].name;
    let verb = match gait {
        Gait::March => format!("march for {}", place(track.goal())),
        Gait::Charge(enemy) => format!("charge {}", name(enemy)),
        Gait::FallBack(enemy) => format!("fall back from {}", name(enemy)),
    };
    let (length, takes) = (track.length(), track.end() - track.start);
    let mut text = format!("{} {verb}: {} at {}", name(unit), Yards(length), track.pace);
    match Seconds(
        takes
            .0
            .saturating_sub(Seconds::covering(track.pace.seconds_for(length)).0),
    ) {
        Seconds(0) => text += &format!(" take {takes}"),
        delay => text += &format!(" and {delay} for terrain take {takes}"),
    }
    text
}

fn arithmetic(score: &Score) -> String {
    let dice: Vec<String> = score.dice.iter().map(u8::to_string).collect();
    let mut text = if dice.is_empty() {
        "0".into()
    } else {
        dice.join(" + ")
    };
    for &(by, reason) in &score.modifiers {
        let sign = if by < 0 { '-' } else { '+' };
        text += &format!(" {sign} {} {reason}", by.abs());
    }
    format!("{text} = {}", score.total())
}

fn does(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Breaks => "break",
        Verdict::FallsBack => "fall back",
        Verdict::ShiesAway => "draw off, having no fire to stand with",
        Verdict::Stands => "stand",
        Verdict::Charges => "charge",
    }
}

fn because(cause: Cause, world: &World) -> String {
    match cause {
        Cause::Test(pair) => format!("{} test morale", names(world, pair)),
        Cause::Break(unit) => format!("{} break", world.units[unit].name),
        Cause::OrderGiven(to) => format!("an order is given for {}", to.name(world)),
        Cause::OrderArrived(to) => format!("an order takes effect for {}", to.name(world)),
        Cause::Review => "a commander stops to consider his orders".to_owned(),
        Cause::TimeUp => "the battle has run its time".to_owned(),
    }
}
