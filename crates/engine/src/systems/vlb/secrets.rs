//! What a side keeps from the enemy under VLB: its orders, and whatever its troops do out of sight.

use std::collections::BTreeMap;

use sandtable_model::systems::vlb::{Recipient, Time, Vlb};
use sandtable_model::{SideIx, UnitIx};

use super::bound::Cause;
use super::event::{Event, What};
use super::state::Gait;
use super::{Battle, Now};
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
        let part = |what| Known::part(Event { time, what });
        let sees = |unit: UnitIx| Self::sees(side, unit, before);
        match event.what {
            What::Sighted(by, ref units, _) if by == side => {
                self.sighted.extend(units.iter().map(|&unit| (unit, time)));
                Known::Whole
            }
            What::Sighted(..) => Known::Nothing,
            What::OrderGiven(ref dispatch) | What::OrderArrived(ref dispatch, ..) => {
                Known::only_if(commands(dispatch.order.to))
            }
            What::NotGiven(to, _) => Known::only_if(commands(to)),
            What::Timetabled(unit, _) | What::MarchedOff(unit) | What::GaveUp(unit, _) => {
                Known::only_if(owns(unit))
            }
            What::SetOff(unit, Gait::March, _) if !owns(unit) => match sees(unit) {
                true => part(What::SeenToMarch(unit)),
                false => Known::Nothing,
            },
            What::Reached(unit, ..)
            | What::Halted(unit, _)
            | What::MadeRoom(unit, ..)
            | What::Faced(unit, _)
            | What::Forming { unit, .. }
            | What::Formed(unit, _)
            | What::Garrisoned { unit, .. }
            | What::Fired(unit, ..)
            | What::CeasedFire(unit)
            | What::Weakened(unit, _, 0, _) => Known::only_if(sees(unit)),
            // These pass between the two sides, and may come just ahead of the sighting.
            What::SetOff(..)
            | What::SeenToMarch(_)
            | What::Weakened(..)
            | What::Tested(..)
            | What::Fought(..)
            | What::Destroyed(..)
            | What::EngagementBegan(..)
            | What::EngagementMerged { .. }
            | What::EngagementEnded(..)
            | What::EngagementCutShort(..)
            | What::InStep(_) => Known::Whole,
            What::BoundEnded(began, cause, ref moves) => {
                // The path of an enemy sighted on the way would show where it came from.
                let was_watched = |unit: UnitIx| {
                    sees(unit) && self.sighted.get(&unit).is_none_or(|&since| since <= began)
                };
                let moves = moves.iter().filter(|&&(unit, _)| was_watched(unit));
                let cause = cause.filter(|&cause| match cause {
                    Cause::OrderGiven(to) | Cause::OrderArrived(to) => commands(to),
                    // If this were told, silence would mean that the enemy had an order.
                    Cause::Review | Cause::Alarm => false,
                    Cause::Test(_) | Cause::Break(_) | Cause::TimeUp => true,
                });
                part(What::BoundEnded(began, cause, moves.cloned().collect()))
            }
        }
    }
}
