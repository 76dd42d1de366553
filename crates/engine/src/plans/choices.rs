//! From where the allotment sends each group to its stance, and the reason that the log gives.
//!
//! The allotment knows only of places. A side may do better to wait, or to seek out the enemy.

use sandtable_model::{Aim, Intent, Stance};

use super::Reason;
use super::allotment::Allotment;
use super::appraisal::{Appraisal, Piece};
use super::bids::Bidder;
use super::prizes::Prize;

/// The odds at which the log says that they favour an attack.
const GOOD_ODDS: f64 = 1.25;
/// An enemy of less than so many usual units at a place is no fight.
const LITTLE: f64 = 0.5;
/// With less than this chance of keeping a place, its defenders play for time.
const HOPELESS: f64 = 0.15;
/// An army with less than this share of the enemy's strength is too weak for a long fight.
const WEAK: f64 = 0.55;
/// Short of these odds, an army waits for troops that will multiply them by so much.
const ENOUGH: f64 = 1.5;
const WORTH_A_WAIT: f64 = 1.25;
/// The most turns for which it does so.
const LONGEST_WAIT: f64 = 4.0;
/// A side that is so many times as strong, and trails by less than this share of the points for
/// losses, can make them up from the enemy's troops.
const CRUSHING: f64 = 1.4;
const WITHIN_GRASP: f64 = 0.25;

/// Each bidder's place among the groups, and its choice.
pub(super) fn of(
    allotment: &Allotment<'_>,
    prizes: &[Prize],
    appraisal: &Appraisal<'_>,
) -> Vec<(usize, (Intent, Reason))> {
    let chooser = Chooser {
        appraisal,
        prizes,
        allotment,
    };
    let (must_fight, reason_to_wait) = (chooser.must_fight(), chooser.reason_to_wait());
    let choose = |bidder: &Bidder, goal: Option<(usize, f64)>| {
        if let Some(attack) = chooser.unfinished_attack(bidder) {
            return (attack, Reason::Threatened);
        }
        let goal = goal.map(|(prize, _)| prize);
        let goal = goal.filter(|&prize| !chooser.is_needless(prize));
        let is_a_fight = goal.is_some_and(|prize| chooser.is_a_fight(prize));
        let (stance, reason) = match (goal, reason_to_wait) {
            _ if must_fight || chooser.wears_down(bidder, is_a_fight) => {
                (Stance::Attack, chooser.need())
            }
            (_, Some(reason)) if is_a_fight => (Stance::Defend, reason),
            (Some(prize), _) => return chooser.for_prize(prize),
            (None, _) => chooser.with_no_prize(bidder),
        };
        (Intent::new(stance, None), reason)
    };
    let goals = allotment.goals();
    Vec::from_iter(goals.map(|(bidder, goal)| (bidder.group, choose(bidder, goal))))
}

struct Chooser<'a> {
    appraisal: &'a Appraisal<'a>,
    prizes: &'a [Prize],
    allotment: &'a Allotment<'a>,
}

impl Chooser<'_> {
    /// Whether points that no objective can give must come from the enemy's losses. Where
    /// standing troops can bar his exit, that comes first.
    fn must_fight(&self) -> bool {
        let appraisal = self.appraisal;
        let is_to_shut = |prize: &Prize| {
            prize.is_their_exit && !prize.is_to_fight_for && prize.enemy > appraisal.usual_unit
        };
        appraisal.is_pressed
            && appraisal.has_enemy()
            && appraisal.turns_left > 1.0
            && !self.prizes.iter().any(Prize::is_to_take)
            && !self.prizes.iter().any(is_to_shut)
            && (appraisal.own_power >= appraisal.enemy_power
                || appraisal.lead() < -appraisal.world.victory.draw_margin)
    }

    /// Whether a group turns on the enemy near it, whose troops are a surer way to the lead than a
    /// march to fight for another place.
    fn wears_down(&self, bidder: &Bidder, is_bound_for_a_fight: bool) -> bool {
        let (appraisal, victory) = (self.appraisal, &self.appraisal.world.victory);
        let (group, hunt) = (
            &appraisal.groups[bidder.group],
            Intent::new(Stance::Attack, None),
        );
        appraisal.is_pressed
            && appraisal.own_power > CRUSHING * appraisal.enemy_power
            && (victory.draw_margin - appraisal.lead()).max(0.0)
                < WITHIN_GRASP * victory.loss_points
            && (is_bound_for_a_fight || group.share(|member| member.intent == Some(hunt)) > 0.5)
            && self.has_enemy_in_reach(bidder)
    }

    fn has_enemy_in_reach(&self, bidder: &Bidder) -> bool {
        let leader = self.appraisal.groups[bidder.group].leader();
        leader.is_some_and(|leader| {
            self.appraisal
                .has_enemy_within(leader.weight.pace, leader.place)
        })
    }

    /// Why the side should put off its attacks, if it should: for troops that are due, or so that the
    /// day ends before the enemy's numbers tell. It does not once it is fighting, or while points run with time.
    fn reason_to_wait(&self) -> Option<Reason> {
        let (appraisal, world) = (self.appraisal, self.appraisal.world);
        let goals = self.allotment.goals().filter_map(|(_, goal)| goal);
        let marches = goals
            .filter(|&(prize, _)| !self.prizes[prize].is_ours)
            .map(|(_, turns)| turns);
        let mut members = self
            .allotment
            .goals()
            .flat_map(|(bidder, _)| &appraisal.groups[bidder.group].members);
        let runs_with_time = |prize: &Prize| {
            let mut worths = world
                .sides
                .keys()
                .map(|side| world.objectives[prize.site.objective].worth_to(side));
            prize.is_our_exit || worths.any(|worth| worth.per_turn + worth.per_hour > 0.0)
        };
        let is_fighting = |member: &Piece| {
            let aim = member.intent.and_then(|intent| intent.aim);
            let disputes = |prize: &Prize| {
                aim == Some(Aim::Objective(prize.site.objective))
                    && !prize.is_ours
                    && appraisal.turns(*member, prize.site) < 1.0
            };
            member.is_attacking() || self.prizes.iter().any(disputes)
        };
        if members.any(is_fighting) || self.prizes.iter().any(runs_with_time) {
            return None;
        }
        let after_march = appraisal.turns_left - marches.fold(0.0, f64::max);
        let fight = appraisal.warfare.turns_a_fight;
        let odds = appraisal.own_power / appraisal.enemy_power;
        let later = appraisal.best_odds(LONGEST_WAIT.min(after_march - fight / 2.0));
        if odds < ENOUGH && later >= WEAK.max(WORTH_A_WAIT * odds) {
            return Some(Reason::Awaiting);
        }
        (odds < WEAK && after_march > fight).then_some(Reason::TooSoon)
    }

    /// The attack that a group goes on with, since its place may change hands again at any moment.
    fn unfinished_attack(&self, bidder: &Bidder) -> Option<Intent> {
        let disputed = bidder
            .bids
            .iter()
            .filter_map(|bid| Some(&self.prizes[bid.goal?.0]));
        let mut attacks = (disputed.filter(|prize| prize.is_disputed))
            .map(|prize| Intent::new(Stance::Attack, Aim::Objective(prize.site.objective)));
        let group = &self.appraisal.groups[bidder.group];
        attacks.find(|&attack| group.share(|member| member.intent == Some(attack)) > 0.5)
    }

    /// Why a side that is pressed attacks.
    fn need(&self) -> Reason {
        match self.appraisal.lead() > self.appraisal.world.victory.draw_margin {
            true => Reason::SlimLead,
            false => Reason::Trailing,
        }
    }

    /// Whether a side that leads has no hope of a prize, to which only its wish to keep together sent a group.
    fn is_needless(&self, prize: usize) -> bool {
        !self.appraisal.is_pressed
            && !self.prizes[prize].is_ours
            && self.allotment.forecast.chance(prize) == 0.0
    }

    /// Off a table the first comer keeps an empty place, so the race for one is no fight.
    fn is_a_fight(&self, prize: usize) -> bool {
        let (appraisal, prize) = (self.appraisal, &self.prizes[prize]);
        !prize.is_ours
            && (appraisal.holders[prize.site.objective].is_some() || appraisal.is_table)
            && prize.enemy >= LITTLE * appraisal.usual_unit
    }

    fn with_no_prize(&self, bidder: &Bidder) -> (Stance, Reason) {
        let appraisal = self.appraisal;
        // With no objective at all, it is for the stronger side to attack, if it will.
        let is_its_choice = self.prizes.is_empty() && appraisal.is_early();
        let least_odds = if is_its_choice { 1.0 } else { WEAK };
        let is_a_match =
            appraisal.has_enemy() && appraisal.own_power >= least_odds * appraisal.enemy_power;
        // With every place too far, only the enemy's losses can still bring points.
        let is_to_fight_on =
            || appraisal.is_table && appraisal.is_pressed && self.has_enemy_in_reach(bidder);
        match bidder.has_way {
            false if is_a_match => (Stance::Attack, Reason::NothingInReach),
            _ if bidder.is_in_front => (Stance::Defend, Reason::Front),
            true if bidder.bids.len() == 1 && is_to_fight_on() => (Stance::Attack, self.need()),
            true if bidder.bids.len() == 1 => (Stance::Defend, Reason::NothingInReach),
            _ if appraisal.is_pressed => (Stance::Defend, Reason::LongOdds),
            _ => (Stance::Defend, Reason::Leading),
        }
    }

    fn for_prize(&self, index: usize) -> (Intent, Reason) {
        let (prize, forecast) = (&self.prizes[index], &self.allotment.forecast);
        let is_quiet = prize.enemy < LITTLE * self.appraisal.usual_unit;
        let (stance, reason) = match prize.is_ours {
            _ if prize.is_our_exit => (Stance::Attack, Reason::Exit),
            true if prize.is_to_fight_for => (Stance::Attack, Reason::TheirExit),
            true if forecast.chance(index) < HOPELESS => (Stance::Delay, Reason::LongOdds),
            true if prize.is_their_exit => (Stance::Defend, Reason::TheirExit),
            true if !self.appraisal.is_pressed => (Stance::Defend, Reason::Leading),
            true if is_quiet => (Stance::Defend, Reason::Unguarded),
            true => (Stance::Defend, Reason::Threatened),
            false if is_quiet => (Stance::Attack, Reason::Undefended),
            false
                if !self.appraisal.is_pressed
                    || forecast.present_at(index) > GOOD_ODDS * prize.enemy =>
            {
                (Stance::Attack, Reason::GoodOdds)
            }
            false => (Stance::Attack, self.need()),
        };
        (
            Intent::new(stance, Aim::Objective(prize.site.objective)),
            reason,
        )
    }
}
