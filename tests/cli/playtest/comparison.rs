//! `--against` and `--max-shift`.

use super::ONE_TURN;
use crate::sandbox::Sandbox;

#[test]
fn a_scenario_does_not_differ_from_itself() {
    let line = "balance example:naseby --runs 20 --against example:naseby --max-shift 0";
    Sandbox::new().run(line).prints("No difference");
}

#[test]
fn five_changed_games_are_noise_and_six_are_not() {
    // Fair coins all fall alike with a chance of 2 in 32, and of 2 in 64.
    for (runs, chance, is_real) in [(5, 0.0625, false), (6, 0.03125, true)] {
        let line = format!("balance stoke-lane {ONE_TURN} --against stoke-lane --runs {runs}");
        let study = Sandbox::new().run(&format!("{line} --format json")).json();
        let (base, shift) = (&study["against"], &study["against"]["shifts"]["royalist"]);
        assert_eq!((&study["draws"], &base["draws"]), (&runs.into(), &0.into()));
        assert_eq!(shift["points"], -100.0);
        assert!((shift["p_value"].as_f64().unwrap() - chance).abs() < 1e-12);
        assert_eq!(base["significant"], is_real);
    }
}

#[test]
fn too_large_a_shift_fails_after_the_results_are_written() {
    let sandbox = Sandbox::new();
    let line = format!("balance stoke-lane {ONE_TURN} --against stoke-lane --runs 8");
    sandbox.run(&format!("{line} --max-shift 100"));
    sandbox
        .exits(1, &format!("{line} --max-shift 99.5% --report r.html"))
        .says("Royalists moves by -100.00 points")
        .prints("more than noise");
    assert!(sandbox.text("r.html").contains("Against Stoke Lane"));
}

#[test]
fn other_sides_cannot_be_compared() {
    let sandbox = Sandbox::new();
    sandbox.run("new other --example naseby");
    for file in ["scenario", "forces", "map", "orders"].map(|name| format!("other/{name}.toml")) {
        sandbox.write(&file, sandbox.text(&file).replace("royalist", "king"));
    }
    let ran = sandbox.exits(1, "balance other --against stoke-lane");
    ran.says("`king`").says("`royalist`");
}
