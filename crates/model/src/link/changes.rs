//! What an event may `set`: a key that there is and that can change, to a value that it can have.

use serde_json::Value;

use super::{Files, Ids};
use crate::paths::RULES;
use crate::{
    Change, Field, FieldKind, Key, KeyPath, Problem, Problems, SystemInfo, World, closest, codes,
};

pub(super) fn check(
    system: &SystemInfo,
    files: &Files,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) {
    for change in world.events.iter().flat_map(|event| &event.changes) {
        let fault = find(change, system.fields(), files).and_then(|field| {
            require_changeable(change, field)?;
            match field.kind {
                FieldKind::Reference => require_like_terrain(change, files, world, ids),
                _ => require_fit(change, field),
            }
        });
        if let Err(fault) = fault {
            problems.report(fault.given(change.key.clone()));
        }
    }
}

type Fault = Box<Problem>;

fn written<'f>(keys: &[Key], files: &'f Files) -> Option<&'f Value> {
    let (stem, below) = keys.split_first()?;
    files.get(stem.name()?)?.find(below)
}

/// The field of the key. Every entry on the way must be there, since no index may change.
fn find<'f>(change: &Change, root: &'f Field, files: &Files) -> Result<&'f Field, Fault> {
    let keys = change.key.keys();
    let mut field = root;
    for (depth, name) in keys.iter().filter_map(Key::name).enumerate() {
        let above = KeyPath::from_iter(keys[..depth].iter().cloned());
        let table = field.keyed_by.as_ref().unwrap_or(&above);
        let (code, known): (_, Vec<&str>) = match field.kind {
            FieldKind::Entries => {
                let entries = written(table.keys(), files).and_then(Value::as_object);
                let ids = entries.into_iter().flat_map(|entries| entries.keys());
                (codes::UNKNOWN_REFERENCE, ids.map(String::as_str).collect())
            }
            _ => (
                codes::BAD_CHANGE,
                field.keys().map(|(key, _)| key).collect(),
            ),
        };
        match field.below(name).filter(|_| known.contains(&name)) {
            Some(below) => field = below,
            None => {
                let help = match closest(name, known) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => {
                        "write a path as for `--set`, such as `rules.types.cavalry.move`".to_owned()
                    }
                };
                let missing = table.key(name);
                let unknown = code.at(
                    change.written_at.clone(),
                    format!("there is no `{missing}`"),
                );
                return Err(Box::new(unknown.on_key().given(missing).help(help)));
            }
        }
    }
    Ok(field)
}

fn require_changeable(change: &Change, field: &Field) -> Result<(), Fault> {
    let key = &change.key;
    let is_number = matches!(field.kind, FieldKind::Number | FieldKind::Switch);
    if Change::can_set(key, field) {
        return Ok(());
    }
    let help = match field.is_fixed && is_number {
        true => "the game is laid out by it: change another number, or make the change an option",
        false => {
            "an event sets numbers and switches of `rules`, a feature's `terrain` and an objective's points"
        }
    };
    let fixed = codes::FIXED_KEY.at(
        change.written_at.clone(),
        format!("`{key}` cannot change in mid-game"),
    );
    Err(Box::new(fixed.on_key().help(help)))
}

fn require_fit(change: &Change, field: &Field) -> Result<(), Fault> {
    let Change {
        key,
        value,
        written_at,
    } = change;
    let is_number =
        |number: f64| field.range().contains(&number) && !(field.is_whole && value.is_f64());
    let wanted = match field.kind {
        FieldKind::Switch if value.is_boolean() => return Ok(()),
        FieldKind::Switch => "true or false".to_owned(),
        _ if value.as_f64().is_some_and(is_number) => return Ok(()),
        _ => {
            let whole = if field.is_whole { "whole " } else { "" };
            let (least, most) = field.range().into_inner();
            format!("a {whole}number from {least} to {most}")
        }
    };
    let misfit = codes::BAD_CHANGE.at(written_at.clone(), format!("`{key}` cannot be {value}"));
    Err(Box::new(misfit.help(format!("write {wanted}"))))
}

/// Units may stand on a feature, so it keeps its kind: no wall may rise under them.
fn require_like_terrain(
    change: &Change,
    files: &Files,
    world: &World,
    ids: &Ids,
) -> Result<(), Fault> {
    let at = change.written_at.clone();
    let terrain = |id: &Value| Some(&world.terrain[ids.terrain.get(id.as_str()?)?]);
    let Some(new) = terrain(&change.value) else {
        let id = change
            .value
            .as_str()
            .map_or_else(|| change.value.to_string(), str::to_owned);
        let help = match closest(&id, world.terrain.iter().map(|terrain| terrain.id.as_str())) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name a terrain of rules.toml".to_owned(),
        };
        let unknown = codes::UNKNOWN_REFERENCE.at(at, format!("there is no terrain `{id}`"));
        return Err(Box::new(unknown.given(RULES.terrain.key(id)).help(help)));
    };
    match written(change.key.keys(), files).and_then(terrain) {
        Some(old) if old.kind != new.kind => {
            let (is, was) = (new.kind.name(), old.kind.name());
            let message = format!(
                "`{}` is {is} terrain, and the feature must stay {was} terrain",
                new.id
            );
            let help =
                format!("add a terrain with `kind = \"{was}\"` and the effects that you want");
            Err(Box::new(
                codes::WRONG_TERRAIN_KIND
                    .at(at, message)
                    .given(RULES.terrain.path())
                    .help(help),
            ))
        }
        _ => Ok(()),
    }
}
