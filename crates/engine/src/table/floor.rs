//! The bases on a table. They are solid: none comes to rest on another, or over the edge.

use sandtable_model::board::{Bounds, Footprint};
use sandtable_model::{List, Point, UnitIx, World};

use crate::nearby::Grid;
use crate::report::Report;

/// A base this near an edge of the table, for its depth, is at it.
const AT_THE_EDGE: f64 = 0.25;

/// So many bases are looked through sooner than more cells are found.
const BASES_A_CELL: f64 = Tray::ROOM as f64;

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
            Self::Base(unit) => format!("{} are in the way", world.unit_name(unit)),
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

/// An upright rectangle, rounded outward to whole steps. Its far edges are measured from the far
/// corner of the table, so that all four are compared the same way.
#[derive(Clone, Copy, Debug)]
struct Outline([i16; 4]);

impl Outline {
    /// It meets nothing.
    const NONE: Self = Self([i16::MAX; 4]);
    /// The steps across a table.
    const STEPS: i16 = i16::MAX - 1;

    /// `from` and `to` are opposite corners, and `scale` is the steps to the table's unit.
    #[inline]
    fn new(from: Point, to: Point, scale: f64) -> Self {
        let steps = |at: f64| ((at * scale) as i16).clamp(0, Self::STEPS);
        Self([
            steps(from.x),
            steps(from.y),
            Self::STEPS - steps(to.x),
            Self::STEPS - steps(to.y),
        ])
    }
}

/// The outlines of some bases, edge by edge, so that the processor compares many at once. Games on
/// a table spend much of their time on that.
#[derive(Clone, Debug)]
struct Tray {
    units: Vec<UnitIx>,
    edges: [[i16; Self::ROOM]; 4],
}

impl Tray {
    const ROOM: usize = u64::BITS as usize;

    fn empty() -> Self {
        Self {
            units: Vec::new(),
            edges: Outline::NONE.0.map(|edge| [edge; Self::ROOM]),
        }
    }

    fn write(&mut self, place: usize, outline: Outline) {
        for (edges, edge) in self.edges.iter_mut().zip(outline.0) {
            edges[place] = edge;
        }
    }

    fn add(&mut self, unit: UnitIx, outline: Outline) {
        self.write(self.units.len(), outline);
        self.units.push(unit);
    }

    fn remove(&mut self, unit: UnitIx) {
        if let Some(place) = self.units.iter().position(|&other| other == unit) {
            self.units.swap_remove(place);
            let last = self.units.len();
            self.write(
                place,
                Outline(self.edges.each_ref().map(|edges| edges[last])),
            );
            self.write(last, Outline::NONE);
        }
    }

    /// A bit for each of its units that meets an area, which is given from its greatest corner to its least.
    #[inline(never)]
    fn meeting(&self, Outline(area): Outline) -> u64 {
        /// Times this, eight bytes of 0 or 1 become the eight bits of the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let [a, b, c, d] = &self.edges;
        let mut meets = [0_u8; Self::ROOM];
        for at in 0..Self::ROOM {
            let is_met = (a[at] <= area[0]) & (b[at] <= area[1]) & (c[at] <= area[2]);
            meets[at] = u8::from(is_met & (d[at] <= area[3]));
        }
        meets.as_chunks().0.iter().rev().fold(0, |found, &eight| {
            found << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
        })
    }
}

/// Bases, indexed by where their centres are.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    size: Point,
    grid: Grid,
    /// For each square of the grid, the bases whose centres are in it.
    cells: Vec<Vec<Tray>>,
    /// The steps of an outline to the table's unit.
    scale: f64,
    bases: List<UnitIx, Option<Footprint>>,
    /// The furthest that any base reaches from its centre.
    reach: f64,
}

impl Floor {
    pub(crate) fn empty(world: &World) -> Self {
        let bases = world.units.iter().filter_map(|unit| unit.base);
        let diagonals = bases.map(|base| Point::new(base.width, base.depth).length());
        let (size, reach) = (world.board.size(), diagonals.fold(0.0, f64::max) / 2.0);
        let fair_share =
            size.x.max(size.y) * (BASES_A_CELL / (world.units.len() as f64 + 1.0)).sqrt();
        let grid = Grid::new(
            Bounds::around(&[Point::default(), size]),
            fair_share.max(4.0 * reach),
        );
        Self {
            size,
            grid,
            cells: vec![Vec::new(); grid.cells()],
            scale: f64::from(Outline::STEPS) / size.x.max(size.y),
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
        let (grid, old) = (self.grid, std::mem::replace(&mut self.bases[unit], base));
        if let Some(old) = old {
            let trays = &mut self.cells[grid.index(grid.cell(old.centre))];
            trays.iter_mut().for_each(|tray| tray.remove(unit));
        }
        if let Some(base) = base {
            let trays = &mut self.cells[grid.index(grid.cell(base.centre))];
            let place = trays.iter().position(|tray| tray.units.len() < Tray::ROOM);
            let place = place.unwrap_or_else(|| {
                trays.push(Tray::empty());
                trays.len() - 1
            });
            let Bounds { min, max } = base.bounds();
            trays[place].add(unit, Outline::new(min, max, self.scale));
        }
    }

    #[inline]
    pub(crate) fn base(&self, unit: UnitIx) -> Option<Footprint> {
        self.bases[unit]
    }

    /// The bases that one could meet as it moves by a step, and some more.
    #[inline]
    pub(crate) fn along(
        &self,
        base: Footprint,
        step: Point,
    ) -> impl Iterator<Item = (UnitIx, Footprint)> {
        let end = base.moved_to(base.centre + step);
        self.near(base.bounds().joined(end.bounds()))
    }

    /// Every base that lies partly in an area, and a few more that are close to it.
    #[inline]
    pub(crate) fn near(&self, area: Bounds) -> impl Iterator<Item = (UnitIx, Footprint)> {
        let reversed = Outline::new(area.max, area.min, self.scale);
        Near {
            floor: self,
            reversed,
            cells: self.grid.under(area.grown(self.reach)),
            trays: [].iter(),
            units: &[],
            found: 0,
        }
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

/// The search of [`Floor::near`].
struct Near<'a, Cells> {
    floor: &'a Floor,
    reversed: Outline,
    cells: Cells,
    trays: std::slice::Iter<'a, Tray>,
    /// Those of the tray in hand, and a bit for each that has yet to be given.
    units: &'a [UnitIx],
    found: u64,
}

impl<Cells: Iterator<Item = usize>> Iterator for Near<'_, Cells> {
    type Item = (UnitIx, Footprint);

    // As a call, it would copy each base to callers that want few of them.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.found == 0 {
            match self.trays.next() {
                Some(tray) => (self.units, self.found) = (&tray.units, tray.meeting(self.reversed)),
                None => self.trays = self.floor.cells[self.cells.next()?].iter(),
            }
        }
        let unit = self.units[self.found.trailing_zeros() as usize];
        self.found &= self.found - 1;
        Some((unit, self.floor.bases[unit]?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outlines_meet_when_their_rectangles_do() {
        let scale = f64::from(Outline::STEPS) / 240.0;
        // Some hang over the edges, and many touch.
        let rectangle = |n: u32| {
            let min = Point::new(f64::from(n * 37 % 26), f64::from(n * 53 % 20)) * 10.0
                - Point::new(10.0, 10.0);
            Bounds {
                min,
                max: min + Point::new(f64::from(2 + n % 7), f64::from(2 + n % 5)) * 10.0,
            }
        };
        let mut tray = Tray::empty();
        for n in 0..Tray::ROOM {
            let Bounds { min, max } = rectangle(n as u32);
            tray.add(n.into(), Outline::new(min, max, scale));
        }
        tray.remove(5.into());
        for area in (0..90).map(rectangle) {
            let found = tray.meeting(Outline::new(area.max, area.min, scale));
            for place in 0..Tray::ROOM {
                let unit = tray.units.get(place).map(|&unit| usize::from(unit) as u32);
                let meets = unit.is_some_and(|unit| rectangle(unit).meets(area));
                assert_eq!(found >> place & 1 == 1, meets, "{unit:?} {area:?}");
            }
        }
    }
}
