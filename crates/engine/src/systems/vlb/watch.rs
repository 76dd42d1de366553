//! What each unit knows of where it is: its motion, its ground and the enemies in sight.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::board::{Bounds, Shape};
use sandtable_model::systems::vlb::{Modifier, Seconds, Stats, Vlb};
use sandtable_model::{Linked, List, Percent, Point, UnitIx};

use super::agenda::{Due, Stamp};
use super::pairs::Pair;
use super::sectors::Sectors;
use super::sight::is_within;
use super::track::Motion;
use super::{Battle, Play};
use crate::nearby::Cell;

/// How well a unit can fire on an enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Band {
    Close,
    Long,
    #[default]
    Beyond,
}

impl Band {
    pub(super) fn of(stats: &Stats, distance: f64) -> Self {
        if stats.fire == 0.0 || !is_within(distance, stats.range.0) {
            Self::Beyond
        } else if is_within(distance, stats.close_range.0) {
            Self::Close
        } else {
            Self::Long
        }
    }
}

/// An enemy in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Foe {
    pub(super) unit: UnitIx,
    pub(super) band: Band,
    /// How well it can fire back.
    pub(super) return_band: Band,
    /// Their engagement, from their morale test until they part.
    pub(super) engagement: Option<usize>,
    /// Whether they have come to blows in it.
    pub(super) has_closed: bool,
}

/// What the areas under a unit do for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ground {
    /// The best cover, apart from buildings.
    pub(super) cover: Percent,
    /// The sum of their modifiers, apart from buildings.
    pub(super) morale: Modifier,
    /// The built-up area, by its place among the table's features.
    pub(super) built_up: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Lookout {
    /// `None` while the unit is off the table.
    pub(super) cell: Option<Cell>,
    pub(super) motion: Motion,
    pub(super) stamp: Stamp,
    pub(super) ground: Ground,
    /// In the order of the ids.
    pub(super) foes: Vec<Foe>,
}

impl Lookout {
    pub(super) fn is_on_table(&self) -> bool {
        self.cell.is_some()
    }

    pub(super) fn engaged(&self) -> impl Iterator<Item = &Foe> {
        self.foes.iter().filter(|foe| foe.engagement.is_some())
    }

    pub(super) fn foe(&self, unit: UnitIx) -> Option<Foe> {
        let place = self.foes.binary_search_by_key(&unit, |foe| foe.unit);
        place.ok().map(|place| self.foes[place])
    }

    /// Stores how an enemy stands, and gives how it stood.
    pub(super) fn set_foe(&mut self, unit: UnitIx, foe: Option<Foe>) -> Option<Foe> {
        match (self.foes.binary_search_by_key(&unit, |foe| foe.unit), foe) {
            (Ok(place), Some(foe)) => return Some(std::mem::replace(&mut self.foes[place], foe)),
            (Ok(place), None) => return Some(self.foes.remove(place)),
            (Err(place), Some(foe)) => self.foes.insert(place, foe),
            (Err(_), None) => {}
        }
        None
    }
}

/// All of it follows from the units' tracks, but for which pairs are engaged.
#[derive(Clone, Debug)]
pub(super) struct Watch {
    sectors: Sectors,
    pub(super) lookouts: List<UnitIx, Lookout>,
    /// The units of both sides in each built-up area.
    pub(super) occupants: BTreeMap<usize, BTreeSet<UnitIx>>,
}

impl Watch {
    pub(super) fn new(scenario: &Linked<Vlb>) -> Self {
        let absent = Lookout {
            cell: None,
            motion: Motion::rest(Point::default()),
            stamp: 0,
            ground: Ground::default(),
            foes: Vec::new(),
        };
        Self {
            sectors: Sectors::new(scenario),
            lookouts: vec![absent; scenario.world.units.len()].into(),
            occupants: BTreeMap::new(),
        }
    }

    fn ground(&self, cell: Cell, at: Point, scenario: &Linked<Vlb>) -> Ground {
        let mut ground = Ground::default();
        let areas = self.sectors.areas_near(cell).iter();
        for &(index, _) in areas.filter(|(_, bounds)| bounds.meets(at.into())) {
            let feature = &scenario.board.features[index];
            let effects = &scenario.rules.terrain[feature.terrain];
            if !feature.area().is_some_and(|area| area.holds(at)) {
                continue;
            }
            if effects.garrison.is_some() {
                ground.built_up.get_or_insert(index);
            } else {
                ground.cover = ground.cover.max(effects.cover);
                ground.morale.0 += effects.morale.0;
            }
        }
        ground
    }

    /// What blocks sight near a cell and within `area`.
    pub(super) fn screens<'a>(
        &'a self,
        cell: Cell,
        area: Bounds,
        scenario: &'a Linked<Vlb>,
    ) -> impl Iterator<Item = (&'a Shape, Bounds)> {
        let screens = self.sectors.screens_near(cell).iter();
        let screens = screens.filter(move |(_, bounds)| bounds.meets(area));
        screens.map(|&(index, bounds)| (&scenario.board.features[index].shape, bounds))
    }
}

impl Battle {
    /// Takes note that a unit has come, gone or changed its motion, which voids its forecasts.
    pub(super) fn relocate(&mut self, unit: UnitIx, play: &Play<'_>) {
        let (troops, side) = (&play.state().troops[unit], play.world.units[unit].side);
        let (watch, now) = (&mut self.watch, self.clock);
        let motion = troops.motion(now);
        let at = motion.at(now);
        let cell = play.field().units[unit]
            .at
            .map(|_| watch.sectors.grid.cell(at));
        let underfoot = troops.track().map_or(at, |track| track.underfoot(now));
        let ground = cell
            .map(|_| watch.ground(watch.sectors.grid.cell(underfoot), underfoot, play.scenario));
        let ground = ground.unwrap_or_default();

        let lookout = &mut watch.lookouts[unit];
        if lookout.cell != cell {
            if let Some(old) = lookout.cell {
                watch
                    .sectors
                    .units_mut(old, side)
                    .retain(|&other| other != unit);
            }
            if let Some(new) = cell {
                watch.sectors.units_mut(new, side).push(unit);
            }
        }
        if let Some(old) = lookout.ground.built_up {
            watch.occupants.entry(old).or_default().remove(&unit);
            self.pending.buildings.push(old);
        }
        let pairs = &mut self.pending.pairs;
        let mut look_at = |enemy: UnitIx| pairs.push(Pair::of([unit, enemy]));
        if let Some(new) = ground.built_up {
            let occupants = watch.occupants.entry(new).or_default();
            occupants.insert(unit);
            let enemies = occupants
                .iter()
                .filter(|&&other| play.world.units[other].side != side);
            enemies.copied().for_each(&mut look_at);
            self.pending.buildings.push(new);
        }
        if lookout.ground.cover != ground.cover {
            self.pending.exposed.push(unit);
        }
        (lookout.cell, lookout.motion, lookout.ground) = (cell, motion, ground);
        lookout.stamp = lookout.stamp.wrapping_add(1);

        if let Some(cell) = cell {
            let enemies = watch.sectors.units_near(cell, play.world.side_after(side));
            enemies.for_each(&mut look_at);
            let in_cell = watch.sectors.grid.seconds_in_cell(at, motion.velocity);
            let next = (now + Seconds::covering(in_cell).max(Seconds(1))).min(motion.until);
            self.agenda.add(next, Due::Waypoint(unit, lookout.stamp));
        }
        // A foe that is still in a neighbouring cell has been listed already.
        let is_listed = |foe: &UnitIx| {
            cell.zip(watch.lookouts[*foe].cell)
                .is_some_and(|(a, b)| a.borders(b))
        };
        let foes = watch.lookouts[unit].foes.iter().map(|foe| foe.unit);
        foes.filter(|foe| !is_listed(foe)).for_each(look_at);
    }
}
