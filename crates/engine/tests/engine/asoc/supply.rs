//! Pools, supply lines, offensives, replacements and reinforcements.

use sandtable_compiler::starter;
use sandtable_engine::Setup;
use sandtable_model::Linked;
use sandtable_model::systems::asoc::{Asoc, Supply, forecast};
use sandtable_model::{SystemInfo, Turn};
use serde_json::json;

use super::{Front, assert_said, panel};
use crate::kit;

const REAR: Front<'_> = Front {
    armies: &[("b", [10, 5]), ("r", [23, 0])],
    units: &[("u", "b", "corps", [11, 5]), ("ghq", "b", "ghq", [0, 0])],
    map: "",
    setup: "offensives.push = { nation = 'blue', armies = ['b'], targets = [[13, 5], [15, 5]] }",
    orders: "",
    overrides: &[
        "setup.nations.blue.ghq=\"ghq\"",
        "setup.nations.blue.production=5",
    ],
};

#[test]
fn production_feeds_the_nation_and_the_nation_its_armies() {
    let orders = "{ supply = 'b', points = 51 }, { supply = 'b', points = 20 }, { unit = 'u', move = [[12, 5]] }";
    let game = Front { orders, ..REAR }.play(1, &[]);
    assert_said(
        &game,
        "order-refused",
        &["it takes 51 SP, and blue has 50 SP"],
    );
    assert_eq!(
        panel(&game, "National pools")[0],
        ["blue", "35", "68", "5", "2"]
    );
}

#[test]
fn an_army_with_no_path_to_its_ghq_is_not_refilled() {
    // The frontage of a corps at [1, 0] covers the only other way out of the corner, [0, 1].
    let refills = |unit_type| {
        let units = &[REAR.units, &[("raider", "r", unit_type, [1, 0])]].concat();
        let game = Front {
            units,
            orders: "{ supply = 'b', points = 5 }",
            ..REAR
        }
        .play(1, &[]);
        (
            kit::said(&game, "supply").len(),
            kit::said(&game, "supply-line").len(),
        )
    };
    assert_eq!(refills("division"), (1, 0));
    assert_eq!(refills("corps"), (0, 1));
}

#[test]
fn an_offensive_is_paid_for_and_ends_in_success_in_a_stall_or_by_order() {
    let ending = |more: &str| {
        let orders = format!("{{ declare = 'push' }}, {more}");
        let game = Front {
            orders: &orders,
            ..REAR
        }
        .play(4, &[]);
        assert_said(
            &game,
            "offensive-declared",
            &["blue pays 6 SP for 2 divisions"],
        );
        let ended = game
            .events()
            .find(|event| event.kind() == "offensive-ended");
        ended
            .map(|event| format!("{} {}", event.turn(), event.text()))
            .unwrap_or_default()
    };
    assert_eq!(
        ending("{ unit = 'u', move = [[13, 5], [15, 5]] }"),
        "1 push ends: it has taken every target."
    );
    assert_eq!(
        ending("{ unit = 'u', move = [[13, 5]] }"),
        "3 push ends: it has gained nothing for 2 turns."
    );
    assert_eq!(
        ending("{ turn = 1, call_off = 'push' }"),
        "1 push ends: it is called off."
    );
}

#[test]
fn replacements_rebuild_a_unit_within_the_turn() {
    // A 1 at 2:3 costs the attacker three losses, of which two may be made good, at 6 SP each.
    let game = Front {
        units: &[REAR.units, &[("e", "r", "corps", [11, 6])]].concat(),
        orders: "{ attack = [11, 6], units = ['u'] }, { replace = 'u' }, { replace = 'u' }, { replace = 'u' }",
        overrides: &["forces.units.e.defense=10", "rules.combat.flank_shift=0", "rules.combat.unsupplied_shift=0"],
        ..REAR
    }
    .play(1, &[4, 1, 1]);
    assert_eq!(kit::unit(&game, "u").strength, 37_800);
    assert_said(&game, "order-refused", &["no more replacements"]);
    assert_eq!(panel(&game, "National pools")[0][1], "38");
}

#[test]
fn a_reinforcement_arrives_three_turns_after_it_is_bought() {
    let front = Front {
        setup: "reinforcements.new.at = [2, 2]",
        orders: "{ turn = 2, buy = 'new' }",
        overrides: &["forces.units.new={formation=\"b\", type=\"corps\"}"],
        ..REAR
    };
    assert_eq!(kit::at(&front.play(4, &[]), "new"), json!(null));
    let game = front.play(5, &[]);
    assert_eq!(kit::at(&game, "new"), json!([2, 2]));
    assert_eq!(panel(&game, "National pools")[0][1], "26");
}

#[test]
fn the_forecast_finds_the_turn_in_which_supply_runs_out() {
    // Each turn 2 divisions march and attack twice for 12 and are kept for 2. The start costs 4.
    let overrides = [
        "setup.armies.b.pool=0",
        "setup.nations.blue.pool=40",
        "setup.nations.blue.production=5",
    ];
    let scenario = Linked::<Asoc>::of(&kit::compile(&REAR.files(), &overrides)).unwrap();
    let blue = forecast(&scenario).into_iter().next().unwrap();
    assert_eq!(blue.demand[..2], [Supply(18), Supply(14)]);
    assert_eq!(blue.closing[..4], [27, 18, 9, 5].map(Supply));
    assert_eq!(blue.runs_out, Some(Turn(4)));
}

#[test]
fn the_automatic_commander_keeps_back_an_offensives_upkeep() {
    // The starter's offensive has 6 divisions, so 11 SP leave 5 for the army.
    let files = starter::scenario(SystemInfo::named("asoc").unwrap(), "Starter");
    let short = [
        "setup.nations.germany.pool=11",
        "setup.armies.german-1st.pool=0",
    ];
    let game = kit::play(&kit::compile(&files, &short), &Setup::seeded(0), 1);
    assert!(
        kit::log(&game)
            .contains(&"Germany sends 5 SP to German 1st Army, which now has 5 SP.".into())
    );
    assert_said(&game, "upkeep", &["Germany pays 6 SP"]);
}

#[test]
fn the_automatic_commander_buys_nothing_with_the_next_turns_upkeep() {
    // An upkeep of 40 leaves 50 SP, of which 40 are needed again. The new corps costs 24.
    let front = Front {
        setup: "offensives.push = { nation = 'blue', armies = ['b'], targets = [[13, 5], [0, 11], [23, 11]], running = true }\n\
                reinforcements.new.at = [2, 2]",
        overrides: &[
            "forces.units.new={formation='b', type='corps'}",
            "rules.offensives.upkeep=20",
            "setup.nations.blue.pool=90",
            "orders.others='auto'",
        ],
        ..REAR
    };
    let game = front.play(2, &[]);
    assert_said(&game, "upkeep", &["pays 40 SP", "pays 40 SP"]);
}
