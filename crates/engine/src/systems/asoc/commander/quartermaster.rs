//! How the automatic commander spends supply: on armies, offensives, replacements and new units.

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::{ArmyIx, Command, NationIx, OffensiveIx, Role, Supply};
use sandtable_model::{List, SideIx, Stance, UnitIx};

use crate::dice::Stream;
use crate::plans::Missions;
use crate::systems::asoc::offers::LARGEST_REFILL;
use crate::systems::asoc::view::View;

/// Troops with less than this share of their men are too worn for an offensive.
const FIT_TO_ATTACK: f64 = 0.6;
/// A unit is rebuilt while it has less than this share of its men.
const WORTH_REBUILDING: f64 = 0.85;

fn pools(view: View<'_>) -> List<NationIx, Supply> {
    view.open.nations.iter().map(|nation| nation.pool).collect()
}

/// What an army needs to march, attack once and be attacked once, each time that it acts.
fn need(army: ArmyIx, is_attacking: impl Fn(UnitIx) -> bool, view: View<'_>) -> Supply {
    let costs = &view.rules.logistics;
    let units = view.units_of(army).map(|(unit, _)| {
        let stats = view.stats(unit);
        let bombardments = if stats.role == Role::Siege { 2 } else { 0 };
        let guns = costs.bombardment.times(bombardments);
        let once = guns + (costs.march + costs.attack + costs.defense).times(stats.size);
        once.times(if is_attacking(unit) { 2 } else { 1 })
    });
    units.sum()
}

fn fitness(offensive: OffensiveIx, view: View<'_>) -> f64 {
    let (mut men, mut full) = (0.0, 0.0);
    for &unit in &view.setup.offensives[offensive].units {
        if view.at(unit).is_some() {
            men += f64::from(view.field.units[unit].strength);
            full += f64::from(view.stats(unit).strength);
        }
    }
    men / f64::max(full, 1.0)
}

/// The offensives to declare out of `pools`, each with its cost. Their units must be fit and free,
/// and the pool must bear the cost twice over, so that something is left to fight with.
fn worth_declaring(
    side: SideIx,
    given_up: &BTreeSet<OffensiveIx>,
    pools: &mut List<NationIx, Supply>,
    margin: u32,
    view: View<'_>,
) -> Vec<OffensiveIx> {
    let mut taken: BTreeSet<UnitIx> = BTreeSet::new();
    let candidates = view
        .offensives_of(side)
        .filter(|offensive| !given_up.contains(offensive));
    let chosen = candidates.filter(|&offensive| {
        let plan = &view.setup.offensives[offensive];
        let Ok(cost) = view.declaration(offensive) else {
            return false;
        };
        let is_free =
            |unit: &UnitIx| view.open.units[*unit].offensives == 0 && !taken.contains(unit);
        let is_worth_it = plan.units.iter().all(is_free)
            && fitness(offensive, view) >= FIT_TO_ATTACK
            && cost.times(margin) <= pools[plan.nation];
        if is_worth_it {
            pools[plan.nation].0 -= cost.0;
            taken.extend(&plan.units);
        }
        is_worth_it
    });
    chosen.collect()
}

/// The offensives that have ended without gaining anything of late.
pub(super) fn stalled(side: SideIx, view: View<'_>) -> impl Iterator<Item = OffensiveIx> {
    view.offensives_of(side).filter(move |&offensive| {
        let state = view.open.offensives[offensive];
        !state.is_running && state.idle_turns > 0
    })
}

/// The offensives whose troops are all to do something other than attack, by the designer's plans.
pub(super) fn against_plans(
    side: SideIx,
    missions: &Missions,
    view: View<'_>,
) -> BTreeSet<OffensiveIx> {
    let is_held_back = |&unit: &UnitIx| {
        let stance = missions.written_stance(unit, view.world);
        view.at(unit).is_none() || stance.is_some_and(|stance| stance != Stance::Attack)
    };
    let all = view.offensives_of(side);
    all.filter(|&offensive| {
        view.setup.offensives[offensive]
            .units
            .iter()
            .all(is_held_back)
    })
    .collect()
}

/// Keeps back what the offensives will cost, and shares out the rest by need.
pub(super) fn refills(
    side: SideIx,
    given_up: &BTreeSet<OffensiveIx>,
    view: View<'_>,
) -> Vec<Command> {
    let mut pools = pools(view);
    let mut attacking: BTreeSet<UnitIx> = BTreeSet::new();
    for offensive in view.offensives_of(side) {
        let plan = &view.setup.offensives[offensive];
        let state = view.open.offensives[offensive];
        let upkeep = view.upkeep(offensive);
        if state.is_running && upkeep <= pools[plan.nation] {
            pools[plan.nation].0 -= upkeep.0;
            attacking.extend(&plan.units);
        }
    }
    for offensive in worth_declaring(side, given_up, &mut pools, 2, view) {
        attacking.extend(&view.setup.offensives[offensive].units);
    }

    let is_reachable =
        |&army: &ArmyIx| view.hq_of(army).is_some() && !view.open.armies[army].is_cut_off;
    let wants = view.armies_of(side).filter(is_reachable).map(|army| {
        let need = need(army, |unit| attacking.contains(&unit), view);
        let want = need.less(view.open.armies[army].pool);
        (army, want.unwrap_or_default())
    });
    let wants: Vec<(ArmyIx, Supply)> = wants.collect();
    let mut totals: List<NationIx, u128> = vec![0; pools.len()].into();
    for &(army, want) in &wants {
        totals[view.setup.armies[army].nation] += u128::from(want.0);
    }
    let refills = wants.into_iter().filter_map(|(army, want)| {
        let nation = view.setup.armies[army].nation;
        let share =
            (u128::from(want.0) * u128::from(pools[nation].0)).checked_div(totals[nation])?;
        let points = want.0.min(share as u64).min(LARGEST_REFILL);
        (points > 0).then_some(Command::Supply(army, Supply(points)))
    });
    refills.collect()
}

/// The offensives to declare: those whose armies have the supply to fight.
pub(super) fn declarations(
    side: SideIx,
    given_up: &BTreeSet<OffensiveIx>,
    view: View<'_>,
) -> Vec<OffensiveIx> {
    let is_stocked =
        |&army: &ArmyIx| need(army, |_| false, view) <= view.open.armies[army].pool.times(2);
    let chosen = worth_declaring(side, given_up, &mut pools(view), 1, view).into_iter();
    let plans = &view.setup.offensives;
    let ready = chosen.filter(|&offensive| plans[offensive].armies.iter().all(is_stocked));
    ready.collect()
}

/// Calls off an offensive that gained nothing in this turn, if its troops are worn or the side is
/// losing ground of its own, unless it is `fresh`. The designer's plans to attack outweigh lost ground.
pub(super) fn cancellations(
    side: SideIx,
    fresh: &[OffensiveIx],
    missions: &Missions,
    view: View<'_>,
) -> Vec<Command> {
    let mut objectives = view.world.objectives.iter().zip(&view.field.holders);
    let is_invaded = objectives
        .any(|(objective, &holder)| objective.held_by == Some(side) && holder != Some(side));
    let is_sent = |&unit: &UnitIx| {
        view.at(unit).is_none() || missions.written_stance(unit, view.world) == Some(Stance::Attack)
    };
    let failing = view.offensives_of(side).filter(|&offensive| {
        let state = view.open.offensives[offensive];
        state.is_running
            && state.idle_turns > 0
            && !fresh.contains(&offensive)
            && (is_invaded && !view.setup.offensives[offensive].units.iter().all(is_sent)
                || fitness(offensive, view) < FIT_TO_ATTACK)
    });
    failing.map(Command::CallOff).collect()
}

/// What each nation can spend and still pay for its offensives after the next production.
fn spare(side: SideIx, view: View<'_>) -> List<NationIx, Supply> {
    let mut spare = pools(view);
    for (nation, pool) in spare.iter_mut_enumerated() {
        let running = view.offensives_of(side).filter(|&offensive| {
            view.open.offensives[offensive].is_running
                && view.setup.offensives[offensive].nation == nation
        });
        let upkeep: Supply = running.map(|offensive| view.upkeep(offensive)).sum();
        let owed = upkeep.less(view.setup.nations[nation].production);
        *pool = pool.less(owed.unwrap_or_default()).unwrap_or_default();
    }
    spare
}

/// Spends up to half of what is spare: on units that will come in time to act, and then on the
/// weakest. In the last turn it spends all, since men made good do not count as lost.
pub(super) fn purchases(side: SideIx, view: View<'_>, chance: &mut Stream) -> Vec<Command> {
    let mut budgets: List<NationIx, Supply> = if view.field.turn >= view.world.turns {
        pools(view)
    } else {
        let spare = spare(side, view);
        spare.iter().map(|spare| Supply(spare.0 / 2)).collect()
    };
    let mut afford = |nation: NationIx, cost| {
        let left = budgets[nation].less(cost);
        left.map(|left| budgets[nation] = left).is_some()
    };

    let mut commands = Vec::new();
    let on_sale = view.setup.reinforcements.iter();
    for terms in on_sale.filter(|terms| view.side_of(terms.unit) == side) {
        let is_in_time = view.field.turn.0 + terms.delay < view.world.turns.0;
        if is_in_time && view.purchase(terms.unit).is_ok() && afford(terms.nation, terms.cost) {
            commands.push(Command::Buy(terms.unit));
        }
    }
    let units = view.field.of_side(view.world, side).map(|(unit, _)| unit);
    let mut worn: Vec<UnitIx> = units
        .filter(|&unit| view.fitness(unit) < WORTH_REBUILDING)
        .collect();
    chance.shuffle(&mut worn);
    worn.sort_by(|&a, &b| view.fitness(a).total_cmp(&view.fitness(b)));
    for unit in worn {
        let Ok((nation, cost)) = view.replacement(unit) else {
            continue;
        };
        let losses = view.field.units[unit].losses;
        let allowed = view.rules.logistics.replacements_a_turn - view.open.units[unit].replacements;
        // An event may have made some of its losses good already.
        let (full, table) = (view.stats(unit).strength, &view.rules.results_table);
        let is_short = |&made_good: &u32| {
            view.field.units[unit].strength + table.cost_of(losses - made_good..losses, full) < full
        };
        let paid = (0..losses.min(allowed))
            .take_while(|made_good| is_short(made_good) && afford(nation, cost));
        commands.extend(paid.map(|_| Command::Replace(unit)));
    }
    commands
}
