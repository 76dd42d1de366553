//! The event queue agrees, to the second, with a reference that steps through every second.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use sandtable_compiler::Files;
use sandtable_engine::Game;
use sandtable_model::systems::vlb::Time;
use sandtable_model::{Point, Position};

use super::reference::{Case, Note, SECONDS, SIGHT, Spot, Troop};
use super::{STEADY, play, value};
use crate::kit;

const CASES: usize = 150;

fn spot(margin: f64) -> impl Strategy<Value = Spot> {
    [margin..3000.0 - margin, margin..2000.0 - margin]
}

fn case() -> impl Strategy<Value = Case> {
    let fire = (0.3..3.0, 200.0..700.0);
    let troop = (
        spot(0.0),
        vec(spot(400.0), 0..5),
        30.0..200.0,
        200..1500_u32,
        fire,
    );
    let ridge = (spot(400.0), [50.0..400.0, 50.0..400.0, 50.0..400.0])
        .prop_map(|([x, y], [a, b, c])| [[x - a, y + c], [x + b, y + a], [x, y - b]]);
    let parts = (
        vec(troop, 4..9),
        vec(ridge, 0..4),
        [spot(0.0), spot(0.0)],
        0.0..1500.0,
    );
    parts.prop_map(|(troops, ridges, screen, mud)| {
        let troops = troops.into_iter().enumerate();
        let troops = troops.map(|(index, (at, way, speed, half, (fire, range)))| Troop {
            is_blue: index % 2 == 0,
            at,
            way,
            speed,
            men: half * 2,
            fire,
            range,
        });
        Case {
            troops: troops.collect(),
            ridges,
            screen,
            mud: [mud, mud + 400.0],
        }
    })
}

fn files(case: &Case) -> Files {
    let [top, bottom] = case.mud;
    let mud = [[0.0, top], [3000.0, top], [3000.0, bottom], [0.0, bottom]];
    let mut map = format!(
        "size = [3000, 2000]\n[features]\nmud = {{ terrain = 'mud', area = {mud:?} }}\n\
         screen = {{ terrain = 'screen', line = {:?} }}\n",
        case.screen
    );
    for (index, ridge) in case.ridges.iter().enumerate() {
        map += &format!("r{index} = {{ terrain = 'ridge', area = {ridge:?} }}\n");
    }
    let mut forces = "[formations]\nblue.side = 'blue'\nred.side = 'red'\n".to_owned();
    let mut orders = "others = 'hold'\n".to_owned();
    for (index, troop) in case.troops.iter().enumerate() {
        let side = if troop.is_blue { "blue" } else { "red" };
        forces += &format!(
            "[units.u{index}]\nformation = '{side}'\ntype = 'infantry'\nat = {:?}\nspeed = {}\n\
             strength = {}\nfire = {}\nrange = {}\nwidth = 1\ndepth = 1\n",
            troop.at, troop.speed, troop.men, troop.fire, troop.range
        );
        orders += &format!("[[orders]]\nunit = 'u{index}'\nmove = {:?}\n", troop.way);
    }
    let scenario = format!(
        "format = 1\nsystem = 'vlb'\nstart = '0:00'\nend = '{}'\n[sides.blue]\n[sides.red]",
        Time(SECONDS)
    );
    let rules = format!(
        "sight = {SIGHT}\nmelee.distance = 1\nterrain.ridge.speed_percent = 100\n\
         terrain.screen = {{ kind = 'linear', blocks_sight = true }}"
    );
    let stems = ["scenario", "map", "forces", "rules", "orders"];
    let texts = [scenario, map, forces, rules, orders];
    kit::files(
        &stems
            .into_iter()
            .zip(texts.iter().map(String::as_str))
            .collect::<Vec<_>>(),
    )
}

fn notes(game: &Game) -> Vec<Note> {
    let mut notes = Vec::new();
    for event in game.events() {
        let subjects = match event.kind() {
            "morale" | "rout" => 1,
            "sighting" | "sight-lost" => usize::MAX,
            _ => continue,
        };
        let time = event.data()["time"].as_str().and_then(Time::parse);
        let time = time.expect("it has a time");
        for unit in event.units().into_iter().take(subjects) {
            notes.push((time.0, event.kind(), unit.into()));
        }
    }
    notes
}

#[test]
fn random_battles_on_bent_paths_agree_with_the_stepped_reference() {
    let mut runner = TestRunner::deterministic();
    let mut all_notes = Vec::new();
    for _ in 0..CASES {
        let case = case().new_tree(&mut runner).unwrap().current();
        let game = play(&files(&case), &STEADY, &[], u32::MAX);
        let ((mut expected, stepped), mut found) = (case.play(), notes(&game));
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected, "{case:?}\n{}", kit::log(&game).join("\n"));
        for (index, expected) in stepped.iter().enumerate() {
            let id = format!("u{index}");
            assert_eq!(
                value(&game, &id, "casualties"),
                expected.lost.round() as u32,
                "{id} of {case:?}"
            );
            match kit::unit(&game, &id).at {
                Some(Position::Point(at)) => {
                    assert!(at.distance(Point::from(expected.troop.at)) < 1e-3)
                }
                _ => assert!(expected.is_broken),
            }
        }
        all_notes.extend(found);
    }
    for kind in ["morale", "rout", "sighting", "sight-lost"] {
        let count = all_notes.iter().filter(|note| note.1 == kind).count();
        assert!(count >= CASES, "the cases hold only {count} of `{kind}`");
    }
}
