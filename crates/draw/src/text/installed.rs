//! The machine's own fonts. They are first looked at when a letter is in no embedded face.

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, Stretch, Style, Weight};

use super::font::{Font, inked};

struct Installed {
    database: Database,
    /// In the order in which they are tried for regular text, and for bold.
    by_weight: [Vec<Candidate>; 2],
}

/// A font that is read only as far as it is needed.
struct Candidate {
    id: fontdb::ID,
    letters: OnceLock<Vec<RangeInclusive<u32>>>,
    font: OnceLock<Option<Font>>,
}

/// The best font on this machine that has all of `text`.
pub(super) fn font_for(text: &str, is_bold: bool) -> Option<&'static Font> {
    static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        Installed {
            by_weight: [Weight::NORMAL, Weight::BOLD].map(|weight| candidates(&database, weight)),
            database,
        }
    });
    let database = &INSTALLED.database;
    INSTALLED.by_weight[usize::from(is_bold)]
        .iter()
        .filter(|candidate| candidate.has(text, database))
        .find_map(|candidate| candidate.font(database))
}

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

/// The member of each family that is nearest to `weight`, with those like the embedded faces first.
fn candidates(database: &Database, weight: Weight) -> Vec<Candidate> {
    let unlikeness = |face: &FaceInfo| {
        (
            face.style != Style::Normal,
            face.stretch != Stretch::Normal,
            face.weight.0.abs_diff(weight.0),
        )
    };
    // macOS has a font of boxes for every letter.
    let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
    let mut faces: Vec<_> = database.faces().filter(is_real).collect();
    faces.sort_by_key(|&face| (family(face), unlikeness(face), &face.post_script_name));
    faces.dedup_by_key(|face| family(face));
    faces.sort_by_key(|face| {
        (
            face.monospaced,
            !family(face).contains("Sans"),
            unlikeness(face),
        )
    });
    let candidate = |face: &FaceInfo| Candidate {
        id: face.id,
        letters: OnceLock::new(),
        font: OnceLock::new(),
    };
    faces.into_iter().map(candidate).collect()
}

impl Candidate {
    fn has(&self, text: &str, database: &Database) -> bool {
        let letters = self.letters.get_or_init(|| {
            let letters = database.with_face_data(self.id, printable_letters);
            letters.flatten().unwrap_or_default()
        });
        inked(text).map(u32::from).all(|code| {
            let index = letters.partition_point(|range| *range.end() < code);
            letters
                .get(index)
                .is_some_and(|range| range.contains(&code))
        })
    }

    fn font(&self, database: &Database) -> Option<&Font> {
        let load = |file: &[u8], index| Font::new(file.to_vec().leak(), index);
        let font = self
            .font
            .get_or_init(|| database.with_face_data(self.id, load)?);
        font.as_ref()
    }
}

/// The letters of a font, in order, if it has plain outlines and its licence lets a PDF hold them.
fn printable_letters(file: &[u8], index: u32) -> Option<Vec<RangeInclusive<u32>>> {
    let face = ttf_parser::Face::parse(file, index).ok()?;
    let tables = face.tables();
    let has_outlines = tables.glyf.is_some() || tables.cff.is_some();
    let is_coloured = tables.colr.is_some() || tables.sbix.is_some() || tables.cbdt.is_some();
    let is_restricted = face.permissions() == Some(ttf_parser::Permissions::Restricted);
    if !has_outlines || is_coloured || is_restricted {
        return None;
    }
    let mut codes = Vec::new();
    for table in tables.cmap?.subtables {
        if table.is_unicode() {
            table.codepoints(|code| {
                let glyph = table.glyph_index(code).filter(|glyph| glyph.0 != 0);
                codes.extend(glyph.map(|_| code));
            });
        }
    }
    codes.sort_unstable();
    let ranges = codes.chunk_by(|code, next| next - code <= 1);
    Some(
        ranges
            .map(|codes| codes[0]..=codes[codes.len() - 1])
            .collect(),
    )
}
