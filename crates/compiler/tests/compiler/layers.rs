//! Mods, their bases and overrides.

use sandtable_compiler::{Compilation, Compiler, Override, find_scenarios, starter};
use sandtable_model::{SystemInfo, limits};
use serde_json::json;

use crate::scratch::{Shelf, clean, compile, edited, mod_of, places, stoke_lane};

const STOKE_LANE: &str = "example:stoke-lane";

fn ordered_units(compilation: &Compilation) -> Vec<&str> {
    let orders = compilation.merged()["orders"]["orders"]
        .as_array()
        .into_iter()
        .flatten();
    orders.filter_map(|order| order["unit"].as_str()).collect()
}

fn with_overrides(settings: &[&str]) -> Compilation {
    let overrides: Result<Vec<Override>, _> =
        settings.iter().map(|setting| setting.parse()).collect();
    Compiler::default().compile(&stoke_lane(), &overrides.expect("path=value"))
}

#[test]
fn a_table_that_changes_its_kind_or_geometry_is_replaced_whole() {
    let files = mod_of(STOKE_LANE, "")
        .with(
            "rules.toml",
            "[terrain.hedge]\nkind = 'area'\nreduction_percent = 10",
        )
        .with(
            "map.toml",
            "[features.long-hedge]\nterrain = 'hedge'\narea = [[0, 15], [9, 15], [9, 19]]\n\
                           [features.moor]\narea = [[95, 14], [99, 14], [99, 21]]",
        );
    let compilation = clean(compile(&files));
    let merged = compilation.merged();
    assert_eq!(
        merged["rules"]["terrain"]["hedge"],
        json!({ "kind": "area", "reduction_percent": 10 })
    );
    assert!(
        merged["map"]["features"]["long-hedge"]
            .get("line")
            .is_none()
    );
    assert_eq!(merged["map"]["features"]["moor"]["name"], "Stoke Moor");
}

#[test]
fn a_turns_length_replaces_the_one_below() {
    let compilation = with_overrides(&[
        "scenario.turn_length.minutes=20",
        "scenario.turn_length.hours=1",
    ]);
    assert_eq!(
        compilation.merged()["scenario"]["turn_length"],
        json!({ "hours": 1 })
    );
}

#[test]
fn a_change_to_an_event_under_a_wrong_id_is_an_orphan() {
    let helps = |change: &str| {
        let compilation = with_overrides(&["scenario.events.rain.news='Rain'", change]);
        Vec::from_iter(
            compilation
                .diagnostics()
                .iter()
                .filter_map(|found| found.help.clone()),
        )
    };
    assert!(helps("scenario.events.rian.news='Hail'")[0].contains("did you mean `rain`?"));
    assert_eq!(
        helps("scenario.events.rian={ name = 'Rian', news = 'Hail' }"),
        [""; 0]
    );
}

#[test]
fn a_mods_orders_replace_those_of_the_same_unit_and_a_removed_unit_takes_its_own() {
    let files = mod_of(STOKE_LANE, "remove = ['forces.units.lifeguard']\nturns = 9").with(
        "orders.toml",
        "[[orders]]\nturn = 2\nunit = 'bluecoats'\nmove = [[15, 12]]",
    );
    let compilation = clean(compile(&files));
    assert_eq!(
        ordered_units(&compilation),
        ["clubmen", "greycoats", "redcoats", "bluecoats"]
    );
    assert_eq!(compilation.merged()["orders"]["others"], "hold");

    let place = |path| {
        compilation
            .locate(&path)
            .map(|place| (place.depth, place.span.unwrap().start.line))
    };
    let orders = sandtable_model::KeyPath::of(["orders", "orders"]);
    assert_eq!(place(orders.index(1).key("unit")), Some((1, 20)));
    assert_eq!(place(orders.index(3).key("unit")), Some((0, 3)));
}

#[test]
fn an_order_for_no_unit_replaces_only_those_that_say_the_same_of_the_same_thing() {
    let base = starter::scenario(SystemInfo::named("asoc").unwrap(), "Base").with(
        "orders.toml",
        "orders = [
            { supply = 'french-1st', points = 1 },
            { supply = 'french-2nd', points = 2 },
            { activate = ['french-1st'] },
            { attack = [4, 2], units = ['guards', 'prussians'] },
            { attack = [4, 4], units = ['saxons'] },
            { buy = 'reservists' },
            { done = 'france' },
        ]",
    );
    let removal = "remove = ['forces.units.reservists', 'setup.reinforcements']";
    let own = mod_of("../base", removal).with(
        "orders.toml",
        "orders = [{ supply = 'french-1st', points = 3 }, { unit = 'guards', move = [] }]",
    );
    let compilation = clean(
        Shelf::new()
            .put("base", &base)
            .put("mod", &own)
            .compile("mod"),
    );
    let expected = json!([
        { "supply": "french-2nd", "points": 2 },
        { "activate": ["french-1st"] },
        { "attack": [4, 4], "units": ["saxons"] },
        { "done": "france" },
        { "supply": "french-1st", "points": 3 },
        { "unit": "guards", "move": [] },
    ]);
    assert_eq!(compilation.merged()["orders"]["orders"], expected);
}

#[test]
fn an_entry_may_be_removed_and_written_afresh() {
    let files = mod_of(STOKE_LANE, "remove = ['forces.units.bluecoats']").with(
        "forces.toml",
        "\n[units.bluecoats]\nname = 'Blues'\nformation = 'garrison'",
    );
    assert_eq!(places(&compile(&files)), ["missing-key forces.toml:2"]);
}

#[test]
fn a_diagnostic_points_into_the_layer_that_wrote_the_value() {
    let shelf = Shelf::new();
    let base = edited(stoke_lane(), "forces.toml", "[45, 10]", "[45, 110]");
    let middle = mod_of("../base", "").with("forces.toml", "units.clubmen.type = 'irregulars'");
    let top = mod_of("..\\middle", "").with("forces.toml", "units.clubmen.name = 7");
    let compilation = shelf
        .put("base", &base)
        .put("middle", &middle)
        .put("top", &top)
        .compile("top");
    let files: Vec<_> = compilation
        .diagnostics()
        .iter()
        .map(|found| found.location.clone().unwrap().file)
        .collect();
    assert_eq!(
        files,
        ["top", "middle", "base"].map(|name| shelf.path(name).join("forces.toml"))
    );
}

#[test]
fn a_broken_base_is_one_error_in_the_base() {
    let shelf = Shelf::new();
    let base = edited(
        stoke_lane(),
        "forces.toml",
        "[units.trained-band]",
        "[units.trained band]",
    );
    let top = mod_of("../base", "remove = ['forces.units.trained-band']");
    let compilation = shelf.put("base", &base).put("top", &top).compile("top");
    assert_eq!(places(&compilation), ["syntax forces.toml:45"]);
    assert_eq!(
        compilation.diagnostics()[0]
            .location
            .as_ref()
            .unwrap()
            .depth,
        1
    );
}

#[test]
fn a_chain_stops_at_the_limit_of_layers() {
    let shelf = Shelf::new();
    shelf.put("1", &stoke_lane());
    for layer in 2..=limits::LAYERS + 1 {
        shelf.put(
            &layer.to_string(),
            &mod_of(&format!("../{}", layer - 1), ""),
        );
    }
    clean(shelf.compile("32"));
    let compilation = shelf.compile("33");
    assert_eq!(
        compilation.diagnostics()[0].message,
        "this base is over the limit of 32 layers"
    );
}

#[test]
fn overrides_are_layers_on_top_in_order() {
    let compilation = clean(with_overrides(&[
        "rules.types.cavalry.move=30",
        "rules.types.cavalry.move = 31.5",
        "scenario.title=Stoke = Lane",
        "rules.terrain.hedge.penalty_cm={ cavalry = 1 }",
        "orders.orders=[]",
    ]));
    let merged = compilation.merged();
    assert_eq!(merged["rules"]["types"]["cavalry"]["move"], 31.5);
    assert_eq!(merged["scenario"]["title"], "Stoke = Lane");
    assert_eq!(
        merged["rules"]["terrain"]["hedge"]["penalty_cm"]["irregular"],
        2
    );
    assert_eq!(ordered_units(&compilation), [""; 0]);
}

#[test]
fn a_mistake_in_an_override_names_it_and_no_file() {
    for (setting, message) in [
        (
            "rules.types.cavalry.mvoe=3",
            "there is no key `mvoe` here, in the override of `rules.types.cavalry.mvoe`",
        ),
        (
            "rule.area_rule=inside",
            "there is no key `rule` here, in the override of `rule.area_rule`",
        ),
        (
            "scenario.turns=3 turns",
            "`3 turns` has the unit `turns` after the number, in the override of `scenario.turns`",
        ),
    ] {
        let compilation = with_overrides(&[setting]);
        let found: Vec<_> = compilation
            .diagnostics()
            .iter()
            .map(|found| (found.message.as_str(), &found.location))
            .collect();
        assert_eq!(found, [(message, &None)]);
    }
    assert!("rules.types".parse::<Override>().is_err());
}

#[test]
fn a_search_finds_nested_scenarios_and_those_that_lost_their_heading() {
    let shelf = Shelf::new();
    let mut headless = stoke_lane();
    headless.remove("scenario.toml");
    shelf
        .put("all/a", &stoke_lane())
        .put("all/a/mods/b", &mod_of("../..", ""));
    shelf
        .put("all/a/backup", &headless)
        .put("all/c", &headless)
        .put("all/.git/d", &stoke_lane());
    let expected = ["all/a", "all/a/mods/b", "all/c"].map(|name| shelf.path(name));
    assert_eq!(find_scenarios(&shelf.path("all")).unwrap(), expected);
    clean(shelf.compile("all/a"));
    clean(shelf.compile("all/a/mods/b"));
}

#[test]
fn an_override_is_text_as_typed_where_text_is_wanted() {
    let settings = [
        "scenario.version=1.10",
        "scenario.title=1644",
        "scenario.turns=3.0",
    ];
    let compilation = clean(with_overrides(&settings));
    let values = ["version", "title", "turns"].map(|key| &compilation.merged()["scenario"][key]);
    assert_eq!(values, [&json!("1.10"), &json!("1644"), &json!(3)]);
}

#[test]
fn a_misspelt_id_in_an_override_is_warned_of() {
    let compilation = with_overrides(&["rules.types.cavalary.move=30"]);
    assert_eq!(places(&compilation), ["misspelt-id -:0"]);
}

#[test]
fn a_mods_own_use_of_what_it_removes_relates_the_removal() {
    let files = mod_of(STOKE_LANE, "remove = ['forces.units.clubmen']")
        .with("orders.toml", "[[orders]]\nunit = 'clubmen'\nface = 0");
    let compilation = compile(&files);
    assert_eq!(places(&compilation), ["unknown-reference orders.toml:2"]);
    let related = &compilation.diagnostics()[0].related[0];
    assert_eq!(
        (&*related.label, &*related.location.name),
        ("removed here", "scenario.toml")
    );
}
