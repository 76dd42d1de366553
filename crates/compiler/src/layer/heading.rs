//! The keys of `scenario.toml` that say how to read the rest: `format`, `extends` and `system`.
//!
//! They are needed before there is a schema to check them against.

use sandtable_model::{FORMAT, KeyPath, Problem, SYSTEMS, SystemInfo, closest};
use serde_json::Value;

use super::{HEADING, Layer};
use crate::schema::{unknown_value, wrong_kind};
use crate::{Diagnostic, codes};

fn path(key: &str) -> KeyPath {
    KeyPath::of([HEADING, key])
}

/// What a layer extends, provided that it is in a format that can be read.
pub(super) fn base(layer: &Layer) -> Result<Option<&str>, Box<Problem>> {
    let format = layer.heading("format").and_then(Value::as_u64);
    if let Some(format) = format.filter(|&format| format > u64::from(FORMAT)) {
        let message = format!("format {format} is newer than this Sandtable's format {FORMAT}");
        let problem = codes::NEWER_FORMAT.at(path("format"), message);
        return Err(problem.help("update Sandtable").into());
    }
    match layer.heading("extends") {
        Some(Value::String(base)) => Ok(Some(base)),
        Some(other) => Err(wrong_kind(&path("extends"), other, "text in quotes").into()),
        None => misspelling(layer, "extends").map_or(Ok(None), |problem| Err(problem.into())),
    }
}

fn misspelling(layer: &Layer, key: &str) -> Option<Problem> {
    let keys = layer.part(HEADING)?.keys();
    // A table such as `events` is not a slip for a word such as `extends`.
    let words = keys.filter(|typed| layer.heading(typed).is_some_and(|value| !value.is_object()));
    let typed = closest(key, words.map(String::as_str))?;
    Some(crate::schema::misspelt_key(path(typed), typed, key))
}

/// The system that the lowest layer names. A layer that names another is reported.
pub(super) fn system(
    layers: &[Layer],
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<&'static SystemInfo> {
    let (lowest, above) = layers.split_first()?;
    let system = match named_by(lowest) {
        Ok(system) => system,
        Err(problem) => {
            diagnostics.extend(lowest.report(*problem));
            return None;
        }
    };
    for layer in above {
        let id = system.id();
        if let Some(other) = layer.heading("system").filter(|named| *named != id) {
            let message = format!("the system cannot change from \"{id}\" to {other}");
            let problem = codes::SYSTEM_CHANGED.at(path("system"), message);
            let help = "leave `system` out: a mod has its base's";
            diagnostics.extend(layer.report(problem.help(help)));
            return None;
        }
    }
    for layer in layers.iter().filter(|layer| layer.has_files()) {
        // The schema reports a misspelling of it.
        if layer.heading("format").is_none() && misspelling(layer, "format").is_none() {
            let problem = codes::MISSING_KEY.at(path("format"), "scenario.toml needs `format`");
            let help = format!("write `format = {FORMAT}` at the top");
            diagnostics.extend(layer.report(problem.help(help)));
        }
    }
    Some(system)
}

fn named_by(layer: &Layer) -> Result<&'static SystemInfo, Box<Problem>> {
    let ids: Vec<_> = SYSTEMS.iter().map(|system| system.id()).collect();
    let problem = match layer.heading("system") {
        Some(Value::String(id)) => match SystemInfo::named(id) {
            Some(system) => return Ok(system),
            None => unknown_value(&path("system"), id, &ids),
        },
        Some(other) => wrong_kind(&path("system"), other, "text in quotes"),
        None => misspelling(layer, "system").unwrap_or_else(|| {
            let help = format!(
                "set `system` to one of {}, or name a base with `extends`",
                ids.join(", ")
            );
            let message = "scenario.toml needs `system`";
            codes::MISSING_KEY.at(path("system"), message).help(help)
        }),
    };
    Err(problem.into())
}
