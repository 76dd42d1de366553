//! Hexes that are named by their printed numbers.

use sandtable_compiler::tooling::FileSchema;
use sandtable_compiler::{Compilation, Compiler, Files, Folder, Override};
use sandtable_model::SystemInfo;
use serde_json::{Value, json};

use crate::scratch::{Shelf, clean, contract_folder, edited, mod_of, places, text_of};

const ORDER: &str = "[[orders]]\nturn = 1\nunit = 'tanks'\nmove = [[2, 2]]\n";

/// The wadi, of 7 x 5 hexes from 0101, with every hex as a column and a row.
fn by_pairs() -> Files {
    let files = Files::copy_of(&Folder::new(contract_folder("wadi"))).expect("the fixture");
    let more = "[numbering]\nstyle = 'column-row'\n[hexes]\n'6,4' = 'hills'\n\
                [entries.west]\nat = [0, 1]\n[regions.camp]\nhexes = [[6, 0], [6, 1]]\n";
    let map = text_of(&files, "map.toml") + more;
    files.with("map.toml", map).with("orders.toml", ORDER)
}

fn by_numbers() -> Files {
    [
        ("map.toml", "'6,4'", "0705"),
        ("map.toml", "[[3, 1], [4, 1]]", "['0402', '05 02']"),
        ("map.toml", "[[0, 2], [1, 2],", "['01.03', 203,"),
        ("map.toml", "[3, 3]", "'0404'"),
        ("map.toml", "[0, 1]", "'0102'"),
        ("map.toml", "[6, 1]", "'0702'"),
        ("forces.toml", "[1, 2]", "'0203'"),
        ("scenario.toml", "[5, 2]", "603"),
        ("orders.toml", "[2, 2]", "'0303'"),
    ]
    .into_iter()
    .fold(by_pairs(), |files, (file, old, new)| {
        edited(files, file, old, new)
    })
}

fn compile(files: &Files, settings: &[&str]) -> Compilation {
    let parse = |text: &&str| text.parse::<Override>().expect("a setting");
    let examples = [("wadi", by_numbers())].into_iter().collect();
    Compiler::new(examples).compile(files, &Vec::from_iter(settings.iter().map(parse)))
}

fn at(compilation: &Compilation, unit: &str) -> Value {
    compilation.merged()["forces"]["units"][unit]["at"].clone()
}

#[test]
fn numbers_come_to_the_same_package_as_pairs() {
    let merged = |files| {
        clean(compile(&files, &[]))
            .package()
            .expect("a package")
            .merged
    };
    assert_eq!(merged(by_numbers()), merged(by_pairs()));
}

#[test]
fn a_setting_needs_no_quotes() {
    for typed in ["0305", "305", "03.05", "3.05", "03 05", "'0305'"] {
        let set = compile(&by_pairs(), &[&format!("forces.units.tanks.at={typed}")]);
        assert_eq!(at(&clean(set), "tanks"), json!([2, 4]), "{typed}");
    }
    let road = compile(
        &by_pairs(),
        &["map.features.track.path=[0101, [0, 1], 01 03, 104]"],
    );
    let road = &clean(road).merged()["map"]["features"]["track"]["path"].clone();
    assert_eq!(*road, json!([[0, 0], [0, 1], [0, 2], [0, 3]]));
    let tens = ["map.numbering.first_row=8", "forces.units.tanks.at=3.10"];
    assert_eq!(at(&compile(&by_pairs(), &tens), "tanks"), json!([2, 2]));
    let letters = ["map.numbering.style=letters", "forces.units.tanks.at=c5"];
    assert_eq!(at(&compile(&by_pairs(), &letters), "tanks"), json!([2, 4]));
}

#[test]
fn a_mod_that_numbers_the_map_anew_moves_nothing_of_its_base() {
    let rows = format!("rows = {:?}", vec![". ".repeat(120); 5]);
    let changes = [
        ("numbering = { first_column = 2, first_row = 2 }", "0406"),
        ("numbering.style = 'letters'", "C5"),
        (&rows, "003005"),
    ];
    for (map, number) in changes {
        let files = mod_of("example:wadi", "")
            .with("map.toml", map)
            .with("forces.toml", format!("units.hussars.at = '{number}'"));
        let compilation = clean(compile(&files, &[]));
        assert_eq!(at(&compilation, "tanks"), json!([1, 2]), "{number}");
        assert_eq!(at(&compilation, "hussars"), json!([2, 4]), "{number}");
    }
}

#[test]
fn a_mod_names_an_inherited_hex_in_either_way() {
    let hexes = |files: Files| clean(compile(&files, &[])).merged()["map"]["hexes"].clone();
    let changed = mod_of("example:wadi", "").with("map.toml", "hexes.'6,4' = 'sand'");
    assert_eq!(hexes(changed), json!({"6,4": "sand"}));
    assert_eq!(
        hexes(mod_of("example:wadi", "remove = ['map.hexes.0705']")),
        json!({})
    );
}

#[test]
fn one_mistake_gives_one_message_at_its_place() {
    let cases = [
        (
            "forces.toml",
            "'0203'",
            "'0903'",
            "bad-hex-number",
            "hexes run from 0101 at the top left to 0705",
        ),
        (
            "forces.toml",
            "'0203'",
            "'2,3'",
            "bad-hex-number",
            "write [2, 3] to count from 0",
        ),
        (
            "forces.toml",
            "'0203'",
            "2.3",
            "bad-hex-number",
            "as \"0203\"",
        ),
        ("forces.toml", "'0203'", "0203", "syntax", "write \"0203\""),
        (
            "scenario.toml",
            "603",
            "'F3'",
            "bad-hex-number",
            "hexes run from",
        ),
        (
            "orders.toml",
            "'0303'",
            "9903",
            "bad-hex-number",
            "hexes run from",
        ),
        (
            "map.toml",
            "203,",
            "'0209',",
            "bad-hex-number",
            "hexes run from",
        ),
        (
            "map.toml",
            "'05 02'",
            "'0602'",
            "hexes-apart",
            "0402 touches ",
        ),
        (
            "map.toml",
            "0705 =",
            "0805 =",
            "bad-hex-key",
            "hexes run from",
        ),
        (
            "map.toml",
            "0705 =",
            "0705 = 'sand'\n'6,4' =",
            "bad-hex-key",
            "keep one",
        ),
        (
            "map.toml",
            "0705 = 'hills'",
            "0705 = 'hill'",
            "unknown-reference",
            "hills",
        ),
        (
            "map.toml",
            "'column-row'",
            "'colum-row'",
            "unknown-value",
            "column-row",
        ),
        (
            "map.toml",
            "[numbering]",
            "[numberng]",
            "unknown-key",
            "numbering",
        ),
    ];
    for (file, old, new, code, help) in cases {
        let text = text_of(&by_numbers(), file);
        let line = 1 + text.lines().position(|line| line.contains(old)).unwrap();
        let compilation = compile(&edited(by_numbers(), file, old, new), &[]);
        assert_eq!(
            places(&compilation),
            [format!("{code} {file}:{line}")],
            "{new}"
        );
        let given = compilation.diagnostics()[0]
            .help
            .clone()
            .unwrap_or_default();
        assert!(given.contains(help), "{given}");
    }
}

#[test]
fn a_number_that_two_hexes_have_is_refused() {
    let settings = [
        "map.numbering={ style = 'letters', first_column = 0 }",
        "forces.units.tanks.at=A2",
    ];
    let compilation = compile(&by_pairs(), &settings);
    let [found] = compilation.diagnostics() else {
        panic!("{:?}", compilation.diagnostics());
    };
    assert!(
        found
            .message
            .starts_with("`A2` is the number of more than one hex")
    );
}

#[test]
fn a_recheck_reads_unchanged_files_by_the_new_numbering() {
    let compiler = Compiler::default();
    assert_eq!(
        at(&compiler.compile(&by_numbers(), &[]), "tanks"),
        json!([1, 2])
    );
    let files = edited(
        by_numbers(),
        "map.toml",
        "[numbering]",
        "[numbering]\nfirst_row = 0",
    );
    assert_eq!(at(&compiler.compile(&files, &[]), "tanks"), json!([1, 3]));
}

#[test]
fn a_mod_of_a_package_takes_its_numbers() {
    let shelf = Shelf::new();
    let contents = compile(&by_numbers(), &[]).package().expect("a package");
    contents
        .write(shelf.path("wadi.sandtable"))
        .expect("a scratch file");
    let files = mod_of("../wadi.sandtable", "").with("forces.toml", "units.hussars.at = '0305'");
    let compilation = clean(shelf.put("mod", &files).compile("mod"));
    assert_eq!(at(&compilation, "tanks"), json!([1, 2]));
    assert_eq!(at(&compilation, "hussars"), json!([2, 4]));
}

#[test]
fn the_published_schemas_take_both_spellings() {
    let system = SystemInfo::named("bts").unwrap();
    for stem in ["scenario", "map", "forces", "orders"] {
        let schema = FileSchema::new(system.file_schema(stem).unwrap()).unwrap();
        for files in [by_pairs(), by_numbers()] {
            let checked = schema.check(&files, &format!("{stem}.toml"));
            assert!(checked.value().is_some(), "{:?}", checked.diagnostics());
        }
    }
}

#[test]
fn an_option_keeps_its_hexes_unless_it_numbers_the_map_itself() {
    let options = "[options.east]\nset.map.places.well.at = '0504'\n\
                   [options.lettered]\n\
                   set = { 'map.numbering.style' = 'letters', 'map.places.well.at' = 'E4' }\n";
    let heading = text_of(&by_numbers(), "scenario.toml") + options;
    let compilation = compile(&by_numbers().with("scenario.toml", heading), &[]);
    let options = &compilation.merged()["scenario"]["options"];
    assert_eq!(
        options["east"]["set"]["map"]["places"]["well"]["at"],
        json!([4, 3])
    );
    assert_eq!(options["lettered"]["set"]["map.places.well.at"], "E4");
}
