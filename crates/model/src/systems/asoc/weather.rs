//! The calendar, and the weather that each month may bring.

use chrono::Datelike;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Asoc;
use crate::ids::id;
use crate::link::{Names, RULES, name_or_id};
use crate::source::Source;
use crate::{Calendar, List, Percent, Problems, Shift, Turn};

id!(WeatherId, WeatherIx, "weather" in "rules.weather");

/// Declares the months once, as a choice of words and as the keys of the weather table.
macro_rules! months {
    ($($month:ident $key:ident)*) => {
        /// A month, which is one turn unless the scenario says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum Month {
            $(#[doc = concat!(stringify!($month), ".")] $month,)*
        }

        impl Month {
            const ALL: [Self; 12] = [$(Self::$month),*];

            /// Its name, with a capital.
            pub fn name(self) -> &'static str {
                [$(stringify!($month)),*][self as usize]
            }
        }

        #[derive(Deserialize, JsonSchema)]
        pub(crate) struct WeatherTable {
            $(
                #[doc = concat!("The weather in ", stringify!($month), " for the rolls 1 to 6.")]
                #[schemars(length(min = 6, max = 6))]
                $key: Vec<WeatherId>,
            )*
        }

        impl WeatherTable {
            fn rows(&self) -> [(&'static str, &[WeatherId]); 12] {
                [$((stringify!($key), &self.$key)),*]
            }
        }
    };
}
months! {
    January january February february March march April april May may June june July july
    August august September september October october November november December december
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct FirstMonth {
    /// The month of the first turn. Without it, the month of `date`, or else August. With a `date`
    /// and a `turn_length`, those give each turn's month.
    first_month: Option<Month>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct WeatherSource {
    /// The weather's name. Without it, its id.
    name: Option<String>,
    /// The share of their movement points that units keep, rounded up.
    #[serde(default = "whole")]
    move_percent: Percent,
    /// The shift for every attack.
    #[serde(default)]
    shift: Shift,
}

fn whole() -> Percent {
    Percent(100)
}

/// One kind of weather.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Weather {
    /// Its name, or else its id.
    pub name: String,
    /// The share of their movement points that units keep.
    pub movement: Percent,
    /// The shift for every attack.
    pub shift: Shift,
}

/// The kinds of weather, and which a turn may bring.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Climate {
    /// The kinds of weather.
    pub kinds: List<WeatherIx, Weather>,
    first_month: Month,
    calendar: Calendar,
    table: [Vec<WeatherIx>; 12],
}

impl Climate {
    /// The month that `turn` stands for.
    pub fn month(&self, turn: Turn) -> Month {
        let by_count = (self.first_month as usize + turn.0.saturating_sub(1) as usize) % 12;
        Month::ALL[self.calendar.month_of(turn).unwrap_or(by_count)]
    }

    /// The weather of `turn` for each roll from 1 to 6.
    pub fn outlook(&self, turn: Turn) -> &[WeatherIx] {
        &self.table[self.month(turn) as usize]
    }

    pub(super) fn link(source: &Source<Asoc>, calendar: Calendar, problems: &mut Problems) -> Self {
        let rules = &source.rules.own;
        let names = Names::<WeatherId, WeatherIx>::of(rules.weather.keys());
        let kinds = rules.weather.iter().map(|(id, weather)| Weather {
            name: name_or_id(&weather.name, id),
            movement: weather.move_percent,
            shift: weather.shift,
        });
        let dated = calendar.date.map(|date| Month::ALL[date.month0() as usize]);
        let first_month = source.scenario.own.first_month.or(dated);
        let link_row =
            |(month, row)| names.find_all(row, RULES.key("weather_table").key(month), problems);
        Self {
            kinds: kinds.collect(),
            first_month: first_month.unwrap_or(Month::August),
            calendar,
            table: rules.weather_table.rows().map(link_row),
        }
    }
}
