//! Drawings as SVG, in which text stays text.

use std::fmt::{self, Display, Formatter, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use tiny_skia::PathSegment;

use crate::text::Line;
use crate::{Align, Drawing, Face, Image, Medium, Path, Rgba, Shape, Text};

/// The most detail that is kept of a scan.
const PIXELS_PER_DOT: f64 = 4.0;
/// The most bytes of a picture. Readers that use libxml2 refuse an attribute of over 10 MB.
const MOST_BYTES: usize = 7_000_000;

impl Drawing {
    /// An SVG document with one user unit to the dot. It can also stand inside an HTML page.
    pub fn to_svg(&self) -> String {
        self.svg_for(Medium::Screen)
    }

    pub(crate) fn svg_for(&self, medium: Medium) -> String {
        fmt::from_fn(|f| self.write_svg(f, medium)).to_string()
    }

    fn write_svg(&self, f: &mut Formatter<'_>, medium: Medium) -> fmt::Result {
        let (width, height) = (dots(self.size.x), dots(self.size.y));
        let [shown_width, shown_height] = [self.size.x, self.size.y].map(|length| match medium {
            Medium::Screen => dots(length).to_string(),
            Medium::Paper => format!("{}mm", dots(length / 72.0 * 25.4)),
        });
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" xml:space="preserve">"#
        )?;
        for shape in &self.shapes {
            match shape {
                Shape::Path(path) => write_path(f, path)?,
                Shape::Text(text) => write_text(f, text)?,
                Shape::Image(image) => write_image(f, image)?,
            }
        }
        writeln!(f, "</svg>")
    }
}

fn dots(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

fn write_color(f: &mut Formatter<'_>, name: &str, color: Rgba) -> fmt::Result {
    let [red, green, blue, opacity] = color.0;
    write!(f, r##" {name}="#{red:02x}{green:02x}{blue:02x}""##)?;
    if opacity < u8::MAX {
        write!(f, r#" {name}-opacity="{:.2}""#, f64::from(opacity) / 255.0)?;
    }
    Ok(())
}

fn write_stroke(f: &mut Formatter<'_>, width: f64, color: Rgba) -> fmt::Result {
    write_color(f, "stroke", color)?;
    write!(f, r#" stroke-width="{}""#, dots(width))
}

fn write_path(f: &mut Formatter<'_>, path: &Path) -> fmt::Result {
    f.write_str(r#"<path d=""#)?;
    for (points, is_closed) in path.figures() {
        for (index, point) in points.iter().enumerate() {
            let command = if index == 0 { 'M' } else { ' ' };
            write!(f, "{command}{} {}", dots(point.x), dots(point.y))?;
        }
        f.write_str(if is_closed { "Z" } else { "" })?;
    }
    f.write_char('"')?;
    match path.paint.fill {
        Some(color) => write_color(f, "fill", color)?,
        None => f.write_str(r#" fill="none""#)?,
    }
    if let Some(stroke) = path.paint.stroke {
        write_stroke(f, stroke.width, stroke.color)?;
    }
    writeln!(f, "/>")
}

/// A reader may lack the fonts of a line that is not plain, or set it backwards. So that is drawn
/// as outlines, with its words unseen on top for a search to find. But if this machine lacks a
/// letter, the reader's fonts are the better hope.
fn write_text(f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    let line = (!text.face.is_plain(&text.text)).then(|| Line::new(&text.text, text.face));
    let line = line.filter(|line| line.missing().next().is_none());
    let letters = line.and_then(|line| text.letter_shapes(&line));
    if let Some(letters) = &letters {
        write_letters(f, letters, text)?;
    }
    const SANS: &str = "'DejaVu Sans Condensed','Arial Narrow',sans-serif";
    let (family, variant) = match text.face {
        Face::Regular => (SANS, ""),
        Face::Bold => (SANS, r#" font-weight="bold""#),
        Face::Italic => (SANS, r#" font-style="italic""#),
        Face::Display => ("'DejaVu Serif',serif", r#" font-weight="bold""#),
    };
    let anchor = match text.align {
        Align::Left => "start",
        Align::Centre => "middle",
        Align::Right => "end",
    };
    let [x, baseline, size] = [text.at.x, text.at.y + text.drop(), text.size].map(dots);
    write!(
        f,
        r#"<text x="{x}" y="{baseline}" font-family="{family}"{variant} font-size="{size}" text-anchor="{anchor}""#
    )?;
    let angle = dots(text.angle.0);
    if angle != 0.0 {
        write!(f, r#" transform="rotate({angle} {x} {})""#, dots(text.at.y))?;
    }
    match letters {
        Some(_) => f.write_str(r#" fill-opacity="0""#)?,
        None => write_ink(f, text)?,
    }
    writeln!(f, ">{}</text>", escaped(&text.text))
}

fn write_ink(f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    write_color(f, "fill", text.color)?;
    if let Some(halo) = text.halo {
        write_stroke(f, text.halo_width(), halo)?;
        f.write_str(r#" paint-order="stroke""#)?;
    }
    Ok(())
}

fn write_letters(f: &mut Formatter<'_>, letters: &tiny_skia::Path, text: &Text) -> fmt::Result {
    f.write_str(r#"<path d=""#)?;
    for segment in letters.segments() {
        let (command, points): (_, &[_]) = match segment {
            PathSegment::MoveTo(to) => ('M', &[to]),
            PathSegment::LineTo(to) => ('L', &[to]),
            PathSegment::QuadTo(by, to) => ('Q', &[by, to]),
            PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
            PathSegment::Close => ('Z', &[]),
        };
        f.write_char(command)?;
        for point in points {
            write!(f, "{} {} ", dots(point.x.into()), dots(point.y.into()))?;
        }
    }
    f.write_char('"')?;
    write_ink(f, text)?;
    writeln!(f, "/>")
}

/// Text as XML character data. XML has no way to write most control characters.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(c),
        })
    })
}

fn write_image(f: &mut Formatter<'_>, image: &Image) -> fmt::Result {
    let Some(image) = image.in_sight(PIXELS_PER_DOT) else {
        return Ok(());
    };
    let (picture, opacity) = (&image.picture, image.opacity);
    let (mut size, (encoding, mut file)) = (picture.size(), picture.encoded());
    while file.len() > MOST_BYTES {
        let share = 0.95 * (MOST_BYTES as f64 / file.len() as f64).sqrt();
        let longest = f64::from(size[0].max(size[1])) * share;
        let smaller = picture
            .reduced(longest as u32)
            .expect("the share is under 1");
        (size, file) = (smaller.size(), smaller.encoded().1);
    }
    let [width, height] = size;
    let [a, b, c, d, x, y] = image.matrix(size);
    let (x, y) = (dots(x), dots(y));
    let media_type = encoding.media_type();
    let rendering = if picture.is_scan() {
        ""
    } else {
        r#" image-rendering="optimizeSpeed""#
    };
    writeln!(
        f,
        r#"<image width="{width}" height="{height}" transform="matrix({a} {b} {c} {d} {x} {y})" opacity="{opacity}"{rendering} href="data:{media_type};base64,{}"/>"#,
        Base64Display::new(&file, &BASE64_STANDARD),
    )
}
