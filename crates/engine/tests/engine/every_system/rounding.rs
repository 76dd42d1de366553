//! Losses on the results table are added up before they are rounded to whole men.

use sandtable_engine::Mark;

use super::{ASOC, BTS, ECW, at};

#[test]
fn four_losses_of_a_tenth_take_four_tenths() {
    // Of 25 men they come to 2.5, 5, 7.5 and 10. Each rounded up by itself, they would take 12.
    let results: Vec<String> = (1..=6)
        .map(|roll| format!("rules.results_table.rolls.{roll}=['0/1']"))
        .collect();
    let mut settings = Vec::from_iter(results.iter().map(String::as_str));
    settings.extend([
        "rules.results_table.odds=['1:1']",
        "rules.results_table.loss_percent=10",
        "forces.units.red-1.strength=25",
    ]);
    for (ground, stamina) in [
        (
            ECW,
            &[
                "rules.combat.break_percent=100",
                "forces.units.blue-1.strength=100",
            ][..],
        ),
        (ASOC, &["rules.combat.remnant_percent=0"]),
        (
            BTS,
            &[
                "forces.units.red-1.loss_tolerance=100",
                "forces.units.blue-1.attack=2",
            ],
        ),
    ] {
        let units = [("blue-1", at(ground.west)), ("red-1", at(ground.middle))];
        let game = ground.finish(&units, &[&settings, stamina].concat());
        let red = game.scenario().world().unit_named("red-1");
        let marks = game.events().flat_map(|event| event.marks());
        let men = marks.filter_map(|mark| match mark {
            Mark::Loss(unit, _, men) if Some(unit) == red => Some(men),
            _ => None,
        });
        assert_eq!(
            Vec::from_iter(men.take(4)),
            [3, 2, 3, 2],
            "{}",
            ground.system
        );
    }
}
