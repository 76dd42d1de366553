//! A scenario's own events, linked: when each happens, and what it does.

use std::fmt;

use serde_json::Value;

use crate::paths::{FEATURE, MAP, OBJECTIVE, RULES, SCENARIO};
use crate::{
    Clause, EventIx, Field, FieldKind, FormationIx, Key, KeyPath, Percent, Seconds, SideIx, Time,
    Turn, Turns, UnitIx, When, World, counted,
};

/// Something that a scenario makes happen in mid-game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioEvent {
    /// Its key in `scenario.events`. One that a rule system adds has the path of its own entry.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Whether it is an entry of `scenario.events`.
    pub is_listed: bool,
    /// What must be so for it to happen.
    pub when: When,
    /// Whether it is tried only when a card sets it off.
    pub waits_for_card: bool,
    /// Whether the rule system gives it an effect, as ASoC's modifiers do.
    pub affects_system: bool,
    /// Its chance each time that it is tried, unless it is certain.
    pub chance: Option<Percent>,
    /// How often it may happen.
    pub times: u32,
    /// What the players are told.
    pub news: Option<String>,
    /// The values that it sets while it is in force.
    pub changes: Vec<Change>,
    /// How long it is in force. Without it, to the end.
    pub lasts: Option<Span>,
    /// The points that it gives.
    pub points: Vec<(SideIx, f64)>,
    /// The strength that it gives back.
    pub replacements: Option<Replacements>,
    /// The troops that it keeps from acting.
    pub surprise: Option<Surprise>,
    /// Whether it makes its turn the last.
    pub is_last_turn: bool,
    /// The side that it makes the winner at once.
    pub winner: Option<SideIx>,
    /// No game has it happen before this turn, or at all.
    pub soonest: Result<Turn, Never>,
}

/// Why an event can never happen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Never {
    /// The key at fault, below the event's own.
    pub key: Vec<&'static str>,
    /// The reason, in words.
    pub why: String,
    /// The event that it waits for in vain, if that is the reason.
    pub waits_for: Option<EventIx>,
}

/// A value that an event sets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The key, as `--set` names it.
    pub key: KeyPath,
    /// Its new value.
    pub value: Value,
    /// Where the event says so.
    pub written_at: KeyPath,
}

impl Change {
    /// Whether an event may set the key, which `field` describes.
    pub fn can_set(key: &KeyPath, field: &Field) -> bool {
        let is_number = matches!(field.kind, FieldKind::Number | FieldKind::Switch);
        let points = [
            OBJECTIVE.points,
            OBJECTIVE.points_per_turn,
            OBJECTIVE.points_per_hour,
        ];
        let last = key.name().unwrap_or_default();
        (key.file() == Some(RULES.stem) && is_number && !field.is_fixed)
            || (MAP.features.holds(key)
                && last == FEATURE.terrain
                && field.kind == FieldKind::Reference)
            || (SCENARIO.objectives.holds(key) && is_number && points.contains(&last))
    }

    /// In words, with names for ids: "Pike and shot move is 6".
    fn describe(&self, world: &World) -> String {
        let tables = [
            RULES.types,
            RULES.terrain,
            MAP.features,
            SCENARIO.objectives,
        ];
        let terrain = |id: &str| Some(&world.terrain.iter().find(|of| of.id == id)?.name);
        let name = |id: &str| match &self.key {
            key if RULES.terrain.holds(key) => terrain(id),
            key if RULES.types.holds(key) => Some(&world.types.iter().find(|of| of.id == id)?.name),
            key if SCENARIO.objectives.holds(key) => {
                Some(&world.objectives.iter().find(|of| of.id == id)?.name)
            }
            _ => None,
        };
        let below = tables.iter().find_map(|table| table.steps_below(&self.key));
        let steps = below.or(self.key.keys().get(1..)).into_iter().flatten();
        let words = steps
            .filter_map(Key::name)
            .enumerate()
            .map(|(place, step)| {
                let name = name(step).filter(|_| place == 0).cloned();
                name.unwrap_or_else(|| step.replace(['_', '-'], " "))
            });
        let value = match &self.value {
            Value::String(id) => terrain(id).unwrap_or(id).clone(),
            Value::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
            number => number.to_string(),
        };
        format!("{} is {value}", Vec::from_iter(words).join(" "))
    }
}

/// How long something lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// So many turns, that in which it begins included.
    Turns(Turns),
    /// Until a turn opens with so much time passed.
    Time(Seconds),
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turns(turns) => f.write_str(&counted(turns.0, "turn")),
            Self::Time(time) => time.fmt(f),
        }
    }
}

/// Some units, as an event names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Troops {
    /// All of a side.
    Side(SideIx),
    /// A formation, and those below it.
    Formation(FormationIx),
    /// One unit.
    Unit(UnitIx),
}

impl Troops {
    /// The units, in the order of their ids.
    pub fn units(self, world: &World) -> Vec<UnitIx> {
        match self {
            Self::Side(side) => world.sides[side].units.clone(),
            Self::Formation(formation) => world.units_under(formation),
            Self::Unit(unit) => vec![unit],
        }
    }

    /// What they are called.
    pub fn name(self, world: &World) -> &str {
        match self {
            Self::Side(side) => &world.sides[side].name,
            Self::Formation(formation) => world.formation_name(formation),
            Self::Unit(unit) => world.unit_name(unit),
        }
    }
}

/// Strength that is given back to units on the map, up to their full strength.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Replacements {
    /// Who gets it.
    pub to: Troops,
    /// How much.
    pub amount: Amount,
}

/// How much strength [`Replacements`] give back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// This much in all, shared in proportion to what each unit has lost.
    Shared(u32),
    /// To each unit, this share of its full strength.
    Each(Percent),
}

/// Troops that may not act for a while. They still defend themselves.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Surprise {
    /// Who they are.
    pub troops: Troops,
    /// For how long.
    pub lasts: Span,
}

impl ScenarioEvent {
    /// Its turn, and the time that it names if any, where only the calendar decides that it happens.
    pub fn fixed_moment(&self) -> Option<(Turn, Option<Time>)> {
        let mut time = None;
        for clause in &self.when.clauses {
            match *clause {
                Clause::FromTime(from) => time = time.max(Some(from)),
                Clause::FromTurn(_) => {}
                _ => return None,
            }
        }
        let is_certain = self.chance.is_none() && !self.waits_for_card;
        Some((*self.soonest.as_ref().ok().filter(|_| is_certain)?, time))
    }

    /// One that happens in the first turn and does nothing.
    pub(crate) fn new(id: String, name: String) -> Self {
        Self {
            id,
            name,
            is_listed: false,
            when: When::default(),
            waits_for_card: false,
            affects_system: false,
            chance: None,
            times: 1,
            news: None,
            changes: Vec::new(),
            lasts: None,
            points: Vec::new(),
            replacements: None,
            surprise: None,
            is_last_turn: false,
            winner: None,
            soonest: Ok(Turn::FIRST),
        }
    }

    /// What it does by its own keys, each as a clause such as "2 points to Royalists".
    pub fn effects(&self, world: &World) -> Vec<String> {
        let side = |side: SideIx| &world.sides[side].name;
        let span = self
            .lasts
            .map(|span| format!(" for {span}"))
            .unwrap_or_default();
        let changes = self
            .changes
            .iter()
            .map(|change| change.describe(world) + &span);
        let points = self.points.iter().map(|&(to, points)| {
            let verb = if points < 0.0 { "from" } else { "to" };
            format!("{} {verb} {}", counted(points.abs(), "point"), side(to))
        });
        let replacements = self
            .replacements
            .map(|Replacements { to, amount }| match amount {
                Amount::Shared(strength) => {
                    format!("{strength} strength back to {}", to.name(world))
                }
                Amount::Each(share) => format!("{}% strength back to {}", share.0, to.name(world)),
            });
        let surprise = self.surprise.map(|Surprise { troops, lasts }| {
            format!("{} may not act for {lasts}", troops.name(world))
        });
        let last_turn = self
            .is_last_turn
            .then(|| "this turn is the last".to_owned());
        let winner = self
            .winner
            .map(|winner| format!("victory for {}", side(winner)));
        let others = [replacements, surprise, last_turn, winner];
        changes
            .chain(points)
            .chain(others.into_iter().flatten())
            .collect()
    }
}
