//! Whole games.

use sandtable_compiler::Files;
use sandtable_engine::{Mark, Setup};
use sandtable_model::board::Segment;
use sandtable_model::{AnyBoard, Point};

use crate::kit;

/// Two equal armies, each the other turned half round the centre of the table.
fn mirror() -> Files {
    let mut forces = "[formations]\nblue.side = 'blue'\nred.side = 'red'\n[units]\n".to_owned();
    for (unit_type, x) in [
        ("cavalry", 20),
        ("pike-and-shot", 45),
        ("pike-and-shot", 70),
        ("dragoons", 100),
    ] {
        for (side, at) in [("blue", [x, 10]), ("red", [120 - x, 70])] {
            forces += &format!(
                "{side}-{x} = {{ formation = '{side}', type = '{unit_type}', at = {at:?} }}\n"
            );
        }
    }
    let scenario = "format = 1\nsystem = 'ecw'\nturns = 8\n[sides.blue]\n[sides.red]\n\
                    [objectives]\ncentre = { at = [60, 40], points = 3 }";
    kit::files(&[
        ("scenario", scenario),
        ("map", "size = [120, 80]"),
        ("forces", &forces),
    ])
}

fn naseby() -> Files {
    kit::folder("scenarios/naseby")
}

#[test]
fn no_move_leaves_the_table_or_enters_blocking_terrain() {
    let scenario = kit::compile(&naseby(), &["rules.variable_movement=true"]);
    let AnyBoard::Table(table) = &scenario.world().board else {
        panic!("ECW is played on a table");
    };
    kit::play_soundly(&scenario, 0..15, |game| {
        for mark in game.events().flat_map(|event| event.marks()) {
            let Mark::Move(_, path) = mark else { continue };
            let path: Vec<Point> = path.into_iter().map(|at| at.try_into().unwrap()).collect();
            for leg in path.windows(2).map(|leg| Segment(leg[0], leg[1])) {
                let steps = (0..=20).map(|step| leg.at(leg.length() * f64::from(step) / 20.0));
                for point in steps {
                    assert!(table.clamp(point).distance(point) < 1e-6, "{leg:?}");
                    assert!(table.blocker_at(point).is_none(), "{leg:?}");
                }
            }
        }
    });
}

#[test]
fn a_recorded_game_replays_from_its_orders() {
    kit::assert_orders_replay(&naseby(), 0..2);
}

#[test]
fn the_automatic_commander_beats_random_play() {
    kit::assert_automatic_beats_random(&kit::compile(&mirror(), &[]), 100);
}

#[test]
fn a_mirrored_battle_is_even() {
    kit::assert_mirror_is_even(&mirror());
}

#[test]
fn better_royalist_horse_win_naseby_more_often_and_each_side_wins_some() {
    let wins = [2, 3, 5].map(|quality| {
        let scenario = kit::compile(
            &naseby(),
            &[&format!("rules.types.cavaliers.quality={quality}")],
        );
        kit::wins(
            &scenario,
            kit::side(&scenario, "royalist"),
            0..100,
            Setup::seeded,
        )
    });
    assert!(wins[0] < wins[1] && wins[1] < wins[2], "{wins:?}");
    let scenario = kit::compile(&naseby(), &[]);
    for side in scenario.world().sides.keys() {
        assert!(kit::wins(&scenario, side, 0..100, Setup::seeded) >= 5);
    }
}
