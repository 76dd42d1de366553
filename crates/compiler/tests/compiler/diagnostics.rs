//! Every code has a failing fixture with its message, and a near miss that passes.
//!
//! `fixtures/SYSTEM.toml` holds one system's cases, and `fixtures/common.toml` the rest. A case is a
//! mod in the folder `mod`, beside the system's starter scenario in the folder `base`. Its files
//! are written as one text, each under a comment that names it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use sandtable_compiler::tooling::codes_page;
use sandtable_compiler::{Compilation, Compiler, Files, Style, explain, explanations, starter};
use sandtable_model::SystemInfo;
use serde::Deserialize;

use crate::scratch::{Shelf, scan};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fixtures {
    system: String,
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    code: String,
    /// Files that give this one diagnostic. Without them, the example of `sandtable explain`.
    wrong: Option<String>,
    /// Files that give none. Without them, the cure of `sandtable explain`.
    right: Option<String>,
    /// With `MOD` for the mod's path and `SHELF` for that of the folder above it.
    message: String,
    help: Option<String>,
    /// The file, then a colon, a space and the text that is pointed at, if any is. Or `--set`.
    at: String,
    /// Where the system differs from the fixture file's.
    system: Option<String>,
    /// `wrong` gets no scenario.toml.
    #[serde(default)]
    headless: bool,
    /// `wrong` is saved as Latin-1.
    #[serde(default)]
    latin1: bool,
}

fn cases() -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compiler/fixtures");
    let mut cases = Vec::new();
    for entry in fs::read_dir(folder).expect("the fixtures are there") {
        let text = entry
            .and_then(|entry| fs::read_to_string(entry.path()))
            .expect("a readable file");
        let fixtures: Fixtures = toml::from_str(&text).expect("a file of cases");
        cases.extend(fixtures.case.into_iter().map(|case| Case {
            system: case.system.or(Some(fixtures.system.clone())),
            ..case
        }));
    }
    cases
}

/// Replaces `# and so on, up to NAME-N` with copies of the line before it, which is `NAME-1`'s.
fn in_full(text: &str) -> String {
    let Some((head, last)) = text.split_once("\n# and so on, up to ") else {
        return text.to_owned();
    };
    let (name, count) = last.trim().rsplit_once('-').expect("a numbered id");
    let (_, keys) = head.rsplit_once("-1 =").expect("the first of them");
    let others =
        (2..=count.parse().expect("a number")).map(|n: u32| format!("\n{name}-{n} ={keys}"));
    head.to_owned() + &String::from_iter(others)
}

/// Splits a text into its files, and starts scenario.toml with the keys that make it a mod.
fn files_of(text: &str) -> Files {
    let text = in_full(text);
    let mut files = vec![("scenario.toml", String::new())];
    for line in text.lines() {
        let is_name = |name: &&str| name.contains('.') && !name.contains(' ');
        match (line.strip_prefix("# ").filter(is_name), files.last_mut()) {
            (None, Some((_, text))) => text.extend([line, "\n"]),
            (name, _) => files.extend(name.map(|name| (name, String::new()))),
        }
    }
    let mut all = Files::default();
    all.extend(files.into_iter().map(|(name, text)| match name {
        "scenario.toml" if !text.contains("format =") => (
            name,
            format!("format = 1\nextends = \"../base\"\n{text}").into_bytes(),
        ),
        _ if name.ends_with(".png") && text.trim().is_empty() => (name, scan(0)),
        _ => (name, text.into_bytes()),
    }));
    all
}

impl Case {
    fn compile(&self, files: &Files, text: &str) -> (Shelf, Compilation) {
        let system = self.system.as_deref().and_then(SystemInfo::named);
        let base = starter::scenario(system.expect("a known system"), "Base");
        let shelf = Shelf::new();
        let path = shelf.put("base", &base).put("mod", files).path("mod");
        let overrides = text
            .lines()
            .filter_map(|line| line.strip_prefix("# --set "));
        let overrides = Vec::from_iter(overrides.map(|text| text.parse().expect(text)));
        let compilation = Compiler::default().compile_path(path, &overrides);
        (shelf, compilation.expect("it was put there"))
    }

    fn wrong_files(&self, text: &str) -> Files {
        let mut files = files_of(text);
        if self.headless {
            files.remove("scenario.toml");
        }
        if self.latin1 {
            let latin1 = |bytes| {
                String::from_utf8_lossy(bytes)
                    .chars()
                    .map(|c| c as u8)
                    .collect()
            };
            let utf8 = files.clone();
            files.extend::<Vec<(_, Vec<u8>)>>(
                utf8.iter()
                    .map(|(file, bytes)| (file, latin1(bytes)))
                    .collect(),
            );
        }
        files
    }

    fn verify(&self) -> Result<(), String> {
        let explanation = explain(&self.code).ok_or("no such code")?;
        let rendered = |compilation: &Compilation| {
            let each = compilation
                .diagnostics()
                .iter()
                .map(|found| found.render(Style::Plain));
            each.collect::<Vec<_>>().join("\n")
        };
        let right = self.right.as_deref().unwrap_or(explanation.cure());
        let (_, near_miss) = self.compile(&files_of(right), right);
        if !near_miss.diagnostics().is_empty() || near_miss.playable().is_none() {
            return Err(format!("the near miss gave\n{}", rendered(&near_miss)));
        }

        let wrong = self.wrong.as_deref().unwrap_or(explanation.example());
        let (shelf, compilation) = self.compile(&self.wrong_files(wrong), wrong);
        let [found] = compilation.diagnostics() else {
            return Err(format!(
                "expected one message, found\n{}",
                rendered(&compilation)
            ));
        };
        let location = found.location.as_ref();
        let mut at = location.map_or("--set", |place| &place.name).to_owned();
        if let Some((location, span)) = location.zip(found.span()) {
            let bytes = fs::read(&location.file).map_err(|error| error.to_string())?;
            at = format!(
                "{at}: {}",
                &String::from_utf8_lossy(&bytes)[span.bytes.clone()]
            );
        }
        let portable = |text: &str| {
            let path = |name| shelf.path(name).display().to_string();
            text.replace(&path("mod"), "MOD")
                .replace(&path(""), "SHELF/")
        };
        let help = found
            .help
            .as_deref()
            .map(portable)
            .filter(|_| self.help.is_some());
        let actual = (found.code.name(), &portable(&found.message), &help, &at);
        let expected = (self.code.as_str(), &self.message, &self.help, &self.at);
        if actual != expected {
            return Err(format!("expected {expected:?}\n   found {actual:?}"));
        }
        if compilation.package().is_some() == found.is_error() {
            return Err("only an error stops the build".to_owned());
        }
        Ok(())
    }
}

#[test]
fn each_fixture_gives_its_one_message_and_its_near_miss_none() {
    let failure = |case: &Case| Some(format!("{}: {}", case.code, case.verify().err()?));
    let failures: Vec<_> = cases().iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn the_example_and_cure_of_every_code_are_a_fixture() {
    let cases = cases();
    let own = cases
        .iter()
        .filter(|case| case.wrong.is_none() && case.right.is_none());
    let covered: BTreeSet<_> = own.map(|case| case.code.as_str()).collect();
    let codes = explanations().map(|explanation| explanation.code().name());
    let uncovered: Vec<_> = codes.filter(|code| !covered.contains(code)).collect();
    assert_eq!(uncovered, [""; 0]);
}

#[test]
fn the_manuals_page_of_codes_is_current() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/codes.md");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&page, codes_page()).unwrap();
    }
    let written = fs::read_to_string(page).unwrap_or_default();
    let is_current = written.lines().eq(codes_page().lines());
    assert!(is_current, "run this test again with UPDATE_GENERATED=1");
}
