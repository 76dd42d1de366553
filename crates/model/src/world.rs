//! The part of a linked scenario that every rule system shares.

use std::collections::BTreeSet;

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::board::{Crowd, Extent, Footprint};
use crate::gazetteer::Gazetteer;
use crate::roster::Namesakes;
use crate::{
    AnyBoard, Background, Base, Calendar, Color, Degrees, Echelon, EntryIx, EventIx, FormationIx,
    Geography, List, Listed, Objective, ObjectiveIx, Participation, Pattern, PlaceKind, Plan,
    PlanIx, Point, Position, ScenarioEvent, SideIx, Symbol, TerrainIx, Time, Turn, TypeIx, UnitIx,
    Victory,
};

/// Sides, forces, the board and victory, with every reference resolved.
///
/// Each list is in the order of its ids.
#[derive(Debug)]
#[non_exhaustive]
pub struct World {
    /// The scenario's name.
    pub title: String,
    /// What it is about.
    pub description: String,
    /// The designer's notes, in Markdown.
    pub notes: String,
    /// Who made it.
    pub authors: Vec<String>,
    /// The designer's own version label.
    pub version: Option<String>,
    /// The day of the battle.
    pub date: Option<String>,
    /// The day and time that each turn stands for.
    pub calendar: Calendar,
    /// The last turn.
    pub turns: Turn,
    /// The side that opens each turn. It names a side only if there is one.
    pub first: SideIx,
    /// The sides.
    pub sides: List<SideIx, Side>,
    /// Every terrain of the rules, on the map or not.
    pub terrain: List<TerrainIx, Terrain>,
    /// Every unit type of the rules, in use or not.
    pub types: List<TypeIx, UnitType>,
    /// The formations of all sides.
    pub formations: List<FormationIx, Formation>,
    /// The units of all sides.
    pub units: List<UnitIx, Unit>,
    /// The board.
    pub board: AnyBoard,
    /// An image behind the board.
    pub background: Option<Background>,
    /// Where on Earth the board is.
    pub geography: Option<Geography>,
    /// Names on the map.
    pub places: Vec<Place>,
    /// Named parts of the map.
    pub regions: Vec<Region>,
    /// Where arrivals come on.
    pub entries: List<EntryIx, Entry>,
    /// Where supply comes from.
    pub depots: Vec<Depot>,
    /// What the sides fight for.
    pub objectives: List<ObjectiveIx, Objective>,
    /// How the winner is found.
    pub victory: Victory,
    /// What happens in mid-game. Those that the rule system adds come last.
    pub events: List<EventIx, ScenarioEvent>,
    /// The order in which events are tested: each after those that it speaks of.
    pub event_order: Vec<EventIx>,
    /// What the designer tells the automatic commander to do.
    pub plans: List<PlanIx, Plan>,
    /// The variants that may be chosen when it is compiled.
    pub options: Vec<ScenarioOption>,
    /// More units on one spot than can be played with, if there are.
    pub crowd: Option<Crowd>,
    pub(crate) gazetteer: OnceLock<Gazetteer>,
    pub(crate) namesakes: OnceLock<Namesakes>,
}

impl World {
    /// The side called `id`.
    pub fn side_named(&self, id: &str) -> Option<SideIx> {
        self.sides.binary_search_by(|side| (*side.id).cmp(id)).ok()
    }

    /// The unit called `id`.
    pub fn unit_named(&self, id: &str) -> Option<UnitIx> {
        self.units.binary_search_by(|unit| (*unit.id).cmp(id)).ok()
    }

    /// The formation called `id`.
    pub fn formation_named(&self, id: &str) -> Option<FormationIx> {
        self.formations.binary_search_by(|f| (*f.id).cmp(id)).ok()
    }

    /// The event called `id`.
    pub fn event_named(&self, id: &str) -> Option<EventIx> {
        self.events.position(|event| event.id == id)
    }

    /// The side that plays after `side`, round and round. With two sides, its enemy.
    #[inline]
    pub fn side_after(&self, side: SideIx) -> SideIx {
        let next = usize::from(side) + 1;
        SideIx::from(if next < self.sides.len() { next } else { 0 })
    }

    /// A formation, its parent, and so on to the top.
    pub fn chain_of_command(&self, from: FormationIx) -> impl Iterator<Item = FormationIx> {
        std::iter::successors(Some(from), |&formation| self.formations[formation].parent)
    }

    /// Whether a formation is `top`, or somewhere below it.
    pub fn is_under(&self, formation: FormationIx, top: FormationIx) -> bool {
        self.chain_of_command(formation).any(|above| above == top)
    }

    /// The turn before which none of a formation's troops can be on the map.
    pub fn first_turn_of(&self, formation: FormationIx) -> Turn {
        let units = self.units_under(formation).into_iter();
        let turns = units.map(|unit| self.units[unit].arrives?.soonest(self));
        turns.min().flatten().unwrap_or(Turn::FIRST)
    }

    /// The units of a formation and of all formations below it, in the order of their ids.
    pub fn units_under(&self, formation: FormationIx) -> Vec<UnitIx> {
        let mut units = Vec::new();
        let mut waiting = vec![formation];
        while let Some(formation) = waiting.pop() {
            units.extend(&self.formations[formation].units);
            waiting.extend(&self.formations[formation].children);
        }
        units.sort_unstable();
        units
    }

    /// The regions that `side` may not enter in `turn`.
    #[inline]
    pub fn closed_regions(&self, side: SideIx, turn: Turn) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(move |region| {
            region.closed_to.contains(&side) && region.until_turn.is_none_or(|opens| turn < opens)
        })
    }

    /// The region that keeps `side` from `position` in `turn`.
    #[inline]
    pub fn closed_at(&self, position: Position, side: SideIx, turn: Turn) -> Option<&Region> {
        self.closed_regions(side, turn)
            .find(|region| region.extent.holds(position))
    }

    /// The regions that are closed to `side` in `turn` of every game, whatever events bring.
    pub fn surely_closed(&self, side: SideIx, turn: Turn) -> impl Iterator<Item = &Region> {
        self.closed_regions(side, turn).filter(move |region| {
            self.soonest(region.until_event)
                .is_none_or(|opens| turn < opens)
        })
    }

    /// The region that keeps `side` from `position` in `turn` of every game.
    pub fn surely_closed_at(
        &self,
        position: Position,
        side: SideIx,
        turn: Turn,
    ) -> Option<&Region> {
        self.surely_closed(side, turn)
            .find(|region| region.extent.holds(position))
    }

    /// The first turn in which an event could happen, if there is one and it ever could.
    pub fn soonest(&self, event: Option<EventIx>) -> Option<Turn> {
        self.events[event?].soonest.as_ref().ok().copied()
    }

    /// The terrain that is on the board, or that an event may lay there.
    pub fn terrain_in_play(&self) -> BTreeSet<TerrainIx> {
        let changes = self.events.iter().flat_map(|event| &event.changes);
        let laid = BTreeSet::from_iter(changes.filter_map(|change| change.value.as_str()));
        let all = self.terrain.iter_enumerated();
        let laid = all.filter_map(|(index, terrain)| laid.contains(&*terrain.id).then_some(index));
        laid.chain(self.board.terrain_in_use()).collect()
    }
}

/// A named variant of a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioOption {
    /// Its key in `scenario.options`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// What it supposes.
    pub description: String,
}

/// One of the opposing forces.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Side {
    /// Its key in `scenario.sides`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// The colour of its units.
    pub color: Color,
    /// What its player is told before the game, in Markdown.
    pub briefing: String,
    /// Its place in the files.
    pub listed: Listed,
    /// Its units, in the order of their ids.
    pub units: Vec<UnitIx>,
}

/// How a terrain lies on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TerrainKind {
    /// Ground that units move through: an area, a hex or a location.
    #[default]
    Area,
    /// An obstacle that units cross: a line on a table, or hexsides.
    Linear,
    /// Ground that no unit may enter.
    Blocking,
    /// A road or railway: a line on a table, or a path through hexes.
    Route,
}

impl TerrainKind {
    /// The word for it in `rules.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Linear => "linear",
            Self::Blocking => "blocking",
            Self::Route => "route",
        }
    }
}

/// A terrain's name and looks. Its effects are in the system's rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Terrain {
    /// Its key in `rules.terrain`.
    pub id: String,
    /// Its name, or else its id in words.
    pub name: String,
    /// How it lies on the board.
    pub kind: TerrainKind,
    /// Its colour on the map.
    pub color: Color,
    /// Its marks on the map.
    pub pattern: Pattern,
}

/// A unit type's name and looks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnitType {
    /// Its key in `rules.types`.
    pub id: String,
    /// Its name, or else its id in words.
    pub name: String,
    /// The type that gives it whatever it does not set.
    pub like: Option<TypeIx>,
    /// Its arm of service.
    pub symbol: Symbol,
    /// Its size mark.
    pub echelon: Option<Echelon>,
}

/// A node of the order of battle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Formation {
    /// Its key in `forces.formations`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// What stands for its name on its units' counters.
    pub label: Option<String>,
    /// Its own side, or that of the formation at the top of its tree.
    pub side: SideIx,
    /// The formation above it.
    pub parent: Option<FormationIx>,
    /// The formations directly below it.
    pub children: Vec<FormationIx>,
    /// The units directly in it.
    pub units: Vec<UnitIx>,
    /// Its commander's name.
    pub commander: Option<String>,
    /// Its size mark.
    pub echelon: Option<Echelon>,
    /// The colour of its units: its own, its parent's or its side's.
    pub color: Color,
    /// Its place in the files.
    pub listed: Listed,
}

impl Formation {
    /// Whether all that it holds is one other formation, so that the two have the same units.
    pub fn is_only_a_parent(&self) -> bool {
        self.units.is_empty() && self.children.len() == 1
    }

    /// Its name, with its commander's unless that is part of it: "Centre (Lord Astley)".
    pub fn title(&self) -> String {
        match &self.commander {
            Some(commander) if !self.name.contains(commander) => {
                format!("{} ({commander})", self.name)
            }
            _ => self.name.clone(),
        }
    }
}

/// A piece on the board, as it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit {
    /// Its key in `forces.units`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// A few letters for its counter, where the designer gave them.
    pub label: Option<String>,
    /// Its formation's side.
    pub side: SideIx,
    /// The formation that it is directly in.
    pub formation: FormationIx,
    /// Its type.
    pub unit_type: TypeIx,
    /// Its full strength, in the system's own measure. Victory counts losses in it.
    pub strength: u32,
    /// Where it starts.
    pub at: Option<Position>,
    /// The way that it faces at first.
    pub facing: Degrees,
    /// When and where it comes on, if it starts off the map.
    pub arrives: Option<Arrival>,
    /// The turn at whose start it is withdrawn.
    pub leaves: Option<Turn>,
    /// The time at which it is withdrawn, where turns are bounds.
    pub leaves_at: Option<Time>,
    /// The event at which it is withdrawn.
    pub leaves_on: Option<EventIx>,
    /// The formation whose `leaves` it goes by, unless it has its own.
    pub leaves_with: Option<FormationIx>,
    /// What its enemies earn for destroying it, besides the points for its strength.
    pub worth: f64,
    /// Its arm of service.
    pub symbol: Symbol,
    /// Its size mark.
    pub echelon: Option<Echelon>,
    /// The figures printed on its counter, such as `8-5-22`.
    pub figures: String,
    /// What it covers, on a table.
    pub base: Option<Base>,
    /// Whether it ever comes into play.
    pub participation: Participation,
    /// Its place in the files.
    pub listed: Listed,
}

impl Unit {
    /// What it covers at a point of a table, facing the way that it does at first.
    pub fn footprint(&self, at: Position) -> Option<Footprint> {
        let ahead = Point::toward(self.facing);
        Some(Footprint::new(self.base?, at.try_into().ok()?, ahead))
    }
}

/// When and where a unit comes on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Arrival {
    /// The turn, unless it waits for a time or an event.
    pub turn: Option<Turn>,
    /// The time, where turns are bounds.
    pub time: Option<Time>,
    /// The event that it waits for.
    pub event: Option<EventIx>,
    /// The place.
    pub at: Position,
    /// The formation whose arrival this is. Its units come on as near the place as there is room.
    pub with: Option<FormationIx>,
}

/// A name on the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// Its key in `map.places`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Where the name stands.
    pub at: Position,
    /// What it is.
    pub kind: PlaceKind,
}

/// A named place where arrivals come on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its key in `map.entries`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Where units appear.
    pub at: Position,
}

/// A place that a side's supply comes from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Depot {
    /// The side.
    pub side: SideIx,
    /// The place.
    pub at: Position,
}

/// A named part of the map, which may be closed to some sides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Region {
    /// Its key in `map.regions`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// What it covers.
    pub extent: Extent,
    /// The sides that may not enter.
    pub closed_to: Vec<SideIx>,
    /// The turn in which it opens to them, if ever.
    pub until_turn: Option<Turn>,
    /// The event that opens it to them, if that comes sooner.
    pub until_event: Option<EventIx>,
}
