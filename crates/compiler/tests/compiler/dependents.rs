//! What a mod's removals take with them, and how its events merge with its base's.

use sandtable_compiler::{Compilation, Files, starter};
use sandtable_model::SystemInfo;
use serde_json::json;

use crate::scratch::{Shelf, clean, mod_of, places, stoke_lane, text_of};

/// Each event and option is named for the one thing that it names, but for `chain`.
const HISTORY: &str = r#"
worth_to.parliament = { points = 5 }

[events]
unit = { when = { any = [{ from_turn = 3 }, { unless = { unit_lost = "clubmen" } }] }, news = "." }
chain = { when = { after = "unit" }, news = "." }
formation = { surprise = { formation = "first-tertia", turns = 1 } }
side = { points.parliament = 1 }
type = { set = { "rules.types.irregular.move" = 5 } }
cost = { set.rules.terrain.hedge.penalty_cm.irregular = 1 }
terrain = { set = { "map.features.moor.terrain" = "flood" } }
objective = { when = { side = "royalist", holds = ["crossroads"] }, news = "." }
nothing = { news = "." }

[options]
unit = { set = { "forces.units.clubmen.at" = [50, 10] } }
chain = { remove = ["scenario.events.chain"] }
nothing = { set = { "scenario.turns" = 9 } }
"#;

fn with(files: Files, file: &str, more: &str) -> Files {
    let text = files.get(file).map(|_| text_of(&files, file));
    files.with(file, text.unwrap_or_default() + "\n" + more)
}

fn base() -> Files {
    let files = with(stoke_lane(), "scenario.toml", HISTORY);
    with(
        files,
        "rules.toml",
        "[terrain.flood]\nkind = 'area'\nreduction_percent = 90",
    )
}

/// A mod must come to the same over a folder as over its package.
fn over(base: &Files, own: &Files) -> Compilation {
    let shelf = Shelf::new();
    let package = clean(shelf.put("base", base).compile("base"))
        .package()
        .expect("the base is sound");
    package
        .write(shelf.path("base.sandtable"))
        .expect("the base is sound");
    let heading = text_of(own, "scenario.toml").replace("../base", "../base.sandtable");
    shelf
        .put("mod", own)
        .put("other", &own.clone().with("scenario.toml", heading));
    let compilation = shelf.compile("mod");
    assert_eq!(compilation.merged(), shelf.compile("other").merged());
    compilation
}

fn removing(paths: &str) -> Files {
    mod_of("../base", &format!("remove = [{paths}]\n"))
}

/// The entries of a table of scenario.toml that the mod has not inherited.
fn lost(compilation: &Compilation, table: &str) -> String {
    let below = compilation.inherited()["scenario"][table]
        .as_object()
        .expect("the base is sound");
    let is_lost = |id: &&str| compilation.merged()["scenario"][table].get(id).is_none();
    let mut lost = Vec::from_iter(below.keys().map(String::as_str).filter(is_lost));
    lost.sort_unstable();
    lost.join(" ")
}

#[test]
fn a_removal_takes_the_events_and_options_that_name_it_and_no_others() {
    let tertia = "'forces.formations.first-tertia', 'forces.units.bluecoats', 'forces.units.clubmen', \
                  'forces.units.greycoats', 'forces.units.redcoats'";
    let all = "chain cost formation nothing objective side terrain type unit";
    for (removed, events, options) in [
        ("'forces.units.lifeguard'", "", ""),
        ("'forces.units.clubmen.name'", "", ""),
        ("'forces.units.clubmen.at'", "", ""),
        ("'forces.units.clubmen'", "chain unit", "chain unit"),
        (tertia, "chain formation unit", "chain unit"),
        ("'rules.terrain.flood'", "terrain", ""),
        ("'map.features.moor'", "terrain", ""),
        ("'map.features'", "terrain", ""),
        ("'scenario.objectives.crossroads'", "objective", ""),
        ("'scenario.objectives'", "objective", ""),
        ("'scenario.events.unit'", "chain unit", "chain"),
        ("'scenario.events'", all, "chain"),
        (
            "'forces.units.clubmen', 'scenario.events.unit.when'",
            "",
            "unit",
        ),
    ] {
        let compilation = over(&base(), &removing(removed));
        assert!(
            !compilation.has_errors(),
            "{removed}: {:?}",
            places(&compilation)
        );
        assert_eq!(lost(&compilation, "events"), events, "{removed}");
        assert_eq!(lost(&compilation, "options"), options, "{removed}");
    }
}

#[test]
fn a_type_is_named_by_a_path_through_it_or_through_its_costs() {
    let paths = "'rules.types.irregular', 'forces.units.clubmen'";
    let compilation = over(&base(), &removing(paths));
    assert_eq!(lost(&compilation, "events"), "chain cost type unit");
}

#[test]
fn a_side_takes_its_events_and_its_worth() {
    let own = with(
        removing("'scenario.sides.parliament'"),
        "scenario.toml",
        "[sides.scots]",
    );
    let own = own.with("forces.toml", "formations.garrison.side = 'scots'");
    let compilation = clean(over(&base(), &own));
    assert_eq!(lost(&compilation, "events"), "side");
    let crossroads = &compilation.merged()["scenario"]["objectives"]["crossroads"];
    assert_eq!(crossroads["worth_to"], json!({}));
}

#[test]
fn an_event_goes_when_its_terrain_or_feature_becomes_another_kind() {
    let own = mod_of("../base", "").with(
        "map.toml",
        "[features.moor]\nterrain = 'hedge'\nline = [[95, 14], [115, 14]]",
    );
    assert_eq!(lost(&clean(over(&base(), &own)), "events"), "terrain");

    let own = removing("'map.features.long-hedge'").with(
        "rules.toml",
        "[terrain.hedge]\nkind = 'area'\nreduction_percent = 10",
    );
    assert_eq!(lost(&clean(over(&base(), &own)), "events"), "cost");
}

#[test]
fn what_the_mod_writes_to_stays_and_is_its_own_to_mend() {
    let own = |more| with(removing("'forces.units.clubmen'"), "scenario.toml", more);
    let mended = over(
        &base(),
        &own("events.unit.when.any = [{ unit_lost = 'redcoats' }]"),
    );
    assert_eq!(lost(&clean(mended), "events"), "");

    let unmended = over(&base(), &own("events.unit.chance_percent = 50"));
    assert_eq!(places(&unmended), ["unknown-reference scenario.toml:3"]);

    let waiting = over(
        &base(),
        &own("events.new = { when.after = 'chain', news = '.' }"),
    );
    assert_eq!(places(&waiting), ["unknown-reference scenario.toml:5"]);
    let help = waiting.diagnostics()[0].help.as_deref().unwrap();
    assert!(help.starts_with("`scenario.events.chain` goes with `forces.units.clubmen`"));

    let afresh = with(
        removing("'scenario.events.unit'"),
        "scenario.toml",
        "events.unit.news = '!'",
    );
    assert_eq!(lost(&clean(over(&base(), &afresh)), "events"), "");
}

fn relief() -> Files {
    let files = with(
        stoke_lane(),
        "scenario.toml",
        "[events.call]\n[victory.conditions.called]\nwinner = 'royalist'\nafter = 'call'",
    );
    let files = with(
        files,
        "forces.toml",
        "leaves = { event = 'call' }
        [formations.relief]
        side = 'parliament'
        arrives = { event = 'call', at = [190, 50] }
        [units.troop]
        formation = 'relief'
        type = 'cavalry'",
    );
    let park = "[regions.park]\narea = [[160, 0], [170, 0], [170, 9]]\nclosed_to = ['royalist']";
    with(files, "map.toml", &format!("{park}\nuntil_event = 'call'"))
}

#[test]
fn what_waits_for_a_removed_event_never_happens() {
    let compilation = over(&relief(), &removing("'scenario.events.call'"));
    let merged = compilation.merged();
    assert_eq!(
        merged["forces"]["formations"]["relief"],
        json!({ "side": "parliament" })
    );
    assert!(
        merged["forces"]["units"]["trained-band"]
            .get("leaves")
            .is_none()
    );
    assert!(
        merged["map"]["regions"]["park"]
            .get("until_event")
            .is_none()
    );
    assert_eq!(merged["scenario"]["victory"]["conditions"], json!({}));
    // The troop stays in the order of battle, and the warning points into the mod.
    assert_eq!(places(&compilation), ["unplaced-unit scenario.toml:3"]);
    assert!(compilation.playable().is_some());
}

#[test]
fn a_turn_takes_the_place_of_an_inherited_event() {
    for own in [mod_of("../base", ""), removing("'scenario.events.call'")] {
        let own = own.with("forces.toml", "formations.relief.arrives.turn = 2");
        let compilation = clean(over(&relief(), &own));
        let arrives = &compilation.merged()["forces"]["formations"]["relief"]["arrives"];
        assert_eq!(*arrives, json!({ "turn": 2, "at": [190, 50] }));
    }
}

#[test]
fn a_card_and_its_event_go_together_and_so_does_a_modifier() {
    let starter = |system| starter::scenario(SystemInfo::named(system).unwrap(), "Base");
    let base = with(
        starter("twtud"),
        "scenario.toml",
        "[events.omen]\nnews = '.'",
    );
    let card = "[cards.omen]\ntrigger = 'turn-start'\ntarget = 'own-side'\n\
                effects = [{ kind = 'set-off', event = 'omen' }]";
    let base = with(base, "deck.toml", card);
    let base = base.with(
        "orders.toml",
        "orders = [{ do = 'play', side = 'crown', card = 'omen' }]",
    );
    let compilation = clean(over(&base, &removing("'scenario.events.omen'")));
    assert!(compilation.merged()["deck"]["cards"].get("omen").is_none());
    assert_eq!(compilation.merged()["orders"]["orders"], json!([]));
    let compilation = clean(over(&base, &removing("'deck.cards.omen', 'orders.orders'")));
    assert_eq!(lost(&compilation, "events"), "omen");

    let base = with(starter("asoc"), "scenario.toml", "[events.mud]");
    let base = with(
        base,
        "setup.toml",
        "[modifiers.mud]\nside = 'france'\nevent = 'mud'\ninitiative = 1",
    );
    let compilation = clean(over(&base, &removing("'scenario.events'")));
    let modifiers = compilation.merged()["setup"]["modifiers"]
        .as_object()
        .unwrap();
    assert_eq!(Vec::from_iter(modifiers.keys()), ["surprise"]);
}

#[test]
fn an_inherited_event_that_has_no_time_to_happen_gives_no_warning() {
    let base = with(
        stoke_lane(),
        "scenario.toml",
        "[events.late]\nwhen.from_turn = 3\nnews = '.'",
    );
    let short = |more: &str| {
        let heading =
            format!("turns = 2\nremove = ['orders.orders', 'scenario.objectives']\n{more}");
        over(&base, &mod_of("../base", &heading))
    };
    clean(short(""));
    let own = short("events.late.when.from_turn = 4");
    assert_eq!(places(&own), ["impossible-event scenario.toml:5"]);
}

#[test]
fn an_inherited_event_that_the_mods_rules_cannot_play_is_left_out_with_a_warning() {
    let fence = "[terrain.fence]\nkind = 'linear'\npenalty_cm = { pike-and-shot = 1, irregular = 1, cavalry = 1 }";
    let cut = "[events.cut]\nset.'map.features.long-hedge.terrain' = 'fence'";
    let base = with(
        with(stoke_lane(), "rules.toml", fence),
        "scenario.toml",
        cut,
    );
    let camels = |heading, rules: &str| {
        let rules = format!("types.camel.move = 9\nterrain.hedge.penalty_cm.camel = 2\n{rules}");
        let own = mod_of("../base", heading).with("rules.toml", rules);
        over(
            &base,
            &own.with("forces.toml", "units.clubmen.type = 'camel'"),
        )
    };
    let misfit = camels("", "");
    assert_eq!(lost(&misfit, "events"), "cut");
    assert!(misfit.diagnostics().len() == 1 && misfit.package().is_some());

    let mended = clean(camels("", "terrain.fence.penalty_cm.camel = 1"));
    assert_eq!(lost(&mended, "events"), "");
    assert!(camels("events.cut.news = '.'", "").has_errors());
}

#[test]
fn the_two_spellings_of_a_path_override_each_other() {
    let own = "events.type.set.rules.types.irregular.move = 7
        events.cost.set.'rules.terrain.hedge.penalty_cm.irregular' = 3
        options.nothing.set.scenario.turns = 8";
    let compilation = clean(over(&base(), &mod_of("../base", own)));
    let scenario = &compilation.merged()["scenario"];
    assert_eq!(
        scenario["events"]["type"]["set"],
        json!({ "rules": { "types": { "irregular": { "move": 7 } } } })
    );
    assert_eq!(
        scenario["events"]["cost"]["set"],
        json!({ "rules.terrain.hedge.penalty_cm.irregular": 3 })
    );
    assert_eq!(
        scenario["options"]["nothing"]["set"],
        json!({ "scenario": { "turns": 8 } })
    );
}

#[test]
fn an_exception_for_an_event_that_is_gone_goes_alone() {
    let more = "[events.storm]\nchance_percent = 50\nnews = '.'\n\
                [events.late]\nwhen = { from_turn = 2, unless.after = 'storm' }\nnews = '.'\n\
                [events.bare]\nwhen.unless.after = 'storm'\nnews = '.'\n\
                [events.both]\nwhen = { after = 'storm', unless.after = 'late' }\nnews = '.'\n\
                [victory.conditions.hold]\nwinner = 'royalist'\nfrom_turn = 3\nunless.after = 'storm'";
    let base = with(base(), "scenario.toml", more);
    let compilation = clean(over(&base, &removing("'scenario.events.storm'")));
    assert_eq!(lost(&compilation, "events"), "both storm");
    let scenario = &compilation.merged()["scenario"];
    assert_eq!(
        scenario["events"]["late"]["when"],
        json!({ "from_turn": 2 })
    );
    assert_eq!(scenario["events"]["bare"], json!({ "news": "." }));
    assert_eq!(
        scenario["victory"]["conditions"]["hold"],
        json!({ "winner": "royalist", "from_turn": 3 })
    );
}

#[test]
fn a_victory_that_would_be_left_with_only_a_deadline_goes_with_its_exception() {
    let more = "[events.storm]\nchance_percent = 50\nnews = '.'\n\
                [victory.conditions.hold]\nwinner = 'royalist'\nby_turn = 3\nunless.after = 'storm'";
    let base = with(base(), "scenario.toml", more);
    let compilation = clean(over(&base, &removing("'scenario.events.storm'")));
    assert_eq!(
        compilation.merged()["scenario"]["victory"]["conditions"].get("hold"),
        None
    );
}

#[test]
fn a_plan_goes_with_whatever_it_names() {
    let plans = "others = 'auto'\n[plans]\n\
        formation = { formation = 'first-tertia', stance = 'reserve' }\n\
        objective = { formation = 'oxford-army', stance = 'attack', objective = 'crossroads' }\n\
        unit = { formation = 'oxford-army', stance = 'defend', when.unit_lost = 'clubmen' }\n\
        event = { formation = 'oxford-army', stance = 'defend', when.after = 'nothing' }";
    let base = base().with("orders.toml", plans);
    for (path, plan) in [
        ("forces.formations.first-tertia", "formation"),
        ("scenario.objectives.crossroads", "objective"),
        ("forces.units.clubmen", "unit"),
        ("scenario.events.nothing", "event"),
    ] {
        let compilation = over(&base, &removing(&format!("'{path}'")));
        let left = compilation.merged()["orders"]["plans"].as_object().unwrap();
        assert!(
            left.len() == 3 && !left.contains_key(plan),
            "{path}: {left:?}"
        );
        let faults = places(&compilation);
        assert!(
            !faults.iter().any(|fault| fault.contains("orders.toml")),
            "{path}: {faults:?}"
        );
    }
}

#[test]
fn terrain_that_only_a_removed_event_laid_is_no_slip() {
    let base = with(
        base(),
        "rules.toml",
        "[terrain.floods]\nkind = 'area'\nreduction_percent = 95",
    );
    let more = "[events.worse]\nname = 'Worse'\nset.map.features.moor.terrain = 'floods'";
    let base = with(base, "scenario.toml", more);
    clean(over(&base, &removing("'scenario.events.worse'")));
}
