//! The parts of a set as separate pictures, for a program in which it is played on screen.

use std::collections::BTreeMap;

use sandtable_compiler::Compilation;
use sandtable_compiler::tooling::Inspect;
use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{AnyBoard, Linked, List, LocationIx, Point, Position, SideIx, UnitIx, World};

use super::credits::Credits;
use super::map::Map;
use super::page::{ACCENT, Stationery, blank, left};
use super::pieces::{self, Handling, Marker};
use super::systems::{self, Dice};
use super::timetable::Moment;
use super::wording::Wording;
use super::{
    Options, PrintError, Scale, Tally, battle, charts, grounds, order_of_battle, roster, rulebook,
    secrets, strip, tracks,
};
use crate::cards::card_back;
use crate::paragraph::Paragraph;
use crate::{
    Align, CARD_SIZE, Detail, Drawing, Face, Medium, MissingLetters, Paint, Rgba, Viewport,
    capitalised, fate_card,
};

/// The most units, and the most cards.
pub(super) const MOST_PIECES: usize = 3_000;

const PIXELS_PER_DOT: f64 = 1.5;
/// The longest side of a table, in dots.
const TABLE: f64 = 2_400.0;
/// A larger map shrinks with its counters, down to this share of its usual size.
const MOST_PIXELS: f64 = 60e6;
const LEAST_SHARE: f64 = 0.5;
/// From one counter at a location to the next, in counters. It leaves room for their labels.
const SPREAD: Point = Point::new(1.15, 1.4);
const MARGIN: f64 = 24.0;

/// A picture's file.
#[derive(Clone, Debug)]
pub struct Png {
    /// Its content.
    pub bytes: Vec<u8>,
    /// Its width and height in pixels.
    pub size: Point,
}

/// A unit's piece.
#[derive(Clone, Debug)]
pub struct KitUnit {
    /// The unit.
    pub unit: UnitIx,
    /// Its counter, or its base with the front at the top.
    pub face: Png,
    /// What it has to lose.
    pub tallies: Vec<Tally>,
    /// The pixel where it starts: of the map or, if it is not there at first, of the chart of arrivals.
    pub at: Point,
}

/// A commander, or a marker of the rules.
#[derive(Clone, Debug)]
pub struct KitMarker {
    /// Its name, after its sign.
    pub name: String,
    /// Whose it is.
    pub side: Option<SideIx>,
    /// Its picture.
    pub face: Png,
    /// The pixels of the map where copies of it start.
    pub starts: Vec<Point>,
    /// Whether players need more of it than start on the map.
    pub has_spares: bool,
    /// Whether players point it some way.
    pub is_pointed: bool,
    /// Its back, if it is laid face down.
    pub back: Option<Png>,
}

/// One card of a deck.
#[derive(Clone, Debug)]
pub struct KitCard {
    /// What it is called.
    pub name: String,
    /// Its picture.
    pub face: Png,
    /// How many the deck has.
    pub copies: u32,
}

/// Everything that a game is played with.
#[derive(Debug)]
pub struct Kit {
    /// A small map above the title.
    pub cover: Png,
    /// The map without units.
    pub map: Png,
    /// From the board's plane to the pixels of the map.
    pub viewport: Viewport,
    /// The chart on which units wait, if any do.
    pub arrivals: Option<Png>,
    /// The units, in the order of battle.
    pub units: Vec<KitUnit>,
    /// The other pieces.
    pub markers: Vec<KitMarker>,
    /// The Fate cards and their back, if there are any.
    pub deck: Option<(Vec<KitCard>, Png)>,
    /// The dice.
    pub dice: Vec<Dice>,
    /// What each box of the turn track is called, unless there are too many.
    pub turns: Option<Vec<String>>,
    /// The title and the pages of each part that both players read.
    pub sheets: Vec<(&'static str, Png)>,
    /// The tracks that markers are moved along.
    pub tracks: Png,
    /// The pages of each side.
    pub secrets: List<SideIx, Png>,
    /// The letters that no font has.
    pub missing: MissingLetters,
}

#[derive(Default)]
struct Painter(MissingLetters);

impl Painter {
    fn png(&mut self, drawing: &Drawing) -> Result<Png, PrintError> {
        self.0.add(drawing);
        Ok(Png {
            bytes: drawing.png_for(Medium::Screen, PIXELS_PER_DOT)?,
            size: drawing.size * PIXELS_PER_DOT,
        })
    }

    fn pages(&mut self, pages: Vec<Drawing>) -> Result<Png, PrintError> {
        self.png(&strip(pages.into_iter()))
    }
}

/// Finds the pixel of each piece. Those at one location lie side by side.
struct Placer<'a> {
    board: &'a AnyBoard,
    viewport: Viewport,
    /// The side of a counter, in pixels.
    counter: f64,
    taken: BTreeMap<LocationIx, usize>,
}

impl Placer<'_> {
    fn place(&mut self, at: Position) -> Point {
        let centre = self.viewport.to_dots(self.board.centre(at));
        let Position::Location(location) = at else {
            return centre;
        };
        let before = self
            .taken
            .entry(location)
            .and_modify(|count| *count += 1)
            .or_default();
        let hides_name = |step: &Point| step.y == -1.5 && step.x.abs() < 2.0;
        let mut places = grounds::places().filter(|step| !hides_name(step));
        let step = places.nth(*before).unwrap_or_default() * self.counter;
        centre + Point::new(step.x * SPREAD.x, step.y * SPREAD.y)
    }
}

/// The sizes of things in dots.
fn scale(world: &World) -> Result<Scale, PrintError> {
    let (mut scale, size) = (Scale::new(world, &Options::default())?, world.board.size());
    if let AnyBoard::Table(_) = world.board {
        // A ruler on a screen needs a whole number of pixels to a unit, or to ten or a hundred.
        let pixels = TABLE * PIXELS_PER_DOT / size.x.max(size.y);
        let step = 10_f64.powf(pixels.log10().floor().min(0.0));
        scale.board = (pixels / step).round() * step / PIXELS_PER_DOT;
        scale.counter *= 0.8;
    }
    if let AnyBoard::Locations(_) = world.board {
        scale.board *= SPREAD.y;
    }
    let pixels = size.x * size.y * (scale.board * PIXELS_PER_DOT).powi(2);
    let share = (MOST_PIXELS / pixels).sqrt().clamp(LEAST_SHARE, 1.0);
    (scale.board, scale.counter) = (scale.board * share, scale.counter * share);
    Ok(scale)
}

impl Kit {
    /// A scenario as it starts. Of the options, only `background` counts.
    pub fn new(compilation: &Compilation, options: &Options) -> Result<Self, PrintError> {
        let scenario = compilation.scenario().ok_or(PrintError::NoScenario)?;
        let (world, aids) = (
            scenario.world(),
            &*systems::aids_of(scenario).ok_or(PrintError::NoScenario)?,
        );
        let cards =
            Linked::<Twtud>::of(scenario).map_or(0, |linked| linked.rules.deck.size() as usize);
        for (count, noun) in [(world.units.len(), "units"), (cards, "cards")] {
            if count > MOST_PIECES {
                return Err(PrintError::TooManyPieces(count, noun));
            }
        }
        let bare = Options {
            units: false,
            background: options.background,
            ..Options::default()
        };
        let (scale, mut painter) = (scale(world)?, Painter::default());
        let whole = |zoom: f64| Viewport {
            detail: Detail::Print,
            ..Viewport::whole(world.board.size(), scale.board * zoom, MARGIN * zoom)
        };
        let size = whole(PIXELS_PER_DOT).size;
        if size.x * size.y > 2.0 * MOST_PIXELS {
            return Err(PrintError::MapTooLarge(size.x as u32, size.y as u32));
        }
        let bare_map = Map::new(scenario, compilation.background(), &bare)?;
        let map = painter.png(&bare_map.on_white(&whole(1.0)))?;

        let (wording, viewport) = (&Wording::new(scenario, compilation), whole(PIXELS_PER_DOT));
        let mut placer = Placer {
            board: &world.board,
            viewport,
            counter: scale.counter * PIXELS_PER_DOT,
            taken: Default::default(),
        };
        let listed = world
            .listed_sides()
            .into_iter()
            .flat_map(|side| world.order_of_battle(side));
        let units = listed.map(|index| {
            let unit = &world.units[index];
            let face = match unit.base {
                Some(base) => pieces::base(
                    wording,
                    index,
                    &unit.name,
                    Point::new(base.width, base.depth) * scale.board,
                ),
                None => pieces::counter(wording, index, scale.counter),
            };
            let at = unit.at.map(|at| placer.place(at)).unwrap_or_default();
            Ok(KitUnit {
                unit: index,
                face: painter.png(&face)?,
                tallies: aids.tallies(index),
                at,
            })
        });
        let mut units = units.collect::<Result<Vec<_>, PrintError>>()?;
        let arrivals = arrivals(&mut units, wording)
            .map(|chart| painter.png(&chart))
            .transpose()?;
        // On a screen, this takes the place of a pencil.
        let note = Marker::new("✎", "Note", ACCENT);
        let markers = Marker::all(world, aids)
            .into_iter()
            .chain([note])
            .map(|marker| {
                let back = (marker.handling == Handling::Secret)
                    .then(|| marker.back().draw(scale.counter));
                Ok(KitMarker {
                    name: format!("{} {}", marker.sign, marker.name),
                    side: marker.side,
                    face: painter.png(&marker.draw(scale.counter))?,
                    starts: marker.starts.iter().map(|&at| placer.place(at)).collect(),
                    has_spares: marker.spares > 0,
                    is_pointed: marker.handling == Handling::Pointed,
                    back: back.map(|back| painter.png(&back)).transpose()?,
                })
            });
        let markers = markers.collect::<Result<_, PrintError>>()?;

        let (paper, counter) = (&Stationery::new(&world.title, bare.paper), scale.counter);
        let sheets = [
            (
                battle::TITLE,
                battle::pages(wording, aids, &Credits(compilation.credits()), paper),
            ),
            (rulebook::TITLE, rulebook::pages(wording, paper)),
            (charts::TITLE, charts::pages(wording, aids, paper)),
            (roster::TITLE, roster::pages(world, aids, paper)),
            (
                order_of_battle::TITLE,
                order_of_battle::pages(wording, paper),
            ),
        ];
        let sheets = sheets
            .into_iter()
            .map(|(title, pages)| Ok((title, painter.pages(pages)?)));
        let sheets = sheets.collect::<Result<_, PrintError>>()?;
        let secrets = world
            .sides
            .keys()
            .map(|side| painter.pages(secrets::pages(wording, aids, side, paper)));
        let secrets = secrets.collect::<Result<_, _>>()?;
        let name = |step: tracks::Step| match step.date {
            Some(date) if world.calendar.has_bounds() => format!("{date}, {}", step.name),
            Some(date) => format!("Turn {}: {date}", step.name),
            None if world.calendar.has_bounds() => step.name,
            None => format!("Turn {}", step.name),
        };
        Ok(Self {
            cover: painter.png(&cover(&bare_map))?,
            map,
            viewport,
            arrivals,
            units,
            markers,
            deck: Linked::<Twtud>::of(scenario)
                .map(|linked| deck(&linked, &mut painter))
                .transpose()?,
            dice: systems::dice(scenario, aids),
            turns: tracks::steps(world, aids).map(|steps| steps.into_iter().map(name).collect()),
            sheets,
            tracks: painter.pages(tracks::pages(wording, aids, counter, paper))?,
            secrets,
            missing: painter.0,
        })
    }
}

/// Gives each unit that starts off the map a place on a chart, below when and where it comes on.
fn arrivals(units: &mut [KitUnit], wording: &Wording<'_>) -> Option<Drawing> {
    const WIDTH: f64 = 640.0;
    const GAP: f64 = 14.0;
    let (world, mut groups) = (wording.world, BTreeMap::<_, Vec<_>>::new());
    for piece in units
        .iter_mut()
        .filter(|piece| world.units[piece.unit].at.is_none())
    {
        let unit = &world.units[piece.unit];
        let due = unit.arrives.map(Moment::of_arrival);
        groups
            .entry((
                unit.side,
                due.is_none(),
                due,
                order_of_battle::start(unit, wording),
            ))
            .or_default()
            .push(piece);
    }
    let (mut chart, mut top) = (Drawing::default(), 0.0);
    for ((side, _, _, start), pieces) in groups {
        let (side, color) = (&world.sides[side], Rgba::from(world.sides[side].color));
        chart.rectangle(
            Point::new(0.0, top),
            Point::new(WIDTH, 20.0),
            Paint::fill(color),
        );
        let heading = left(
            &format!("{} · {}", side.name, capitalised(&start)),
            Point::new(GAP, top + 10.0),
            10.0,
            color.contrast(),
        );
        chart.text(heading.face(Face::Bold).within(WIDTH - 2.0 * GAP));
        let (mut corner, mut foot) = (Point::new(GAP, top + 20.0 + GAP), 0.0_f64);
        for piece in pieces {
            let size = piece.face.size * PIXELS_PER_DOT.recip();
            if corner.x > GAP && corner.x + size.x + GAP > WIDTH {
                corner = Point::new(GAP, foot + GAP);
            }
            piece.at = (corner + size * 0.5) * PIXELS_PER_DOT;
            (corner.x, foot) = (corner.x + size.x + GAP, foot.max(corner.y + size.y));
        }
        top = foot + GAP;
    }
    let mut sheet = blank(Point::new(WIDTH, top));
    sheet.shapes.extend(chart.shapes);
    (top > 0.0).then_some(sheet)
}

fn cover(map: &Map) -> Drawing {
    const SIZE: Point = Point::new(300.0, 280.0);
    let (world, mut cover) = (map.world(), blank(SIZE));
    let (size, room) = (world.board.size(), Point::new(SIZE.x, 220.0));
    let scale = (room.x / size.x).min(room.y / size.y);
    let corner = (room - size * scale) * 0.5;
    cover.place(
        map.on_white(&Viewport::whole(size, scale * 3.0, 0.0)),
        corner,
        1.0 / 3.0,
    );
    let title = Paragraph::fitted(
        &world.title,
        Face::Display,
        24.0,
        Point::new(SIZE.x - 20.0, 50.0),
    );
    title.draw(
        &mut cover,
        Point::new(SIZE.x, SIZE.y + room.y - title.height()) * 0.5,
        Align::Centre,
        ACCENT,
    );
    cover
}

fn deck(linked: &Linked<Twtud>, painter: &mut Painter) -> Result<(Vec<KitCard>, Png), PrintError> {
    let width = CARD_SIZE.x * 0.75;
    let cards = linked
        .rules
        .deck
        .cards
        .iter()
        .filter(|card| card.copies > 0)
        .map(|card| {
            Ok(KitCard {
                name: card.name.clone(),
                face: painter.png(&fate_card(card, &linked.world, width))?,
                copies: card.copies,
            })
        });
    Ok((
        cards.collect::<Result<_, PrintError>>()?,
        painter.png(&card_back(&linked.world, width))?,
    ))
}
