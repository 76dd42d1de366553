//! The scenarios that are embedded in the program.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};
use sandtable_compiler::{Compiler, Examples, Files};

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// What `example:NAME` names.
fn examples() -> Examples {
    let example = |folder: &Dir<'_>| {
        let mut files = Files::default();
        gather(folder, "", &mut files);
        (folder.path().display().to_string(), files)
    };
    SCENARIOS.dirs().map(example).collect()
}

/// The program's compiler, which knows the bundled scenarios. It lasts as long as the program, so
/// no time goes into freeing what it remembers of a large scenario.
pub(crate) fn compiler() -> Arc<Compiler> {
    static COMPILER: LazyLock<Arc<Compiler>> = LazyLock::new(|| Compiler::new(examples()).into());
    Arc::clone(&COMPILER)
}

/// Leaves out hidden files, as reading the same folder from disk does.
fn gather(folder: &Dir<'_>, prefix: &str, files: &mut Files) {
    for entry in folder.entries() {
        let name = entry.path().file_name().unwrap_or_default().display();
        let name = name.to_string();
        match entry {
            _ if name.starts_with('.') => {}
            DirEntry::Dir(below) => gather(below, &format!("{prefix}{name}/"), files),
            DirEntry::File(file) => files.insert(format!("{prefix}{name}"), file.contents()),
        }
    }
}
