//! Simple scripts, each played in the commander's place against the commander. Neither side has the
//! scenario's plans, planned orders, axes or commanders' objectives: those are the designer's
//! choices, and it is the commander's that are on trial.

use sandtable_bench::{Target, figure, held_to};
use sandtable_engine::{Commander, Game, Setup, Status};
use sandtable_model::paths::{ARMY, COMMANDER, FORCES, FORMATION, ORDERS, PLAN, SETUP};
use sandtable_model::{Scenario, SideIx, Turn};
use serde_json::{Value, json};

use super::{Outcome, Subject, percent_in, play_out};

const MOST_GAIN: f64 = 10.0;
/// All scripts first play a heat of one game in so many, on seeds of its own. The best few are then
/// measured, so that the figure is not the luckiest of many.
const HEAT: u64 = 4;
const FINALISTS: usize = 3;

enum Script {
    /// It does nothing for this share of the game.
    Wait(f64),
    /// It has these plans.
    Follow(Scenario),
}

fn orders(others: &str, plans: Value) -> impl FnOnce(&mut Value) {
    let file = json!({ ORDERS.others.name: others, ORDERS.plans.name: plans });
    |merged| {
        merged[ORDERS.stem] = file;
        for army in entries(merged, SETUP.stem, SETUP.armies.name) {
            remove(army, ARMY.axis);
        }
        let formations = entries(merged, FORCES.stem, FORCES.formations.name);
        for commander in formations.filter_map(|formation| formation.get_mut(FORMATION.commander)) {
            remove(commander, COMMANDER.objectives);
        }
    }
}

fn entries<'a>(
    merged: &'a mut Value,
    file: &str,
    table: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let table = merged
        .get_mut(file)
        .and_then(|file| file.get_mut(table)?.as_object_mut());
    table.into_iter().flat_map(|entries| entries.values_mut())
}

fn remove(table: &mut Value, key: &str) {
    table.as_object_mut().map(|table| table.remove(key));
}

/// Gives the best script's gain for each side.
pub(super) fn measure(subject: &Subject) -> Outcome<Vec<f64>> {
    let (world, games) = (subject.scenario.world(), subject.games);
    let unplanned = subject.changed(orders("auto", json!({})))?;
    let holding = subject.changed(orders("hold", json!({})))?;
    let mut gains = Vec::new();
    for (side, listed) in world.sides.iter_enumerated() {
        let own = subject.percent(side, |setup| play_out(&unplanned, &setup))?;
        figure(&format!("{}: the commander wins", listed.name), own, "%");
        let play = |script: &Script, setup| match script {
            Script::Wait(share) => wait(&holding, setup, side, *share),
            Script::Follow(scripted) => play_out(scripted, &setup),
        };
        let mut heats = Vec::new();
        for (name, script) in scripts(subject, side)? {
            let seeds = games + 1..=games + games.div_ceil(HEAT);
            heats.push((
                percent_in(seeds, side, |setup| play(&script, setup))?,
                name,
                script,
            ));
        }
        heats.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = f64::MIN;
        for (_, name, script) in heats.iter().take(FINALISTS) {
            let gain = subject.percent(side, |setup| play(script, setup))? - own;
            held_to(
                &format!("  {name}: gains"),
                gain,
                "points",
                Target::AtMost(MOST_GAIN),
            );
            best = best.max(gain);
        }
        gains.push(best);
    }
    Ok(gains)
}

/// Prints what the best scripts of many sides come to.
pub(super) fn sum_up(gains: &[f64]) {
    let (sides, over) = (gains.len(), gains.iter().filter(|&&gain| gain > MOST_GAIN));
    figure(
        "the best script's mean gain",
        gains.iter().sum::<f64>() / sides as f64,
        "points",
    );
    let what = format!("sides, of {sides}, for which it is over {MOST_GAIN}");
    held_to(&what, over.count() as f64, "sides", Target::AtMost(0.0));
    figure(
        "the most",
        gains.iter().copied().fold(f64::MIN, f64::max),
        "points",
    );
}

fn scripts(subject: &Subject, side: SideIx) -> Outcome<Vec<(String, Script)>> {
    let world = subject.scenario.world();
    let mut scripts = vec![
        (
            "wait for a quarter of the game".to_owned(),
            Script::Wait(0.25),
        ),
        ("stand".to_owned(), Script::Wait(1.0)),
    ];
    let stances = [("attack", "rush"), ("defend", "mass on")];
    for (objective, (stance, verb)) in world
        .objectives
        .iter()
        .flat_map(|objective| stances.map(|stance| (objective, stance)))
    {
        let armies = world
            .formations
            .iter()
            .filter(|formation| formation.side == side && formation.parent.is_none());
        let plans = armies.map(|army| {
                let plan = json!({ PLAN.formation: army.id, PLAN.stance: stance, PLAN.objective: objective.id });
                (army.id.clone(), plan)
            });
        // To rush what is one's own is to mass on it, and one masses on nothing of the enemy's.
        if objective
            .held_by
            .is_none_or(|holder| (holder == side) == (stance == "defend"))
        {
            let scripted = subject.changed(orders("auto", plans.collect()))?;
            scripts.push((
                format!("{verb} {}", objective.name),
                Script::Follow(scripted),
            ));
        }
    }
    Ok(scripts)
}

/// Plays a game in which a side does nothing for a share of it.
fn wait(holding: &Scenario, setup: Setup, side: SideIx, share: f64) -> Outcome<Game> {
    let (world, mut game) = (holding.world(), Game::new(holding, &setup)?);
    for other in world.sides.keys().filter(|&other| other != side) {
        game.hand_over(other, Commander::Automatic);
    }
    match world.calendar.start.zip(world.calendar.end) {
        None => drop(game.play_through(Turn((f64::from(world.turns.0) * share).round() as u32))?),
        Some((start, end)) => {
            let until =
                start + sandtable_model::Seconds((f64::from((end - start).0) * share) as u32);
            let name = world.calendar.name_at(until);
            while game.snapshot().date.is_some_and(|now| now < name)
                && game.play_turn()? != Status::Over
            {}
        }
    }
    game.hand_over(side, Commander::Automatic);
    game.play_to_end()?;
    Ok(game)
}
