//! What a side keeps from the enemy under TWTUD: the cards in its hand.

use sandtable_model::SideIx;
use sandtable_model::systems::twtud::Twtud;

use super::event::{Event, Waste};
use super::{Battle, Now};
use crate::sequence::{Known, Witness};

#[derive(Default)]
pub(crate) struct Secrets;

impl Witness<Battle> for Secrets {
    /// A card that had to be played as it was drawn is shown, even if it is then wasted.
    fn knows(&mut self, side: SideIx, event: &Event, _: Now<'_>) -> Known<Twtud> {
        match *event {
            Event::Drew(holder, _) if holder != side => Known::part(Event::DrewFaceDown(holder)),
            Event::Discarded(holder, _, Waste::ByCard) if holder != side => {
                Known::part(Event::DiscardedFaceDown(holder))
            }
            _ => Known::Whole,
        }
    }
}
