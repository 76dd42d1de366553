//! The print-and-play set: its sizes on paper, its type, and what its sheets say.

use super::pdf::{Pdf, extent, is_near};
use super::words;
use crate::sandbox::{Sandbox, examples};

#[test]
fn every_bundled_scenario_prints_as_vectors_with_its_fonts_embedded() {
    let sandbox = Sandbox::new();
    for name in examples() {
        let pdf = Pdf::export(&sandbox, &format!("example:{name}"));
        let count = |key: &str| pdf.source.matches(key).count();
        assert!(count("/FontFile2") >= 3, "{name}");
        assert_eq!(count("/FontFile2"), count("/FontName"), "{name}");
        assert_eq!(count("/FontFile2"), count("/ToUnicode"), "{name}");
        assert_eq!(count("/BitsPerComponent"), 0, "{name} has a picture in it");
        let is_a4 = |&size: &_| is_near(size, [210.0, 297.0]) || is_near(size, [297.0, 210.0]);
        assert!(
            (10..=40).contains(&pdf.sizes().len()) && pdf.sizes().iter().all(is_a4),
            "{name}"
        );
    }
}

#[test]
fn hexes_and_counters_print_at_the_size_asked() {
    let sandbox = Sandbox::new();
    // On ground of one kind, no hex has a corner drawn in.
    let bare = "wadi --set map.legend.s=clear --set map.legend.h=clear";
    let pdf = Pdf::export(
        &sandbox,
        &format!("{bare} --hex-size 25 --counter-size 12.7 --paper letter"),
    );
    // The hexes are flat-topped: 25 mm from one to the next in a column of five, and √3 / 2 times
    // that from one to the next of the seven columns.
    let hexes = pdf
        .pages
        .last()
        .unwrap()
        .iter()
        .filter(|polygon| polygon.len() == 6)
        .map(|polygon| extent(polygon));
    let hexes: Vec<_> = hexes
        .filter(|(_, size)| size[1] > 24.0)
        .map(|(corner, _)| corner)
        .collect();
    assert_eq!(hexes.len(), 7 * 5);
    assert!(is_near(
        extent(&hexes).1,
        [6.0 * 25.0 * 3_f64.sqrt() / 2.0, 4.5 * 25.0]
    ));
    // A counter has clipped corners, and there are three units.
    assert_eq!(pdf.count(8, [12.7, 12.7]), 3);
    assert!(is_near(pdf.sizes()[0], [215.9, 279.4]));
}

#[test]
fn a_table_and_its_bases_print_at_one_scale() {
    let sandbox = Sandbox::new();
    for (option, mm) in [("", 10.0), ("--scale 4", 2.5)] {
        let pdf = Pdf::export(&sandbox, &format!("stoke-lane --one-page {option}"));
        // The table is 200 x 100 cm, with a margin of 1 cm, and its moor is 20 x 7 cm.
        assert!(is_near(
            *pdf.sizes().last().unwrap(),
            [200.0 * mm + 20.0, 100.0 * mm + 20.0]
        ));
        let is_moor = |shape: &Vec<_>| is_near(extent(shape).1, [20.0 * mm, 7.0 * mm]);
        assert!(pdf.pages.iter().flatten().any(is_moor));
        // Six bases of 18 x 4 cm, each filled and then outlined.
        assert_eq!(pdf.count(4, [18.0 * mm, 4.0 * mm]), 12);
    }
}

#[test]
fn a_base_too_wide_for_the_paper_comes_in_parts() {
    let arguments = "stoke-lane --what counters --set forces.units.bluecoats.width=40";
    assert_eq!(
        Pdf::export(&Sandbox::new(), arguments).count(4, [200.0, 40.0]),
        4
    );
}

#[test]
fn tiles_cover_the_map_and_overlap_by_a_centimetre() {
    let pdf = Pdf::export(
        &Sandbox::new(),
        "stoke-lane --what map --no-units --scale 4",
    );
    // 500 x 250 mm, on A4 that can show 190 x 267 mm: three equal sheets across.
    let step: f64 = (500.0 - 10.0) / 3.0;
    assert_eq!(pdf.pages.len(), 1 + 3);
    for (page, left) in pdf.pages[1..]
        .iter()
        .zip([10.0, 10.0 - step, 10.0 - 2.0 * step])
    {
        let table = page
            .iter()
            .map(|polygon| extent(polygon))
            .find(|shape| is_near(shape.1, [500.0, 250.0]));
        assert!(is_near(table.unwrap().0, [left, 15.0]), "{table:?}");
    }
    // The rings on the right of one sheet and on the left of the next are one point of the map.
    let rings = |page: &[Vec<[f64; 2]>]| -> Vec<f64> {
        let rings = page
            .iter()
            .map(|polygon| extent(polygon))
            .filter(|shape| (shape.1[0] - 2.45).abs() < 0.1);
        rings
            .map(|(corner, size)| (corner[0] + size[0] / 2.0).round())
            .collect()
    };
    assert_eq!(rings(&pdf.pages[1]), [(15.0 + step).round(); 3]);
    assert_eq!(rings(&pdf.pages[3]), [15.0; 3]);
}

#[test]
fn every_copy_of_a_card_is_printed_at_poker_size() {
    let sandbox = Sandbox::new();
    sandbox.run("new war --system twtud");
    for (paper, pages, backs) in [("a4", 5, 9), ("letter", 6, 8)] {
        // The usual 42 cards and the starter's 3: nine to a sheet of A4, and eight to Letter.
        // A full sheet of backs follows each. A card is filled and then outlined.
        let pdf = Pdf::export(&sandbox, &format!("war --what cards --paper {paper}"));
        assert_eq!(pdf.sizes().len(), 2 * pages);
        assert_eq!(pdf.count(4, [63.5, 88.9]), 2 * (45 + pages * backs));
    }
    let cards = words(&sandbox, "war --what cards");
    assert_eq!(
        cards
            .matches("Courage Men!|PLAY AFTER A MORALE TEST|")
            .count(),
        8
    );
}

#[test]
fn a_table_is_tiled_only_on_request() {
    let sandbox = Sandbox::new();
    let pages = |options: &str| {
        Pdf::export(&sandbox, &format!("example:waterloo {options}"))
            .sizes()
            .len()
    };
    let tiles = Pdf::export(&sandbox, "example:waterloo --what map")
        .sizes()
        .len();
    assert_eq!(pages("--tiles"), pages("") + tiles);
    assert_eq!(pages("--scale 50"), pages("--tiles"));
}

#[test]
fn a_formations_label_stands_for_its_name_on_counters_and_bases() {
    let sandbox = Sandbox::new();
    for (scenario, formation) in [("example:kasserine", "dak"), ("stoke-lane", "garrison")] {
        let setting = format!("--set forces.formations.{formation}.label=QX7");
        assert!(words(&sandbox, &format!("{scenario} --what counters {setting}")).contains("QX7"));
    }
}

#[test]
fn the_chart_has_every_unit_below_its_formation() {
    let chart = words(&Sandbox::new(), "stoke-lane --what forces");
    let names = [
        "The Oxford Army|",
        "Lifeguard of Horse|",
        "First Tertia|Sir Jacob Astley|",
        "Redcoats|",
    ];
    let places = names.map(|name| chart.find(name).expect(name));
    assert!(places.is_sorted(), "{chart}");
}

#[test]
fn the_same_export_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| Pdf::export(&sandbox, "wadi --turn 2 --seed 5").source);
    assert!(first == second);
}

#[test]
fn what_cannot_be_exported_is_refused_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (status, arguments, cause) in [
        (2, "wadi -o out.docx", "end its name with .pdf"),
        (2, "wadi -o out.png --what all", "needs a PDF"),
        (
            2,
            "wadi -o out.vmod --turn 2",
            "leave out --what and --turn",
        ),
        (2, "wadi -o out.csv --what map", "only the forces"),
        (2, "wadi -o out.png --time 16:00", "keeps no time of day"),
        (
            2,
            "example:waterloo -o out.png --time 4:00",
            "the battle starts at",
        ),
        (2, "example:waterloo -o out.png --time 4pm", "24-hour clock"),
        (
            2,
            "wadi -o out.pdf --hex-size NaN",
            "hex in mm must be from 5 to 150",
        ),
        (2, "wadi -o out.png --width 90000", "past the limit"),
        (
            2,
            "stoke-lane -o out.pdf --what map --scale 0.1",
            "past the limit of 2000",
        ),
        (
            2,
            "stoke-lane -o out.pdf --what map --scale 0.3 --one-page",
            "508 cm",
        ),
        (1, "wadi -o out.pdf --what cards", "has no cards"),
        (
            1,
            "wadi -o out.pdf --set forces.units.tanks.type=none",
            "1 error",
        ),
    ] {
        sandbox
            .exits(status, &format!("export {arguments}"))
            .says(cause);
        assert!(!sandbox.path(arguments.split(' ').nth(2).unwrap()).exists());
    }
}

#[test]
fn each_side_has_an_order_sheet_under_vlb() {
    let text = words(&Sandbox::new(), "example:waterloo --what rules");
    assert_eq!(text.matches("|Order sheet|Given at|To|Order|").count(), 2);
}

#[test]
fn a_side_with_nothing_to_keep_secret_has_no_page_of_its_own() {
    let arguments = "stoke-lane --what rules --set scenario.sides.royalist.briefing=Charge.";
    let text = words(&Sandbox::new(), arguments);
    assert_eq!(text.matches("Keep these pages").count(), 1);
}
