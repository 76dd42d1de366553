//! Batches of games, and sweeps.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, examples};

fn balance(arguments: &str) -> Value {
    let line = format!("balance {arguments} --format json");
    Sandbox::new().run(&line).json()
}

#[test]
fn no_result_depends_on_the_number_of_jobs() {
    for name in examples() {
        let run = |jobs| balance(&format!("example:{name} --runs 12 --jobs {jobs}")).to_string();
        assert!(run(1) == run(5), "{name}");
    }
}

#[test]
fn a_batch_adds_up_the_games_that_preview_plays() {
    let sandbox = Sandbox::new();
    let preview = |seed| {
        sandbox.run(&format!(
            "preview example:naseby --seed {seed} --format json"
        ))
    };
    let games: Vec<_> = (21..31).map(|seed| preview(seed).json()).collect();
    let games_with = |pointer: &str, value: Value| {
        let is_so = |game: &&Value| game.pointer(pointer) == Some(&value);
        games.iter().filter(is_so).count()
    };
    let batch = balance("example:naseby --seed 21 --runs 10");
    assert_eq!(batch["draws"], games_with("/winner", Value::Null));
    for side in ["parliament", "royalist"] {
        assert_eq!(batch["wins"][side], games_with("/winner", json!(side)));
        let first = games.iter().find(|game| game["winner"] == side);
        let first = first.map(|game| &game["seed"]);
        assert_eq!(batch["results"][side]["first_seed"], json!(first));
        for (id, held) in batch["objectives"].as_object().unwrap() {
            let pointer = format!("/objectives/{id}");
            assert_eq!(held[side], games_with(&pointer, json!(side)));
        }
    }
    let turns: f64 = games.iter().filter_map(|game| game["turn"].as_f64()).sum();
    assert_eq!(batch["mean_turns"], turns / 10.0);

    // All the strength that is missing at the end was lost somewhere on the board.
    let strength = |game: &Value| sum(game["units"].as_object().unwrap().values(), "strength");
    let start = sandbox.run("preview example:naseby --turns 0 --format json");
    let lost = 10.0 * strength(&start.json()) - games.iter().map(strength).sum::<f64>();
    assert!(lost > 0.0);
    assert_eq!(
        sum(batch["heat"]["losses"].as_array().unwrap(), "sum"),
        lost
    );
    let by_unit = sum(
        batch["units"].as_object().unwrap().values(),
        "mean_strength_lost",
    );
    assert!((10.0 * by_unit - lost).abs() < 0.01);
}

fn sum<'a>(items: impl IntoIterator<Item = &'a Value>, key: &str) -> f64 {
    items
        .into_iter()
        .filter_map(|item| item[key].as_f64())
        .sum()
}

#[test]
fn ranges_of_seeds_add_up_to_the_whole() {
    let wins = |seeds| {
        let batch = balance(&format!("example:naseby {seeds}"));
        ["/runs", "/wins/royalist", "/draws"]
            .map(|pointer| batch.pointer(pointer).unwrap().as_u64().unwrap())
    };
    let (early, late) = (wins("--seed 1..13"), wins("--seed 14 --runs 17"));
    assert_eq!(
        wins("--runs 30"),
        [0, 1, 2].map(|result| early[result] + late[result])
    );
}

#[test]
fn sweeps_try_every_combination() {
    let sweeps = "--sweep scenario.turns=2,3 --sweep scenario.objectives.crossroads.points=0,2";
    let study = balance(&format!("stoke-lane --runs 4 {sweeps}"));
    let rows = study["sweep"].as_array().unwrap().iter();
    let rows = rows.map(|row| json!([row["set"]["scenario.turns"], row["wins"]["royalist"]]));
    // The crossroads wins only if it is worth something and there is time to reach it.
    assert_eq!(
        json!(Vec::from_iter(rows)),
        json!([[2, 0], [2, 0], [3, 0], [3, 4]])
    );
    assert_eq!(study["wins"]["royalist"], 4);
}

#[test]
fn a_wrong_call_names_its_cause() {
    let sandbox = Sandbox::new();
    for (status, arguments, cause) in [
        (2, "--runs 0", "from 1 to"),
        (2, "--jobs 0", "--jobs"),
        (2, "--seed 9..3", "before the first"),
        (2, "--seed 1..3 --runs 3", "not both"),
        (2, "--seed 18446744073709551615 --runs 2", "over the limit"),
        (2, "--max-shift 5", "--against"),
        (2, "--against stoke-lane --max-shift nan", "from 0 to 100"),
        (2, "--sweep scenario.turns", "a key and its values"),
        (
            2,
            "--sweep scenario.turns=3 --sweep scenario.turns=4",
            "twice",
        ),
        (2, "--report stoke-lane/map.toml", ".html"),
        (1, "--sweep scenario.tunrs=3,4", "did you mean `turns`?"),
        (1, "--sweep scenario.turns=3,0", "scenario.turns=0"),
    ] {
        let ran = sandbox.exits(status, &format!("balance stoke-lane {arguments}"));
        assert_eq!(ran.says(cause).stdout, "");
    }
}

#[test]
fn a_sweep_of_a_type_that_is_not_there_is_refused() {
    let line = "balance stoke-lane --runs 1 --sweep rules.types.cavalary.move=20,30";
    Sandbox::new()
        .exits(2, line)
        .says("did you mean `cavalry`?");
}
