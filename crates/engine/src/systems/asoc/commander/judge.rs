//! Where the automatic commander ends a unit's march.

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::Role;
use sandtable_model::{Hex, SideIx, UnitIx};

use super::aims::Aim;
use crate::dice::Stream;
use crate::systems::asoc::view::View;

/// Troops with less than this share of their men keep out of the way.
pub(super) const SPENT: f64 = 0.45;

// What a hex is worth to a unit, where a hex nearer to its aim is worth 1.
const CONTACT: f64 = 3.0;
const CAPTURE: f64 = 4.0;
const GARRISON: f64 = 3.0;
const NEIGHBOUR: f64 = 0.7;
const CROWDING: f64 = 0.8;
const COVER: f64 = 0.5;
const STRAYING: f64 = 1.5;
const STAYING: f64 = 0.6;
const OBSTRUCTING: f64 = 20.0;
const WHIM: f64 = 0.3;

/// Weighs the hexes that one unit can reach.
pub(super) struct Judge<'a> {
    pub(super) unit: UnitIx,
    pub(super) side: SideIx,
    pub(super) aim: Aim,
    pub(super) leader: Option<Hex>,
    /// The hexes that friends are waiting to come on in.
    pub(super) entries: &'a BTreeSet<Hex>,
    pub(super) view: View<'a>,
}

impl Judge<'_> {
    pub(super) fn best(
        &self,
        reached: &[(Hex, u32)],
        budget: u32,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let ends = reached
            .iter()
            .filter(|&&(hex, _)| self.view.has_room(self.unit, hex));
        let scored = ends.map(|&(hex, spent)| {
            let staying = match spent {
                _ if self.entries.contains(&hex) && self.view.stats(self.unit).size > 0 => {
                    -OBSTRUCTING
                }
                0 => STAYING,
                _ => 0.0,
            };
            (
                self.worth(hex, budget - spent) + staying + WHIM * chance.fraction(),
                hex,
            )
        });
        scored
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, hex)| hex)
    }

    /// What it is worth to end in a hex with some movement points `left`.
    fn worth(&self, hex: Hex, left: u32) -> f64 {
        let (view, side, unit) = (self.view, self.side, self.unit);
        let (cell, from) = (view.cell(hex), view.at(unit).unwrap_or(hex));
        let gap = f64::from(view.distance(hex, self.aim.hex));
        let friends =
            cell.own(side).holders - u32::from(from == hex && view.stats(unit).role.holds_ground());
        let is_in_contact = cell.enemy(side).neighbours > 0;
        if view.stats(unit).role != Role::Troops {
            let exposure = if is_in_contact && friends == 0 {
                2.0
            } else {
                0.0
            };
            return 0.1 * f64::from(left) - 2.0 * gap - exposure;
        }

        let mut worth = -gap - CROWDING * f64::from(friends.min(2));
        let neighbours = cell.own(side).neighbours - u32::from(view.distance(from, hex) == 1);
        worth += NEIGHBOUR * f64::from(neighbours.min(1));
        let leash = view.rules.logistics.hq_range.div_ceil(2).max(2);
        worth -= STRAYING
            * f64::from(
                self.leader
                    .map_or(0, |at| view.distance(hex, at).saturating_sub(leash)),
            );
        if !self.aim.is_attack
            && let Some(terrain) = view.board.terrain(hex)
        {
            worth -= COVER * f64::from(view.rules.terrain[terrain].shift.0);
        }
        if !cell.objectives.is_empty() && cell.owner != Some(side) {
            worth += CAPTURE;
        } else if !cell.objectives.is_empty() && friends == 0 && !self.aim.is_attack {
            worth += GARRISON;
        }
        if is_in_contact {
            worth += self.contact(hex, left);
        }
        worth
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
            threat += view
                .holders(target, enemy)
                .map(|foe| view.attack_of(foe))
                .sum::<f64>();
            if can_attack {
                let defence: f64 = view
                    .holders(target, enemy)
                    .map(|foe| view.defence_of(foe))
                    .sum();
                let helpers = view
                    .board
                    .layout
                    .neighbours(target)
                    .into_iter()
                    .flat_map(others);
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
        let chance = match self.aim.is_attack {
            true => best_odds.min(1.5) / 1.5 + 0.5 * f64::from(u8::from(can_attack)),
            false => (best_odds - 1.0).clamp(0.0, 1.0),
        };
        CONTACT * chance - danger
    }
}
