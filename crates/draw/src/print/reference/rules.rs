//! Rules data as tables. The fields give their shape, units and meanings, so any system prints.

use std::collections::BTreeSet;

use sandtable_model::paths::{ENTRY, FileKey, RESULTS_TABLE, RULES, TERRAIN, UNIT_TYPE};
use sandtable_model::{Field, FieldKind, TerrainKind, TypeIx, World};
use serde_json::{Map, Value};

use crate::print::flow::Flow;
use crate::print::page::{FAINT, INK};
use crate::print::table::{PICTURE, Row, Table};
use crate::print::wording::{Wording, entry_name, label, plain, words};
use crate::shape::Axes;
use crate::{Drawing, Face, Rgba, Theme, capitalised, draw_symbol, terrain_swatch};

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
    /// Its own value, or else the default, which terrain of a kind that the key is not for lacks.
    fn value<'a>(&'a self, key: &str, field: &'a Field) -> &'a Value {
        let applies = self.terrain.is_none_or(|kind| field.is_for_terrain(kind));
        let default = field.default.as_ref().filter(|_| applies);
        self.keys.get(key).or(default).unwrap_or(&Value::Null)
    }
}

/// All of `rules.toml`, but for the types and terrain that are not in play.
pub(super) fn write(flow: &mut Flow, wording: &Wording<'_>) {
    let (world, merged) = (wording.world, wording.merged);
    let entry = |table: FileKey| wording.at(&table.path()).0.member();
    let types: BTreeSet<_> = world.units.iter().map(|unit| unit.unit_type).collect();
    let types = types.into_iter().map(|index| {
        let (unit_type, mut picture) = (&world.types[index], Drawing::new(PICTURE));
        let axes = Axes::upright(PICTURE * 0.5, 9.0);
        draw_symbol(&mut picture, unit_type.symbol, axes, Rgba::WHITE, INK);
        Listed {
            name: unit_type.name.clone(),
            picture: Some(picture),
            keys: type_values(index, world, merged),
            terrain: None,
        }
    });
    let (field, rows) = (entry(RULES.types), types.collect());
    entries(flow, wording, "Unit types", field, rows);
    let terrain = world.terrain_in_play().into_iter().map(|index| {
        let terrain = &world.terrain[index];
        let mut keys = merged[RULES.terrain][&terrain.id]
            .as_object()
            .cloned()
            .unwrap_or_default();
        keys.insert(TERRAIN.kind.to_owned(), terrain.kind.name().into());
        let picture = Some(terrain_swatch(terrain, Theme::Light, PICTURE));
        Listed {
            name: terrain.name.clone(),
            picture,
            keys: keys.into(),
            terrain: Some(terrain.kind),
        }
    });
    let (field, rows) = (entry(RULES.terrain), terrain.collect());
    entries(flow, wording, "Terrain", field, rows);
    let listed = [RULES.types, RULES.type_defaults, RULES.terrain].map(|table| table.name);
    let rules = wording.at(&RULES.path());
    section(flow, wording, "General rules", rules, &listed);
}

/// A type's values: its own, over those of the types that it is like, over the defaults.
fn type_values(unit_type: TypeIx, world: &World, merged: &Value) -> Value {
    let likes = std::iter::successors(Some(unit_type), |&index| world.types[index].like);
    let layers = likes
        .map(|index| &merged[RULES.types][&world.types[index].id])
        .chain([&merged[RULES.type_defaults]]);
    let mut values = Map::new();
    for (key, value) in layers.filter_map(Value::as_object).flatten() {
        values.entry(key).or_insert_with(|| value.clone());
    }
    values.into()
}

/// A table's plain values below `title`, then each of the tables in it below a title of its own.
pub(super) fn section(
    flow: &mut Flow,
    wording: &Wording<'_>,
    title: &str,
    (field, value): Described<'_>,
    except: &[&str],
) {
    let present = field
        .keys()
        .filter(|(key, _)| !except.contains(key))
        .filter_map(|(key, field)| Some((key, field, value.get(key).or(field.default.as_ref())?)));
    let (tables, values): (Vec<_>, Vec<_>) = present.partition(|(_, field, value)| {
        let is_nested = |keys: &Map<_, _>| {
            keys.values()
                .any(|inner| inner.is_object() || inner.is_array())
        };
        value
            .as_object()
            .is_some_and(|keys| field.keys().next().is_some() || is_nested(keys))
    });
    let rows = values.into_iter().map(|(key, field, value)| {
        let chosen = field.choices.iter().find(|choice| *value == choice.word);
        let chosen = chosen.and_then(|choice| choice.description.as_deref());
        let meaning = format!(
            "{} {}",
            plain(field.meaning()),
            plain(chosen.unwrap_or_default())
        );
        [
            label(key, field),
            wording.phrase(field, value),
            meaning.trim().to_owned(),
        ]
    });
    let rows = rows.filter(|[_, value, _]| !value.is_empty());
    Table::new(["Rule", "Value", "Meaning"], rows).draw(flow, title);
    for (key, field, value) in tables {
        inner_table(flow, wording, &label(key, field), (field, value));
    }
}

fn inner_table(flow: &mut Flow, wording: &Wording<'_>, title: &str, (field, value): Described<'_>) {
    let members: Vec<_> = value.as_object().into_iter().flatten().collect();
    let named: Vec<_> = field.keys().map(|(_, field)| field).collect();
    let of_member = named.first().copied().unwrap_or(field.member());
    let name = |id: &str, member: &Value| match member.get(ENTRY.name) {
        Some(_) => entry_name(id, member),
        None => wording.name(field.keyed_by.as_ref(), id),
    };
    let are_alike = named.iter().all(|member| {
        let keys = member.keys().map(|(key, _)| key);
        keys.eq(of_member.keys().map(|(key, _)| key))
    });
    if field.kind == FieldKind::ResultsTable {
        results_table(flow, wording, title, (field, value));
    } else if members.iter().all(|(_, member)| member.is_array()) {
        let longest = members
            .iter()
            .filter_map(|(_, member)| member.as_array())
            .map(Vec::len)
            .max();
        let places = 0..longest.unwrap_or_default();
        let rows = members.iter().map(|(id, list)| {
            let items = places
                .clone()
                .map(|place| wording.phrase(of_member.member(), &list[place]));
            Vec::from_iter([capitalised(&name(id, list))].into_iter().chain(items))
        });
        let heads = places.clone().map(|place| (place + 1).to_string());
        Table::new(std::iter::once(String::new()).chain(heads), rows).draw(flow, title);
        flow.paragraph(&plain(field.meaning()), Face::Regular, 7.0, FAINT);
    } else if are_alike && of_member.keys().next().is_some() {
        let rows = members.iter().map(|&(id, keys)| Listed {
            name: name(id, keys),
            picture: None,
            keys: keys.clone(),
            terrain: None,
        });
        entries(flow, wording, title, of_member, rows.collect());
    } else {
        section(flow, wording, title, (field, value), &[]);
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
    let columns = field
        .keys()
        .filter(|(key, _)| !LOOKS.contains(key) && is_used(key));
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

fn results_table(
    flow: &mut Flow,
    wording: &Wording<'_>,
    title: &str,
    (field, table): Described<'_>,
) {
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
    let loss = wording.phrase(
        field
            .key(RESULTS_TABLE.loss_percent)
            .unwrap_or(Field::unknown()),
        &table[RESULTS_TABLE.loss_percent],
    );
    let note = format!(
        "Columns are the odds of attack to defence. A result gives the attacker's losses, then the \
         defender's. One loss is {loss} of a unit's full strength, and each R is a retreat."
    );
    flow.paragraph(&note, Face::Regular, 7.0, FAINT);
}
