//! A module for VASSAL, read as VASSAL reads it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;

use crate::sandbox::Sandbox;

/// The build file of a module, in which every picture that it names is checked to be.
fn build_file(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("export {arguments} -o out.vmod"));
    let mut zip = ZipArchive::new(Cursor::new(sandbox.bytes("out.vmod"))).expect("a zip");
    let mut read = |name: &str| {
        let mut bytes = Vec::new();
        zip.by_name(name)
            .expect(name)
            .read_to_end(&mut bytes)
            .expect(name);
        bytes
    };
    Document::parse(&String::from_utf8_lossy(&read("moduledata"))).expect("XML");
    let text = String::from_utf8(read("buildFile.xml")).expect("UTF-8");
    for image in text
        .split(['"', ';', '\\'])
        .filter(|word| word.ends_with(".png"))
    {
        assert!(read(&format!("images/{image}")).starts_with(b"\x89PNG"));
    }
    text
}

fn all<'d>(above: Node<'d, 'd>, class: &str) -> Vec<Node<'d, 'd>> {
    let is_of_class = |node: &Node| node.tag_name().name().rsplit('.').next() == Some(class);
    above.descendants().filter(is_of_class).collect()
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name)
        .and_then(|text| text.parse().ok())
        .expect(name)
}

/// The items of a sequence. A backslash before a delimiter is dropped, and so are quotes round an item.
fn items(sequence: &str, delimiter: char) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for part in sequence.split(delimiter) {
        match items.last_mut() {
            Some(last) if last.ends_with('\\') => {
                *last = format!("{}{delimiter}{part}", &last[..last.len() - 1])
            }
            _ => items.push(part.to_owned()),
        }
    }
    let bare = |item: &String| {
        item.strip_prefix('\'')
            .and_then(|rest| rest.strip_suffix('\''))
            .unwrap_or(item)
            .to_owned()
    };
    items.iter().map(bare).collect()
}

/// The type and the state of each trait of a piece, from the outside in.
fn traits(slot: Node) -> Vec<(Vec<String>, String)> {
    let parts = items(slot.text().expect("a piece"), '/');
    let (mut kind, mut state, mut all) = (parts[2].clone(), parts[3].clone(), Vec::new());
    while let ([outer, inner], [own, rest]) = (&items(&kind, '\t')[..], &items(&state, '\t')[..]) {
        all.push((items(outer, ';'), own.clone()));
        (kind, state) = (inner.clone(), rest.clone());
    }
    all.push((items(&kind, ';'), state));
    all
}

/// What VASSAL's hex grid calls a pixel, where rows count down the page.
fn hex_name(grid: Node, [x, y]: [f64; 2]) -> String {
    let numbering = all(grid, "HexGridNumbering")[0];
    let [x, y] = if grid.attribute("sideways") == Some("true") {
        [y, x]
    } else {
        [x, y]
    };
    let file = (x - number(grid, "x0")) / number(grid, "dx");
    let is_odd = file.round() % 2.0 != 0.0;
    let along = (y - number(grid, "y0")) / number(grid, "dy") - if is_odd { 0.5 } else { 0.0 };
    assert!(
        (file - file.round()).abs() < 0.03 && (along - along.round()).abs() < 0.03,
        "off the middle of its hex"
    );
    let stagger = f64::from(is_odd && numbering.attribute("stagger") == Some("true"));
    let part = |raw: f64, axis: &str| {
        let value = (raw + number(numbering, &format!("{axis}Off"))) as u8;
        match numbering.attribute(&*format!("{axis}Type")) {
            Some("A") => char::from(b'A' + value).to_string(),
            _ => format!(
                "{value:0digits$}",
                digits = number(numbering, &format!("{axis}Leading")) as usize + 1
            ),
        }
    };
    let mut parts = [part(file.round(), "h"), part(along.round() + stagger, "v")];
    parts.rotate_left(usize::from(numbering.attribute("first") == Some("V")));
    parts.join(numbering.attribute("sep").expect("a separator"))
}

/// The pixel of each piece that starts in a window.
fn starts(window: Node) -> BTreeMap<String, [f64; 2]> {
    let slots = all(window, "PieceSlot").into_iter();
    let place = |slot: Node| ["x", "y"].map(|name| number(slot.parent().expect("a stack"), name));
    slots
        .map(|slot| {
            (
                slot.attribute("entryName").expect("a name").to_owned(),
                place(slot),
            )
        })
        .collect()
}

/// A BTS scenario called `small`, with these units in the formations `a` and `b`, and no map yet.
fn small_battle(units: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let formations = "formations = { a.side = 'a', b.side = 'b' }";
    sandbox.write("small/forces.toml", format!("{formations}\n{units}"));
    sandbox.write(
        "small/scenario.toml",
        "format = 1\nsystem = 'bts'\nturns = 1\n[sides.a]\n[sides.b]",
    );
    sandbox
}

#[test]
fn a_counter_starts_in_the_hex_with_its_printed_number() {
    let sandbox = small_battle(
        "units.one = { name = 'One', formation = 'a', type = 'armor', at = [1, 2] }
units.two = { name = 'Two', formation = 'b', type = 'armor', at = [2, 1] }",
    );
    for (layout, numbering, expected) in [
        ("odd-q", "style = 'plain'", ["1,2", "2,1"]),
        (
            "even-q",
            "style = 'column-row', stagger_offset = 1",
            ["0203", "0303"],
        ),
        ("odd-r", "style = 'letters'", ["B3", "C2"]),
        (
            "even-r",
            "style = 'row-column', first_row = 7",
            ["0902", "0803"],
        ),
    ] {
        sandbox.write("small/map.toml", format!("layout = '{layout}'\nnumbering = {{ {numbering} }}\nlegend = {{ '.' = 'clear' }}\nrows = ['. . .', '. . .', '. . .']"));
        let text = build_file(&sandbox, "small");
        let module = Document::parse(&text).unwrap();
        let grid = all(module.root(), "HexGrid")[0];
        let names = Vec::from_iter(
            starts(all(module.root(), "Map")[0])
                .into_values()
                .map(|at| hex_name(grid, at)),
        );
        assert_eq!(names, expected, "{layout}");
    }
}

#[test]
fn a_stack_that_starts_dug_in_stands_on_one_marker() {
    let sandbox = small_battle(
        "units.one = { name = 'One', formation = 'a', type = 'infantry', at = [0, 0] }
units.two = { name = 'Two', formation = 'a', type = 'infantry', at = [0, 0] }
units.three = { name = 'Three', formation = 'b', type = 'armor', at = [2, 0] }",
    );
    sandbox.write(
        "small/map.toml",
        "legend = { '.' = 'clear' }\nrows = ['. . .']",
    );
    sandbox.write(
        "small/rules.toml",
        "entrenchment = { levels = 3, at_start.a = 2 }",
    );
    let text = build_file(&sandbox, "small");
    let module = Document::parse(&text).unwrap();
    let stacks = all(module.root(), "SetupStack").into_iter().map(|stack| {
        let slots = all(stack, "PieceSlot").into_iter();
        Vec::from_iter(slots.filter_map(|slot| slot.attribute("entryName")))
    });
    assert_eq!(
        Vec::from_iter(stacks),
        [vec!["E2 Dug in"], vec!["One", "Two"], vec!["Three"]]
    );
}

#[test]
fn a_base_has_its_place_facing_and_losses_and_its_name_stays_text() {
    let sandbox = Sandbox::new();
    let name = r"'a;b/c,d:<html>\";
    sandbox.replace(
        "stoke-lane/forces.toml",
        "\"Bluecoats\"",
        &format!("{name:?}"),
    );
    let late = "--set forces.units.late={formation='garrison',type='cavalry',name='Late',arrives={turn=2,at=[100,95]}}";
    let text = build_file(
        &sandbox,
        &format!("stoke-lane --set forces.units.bluecoats.facing=170 {late}"),
    );
    let module = Document::parse(&text).unwrap();
    let [map, _, arrivals] = all(module.root(), "Map")[..] else {
        panic!("a map, tracks and a chart")
    };
    assert!(starts(arrivals).into_keys().eq(["Late"]));

    let shown = "'a;b/c,d:<\u{2060}html>\\\u{2060}";
    let (grid, [x, y]) = (all(map, "SquareGrid")[0], starts(map)[shown]);
    let cm =
        |pixel: f64, origin, step| ((pixel - number(grid, origin)) / number(grid, step)).round();
    assert_eq!([cm(x, "x0", "dx"), cm(y, "y0", "dy")], [15.0, 10.0]);
    let slot = all(map, "PieceSlot")
        .into_iter()
        .find(|slot| slot.attribute("entryName") == Some(shown));
    let traits = traits(slot.unwrap());
    let of = |kind: &str| traits.iter().find(|(own, _)| own[0] == kind).unwrap();
    assert_eq!(of("piece").0[4], shown);
    assert_eq!(of("rotate").1, "-170");
    // Quality 3 breaks at the fifth loss of 10%.
    assert_eq!((&*of("PROP").0[2], &*of("PROP").1), ("true,0,5,false", "5"));
}

#[test]
fn the_ruler_on_a_table_has_the_scale_of_the_map() {
    let sandbox = Sandbox::new();
    sandbox.run("new field --system vlb");
    for (width, units) in [(3_200, 1.0), (7_000, 10.0)] {
        let text = build_file(&sandbox, &format!("field --set map.size=[{width},3000]"));
        let module = Document::parse(&text).unwrap();
        let [grid, ruler] = ["SquareGrid", "LOS_Thread"].map(|class| all(module.root(), class)[0]);
        let whole = ruler.attribute("scale").unwrap().parse::<u32>().unwrap();
        assert!(
            (f64::from(whole) - number(grid, "dx") * units).abs() < 1e-9,
            "{width}"
        );
    }
}

#[test]
fn an_armys_chit_starts_face_down_and_has_a_track_to_lie_on() {
    let text = build_file(&Sandbox::new(), "example:tannenberg");
    let module = Document::parse(&text).unwrap();
    let is_chit = |slot: &Node| slot.attribute("entryName") == Some("⚔ German 8th Army");
    let traits = traits(
        all(module.root(), "PieceSlot")
            .into_iter()
            .find(is_chit)
            .unwrap(),
    );
    assert!(
        traits
            .iter()
            .any(|(kind, state)| kind[0] == "obs" && state == "Germany;")
    );
    assert!(
        all(module.root(), "Map")
            .iter()
            .any(|map| map.attribute("mapName") == Some("Tracks"))
    );
}

#[test]
fn the_fate_deck_has_every_copy_and_each_side_a_hand() {
    let sandbox = Sandbox::new();
    sandbox.run("new war --system twtud");
    let text = build_file(&sandbox, "war");
    let module = Document::parse(&text).unwrap();
    let piles = all(module.root(), "DrawPile")
        .into_iter()
        .map(|pile| all(pile, "CardSlot").len());
    // The usual 42 cards and the starter's 3.
    assert!(piles.eq([45, 0]));
    assert_eq!(
        all(module.root(), "DrawPile")[0].attribute("allowSelect"),
        Some("false")
    );
    let sides = Vec::from_iter(all(module.root(), "entry").iter().map(|entry| entry.text()));
    for class in ["PlayerHand", "PrivateMap"] {
        let windows = all(module.root(), class);
        assert!(
            windows
                .iter()
                .map(|window| window.attribute("side"))
                .eq(sides.iter().copied())
        );
        assert!(
            windows
                .iter()
                .all(|window| window.attribute("visible") == Some("false"))
        );
    }
    assert!(sides.len() == 2 && !all(module.root(), "Region").is_empty());
}
