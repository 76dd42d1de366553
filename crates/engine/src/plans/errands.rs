//! The single units that guard quiet prizes and take empty ones.

use std::collections::BTreeSet;

use sandtable_model::board::Segment;
use sandtable_model::{Aim, Intent, Stance, Troops};

use super::appraisal::{Appraisal, Group, Piece};
use super::distances::Muster;
use super::prizes::{CHOICES, Prize};
use super::ways::Ways;
use super::{Adoption, Line, Reason};
use crate::nearby::Nearby;

/// At most one unit in so many is sent off by itself.
const UNITS_A_DETACHMENT: usize = 4;
/// The enemy, in usual units, for which a prize that needs no guard gets one.
const ALARM: f64 = 2.0;
/// The same where he can slip through a line.
const POROUS_ALARM: f64 = 0.4;
/// The enemy, in usual units, that one unit is sent against.
const TRIFLE: f64 = 0.7;
/// Where units can slip through, one goes so many turns to an empty prize, if its way is this many
/// hexes clear of the enemy.
const RAID: f64 = 3.0;
const BERTH: f64 = 0.9;
/// What is this near a unit, in hexes, is in its hex.
const UNDERFOOT: f64 = 0.5;

fn detachable<'a>(appraisal: &'a Appraisal<'_>) -> impl Iterator<Item = (&'a Group, &'a Piece)> {
    let free = appraisal
        .groups
        .iter()
        .filter(|group| group.choice.is_none());
    free.flat_map(|group| group.members.iter().map(move |member| (group, member)))
        .filter(|(_, member)| member.weight.can_detach)
}

/// The prizes that get one unit if they get no group, the dearest first.
pub(super) fn list<'p>(prizes: &'p [Prize], appraisal: &Appraisal<'_>) -> Vec<usize> {
    let is_porous = appraisal.warfare.line == Some(Line::Porous);
    let alarm = appraisal.usual_unit * if is_porous { POROUS_ALARM } else { ALARM };
    let raids = is_porous.then(|| {
        let objectives = Nearby::objectives(appraisal.world);
        let raiders = detachable(appraisal).map(|(_, member)| (member, member.place.centre));
        let raiders = raiders.filter(|&(_, at)| objectives.within(at, UNDERFOOT).next().is_none());
        Nearby::new(raiders)
    });
    let is_open =
        |prize| (raids.as_ref()).is_some_and(|raiders| lies_open(prize, raiders, appraisal));
    let has_raiders = (raids.as_ref()).is_none_or(|raiders| raiders.points().next().is_some());
    let is_errand = |prize: &'p Prize| match prize.is_ours {
        _ if prize.is_spoken_for || prize.is_our_exit || prize.soonest.is_infinite() => false,
        _ if prize.is_to_fight_for => false,
        true => prize.needs_guard || prize.enemy > alarm,
        false => has_raiders && (prize.enemy < TRIFLE * appraisal.usual_unit || is_open(prize)),
    };
    let mut errands = Vec::from_iter((0..prizes.len()).filter(|&prize| is_errand(&prizes[prize])));
    errands.sort_by(|&a, &b| prizes[b].value.total_cmp(&prizes[a].value));
    errands.truncate(detachable(appraisal).count().div_ceil(UNITS_A_DETACHMENT));
    errands
}

/// Whether the nearest of the `raiders` could soon walk into a prize.
fn lies_open(prize: &Prize, raiders: &Nearby<&Piece>, appraisal: &Appraisal<'_>) -> bool {
    raiders
        .nearest(prize.site.place.centre)
        .is_some_and(|(raider, from)| {
            let way = Segment(from, prize.site.place.centre);
            let mut near = appraisal
                .enemy_places()
                .within(from, from.distance(prize.site.place.centre) + BERTH);
            appraisal.turns(*raider, prize.site) <= RAID
                && near.all(|(_, at)| way.nearest(at).distance(at) > BERTH)
        })
}

/// Sends to each prize the unit that is least missed and soonest there.
pub(super) fn detach<'a>(
    prizes: impl Iterator<Item = &'a Prize>,
    appraisal: &Appraisal<'_>,
    ways: &mut Ways,
) -> Vec<Adoption> {
    let members = detachable(appraisal).map(|member| (member, member.1.place));
    let members = Muster::new(members, &appraisal.distances, appraisal.world);
    let mut taken = BTreeSet::new();
    // Where the enemy can slip in behind it, a unit is not taken from one objective for another.
    let objectives =
        (appraisal.warfare.line == Some(Line::Porous)).then(|| Nearby::objectives(appraisal.world));
    let errands = prizes.filter_map(|prize| {
        let aim = Aim::Objective(prize.site.objective);
        let costs = members
            .near(prize.site, 2 * CHOICES)
            .into_iter()
            .filter_map(|(group, member)| {
                let turns = appraisal.turns(*member, prize.site);
                let has_it = member.intent.is_some_and(|intent| intent.aim == Some(aim));
                let cost = (member.weight.power + appraisal.usual_unit)
                    * (turns + if has_it { 0.25 } else { 1.0 });
                let mut under = objectives
                    .iter()
                    .flat_map(|all| all.within(member.place.centre, UNDERFOOT));
                let can_go = turns <= appraisal.turns_left
                    && under.all(|(objective, _)| objective == prize.site.objective)
                    && !taken.contains(&member.unit)
                    && ways.lead(
                        (group.formation, member.place.at),
                        prize.site.objective,
                        appraisal.world,
                    );
                can_go.then_some((cost, member.unit))
            });
        let (_, unit) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
        taken.insert(unit);
        let (stance, reason) = match prize.is_ours {
            true if prize.is_their_exit => (Stance::Defend, Reason::TheirExit),
            true => (Stance::Defend, Reason::Unguarded),
            false => (Stance::Attack, Reason::Undefended),
        };
        Some(Adoption {
            troops: Troops::Unit(unit),
            units: vec![unit],
            intent: Intent::new(stance, aim),
            reason,
            joins: false,
        })
    });
    errands.collect()
}
