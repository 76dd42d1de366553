//! Renaming and deleting reach events, options and what tests say of them.

use sandtable_document::{Document, Edit};
use serde_json::json;
use tempfile::TempDir;

use crate::{COMPILER, contents, fixtures, open, path, text};

const HISTORY: &str = r#"
worth_to.royalist = { points = 5 }

[victory.levels.rout]
lead = 4

[events.deluge]
when = { any = [{ from_turn = 2 }, { unless = { unit_lost = "clubmen" } }] }
set = { "rules.types.cuirassiers.move" = 6, "map.features.moor.terrain" = "flood" }

[events.summons]
when = { after = "deluge", side = "royalist", holds = ["crossroads"] }
points = { royalist = 1 }
replacements = { unit = "greycoats", percent = 10 }
set.rules.terrain.hedge.penalty_cm.cuirassiers = 1 # dotted
set.rules.terrain.flood.reduction_percent = 70

[options.drought]
remove = ["scenario.events.deluge", "forces.units.greycoats", "forces.units.troop"]

[options.early]
set = { "scenario.events.summons.chance_percent" = 50, "forces.units.redcoats.type" = "cuirassiers" }
"#;

const TEST: &str = r#"[tests.a]
options = ["early"]
set.scenario.events.deluge.times = 2
expect.score.royalist = 5
expect.level = "rout"
"#;

/// Stoke Lane with a history, and beside it `mod`, an empty mod of it.
fn shelf() -> TempDir {
    let scratch = fixtures();
    let troop = "[units.troop]\nformation = \"garrison\"\ntype = \"cavalry\"\n\
                 arrives = { event = \"summons\", at = [190, 50] }\n";
    let park = "[regions.park]\narea = [[160, 0], [170, 0], [170, 9]]\n\
                closed_to = [\"royalist\"]\nuntil_event = \"deluge\"\n";
    for (file, more) in [
        ("stoke-lane/scenario.toml", HISTORY),
        ("stoke-lane/forces.toml", troop),
        ("stoke-lane/map.toml", park),
        (
            "stoke-lane/rules.toml",
            "[terrain.flood]\nkind = \"area\"\nreduction_percent = 90\n",
        ),
        ("stoke-lane/tests/a.toml", TEST),
        (
            "mod/scenario.toml",
            "format = 1\nextends = \"../stoke-lane\"\n",
        ),
    ] {
        let file = scratch.path().join(file);
        let old = std::fs::read_to_string(&file).unwrap_or_default();
        std::fs::create_dir_all(file.parent().expect("a scratch file")).expect("a scratch file");
        std::fs::write(file, format!("{old}\n{more}")).expect("a scratch file");
    }
    scratch
}

/// It has no errors under any option, and the editor's view is the compiler's.
#[track_caller]
fn assert_sound(document: &Document) {
    let compilation = COMPILER.check(&document.snapshot(), &[]);
    let errors = compilation
        .diagnostics()
        .iter()
        .filter(|found| found.is_error());
    assert_eq!(Vec::from_iter(errors.map(ToString::to_string)), [""; 0]);
    for (stem, file) in compilation.merged().as_object().expect("files by stem") {
        assert_eq!(document.merged()[stem], *file, "{stem}");
    }
}

const ENTRIES: [&str; 11] = [
    "forces.units.clubmen",
    "forces.units.greycoats",
    "forces.units.redcoats",
    "rules.types.cuirassiers",
    "rules.terrain.flood",
    "map.features.moor",
    "scenario.events.deluge",
    "scenario.events.summons",
    "scenario.options.early",
    "scenario.victory.levels.rout",
    "scenario.sides.royalist",
];

#[test]
fn a_rename_is_a_careful_text_replace_and_can_be_undone() {
    let scratch = shelf();
    for entry in ENTRIES.map(path) {
        let mut document = open(&scratch, "stoke-lane");
        let (before, old) = (contents(&document), entry.name().unwrap());
        let new = format!("{old}-2");
        document
            .apply("Rename", [Edit::Rename(entry.clone(), new.clone())])
            .unwrap();
        for file in ["scenario.toml", "forces.toml", "map.toml", "tests/a.toml"] {
            let was = str::from_utf8(before.get(file).unwrap()).unwrap();
            assert_eq!(text(&document, file), was.replace(old, &new), "{entry}");
        }
        assert_sound(&document);
        document.undo();
        assert_eq!(contents(&document), before);
    }
}

#[test]
fn a_rename_in_a_mod_comes_to_the_same_and_loses_nothing() {
    let scratch = shelf();
    for entry in ENTRIES.map(path) {
        let [mut base, mut document] = ["stoke-lane", "mod"].map(|name| open(&scratch, name));
        let before = document.merged().clone();
        for one in [&mut base, &mut document] {
            one.apply("Rename", [Edit::Rename(entry.clone(), "renamed".into())])
                .unwrap();
        }
        for stem in ["scenario", "forces", "map"] {
            assert_eq!(document.merged()[stem], base.merged()[stem], "{entry}");
        }
        assert_sound(&document);
        document.undo();
        assert_eq!(*document.merged(), before);
    }
}

#[test]
fn deleting_clears_an_effect_and_takes_whole_what_loses_a_clause() {
    let scratch = shelf();
    for name in ["stoke-lane", "mod"] {
        let after = |entry: &str| {
            let mut document = open(&scratch, name);
            let before = document.merged().clone();
            document
                .apply("Delete", document.deleting(&[path(entry)]))
                .unwrap();
            assert_sound(&document);
            let after = document.merged().clone();
            document.undo();
            assert_eq!(*document.merged(), before);
            after
        };
        let merged = after("forces.units.clubmen");
        let deluge = &merged["scenario"]["events"]["deluge"];
        assert_eq!(deluge["when"], json!({ "any": [{ "from_turn": 2 }] }));

        let merged = after("forces.units.greycoats");
        assert!(
            merged["scenario"]["events"]["summons"]
                .get("replacements")
                .is_none()
        );
        let removed = &merged["scenario"]["options"]["drought"]["remove"];
        assert_eq!(
            *removed,
            json!(["scenario.events.deluge", "forces.units.troop"])
        );

        let events = after("rules.terrain.flood")["scenario"]["events"].take();
        assert_eq!(
            events["deluge"]["set"],
            json!({ "rules.types.cuirassiers.move": 6 })
        );
        assert_eq!(
            events["summons"]["set"]["rules"]["terrain"]
                .as_object()
                .unwrap()
                .len(),
            1
        );

        let merged = after("scenario.objectives.crossroads");
        assert!(merged["scenario"]["events"].get("summons").is_none());
        assert!(merged["forces"]["units"]["troop"].get("arrives").is_none());
        let early = &merged["scenario"]["options"]["early"]["set"];
        assert_eq!(
            *early,
            json!({ "forces.units.redcoats.type": "cuirassiers" })
        );

        let merged = after("scenario.events.deluge");
        assert!(merged["scenario"]["events"].get("summons").is_none());
        assert!(
            merged["map"]["regions"]["park"]
                .get("until_event")
                .is_none()
        );
    }
}

#[test]
fn deleting_says_what_goes_too_and_reaches_the_tests() {
    let mut document = open(&shelf(), "stoke-lane");
    let deluge = [path("scenario.events.deluge")];
    assert_eq!(
        document.dependents(&deluge),
        [path("scenario.events.summons")]
    );
    let all = [
        "scenario.events.deluge",
        "scenario.options.early",
        "scenario.victory.levels.rout",
    ];
    document
        .apply("Delete", document.deleting(&all.map(path)))
        .unwrap();
    let test = &document.merged()["tests/a"]["tests"]["a"];
    assert_eq!(test["options"], json!([]));
    assert_eq!(test["expect"], json!({ "score": { "royalist": 5 } }));
    assert!(
        test.get("set").is_none_or(|set| *set == json!({})),
        "{test}"
    );
}

#[test]
fn a_mods_view_follows_what_a_removal_takes_and_a_restore_gives_back() {
    let scratch = shelf();
    let mut document = open(&scratch, "mod");
    let (before, clubmen) = (document.merged().clone(), path("forces.units.clubmen"));
    document
        .apply("Delete", [Edit::Remove(clubmen.clone())])
        .unwrap();
    assert_eq!(document.merged()["scenario"]["events"], json!({}));
    assert_sound(&document);

    // Other edits do not list what has gone by itself, and a new arrival owes nothing to the old.
    let arrives = path("forces.units.troop.arrives");
    let edits = [
        Edit::set(path("scenario.turns"), 9),
        Edit::set(path("map.entries.road.at"), json!([190, 60])),
        Edit::set(arrives.clone(), json!({ "turn": 2, "entry": "road" })),
    ];
    document.apply("Change", edits).unwrap();
    assert_eq!(
        document.get(&arrives),
        Some(&json!({ "turn": 2, "entry": "road" }))
    );
    assert!(!text(&document, "scenario.toml").contains("scenario.events"));
    assert_sound(&document);

    document.undo();
    document.apply("Restore", [Edit::Reset(clubmen)]).unwrap();
    assert_eq!(*document.merged(), before);
}
