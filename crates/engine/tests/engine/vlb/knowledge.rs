//! An order answers only what its sender could see or has been told.

use sandtable_engine::Game;

use super::{steadily, table, unit};
use crate::kit;

/// The general is at (1000, 0), with `u` beside him. A scout 2,500 yards off, or ten minutes' ride,
/// sees `e` come within 1,500 yards at 12:05, when it has gone 300 yards at 60 a minute.
fn attack_at(time: &str) -> Game {
    let units = unit("u", "blue", [1000, 100], "")
        + &unit("scout", "blue", [1000, 2500], "")
        + &unit("e", "red", [2800, 2500], "");
    let orders = format!(
        "{{ unit = 'e', move = [[2400, 2500]] }}, {{ unit = 'u', time = '{time}', attack = 'e' }}"
    );
    steadily(&table("", &units, &orders))
}

fn is_obeyed(game: &Game) -> bool {
    kit::at(game, "u") != serde_json::json!([1000, 100])
}

#[test]
fn a_general_cannot_answer_what_only_a_distant_unit_has_seen_until_its_rider_comes() {
    assert!(!is_obeyed(&attack_at("12:14")));
    assert!(is_obeyed(&attack_at("12:16")));
}
