//! What a side keeps from the enemy under BTS: the attacks that it plans, until they are announced.

use sandtable_model::SideIx;
use sandtable_model::systems::bts::Bts;

use super::event::Event;
use super::{Battle, Now};
use crate::sequence::{Known, Witness};

#[derive(Default)]
pub(crate) struct Secrets;

impl Witness<Battle> for Secrets {
    fn knows(&mut self, side: SideIx, event: &Event, before: Now<'_>) -> Known<Bts> {
        match *event {
            Event::Planned(unit, ..) | Event::Cancelled(unit, _) => {
                Known::only_if(before.side_of(unit) == side)
            }
            Event::AirAllotted(by, ..) => Known::only_if(by == side),
            _ => Known::Whole,
        }
    }
}
