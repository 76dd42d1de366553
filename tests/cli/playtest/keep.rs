//! A game that is kept as a test passes, whoever played it.

use sandtable_compiler::Compiler;
use sandtable_engine::{Commander, Game, Setup};
use sandtable_model::Turn;
use sandtable_playtest::suite::test_entry;
use serde_json::json;

use crate::sandbox::{Sandbox, examples};

#[test]
fn a_kept_game_of_every_bundled_scenario_passes() {
    for name in examples() {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new kept --example {name}"));
        let compilation = Compiler::default().compile_path(sandbox.path("kept"), &[]);
        let compilation = compilation.unwrap();
        let scenario = compilation.playable().unwrap();

        let planned = Setup::seeded(3);
        let mut whole = Game::new(scenario, &planned).unwrap();
        assert_eq!(test_entry(&whole, &planned), None);
        whole.play_to_end().unwrap();
        let whole = test_entry(&whole, &planned).unwrap();
        assert!(whole.get("orders").is_none() && whole["expect"]["winner"].is_string());

        let by_hand = Setup::seeded(4).with_commander(0.into(), Commander::Random);
        let mut begun = Game::new(scenario, &by_hand).unwrap();
        begun.play_through(Turn(1)).unwrap();
        begun.step().unwrap();
        let begun = test_entry(&begun, &by_hand).unwrap();
        assert_eq!(begun["turns"], 1, "{name}");

        sandbox.remove("kept/tests");
        let file = toml::to_string(&json!({ "tests": { "whole": whole, "begun": begun } }));
        sandbox.write("kept/tests/kept.toml", file.unwrap());
        sandbox.run("test kept").prints("2 tests passed");
    }
}
