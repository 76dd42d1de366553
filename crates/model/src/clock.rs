//! The clock, whose tick is one second.

use std::fmt;
use std::ops::{Add, Sub};

use serde::Deserialize;

use crate::key_path::At;
use crate::measures::measure;
use crate::{Problems, codes, schema};

/// What a sum of seconds may be out by without costing a tick.
const SLACK: f64 = 1e-6;
/// The clock runs on through one midnight.
const HOURS: u32 = 48;

measure! {
    /// A length of time, as the rules give it.
    Minutes(f64), "minutes", 0..=600
}

/// A length of time, in whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seconds(pub u32);

impl Seconds {
    /// The fewest whole ticks that cover `seconds`.
    #[inline]
    pub fn covering(seconds: f64) -> Self {
        // The cast saturates, which makes an endless time the longest there is.
        Self((seconds - SLACK).ceil() as u32)
    }

    /// As minutes, in which every rate is given.
    #[inline]
    pub fn minutes(self) -> f64 {
        f64::from(self.0) / 60.0
    }
}

impl From<Minutes> for Seconds {
    fn from(minutes: Minutes) -> Self {
        Self::covering(minutes.0 * 60.0)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 60, self.0 % 60) {
            (1, 0) => f.write_str("1 minute"),
            (minutes, 0) => write!(f, "{minutes} minutes"),
            (0, seconds) => write!(f, "{seconds} s"),
            (minutes, seconds) => write!(f, "{minutes} min {seconds} s"),
        }
    }
}

/// A time of day, in ticks since the midnight before the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub u32);

impl Time {
    /// Later than any battle ends.
    pub const NEVER: Self = Self(u32::MAX);

    /// The first tick at or after an exact moment, which is in seconds since midnight.
    #[inline]
    pub fn at_or_after(moment: f64) -> Self {
        Self(Seconds::covering(moment).0)
    }

    /// Reads `13:30` or `13:30:15`. The hours from 24 are those of the next day.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |digits: &str, least_digits: usize, limit: u32| {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            let fits = is_plain && (least_digits..=2).contains(&digits.len());
            digits
                .parse::<u32>()
                .ok()
                .filter(|&number| fits && number < limit)
        };
        let (hours, rest) = text.split_once(':')?;
        let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
        let minutes = number(hours, 1, HOURS)? * 60 + number(minutes, 2, 60)?;
        Some(Self(minutes * 60 + number(seconds, 2, 60)?))
    }
}

impl From<Time> for f64 {
    #[inline]
    fn from(time: Time) -> Self {
        time.0.into()
    }
}

impl Add<Seconds> for Time {
    type Output = Self;

    #[inline]
    fn add(self, later: Seconds) -> Self {
        Self(self.0.saturating_add(later.0))
    }
}

impl Sub for Time {
    type Output = Seconds;

    #[inline]
    fn sub(self, earlier: Self) -> Seconds {
        Seconds(self.0.saturating_sub(earlier.0))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 3600, self.0 / 60 % 60)?;
        match self.0 % 60 {
            0 => Ok(()),
            seconds => write!(f, ":{seconds:02}"),
        }
    }
}

/// A time of day as it was typed. Linking reads it, so that a slip gets a message about times.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct TimeSource(String);

schema::fixed!(TimeSource, { "type": "string", "format": "clock" });

impl TimeSource {
    pub(crate) fn link(&self, at: At<'_>, problems: &mut Problems) -> Option<Time> {
        let time = Time::parse(&self.0);
        if time.is_none() {
            let bad = codes::BAD_TIME.at(at, format!("`{}` is not a time of day", self.0));
            problems.report(bad.help("use the 24-hour clock, as in \"13:30\" or \"13:30:15\""));
        }
        time
    }
}

#[cfg(test)]
mod tests {
    use super::Time;

    #[test]
    fn times_are_read_with_or_without_seconds() {
        assert_eq!(Time::parse("13:30"), Some(Time(48_600)));
        assert_eq!(Time::parse("13:30:00"), Some(Time(48_600)));
        assert_eq!(Time::parse("9:05:07"), Some(Time(32_707)));
        assert_eq!(Time(90_007).to_string(), "25:00:07");
        for slip in ["13.30", "1:30 pm", "13:5", "13:60", "48:00", "+1:30", ""] {
            assert_eq!(Time::parse(slip), None, "{slip}");
        }
    }
}
