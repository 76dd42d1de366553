//! What a side keeps from the enemy under TWTUD: the cards in its hand.

use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{Linked, SideIx};

use super::event::{Event, Waste};
use super::{Battle, Now};
use crate::event::{Describe, Narrate};
use crate::report::Report;
use crate::sequence::{Known, Witness};

#[derive(Default)]
pub(crate) struct Secrets;

impl Witness<Battle> for Secrets {
    /// A card that had to be played as it was drawn is shown, even if it is then wasted.
    fn knows(&mut self, side: SideIx, event: &Event, _: Now<'_>) -> Known<Twtud> {
        match *event {
            Event::Drew(holder, _) if holder != side => Known::part(FaceDown::Drew(holder)),
            Event::Discarded(holder, _, Waste::ByCard) if holder != side => {
                Known::part(FaceDown::Discarded(holder))
            }
            _ => Known::Whole,
        }
    }
}

/// What the enemy is seen to do with a card whose face is not shown.
enum FaceDown {
    Drew(SideIx),
    Discarded(SideIx),
}

impl Describe<Twtud> for FaceDown {
    fn report(&self, _: &Linked<Twtud>, report: &mut Report<'_>) {
        match *self {
            Self::Drew(side) => report.kind("draw").side(side),
            Self::Discarded(side) => report.kind("discard").side(side),
        };
    }
}

impl Narrate<Twtud> for FaceDown {
    fn text(&self, scenario: &Linked<Twtud>) -> String {
        let (done, side) = match *self {
            Self::Drew(side) => ("drawn", side),
            Self::Discarded(side) => ("discarded", side),
        };
        format!("A card is {done} by {}.", scenario.world.sides[side].name)
    }
}
