//! The map at the moment that was asked for.

use std::sync::Arc;

use sandtable_engine::{Game, Marker, MarkerKind, Setup, Snapshot};
use sandtable_model::{AnyBoard, Point, Scenario, Time, Turn, World};

use super::page::{INK, blank};
use super::{Options, PrintError, grounds, key};
use crate::{
    Align, Detail, Drawing, Paint, Picture, Placement, Plates, Rgba, Scene, Text, Viewport,
};

/// In a picture: the dots to a hex, the longest side of any other board, and the most of any board.
const HEX_DOTS: f64 = 56.0;
const USUAL_DOTS: f64 = 1_200.0;
const MOST_DOTS: f64 = 8_000.0;

pub(super) struct Map {
    scenario: Scenario,
    background: Option<Arc<Picture>>,
    placements: Vec<Placement>,
    snapshot: Option<Snapshot>,
    generals: Vec<Marker>,
    pub(super) shows_units: bool,
    /// The moment in words.
    pub(super) moment: String,
    is_played: bool,
}

impl Map {
    pub(super) fn new(
        scenario: &Scenario,
        background: Option<&Arc<Picture>>,
        options: &Options,
    ) -> Result<Self, PrintError> {
        let world = scenario.world();
        let mut map = Self {
            scenario: scenario.clone(),
            background: background.filter(|_| options.background).cloned(),
            placements: Placement::at_start(world),
            snapshot: None,
            generals: Vec::new(),
            shows_units: options.units,
            moment: "At the start".to_owned(),
            is_played: false,
        };
        // A scenario with errors cannot be played, but what is valid in it can be drawn.
        if options.turn.0 == 0 && options.time.is_none() && !scenario.is_playable() {
            return Ok(map);
        }
        let mut game = Game::new(scenario, &Setup::seeded(options.seed))?;
        game.play_through(options.turn)?;
        if let Some(time) = options.time {
            play_until(time, &mut game)?;
        }
        if game.turn().0 > 0 {
            let when = if game.outcome().is_some() {
                "At the end, in"
            } else {
                "After"
            };
            let clock = game.time().filter(|_| world.calendar.has_bounds());
            let clock = clock.map_or_else(String::new, |time| format!(", at {time}"));
            map.moment = format!("{when} turn {}{clock} (seed {})", game.turn(), options.seed);
            map.is_played = true;
        }
        let snapshot = game.snapshot();
        map.placements.clear();
        for (unit, state) in snapshot.units.iter_enumerated() {
            map.placements.extend(state.at.map(|at| Placement {
                facing: state.facing,
                strength: state.strength,
                ..Placement::new(world, unit, at)
            }));
        }
        map.generals.clone_from(&snapshot.markers);
        map.snapshot = Some(snapshot);
        map.generals
            .retain(|marker| marker.kind == MarkerKind::General);
        Ok(map)
    }

    pub(super) fn world(&self) -> &World {
        self.scenario.world()
    }

    pub(super) fn draw(&self, viewport: &Viewport) -> Drawing {
        let placements = if self.shows_units {
            &self.placements[..]
        } else {
            &[]
        };
        let scene = Scene {
            background: self.background.as_ref(),
            snapshot: self.snapshot.as_ref(),
            ..Scene::new(self.world(), placements)
        };
        let mut drawing = scene.draw(viewport);
        if let (AnyBoard::Locations(map), Detail::Print) = (&self.world().board, viewport.detail) {
            grounds::draw(&mut drawing, map, viewport);
        }
        if self.shows_units && !self.generals.is_empty() {
            let pieces = scene.pieces(viewport);
            let mut plates = Plates::new(&pieces, &drawing, self.world(), viewport);
            for general in &self.generals {
                plates.draw_general(&mut drawing, general);
            }
        }
        self.draw_credits(&mut drawing, viewport);
        drawing
    }

    /// Whose data it is made from, in the bottom right corner.
    fn draw_credits(&self, drawing: &mut Drawing, viewport: &Viewport) {
        let world = self.world();
        let Some(geography) = world
            .geography
            .as_ref()
            .filter(|geography| !geography.credits.is_empty())
        else {
            return;
        };
        let corner = viewport.to_dots(world.board.size());
        let credits = Text::new(
            super::credits::list(&geography.credits),
            corner - Point::new(4.0, 6.0),
            7.5,
            INK,
        );
        let credits = credits
            .align(Align::Right)
            .within(world.board.size().x * viewport.scale - 8.0);
        let size = Point::new(credits.width() + 8.0, 12.0);
        drawing.rectangle(corner - size, size, Paint::fill(Rgba::WHITE.faded(0.85)));
        drawing.text(credits);
    }

    /// The whole map at a size that reads well on a screen, with its key.
    pub(super) fn picture(&self) -> Drawing {
        let board = &self.world().board;
        let longest = board.size().x.max(board.size().y);
        let scale = match board {
            AnyBoard::Hex(_) => HEX_DOTS.clamp(USUAL_DOTS / longest, MOST_DOTS / longest),
            _ => USUAL_DOTS / longest,
        };
        let mut picture = self.on_white(&Viewport::whole(board.size(), scale, 12.0));
        let caption = self.is_played.then_some(&self.moment[..]);
        key::add_below(&mut picture, self.world(), scale, caption);
        picture
    }

    pub(super) fn on_white(&self, viewport: &Viewport) -> Drawing {
        let mut page = blank(viewport.size);
        page.shapes.extend(self.draw(viewport).shapes);
        page
    }
}

/// Plays until a turn ends at or after a time.
fn play_until(time: Time, game: &mut Game) -> Result<(), PrintError> {
    let calendar = game.scenario().world().calendar;
    let start = calendar.start.filter(|_| calendar.has_clock());
    let start = start.ok_or(PrintError::NoClock)?;
    if time < start {
        return Err(PrintError::TooEarly(start));
    }
    match calendar.turn_at(time) {
        Some(next) => drop(game.play_through(Turn(next.0 - 1))?),
        None => {
            while game.outcome().is_none() && game.time() < Some(time) {
                game.play_turn()?;
            }
        }
    }
    Ok(())
}
