//! The plans that a commander makes for itself.
//!
//! Each objective is a *prize*. A side's chance of having one at the end follows from the squares
//! of the forces that bear on it. Groups are sent where they add most to the points that the side
//! can expect, one at a time and several together, and single units see to the quiet prizes.

use std::collections::BTreeSet;

use sandtable_model::{Aim, Clause, Intent, List, ObjectiveIx, Point, Stance, Troops};

use super::appraisal::{Appraisal, Piece};
use super::ways::Ways;
use super::{Adoption, Reason};
use crate::dice::Stream;
use crate::nearby::Nearby;

/// The nearest objectives that a group considers.
const CHOICES: usize = 8;
/// Troops further than so many turns from a place do not bear on it.
const HORIZON: f64 = 10.0;
/// Troops so many turns from a place count half there.
const NEAR: f64 = 3.0;
/// What the side that has a place counts for, against the side that comes for it.
const HOLDERS_EDGE: f64 = 1.25;
/// What a side that is winning makes of the enemy at a place that it might attack, and what a side
/// that is pressed does.
const AMBITION: f64 = 0.9;
const DARING: f64 = 0.6;
const MOST_DARES: usize = 3;
/// What troops near a place of their own count for there, while they are busy elsewhere.
const SUPPORT: f64 = 0.4;
/// The share of the smaller force at a place that the loser there is expected to lose.
const STAKE: f64 = 0.5;
/// What a group must gain to change its plan, as a share of its part of all the points at stake.
const RESOLVE: f64 = 0.08;
/// How many times that it must gain besides, once the enemy is upon all of it.
const PINNING: f64 = 8.0;
/// At most one unit in so many is sent off by itself.
const UNITS_A_DETACHMENT: usize = 4;
/// With less than this chance of keeping a place, its defenders play for time.
const HOPELESS: f64 = 0.1;
/// The turns of fighting that the weaker army leaves itself.
const FIGHT: f64 = 6.0;
/// An army is beaten when it has lost this share, and the enemy is so many times as strong.
const BEATEN: (f64, f64) = (0.5, 2.5);

struct Prize {
    objective: ObjectiveIx,
    centre: Point,
    /// What it changes the lead by.
    value: f64,
    is_ours: bool,
    is_our_exit: bool,
    /// Whether it is lost as soon as it is left.
    needs_guard: bool,
    /// The enemy's force that bears on it.
    enemy: f64,
    /// The side's force that bears on it, whatever the free groups are told.
    fixed: f64,
    /// What the groups that are sent to it add.
    sent: f64,
    /// Whether troops under the designer's plans or standing orders see to it.
    is_spoken_for: bool,
    /// The turns in which the nearest free group could be there.
    soonest: f64,
}

/// A group that has no plan yet.
struct Free {
    /// Its place among the groups.
    group: usize,
    bids: Vec<Bid>,
    /// Which of them stands.
    chosen: Option<usize>,
    /// Whether any objective is within its reach, in time or not.
    has_way: bool,
}

/// What a group could do for a prize.
#[derive(Clone, Copy)]
struct Bid {
    prize: usize,
    turns: f64,
    force: f64,
    /// Points that only decide between plans that are otherwise much alike.
    leaning: f64,
}

struct Contest<'a, 'w> {
    appraisal: &'a Appraisal<'w>,
    prizes: Vec<Prize>,
    free: Vec<Free>,
    own_power: f64,
    enemy_power: f64,
    usual_unit: f64,
    is_pressed: bool,
    /// What a side that is pressed makes of the enemy.
    daring: f64,
}

/// Gives each group that has none a choice. It returns whether the side is pressed, and the units
/// that are sent off by themselves, which it takes out of their groups.
pub(super) fn decide(
    appraisal: &mut Appraisal<'_>,
    ways: &mut Ways,
    chance: &mut Stream,
) -> (bool, Vec<Adoption>) {
    for group in appraisal
        .groups
        .iter_mut()
        .filter(|group| group.members.iter().all(|member| member.weight.pace == 0.0))
    {
        group
            .choice
            .get_or_insert((Intent::new(Stance::Defend, None), Reason::Garrison));
    }
    let mut contest = Contest::new(appraisal);
    let is_pressed = contest.is_pressed;
    if contest.is_lost() {
        for group in &mut appraisal.groups {
            group.choice = (group.choice)
                .filter(|(intent, _)| intent.stance == Stance::Withdraw)
                .or(Some((Intent::new(Stance::Withdraw, None), Reason::Beaten)));
        }
        return (is_pressed, Vec::new());
    }
    if appraisal.groups.iter().all(|group| group.choice.is_some()) {
        return (is_pressed, Vec::new());
    }
    contest.list_prizes(chance);
    contest.take_bids(ways);
    contest.weigh_enemy(ways.step);
    let errands = contest.set_errands_aside();
    contest.allot();
    // To sit still is to lose, so a side that is pressed dares more until it finds something to attack.
    for _ in 0..MOST_DARES {
        if !is_pressed || contest.has_an_attack() {
            break;
        }
        contest.daring *= DARING;
        contest.allot();
    }
    let choices = contest.choices();
    let detachments = contest.detach(errands, ways);
    for (group, choice) in choices {
        appraisal.groups[group].choice = Some(choice);
    }
    let mut detached = Vec::from_iter(detachments.iter().map(|adoption| adoption.units[0]));
    detached.sort_unstable();
    for group in &mut appraisal.groups {
        group
            .members
            .retain(|member| detached.binary_search(&member.unit).is_err());
    }
    (is_pressed, detachments)
}

/// What troops count for at a place that they are `turns` from, where half is at `near`.
fn bearing(turns: f64, near: f64) -> f64 {
    1.0 / (1.0 + (turns / near) * (turns / near))
}

impl<'a, 'w> Contest<'a, 'w> {
    fn new(appraisal: &'a Appraisal<'w>) -> Self {
        let own_power: f64 = appraisal.groups.iter().map(|group| group.power()).sum();
        let units: usize = appraisal
            .groups
            .iter()
            .map(|group| group.members.len())
            .sum();
        let seen: f64 = appraisal
            .enemies
            .iter()
            .map(|enemy| enemy.weight.power)
            .sum();
        Self {
            appraisal,
            prizes: Vec::new(),
            free: Vec::new(),
            own_power: own_power.max(f64::EPSILON),
            enemy_power: (seen + appraisal.unseen).max(f64::EPSILON),
            usual_unit: (own_power / units.max(1) as f64).max(f64::EPSILON),
            daring: DARING,
            is_pressed: appraisal.lead() <= appraisal.world.victory.draw_margin,
        }
    }

    fn is_lost(&self) -> bool {
        let appraisal = self.appraisal;
        appraisal.is_table
            && self.is_pressed
            && appraisal.scores[appraisal.side].share_lost >= BEATEN.0
            && self.enemy_power >= BEATEN.1 * self.own_power
    }

    fn has_an_attack(&self) -> bool {
        let is_attacked = |prize: &Prize| {
            !prize.is_ours
                && !prize.is_spoken_for
                && prize.sent + prize.fixed > self.usual_unit / 2.0
        };
        self.prizes
            .iter()
            .any(|prize| prize.is_our_exit || is_attacked(prize))
    }

    fn list_prizes(&mut self, chance: &mut Stream) {
        let (appraisal, world, side) = (self.appraisal, self.appraisal.world, self.appraisal.side);
        let mut decisive: List<ObjectiveIx, f64> = vec![0.0; world.objectives.len()].into();
        for clauses in world
            .victory
            .conditions
            .iter()
            .map(|condition| &condition.when.clauses)
        {
            for clause in clauses {
                if let Clause::Holds(_, objective) = *clause {
                    decisive[objective] +=
                        world.victory.loss_points.max(1.0) / clauses.len() as f64;
                }
            }
        }
        let members = appraisal.groups.iter().flat_map(|group| &group.members);
        let defended = members.filter_map(|member| match member.intent? {
            Intent {
                stance: Stance::Defend,
                aim: Some(Aim::Objective(objective)),
                ..
            } => Some(objective),
            _ => None,
        });
        let defended = BTreeSet::from_iter(defended);
        let prizes = world
            .objectives
            .iter_enumerated()
            .map(|(objective, listed)| {
                let enemies = world.sides.keys().filter(|&other| other != side);
                let denied = enemies
                    .map(|enemy| appraisal.worth(objective, enemy))
                    .fold(0.0, f64::max);
                let is_our_exit = listed.exit_for == Some(side);
                let value = match listed.exit_for {
                    Some(_) if is_our_exit => {
                        appraisal.worth(objective, side) * self.own_power / self.usual_unit
                    }
                    Some(_) => denied * appraisal.enemies.len() as f64 / 2.0,
                    None => appraisal.worth(objective, side) + denied + decisive[objective],
                };
                Prize {
                    objective,
                    centre: world.board.centre(listed.at),
                    value,
                    is_ours: appraisal.holders[objective].map_or(
                        listed.held_by == Some(side) || defended.contains(&objective),
                        |holder| holder == side,
                    ) || (listed.exit_for.is_some() && !is_our_exit),
                    is_our_exit,
                    needs_guard: appraisal.is_table
                        && listed.exit_for.is_none()
                        && listed.held_by != Some(side),
                    enemy: 0.0,
                    fixed: 0.0,
                    sent: 0.0,
                    is_spoken_for: false,
                    soonest: f64::INFINITY,
                }
            });
        self.prizes = prizes.filter(|prize| prize.value > 0.0).collect();
        chance.shuffle(&mut self.prizes);
    }

    fn map(&self) -> Nearby<usize> {
        Nearby::new(self.prizes.iter().map(|prize| prize.centre).enumerate())
    }

    fn turns_to(&self, prize: usize, piece: Piece, step: f64) -> f64 {
        let (world, prize) = (self.appraisal.world, &self.prizes[prize]);
        match piece.centre.distance(prize.centre) - world.objectives[prize.objective].radius {
            ..=0.0 => 0.0,
            distance => distance / (piece.weight.pace * step),
        }
    }

    fn take_bids(&mut self, ways: &mut Ways) {
        let (appraisal, map) = (self.appraisal, self.map());
        let enemies = Nearby::new(appraisal.enemies.iter().map(|enemy| ((), enemy.centre)));
        let reach = if appraisal.is_table {
            f64::INFINITY
        } else {
            1.2
        };
        let at_stake: f64 = self.prizes.iter().map(|prize| prize.value).sum();
        for (index, group) in appraisal.groups.iter().enumerate() {
            for rooted in group
                .members
                .iter()
                .filter(|member| member.weight.pace == 0.0)
            {
                let nearest = map.nearest(rooted.centre).map(|(prize, _)| prize);
                if let Some(prize) =
                    nearest.filter(|&prize| self.turns_to(prize, *rooted, ways.step) == 0.0)
                {
                    self.prizes[prize].fixed += rooted.weight.power;
                    self.prizes[prize].is_spoken_for = true;
                }
            }
            let (leader, power) = (group.leader(), group.power());
            let near = leader.map(|leader| (leader, map.nearest_few(leader.centre, CHOICES)));
            let is_pinned = |member: &&Piece| {
                enemies
                    .within(member.centre, member.weight.pace.min(reach) * ways.step)
                    .next()
                    .is_some()
            };
            let pinned =
                group.members.iter().filter(is_pinned).count() as f64 / group.members.len() as f64;
            let (mut bids, mut has_way) = (Vec::new(), false);
            for (leader, prize) in near
                .into_iter()
                .flat_map(|(leader, near)| near.into_iter().map(move |(prize, _)| (leader, prize)))
            {
                let turns = self.turns_to(prize, leader, ways.step);
                let listed = &mut self.prizes[prize];
                let aim = Some(Aim::Objective(listed.objective));
                let support = if listed.is_ours {
                    SUPPORT * bearing(turns, NEAR)
                } else {
                    0.0
                };
                let force = power * (1.0 / (1.0 + turns / HORIZON) - support);
                listed.fixed += power * support;
                if let Some((intent, _)) = group.choice {
                    let is_there = intent.aim == aim;
                    listed.is_spoken_for |= is_there;
                    listed.fixed += if is_there { force } else { 0.0 };
                } else if ways.lead(
                    (group.formation, leader.at),
                    listed.objective,
                    appraisal.world,
                ) {
                    has_way = true;
                    let had_it =
                        |member: &&Piece| member.intent.is_some_and(|intent| intent.aim == aim);
                    let resolve = group.members.iter().filter(had_it).count() as f64
                        / group.members.len() as f64;
                    let leaning = RESOLVE * (1.0 + PINNING * pinned) * at_stake * power
                        / self.own_power
                        * (resolve + 0.2 * bearing(turns, NEAR));
                    if turns <= appraisal.turns_left + resolve {
                        listed.soonest = listed.soonest.min(turns);
                        bids.push(Bid {
                            prize,
                            turns,
                            force,
                            leaning,
                        });
                    }
                }
            }
            if group.choice.is_none() {
                let (group, chosen) = (index, None);
                self.free.push(Free {
                    group,
                    bids,
                    chosen,
                    has_way,
                });
            }
        }
    }

    /// The longer an attack is on its way, the further the enemy can come to meet it. He will
    /// rather come for a dear place of the side's own than for a cheap one. What is not seen is
    /// taken to be at the places that the enemy holds.
    fn weigh_enemy(&mut self, step: f64) {
        let (appraisal, map) = (self.appraisal, self.map());
        let horizon = HORIZON.min(appraisal.turns_left);
        for &enemy in &appraisal.enemies {
            let near = map.nearest_few(enemy.centre, CHOICES).into_iter();
            let near = near.map(|(prize, _)| (prize, self.turns_to(prize, enemy, step)));
            let near = Vec::from_iter(near.filter(|&(_, turns)| turns <= horizon));
            let lure = |prize: &Prize, turns| {
                if prize.is_ours {
                    prize.value * bearing(turns, NEAR)
                } else {
                    0.0
                }
            };
            let best = near
                .iter()
                .map(|&(prize, turns)| lure(&self.prizes[prize], turns))
                .fold(0.0, f64::max);
            for (prize, turns) in near {
                let prize = &mut self.prizes[prize];
                let lure = lure(prize, turns) / best;
                let share = match prize.is_ours {
                    true => bearing(turns, NEAR) * lure * lure * lure,
                    false => bearing(turns, 1.0 + prize.soonest.min(HORIZON) / 2.0),
                };
                prize.enemy += enemy.weight.power * share;
            }
        }
        let theirs = self.prizes.iter().filter(|prize| !prize.is_ours).count();
        let share = appraisal.unseen
            / if theirs > 0 {
                theirs
            } else {
                self.prizes.len()
            } as f64;
        for prize in self
            .prizes
            .iter_mut()
            .filter(|prize| !prize.is_ours || theirs == 0)
        {
            prize.enemy += share;
        }
    }

    fn free_members(&self) -> impl Iterator<Item = (usize, &'a Piece)> {
        let groups = &self.appraisal.groups;
        let members = |free: &Free| (free.group, &groups[free.group].members);
        (self.free.iter().map(members))
            .flat_map(|(group, members)| members.iter().map(move |member| (group, member)))
            .filter(|(_, member)| member.weight.can_detach)
    }

    /// The prizes that get one unit if they get no group, the dearest first. Each counts that unit.
    fn set_errands_aside(&mut self) -> Vec<usize> {
        let is_errand = |prize: &Prize| match prize.is_ours {
            _ if prize.is_spoken_for || prize.is_our_exit || prize.soonest.is_infinite() => false,
            true => prize.needs_guard || prize.enemy > self.usual_unit / 2.0,
            false => prize.enemy < self.usual_unit / 2.0,
        };
        let mut errands =
            Vec::from_iter((0..self.prizes.len()).filter(|&prize| is_errand(&self.prizes[prize])));
        errands.sort_by(|&a, &b| self.prizes[b].value.total_cmp(&self.prizes[a].value));
        errands.truncate(self.free_members().count().div_ceil(UNITS_A_DETACHMENT));
        for &prize in &errands {
            self.prizes[prize].fixed += self.usual_unit;
        }
        errands
    }

    /// The side's chance of having a prize, with `sent` at it.
    fn chance(&self, prize: &Prize, sent: f64) -> f64 {
        let (own, token) = (prize.fixed + sent, self.usual_unit / 10.0);
        let (own, enemy) = match (prize.is_ours, self.is_pressed) {
            (true, _)
                if prize.needs_guard && !prize.is_spoken_for && own < self.usual_unit / 2.0 =>
            {
                return 0.0;
            }
            (true, true) => (own + token, prize.enemy / HOLDERS_EDGE * self.daring),
            (true, false) => (own + token, prize.enemy / HOLDERS_EDGE),
            (false, true) => (own, prize.enemy * HOLDERS_EDGE * self.daring + token),
            (false, false) => (own, prize.enemy * HOLDERS_EDGE * AMBITION + token),
        };
        own * own / (own * own + enemy * enemy)
    }

    /// The points that the side can expect of a prize and of the fight for it.
    fn expected(&self, prize: usize, sent: f64) -> f64 {
        let prize = &self.prizes[prize];
        let chance = self.chance(prize, sent);
        let share = if prize.is_our_exit {
            sent / self.own_power
        } else {
            1.0
        };
        let exchange = chance / self.enemy_power - (1.0 - chance) / self.own_power;
        let stake = STAKE * self.appraisal.world.victory.loss_points * sent.min(prize.enemy);
        prize.value * share * chance + stake * exchange
    }

    /// Has a group make one of its bids, or none, and gives what the side gains by that.
    fn send(&mut self, free: usize, bid: Option<usize>) -> f64 {
        let old = std::mem::replace(&mut self.free[free].chosen, bid);
        let mut gain = 0.0;
        for (bid, sign) in [(old, -1.0), (bid, 1.0)] {
            if let Some(Bid {
                prize,
                force,
                leaning,
                ..
            }) = bid.map(|bid| self.free[free].bids[bid])
            {
                let before = self.prizes[prize].sent;
                let after = (before + sign * force).max(0.0);
                self.prizes[prize].sent = after;
                gain += self.expected(prize, after) - self.expected(prize, before) + sign * leaning;
            }
        }
        gain
    }

    fn allot(&mut self) {
        let mut bidders = vec![Vec::new(); self.prizes.len()];
        for free in 0..self.free.len() {
            let bids = self.free[free].bids.iter().enumerate();
            for (index, bid) in bids.clone() {
                bidders[bid.prize].push((bid.turns, free, index));
            }
            let likeliest = bids.max_by(|a, b| a.1.leaning.total_cmp(&b.1.leaning));
            self.send(free, likeliest.map(|(index, _)| index));
        }
        self.improve_each();
        for mut bidders in bidders {
            bidders.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.mass(bidders.into_iter().map(|(_, free, bid)| (free, bid)));
        }
        self.improve_each();
    }

    fn improve_each(&mut self) {
        for free in 0..self.free.len() {
            let (mut best, mut gain) = ((0.0, self.free[free].chosen), 0.0);
            for bid in (0..self.free[free].bids.len()).map(Some).chain([None]) {
                gain += self.send(free, bid);
                if gain > best.0 + 1e-9 {
                    best = (gain, bid);
                }
            }
            self.send(free, best.1);
        }
    }

    /// Sends as many of some groups to one prize as does best, though each alone may do no good.
    fn mass(&mut self, bidders: impl Iterator<Item = (usize, usize)>) {
        let (mut undo, mut best, mut gain) = (Vec::new(), (0.0, 0), 0.0);
        for (free, bid) in bidders {
            undo.push((free, self.free[free].chosen));
            gain += self.send(free, Some(bid));
            if gain > best.0 + 1e-9 {
                best = (gain, undo.len());
            }
        }
        for (free, bid) in undo.split_off(best.1) {
            self.send(free, bid);
        }
    }

    /// Whether the weaker army on a table should put off its attack, so that the day ends before
    /// the enemy's numbers tell. It does not, once it is fighting or while points run with time.
    fn is_too_soon(&self) -> bool {
        let (appraisal, world) = (self.appraisal, self.appraisal.world);
        let bids = self
            .free
            .iter()
            .filter_map(|free| Some(free.bids[free.chosen?]));
        let marches = bids
            .filter(|bid| !self.prizes[bid.prize].is_ours)
            .map(|bid| bid.turns);
        let is_attacking = |member: &Piece| {
            member
                .intent
                .is_some_and(|intent| intent.stance == Stance::Attack)
        };
        let runs_with_time = |prize: &Prize| {
            let mut worths = world
                .sides
                .keys()
                .map(|side| world.objectives[prize.objective].worth_to(side));
            prize.is_our_exit || worths.any(|worth| worth.per_turn + worth.per_hour > 0.0)
        };
        appraisal.is_table
            && self.own_power < self.enemy_power
            && !self.free_members().any(|(_, member)| is_attacking(member))
            && !self.prizes.iter().any(runs_with_time)
            && appraisal.turns_left > marches.fold(0.0, f64::max) + FIGHT
    }

    fn choices(&self) -> Vec<(usize, (Intent, Reason))> {
        let prize_of = |free: &Free| Some(&self.prizes[free.bids[free.chosen?].prize]);
        let is_stronger = self.own_power >= self.enemy_power;
        // Points that no objective can give must come from the enemy's losses.
        let must_fight = self.is_pressed
            && self.appraisal.turns_left > 1.0
            && self
                .prizes
                .iter()
                .all(|prize| prize.is_ours || prize.soonest.is_infinite())
            && (is_stronger || self.appraisal.lead() < -self.appraisal.world.victory.draw_margin);
        let is_too_soon = self.is_too_soon();
        let choose = |free: &Free| match prize_of(free) {
            _ if must_fight => (Intent::new(Stance::Attack, None), Reason::Trailing),
            Some(prize) if !prize.is_ours && is_too_soon => {
                (Intent::new(Stance::Defend, None), Reason::TooSoon)
            }
            Some(prize) => self.choice(prize),
            None if !free.has_way && self.own_power >= DARING * self.enemy_power => {
                (Intent::new(Stance::Attack, None), Reason::NothingInReach)
            }
            None if free.has_way && free.bids.is_empty() => {
                (Intent::new(Stance::Defend, None), Reason::NothingInReach)
            }
            None => (Intent::new(Stance::Defend, None), Reason::LongOdds),
        };
        self.free
            .iter()
            .map(|free| (free.group, choose(free)))
            .collect()
    }

    fn choice(&self, prize: &Prize) -> (Intent, Reason) {
        let (stance, reason) = match prize.is_ours {
            _ if prize.is_our_exit => (Stance::Attack, Reason::Exit),
            true if self.chance(prize, prize.sent) < HOPELESS => (Stance::Delay, Reason::LongOdds),
            true if !self.is_pressed => (Stance::Defend, Reason::Leading),
            true if prize.enemy < self.usual_unit / 2.0 => (Stance::Defend, Reason::Unguarded),
            true => (Stance::Defend, Reason::Threatened),
            false if prize.enemy < self.usual_unit => (Stance::Attack, Reason::Undefended),
            false if prize.sent > prize.enemy * HOLDERS_EDGE => (Stance::Attack, Reason::GoodOdds),
            false => (Stance::Attack, Reason::Trailing),
        };
        (Intent::new(stance, Aim::Objective(prize.objective)), reason)
    }

    /// Sends to each errand that has no group the unit that is least missed and soonest there.
    fn detach(&self, errands: Vec<usize>, ways: &mut Ways) -> Vec<Adoption> {
        let (appraisal, mut adoptions) = (self.appraisal, Vec::new());
        let members = Nearby::new(self.free_members().map(|member| (member, member.1.centre)));
        let mut taken = BTreeSet::new();
        for index in errands {
            let prize = &self.prizes[index];
            let is_sent_for = prize.sent > self.usual_unit * 1e-6;
            let (aim, step) = (Aim::Objective(prize.objective), ways.step);
            let near = members.nearest_few(prize.centre, if is_sent_for { 0 } else { 2 * CHOICES });
            let costs = near.into_iter().filter_map(|((group, &member), _)| {
                let turns = self.turns_to(index, member, step);
                let has_it = member.intent.is_some_and(|intent| intent.aim == Some(aim));
                let cost = (member.weight.power + self.usual_unit)
                    * (turns + if has_it { 0.25 } else { 1.0 });
                let from = (appraisal.groups[group].formation, member.at);
                let can_go = turns <= appraisal.turns_left
                    && !taken.contains(&member.unit)
                    && ways.lead(from, prize.objective, appraisal.world);
                can_go.then_some((cost, member.unit))
            });
            if let Some((_, unit)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
                taken.insert(unit);
                let (stance, reason) = match prize.is_ours {
                    true => (Stance::Defend, Reason::Unguarded),
                    false => (Stance::Attack, Reason::Undefended),
                };
                adoptions.push(Adoption {
                    troops: Troops::Unit(unit),
                    units: vec![unit],
                    intent: Intent::new(stance, aim),
                    reason,
                    joins: false,
                });
            }
        }
        adoptions
    }
}
