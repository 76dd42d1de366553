//! The files that go with a layer's sources: its tests, README and licence, and what it lists in
//! `include`. They are known by their exact names, so that nothing private is taken for one.

use std::sync::Arc;

use sandtable_model::Problem;
use sandtable_model::paths::SCENARIO;
use sandtable_source::SourceFile;

use super::Layer;

use crate::source::is_hidden;
use crate::{Diagnostic, Source, assets, codes, reading};

/// In any letter case, and each with no extension, `.md` or `.txt`.
const NOTICES: [&str; 6] = [
    "readme",
    "license",
    "licence",
    "copying",
    "license-mit",
    "license-apache",
];

/// What people, file managers and merge tools put at the end of a copy's name.
const COPY_WORDS: [&str; 11] = [
    "backup", "backups", "bak", "copia", "copie", "copy", "kopie", "old", "orig", "temp", "tmp",
];

/// What file managers, merge tools and shared drives put anywhere in it.
const COPY_MARKS: [&str; 8] = [
    "copy of ",
    "conflicted copy",
    "sync-conflict",
    "_base_",
    "_local_",
    "_remote_",
    "~",
    "#",
];

/// Reads a layer's companions into its files, and notes which of its files are hidden.
pub(super) fn read(layer: &mut Layer, source: &dyn Source) -> Vec<Diagnostic> {
    let mistakes = read_included(layer, source).into_iter();
    let mut diagnostics = Vec::from_iter(mistakes.filter_map(|mistake| layer.report(mistake)));
    for file in layer.listing.iter().filter(|file| is_companion(file)) {
        match reading::read(source, file) {
            Ok(bytes) => _ = layer.files.insert(file.clone(), bytes),
            Err(error) => {
                let (code, message) = reading::refusal(file, &error);
                diagnostics.push(layer.fault(code, file, message));
            }
        }
    }
    let names = layer.files.keys().filter(|file| is_hidden(source, file));
    layer.hidden = names.cloned().collect();
    let warning = |file: &String| {
        let message = format!("`{file}` is a link to a hidden file, which no package holds");
        layer
            .fault(codes::HIDDEN_FILE, file, message)
            .with_help("put the file itself in place of the link")
    };
    diagnostics.extend(layer.hidden.iter().map(warning));
    diagnostics
}

fn is_companion(file: &str) -> bool {
    let name = file.to_lowercase();
    let stem = name.strip_suffix(".md").or(name.strip_suffix(".txt"));
    NOTICES.contains(&stem.unwrap_or(&name)) || is_test_file(file)
}

/// Whether a file has the name and place of a file of tests.
pub(crate) fn is_test_file(file: &str) -> bool {
    file.starts_with("tests/") && file.ends_with(".toml")
}

fn read_included(layer: &mut Layer, source: &dyn Source) -> Vec<Problem> {
    let mut mistakes = Vec::new();
    for (place, name) in &layer.listed(SCENARIO.include, &mut mistakes) {
        let path = SCENARIO.include.path().index(*place);
        match assets::read(source, &layer.listing, name, &path) {
            Ok(_) if is_hidden(source, name) => {
                let message = format!("a package cannot hold `{name}`: it is hidden");
                let hidden = codes::MISNAMED_FILE.at(path, message);
                mistakes.push(hidden.help("give the file another name or place"));
            }
            Ok(bytes) => {
                layer.files.insert(name.to_owned(), bytes);
                layer.included.insert(name.to_owned());
            }
            Err(problem) => mistakes.push(*problem),
        }
    }
    mistakes
}

/// Whether a file is one of tests, or is too broken or empty to be anything else.
pub(super) fn holds_tests(bytes: &Arc<[u8]>) -> bool {
    let parsed = SourceFile::new(Arc::clone(bytes));
    parsed.is_broken() || parsed.sections().is_empty() || parsed.sections().contains_key("tests")
}

/// Whether one of a layer's files lies in `tests`, and is a copy or no file of tests at all.
pub(crate) fn is_stray_test(layer: &Layer, file: &str) -> bool {
    let stem = file.strip_prefix("tests/");
    let Some(stem) = stem.and_then(|name| name.strip_suffix(".toml")) else {
        return false;
    };
    // macOS calls a second `hedge.toml` `hedge 2.toml`.
    let is_numbered = stem.rsplit_once(' ').is_some_and(|(original, number)| {
        number.parse::<u32>().is_ok() && layer.files.contains_key(&format!("tests/{original}.toml"))
    });
    is_numbered
        || stem.split('/').any(names_a_copy)
        || !layer.files.get(file).is_some_and(holds_tests)
}

/// Whether a folder's name, or a file's without its extension, marks it as a copy.
fn names_a_copy(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.rsplit(|letter: char| !letter.is_alphabetic());
    let last_word = words.find(|word| !word.is_empty());
    let in_brackets = name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('));
    last_word.is_some_and(|word| COPY_WORDS.contains(&word))
        || in_brackets.is_some_and(|(_, number)| number.parse::<u8>().is_ok())
        || COPY_MARKS.iter().any(|mark| name.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::names_a_copy;

    #[test]
    fn a_copy_is_told_from_a_test_with_such_a_word_in_its_name() {
        for copy in [
            "hedge copy",
            "hedge - Copy (2)",
            "hedge (1)",
            "hedge.bak",
            "hedge.toml.orig",
            "hedge-old2",
            "Copy of hedge",
            "hedge_BACKUP_4711",
            "hedge_REMOTE_4711",
            "hedge (Ann's conflicted copy 2026-03-01)",
            "backup",
        ] {
            assert!(names_a_copy(copy), "{copy}");
        }
        for test in [
            "old-guard",
            "backup-plan",
            "turn 2",
            "hold",
            "Naseby (1645)",
        ] {
            assert!(!names_a_copy(test), "{test}");
        }
    }
}
