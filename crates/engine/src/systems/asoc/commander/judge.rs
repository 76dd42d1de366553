//! What each hex that a unit can reach is worth to it.

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::Role;
use sandtable_model::{Hex, Point, SideIx, Stance, UnitIx};

use super::aims::{Aim, felt_depth};
use super::front::Post;
use super::operations::SPENT;
use crate::dice::Stream;
use crate::systems::asoc::view::View;

// What a hex is worth to a unit, where a hex nearer to its aim is worth 1.
const CONTACT: f64 = 4.0;
const CAPTURE: f64 = 5.0;
const GARRISON: f64 = 3.0;
const NEIGHBOUR: f64 = 0.7;
const CROWDING: f64 = 1.5;
const COVER: f64 = 0.8;
const ENCIRCLED: f64 = 1.0;
const EXPOSED: f64 = 1.5;
const STRAYING: f64 = 1.5;
const STAYING: f64 = 0.6;
const LOOSE_END: f64 = 6.0;
const OBSTRUCTING: f64 = 20.0;
const DANGER: f64 = 0.7;
const WHIM: f64 = 0.3;
/// What a hex nearer to its aim is worth to a unit that has its own place in the front.
const POST: f64 = 3.0;
/// The odds from which troops that stand look for an attack.
const RIPOSTE: f64 = 0.6;
/// The most that the chance of an attack counts for, in [`CONTACT`]s.
const BEST_CHANCE: f64 = 1.5;

/// Weighs the hexes that one unit can reach.
pub(super) struct Judge<'a> {
    pub(super) unit: UnitIx,
    pub(super) from: Hex,
    pub(super) side: SideIx,
    pub(super) aim: Aim,
    /// Its own place in the front, if that is the aim.
    pub(super) post: Option<Post>,
    pub(super) leader: Option<Hex>,
    /// The hexes that friends are waiting to come on in.
    pub(super) entries: &'a BTreeSet<Hex>,
    /// A step of length 1 from its army's rear to its front.
    pub(super) forward: Point,
    /// Where the enemy's troops near it are, as [`enemies_near`](super::front::enemies_near) gives them.
    pub(super) enemies: &'a [Point],
    pub(super) view: View<'a>,
}

impl Judge<'_> {
    pub(super) fn best(
        &self,
        reached: &[(Hex, u32)],
        budget: u32,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let takes_room = self.view.stats(self.unit).size > 0;
        let has_room = |&&(hex, _): &&(Hex, u32)| self.view.has_room(self.unit, hex);
        let mut best: Option<(f64, Hex)> = None;
        let most_for_contact = CONTACT
            * if self.aim.is_attack() {
                BEST_CHANCE
            } else {
                1.0
            };
        // Being behind the enemy may hold an attack up, but never turns it back.
        let to_go = |hex| self.view.distance(hex, self.aim.hex);
        let at_start = (self.aim.is_attack()).then(|| (to_go(self.from), self.exposure(self.from)));
        // The furthest hexes are likeliest to be the best, and spare it the weighing of the rest.
        for &(hex, spent) in reached.iter().rev().filter(has_room) {
            let staying = match spent {
                _ if takes_room && self.entries.contains(&hex) => -OBSTRUCTING,
                0 => STAYING,
                _ => 0.0,
            };
            let is_beaten = |worth: f64| best.is_some_and(|(most, _)| worth + WHIM <= most);
            let (worth, is_to_fight) = self.ground(hex, budget - spent);
            let mut worth = worth + staying;
            let is_in_contact = is_to_fight && self.view.cell(hex).enemy(self.side).neighbours > 0;
            let at_most = if is_in_contact { most_for_contact } else { 0.0 };
            // Each part is dearer to weigh than the one before.
            if is_to_fight {
                if is_beaten(worth + NEIGHBOUR + at_most) {
                    continue;
                }
                worth += self.company(hex);
            }
            if is_beaten(worth + at_most) {
                continue;
            }
            worth -= match at_start {
                Some((gap, exposure)) if to_go(hex) > gap => self.exposure(hex).max(exposure),
                _ => self.exposure(hex),
            };
            if is_beaten(worth + at_most) {
                continue;
            }
            if is_in_contact {
                worth += self.contact(hex, budget - spent);
            }
            worth += WHIM * chance.fraction();
            if best.is_none_or(|(most, _)| worth > most) {
                best = Some((worth, hex));
            }
        }
        best.map(|(_, hex)| hex)
    }

    /// What it costs to be behind the enemy's line.
    fn exposure(&self, hex: Hex) -> f64 {
        let (at, forward) = (self.view.board.layout.centre(hex), self.forward);
        let at = Point::new(forward.cross(at), forward.dot(at));
        let passed = self.enemies.iter().take_while(|enemy| enemy.y < at.y);
        let depths = passed.map(|enemy| felt_depth(at.y - enemy.y, at.x - enemy.x).clamp(0.0, 3.0));
        EXPOSED * depths.sum::<f64>()
    }

    /// What it is worth to end in a hex with some movement points `left`, and whether the unit is
    /// there to fight, so that its friends and enemies are still to be weighed.
    fn ground(&self, hex: Hex, left: u32) -> (f64, bool) {
        let (view, side, unit) = (self.view, self.side, self.unit);
        let (cell, from) = (view.cell(hex), self.from);
        let gap = f64::from(view.distance(hex, self.aim.hex));
        let friends =
            cell.own(side).holders - u32::from(from == hex && view.stats(unit).role.holds_ground());
        let troops = friends.saturating_sub(cell.own(side).forts);
        let is_in_contact = cell.enemy(side).neighbours > 0;
        if view.stats(unit).role != Role::Troops {
            let is_exposed = is_in_contact && friends == 0;
            let exposure = if is_exposed { 2.0 } else { 0.0 };
            return (0.1 * f64::from(left) - 2.0 * gap - exposure, false);
        }

        if matches!(self.aim.stance, Stance::Withdraw | Stance::Reserve) {
            // It would sooner leave a gap of a hex than take a post beside the enemy.
            let contact = if self.post.is_some() { 3.0 } else { 1.0 };
            return (
                -2.0 * gap - if is_in_contact { contact } else { 0.0 },
                false,
            );
        }

        let mut worth = -gap * if self.post.is_some() { POST } else { 1.0 }
            - CROWDING * f64::from(troops.min(2));
        if !self.aim.is_attack()
            && let Some(terrain) = view.board.terrain(hex)
        {
            worth -= COVER * f64::from(view.rules.terrain[terrain].shift.0);
            if cell.own(side).forts > 0 {
                worth -= COVER * f64::from(view.rules.combat.fort_shift.0);
            }
        }
        if !cell.objectives.is_empty() && cell.owner != Some(side) {
            worth += CAPTURE;
        } else if !cell.objectives.is_empty() && troops == 0 && !self.aim.is_attack() {
            worth += GARRISON;
        }
        (worth, true)
    }

    /// What it is worth to troops to be among the friends and enemies about a hex: at most [`NEIGHBOUR`].
    fn company(&self, hex: Hex) -> f64 {
        let (view, side) = (self.view, self.side);
        let (cell, from) = (view.cell(hex), self.from);
        let friends = cell.own(side).holders - u32::from(from == hex);
        let neighbours = cell.own(side).neighbours - u32::from(view.distance(from, hex) == 1);
        let leash = view.rules.logistics.hq_range.div_ceil(2).max(2);
        let from_leader = self.leader.map_or(0, |at| view.distance(hex, at));
        let encircling = cell
            .enemy(side)
            .neighbours
            .saturating_sub(2 + friends + neighbours);
        NEIGHBOUR * f64::from(neighbours.min(1))
            - STRAYING * f64::from(from_leader.saturating_sub(leash))
            - ENCIRCLED * f64::from(encircling)
            - LOOSE_END * f64::from(self.post.map_or(0, |post| post.loose_ends(hex, view)))
    }

    /// The chance of a good attack from a hex, less the danger of being attacked in it.
    fn contact(&self, hex: Hex, left: u32) -> f64 {
        let (view, unit) = (self.view, self.unit);
        let enemy = view.world.side_after(self.side);
        let others = |hex| {
            view.holders(hex, self.side)
                .filter(move |&other| other != unit)
        };
        let can_attack = left >= view.rules.combat.attack_move_cost.0 && view.fitness(unit) > SPENT;
        let (mut threat, mut best_odds) = (0.0, 0.0_f64);
        for target in view.board.layout.neighbours(hex) {
            if view.cell(target).enemy(self.side).holders == 0 {
                continue;
            }
            let foes = view.holders(target, enemy);
            threat += foes.map(|foe| view.attack_of(foe)).sum::<f64>();
            if can_attack && !self.aim.passes_by(target, enemy, view) {
                let defence = view.defence_in(target, enemy);
                let around = view.board.layout.neighbours(target);
                let helpers = around.into_iter().flat_map(others);
                let help: f64 = helpers
                    .filter(|&other| view.can_attack(other))
                    .map(|other| view.attack_of(other))
                    .sum();
                best_odds = best_odds.max((view.attack_of(unit) + help) / defence.max(0.1));
            }
        }
        let defence =
            view.defence_of(unit) + others(hex).map(|other| view.defence_of(other)).sum::<f64>();
        let danger = (threat / defence.max(0.1) - 1.0).clamp(0.0, 4.0);
        let chance = match self.aim.is_attack() {
            true => best_odds.min(1.5) / 1.5 + 0.5 * f64::from(u8::from(best_odds > 0.0)),
            false if self.aim.stance == Stance::Delay => 0.0,
            false => (best_odds - RIPOSTE).clamp(0.0, 1.0),
        };
        CONTACT * chance - DANGER * danger
    }
}
