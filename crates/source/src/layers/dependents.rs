//! What a layer takes away besides the paths in its `remove`.
//!
//! An inherited event, plan or option goes when anything that it names is gone, and so does whatever waits
//! for an event that is gone. These are the layer's *dependents*. What the layer itself writes to is
//! never one: it is the layer's to mend.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::{
    CARD, CONDITION, DECK, EVENT, FEATURE, FORCES, FileKey, MAP, OBJECTIVE, ORDERS, RULES,
    SCENARIO, SETUP, VICTORY_CONDITION,
};
use sandtable_model::{Assignment, FieldKind, KeyPath, SystemInfo};
use serde_json::Value;

use super::KIND;
use crate::{Reference, Search};

/// An inherited value that goes because of what a layer does to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dependent {
    /// Its path.
    pub path: KeyPath,
    /// The place in the layer's `remove` of what it goes with, unless the layer replaces that.
    pub cause: Option<usize>,
}

/// Gives the value at a path that leads into a file.
pub type Lookup<'l, 'v> = &'l dyn Fn(&KeyPath) -> Option<&'v Value>;

/// The dependents of a layer that has the values `own`, and takes `removed` from those `below`.
pub fn dependents<'v>(
    system: &SystemInfo,
    below: Lookup<'_, 'v>,
    own: Lookup<'_, 'v>,
    removed: &[KeyPath],
) -> Vec<Dependent> {
    let replaceable = [RULES.terrain, MAP.features, DECK.cards];
    let takes_nothing =
        removed.is_empty() && replaceable.iter().all(|table| own(&table.path()).is_none());
    let histories = [
        SCENARIO.events,
        SCENARIO.options,
        SCENARIO.objectives,
        ORDERS.plans,
    ];
    if takes_nothing || histories.iter().all(|table| below(&table.path()).is_none()) {
        return Vec::new();
    }
    let listed = removed.iter().enumerate();
    let listed = listed.filter(|(_, path)| path.file().is_some());
    let mut cascade = Cascade {
        system,
        below,
        own,
        listed: listed.map(|(place, path)| (path, place)).collect(),
        gone: BTreeMap::new(),
    };
    cascade.run();
    let dependent = |(path, cause)| Dependent { path, cause };
    cascade.gone.into_iter().map(dependent).collect()
}

/// What cannot stand without the event that is named at `path`: an event, a plan, a victory condition, a
/// card, a modifier, an `arrives` or a `leaves`, or else that key alone.
pub fn waiter_at(path: &KeyPath) -> KeyPath {
    let entries = [
        SCENARIO.events,
        SCENARIO.options,
        ORDERS.plans,
        DECK.cards,
        SETUP.modifiers,
    ];
    let tables = [SCENARIO.victory, FORCES.units, FORCES.formations];
    let is_in = |tables: &[FileKey]| tables.iter().any(|table| table.holds(path));
    let depth = match (is_in(&entries), is_in(&tables)) {
        (true, _) => 3,
        (_, true) => 4,
        _ => usize::MAX,
    };
    path.keys().iter().take(depth).cloned().collect()
}

/// What goes if `path` says "unless this event has happened", and the event is gone. That exception
/// can no longer apply, so it goes alone and the rest of its condition stands.
pub fn exception_at(path: &KeyPath, values: Lookup<'_, '_>) -> Option<KeyPath> {
    let exception = path.parent()?;
    let condition = exception.parent()?;
    let is_exception = path.name() == Some(CONDITION.after)
        && exception.name() == Some(CONDITION.unless)
        && path.keys().iter().all(|key| key.name().is_some())
        && [SCENARIO.events, SCENARIO.victory, ORDERS.plans]
            .iter()
            .any(|table| table.holds(path));
    let mut keys = values(&condition)
        .filter(|_| is_exception)?
        .as_object()?
        .keys();
    let no_clauses = [
        CONDITION.unless,
        CONDITION.side,
        VICTORY_CONDITION.name,
        VICTORY_CONDITION.winner,
    ];
    // A deadline alone wins no game.
    let deadlines = [CONDITION.by_turn, CONDITION.by_time];
    let is_idle = |key: &str| SCENARIO.victory.holds(path) && deadlines.contains(&key);
    match keys.any(|key| !no_clauses.contains(&key.as_str()) && !is_idle(key)) {
        true => Some(exception),
        false => (condition == waiter_at(path).key(EVENT.when)).then_some(condition),
    }
}

/// Why something is gone, as in a [`Dependent`].
type Cause = Option<usize>;

struct Cascade<'l, 'v> {
    system: &'l SystemInfo,
    below: Lookup<'l, 'v>,
    own: Lookup<'l, 'v>,
    /// The paths in `remove`, with their places.
    listed: BTreeMap<&'l KeyPath, usize>,
    gone: BTreeMap<KeyPath, Cause>,
}

impl<'v> Cascade<'_, 'v> {
    fn run(&mut self) {
        let events = Vec::from_iter(self.entries(SCENARIO.events).map(|(event, _)| event));
        let mut references = Vec::new();
        let mut search = Search::of_everything(self.system);
        for table in [SCENARIO.events, SCENARIO.options, ORDERS.plans] {
            references.extend(self.search(&mut search, self.below, table));
        }
        references.retain(|reference| !self.gives_a_plain_key(reference));
        let mut search = Search::of(self.system, &events);
        let cards = self.search(&mut search, self.below, DECK.cards);
        let own_cards = self.search(&mut search, self.own, DECK.cards);
        self.take_worth();
        for event in &events {
            if self.would_change_kind(event) {
                self.take(event.clone(), None);
            }
        }

        // Units may be many, so they are searched only once an event has gone.
        let mut waiting = vec![
            SCENARIO.victory,
            FORCES.units,
            FORCES.formations,
            MAP.regions,
            DECK.cards,
            SETUP.modifiers,
        ];
        loop {
            let count = self.gone.len();
            if events.iter().any(|event| self.cause(event).is_some()) {
                for table in std::mem::take(&mut waiting) {
                    references.extend(self.search(&mut search, self.below, table));
                }
            }
            for reference in &references {
                let is_written = self.listed_above(&reference.path).is_none();
                if let Some(cause) = self.cause(&reference.entry).filter(|_| is_written) {
                    let exception = exception_at(&reference.path, self.below);
                    self.take(
                        exception.unwrap_or_else(|| waiter_at(&reference.path)),
                        cause,
                    );
                }
            }
            self.take_events_of_lost_cards(&cards, &own_cards);
            if self.gone.len() == count {
                return;
            }
        }
    }

    fn entries(&self, table: FileKey) -> impl Iterator<Item = (KeyPath, &'v Value)> + use<'v> {
        let entries = (self.below)(&table.path()).and_then(Value::as_object);
        let entries = entries.into_iter().flatten();
        entries.map(move |(id, entry)| (table.key(id), entry))
    }

    fn search(
        &self,
        search: &mut Search<'_>,
        layer: Lookup<'_, 'v>,
        table: FileKey,
    ) -> Vec<Reference> {
        let path = table.path();
        let field = self.system.fields().at(&path);
        let found = field.and_then(|field| Some(search.within(&path, field, layer(&path)?)));
        found.unwrap_or_default()
    }

    /// Whether it is one value that an option sets, which it can as well if a layer has cleared that.
    fn gives_a_plain_key(&self, reference: &Reference) -> bool {
        let kind = |path: &KeyPath| Some(self.system.fields().at(path)?.kind);
        let is_table = |path: &KeyPath| kind(path) == Some(FieldKind::Table);
        reference.is_key
            && SCENARIO.options.holds(&reference.path)
            && reference.entry.parent().as_ref().is_some_and(is_table)
            && !matches!(
                kind(&reference.entry),
                Some(FieldKind::Table | FieldKind::Entries)
            )
    }

    fn take(&mut self, path: KeyPath, cause: Cause) {
        if (self.own)(&path).is_none() && self.listed_above(&path).is_none() {
            self.gone.entry(path).or_insert(cause);
        }
    }

    /// The place in `remove` of the path, or of a table that holds it.
    fn listed_above(&self, path: &KeyPath) -> Option<usize> {
        (path.ancestors()).find_map(|above| self.listed.get(&above).copied())
    }

    /// Why the inherited value at `path` is gone, if it is. An event that is written afresh is not,
    /// and a terrain that becomes another kind is.
    fn cause(&self, path: &KeyPath) -> Option<Cause> {
        let is_of_events = SCENARIO.events.holds(path) && path.keys().len() <= 3;
        if is_of_events && (self.own)(path).is_some() {
            return None;
        }
        if RULES.terrain.id_at(path).is_some()
            && let Some(new) = (self.own)(&path.key(KIND))
            && (self.below)(&path.key(KIND)).is_some_and(|old| old != new)
        {
            return Some(None);
        }
        let taken = || (path.ancestors()).find_map(|above| self.gone.get(&above).copied());
        self.listed_above(path).map(Some).or_else(taken)
    }

    /// An objective forgets its worth to a side that is no more.
    fn take_worth(&mut self) {
        for (objective, entry) in self.entries(SCENARIO.objectives) {
            let sides = entry[OBJECTIVE.worth_to].as_object().into_iter().flatten();
            for (id, _) in sides {
                let side = SCENARIO.sides.key(id);
                if let (Some(place), None) = (self.listed_above(&side), (self.own)(&side)) {
                    self.take(objective.key(OBJECTIVE.worth_to).key(id), Some(place));
                }
            }
        }
    }

    /// Whether an event sets the terrain of a feature that the layer makes into another kind.
    fn would_change_kind(&self, event: &KeyPath) -> bool {
        let kind = |terrain: &Value| {
            let kind = RULES.terrain.key(terrain.as_str()?).key(KIND);
            (self.own)(&kind).or_else(|| (self.below)(&kind))
        };
        let misfits = |assignment: &Assignment<'_>| {
            let key = assignment.key.as_ref().ok()?;
            let is_terrain = MAP.features.holds(key) && key.name() == Some(FEATURE.terrain);
            let old = (self.below)(key).filter(|_| is_terrain)?;
            let was = (self.below)(&RULES.terrain.key(old.as_str()?).key(KIND))?;
            let is = kind((self.own)(key).unwrap_or(old))?;
            Some(is != was && is != kind(assignment.value)?)
        };
        let set = (self.below)(&event.key(EVENT.set)).and_then(Value::as_object);
        let assignments = set.map(Assignment::all_in).unwrap_or_default();
        assignments
            .iter()
            .filter_map(misfits)
            .any(|misfits| misfits)
    }

    /// An event that no card sets off any more would happen by itself, so it goes with its last card.
    fn take_events_of_lost_cards(&mut self, cards: &[Reference], own_cards: &[Reference]) {
        let mut kept = BTreeSet::from_iter(own_cards.iter().map(|card| &card.entry));
        let mut lost = Vec::new();
        for card in cards {
            let effects = waiter_at(&card.path).key(CARD.effects);
            let replaced = (self.own)(&effects).map(|_| None);
            match self.cause(&effects).or(replaced) {
                Some(cause) => lost.push((&card.entry, cause)),
                None => _ = kept.insert(&card.entry),
            }
        }
        for (event, cause) in lost.into_iter().filter(|(event, _)| !kept.contains(event)) {
            self.take(event.clone(), cause);
        }
    }
}
