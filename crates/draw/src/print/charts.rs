//! The charts: unit types, terrain and results. The fields give their shape, units and meanings, so
//! any system prints.

use sandtable_model::paths::{ENTRY, FileKey, RESULTS_TABLE, RULES, TERRAIN, UNIT_TYPE};
use sandtable_model::words::of_key as words;
use sandtable_model::{Field, FieldKind, TerrainKind, entry_name};
use serde_json::Value;

use super::flow::Flow;
use super::page::{FAINT, INK, Stationery};
use super::systems::Aids;
use super::table::{PICTURE, Row, Table};
use super::wording::{Wording, label, plain};
use crate::shape::Axes;
use crate::{Drawing, Face, Rgba, Theme, capitalised, draw_symbol, terrain_swatch};

pub(super) const TITLE: &str = "Charts";

/// A field, and a value that it describes.
type Described<'a> = (&'a Field, &'a Value);

/// The keys that a row's name and picture stand for, or that only the map needs.
const LOOKS: [&str; 5] = [
    ENTRY.name,
    UNIT_TYPE.symbol,
    UNIT_TYPE.echelon,
    TERRAIN.color,
    TERRAIN.pattern,
];

/// One row of a table of like things.
struct Listed {
    name: String,
    picture: Option<Drawing>,
    keys: Value,
    /// Its kind, if it is terrain.
    terrain: Option<TerrainKind>,
}

impl Listed {
    /// Its own value, or else the default, which terrain lacks if it is blocking or of a kind that the key is not for.
    fn value<'a>(&'a self, key: &str, field: &'a Field) -> &'a Value {
        let applies = self
            .terrain
            .is_none_or(|kind| kind != TerrainKind::Blocking && field.is_for_terrain(kind));
        let default = field.default.as_ref().filter(|_| applies);
        self.keys.get(key).or(default).unwrap_or(&Value::Null)
    }
}

/// The tables of `rules.toml`, but for the types and terrain that are not in play.
pub(super) fn pages(wording: &Wording<'_>, aids: &dyn Aids, paper: &Stationery) -> Vec<Drawing> {
    let pages = Flow::fitted(paper.upright, 1, |flow| {
        flow.title(TITLE);
        troops_and_ground(flow, wording);
        let listed = [RULES.types, RULES.terrain].map(|table| table.name);
        let (fields, rules) = wording.at(&RULES.path());
        for (key, field) in fields.keys().filter(|(key, _)| !listed.contains(key)) {
            chart(flow, wording, &label(key, field), (field, &rules[key]));
        }
        aids.write_charts(flow);
    });
    paper.head_all(pages, TITLE)
}

fn troops_and_ground(flow: &mut Flow, wording: &Wording<'_>) {
    let world = wording.world;
    let entry = |table: FileKey| wording.at(&table.path()).0.member();
    let types = wording.types_in_play().into_iter().map(|index| {
        let (unit_type, mut picture) = (&world.types[index], Drawing::new(PICTURE));
        let axes = Axes::upright(PICTURE * 0.5, 9.0);
        draw_symbol(&mut picture, unit_type.symbol, axes, Rgba::WHITE, INK);
        Listed {
            name: unit_type.name.clone(),
            picture: Some(picture),
            keys: wording.type_values(index),
            terrain: None,
        }
    });
    entries(
        flow,
        wording,
        "Unit types",
        entry(RULES.types),
        types.collect(),
    );
    let in_play = || world.terrain_in_play().into_iter();
    let is_all_area = in_play().all(|index| world.terrain[index].kind == TerrainKind::Area);
    let terrain = in_play().map(|index| {
        let (terrain, mut keys) = (&world.terrain[index], wording.terrain_values(index));
        if is_all_area && let Some(keys) = keys.as_object_mut() {
            keys.remove(TERRAIN.kind);
        }
        Listed {
            name: terrain.name.clone(),
            picture: Some(terrain_swatch(terrain, Theme::Light, PICTURE)),
            keys,
            terrain: Some(terrain.kind),
        }
    });
    entries(
        flow,
        wording,
        "Terrain",
        entry(RULES.terrain),
        terrain.collect(),
    );
}

/// A results table, or a table of like entries. Any other key is in the rules' sentences.
fn chart(flow: &mut Flow, wording: &Wording<'_>, title: &str, (field, value): Described<'_>) {
    if field.kind == FieldKind::ResultsTable {
        return results_table(flow, title, value);
    }
    let of_member = field
        .keys()
        .next()
        .map_or(field.member(), |(_, first)| first);
    if of_member.keys().next().is_some() {
        let rows = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(id, keys)| Listed {
                name: entry_name(id, keys),
                picture: None,
                keys: keys.clone(),
                terrain: None,
            });
        entries(flow, wording, title, of_member, rows.collect());
    }
}

/// A row for each entry and a column for each key that any of them has, then what the keys mean.
fn entries(
    flow: &mut Flow,
    wording: &Wording<'_>,
    title: &str,
    field: &Field,
    entries: Vec<Listed>,
) {
    let is_used = |key: &str| entries.iter().any(|entry| entry.keys.get(key).is_some());
    // A type's values are all printed, so what it is like matters only where terrain has a cost for each.
    let mut of_terrain = wording.at(&RULES.terrain.path()).0.member().keys();
    let has_costs_by_type = of_terrain.any(|(_, field)| field.keyed_by.is_some());
    let columns = field.keys().filter(|&(key, _)| {
        !LOOKS.contains(&key) && is_used(key) && (key != UNIT_TYPE.like || has_costs_by_type)
    });
    let columns: Vec<_> = columns.collect();
    let heads = columns
        .iter()
        .map(|(key, field)| match field.unit.as_deref() {
            Some(unit) if unit != "turn" && unit != words(key) => {
                format!("{} ({unit})", label(key, field))
            }
            _ => label(key, field),
        });
    let notes = columns
        .iter()
        .map(|(key, field)| format!("{}: {}", words(key).to_uppercase(), plain(field.meaning())));
    let notes: Vec<_> = notes.collect();
    let rows = entries.into_iter().map(|entry| {
        let cells = columns.iter().map(|(key, field)| {
            let phrase = match entry.value(key, field) {
                // The head gives the unit.
                number @ Value::Number(_) => wording.phrase(Field::unknown(), number),
                value => wording.phrase(field, value),
            };
            if phrase.is_empty() {
                "–".to_owned()
            } else {
                phrase
            }
        });
        let cells = std::iter::once(capitalised(&entry.name))
            .chain(cells)
            .collect();
        Row {
            picture: entry.picture,
            cells,
        }
    });
    Table::new(std::iter::once(String::new()).chain(heads), rows).draw(flow, title);
    flow.paragraph(&notes.join(" "), Face::Regular, 6.5, FAINT);
}

fn results_table(flow: &mut Flow, title: &str, table: &Value) {
    let texts = |first: &str, list: &Value| -> Vec<String> {
        let rest = list
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        std::iter::once(first)
            .chain(rest)
            .map(str::to_owned)
            .collect()
    };
    let heads = texts("Die", &table[RESULTS_TABLE.odds]);
    let rows = (1..=6).map(|roll: u8| roll.to_string()).map(|roll| {
        let mut cells = texts(&roll, &table[RESULTS_TABLE.rolls][&roll]);
        cells.resize(heads.len(), String::new());
        cells
    });
    Table::new(heads.clone(), rows).draw(flow, title);
    flow.note("A result gives the attacker's losses, then the defender's. Each R is a retreat.");
}
