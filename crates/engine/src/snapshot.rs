//! A picture of a game at one moment, in terms that any rule system can be drawn from.

use std::fmt::Display;

use sandtable_model::{
    Degrees, EventIx, Intent, List, ObjectiveIx, Position, SideIx, Turn, UnitIx, World,
};

use crate::play::Now;
use crate::sequence::{Sequence, Witness};
use crate::wording::list;
use crate::{EventStatus, OfferId, Outcome, Presence, Score, score, victory};

/// A game at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The turn, which is 0 before the first begins.
    pub turn: Turn,
    /// What the calendar calls this moment, such as "14 June, 10:20".
    pub date: Option<String>,
    /// Every unit of the scenario.
    pub units: List<UnitIx, UnitSnapshot>,
    /// The side that holds each objective.
    pub holders: List<ObjectiveIx, Option<SideIx>>,
    /// What each side would have if the game ended here, with the objectives held as they are.
    pub scores: List<SideIx, Score>,
    /// How each of the scenario's events stands. A side's [`View`](crate::View) has none.
    pub events: List<EventIx, EventStatus>,
    /// The rule system's own state.
    pub panels: Vec<Panel>,
    /// What the rule system puts on the map besides units.
    pub markers: Vec<Marker>,
}

impl Snapshot {
    /// How the game would end if points decided it at this moment.
    pub fn outcome_on_points(&self, world: &World) -> Outcome {
        victory::on_points(self.scores.clone(), world, self.turn)
    }

    /// `printed` is the world as the game began, whose figures an event may have changed.
    pub(crate) fn of<R: Sequence>(now: Now<'_, R>, printed: &World) -> Self {
        let units = now.field.units.iter_enumerated();
        let units = units.map(|(index, unit)| UnitSnapshot {
            figures: Some(&now.world.units[index].figures)
                .filter(|&figures| *figures != printed.units[index].figures)
                .cloned(),
            at: unit.at.map(Into::into),
            presence: unit.presence,
            is_surprised: unit.is_surprised,
            facing: unit.facing,
            ..UnitSnapshot::off_map(unit.strength)
        });
        let mut snapshot = Self {
            turn: now.field.turn,
            date: match R::clock(now.state) {
                Some(time) => Some(now.world.calendar.name_at(time)),
                None => now.world.calendar.name_of(now.field.turn.max(Turn::FIRST)),
            },
            events: now.event_statuses(),
            units: units.collect(),
            holders: now.field.holders.clone(),
            scores: score::scores(now.world, now.field),
            panels: Vec::new(),
            markers: Vec::new(),
        };
        R::show(now, &mut snapshot);
        for (side, listed) in now.world.sides.iter_enumerated() {
            let plans = plans_of(side, now.world, &now.field.intents, &snapshot.units);
            if !plans.is_empty() {
                let title = format!("Plans: {}", listed.name);
                snapshot.add_panel(title, Some(side), Content::Facts(plans));
            }
        }
        snapshot
    }

    pub(crate) fn add_panel(
        &mut self,
        title: impl Into<String>,
        secret_to: Option<SideIx>,
        content: Content,
    ) {
        let title = title.into();
        self.panels.push(Panel {
            title,
            secret_to,
            content,
        });
    }

    pub(crate) fn seen_by<R: Sequence>(side: SideIx, now: Now<'_, R>, printed: &World) -> Self {
        let mut snapshot = Self::of(now, printed);
        let is_open = |secret_to: Option<SideIx>| secret_to.is_none_or(|owner| owner == side);
        snapshot.events.clear();
        snapshot.panels.retain(|panel| is_open(panel.secret_to));
        snapshot.markers.retain(|marker| is_open(marker.secret_to));
        for (unit, shown) in snapshot.units.iter_mut_enumerated() {
            // A side knows what losses it has inflicted.
            if shown.presence != Presence::Lost && !R::Witness::sees(side, unit, now) {
                *shown = UnitSnapshot::off_map(shown.strength);
                shown.is_hidden = true;
            }
        }
        snapshot
    }
}

/// Each of a side's formations that is on the map, with all that its units are to do.
fn plans_of(
    side: SideIx,
    world: &World,
    intents: &List<UnitIx, Option<Intent>>,
    units: &List<UnitIx, UnitSnapshot>,
) -> Vec<(String, String)> {
    let formations = world
        .formations
        .iter()
        .filter(|formation| formation.side == side);
    let plans = formations.filter_map(|formation| {
        let mut distinct = Vec::new();
        for intent in formation
            .units
            .iter()
            .filter_map(|&unit| units[unit].at.and(intents[unit]))
        {
            distinct.extend((!distinct.contains(&intent)).then_some(intent));
        }
        let words = list(distinct.iter().map(|intent| intent.describe(side, world)));
        (!distinct.is_empty()).then(|| (formation.name.clone(), words))
    });
    plans.collect()
}

/// A unit at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitSnapshot {
    /// Where it is, if it is on the map.
    pub at: Option<Position>,
    /// Whether it is in play.
    pub presence: Presence,
    /// In a side's [`View`](crate::View), whether it is an enemy out of sight. It is then given as
    /// off the map, wherever it is, and with nothing but its strength.
    pub is_hidden: bool,
    /// Whether an event keeps it from acting.
    pub is_surprised: bool,
    /// The way that it faces, on a table.
    pub facing: Degrees,
    /// What is left of its strength.
    pub strength: u32,
    /// The figures on its counter, where play changes them.
    pub figures: Option<String>,
    /// A few characters for the corner of its counter, such as its time stamp.
    pub badge: Option<String>,
    /// The rule system's own values for it, under the keys that tests and JSON output use.
    pub values: Vec<(&'static str, serde_json::Value)>,
}

impl UnitSnapshot {
    fn off_map(strength: u32) -> Self {
        Self {
            at: None,
            presence: Presence::OffMap,
            is_hidden: false,
            is_surprised: false,
            facing: Degrees::default(),
            strength,
            figures: None,
            badge: None,
            values: Vec::new(),
        }
    }
    /// One of its [`values`](Self::values), if the rule system keeps that one for it.
    pub fn value(&self, key: &str) -> Option<&serde_json::Value> {
        let mut values = self.values.iter();
        values.find_map(|(name, value)| (*name == key).then_some(value))
    }
}

/// One part of a rule system's own state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Its heading.
    pub title: String,
    /// The only side that may see it, if it is a secret.
    pub secret_to: Option<SideIx>,
    /// What it shows.
    pub content: Content,
}

/// What a [`Panel`] shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Names with their values.
    Facts(Vec<(String, String)>),
    /// Column heads, and rows.
    Table(Vec<String>, Vec<Vec<String>>),
    /// Cards, each as its name and text.
    Cards(Vec<(String, String)>),
    /// Labelled boxes with chits in them.
    Track(Vec<(String, Vec<Chit>)>),
    /// A bar of which the first number of steps, out of the second, is used up.
    Bar(u32, u32),
    /// Spans on a time axis.
    #[non_exhaustive]
    Lanes {
        /// Labelled times along the axis, in minutes. The first and last are its ends.
        ticks: Vec<(f64, String)>,
        /// The present, in minutes.
        now: f64,
        /// The spans.
        lanes: Vec<Lane>,
    },
}

impl Content {
    pub(crate) fn table<const N: usize>(
        heads: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let rows = rows.into_iter().map(Vec::from);
        Self::Table(heads.map(str::to_owned).into(), rows.collect())
    }
}

/// One row of a [`Content::table`].
pub(crate) fn row<const N: usize>(cells: [&dyn Display; N]) -> [String; N] {
    cells.map(ToString::to_string)
}

/// A piece in a box of a track.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chit {
    /// What it stands for.
    pub label: String,
    /// Whose it is.
    pub side: SideIx,
    /// The offer that moves it to a box by its number from 1, when a decision has that.
    pub offer: OfferId,
}

/// A span on a time axis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lane {
    /// What it stands for.
    pub label: String,
    /// Its start, in minutes.
    pub from: f64,
    /// Its end, unless it is still going on.
    pub to: Option<f64>,
}

/// Something on the map that is not a unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// What it is.
    pub kind: MarkerKind,
    /// Where it is.
    pub at: Position,
    /// A name or number to show with it.
    pub label: String,
    /// Whose it is.
    pub side: Option<SideIx>,
    /// The only side that may see it, if it is a secret.
    pub secret_to: Option<SideIx>,
}

impl Marker {
    /// One that both sides may see.
    pub(crate) fn new(
        kind: MarkerKind,
        at: impl Into<Position>,
        label: impl Display,
        side: SideIx,
    ) -> Self {
        Self {
            kind,
            at: at.into(),
            label: label.to_string(),
            side: Some(side),
            secret_to: None,
        }
    }

    /// Makes it its side's secret.
    pub(crate) fn secret(mut self) -> Self {
        self.secret_to = self.side;
        self
    }
}

/// What a [`Marker`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkerKind {
    /// A general.
    General,
    /// A rider with an order.
    Courier,
    /// A hex's time stamp.
    Stamp,
    /// The target of a planned attack or an offensive.
    Target,
}
