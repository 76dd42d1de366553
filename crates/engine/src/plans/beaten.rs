//! When an army on a table gives up the battle, and where it goes then.

use sandtable_model::{Aim, Intent, Stance};

use super::Reason;
use super::appraisal::{Appraisal, Group};
use super::distances::Site;

/// An army is beaten when it has lost this share, and the enemy is so many times as strong, whoever is still to come.
const LOSSES: f64 = 0.5;
const ODDS: f64 = 2.5;
/// The turns that beaten troops go out of their way to leave by an exit.
const DETOUR: f64 = 1.5;

/// Has the troops of a beaten army withdraw, and those that are leaving already go on.
pub(super) fn send_away(appraisal: &mut Appraisal<'_>) {
    let is_beaten = is_beaten(appraisal);
    for index in 0..appraisal.groups.len() {
        let group = &appraisal.groups[index];
        let withdraws = (group.choice).is_some_and(|(intent, _)| intent.stance == Stance::Withdraw);
        if !withdraws && (is_beaten || group.is_beaten) {
            let intent = Intent::new(Stance::Withdraw, way_out(group, appraisal));
            appraisal.groups[index].choice = Some((intent, Reason::Beaten));
        }
    }
}

fn is_beaten(appraisal: &Appraisal<'_>) -> bool {
    appraisal.is_table
        && appraisal.is_pressed
        && appraisal.scores[appraisal.side].share_lost >= LOSSES
        && ODDS * appraisal.best_odds(appraisal.turns_left - 1.0) <= 1.0
}

/// The nearest exit of its side's that a group is close to, or is making for already.
fn way_out(group: &Group, appraisal: &Appraisal<'_>) -> Option<Aim> {
    let (world, leader) = (appraisal.world, group.leader()?);
    let exits = (world.objectives.iter_enumerated())
        .filter(|(_, objective)| objective.exit_for == Some(appraisal.side));
    let marches = exits.map(|(exit, _)| {
        let turns = appraisal.turns(leader, Site::of(exit, world));
        (Aim::Objective(exit), turns)
    });
    let intents = [group.choice.map(|(intent, _)| intent), leader.intent];
    let is_bound_for = |exit| {
        intents
            .iter()
            .flatten()
            .any(|intent| intent.aim == Some(exit))
    };
    let (exit, _) = marches
        .filter(|&(exit, turns)| turns <= DETOUR || is_bound_for(exit))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(exit)
}
