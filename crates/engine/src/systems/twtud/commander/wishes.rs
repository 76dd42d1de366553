//! What the automatic commander wants of each unit in a turn.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use sandtable_model::systems::twtud::{Action, GeneralIx};
use sandtable_model::{List, LocationIx, SideIx, Stance, UnitIx};

use super::super::Now;
use super::super::state::Duty;
use super::appraisal::{Appraisal, are_too_few};
use super::tactics;
use crate::plans::Missions;

/// An order that is worth giving. With no `to`, it is to enter a firefight.
#[derive(Clone, Copy, Debug)]
struct Wish {
    unit: UnitIx,
    from: LocationIx,
    to: Option<LocationIx>,
}

/// What all of a side's units at one location go by.
#[derive(Clone, Copy, Debug)]
struct Post {
    at: LocationIx,
    weakest_enemy: Option<u32>,
    /// The unit that is least missed, which stays if the location is threatened.
    garrison: Option<UnitIx>,
}

impl Post {
    fn new(at: LocationIx, side: SideIx, now: Now<'_>) -> Self {
        let units = now.stack(at, side);
        Self {
            at,
            weakest_enemy: tactics::weakest_enemy(side, at, now),
            garrison: units
                .min_by_key(|&unit| (now.is_guns(unit), now.share(unit).points(), now.bases(unit))),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Wishes {
    side: SideIx,
    map: Appraisal,
    /// The units that follow a plan of the designer's, which leaves no guards behind.
    written: BTreeSet<UnitIx>,
    /// The units that share a location with the enemy, and those that did at their last orders.
    in_contact: BTreeSet<(UnitIx, LocationIx)>,
    have_stood: BTreeSet<(UnitIx, LocationIx)>,
    /// The most valuable first.
    wishes: Vec<Wish>,
    /// The units that may still have a free move to make.
    hastened: Vec<UnitIx>,
}

impl Wishes {
    pub(super) fn new(side: SideIx, missions: &Missions, last: Option<Self>, now: Now<'_>) -> Self {
        let all = missions.list.iter().flat_map(|mission| &mission.units);
        let ready = all.filter(|&&unit| !now.is_surprised(unit));
        let units = || {
            ready
                .clone()
                .filter_map(|&unit| Some((unit, now.place_of(unit)?)))
        };
        let hastened = units().filter(|&(unit, _)| now.state.troops[unit].free_moves > 0);
        let mut all = Self {
            map: Appraisal::new(side, missions, now),
            side,
            written: units()
                .map(|(unit, _)| unit)
                .filter(|&unit| missions.is_written_for(unit, now.world))
                .collect(),
            in_contact: units().filter(|&(_, at)| now.is_contested(at)).collect(),
            have_stood: last.map(|last| last.in_contact).unwrap_or_default(),
            wishes: Vec::new(),
            hastened: hastened.map(|(unit, _)| unit).collect(),
        };
        let locations = now.board().locations.keys();
        let posts: List<LocationIx, Post> = locations.map(|at| Post::new(at, side, now)).collect();
        all.wishes =
            Vec::from_iter(units().filter_map(|(unit, at)| all.wish(unit, posts[at], now)));
        all.wishes.sort_by_cached_key(|wish| {
            let worth = now.share(wish.unit).points() * now.obedience(wish.unit);
            Reverse((wish.to.is_none(), worth))
        });
        all
    }

    fn wish(&self, unit: UnitIx, post: Post, now: Now<'_>) -> Option<Wish> {
        let (stance, _) = self.map.errand(unit)?;
        let fights = post
            .weakest_enemy
            .is_some_and(|weakest| tactics::would_fight(unit, weakest, now));
        let to = match matches!(stance, Stance::Withdraw | Stance::Delay) {
            false if fights => None,
            _ => Some(self.destination(unit, post, now)).filter(|to| to.is_some() || fights)?,
        };
        let from = post.at;
        Some(Wish { unit, from, to })
    }

    fn destination(&self, unit: UnitIx, post: Post, now: Now<'_>) -> Option<LocationIx> {
        let (from, (stance, distances)) = (post.at, self.map.errand(unit)?);
        let distance = |at: LocationIx| distances.get(&at).copied().unwrap_or(u32::MAX);
        // Troops that delay make the enemy deploy, and go once they have stood for a turn.
        let has_done_its_part = || {
            now.is_contested(from)
                && self.have_stood.contains(&(unit, from))
                && self.map.is_outmatched[from]
        };
        let gives_ground = distance(from) > 0
            && (stance == Stance::Withdraw || (stance == Stance::Delay && has_done_its_part()));
        if now.is_contested(from) && !gives_ground {
            let is_hopeless = self.map.is_daunting[from] && !self.map.is_threatened[from];
            return now.line_of_retreat(unit).filter(|_| is_hopeless);
        }
        let is_passed = || {
            now.links(from)
                .any(|to| distance(to) < distance(from) && self.map.is_outmatched[to])
        };
        let stays = match stance {
            _ if gives_ground => false,
            Stance::Delay => !is_passed(),
            _ => {
                self.map.is_threatened[from]
                    && post.garrison == Some(unit)
                    && !self.written.contains(&unit)
            }
        };
        if distance(from) == 0 || stays {
            return None;
        }
        // Guns, and troops that give ground, go to the enemy only behind others.
        let dares = |&to: &LocationIx| {
            let is_wary = now.is_guns(unit) || gives_ground || stance == Stance::Delay;
            !self.map.is_daunting[to]
                && (now.share(unit).points() > 0 || !now.has_enemy(to, self.side))
                && (!is_wary || now.is_safe(to, self.side) || distance(to) == 0 && gives_ground)
        };
        let reach = now.marches(unit, from);
        let to = reach.locations().filter(dares).min_by_key(|&to| {
            (
                distance(to),
                !now.has_units(to, self.side),
                self.map.is_outmatched[to],
                now.lot(to),
            )
        })?;
        (distance(to) < distance(from)).then_some(to)
    }

    fn free_move(&self, unit: UnitIx, now: Now<'_>) -> Option<LocationIx> {
        let is_free = now.state.troops[unit].free_moves > 0 && !now.is_surprised(unit);
        let at = now.place_of(unit).filter(|_| is_free)?;
        self.destination(unit, Post::new(at, self.side, now), now)
    }

    /// A free move takes a unit among the enemy only if enough others can go there in this turn.
    pub(super) fn next_free_move(&mut self, now: Now<'_>) -> Option<Action> {
        while let Some(&unit) = self.hastened.last() {
            let is_backed = |to: LocationIx| {
                let follows =
                    |&other: &UnitIx| other == unit || self.free_move(other, now) == Some(to);
                let free = self.hastened.iter().copied().filter(follows);
                let all = BTreeSet::from_iter(free.chain(self.bound_for(to, now)));
                !are_too_few(all.into_iter(), to, self.side, now)
            };
            let is_safe = |&to: &LocationIx| !now.has_enemy(to, self.side) || is_backed(to);
            if let Some(to) = self.free_move(unit, now).filter(is_safe) {
                return Some(Action::Move(unit, to));
            }
            self.hastened.pop();
            self.wishes.retain(|wish| wish.unit != unit);
            let post = now.place_of(unit).map(|at| Post::new(at, self.side, now));
            if let Some(wish) = post.and_then(|post| self.wish(unit, post, now)) {
                self.wishes.insert(0, wish);
            }
        }
        None
    }

    /// The wishes that still stand.
    fn waiting(&self, now: Now<'_>) -> impl Iterator<Item = &Wish> {
        self.wishes.iter().filter(move |wish| {
            now.is_at(wish.unit, wish.from)
                && !now.activity(wish.unit).was_ordered
                && now.obedience(wish.unit) > 0
        })
    }

    pub(super) fn waiting_units(&self, now: Now<'_>) -> impl Iterator<Item = UnitIx> {
        self.waiting(now).map(|wish| wish.unit)
    }

    /// The units that are to go to a location, and that some general may yet order there in this turn.
    fn bound_for(&self, to: LocationIx, now: Now<'_>) -> impl Iterator<Item = UnitIx> {
        let may_activate = now.ready_chief(self.side).is_some();
        let may_be_ordered = move |&unit: &UnitIx| {
            let mut generals = now.rules().generals.over(unit, now.world);
            now.order_giver(unit).is_some()
                || may_activate
                    && generals.any(|general| now.state.leaders[general].duty == Duty::Waiting)
        };
        let wishes = self.waiting(now).filter(move |wish| wish.to == Some(to));
        wishes.map(|wish| wish.unit).filter(may_be_ordered)
    }

    /// The most valuable order that `general` can give now. Cards may have changed the board.
    pub(super) fn next_order(&self, general: GeneralIx, now: Now<'_>) -> Option<Action> {
        let mut his = self
            .waiting(now)
            .filter(|wish| now.order_giver(wish.unit) == Some(general));
        his.find_map(|&Wish { unit, from, to }| match to {
            Some(to) if are_too_few(self.bound_for(to, now), to, self.side, now) => None,
            Some(to) => now
                .marches(unit, from)
                .path(to)
                .map(|_| Action::Move(unit, to)),
            None => now.is_contested(from).then_some(Action::Firefight(unit)),
        })
    }
}
