//! What an army sends single units to do when the front can spare them: to take an empty objective, and
//! to stand before an enemy whom nobody faces.

use std::cmp::Reverse;

use sandtable_model::{Hex, ObjectiveIx, Stance, UnitIx};

use super::aims::{Aim, Mass};
use super::front::{Duty, NEIGHBOURHOOD};
use crate::nearby::Nearby;
use crate::systems::asoc::view::View;

// All these are in hexes.
/// How far a unit is sent to take an objective: by an army that is left to itself, and by an attack
/// that the designer has directed.
const RAID: u32 = 7;
const DETOUR: u32 = 3;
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
        let seizures = self
            .open_objectives(objectives)
            .map(|hex| (hex, Duty::Seize(hex)));
        let facings = self
            .loose_enemies()
            .into_iter()
            .map(|hex| (hex, Duty::Face(hex)));
        let in_front = duties.len();
        for (hex, duty) in seizures.take(MOST).chain(facings.take(MOST)) {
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

    /// The objectives in reach that its side lacks, with no enemy in them or on the way. The nearest comes first.
    fn open_objectives(&self, objectives: &Nearby<ObjectiveIx>) -> impl Iterator<Item = Hex> {
        let (view, side, centre) = (self.view, self.own.side, self.own.centre);
        let reach = match (self.aim.stance, self.is_directed) {
            (Stance::Attack | Stance::Defend, false) => Some(RAID),
            (Stance::Attack, true) => Some(DETOUR),
            _ => None,
        };
        let mut open = Vec::from_iter(reach.into_iter().flat_map(|reach| {
            let spread = self.troops.iter().map(|&(_, at)| view.distance(at, centre));
            let radius = f64::from(spread.max().unwrap_or(0) + reach) + 0.5;
            let near = objectives.within(view.board.layout.centre(centre), radius);
            near.filter_map(move |(objective, _)| {
                let listed = &view.world.objectives[objective];
                let hex = Hex::try_from(listed.at).ok()?;
                (listed.exit_for.is_none() && view.cell(hex).owner != Some(side)).then_some(())?;
                let from = self.nearest_to(hex);
                let is_clear =
                    |hex| view.is_passable(hex, side) && view.cell(hex).enemy(side).holders == 0;
                (view.distance(from, hex) <= reach && view.straight(from, hex).all(is_clear))
                    .then(|| (view.nearness(from, hex), hex))
            })
        }));
        open.sort_unstable_by_key(|&(nearness, _)| nearness);
        open.into_iter().map(|(_, hex)| hex)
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
        let gap = |hex| view.distance(self.nearest_to(hex), hex);
        enemies.retain(|&enemy| {
            let gap = gap(enemy);
            (FACING + 1..=MARCH).contains(&gap)
                && friends.iter().all(|&at| view.distance(at, enemy) >= gap)
        });
        enemies.sort_by_cached_key(|&enemy| {
            let out = view.distance(own.centre, enemy) + gap(enemy);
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
