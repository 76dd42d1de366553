//! What a drawing is made of. A backend has only paths, text and images to paint.

use std::f64::consts::TAU;

use sandtable_model::Point;

use crate::{Image, Rgba, Text};

/// Shapes in the order of painting, in dots from the top left.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// Its width and height. Shapes may reach beyond it, and are cut off there.
    pub size: Point,
    /// Its shapes, the lowest first.
    pub shapes: Vec<Shape>,
}

/// One thing to paint.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Polygons and lines.
    Path(Path),
    /// A line of text.
    Text(Text),
    /// A picture.
    Image(Image),
}

/// A line's looks. Its ends and joins are round where the backend can make them so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its width in dots.
    pub width: f64,
    /// Its colour.
    pub color: Rgba,
}

/// How a path is filled and outlined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// The colour inside its polygons.
    pub fill: Option<Rgba>,
    /// The line along it.
    pub stroke: Option<Stroke>,
}

impl Paint {
    /// A fill with no outline.
    pub fn fill(color: Rgba) -> Self {
        Self {
            fill: Some(color),
            stroke: None,
        }
    }

    /// A line with no fill.
    pub fn stroke(width: f64, color: Rgba) -> Self {
        Self {
            fill: None,
            stroke: Some(Stroke { width, color }),
        }
    }

    /// This paint with an outline.
    #[must_use]
    pub fn outlined(self, width: f64, color: Rgba) -> Self {
        Self {
            stroke: Some(Stroke { width, color }),
            ..self
        }
    }
}

/// Any number of polygons and lines in one paint. A polygon is never a hole in another, and a path
/// that has a fill holds no lines.
#[derive(Clone, Debug)]
pub struct Path {
    /// Its fill and outline.
    pub paint: Paint,
    /// Its polygons abut or are tiny, so a backend may save the work of smoothing their edges.
    pub is_mosaic: bool,
    points: Vec<Point>,
    /// Where each figure ends in `points`, and whether it is closed.
    ends: Vec<(usize, bool)>,
}

impl Path {
    /// A path with nothing in it yet.
    pub fn new(paint: Paint) -> Self {
        Self {
            paint,
            is_mosaic: false,
            points: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// A mosaic of one colour with nothing in it yet. Its polygons must be convex.
    pub fn mosaic(color: Rgba) -> Self {
        Self {
            is_mosaic: true,
            ..Self::new(Paint::fill(color))
        }
    }

    /// Adds a polygon, which must not cross itself.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>) {
        self.add(corners, true);
    }

    /// Adds a line.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        self.add(points, false);
    }

    /// Adds a circle, as a polygon with enough corners for its size.
    pub fn circle(&mut self, centre: Point, radius: f64) {
        self.polygon(ring(centre, radius));
    }

    fn add(&mut self, points: impl IntoIterator<Item = Point>, is_closed: bool) {
        let start = self.points.len();
        self.points.extend(points);
        if self.points.len() - start < if is_closed { 3 } else { 2 } {
            self.points.truncate(start);
        } else {
            self.ends.push((self.points.len(), is_closed));
        }
    }

    /// The same at `scale` times its size, from `corner`. It is then painted as any path is.
    pub(crate) fn placed(mut self, corner: Point, scale: f64) -> Self {
        for point in &mut self.points {
            *point = corner + *point * scale;
        }
        if let Some(stroke) = &mut self.paint.stroke {
            stroke.width *= scale;
        }
        self.is_mosaic = false;
        self
    }

    /// The points of each polygon or line, and whether it is a polygon.
    pub fn figures(&self) -> impl Iterator<Item = (&[Point], bool)> {
        self.ends.iter().scan(0, |start, &(end, is_closed)| {
            Some((&self.points[std::mem::replace(start, end)..end], is_closed))
        })
    }
}

/// What a file of a drawing is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// It may be shown at any size.
    Screen,
    /// A dot is a point, and the file says so, that it may be printed at its true size.
    Paper,
}

impl Drawing {
    /// An empty drawing of `size` dots.
    pub fn new(size: Point) -> Self {
        Self {
            size,
            shapes: Vec::new(),
        }
    }

    /// Adds a path, unless it is empty.
    pub fn path(&mut self, path: Path) {
        if !path.ends.is_empty() {
            self.shapes.push(Shape::Path(path));
        }
    }

    /// Adds one polygon.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, paint: Paint) {
        let mut path = Path::new(paint);
        path.polygon(corners);
        self.path(path);
    }

    /// Adds one upright rectangle.
    pub fn rectangle(&mut self, top_left: Point, size: Point, paint: Paint) {
        self.polygon(rectangle(top_left, size), paint);
    }

    /// Adds one line.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, color: Rgba) {
        let mut path = Path::new(Paint::stroke(width, color));
        path.line(points);
        self.path(path);
    }

    /// Adds one circle.
    pub fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.polygon(ring(centre, radius), paint);
    }

    /// Adds a line of text, unless it is empty.
    pub fn text(&mut self, text: Text) {
        if !text.text.is_empty() {
            self.shapes.push(Shape::Text(text));
        }
    }

    /// Adds an arrow along `points`, with its head at the last.
    pub fn arrow(&mut self, points: &[Point], width: f64, color: Rgba) {
        let [before @ .., tip] = points else { return };
        let Some(toward) = before
            .iter()
            .rev()
            .find_map(|&point| (*tip - point).direction())
        else {
            return;
        };
        let length = 4.0 + width * 2.5;
        let (neck, wing) = (*tip - toward * length, toward.right() * (length * 0.5));
        let shaft = before
            .iter()
            .copied()
            .chain([*tip - toward * (length * 0.7)]);
        self.line(shaft, width, color);
        self.polygon([*tip, neck + wing, neck - wing], Paint::fill(color));
    }
}

/// The corners of an upright rectangle, clockwise from `top_left`.
pub fn rectangle(top_left: Point, size: Point) -> [Point; 4] {
    [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)]
        .map(|(x, y)| top_left + Point::new(x, y))
}

/// The corners of a polygon that passes for a circle.
pub(crate) fn ring(centre: Point, radius: f64) -> impl Iterator<Item = Point> {
    let corners = (radius.sqrt() * 6.0).clamp(8.0, 160.0) as u32;
    (0..corners).map(move |corner| {
        let (sine, cosine) = libm::sincos(TAU * f64::from(corner) / f64::from(corners));
        centre + Point::new(radius * cosine, radius * sine)
    })
}

/// The points of a line or a polygon, on [`Axes`].
pub(crate) type Figure = &'static [(f64, f64)];

/// A place and a pair of axes, in which a symbol is written once for any size and bearing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    pub(crate) centre: Point,
    pub(crate) right: Point,
    pub(crate) down: Point,
}

impl Axes {
    pub(crate) fn upright(centre: Point, unit: f64) -> Self {
        Self::along(centre, Point::new(unit, 0.0))
    }

    pub(crate) fn along(centre: Point, right: Point) -> Self {
        Self {
            centre,
            right,
            down: right.right(),
        }
    }

    pub(crate) fn at(self, x: f64, y: f64) -> Point {
        self.centre + self.right * x + self.down * y
    }

    pub(crate) fn all(self, points: &[(f64, f64)]) -> impl Iterator<Item = Point> {
        points.iter().map(move |&(x, y)| self.at(x, y))
    }

    /// Adds figures to a path: as polygons if it has a fill, and else as lines.
    pub(crate) fn trace(self, figures: &[Figure], path: &mut Path) {
        for figure in figures {
            path.add(self.all(figure), path.paint.fill.is_some());
        }
    }

    /// The rectangle that reaches `x` and `y` to either side of the centre.
    pub(crate) fn rectangle(self, x: f64, y: f64) -> [Point; 4] {
        [
            self.at(-x, -y),
            self.at(x, -y),
            self.at(x, y),
            self.at(-x, y),
        ]
    }
}
