//! The rulings on movement that the worked examples leave out.

use sandtable_engine::{Choice, Commander, Error, Game, Setup, Status};
use sandtable_model::Point;
use serde_json::json;

use super::{band, line, march, progress, table};
use crate::kit;

const FOOT: &str = "u = { formation = 'blue', type = 'pike-and-shot', at = [50, 10] }";

#[test]
fn the_whole_move_rule_halves_the_allowance_but_reaches_the_edge() {
    let rule = &["rules.area_rule='whole-move'"];
    let gone = |top| progress::<1>(&march("pike-and-shot", &band("marsh", top, 60)), rule, &[])[0];
    assert_eq!(
        [gone(0), gone(14), gone(19), gone(22)],
        [6.0, 6.0, 9.0, 12.0]
    );
}

#[test]
fn the_worst_of_overlapping_areas_applies() {
    let files = march(
        "pike-and-shot",
        &(band("marsh", 0, 60) + &band("mud", 0, 60)),
    );
    assert_eq!(
        progress(&files, &["rules.terrain.mud.reduction_percent=75"], &[]),
        [3.0]
    );
}

#[test]
fn linear_costs_add_and_the_dice_come_first() {
    let files = march("pike-and-shot", &(line("hedge", 1) + &line("wall", 2)));
    assert_eq!(progress(&files, &[], &[]), [4.0]);
    assert_eq!(
        progress(&files, &["rules.variable_movement=true"], &[2, 5]),
        [7.0]
    );
}

#[test]
fn a_vertex_a_joint_or_a_waypoint_on_a_hedge_is_one_crossing() {
    let bend = "a = { terrain = 'hedge', line = [[0, 12], [50, 15], [100, 12]] }";
    let joint = "a = { terrain = 'hedge', line = [[0, 15], [50, 15]] }\n\
                 b = { terrain = 'hedge', line = [[50, 15], [100, 15]] }";
    assert_eq!(progress(&march("pike-and-shot", bend), &[], &[]), [8.0]);
    assert_eq!(progress(&march("pike-and-shot", joint), &[], &[]), [8.0]);
    let by_the_hedge = table(
        &line("hedge", 5),
        FOOT,
        "{ unit = 'u', move = [[50, 15], [50, 90]] }",
    );
    assert_eq!(progress(&by_the_hedge, &[], &[]), [8.0]);
}

#[test]
fn a_unit_that_waits_at_a_hedge_may_turn_back_for_nothing() {
    let orders = "{ unit = 'u', move = [[50, 90]] }, { turn = 2, unit = 'u', move = [[50, 0]] }";
    assert_eq!(
        progress(&table(&line("hedge", 10), FOOT, orders), &[], &[]),
        [10.0, -2.0]
    );
}

#[test]
fn guns_cross_only_at_a_gap_and_dragoons_cross_as_irregulars() {
    let gate = "a = { terrain = 'wall', line = [[0, 12], [100, 12]], gaps.gate = { at = [51, 12], width = 4 } }";
    assert_eq!(
        progress(&march("guns", &line("wall", 2)), &[], &[]),
        [2.0, 2.0]
    );
    assert_eq!(progress(&march("guns", gate), &[], &[]), [6.0]);
    assert_eq!(
        progress(&march("dragoons", &line("wall", 2)), &[], &[]),
        [16.0]
    );
}

#[test]
fn a_cost_above_the_whole_allowance_is_impassable_whatever_the_dice() {
    let rules = [
        "rules.variable_movement=true",
        "rules.terrain.hedge.penalty_cm.pike-and-shot=13",
    ];
    let files = march("pike-and-shot", &line("hedge", 1));
    assert_eq!(progress(&files, &rules, &[2, 5, 2, 5]), [1.0, 1.0]);
}

#[test]
fn a_closed_region_is_gone_round_until_it_opens() {
    let unit = "u = { formation = 'blue', type = 'cavalry', at = [50, 10] }";
    let files = table("", unit, "{ unit = 'u', move = [[50, 34]] }");
    let region = |turn| {
        let area = "area = [[45, 22], [80, 21], [80, 23]]";
        format!("map.regions.park={{ {area}, closed_to = ['blue'], until_turn = {turn} }}")
    };
    assert_eq!(progress(&files, &[&region(1)], &[]), [24.0]);
    // Round the tip are two legs of 13 cm, so 11 of the second are gone: 12 + 11 * 12 / 13.
    assert_eq!(progress::<1>(&files, &[&region(2)], &[])[0].round(), 22.0);
}

#[test]
fn no_unit_slips_between_touching_buildings_or_along_the_tables_edge() {
    let block = |id, left, right| {
        format!(
            "{id} = {{ terrain = 'building', area = [[{left}, 14], [{right}, 14], [{right}, 20], [{left}, 20]] }}\n"
        )
    };
    let across = table(
        &(block("a", 0, 50) + &block("b", 50, 200)),
        FOOT,
        "{ unit = 'u', move = [[50, 30]] }",
    );
    assert_eq!(progress(&across, &[], &[]), [0.0]);
    let terrace = table(
        &(block("a", 47, 50) + &block("b", 50, 60)),
        FOOT,
        "{ unit = 'u', move = [[50, 24]] }",
    );
    let game = kit::play(&kit::compile(&terrace, &[]), &Setup::seeded(0), 1);
    // 5 cm to the corner, 6 along the wall and 1 of the last 5.
    assert_eq!(kit::at(&game, "u"), json!([47.6, 20.8]));
}

#[test]
fn units_arrive_and_leave_on_their_turns() {
    let unit = "u = { formation = 'blue', type = 'cavalry', arrives = { turn = 2, at = [15, 5] }, leaves.turn = 4 }";
    let scenario = kit::compile(&table("", unit, "{ unit = 'u', move = [[9, 9]] }"), &[]);
    let games = [1, 2, 4].map(|turns| kit::play(&scenario, &Setup::seeded(0), turns));
    assert_eq!(
        json!(games.each_ref().map(|game| kit::at(game, "u"))),
        json!([null, [15, 5], null])
    );
    assert!(kit::said(&games[0], "order-refused")[0].ends_with("u is not on the table."));
}

#[test]
fn an_illegal_order_is_refused_with_its_reason_and_changes_nothing() {
    let scenario = kit::compile(&table(&band("building", 30, 40), FOOT, ""), &[]);
    let blue = kit::side(&scenario, "blue");
    let mut game = kit::play(
        &scenario,
        &Setup::seeded(0).with_commander(blue, Commander::Person),
        1,
    );
    assert_eq!(game.status(), Status::Waiting(blue));
    let (before, to) = (kit::log(&game), |y| {
        Choice::Path(vec![Point::new(50.0, y).into()])
    });
    assert_eq!(
        game.choose(0, &to(35.0)).unwrap_err().to_string(),
        "(50, 35) is in the building"
    );
    assert_eq!(kit::log(&game), before);
    game.choose(0, &to(15.0)).unwrap();
    assert_eq!(kit::at(&game, "u"), json!([50, 15]));
}

#[test]
fn a_scripted_roll_that_the_die_lacks_is_an_error() {
    let scenario = kit::compile(&march("cavalry", ""), &["rules.variable_movement=true"]);
    let mut game = Game::new(&scenario, &Setup::seeded(0).with_dice([5, 6])).unwrap();
    let error = game.play_turn().unwrap_err();
    assert!(
        matches!(
            error,
            Error::ScriptedRoll {
                number: 2,
                roll: 6,
                ..
            }
        ),
        "{error}"
    );
}

#[test]
fn an_area_may_slow_one_type_and_those_like_it_more_than_the_rest() {
    let rules = &[
        "rules.terrain.marsh.reduction_percent_for={cavalry=75}",
        "rules.types.lancers={like='cavalry',move=20}",
    ];
    let gone = |unit_type| progress::<1>(&march(unit_type, &band("marsh", 0, 60)), rules, &[])[0];
    // A quarter of 20, and half of 12.
    assert_eq!([gone("lancers"), gone("pike-and-shot")], [5.0, 6.0]);
}

#[test]
fn guns_cross_a_line_that_costs_nobody_anything() {
    let files = super::march("guns", &super::line("bridge", 2));
    let [free, dear] = [0, 1].map(|cm| {
        let bridge =
            format!("rules.terrain.bridge={{ kind = 'linear', penalty_cm.pike-and-shot = {cm} }}");
        super::progress::<1>(&files, &[&bridge], &[])[0]
    });
    assert!(free > 2.0 && dear <= 2.0, "{free} {dear}");
}
