//! Bases on the table: when they touch, and what lies to their front.

use sandtable_model::board::{Footprint, Segment};
use sandtable_model::{Point, SideIx, UnitIx};

use super::Now;

/// Bases this near are in contact.
const TOUCHING: f64 = 0.01;

/// A unit, and its base where it stands or would stand.
pub(super) type Piece = (UnitIx, Footprint);

#[inline]
pub(super) fn touch(one: Footprint, other: Footprint) -> bool {
    one.is_within(other, TOUCHING)
}

impl<'a> Now<'a> {
    #[inline]
    pub(super) fn base(self, unit: UnitIx) -> Option<Footprint> {
        self.state.floor.base(unit)
    }

    /// Whether a point is within the arc that opens forward from the whole width of a base.
    pub(super) fn faces(self, base: Footprint, point: Point) -> bool {
        let half = base.ahead.right() * base.half_width;
        let from_front = point - Segment(base.centre - half, base.centre + half).nearest(point);
        (from_front.direction())
            .is_none_or(|toward| toward.dot(base.ahead) >= self.rules().edge_of_front - 1e-9)
    }

    /// Whether an enemy is to a base's front: his centre is in its arc, or he touches it and lies
    /// wholly beyond the line of its front edge.
    pub(super) fn confronts(self, base: Footprint, enemy: Footprint) -> bool {
        let beyond = base.ahead.dot(enemy.centre - base.centre) - enemy.extent(base.ahead);
        self.faces(base, enemy.centre)
            || (beyond >= base.half_depth - TOUCHING && touch(base, enemy))
    }

    /// The enemies of `side` that may be within `reach` of a base, and no others but a few.
    #[inline]
    pub(super) fn enemies_near(
        self,
        side: SideIx,
        base: Footprint,
        reach: f64,
    ) -> impl Iterator<Item = Piece> + 'a {
        let near = self.state.floor.near(base.bounds().grown(reach + TOUCHING));
        near.filter(move |&(unit, _)| self.side_of(unit) != side)
    }

    /// The enemies of `side` that touch a base.
    #[inline]
    pub(super) fn enemies_touching(
        self,
        side: SideIx,
        base: Footprint,
    ) -> impl Iterator<Item = Piece> + 'a {
        (self.enemies_near(side, base, 0.0)).filter(move |&(_, enemy)| touch(base, enemy))
    }

    /// Of those, the one that comes first by its [`rank`](Self::rank).
    pub(super) fn opponent(self, side: SideIx, base: Footprint) -> Option<Piece> {
        (self.enemies_touching(side, base)).min_by_key(|&enemy| self.rank(base, enemy))
    }

    /// Sorts a base's enemies: the nearest first, then the weakest, then the one most to its front.
    pub(super) fn rank(self, base: Footprint, (unit, enemy): Piece) -> impl Ord + use<> {
        let (way, hair) = (enemy.centre - base.centre, |length: f64| {
            (length * 1e6).round() as i64
        });
        let men = self.field.units[unit].strength;
        (hair(way.length()), men, -hair(way.dot(base.ahead)), unit)
    }

    /// The first enemy of `side` that a base meets in going `distance` along `direction`, and how
    /// far it gets.
    pub(super) fn first_met(
        self,
        side: SideIx,
        base: Footprint,
        direction: Point,
        distance: f64,
    ) -> Option<(UnitIx, f64)> {
        (self.state.floor.along(base, direction * distance))
            .filter(|&(unit, _)| self.side_of(unit) != side)
            .filter_map(|(unit, enemy)| Some((unit, base.run_to(enemy, direction)?)))
            .filter(|&(_, run)| run <= distance)
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
    }
}
