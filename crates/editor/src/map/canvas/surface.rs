//! A canvas in one frame: what is under the pointer, and the means to draw on it.

use egui::{Button, Painter, Pos2, Rect, Response, Ui, vec2};
use sandtable_draw::{Drawing, Paint, Path, Piece, Rgba, Scene, Viewport, location_radius};
use sandtable_model::{AnyBoard, Point, Position, Scenario, UnitIx};

use super::paint::{self, map_theme, to_point};
use super::{Canvas, ZOOM_STEP};

/// A unit that is narrower than this, in dots, would be lost in an outline, and is tinted instead.
const LEAST_FOR_OUTLINE: f64 = 6.0;

pub(crate) struct Surface<'c> {
    /// The clicks and drags on it.
    pub response: Response,
    /// What it shows. Its dots count from the canvas's top left.
    pub viewport: Viewport,
    /// Paints on it in screen coordinates, cut off at its edges.
    pub painter: Painter,
    /// The pointer is busy with panning, so a tool should ignore it.
    pub is_panning: bool,
    pub(super) canvas: &'c mut Canvas,
    pub(super) scenario: &'c Scenario,
    pub(super) pieces: Vec<Piece>,
}

impl Surface<'_> {
    /// The point of the board's plane at a point of the screen.
    pub(crate) fn to_plane(&self, screen: Pos2) -> Point {
        self.viewport
            .to_plane(to_point(screen - self.response.rect.min))
    }

    /// Where the middle of a position is in an [`overlay`](Self::overlay).
    pub(crate) fn dots(&self, position: Position) -> Point {
        self.viewport
            .to_dots(self.scenario.world().board.centre(position))
    }

    /// The point of the plane under the pointer, while it hovers here or drags from here.
    pub(crate) fn pointer(&self) -> Option<Point> {
        let carried = || {
            self.response
                .contains_pointer()
                .then(|| self.response.ctx.pointer_latest_pos())?
        };
        let screen = self.response.interact_pointer_pos().or_else(carried)?;
        Some(self.to_plane(screen))
    }

    /// The position under the pointer: the point, its hex or the nearest location.
    pub(crate) fn position(&self) -> Option<Position> {
        self.scenario.world().board.position_at(self.pointer()?)
    }

    /// Where the units in sight are, the lowest first, once they have been drawn.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The top unit under the pointer, once the units have been drawn.
    pub(crate) fn unit(&self) -> Option<UnitIx> {
        let dots = self.viewport.to_dots(self.pointer()?);
        Piece::top_at(&self.pieces, dots)
    }

    fn dressed<'s>(&'s self, scene: Scene<'s>) -> Scene<'s> {
        Scene {
            theme: map_theme(self.painter.ctx()),
            layers: self.canvas.layers,
            background: self.canvas.background.as_ref(),
            ..scene
        }
    }

    /// Draws the map. The canvas sets the scene's theme, layers and background.
    pub(crate) fn draw_board(&mut self, scene: Scene<'_>) {
        self.paint(&self.dressed(scene).draw_board(&self.viewport));
    }

    /// Draws the scene's units.
    pub(crate) fn draw_units(&mut self, scene: Scene<'_>) -> Drawing {
        self.pieces = self.dressed(scene).pieces(&self.viewport);
        let scene = self.dressed(scene);
        let drawing = scene.draw_pieces(&self.pieces, &self.viewport);
        self.paint(&drawing);
        drawing
    }

    /// Draws the scale, the compass, the zoom buttons and the minimap.
    pub(crate) fn draw_controls(&mut self, ui: &mut Ui, mut scene: Scene<'_>) {
        scene.theme = map_theme(ui);
        let sight = self.viewport;
        self.paint(&scene.draw_instruments(&sight, sight.size - Point::new(100.0, 4.0)));
        let (rect, canvas) = (self.response.rect, &mut *self.canvas);
        if let Some(point) = canvas.minimap.show(ui, rect, &sight, self.scenario, scene) {
            canvas.viewport = Some(Viewport::centred(point, sight.scale, sight.size));
            canvas.is_steered = true;
            ui.request_repaint();
        }
        let buttons = [
            ("▣", "Fit the map", None),
            ("+", "Zoom in", Some(ZOOM_STEP)),
            ("−", "Zoom out", Some(1.0 / ZOOM_STEP)),
        ];
        let mut corner = rect.right_bottom() - vec2(34.0, 34.0);
        for (sign, name, factor) in buttons {
            let button = ui.place(
                Rect::from_min_size(corner, vec2(26.0, 26.0)),
                Button::new(sign).small(),
            );
            if button.accessible_name(name).on_hover_text(name).clicked() {
                match factor {
                    Some(factor) => canvas.zoom(factor),
                    None => canvas.fit(),
                }
                ui.request_repaint();
            }
            corner.x -= 29.0;
        }
    }

    /// An empty drawing that covers the canvas, to fill and then [`paint`](Self::paint).
    pub(crate) fn overlay(&self) -> Drawing {
        Drawing::new(self.viewport.size)
    }

    /// Paints a drawing over all that has been drawn so far.
    pub(crate) fn paint(&mut self, drawing: &Drawing) {
        let (origin, textures) = (self.response.rect.min, &mut self.canvas.textures);
        let shapes = paint::shapes(&self.painter, origin, drawing, textures);
        self.painter.extend(shapes);
    }

    /// The hexes, locations or points among `positions` that are in sight, as one path. A point is
    /// a small disc.
    pub(crate) fn spots(
        &self,
        positions: impl IntoIterator<Item = Position>,
        paint: Paint,
    ) -> Path {
        let (mut path, scale) = (Path::new(paint), self.viewport.scale);
        for position in positions {
            let centre = self.dots(position);
            match (&self.scenario.world().board, position) {
                (AnyBoard::Hex(map), Position::Hex(hex)) if self.viewport.shows(centre, scale) => {
                    path.polygon(self.viewport.hex_corners(map.layout, hex));
                }
                (AnyBoard::Locations(map), Position::Location(_)) => {
                    path.circle(centre, location_radius(map) * scale * 1.1)
                }
                (_, Position::Point(_)) => path.circle(centre, 7.0),
                _ => {}
            }
        }
        path
    }

    /// Outlines the units that have been drawn and that `is_picked` accepts.
    pub(crate) fn outline_units(&mut self, color: Rgba, is_picked: impl Fn(UnitIx) -> bool) {
        let mut outlines = Path::new(Paint::stroke(4.0, Rgba::WHITE.faded(0.8)));
        let mut specks = Path::mosaic(color);
        let pieces = self.pieces.iter();
        for piece in pieces.filter(|piece| is_picked(piece.placement.unit)) {
            if piece.width() < LEAST_FOR_OUTLINE {
                specks.polygon(piece.corners);
                continue;
            }
            let outward = |corner: Point| {
                corner + (corner - piece.centre()).direction().unwrap_or_default() * 2.0
            };
            outlines.polygon(piece.corners.map(outward));
        }
        let mut overlay = self.overlay();
        overlay.path(specks);
        overlay.path(outlines.clone());
        outlines.paint = Paint::stroke(2.2, color);
        overlay.path(outlines);
        self.paint(&overlay);
    }
}
