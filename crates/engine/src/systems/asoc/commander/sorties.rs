//! What an army sends single units to do when the front can spare them: to take an empty objective, to
//! guard one that the enemy could walk into, and to stand before an enemy whom nobody faces.

use std::cmp::Reverse;

use sandtable_model::{Hex, ObjectiveIx, SideIx, Stance, UnitIx};

use super::aims::{Aim, Mass};
use super::front::{Duty, NEIGHBOURHOOD};
use crate::nearby::Nearby;
use crate::systems::asoc::view::View;

// All these are in hexes.
/// How far a unit is sent to take an objective: by an army that is left to itself, and by an attack
/// that the designer has directed.
const RAID: u32 = 7;
const DETOUR: u32 = 3;
/// How far an army that is not attacking sends a guard. An attack only leaves one where it is.
const RECALL: u32 = 6;
/// An enemy is faced by troops this near him.
const FACING: u32 = 2;
/// How far a unit is sent to face one, and how near another must be for it to face both.
const MARCH: u32 = 9;
const TOGETHER: u32 = 3;
/// How much nearer to a sortie a unit must be to be sent, if it may be needed in the front.
const BUSY: u32 = 3;

/// The most sorties of each kind that one body of troops makes.
const MOST: usize = 2;

/// A body of troops that is about to march.
pub(super) struct Sorties<'a> {
    pub(super) own: Mass,
    pub(super) aim: Aim,
    /// Whether it has a written plan or an axis to keep to.
    pub(super) is_directed: bool,
    pub(super) troops: &'a [(UnitIx, Hex)],
    pub(super) masses: &'a [Mass],
    pub(super) view: View<'a>,
}

impl Sorties<'_> {
    /// Adds to the body's `duties`. A unit that has one already makes its sortie only if that proves
    /// needless, and one unit is left with neither.
    pub(super) fn allot(&self, objectives: &Nearby<ObjectiveIx>, duties: &mut Vec<(UnitIx, Duty)>) {
        let near = self.objectives_near(objectives);
        let open = near.iter().filter(|&&hex| self.is_open(hex));
        let exposed = near.iter().filter(|&&hex| self.is_exposed(hex));
        let sorties = (open.take(MOST).map(|&hex| (hex, Duty::Seize(hex))))
            .chain(exposed.take(MOST).map(|&hex| (hex, Duty::Guard(hex))))
            .chain(
                self.loose_enemies()
                    .into_iter()
                    .take(MOST)
                    .map(|hex| (hex, Duty::Face(hex))),
            );
        let in_front = duties.len();
        for (hex, duty) in sorties {
            let is_in = |duties: &[(UnitIx, Duty)], unit| duties.iter().any(|duty| duty.0 == unit);
            let spare = self.troops.iter().filter(|troops| !is_in(duties, troops.0));
            let has_spare = spare.count() > 1;
            let free = self.troops.iter().filter(|&&(unit, _)| {
                !is_in(&duties[in_front..], unit) && (has_spare || is_in(duties, unit))
            });
            let nearest = free.min_by_key(|&&(unit, at)| {
                let busy = BUSY * u32::from(is_in(duties, unit));
                (
                    self.view.distance(at, hex) + busy,
                    self.view.nearness(at, hex),
                )
            });
            duties.extend(nearest.map(|&(unit, _)| (unit, duty)));
        }
    }

    fn nearest_to(&self, hex: Hex) -> Hex {
        let places = self.troops.iter().map(|&(_, at)| at);
        let nearest = places.min_by_key(|&at| self.view.nearness(at, hex));
        nearest.unwrap_or(self.own.centre)
    }

    fn gap_to(&self, hex: Hex) -> u32 {
        self.view.distance(self.nearest_to(hex), hex)
    }

    /// The objectives that it would send a unit as far as, the nearest first.
    fn objectives_near(&self, objectives: &Nearby<ObjectiveIx>) -> Vec<Hex> {
        let (view, centre) = (self.view, self.own.centre);
        let reach = match (self.aim.stance, self.is_directed) {
            (Stance::Attack | Stance::Defend, false) => RAID,
            (Stance::Attack, true) => DETOUR,
            _ => return Vec::new(),
        };
        let spread = self.troops.iter().map(|&(_, at)| view.distance(at, centre));
        let radius = f64::from(spread.max().unwrap_or(0) + reach) + 0.5;
        let near = objectives.within(view.board.layout.centre(centre), radius);
        let listed = near.map(|(objective, _)| &view.world.objectives[objective]);
        let hexes = (listed.filter(|objective| objective.exit_for.is_none()))
            .filter_map(|objective| objective.at.try_into().ok());
        let mut hexes = Vec::from_iter(hexes.filter(|&hex| self.gap_to(hex) <= reach));
        hexes.sort_by_key(|&hex| view.nearness(self.nearest_to(hex), hex));
        hexes
    }

    /// Whether it could walk into an objective that its side lacks.
    fn is_open(&self, hex: Hex) -> bool {
        let (cell, side) = (self.view.cell(hex), self.own.side);
        cell.owner != Some(side)
            && cell.enemy(side).holders == 0
            && is_clear([self.nearest_to(hex), hex], side, self.view)
    }

    /// Whether an objective is its to guard, and the enemy could walk into it if it had no guard.
    fn is_exposed(&self, hex: Hex) -> bool {
        let (view, side) = (self.view, self.own.side);
        !self.is_directed
            && view.cell(hex).owner == Some(side)
            && view.fort_in(hex, side).is_none()
            && self.gap_to(hex) <= if self.aim.is_attack() { 0 } else { RECALL }
            && is_in_enemys_reach(hex, side, self.masses, view)
    }

    /// Where enemy troops are that nobody faces, and that no other army is nearer to. The furthest out
    /// come first, since they are on a flank or through the line.
    fn loose_enemies(&self) -> Vec<Hex> {
        let (view, own) = (self.view, self.own);
        if self.is_directed || self.aim.stance != Stance::Defend || own.shelter.is_some() {
            return Vec::new();
        }
        let troops = |is_wanted: &dyn Fn(&Mass) -> bool| {
            let near = self.masses.iter().filter(|mass| {
                is_wanted(mass) && view.distance(mass.centre, own.centre) <= NEIGHBOURHOOD
            });
            Vec::from_iter(near.flat_map(|mass| view.troops_of(mass.army).map(|(_, at)| at)))
        };
        let friends = troops(&|mass| mass.side == own.side);
        let mut enemies = troops(&|mass| mass.side != own.side && mass.shelter.is_none());
        enemies.retain(|&enemy| {
            let gap = self.gap_to(enemy);
            (FACING + 1..=MARCH).contains(&gap)
                && friends.iter().all(|&at| view.distance(at, enemy) >= gap)
        });
        enemies.sort_by_cached_key(|&enemy| {
            let out = view.distance(own.centre, enemy) + self.gap_to(enemy);
            Reverse((out, view.nearness(enemy, own.centre)))
        });
        let mut apart: Vec<Hex> = Vec::new();
        for enemy in enemies {
            if (apart.iter()).all(|&other| view.distance(other, enemy) > TOGETHER) {
                apart.push(enemy);
            }
        }
        apart
    }
}

/// Whether troops of a side could march straight from one hex to another, with no enemy in between.
fn is_clear([from, to]: [Hex; 2], side: SideIx, view: View<'_>) -> bool {
    view.straight(from, to).all(|hex| {
        view.is_passable(hex, side) && (hex == to || view.cell(hex).enemy(side).holders == 0)
    })
}

/// Whether the enemy of a side could walk into a hex, if it had no guard.
pub(super) fn is_in_enemys_reach(hex: Hex, side: SideIx, masses: &[Mass], view: View<'_>) -> bool {
    let armies = (masses.iter())
        .filter(|mass| mass.side != side && view.distance(mass.centre, hex) <= NEIGHBOURHOOD);
    let mut enemies = armies.flat_map(|mass| view.troops_of(mass.army));
    enemies.any(|(enemy, at)| {
        view.distance(at, hex) <= RAID && is_clear([at, hex], view.side_of(enemy), view)
    })
}
