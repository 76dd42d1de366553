//! Hex maps from Tiled.

use proptest::prelude::*;
use sandtable_exchange::Report;
use sandtable_model::Hex;
use sandtable_model::board::Layout;
use serde_json::{Value, json};

use super::round_trip::seeded;
use super::workbench::{Workbench, fixture};

/// Tiles 1 to 5 and an empty cell. The second has all four flags set.
const CELLS: [u32; 6] = [1, 0xf000_0002, 3, 4, 5, 0];
/// The same, in base64 under each compression.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAIAAPADAAAABAAAAAUAAAAAAAAA"),
    ("zlib", "eJxjZGBgYGJg+MAMpFmAmJUBAgAQ0AEA"),
    ("gzip", "H4sIAAAAAAACA2NkYGBgYmD4wAykWYCYlQECAPldPFQYAAAA"),
    ("zstd", "KLUv/SAYwQAAAQAAAAIAAPADAAAABAAAAAUAAAAAAAAA"),
];

fn bench() -> Workbench {
    let bench = Workbench::empty("bts");
    bench.write("ground.tsx", fixture("ground.tsx"));
    bench
}

fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" staggeraxis="y" staggerindex="even">
        <tileset firstgid="1" source="ground.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data {attributes}>{data}</data></layer>"#)
}

fn csv(name: &str, cells: [u32; 6]) -> String {
    layer(
        name,
        r#"encoding="csv""#,
        &cells.map(|gid| gid.to_string()).join(",\n"),
    )
}

fn json_map(axis: &str, index: &str, layer: Value) -> String {
    let tilesets = [json!({"firstgid": 1, "source": "ground.tsx"})];
    json!({"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "tilesets": tilesets, "layers": [layer]}).to_string()
}

/// The terrain of each hex, row by row.
fn terrain(bench: &Workbench) -> Vec<Vec<&str>> {
    let map = &bench.document.merged()["map"];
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

#[test]
fn every_encoding_gives_the_same_terrain_by_name() {
    let tiles = CELLS.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat();
    let mut files = vec![
        ("a.tmx", tmx(&csv("A", CELLS))),
        ("a.tmx", tmx(&layer("A", "", &tiles))),
    ];
    let json = |data: Value, compression| {
        json_map(
            "y",
            "even",
            json!({"type": "tilelayer", "width": 3, "height": 2, "data": data, "compression": compression}),
        )
    };
    files.push(("a.tmj", json(json!(CELLS), "")));
    for (compression, data) in PACKED {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        files.push((
            "a.tmx",
            tmx(&layer("A", &attributes, &format!("\n  {data}\n"))),
        ));
        files.push(("a.json", json(data.into(), compression)));
    }
    for (name, text) in files {
        let mut bench = bench();
        bench.import(name, &text);
        // A river runs along hexsides, so a hex full of it is another terrain.
        assert_eq!(
            terrain(&bench),
            [["woods", "hills", "lava"], ["hex-river", "sand", "none"]],
            "{text}"
        );
        assert_eq!(bench.document.merged()["map"]["layout"], "even-r");
        assert_eq!(
            bench.errors(),
            [
                "no side has any units",
                "the scenario needs exactly two sides, and has 0"
            ]
        );
        assert_eq!(bench.import(name, &text).edits, []);
    }
}

#[test]
fn the_layer_is_the_one_asked_for_or_terrain_or_the_bottom_one() {
    let first = |asked: Option<&str>, top: &str| {
        let mut bench = bench();
        bench.options.layer = asked.map(str::to_owned);
        let layers = format!(
            "{}<group>{}</group>",
            csv("Ground", [1; 6]),
            csv(top, [2; 6])
        );
        bench.import("a.tmx", tmx(&layers));
        terrain(&bench)[0][0].to_owned()
    };
    assert_eq!(first(None, "Top"), "woods");
    assert_eq!(first(None, "Terrain"), "hills");
    assert_eq!(first(Some("ground"), "Terrain"), "woods");
}

#[test]
fn without_its_tileset_tiles_go_by_number_and_can_be_renamed() {
    let mut bench = Workbench::empty("bts");
    bench.rename("ground-0", "marsh");
    let report = bench.import("a.tmx", tmx(&csv("A", CELLS))).report;
    assert_eq!(terrain(&bench)[0], ["marsh", "ground-1", "ground-2"]);
    assert!(report.left_out[0].starts_with("the tileset `ground.tsx`"));
}

#[test]
fn a_map_that_cannot_be_taken_is_refused_with_the_cause() {
    let map = tmx(&csv("A", CELLS));
    let faults = [
        (map.replace("hexagonal", "isometric"), "is `isometric`"),
        (
            map.replace(r#"width="3""#, r#"width="4""#),
            "fewer cells than its 4 x 2",
        ),
        (
            map.replace(r#"width="3""#, r#"width="4000""#),
            "the limit of 1000 x 1000 hexes",
        ),
        (map.replace("3,", "x,"), "line 2 has `x` for a number"),
        (tmx(&csv("A", [0; 6])), "has no tiles"),
        (
            tmx(&layer(
                "A",
                r#"encoding="base64" compression="zlib""#,
                "AAAA",
            )),
            "is damaged",
        ),
    ];
    for (text, message) in faults {
        let refusal = bench().refusal("a.tmx", text);
        assert!(refusal.contains(message), "{refusal}");
    }
    assert!(
        Workbench::empty("ecw")
            .refusal("a.tmx", map)
            .contains("not played on hexes")
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn neighbours_stay_neighbours_wherever_an_infinite_map_starts(
        left in -20..20_i32, top in -20..20_i32, is_flat: bool, is_odd: bool,
    ) {
        let chunk = json!({"x": left, "y": top, "width": 3, "height": 3, "data": vec![1; 9]});
        let (axis, index) = (if is_flat { "x" } else { "y" }, if is_odd { "odd" } else { "even" });
        let mut bench = bench();
        bench.import("a.json", json_map(axis, index, json!({"type": "tilelayer", "chunks": [chunk]})));
        let layout: Layout = serde_json::from_value(bench.document.merged()["map"]["layout"].clone())?;

        // Tiled moves each staggered line on by half a hex.
        let place = |cell: i32| {
            let (x, y) = (left + cell % 3, top + cell / 3);
            let (line, along) = if is_flat { (x, y) } else { (y, x) };
            (line, 2 * along + i32::from((line.rem_euclid(2) == 1) == is_odd))
        };
        let hex = |cell: i32| Hex::new(cell % 3, cell / 3);
        for (a, b) in (0..81).map(|pair| (pair / 9, pair % 9)) {
            let apart = ((place(a).0 - place(b).0).abs(), (place(a).1 - place(b).1).abs());
            prop_assert_eq!(layout.distance(hex(a), hex(b)) == 1, matches!(apart, (0, 2) | (1, 1)));
        }
    }
}

/// A map of one row, with the first `count` tiles of these tilesets.
fn row_of(count: u32, tilesets: &str) -> String {
    let gids: Vec<_> = (1..=count).map(|gid| gid.to_string()).collect();
    format!(
        r#"<map orientation="hexagonal" staggeraxis="x" staggerindex="odd">{tilesets}
        <layer name="A" width="{count}" height="1"><data encoding="csv">{}</data></layer></map>"#,
        gids.join(",")
    )
}

/// A tileset whose tiles have these attributes and images.
fn collection(name: &str, tiles: &[(&str, &str)]) -> String {
    let tiles = tiles.iter().enumerate().map(|(id, (attributes, image))| {
        format!(r#"<tile id="{id}" {attributes}><image source="{image}"/></tile>"#)
    });
    format!(
        r#"<tileset firstgid="1" name="{name}">{}</tileset>"#,
        tiles.collect::<String>()
    )
}

/// Asserts the terrain of a map of one row, and that a second import changes nothing.
#[track_caller]
fn assert_row(file: &str, text: &str, expected: &[&str]) -> Report {
    let mut bench = bench();
    let report = bench.import(file, text).report;
    assert_eq!(terrain(&bench), [expected]);
    assert_eq!(bench.import(file, text).edits, []);
    report
}

#[track_caller]
fn assert_tiles(tilesets: &str, expected: &[&str]) -> Report {
    assert_row("a.tmx", &row_of(expected.len() as u32, tilesets), expected)
}

#[test]
fn a_prefix_or_number_does_not_hide_the_word_for_the_ground() {
    let cases = [
        ("art/hex_grass_01.png", "clear"),
        ("art/hex_forest_01.png", "woods"),
        ("art/hex_forest_02.png", "woods"),
        ("art/hex_hills_01.png", "hills"),
        ("hexMarshes03.png", "marsh"),
        ("hex_lava_01.png", "hex-lava-01"),
        ("hex_lava_02.png", "hex-lava-02"),
        ("01.png", "01"),
        ("hex_street.png", "hex-street"),
        ("forest_hills.png", "forest-hills"),
        ("grass_road_1.png", "grass-road-1"),
    ];
    assert_tiles(
        &collection("pack", &cases.map(|(image, _)| ("", image))),
        &cases.map(|(_, id)| id),
    );
    let castles = collection("pack", &[("", "castle_forest.png"), ("", "castle.png")]);
    assert_tiles(&castles, &["castle-forest-pack-0", "castle"]);
}

#[test]
fn different_tiles_that_share_an_image_or_a_name_stay_different() {
    let parts = [
        (r#"width="9" height="9""#, "grass.png"),
        (r#"x="9" width="9" height="9""#, "grass.png"),
    ];
    assert_tiles(&collection("pack", &parts), &["pack-0", "pack-1"]);
    let files = [
        "ice/1.png",
        "ash/1.png",
        "summer/tree.png",
        "winter/tree.png",
    ];
    assert_tiles(
        &collection("pack", &files.map(|file| ("", file))),
        &["1-pack-0", "1-pack-1", "woods", "woods"],
    );
    let alone =
        [1, 2].map(|gid| format!(r#"<tileset firstgid="{gid}" name="art" tilecount="1"/>"#));
    assert_tiles(&alone.concat(), &["art-art-1", "art-art-2"]);
    let classed = |class| ["boat.png", "cave.png"].map(|image| (class, image));
    assert_tiles(
        &collection("pack", &classed(r#"type="HexTile""#)),
        &["boat", "cave"],
    );
    let passable = ["cave.png", "hill.png"].map(|image| (r#"type="Passable""#, image));
    assert_tiles(
        &collection("pack", &passable),
        &["passable-pack-0", "hills"],
    );

    let report = assert_tiles(
        &collection("Desert", &classed(r#"type="Lava""#)),
        &["lava", "lava"],
    );
    assert_eq!(
        report.notes,
        ["new terrain of several tiles: lava (Desert 0, Desert 1)"]
    );
}

#[test]
fn a_class_is_not_lost_among_tiles_that_look_the_same() {
    let (mines, jungle) = (r#"type="Minefield""#, r#"type="Jungle""#);
    let tiles = [
        ("", "grass_00.png"),
        (mines, "grass_01.png"),
        (jungle, "forest.png"),
    ];
    assert_tiles(
        &collection("pack", &tiles),
        &["clear", "minefield", "woods"],
    );
}

#[test]
fn a_terrain_property_decides_however_it_is_written_and_other_properties_are_reported() {
    let properties = [
        r#"<property name="terrain" value="Lava"/><property name="cost" type="int" value="3"/>"#,
        "<property name=\"terrain\">marsh\n</property>",
        r#"<property name="rules" type="class"><properties><property name="terrain" value="sand"/></properties></property>"#,
    ];
    let tiles = properties.iter().enumerate().map(|(id, properties)| {
        format!(r#"<tile id="{id}"><properties>{properties}</properties><image source="hill.png"/></tile>"#)
    });
    let tileset = format!(
        r#"<tileset firstgid="1" name="pack">{}</tileset>"#,
        tiles.collect::<String>()
    );
    let report = assert_tiles(&tileset, &["lava", "marsh", "sand"]);
    assert_eq!(report.left_out, ["2 custom values, not used: cost, rules"]);
}

#[test]
fn a_terrain_set_of_any_age_names_only_the_tiles_that_it_fills() {
    let sets = [
        r#"<wangsets><wangset><wangcolor name="Ash"/><wangcolor name="Sand"/>
           <wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="1" wangid="0,2,0,0,0,0,0,0"/>
           <wangtile tileid="2" wangid="0,2,0,1,0,2,0,2"/></wangset></wangsets>"#,
        r#"<wangsets><wangset><wangedgecolor name="Ash"/><wangcornercolor name="Sand"/>
           <wangtile tileid="0" wangid="0x10101010"/><wangtile tileid="1" wangid="0x10"/>
           <wangtile tileid="2" wangid="0x11111111"/></wangset></wangsets>"#,
        r#"<terraintypes><terrain name="Ash"/><terrain name="Sand"/></terraintypes>
           <tile id="0" terrain="1,1,1,1"/><tile id="1" terrain="1,,,"/><tile id="2" terrain="1,0,1,1"/>"#,
    ];
    for set in sets {
        assert_tiles(
            &format!(r#"<tileset firstgid="1" name="pack">{set}</tileset>"#),
            &["sand", "pack-1", "pack-2"],
        );
    }
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let tileset = json!({
        "firstgid": 1, "name": "pack", "terrains": [{"name": "Sand"}],
        "tiles": {"0": {"image": "hill.png"}, "1": {"terrain": [0, 0, 0, 0]}},
        "tileproperties": {"2": {"terrain": "marsh"}},
    });
    let map = json!({
        "orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "tilesets": [tileset],
        "properties": {"author": "A"}, "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}],
    });
    let report = assert_row("a.json", &map.to_string(), &["hills", "sand", "marsh"]);
    assert_eq!(report.left_out, ["1 custom value, not used: author"]);
}

#[test]
fn a_hidden_layer_is_read_only_when_it_is_asked_for() {
    let draft = csv("Terrain", [1; 6]);
    let with = |attribute: &str| draft.replace("<layer", &format!("<layer {attribute}"));
    let in_group = |attribute: &str| format!("<group {attribute}><group>{draft}</group></group>");
    let objects = r#"<objectgroup name="Towns"><object/><object visible="0"/></objectgroup>"#;
    for attribute in [r#"visible="0""#, r#"opacity="0""#] {
        for hidden in [with(attribute), in_group(attribute)] {
            let mut bench = bench();
            let refusal = bench.refusal("a.tmx", tmx(&hidden));
            assert!(
                refusal.starts_with("every tile layer is hidden") && refusal.ends_with("Terrain")
            );
            let map = tmx(&format!("{hidden}{}{objects}", csv("Ground", [2; 6])));
            let left_out = bench.import("a.tmx", &map).report.left_out;
            assert_eq!(terrain(&bench)[0][0], "hills");
            assert_eq!(
                left_out,
                [
                    "1 layer, not used: Towns (2 objects)",
                    "1 layer, hidden in Tiled: Terrain"
                ]
            );
            bench.options.layer = Some("Terrain".to_owned());
            bench.import("a.tmx", &map);
            assert_eq!(terrain(&bench)[0][0], "woods");
        }
    }
    let layer = json!({"type": "tilelayer", "name": "A", "visible": true, "width": 1, "height": 1, "data": [1]});
    let group = json!({"type": "group", "visible": false, "layers": [layer]});
    assert!(
        bench()
            .refusal("a.json", json_map("x", "odd", group))
            .contains("is hidden")
    );
}

#[test]
fn layers_of_one_name_are_numbered_with_those_that_show_first() {
    let hidden = format!(r#"<group visible="0">{}</group>"#, csv("Ground", [1; 6]));
    let map = tmx(&[hidden, csv("Ground", [2; 6]), csv("Ground", [5; 6])].concat());
    for (asked, expected) in [
        ("Ground", "hills"),
        ("Ground (2)", "sand"),
        ("Ground (3)", "woods"),
    ] {
        let mut bench = bench();
        bench.options.layer = Some(asked.to_owned());
        bench.import("a.tmx", &map);
        assert_eq!(terrain(&bench)[0][0], expected);
    }
}

#[test]
fn a_rename_of_one_tile_comes_before_that_of_its_class() {
    let mut bench = bench();
    bench.rename("Lava", "rough");
    bench.rename("pack 1", "sea");
    bench.import(
        "a.tmx",
        row_of(2, &collection("pack", &[(r#"type="Lava""#, ""); 2])),
    );
    assert_eq!(terrain(&bench), [["rough", "sea"]]);
}

#[test]
fn groups_nested_past_the_limit_are_refused() {
    let groups = "<group>".repeat(100_000) + &"</group>".repeat(100_000);
    assert!(
        bench()
            .refusal("a.tmx", tmx(&groups))
            .contains("limit of 128 levels")
    );
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_with_its_place() {
    let refusal = bench().refusal("a.json", json_map("x", "odd", json!({"opacity": "half"})));
    assert!(
        refusal.contains("layers[0].opacity: invalid type"),
        "{refusal}"
    );
}
