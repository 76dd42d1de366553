//! The files of a scenario that has nothing in it yet but two sides and an open board.

use sandtable_compiler::{Files, starter};
use sandtable_model::paths::MAP;
use sandtable_model::{FORMAT, SystemInfo};

const COLUMNS: usize = 20;
const ROWS: usize = 14;

pub(super) fn scenario(system: &'static SystemInfo, title: &str) -> Files {
    let (id, quoted) = (system.id(), sandtable_source::as_toml(&title.into()));
    let scenario = format!(
        "format = {FORMAT}\ntitle = {quoted}\nsystem = \"{id}\"\n\n\
         [sides.blue]\nname = \"Blue\"\ncolor = \"#3b6aa8\"\n\n\
         [sides.red]\nname = \"Red\"\ncolor = \"#b23a32\"\n"
    );
    let kind = &system.defaults()[MAP.kind];
    let mut map = format!("kind = {kind}\n");
    if kind == "hex" {
        let rows = format!("  \"{}\",\n", ["."; COLUMNS].join(" ")).repeat(ROWS);
        map += &format!("rows = [\n{rows}]\n\n[legend]\n\".\" = \"clear\"\n");
    }
    let mut files = Files::new(title)
        .with("scenario.toml", scenario)
        .with("map.toml", map)
        .with("forces.toml", "");
    starter::add_schemas(&mut files, system);
    files
}
