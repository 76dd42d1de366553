//! Numbers that carry their unit and range into the schemas.

use std::fmt;

/// Declares a number with its unit and its usual range. A field may narrow the range.
macro_rules! measure {
    ($(#[$attribute:meta])* $name:ident(f64), $unit:literal, $min:literal..=$max:literal) => {
        $crate::measures::measure!(@ $(#[$attribute])* $name(f64), "number", $unit, $min, $max);
    };
    ($(#[$attribute:meta])* $name:ident($int:ty), $unit:literal, $min:literal..=$max:literal) => {
        $crate::measures::measure!(
            @ $(#[$attribute])* #[derive(Eq, Ord, Hash)] $name($int), "integer", $unit, $min, $max
        );
    };
    (@ $(#[$attribute:meta])* $name:ident($inner:ty), $type:literal, $unit:literal, $min:literal, $max:literal) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        $crate::schema::fixed!(
            $name, { "type": $type, "minimum": $min, "maximum": $max, "x-unit": $unit }
        );
    };
}
pub(crate) use measure;

measure! {
    /// A game turn, counted from 1.
    Turn(u32), "turn", 1..=10_000
}

measure! {
    /// A share, in whole hundredths.
    Percent(u32), "%", 0..=100
}

measure! {
    /// A bearing, clockwise from the top of the map.
    Degrees(f64), "°", 0..=360
}

measure! {
    /// Columns on a results table. Those above 0 favour the attacker.
    Shift(i32), "columns", -10..=10
}

measure! {
    /// A number of game turns.
    Turns(u32), "turns", 0..=10_000
}

measure! {
    /// Points toward victory.
    Points(f64), "points", 0..=1_000_000
}

measure! {
    /// Points that are given, or taken if below 0.
    Award(f64), "points", -1_000_000..=1_000_000
}

impl std::ops::Add<Turns> for Turn {
    type Output = Self;

    fn add(self, later: Turns) -> Self {
        Self(self.0.saturating_add(later.0))
    }
}

impl Turn {
    /// The turn that every game opens with.
    pub const FIRST: Self = Self(1);

    /// The turn after this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Percent {
    /// The share as a fraction of 1.
    #[inline]
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// This share of `whole`, rounded up.
    pub fn of(self, whole: u32) -> u32 {
        let share = (u64::from(whole) * u64::from(self.0)).div_ceil(100);
        u32::try_from(share).unwrap_or(u32::MAX)
    }
}

/// Shows a number to one decimal place, or as a whole number when it is one.
#[derive(Clone, Copy, Debug)]
pub struct Tenths(pub f64);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = (self.0 * 10.0).round() / 10.0;
        // A whole number prints far sooner than a float, and -0 prints as 0.
        let whole = rounded as i32;
        if f64::from(whole) == rounded {
            whole.fmt(f)
        } else {
            rounded.fmt(f)
        }
    }
}
