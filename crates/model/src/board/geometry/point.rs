//! Points of a plane, and the steps between them.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize, Serializer};

use super::EPSILON;
use crate::{Degrees, Tenths, schema};

/// A point of a board's plane, or the step between two. It is written `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "[f64; 2]")]
pub struct Point {
    /// From the left.
    pub x: f64,
    /// From the top.
    pub y: f64,
}

schema::fixed!(Point, {
    "type": "array",
    "items": { "type": "number", "minimum": -1_000_000, "maximum": 1_000_000 },
    "minItems": 2,
    "maxItems": 2,
    "x-position": "point",
});

impl Point {
    /// The point `x` from the left and `y` from the top.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A step of length 1 on a bearing.
    pub fn toward(bearing: Degrees) -> Self {
        let (sine, cosine) = libm::sincos(bearing.0.to_radians());
        Self::new(sine, -cosine)
    }

    /// The mean of some points, if there are any.
    pub fn mean(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add = |(sum, count): (Self, f64), point| (sum + point, count + 1.0);
        let (sum, count) = points.into_iter().fold((Self::default(), 0.0), add);
        (count > 0.0).then(|| Self::new(sum.x / count, sum.y / count))
    }

    /// The bearing of this step.
    pub fn bearing(self) -> Degrees {
        let degrees = libm::atan2(self.x, -self.y).to_degrees();
        Degrees(if degrees < 0.0 {
            degrees + 360.0
        } else {
            degrees
        })
    }

    /// The dot product of two steps.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: above 0 when `other` points to the right of this step.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length of this step.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// This step scaled to length 1, unless it has no length.
    #[inline]
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > EPSILON).then(|| Self::new(self.x / length, self.y / length))
    }

    /// This step turned a quarter to the right.
    #[must_use]
    #[inline]
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The nearest point on a grid of `step`, which is a whole number or one over a whole number.
    #[must_use]
    pub fn rounded(self, step: f64) -> Self {
        // Dividing last gives the float nearest to the decimal, so that it prints short.
        let per_unit = 1.0 / step;
        let round = |value: f64| (value * per_unit).round() / per_unit + 0.0;
        Self::new(round(self.x), round(self.y))
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl Serialize for Point {
    /// Whole numbers are written without a fraction, as a designer would.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = |value: f64| match value as i64 {
            whole if whole as f64 == value => serde_json::Value::from(whole),
            _ => serde_json::Value::from(value),
        };
        [number(self.x), number(self.y)].serialize(serializer)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", Tenths(self.x), Tenths(self.y))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
