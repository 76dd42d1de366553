//! A scenario's options: as layers, and as `check` tries them.

use sandtable_compiler::{Compilation, Compiler, Files, Override};
use serde_json::json;

use crate::scratch::{clean, mod_of, places, stoke_lane};

fn compiler(base: Files) -> Compiler {
    Compiler::new([("base", base)].into_iter().collect())
}

/// A mod of Stoke Lane, in whose scenario.toml `text` starts at line 3.
fn files(text: &str) -> Files {
    mod_of("example:base", text)
}

/// A word with no `=` chooses an option.
fn choosing(text: &str, words: &[&str]) -> Compilation {
    let read = |word: &&str| word.parse().unwrap_or_else(|_| Override::option(word));
    compiler(stoke_lane()).compile(&files(text), &Vec::from_iter(words.iter().map(read)))
}

fn check(text: &str) -> Compilation {
    compiler(stoke_lane()).check(&files(text), &[])
}

const LENGTHS: &str = "options.four = { name = 'Four turns', set = { 'scenario.turns' = 4 } }
options.five.set.scenario.turns = 5";

#[test]
fn the_later_option_stands_and_a_value_that_is_set_stands_over_all() {
    for (words, turns) in [
        (&[][..], 3),
        (&["four"], 4),
        (&["four", "five"], 5),
        (&["five", "four"], 4),
        (&["four", "five", "four"], 4),
        (&["scenario.turns=6", "five"], 6),
    ] {
        let compilation = clean(choosing(LENGTHS, words));
        assert_eq!(
            compilation.merged()["scenario"]["turns"],
            turns,
            "{words:?}"
        );
    }
    let both = choosing(LENGTHS, &["four", "five", "four"]);
    let names = Vec::from_iter(both.options().iter().map(|option| &option.name));
    assert_eq!(names, ["five", "Four turns"]);
}

#[test]
fn an_option_adds_and_removes_as_a_mod_does() {
    let text = "events.loss = { when.unit_lost = 'clubmen', news = '.' }
        [options.swap]
        remove = ['forces.units.clubmen']
        set.'forces.units.troop' = { formation = 'garrison', type = 'cavalry', at = [150, 90] }";
    let compilation = clean(choosing(text, &["swap"]));
    let merged = compilation.merged();
    assert_eq!(merged["scenario"]["events"], json!({}));
    assert!(merged["forces"]["units"].get("clubmen").is_none());
    assert_eq!(merged["forces"]["units"]["troop"]["at"], json!([150, 90]));
    assert_eq!(merged["orders"]["orders"].as_array().unwrap().len(), 4);
}

#[test]
fn an_unknown_option_is_told_the_others() {
    let help = |text, id| choosing(text, &[id]).diagnostics()[0].help.clone().unwrap();
    assert_eq!(help(LENGTHS, "dusk"), "this scenario has `four` and `five`");
    assert!(help(LENGTHS, "fuor").starts_with("did you mean `four`?"));
    assert_eq!(help("", "dusk"), "this scenario has no options");
    assert!(choosing(LENGTHS, &["dusk"]).playable().is_none());
}

#[test]
fn an_option_cannot_change_what_an_earlier_one_has_removed() {
    let text = "events.rain.news = '.'
        options.dry.remove = ['scenario.events.rain']
        options.fine.remove = ['scenario.events.rain']
        options.wet.set.'scenario.events.rain.times' = 2";
    clean(choosing(text, &["dry", "fine"]));
    clean(choosing(text, &["wet", "dry"]));
    let clash = choosing(text, &["dry", "wet"]);
    assert_eq!(places(&clash), ["conflicting-keys scenario.toml:6"]);
}

#[test]
fn each_mistake_in_an_option_has_one_message_at_its_own_line() {
    for (line, code) in [
        ("set.'rules.types.cavalry.move' = -1", "out-of-range"),
        ("set.rules.types.cavalry.move = 'far'", "wrong-type"),
        ("set.'rules.types.cavalry.mvoe' = 9", "unknown-key"),
        ("set.'rule.types.cavalry.move' = 9", "bad-change"),
        ("set.'a b' = 9", "bad-change"),
        ("set.rules = 9", "bad-change"),
        ("set.'scenario.system' = 'vlb'", "bad-change"),
        ("set.'map.background.image' = 'a.png'", "bad-change"),
        ("set.'scenario.turns.most' = 9", "wrong-type"),
        (
            "set = { 'scenario.turns' = 4, scenario.turns = 5 }",
            "conflicting-keys",
        ),
        (
            "set.'forces.units.clubmen.type' = 'tank'",
            "unknown-reference",
        ),
        (
            "set.'forces.units.clubman.at' = [9, 9]",
            "orphaned-override",
        ),
        ("set.'rules.types.guns.move' = 9", "unused-override"),
        ("set.'forces.units.clubmen.at' = [900, 9]", "off-board"),
        ("remove = ['forces.units.clubman']", "nothing-to-remove"),
        ("remove = ['forces.units.trained-band']", "empty-side"),
        (
            "remove = ['forces.formations.first-tertia']",
            "unknown-reference",
        ),
        ("remove = [3]", "wrong-type"),
    ] {
        let text = format!("[options.sound]\nset.scenario.turns = 9\n[options.odd]\n{line}");
        let found = check(&text);
        assert_eq!(
            places(&found),
            [format!("{code} scenario.toml:6")],
            "{line}"
        );
        let path = found.diagnostics()[0].path.as_ref().unwrap();
        assert!(
            path.to_string().starts_with("scenario.options.odd"),
            "{path}"
        );
        assert_eq!(found.package().is_none(), found.has_errors());
    }
}

#[test]
fn a_value_that_spoils_many_others_is_one_mistake() {
    let orders = "orders = [{ turn = 3, unit = 'clubmen', move = [[9, 9]] }, \
                  { turn = 3, unit = 'redcoats', move = [[99, 9]] }]";
    let own = files("remove = ['scenario.objectives']\noptions.short.set.scenario.turns = 2")
        .with("orders.toml", orders);
    let found = compiler(stoke_lane()).check(&own, &[]);
    assert_eq!(places(&found), ["order-after-end scenario.toml:4"]);
    let found = &found.diagnostics()[0];
    assert!(found.message.starts_with("with the option `short`, "));
    assert!(found.related.len() >= 2);
}

#[test]
fn an_option_that_changes_nothing_is_warned_of() {
    for option in ["options.same = {}", "options.same.set.scenario.turns = 3"] {
        assert_eq!(places(&check(option)), ["unused-override scenario.toml:3"]);
    }
}

#[test]
fn the_scenarios_own_mistakes_are_not_repeated_for_each_option() {
    let idle = check(&format!("events.idle = {{}}\n{LENGTHS}"));
    assert_eq!(places(&idle), ["idle-event scenario.toml:3"]);
    let wrong = check(&format!("first = 'scots'\n{LENGTHS}"));
    assert_eq!(places(&wrong), ["unknown-reference scenario.toml:3"]);
}

#[test]
fn an_inherited_option_that_does_not_suit_a_mod_only_warns() {
    let heading = crate::scratch::text_of(&stoke_lane(), "scenario.toml");
    let option = "[options.far]\nset.'forces.units.clubmen.at' = [196, 9]";
    let compiler = compiler(stoke_lane().with("scenario.toml", format!("{heading}\n{option}")));
    let narrow = files("").with("map.toml", "size = [195, 100]");
    let found = compiler.check(&narrow, &[]);
    assert_eq!(found.diagnostics().len(), 1);
    assert!(found.package().is_some());
    assert!(
        compiler
            .compile(&narrow, &[Override::option("far")])
            .has_errors()
    );
}

#[test]
fn a_terrain_that_only_an_event_lays_is_in_use() {
    let flood = "[terrain.flood]\nkind = 'area'\nreduction_percent = 90";
    let setting = ["rules.terrain.flood.reduction_percent=80".parse().unwrap()];
    let compile =
        |text| compiler(stoke_lane()).compile(&files(text).with("rules.toml", flood), &setting);
    assert_eq!(places(&compile("")), ["unused-override -:0"]);
    clean(compile(
        "events.flood.set.'map.features.moor.terrain' = 'flood'",
    ));
}
