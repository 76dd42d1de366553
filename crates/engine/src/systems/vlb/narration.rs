//! How VLB's events read in the log, with their arithmetic.

use sandtable_model::systems::vlb::{Goal, Order, Seconds, Time, Vlb, Yards};
use sandtable_model::{Linked, Point, Tenths, UnitIx, World, counted};

use super::bound::Cause;
use super::dispatch::{Carriage, Dispatch};
use super::event::{Collapse, Event, What};
use super::fire::Fire;
use super::morale::{Score, Verdict};
use super::state::{Gait, Losses};
use super::track::Track;
use super::watch::Band;
use crate::Presence;
use crate::event::Narrate;
use crate::wording::{list, names};

impl Narrate<Vlb> for Event {
    fn text(&self, scenario: &Linked<Vlb>) -> String {
        let (world, now) = (&*scenario.world, self.time);
        let name = |unit: UnitIx| world.unit_name(unit);
        let sentence = match self.what {
            What::Timetabled(unit, Presence::OnMap) => format!("{} are due", name(unit)),
            What::Timetabled(unit, _) => format!("{} are due to leave", name(unit)),
            What::MarchedOff(unit) => format!("{} march off the table", name(unit)),
            What::Sighted(by, ref units, is_seen) => {
                let (side, units) = (&world.sides[by].name, names(world, units.iter().copied()));
                let verb = if is_seen { "sight" } else { "lose sight of" };
                format!("{side} {verb} {units}")
            }
            What::OrderGiven(ref dispatch) => order_given(dispatch, scenario),
            What::NotGiven(to, ref reason) => {
                format!("The order for {} is not given: {reason}", to.name(world))
            }
            What::OrderArrived(ref dispatch, ref ways, drift) => {
                order_arrived(dispatch, ways.is_empty(), drift, world)
            }
            What::GaveUp(unit, ref reason) => {
                format!("{} give up their march: {reason}", name(unit))
            }
            What::SetOff(unit, gait, ref track) => set_off(unit, gait, track, world),
            What::SeenToMarch(unit) => format!("{} start to march", name(unit)),
            What::Reached(unit, at, Gait::FallBack(_)) => {
                format!("{} rally at {}", name(unit), place(at))
            }
            What::Reached(unit, at, _) => format!("{} reach {}", name(unit), place(at)),
            What::Halted(unit, at) => format!("{} halt at {}", name(unit), place(at)),
            What::MadeRoom(unit, [_, to], obstacle) => {
                format!(
                    "{} draw up at {}, since {}",
                    name(unit),
                    place(to),
                    obstacle.describe(world)
                )
            }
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
            What::Weakened(unit, _, in_melee, ref losses) => {
                format!("{} {}", name(unit), totalled(losses, in_melee, now))
            }
            What::Tested(ref score, enemy, distance, verdict) => {
                let (unit, enemy, sum) = (name(score.unit), name(enemy), arithmetic(score));
                let result = does(verdict);
                let is_far = distance.0.round() > scenario.rules.morale.distance.0;
                let why = if is_far {
                    ", in the same built-up area"
                } else {
                    ""
                };
                format!("{unit} test at {distance} from {enemy}{why}: {sum}, and {result}")
            }
            What::Fought(ref scores, _, verdicts) => {
                let [one, other] = [0, 1].map(|end| {
                    let (unit, sum) = (name(scores[end].unit), arithmetic(&scores[end]));
                    format!("{unit} score {sum}, and {}", does(verdicts[end]))
                });
                format!("Melee: {one}; {other}")
            }
            What::Destroyed(unit, _, why, losses) => broke(unit, why, &losses, now, world),
            What::EngagementBegan(index, pair) => {
                let units = names(world, pair);
                format!("Engagement {} begins, between {units}", index + 1)
            }
            What::EngagementMerged { index, into } => {
                let (number, into) = (index + 1, into + 1);
                format!("Engagement {number} becomes part of engagement {into}")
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
            What::BoundEnded(began, cause, _) => {
                let cause = cause.map(|cause| format!(": {}", because(cause, world)));
                let (length, cause) = (now - began, cause.unwrap_or_default());
                format!("The bound ends after {length}{cause}")
            }
        };
        format!("{now} {sentence}.")
    }
}

/// A fraction of a yard means nothing to a brigade.
fn place(point: Point) -> Point {
    point.rounded(1.0)
}

fn set_off(unit: UnitIx, gait: Gait, track: &Track, world: &World) -> String {
    let name = |unit: UnitIx| world.unit_name(unit);
    let verb = match gait {
        Gait::March => format!("march for {}", place(track.goal())),
        Gait::Charge(enemy) => format!("charge {}", name(enemy)),
        Gait::FallBack(enemy) => format!("fall back from {}", name(enemy)),
    };
    let (length, takes) = (track.length(), track.end() - track.start);
    let mut text = format!("{} {verb}: {} at {}", name(unit), Yards(length), track.pace);
    let in_the_open = Seconds::covering(track.pace.seconds_for(length));
    match Seconds(takes.0.saturating_sub(in_the_open.0)) {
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
        Verdict::MarchesOn => "march on, away from the enemy",
        Verdict::Charges => "charge",
    }
}

fn because(cause: Cause, world: &World) -> String {
    match cause {
        Cause::Test(pair) => format!("{} test morale", names(world, pair)),
        Cause::Break(unit) => format!("{} break", world.unit_name(unit)),
        Cause::OrderGiven(to) => format!("an order is given for {}", to.name(world)),
        Cause::OrderArrived(to) => format!("an order takes effect for {}", to.name(world)),
        Cause::Review => "a commander stops to consider his orders".to_owned(),
        Cause::Alarm => "it is a time that the scenario names".to_owned(),
        Cause::TimeUp => "the battle has run its time".to_owned(),
    }
}

/// What an order says.
pub(super) fn gist(order: &Order, world: &World) -> String {
    let goal = order.goal.as_ref().map(|goal| match goal {
        Goal::March(way) => way
            .last()
            .map_or("halt".into(), |&to| format!("march to {}", place(to))),
        Goal::Attack(enemy) => format!("attack {}", world.unit_name(*enemy)),
    });
    let steps = [
        order.form.map(|form| format!("form {}", form.name())),
        goal,
        order
            .deploy
            .map(|form| format!("deploy into {}", form.name())),
        order.face.map(|facing| format!("face {:.0}°", facing.0)),
        order.leave.then(|| "leave the field".to_owned()),
    ];
    list(steps.into_iter().flatten())
}

fn order_given(dispatch: &Dispatch, scenario: &Linked<Vlb>) -> String {
    let (world, command) = (&*scenario.world, &scenario.rules.command);
    let (to, gist) = (dispatch.order.to.name(world), gist(&dispatch.order, world));
    let takes = dispatch.due - dispatch.given;
    match dispatch.carriage {
        Carriage::Briefing => format!("Opening order for {to}: {gist}"),
        Carriage::Tactical => format!("Tactical order for {to}: {gist}. It takes {takes}"),
        Carriage::Courier {
            from,
            to: end,
            ride,
        } => {
            let [write, act] = [command.writing, command.acting].map(Seconds::from);
            let distance = Yards(from.distance(end));
            format!(
                "Order for {to}: {gist}. It takes {takes}: {write} to write, {ride} to carry \
                 {distance} and {act} to act on"
            )
        }
    }
}

fn order_arrived(
    dispatch: &Dispatch,
    is_late: bool,
    drift: Option<Yards>,
    world: &World,
) -> String {
    let (to, given) = (dispatch.order.to.name(world), dispatch.given);
    let news = match (&dispatch.order.goal, drift) {
        _ if is_late => return format!("The order of {given} for {to} finds no one to obey it"),
        (Some(Goal::Attack(_)), None) => ". It is stale: the enemy is no longer in sight".into(),
        (_, Some(drift)) if drift.0 >= 1.0 => format!(". It is stale: the enemy has moved {drift}"),
        _ => String::new(),
    };
    format!("The order of {given} for {to} takes effect{news}")
}

fn men(number: u32) -> String {
    counted(number, "man")
}

/// A rate of casualties, which may be well under one a minute.
fn rate(men_a_minute: f64) -> String {
    format!("{} a minute", (men_a_minute * 100.0).round() / 100.0)
}

fn fired(unit: UnitIx, fire: &Fire, distance: f64, scenario: &Linked<Vlb>) -> String {
    let stats = &scenario.stats[unit];
    let forms = &scenario.rules.forms;
    let mut factors = String::new();
    let mut times = |by: f64, reason: &str| {
        if by != 1.0 {
            factors += &format!(" × {by} {reason}");
        }
    };
    if fire.band == Band::Close {
        times(stats.close_fire, "at close range");
    }
    let (from, on) = (fire.form, fire.target_form);
    times(
        forms[from].fire_percent.fraction(),
        &format!("from {}", from.name()),
    );
    times(
        forms[on].target_percent.fraction(),
        &format!("on a {}", on.name()),
    );
    times(f64::from(100 - fire.cover.0) / 100.0, "for cover");
    format!(
        "{} fire on {} at {}: {} × {} per hundred{factors} = {}",
        scenario.world.unit_name(unit),
        scenario.world.unit_name(fire.target),
        Yards(distance),
        men(fire.men),
        stats.fire,
        rate(fire.rate)
    )
}

/// The fire since it was last totalled, if it has hit anyone.
fn fire_so_far(losses: &Losses, now: Time) -> Option<String> {
    let lost = losses.men_lost(now) - losses.men_lost(losses.since);
    let (time, rate) = (now - losses.since, rate(losses.rate));
    (lost > 0).then(|| format!("{} in {time} at {rate}", men(lost)))
}

fn totalled([before, after]: &[Losses; 2], in_melee: u32, now: Time) -> String {
    let in_melee = (in_melee > 0).then(|| format!("{} in the melee", men(in_melee)));
    let lost = list([fire_so_far(before, now), in_melee].into_iter().flatten());
    let to_go = after.limit.saturating_sub(after.men_lost(now));
    let outlook = match after.rate > 0.0 && to_go > 0 {
        true => {
            let minutes = Tenths((after.breaks_at() - now).minutes());
            let rate = rate(after.rate);
            format!("are losing {rate}: {to_go} more will break them, in {minutes} minutes")
        }
        false => format!("have {} left", men(after.men_left(now))),
    };
    match lost.is_empty() {
        true => outlook,
        false => format!("have lost {lost}, and {outlook}"),
    }
}

fn broke(unit: UnitIx, why: Collapse, losses: &Losses, now: Time, world: &World) -> String {
    let name = |unit: UnitIx| world.unit_name(unit);
    let why = match why {
        Collapse::Losses => format!("at their breaking point of {}", men(losses.limit)),
        Collapse::Test(enemy) => format!("on failing a morale test against {}", name(enemy)),
        Collapse::Melee(enemy) => format!("in the melee with {}", name(enemy)),
    };
    let last = fire_so_far(losses, now).map(|fire| format!(", after losing {fire}"));
    let last = last.unwrap_or_default();
    format!("{} break and flee the field {why}{last}", name(unit))
}
