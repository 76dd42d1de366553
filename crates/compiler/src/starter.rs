//! The files that `sandtable new` writes: a small scenario for each system, or an empty mod.

use sandtable_model::{FORMAT, SystemInfo};

use crate::source::SCENARIO_FILE;
use crate::{Files, systems};

/// The line of a starter's `scenario.toml` that the new scenario's title replaces.
const TITLE: &str = r#"title = "Untitled""#;

/// A small commented scenario that checks clean and plays, with its [`schemas`].
pub fn scenario(system: &'static SystemInfo, title: &str) -> Files {
    let mut files = Files::new(title);
    for &(stem, text) in systems::named(system.id()).map_or(&[][..], |checked| checked.starter) {
        let text = text.replacen(TITLE, &format!("title = {}", quoted(title)), 1);
        files.insert(format!("{stem}.toml"), text);
    }
    add_schemas(&mut files, system);
    files
}

/// A mod that changes nothing yet, with its [`schemas`]. `extends` is written as it is given, so a
/// folder or package must be named from the mod's own folder.
pub fn modification(system: &'static SystemInfo, title: &str, extends: &str) -> Files {
    combination(system, title, &[extends])
}

/// As [`modification`], over any number of bases, of which the later stands.
pub fn combination(system: &'static SystemInfo, title: &str, bases: &[&str]) -> Files {
    let extends = match bases {
        [base] => quoted(base),
        _ => format!(
            "[{}]",
            Vec::from_iter(bases.iter().map(|base| quoted(base))).join(", ")
        ),
    };
    let title_text = quoted(title);
    let heading = format!(
        "format = {FORMAT}\n\
         title = {title_text}\n\
         extends = {extends}\n\
         \n\
         # Paths to delete from the base, each starting with a file's stem:\n\
         # remove = [\"forces.units.some-unit\"]\n"
    );
    let hint =
        |what| format!("# Write only the {what} that differ from the base. Tables merge by key.\n");
    let mut files = Files::new(title)
        .with(SCENARIO_FILE, heading)
        .with("forces.toml", hint("formations and units"))
        .with("rules.toml", hint("rules"));
    add_schemas(&mut files, system);
    files
}

/// The schema of each of a system's source files, as `.schemas/STEM.json`.
pub fn schemas(system: &'static SystemInfo) -> Files {
    let mut files = Files::default();
    for stem in system.files() {
        files.extend(
            system
                .file_schema(stem)
                .map(|schema| (schema_file(stem), format!("{schema:#}\n"))),
        );
    }
    files
}

/// Adds the system's [`schemas`], and names one on the first line of each source file, so that
/// text editors complete and check its keys.
pub fn add_schemas(files: &mut Files, system: &'static SystemInfo) {
    for stem in system.files() {
        let file = format!("{stem}.toml");
        if let Some(text) = files.get(&file).map(String::from_utf8_lossy) {
            let mut rest = text.trim_start_matches('\u{feff}');
            if rest.starts_with("#:schema") {
                rest = rest.split_once('\n').map_or("", |(_, rest)| rest);
            }
            let text = format!("#:schema {}\n{rest}", schema_file(stem));
            files.insert(file, text);
        }
    }
    files.extend(schemas(system).iter());
}

fn schema_file(stem: &str) -> String {
    format!(".schemas/{stem}.json")
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
