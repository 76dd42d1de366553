//! When the battle starts and ends.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::clock::TimeSource;
use crate::source::scenario::Pace;
use crate::{Calendar, Time};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hours {
    /// The time at which it ends, unless `turns` bounds have passed first. After midnight the
    /// hours run on from "24:00".
    pub(crate) end: TimeSource,
}

impl Pace for Hours {
    fn end(&self) -> Option<&TimeSource> {
        Some(&self.end)
    }
}

/// The hours of the battle, which VLB's defaults make sure of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timetable {
    /// When the battle starts.
    pub start: Time,
    /// When it ends at the latest.
    pub end: Time,
}

impl Timetable {
    pub(super) fn of(calendar: &Calendar) -> Self {
        Self {
            start: calendar.start.unwrap_or_default(),
            end: calendar.end.unwrap_or(Time::NEVER),
        }
    }
}
