//! A module for VASSAL 3.7: a zip of `buildFile.xml`, `moduledata` and `images/`.
//!
//! The build file is a tree of components, each named for its Java class. The pictures are those of
//! the printed set.

mod encoding;
mod grids;
mod pieces;
mod toolbar;
mod windows;

use std::collections::HashMap;
use std::io::{self, Cursor, Write};

use quick_xml::Writer;
use sandtable_draw::print::{Kit, Png};
use sandtable_model::{List, SideIx, World};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use encoding::{Element, text};

/// The oldest VASSAL that the module is for.
const VASSAL: &str = "3.7.0";

/// A module's pictures and the count of its pieces, while it is put together.
#[derive(Default)]
struct Module {
    /// The number of each picture's file.
    images: HashMap<Vec<u8>, usize>,
    pieces: usize,
}

impl Module {
    /// The name of a picture's file. No user's text is in it.
    fn image(&mut self, picture: &Png) -> String {
        let next = self.images.len();
        image_name(*self.images.entry(picture.bytes.clone()).or_insert(next))
    }

    fn next_piece(&mut self) -> usize {
        self.pieces += 1;
        self.pieces
    }
}

fn image_name(number: usize) -> String {
    format!("{number}.png")
}

/// A side is known to VASSAL by its name alone, so namesakes have their ids too.
fn side_names(world: &World) -> List<SideIx, String> {
    let names = world.sides.iter().map(|side| {
        match world
            .sides
            .iter()
            .filter(|other| text(&other.name) == text(&side.name))
            .count()
        {
            1 => text(&side.name),
            _ => text(&format!("{} ({})", side.name, side.id)),
        }
    });
    names.collect()
}

fn components(kit: &Kit, world: &World, module: &mut Module) -> Vec<Element> {
    let (sides, names) = (world.listed_sides(), side_names(world));
    let roster = Element::component("PlayerRoster")
        .with("buttonText", "Side")
        .with("buttonToolTip", "Join another side");
    let options = Element::component("GlobalOptions")
        .with("autoReport", "Always")
        .with("chatterHTMLSupport", "Never");
    let about = Element::component("documentation.AboutScreen").with("title", "About this module");
    let mut all = vec![
        Element::component("BasicCommandEncoder"),
        Element::component("Documentation")
            .holding([about.with("fileName", module.image(&kit.cover))]),
        Element::component("Chatter"),
        roster.holding(
            sides
                .iter()
                .map(|&side| Element::new("entry").saying(&names[side])),
        ),
        options.with("nonOwnerUnmaskable", "Never"),
        toolbar::turns(kit),
    ];
    all.extend(kit.dice.iter().map(toolbar::dice));
    all.extend([
        toolbar::charts(kit, module),
        toolbar::markers(kit, world, module),
        windows::map(kit, world, module),
        windows::tracks(&kit.tracks, module),
    ]);
    all.extend(windows::arrivals(kit, world, module));
    all.extend(
        kit.deck
            .iter()
            .map(|(cards, back)| windows::cards(cards, back, module)),
    );
    for side in sides {
        all.push(windows::secrets(&names[side], &kit.secrets[side], module));
        all.extend(
            kit.deck
                .iter()
                .map(|(_, back)| windows::hand(&names[side], back.size)),
        );
    }
    all.push(
        Element::component("NotesWindow")
            .with("buttonText", "Notes")
            .with("tooltip", "Notes and sealed orders")
            .with("icon", ""),
    );
    all
}

/// The module's file.
pub(crate) fn write(kit: &Kit, world: &World) -> io::Result<Vec<u8>> {
    let mut module = Module::default();
    let components = components(kit, world, &mut module);
    let (name, version) = (
        text(&world.title),
        text(world.version.as_deref().unwrap_or("1")),
    );
    let description = text(world.description.split("\n\n").next().unwrap_or_default());
    let build = Element::new("VASSAL.build.GameModule")
        .with("name", &name)
        .with("version", &version)
        .with("description", &description);
    let build = build
        .with("VassalVersion", VASSAL)
        .with("nextPieceSlotId", module.next_piece())
        .holding(components);
    let facts = [
        ("version", version),
        ("VassalVersion", VASSAL.to_owned()),
        ("description", description),
        ("name", name),
    ];
    let data = Element::new("data")
        .with("version", 1)
        .holding(facts.map(|(name, value)| Element::new(name).saying(value)));

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (file, root) in [("buildFile.xml", build), ("moduledata", data)] {
        zip.start_file(file, SimpleFileOptions::DEFAULT)?;
        zip.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
        root.write(&mut Writer::new_with_indent(&mut zip, b' ', 2))?;
    }
    let mut images = Vec::from_iter(module.images);
    images.sort_unstable_by_key(|&(_, number)| number);
    for (bytes, number) in images {
        zip.start_file(
            format!("images/{}", image_name(number)),
            SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored),
        )?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
