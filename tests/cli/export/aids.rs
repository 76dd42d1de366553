//! The play aids of each rule system, and the wording of the sheets.

use super::words;
use crate::sandbox::{Sandbox, examples};

#[test]
fn a_game_has_a_box_for_each_turn_and_round() {
    let settings = "--set scenario.turns=3 --set rules.time.rounds=4";
    let aids = words(&Sandbox::new(), &format!("wadi --what rules {settings}"));
    assert!(
        aids.contains("Turn track|1|2|3|Round track|1|2|3|4|The"),
        "{aids}"
    );
    assert!(
        aids.contains("|4|Time") && !aids.contains("|5|Time"),
        "{aids}"
    );
}

#[test]
fn a_game_by_the_clock_has_no_turn_track() {
    let sheets = words(&Sandbox::new(), "example:waterloo --what rules");
    assert!(sheets.contains("Victory|") && !sheets.contains("Turn track"));
}

#[test]
fn the_supply_record_starts_with_each_pool() {
    let settings = "--set setup.nations.britain.pool=41 --set setup.nations.britain.production=7";
    let arguments = format!("example:august-1914 --what rules {settings}");
    let aids = words(&Sandbox::new(), &arguments);
    assert!(aids.contains("BRITAIN|+7|41|"), "{aids}");
    assert!(
        aids.contains("Priority track: Germany|1|2|3|4|5|"),
        "{aids}"
    );
}

#[test]
fn the_roster_has_a_box_for_each_base_flag_and_officer() {
    let arguments = "example:ambush-1778 --what rules --set forces.units.guards.bases=8";
    let aids = words(&Sandbox::new(), arguments);
    // Veterans have four officers, and one of their bases is a flag.
    assert!(
        aids.contains("Foot Guards|British Brigade|☐☐☐☐☐ ☐☐|☐|☐☐☐☐|"),
        "{aids}"
    );
}

#[test]
fn no_bundled_scenario_has_text_cut_short() {
    let sandbox = Sandbox::new();
    for name in examples() {
        for part in ["map", "counters", "forces"] {
            let text = words(&sandbox, &format!("example:{name} --what {part}"));
            assert!(!text.contains('…'), "{name}: {text}");
        }
    }
}

#[test]
fn the_sheets_show_defaults_and_name_places_and_say_a_unit_once() {
    let sandbox = Sandbox::new();
    let asoc = words(&sandbox, "example:august-1914 --what rules");
    assert!(asoc.contains("German 1st Army|Germany|yes|"), "{asoc}");
    assert!(asoc.contains("Aachen (24,6); Liège (21,6)"), "{asoc}");
    let chart = words(&sandbox, "example:ambush-1778 --what forces");
    assert!(chart.contains("Veterans · 10 bases"), "{chart}");
    assert!(words(&sandbox, "example:ambush-1778 --what rules").contains("|1 die|"));
}
