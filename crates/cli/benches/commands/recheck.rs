//! A `Compiler` that is kept, as the editor keeps one, against a cold `check` of the largest scenario.

use std::io;
use std::path::Path;

use sandtable_bench::{Campaign, Target, figure, held_to, millis, race};
use sandtable_compiler::{Compiler, Files, Folder};

use crate::process::Run;

const ROUNDS: usize = 9;

/// What is edited, in which file, the text before and after, and its share of a cold check at most.
const EDITS: [(&str, &str, [&str; 2], f64); 5] = [
    ("a stroke", "map.toml", [". . . w", ". h h w"], 0.2),
    ("a road", "map.toml", ["[[0, 10], ", "["], 1.0),
    ("a unit", "forces.toml", ["attack = 2", "attack = 3"], 1.0),
    ("a mistake", "forces.toml", ["attack = 2", "atack = 2"], 1.0),
    (
        "the turns",
        "scenario.toml",
        ["turns = 4", "turns = 5"],
        1.0,
    ),
];

pub(crate) fn run(folder: &Path) -> io::Result<()> {
    Campaign::LARGEST.write(folder)?;
    let check = Run::sandtable("check", folder);
    let original = Files::copy_of(&Folder::new(folder))?;
    for (name, file, [old, new], most) in EDITS {
        let text = String::from_utf8_lossy(original.get(file).unwrap_or_default());
        assert!(text.contains(old), "{file} has no {old:?}");
        let edited = original.clone().with(file, text.replacen(old, new, 1));
        let compiler = Compiler::default();
        let mut shown = compiler.compile(&original, &[]);
        // The edit and its undoing take turns, and each frees the result before it.
        let mut recheck = |files: &Files| shown = compiler.compile(files, &[]);
        let mut both = || [&edited, &original].into_iter().for_each(&mut recheck);
        let [twice, cold] = race(ROUNDS, [&mut both, &mut || check.finish()]).map(millis);
        figure(&format!("after {name}"), twice / 2.0, "ms");
        let (what, share) = (format!("after {name} / cold check"), twice / 2.0 / cold);
        held_to(&what, share, "times", Target::AtMost(most));
    }
    Ok(())
}
