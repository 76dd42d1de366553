//! Bases on the table: when they touch, and what lies to their front.
//!
//! A base is its *front line*, a segment through its centre across its facing, thickened all round
//! by half its depth. That is its rectangle with the ends rounded.

use std::collections::BTreeMap;

use sandtable_model::board::Segment;
use sandtable_model::systems::ecw::Stats;
use sandtable_model::{Degrees, Point, SideIx, UnitIx};

use super::Now;
use crate::nearby::Nearby;

/// Bases this near are in contact.
const TOUCHING: f64 = 0.01;
/// What rounding may take from a gap.
const SLACK: f64 = 1e-9;

/// The angle that counts as a unit's front, as the cosine of half of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrontArc(f64);

impl FrontArc {
    pub(super) fn new(arc: Degrees) -> Self {
        Self(libm::cos((arc.0 / 2.0).to_radians()))
    }
}

/// A unit's base where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Base {
    pub(super) centre: Point,
    /// A step of length 1 to its front.
    pub(super) ahead: Point,
    pub(super) half_width: f64,
    pub(super) half_depth: f64,
}

impl Base {
    pub(super) fn new(stats: &Stats, centre: Point, ahead: Point) -> Self {
        Self {
            centre,
            ahead,
            half_width: stats.width.0 / 2.0,
            half_depth: stats.depth.0 / 2.0,
        }
    }

    #[inline]
    pub(super) fn of(unit: UnitIx, now: Now<'_>) -> Option<Self> {
        let (stats, at) = (now.stats(unit), now.place_of(unit)?);
        Some(Self::new(stats, at, now.state.ahead[unit]))
    }

    /// The step from its centre to the right end of its front line.
    fn half_line(self) -> Point {
        // The rounded ends make up the rest of the width.
        self.ahead.right() * (self.half_width - self.half_depth).max(0.0)
    }

    fn line(self) -> Segment {
        Segment(
            self.centre - self.half_line(),
            self.centre + self.half_line(),
        )
    }

    /// The furthest that any part of it is from its centre.
    pub(super) fn radius(self) -> f64 {
        self.half_width.max(self.half_depth)
    }

    /// The open ground between two bases, which is below 0 where they overlap.
    pub(super) fn gap(self, other: Self) -> f64 {
        self.line().distance(other.line()) - self.half_depth - other.half_depth
    }

    /// The gap as it is measured along one axis. The true gap is no less, and costs far more to find.
    #[inline]
    fn gap_along(self, other: Self, axis: Point) -> f64 {
        let extent = |base: Self| base.half_line().dot(axis).abs() + base.half_depth;
        (other.centre - self.centre).dot(axis).abs() - extent(self) - extent(other) - SLACK
    }

    /// Whether the gap between two bases is at most `limit`.
    #[inline]
    pub(super) fn is_within(self, other: Self, limit: f64) -> bool {
        self.gap_along(other, self.ahead) <= limit
            && self.gap_along(other, self.ahead.right()) <= limit
            && self.gap(other) <= limit
    }

    #[inline]
    pub(super) fn touches(self, other: Self) -> bool {
        self.is_within(other, TOUCHING)
    }

    /// Whether a point is within an arc that opens forward from the whole width of the base.
    pub(super) fn faces(self, point: Point, FrontArc(least): FrontArc) -> bool {
        let half = self.ahead.right() * self.half_width;
        let from_front = point - Segment(self.centre - half, self.centre + half).nearest(point);
        from_front
            .direction()
            .is_none_or(|toward| toward.dot(self.ahead) >= least - 1e-9)
    }

    /// How far it can go along `direction`, at most `distance`, before it touches `other`.
    ///
    /// The gap is convex in the distance gone, so following its slope never overshoots, and once
    /// it stops closing it never will.
    fn run_to(self, other: Self, direction: Point, distance: f64) -> Option<f64> {
        const MOST_STEPS: usize = 32;
        let mut gone = 0.0;
        for _ in 0..MOST_STEPS {
            let centre = self.centre + direction * gone;
            let step = Self { centre, ..self }.line().step_to(other.line());
            let toward = step.direction().or((other.centre - centre).direction())?;
            let closing = toward.dot(direction);
            let gap = step.length() - self.half_depth - other.half_depth;
            if closing <= 1e-9 {
                return None;
            }
            if gap <= TOUCHING / 10.0 {
                break;
            }
            gone += gap / closing;
            if gone > distance {
                return None;
            }
        }
        Some(gone)
    }
}

/// The bases of one side's enemies, as they stood when this was made.
#[derive(Clone, Debug)]
pub(crate) struct Enemies {
    bases: Vec<(UnitIx, Base)>,
    /// Their indices, by their centres.
    centres: Nearby<usize>,
    largest_radius: f64,
}

impl Enemies {
    pub(super) fn of(side: SideIx, now: Now<'_>) -> Self {
        let units = now.field.on_map().map(|(unit, _)| unit);
        let enemies = units.filter(|&unit| now.side_of(unit) != side);
        let mut bases =
            Vec::with_capacity(now.world.units.len() - now.world.sides[side].units.len());
        bases.extend(enemies.filter_map(|unit| Some((unit, Base::of(unit, now)?))));
        let radii = bases.iter().map(|(_, base)| base.radius());
        Self {
            largest_radius: radii.fold(0.0, f64::max),
            centres: Nearby::new(bases.iter().map(|(_, base)| base.centre).enumerate()),
            bases,
        }
    }

    /// Those that may be within `reach` of a base, and no others but a few.
    #[inline]
    pub(super) fn near(&self, base: Base, reach: f64) -> impl Iterator<Item = (UnitIx, Base)> {
        let radius = reach + base.radius() + self.largest_radius + TOUCHING;
        let near = self.centres.within(base.centre, radius);
        near.map(|(index, _)| self.bases[index])
    }

    pub(super) fn centres(&self) -> impl Iterator<Item = Point> {
        self.centres.points()
    }

    pub(super) fn nearest(&self, point: Point) -> Option<(UnitIx, Base)> {
        Some(self.bases[self.centres.nearest(point)?.0])
    }

    /// Of those that touch a base, the one whose centre is nearest.
    pub(super) fn in_contact(&self, base: Base) -> Option<(UnitIx, Base)> {
        let distance = |(_, enemy): &(UnitIx, Base)| enemy.centre.distance(base.centre);
        self.near(base, 0.0)
            .filter(|&(_, enemy)| base.touches(enemy))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.0.cmp(&b.0)))
    }

    /// The first that a base meets in going `distance` along `direction`, and how far it gets.
    pub(super) fn first_met(
        &self,
        base: Base,
        direction: Point,
        distance: f64,
    ) -> Option<(UnitIx, f64)> {
        let may_meet = |&(_, enemy): &(UnitIx, Base)| {
            base.gap_along(enemy, direction.right()) <= TOUCHING
                && base.gap_along(enemy, direction) <= distance + TOUCHING
        };
        self.near(base, distance)
            .filter(may_meet)
            .filter_map(|(unit, enemy)| Some((unit, base.run_to(enemy, direction, distance)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
    }
}

/// Each side's enemies as they stood at its first arrival or retreat of a step, since those of one
/// step are simultaneous.
#[derive(Default)]
pub(super) struct Opponents(BTreeMap<SideIx, Enemies>);

impl Opponents {
    pub(super) fn of(&mut self, unit: UnitIx, now: Now<'_>) -> &Enemies {
        let side = now.side_of(unit);
        self.0.entry(side).or_insert_with(|| Enemies::of(side, now))
    }
}
