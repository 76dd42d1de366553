//! What each unit knows of where it is: its motion, its ground and the enemies in sight.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::board::{Bounds, Shape};
use sandtable_model::systems::vlb::{Modifier, Seconds, Stats, Time, Vlb};
use sandtable_model::{Linked, List, Percent, Point, SideIx, UnitIx};

use super::agenda::{Due, Stamp};
use super::pairs::Pair;
use super::sight::is_within;
use super::track::Motion;
use super::{Battle, Play};
use crate::nearby::{Cell, Grid};

/// A vast table gets larger cells, not more of them.
const MOST_CELLS_A_SIDE: f64 = 128.0;
/// Smaller cells would wake a moving unit more often than they save work.
const LEAST_CELL_YARDS: f64 = 500.0;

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
    /// When they came in sight of each other.
    pub(super) since: Time,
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
    /// Each motion that it has had on the table, with when that began.
    past: Vec<(Time, Motion)>,
    pub(super) stamp: Stamp,
    pub(super) ground: Ground,
    /// In the order of the ids.
    pub(super) foes: Vec<Foe>,
}

impl Lookout {
    pub(super) fn is_on_table(&self) -> bool {
        self.cell.is_some()
    }

    /// Where it was some time before `now`, or else where it came on.
    pub(super) fn was_at(&self, now: Time, ago: Seconds) -> Option<Point> {
        let later = self.past.partition_point(|&(began, _)| began + ago <= now);
        let &(began, motion) = self.past.get(later.saturating_sub(1))?;
        Some(motion.at(began + Seconds((now - began).0.saturating_sub(ago.0))))
    }

    pub(super) fn engaged(&self) -> impl Iterator<Item = &Foe> {
        self.foes.iter().filter(|foe| foe.engagement.is_some())
    }

    pub(super) fn is_engaged(&self) -> bool {
        self.engaged().next().is_some()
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
            past: Vec::new(),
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

    /// Lays the grid out again for new rules. Every unit must then be relocated.
    pub(super) fn survey(&mut self, scenario: &Linked<Vlb>) {
        self.sectors = Sectors::new(scenario);
        self.lookouts
            .iter_mut()
            .for_each(|lookout| lookout.cell = None);
    }

    fn ground(&self, cell: Cell, at: Point, scenario: &Linked<Vlb>) -> Ground {
        let mut ground = Ground::default();
        let areas = self.sectors.areas_near(cell).iter();
        for &(index, _) in areas.filter(|(_, bounds)| bounds.meets(at.into())) {
            let feature = &scenario.board.features[index];
            let effects = &scenario.rules.terrain[feature.terrain];
            if !feature.holds(at) {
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
    pub(super) fn relocate(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let (troops, side) = (&play.state().troops[unit], play.world.units[unit].side);
        let (watch, now) = (&mut self.watch, self.clock);
        let motion = troops.motion(now);
        let at = motion.at(now);
        let grid = watch.sectors.grid;
        let cell = play.field().units[unit].at.map(|_| grid.cell(at));
        let underfoot = troops.track().map_or(at, |track| track.underfoot(now));
        let ground = cell.map(|_| watch.ground(grid.cell(underfoot), underfoot, play.scenario));
        let ground = ground.unwrap_or_default();

        let lookout = &mut watch.lookouts[unit];
        if lookout.cell != cell {
            if let Some(old) = lookout.cell {
                let units = watch.sectors.units_mut(old, side);
                units.retain(|&other| other != unit);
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
        lookout.past.push((now, motion));
        lookout.stamp = lookout.stamp.wrapping_add(1);

        if let Some(cell) = cell {
            let enemies = watch.sectors.units_near(cell, play.world.side_after(side));
            enemies.for_each(&mut look_at);
            let in_cell = grid.seconds_in_cell(at, motion.velocity);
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

#[derive(Clone, Debug, Default)]
struct Contents {
    /// Each side's units.
    units: [Vec<UnitIx>; 2],
    /// The areas in or next to the cell, by their places among the table's features.
    areas: Vec<(usize, Bounds)>,
    /// The same for all that blocks sight.
    screens: Vec<(usize, Bounds)>,
}

/// A coarse grid, so that a unit is compared only with the enemies and terrain near it.
///
/// A cell is as wide as the longest distance at which anything matters. So all that matters to a
/// unit is in its own cell or the eight round it.
#[derive(Clone, Debug)]
struct Sectors {
    grid: Grid,
    cells: Vec<Contents>,
}

impl Sectors {
    fn new(scenario: &Linked<Vlb>) -> Self {
        let (rules, size) = (&scenario.rules, scenario.board.size);
        // Nothing is fired on unseen, so ranges play no part. The extra yard covers rounding.
        let reach = rules.sight.0.max(rules.parting_distance().0) + 1.0;
        let least = LEAST_CELL_YARDS.max(size.x.max(size.y) / MOST_CELLS_A_SIDE);
        let grid = Grid::new(Bounds::around(&[Point::default(), size]), reach.max(least));
        let mut cells = vec![Contents::default(); grid.cells()];
        for (index, feature) in scenario.board.features.iter().enumerate() {
            let bounds = feature.bounds();
            for cell in grid.around(grid.cell(bounds.min), grid.cell(bounds.max)) {
                let Contents { areas, screens, .. } = &mut cells[cell];
                areas.extend(feature.area().map(|_| (index, bounds)));
                screens.extend(
                    rules.terrain[feature.terrain]
                        .blocks_sight
                        .then_some((index, bounds)),
                );
            }
        }
        Self { grid, cells }
    }

    fn units_mut(&mut self, cell: Cell, side: SideIx) -> &mut Vec<UnitIx> {
        &mut self.cells[self.grid.index(cell)].units[usize::from(side)]
    }

    fn units_near(&self, cell: Cell, side: SideIx) -> impl Iterator<Item = UnitIx> {
        let cells = self.grid.around(cell, cell);
        cells.flat_map(move |cell| self.cells[cell].units[usize::from(side)].iter().copied())
    }

    fn areas_near(&self, cell: Cell) -> &[(usize, Bounds)] {
        &self.cells[self.grid.index(cell)].areas
    }

    fn screens_near(&self, cell: Cell) -> &[(usize, Bounds)] {
        &self.cells[self.grid.index(cell)].screens
    }
}
