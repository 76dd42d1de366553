//! A study as tables of text. The terminal, the HTML page and the editor all show these.

use sandtable_draw::Rgba;

use super::{amount, percent};
use crate::balance::{Comparison, Estimate, Standing, Study, Summary};

/// The most units that are listed.
const MOST_UNITS: usize = 10;

/// What a table is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Who won.
    Results,
    /// How that differs from a base.
    Comparison,
    /// How it changes with the swept values.
    Sweep,
    /// When and how games ended.
    Length,
    /// Levels of victory, events, objectives, units, and the rule system's own lists.
    Detail,
}

/// A table whose first column names its rows. The others hold figures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// What it is about.
    pub topic: Topic,
    /// Its heading.
    pub title: String,
    /// A sentence or two on what it shows.
    pub note: String,
    /// The heads of its columns.
    pub columns: Vec<String>,
    /// Its rows, each as long as `columns`.
    pub rows: Vec<Vec<Cell>>,
}

/// One cell of a [`Table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cell {
    /// What it says.
    pub text: String,
    /// The colour of the side that it is about.
    pub color: Option<Rgba>,
    /// The share that it states, from 0 to 1, to be shown as a bar.
    pub bar: Option<f64>,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        let (text, color, bar) = (text.into(), None, None);
        Self { text, color, bar }
    }
}

impl Cell {
    fn name(name: &str, color: Rgba) -> Self {
        let color = Some(color);
        Self {
            color,
            ..name.into()
        }
    }

    fn share(share: f64, color: Option<Rgba>) -> Self {
        let (text, bar) = (percent(100.0 * share), Some(share));
        Self { text, color, bar }
    }
}

impl Table {
    fn new(topic: Topic, title: &str, note: impl Into<String>, columns: &[&str]) -> Self {
        Self {
            topic,
            title: title.to_owned(),
            note: note.into(),
            columns: columns.iter().map(|&column| column.to_owned()).collect(),
            rows: Vec::new(),
        }
    }

    fn with_rows(mut self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        self.rows.extend(rows);
        self
    }
}

/// Every table that has something to say, the most telling first.
pub fn tables(study: &Study) -> Vec<Table> {
    let summary = &*study.summary;
    let mut tables = vec![results(summary)];
    tables.extend(
        study
            .comparison
            .iter()
            .map(|against| comparison(summary, against)),
    );
    tables.extend([sweep(study), endings(summary), levels(summary)]);
    tables.extend([events(summary), objectives(summary), units(summary)]);
    tables.extend(tallies(summary));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn interval(Estimate { low, high, .. }: Estimate) -> String {
    format!("{low:.1} to {high:.1}%")
}

/// A column for each result, after the column `first`.
fn by_result<'a>(first: &'a str, summary: &'a Summary) -> Vec<&'a str> {
    let names = summary.standings.iter().map(|standing| &*standing.name);
    [first].into_iter().chain(names).collect()
}

/// A row with the share of all games that each of `counts` is.
fn shares(name: &str, counts: &[u64], summary: &Summary) -> Vec<Cell> {
    let counts = counts.iter().zip(&summary.standings);
    let cells =
        counts.map(|(&count, standing)| Cell::share(summary.per_game(count), Some(standing.color)));
    [name.into()].into_iter().chain(cells).collect()
}

fn results(summary: &Summary) -> Table {
    let row = |standing: &Standing| {
        let seed = standing.first_seed.map(|seed| seed.to_string());
        vec![
            Cell::name(&standing.name, standing.color),
            standing.games.to_string().into(),
            percent(standing.share.percent).into(),
            interval(standing.share).into(),
            standing
                .lost_percent
                .map(percent)
                .unwrap_or_default()
                .into(),
            seed.unwrap_or_default().into(),
        ]
    };
    let columns = [
        "Winner",
        "Games",
        "Share",
        "95% interval",
        "Mean losses",
        "First seed",
    ];
    Table::new(Topic::Results, "Results", "", &columns).with_rows(summary.standings.iter().map(row))
}

fn comparison(summary: &Summary, comparison: &Comparison) -> Table {
    let Comparison { base, changed, .. } = comparison;
    let games = summary.seeds.count();
    let verdict = if comparison.is_significant() {
        "The difference is more than noise."
    } else {
        "The difference is within noise."
    };
    let note = match comparison.first_changed {
        None => format!("No difference: all {games} seeds give the same result in both."),
        Some(seed) => format!(
            "{verdict} {changed} of {games} seeds give another result, the first being {seed}."
        ),
    };
    let pairs = summary.standings.iter().zip(&base.standings);
    let rows = pairs.zip(&comparison.shifts).map(|((now, before), shift)| {
        let Estimate { low, high, .. } = shift.points;
        let chance = match shift.p_value {
            ..0.001 => "< 0.001".to_owned(),
            chance => format!("{chance:.3}"),
        };
        vec![
            Cell::name(&now.name, now.color),
            percent(before.share.percent).into(),
            percent(now.share.percent).into(),
            format!("{:+.1} points", shift.points.percent).into(),
            format!("{low:+.1} to {high:+.1}").into(),
            chance.into(),
        ]
    });
    let mut title = format!("Against {}", base.world().title);
    match base.choice() {
        Some(choice) => title += &format!(" ({choice})"),
        None if !summary.options.is_empty() => title += " with no option",
        None => {}
    }
    let columns = ["Winner", "Base", "This", "Shift", "95% interval", "p"];
    Table::new(Topic::Comparison, &title, note, &columns).with_rows(rows)
}

fn sweep(study: &Study) -> Table {
    let keys = Vec::from_iter(study.sweeps.iter().map(|sweep| sweep.path.to_string())).join(", ");
    let mut columns = by_result("Value", &study.summary);
    columns.push("Mean turns");
    let rows = study.settings.iter().map(|setting| {
        let mut row = vec![Vec::from_iter(setting.labels()).join(", ").into()];
        row.extend(setting.summary.standings.iter().map(|standing| {
            let Estimate { low, high, .. } = standing.share;
            let mut cell = Cell::share(standing.share.percent / 100.0, Some(standing.color));
            cell.text += &format!(" ({low:.0} to {high:.0})");
            cell
        }));
        row.push(format!("{:.1}", setting.summary.mean_turns()).into());
        row
    });
    let note = "Each row plays the same seeds. Brackets hold the 95% interval.";
    Table::new(Topic::Sweep, &format!("Sweep of {keys}"), note, &columns).with_rows(rows)
}

fn endings(summary: &Summary) -> Table {
    let lengths = summary.lengths();
    let turns = || lengths.iter().map(|(turn, _)| turn.0);
    let note = match (turns().min().unwrap_or(0), turns().max().unwrap_or(0)) {
        (least, most) if least == most => format!("Every game ends in turn {most}."),
        (least, most) => {
            let mean = summary.mean_turns();
            format!("Games last {mean:.1} turns on average, from {least} to {most}.")
        }
    };
    let endings = summary.endings();
    let rows = endings.iter().map(|(how, n)| shares(how, n, summary));
    let columns = by_result("Ending", summary);
    Table::new(Topic::Length, "How games end", note, &columns).with_rows(rows)
}

fn levels(summary: &Summary) -> Table {
    let mut columns = by_result("Level", summary);
    columns.pop();
    let levels = summary.levels();
    let rows = levels
        .iter()
        .map(|(level, n)| shares(&level.name, n, summary));
    Table::new(Topic::Detail, "Levels of victory", "", &columns).with_rows(rows)
}

fn events(summary: &Summary) -> Table {
    let rows = summary.events().into_iter().map(|one| {
        let turn = one.mean_turn.map(|turn| format!("{turn:.1}"));
        vec![
            one.event.name.as_str().into(),
            Cell::share(summary.per_game(one.games), None),
            turn.unwrap_or_else(|| "never".to_owned()).into(),
            amount(summary.per_game(one.times)).into(),
        ]
    });
    let columns = ["Event", "Games", "Mean first turn", "Times a game"];
    Table::new(Topic::Detail, "Events", "", &columns).with_rows(rows)
}

fn objectives(summary: &Summary) -> Table {
    let mut columns = by_result("Objective", summary);
    columns.pop();
    columns.push("Nobody");
    let objectives = summary.objectives();
    let rows = objectives.map(|(objective, counts)| shares(&objective.name, &counts, summary));
    Table::new(Topic::Detail, "Objectives held at the end", "", &columns).with_rows(rows)
}

fn units(summary: &Summary) -> Table {
    let share = |lost: f64, strength: u32| lost / f64::from(strength.max(1));
    let fates = summary.fates();
    let fates = fates.map(|fate| (share(fate.mean_strength_lost, fate.unit.strength), fate));
    let mut fates: Vec<_> = fates.collect();
    fates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rows = fates.iter().take(MOST_UNITS).map(|(share, fate)| {
        let color = summary.world().sides[fate.unit.side].color.into();
        vec![
            Cell::name(&fate.unit.name, color),
            Cell::share(*share, Some(color)),
            Cell::share(summary.per_game(fate.games_lost), Some(color)),
        ]
    });
    let columns = ["Unit", "Mean losses", "Games destroyed"];
    Table::new(Topic::Detail, "Units hardest hit", "", &columns).with_rows(rows)
}

fn tallies(summary: &Summary) -> impl Iterator<Item = Table> {
    summary.tallies().into_iter().map(|(list, counts)| {
        let rows = counts.iter().map(|count| {
            vec![
                count.entry.into(),
                amount(summary.per_game(count.times)).into(),
                Cell::share(summary.per_game(count.games), None),
            ]
        });
        let columns = ["", "Times a game", "Games with any"];
        Table::new(Topic::Detail, list, "", &columns).with_rows(rows)
    })
}
