//! Warns of files that were meant to be read and are not, where the scenario can do without them:
//! a source saved under a second name, or a test in the wrong place.

use sandtable_model::SystemInfo;

use super::Layer;
use super::file_names::{EXTENSIONS, in_other_scenario};
use crate::{Diagnostic, Source, codes, reading};

/// Each such file of a layer, but for the `strays` that have an error already.
pub(super) fn find(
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
        let meant = meant(layer, source, system, file).filter(|_| !is_stray(file))?;
        let help = if layer.files.contains_key(&meant) {
            format!("move what it says into `{meant}`, or delete it")
        } else {
            format!("did you mean `{meant}`?")
        };
        let message = format!("`{file}` is not read");
        Some(Diagnostic::new(codes::UNREAD_FILE, message, Some(layer.file(file))).with_help(help))
    };
    let unread = (layer.listing.iter()).filter(|&file| !layer.files.contains_key(file));
    unread.filter_map(warning).collect()
}

/// The name that a file was probably meant to have.
fn meant(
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
