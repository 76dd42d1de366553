//! One attacker due north of one defender, on a map that is the same to left and right.

use sandtable_engine::Setup;
use sandtable_model::Scenario;
use serde_json::json;

use crate::kit::{self, at, said};

fn duel(overrides: &[&str]) -> Scenario {
    let files = kit::files(&[
        (
            "scenario",
            "format = 1\nsystem = 'bts'\nfirst = 'blue'\nsides = { blue = {}, red = {} }
             objectives.ford = { at = [2, 1], points = 5, held_by = 'red' }",
        ),
        (
            "map",
            "layout = 'odd-q'\nlegend = { '.' = 'clear', '~' = 'sea' }
             rows = ['. . . . .', '. . . . .', '. . ~ . .']",
        ),
        (
            "forces",
            "formations = { blue.side = 'blue', red.side = 'red' }
             units.blue = { formation = 'blue', type = 'infantry', attack = 8, at = [2, 0] }
             units.red = { formation = 'red', type = 'infantry', defense = 8, move = 6, at = [2, 1] }",
        ),
    ]);
    kit::compile(&files, overrides)
}

#[test]
fn a_retreat_that_could_go_either_way_goes_each_way_as_often() {
    let rolls = (1..=6).map(|roll| format!("{roll} = ['0/R']"));
    let rolls = format!(
        "rules.results_table.rolls={{ {} }}",
        Vec::from_iter(rolls).join(", ")
    );
    let scenario = duel(&[
        "rules.results_table.odds=['1:1']",
        &rolls,
        "orders.others='hold'",
        "orders.orders=[{ unit = 'blue', attack = [2, 1] }]",
    ]);
    let ends = (1..=200).map(|seed| at(&kit::play(&scenario, &Setup::seeded(seed), 1), "red"));
    let ends = Vec::from_iter(ends);
    for end in [json!([1, 1]), json!([3, 1])] {
        // Three standard deviations are 21 games.
        let games = ends.iter().filter(|&at| *at == end).count();
        assert!((79..=121).contains(&games), "{games} end at {end}");
    }
}

#[test]
fn a_side_that_would_lose_attacks_at_even_odds_in_the_last_turn_and_not_long_before() {
    for (turns, attacks) in [("scenario.turns=1", true), ("scenario.turns=20", false)] {
        let game = kit::play(&duel(&[turns]), &Setup::seeded(1), 1);
        let by_blue = said(&game, "attack")
            .iter()
            .any(|text| text.contains("by blue"));
        assert_eq!(by_blue, attacks, "{:#?}", kit::log(&game));
    }
}
