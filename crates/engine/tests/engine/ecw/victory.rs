//! Objectives, points and conditions, which every rule system shares.

use sandtable_engine::{Ending, Outcome, Setup};
use sandtable_model::Turn;

use super::march;
use crate::kit;

/// Blue horse reach y = 34, 58, 82 and 95 in the four turns.
fn outcome(overrides: &[&str]) -> (Option<String>, Outcome) {
    let scenario = kit::compile(&march("cavalry", ""), overrides);
    let outcome = kit::finish(&scenario, &Setup::seeded(0))
        .outcome()
        .cloned()
        .expect("it is over");
    (
        outcome
            .winner
            .map(|side| scenario.world().sides[side].id.clone()),
        outcome,
    )
}

#[test]
fn an_objective_is_held_at_the_end_by_the_only_side_in_its_radius() {
    let winner = |objective: &str| outcome(&[&format!("scenario.objectives.a={objective}")]).0;
    assert_eq!(winner("{ at = [50, 85] }").as_deref(), Some("blue"));
    assert_eq!(
        winner("{ at = [50, 84] }"),
        None,
        "passing through is not holding"
    );
    assert_eq!(
        winner("{ at = [120, 95], radius = 70 }"),
        None,
        "both are near"
    );
    assert_eq!(
        winner("{ at = [120, 5], held_by = 'red' }").as_deref(),
        Some("red")
    );
}

#[test]
fn a_lead_within_the_margin_is_a_draw() {
    let objective = "scenario.objectives.a={ at = [50, 95], points = 2 }";
    assert_eq!(
        outcome(&[objective, "scenario.victory.draw_margin=2"]).0,
        None
    );
    assert!(
        outcome(&[objective, "scenario.victory.draw_margin=1.5"])
            .0
            .is_some()
    );
}

#[test]
fn a_condition_ends_the_game_at_once_until_its_deadline() {
    let ending = |deadline: u32| {
        let condition = format!(
            "scenario.victory.conditions.c={{ winner = 'blue', holds = ['a'], by_turn = {deadline} }}"
        );
        let (_, outcome) = outcome(&["scenario.objectives.a={ at = [50, 58] }", &condition]);
        (outcome.ending, outcome.turn)
    };
    assert_eq!(ending(2), (Ending::Condition(0), Turn(2)));
    assert_eq!(ending(1), (Ending::Points, Turn(4)));
}

#[test]
fn losses_score_and_meet_conditions() {
    // Red's raw horse break at the first loss, and are 500 of its 1,300 men: 38%.
    let prey = "forces.units.v={ formation = 'red', type = 'cavalry', quality = 1, at = [50, 30], facing = 0 }";
    let too_late = "forces.units.w={ formation = 'red', type = 'cavalry', arrives = { turn = 5, at = [1, 1] } }";
    let base = [
        too_late,
        prey,
        "rules.combat.break_percent=1",
        "forces.units.u.strength=5000",
    ];
    let with = |clause: &str| {
        let condition = format!("scenario.victory.conditions.c={{ winner = 'blue', {clause} }}");
        outcome(&[&base[..], &[&condition]].concat()).1
    };
    assert_eq!(
        with("enemy_losses_percent = 38").ending,
        Ending::Condition(0)
    );
    assert_eq!(with("formation_lost = 'red'").ending, Ending::Points);
    let points = with("enemy_losses_percent = 39").scores.raw[0].total();
    assert!((points - 10.0 * 500.0 / 1300.0).abs() < 1e-9, "{points}");
}

#[test]
fn a_result_on_points_names_the_claims_that_cancelled_out() {
    let overrides = [
        "scenario.objectives.a={ at = [50, 58], points = 2 }",
        "scenario.victory.conditions.c={ name = 'the mill falls', winner = 'blue', holds = ['a'] }",
        "scenario.victory.conditions.d={ name = 'the camp is safe', winner = 'red', from_turn = 2 }",
    ];
    let scenario = kit::compile(&march("cavalry", ""), &overrides);
    let said = outcome(&overrides).1.describe(scenario.world());
    let opening = "Victory for blue on points, since each side has a claim \
                   (the mill falls; the camp is safe): blue 2 ";
    assert!(said.starts_with(opening), "{said}");
}

#[test]
fn an_objective_that_stays_taken_is_kept_by_troops_who_have_gone_on() {
    let winner = |own: &str, usual: &str| {
        let objective =
            format!("scenario.objectives.a={{ at = [50, 34], held_by = 'red', {own} }}");
        outcome(&[&objective, &format!("scenario.victory.{usual}")])
            .0
            .expect("it is no draw")
    };
    assert_eq!(winner("", "radius=10"), "red");
    assert_eq!(winner("stays_taken = true", "radius=10"), "blue");
    assert_eq!(winner("", "stays_taken=true"), "blue");
    assert_eq!(winner("stays_taken = false", "stays_taken=true"), "red");
}
