//! A scenario for the table: its map as a picture, and the pages of a print-and-play set.
//!
//! A [`Printout`] is laid out from a scenario and some [`Options`], and is then written in one
//! [`Format`]. On its pages one dot is one point, a 72nd of an inch.

mod battle;
mod card_sheets;
mod charts;
mod counter_sheets;
mod cover;
mod credits;
mod flow;
mod grounds;
mod key;
mod kit;
mod map;
mod options;
mod order_of_battle;
mod page;
mod pieces;
mod roster;
mod rulebook;
mod secrets;
mod set_up;
mod systems;
mod table;
mod tiles;
mod timetable;
mod tracks;
mod wording;

use sandtable_compiler::Compilation;
use sandtable_compiler::tooling::Inspect;
use sandtable_model::Point;

use crate::pdf::Pdf;
use crate::{Drawing, Medium, MissingLetters, PdfError, PngError};
use cover::Cover;
use credits::Credits;
pub use kit::{Kit, KitCard, KitMarker, KitUnit, Png};
use map::Map;
use options::Scale;
pub use options::{Format, Options, Paper, What};
use page::Stationery;
pub use roster::Tally;
pub use rulebook::manual;
pub use systems::Dice;
use tiles::Tiling;
use wording::Wording;

/// The most sheets of the map, of the counters and of the cards. A few numbers can ask for any
/// amount of each.
const MOST_SHEETS: usize = 2_000;
/// The most hexes of a map on one page, which is all in memory at once.
const MOST_HEXES_ON_A_PAGE: usize = 250_000;

/// Why a scenario could not be printed.
#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    /// Too little of the scenario could be read.
    #[error("the scenario cannot be read")]
    NoScenario,
    /// Cards were asked of a scenario that has none.
    #[error("this scenario has no cards")]
    NoCards,
    /// Counters or a chart were asked of a scenario that has no units.
    #[error("this scenario has no units")]
    NoUnits,
    /// A time was asked of a scenario whose turns have none.
    #[error("this scenario keeps no time of day; give a turn")]
    NoClock,
    /// A time was asked for that is before the start, which this is.
    #[error("the battle starts at {0}; for the next day, count the hours on from 24")]
    TooEarly(sandtable_model::Time),
    /// The whole set was asked for as a picture.
    #[error("the whole set needs a PDF; a PNG or SVG holds one part of it, such as the map")]
    NeedsPdf,
    /// A size is out of its range.
    #[error("the {name} must be from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// What it is the size of.
        name: &'static str,
        /// What it may be.
        range: std::ops::RangeInclusive<f64>,
    },
    /// One part needs too many sheets.
    #[error("the {part} would take {sheets} sheets, past the limit of {MOST_SHEETS}; {advice}")]
    TooManySheets {
        /// What is on them.
        part: &'static str,
        /// How many it needs.
        sheets: usize,
        /// What to do about it.
        advice: String,
    },
    /// The map has too many hexes for one page.
    #[error("a map of {0} hexes is past the limit of {MOST_HEXES_ON_A_PAGE} on one page; tile it")]
    TooManyHexes(usize),
    /// There are too many pieces to make a picture of each.
    #[error("{0} {1} are past the limit of {limit} in a module", limit = kit::MOST_PIECES)]
    TooManyPieces(usize, &'static str),
    /// The map is too large to be one picture.
    #[error(
        "the map would be {0} x {1} pixels, which is past the limit of 120 million in a module"
    )]
    MapTooLarge(u32, u32),
    /// The game could not be played as far as the turn asked for.
    #[error(transparent)]
    Play(#[from] sandtable_engine::Error),
    /// The PNG could not be made.
    #[error(transparent)]
    Png(#[from] PngError),
    /// The PDF could not be made.
    #[error(transparent)]
    Pdf(#[from] PdfError),
}

/// Refuses a part that needs too many sheets.
fn allow_sheets(
    part: &'static str,
    sheets: usize,
    advice: impl FnOnce() -> String,
) -> Result<(), PrintError> {
    if sheets <= MOST_SHEETS {
        return Ok(());
    }
    let advice = advice();
    Err(PrintError::TooManySheets {
        part,
        sheets,
        advice,
    })
}

/// The file of an export.
#[derive(Debug)]
pub struct Printed {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The letters in it that no font has, of which the user must be told.
    pub missing: MissingLetters,
    /// How many pages it has.
    pub pages: usize,
    /// The moment that its map shows, such as "After turn 3 (seed 1)".
    pub moment: String,
}

/// One page. A map's sheets are many and heavy, so each is drawn only when it is wanted.
enum Page {
    Drawn(Drawing),
    Tile(Tiling, usize),
}

/// The pages of one export.
pub struct Printout {
    format: Format,
    medium: Medium,
    width: Option<u32>,
    credits: Credits,
    map: Map,
    stationery: Stationery,
    pages: Vec<Page>,
    /// The title and first page of each part.
    parts: Vec<(String, usize)>,
}

impl Printout {
    /// Lays out as much of a scenario as is valid.
    pub fn new(
        compilation: &Compilation,
        format: Format,
        options: &Options,
    ) -> Result<Self, PrintError> {
        let scenario = compilation.scenario().ok_or(PrintError::NoScenario)?;
        let is_pdf = format == Format::Pdf;
        let what = options
            .what
            .unwrap_or(if is_pdf { What::All } else { What::Map });
        let world = scenario.world();
        match what {
            What::All if !is_pdf => return Err(PrintError::NeedsPdf),
            What::Counters | What::Forces if world.units.is_empty() => {
                return Err(PrintError::NoUnits);
            }
            _ => {}
        }
        let scale = Scale::new(world, options)?;
        let mut printout = Self {
            format,
            // A picture of the map is made to suit a screen, and has no scale.
            medium: if is_pdf || what != What::Map {
                Medium::Paper
            } else {
                Medium::Screen
            },
            width: options.width,
            credits: Credits(compilation.credits()),
            map: Map::new(scenario, compilation.background(), options)?,
            stationery: Stationery::new(&world.title, options.paper),
            pages: Vec::new(),
            parts: Vec::new(),
        };
        let paper = &printout.stationery.clone();
        let wording = &Wording::new(scenario, compilation);
        let aids = &*systems::aids_of(scenario).ok_or(PrintError::NoScenario)?;
        let wants = |part| what == part || what == What::All;
        if wants(What::Rules) {
            printout.add(
                battle::TITLE,
                battle::pages(wording, aids, &printout.credits, paper),
            );
        }
        if what == What::All {
            printout.add(
                set_up::TITLE,
                set_up::pages(wording, aids, &printout.map, paper),
            );
        }
        if wants(What::Forces) {
            printout.add(
                order_of_battle::TITLE,
                order_of_battle::pages(wording, paper),
            );
        }
        if wants(What::Rules) {
            printout.add(rulebook::TITLE, rulebook::pages(wording, paper));
            printout.add(charts::TITLE, charts::pages(wording, aids, paper));
            printout.add(
                tracks::TITLE,
                tracks::pages(wording, aids, scale.counter, paper),
            );
            printout.add(roster::TITLE, roster::pages(world, aids, paper));
            let sides = world.listed_sides().into_iter();
            for side in sides.filter(|&side| secrets::has_any(wording, aids, side, paper)) {
                printout.add(
                    &secrets::title(&world.sides[side].name),
                    secrets::pages(wording, aids, side, paper),
                );
            }
        }
        if wants(What::Counters) {
            let pages = counter_sheets::pages(wording, aids, &scale, paper)?;
            printout.add(counter_sheets::TITLE, pages);
        }
        if wants(What::Cards) {
            printout.add(card_sheets::TITLE, card_sheets::pages(scenario, paper)?);
        }
        match what {
            What::Map if is_pdf => printout.add_map(&scale, options.one_page)?,
            What::Map => printout.add(tiles::TITLE, vec![printout.map.picture()]),
            What::All => {
                // This map is played on, so the units are not printed on it.
                printout.map.shows_units = false;
                if options.prints_board(&world.board) {
                    printout.add_map(&scale, options.one_page)?;
                }
                printout.map.shows_units = options.units;
                let (credits, map, parts) = (&printout.credits, &printout.map, printout.lengths());
                let cover = Cover {
                    wording,
                    aids,
                    credits,
                    map,
                    scale: &scale,
                    options,
                    paper,
                    parts,
                }
                .pages();
                printout.map.shows_units = false;
                printout.open_with(cover);
            }
            _ => {}
        }
        if printout.pages.is_empty() {
            return Err(PrintError::NoCards);
        }
        Ok(printout)
    }

    fn add(&mut self, title: &str, pages: Vec<Drawing>) {
        if !pages.is_empty() {
            self.parts.push((title.to_owned(), self.pages.len()));
            self.pages.extend(pages.into_iter().map(Page::Drawn));
        }
    }

    /// The title of each part, and how many pages it has.
    fn lengths(&self) -> Vec<(String, usize)> {
        let ends = self.parts.iter().skip(1).map(|part| part.1);
        let parts = self.parts.iter().zip(ends.chain([self.pages.len()]));
        parts
            .map(|((title, first), end)| (title.clone(), end - first))
            .collect()
    }

    fn open_with(&mut self, cover: Vec<Drawing>) {
        self.parts.iter_mut().for_each(|part| part.1 += cover.len());
        self.parts.insert(0, (cover::TITLE.to_owned(), 0));
        self.pages.splice(..0, cover.into_iter().map(Page::Drawn));
    }

    fn add_map(&mut self, scale: &Scale, is_one_page: bool) -> Result<(), PrintError> {
        if is_one_page {
            self.add(tiles::TITLE, vec![tiles::whole(&self.map, scale)?]);
            return Ok(());
        }
        let tiling = Tiling::new(&self.map, scale, &self.stationery);
        allow_sheets("map", tiling.count(), || "print it smaller".to_owned())?;
        self.add(tiles::TITLE, tiling.key(&self.map, scale, &self.stationery));
        self.pages
            .extend((0..tiling.count()).map(|index| Page::Tile(tiling, index)));
        Ok(())
    }

    /// How many pages it has, which is at least one.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The title of each part, and its first page counted from 0.
    pub fn parts(&self) -> &[(String, usize)] {
        &self.parts
    }

    /// One page, counted from 0.
    pub fn page(&self, index: usize) -> Option<Drawing> {
        Some(match self.pages.get(index)? {
            Page::Drawn(drawing) => drawing.clone(),
            Page::Tile(tiling, tile) => tiling.sheet(*tile, &self.map, &self.stationery),
        })
    }

    /// Its file. In a PNG or SVG, the pages stand one below another.
    pub fn print(&self) -> Result<Printed, PrintError> {
        let mut missing = MissingLetters::default();
        let pages = (0..).map_while(|index| self.page(index));
        let pages = pages.inspect(|page| missing.add(page));
        let bytes = match self.format {
            Format::Svg => strip(pages).svg_for(self.medium).into_bytes(),
            Format::Png => {
                let strip = strip(pages);
                let usual = (8_000.0 / strip.size.x).min(2.0);
                let pixels_per_dot = self
                    .width
                    .map_or(usual, |pixels| f64::from(pixels) / strip.size.x);
                strip.png_for(self.medium, pixels_per_dot)?
            }
            Format::Pdf => {
                let (title, authors) = (&self.map.world().title, &self.credits.own().authors);
                let mut pdf = Pdf::new(title, authors, self.credits.bases());
                for (index, page) in pages.enumerate() {
                    let opening = self.parts.iter().filter(|(_, first)| *first == index);
                    opening.for_each(|(title, _)| pdf.bookmark(title));
                    pdf.page(&page)?;
                }
                pdf.finish()?
            }
        };
        Ok(Printed {
            bytes,
            missing,
            pages: self.page_count(),
            moment: self.map.moment.clone(),
        })
    }
}

fn strip(pages: impl Iterator<Item = Drawing>) -> Drawing {
    let mut strip = Drawing::default();
    for page in pages {
        let Point { x, y } = strip.size;
        strip.size = Point::new(x.max(page.size.x), y + page.size.y);
        strip.place(page, Point::new(0.0, y), 1.0);
    }
    strip
}
