//! What each rule system is played with: tracks, rosters, records and counters.

use super::{prose, words};
use crate::sandbox::{Sandbox, examples};

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts
        .iter()
        .for_each(|part| assert!(text.contains(part), "no {part:?} in {text}"));
}

#[test]
fn a_game_has_a_box_for_each_turn_and_round() {
    let aids = words(
        &Sandbox::new(),
        "wadi --what rules --set scenario.turns=3 --set rules.time.rounds=4",
    );
    assert_has(&aids, &["Turn track|1|2|3|Rounds|0|1|2|3|4|The"]);
}

#[test]
fn bts_players_are_spared_the_sums_of_stamps_and_losses() {
    let settings = "--set rules.time.rounds=4 --set rules.types.infantry.loss_tolerance=12 --set rules.types.infantry.move=7";
    let aids = words(&Sandbox::new(), &format!("wadi --what rules {settings}"));
    // A quarter of 7 MP is 1.75. A loss is 5% of 800 men, and three of them pass 12%.
    assert_has(
        &aids,
        &[
            "Stamps|Move|1|2|3|4|",
            "|7|2|4|6|7|",
            "|40 a box · breaks off at 3 · MP spent:|",
        ],
    );
}

#[test]
fn the_stamps_have_a_row_for_a_move_that_an_event_sets() {
    let settings =
        "--set rules.time.rounds=4 --set scenario.events.mud.set.rules.types.infantry.move=9";
    let aids = words(&Sandbox::new(), &format!("wadi --what rules {settings}"));
    // A quarter of 9 MP is 2.25.
    assert_has(&aids, &["|9|3|5|7|9|"]);
}

#[test]
fn the_turn_track_is_dated_and_shows_what_is_due() {
    let sandbox = Sandbox::new();
    sandbox.modify(
        "dated",
        "'../stoke-lane'\ndate = 1644-06-30\nstart = '23:30'\nturn_length.minutes = 30
events.rain = { name = 'Rain', when.from_turn = 2, news = 'Rain.' }
events.mist = { name = 'Mist', when.from_turn = 3, chance_percent = 50, news = 'Mist.' }",
        &[("forces", "units.late = { name = 'Latecomers', formation = 'garrison', type = 'cavalry', arrives = { turn = 3, at = [100, 95] } }")],
    );
    let track = "1|30 June, 23:30|2|1 July, 00:00|◆ Rain|3|1 July, 00:30|◇ Mist|▲ Latecomers|";
    assert_has(&words(&sandbox, "dated --what rules"), &[track]);
    let clock = words(&sandbox, "example:waterloo --what rules");
    assert_has(
        &clock,
        &["13:35|18 June|", "15:00|18 June|", "Minutes|0|1|2|3|4|"],
    );
}

#[test]
fn the_supply_record_starts_with_each_pool() {
    let settings = "--set setup.nations.britain.pool=41 --set setup.nations.britain.production=7";
    let aids = words(
        &Sandbox::new(),
        &format!("example:august-1914 --what rules {settings}"),
    );
    let parts = [
        "BRITAIN|+7|41|",
        "Priority track: Germany|1|2|3|4|5|",
        "German 1st Army|Germany|yes|",
        "Aachen (24,6); Liège (21,6)",
    ];
    assert_has(&aids, &parts);
}

#[test]
fn every_system_has_a_roster_that_ends_where_a_unit_breaks() {
    let sandbox = Sandbox::new();
    for (arguments, row) in [
        // 800 men of quality 2 break at 40% lost. At first they are worth 800 x 2 / 100, and 0.6 of that in fire.
        (
            "stoke-lane --set forces.units.bluecoats.quality=2",
            "Bluecoats|800 · First Tertia|800|16 / 9.6 / 16|720|14.4 / 8.64 / 14.4|640|12.8 / 7.68 / 12.8|560|11.2 / 6.72 / 11.2|Clubmen",
        ),
        // Veterans have four officers, and one of their bases is a flag.
        (
            "example:ambush-1778 --set forces.units.guards.bases=3",
            "Foot Guards|3 · British Brigade|3|2|⚑1|★4|★3|★2|★1|",
        ),
        // Down to 70% after three losses of 10%.
        (
            "example:august-1914 --set rules.results_table.loss_percent=10 --set rules.combat.remnant_percent=70 --set forces.units.x-corps.attack=10 --set forces.units.x-corps.defense=20",
            "|10|20|9|18|8|16|",
        ),
        // 15% is three losses of 5%.
        (
            "wadi --set rules.combat.break_percent=15",
            "I Battaglione Libico|800 · Raggruppamento Maletti|3|4|2.85|3.8|2.7|3.6|",
        ),
        // Militia break at 20% of 1,000, and are then at -4. Each quarter of that starts a box.
        (
            "example:waterloo --set forces.units.kempt.strength=1000 --set forces.units.kempt.quality=militia",
            "|17|0|34|0|50|−1|67|−1|84|−1|100|−2|117|−2|134|−2|150|−3|167|−3|184|−3|200|−4|",
        ),
    ] {
        let sheets = words(&sandbox, &format!("{arguments} --what rules"));
        assert_has(&sheets, &[row]);
        assert!(
            !sheets.contains("|8|16|7|14|") && !sheets.contains("|3.6|2.55|"),
            "{arguments}"
        );
    }
}

#[test]
fn the_score_sheet_has_each_sides_full_strength() {
    // Two regiments of 600 against a battalion of 800.
    assert_has(
        &prose(&Sandbox::new(), "wadi --what rules"),
        &["Commonwealth 1200 Italy 800"],
    );
}

#[test]
fn a_piece_shows_its_formation_and_its_start() {
    let sandbox = Sandbox::new();
    assert_has(
        &prose(
            &sandbox,
            "wadi --what counters --set forces.formations.maletti.name=Maletti",
        ),
        &["3-4-12 Maletti 5,2"],
    );
    assert_has(
        &words(&sandbox, "stoke-lane --what counters"),
        &["Bluecoats|800 Pike and shot|First Tertia · (15, 10)|"],
    );
}

#[test]
fn a_sides_secrets_are_on_its_own_pages() {
    let sheets = words(&Sandbox::new(), "example:naseby --what rules");
    // A page's head is painted after its content.
    let pages = Vec::from_iter(sheets.split_inclusive("|Naseby|"));
    for (secret, side) in [
        ("They will stop there", "Royalists"),
        ("Defend Dust Hill", "Royalists"),
        ("Beat Langdale", "New Model Army"),
    ] {
        let found = (0..pages.len())
            .filter(|&page| pages[page].to_lowercase().contains(&secret.to_lowercase()));
        let heads =
            Vec::from_iter(found.map(|page| pages[page + 1].starts_with(&format!("{side} only"))));
        assert_eq!(heads, [true], "{secret}");
    }
}

#[test]
fn no_bundled_scenario_has_text_cut_short() {
    let sandbox = Sandbox::new();
    for name in examples() {
        for part in ["map", "counters", "forces", "rules"] {
            let text = words(&sandbox, &format!("example:{name} --what {part}"));
            assert!(!text.contains('…'), "{name}: {text}");
        }
    }
}

#[test]
fn a_formations_plans_are_listed_in_the_order_of_their_turns() {
    let sheets = words(&Sandbox::new(), "example:august-1914 --what rules");
    let place = |plan| sheets.find(plan).expect(plan);
    assert!(place("Delay the enemy before Paris") < place("Attack Amiens"));
}

#[test]
fn a_rule_for_arrivals_or_withdrawals_is_printed_only_if_there_are_some() {
    let rules = |settings: &str| {
        let text = prose(
            &Sandbox::new(),
            &format!("example:waterloo --what rules {settings}"),
        );
        ["Troops come on with", "that are to leave"].map(|rule| text.contains(rule))
    };
    assert_eq!(rules(""), [false, false]);
    assert_eq!(
        rules("--set forces.units.kempt.leaves.turn=9"),
        [false, true]
    );
}

#[test]
fn an_event_names_the_troops_that_it_brings() {
    let sandbox = Sandbox::new();
    sandbox.modify(
        "relieved",
        "'../stoke-lane'\nevents.relief = { name = 'Relief', when.from_turn = 2, chance_percent = 50 }",
        &[("forces", "units.late = { name = 'Latecomers', formation = 'garrison', type = 'cavalry', arrives = { event = 'relief', at = [100, 95] } }")],
    );
    assert_has(
        &words(&sandbox, "relieved --what rules"),
        &["|Bring on Latecomers.|"],
    );
}
