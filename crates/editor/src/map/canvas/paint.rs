//! Paints a [`Drawing`] with egui. Runs of paths become one mesh, however many figures they hold.

use std::sync::Arc;

use egui::epaint::tessellator::PathType;
use egui::epaint::{PathStroke, TextShape, Vertex, WHITE_UV, tessellator};
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Color32, ColorImage, FontId, Mesh, Painter, Pos2, TextureHandle, TextureOptions, Vec2,
    emath::Rot2, vec2,
};
use sandtable_compiler::Compilation;
use sandtable_draw::{
    Align, Drawing, Face, Image, Layers, Path, Picture, Placement, PngError, Rgba, Scene, Shape,
    Text, Theme, Viewport, rectangle,
};
use sandtable_model::Point;

use crate::theme;

/// Paints a drawing that has no images, such as a counter or a card, with its top left at `origin`.
pub(crate) fn paint(painter: &Painter, origin: Pos2, drawing: &Drawing) {
    painter.extend(shapes(painter, origin, drawing, &mut Textures::default()));
}

/// The map's theme that goes with the editor's.
pub(crate) fn map_theme(egui: &egui::Context) -> Theme {
    match egui.theme() {
        egui::Theme::Light => Theme::Light,
        egui::Theme::Dark => Theme::Dark,
    }
}

/// One of the editor's colours, for a drawing.
pub(crate) fn rgba(color: Color32) -> Rgba {
    Rgba(color.to_srgba_unmultiplied())
}

/// A drawing's colour, for egui.
pub(crate) fn color32(Rgba([red, green, blue, opacity]): Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

pub(in crate::map) fn to_vec(step: Point) -> Vec2 {
    vec2(step.x as f32, step.y as f32)
}

pub(crate) fn to_point(step: Vec2) -> Point {
    Point::new(step.x.into(), step.y.into())
}

/// A drawing as pixels, which any thread can make.
pub(crate) fn color_image(drawing: &Drawing, pixels_per_dot: f64) -> Result<ColorImage, PngError> {
    drawing
        .to_picture(pixels_per_dot)
        .map(|picture| pixels_of(&picture))
}

fn pixels_of(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(picture.size().map(|side| side as usize), picture.pixels())
}

/// What a [`thumbnail`] shows.
pub(crate) enum Thumbnail {
    /// All of the terrain, and no units.
    WholeBoard,
    /// The middle of the board with its units, filling the picture.
    Battle,
}

/// A small picture of a scenario's map, with two pixels to a point for dense screens.
pub(crate) fn thumbnail(of: &Compilation, size: Vec2, shows: Thumbnail) -> Option<ColorImage> {
    let world = of.scenario()?.world();
    let (board, size) = (world.board.size(), to_point(size));
    let (across, down) = (size.x / board.x, size.y / board.y);
    let (scale, placements) = match shows {
        Thumbnail::WholeBoard => (across.min(down), Vec::new()),
        Thumbnail::Battle => (across.max(down), Placement::at_start(world)),
    };
    let mut scene = Scene::new(world, &placements);
    scene.layers = Layers::NONE;
    let viewport = Viewport::centred(board * 0.5, scale, size);
    color_image(&scene.draw(&viewport), 2.0).ok()
}

/// The pictures that are on the graphics card.
#[derive(Default)]
pub(super) struct Textures {
    in_use: Vec<(Arc<Picture>, TextureHandle)>,
    stale: Vec<(Arc<Picture>, TextureHandle)>,
}

impl Textures {
    /// Frees what has not been painted since the last call.
    pub(super) fn sweep(&mut self) {
        self.stale = std::mem::take(&mut self.in_use);
    }

    fn of(&mut self, egui: &egui::Context, picture: &Arc<Picture>) -> egui::TextureId {
        let known = self
            .stale
            .iter()
            .find(|(known, _)| Arc::ptr_eq(known, picture));
        let texture = known.map_or_else(|| upload(egui, picture), |(_, texture)| texture.clone());
        let id = texture.id();
        self.in_use.push((Arc::clone(picture), texture));
        id
    }
}

fn upload(egui: &egui::Context, picture: &Picture) -> TextureHandle {
    let most = egui.input(|input| input.max_texture_side);
    let smaller = picture.reduced(u32::try_from(most).unwrap_or(u32::MAX));
    let image = pixels_of(smaller.as_ref().unwrap_or(picture));
    let options = if picture.is_scan() {
        TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear))
    } else {
        TextureOptions::NEAREST
    };
    egui.load_texture("map", image, options)
}

pub(super) fn shapes(
    painter: &Painter,
    origin: Pos2,
    drawing: &Drawing,
    textures: &mut Textures,
) -> Vec<egui::Shape> {
    let mut shapes = Vec::new();
    let mut mesher = Mesher {
        origin,
        feather: 1.0 / painter.pixels_per_point(),
        ..Mesher::default()
    };
    for shape in &drawing.shapes {
        if !matches!(shape, Shape::Path(_)) && !mesher.mesh.is_empty() {
            shapes.push(std::mem::take(&mut mesher.mesh).into());
        }
        match shape {
            Shape::Path(path) => mesher.add(path),
            Shape::Text(text) => write(painter, origin, text, &mut shapes),
            Shape::Image(image) => {
                shapes.push(lay(origin, image, textures.of(painter.ctx(), &image.picture)).into())
            }
        }
    }
    shapes.push(mesher.mesh.into());
    shapes
}

#[derive(Default)]
struct Mesher {
    origin: Pos2,
    feather: f32,
    mesh: Mesh,
    points: Vec<Pos2>,
    outline: tessellator::Path,
}

impl Mesher {
    fn add(&mut self, path: &Path) {
        let fill = path.paint.fill.map(color32);
        let stroke = path
            .paint
            .stroke
            .map(|line| PathStroke::new(line.width as f32, color32(line.color)));
        if let Some(color) = fill.filter(|_| path.is_mosaic) {
            return path
                .figures()
                .for_each(|(corners, _)| self.fill_tile(corners, color));
        }
        for (points, is_closed) in path.figures() {
            self.points.clear();
            self.points
                .extend(points.iter().map(|&point| self.origin + to_vec(point)));
            self.points.dedup();
            self.outline.clear();
            match (is_closed, self.points.len()) {
                (true, 3..) => self.outline.add_line_loop(&self.points),
                (false, 2..) => self.outline.add_open_points(&self.points),
                _ => continue,
            }
            match fill.filter(|_| is_closed) {
                Some(color) if is_convex(&self.points) => {
                    self.outline.fill(self.feather, color, &mut self.mesh)
                }
                Some(color) => self.fill_concave(color),
                None => {}
            }
            if let Some(stroke) = &stroke {
                let ends = if is_closed {
                    PathType::Closed
                } else {
                    PathType::Open
                };
                self.outline
                    .stroke(self.feather, ends, stroke, &mut self.mesh);
            }
        }
    }

    fn fill_tile(&mut self, corners: &[Point], color: Color32) {
        let (first, origin) = (self.mesh.vertices.len() as u32, self.origin);
        let vertex = |&corner: &Point| Vertex {
            pos: origin + to_vec(corner),
            uv: WHITE_UV,
            color,
        };
        self.mesh.vertices.extend(corners.iter().map(vertex));
        for corner in first + 2..first + corners.len() as u32 {
            self.mesh.indices.extend([first, corner - 1, corner]);
        }
    }

    /// egui fills only convex polygons.
    fn fill_concave(&mut self, color: Color32) {
        let flat: Vec<f32> = self
            .points
            .iter()
            .flat_map(|point| [point.x, point.y])
            .collect();
        let first = self.mesh.vertices.len() as u32;
        let triangles = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
        self.mesh
            .indices
            .extend(triangles.into_iter().map(|corner| first + corner as u32));
        for &point in &self.points {
            self.mesh.colored_vertex(point, color);
        }
    }
}

fn is_convex(corners: &[Pos2]) -> bool {
    let [.., before, last] = *corners else {
        return true;
    };
    let (mut from, mut step) = (last, last - before);
    let (mut turns_left, mut turns_right) = (false, false);
    for &corner in corners {
        let next = corner - from;
        let turn = step.x * next.y - step.y * next.x;
        turns_left |= turn < 0.0;
        turns_right |= turn > 0.0;
        (from, step) = (corner, next);
    }
    !(turns_left && turns_right)
}

fn write(painter: &Painter, origin: Pos2, text: &Text, shapes: &mut Vec<egui::Shape>) {
    // Every size takes room in the font atlas, so zooming must meet only a few.
    let size = text.size as f32;
    let size = if size < 16.0 {
        (size * 2.0).floor() / 2.0
    } else {
        size.floor()
    }
    .clamp(1.0, 96.0);
    let font = match text.face {
        Face::Regular | Face::Italic => FontId::proportional(size),
        Face::Bold => theme::bold(size),
        Face::Display => theme::display(size),
    };
    let format = TextFormat {
        italics: text.face == Face::Italic,
        ..TextFormat::simple(font, Color32::PLACEHOLDER)
    };
    // egui shapes a stretch of one direction, but does not put stretches in order.
    let lay_out = |stretch| painter.layout_job(LayoutJob::single_section(stretch, format.clone()));
    let galleys: Vec<_> = text.stretches().into_iter().map(lay_out).collect();
    let width: f32 = galleys.iter().map(|galley| galley.size().x).sum();
    let lead = match text.align {
        Align::Left => 0.0,
        Align::Centre => width / 2.0,
        Align::Right => width,
    };
    let angle = text.angle.0.to_radians() as f32;
    let (anchor, turn) = (origin + to_vec(text.at), Rot2::from_angle(angle));
    let mut put = |step: Vec2, color| {
        let mut left = -lead;
        for galley in &galleys {
            let baseline = galley
                .rows
                .first()
                .and_then(|row| Some(row.pos.y + row.glyphs.first()?.pos.y));
            let corner =
                anchor + turn * vec2(left, text.drop() as f32 - baseline.unwrap_or_default());
            let shape = TextShape::new(corner + step, Arc::clone(galley), color32(color));
            shapes.push(shape.with_angle(angle).into());
            left += galley.size().x;
        }
    };
    if let Some(halo) = text.halo {
        for corner in rectangle(Point::new(-1.0, -1.0), Point::new(2.0, 2.0)) {
            put(to_vec(corner), halo);
        }
    }
    put(Vec2::ZERO, text.color);
}

fn lay(origin: Pos2, image: &Image, texture: egui::TextureId) -> Mesh {
    let mut mesh = Mesh::with_texture(texture);
    let color = Color32::WHITE.gamma_multiply(image.opacity as f32);
    for share in rectangle(Point::default(), Point::new(1.0, 1.0)) {
        let corner = image.corner + image.across * share.x + image.down * share.y;
        let (pos, uv) = (origin + to_vec(corner), to_vec(share).to_pos2());
        mesh.vertices.push(Vertex { pos, uv, color });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    mesh
}
