//! BTS: operations on hexes, where battles take time and hold up only their own hex.

mod attack;
mod battle;
mod commander;
mod event;
mod ground;
mod movement;
mod narration;
mod offers;
mod overrun;
mod panels;
mod phase;
mod report;
mod secrets;
mod sequence;
mod state;
mod support;

pub(crate) use self::sequence::Battle;

type Now<'a> = crate::play::Now<'a, Battle>;
type Play<'a> = crate::play::Play<'a, Battle>;
