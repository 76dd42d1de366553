//! VLB: horse and musket by the clock, in bounds of variable length.

mod agenda;
mod arrivals;
mod bound;
mod commander;
mod dispatch;
mod engagement;
mod event;
mod fire;
mod garrison;
mod knowledge;
mod morale;
mod movement;
mod narration;
mod offers;
mod pairs;
mod panels;
mod report;
mod room;
mod secrets;
mod sequence;
mod sight;
mod state;
mod track;
mod watch;

use self::event::What;
pub(crate) use self::sequence::Battle;

type Play<'a> = crate::play::Play<'a, Battle>;
type Now<'a> = crate::play::Now<'a, Battle>;
