//! The combat results table that ECW, ASoC and BTS share: odds columns by die roll.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::key_path::At;
use crate::link::RULES;
use crate::{Percent, Problems, Shift, codes};

const FACES: [&str; 6] = ["1", "2", "3", "4", "5", "6"];

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("format" = "results-table"))]
pub(crate) struct ResultsTableSource {
    /// The columns, from the attacker's worst odds to its best, such as `"1:2"` and `"3:1"`.
    #[schemars(length(min = 1, max = 32))]
    pub(crate) odds: Vec<String>,
    /// A row for each roll from 1 to 6, with a result for each column. `"1/2R"` is one loss to the
    /// attacker, and two and a retreat to the defender. Each further `R` retreats once more.
    pub(crate) rolls: BTreeMap<String, Vec<String>>,
    /// The share of a unit's full strength that one loss takes.
    #[schemars(range(min = 1))]
    #[schemars(extend("x-fixed" = true))]
    pub(crate) loss_percent: Percent,
}

/// The ratio of attack to defence at the head of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    attack: u16,
    defence: u16,
}

impl Odds {
    const EVEN: Self = Self {
        attack: 1,
        defence: 1,
    };

    fn parse(text: &str) -> Option<Self> {
        let (attack, defence) = text.split_once([':', '-'])?;
        let (attack, defence) = (attack.trim().parse().ok()?, defence.trim().parse().ok()?);
        (attack > 0 && defence > 0).then_some(Self { attack, defence })
    }

    fn are_met_by(self, attack: f64, defence: f64) -> bool {
        reaches(
            attack * f64::from(self.defence),
            defence * f64::from(self.attack),
        )
    }
}

/// Whether a sum of shares is at least what is `needed`. One that is exactly enough may have been
/// rounded to just short of it.
pub fn reaches(sum: f64, needed: f64) -> bool {
    sum * (1.0 + 1e-12) >= needed
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.attack, self.defence)
    }
}

/// What a combat does to one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// Losses, each worth the table's [`loss`](ResultsTable::loss).
    pub losses: u8,
    /// Retreats, each as far as the system says.
    pub retreats: u8,
}

impl Effect {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let losses = text.trim_end_matches(['R', 'r']);
        Some(Self {
            retreats: u8::try_from(text.len() - losses.len()).ok()?,
            losses: match losses.trim() {
                "-" => 0,
                "" if !text.is_empty() => 0,
                number => number.parse().ok()?,
            },
        })
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.losses, "R".repeat(self.retreats.into()))
    }
}

/// One cell of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CombatResult {
    /// What happens to the attacker.
    pub attacker: Effect,
    /// What happens to the defender.
    pub defender: Effect,
}

impl CombatResult {
    fn parse(text: &str) -> Option<Self> {
        let (attacker, defender) = text.split_once('/')?;
        Some(Self {
            attacker: Effect::parse(attacker)?,
            defender: Effect::parse(defender)?,
        })
    }
}

impl fmt::Display for CombatResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.attacker, self.defender)
    }
}

/// A results table with no gaps and at least one column.
#[derive(Clone, Debug)]
pub struct ResultsTable {
    columns: Vec<(Odds, [CombatResult; 6])>,
    loss: Percent,
}

impl ResultsTable {
    /// The odds of each column, with its results for the rolls 1 to 6.
    pub fn columns(&self) -> &[(Odds, [CombatResult; 6])] {
        &self.columns
    }

    /// The share of a unit's full strength that one loss takes.
    pub fn loss(&self) -> Percent {
        self.loss
    }

    /// What so many losses leave of a unit's `full` strength. They are added up before the men are
    /// rounded up, so that each fraction of a man does not count as one.
    pub fn strength_after(&self, losses: u32, full: u32) -> u32 {
        full.saturating_sub(self.cost_of(0..losses, full))
    }

    /// The strength that some of a unit's losses take, counting its first as 0. Shares are rounded
    /// on the running total, so two losses may differ by one.
    pub fn cost_of(&self, losses: std::ops::Range<u32>, full: u32) -> u32 {
        let total = |losses: u32| Percent(losses.saturating_mul(self.loss.0)).of(full);
        total(losses.end) - total(losses.start)
    }

    /// The best column that the strengths reach, moved by `shift` and kept on the table.
    pub fn column(&self, attack: f64, defence: f64, shift: Shift) -> &(Odds, [CombatResult; 6]) {
        let reached = self
            .columns
            .iter()
            .rposition(|(odds, _)| odds.are_met_by(attack, defence));
        let shifted = reached.unwrap_or(0).saturating_add_signed(shift.0 as isize);
        &self.columns[shifted.min(self.columns.len() - 1)]
    }

    /// Links the table of `rules.toml`. Whatever is at fault is reported and reads as no effect.
    pub(crate) fn link(source: &ResultsTableSource, problems: &mut Problems) -> Self {
        let at = RULES.key("results_table");
        let mut columns: Vec<_> = link_odds(&source.odds, at.key("odds"), problems)
            .into_iter()
            .map(|odds| (odds, [CombatResult::default(); 6]))
            .collect();
        let rolls = at.key("rolls");
        let width = source.odds.len();
        let short = |roll: &&str| {
            source
                .rolls
                .get(*roll)
                .is_some_and(|row| row.len() != width)
        };
        if FACES.iter().all(short) {
            let message =
                format!("there are {width} columns of odds, but no row has {width} results");
            let gap = codes::RESULTS_GAP.at(at.key("odds"), message);
            problems.report(gap.help("give each roll one result for each column"));
        }
        for (face, roll) in FACES.into_iter().enumerate() {
            let row_at = rolls.key(roll);
            let Some(row) = source.rolls.get(roll) else {
                let message = format!("the results table has no row for a roll of {roll}");
                let gap = codes::RESULTS_GAP.at(row_at, message);
                problems.report(gap.help("give it rows for the rolls 1 to 6"));
                continue;
            };
            if row.len() != width {
                let message = format!("roll {roll} has {} results for {width} columns", row.len());
                let gap = codes::RESULTS_GAP.at(row_at, message).given(at.key("odds"));
                problems.report(gap.help("give each roll one result for each column"));
            }
            for (index, (text, (_, results))) in row.iter().zip(&mut columns).enumerate() {
                results[face] = CombatResult::parse(text).unwrap_or_else(|| {
                    let message = format!("`{text}` is not a combat result");
                    let help = "write the attacker's losses, then the defender's, as in \"1/2R\"";
                    problems.report(
                        codes::BAD_RESULT
                            .at(row_at.index(index), message)
                            .help(help),
                    );
                    CombatResult::default()
                });
            }
        }
        for roll in source
            .rolls
            .keys()
            .filter(|roll| !FACES.contains(&roll.as_str()))
        {
            let message = format!("a die cannot roll `{roll}`");
            let stray = codes::BAD_RESULT.at(rolls.key(roll), message).on_key();
            problems.report(stray.help("the rows are 1 to 6"));
        }
        let loss = source.loss_percent;
        Self { columns, loss }
    }
}

fn link_odds(texts: &[String], at: At<'_>, problems: &mut Problems) -> Vec<Odds> {
    let mut previous: Option<Odds> = None;
    let mut link = |(index, text): (usize, &String)| {
        let odds = Odds::parse(text);
        let fault = match (odds, previous) {
            (None, _) => Some((format!("`{text}` is not a ratio"), "write it as \"3:2\"")),
            (Some(odds), Some(left))
                if odds.are_met_by(left.attack.into(), left.defence.into()) =>
            {
                let message = format!("the column {odds} is no better than the {left} before it");
                Some((
                    message,
                    "list the odds from the attacker's worst to its best",
                ))
            }
            _ => None,
        };
        if let Some((message, help)) = fault {
            problems.report(codes::BAD_RESULT.at(at.index(index), message).help(help));
        }
        previous = odds;
        odds.unwrap_or(Odds::EVEN)
    };
    texts.iter().enumerate().map(&mut link).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_round_down_and_shifts_stay_on_the_table() {
        let column = |text| (Odds::parse(text).unwrap(), Default::default());
        let table = ResultsTable {
            columns: ["1:2", "1:1", "3:2", "2:1"].map(column).into(),
            loss: Percent(10),
        };
        let odds = |attack, shift| table.column(attack, 10.0, Shift(shift)).0.to_string();
        assert_eq!(odds(14.9, 0), "1:1");
        assert_eq!(odds(15.0, 0), "3:2");
        assert_eq!(odds(7.0 + 26.0 / 6.0 + 22.0 / 6.0, 0), "3:2");
        assert_eq!(odds(1.0, -1), "1:2");
        assert_eq!(odds(10.0, 5), "2:1");
    }

    #[test]
    fn results_are_read_as_designers_type_them() {
        let read = |text| CombatResult::parse(text).map(|result| result.to_string());
        assert_eq!(read("1 / 2rr").as_deref(), Some("1/2RR"));
        assert_eq!(read("-/R").as_deref(), Some("0/0R"));
        assert_eq!(read("1/"), None);
        assert_eq!(read("DE"), None);
    }
}
