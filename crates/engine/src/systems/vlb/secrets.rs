//! What a side keeps from the enemy under VLB: its orders, and whatever its troops do out of sight.

use std::collections::BTreeMap;

use sandtable_model::systems::vlb::{Recipient, Time, Vlb};
use sandtable_model::{Linked, Point, SideIx, UnitIx};

use super::bound::Cause;
use super::event::{Event, What};
use super::state::Gait;
use super::{Battle, Now};
use crate::event::{Describe, Narrate};
use crate::report::Report;
use crate::sequence::{Known, Witness};

#[derive(Default)]
pub(crate) struct Secrets {
    /// When the side last sighted each enemy.
    sighted: BTreeMap<UnitIx, Time>,
}

impl Witness<Battle> for Secrets {
    fn sees(side: SideIx, unit: UnitIx, now: Now<'_>) -> bool {
        now.side_of(unit) == side || now.state.troops[unit].is_seen
    }

    fn knows(&mut self, side: SideIx, event: &Event, before: Now<'_>) -> Known<Vlb> {
        let (time, world) = (event.time, before.world);
        let owns = |unit: UnitIx| world.units[unit].side == side;
        let commands = |recipient: Recipient| recipient.side(world) == side;
        let sees = |unit: UnitIx| Self::sees(side, unit, before);
        match event.what {
            What::Sighted { by, ref units, .. } if by == side => {
                self.sighted.extend(units.iter().map(|&unit| (unit, time)));
                Known::Whole
            }
            What::Sighted { .. } => Known::Nothing,
            What::OrderGiven(ref dispatch) | What::OrderArrived { ref dispatch, .. } => {
                Known::only_if(commands(dispatch.order.to))
            }
            What::NotGiven(to, _) => Known::only_if(commands(to)),
            What::Timetabled(unit, _) | What::GaveUp(unit, _) => Known::only_if(owns(unit)),
            What::SetOff(unit, Gait::March, _) if !owns(unit) => match sees(unit) {
                true => Known::part(Glimpse::SetOff(time, unit)),
                false => Known::Nothing,
            },
            What::Reached(unit, ..)
            | What::Halted(unit, _)
            | What::Faced(unit, _)
            | What::Forming { unit, .. }
            | What::Formed(unit, _)
            | What::Garrisoned { unit, .. }
            | What::Fired(unit, ..)
            | What::CeasedFire(unit)
            | What::Weakened {
                unit, in_melee: 0, ..
            } => Known::only_if(sees(unit)),
            // These pass between the two sides, and may come just ahead of the sighting.
            What::SetOff(..)
            | What::Weakened { .. }
            | What::Tested { .. }
            | What::Fought { .. }
            | What::Destroyed { .. }
            | What::EngagementBegan(..)
            | What::EngagementMerged { .. }
            | What::EngagementEnded(..)
            | What::EngagementCutShort(..)
            | What::InStep(_) => Known::Whole,
            What::BoundEnded {
                began,
                cause,
                ref moves,
            } => {
                // The path of an enemy sighted on the way would show where it came from.
                let was_watched = |unit: UnitIx| {
                    sees(unit) && self.sighted.get(&unit).is_none_or(|&since| since <= began)
                };
                let moves = moves.iter().filter(|&&(unit, _)| was_watched(unit));
                let moves = moves.cloned().collect();
                let is_cause_known = match cause {
                    Cause::OrderGiven(to) | Cause::OrderArrived(to) => commands(to),
                    // If this were told, silence would mean that the enemy had an order.
                    Cause::Review => false,
                    Cause::Test(_) | Cause::Break(_) | Cause::TimeUp => true,
                };
                if !is_cause_known {
                    return Known::part(Glimpse::BoundEnded { time, began, moves });
                }
                let what = What::BoundEnded {
                    began,
                    cause,
                    moves,
                };
                Known::part(Event { time, what })
            }
        }
    }
}

/// An event without the part that would give the enemy's orders away.
enum Glimpse {
    /// An enemy marches, who knows where.
    SetOff(Time, UnitIx),
    /// A bound ends, who knows why.
    BoundEnded {
        time: Time,
        began: Time,
        moves: Vec<(UnitIx, Vec<Point>)>,
    },
}

impl Describe<Vlb> for Glimpse {
    fn report(&self, _: &Linked<Vlb>, report: &mut Report<'_>) {
        match *self {
            Self::SetOff(time, unit) => report.kind("move").written("time", time).unit(unit),
            Self::BoundEnded {
                time,
                began,
                ref moves,
            } => report.written("time", time).bound(began, moves),
        };
    }
}

impl Narrate<Vlb> for Glimpse {
    fn text(&self, scenario: &Linked<Vlb>) -> String {
        match *self {
            Self::SetOff(time, unit) => {
                format!("{time} {} start to march.", scenario.world.units[unit].name)
            }
            Self::BoundEnded { time, began, .. } => {
                format!("{time} The bound ends after {}.", time - began)
            }
        }
    }
}
