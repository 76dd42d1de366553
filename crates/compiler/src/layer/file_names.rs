//! Tells source files from the other files in a scenario's folder, and catches those that were
//! meant to be read but would not be.

use std::collections::BTreeSet;

use sandtable_model::{KeyPath, Problems, SYSTEMS, SystemInfo, closest};

use super::companions::holds_tests;
use super::{HEADING, Layer};
use crate::source::SCENARIO_FILE;
use crate::{Diagnostic, Source, codes, reading};

/// The stems of other tools' settings, which a mod's repository may keep beside its sources.
const TOOLS: [&str; 10] = [
    "Cargo",
    "REUSE",
    "book",
    "mise",
    "netlify",
    "pixi",
    "pyproject",
    "rust-toolchain",
    "taplo",
    "tombi",
];

/// What text editors and slips make of `.toml`.
const EXTENSIONS: [&str; 8] = [
    "toml",
    "toml.txt",
    "toml.toml",
    "tml",
    "tom",
    "tmol",
    "yaml",
    "yml",
];

/// The stems of a system's files, or of every system's.
pub(super) fn stems(system: Option<&'static SystemInfo>) -> BTreeSet<&'static str> {
    let systems = system.map_or_else(|| SYSTEMS.to_vec(), |system| vec![system]);
    systems.into_iter().flat_map(SystemInfo::files).collect()
}

/// The stem that a file at the top of the folder was probably meant to have.
fn meant<'s>(file: &str, stems: impl IntoIterator<Item = &'s str>) -> Option<&'s str> {
    let (stem, extension) = file.split_once('.')?;
    let is_source = EXTENSIONS.contains(&extension.to_lowercase().as_str());
    closest(stem, stems).filter(|_| is_source && !file.contains('/'))
}

fn misnamed(layer: &Layer, file: &str) -> Diagnostic {
    let message = format!("`{file}` is not the name of a source file, so it is not read");
    layer.fault(codes::MISNAMED_FILE, file, message)
}

fn rename(layer: &Layer, file: &str, stem: &str) -> Diagnostic {
    let name = format!("{stem}.toml");
    let case = if file.eq_ignore_ascii_case(&name) {
        ", in lower case"
    } else {
        ""
    };
    misnamed(layer, file).with_help(format!("did you mean `{name}`{case}?"))
}

/// Why a folder has no `scenario.toml`.
pub(super) fn no_heading(layer: &Layer, listing: &[String]) -> Diagnostic {
    if let Some(file) = listing.iter().find(|file| meant(file, [HEADING]).is_some()) {
        return rename(layer, file, HEADING);
    }
    let message = format!("`{}` has no {SCENARIO_FILE}", layer.name.display());
    layer
        .fault(codes::NO_SCENARIO, SCENARIO_FILE, message)
        .with_help("every scenario and mod has one; `sandtable new` starts it")
}

/// Reports files that look like sources but are not read, and damages what they would have held.
pub(super) fn strays(
    layer: &Layer,
    system: &'static SystemInfo,
    problems: &mut Problems,
) -> Vec<Diagnostic> {
    let absent = || {
        system
            .files()
            .filter(|stem| !layer.parts.contains_key(*stem))
    };
    let (listing, mut strays) = (&layer.listing, Vec::new());
    for file in listing
        .iter()
        .filter(|&file| !layer.included.contains(file))
    {
        let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
        let stem = name.strip_suffix(".toml");
        if !folder.is_empty() {
            let is_apart = || is_test(layer, file) || in_other_scenario(listing, folder);
            if let Some(stem) = absent().find(|own| Some(*own) == stem && !is_apart()) {
                problems.damage(KeyPath::of([stem]));
                let message = format!("`{name}` is in the folder `{folder}`, where it is not read");
                let stray = layer.fault(codes::MISPLACED_FILE, file, message);
                strays.push(stray.with_help(format!("move it beside {SCENARIO_FILE}")));
            }
        } else if stem.is_some_and(|stem| layer.parts.contains_key(stem) || TOOLS.contains(&stem)) {
            continue;
        } else if let Some(stem) = meant(file, absent()) {
            problems.damage(KeyPath::of([stem]));
            strays.push(rename(layer, file, stem));
        } else if let Some(stem) = stem.filter(|_| !name.starts_with('.')) {
            // Nothing says which of the absent files it was meant to be.
            absent().for_each(|stem| problems.damage(KeyPath::of([stem])));
            strays.push(misnamed(layer, file).with_help(where_it_belongs(stem, system)));
        }
    }
    strays
}

/// Warns of files that were meant to be read and are not, where the scenario can do without them:
/// a source saved under a second name, or a test in the wrong place. The `strays` have an error.
pub(super) fn unread(
    layer: &Layer,
    source: &dyn Source,
    system: &'static SystemInfo,
    strays: &[Diagnostic],
) -> Vec<Diagnostic> {
    let is_stray = |file: &str| {
        let mut places = strays.iter().filter_map(|stray| stray.location.as_ref());
        places.any(|place| place.name == file)
    };
    let warning = |file: &String| {
        let meant = name_meant(layer, source, system, file).filter(|_| !is_stray(file))?;
        let help = if layer.files.contains_key(&meant) {
            format!("move what it says into `{meant}`, or delete it")
        } else {
            format!("did you mean `{meant}`?")
        };
        let message = format!("`{file}` is not read");
        Some(
            layer
                .fault(codes::UNREAD_FILE, file, message)
                .with_help(help),
        )
    };
    let unread = (layer.listing.iter()).filter(|&file| !layer.files.contains_key(file));
    unread.filter_map(warning).collect()
}

/// The name that a file was probably meant to have.
fn name_meant(
    layer: &Layer,
    source: &dyn Source,
    system: &'static SystemInfo,
    file: &str,
) -> Option<String> {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let extension = extension.to_lowercase();
    let is_toml = || {
        let parsed = reading::parse(source, file);
        !parsed.is_broken() && !parsed.sections().is_empty()
    };
    let is_source_name = EXTENSIONS.contains(&&*extension) || extension == "toml.rtf";
    let looks_like_source = || is_source_name || matches!(&*extension, "" | "txt") && is_toml();
    if matches!(&*folder.to_lowercase(), "test" | "tests") {
        // A base's tests are not run.
        return (layer.depth == 0 && looks_like_source()).then(|| format!("tests/{stem}.toml"));
    }
    let stem = system.files().find(|own| own.eq_ignore_ascii_case(stem))?;
    // Beside a file that says something, one in a folder below is taken for an old version.
    let is_in_its_place = folder.is_empty()
        || layer.part(stem).is_none_or(|own| own.is_empty())
            && !in_other_scenario(&layer.listing, folder);
    (is_in_its_place && looks_like_source()).then(|| format!("{stem}.toml"))
}

/// Reports the files that no default can stand in for, if no layer has them by any name.
pub(super) fn missing(layers: &[Layer], problems: &mut Problems) -> Vec<Diagnostic> {
    let own = layers.iter().rfind(|layer| layer.has_files());
    let report = |stem: &str| {
        let has_it = |layer: &Layer| layer.packaged.is_some() || layer.parts.contains_key(stem);
        let path = KeyPath::of([stem]);
        if layers.iter().any(has_it) || problems.is_damaged(&path) {
            return None;
        }
        problems.damage(path);
        let file = format!("{stem}.toml");
        let message = format!("the scenario has no {file}");
        let missing = Diagnostic::new(codes::MISSING_FILE, message, Some(own?.file(&file)));
        Some(missing.with_help("only a mod may leave it out"))
    };
    ["map", "forces"].into_iter().filter_map(report).collect()
}

/// A test file may share a source file's name, as `tests/orders.toml` does.
fn is_test(layer: &Layer, file: &str) -> bool {
    file.starts_with("tests/") && layer.files.get(file).is_some_and(holds_tests)
}

fn in_other_scenario(listing: &[String], folder: &str) -> bool {
    let mut scenarios = listing
        .iter()
        .filter_map(|file| file.strip_suffix("/scenario.toml"));
    scenarios.any(|other| format!("{folder}/").starts_with(&format!("{other}/")))
}

fn where_it_belongs(stem: &str, system: &SystemInfo) -> String {
    if let Some(owner) = SYSTEMS
        .iter()
        .find(|other| other.files().any(|own| own == stem))
    {
        return format!(
            "it belongs to the system `{}`, not `{}`",
            owner.id(),
            system.id()
        );
    }
    let names: Vec<_> = system.files().map(|stem| format!("{stem}.toml")).collect();
    format!(
        "the source files are {}; tests go in the folder `tests`",
        names.join(", ")
    )
}
