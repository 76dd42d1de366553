//! A linked scenario, as one rule system sees it and as the rest of the application does.

use std::any::Any;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::variants::Variants;
use crate::{List, SideIx, System, SystemInfo, Turn, TypeIx, UnitIx, World, counted};

/// A linked scenario of any rule system. It is immutable, and clones share it.
#[derive(Clone, Debug)]
pub struct Scenario {
    system: &'static SystemInfo,
    world: Arc<World>,
    linked: Arc<dyn Any + Send + Sync>,
    pub(crate) variants: Option<Arc<Variants>>,
    is_playable: bool,
}

impl Scenario {
    pub(crate) fn new<S: System>(
        system: &'static SystemInfo,
        linked: Linked<S>,
        is_playable: bool,
    ) -> Self {
        Self {
            system,
            world: Arc::clone(&linked.world),
            linked: Arc::new(linked),
            variants: None,
            is_playable,
        }
    }

    /// The rule system that it is written for.
    pub fn system(&self) -> &'static SystemInfo {
        self.system
    }

    /// The part that every rule system shares.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How long a game lasts at most, in words: "12 turns", or "13:30 to 15:00".
    pub fn length(&self) -> String {
        match self.world.calendar.start.zip(self.world.calendar.end) {
            Some((start, end)) => format!("{start} to {end}"),
            None => counted(self.world.turns, "turn"),
        }
    }

    /// Whether it is free of errors. If not, it holds only the valid entries, to be drawn.
    pub fn is_playable(&self) -> bool {
        self.is_playable
    }

    /// Bars it from play, for an error found after linking.
    pub fn forbid_play(&mut self) {
        self.is_playable = false;
    }
}

/// A linked scenario of the rule system `S`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Linked<S: System> {
    /// The part that every rule system shares.
    pub world: Arc<World>,
    /// The world's board, as the kind that `S` is played on.
    pub board: Arc<S::Board>,
    /// Each unit type's values, with `like` followed.
    pub type_stats: List<TypeIx, S::Stats>,
    /// Each unit's values: its type's, then its own.
    pub stats: List<UnitIx, S::Stats>,
    /// The system's rules.
    pub rules: S::Rules,
    /// The orders of `orders.toml`, as listed there.
    pub orders: Vec<Planned<S::Action>>,
    /// Who decides what those orders leave open.
    pub others: Others,
}

impl<S: System> Linked<S> {
    /// The whole of a scenario, if it is written for `S`.
    pub fn of(scenario: &Scenario) -> Option<Arc<Self>> {
        Arc::clone(&scenario.linked).downcast().ok()
    }
}

/// One entry of `orders.toml`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Planned<Action> {
    /// Its place in the list, from 0.
    pub index: usize,
    /// The turn in which it is given.
    pub turn: Turn,
    /// The side that gives it.
    pub side: SideIx,
    /// What it orders.
    pub action: Action,
}

/// What happens to whatever the planned orders leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Others {
    /// The automatic commander decides.
    Auto,
    /// Units without orders stay where they are.
    Hold,
}
