//! Marches, frontages, railways and the weather.

use serde_json::json;

use super::{Front, assert_said};
use crate::kit;

/// A blue corps, ordered down column 4.
const MARCH: Front<'_> = Front {
    armies: &[("b", [3, 0]), ("r", [23, 0])],
    units: &[("u", "b", "corps", [4, 0])],
    map: "",
    setup: "",
    orders: "{ unit = 'u', move = [[4, 1], [4, 2], [4, 3], [4, 11]] }",
    overrides: &[],
};

fn row_reached(front: Front<'_>) -> serde_json::Value {
    kit::at(&front.play(1, &[]), "u")[1].clone()
}

#[test]
fn terrain_takes_movement_points_and_a_road_saves_them() {
    assert_eq!(row_reached(MARCH), 9);
    let rough = "hexes = { '4,1' = 'forest', '4,2' = 'mountains' }\n\
                 features.river = { terrain = 'river', edges = [[[4, 2], [4, 3]]] }";
    assert_eq!(
        row_reached(Front {
            map: rough,
            ..MARCH
        }),
        9 - 1 - 2 - 1
    );
    let map =
        format!("{rough}\nfeatures.road = {{ terrain = 'road', path = [[4, 1], [4, 2], [4, 3]] }}");
    assert_eq!(row_reached(Front { map: &map, ..MARCH }), 9 - 1);
}

#[test]
fn the_month_gives_the_weather_and_the_weather_cuts_movement() {
    // A 6 in December is rain: 75% of 9, rounded up.
    assert_eq!(
        row_reached(Front {
            overrides: &["scenario.date=\"1914-12-01\""],
            ..MARCH
        }),
        7
    );
}

#[test]
fn a_unit_without_supply_marches_half_as_far() {
    for cause in ["setup.armies.b.pool=1", "forces.units.b-hq.at=[10, 0]"] {
        assert_eq!(
            row_reached(Front {
                overrides: &[cause],
                ..MARCH
            }),
            5,
            "{cause}"
        );
    }
}

#[test]
fn a_corps_has_a_frontage_and_a_division_has_none() {
    // [4, 2] and [4, 3] both touch [5, 2]. Going round by column 3 takes two steps more than one,
    // and 1 to disengage.
    let beside = |unit_type| {
        let units = &[MARCH.units[0], ("e", "r", unit_type, [5, 2])];
        let orders = "{ unit = 'u', move = [[4, 1], [4, 2], [4, 3]] }";
        kit::said(
            &Front {
                units,
                orders,
                ..MARCH
            }
            .play(1, &[]),
            "move",
        )
        .remove(0)
    };
    assert!(beside("division").contains("3 hexes to [4, 3] for 3 of 9"));
    assert!(beside("corps").contains("4 hexes to [4, 3] for 5 of 9"));
}

#[test]
fn a_closed_region_is_refused_until_it_opens() {
    let game = Front {
        map: "regions.holland = { hexes = [[4, 1]], closed_to = ['blue'], until_turn = 2 }",
        orders: "{ unit = 'u', move = [[4, 1]] }, { turn = 2, unit = 'u', move = [[4, 1]] }",
        ..MARCH
    }
    .play(2, &[]);
    assert_eq!(kit::said(&game, "order-refused").len(), 1);
    assert_said(
        &game,
        "order-refused",
        &["[4, 1] is in holland, which is closed"],
    );
    assert_eq!(kit::at(&game, "u"), json!([4, 1]));
}

#[test]
fn a_march_stops_short_of_a_full_hex() {
    let units = &[
        MARCH.units[0],
        ("v", "b", "corps", [4, 9]),
        ("w", "b", "division", [4, 9]),
    ];
    assert_eq!(row_reached(Front { units, ..MARCH }), 8);
}

#[test]
fn a_railway_carries_a_unit_beyond_a_march_unless_the_enemy_is_by_it() {
    let path: Vec<[i32; 2]> = (0..12).map(|row| [4, row]).collect();
    let map = format!("features.line = {{ terrain = 'railway', path = {path:?} }}");
    let by_rail = Front {
        map: &map,
        orders: "{ unit = 'u', rail = [4, 11] }",
        ..MARCH
    };
    assert_eq!(row_reached(by_rail), 11);
    let overrides = &["forces.units.b-hq.at=[20, 11]"];
    assert_eq!(
        row_reached(Front {
            overrides,
            ..by_rail
        }),
        11,
        "far from its HQ"
    );
    let units = &[MARCH.units[0], ("e", "r", "corps", [5, 6])];
    assert_said(
        &Front { units, ..by_rail }.play(1, &[]),
        "order-refused",
        &["no railway"],
    );
}

#[test]
fn troops_take_the_objectives_and_overrun_the_headquarters_on_their_way() {
    let game = Front {
        units: &[MARCH.units[0], ("e", "r", "corps", [20, 5])],
        overrides: &[
            "forces.units.r-hq.at=[4, 2]",
            "scenario.objectives.town={at=[4, 3], held_by=\"red\"}",
        ],
        ..MARCH
    }
    .play(1, &[]);
    assert_eq!(kit::at(&game, "r-hq"), json!([20, 5]));
    assert_said(&game, "objective", &["town is now held by blue"]);
}
