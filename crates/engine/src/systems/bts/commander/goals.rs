//! Where each unit is wanted: on guard, standing fast, or marching on a goal.

use std::collections::BTreeMap;

use sandtable_model::systems::bts::Mobility;
use sandtable_model::{Aim, FormationIx, Hex, Intent, List, ObjectiveIx, SideIx, Stance, UnitIx};

use super::march::horizon;
use super::supply::{LAST_PUSH, Supply};
use crate::plans::Missions;
use crate::systems::bts::Now;

/// An enemy this many hexes from an objective threatens it.
const THREAT_HEXES: u32 = 5;
/// The odds against it that an objective's guard accepts.
const SAFE_ODDS: f64 = 5.0;
/// The side of a [`District`].
const DISTRICT_HEXES: i32 = 32;

/// What a column marches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    Objective(ObjectiveIx),
    /// A place that is attacked, and one that is marched to for any other end.
    Place(Hex),
    Post(Hex, Stance),
    /// The nearest hex that has supply.
    Supply,
    /// Whichever objective that its side lacks is nearest.
    Nearest,
    Enemy,
}

impl Goal {
    pub(super) fn hexes(self, side: SideIx, supply: Option<&Supply>, now: Now<'_>) -> Vec<Hex> {
        let hex = |objective| hex_of(objective, now);
        match self {
            Self::Objective(objective) => hex(objective).into_iter().collect(),
            Self::Place(hex) | Self::Post(hex, _) => vec![hex],
            Self::Supply => supply.into_iter().flat_map(Supply::hexes).collect(),
            Self::Nearest => lacking(side, now).filter_map(hex).collect(),
            Self::Enemy => {
                let enemies = now.field.of_side(now.world, now.world.side_after(side));
                enemies.map(|(_, at)| at).collect()
            }
        }
    }

    /// What a unit marches on if it has no way to this: the next objective of its mission, then
    /// any, and then the enemy.
    pub(super) fn second_choice(self, unit: UnitIx, now: Now<'_>) -> Option<Self> {
        match self {
            Self::Objective(given_up) => {
                let mission = mission(now.world.units[unit].formation, now);
                let later = mission.rsplit(|&objective| objective == given_up).next()?;
                let next = first_lacking(later, now.side_of(unit), now);
                Some(next.map_or(Self::Nearest, Self::Objective))
            }
            Self::Place(_) | Self::Nearest => Some(Self::Enemy),
            Self::Post(..) | Self::Supply | Self::Enemy => None,
        }
    }

    /// Whether a column fights its way there.
    pub(super) fn is_attack(self) -> bool {
        !matches!(self, Self::Post(..))
    }
}

/// A square of the map, by its column and row.
type District = [i32; 2];

/// The units that share a goal and pay the same costs, so that one search guides them all. Those
/// whose goal is over the horizon march apart, district by district.
pub(super) type Columns = BTreeMap<(Goal, Mobility, Option<District>), Vec<UnitIx>>;

pub(super) fn hex_of(objective: ObjectiveIx, now: Now<'_>) -> Option<Hex> {
    now.world.objectives[objective].at.try_into().ok()
}

/// Whether an objective is still to be taken, and not out of bounds.
fn lacks(side: SideIx, objective: ObjectiveIx, now: Now<'_>) -> bool {
    now.field.holders[objective] != Some(side)
        && hex_of(objective, now).is_some_and(|hex| !now.is_closed(hex, side))
}

pub(super) fn lacking(side: SideIx, now: Now<'_>) -> impl Iterator<Item = ObjectiveIx> {
    let objectives = now.world.objectives.keys();
    objectives.filter(move |&objective| lacks(side, objective, now))
}

/// The units that stay on objectives. A plan of the designer's leaves none but at its own place.
pub(super) fn guards<'a>(
    side: SideIx,
    missions: &'a Missions,
    now: Now<'a>,
) -> impl Iterator<Item = UnitIx> {
    let holds_all = lacking(side, now).next().is_none();
    let may_stay = move |&unit: &UnitIx| {
        let place = now.field.intents[unit].and_then(|intent| intent.place(now.world));
        !missions.is_written_for(unit, now.world) || place == now.place_of(unit).map(Into::into)
    };
    (now.world.objectives.keys())
        .filter_map(move |objective| hex_of(objective, now))
        .filter(move |&hex| now.occupier(hex) == Some(side))
        .flat_map(move |hex| guard(hex, usize::from(holds_all), side, now))
        .filter(may_stay)
}

/// At `least` so many of the units in a hex, and enough to face the enemies near it. Those that are
/// least missed in an attack stay first.
fn guard(hex: Hex, least: usize, side: SideIx, now: Now<'_>) -> Vec<UnitIx> {
    let stats = &now.scenario.stats;
    let near = now.enemies_within(hex, THREAT_HEXES, side);
    let enemies = near.flat_map(|hex| now.stack(hex));
    let threat: f64 = enemies
        .map(|enemy| now.worth(enemy, stats[enemy].attack))
        .sum();
    let punch = |&unit: &UnitIx| {
        let stats = &stats[unit];
        now.worth(unit, stats.attack + stats.bombard - stats.defense)
    };
    let mut units: Vec<UnitIx> = now.stack(hex).collect();
    units.sort_by(|a, b| punch(a).total_cmp(&punch(b)));
    let is_enough =
        |&size: &usize| now.defence(units[..size].iter().copied()) * SAFE_ODDS >= threat;
    let size = (least..units.len()).find(is_enough);
    units.truncate(size.unwrap_or(units.len()));
    units
}

/// The objectives of a formation's commander, or of the nearest above him who has any.
fn mission(formation: FormationIx, now: Now<'_>) -> &[ObjectiveIx] {
    let chain = now.world.chain_of_command(formation);
    let mut missions = chain.map(|formation| &now.rules().missions[formation][..]);
    missions.find(|mission| !mission.is_empty()).unwrap_or(&[])
}

fn first_lacking(objectives: &[ObjectiveIx], side: SideIx, now: Now<'_>) -> Option<ObjectiveIx> {
    objectives
        .iter()
        .copied()
        .find(|&objective| lacks(side, objective, now))
}

/// A formation attacks the first of its commander's objectives that is lacking, and stands fast
/// while it holds them all or waits for them to open.
pub(crate) fn standing_orders(formation: FormationIx, now: Now<'_>) -> Option<Intent> {
    let (world, mission) = (now.world, mission(formation, now));
    let side = world.formations[formation].side;
    let never_opens = |&objective: &ObjectiveIx| {
        (world.surely_closed_at(world.objectives[objective].at, side, world.turns)).is_some()
    };
    (!mission.iter().all(never_opens)).then(|| match first_lacking(mission, side, now) {
        Some(objective) => Intent::new(Stance::Attack, Aim::Objective(objective)),
        None => Intent::new(Stance::Defend, None),
    })
}

/// What a unit marches on, unless it stays where it is. An attack that has taken its place is a defence.
fn goal(
    (unit, at): (UnitIx, Hex),
    intent: Intent,
    missions: &Missions,
    supply: Option<&Supply>,
    now: Now<'_>,
) -> Option<Goal> {
    let place: Option<Hex> = intent.place(now.world).and_then(|at| at.try_into().ok());
    let side = now.side_of(unit);
    let is_attack = intent.stance == Stance::Attack;
    let holds_its_place = || match place {
        Some(place)
            if is_attack || intent.stance == Stance::Defend && now.occupier(place).is_none() =>
        {
            now.board().layout.distance(at, place) <= LAST_PUSH
        }
        Some(place) => at == place,
        None => intent.stance == Stance::Defend && missions.is_written_for(unit, now.world),
    };
    // To turn back from a stretch that no supply gets to would be never to cross it.
    let is_crossing =
        || (place.is_some() || is_attack) && supply.is_some_and(|supply| supply.is_beyond(at, now));
    Some(match (intent.stance, intent.aim) {
        (Stance::Attack | Stance::Defend | Stance::Delay, _)
            if !now.is_supplied(unit) && !holds_its_place() && !is_crossing() =>
        {
            Goal::Supply
        }
        (Stance::Attack, None) => Goal::Enemy,
        (Stance::Attack, Some(Aim::Objective(objective)))
            if now.field.holders[objective] != Some(side) =>
        {
            Goal::Objective(objective)
        }
        (Stance::Attack, Some(Aim::At(_))) if now.occupier(place?) != Some(side) => {
            Goal::Place(place?)
        }
        (Stance::Attack, _) => Goal::Post(place?, Stance::Defend),
        (stance, _) => Goal::Post(place?, stance),
    })
}

pub(super) fn columns(
    missions: &Missions,
    is_free: &List<UnitIx, bool>,
    supply: Option<&Supply>,
    now: Now<'_>,
) -> Columns {
    let mut columns = Columns::new();
    for mission in &missions.list {
        let place: Option<Hex> = mission.place.and_then(|at| at.try_into().ok());
        for &unit in mission
            .units
            .iter()
            .filter(|&&unit| is_free[unit] && now.remaining(unit).0 > 0)
        {
            let Some(at) = now.place_of(unit) else {
                continue;
            };
            let Some(goal) = goal((unit, at), mission.intent, missions, supply, now) else {
                continue;
            };
            let (stats, layout) = (now.stats(unit), now.board().layout);
            let is_far =
                place.is_some_and(|hex| layout.distance(at, hex) > horizon(stats.allowance));
            let district = is_far.then(|| [at.column, at.row].map(|index| index / DISTRICT_HEXES));
            columns
                .entry((goal, stats.mobility(), district))
                .or_default()
                .push(unit);
        }
    }
    columns
}
