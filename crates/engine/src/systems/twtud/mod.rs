//! TWTUD: the American War of Independence on linked locations, with generals and Fate cards.

mod cards;
mod close_combat;
mod command;
mod commander;
mod event;
mod fate;
mod fire;
mod firefight;
mod ground;
mod morale;
mod narration;
mod offers;
mod panels;
mod report;
mod roll;
mod secrets;
mod sequence;
mod state;

pub(crate) use self::sequence::Battle;

type Now<'a> = crate::play::Now<'a, Battle>;
type Play<'a> = crate::play::Play<'a, Battle>;
