//! Situational modifiers to initiative and attacks. Each counts while an event is in force.

use super::setup::SETUP;
use super::{Asoc, setup_source};
use crate::link::{Linker, name_or_id};
use crate::source::Entries;
use crate::{
    Clause, EventIx, KeyPath, ScenarioEvent, Shift, SideIx, Span, Turn, Turns, When, codes,
};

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
    /// The event that is in force while it counts.
    pub event: EventIx,
    /// That event, unless it is one of the scenario's.
    pub(super) own_event: Option<ScenarioEvent>,
    /// The side's modifier points for each initiative roll.
    pub initiative: u32,
    /// The shift for the side's attacks.
    pub attack_shift: Shift,
}

pub(super) fn link(
    sources: &Entries<setup_source::Modifier>,
    linker: &mut Linker<'_, Asoc>,
) -> Vec<Modifier> {
    let mut next_event = linker.world.events.len()..;
    let link = |(id, source): (&String, &setup_source::Modifier)| {
        let (at, name) = (SETUP.key("modifiers").key(id), name_or_id(&source.name, id));
        let from = source.from_turn.unwrap_or(Turn::FIRST);
        if let Some(to) = source.to_turn.filter(|&to| to < from) {
            let message =
                format!("the modifier ends in turn {to}, before it starts in turn {from}");
            let never = codes::CONFLICTING_KEYS.at(at.key("to_turn"), message);
            linker.report(never.help("make `to_turn` no earlier than `from_turn`"));
        }
        if source.event.is_some() && source.from_turn.or(source.to_turn).is_some() {
            let both = codes::CONFLICTING_KEYS
                .at(at.key("event"), "the modifier has both an event and turns");
            linker.report(
                both.on_key()
                    .help("let the event's `when` and `lasts_turns` give the turns"),
            );
        }
        let side = linker.side(&source.side, at.key("side"))?;
        let (event, own_event) = match &source.event {
            Some(event) => (
                linker
                    .ids
                    .events
                    .find(event, at.key("event"), linker.problems)?,
                None,
            ),
            None => {
                let event = ScenarioEvent {
                    when: When {
                        clauses: vec![Clause::FromTurn(from)],
                    },
                    lasts: source
                        .to_turn
                        .map(|to| Span::Turns(Turns(to.next().0.saturating_sub(from.0)))),
                    ..ScenarioEvent::new(KeyPath::from(at).to_string(), name.clone())
                };
                (next_event.next()?.into(), Some(event))
            }
        };
        Some(Modifier {
            id: id.clone(),
            name,
            side,
            event,
            own_event,
            initiative: source.initiative,
            attack_shift: source.attack_shift,
        })
    };
    sources.iter().filter_map(link).collect()
}
