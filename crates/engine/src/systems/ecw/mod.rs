//! ECW: the English Civil War on a measured table.

mod commander;
mod contact;
mod event;
mod fighting;
mod movement;
mod narration;
mod offers;
mod panels;
mod report;
mod results;
mod secrets;
mod sequence;
mod state;

pub(crate) use self::sequence::Battle;

type Now<'a> = crate::play::Now<'a, Battle>;
type Play<'a> = crate::play::Play<'a, Battle>;
