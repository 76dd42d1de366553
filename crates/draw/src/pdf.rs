//! Drawings as the pages of a PDF: vectors and real text, with the type faces embedded.

use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{self, PathBuilder, Size, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use sandtable_model::Point;
use sandtable_picture::Encoding;

use crate::text::{Font, Line};
use crate::{Drawing, Image, Paint, Path, Rgba, Shape, Text};

/// The longest side of a page that PDF readers show, in points: 200 inches.
const LONGEST_SIDE: f64 = 14_400.0;
/// The most detail that is kept of a scan: 600 pixels to the inch.
const PIXELS_PER_POINT: f64 = 600.0 / 72.0;

/// Why drawings could not be made into a PDF.
#[derive(Debug, thiserror::Error)]
pub enum PdfError {
    /// A page would be too large.
    #[error(
        "a page of {0:.0} x {1:.0} cm is past the limit of 508 cm a side; tile it, or print it smaller"
    )]
    Size(f64, f64),
    /// The writer refused it.
    #[error("the PDF could not be written: {0}")]
    Writing(String),
}

/// A PDF while its pages are added. One dot is one point.
pub(crate) struct Pdf {
    document: krilla::Document,
    outline: Outline,
    pages: usize,
    fonts: Fonts,
}

/// The fonts that have been used so far.
#[derive(Default)]
struct Fonts(Vec<(&'static Font, krilla::text::Font)>);

impl Pdf {
    pub(crate) fn new(title: &str, authors: &[String], subject: Option<String>) -> Self {
        let mut document = krilla::Document::new();
        let about = Metadata::new()
            .title(title.to_owned())
            .authors(authors.to_vec())
            .description(subject.unwrap_or_default());
        document.set_metadata(about.creator("Sandtable".to_owned()));
        Self {
            document,
            outline: Outline::new(),
            pages: 0,
            fonts: Fonts::default(),
        }
    }

    /// Lists the next page in the reader's table of contents.
    pub(crate) fn bookmark(&mut self, title: &str) {
        let top = XyzDestination::new(self.pages, geom::Point::from_xy(0.0, 0.0));
        self.outline
            .push_child(OutlineNode::new(title.to_owned(), top));
    }

    /// The settings of a page of `size`, unless readers could not show it.
    pub(crate) fn allow(size: Point) -> Result<PageSettings, PdfError> {
        PageSettings::from_wh(size.x as f32, size.y as f32)
            .filter(|_| size.x.max(size.y) <= LONGEST_SIDE)
            .ok_or(PdfError::Size(size.x / 72.0 * 2.54, size.y / 72.0 * 2.54))
    }

    pub(crate) fn page(&mut self, drawing: &Drawing) -> Result<(), PdfError> {
        let settings = Self::allow(drawing.size)?;
        let mut page = self.document.start_page_with(settings);
        let mut surface = page.surface();
        let fonts = &mut self.fonts;
        let painted = drawing.shapes.iter().try_for_each(|shape| {
            match shape {
                Shape::Path(path) => paint_path(&mut surface, path),
                Shape::Text(text) => paint_text(&mut surface, text, fonts)?,
                Shape::Image(image) => paint_image(&mut surface, image)?,
            }
            Ok(())
        });
        surface.finish();
        self.pages += 1;
        painted
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>, PdfError> {
        self.document.set_outline(self.outline);
        self.document
            .finish()
            .map_err(|error| PdfError::Writing(format!("{error:?}")))
    }
}

fn share(value: f64) -> NormalizedF32 {
    NormalizedF32::new(value as f32).unwrap_or(NormalizedF32::ONE)
}

fn set_paint(surface: &mut Surface<'_>, paint: Paint) {
    let split = |Rgba([red, green, blue, opacity])| {
        (
            rgb::Color::new(red, green, blue).into(),
            share(f64::from(opacity) / 255.0),
        )
    };
    let fill = paint.fill.map(split);
    surface.set_fill(fill.map(|(paint, opacity)| Fill {
        paint,
        opacity,
        ..Fill::default()
    }));
    surface.set_stroke(paint.stroke.map(|stroke| {
        let (paint, opacity) = split(stroke.color);
        krilla::paint::Stroke {
            paint,
            opacity,
            width: stroke.width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Default::default()
        }
    }));
}

/// A coordinate to within a 64th of a point, which is exact in binary and so is written briefly.
fn snapped(dots: f64) -> f32 {
    ((dots * 64.0).round() / 64.0) as f32
}

fn paint_path(surface: &mut Surface<'_>, path: &Path) {
    let mut builder = PathBuilder::new();
    for (points, is_closed) in path.figures() {
        builder.move_to(snapped(points[0].x), snapped(points[0].y));
        for point in &points[1..] {
            builder.line_to(snapped(point.x), snapped(point.y));
        }
        if is_closed {
            builder.close();
        }
    }
    if let Some(figures) = builder.finish() {
        set_paint(surface, path.paint);
        surface.draw_path(&figures);
    }
}

fn transform(row: [f64; 6]) -> Transform {
    let [a, b, c, d, x, y] = row.map(|number| number as f32);
    Transform::from_row(a, b, c, d, x, y)
}

impl Fonts {
    fn stored(&mut self, font: &'static Font) -> Result<krilla::text::Font, PdfError> {
        if let Some((_, stored)) = self.0.iter().find(|(known, _)| std::ptr::eq(*known, font)) {
            return Ok(stored.clone());
        }
        let stored = krilla::text::Font::new(font.file.into(), font.index)
            .ok_or_else(|| PdfError::Writing("a font of this machine's is damaged".to_owned()))?;
        self.0.push((font, stored.clone()));
        Ok(stored)
    }
}

fn paint_text(surface: &mut Surface<'_>, text: &Text, fonts: &mut Fonts) -> Result<(), PdfError> {
    let line = Line::new(&text.text, text.face);
    let mut pen = text.start(&line);
    let mut runs = Vec::new();
    for run in &line.runs {
        let glyphs = run.glyphs.iter().map(|glyph| {
            let [advance, right, up] =
                [glyph.advance, glyph.offset.x, glyph.offset.y].map(|ems| ems as f32);
            let id = GlyphId::new(glyph.id.into());
            KrillaGlyph::new(id, advance, right, up, 0.0, glyph.bytes.clone(), None)
        });
        let start = geom::Point::from_xy(pen.x as f32, pen.y as f32);
        runs.push((start, glyphs.collect::<Vec<_>>(), fonts.stored(run.font)?));
        pen.x += run.width() * text.size;
    }
    let (sine, cosine) = libm::sincos(text.angle.0.to_radians());
    surface.push_transform(&transform([
        cosine, sine, -sine, cosine, text.at.x, text.at.y,
    ]));
    // The rim is drawn as outlines, so that a search finds the words once.
    let rim = text
        .halo
        .map(|color| (Paint::stroke(text.halo_width(), color), true));
    for (paint, is_outlined) in rim.into_iter().chain([(Paint::fill(text.color), false)]) {
        set_paint(surface, paint);
        for (start, glyphs, font) in &runs {
            let (font, size) = (font.clone(), text.size as f32);
            surface.draw_glyphs(*start, glyphs, font, &line.text, size, is_outlined);
        }
    }
    surface.pop();
    Ok(())
}

fn paint_image(surface: &mut Surface<'_>, image: &Image) -> Result<(), PdfError> {
    let Some(image) = image.in_sight(PIXELS_PER_POINT) else {
        return Ok(());
    };
    let picture = &image.picture;
    let (encoding, file) = picture.encoded();
    let read = match encoding {
        Encoding::Jpeg => krilla::image::Image::from_jpeg,
        Encoding::Png => krilla::image::Image::from_png,
    };
    let stored = read(file.into(), picture.is_scan()).map_err(PdfError::Writing)?;
    surface.push_opacity(share(image.opacity));
    surface.push_transform(&transform(image.matrix([1, 1])));
    surface.draw_image(stored, Size::from_wh(1.0, 1.0).expect("1 is positive"));
    surface.pop();
    surface.pop();
    Ok(())
}
