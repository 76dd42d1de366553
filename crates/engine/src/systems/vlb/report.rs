//! VLB's events as data: their kinds, facts, units and numbers.

use sandtable_model::systems::vlb::{Action, Goal, Recipient, Vlb};
use sandtable_model::{Linked, System, World};
use serde_json::{Value, json};

use super::bound::Cause;
use super::event::{Collapse, Event, What};
use super::morale::{Score, Verdict};
use super::state::Gait;
use super::watch::Band;
use crate::Fact;
use crate::event::Describe;
use crate::report::{Report, modifier, thousandths};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "bound", "cease-fire", "charge", "engagement", "engagement-over", "face", "fire", "formed",
    "forming", "garrison", "halt", "in-step", "loss", "make-room", "march-off", "melee", "morale",
    "move", "order-arrived", "order-dropped", "order-given", "retreat", "rout", "sight-lost",
    "sighting", "timetable",
];

impl Describe<Vlb> for Event {
    fn report(&self, scenario: &Linked<Vlb>, report: &mut Report<'_>) {
        let (world, now) = (&*scenario.world, self.time);
        report.written("time", now);
        match self.what {
            What::Timetabled(unit, presence) => report
                .kind("timetable")
                .unit(unit)
                .with("presence", presence),
            What::MarchedOff(unit) => report.kind("march-off").unit(unit),
            What::Sighted(by, ref units, is_seen) => {
                report.kind(if is_seen { "sighting" } else { "sight-lost" });
                report.side(by).units(units.iter().copied())
            }
            What::OrderGiven(ref dispatch) => {
                let order =
                    || Vlb::write_order(&Action::Give(dispatch.order.clone()), scenario).into();
                let enemy = match dispatch.order.goal {
                    Some(Goal::Attack(enemy)) => Some(enemy),
                    _ => None,
                };
                report
                    .kind("order-given")
                    .recipient(dispatch.order.to, world)
                    .role("enemy", enemy);
                report.made("order", order).written("due", dispatch.due)
            }
            What::NotGiven(to, ref reason) => report
                .kind("order-dropped")
                .recipient(to, world)
                .written("reason", reason),
            What::OrderArrived(ref dispatch, ref ways, drift) => report
                .kind("order-arrived")
                .units(ways.iter().map(|&(unit, _)| unit))
                .recipient(dispatch.order.to, world)
                .written("given", dispatch.given)
                .each(drift, |report, drift| report.measure("drift", drift.0)),
            What::GaveUp(unit, ref reason) => report
                .kind("order-dropped")
                .unit(unit)
                .written("reason", reason),
            // The ground that it covers is a fact of the bound's end.
            What::SetOff(unit, gait, ref track) => {
                let (from, to) = (track.from, track.goal());
                report
                    .unit(unit)
                    .place("from", from)
                    .written("due", track.end());
                report.made("distance", || thousandths(track.length()));
                match gait {
                    Gait::March => report.kind("move").marked_place("to", to),
                    Gait::Charge(enemy) => report
                        .kind("charge")
                        .place("to", to)
                        .role("enemy", enemy)
                        .attacked(from, to),
                    Gait::FallBack(enemy) => report
                        .kind("retreat")
                        .marked_place("to", to)
                        .role("enemy", enemy)
                        .fact(Fact::Retreated(unit)),
                }
            }
            What::SeenToMarch(unit) => report.kind("move").unit(unit),
            What::Reached(unit, at, _) | What::Halted(unit, at) => {
                report.kind("halt").unit(unit).place("at", at)
            }
            What::MadeRoom(unit, [from, to], obstacle) => report
                .kind("make-room")
                .unit(unit)
                .place("from", from)
                .place("at", to)
                .blocked_by(obstacle),
            What::Faced(unit, facing) => report.kind("face").unit(unit).measure("facing", facing.0),
            What::Forming { unit, form, done } => report
                .kind("forming")
                .unit(unit)
                .with("form", form)
                .written("due", done),
            What::Formed(unit, form) => report.kind("formed").unit(unit).with("form", form),
            What::Garrisoned { unit, feature } => report
                .kind("garrison")
                .unit(unit)
                .with("feature", &scenario.board.features[feature].id),
            What::Fired(unit, fire, [from, at]) => report
                .kind("fire")
                .party("attackers", [unit])
                .party("defenders", [fire.target])
                .fired(from, at)
                .with("men", fire.men)
                .with("close", fire.band == Band::Close)
                .with("cover_percent", fire.cover.0)
                .measure("rate", fire.rate),
            What::CeasedFire(unit) => report.kind("cease-fire").unit(unit),
            What::Weakened(unit, at, in_melee, ref losses) => {
                let [before, after] = **losses;
                let lost = after.men_lost(now) - before.men_lost(before.since);
                report
                    .kind("loss")
                    .lost(unit, at, lost)
                    .with("in_melee", in_melee)
                    .with("strength", after.men_left(now))
                    .measure("rate", after.rate)
            }
            What::Tested(ref score, enemy, distance, verdict) => report
                .kind("morale")
                .pair(score.unit, "enemy", enemy)
                .measure("distance", distance.0)
                .with("dice", &score.dice)
                .list("modifiers", score.modifiers.iter().copied(), modifier)
                .with("total", score.total())
                .with("result", verdict),
            What::Fought(ref scores, line, verdicts) => {
                let score = |(score, verdict): (&Score, Verdict)| {
                    json!({
                        "unit": world.units[score.unit].id,
                        "dice": score.dice,
                        "modifiers": score.modifiers.iter().copied().map(modifier).collect::<Value>(),
                        "total": score.total(),
                        "result": verdict,
                    })
                };
                report
                    .kind("melee")
                    .each(&**scores, |report, score| report.mention(score.unit))
                    .attacked(line[0], line[1])
                    .list("scores", scores.iter().zip(verdicts), score)
            }
            What::Destroyed(unit, at, why, losses) => {
                let (cause, enemy, why) = match why {
                    Collapse::Losses => ("losses", None, "losses"),
                    Collapse::Test(enemy) => ("morale", Some(enemy), "a morale test"),
                    Collapse::Melee(enemy) => ("melee", Some(enemy), "a melee"),
                };
                report
                    .kind("rout")
                    .destroyed(unit, at, losses.men_left(losses.since))
                    .with("cause", cause)
                    .role("enemy", enemy)
                    .tally("Why units broke", why)
            }
            What::EngagementBegan(index, pair) => report
                .kind("engagement")
                .with("engagement", index + 1)
                .units(pair),
            What::EngagementMerged { index, into } => report
                .kind("engagement-over")
                .with("engagement", index + 1)
                .with("into", into + 1),
            What::EngagementEnded(index, engagement)
            | What::EngagementCutShort(index, engagement) => report
                .kind("engagement-over")
                .with("engagement", index + 1)
                .written("began", engagement.start)
                .units(engagement.pair),
            What::InStep(ref ended) => report
                .kind("in-step")
                .list("engagements", ended, |index| json!(index + 1)),
            What::BoundEnded(began, cause, ref moves) => report
                .kind("bound")
                .written("began", began)
                .each(moves, |report, (unit, path)| report.moved(*unit, path))
                .each(cause, Report::end_of_bound),
        };
    }
}

impl Report<'_> {
    fn recipient(&mut self, to: Recipient, world: &World) -> &mut Self {
        match to {
            Recipient::Unit(unit) => self.unit(unit),
            Recipient::Formation(formation) => {
                self.with("formation", &world.formations[formation].id)
            }
        }
    }

    fn end_of_bound(&mut self, cause: Cause) -> &mut Self {
        let (cause, why) = match cause {
            Cause::Test(_) => ("morale", "a morale test"),
            Cause::Break(_) => ("rout", "a unit broke"),
            Cause::OrderGiven(_) => ("order-given", "an order was given"),
            Cause::OrderArrived(_) => ("order-arrived", "an order arrived"),
            Cause::Review => ("review", "a commander stopped the game"),
            Cause::Alarm => ("scenario-time", "a time in the scenario came"),
            Cause::TimeUp => ("time-up", "time ran out"),
        };
        self.with("cause", cause).tally("Why bounds ended", why)
    }
}
