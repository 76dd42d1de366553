//! The printed rules: only those that a scenario uses, with its own numbers.

use super::{prose, words};
use crate::sandbox::Sandbox;

#[test]
fn the_rules_have_this_scenarios_numbers_and_mark_house_rules() {
    let sandbox = Sandbox::new();
    let usual = prose(&sandbox, "wadi --what rules");
    assert!(
        usual.contains("At most 3 units stop in one hex. Any number may pass through. †"),
        "{usual}"
    );
    assert!(
        usual.contains("Die 1:2 1:1 3:2 2:1 3:1 4:1 5:1 7:1 1 4R/0 3R/0"),
        "{usual}"
    );
    assert!(usual.contains("† A house rule") && !usual.contains("Mountains"));
    let settings = "--set rules.movement.stacking=1 --set rules.types.armor.move=37 --set rules.combat.flank_shift=-2";
    let changed = prose(&sandbox, &format!("wadi --what rules {settings}"));
    for part in [
        "At most 1 unit ",
        "Armour 37 ",
        "−2 if two of the attackers' hexes",
    ] {
        assert!(changed.contains(part), "no {part:?} in {changed}");
    }
}

#[test]
fn a_rule_is_printed_only_where_it_can_apply() {
    let sandbox = Sandbox::new();
    for (scenario, setting, rule) in [
        (
            "stoke-lane",
            "rules.variable_movement=true",
            "a red and a green average die",
        ),
        (
            "stoke-lane",
            "rules.area_rule=whole-move",
            "by its reduction as a whole",
        ),
        (
            "wadi",
            "rules.entrenchment.levels=2",
            "digging one level, up to 2 levels",
        ),
        (
            "wadi",
            "rules.air.points.italy=4",
            "in every turn of its own: Italy 4 points",
        ),
        (
            "wadi",
            "rules.time.max_rounds_per_battle=3",
            "No battle lasts for more than 3 rounds",
        ),
        ("wadi", "forces.units.tanks.bombard=3", "Guns may aim"),
        (
            "wadi",
            "rules.time.advance=longest",
            "No hex is ever stamped",
        ),
    ] {
        assert!(
            !prose(&sandbox, &format!("{scenario} --what rules")).contains(rule),
            "{rule}"
        );
        let rules = prose(
            &sandbox,
            &format!("{scenario} --what rules --set {setting}"),
        );
        assert!(rules.contains(rule), "no {rule:?} in {rules}");
    }
}

#[test]
fn a_rule_that_an_event_brings_in_is_printed_as_such() {
    let sandbox = Sandbox::new();
    sandbox.modify(
        "mud",
        "'../stoke-lane'\nevents.mud = { when.from_turn = 2, set.rules.variable_movement = true }",
        &[],
    );
    assert!(
        prose(&sandbox, "mud --what rules")
            .contains("Once an event brings it in: Before each move")
    );
}

#[test]
fn a_name_in_a_rule_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.modify(
        "odd",
        "'../wadi'\nsides.italy.name = '**A**[b](c)'",
        &[("rules", "proficiency.sides.italy = 50")],
    );
    assert!(prose(&sandbox, "odd --what rules").contains("these sides: **A**[b](c) 50%"));
}

#[test]
fn a_rule_that_an_event_brings_in_has_the_events_number() {
    let sandbox = Sandbox::new();
    let event = "events.dusk = { when.from_turn = 3, set.rules.combat.fire_shift = -1 }";
    sandbox.modify("dusk", &format!("'../stoke-lane'\n{event}"), &[]);
    let rules = prose(&sandbox, "dusk --what rules");
    assert!(
        rules.contains("brings it in: All fire is also shifted by −1"),
        "{rules}"
    );
}

#[test]
fn an_option_says_what_it_changes() {
    let sandbox = Sandbox::new();
    let option =
        "options.slow = { set.rules.types.cavalry.move = 9, remove = ['forces.units.redcoats'] }";
    sandbox.modify("choice", &format!("'../stoke-lane'\n{option}"), &[]);
    let sheets = prose(&sandbox, "choice --what rules");
    assert!(
        sheets.contains(
            "Leave out: Redcoats. Cavalry: move (also that of cuirassiers) becomes 9 cm."
        ),
        "{sheets}"
    );
    let chosen = prose(&sandbox, "choice --what rules --option slow");
    assert!(chosen.contains("This set is printed with it") && !chosen.contains("Leave out"));
    assert!(words(&sandbox, "example:ambush-1778 --what forces").contains("Veterans · 10 bases"));
}
