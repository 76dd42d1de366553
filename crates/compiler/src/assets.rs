//! Reads the images that a scenario names, each from beside the layer that names it.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use sandtable_model::{KeyPath, Problem, Problems, SystemInfo, closest};
use serde_json::Value;

use crate::merged::Merged;
use crate::source::stays_inside;
use crate::{Source, codes, parse};

/// By the path that the scenario gives.
pub(crate) type Assets = BTreeMap<String, Asset>;

#[derive(Debug)]
pub(crate) struct Asset {
    pub(crate) bytes: Arc<[u8]>,
    /// The depth of the layer that it lies beside.
    pub(crate) depth: usize,
}

/// `writer` gives the depth and source of the layer that wrote a value.
pub(crate) fn gather<'s>(
    system: &SystemInfo,
    merged: &Merged,
    problems: &mut Problems,
    writer: impl Fn(&KeyPath) -> Option<(usize, &'s dyn Source)>,
) -> Assets {
    let mut named = Vec::new();
    for (stem, file) in merged.files() {
        let schemas = &system.schema()["properties"][stem]["properties"];
        for (key, section) in file.iter() {
            find(
                &schemas[key],
                section,
                &KeyPath::of([stem, key]),
                &mut named,
            );
        }
    }
    let mut assets = Assets::new();
    for (path, name) in named {
        let Some((depth, source)) = writer(&path) else {
            continue;
        };
        match read(source, name, &path) {
            Ok(bytes) if assets.get(name).is_some_and(|other| other.bytes != bytes) => {
                let message = format!("a mod and its base have different files called `{name}`");
                problems.report(codes::MALFORMED_VALUE.at(path, message).help("rename one"));
            }
            Ok(bytes) => _ = assets.insert(name.to_owned(), Asset { bytes, depth }),
            Err(problem) => problems.report(*problem),
        }
    }
    assets
}

/// Collects the values whose schema has the format `asset`, without visiting every unit.
fn find<'v>(schema: &Value, value: &'v Value, path: &KeyPath, named: &mut Vec<(KeyPath, &'v str)>) {
    if !mentions_assets(schema) {
        return;
    }
    match value {
        Value::String(name) => named.push((path.clone(), name)),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                find(&schema["items"], item, &path.index(index), named);
            }
        }
        Value::Object(table) => {
            for (key, value) in table {
                let below = schema["properties"].get(key);
                let below = below.unwrap_or(&schema["additionalProperties"]);
                find(below, value, &path.key(key), named);
            }
        }
        _ => {}
    }
}

fn mentions_assets(schema: &Value) -> bool {
    let properties = schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|it| it.values());
    let others = ["items", "additionalProperties"]
        .into_iter()
        .filter_map(|key| schema.get(key));
    schema["format"] == "asset" || properties.chain(others).any(mentions_assets)
}

pub(crate) fn read(
    source: &dyn Source,
    name: &str,
    path: &KeyPath,
) -> Result<Arc<[u8]>, Box<Problem>> {
    if !stays_inside(name) {
        let plain = name.replace('\\', "/");
        let plain = plain.trim_start_matches("./");
        let problem = if stays_inside(plain) {
            let message = format!("`{name}` is not a plain path with / between its parts");
            codes::MALFORMED_VALUE
                .at(path.clone(), message)
                .help(format!("write \"{plain}\""))
        } else {
            let message = format!("`{name}` leads outside the scenario's folder");
            codes::OUTSIDE_FOLDER
                .at(path.clone(), message)
                .help("copy the file into the folder")
        };
        return Err(problem.into());
    }
    // Windows and macOS would find a name in the wrong case, which then fails in CI.
    let listing = source.list().unwrap_or_default();
    let similar = closest(name, listing.iter().map(String::as_str));
    let is_miscased = similar.is_some_and(|it| it.eq_ignore_ascii_case(name))
        && !listing.iter().any(|file| file == name);
    match parse::read(source, name) {
        Ok(bytes) if !is_miscased => Ok(bytes),
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            let (code, message) = parse::refusal(name, &error);
            Err(code.at(path.clone(), message).into())
        }
        _ => {
            let help = match similar {
                Some(similar) => format!("did you mean `{similar}`?"),
                None => "the path starts from the folder of the file that gives it".to_owned(),
            };
            let message = format!("there is no file `{name}`");
            Err(codes::MISSING_ASSET
                .at(path.clone(), message)
                .help(help)
                .into())
        }
    }
}
