//! One run finds every independent mistake, once, and leaves the editor the rest.

use crate::scratch::{compile, edited, places, stoke_lane};

#[test]
fn mistakes_of_every_phase_come_in_one_run() {
    let mut files = stoke_lane();
    for (file, old, new) in [
        ("forces.toml", "\"first-tertia\"", "\"first-tercio\""),
        (
            "forces.toml",
            "type = \"irregular\"",
            "tpye = \"irregular\"",
        ),
        ("forces.toml", "[185, 90]", "[285, 90]"),
        ("orders.toml", "turn = 1", "turn = 1,5"),
        ("rules.toml", "move = 24", "move = nan"),
        ("scenario.toml", "#b22222", "crimson"),
    ] {
        files = edited(files, file, old, new);
    }
    let expected = [
        "unknown-reference forces.toml:16",
        "unknown-key forces.toml:23",
        "off-board forces.toml:49",
        "decimal-comma orders.toml:4",
        "not-finite rules.toml:12",
        "malformed-value scenario.toml:9",
    ];
    assert_eq!(places(&compile(&files)), expected);
}

#[test]
fn separate_syntax_errors_in_one_file_are_all_reported() {
    let files = edited(stoke_lane(), "rules.toml", "move = 12", "move = 12 cm");
    let files = edited(files, "rules.toml", "= 50", "= 50%");
    let expected = [
        "number-with-unit rules.toml:6",
        "number-with-unit rules.toml:23",
    ];
    assert_eq!(places(&compile(&files)), expected);
}

#[test]
fn unclosed_triple_quotes_are_placed_where_they_open() {
    for quotes in ["\"\"\"", "'''"] {
        let files = edited(
            stoke_lane(),
            "rules.toml",
            "move = 12",
            &format!("name = {quotes}Foot"),
        );
        assert_eq!(
            places(&compile(&files)),
            ["syntax rules.toml:6"],
            "{quotes}"
        );
    }
}

#[test]
fn one_slip_gives_one_message() {
    for (file, old, new) in [
        ("forces.toml", "[15, 10]", "[15, 10"),
        ("forces.toml", "\"Bluecoats\"", "\"Bluecoats"),
        ("forces.toml", "\"Bluecoats\"", "\"\"\"Bluecoats"),
        ("forces.toml", "[units.clubmen]", "[units.clubmen"),
        ("forces.toml", "[units.clubmen]", "[units.bluecoats]"),
        ("forces.toml", "[units.clubmen]", "[unit.clubmen]"),
        ("forces.toml", "[units.clubmen]", "[clubmen]"),
        ("forces.toml", "[units.clubmen]\n", ""),
        ("orders.toml", "[[orders]]", "[orders]"),
        (
            "forces.toml",
            "[formations.garrison]",
            "[formation.garrison]",
        ),
        ("forces.toml", "side = \"royalist\"", "side = 1"),
        ("forces.toml", "Astley\" }", "Astley\""),
        ("map.toml", "\"table\"", "\"Table\""),
        ("map.toml", "[200, 100]", "[200]"),
        ("map.toml", "line =", "lines ="),
        (
            "map.toml",
            "[[0, 15], [90, 15]]",
            "[\n  [0, 15]\n  [90, 15],\n]",
        ),
        ("rules.toml", "\"linear\"", "\"linaer\""),
        ("rules.toml", "like =", "lik ="),
        ("scenario.toml", "system =", "sytem ="),
        ("scenario.toml", "\"ecw\"", "“ecw”"),
        ("scenario.toml", "[sides.royalist]", "[side.royalist]"),
        ("scenario.toml", "turns = 3", "turns = 0"),
    ] {
        let compilation = compile(&edited(stoke_lane(), file, old, new));
        let found = places(&compilation);
        assert!(
            found.len() == 1 && found[0].contains(file),
            "{new:?} gave {found:?}"
        );
    }
}

#[test]
fn an_order_that_is_left_out_does_not_shift_the_blame_for_the_next() {
    let files = edited(
        stoke_lane(),
        "orders.toml",
        "unit = \"bluecoats\"",
        "unit = 7",
    );
    let files = edited(files, "orders.toml", "\"clubmen\"", "\"clubman\"");
    let expected = [
        "wrong-type orders.toml:5",
        "unknown-reference orders.toml:10",
    ];
    assert_eq!(places(&compile(&files)), expected);
}

#[test]
fn a_missing_file_is_one_mistake() {
    for file in ["map.toml", "forces.toml"] {
        let mut files = stoke_lane();
        files.remove("orders.toml");
        files.remove(file);
        assert_eq!(places(&compile(&files)), [format!("missing-file {file}:0")]);
    }
}

#[test]
fn the_editor_still_gets_the_units_when_another_file_is_broken() {
    for (file, old, new) in [
        ("map.toml", "[features.moor]", "[features.moor"),
        ("scenario.toml", "\"Stoke Lane\"", "Stoke Lane"),
        ("rules.toml", "move = 15", "move = \"fast\""),
    ] {
        let compilation = compile(&edited(stoke_lane(), file, old, new));
        assert!(compilation.playable().is_none() && compilation.package().is_none());
        let scenario = compilation.scenario().expect(new);
        assert!(!scenario.is_playable());
        assert_eq!(scenario.world().units.len(), 6, "{new}");
    }
}
