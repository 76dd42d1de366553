//! Plans in the army setup that can never be paid for, or never come in time.

use sandtable_model::paths::{RULES, SCENARIO, SETUP};
use sandtable_model::systems::asoc::{Asoc, NationIx, Reinforcement, Supply};
use sandtable_model::{Code, Linked, List, Problem, Problems, Turn, World};

use crate::checks::timetable;

use crate::checks::absentees::comes_into_play;

pub(super) const UNAFFORDABLE_OFFENSIVE: Code = Code::error("unaffordable-offensive");
pub(super) const LATE_REINFORCEMENT: Code = Code::warning("late-reinforcement");
pub(super) const NO_SUPPLY: Code = Code::warning("no-supply");

pub(super) fn check(scenario: &Linked<Asoc>, problems: &mut Problems) {
    offensives(scenario, problems);
    reinforcements(scenario, problems);
    any_supply(scenario, problems);
}

/// With no supply point anywhere, nobody can ever attack.
fn any_supply(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let setup = &scenario.rules.setup;
    let of_nations = setup
        .nations
        .iter()
        .flat_map(|nation| [nation.pool, nation.production]);
    let mut all = of_nations.chain(setup.armies.iter().map(|army| army.pool));
    let is_needed = !setup.armies.is_empty() && scenario.rules.logistics.attack > Supply(0);
    if let Some(nation) = setup
        .nations
        .first()
        .filter(|_| is_needed && all.all(|supply| supply == Supply(0)))
    {
        let starved = NO_SUPPLY.at(
            SETUP.nations.key(&nation.id),
            "no nation or army has any supply, so nobody can attack",
        );
        problems.report(
            starved
                .on_key()
                .given(SETUP.path())
                .help("give each nation a `pool` and a `production`"),
        );
    }
}

/// The offensives that are running must be paid for together. Any other must be within the means
/// of a nation that has spent nothing until then.
fn offensives(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let setup = &scenario.rules.setup;
    let mut committed: List<NationIx, Supply> = vec![Supply(0); setup.nations.len()].into();
    for plan in &setup.offensives {
        let (nation, turn) = (&setup.nations[plan.nation], plan.from_turn);
        if turn > scenario.world.turns {
            let (path, what) = (
                SETUP.offensives.key(&plan.id).key("from_turn"),
                format!("`{}` may start in", plan.id),
            );
            problems.report(timetable::late(path, &what, turn, &scenario.world));
            continue;
        }
        let cost = plan.cost_in(turn, scenario);
        let mut means = nation.pool + nation.production.times(turn.0 - Turn::FIRST.0);
        if plan.is_running {
            means = means.less(committed[plan.nation]).unwrap_or_default();
        }
        if cost <= means {
            committed[plan.nation] += if plan.is_running { cost } else { Supply(0) };
            continue;
        }
        let (id, payer) = (&plan.id, &nation.id);
        let message = format!(
            "`{id}` costs {cost} in turn {turn}, and `{payer}` can have only {means} for it"
        );
        let pool = SETUP.nations.key(payer).key("pool");
        let unpaid = UNAFFORDABLE_OFFENSIVE
            .at(SETUP.offensives.key(id), message)
            .on_key()
            .given(SETUP.nations.path())
            .given(RULES.path())
            .related(pool, "the pool that pays");
        problems.report(unpaid.help("raise the nation's `pool`, or assign fewer units"));
    }
}

/// A reinforcement comes on at the end of a turn, so it needs another to act in.
fn reinforcements(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let world = &scenario.world;
    for terms in &scenario.rules.setup.reinforcements {
        let comes = comes_into_play(&world.units[terms.unit]);
        if comes && terms.from_turn.0 + terms.delay >= world.turns.0 {
            problems.report(late(terms, world));
        }
    }
}

pub(super) fn late(terms: &Reinforcement, world: &World) -> Problem {
    let (id, last) = (&world.units[terms.unit].id, world.turns);
    let first = terms.from_turn.0 + terms.delay + 1;
    let message = format!("`{id}` cannot act before turn {first}, and the last turn is {last}");
    LATE_REINFORCEMENT
        .at(SETUP.reinforcements.key(id), message)
        .on_key()
        .given(SCENARIO.turns.path())
        .help("give it a shorter `delay` or an earlier `from_turn`")
}
