//! How an army keeps its place in the front: the units that link it to its neighbours, guard its
//! objective, screen a fortress that it passes, or stand in reserve. They march last, when it is
//! plain what is needed.

use std::cmp::{Reverse, max_by_key, min_by_key};

use sandtable_model::systems::asoc::ArmyIx;
use sandtable_model::{Hex, Point, Stance, UnitIx};

use super::aims::{Aim, Mass, nearest_enemy, toward};
use super::sorties::is_in_enemys_reach;
use crate::systems::asoc::view::View;

/// Two units this far apart leave no gap that an enemy corps could use, even if one is driven back.
const INTERVAL: u32 = 3;
/// No front is whole with two units further apart than this.
const STRETCH: u32 = INTERVAL + 1;
/// An army further away than this is no neighbour.
pub(super) const NEIGHBOURHOOD: u32 = 14;
/// An army in a fortress with no other this near is a garrison, and no part of the front.
const RELIEF: u32 = 6;
/// A gap or an objective is threatened if an enemy army is this near it.
const THREAT: u32 = 8;
/// How near its middle a fortress is an army's to screen, and how far from it the screen stands.
const SCREEN: (u32, u32) = (5, 2);
/// How far behind the line a reserve stands.
const DEPTH: u32 = 2;
/// A body of fewer units has none to spare for a screen or a reserve.
const LARGE: usize = 5;
/// An army of fewer units can hardly link up on both sides, so its neighbours look past it.
const SMALL: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Duty {
    Link(ArmyIx),
    /// Of the fort in this hex.
    Screen(Hex),
    /// Of the objective in this hex.
    Guard(Hex),
    Reserve,
    /// The empty objective in this hex.
    Seize(Hex),
    /// The enemy in this hex.
    Face(Hex),
}

/// Where a duty takes a unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    pub(super) hex: Hex,
    /// The troops that it is to link, if it is to.
    between: Option<(Hex, Hex)>,
    /// Whether it is worth going behind the enemy's line for.
    pub(super) is_raid: bool,
}

impl Post {
    fn at(hex: Hex) -> Self {
        Self {
            hex,
            between: None,
            is_raid: false,
        }
    }

    /// How many of those that it is to link a unit in a hex would be out of touch with.
    pub(super) fn loose_ends(self, hex: Hex, view: View<'_>) -> u32 {
        let is_loose = |end| u32::from(view.distance(hex, end) > STRETCH);
        (self.between).map_or(0, |(ours, theirs)| is_loose(ours) + is_loose(theirs))
    }
}

/// Picks from a body's `troops` those that may have a duty of their own. At least one is left.
pub(super) fn duties(
    own: Mass,
    aim: Aim,
    troops: &[(UnitIx, Hex)],
    masses: &[Mass],
    view: View<'_>,
) -> Vec<(UnitIx, Duty)> {
    let (mut left, mut duties) = (troops.to_vec(), Vec::new());
    let mut pick = |duty, near: Hex| {
        let nearest = (0..left.len()).min_by_key(|&index| view.nearness(left[index].1, near));
        if let Some(index) = nearest.filter(|_| left.len() > 1) {
            duties.push((left.remove(index).0, duty));
        }
    };
    let centre = |hex| view.board.layout.centre(hex);
    let enemy = nearest_enemy(own.centre, own.side, masses, view);
    let Some(ahead) = enemy.and_then(|enemy| (centre(enemy) - centre(own.centre)).direction())
    else {
        return Vec::new();
    };
    if aim.stance == Stance::Reserve {
        return Vec::new();
    }
    let near = Vec::from_iter(masses.iter().filter(|mass| {
        mass.army != own.army && view.distance(mass.centre, own.centre) <= NEIGHBOURHOOD
    }));
    let to_hold = view.fort_in(aim.hex, own.side).map(|_| aim.hex);
    let is_kept = |&fort: &Hex| view.distance(fort, aim.hex) <= INTERVAL;
    let shelter = own.shelter.filter(is_kept).or(to_hold);
    let neighbours = neighbours(Mass { shelter, ..own }, &near, view);
    let ward = aim.ward.filter(|&hex| {
        !view.cell(hex).objectives.is_empty() && view.fort_in(hex, own.side).is_none()
    });
    let is_urgent = |&hex: &Hex| is_in_enemys_reach(hex, own.side, masses, view);
    let urgent = ward.filter(is_urgent);
    if let Some(hex) = urgent {
        pick(Duty::Guard(hex), hex);
    }
    for mass in &neighbours {
        pick(Duty::Link(mass.army), mass.centre);
    }
    if let Some(hex) = ward.filter(|_| urgent.is_none()) {
        pick(Duty::Guard(hex), hex);
    }
    let forts = near
        .iter()
        .filter(|mass| mass.side != own.side)
        .filter_map(|mass| mass.shelter);
    let mut forts = forts.filter(|&fort| {
        view.distance(fort, own.centre) <= SCREEN.0 && view.distance(fort, aim.hex) > SCREEN.1
    });
    match forts.next() {
        _ if troops.len() < LARGE => {}
        Some(fort) if aim.is_attack() => pick(Duty::Screen(fort), fort),
        _ if aim.is_attack() || aim.stance == Stance::Withdraw || ward.is_some() => {}
        _ => pick(
            Duty::Reserve,
            view.board
                .layout
                .hex_at(centre(own.centre) - ahead * f64::from(2 * DEPTH)),
        ),
    }
    for mass in neighbours.iter().filter(|mass| {
        troops.len() + 1 >= LARGE && view.distance(mass.centre, own.centre) > 2 * INTERVAL
    }) {
        pick(Duty::Link(mass.army), mass.centre);
    }
    duties
}

/// The armies `near` that are next in the front: those with no third between, nearer to both. The
/// furthest comes first, as it has most need of a link.
fn neighbours<'m>(own: Mass, near: &[&'m Mass], view: View<'_>) -> Vec<&'m Mass> {
    let friends = || near.iter().copied().filter(|mass| mass.side == own.side);
    let apart = |one: &Mass, other: &Mass| view.distance(one.centre, other.centre);
    let is_next = |mass: &&Mass| {
        let mut thirds = friends().filter(|third| third.units >= SMALL);
        !thirds.any(|third| apart(third, &own).max(apart(third, mass)) < apart(mass, &own))
    };
    let is_garrison = |mass: &Mass| {
        let mut others = friends()
            .copied()
            .chain([own])
            .filter(|other| other.army != mass.army);
        mass.shelter.is_some() && others.all(|other| apart(&other, mass) > RELIEF)
    };
    if is_garrison(&own) {
        return Vec::new();
    }
    let mut neighbours =
        Vec::from_iter(friends().filter(is_next).filter(|mass| !is_garrison(mass)));
    neighbours.sort_by_key(|mass| Reverse(view.nearness(mass.centre, own.centre)));
    neighbours
}

/// Where the troops of the enemy armies near a unit stand, but for armies that keep to a fortress.
/// Each is given by how far to the side and how far `forward` it is, the least forward first.
pub(super) fn enemies_near(
    unit: UnitIx,
    forward: Point,
    masses: &[Mass],
    view: View<'_>,
) -> Vec<Point> {
    let is_near = |mass: &&Mass| {
        mass.side != view.side_of(unit)
            && view
                .at(unit)
                .is_some_and(|at| view.distance(at, mass.centre) <= NEIGHBOURHOOD)
            && mass.shelter.is_none()
    };
    let troops = masses
        .iter()
        .filter(is_near)
        .flat_map(|mass| view.troops_of(mass.army));
    let places = troops.map(|(_, at)| view.board.layout.centre(at));
    let mut places =
        Vec::from_iter(places.map(|at| Point::new(forward.cross(at), forward.dot(at))));
    places.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
    places
}

/// The troops on either side of the widest gap on the best way from the first of `troops` to those in
/// the hex `last`. So a straggler closes no gap unless it is in touch with both.
fn widest_gap(
    mut troops: impl Iterator<Item = Hex>,
    last: Hex,
    view: View<'_>,
) -> Option<(Hex, Hex)> {
    let gap = |from, to| (view.nearness(from, to), from, to);
    let first = troops.next()?;
    // Each of those not yet come to, with the narrowest gap that leads to it.
    let mut gaps = Vec::from_iter(troops.map(|to| gap(first, to)));
    let mut widest = gap(first, first);
    loop {
        let narrowest = (0..gaps.len()).min_by_key(|&index| gaps[index].0)?;
        let crossed @ (_, _, reached) = gaps.swap_remove(narrowest);
        widest = max_by_key(widest, crossed, |gap| gap.0);
        if reached == last {
            return Some((widest.1, widest.2));
        }
        for known in &mut gaps {
            *known = min_by_key(*known, gap(reached, known.2), |gap| gap.0);
        }
    }
}

impl Duty {
    /// Where it takes a unit, given the hexes of those of its body that have `marched`. With nothing
    /// for it to do, the unit goes with the rest.
    pub(super) fn post(
        self,
        unit: UnitIx,
        aim: Aim,
        marched: &[Hex],
        masses: &[Mass],
        view: View<'_>,
    ) -> Option<Post> {
        let side = view.side_of(unit);
        let is_threatened = |hex| {
            let mut enemies = masses.iter().filter(|mass| mass.side != side);
            enemies.any(|mass| view.distance(mass.centre, hex) <= THREAT)
        };
        match self {
            Self::Link(_) if marched.is_empty() => None,
            Self::Link(army) => {
                let centre = masses.iter().find(|mass| mass.army == army)?.centre;
                let theirs = view.troops_of(army).map(|(_, at)| at);
                let troops = marched.iter().copied().chain(theirs);
                let (ours, theirs) = widest_gap(troops, centre, view)?;
                let gap = Some(view.distance(ours, theirs)).filter(|&gap| gap > INTERVAL)?;
                let hex = toward(ours, theirs, gap.div_ceil(2).min(STRETCH), side, view);
                let between = Some((ours, theirs));
                is_threatened(hex).then_some(Post {
                    between,
                    ..Post::at(hex)
                })
            }
            Self::Guard(hex) => {
                let is_empty = view.holders(hex, side).all(|other| other == unit);
                (is_empty && is_threatened(hex)).then(|| Post::at(hex))
            }
            Self::Seize(hex) => (view.cell(hex).owner != Some(side)).then(|| Post {
                is_raid: true,
                ..Post::at(hex)
            }),
            Self::Face(enemy) => {
                let (layout, army) = (view.board.layout, view.setup.army_of[unit]?);
                let before = layout.hex_at(layout.centre(enemy) - view.setup.armies[army].forward);
                let hex = toward(view.at(unit)?, before, NEIGHBOURHOOD, side, view);
                (marched.iter().all(|&at| view.distance(at, enemy) > 1)).then(|| Post::at(hex))
            }
            Self::Screen(fort) => {
                let mut around = view
                    .board
                    .layout
                    .within(fort, SCREEN.1)
                    .flat_map(|hex| view.holders(hex, side));
                let at = view.at(unit)?;
                around
                    .all(|other| other == unit)
                    .then(|| Post::at(toward(fort, at, SCREEN.1, side, view)))
            }
            Self::Reserve => {
                let (layout, enemy) = (
                    view.board.layout,
                    nearest_enemy(aim.hex, side, masses, view)?,
                );
                let back = (layout.centre(aim.hex) - layout.centre(enemy)).direction()?;
                let behind = layout.hex_at(layout.centre(aim.hex) + back * f64::from(DEPTH));
                Some(Post::at(toward(aim.hex, behind, DEPTH, side, view)))
            }
        }
    }
}
