//! What a side keeps from the enemy under ASoC: the boxes of its armies on the priority track.

use sandtable_model::SideIx;
use sandtable_model::systems::asoc::Asoc;

use super::Battle;
use super::event::Event;
use super::state::Chit;
use crate::play::Now;
use crate::sequence::{Known, Witness};

#[derive(Default)]
pub(crate) struct Secrets;

impl Witness<Battle> for Secrets {
    fn knows(&mut self, side: SideIx, event: &Event, before: Now<'_, Battle>) -> Known<Asoc> {
        let rules = &before.scenario.rules;
        let face_down = |&(army, place): &Chit| match rules.setup.armies[army].side == side {
            true => (army, place),
            false => (army, rules.track.start_box),
        };
        match *event {
            Event::SubphaseBegan(tempo, ref chits) => Known::part(Event::SubphaseBegan(
                tempo,
                chits.iter().map(face_down).collect(),
            )),
            // To know that the enemy has kept its priorities would be to know them.
            Event::Prioritised(owner, _) => Known::only_if(owner == side),
            _ => Known::Whole,
        }
    }
}
