//! What VLB's events are called, what they show on the map and what they count as.

use sandtable_model::systems::vlb::{Recipient, Vlb};
use sandtable_model::{Linked, Point, UnitIx};

use super::bound::Cause;
use super::event::{Collapse, Event, What};
use super::state::Gait;
use crate::event::Describe;
use crate::{Mark, Tally};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "bound", "cease-fire", "charge", "engagement", "engagement-over", "face", "fire", "formed",
    "forming", "garrison", "halt", "in-step", "loss", "melee", "morale", "move", "order-arrived",
    "order-dropped", "order-given", "retreat", "rout", "sight-lost", "sighting", "timetable",
];

/// The paths that units took in a bound.
pub(super) fn trails(moves: &[(UnitIx, Vec<Point>)]) -> Vec<Mark> {
    let trail = |(unit, path): &(UnitIx, Vec<Point>)| {
        Mark::Move(*unit, path.iter().map(|&point| point.into()).collect())
    };
    moves.iter().map(trail).collect()
}

impl Describe<Vlb> for Event {
    fn kind(&self) -> &'static str {
        match self.what {
            What::Timetabled(..) => "timetable",
            What::Sighted { is_seen: true, .. } => "sighting",
            What::Sighted { .. } => "sight-lost",
            What::OrderGiven(_) => "order-given",
            What::OrderArrived { .. } => "order-arrived",
            What::NotGiven(..) | What::GaveUp(..) => "order-dropped",
            What::SetOff(_, Gait::March, _) => "move",
            What::SetOff(_, Gait::Charge(_), _) => "charge",
            What::SetOff(_, Gait::FallBack(_), _) => "retreat",
            What::Reached(..) | What::Halted(..) => "halt",
            What::Faced(..) => "face",
            What::Forming { .. } => "forming",
            What::Formed(..) => "formed",
            What::Garrisoned { .. } => "garrison",
            What::Fired(..) => "fire",
            What::CeasedFire(_) => "cease-fire",
            What::Totalled { .. } => "loss",
            What::Tested { .. } => "morale",
            What::Fought { .. } => "melee",
            What::Broke { .. } => "rout",
            What::EngagementBegan(..) => "engagement",
            What::EngagementMerged { .. }
            | What::EngagementEnded(..)
            | What::EngagementCutShort(..) => "engagement-over",
            What::InStep(_) => "in-step",
            What::BoundEnded { .. } => "bound",
        }
    }

    fn text(&self, scenario: &Linked<Vlb>) -> String {
        format!("{} {}.", self.time, self.sentence(scenario))
    }

    fn marks(&self, _: &Linked<Vlb>) -> Vec<Mark> {
        let loss = |unit, at: Point, men| Mark::Loss(unit, at.into(), men);
        match self.what {
            What::Sighted { ref units, .. } => units.iter().copied().map(Mark::Unit).collect(),
            What::OrderGiven(ref dispatch) => match dispatch.order.to {
                Recipient::Unit(unit) => vec![Mark::Unit(unit)],
                Recipient::Formation(_) => Vec::new(),
            },
            What::OrderArrived { ref ways, .. } => ways.iter().map(|it| Mark::Unit(it.0)).collect(),
            What::SetOff(unit, Gait::Charge(_), ref track) => {
                let charge = Mark::Attack(track.from.into(), track.goal().into());
                vec![Mark::Unit(unit), charge]
            }
            What::SetOff(unit, _, ref track) => {
                vec![Mark::Unit(unit), Mark::Place(track.goal().into())]
            }
            What::Timetabled(unit, _)
            | What::GaveUp(unit, _)
            | What::Reached(unit, ..)
            | What::Halted(unit, _)
            | What::Faced(unit, _)
            | What::Forming { unit, .. }
            | What::Formed(unit, _)
            | What::Garrisoned { unit, .. }
            | What::CeasedFire(unit) => vec![Mark::Unit(unit)],
            What::Fired(_, _, [from, to]) => vec![Mark::Fire(from.into(), to.into())],
            What::Totalled {
                unit,
                at,
                ref losses,
                ..
            } => match losses[1].men_lost(self.time) - losses[0].men_lost(losses[0].since) {
                0 => vec![Mark::Unit(unit)],
                men => vec![loss(unit, at, men)],
            },
            What::Tested {
                ref score, enemy, ..
            } => vec![Mark::Unit(score.unit), Mark::Unit(enemy)],
            What::Fought { line, .. } => vec![Mark::Attack(line[0].into(), line[1].into())],
            What::Broke {
                unit, at, losses, ..
            } => vec![loss(unit, at, losses.men_left(losses.since))],
            What::EngagementBegan(_, pair) => pair.map(Mark::Unit).into(),
            What::EngagementEnded(_, engagement) | What::EngagementCutShort(_, engagement) => {
                engagement.pair.map(Mark::Unit).into()
            }
            What::BoundEnded { ref moves, .. } => trails(moves),
            What::NotGiven(..) | What::EngagementMerged { .. } | What::InStep(_) => Vec::new(),
        }
    }

    fn tally(&self, _: &Linked<Vlb>) -> Option<Tally> {
        let (list, entry) = match self.what {
            What::BoundEnded { cause, .. } => (
                "Why bounds ended",
                match cause {
                    Cause::Test(_) => "a morale test",
                    Cause::Break(_) => "a unit broke",
                    Cause::OrderGiven(_) => "an order was given",
                    Cause::OrderArrived(_) => "an order arrived",
                    Cause::Review => "a commander stopped the game",
                    Cause::TimeUp => "time ran out",
                },
            ),
            What::Broke { why, .. } => (
                "Why units broke",
                match why {
                    Collapse::Losses => "losses",
                    Collapse::Test(_) => "a morale test",
                    Collapse::Melee(_) => "a melee",
                },
            ),
            _ => return None,
        };
        let entry = entry.to_owned();
        Some(Tally { list, entry })
    }
}
