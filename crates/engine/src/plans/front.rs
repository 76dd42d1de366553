//! The front on a hex map, and what it asks of the groups that stand in it.
//!
//! A group that is set up in a long line of its side's troops has a *sector*: the strip of the map
//! before and behind its starting place. It is *in the front* while it faces an enemy. To march
//! off to a side or to the rear would open the line, so it fights in its sector or else stands.
//!
//! Sectors do not follow the troops, or each step aside would allow another, and the front would
//! shrink to one place.

use sandtable_model::{Point, SideIx, World};

use super::appraisal::{Appraisal, Group};
use super::prizes::{Prize, bearing};
use super::temper::Temper;
use super::warfare::Line;
use crate::nearby::Nearby;

// All these are in hexes.
/// How near an enemy must be for a group to face him, and how far to a side he may be.
const SIGHT: f64 = 12.0;
const FACING: f64 = 3.0;
/// What is no further behind a group than this is level with it.
const LEVEL: f64 = 1.5;
/// The furthest that a commander has a line fall back, if it cannot stop the enemy.
const GIVE: f64 = 10.0;
/// A group that is further from its start has no such line to keep, while its side needs points.
const ADRIFT: f64 = 4.0;
/// The least length of a front, and the widest interval in it.
const LENGTH: f64 = 8.0;
const INTERVAL: f64 = 4.0;
/// Troops this far from a group count half for the way that it faces, and none twice as far.
const NEIGHBOURHOOD: f64 = 10.0;
/// How far to a side a sector reaches, and how much further for each hex from its group.
const WIDTH: f64 = 4.5;
const WIDENING: f64 = 0.35;

pub(super) struct Front<'a> {
    world: &'a World,
    line: Line,
    is_pressed: bool,
    temper: &'a Temper,
    /// Where the side and its enemies are set up.
    own_starts: Nearby<()>,
    enemy_starts: Nearby<()>,
    /// Where the enemies are now that can move.
    enemies: Nearby<()>,
}

/// One group's part of the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    /// Where the group started, and where it is now.
    start: Point,
    centre: Point,
    /// A step of length 1 toward the enemy.
    ahead: Point,
}

impl<'a> Front<'a> {
    pub(super) fn of(appraisal: &Appraisal<'a>, temper: &'a Temper) -> Option<Self> {
        let (world, line) = (appraisal.world, appraisal.warfare.line?);
        let starts = |is_wanted: &dyn Fn(SideIx) -> bool| {
            let units = world.units.iter().filter(|unit| is_wanted(unit.side));
            Nearby::new(units.filter_map(|unit| Some(((), world.board.centre(unit.at?)))))
        };
        let enemies = appraisal
            .enemies
            .iter()
            .filter(|enemy| enemy.weight.pace > 0.0);
        Some(Self {
            world,
            line,
            is_pressed: appraisal.is_pressed,
            temper,
            own_starts: starts(&|side| side == appraisal.side),
            enemy_starts: starts(&|side| side != appraisal.side),
            enemies: Nearby::new(enemies.map(|enemy| ((), enemy.place.centre))),
        })
    }

    /// The sector of a group whose middle is at a point, if it is in the front. One that has arrived
    /// since the start has the sector that it is in.
    pub(super) fn sector(&self, group: &Group, centre: Point) -> Option<Sector> {
        self.enemies.within(centre, SIGHT).next()?;
        let starts = (group.members.iter()).filter_map(|member| self.world.units[member.unit].at);
        let start = Point::mean(starts.map(|at| self.world.board.centre(at))).unwrap_or(centre);
        if self.is_pressed && self.line == Line::Porous && start.distance(centre) > ADRIFT {
            return None;
        }
        let across = middle(&self.enemy_starts, start)? - middle(&self.own_starts, start)?;
        let ahead = across.direction()?;
        self.enemies.within(centre, SIGHT).find(|&((), at)| {
            let (depth, aside) = (ahead.dot(at - centre), ahead.cross(at - centre));
            depth > -LEVEL && aside.abs() <= FACING + WIDENING * depth.abs()
        })?;
        let friends = self.own_starts.within(start, NEIGHBOURHOOD);
        let mut offsets = Vec::from_iter(friends.map(|((), at)| ahead.cross(at - start)));
        offsets.push(0.0);
        offsets.sort_unstable_by(f64::total_cmp);
        let mut lines = offsets.chunk_by(|one, next| next - one <= INTERVAL);
        let line = lines.find(|line| line.contains(&0.0))?;
        (line.last()? - line.first()? >= LENGTH).then_some(Sector {
            start,
            centre,
            ahead,
        })
    }

    /// Whether the group in a sector may go to a prize. It goes back to one of its side's only where the
    /// enemy can slip through: if he has, or if the prize is near enough for its commander. It leaves
    /// its sector for its own exit, or for one that the enemy has got past it toward. Where he can slip
    /// through, it does so for any exit, and for a place that ends the game.
    pub(super) fn allows(
        &self,
        Sector {
            start,
            centre,
            ahead,
        }: Sector,
        prize: &Prize,
    ) -> bool {
        let (way, aside) = (
            prize.site.place.centre - centre,
            ahead.cross(prize.site.place.centre - start),
        );
        let width = WIDTH * self.temper.breadth + WIDENING * ahead.dot(way).abs();
        let is_outrun = || {
            let mut nearer = self.enemies.within(prize.site.place.centre, way.length());
            nearer.any(|((), at)| ahead.dot(at - centre) < 0.0)
        };
        let may_cover = || {
            ahead.dot(way) > -LEVEL
                || self.line == Line::Porous
                    && (way.length() < GIVE * self.temper.give || is_outrun())
        };
        let is_porous = self.line == Line::Porous;
        prize.is_our_exit
            || (prize.is_their_exit && (is_porous || is_outrun()))
            || (prize.is_decisive && is_porous)
            || (aside.abs() <= width && (!prize.is_ours || may_cover()))
    }
}

/// The middle of the troops about a point.
fn middle(troops: &Nearby<()>, centre: Point) -> Option<Point> {
    let (mut sum, mut total) = (Point::default(), 0.0);
    for ((), at) in troops.within(centre, 2.0 * NEIGHBOURHOOD) {
        let weight = bearing(at.distance(centre), NEIGHBOURHOOD);
        (sum, total) = (sum + at * weight, total + weight);
    }
    (total > 0.0).then(|| sum * (1.0 / total))
}
