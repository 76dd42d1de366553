//! Situational modifiers to initiative and attacks.

use std::ops::RangeInclusive;

use super::setup::SETUP;
use super::{Asoc, setup_source};
use crate::link::{Linker, name_or_id};
use crate::{Shift, SideIx, Turn};

/// An advantage or handicap that a side has for some turns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Modifier {
    /// Its key in `setup.modifiers`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// The side that has it.
    pub side: SideIx,
    /// The turns in which it counts.
    pub turns: RangeInclusive<Turn>,
    /// The side's modifier points for each initiative roll.
    pub initiative: u32,
    /// The shift for the side's attacks.
    pub attack_shift: Shift,
}

pub(super) fn link(
    id: &str,
    source: &setup_source::Modifier,
    linker: &mut Linker<'_, Asoc>,
) -> Option<Modifier> {
    let at = SETUP.key("modifiers").key(id);
    let from = source.from_turn.unwrap_or(Turn::FIRST);
    if let Some(to) = source.to_turn.filter(|&to| to < from) {
        let message = format!("the modifier ends in turn {to}, before it starts in turn {from}");
        let never = crate::codes::CONFLICTING_KEYS.at(at.key("to_turn"), message);
        linker.report(never.help("make `to_turn` no earlier than `from_turn`"));
    }
    Some(Modifier {
        id: id.to_owned(),
        name: name_or_id(&source.name, id),
        side: linker.side(&source.side, at.key("side"))?,
        turns: from..=source.to_turn.unwrap_or(linker.world.turns),
        initiative: source.initiative,
        attack_shift: source.attack_shift,
    })
}
