//! Points by the turn, by the side, for exits and for units, and the levels of victory.

use sandtable_engine::{Game, Presence};
use serde_json::json;

use super::{ASOC, BTS, ECW, GROUNDS, TWTUD, VLB, at, duel};
use crate::kit;

const HOLD: &str = "orders.others='hold'";

fn totals(game: &Game) -> Vec<f64> {
    game.snapshot()
        .scores
        .iter()
        .map(|score| score.total())
        .collect()
}

#[test]
fn an_objective_pays_each_side_its_own_worth_in_every_turn() {
    for ground in [ECW, TWTUD, ASOC, BTS] {
        let objective = |id, place| {
            format!(
                "scenario.objectives.{id}={{ at = {place}, points = 2, points_per_turn = 0.5, worth_to.red = {{ points = 7 }} }}"
            )
        };
        let (west, east) = (
            objective("west", ground.west),
            objective("east", ground.east),
        );
        let game = ground.finish(&duel(&ground), &[HOLD, &west, &east, "scenario.turns=3"]);
        let logged = kit::data(&game, "score")
            .into_iter()
            .map(|data| data["score"].clone());
        let expected = [0.5, 1.0, 1.5].map(|held| json!({ "blue": 2.0 + held, "red": 7.0 + held }));
        assert_eq!(Vec::from_iter(logged), expected, "{}", ground.system);
        assert_eq!(totals(&game), [3.5, 8.5]);
    }
}

#[test]
fn points_by_the_hour_do_not_depend_on_how_the_bounds_fall() {
    let hill = format!(
        "scenario.objectives.hill={{ at = {}, points = 0, points_per_hour = 2 }}",
        VLB.west
    );
    let units = [("blue-1", at(VLB.west)), ("red-1", at(VLB.island))];
    for cuts in [
        "scenario.events={}",
        "scenario.events.cut={ when.from_time = '12:07', news = '!' }",
    ] {
        let game = VLB.finish(&units, &[HOLD, &hill, cuts]);
        assert!(
            (totals(&game)[0] - 12.0).abs() < 1e-9,
            "{:?}",
            totals(&game)
        );
    }
}

#[test]
fn the_commander_leads_units_off_by_their_exit_and_each_scores() {
    for ground in GROUNDS {
        let exit = format!(
            "scenario.objectives.road={{ at = {}, points = 3, exit_for = 'blue' }}",
            ground.middle
        );
        let units = [("blue-1", at(ground.west)), ("red-1", at(ground.island))];
        let game = ground.finish(&units, &[&exit]);
        assert_eq!(
            kit::unit(&game, "blue-1").presence,
            Presence::Withdrawn,
            "{}",
            ground.system
        );
        let exits = kit::said(&game, "exit").len() as f64;
        assert_eq!(totals(&game), [3.0 * exits, 0.0], "{}", ground.system);
        assert_eq!(game.snapshot().holders.raw, [None]);
    }
}

#[test]
fn a_destroyed_unit_gives_its_worth_and_the_lead_gives_the_level() {
    for ground in GROUNDS {
        let prize = format!(
            "scenario.objectives.prize={{ at = {}, points = 0.001 }}",
            ground.east
        );
        let levels = "scenario.victory={ loss_points = 0, levels = { a.lead = 9, b = { lead = 4, name = 'Clear victory' }, c.lead = 1 } }";
        let game = ground.finish(
            &duel(&ground),
            &[&prize, levels, "forces.units.red-1.worth=6"],
        );
        let outcome = game.outcome().expect("it is over");
        assert_eq!(
            outcome.scores[kit::side(game.scenario(), "blue")].losses_inflicted,
            6.0,
            "{}",
            ground.system
        );
        assert!(kit::said(&game, "game-over")[0].starts_with("Clear victory for blue"));
        assert_eq!(kit::data(&game, "game-over")[0]["level"], "b");
    }
}

#[test]
fn a_victory_condition_has_every_clause_of_an_event() {
    let settings = [
        HOLD,
        "scenario.events.relief.when.from_turn=3",
        "scenario.victory.conditions.held-out={ winner = 'red', after = 'relief', delay_turns = 2, unless.unit_lost = 'red-1' }",
    ];
    let game = BTS.finish(&duel(&BTS), &settings);
    assert_eq!(game.turn().0, 5);
    assert_eq!(
        kit::said(&game, "game-over"),
        ["Victory for red: held-out."]
    );
}
