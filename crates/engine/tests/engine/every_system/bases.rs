//! On a table, bases are solid.

use sandtable_engine::{Commander, Game, Status};
use sandtable_model::Point;
use sandtable_model::board::Footprint;

use super::{ECW, VLB, arrives, at};
use crate::kit;

/// The bases of the units that are at rest. Under VLB, troops on the move may pass through others.
fn bases(game: &Game) -> Vec<(String, Footprint)> {
    let units = game
        .snapshot()
        .units
        .into_iter()
        .zip(&game.scenario().world().units);
    let bases = units.filter_map(|(now, unit)| {
        let doing = now.value("doing").and_then(|doing| doing.as_str());
        let is_moving = matches!(doing, Some("marching" | "charging" | "falling-back"));
        let base = unit.footprint(now.at.filter(|_| !is_moving)?)?;
        Some((unit.id.to_string(), base.facing(Point::toward(now.facing))))
    });
    bases.collect()
}

#[track_caller]
fn assert_all_have_room(game: &Game, context: &str) {
    let (bases, table) = (bases(game), game.scenario().world().board.size());
    for (index, (id, base)) in bases.iter().enumerate() {
        assert!(!base.overhangs(table), "{context}: {id} is over the edge");
        for (other, under) in &bases[..index] {
            assert!(!base.overlaps(*under), "{context}: {id} is on {other}");
        }
    }
}

#[test]
fn no_turn_of_a_bundled_battle_ends_with_a_base_on_another_or_off_the_table() {
    for name in ["naseby", "marston-moor", "waterloo"] {
        let scenario = kit::bundled(name, &[]);
        for seed in 0..3 {
            for commander in [Commander::Automatic, Commander::Random] {
                let setup = kit::all_under(commander, &scenario, seed);
                let mut game = Game::new(&scenario, &setup).unwrap();
                while game.status() != Status::Over {
                    game.play_turn().unwrap();
                    assert_all_have_room(&game, &format!("{name}, seed {seed}, {commander:?}"));
                }
            }
        }
    }
}

#[test]
fn units_that_arrive_on_one_spot_come_on_beside_each_other() {
    for ground in [ECW, VLB] {
        let units = [
            ("blue-1", at(ground.west)),
            ("blue-2", arrives(1, ground.west)),
            ("blue-3", arrives(1, ground.west)),
            ("red-1", at(ground.island)),
        ];
        let game = ground.finish(&units, &["orders.others='hold'"]);
        assert_eq!(bases(&game).len(), 4, "{}", ground.system);
        assert_all_have_room(&game, ground.system);
    }
}

#[test]
fn a_unit_that_is_ordered_onto_a_friend_stops_clear_of_it() {
    for ground in [ECW, VLB] {
        let units = [
            ("blue-1", at(ground.west)),
            ("blue-2", at(ground.middle)),
            ("red-1", at(ground.island)),
        ];
        let order = |turn| {
            format!(
                "{{ turn = {turn}, unit = 'blue-1', move = [{}] }}",
                ground.middle
            )
        };
        let turns = if ground.system == "ecw" { 1..5 } else { 1..2 };
        let orders = format!(
            "orders.orders=[{}]",
            Vec::from_iter(turns.map(order)).join(", ")
        );
        let mut game = ground.game(&units, &["orders.others='hold'", &orders]);
        game.play_to_end().unwrap();
        assert_all_have_room(&game, ground.system);
        let [(_, mover), (_, friend), _] = &bases(&game)[..] else {
            panic!("three units are at rest");
        };
        assert!(mover.gap(*friend) < mover.half_width, "{}", ground.system);
    }
}

#[test]
fn a_scenario_that_starts_with_a_base_on_another_warns_and_still_plays() {
    for ground in [ECW, VLB] {
        let units = [
            ("blue-1", at(ground.west)),
            ("blue-2", at(ground.west)),
            ("red-1", at(ground.east)),
        ];
        assert_eq!(
            ground.findings(&units, &[]),
            ["overlapping-base"],
            "{}",
            ground.system
        );
        assert_all_have_room(&ground.finish(&units, &[]), ground.system);
    }
}
