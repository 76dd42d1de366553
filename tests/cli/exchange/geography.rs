//! Maps from GeoJSON. The shapes are plain enough for the right result to be worked out by hand.

use std::collections::BTreeSet;

use sandtable_model::board::Layout;
use sandtable_model::{Hex, Point};
use serde::Deserialize;
use serde_json::{Value, json};

use super::workbench::Workbench;

/// 142 km from west to east at its middle, and 111 from south to north.
const BOUNDS: &str = "10,50,12,51";

fn feature(properties: Value, kind: &str, coordinates: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}})
}

fn ring([west, south, east, north]: [f64; 4]) -> Value {
    json!([
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south]
    ])
}

fn town(name: &str, at: [f64; 2]) -> Value {
    feature(
        json!({"featurecla": "Populated place", "name": name}),
        "Point",
        json!(at),
    )
}

fn file(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

/// The northern quarter is sea. A river stops just short of it, and a port lies just in it.
fn coast() -> [Value; 7] {
    [
        feature(
            json!({"featurecla": "Land"}),
            "Polygon",
            json!([ring([-20.0, 30.0, 40.0, 50.75])]),
        ),
        feature(
            json!({"natural": "wood"}),
            "Polygon",
            json!([
                ring([11.2, 50.1, 11.9, 50.6]),
                ring([11.45, 50.27, 11.65, 50.43])
            ]),
        ),
        feature(
            json!({"waterway": "river", "name": "Aa"}),
            "LineString",
            json!([[10.2, 50.1], [10.7, 50.3], [10.3, 50.5], [10.5, 50.72]]),
        ),
        feature(
            json!({"highway": "primary"}),
            "LineString",
            json!([[10.1, 50.2], [11.0, 50.2], [11.0, 50.7]]),
        ),
        town("Port", [11.0, 50.78]),
        town("West", [10.1, 50.2]),
        town("Glade", [11.55, 50.35]),
    ]
}

fn placed(system: &str, features: &[Value]) -> Workbench {
    let mut bench = Workbench::empty(system);
    bench.options.bounds = BOUNDS.parse().ok();
    bench.options.km_per_hex = ["asoc", "bts"].contains(&system).then_some(4.0);
    bench.import("a.geojson", file(features));
    bench.options = Default::default();
    bench
}

fn map(bench: &Workbench) -> &Value {
    &bench.document.merged()["map"]
}

/// The terrain of each hex, by row.
fn terrain(map: &Value) -> Vec<Vec<&str>> {
    let rows = map["rows"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str);
    rows.map(|row| {
        row.split_whitespace()
            .filter_map(|code| map["legend"][code].as_str())
            .collect()
    })
    .collect()
}

fn read<'v, T: Deserialize<'v>>(value: &'v Value) -> T {
    T::deserialize(value).expect("a value of that type")
}

fn features_of<'m>(map: &'m Value, terrain: &str) -> Vec<&'m Value> {
    let all = map["features"]
        .as_object()
        .into_iter()
        .flat_map(|features| features.values());
    all.filter(|feature| feature["terrain"] == terrain)
        .collect()
}

#[test]
fn areas_towns_rivers_and_roads_are_laid_on_hexes() {
    for system in ["asoc", "bts"] {
        let bench = placed(system, &coast());
        let errors = Workbench::empty(system).errors();
        assert_eq!(bench.errors(), errors);
        let map = map(&bench);
        let (rows, layout) = (terrain(map), read::<Layout>(&map["layout"]));
        let of = |hex: Hex| rows[hex.row as usize][hex.column as usize];
        let hexes = |id: &str| rows.concat().iter().filter(|&&own| own == id).count() as f64;
        assert!((hexes("sea") / rows.concat().len() as f64 - 0.25).abs() < 0.03);
        // 49.7 x 55.6 km less a glade of 14.2 x 17.8, in hexes of 13.86 square km.
        let woods = hexes("woods") + hexes("forest");
        assert!((woods - 181.0).abs() < 14.0, "{woods}");
        let [port, west, glade] =
            ["port", "west", "glade"].map(|id| read::<Hex>(&map["places"][id]["at"]));
        assert_eq!([of(port), of(glade)], [of(west); 2]);
        // 104.4 km by the haversine formula.
        assert!((4.0 * layout.centre(west).distance(layout.centre(glade)) - 104.4).abs() < 4.0);

        // Each hexside of the river shares a corner with the next, and the last has one on the sea.
        let sides: Vec<[Hex; 2]> = read(&map["features"]["aa"]["edges"]);
        assert!(sides.windows(2).all(|pair| {
            let hexes = BTreeSet::from_iter(pair.concat());
            hexes.len() == 3
                && hexes
                    .iter()
                    .all(|&a| hexes.iter().all(|&b| layout.distance(a, b) <= 1))
        }));
        let [a, b] = sides[sides.len() - 1];
        assert!(
            layout
                .neighbours(a)
                .into_iter()
                .any(|third| layout.distance(third, b) == 1 && of(third) == "sea")
        );
        assert!(sides.concat().into_iter().all(|hex| of(hex) != "sea"));

        let [road] = features_of(map, "road")[..] else {
            panic!("not one road")
        };
        let road: Vec<Hex> = read(&road["path"]);
        assert!(
            road.contains(&west)
                && road
                    .windows(2)
                    .all(|step| layout.distance(step[0], step[1]) == 1)
        );
        let credits = json!([
            "Made with Natural Earth",
            "© OpenStreetMap contributors, ODbL"
        ]);
        assert_eq!(map["geography"]["credits"], credits);
    }
}

#[test]
fn later_files_need_no_bounds_and_the_same_again_changes_nothing() {
    for system in ["asoc", "bts", "ecw", "vlb"] {
        let (features, whole) = (coast(), placed(system, &coast()));
        let mut bench = placed(system, &features[..1]);
        for feature in &features[1..] {
            bench.import("a.json", feature.to_string());
        }
        assert_eq!(terrain(map(&bench)), terrain(map(&whole)), "{system}");
        assert_eq!(map(&bench)["places"], map(&whole)["places"], "{system}");
        let before = bench.document.merged().clone();
        bench.import("a.geojson", file(&features));
        assert_eq!(*bench.document.merged(), before, "{system}");
    }
}

#[test]
fn a_table_keeps_shapes_and_their_holes() {
    let bench = placed("ecw", &coast());
    assert_eq!(bench.errors(), Workbench::empty("ecw").errors());
    let map = map(&bench);
    let km: f64 = read(&map["geography"]["km_per_unit"]);
    let area = |outline: Vec<Point>| {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        sides.map(|(from, &to)| from.cross(to)).sum::<f64>().abs() / 2.0
    };
    let woods: f64 = features_of(map, "woods")
        .iter()
        .map(|wood| area(read(&wood["area"])))
        .sum();
    // 49.7 x 55.6 km less 14.2 x 17.8.
    assert!((woods * km * km / 2510.0 - 1.0).abs() < 0.02, "{woods}");
    let [west, glade] = ["west", "glade"].map(|id| read::<Point>(&map["places"][id]["at"]));
    assert!((west.distance(glade) * km - 104.4).abs() < 0.5);
}

#[test]
fn what_is_not_understood_is_named_until_an_option_says_what_it_is() {
    let bog = feature(
        json!({"type": "bog"}),
        "Polygon",
        json!([ring([10.2, 50.2, 10.6, 50.5])]),
    );
    let nowhere = json!({"type": "Feature", "properties": {}, "geometry": null});
    let text = file(&[bog, nowhere, town("Far", [30.0, 10.0])]);
    let mut bench = placed("asoc", &coast());
    let left_out = [
        "1 shape, of a class that is not understood: bog (1)",
        "1 shape off the map",
        "1 feature with no geometry",
    ];
    assert_eq!(bench.import("a.geojson", &text).report.left_out, left_out);
    bench.options.terrain = Some("marsh".into());
    let by_terrain = bench.plan("a.geojson", &text).expect("an import").edits;
    bench.options.terrain = None;
    bench.rename("bog", "marsh");
    assert_eq!(bench.import("a.geojson", &text).edits, by_terrain);
    assert!(terrain(map(&bench)).concat().contains(&"marsh"));
}

#[test]
fn a_file_that_cannot_be_laid_is_refused_with_the_cause() {
    let bench = placed("asoc", &coast());
    for (features, cause) in [
        (
            [town("Grid", [451_000.0, 5_540_000.0])],
            "feature 1 (Grid) is at 451000, 5540000, which is not a longitude and a latitude",
        ),
        (
            [town("Swapped", [50.5, 11.0])],
            "longitude comes before latitude",
        ),
        (
            [town("Far", [-70.0, 11.0])],
            "nothing in the file is on the map",
        ),
    ] {
        let refusal = bench.refusal("a.geojson", file(&features));
        assert!(refusal.contains(cause), "{refusal}");
    }
    let mut bench = Workbench::empty("asoc");
    assert!(
        bench
            .refusal("a.geojson", file(&coast()))
            .contains("give its bounds")
    );
    (bench.options.bounds, bench.options.km_per_hex) = (BOUNDS.parse().ok(), Some(0.01));
    assert!(
        bench
            .refusal("a.geojson", file(&coast()))
            .contains("1000 hexes a side")
    );
}

#[test]
fn degrees_in_a_sheet_or_an_orbat_place_units() {
    for system in ["asoc", "bts", "ecw", "vlb"] {
        let mut bench = placed(system, &coast());
        bench.import(
            "a.csv",
            "Name;Lat;Lon\nA;50,200;10,100\nB;50°21'N;11°33'E\n",
        );
        let unit = json!({"name": "C", "sidc": "10031000161211000000", "state": [{"t": 0, "location": [10.1, 50.2]}]});
        let orbat = json!({"type": "ORBAT-mapper", "version": "0.30.0", "sides": [{"name": "Red", "groups": [{"name": "G", "subUnits": [unit]}]}]});
        bench.import("a.json", orbat.to_string());
        for (unit, place) in [("a", "west"), ("b", "glade"), ("c", "west")] {
            assert_eq!(
                bench.forces()["units"][unit]["at"],
                map(&bench)["places"][place]["at"],
                "{system}"
            );
        }
        for (row, cause) in [
            ("D,40,11", "is off the map"),
            ("D,50.2,", "needs both longitude and latitude"),
        ] {
            let refusal = bench.refusal(
                "a.csv",
                format!("Name,Latitude,Longitude\nA,50.2,10.1\n{row}\n"),
            );
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
    let report = Workbench::empty("asoc")
        .import("a.csv", "Name,Latitude,Longitude\nA,50.2,10.1\n")
        .report;
    assert!(
        format!("{report:?}").contains("import geography first"),
        "{report:?}"
    );
}

#[test]
fn of_two_towns_in_a_hex_the_larger_stays_and_the_other_is_named() {
    let towns = [("Gdynia", 315_000), ("Gdańsk", 740_000)];
    let towns = towns.map(|(name, people)| {
        feature(
            json!({ "name": name, "pop_max": people }),
            "Point",
            json!([20.5, 54.0]),
        )
    });
    let sandbox = crate::sandbox::Sandbox::new();
    sandbox.write("towns.geojson", file(&towns));
    let ran = sandbox.run("import towns.geojson --into new --system asoc --bounds 20,53.5,21,54.5");
    assert!((ran.stdout + &ran.stderr).contains("1 town, where the map has another place: Gdynia"));
    // It has no armies yet, and can be looked at.
    sandbox.run("export new -o new.svg");
    assert!(sandbox.text("new.svg").contains("GDAŃSK"));
}

#[test]
fn land_that_is_cut_off_at_the_edge_of_its_file_has_no_sea_beyond() {
    // A ragged coast in the north, and three straight sides.
    let coast = (0..=40).map(|step| {
        json!([
            21.0 - f64::from(step) / 40.0,
            54.2 + f64::from(step % 3) / 100.0 + f64::from(step) / 1e4
        ])
    });
    let outline = Vec::from_iter(
        [json!([20, 53.5]), json!([21, 53.5])]
            .into_iter()
            .chain(coast)
            .chain([json!([20, 53.5])]),
    );
    let sandbox = crate::sandbox::Sandbox::new();
    sandbox.write(
        "land.geojson",
        file(&[feature(
            json!({ "featurecla": "Land" }),
            "Polygon",
            json!([outline]),
        )]),
    );
    sandbox
        .run("import land.geojson --into new --system asoc --bounds 19,53,22,55 --km-per-hex 10");
    let map: Value = toml::from_str(&sandbox.text("new/map.toml")).unwrap();
    let rows = terrain(&map);
    assert!(rows[0].iter().all(|hex| *hex == "sea"));
    assert!(
        rows[rows.len() / 2..]
            .iter()
            .flatten()
            .all(|hex| *hex == "clear")
    );
}

#[test]
fn a_town_is_ranked_by_its_tag_or_its_people() {
    let point =
        |properties: Value, longitude: f64| feature(properties, "Point", json!([longitude, 50.5]));
    let bench = placed(
        "bts",
        &[
            point(
                json!({"name": "A", "featurecla": "Populated place", "POP_MAX": 400_000}),
                10.2,
            ),
            point(
                json!({"name": "B", "featurecla": "Populated place", "POP_MAX": 40_000}),
                10.6,
            ),
            point(json!({"name": "C", "place": "hamlet"}), 11.0),
            point(
                json!({"name": "D", "place": "town", "population": "900"}),
                11.4,
            ),
        ],
    );
    let kinds = ["a", "b", "c", "d"].map(|id| map(&bench)["places"][id]["kind"].as_str());
    assert_eq!(kinds, [Some("city"), None, Some("village"), None]);
}

#[test]
fn a_road_goes_through_the_towns_at_its_bends_however_sharp() {
    let stops = [
        [10.2, 50.2],
        [11.0, 50.5],
        [10.3, 50.25],
        [11.6, 50.9],
        [11.7, 50.2],
    ];
    let mut features = vec![feature(
        json!({"highway": "primary"}),
        "LineString",
        json!(stops),
    )];
    let names = ["a", "b", "c", "d", "e"];
    features.extend(
        names
            .into_iter()
            .zip(stops)
            .map(|(name, at)| town(name, at)),
    );
    let bench = placed("asoc", &features);
    let map = map(&bench);
    let roads = features_of(map, "road").into_iter();
    let hexes = BTreeSet::from_iter(roads.flat_map(|road| read::<Vec<Hex>>(&road["path"])));
    for name in names {
        assert!(hexes.contains(&read(&map["places"][name]["at"])), "{name}");
    }
}

#[test]
fn land_that_steps_across_the_date_line_is_not_turned_inside_out() {
    // It lies north of the board there, and its step from 179 to -179 is at the board's latitude.
    let outline = json!([
        [0, 60],
        [90, 60],
        [170, 60],
        [179, 50.5],
        [-179, 50.5],
        [-179, 70],
        [170, 70],
        [90, 70],
        [0, 70],
        [0, 60]
    ]);
    let land = |outline: Value| feature(json!({"featurecla": "Land"}), "Polygon", json!([outline]));
    let island = land(ring([10.5, 50.2, 11.0, 50.8]));
    let [with, without] =
        [vec![island.clone(), land(outline)], vec![island]].map(|all| placed("bts", &all));
    assert_eq!(terrain(map(&with)), terrain(map(&without)));
}

#[test]
fn a_cafe_in_openstreetmap_is_no_town() {
    let points = [
        json!({"amenity": "cafe", "name": "Le Vélo"}),
        json!({"@id": "node/7", "emergency": "phone", "name": "Borne 4"}),
        json!({"place": "village", "name": "Plancenoit"}),
    ];
    let bench = placed(
        "bts",
        &points.map(|tags| feature(tags, "Point", json!([11.0, 50.5]))),
    );
    let places = map(&bench)["places"].as_object().expect("it has places");
    assert_eq!(Vec::from_iter(places.keys()), ["plancenoit"]);
}

#[test]
fn the_short_pieces_of_a_long_road_are_not_reported_as_lost() {
    let piece = |east: f64, north: f64| {
        let ends = json!([[east, north], [east + 0.01, north]]);
        feature(json!({"highway": "primary"}), "LineString", ends)
    };
    let mut pieces = Vec::from_iter((0..50).map(|step| piece(10.5 + 0.01 * f64::from(step), 50.5)));
    pieces.push(feature(
        json!({"highway": "primary"}),
        "LineString",
        json!([[11.5, 50.2], [11.5001, 50.2]]),
    ));
    let import = placed("bts", &coast()[..1]).import("roads.geojson", file(&pieces));
    assert_eq!(
        import.report.left_out,
        ["1 line too short to show on the hexes"]
    );
}

#[test]
fn a_unit_with_no_position_in_an_orbat_has_its_formations() {
    let units = json!([{"name": "A"}, {"name": "B", "location": [10.5, 50.2]}]);
    let battalion = json!({"name": "2 Para", "location": [11.5, 50.5], "subUnits": units});
    let scout = json!({"name": "Scout", "location": [11.5, 50.5]});
    let orbat = json!({"sides": [{"name": "UK", "groups": [{"name": "G", "subUnits": [battalion, scout]}]}]});
    let mut bench = placed("bts", &coast()[..1]);
    let notes = bench.import("a.json", orbat.to_string()).report.notes;
    let at = |id: &str| &bench.document.merged()["forces"]["units"][id]["at"];
    assert!(at("a") == at("scout") && at("a") != at("b") && at("a").is_array());
    assert!(notes.concat().contains("spread them out: A"), "{notes:?}");
}
