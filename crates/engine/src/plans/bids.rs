//! What each group could do: go to one of the prizes near it, or stay where it is.
//!
//! Wherever it goes, it also *covers* the prizes of its own side in whose lanes it will stand.

use sandtable_model::Aim;

use super::appraisal::{Appraisal, Group, Piece};
use super::array::{self, Array};
use super::distances::Place;
use super::forecast::Forces;
use super::front::Front;
use super::prizes::{Prize, Prizes, bearing};
use super::temper::Temper;
use super::ways::Ways;

/// What a group must gain to change its plan, as a share of its part of all the points at stake.
const RESOLVE: f64 = 0.035;
/// How many times that it must gain besides, once the enemy is upon all of it.
const PINNING: f64 = 2.0;
/// What it would give, by that measure, to go to a place near it, and the turns away that halve this.
const LAZINESS: (f64, f64) = (1.0, 2.5);
/// What it would give to have a place to go to, by the same measure.
const ZEAL: f64 = 0.15;
/// What it would give, likewise, to stay in its trenches, and on a table to keep the line that it
/// was drawn up in. A line is hard to form again, and the designer knew the ground,
/// so all commanders prize it alike.
const DUG_IN: f64 = 6.0;
const DRAWN_UP: f64 = 10.7;
/// What it would give to get away by an exit while its side leads a stronger enemy, once it has set
/// out or has no place to keep. Troops that stopped short would be run down.
const ESCAPE: f64 = 10.0;
/// What it would give, on a table, to be spared each turn of marching across the enemy's front to
/// a place of its side's, and each turn of marching back to one.
const FLANK_MARCH: f64 = 1.0;
const RETIRING: f64 = 2.5;
/// A group that is no more turns than this from a prize is at it: it can defend it from its trenches.
const AT_HAND: f64 = 0.3;
/// Enough to reach the middle of the next hex.
const NEXT_HEX: f64 = 1.2;
/// The turns of marching that halve what a group can do at their end.
const FATIGUE: f64 = 11.0;

/// One thing that a group could do.
pub(super) struct Bid {
    /// The prize that it goes to, and in how many turns. With none it stays where it is.
    pub(super) goal: Option<(usize, f64)>,
    /// What it adds at each prize.
    pub(super) forces: Vec<(usize, Forces)>,
    /// Points that only decide between plans that are otherwise much alike.
    pub(super) leaning: f64,
}

/// A group that has no plan yet.
pub(super) struct Bidder {
    /// Its place among the groups.
    pub(super) group: usize,
    /// The first is to stay.
    pub(super) bids: Vec<Bid>,
    /// Whether any prize is within its reach, in time or not.
    pub(super) has_way: bool,
    pub(super) is_in_front: bool,
}

/// A group that can move, and the prizes near it with the turns to each.
struct Outlook<'a> {
    group: &'a Group,
    leader: Piece,
    near: Vec<(usize, f64)>,
}

/// Takes the bids of the free groups, and gives what the rest of the side has at each prize.
pub(super) fn take(
    appraisal: &Appraisal<'_>,
    temper: &Temper,
    prizes: &mut Prizes,
    ways: &mut Ways,
) -> (Vec<Bidder>, Vec<Forces>) {
    let mut fixed = vec![Forces::default(); prizes.list.len()];
    let members = appraisal.groups.iter().flat_map(|group| &group.members);
    for &rooted in members.filter(|member| member.weight.pace == 0.0) {
        if let Some(prize) = prizes.under(rooted, appraisal) {
            fixed[prize].present += rooted.weight.power;
            prizes.list[prize].is_spoken_for = true;
        }
    }
    let mut outlooks = Vec::new();
    for (index, group) in appraisal.groups.iter().enumerate() {
        if let Some(leader) = group.leader() {
            let outlook = Outlook {
                group,
                leader,
                near: prizes.near(leader, appraisal),
            };
            let (goals, has_way) = outlook.goals(appraisal, prizes, ways);
            outlooks.push((index, outlook, goals, has_way));
        }
    }
    prizes.weigh_enemy(appraisal, temper);

    let reach = if appraisal.is_table {
        f64::INFINITY
    } else {
        NEXT_HEX
    };
    let at_stake: f64 = prizes.list.iter().map(|prize| prize.value).sum();
    let (front, judgement) = (Front::of(appraisal, temper), appraisal.warfare.judgement);
    let array = Array::of(appraisal);
    let forward = array::forward(appraisal);
    let would_escape = !appraisal.is_pressed && appraisal.is_outmatched();
    let mut bidders = Vec::new();
    for (index, outlook, mut goals, has_way) in outlooks {
        let (group, here) = (outlook.group, outlook.leader.place);
        if let Some((intent, _)) = group.choice {
            let place = intent
                .place(appraisal.world)
                .map(|at| Place::new(at, appraisal.world));
            for (prize, forces) in outlook.forces(
                goals.first().copied(),
                place.unwrap_or(here),
                prizes,
                appraisal,
            ) {
                fixed[prize] = fixed[prize] + forces;
            }
            continue;
        }
        // It sees through a fight that it has come up to, unless it has stalled there and dug in.
        let has_stalled =
            group.share(|member| member.weight.is_dug_in && member.is_attacking()) > 0.5;
        let is_engaged = |&(prize, turns): &(usize, f64)| {
            !prizes.list[prize].is_ours
                && turns < AT_HAND
                && outlook.share_bound_for(prize, prizes) > 0.5
        };
        if !has_stalled && goals.iter().any(is_engaged) {
            goals.retain(is_engaged);
        }
        let sector = front
            .as_ref()
            .and_then(|front| front.sector(group, here.centre));
        if let Some((front, sector)) = front.as_ref().zip(sector) {
            goals.retain(|&(prize, _)| front.allows(sector, &prizes.list[prize]));
        }
        let pinned = group.share(|member| {
            appraisal.has_enemy_within(member.weight.pace.min(reach), member.place)
        });
        let part = at_stake * group.power() / appraisal.own_power;
        let resolve = RESOLVE * temper.resolve * (1.0 + PINNING * pinned) * part;
        let trenches =
            DUG_IN * group.share(|member| member.weight.is_dug_in && !member.is_attacking());
        let drawn_up =
            (array.as_ref()).map_or(0.0, |array| array.hold_on(index, &outlook.near, prizes));
        let line = DRAWN_UP * drawn_up / temper.resolve;
        // To defend the place that it is at already costs it neither.
        let kept = |prize: usize, turns: f64| {
            let is_on_it = line > 0.0
                && group
                    .members
                    .iter()
                    .all(|&member| prizes.under(member, appraisal) == Some(prize));
            f64::from(u8::from(turns < AT_HAND)) * trenches + f64::from(u8::from(is_on_it)) * line
        };
        let awkwardness = |prize: &Prize| match forward {
            Some(forward) if prize.is_ours => {
                let way =
                    (prize.site.place.centre - here.centre) * outlook.leader.weight.pace.recip();
                FLANK_MARCH * forward.cross(way).abs() + RETIRING * (-forward.dot(way)).max(0.0)
            }
            _ => 0.0,
        };
        // A line that stands at a place of its own loses no order by setting out for points that it needs.
        let constancy = |prize: &Prize, turns: f64| {
            let is_at_rest = prize.is_ours && turns < judgement.near && pinned == 0.0;
            match appraisal.is_pressed && is_at_rest {
                true => judgement.constancy.min(1.0),
                false => judgement.constancy,
            }
        };
        let has_place_to_keep = goals.iter().any(|&(prize, _)| prizes.list[prize].is_ours);
        let escape = |prize: usize| match would_escape && prizes.list[prize].is_our_exit {
            true if has_place_to_keep => ESCAPE * outlook.share_bound_for(prize, prizes),
            true => ESCAPE,
            false => 0.0,
        };
        let stay = Bid {
            goal: None,
            forces: outlook.forces(None, here, prizes, appraisal),
            leaning: resolve * (trenches + line),
        };
        let go = |goal @ (prize, turns): (usize, f64)| Bid {
            goal: Some(goal),
            forces: outlook.forces(Some(goal), prizes.list[prize].site.place, prizes, appraisal),
            leaning: resolve
                * (constancy(&prizes.list[prize], turns) * outlook.share_bound_for(prize, prizes)
                    + LAZINESS.0 * bearing(turns, LAZINESS.1)
                    + ZEAL
                    + escape(prize)
                    + judgement.fancy * temper.fancies[prizes.list[prize].site.objective]
                    + kept(prize, turns)
                    - awkwardness(&prizes.list[prize])),
        };
        let bids = [stay]
            .into_iter()
            .chain(goals.into_iter().map(go))
            .collect();
        bidders.push(Bidder {
            group: index,
            bids,
            has_way,
            is_in_front: sector.is_some(),
        });
    }
    (bidders, fixed)
}

impl Outlook<'_> {
    /// The prizes that it could go to, and whether it has a way to any. A group that has its orders
    /// goes only where they say.
    fn goals(
        &self,
        appraisal: &Appraisal<'_>,
        prizes: &mut Prizes,
        ways: &mut Ways,
    ) -> (Vec<(usize, f64)>, bool) {
        let (mut goals, mut has_way) = (Vec::new(), false);
        let from = (self.group.formation, self.leader.place.at);
        let judgement = appraisal.warfare.judgement;
        for &(index, turns) in &self.near {
            let spare_turns = appraisal.turns_left + self.share_bound_for(index, prizes)
                - turns / judgement.hurry;
            let prize = &mut prizes.list[index];
            if let Some((intent, _)) = self.group.choice {
                if intent.aim != Some(Aim::Objective(prize.site.objective)) {
                    continue;
                }
                prize.is_spoken_for = true;
            } else {
                let leads = ways.lead(from, prize.site.objective, appraisal.world);
                has_way |= leads;
                if !leads || spare_turns < 0.0 {
                    continue;
                }
                prize.soonest = prize.soonest.min(turns);
            }
            if !prize.is_ours {
                prize.expect(
                    self.leader.place,
                    self.group.power() * bearing(turns, judgement.near),
                );
            }
            goals.push((index, turns));
        }
        (goals, has_way)
    }

    /// The share of its units whose plan was about a prize already.
    fn share_bound_for(&self, prize: usize, prizes: &Prizes) -> f64 {
        let aim = Some(Aim::Objective(prizes.list[prize].site.objective));
        self.group
            .share(|member| member.intent.is_some_and(|intent| intent.aim == aim))
    }

    /// What it adds at each prize if it goes to a `goal`, and so ends at a `place`. It counts for
    /// less after a long march, and with too little time left for a fight.
    fn forces(
        &self,
        goal: Option<(usize, f64)>,
        place: Place,
        prizes: &Prizes,
        appraisal: &Appraisal<'_>,
    ) -> Vec<(usize, Forces)> {
        let (power, pace) = (self.group.power(), self.leader.weight.pace);
        let power = power / (1.0 + goal.map_or(0.0, |(_, turns)| turns) / FATIGUE);
        let time_there = appraisal.turns_left - goal.map_or(0.0, |(_, turns)| turns);
        let fight = appraisal.warfare.turns_a_fight;
        let screening = appraisal.warfare.screening;
        let forces = self.near.iter().filter_map(|&(index, _)| {
            let prize = &prizes.list[index];
            if goal.is_some_and(|(goal, _)| goal == index) {
                let is_to_win = !prize.is_ours && prize.enemy > appraisal.usual_unit;
                let haste = if is_to_win {
                    (1.0 - time_there / fight).clamp(0.0, 1.0)
                } else {
                    0.0
                };
                return Some((
                    index,
                    Forces {
                        present: power / (1.0 + haste),
                        covering: 0.0,
                    },
                ));
            }
            let has_left = goal.is_some_and(|(goal, _)| prizes.list[goal].is_our_exit);
            let share = match prize.is_ours && prize.enemy > 0.0 && !has_left {
                true => screening * prize.in_lane(place, pace, &appraisal.distances),
                false => 0.0,
            };
            (share > 0.02).then_some((
                index,
                Forces {
                    present: 0.0,
                    covering: power * share,
                },
            ))
        });
        forces.collect()
    }
}
