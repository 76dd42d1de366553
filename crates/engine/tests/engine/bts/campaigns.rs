//! Whole games.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_compiler::{Compiler, Examples, Files, starter};
use sandtable_engine::{Content, Game, Setup};
use sandtable_model::systems::bts::Bts;
use sandtable_model::{Hex, Linked, SystemInfo};

use super::lanes::hex_stamps;
use crate::kit;

/// Two equal brigades, each the other's reflection in the middle column.
fn mirror() -> Files {
    let mut forces = "[formations]\nblue.side = 'blue'\nred.side = 'red'\n[units]\n".to_owned();
    let types = [
        "armor",
        "infantry",
        "artillery",
        "motorized-infantry",
        "armor",
    ];
    for (row, unit_type) in types.into_iter().enumerate() {
        for (side, column) in [("blue", 0), ("red", 12)] {
            forces += &format!(
                "{side}-{row} = {{ formation = '{side}', type = '{unit_type}', at = [{column}, {row}] }}\n"
            );
        }
    }
    let scenario = "format = 1\nsystem = 'bts'\nturns = 3\n[sides.blue]\n[sides.red]\n\
                    [objectives]\nnorth.at = [6, 0]\ncentre.at = [6, 2]\nsouth.at = [6, 4]";
    let map = "legend = { '.' = 'clear', h = 'hills', s = 'sand' }\nrows = [
        '. . . s . . . . . s . . .',
        '. . . . . h . h . . . . .',
        '. . s . . . . . . . s . .',
        '. . . . h . s . h . . . .',
        '. . . . . . . . . . . . .']";
    kit::files(&[("scenario", scenario), ("map", map), ("forces", &forces)])
}

fn compass() -> Files {
    kit::folder("scenarios/compass")
}

/// Within a player turn neither the turn's stamp nor any unit's runs backwards, and no stamp
/// outlives it. Each ends with a reason, and no hex ever holds too many units or both sides.
fn assert_time_and_stacks_hold(game: &Game) {
    let linked = Linked::<Bts>::of(game.scenario()).expect("a BTS scenario");
    let (mut clock, mut stamps) = (0, BTreeMap::new());
    let is_moment = |kind| matches!(kind, "battle" | "stamp" | "advance" | "turn-end");
    for event in game.events().filter(|event| is_moment(event.kind())) {
        let now = game.snapshot_after(event.index() + 1);
        if let Some(&Content::Bar(used, rounds)) = now.panels.first().map(|panel| &panel.content) {
            let has_advanced = event.kind() == "advance";
            assert!(used <= rounds && (used > clock) == has_advanced && used >= clock);
            assert!(
                hex_stamps(&now)
                    .iter()
                    .all(|&(_, stamp)| used < stamp && stamp <= rounds)
            );
            clock = used;
        } else {
            assert_eq!((event.kind(), hex_stamps(&now)), ("turn-end", Vec::new()));
            (clock, stamps) = (0, BTreeMap::new());
        }
        let mut stacks: BTreeMap<Hex, Vec<_>> = BTreeMap::new();
        for (ix, unit) in now.units.iter_enumerated() {
            let Some(Ok(hex)) = unit.at.map(Hex::try_from) else {
                continue;
            };
            stacks
                .entry(hex)
                .or_default()
                .push(linked.world.units[ix].side);
            let stamp = unit.values[0].1.as_u64().expect("its stamp");
            assert!(stamp >= clock.into() && Some(stamp) >= stamps.insert(ix, stamp));
            assert!(stamp == 0 || event.kind() != "turn-end");
        }
        for sides in stacks.values() {
            assert!(sides.len() <= linked.rules.movement.stacking);
            assert!(sides.iter().all(|&side| side == sides[0]));
        }
    }
    assert_eq!(
        kit::said(game, "phase").len(),
        kit::said(game, "turn-end").len()
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn under_any_rules_games_end_and_time_runs_forwards(
        seed in 0..1_000_u64,
        rounds in prop::sample::select(vec![1, 3, 10, 10, 100]),
        advance in prop::sample::select(vec!["median", "median", "longest"]),
        most in prop::sample::select(vec![1, 3, 99]),
        least in 0..4,
        stacking in 1..4,
        allowance in prop::sample::select(vec![0, 1, 7, 22, 1_000]),
        defence in prop::sample::select(vec![0, 1, 5]),
        men in prop::sample::select(vec![1, 600, 1_000_000]),
        cost in 0..3,
    ) {
        let overrides = [
            format!("rules.time={{ rounds = {rounds}, advance = '{advance}' }}"),
            format!("rules.time={{ max_rounds_per_battle = {most}, min_rounds_left = {least} }}"),
            format!("rules.movement.stacking={stacking}"),
            format!("rules.types.armor={{ move = {allowance}, defense = {defence}, strength = {men} }}"),
            format!("rules.terrain.clear={{ foot_cost = {cost}, motorized_cost = {cost} }}"),
        ];
        let scenario = kit::compile(&mirror(), &overrides.each_ref().map(String::as_str));
        kit::play_soundly(&scenario, seed..seed + 1, assert_time_and_stacks_hold);
    }
}

#[test]
fn compass_plays_soundly() {
    kit::play_soundly(
        &kit::compile(&compass(), &[]),
        0..2,
        assert_time_and_stacks_hold,
    );
}

#[test]
fn the_wadi_and_the_starter_check_clean_and_come_to_battle() {
    let starter = starter::scenario(SystemInfo::named("bts").unwrap(), "Starter");
    for files in [kit::folder("tests/fixtures/contract/wadi"), starter] {
        let compilation = Compiler::new(Examples::default()).compile(&files, &[]);
        assert_eq!(compilation.diagnostics().len(), 0);
        let scenario = compilation.playable().unwrap();
        kit::play_soundly(scenario, 0..20, assert_time_and_stacks_hold);
        assert_ne!(
            kit::said(&kit::finish(scenario, &Setup::seeded(0)), "battle").len(),
            0
        );
    }
}

#[test]
fn a_recorded_game_replays_from_its_orders() {
    kit::assert_orders_replay(&compass(), 0..1);
    kit::assert_orders_replay(&mirror(), 0..10);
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
fn stouter_italians_win_compass_more_often_and_each_side_wins_some() {
    let wins = |side, overrides: &[&str]| {
        let scenario = kit::compile(&compass(), overrides);
        kit::wins(&scenario, kit::side(&scenario, side), 0..40, Setup::seeded)
    };
    let italian = [
        wins("italy", &["rules.types.libyan-infantry.defense=2"]),
        wins("italy", &[]),
        wins("italy", &["rules.types.libyan-infantry.defense=12"]),
    ];
    assert!(
        italian[0] < italian[1] && italian[1] < italian[2],
        "{italian:?}"
    );
    assert!(wins("commonwealth", &[]) > 20);
}
