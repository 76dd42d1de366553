//! ASoC: the sequence of play, the priority tracks with their chits, and the supply record.

use sandtable_model::systems::asoc::{Asoc, Setup, Supply};
use sandtable_model::{Linked, Point, Scenario};

use super::Aids;
use crate::print::counter_sheets::marker;
use crate::print::table::Table;

/// The turns that a supply record has room for.
const MOST_COLUMNS: u32 = 10;

const SEQUENCE: [(&str, &str); 7] = [
    ("Weather", "Roll on the weather table for the month."),
    ("Logistics", "Nations refill their armies' pools."),
    (
        "Offensive Declaration",
        "Pay the upkeep of running offensives, and declare new ones.",
    ),
    (
        "Army Activation",
        "Play the Offensive, Standard and Limited subphases. In each, set the priority tracks and \
         roll for initiative: the higher roll activates an army from the box that equals the \
         difference. Roll again until only one side has armies left, which then act in any order.",
    ),
    (
        "Offensive Resolution",
        "Count the targets held. An offensive ends if it holds them all, has stalled or is called off.",
    ),
    ("Reinforcement", "Make good losses, and buy new units."),
    ("Production", "Each nation adds its production to its pool."),
];

pub(super) fn add(aids: &mut Aids, scenario: &Scenario) {
    let Some(linked) = Linked::<Asoc>::of(scenario) else {
        return;
    };
    let (world, track, setup) = (scenario.world(), linked.rules.track, &linked.rules.setup);
    aids.sequence(&SEQUENCE);
    let boxes: Vec<_> = (1..=track.last_box.0)
        .map(|number| number.to_string())
        .collect();
    let width = (aids.flow.width() / f64::from(track.last_box.0)).max(aids.counter * 1.1);
    let size = Point::new(width, aids.counter * 2.1);
    for (index, side) in world.sides.iter_enumerated() {
        aids.track(&format!("Priority track: {}", side.name), &boxes, size);
        let armies = setup.armies.iter().filter(|army| army.side == index);
        let chits = armies.map(|army| marker("⚔", &army.name, side.color.into(), aids.counter));
        aids.markers.extend(chits);
    }
    aids.note(&format!(
        "Lay the chits of the armies in a subphase face down. Each step of one army from box {} \
         toward box 1 is paid for by a step of another toward box {}.",
        track.start_box.0, track.last_box.0
    ));
    supply_record(aids, setup, world.turns.0);
}

fn supply_record(aids: &mut Aids, setup: &Setup, turns: u32) {
    let columns = (1..=turns.min(MOST_COLUMNS)).map(|turn| match turns {
        ..=MOST_COLUMNS => format!("Turn {turn}"),
        _ => "Turn __".to_owned(),
    });
    let heads = ["Pool", "Production", "At the start"].map(String::from);
    let heads: Vec<_> = heads.into_iter().chain(columns).collect();
    let row = |name: String, production: String, pool: Supply| {
        let mut cells = vec![name, production, pool.0.to_string()];
        // A space keeps a column that is to be written in.
        cells.resize(heads.len(), " ".to_owned());
        cells
    };
    let mut rows = Vec::new();
    for (index, nation) in setup.nations.iter_enumerated() {
        let production = format!("+{}", nation.production.0);
        rows.push(row(nation.name.to_uppercase(), production, nation.pool));
        let armies = setup.armies.iter().filter(|army| army.nation == index);
        rows.extend(armies.map(|army| row(army.name.clone(), String::new(), army.pool)));
    }
    Table::new(heads, rows).draw(&mut aids.flow, "Supply record");
}
