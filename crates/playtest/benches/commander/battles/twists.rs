//! What a real battle may have besides two armies and some places to hold, under any rule system.

use serde_json::{Value, json};

use super::Lots;
use crate::draft::SIDES;

/// It changes a battle's files, which are keyed by stem.
pub(super) type Twist = fn(&mut Value, &mut Lots);

pub(super) const TWISTS: [(&str, Twist); 5] = [
    ("late", late),
    ("exit", exit),
    ("sudden", sudden),
    ("running", running),
    ("bare", bare),
];

fn entries(table: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    table.as_object_mut().into_iter().flatten()
}

/// The turns of a battle, unless it goes by the clock.
fn turns(files: &Value) -> Option<u64> {
    files["scenario"]["turns"].as_u64()
}

/// One formation comes on where it would have stood, about a third of the way through.
fn late(files: &mut Value, lots: &mut Lots) {
    let when = turns(files).map_or(
        json!({ "time": "13:00" }),
        |turns| json!({ "turn": turns / 3 + 1 }),
    );
    let mut units = Vec::from_iter(entries(&mut files["forces"]["units"]).map(|(_, unit)| unit));
    let formation = units[lots.within(0..=units.len() - 1)]["formation"].clone();
    // An ASoC army needs its HQ from the start.
    units.retain(|unit| unit["formation"] == formation && unit["type"] != "hq");
    for unit in units {
        let at = unit.as_object_mut().and_then(|unit| unit.remove("at"));
        unit["arrives"] = when.clone();
        unit["arrives"]["at"] = json!(at);
    }
}

/// The first side can leave where the enemy's last unit starts, for about the points of all his army.
fn exit(files: &mut Value, _: &mut Lots) {
    let units = entries(&mut files["forces"]["units"]);
    let (own, enemies): (Vec<_>, Vec<_>) = units.partition(|(id, _)| id.starts_with(SIDES[0]));
    let at = enemies.last().map(|(_, unit)| unit["at"].clone());
    let points = (100.0 / own.len() as f64).round() / 10.0;
    files["scenario"]["objectives"]["way-out"] =
        json!({ "at": at, "exit_for": SIDES[0], "points": points });
}

/// A side wins at once by taking one of its enemy's places.
fn sudden(files: &mut Value, _: &mut Lots) {
    let held = entries(&mut files["scenario"]["objectives"]).find_map(|(id, objective)| {
        let holder = objective["held_by"].as_str()?;
        let winner = SIDES.into_iter().find(|&side| side != holder)?;
        Some(json!({ "winner": winner, "holds": [id] }))
    });
    if let Some(condition) = held {
        files["scenario"]["victory"]["conditions"]["sudden"] = condition;
    }
}

/// Places earn their points as time goes by.
fn running(files: &mut Value, _: &mut Lots) {
    let (key, spans) =
        turns(files).map_or(("points_per_hour", 3), |turns| ("points_per_turn", turns));
    for (_, objective) in entries(&mut files["scenario"]["objectives"]) {
        let points = objective["points"].as_f64().unwrap_or(0.0);
        objective[key] = json!((100.0 * points / spans as f64).round() / 100.0);
        objective["points"] = json!(0);
    }
}

/// Only losses count.
fn bare(files: &mut Value, _: &mut Lots) {
    files["scenario"]["objectives"] = json!({});
}
