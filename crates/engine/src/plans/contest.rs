//! The plans that a commander makes for itself.
//!
//! It weighs the [prizes](super::prizes), takes each group's [bids](super::bids), and
//! [allots](super::allotment) the groups so as to make the best [forecast](super::forecast). Single
//! units run the [errands](super::errands). This puts those steps in order, and names what comes out.

use std::collections::BTreeSet;

use sandtable_model::{Aim, Intent, Stance};

use super::allotment::Allotment;
use super::appraisal::{Appraisal, Piece};
use super::bids::Bidder;
use super::forecast::Forecast;
use super::prizes::{Prize, Prizes};
use super::temper::Temper;
use super::ways::Ways;
use super::{Adoption, Reason, beaten, bids, errands};
use crate::dice::Stream;

/// The lead at which a side whose whole army is attacking stops, as a share of all the points at stake.
const SAFE_LEAD: f64 = 0.15;
/// The share of its free troops with which a side that needs points would attack.
const IN_EARNEST: f64 = 0.65;
/// The fights for which there must be time after the march, or a patient side that trails waits no longer.
const LAST_CHANCE: f64 = 2.0;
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

/// Gives each group that has none a choice. It returns the units that are sent off by themselves,
/// which it takes out of their groups.
pub(super) fn decide(
    appraisal: &mut Appraisal<'_>,
    ways: &mut Ways,
    temper: &mut Option<Temper>,
    chance: &mut Stream,
) -> Vec<Adoption> {
    beaten::send_away(appraisal);
    for group in &mut appraisal.groups {
        if group.members.iter().all(|member| member.weight.pace == 0.0) {
            group
                .choice
                .get_or_insert((Intent::new(Stance::Defend, None), Reason::Garrison));
        }
    }
    if appraisal.groups.iter().all(|group| group.choice.is_some()) {
        return Vec::new();
    }
    appraisal.is_pressed |= is_committed(appraisal);
    let temper = temper.get_or_insert_with(|| Temper::draw(appraisal.world, chance));
    let mut prizes = Prizes::new(appraisal, chance);
    let (bidders, mut fixed) = bids::take(appraisal, temper, &mut prizes, ways);
    let (prizes, errands) = (&prizes.list, errands::list(&prizes.list, appraisal));
    let judgement = appraisal.warfare.judgement;
    for &prize in &errands {
        fixed[prize].present += judgement.errand * appraisal.usual_unit;
    }
    let dares = dares(appraisal, prizes);
    let contest = |daring| {
        let forecast = Forecast::new(appraisal, prizes, &fixed, daring);
        let caution = daring / dares[0];
        let allotment = Allotment::best(&bidders, forecast, prizes.len(), caution * caution);
        Contest {
            appraisal,
            prizes,
            allotment,
        }
    };
    let mut best = contest(dares[0]);
    // To sit still is to lose, so a side that is pressed dares more until it attacks in earnest.
    for &daring in &dares[1..] {
        if best.attacks_in_earnest() || best.has_nothing_to_take() {
            break;
        }
        best = contest(daring);
    }
    let choices = best.choices();
    let sent_for =
        BTreeSet::from_iter(best.allotment.goals().filter_map(|(_, goal)| Some(goal?.0)));
    let errands = errands
        .into_iter()
        .filter(|prize| !sent_for.contains(prize));
    let detachments = errands::detach(errands.map(|prize| &prizes[prize]), appraisal, ways);
    for (group, choice) in choices {
        appraisal.groups[group].choice = Some(choice);
    }
    let detached = BTreeSet::from_iter(detachments.iter().map(|adoption| adoption.units[0]));
    for group in &mut appraisal.groups {
        group
            .members
            .retain(|member| !detached.contains(&member.unit));
    }
    detachments
}

/// What the side makes of the enemy: at first, and then each time that too few attack.
fn dares(appraisal: &Appraisal<'_>, prizes: &[Prize]) -> &'static [f64] {
    if !appraisal.is_pressed {
        return &[1.0];
    }
    let (lead, margin) = (appraisal.lead(), appraisal.world.victory.draw_margin);
    let own = prizes.iter().filter(|prize| prize.is_ours);
    let disputed: f64 = (own.map(|prize| prize.site.objective))
        .filter(|&objective| appraisal.is_table && appraisal.holders[objective].is_none())
        .filter(|&objective| appraisal.world.objectives[objective].exit_for.is_none())
        .map(|objective| appraisal.worth(objective, appraisal.side))
        .sum();
    // One that need only clear its own ground has no call to gamble on other places.
    if disputed > 0.0 && lead + disputed > margin {
        return &[1.0];
    }
    let (judgement, theirs) = (
        appraisal.warfare.judgement,
        prizes.iter().filter(|prize| !prize.is_ours),
    );
    let soonest = theirs.fold(f64::INFINITY, |least, prize| least.min(prize.soonest));
    let is_late = appraisal.turns_left <= soonest + LAST_CHANCE * appraisal.warfare.turns_a_fight;
    // One that leads is pressed only to see its attacks through.
    match lead > margin || (judgement.is_patient && !(is_late && lead < -margin)) {
        true => &judgement.dares[..1],
        false => judgement.dares,
    }
}

/// Whether the side leads by too little to call off its own attacks, which may be what gives it the lead.
fn is_committed(appraisal: &Appraisal<'_>) -> bool {
    let (world, free) = (
        appraisal.world,
        appraisal
            .groups
            .iter()
            .filter(|group| group.choice.is_none()),
    );
    let attackers = free
        .flat_map(|group| &group.members)
        .filter(|member| member.is_attacking());
    let share = attackers.map(|member| member.weight.power).sum::<f64>() / appraisal.own_power;
    appraisal.lead() <= world.victory.draw_margin + SAFE_LEAD * share * appraisal.at_stake()
}

struct Contest<'a> {
    appraisal: &'a Appraisal<'a>,
    prizes: &'a [Prize],
    allotment: Allotment<'a>,
}

impl Contest<'_> {
    /// Whether most of the free troops go for places that the side lacks. A raid wins back no lead.
    fn attacks_in_earnest(&self) -> bool {
        let (mut attacking, mut free) = (0.0, 0.0);
        for (bidder, goal) in self.allotment.goals() {
            let power = self.appraisal.groups[bidder.group].power();
            let prize = goal.map(|(prize, _)| &self.prizes[prize]);
            free += power;
            if prize.is_some_and(|prize| !prize.is_ours && !prize.is_spoken_for) {
                attacking += power;
            }
        }
        attacking > IN_EARNEST * free
    }

    fn has_nothing_to_take(&self) -> bool {
        self.prizes
            .iter()
            .all(|prize| prize.is_ours || prize.soonest.is_infinite())
    }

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
            && self.has_nothing_to_take()
            && !self.prizes.iter().any(is_to_shut)
            && (appraisal.own_power >= appraisal.enemy_power
                || appraisal.lead() < -appraisal.world.victory.draw_margin)
    }

    /// Whether the enemy's troops are a surer way to the lead than a march to fight for another place.
    fn can_wear_down(&self) -> bool {
        let (appraisal, victory) = (self.appraisal, &self.appraisal.world.victory);
        appraisal.is_pressed
            && appraisal.own_power > CRUSHING * appraisal.enemy_power
            && (victory.draw_margin - appraisal.lead()).max(0.0)
                < WITHIN_GRASP * victory.loss_points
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

    fn choices(&self) -> Vec<(usize, (Intent, Reason))> {
        let (must_fight, reason_to_wait) = (self.must_fight(), self.reason_to_wait());
        let can_wear_down = self.can_wear_down();
        // With no objective at all, it is for the stronger side to attack, if it will.
        let least_odds = if self.prizes.is_empty() && self.appraisal.is_early() {
            1.0
        } else {
            WEAK
        };
        let is_a_match = self.appraisal.has_enemy()
            && self.appraisal.own_power >= least_odds * self.appraisal.enemy_power;
        // Off a table the first comer keeps an empty place, so the race for one is never put off.
        let is_a_fight = |prize: &Prize| {
            let is_held = self.appraisal.holders[prize.site.objective].is_some();
            !prize.is_ours
                && (is_held || self.appraisal.is_table)
                && prize.enemy >= LITTLE * self.appraisal.usual_unit
        };
        let is_hunting = |bidder: &Bidder| {
            let hunt = Some(Intent::new(Stance::Attack, None));
            self.appraisal.groups[bidder.group].share(|member| member.intent == hunt) > 0.5
        };
        let choose = |bidder: &Bidder, goal: Option<(usize, f64)>| {
            if let Some(attack) = self.unfinished_attack(bidder) {
                return (attack, Reason::Threatened);
            }
            // Its wish to keep together may have sent it where a side that leads need not fight.
            let is_hopeless = |&(prize, _): &(usize, f64)| {
                !self.appraisal.is_pressed
                    && !self.prizes[prize].is_ours
                    && self.allotment.forecast.chance(prize) == 0.0
            };
            let (stance, reason) = match goal.filter(|goal| !is_hopeless(goal)) {
                _ if must_fight => (Stance::Attack, self.need()),
                goal if can_wear_down
                    && bidder.is_in_reach
                    && (is_hunting(bidder)
                        || goal.is_some_and(|(prize, _)| is_a_fight(&self.prizes[prize]))) =>
                {
                    (Stance::Attack, self.need())
                }
                Some((prize, _)) => match reason_to_wait {
                    Some(reason) if is_a_fight(&self.prizes[prize]) => (Stance::Defend, reason),
                    _ => return self.choice(prize),
                },
                None if !bidder.has_way && is_a_match => (Stance::Attack, Reason::NothingInReach),
                None if bidder.is_in_front => (Stance::Defend, Reason::Front),
                None if bidder.has_way && bidder.bids.len() == 1 => {
                    (Stance::Defend, Reason::NothingInReach)
                }
                None if !self.appraisal.is_pressed => (Stance::Defend, Reason::Leading),
                None => (Stance::Defend, Reason::LongOdds),
            };
            (Intent::new(stance, None), reason)
        };
        let goals = self.allotment.goals();
        goals
            .map(|(bidder, goal)| (bidder.group, choose(bidder, goal)))
            .collect()
    }

    fn choice(&self, index: usize) -> (Intent, Reason) {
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
