//! What ASoC's events are called, what they show on the map and what they count as.

use sandtable_model::systems::asoc::{ArmyIx, Asoc};
use sandtable_model::{Hex, Linked};

use super::event::Event;
use super::narration::Narrator;
use super::offensives::End;
use crate::event::Describe;
use crate::{Mark, Tally};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "activation", "advance", "attack", "bid", "bombardment", "destruction", "displacement",
    "initiative", "loss", "move", "offensive-declared", "offensive-ended", "offensive-scored",
    "operations", "operations-over", "phase", "priorities", "production", "purchase", "rail",
    "replacement", "reserve", "reserve-returned", "retreat", "stand", "subphase", "supply",
    "supply-line", "upkeep", "weather",
];

impl Describe<Asoc> for Event {
    fn kind(&self) -> &'static str {
        match self {
            Self::Weather(..) => "weather",
            Self::Phase(_) => "phase",
            Self::LineChanged { .. } => "supply-line",
            Self::Refilled { .. } => "supply",
            Self::KeptUp { .. } => "upkeep",
            Self::Declared { .. } => "offensive-declared",
            Self::SubphaseBegan(..) => "subphase",
            Self::Prioritised(..) => "priorities",
            Self::Rolled { .. } => "initiative",
            Self::Bid { .. } => "bid",
            Self::Activated { .. } => "activation",
            Self::Reserved(_) => "reserve",
            Self::Returned { .. } => "reserve-returned",
            Self::Began { .. } => "operations",
            Self::Marched(_) => "move",
            Self::Railed { .. } => "rail",
            Self::Stood(_) => "stand",
            Self::Displaced { .. } => "displacement",
            Self::Bombarded { .. } => "bombardment",
            Self::Fought(_) => "attack",
            Self::Weakened(..) => "loss",
            Self::Destroyed(_) | Self::Disbanded(_) => "destruction",
            Self::Retreated { .. } => "retreat",
            Self::Advanced { .. } => "advance",
            Self::Finished(_) => "operations-over",
            Self::Scored { .. } => "offensive-scored",
            Self::Ended(..) => "offensive-ended",
            Self::Replaced { .. } => "replacement",
            Self::Bought(..) => "purchase",
            Self::Produced { .. } => "production",
        }
    }

    fn text(&self, scenario: &Linked<Asoc>) -> String {
        Narrator(scenario).tell(self)
    }

    fn marks(&self, scenario: &Linked<Asoc>) -> Vec<Mark> {
        let setup = &scenario.rules.setup;
        let along = |unit, path: &[Hex]| {
            vec![Mark::Move(
                unit,
                path.iter().map(|&hex| hex.into()).collect(),
            )]
        };
        let hqs = |armies: &[ArmyIx]| {
            armies
                .iter()
                .filter_map(|&army| setup.armies[army].hq)
                .map(Mark::Unit)
                .collect()
        };
        match *self {
            Self::Marched(ref march) => along(march.unit, &march.path),
            Self::Railed { unit, ref path, .. } | Self::Retreated { unit, ref path, .. } => {
                along(unit, path)
            }
            Self::Displaced { unit, from, to } | Self::Advanced { unit, from, to } => {
                along(unit, &[from, to])
            }
            Self::Bombarded { from, target, .. } => vec![Mark::Fire(from.into(), target.into())],
            Self::Fought(ref fight) => {
                let attackers = fight.attackers.iter();
                attackers
                    .map(|&(_, from)| Mark::Attack(from.into(), fight.target.into()))
                    .collect()
            }
            Self::Weakened(loss, ..) | Self::Destroyed(loss) | Self::Disbanded(loss) => {
                vec![Mark::Loss(loss.unit, loss.at.into(), loss.men)]
            }
            Self::Stood(unit) | Self::Replaced { unit, .. } => vec![Mark::Unit(unit)],
            Self::LineChanged { army, .. } | Self::Refilled { army, .. } | Self::Reserved(army) => {
                hqs(&[army])
            }
            Self::Activated { ref armies, .. }
            | Self::Returned {
                reserves: ref armies,
                ..
            } => hqs(armies),
            Self::Declared { offensive, .. }
            | Self::Scored { offensive, .. }
            | Self::Ended(offensive, _) => {
                let targets = setup.offensives[offensive].targets.iter();
                targets.map(|&hex| Mark::Place(hex.into())).collect()
            }
            _ => Vec::new(),
        }
    }

    fn tally(&self, scenario: &Linked<Asoc>) -> Option<Tally> {
        let setup = &scenario.rules.setup;
        let (list, entry) = match *self {
            Self::Declared { offensive, .. } => (
                "Offensives declared",
                setup.offensives[offensive].name.clone(),
            ),
            Self::Ended(offensive, end) => {
                let why = match end {
                    End::Unpaid { .. } => "out of supply",
                    End::Succeeded => "took its targets",
                    End::Stalled => "stalled",
                    End::CalledOff => "called off",
                };
                (
                    "Why offensives ended",
                    format!("{}: {why}", setup.offensives[offensive].name),
                )
            }
            Self::LineChanged {
                army,
                is_cut_off: true,
            } => ("Armies cut off", setup.armies[army].name.clone()),
            _ => return None,
        };
        Some(Tally { list, entry })
    }
}
