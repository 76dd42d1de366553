//! Scenes drawn as shapes, SVG and PNG.

mod hexes;
mod legibility;
mod lettering;
mod output;
mod plans;
mod tables;

use std::path::Path;

use sandtable_compiler::{Compilation, Compiler, Examples};
use sandtable_draw::{Drawing, Picture, Shape};
use sandtable_model::{Point, Scenario};

fn scenario(name: &str, settings: &[&str]) -> Scenario {
    let compilation = compiled(name, settings);
    compilation.scenario().expect("it links").clone()
}

/// A contract scenario with some values set, as `--set` does.
fn compiled(name: &str, settings: &[&str]) -> Compilation {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/contract");
    let overrides: Vec<_> = settings
        .iter()
        .map(|text| text.parse().expect("a setting"))
        .collect();
    let compiler = Compiler::new(Examples::default());
    let compilation = compiler
        .compile_path(folder.join(name), &overrides)
        .expect("a fixture");
    assert!(
        !compilation.has_errors(),
        "{:#?}",
        compilation.diagnostics()
    );
    compilation
}

fn texts(drawing: &Drawing) -> Vec<&str> {
    let texts = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Text(text) => Some(text.text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn painted(drawing: &Drawing) -> Picture {
    drawing.to_picture(1.0).expect("it paints")
}

fn pixel(picture: &Picture, at: Point) -> [u8; 4] {
    let index = at.y as usize * picture.size()[0] as usize + at.x as usize;
    picture.pixels().as_chunks().0[index]
}
