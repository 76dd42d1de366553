//! The fuzz targets, run on their seeds and on all that they have found. See docs/testing.md.

mod seeds;

use std::{env, fs};

use sandtable_compiler::{Files, Folder};
use sandtable_fuzz_targets as targets;

use crate::sandbox::repository;

fn files_in(folder: &str) -> Files {
    Files::copy_of(&Folder::new(repository(folder))).expect(folder)
}

/// Every seed is accepted, and no finding panics. `WRITE_CORPUS=1` also writes out the seeds.
fn replay(name: &str, target: fn(&[u8]) -> bool, seeds: Vec<Vec<u8>>) {
    for (index, seed) in seeds.iter().enumerate() {
        assert!(target(seed), "seed {index} is refused");
        if env::var_os("WRITE_CORPUS").is_some() {
            let file = repository(&format!("crates/fuzz/corpus/{name}/seed-{index}"));
            sandtable_package::tooling::write_atomically(&file, seed).expect("a seed");
        }
    }
    let findings = files_in("crates/fuzz/findings");
    for (file, input) in findings.iter().filter(|(file, _)| file.starts_with(name)) {
        // A failing test shows what it printed.
        println!("{file}");
        target(input);
    }
}

#[test]
fn source() {
    replay("source", targets::source, seeds::sources());
    if env::var_os("WRITE_CORPUS").is_some() {
        fs::write(repository("crates/fuzz/keys.dict"), seeds::dictionary()).unwrap();
    }
}

#[test]
fn package() {
    replay("package", targets::package, seeds::packages());
}

#[test]
fn merged() {
    replay("merged", targets::merged, seeds::merged_scenarios());
}

#[test]
fn sheet() {
    replay("sheet", targets::sheet, seeds::sheets());
}

#[test]
fn workbook() {
    replay("workbook", targets::workbook, seeds::workbooks());
}

#[test]
fn tiled() {
    replay("tiled", targets::tiled, seeds::tiled_maps());
}

#[test]
fn orbat() {
    replay("orbat", targets::orbat, seeds::orbats());
}

#[test]
fn geojson() {
    replay("geojson", targets::geojson, seeds::geographies());
}

#[test]
fn typing() {
    replay("typing", targets::typing, seeds::small_sources());
}

#[test]
fn release() {
    replay("release", targets::release, seeds::small_sources());
}
