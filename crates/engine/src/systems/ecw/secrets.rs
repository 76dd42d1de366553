//! What a side keeps from the enemy under ECW: its orders, until they are carried out.

use sandtable_model::SideIx;
use sandtable_model::systems::ecw::Ecw;

use super::Battle;
use super::Now;
use super::event::Event;
use crate::sequence::{Known, Witness};

#[derive(Default)]
pub(crate) struct Secrets;

impl Witness<Battle> for Secrets {
    fn knows(&mut self, side: SideIx, event: &Event, before: Now<'_>) -> Known<Ecw> {
        match *event {
            Event::OrderDropped(unit, _) => Known::only_if(before.side_of(unit) == side),
            _ => Known::Whole,
        }
    }
}
