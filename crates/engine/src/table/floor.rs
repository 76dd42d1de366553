//! The bases on a table. They are solid: none comes to rest on another, or over the edge.

use sandtable_model::board::{Bounds, Footprint};
use sandtable_model::{List, Point, UnitIx, World};

use crate::nearby::Grid;
use crate::report::Report;
use crate::stacks::Stacks;

/// A base this near an edge of the table, for its depth, is at it.
const AT_THE_EDGE: f64 = 0.25;

/// What keeps a base from a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Edge,
    Base(UnitIx),
}

impl Obstacle {
    /// It as a clause of a sentence.
    pub(crate) fn describe(self, world: &World) -> String {
        match self {
            Self::Edge => "the table's edge leaves no room".to_owned(),
            Self::Base(unit) => format!("{} are in the way", world.units[unit].name),
        }
    }
}

impl Report<'_> {
    pub(crate) fn blocked_by(&mut self, obstacle: Obstacle) -> &mut Self {
        match obstacle {
            Obstacle::Edge => self.with("at_edge", true),
            Obstacle::Base(unit) => self.role("blocked_by", unit),
        }
    }
}

/// Bases, indexed by where their centres are.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    size: Point,
    grid: Grid,
    cells: Stacks<()>,
    bases: List<UnitIx, Option<Footprint>>,
    /// The furthest that any base reaches from its centre.
    reach: f64,
}

impl Floor {
    pub(crate) fn empty(world: &World) -> Self {
        let bases = world.units.iter().filter_map(|unit| unit.base);
        let diagonals = bases.map(|base| Point::new(base.width, base.depth).length());
        let (size, reach) = (world.board.size(), diagonals.fold(0.0, f64::max) / 2.0);
        let fair_share = size.x.max(size.y) / (4.0 * world.units.len() as f64 + 1.0).sqrt();
        let grid = Grid::new(
            Bounds::around(&[Point::default(), size]),
            fair_share.max(4.0 * reach),
        );
        Self {
            size,
            grid,
            cells: Stacks::new(grid.cells(), world),
            bases: vec![None; world.units.len()].into(),
            reach,
        }
    }

    /// With the units as they start.
    pub(crate) fn new(world: &World) -> Self {
        let mut floor = Self::empty(world);
        for (unit, listed) in world.units.iter_enumerated() {
            floor.set(unit, listed.at.and_then(|at| listed.footprint(at)));
        }
        floor
    }

    /// Puts a unit's base down, or lifts it off.
    pub(crate) fn set(&mut self, unit: UnitIx, base: Option<Footprint>) {
        self.cells.lift(unit);
        let cell = base.map(|base| self.grid.index(self.grid.cell(base.centre)));
        self.cells.put(unit, (), cell, |_| false);
        self.bases[unit] = base;
    }

    #[inline]
    pub(crate) fn base(&self, unit: UnitIx) -> Option<Footprint> {
        self.bases[unit]
    }

    /// Every base that lies partly in an area, and a few more that are close to it.
    #[inline]
    pub(crate) fn near(&self, area: Bounds) -> impl Iterator<Item = (UnitIx, Footprint)> {
        let area = area.grown(self.reach);
        let (mut cells, mut in_cell) = (self.grid.under(area), self.cells.units(None));
        std::iter::from_fn(move || {
            loop {
                match in_cell.next() {
                    Some(unit) => match self.bases[unit] {
                        Some(base) if area.meets(base.centre.into()) => return Some((unit, base)),
                        _ => {}
                    },
                    None => in_cell = self.cells.units(Some(cells.next()?)),
                }
            }
        })
    }

    /// All that keeps a unit from standing so.
    #[inline]
    pub(crate) fn obstacles(
        &self,
        unit: UnitIx,
        base: Footprint,
    ) -> impl Iterator<Item = Obstacle> {
        let under = (self.near(base.bounds()))
            .filter(move |&(other, there)| other != unit && base.overlaps(there));
        let edge = base.overhangs(self.size).then_some(Obstacle::Edge);
        edge.into_iter()
            .chain(under.map(|(other, _)| Obstacle::Base(other)))
    }

    #[inline]
    pub(crate) fn has_room(&self, unit: UnitIx, base: Footprint) -> bool {
        self.obstacles(unit, base).next().is_none()
    }

    /// The nearest place to `base` that has room and is `allowed`, at most a few bases away. Of
    /// places equally near, it is the one that lies most toward `preferred`.
    pub(crate) fn room_near(
        &self,
        unit: UnitIx,
        base: Footprint,
        preferred: Point,
        allowed: impl Fn(Point) -> bool,
    ) -> Option<Footprint> {
        const RINGS: u32 = 48;
        let side = preferred.right();
        let ways = [
            preferred,
            (preferred + side) * std::f64::consts::FRAC_1_SQRT_2,
            (preferred - side) * std::f64::consts::FRAC_1_SQRT_2,
            side,
            side * -1.0,
            preferred * -1.0,
        ];
        let (first, step) = (
            base.fitted(self.size),
            (base.half_depth + base.half_width) / 8.0,
        );
        let rings = (1..=RINGS).flat_map(|ring| ways.map(|way| way * (step * f64::from(ring))));
        let places = rings.map(|offset| first.moved_to((first.centre + offset).rounded(0.1)));
        let mut places = [first].into_iter().chain(places);
        places.find(|&place| self.has_room(unit, place) && allowed(place.centre))
    }

    /// Whether a unit could step off the table from where it stands.
    pub(crate) fn is_at_edge(&self, unit: UnitIx) -> bool {
        let Some(base) = self.base(unit) else {
            return false;
        };
        let Bounds { min, max } = base.bounds().grown(2.0 * base.half_depth * AT_THE_EDGE);
        min.x.min(min.y) <= 0.0 || max.x >= self.size.x || max.y >= self.size.y
    }
}
