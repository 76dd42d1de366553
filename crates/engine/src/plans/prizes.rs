//! What each objective is worth to a side, and how much of the enemy bears on it.
//!
//! An objective that is worth anything is a *prize*. Its *lane* is the way by which the side that
//! lacks it would come, and troops in that lane must be fought before the prize can be had.

use std::collections::BTreeSet;

use sandtable_model::{Aim, Clause, Intent, List, ObjectiveIx, Point, SideIx, Stance};

use super::appraisal::{Appraisal, Piece};
use super::distances::{Distances, Place, Site, Sites};
use super::temper::Temper;
use crate::dice::Stream;

/// The nearest prizes that any troops bear on.
pub(super) const CHOICES: usize = 8;
/// Troops further than so many turns from a place do not come to it.
const HORIZON: f64 = 10.0;
/// Troops so many turns' march to one side of a lane count half in it.
const LANE: f64 = 2.0;
/// On a table, a place is not won while an enemy is within so many turns of it.
const DISPUTE: f64 = 0.2;
/// How far the enemy comes to meet an attack, for each turn that it is on its way.
const WARNING: f64 = 0.3;

/// What troops count for at a place that they are `turns` from, where half is at `near`.
pub(super) fn bearing(turns: f64, near: f64) -> f64 {
    1.0 / (1.0 + (turns / near) * (turns / near))
}

pub(super) struct Prize {
    pub(super) site: Site,
    /// What it changes the lead by.
    pub(super) value: f64,
    /// The part of that which the enemy earns if the side does not have it.
    pub(super) denied: f64,
    pub(super) is_ours: bool,
    pub(super) is_our_exit: bool,
    pub(super) is_their_exit: bool,
    /// Whether it is an exit of the enemy's that he would reach past troops who only stood there.
    pub(super) is_to_fight_for: bool,
    /// The most units that can still leave by it.
    pub(super) leavers: f64,
    /// Whether a victory condition names it.
    pub(super) is_decisive: bool,
    /// Whether it is lost as soon as it is left.
    pub(super) needs_guard: bool,
    /// The enemy's force that bears on it.
    pub(super) enemy: f64,
    /// Whether any step of the enemy's could take it from the side again.
    pub(super) is_disputed: bool,
    /// Whether troops under the designer's plans or standing orders see to it.
    pub(super) is_spoken_for: bool,
    /// The turns in which the nearest free group could be there.
    pub(super) soonest: f64,
    comers: Comers,
}

/// Those who would come for a prize: the sum of their weights, and of their places times their weights.
#[derive(Clone, Copy, Debug, Default)]
struct Comers {
    weight: f64,
    places: Point,
}

impl Prize {
    /// Whether the side lacks it, and some free group could be there in time.
    pub(super) fn is_to_take(&self) -> bool {
        !self.is_ours && self.soonest.is_finite()
    }

    /// Notes troops that could come for it, by what they count for there.
    pub(super) fn expect(&mut self, from: Place, weight: f64) {
        if weight > 0.0 {
            self.comers.weight += weight;
            self.comers.places = self.comers.places + from.centre * weight;
        }
    }

    /// How squarely troops at a place stand in its lane, from 0 to 1.
    pub(super) fn in_lane(&self, place: Place, pace: f64, distances: &Distances) -> f64 {
        let Comers { weight, places } = self.comers;
        if weight <= 0.0 || pace <= 0.0 {
            return 0.0;
        }
        let aside = distances.off_way(place, places * (1.0 / weight), self.site);
        bearing(aside / pace, LANE)
    }
}

/// In an order drawn by lot.
pub(super) struct Prizes {
    pub(super) list: Vec<Prize>,
    sites: Sites,
}

impl Prizes {
    pub(super) fn new(appraisal: &Appraisal<'_>, chance: &mut Stream) -> Self {
        let (world, side) = (appraisal.world, appraisal.side);
        let (decisive, defended) = (decisive_points(appraisal), defended(appraisal));
        let prizes = world
            .objectives
            .iter_enumerated()
            .map(|(objective, listed)| {
                let enemies = world.sides.keys().filter(|&other| other != side);
                let theirs = enemies
                    .map(|enemy| appraisal.worth(objective, enemy))
                    .fold(0.0, f64::max);
                let (ours, is_our_exit) = (
                    appraisal.worth(objective, side),
                    listed.exit_for == Some(side),
                );
                let site = Site::of(objective, world);
                let leavers = listed
                    .exit_for
                    .map_or(0.0, |leaver| leavers(site, leaver, appraisal));
                let (gained, denied) = match listed.exit_for {
                    Some(_) if is_our_exit => {
                        (ours * appraisal.own_power / appraisal.usual_unit, 0.0)
                    }
                    Some(_) => (
                        0.0,
                        theirs * leavers.min(appraisal.enemies.len() as f64 / 2.0),
                    ),
                    None => (ours + decisive[objective].0, theirs + decisive[objective].1),
                };
                let is_their_exit = listed.exit_for.is_some() && !is_our_exit;
                let is_to_fight_for = is_their_exit && !appraisal.warfare.exits.can_be_barred;
                let is_claimed = listed.held_by == Some(side) || defended.contains(&objective);
                Prize {
                    site,
                    value: gained + denied,
                    denied,
                    is_ours: match listed.exit_for {
                        Some(_) => is_their_exit,
                        None => {
                            appraisal.holders[objective].map_or(is_claimed, |holder| holder == side)
                        }
                    },
                    is_our_exit,
                    leavers,
                    is_their_exit,
                    is_to_fight_for,
                    is_decisive: decisive[objective] != (0.0, 0.0),
                    needs_guard: !listed.stays_taken
                        && listed.exit_for.is_none()
                        && listed.held_by != Some(side),
                    enemy: 0.0,
                    is_disputed: false,
                    is_spoken_for: false,
                    soonest: f64::INFINITY,
                    comers: Default::default(),
                }
            });
        let mut list = Vec::from_iter(prizes.filter(|prize| prize.value > 0.0));
        chance.shuffle(&mut list);
        let sites = list.iter().map(|prize| prize.site);
        let sites = Sites::new(sites, &appraisal.distances, world);
        Self { list, sites }
    }

    /// The prizes that a piece bears on, each with the turns that it takes to get there.
    pub(super) fn near(&self, piece: Piece, appraisal: &Appraisal<'_>) -> Vec<(usize, f64)> {
        let near = self.sites.near(piece.place, CHOICES).into_iter();
        near.map(|prize| (prize, appraisal.turns(piece, self.list[prize].site)))
            .collect()
    }

    /// The prize that a piece stands at.
    pub(super) fn under(&self, piece: Piece, appraisal: &Appraisal<'_>) -> Option<usize> {
        let nearest = self.sites.near(piece.place, 1).pop();
        nearest.filter(|&prize| appraisal.turns(piece, self.list[prize].site) == 0.0)
    }

    /// Shares out the enemy, once the side's own comers are known. The longer an attack is on its
    /// way, the further he can come to meet it. He will rather come for a dear place of the side's
    /// own than for a cheap one, but may come for any while he has the time. What is not seen is
    /// taken to be at the places that he holds, and what is due counts from its entry, so much the later.
    pub(super) fn weigh_enemy(&mut self, appraisal: &Appraisal<'_>, temper: &Temper) {
        let (horizon, judgement) = (
            HORIZON.min(appraisal.turns_left),
            appraisal.warfare.judgement,
        );
        let lure = |prize: &Prize, turns: f64| match prize.is_ours && turns <= horizon {
            true => prize.value * bearing(turns, judgement.near),
            false => 0.0,
        };
        let own = (self.list.iter()).filter(|prize| prize.is_ours && !prize.is_their_exit);
        let dearest = own.fold(0.0, |most, prize| prize.value.max(most));
        let present = appraisal.enemies.iter().map(|&enemy| (enemy, 0.0));
        let due = appraisal.reinforcements.enemy.iter();
        for (enemy, wait) in present.chain(due.map(|due| (due.piece, due.wait))) {
            let (mut near, Piece { place, weight, .. }) = (self.near(enemy, appraisal), enemy);
            near.iter_mut().for_each(|(_, turns)| *turns += wait);
            let lures = near
                .iter()
                .map(|&(prize, turns)| lure(&self.list[prize], turns));
            let best = lures.fold(0.0, f64::max);
            for (prize, turns) in near {
                let prize = &mut self.list[prize];
                prize.is_disputed |=
                    appraisal.is_table && prize.is_ours && !prize.is_their_exit && turns < DISPUTE;
                let share = match (prize.is_ours, turns <= horizon) {
                    (true, false) => 0.0,
                    (true, true) => {
                        let bears = bearing(turns, judgement.near);
                        prize.expect(place, weight.power * bears);
                        let lure = lure(prize, turns) / best;
                        let spare = appraisal.turns_left - turns - appraisal.warfare.turns_a_fight;
                        let later = match prize.is_their_exit {
                            true => 0.0,
                            false => {
                                judgement.foresight * prize.value / dearest * spare
                                    / appraisal.turns_left
                            }
                        };
                        (bears * lure * lure * lure).max(later)
                    }
                    (false, _) if turns == 0.0 => weight.shelter,
                    (false, is_in_time) => {
                        let warning = judgement.warning + WARNING * prize.soonest.min(HORIZON);
                        let comes = if is_in_time {
                            bearing(turns, warning)
                        } else {
                            0.0
                        };
                        let in_lane = prize.in_lane(place, weight.pace, &appraisal.distances);
                        comes.max(in_lane * bearing(wait, warning))
                    }
                };
                // No commander throws away a lead by making light of the enemy that he would attack.
                let least = f64::from(u8::from(!prize.is_ours && !appraisal.is_pressed));
                prize.enemy += weight.power * share * temper.fears[prize.site.objective].max(least);
            }
        }
        let has_none = self.list.iter().all(|prize| prize.is_ours);
        let is_suspect = |prize: &Prize| !prize.is_ours || has_none;
        let share =
            appraisal.unseen / self.list.iter().filter(|prize| is_suspect(prize)).count() as f64;
        for prize in self.list.iter_mut().filter(|prize| is_suspect(prize)) {
            prize.enemy += share;
        }
    }
}

/// The most units of a side that can leave by an exit before the game ends.
fn leavers(exit: Site, side: SideIx, appraisal: &Appraisal<'_>) -> f64 {
    let march = |&piece: &Piece| appraisal.turns(piece, exit);
    let own = appraisal.groups.iter().flat_map(|group| &group.members);
    let soonest = match side == appraisal.side {
        true => own.map(march).reduce(f64::min),
        false => appraisal.enemies.iter().map(march).reduce(f64::min),
    };
    let turns = appraisal.turns_left - soonest.unwrap_or(0.0).floor();
    appraisal.warfare.exits.rate * turns.max(1.0)
}

/// What each objective is worth, to the side and to its enemies, for the victory conditions that name it:
/// all the points that there are. One that asks for more besides is so much the less likely to be met.
fn decisive_points(appraisal: &Appraisal<'_>) -> List<ObjectiveIx, (f64, f64)> {
    let (victory, at_stake) = (&appraisal.world.victory, appraisal.at_stake().max(1.0));
    let mut points: List<_, (f64, f64)> = vec![(0.0, 0.0); appraisal.world.objectives.len()].into();
    for condition in &victory.conditions {
        let clauses = &condition.when.clauses;
        for clause in clauses {
            if let Clause::Holds(_, objective) = *clause {
                let (ours, theirs) = &mut points[objective];
                *(if condition.winner == appraisal.side {
                    ours
                } else {
                    theirs
                }) += at_stake / (clauses.len() * clauses.len()) as f64;
            }
        }
    }
    points
}

/// The objectives that some of the side's troops have been defending.
fn defended(appraisal: &Appraisal<'_>) -> BTreeSet<ObjectiveIx> {
    let members = appraisal.groups.iter().flat_map(|group| &group.members);
    let defended = members.filter_map(|member| match member.intent? {
        Intent {
            stance: Stance::Defend,
            aim: Some(Aim::Objective(objective)),
            ..
        } => Some(objective),
        _ => None,
    });
    defended.collect()
}
