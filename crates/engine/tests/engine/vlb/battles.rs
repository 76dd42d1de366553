//! Whole games.

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use sandtable_compiler::Files;
use sandtable_engine::{Game, Setup};
use sandtable_model::systems::vlb::Time;
use sandtable_model::{AnyBoard, Position};

use super::{times, unit};
use crate::kit;

/// Two equal armies, each the other turned half round the centre of the table.
fn mirror() -> Files {
    let mut forces = "[formations]\nblue.side = 'blue'\nred.side = 'red'\n[units]\n".to_owned();
    for (kind, x) in [
        ("cavalry", 400),
        ("infantry", 900),
        ("infantry", 1300),
        ("artillery", 1700),
    ] {
        for (side, at) in [("blue", [x, 200]), ("red", [2400 - x, 1800])] {
            forces += &unit(
                &format!("{side}-{x}"),
                side,
                at,
                &format!("type = '{kind}'"),
            );
        }
    }
    let scenario = "format = 1\nsystem = 'vlb'\nend = '13:00'\n[sides.blue]\n[sides.red]\n\
                    [objectives]\ncentre = { at = [1200, 1000], points = 3 }";
    kit::files(&[
        ("scenario", scenario),
        ("map", "size = [2400, 2000]"),
        ("forces", &forces),
    ])
}

fn waterloo() -> Files {
    kit::folder("scenarios/waterloo")
}

/// The clock never runs backwards, every bound takes time, every engagement ends, and no unit is
/// where none may be.
fn is_sound(game: &Game) {
    assert_eq!(
        times(game, "engagement").len(),
        times(game, "engagement-over").len()
    );
    let time = |text: &String| text.split(' ').next().and_then(Time::parse);
    assert!(kit::log(game).iter().filter_map(time).is_sorted());
    let ends = times(game, "bound");
    assert!(ends.iter().filter_map(time).is_sorted_by(|a, b| a < b));
    let AnyBoard::Table(table) = &game.scenario().world().board else {
        panic!("VLB is played on a table");
    };
    for unit in game.snapshot().units {
        if let Some(Position::Point(at)) = unit.at {
            assert!(table.clamp(at).distance(at) < 1e-3 && table.blocker_at(at).is_none());
        }
    }
}

#[test]
fn random_and_automatic_play_are_sound() {
    kit::play_soundly(&kit::compile(&waterloo(), &[]), 0..10, is_sound);
}

#[test]
fn the_ends_of_the_ranges_play_to_the_end() {
    let extremes = vec![
        "rules.sight=0",
        "rules.form_change=0",
        "rules.breaking_percent.average=0",
        "rules.breaking_percent.veteran=100",
        "rules.morale.distance=5000",
        "rules.morale.retest_percent=105",
        "rules.morale.dice=0",
        "rules.morale.fall_back=0",
        "rules.morale.charges_at=3",
        "rules.melee.distance=199",
        "rules.melee.breaks_by=100",
        "rules.melee.winner_loss_percent=100",
        "rules.melee.loser_loss_percent=0",
        "rules.command={writing=0,acting=0,tactical=0,courier=1000}",
        "rules.command.tactical_distance=100000",
        "rules.type_defaults.speed=1000",
        "rules.type_defaults.charge_speed=1",
        "rules.types.artillery={fire=1000,range=100000,strength=1}",
        "rules.terrain.mud.speed_percent=1",
        "rules.terrain.hedge.delay=600",
        "rules.terrain.ridge={garrison=1000000,cover_percent=100}",
        "forces.units.charlet.at=[630,980]",
        "map.features.lake={terrain='lake',area=[[1000,1100],[1900,1150],[1400,1400]]}",
        "map.regions.east={area=[[2500,0],[3200,0],[3200,1800]],closed_to=['french'],until_turn=9}",
    ];
    let mut runner = TestRunner::deterministic();
    for seed in 0..40 {
        let some = subsequence(extremes.clone(), 3..12)
            .boxed()
            .new_tree(&mut runner);
        let some = some.unwrap().current();
        println!("{some:?}");
        kit::play_soundly(&kit::compile(&waterloo(), &some), seed..seed + 1, is_sound);
    }
}

#[test]
fn a_recorded_game_replays_from_its_orders() {
    kit::assert_orders_replay(&waterloo(), 0..2);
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
fn heavier_french_fire_wins_waterloo_more_often_and_each_side_wins_some() {
    let wins = |overrides: &[&str], side| {
        let scenario = kit::compile(&waterloo(), overrides);
        kit::wins(&scenario, kit::side(&scenario, side), 0..60, Setup::seeded)
    };
    let french = [0.3, 1.0, 3.0].map(|fire| {
        wins(
            &[&format!("rules.types.french-infantry.fire={fire}")],
            "french",
        )
    });
    assert!(french[0] < french[1] && french[1] < french[2], "{french:?}");
    assert!(french[1] >= 6 && wins(&[], "allies") >= 6, "{french:?}");
}
