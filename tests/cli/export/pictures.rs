//! The map as a picture, and the forces as a sheet.

use super::{lettering, words};
use crate::sandbox::Sandbox;

#[test]
fn a_turn_moves_the_units_as_the_preview_does() {
    let sandbox = Sandbox::new();
    let place = |option: &str, name: &str| {
        let lines = lettering(&sandbox, &format!("stoke-lane {option}"));
        lines
            .into_iter()
            .find(|(text, _)| text == name)
            .expect(name)
            .1
    };
    let (start, later) = (place("", "Bluecoats"), place("--turn 1", "Bluecoats"));
    // The Clubmen start 30 cm away. The Bluecoats move 12 cm, less 4 for the hedge.
    let dots_per_cm = (place("", "Clubmen")[0] - start[0]) / 30.0;
    assert!(
        (later[1] - start[1] - 8.0 * dots_per_cm).abs() < 0.1,
        "{start:?} {later:?}"
    );
}

#[test]
fn the_units_can_be_left_off() {
    let map = words(&Sandbox::new(), "stoke-lane --no-units");
    assert!(
        map.contains("Stoke Moor") && !map.contains("Bluecoats"),
        "{map}"
    );
}

#[test]
fn a_png_is_as_wide_as_asked() {
    let sandbox = Sandbox::new();
    sandbox.run("export wadi -o maps/WADI.PNG --width 300");
    let png = sandbox.bytes("maps/WADI.PNG");
    assert_eq!(
        (&png[1..4], &png[16..20]),
        (&b"PNG"[..], &300_u32.to_be_bytes()[..])
    );
}

#[test]
fn a_picture_of_pages_states_its_size_on_paper() {
    let sandbox = Sandbox::new();
    for (paper, size) in [
        ("a4", r#"width="210mm" height="297mm""#),
        ("letter", r#"width="215.9mm" height="279.4mm""#),
    ] {
        sandbox.run(&format!(
            "export wadi -o out.svg --what counters --paper {paper}"
        ));
        assert!(sandbox.text("out.svg").contains(size), "{paper}");
    }
    // 420 pixels across 210 mm are 2,000 to the metre.
    sandbox.run("export wadi -o out.png --what counters --width 420");
    let chunk = b"pHYs\0\0\x07\xd0\0\0\x07\xd0\x01";
    assert!(
        sandbox
            .bytes("out.png")
            .windows(13)
            .any(|bytes| bytes == chunk)
    );
}

#[test]
fn users_text_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.replace("stoke-lane/forces.toml", "Bluecoats", "<b>&=1+1");
    for part in ["map", "counters", "forces"] {
        assert!(
            words(&sandbox, &format!("stoke-lane --what {part}")).contains("<b>&=1+1|"),
            "{part}"
        );
    }
}

#[test]
fn a_sheet_has_the_forces_with_their_ids() {
    let sandbox = Sandbox::new();
    sandbox.run("export wadi -o forces.csv").says("3 units");
    assert!(
        sandbox
            .text("forces.csv")
            .contains("unit,hussars,7th Hussars,")
    );
    sandbox.run("export wadi -o forces.xlsx --what forces");
    let workbook = zip::ZipArchive::new(std::io::Cursor::new(sandbox.bytes("forces.xlsx")));
    assert!(workbook.unwrap().by_name("xl/workbook.xml").is_ok());
}

#[test]
fn a_picture_can_be_of_a_time_of_day_and_says_which_moment_it_shows() {
    let sandbox = Sandbox::new();
    // Marston Moor opens at 19:15, in turns of a quarter of an hour.
    let turns = words(&sandbox, "example:marston-moor --time 19:40");
    assert!(turns.contains("After turn 2 (seed 1)"), "{turns}");
    let bounds = words(&sandbox, "example:waterloo --time 14:00");
    assert!(bounds.contains(", at 14:0"), "{bounds}");
}

#[test]
fn generals_at_the_top_of_the_map_stay_on_it_and_apart() {
    let settings = "--set map.locations.british-reserve.at=[60,4]";
    let lines = lettering(&Sandbox::new(), &format!("example:ambush-1778 {settings}"));
    let generals = lines.iter().filter(|(text, _)| text.starts_with('★'));
    let plates = Vec::from_iter(generals.map(|&(_, at)| at));
    assert_eq!(plates.len(), 8);
    for (index, [x, y]) in plates.iter().enumerate() {
        assert!(*y > 12.0, "{plates:?}");
        let is_apart =
            |other: &[f64; 2]| (other[0] - x).abs() > 30.0 || (other[1] - y).abs() > 12.0;
        assert!(plates[..index].iter().all(is_apart), "{plates:?}");
    }
}
