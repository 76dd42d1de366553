//! Scenarios for a test to change, in memory or in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};

use sandtable_compiler::{Compilation, Compiler, Files, Folder};
use sandtable_picture::Picture;
use tempfile::TempDir;

pub(crate) fn contract_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/fixtures/contract")
        .join(name)
}

pub(crate) fn stoke_lane() -> Files {
    let files = Files::copy_of(&Folder::new(contract_folder("stoke-lane")));
    files.expect("the fixture is there").named("stoke-lane")
}

/// A PNG file of one grey pixel.
pub(crate) fn scan(grey: u8) -> Vec<u8> {
    let (_, file) = Picture::of_cells(1, vec![grey, grey, grey, 255]).encoded();
    file
}

pub(crate) fn text_of(files: &Files, file: &str) -> String {
    String::from_utf8_lossy(files.get(file).expect("the file is there")).into_owned()
}

/// The files with the first `old` in `file` replaced.
pub(crate) fn edited(files: Files, file: &str, old: &str, new: &str) -> Files {
    let text = text_of(&files, file);
    assert!(text.contains(old), "{file} has no {old:?}");
    files.with(file, text.replacen(old, new, 1))
}

/// Compiles with Stoke Lane as `example:stoke-lane`.
pub(crate) fn compile(files: &Files) -> Compilation {
    Compiler::new([("stoke-lane", stoke_lane())].into_iter().collect()).compile(files, &[])
}

/// A mod of `base` whose scenario.toml ends with `heading`.
pub(crate) fn mod_of(base: &str, heading: &str) -> Files {
    Files::new("mod").with(
        "scenario.toml",
        format!("format = 1\nextends = '{base}'\n{heading}"),
    )
}

/// Each diagnostic as `code file:line`, with the file's name within its scenario.
pub(crate) fn places(compilation: &Compilation) -> Vec<String> {
    let places = compilation.diagnostics().iter().map(|diagnostic| {
        let file = diagnostic
            .location
            .as_ref()
            .map_or("-", |place| &place.name);
        let line = diagnostic.span().map_or(0, |span| span.start.line);
        format!("{} {file}:{line}", diagnostic.code)
    });
    places.collect()
}

#[track_caller]
pub(crate) fn clean(compilation: Compilation) -> Compilation {
    let messages: Vec<_> = compilation
        .diagnostics()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(messages, [""; 0]);
    assert!(
        compilation
            .playable()
            .is_some_and(|scenario| scenario.is_playable())
    );
    compilation
}

/// A temporary folder of scenarios.
pub(crate) struct Shelf(TempDir);

impl Shelf {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder can be made"))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn put(&self, name: &str, files: &Files) -> &Self {
        for (file, bytes) in files.iter() {
            let path = self.path(name).join(file);
            let written = path.parent().map_or(Ok(()), fs::create_dir_all);
            written
                .and_then(|()| fs::write(path, bytes))
                .expect("the folder can be written");
        }
        self
    }

    pub(crate) fn compile(&self, name: &str) -> Compilation {
        let compilation = Compiler::default().compile_path(self.path(name), &[]);
        compilation.expect("it was put there")
    }
}
