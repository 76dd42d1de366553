//! The three boards, in the style of a printed wargame map.
//!
//! Marks, line widths and lettering are all sized from one *module*: the width of a hex in dots,
//! or what would pass for it on the other boards.

mod curves;
mod ground;
mod hex_lines;
mod hexes;
pub(crate) mod instruments;
mod lines;
mod locations;
mod markers;
mod marks;
mod names;
mod room;
mod seams;
mod table;
mod towns;

use std::sync::Arc;

use sandtable_model::{AnyBoard, Point, Position, Terrain, TerrainKind};

use crate::clearance::Clearance;
use crate::{Detail, Drawing, Image, Paint, Scene, Shape, Text, Theme, Viewport, pieces};
pub use locations::location_radius;
use marks::Marks;
use names::Names;
use room::Room;

/// A map while it is being drawn.
struct Sheet<'a> {
    scene: &'a Scene<'a>,
    viewport: &'a Viewport,
    theme: Theme,
    module: f64,
    room: &'a Room,
    drawing: Drawing,
    /// Lettering, which goes on last so that no line runs over it.
    names: Names,
    /// The units and markers, which lettering keeps clear of.
    clearance: Clearance,
    /// Only the lettering is wanted, so the marks of terrain are left out.
    is_draft: bool,
}

fn module(board: &AnyBoard, viewport: &Viewport) -> f64 {
    match board {
        AnyBoard::Hex(_) => viewport.scale,
        AnyBoard::Table(table) => {
            let module = viewport.scale * table.size.x.max(table.size.y) / 24.0;
            module.min(64.0)
        }
        AnyBoard::Locations(map) => viewport.scale * location_radius(map) * 1.5,
    }
}

/// Where a marker stands: on a table at its point, elsewhere to one `side` of the counters.
pub(crate) fn beside(
    board: &AnyBoard,
    viewport: &Viewport,
    position: Position,
    side: f64,
) -> Point {
    let step = match board {
        AnyBoard::Table(_) => Point::default(),
        AnyBoard::Hex(_) => {
            // At the edge of the map it moves in, or a printed sheet would cut it.
            let (centre, size) = (board.centre(position), board.size());
            let x = (centre.x + 0.5 * side).max(0.28).min(size.x - 0.28);
            Point::new(x, (centre.y - 0.4).max(0.28)) - centre
        }
        AnyBoard::Locations(_) => Point::new(0.72 * side, -0.2),
    };
    viewport.to_dots(board.centre(position)) + step * module(board, viewport)
}

impl Scene<'_> {
    /// The map alone.
    pub fn draw_board(&self, viewport: &Viewport) -> Drawing {
        compose(self, viewport, false).0
    }
}

/// The space that the units, the markers and the map's own lettering take.
pub(crate) fn clearance(scene: &Scene<'_>, viewport: &Viewport) -> Clearance {
    compose(scene, viewport, true).1
}

fn compose(scene: &Scene<'_>, viewport: &Viewport, is_draft: bool) -> (Drawing, Clearance) {
    let board = &scene.world.board;
    let mut clearance = Clearance::new(board.size(), viewport);
    // From so far, a hex map's counters are specks that hide nothing.
    let is_far = matches!(board, AnyBoard::Hex(_))
        && !viewport.resolves(viewport.scale, hexes::LEAST_FOR_SHAPE);
    if !is_far {
        let shown = scene.pieces(viewport).into_iter();
        for piece in shown.filter(|piece| pieces::has_face(piece, viewport)) {
            clearance.take(piece.corners);
            if let Some(badge) = scene
                .snapshot
                .and_then(|now| pieces::badges::outline(&piece, now, viewport))
            {
                clearance.take(badge);
            }
        }
    }
    let module = module(board, viewport);
    let mut sheet = Sheet {
        scene,
        viewport,
        theme: scene.theme,
        module,
        room: &Room::new(viewport, module),
        drawing: Drawing::new(viewport.size),
        names: Names::new(viewport, board),
        clearance,
        is_draft,
    };
    match board {
        AnyBoard::Table(table) => sheet.table(table),
        AnyBoard::Hex(map) => sheet.hex_map(map),
        AnyBoard::Locations(map) => sheet.locations(map),
    }
    sheet.places();
    sheet.markers();
    if scene.layers.names {
        if is_far {
            sheet.names.thin_out();
        }
        let keeps_all = sheet.is_for_play();
        for text in sheet.names.letter(&mut sheet.clearance, keeps_all) {
            sheet.drawing.text(text);
        }
    }
    (sheet.drawing, sheet.clearance)
}

impl Sheet<'_> {
    /// Whether it is printed bare, to be played on. Such a map loses no name.
    fn is_for_play(&self) -> bool {
        self.viewport.detail == Detail::Print && self.scene.placements.is_empty()
    }

    fn dots(&self, position: Position) -> Point {
        self.viewport
            .to_dots(self.scene.world.board.centre(position))
    }

    /// Adds a name with a rim of paper, from 0 to 1 opaque. It may stand below a hex's middle.
    fn name(&mut self, text: Text, rim: f64, hex: Option<Point>) {
        let text = text.halo(self.theme.paper().faded(rim));
        self.names.add(text, hex);
    }

    /// The size of ordinary names. On a screen they stay readable at any zoom.
    fn lettering(&self) -> f64 {
        match self.viewport.detail {
            Detail::Screen => (self.module * 0.26).clamp(10.0, 15.0),
            Detail::Print => self.module * 0.2,
        }
    }

    /// Open ground with a rule round it, and the background.
    fn paper(&mut self) {
        let paint = Paint::fill(self.theme.paper()).outlined(1.2, self.theme.ink().faded(0.7));
        let size = self.scene.world.board.size() * self.viewport.scale;
        let corner = self.viewport.to_dots(Point::default());
        self.drawing.rectangle(corner, size, paint);
        self.background();
    }

    fn background(&mut self) {
        let scene = self.scene;
        let (Some((picture, opacity)), Some(corners)) =
            (scene.shown_background(), scene.background_corners())
        else {
            return;
        };
        let [corner, right] = corners.map(|corner| self.viewport.to_dots(corner));
        let [width, height] = picture.size().map(f64::from);
        self.drawing.shapes.push(Shape::Image(Image {
            picture: Arc::clone(picture),
            corner,
            across: right - corner,
            down: (right - corner).right() * (height / width),
            opacity,
            window: self.viewport.window(0.0),
        }));
    }
}

/// A sample of a terrain, for a palette or a map's key.
pub fn terrain_swatch(terrain: &Terrain, theme: Theme, size: Point) -> Drawing {
    let mut drawing = Drawing::new(size);
    let is_line = matches!(terrain.kind, TerrainKind::Linear | TerrainKind::Route);
    let ground = if is_line {
        theme.paper()
    } else {
        theme.ground(terrain.color)
    };
    let paint = Paint::fill(ground).outlined(0.8, theme.ink().faded(0.4));
    drawing.rectangle(Point::default(), size, paint);
    if is_line {
        let line = vec![
            Point::new(2.5, size.y * 0.68),
            Point::new(size.x - 2.5, size.y * 0.32),
        ];
        let viewport = Viewport::whole(size, 1.0, 0.0);
        let module = size.y * 1.7;
        lines::Pen {
            viewport: &viewport,
            theme,
            module,
            room: &Room::new(&viewport, module),
        }
        .draw(&mut drawing, terrain, &[line]);
    } else {
        let mut marks = Marks::new(terrain, theme, size.y * 0.26);
        marks.add(Point::new(size.x * 0.28, size.y * 0.44), 0);
        marks.add(Point::new(size.x * 0.72, size.y * 0.58), 1);
        marks.finish(&mut drawing);
    }
    drawing
}
