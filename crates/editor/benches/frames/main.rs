//! The editor on the largest scenario, driven by pointer and keys with no display.

mod dragging;
mod edits;
mod tabs;
mod window;

use std::path::Path;

use sandtable_bench::{Campaign, heading, wanted};
use tempfile::TempDir;

/// Measures the editor on the scenario in a folder.
type Section = fn(&Path);

fn main() -> std::io::Result<()> {
    let folder = TempDir::new()?;
    Campaign::LARGEST.write(folder.path())?;
    let sections: [(&str, Section); 5] = [
        ("editor: a frame while panning", dragging::panning),
        ("editor: a frame while painting", dragging::painting),
        ("editor: one edit", edits::all),
        ("editor: the other tabs", tabs::editing),
        ("editor: the preview", tabs::previewing),
    ];
    for (title, measure) in sections.into_iter().filter(|(title, _)| wanted(title)) {
        heading(title);
        measure(folder.path());
    }
    Ok(())
}
