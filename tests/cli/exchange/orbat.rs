//! Files of ORBAT Mapper's.

use serde_json::{Value, json};

use super::workbench::{Workbench, fixture, outline};

#[test]
fn leaves_are_units_with_their_symbols_in_old_and_new_files() {
    let mut bench = Workbench::empty("bts");
    let import = bench.import("a.json", fixture("orbat.json"));
    let tree = "[North] .{1st Brigade} ..Battalion ..Battalion .{Unattached} ..Gull [South] .{Garrison} ..Tanks";
    assert_eq!(outline(&import), tree);
    let marks = |id: &str| {
        let unit = &bench.forces()["units"][id];
        json!([unit["type"], unit["symbol"], unit["echelon"]])
    };
    assert_eq!(
        marks("battalion"),
        json!(["infantry", "infantry", "battalion"])
    );
    assert_eq!(
        marks("1st-brigade-battalion"),
        json!(["artillery", "artillery", "battalion"])
    );
    assert_eq!(marks("gull"), json!(["naval", "naval", null]));
    assert_eq!(marks("tanks"), json!(["armor", "armor", "company"]));
    assert_eq!(
        bench.document.merged()["scenario"]["sides"]["north"]["color"],
        "#336699"
    );
    assert_eq!(import.report.left_out[1], "events, positions on the globe");
    assert_eq!(bench.errors(), [""; 0]);
    assert_eq!(bench.import("a.json", fixture("orbat.json")).edits, []);
}

#[test]
fn other_json_is_refused() {
    let bench = Workbench::empty("bts");
    assert!(
        bench
            .refusal("a.json", "[1]")
            .starts_with("this is not a CSV")
    );
    assert!(
        bench
            .refusal("a.json", "{\n\"sides\": [")
            .contains("line 2")
    );
}

/// A file with one side, whose formation holds these units.
fn scenario(units: Value) -> String {
    json!({"sides": [{"name": "North", "subUnits": [{"name": "Corps", "subUnits": units}]}]})
        .to_string()
}

#[test]
fn a_code_gives_the_arm_and_size_that_its_standard_says() {
    #[rustfmt::skip]
    let codes = [
        ("10031002181211000000", "headquarters", "brigade"), // with the staff of a headquarters
        ("10031004161211000000", "infantry", "battalion"), // a task force is none
        ("10031000151211009800", "headquarters", "company"),
        ("10031000221801000000", "headquarters", "corps"),
        ("10031000161211000019", "light-infantry", "battalion"),
        ("150310001612110000190100000000", "infantry", "battalion"), // edition E's other list
        ("10031000161220000000", "light-infantry", "battalion"), // rangers
        ("10031000171213000031", "cavalry", "regiment"),
        ("10031000151306000000", "other", "company"), // weathermen are not guns
        ("10031000151613000000", "other", "company"), // nor are doctors supply
        ("10031000151636000000", "supply", "company"),
        ("10031000151422000000", "air-defense", "company"),
        ("10031000001701000000", "naval", ""),
        ("10031500331202000000", "armor", ""), // one tracked tank
        ("10031500351109000000", "artillery", ""),
        ("10032000001211000000", "other", ""), // an installation, with the digits of infantry
        ("custom1:10031000161303000000:x7", "artillery", "battalion"),
        ("SFGPUCII---F---", "mechanized", "battalion"),
        ("sfgpuci----f---", "infantry", "battalion"),
        ("SFGPUCI---AH---", "headquarters", "brigade"),
        ("SFGPUCV----E---", "air", "company"),
        ("SFGPUSM----E---", "other", "company"),
        ("SFGPEWH---MO---", "artillery", ""),
        ("SFSPCLFF--NL---", "naval", ""), // a long towed array is no army group
        ("SFFPGR-----E---", "light-infantry", "company"),
        ("GFSPPX----****X", "other", ""), // a graphic's S is not the sea
    ];
    let units = codes
        .iter()
        .enumerate()
        .map(|(index, (code, ..))| json!({"name": format!("u{index}"), "sidc": code}));
    let mut bench = Workbench::empty("bts");
    let report = bench.import("a.json", scenario(units.collect())).report;
    for (index, (code, symbol, echelon)) in codes.into_iter().enumerate() {
        let unit = &bench.forces()["units"][format!("u{index}")];
        let marks = ["symbol", "echelon"].map(|key| unit[key].as_str().unwrap_or_default());
        assert_eq!(marks, [symbol, echelon], "{code}");
    }
    assert_eq!(
        bench.forces()["units"]["u16"]["sidc"],
        "10031000161303000000"
    );
    assert_eq!(report.left_out, ["pictures of custom symbols"]);
    assert!(
        report.notes[0].ends_with("an empty frame: u8, u9, u15, u21, u25"),
        "{report:?}"
    );
}

#[test]
fn hidden_sides_and_groups_are_left_out_and_named() {
    let group = |name: &str, is_hidden| json!({"name": name, "isHidden": is_hidden, "subUnits": [{"name": "Foot"}]});
    let file = |is_hidden| {
        let north =
            json!({"name": "North", "groups": [group("Army", is_hidden), group("Draft", true)]});
        json!({"sides": [north, {"name": "South", "isHidden": true, "groups": [group("Fleet", false)]}]}).to_string()
    };
    let mut bench = Workbench::empty("bts");
    assert!(
        bench
            .refusal("a.json", file(true))
            .ends_with("save it again: Army, Draft, South")
    );
    let import = bench.import("a.json", file(false));
    assert_eq!(outline(&import), "[North] .{Army} ..Foot");
    assert_eq!(
        import.report.left_out,
        ["what is hidden in ORBAT Mapper, with all its units: Draft, South"]
    );
}

#[test]
fn a_colour_that_all_its_units_share_is_the_formations_and_any_other_is_reported() {
    let units = |colors: [&str; 2]| {
        json!(colors.map(|color| json!({"name": color, "symbolOptions": {"fillColor": color}})))
    };
    let mut bench = Workbench::empty("bts");
    let report = bench
        .import("a.json", scenario(units(["#aab074"; 2])))
        .report;
    assert_eq!(bench.forces()["formations"]["corps"]["color"], "#aab074");
    assert_eq!(report.left_out, [""; 0]);

    let mut bench = Workbench::empty("bts");
    let report = bench
        .import("a.json", scenario(units(["#aab074", "#ff3333"])))
        .report;
    assert!(bench.forces()["formations"]["corps"]["color"].is_null());
    assert_eq!(report.left_out, ["fill colours of single symbols"]);
}

#[test]
fn every_key_that_holds_something_and_is_not_read_is_reported() {
    let unit = json!({
        "id": "a1", "name": "Foot", "sidc": "10031000121211000000", "locked": true, "_isOpen": true,
        "reinforcedStatus": "Reduced", "status": "Tired", "textAmplifiers": {"staffComments": ""},
        "properties": {"maxSpeed": {"value": 4, "uom": "km/h"}}, "equipment": [], "morale": 3,
        "state": [{"id": "s", "t": 0, "sidc": "10031040121211000000"}],
    });
    let report = Workbench::empty("bts")
        .import("a.json", scenario(json!([unit])))
        .report;
    let lost = "`morale`, changes over time, marks of reinforced and reduced units, \
                size marks below a section or above an army group, speeds, statuses";
    assert_eq!(report.left_out, [lost]);
}

#[test]
fn an_encrypted_scenario_is_refused_as_one() {
    let file = r#"{"type": "ORBAT-mapper-encrypted", "version": "1.0.0", "ciphertext": "AAAA"}"#;
    assert!(
        Workbench::empty("bts")
            .refusal("a.json", file)
            .contains("is encrypted")
    );
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_with_its_place() {
    let refusal = Workbench::empty("bts").refusal("a.json", scenario(json!([{"name": 7}])));
    assert!(
        refusal.contains("sides[0].subUnits[0].subUnits[0].name: invalid type"),
        "{refusal}"
    );
}
