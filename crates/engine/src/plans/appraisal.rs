//! A game as the choice of plans sees it, whatever its rule system.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use sandtable_model::{
    Aim, AnyBoard, FormationIx, Intent, List, LocationIx, ObjectiveIx, Point, Position, SideIx,
    Stance, UnitIx, World,
};

use super::distances::{Distances, Place, Site};
use super::reinforcements::{Due, Reinforcements, expected};
use super::{Reason, Warfare, Weight};
use crate::Presence;
use crate::dice::Stream;
use crate::nearby::Nearby;
use crate::play::Now;
use crate::score::{Score, scores};
use crate::sequence::Sequence;
use crate::victory::holders;

/// An objective that is worth this share of the points for losses is worth any risk.
const DEAR: f64 = 0.45;
/// The daring of troops whose place is worth little, of a side that is winning, and the least of
/// an attack that the designer has ordered.
const GAMBLING: f64 = 0.25;
const WINNING: f64 = 0.3;
const OBEDIENCE: f64 = 0.5;

/// A unit on the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) unit: UnitIx,
    pub(super) place: Place,
    pub(super) weight: Weight,
    /// What it was doing until now.
    pub(super) intent: Option<Intent>,
}

impl Piece {
    pub(super) fn is_attacking(&self) -> bool {
        (self.intent).is_some_and(|intent| intent.stance == Stance::Attack)
    }
}

/// The units that are directly in one formation.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) formation: FormationIx,
    pub(super) members: Vec<Piece>,
    pub(super) choice: Option<(Intent, Reason)>,
    /// Whether it has given up the battle already.
    pub(super) is_beaten: bool,
}

impl Group {
    pub(super) fn power(&self) -> f64 {
        self.members.iter().map(|member| member.weight.power).sum()
    }

    /// The share of its members of which something is true.
    pub(super) fn share(&self, is_so: impl Fn(&Piece) -> bool) -> f64 {
        self.members.iter().filter(|member| is_so(member)).count() as f64
            / self.members.len() as f64
    }

    /// The member that stands for it: of those that can move, the nearest to their middle, or one
    /// at the location where most of their power is.
    pub(super) fn leader(&self) -> Option<Piece> {
        let mobile = || {
            self.members
                .iter()
                .filter(|member| member.weight.pace > 0.0)
        };
        let middle = Point::mean(mobile().map(|member| member.place.centre))?;
        let mut stacks = BTreeMap::<LocationIx, f64>::new();
        for member in mobile() {
            if let Ok(at) = member.place.at.try_into() {
                *stacks.entry(at).or_default() += member.weight.power;
            }
        }
        let off = |member: &Piece| match member.place.at {
            Position::Location(at) => -stacks[&at],
            _ => member.place.centre.distance(middle),
        };
        let mut leader = *mobile().min_by(|a, b| off(a).total_cmp(&off(b)))?;
        let (paces, power) = mobile().fold((0.0, 0.0), |(paces, power), Piece { weight, .. }| {
            (paces + weight.pace * weight.power, power + weight.power)
        });
        if power > 0.0 {
            leader.weight.pace = paces / power;
        }
        Some(leader)
    }
}

pub(super) struct Appraisal<'a> {
    pub(super) world: &'a World,
    pub(super) side: SideIx,
    pub(super) turns_left: f64,
    pub(super) hours_left: f64,
    /// In an order drawn by lot, as are their members.
    pub(super) groups: Vec<Group>,
    /// Those whose places the side's commander knows.
    pub(super) enemies: Vec<Piece>,
    enemy_places: OnceCell<Nearby<Position>>,
    /// The power of the rest, wherever they are.
    pub(super) unseen: f64,
    pub(super) reinforcements: Reinforcements,
    /// As they would be if the turn ended now.
    pub(super) holders: List<ObjectiveIx, Option<SideIx>>,
    pub(super) scores: List<SideIx, Score>,
    pub(super) is_table: bool,
    pub(super) warfare: Warfare,
    pub(super) distances: Distances,
    /// These three are never 0.
    pub(super) own_power: f64,
    pub(super) enemy_power: f64,
    pub(super) usual_unit: f64,
    /// Whether the side loses or draws unless something changes.
    pub(super) is_pressed: bool,
}

impl<'a> Appraisal<'a> {
    pub(super) fn new<R: Sequence>(
        side: SideIx,
        (sequence, now): (&R, Now<'a, R>),
        distances: Distances,
        chance: &mut Stream,
    ) -> Self {
        let world = now.world;
        let piece = |unit: UnitIx, at: Position, intent| Piece {
            unit,
            place: Place::new(at, world),
            weight: R::weigh(unit, now),
            intent,
        };
        let (mut members, mut enemies, mut unseen) =
            (BTreeMap::<_, Vec<_>>::new(), Vec::new(), 0.0);
        for (unit, at) in now.field.on_map() {
            if now.side_of(unit) == side {
                let own = piece(unit, at.into(), now.field.intents[unit]);
                members
                    .entry(world.units[unit].formation)
                    .or_default()
                    .push(own);
            } else if let Some(at) = sequence.known_place(side, unit, now) {
                enemies.push(piece(unit, at.into(), None));
            } else {
                unseen += R::weigh(unit, now).power;
            }
        }
        let groups = members.into_iter().map(|(formation, mut members)| {
            chance.shuffle(&mut members);
            Group {
                formation,
                members,
                choice: None,
                is_beaten: false,
            }
        });
        let mut groups = Vec::from_iter(groups);
        chance.shuffle(&mut groups);
        let end = (world.calendar.end).or_else(|| world.calendar.time_of(world.turns.next()));
        let time_left = end
            .zip(now.clock())
            .map(|(end, clock)| end.max(clock) - clock);
        let (mut own_due, mut enemy_due) = (Vec::new(), Vec::new());
        for (unit, state) in now.field.units.iter_enumerated() {
            if state.presence == Presence::OffMap
                && let Some(arrival) = world.units[unit].arrives
                && (state.counts || arrival.event.is_some())
                && let Some(wait) = R::turns_until(expected(arrival, world), now)
            {
                let piece = piece(unit, arrival.at, None);
                match now.side_of(unit) == side {
                    true => own_due.push(Due { piece, wait }),
                    false => enemy_due.push(Due { piece, wait }),
                }
            }
        }
        let own_power: f64 = groups.iter().map(Group::power).sum();
        let units: usize = groups.iter().map(|group| group.members.len()).sum();
        let seen: f64 = enemies.iter().map(|enemy| enemy.weight.power).sum();
        let mut appraisal = Self {
            world,
            side,
            turns_left: R::turns_left(now),
            hours_left: time_left.map_or(0.0, |time| time.minutes() / 60.0),
            groups,
            enemies,
            enemy_places: OnceCell::new(),
            unseen,
            reinforcements: Reinforcements::new(own_due, enemy_due),
            holders: holders(world, now.field),
            scores: scores(world, now.field),
            is_table: matches!(world.board, AnyBoard::Table(_)),
            warfare: R::WARFARE,
            distances,
            own_power: own_power.max(f64::EPSILON),
            enemy_power: (seen + unseen).max(f64::EPSILON),
            usual_unit: (own_power / units.max(1) as f64).max(f64::EPSILON),
            is_pressed: false,
        };
        appraisal.is_pressed = appraisal.lead() <= world.victory.draw_margin;
        appraisal
    }

    /// The turns that a piece takes to get to a site.
    pub(super) fn turns(&self, piece: Piece, to: Site) -> f64 {
        self.distances.turns(piece.place, piece.weight.pace, to)
    }

    pub(super) fn enemy_places(&self) -> &Nearby<Position> {
        let places = self.enemies.iter().map(|enemy| enemy.place);
        (self.enemy_places)
            .get_or_init(|| Nearby::new(places.map(|place| (place.at, place.centre))))
    }

    /// Among locations, only an enemy at the same one counts.
    pub(super) fn has_enemy_within(&self, reach: f64, place: Place) -> bool {
        self.distances.are_upon(self.enemy_places(), place, reach)
    }

    /// Whether more than half of the game is still to be played.
    pub(super) fn is_early(&self) -> bool {
        let calendar = &self.world.calendar;
        match calendar
            .start
            .zip(calendar.end)
            .filter(|_| calendar.has_bounds())
        {
            Some((start, end)) => 2.0 * self.hours_left > (end - start).minutes() / 60.0,
            None => 2.0 * self.turns_left > f64::from(self.world.turns.0),
        }
    }

    /// Whether any enemy is on the map, seen or not.
    pub(super) fn has_enemy(&self) -> bool {
        !self.enemies.is_empty() || self.unseen > 0.0
    }

    /// Whether the enemy is the stronger, once all that is due has come.
    pub(super) fn is_outmatched(&self) -> bool {
        let due = |list: &[Due]| list.iter().map(|due| due.piece.weight.power).sum::<f64>();
        self.own_power + due(&self.reinforcements.own)
            < self.enemy_power + due(&self.reinforcements.enemy)
    }

    /// The side's power against the enemy's: the best that it will be within some turns.
    pub(super) fn best_odds(&self, turns: f64) -> f64 {
        (self.reinforcements).best_odds([self.own_power, self.enemy_power], turns)
    }

    /// What a side earns from now on if it has an objective until the end.
    pub(super) fn worth(&self, objective: ObjectiveIx, side: SideIx) -> f64 {
        let worth = self.world.objectives[objective].worth_to(side);
        worth.points + worth.per_turn * self.turns_left + worth.per_hour * self.hours_left
    }

    /// All the points that the side can earn: for every objective, and for all of the enemy.
    pub(super) fn at_stake(&self) -> f64 {
        let objectives = self.world.objectives.keys();
        let worths = objectives.map(|objective| self.worth(objective, self.side));
        worths.sum::<f64>() + self.world.victory.loss_points
    }

    /// How ready troops with an intent are to fight at a loss, from 0 to 1. That grows with what
    /// their place is worth against the points for losses, with the side's need, and as time runs out.
    pub(super) fn daring(&self, intent: Intent, reason: Reason) -> f64 {
        let points = match intent.aim {
            Some(Aim::Objective(objective)) => self
                .world
                .sides
                .keys()
                .map(|side| self.worth(objective, side))
                .sum(),
            _ => 0.0,
        };
        let worth = (points / (DEAR * self.world.victory.loss_points).max(f64::EPSILON))
            .clamp(GAMBLING, 1.0);
        let need = if self.is_pressed { 1.0 } else { WINNING };
        let lateness = (self.warfare.turns_a_fight / self.turns_left).min(1.0);
        let is_ordered = matches!(reason, Reason::Written(_) | Reason::Orders)
            && intent.stance == Stance::Attack;
        (worth * need * lateness).max(if is_ordered { OBEDIENCE } else { 0.0 })
    }

    /// How far the side ends ahead of its best enemy, if nothing changes hands, nobody is hurt, and
    /// the enemies who are about to leave by an exit do so.
    pub(super) fn lead(&self) -> f64 {
        let mut totals = self.points_but_for_objectives();
        for (objective, holder) in self.holders.iter_enumerated() {
            if let Some(holder) = *holder {
                totals[holder] += self.worth(objective, holder);
            }
            let listed = &self.world.objectives[objective];
            if let Some(leaver) = listed.exit_for.filter(|&side| side != self.side) {
                let exit = Site::of(objective, self.world);
                let leaving = (self.enemies.iter()).filter(|&&enemy| self.turns(enemy, exit) < 1.0);
                totals[leaver] += listed.worth_to(leaver).points * leaving.count() as f64;
            }
        }
        self.lead_in(&totals)
    }

    /// The same if no objective earned anything more.
    pub(super) fn lead_but_for_objectives(&self) -> f64 {
        self.lead_in(&self.points_but_for_objectives())
    }

    fn points_but_for_objectives(&self) -> List<SideIx, f64> {
        self.scores
            .iter()
            .map(|score| score.total() - score.objectives)
            .collect()
    }

    fn lead_in(&self, totals: &List<SideIx, f64>) -> f64 {
        let others = totals
            .iter_enumerated()
            .filter(|&(side, _)| side != self.side);
        totals[self.side] - others.map(|(_, &total)| total).fold(f64::MIN, f64::max)
    }
}
