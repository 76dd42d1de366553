//! A Series of Catastrophes: monthly turns in which armies act by tempo, priority and initiative.

mod activation;
mod commander;
mod event;
mod fighting;
mod ground;
mod initiative;
mod logistics;
mod movement;
mod narration;
mod offensives;
mod offers;
mod panels;
mod reinforcement;
mod report;
mod results;
mod secrets;
mod sequence;
mod state;
mod view;

pub(crate) use self::sequence::Battle;

type Play<'a> = crate::play::Play<'a, Battle>;
