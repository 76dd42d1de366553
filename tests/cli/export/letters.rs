//! Names in other scripts, and the makers that a sheet names.

use super::pdf::Pdf;
use super::words;
use crate::sandbox::{Ran, Sandbox};

#[test]
fn letters_that_no_font_has_are_reported() {
    let sandbox = Sandbox::new();
    // Unicode has given this code to no letter.
    sandbox.replace("stoke-lane/forces.toml", "Bluecoats", "Blue\u{50001}");
    for file in ["out.pdf", "out.svg", "out.png --width 100"] {
        let ran = sandbox.run(&format!("export stoke-lane --what forces -o {file}"));
        ran.says("warning").says("U+50001").says("\"Blue□\"");
    }
}

#[test]
fn what_the_embedded_faces_have_needs_no_font_of_the_machine_s() {
    let sandbox = Sandbox::new();
    sandbox.replace("stoke-lane/forces.toml", "Bluecoats", "גדוד 188");
    sandbox.replace("stoke-lane/forces.toml", "First Tertia", "الكتيبة Ёж");
    sandbox.write(
        "fonts.conf",
        "<fontconfig><dir>/no/fonts</dir></fontconfig>",
    );
    for file in ["out.pdf", "out.svg"] {
        let line = format!("export stoke-lane --what forces -o {file}");
        assert!(!sandbox.run(&line).stderr.contains("warning"));
        let here = sandbox.bytes(file);
        let mut bare = sandbox.command(&line);
        Ran::of(0, bare.env("FONTCONFIG_FILE", sandbox.path("fonts.conf")));
        assert!(here == sandbox.bytes(file), "{file}");
    }
}

#[test]
fn a_mod_is_credited_apart_from_its_base() {
    let sandbox = Sandbox::with("tests/fixtures/export");
    let credit = "authors = ['The Alder Club']\nversion = '2'\nturns = 4";
    sandbox.replace("heath/scenario.toml", "turns = 4", credit);
    sandbox.write(
        "wet/scenario.toml",
        "format = 1\ntitle = 'Wet'\nextends = '../heath'",
    );
    sandbox.write(
        "wetter/scenario.toml",
        "format = 1\nauthors = ['Ann']\nextends = '../wet'",
    );
    sandbox.run("build wetter -o wetter.sandtable");
    let base = "Alder Heath (version 2), by The Alder Club.";
    let of_wet = format!("Blue  ·  Ann|A mod of Wet; itself a mod of {base}|");
    for (scenario, opening, author) in [
        (
            "heath",
            "The Alder Club  ·  Version 2|".to_owned(),
            Some("The Alder Club"),
        ),
        ("wet", format!("First side: Blue|A mod of {base}|"), None),
        ("wetter", of_wet.clone(), Some("Ann")),
        ("wetter.sandtable", of_wet, Some("Ann")),
    ] {
        let sheet = words(&sandbox, &format!("{scenario} --what rules"));
        assert!(sheet.contains(&opening.replace("  ", " ")), "{sheet}");
        let pdf = Pdf::export(&sandbox, &format!("{scenario} --what rules")).source;
        let named = pdf
            .split_once("/Author")
            .and_then(|(_, rest)| rest.split(['(', ')']).nth(1));
        assert_eq!(named, author, "{scenario}");
    }
}
