//! Units on the board: counters in hexes and at locations, bases on a table.

pub(crate) mod badges;
mod base;
mod counter;
mod layout;
mod ranks;
mod symbol;

use std::collections::BTreeMap;

use sandtable_model::{Degrees, Point, Position, UnitIx, World};

use crate::{Drawing, Path, Rgba, Scene, Viewport, board};
pub use counter::Counter;
pub(crate) use layout::lay_out;
pub(crate) use symbol::draw_symbol;

/// Under this width in dots, a unit on a screen is a plain patch of its colour.
const LEAST_FOR_FACE: f64 = 11.5;

/// One unit at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The unit.
    pub unit: UnitIx,
    /// Where it is. On any board, a point of the plane shows it on its way between two positions.
    pub at: Position,
    /// The way that it faces, on a table.
    pub facing: Degrees,
    /// The strength that it has left. Less than its full strength is shown by a bar.
    pub strength: u32,
    /// It is drawn pale, as one that is spent, hidden or not yet there.
    pub is_faded: bool,
}

impl Placement {
    /// A unit at `at`, with its first facing and its full strength.
    pub fn new(world: &World, unit: UnitIx, at: Position) -> Self {
        let (facing, strength) = (world.units[unit].facing, world.units[unit].strength);
        Self {
            unit,
            at,
            facing,
            strength,
            is_faded: false,
        }
    }

    /// As [`at_start`](Self::at_start), with some of them drawn pale.
    pub fn faded_at_start(world: &World, is_faded: impl Fn(UnitIx) -> bool) -> Vec<Self> {
        let mut placements = Self::at_start(world);
        for placement in &mut placements {
            placement.is_faded = is_faded(placement.unit);
        }
        placements
    }

    /// The units that start on the board, where they start.
    pub fn at_start(world: &World) -> Vec<Self> {
        let units = world.units.iter_enumerated();
        units
            .filter_map(|(index, unit)| Some(Self::new(world, index, unit.at?)))
            .collect()
    }
}

/// Where a unit is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// The unit and its state.
    pub placement: Placement,
    /// Its corners in dots, clockwise from its front left.
    pub corners: [Point; 4],
    /// The units above it in its stack.
    pub above: u32,
    /// The units in its stack, itself among them.
    pub stack: u32,
}

impl Piece {
    /// Its middle, in dots.
    pub fn centre(&self) -> Point {
        (self.corners[0] + self.corners[2]) * 0.5
    }

    /// The length of its front, in dots.
    pub fn width(&self) -> f64 {
        self.corners[0].distance(self.corners[1])
    }

    /// The unit on top at a point, among pieces that are in the order of drawing.
    pub fn top_at(pieces: &[Self], dots: Point) -> Option<UnitIx> {
        let top = pieces.iter().rfind(|piece| piece.covers(dots, 2.0))?;
        Some(top.placement.unit)
    }

    /// Whether it covers a point, or comes within `slack` of it.
    pub fn covers(&self, dots: Point, slack: f64) -> bool {
        (0..4).all(|corner| {
            let (from, to) = (self.corners[corner], self.corners[(corner + 1) % 4]);
            (to - from).cross(dots - from) >= -slack * from.distance(to)
        })
    }
}

/// Whether a piece can be seen, and as more than a patch of colour.
pub(crate) fn has_face(piece: &Piece, viewport: &Viewport) -> bool {
    // Squares are compared, since this is asked of every unit in every frame.
    let front = piece.corners[1] - piece.corners[0];
    piece.above < layout::STACK_SHOWN && viewport.resolves(front.dot(front), LEAST_FOR_FACE.powi(2))
}

fn color_of(scene: &Scene<'_>, piece: &Piece) -> Rgba {
    let (world, placement) = (scene.world, piece.placement);
    let color = Rgba::from(world.formations[world.units[placement.unit].formation].color);
    if placement.is_faded {
        color.mix(scene.theme.paper(), 0.55)
    } else {
        color
    }
}

/// Draws the units that are too small for a face.
fn draw_patches(drawing: &mut Drawing, scene: &Scene<'_>, pieces: &[Piece], viewport: &Viewport) {
    let mut patches: BTreeMap<Rgba, Path> = BTreeMap::new();
    for piece in pieces
        .iter()
        .filter(|piece| piece.above == 0 && !has_face(piece, viewport))
    {
        let color = color_of(scene, piece);
        let patch = patches.entry(color).or_insert_with(|| Path::mosaic(color));
        patch.polygon(piece.corners);
    }
    patches.into_values().for_each(|path| drawing.path(path));
}

pub(crate) fn draw(scene: &Scene<'_>, pieces: &[Piece], viewport: &Viewport) -> Drawing {
    let world = scene.world;
    let mut drawing = Drawing::new(viewport.size);
    let mut captions = Vec::new();
    for piece in pieces.iter().filter(|piece| has_face(piece, viewport)) {
        let Placement { unit, strength, .. } = piece.placement;
        let color = color_of(scene, piece);
        let mut counter = Counter::of(world, unit);
        (counter.color, counter.theme) = (color, scene.theme);
        let figures = scene
            .snapshot
            .and_then(|now| now.units[unit].figures.as_deref());
        counter.figures = figures.unwrap_or(counter.figures);
        counter.share_left = f64::from(strength) / f64::from(world.units[unit].strength.max(1));
        if world.units[unit].base.is_some() {
            let caption = base::draw(&mut drawing, &counter, piece, viewport.detail);
            captions.extend(caption);
        } else {
            counter.draw_stacked(&mut drawing, piece, viewport.detail);
        }
    }
    draw_patches(&mut drawing, scene, pieces, viewport);
    if let Some(snapshot) = scene.snapshot {
        badges::draw(&mut drawing, snapshot, pieces, viewport);
    }
    if scene.layers.names && !captions.is_empty() {
        let mut clearance = board::clearance(scene, viewport);
        for text in captions
            .iter()
            .filter_map(|caption| caption.letter(&mut clearance))
        {
            drawing.text(text);
        }
    }
    drawing
}
