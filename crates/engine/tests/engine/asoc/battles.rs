//! Whole games.

use std::collections::BTreeMap;

use sandtable_compiler::{Files, starter};
use sandtable_engine::{Game, Setup};
use sandtable_model::systems::asoc::Asoc;
use sandtable_model::{Hex, Linked, SystemInfo};

use super::{august_1914, panel};
use crate::kit;

/// Two equal sides, each the other turned half round the centre of the map.
fn mirror() -> Files {
    let mut scenario =
        "format = 1\nsystem = 'asoc'\nturns = 2\n[sides.blue]\n[sides.red]\n[objectives]\n"
            .to_owned();
    let (mut forces, mut setup) = (String::new(), String::new());
    for (side, enemy) in [("blue", "red"), ("red", "blue")] {
        let place = |[column, row]: [i32; 2]| {
            if side == "blue" {
                [column, row]
            } else {
                [13 - column, 6 - row]
            }
        };
        scenario += &format!(
            "{side} = {{ at = {:?}, points = 2, held_by = '{side}' }}\n",
            place([4, 3])
        );
        setup += &format!(
            "nations.{side} = {{ side = '{side}', pool = 60, production = 20 }}\n\
             offensives.to-{enemy} = {{ nation = '{side}', armies = ['{side}-1'], targets = [{:?}] }}\n",
            place([9, 3])
        );
        for (army, row) in [(1, 1), (2, 4)] {
            forces += &format!("formations.{side}-{army}.side = '{side}'\n");
            setup += &format!("armies.{side}-{army}.nation = '{side}'\n");
            for (unit_type, at) in [
                ("hq", [1, row]),
                ("corps", [2, row]),
                ("reserve-corps", [2, row + 1]),
            ] {
                forces += &format!(
                    "units.{side}-{army}-{unit_type} = {{ formation = '{side}-{army}', type = '{unit_type}', at = {:?} }}\n",
                    place(at)
                );
            }
        }
    }
    let map = format!(
        "rows = {:?}\nlegend = {{ '.' = 'clear' }}",
        vec![". ".repeat(14); 7]
    );
    kit::files(&[
        ("scenario", &scenario),
        ("map", &map),
        ("forces", &forces),
        ("setup", &setup),
    ])
}

/// The sum of the numbers that follow a word in the log.
fn logged(game: &Game, word: &str) -> u64 {
    let log = kit::log(game).join(" ");
    let words: Vec<&str> = log.split(' ').collect();
    words
        .windows(2)
        .filter(|pair| pair[0] == word)
        .map(|pair| pair[1].parse::<u64>().expect("a number"))
        .sum()
}

/// Opening + production = spent + closing, by the log's own sentences. And the map is in order.
fn assert_accounted_for(game: &Game) {
    let scenario = Linked::<Asoc>::of(game.scenario()).expect("it is ASoC");
    let (world, setup) = (&scenario.world, &scenario.rules.setup);
    let opening = setup
        .nations
        .iter()
        .map(|nation| nation.pool.0)
        .chain(setup.armies.iter().map(|army| army.pool.0));
    let pools = [panel(game, "National pools"), panel(game, "Army pools")].concat();
    let closing: u64 = pools
        .iter()
        .map(|row| row[1].parse::<u64>().expect("a number"))
        .sum();
    assert_eq!(
        opening.sum::<u64>() + logged(game, "produces"),
        logged(game, "pays") + closing
    );

    let mut hexes = BTreeMap::new();
    for (unit, now) in game.snapshot().units.iter_enumerated() {
        let (Some(at), side) = (now.at, world.units[unit].side) else {
            continue;
        };
        assert!(world.closed_at(at, side, game.turn()).is_none());
        let (holder, load) = hexes
            .entry(Hex::try_from(at).expect("a hex"))
            .or_insert((side, 0));
        *load += scenario.stats[unit].size;
        assert!(
            *holder == side && *load <= scenario.rules.movement.stacking,
            "{at:?}"
        );
    }
}

#[test]
fn legal_play_finds_no_dead_end_and_loses_no_supply_point() {
    kit::play_soundly(
        &kit::compile(&august_1914(), &[]),
        0..3,
        assert_accounted_for,
    );
    kit::play_soundly(
        &kit::compile(&mirror(), &["scenario.turns=5"]),
        0..40,
        assert_accounted_for,
    );
}

#[test]
fn the_starter_plays_with_its_rules_at_their_extremes() {
    let files = starter::scenario(SystemInfo::named("asoc").expect("it is listed"), "Starter");
    let extremes: [&[&str]; 9] = [
        &[],
        &[
            "rules.priority={last_box=20, start_box=3}",
            "rules.initiative.die=2",
            "rules.initiative.conceded_per_box=10",
        ],
        &[
            "rules.priority={last_box=1, start_box=1}",
            "setup.armies.french-1st.priority.standard=1",
            "setup.armies.french-2nd.priority.standard=1",
        ],
        &["rules.logistics={hq_range=0, march=1000000, defense=1000000, replacements_a_turn=0}"],
        &[
            "rules.logistics={hq_range=1000, march=0, attack=0, bombardment=0, replacement=0, replacements_a_turn=100}",
        ],
        &[
            "rules.type_defaults.move=100",
            "rules.combat.attack_move_cost=1",
            "rules.results_table.loss_percent=1",
            "rules.terrain.clear.move_cost=0",
        ],
        &[
            "rules.type_defaults={move=1, strength=1, size=0}",
            "rules.types.corps={size=0, defense=0, strength=1}",
            "rules.terrain.clear.move_cost=100",
        ],
        &[
            "rules.results_table.loss_percent=100",
            "rules.combat={trapped_losses=100, remnant_percent=0}",
            "rules.initiative.limited_reserves=true",
        ],
        &[
            "forces.units.german-hq.leaves.turn=2",
            "rules.weather.fair.move_percent=0",
            "rules.movement.unsupplied_percent=0",
        ],
    ];
    for overrides in extremes {
        kit::play_soundly(&kit::compile(&files, overrides), 0..6, assert_accounted_for);
    }
}

#[test]
fn a_recorded_game_replays_from_its_orders() {
    kit::assert_orders_replay(&august_1914(), 0..1);
    kit::assert_orders_replay(&mirror(), 0..5);
}

#[test]
fn the_automatic_commander_beats_random_play() {
    kit::assert_automatic_beats_random(&kit::compile(&mirror(), &["scenario.turns=3"]), 60);
}

#[test]
fn a_mirrored_campaign_is_even() {
    kit::assert_mirror_is_even(&mirror());
}

#[test]
fn a_larger_stockpile_wins_1914_for_germany_more_often_and_each_side_wins_some() {
    let wins = |side, overrides: &[&str]| {
        let scenario = kit::compile(&august_1914(), overrides);
        kit::wins(&scenario, kit::side(&scenario, side), 0..16, Setup::seeded)
    };
    let (usual, starved) = (
        wins("germany", &[]),
        wins("germany", &["setup.nations.germany.pool=60"]),
    );
    assert!(starved < usual, "{starved} and {usual}");
    assert!(wins("entente", &[]) > 0);
}

#[test]
fn the_right_wing_mostly_takes_belgium_in_august_and_is_checked_short_of_paris() {
    let scenario = kit::compile(&august_1914(), &[]);
    let games = Vec::from_iter((0..16).map(|seed| kit::finish(&scenario, &Setup::seeded(seed))));
    let falls_by = |turn, places: &[&str]| {
        let has_fallen = |game: &&Game| {
            let mut events = game
                .events()
                .filter(|event| event.kind() == "objective" && event.turn().0 <= turn);
            events.any(|event| {
                places
                    .iter()
                    .any(|place| event.text() == format!("{place} is now held by Germany."))
            })
        };
        games.iter().filter(has_fallen).count()
    };
    for place in ["Liège", "Namur", "Brussels"] {
        assert!(falls_by(1, &[place]) > 8, "{place}");
    }
    assert!(falls_by(2, &["St-Quentin", "Laon", "Reims"]) > 8);
    assert!(falls_by(4, &["Paris"]) < 4);
}
