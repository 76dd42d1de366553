//! The front on a hex map, and what it asks of the groups that stand in it.
//!
//! A group is *in the front* if it is part of a long line of its side's troops, with the enemy near.
//! To march off to a side or to the rear would open that line. So it attacks what lies before it, or
//! else stands.

use sandtable_model::Point;

use super::appraisal::{Appraisal, Piece};
use super::prizes::{Prize, bearing};
use crate::nearby::Nearby;

// All these are in hexes.
/// How near the enemy must be to a group in the front.
const SIGHT: f64 = 8.0;
/// The least length of a front, and the widest interval in it.
const LENGTH: f64 = 8.0;
const INTERVAL: f64 = 4.0;
/// Troops this far from a group count half for the way that it faces, and none twice as far.
const NEIGHBOURHOOD: f64 = 10.0;
/// How far to a side a group's sector reaches, and how much further for each hex ahead or behind.
const WIDTH: f64 = 4.5;
const WIDENING: f64 = 0.6;

/// What a line of troops on hexes does to an enemy who would pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// It stops him, so it is the best guard of all that is behind it.
    Solid,
    /// It only slows him. Units slip through, and places need guards of their own.
    Porous,
}

/// Where the troops of both sides are that can move.
pub(super) struct Front {
    line: Line,
    own: Nearby<()>,
    enemies: Nearby<()>,
}

/// One group's part of the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    centre: Point,
    /// A step of length 1 toward the enemy.
    ahead: Point,
}

impl Front {
    pub(super) fn of(appraisal: &Appraisal<'_>) -> Option<Self> {
        let place = |piece: &Piece| (piece.weight.pace > 0.0).then_some(((), piece.centre));
        let own = appraisal.groups.iter().flat_map(|group| &group.members);
        Some(Self {
            line: appraisal.warfare.line?,
            own: Nearby::new(own.filter_map(place)),
            enemies: Nearby::new(appraisal.enemies.iter().filter_map(place)),
        })
    }

    /// The sector of a group whose middle is at a point, if it is in the front.
    pub(super) fn sector(&self, centre: Point) -> Option<Sector> {
        self.enemies.within(centre, SIGHT).next()?;
        let ahead = (middle(&self.enemies, centre) - middle(&self.own, centre)).direction()?;
        let friends = self.own.within(centre, NEIGHBOURHOOD);
        let mut offsets = Vec::from_iter(friends.map(|((), at)| ahead.cross(at - centre)));
        offsets.sort_unstable_by(f64::total_cmp);
        let mut lines = offsets.chunk_by(|one, next| next - one <= INTERVAL);
        let line = lines.find(|line| line.contains(&0.0))?;
        (line.last()? - line.first()? >= LENGTH).then_some(Sector { centre, ahead })
    }

    /// Whether the group in a sector may go to a prize. It goes back to one of its side's only if the
    /// enemy has slipped through.
    pub(super) fn allows(&self, Sector { centre, ahead }: Sector, prize: &Prize) -> bool {
        let way = prize.centre - centre;
        let is_in_sector = ahead.cross(way).abs() <= WIDTH + WIDENING * ahead.dot(way).abs();
        let is_outrun = || {
            let mut nearer = self.enemies.within(prize.centre, way.length());
            self.line == Line::Porous && nearer.any(|((), at)| ahead.dot(at - centre) < 0.0)
        };
        prize.is_our_exit || (is_in_sector && (!prize.is_ours || is_outrun()))
    }
}

/// The middle of the troops about a point, of which there must be some.
fn middle(troops: &Nearby<()>, centre: Point) -> Point {
    let (mut sum, mut total) = (Point::default(), 0.0);
    for ((), at) in troops.within(centre, 2.0 * NEIGHBOURHOOD) {
        let weight = bearing(at.distance(centre), NEIGHBOURHOOD);
        (sum, total) = (sum + at * weight, total + weight);
    }
    sum * (1.0 / total)
}
