//! A game as the choice of plans sees it, whatever its rule system.

use std::collections::BTreeMap;

use sandtable_model::{
    AnyBoard, FormationIx, Intent, List, ObjectiveIx, Point, Position, SideIx, Turn, UnitIx, World,
};

use super::Reason;
use crate::dice::Stream;
use crate::play::Now;
use crate::score::{Score, scores};
use crate::sequence::Sequence;
use crate::victory::holders;

/// What a unit counts for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    /// In a fight. Only its ratio to that of other units matters.
    pub(crate) power: f64,
    /// How far it usually gets in a turn: in the table's unit, in hexes or in links.
    pub(crate) pace: f64,
    /// Whether it can be sent by itself to take or guard a place.
    pub(crate) can_detach: bool,
}

/// A unit on the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) unit: UnitIx,
    pub(super) at: Position,
    pub(super) centre: Point,
    pub(super) weight: Weight,
    /// What it was doing until now.
    pub(super) intent: Option<Intent>,
}

/// The units that are directly in one formation.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) formation: FormationIx,
    pub(super) members: Vec<Piece>,
    pub(super) choice: Option<(Intent, Reason)>,
}

impl Group {
    pub(super) fn power(&self) -> f64 {
        self.members.iter().map(|member| member.weight.power).sum()
    }

    /// The member that stands for it: the nearest to the middle of those that can move.
    pub(super) fn leader(&self) -> Option<Piece> {
        let mobile = || {
            self.members
                .iter()
                .filter(|member| member.weight.pace > 0.0)
        };
        let middle = Point::mean(mobile().map(|member| member.centre))?;
        let off = |member: &Piece| member.centre.distance(middle);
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
    pub(super) turn: Turn,
    pub(super) turns_left: f64,
    pub(super) hours_left: f64,
    /// In an order drawn by lot, as are their members.
    pub(super) groups: Vec<Group>,
    /// Those whose places the side's commander knows.
    pub(super) enemies: Vec<Piece>,
    /// The power of the rest, wherever they are.
    pub(super) unseen: f64,
    /// As they would be if the turn ended now.
    pub(super) holders: List<ObjectiveIx, Option<SideIx>>,
    pub(super) scores: List<SideIx, Score>,
    pub(super) is_table: bool,
}

impl<'a> Appraisal<'a> {
    pub(super) fn new<R: Sequence>(
        side: SideIx,
        sequence: &R,
        now: Now<'a, R>,
        chance: &mut Stream,
    ) -> Self {
        let world = now.world;
        let piece = |unit: UnitIx, at: Position, intent| Piece {
            unit,
            at,
            centre: world.board.centre(at),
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
            let choice = None;
            Group {
                formation,
                members,
                choice,
            }
        });
        let mut groups = Vec::from_iter(groups);
        chance.shuffle(&mut groups);
        let end = (world.calendar.end).or_else(|| world.calendar.time_of(world.turns.next()));
        let time_left = end
            .zip(now.clock())
            .map(|(end, clock)| end.max(clock) - clock);
        Self {
            world,
            side,
            turn: now.field.turn,
            turns_left: R::turns_left(now),
            hours_left: time_left.map_or(0.0, |time| time.minutes() / 60.0),
            groups,
            enemies,
            unseen,
            holders: holders(world, now.field),
            scores: scores(world, now.field),
            is_table: matches!(world.board, AnyBoard::Table(_)),
        }
    }

    /// What a side earns from now on if it has an objective until the end.
    pub(super) fn worth(&self, objective: ObjectiveIx, side: SideIx) -> f64 {
        let worth = self.world.objectives[objective].worth_to(side);
        worth.points + worth.per_turn * self.turns_left + worth.per_hour * self.hours_left
    }

    /// How far the side ends ahead of its best enemy, if nothing changes hands and nobody is hurt.
    pub(super) fn lead(&self) -> f64 {
        let mut totals: List<SideIx, f64> = (self
            .scores
            .iter()
            .map(|score| score.total() - score.objectives))
        .collect();
        for (objective, holder) in self.holders.iter_enumerated() {
            if let Some(holder) = *holder {
                totals[holder] += self.worth(objective, holder);
            }
        }
        let others = totals
            .iter_enumerated()
            .filter(|&(side, _)| side != self.side);
        totals[self.side] - others.map(|(_, &total)| total).fold(f64::MIN, f64::max)
    }
}
