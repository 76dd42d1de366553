//! What the commander makes of exits, and of a battle with nothing to hold.

use sandtable_engine::{Game, Presence, Status};

use super::{ASOC, BTS, ECW, GROUNDS, Ground, VLB, at, duel, plans_of};
use crate::kit;

fn exit(place: &str, side: &str) -> String {
    format!("scenario.objectives.road={{ at = {place}, points = 1, exit_for = '{side}' }}")
}

/// Blue's unit in the west, and three of the same kind at a place, which are red's and stay there.
fn outnumbered(ground: &Ground, place: &str, settings: &[&str]) -> Game {
    let foes = ["blue-foe-1", "blue-foe-2", "blue-foe-3"];
    let mut units = vec![("blue-1", at(ground.west))];
    units.extend(foes.map(|foe| (foe, at(place))));
    let mut all = Vec::from(foes.map(|foe| format!("forces.units.{foe}.formation='red'")));
    all.push("orders.plans.stand={ formation = 'red', stance = 'reserve' }".to_owned());
    all.push(format!(
        "scenario.objectives.home={{ at = {}, points = 3, held_by = 'blue' }}",
        ground.island
    ));
    let all = Vec::from_iter(
        all.iter()
            .map(String::as_str)
            .chain(settings.iter().copied()),
    );
    ground.finish(&units, &all)
}

#[test]
fn a_side_that_leads_a_stronger_enemy_makes_for_its_exit() {
    for ground in [ECW, VLB] {
        let game = outnumbered(&ground, ground.east, &[&exit(ground.middle, "blue")]);
        let line = "blue will make for road: each unit that gets there scores.".to_owned();
        assert!(
            kit::said(&game, "plan-adopted").contains(&line),
            "{}",
            ground.system
        );
        assert_eq!(kit::unit(&game, "blue-1").presence, Presence::Withdrawn);
    }
}

#[test]
fn the_enemys_exit_is_fought_for_on_a_table_and_guarded_on_hexes() {
    for (ground, stances) in [(ECW, &["attack"][..]), (BTS, &["defend", "delay"])] {
        let game = outnumbered(&ground, ground.east, &[&exit(ground.middle, "red")]);
        let plans = kit::data(&game, "plan-adopted");
        let first = plans
            .iter()
            .find(|plan| plan["side"] == "blue")
            .expect("it has a plan");
        assert_eq!(first["objective"], "road", "{first}");
        assert!(
            stances.iter().any(|&stance| first["stance"] == stance),
            "{first}"
        );
    }
}

#[test]
fn bts_guns_leave_by_an_exit_that_has_the_enemy_beside_it() {
    let units = [("blue-1", at("[3, 2]")), ("red-1", at("[6, 2]"))];
    let settings = [
        "forces.units.blue-1={ type = 'artillery', attack = 0 }",
        "orders.plans.go={ formation = 'blue', stance = 'withdraw', objective = 'road' }",
        &exit(BTS.middle, "blue"),
    ];
    let game = BTS.finish(&units, &settings);
    assert_eq!(kit::unit(&game, "blue-1").presence, Presence::Withdrawn);
}

#[test]
fn with_no_objectives_the_stronger_side_attacks_and_the_weaker_waits_for_him_a_while() {
    for ground in GROUNDS {
        let units = [
            ("blue-1", at(ground.west)),
            ("blue-2", at(ground.middle)),
            ("blue-3", at(ground.middle)),
            ("blue-foe-1", at(ground.east)),
            ("blue-foe-2", at(ground.east)),
        ];
        let foes = ["1", "2"].map(|foe| format!("forces.units.blue-foe-{foe}.formation='red'"));
        let plans = |side: &str, other: &str| {
            let stand =
                format!("orders.plans.stand={{ formation = '{other}', stance = 'reserve' }}");
            plans_of(side, &ground.finish(&units, &[&foes[0], &foes[1], &stand]))
        };
        assert_eq!(
            plans("blue", "red")[0],
            "attack trailing",
            "{}",
            ground.system
        );
        let weaker = plans("red", "blue");
        assert_eq!(weaker[0], "defend long-odds", "{}", ground.system);
        assert!(weaker[1].starts_with("attack"), "{}", ground.system);
    }
}

#[test]
fn nobody_hunts_for_an_enemy_who_has_gone() {
    let game = VLB.finish(&duel(&VLB), &["forces.units.red-1.leaves.time='12:10'"]);
    let plans = plans_of("blue", &game);
    assert!(plans[0].starts_with("attack"), "{plans:?}");
    assert!(
        plans.last().is_some_and(|plan| plan.starts_with("defend")),
        "{plans:?}"
    );
}

#[test]
fn a_rearguard_does_not_outrun_the_troops_that_it_covers() {
    // Each with what makes the column slow, and where a stronger enemy follows from.
    for (ground, slow, behind) in [
        (ECW, "move = 12", "[125, 40]"),
        (VLB, "speed = 20", "[1700, 500]"),
        (BTS, "move = 3", "[7, 2]"),
        (ASOC, "move = 1", "[7, 2]"),
    ] {
        let foes = ["blue-foe-1", "blue-foe-2"];
        let mut units = vec![
            ("blue-1", at(ground.middle)),
            ("blue-column", format!("{}, {slow}", at(ground.middle))),
        ];
        units.extend(foes.map(|foe| (foe, at(behind))));
        let mut settings = Vec::from(foes.map(|foe| format!("forces.units.{foe}.formation='red'")));
        settings.push(exit(ground.west, "blue"));
        let plans = [
            "forces.formations.column={ parent = 'blue' }",
            "forces.units.blue-column.formation='column'",
            "orders.plans.watch={ formation = 'red', stance = 'reserve' }",
            "orders.plans.cover={ formation = 'blue', stance = 'delay', objective = 'road' }",
            "orders.plans.go={ formation = 'column', stance = 'withdraw', objective = 'road' }",
        ];
        let mut game = ground.game(
            &units,
            &Vec::from_iter(settings.iter().map(String::as_str).chain(plans)),
        );
        let board = game.scenario().world().board.clone();
        let east = |game: &Game, id| Some(board.centre(kit::unit(game, id).at?).x);
        while game.status() != Status::Over && east(&game, "blue-column").is_some() {
            game.play_turn().expect("the game plays");
            // It may be about level with them.
            let least = 0.9 * east(&game, "blue-column").unwrap_or(0.0);
            let guard = east(&game, "blue-1");
            assert!(
                guard >= Some(least),
                "{}: {:#?}",
                ground.system,
                kit::log(&game)
            );
        }
        assert_eq!(
            kit::unit(&game, "blue-column").presence,
            Presence::Withdrawn,
            "{}: {:#?}",
            ground.system,
            kit::log(&game)
        );
    }
}

#[test]
fn the_log_does_not_speak_of_the_enemys_exit_as_of_the_sides_own() {
    let game = outnumbered(&ECW, ECW.east, &[&exit(ECW.middle, "red")]);
    let line = "blue will cut the enemy off from road: each enemy unit that gets there scores.";
    assert!(kit::said(&game, "plan-adopted").contains(&line.to_owned()));
    let plan = "orders.plans.bar={ formation = 'blue', stance = 'defend', objective = 'road' }";
    let game = outnumbered(&BTS, BTS.east, &[&exit(BTS.middle, "red"), plan]);
    let line = "blue will bar the way to road: that is the plan.";
    assert!(kit::said(&game, "plan-adopted").contains(&line.to_owned()));
}
