//! Plans: the designer's, and those that the commander makes for itself.

use sandtable_engine::{Game, Presence, Setup};
use serde_json::{Value, json};

use super::{ECW, GROUNDS, Ground, arrives, at, duel};
use crate::kit;

fn plan(id: &str, stance: &str, keys: &str) -> String {
    format!("orders.plans.{id}={{ formation = 'blue', stance = '{stance}', {keys} }}")
}

fn mill(place: &str, holder: &str) -> String {
    format!("scenario.objectives.mill={{ at = {place}, points = 5, held_by = '{holder}' }}")
}

/// Blue in the middle, where it could destroy red at once.
fn in_reach(ground: &Ground) -> [(&'static str, String); 2] {
    [("blue-1", at(ground.middle)), ("red-1", at(ground.east))]
}

/// The turn and the data of each plan that blue takes up.
fn adopted(game: &Game) -> Vec<(u32, Value)> {
    let events = game.events().filter(|event| event.kind() == "plan-adopted");
    let events = events.map(|event| (event.turn().0, Value::from(event.data())));
    events.filter(|(_, data)| data["side"] == "blue").collect()
}

/// How far blue ends from a place, as a share of the way from the west to the middle.
fn distance_to(place: &str, game: &Game, ground: &Ground) -> f64 {
    let centre = |game: &Game| {
        let at = kit::unit(game, "blue-1").at.expect("blue is on the map");
        game.scenario().world().board.centre(at)
    };
    let spot = |place| {
        centre(&ground.game(
            &[("blue-1", at(place)), ("red-1", at(ground.island))],
            &["scenario.allow=[]"],
        ))
    };
    centre(game).distance(spot(place)) / spot(ground.west).distance(spot(ground.middle))
}

fn is_red_spared(game: &Game) -> bool {
    kit::unit(game, "red-1").presence == Presence::OnMap
}

#[test]
fn an_attack_takes_its_place_and_holds_it() {
    for ground in GROUNDS {
        let settings = [
            mill(ground.middle, "red"),
            plan("go", "attack", "objective = 'mill'"),
        ];
        let units = [("blue-1", at(ground.west)), ("red-1", at(ground.island))];
        let game = ground.finish(&units, &[&settings[0], &settings[1]]);
        assert_eq!(
            kit::said(&game, "objective"),
            ["mill is now held by blue."],
            "{}",
            ground.system
        );
        assert!(
            distance_to(ground.middle, &game, &ground) < 0.3,
            "{}",
            ground.system
        );
    }
}

#[test]
fn a_reserve_stays_where_it_is_and_lets_an_easy_prize_go() {
    for ground in GROUNDS {
        let settings = [mill(ground.middle, "red"), plan("wait", "reserve", "")];
        let game = ground.finish(&duel(&ground), &[&settings[0], &settings[1]]);
        assert_eq!(
            distance_to(ground.west, &game, &ground),
            0.0,
            "{}",
            ground.system
        );
        assert!(is_red_spared(&game), "{}", ground.system);
    }
}

#[test]
fn troops_that_defend_delay_or_withdraw_are_not_drawn_from_their_place() {
    for ground in GROUNDS {
        for (stance, furthest) in [("withdraw", 0.1), ("defend", 0.6), ("delay", 1.7)] {
            let settings = [
                mill(ground.east, "red"),
                plan("back", stance, &at(ground.west)),
            ];
            let game = ground.finish(&in_reach(&ground), &[&settings[0], &settings[1]]);
            let distance = distance_to(ground.west, &game, &ground);
            assert!(
                distance < furthest,
                "{} {stance}: {distance}",
                ground.system
            );
            assert!(
                stance == "delay" || is_red_spared(&game),
                "{} {stance}",
                ground.system
            );
        }
    }
}

#[test]
fn a_later_plan_takes_over_when_it_begins_and_the_log_tells_of_both() {
    for ground in GROUNDS {
        let settings = [
            &mill(ground.middle, "red"),
            &plan("go", "attack", "objective = 'mill', when.from_turn = 3"),
            &plan("wait", "reserve", ""),
        ];
        let game = ground.finish(&duel(&ground), &settings.map(String::as_str));
        let plans = Vec::from_iter(
            adopted(&game)
                .into_iter()
                .map(|(turn, data)| (turn, data["plan"].clone())),
        );
        assert_eq!(
            plans,
            [(1, json!("wait")), (3, json!("go"))],
            "{}",
            ground.system
        );
        let taken = game.events().find(|event| event.kind() == "objective");
        assert!(
            taken.is_some_and(|event| event.turn().0 >= 3),
            "{}",
            ground.system
        );
    }
}

#[test]
fn a_formation_follows_its_own_plan_or_else_the_one_above() {
    for ground in GROUNDS {
        let wing = [
            "forces.formations.wing={ parent = 'blue' }",
            "forces.units.blue-1.formation='wing'",
            &plan("wait", "reserve", ""),
        ];
        let units = [
            ("blue-1", at(ground.middle)),
            ("blue-2", at(ground.east)),
            ("red-1", at(ground.island)),
        ];
        let game = ground.finish(&units, &wing);
        assert_eq!(
            distance_to(ground.middle, &game, &ground),
            0.0,
            "{}",
            ground.system
        );

        let own = plan("own", "withdraw", &at(ground.west)).replace("'blue'", "'wing'");
        let game = ground.finish(&units, &[&wing[..], &[&own]].concat());
        assert!(
            distance_to(ground.west, &game, &ground) < 0.1,
            "{}",
            ground.system
        );
    }
}

#[test]
fn with_no_plan_the_commander_makes_one_and_says_why() {
    for ground in GROUNDS {
        for (place, holder, stance, reason) in [
            (ground.middle, "red", "attack", "the enemy has little there"),
            (ground.west, "blue", "defend", "we lead on points"),
        ] {
            let game = ground.finish(&duel(&ground), &[&mill(place, holder)]);
            let (_, first) = &adopted(&game)[0];
            assert_eq!(
                [&first["stance"], &first["objective"]],
                [stance, "mill"],
                "{}",
                ground.system
            );
            let line = format!("blue will {stance} mill: {reason}.");
            let said = kit::said(&game, "plan-adopted");
            assert!(said.contains(&line), "{}: {said:?}", ground.system);
        }
    }
}

#[test]
fn a_side_is_not_shown_the_enemys_plans() {
    for ground in GROUNDS {
        let game = ground.finish(&duel(&ground), &[&plan("wait", "reserve", "")]);
        for (side, expected) in [("blue", true), ("red", false)] {
            let view = game.view(kit::side(game.scenario(), side));
            let is_told = view
                .events()
                .any(|event| event.text().contains("that is the plan"));
            assert_eq!(is_told, expected, "{} {side}", ground.system);
        }
    }
}

#[test]
fn ecw_horse_that_are_sent_to_a_place_pass_an_enemy_that_is_well_off_their_way() {
    let units = [("blue-1", at("[20, 70]")), ("red-1", at("[70, 40]"))];
    let game = ECW.finish(&units, &[&plan("go", "attack", "at = [20, 10]")]);
    assert_eq!(kit::at(&game, "blue-1"), json!([20, 10]));
    assert!(is_red_spared(&game));
}

#[test]
fn ecw_troops_charge_at_poor_odds_only_when_the_designer_orders_it() {
    let units = [("blue-1", at("[40, 50]")), ("red-1", at("[60, 50]"))];
    let melees = |orders: &str| {
        let mut settings = vec![
            "forces.units.blue-1={ type = 'cavalry', strength = 400, quality = 3, facing = 90 }",
            "forces.units.red-1={ type = 'cavalry', strength = 500, quality = 3, facing = 270, move = 1, melee = 1.5 }",
            "scenario.objectives.mill={ at = [70, 50], points = 0.1, held_by = 'red' }",
            "scenario.turns=12",
            orders,
        ];
        settings.push("orders.plans.wait={ formation = 'red', stance = 'reserve' }");
        let mut game = ECW.game(&units, &settings);
        game.play_turn().unwrap();
        let melees = kit::said(&game, "melee");
        melees
            .iter()
            .filter(|line| line.starts_with("blue-1"))
            .count()
    };
    assert_eq!(melees("orders.others='auto'"), 0);
    assert_eq!(melees(&plan("go", "attack", "objective = 'mill'")), 1);
}

#[test]
fn a_side_that_leads_does_not_march_through_a_stronger_army_to_its_baggage() {
    let scenario = kit::bundled("marston-moor", &["scenario.remove=['orders.plans']"]);
    for seed in 0..5 {
        let game = kit::play(&scenario, &Setup::seeded(seed), 1);
        let plans = kit::data(&game, "plan-adopted");
        let foot = plans.iter().find(|plan| plan["formation"] == "tillier");
        assert_eq!(foot.unwrap()["stance"], "defend", "{plans:?}");
    }
}

#[test]
fn a_reserve_moves_up_once_the_battle_is_joined_while_the_first_line_stands() {
    let scenario = kit::bundled("marston-moor", &["scenario.remove=['orders.plans']"]);
    let games_with_a_goal = |formation: &str, turns| {
        let games = (1..=10).map(|seed| kit::play(&scenario, &Setup::seeded(seed), turns));
        let has_goal = |plan: &Value| plan["formation"] == formation && plan["objective"] == "moor";
        games
            .filter(|game| kit::data(game, "plan-adopted").iter().any(has_goal))
            .count()
    };
    assert!(games_with_a_goal("reserve", 1) < 5);
    assert!(games_with_a_goal("reserve", 4) > 5);
    assert!(games_with_a_goal("tillier", 4) < 5);
}

/// The places that a formation's plans are about, as each is adopted in the first turn of a bundled
/// scenario with none of its own.
fn first_aims(name: &str, formation: &str, set: &[&str]) -> Vec<Value> {
    let unplanned = ["scenario.remove=['orders.plans']", "orders.orders=[]"];
    let scenario = kit::compile(
        &kit::folder(&format!("scenarios/{name}")),
        &[&unplanned, set].concat(),
    );
    let mut game = Game::new(&scenario, &Setup::seeded(2)).expect("a game");
    game.play_turn().expect("a turn");
    let adopted = game
        .events()
        .filter(|event| event.kind() == "plan-adopted")
        .map(|event| event.data());
    let own = adopted.filter(|data| data.get("formation").is_some_and(|id| id == formation));
    own.map(|data| data.get("objective").cloned().unwrap_or_default())
        .collect()
}

#[test]
fn a_line_that_is_drawn_up_across_two_objectives_keeps_its_ground() {
    assert_eq!(first_aims("waterloo", "picton", &[]), [Value::Null]);
}

#[test]
fn troops_that_are_dug_in_do_not_leave_for_another_objective_as_they_would_from_the_open() {
    let goes_to_thala = |set| first_aims("kasserine", "sbiba-force", set) == ["thala"];
    assert!(!goes_to_thala(&[]) && goes_to_thala(&["rules.entrenchment.at_start.allies=0"]));
}

#[test]
fn a_plan_says_which_of_two_formations_of_one_name_it_waits_for() {
    let settings = [
        "forces.formations.blue.name='Left wing'",
        "forces.formations.red.name='Left wing'",
        &plan("wait", "defend", "when = { formation_lost = 'red' }"),
    ];
    let game = ECW.game(&duel(&ECW), &settings);
    let world = game.scenario().world();
    assert_eq!(
        world.plans.raw[0].when.describe(world),
        "all of Left wing (red) is lost"
    );
}

#[test]
fn a_condition_with_a_first_and_a_last_turn_is_told_as_one_period() {
    for (last, words) in [(2, "it is turn 2"), (3, "it is one of turns 2 to 3")] {
        let when = format!("when = {{ by_turn = {last}, from_turn = 2 }}");
        let game = ECW.game(&duel(&ECW), &[&plan("wait", "defend", &when)]);
        let world = game.scenario().world();
        assert_eq!(world.plans.raw[0].when.describe(world), words);
    }
}

#[test]
fn defenders_on_a_table_turn_to_an_enemy_who_appears_far_off_on_their_flank() {
    let units = [
        ("blue-1", "at = [90, 30], facing = 180".to_owned()),
        ("red-1", format!("{}, leaves.turn = 3", at("[90, 75]"))),
        ("red-2", arrives(3, "[10, 30]")),
    ];
    let mut game = ECW.game(&units, &[&plan("hold", "defend", "at = [90, 30]")]);
    let facings = [(); 4].map(|()| {
        game.play_turn().expect("a turn");
        kit::unit(&game, "blue-1").facing.0
    });
    assert_eq!([facings[1], facings[3]], [180.0, 270.0]);
}

#[test]
fn a_much_stronger_side_makes_up_a_small_lead_from_the_troops_before_it() {
    for (ground, near) in [(super::ECW, "[35, 40]"), (super::BTS, "[3, 2]")] {
        let units = [
            ("blue-1", at(ground.west)),
            ("blue-2", at(ground.west)),
            ("blue-3", at(ground.west)),
            ("blue-foe", at(ground.east)),
            ("red-1", at(near)),
        ];
        let first_plan = |points: u32| {
            let settings = [
                "forces.units.blue-foe.formation='red'",
                "orders.plans.stand={ formation = 'red', stance = 'reserve' }",
                "scenario.victory.loss_points=20",
                &format!(
                    "scenario.objectives.mill={{ at = {}, points = {points}, held_by = 'red' }}",
                    ground.east
                ),
            ];
            let plans = kit::said(&ground.finish(&units, &settings), "plan-adopted");
            plans
                .into_iter()
                .find(|plan| plan.starts_with("blue will"))
                .expect("it has a plan")
        };
        assert_eq!(
            first_plan(4),
            "blue will attack the nearest enemy: we need the points."
        );
        assert!(
            first_plan(6).starts_with("blue will attack mill"),
            "{}",
            ground.system
        );
    }
}
