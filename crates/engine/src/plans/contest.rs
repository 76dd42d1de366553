//! The plans that a commander makes for itself.
//!
//! It weighs the [prizes](super::prizes), takes each group's [bids](super::bids), and
//! [allots](super::allotment) the groups so as to make the best [forecast](super::forecast). Single
//! units run the [errands](super::errands). What comes out is put as
//! [choices](super::choices).

use std::collections::BTreeSet;

use sandtable_model::{Intent, Stance};

use super::allotment::Allotment;
use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::prizes::{Prize, Prizes};
use super::temper::Temper;
use super::ways::Ways;
use super::{Adoption, Reason, beaten, bids, choices, errands};
use crate::dice::Stream;

/// The lead at which a side whose whole army is attacking stops, as a share of all the points at stake.
const SAFE_LEAD: f64 = 0.15;
/// The share of its free troops with which a side that needs points would attack.
const IN_EARNEST: f64 = 0.65;
/// The fights for which there must be time after the march, or a patient side that trails waits no longer.
const LAST_CHANCE: f64 = 2.0;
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
    let allot = |daring| {
        let forecast = Forecast::new(appraisal, prizes, &fixed, daring);
        let caution = daring / dares[0];
        Allotment::best(&bidders, forecast, prizes.len(), caution * caution)
    };
    let mut best = allot(dares[0]);
    // To sit still is to lose, so a side that is pressed dares more until it attacks in earnest.
    for &daring in &dares[1..] {
        if attacks_in_earnest(&best, prizes, appraisal) || !prizes.iter().any(Prize::is_to_take) {
            break;
        }
        best = allot(daring);
    }
    let choices = choices::of(&best, prizes, appraisal);
    let sent_for = BTreeSet::from_iter(best.goals().filter_map(|(_, goal)| Some(goal?.0)));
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

/// Whether most of the free troops go for places that the side lacks. A raid wins back no lead.
fn attacks_in_earnest(
    allotment: &Allotment<'_>,
    prizes: &[Prize],
    appraisal: &Appraisal<'_>,
) -> bool {
    let (mut attacking, mut free) = (0.0, 0.0);
    for (bidder, goal) in allotment.goals() {
        let power = appraisal.groups[bidder.group].power();
        let prize = goal.map(|(prize, _)| &prizes[prize]);
        free += power;
        if prize.is_some_and(|prize| !prize.is_ours && !prize.is_spoken_for) {
            attacking += power;
        }
    }
    attacking > IN_EARNEST * free
}
