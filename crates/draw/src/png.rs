//! Drawings as PNG.

use sandtable_model::Point;
use tiny_skia::{
    ColorU8, FillRule, FilterQuality, LineCap, LineJoin, PathBuilder, Pattern, Pixmap, Rect,
    SpreadMode, Transform,
};

use crate::text::Line;
use crate::{Drawing, Image, Medium, Path, Picture, Rgba, Shape, Stroke, Text};

/// The most pixels of a PNG, which take 512 MiB while it is painted.
const MOST_PIXELS: u64 = 1 << 27;
/// About how many points are painted at once. The work grows as the square of those that overlap.
const BATCH: usize = 64;

/// Why a drawing could not be made into a PNG.
#[derive(Debug, thiserror::Error)]
pub enum PngError {
    /// It would be empty or too large.
    #[error(
        "a PNG of {0} x {1} pixels is past the limit of {MOST_PIXELS} pixels; use a smaller scale, or SVG"
    )]
    Size(u32, u32),
    /// The encoder refused it.
    #[error("the picture could not be written: {0}")]
    Writing(#[from] png::EncodingError),
}

impl Drawing {
    /// Its pixels, clear wherever nothing is drawn.
    pub fn to_picture(&self, pixels_per_dot: f64) -> Result<Picture, PngError> {
        let pixels = |dots: f64| ((dots * pixels_per_dot).round() as u32).max(1);
        let (width, height) = (pixels(self.size.x), pixels(self.size.y));
        let is_allowed = u64::from(width) * u64::from(height) <= MOST_PIXELS;
        let pixmap = is_allowed.then(|| Pixmap::new(width, height)).flatten();
        let mut canvas = Canvas {
            pixmap: pixmap.ok_or(PngError::Size(width, height))?,
            scale: Transform::from_scale(pixels_per_dot as f32, pixels_per_dot as f32),
        };
        for shape in &self.shapes {
            match shape {
                Shape::Path(path) => canvas.path(path),
                Shape::Text(text) => canvas.text(text),
                // Smoothing takes the mean of two pixels each way.
                Shape::Image(image) => _ = canvas.image(image, 2.0 * pixels_per_dot),
            }
        }

        Ok(Picture::of_cells(width, canvas.pixmap.take_demultiplied()))
    }

    pub(crate) fn png_for(&self, medium: Medium, pixels_per_dot: f64) -> Result<Vec<u8>, PngError> {
        let picture = self.to_picture(pixels_per_dot)?;
        let [width, height] = picture.size();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let per_metre = (pixels_per_dot * 72.0 / 0.0254).round() as u32;
        encoder.set_pixel_dims((medium == Medium::Paper).then_some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: png::Unit::Meter,
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture.pixels())?;
        writer.finish()?;
        Ok(file)
    }
}

struct Canvas {
    pixmap: Pixmap,
    /// From dots to pixels.
    scale: Transform,
}

/// A polygon or a line, and whether it is a polygon.
type Figure<'p> = (&'p [Point], bool);

impl Canvas {
    fn path(&mut self, path: &Path) {
        // Where a colour lets the ground through, the overlaps of two batches would show.
        let batch = |color: Rgba| match color.0 {
            [.., u8::MAX] if !path.is_mosaic => BATCH,
            _ => usize::MAX,
        };
        if let Some(color) = path.paint.fill {
            batches(path.figures(), batch(color)).for_each(|batch| self.fill(&batch, color));
        }
        if let Some(stroke) = path.paint.stroke {
            let most = batch(stroke.color);
            let closing: Vec<_> = path
                .figures()
                .filter_map(|figure| closing(figure, most))
                .collect();
            let figures = path.figures().flat_map(|figure| stretches(figure, most));
            let figures = figures.chain(closing.iter().map(|ends| (&ends[..], false)));
            batches(figures, most).for_each(|batch| self.stroke(&batch, stroke));
        }
    }

    fn text(&mut self, text: &Text) {
        let Some(letters) = text.letter_shapes(&Line::new(&text.text, text.face)) else {
            return;
        };
        if let Some(color) = text.halo {
            let width = text.halo_width();
            self.stroke(&letters, Stroke { width, color });
        }
        self.fill(&letters, text.color);
    }

    fn fill(&mut self, path: &tiny_skia::Path, color: Rgba) {
        self.pixmap
            .fill_path(path, &paint(color), FillRule::Winding, self.scale, None);
    }

    fn stroke(&mut self, path: &tiny_skia::Path, Stroke { width, color }: Stroke) {
        let stroke = tiny_skia::Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Default::default()
        };
        self.pixmap
            .stroke_path(path, &paint(color), &stroke, self.scale, None);
    }

    /// `None` if none of it is in sight.
    fn image(&mut self, image: &Image, pixels_per_dot: f64) -> Option<()> {
        let image = image.in_sight(pixels_per_dot)?;
        let [width, height] = image.picture.size();
        let mut pixmap = Pixmap::new(width, height)?;
        let pixels = image.picture.pixels().as_chunks::<4>().0;
        for (pixel, &[red, green, blue, opacity]) in pixmap.pixels_mut().iter_mut().zip(pixels) {
            *pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
        }
        let quality = if image.picture.is_scan() {
            FilterQuality::Bilinear
        } else {
            FilterQuality::Nearest
        };
        let (opacity, unmoved) = (image.opacity as f32, Transform::identity());
        let paint = tiny_skia::Paint {
            shader: Pattern::new(pixmap.as_ref(), SpreadMode::Pad, quality, opacity, unmoved),
            ..Default::default()
        };
        let [a, b, c, d, x, y] = image.matrix([width, height]).map(|number| number as f32);
        let transform = self.scale.pre_concat(Transform::from_row(a, b, c, d, x, y));
        let whole = Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?;
        self.pixmap.fill_rect(whole, &paint, transform, None);
        Some(())
    }
}

fn paint(Rgba([red, green, blue, opacity]): Rgba) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

/// A figure of more than `most` points as shorter lines, whose round ends make its joins.
fn stretches((points, is_closed): Figure<'_>, most: usize) -> impl Iterator<Item = Figure<'_>> {
    (0..points.len() - 1).step_by(most).map(move |first| {
        let last = first.saturating_add(most).min(points.len() - 1);
        (&points[first..=last], is_closed && points.len() <= most)
    })
}

/// The last side of a polygon that [`stretches`] leaves open.
fn closing((points, is_closed): Figure<'_>, most: usize) -> Option<[Point; 2]> {
    (is_closed && points.len() > most).then(|| [points[points.len() - 1], points[0]])
}

/// Whole figures, gathered until a path has `most` points.
fn batches<'p>(
    figures: impl Iterator<Item = Figure<'p>>,
    most: usize,
) -> impl Iterator<Item = tiny_skia::Path> {
    let mut figures = figures.peekable();
    let builders = std::iter::from_fn(move || {
        figures.peek()?;
        let mut builder = PathBuilder::new();
        while let Some((points, is_closed)) = figures.next_if(|_| builder.len() < most) {
            builder.move_to(points[0].x as f32, points[0].y as f32);
            for point in &points[1..] {
                builder.line_to(point.x as f32, point.y as f32);
            }
            if is_closed {
                builder.close();
            }
        }
        Some(builder)
    });
    builders.filter_map(PathBuilder::finish)
}
