//! The day and the time of day that each turn stands for.

use chrono::{Datelike, Days, Months, NaiveDate};

use crate::{Seconds, Span, Time, Turn, Turns};

const DAY: u32 = 24 * 3600;

/// When a battle is fought, as far as its scenario says.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Calendar {
    pub(crate) date: Option<NaiveDate>,
    /// The time of day at which the first turn opens.
    pub start: Option<Time>,
    /// When the battle ends, if its turns are bounds of no set length.
    pub end: Option<Time>,
    pub(crate) turn_length: Option<TurnLength>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TurnLength {
    Fixed(Seconds),
    Months(u32),
}

impl Calendar {
    /// Whether a turn is a bound, so that only play tells when it opens.
    pub fn has_bounds(&self) -> bool {
        self.end.is_some()
    }

    /// How soon an event is tried again. Bounds are as many as the fighting and the orders make
    /// them, so a chance cannot go by those.
    pub fn between_tries(&self) -> Span {
        match self.has_bounds() {
            true => Span::Time(Seconds(600)),
            false => Span::Turns(Turns(1)),
        }
    }

    /// Whether every moment of a game has a time of day.
    pub fn has_clock(&self) -> bool {
        self.has_bounds() || self.time_of(Turn::FIRST).is_some()
    }

    fn fixed_length(&self) -> Option<Seconds> {
        match self.turn_length? {
            TurnLength::Fixed(length) => Some(length),
            TurnLength::Months(_) => None,
        }
    }

    /// When a turn opens, if turns have a set length and the first has a time.
    pub fn time_of(&self, turn: Turn) -> Option<Time> {
        let passed = (self.fixed_length()?.0).saturating_mul(turn.0.saturating_sub(1));
        Some(self.start? + Seconds(passed))
    }

    /// The first turn that opens at or after a time.
    pub fn turn_at(&self, time: Time) -> Option<Turn> {
        let wait = time - self.start?;
        Some(Turn(1 + wait.0.div_ceil(self.fixed_length()?.0)))
    }

    /// The turns that it takes for some time to pass.
    pub(crate) fn turns_in(&self, time: Seconds) -> Option<u32> {
        Some(time.0.div_ceil(self.fixed_length()?.0))
    }

    /// The day on which a turn opens.
    fn day_of(&self, turn: Turn) -> Option<NaiveDate> {
        let passed = turn.0.saturating_sub(1);
        match self.turn_length? {
            TurnLength::Months(months) => {
                (self.date?).checked_add_months(Months::new(months * passed))
            }
            TurnLength::Fixed(length) => {
                let start = self.start.unwrap_or_default();
                let seconds = u64::from(start.0) + u64::from(length.0) * u64::from(passed);
                (self.date?).checked_add_days(Days::new(seconds / u64::from(DAY)))
            }
        }
    }

    /// The month in which a turn opens, from 0 for January.
    pub(crate) fn month_of(&self, turn: Turn) -> Option<usize> {
        Some(self.day_of(turn)?.month0() as usize)
    }

    /// What a turn of set length is called: "14 June, 10:20", "9 December", "day 3" or "May 1915".
    pub fn name_of(&self, turn: Turn) -> Option<String> {
        let written = |format| Some(self.day_of(turn)?.format(format).to_string());
        match self.turn_length? {
            TurnLength::Months(_) => written("%B %Y"),
            TurnLength::Fixed(length) if length.0 % DAY == 0 => written("%-d %B").or_else(|| {
                Some(format!(
                    "day {}",
                    1 + length.0 / DAY * turn.0.checked_sub(1)?
                ))
            }),
            TurnLength::Fixed(_) => Some(self.name_at(self.time_of(turn)?)),
        }
    }

    /// What a moment is called: "18 June, 13:30", or with no date "13:30" and then "day 2, 04:00".
    pub fn name_at(&self, time: Time) -> String {
        let (days, time) = (time.0 / DAY, Time(time.0 % DAY));
        match (self.date).and_then(|date| date.checked_add_days(Days::new(days.into()))) {
            Some(day) => format!("{}, {time}", day.format("%-d %B")),
            None if days == 0 => time.to_string(),
            None => format!("day {}, {time}", days + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calendar(date: &str, start: &str, turn_length: TurnLength) -> Calendar {
        Calendar {
            date: date.parse().ok(),
            start: Time::parse(start),
            end: None,
            turn_length: Some(turn_length),
        }
    }

    #[test]
    fn a_turn_is_named_as_finely_as_it_is_long() {
        let minutes = |minutes: u32| TurnLength::Fixed(Seconds(minutes * 60));
        let cases = [
            ("1645-06-14", "10:00", minutes(20), 2, "14 June, 10:20"),
            ("1944-02-28", "18:00", minutes(720), 4, "1 March, 06:00"),
            ("1940-12-30", "", minutes(2 * 1440), 3, "3 January"),
            ("1914-08-31", "", TurnLength::Months(1), 7, "February 1915"),
            ("", "23:00", minutes(30), 2, "23:30"),
            ("", "23:00", minutes(30), 3, "day 2, 00:00"),
            ("", "", minutes(2 * 1440), 3, "day 5"),
        ];
        for (date, start, length, turn, name) in cases {
            let calendar = calendar(date, start, length);
            assert_eq!(calendar.name_of(Turn(turn)).unwrap(), name);
        }
    }

    #[test]
    fn a_time_between_two_turns_falls_to_the_later() {
        let calendar = calendar("", "10:00", TurnLength::Fixed(Seconds(1200)));
        let turn_at = |time| calendar.turn_at(Time::parse(time).unwrap()).unwrap().0;
        assert_eq!(
            ["9:00", "10:00", "10:01", "10:20"].map(turn_at),
            [1, 1, 2, 2]
        );
    }
}
