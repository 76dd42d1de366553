//! A study as one JSON object. Counts are whole numbers, so those of separate runs can be added.

use serde_json::{Map, Value, json};

use super::CAVEAT;
use crate::balance::{Comparison, Estimate, Heat, Measure, Standing, Study, Summary};

/// Everything in a study. The scenario's own figures are at the top level.
pub fn json(study: &Study) -> Value {
    let mut all = figures(&study.summary);
    let heat = |heat: &Heat| {
        let board = &study.summary.world().board;
        let cells = heat.cells(board);
        Value::from_iter(cells.map(|(at, sum)| json!({ "at": board.write(at), "sum": sum })))
    };
    all["heat"] = json!({
        "fighting": heat(study.summary.heat(Measure::Fighting)),
        "losses": heat(study.summary.heat(Measure::Losses)),
    });
    if !study.settings.is_empty() {
        let settings = study.settings.iter().map(|setting| {
            let keys = study.sweeps.iter().map(|sweep| sweep.path.to_string());
            let mut one = figures(&setting.summary);
            one["set"] = keys.zip(setting.values.iter().cloned()).collect();
            one
        });
        all["sweep"] = settings.collect();
    }
    if let Some(comparison) = &study.comparison {
        all["against"] = against(comparison);
    }
    all["note"] = json!(CAVEAT);
    all
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn interval(estimate: Estimate) -> Value {
    json!([rounded(estimate.low), rounded(estimate.high)])
}

fn figures(summary: &Summary) -> Value {
    let standings = || summary.standings.iter();
    let sides = || standings().filter(|standing| standing.side.is_some());
    let by_side =
        |counts: Vec<u64>| Value::from_iter(sides().map(|standing| &standing.id).zip(counts));
    let result = |standing: &Standing| {
        let result = json!({
            "name": standing.name,
            "games": standing.games,
            "percent": rounded(standing.share.percent),
            "interval": interval(standing.share),
            "first_seed": standing.first_seed,
        });
        (standing.id.clone(), result)
    };
    let games = |counts: Vec<u64>| counts.iter().sum::<u64>();
    let lengths = summary.lengths().into_iter();
    let endings = summary.endings().into_iter();
    let objectives = summary.objectives();
    let units = summary.fates().map(|fate| {
        let mean = rounded(fate.mean_strength_lost);
        let figures = json!({ "games_lost": fate.games_lost, "mean_strength_lost": mean });
        (&fate.unit.id, figures)
    });
    let tallies = summary.tallies().into_iter().map(|(list, counts)| {
        let counts = counts.iter();
        let entries = counts.map(|count| {
            (
                count.entry,
                json!({ "times": count.times, "games": count.games }),
            )
        });
        (list, Value::from_iter(entries))
    });
    let levels = summary.levels().into_iter();
    let events = summary.events().into_iter().map(|one| {
        let mean_turn = one.mean_turn.map(rounded);
        let figures = json!({ "games": one.games, "times": one.times, "mean_turn": mean_turn });
        (&one.event.id, figures)
    });
    json!({
        "title": summary.world().title,
        "options": Value::from_iter(summary.options.iter().map(|option| option.id.as_str())),
        "seed": summary.seeds.first(),
        "runs": summary.seeds.count(),
        "wins": by_side(sides().map(|standing| standing.games).collect()),
        "draws": standings().next_back().map(|standing| standing.games),
        "results": Map::from_iter(standings().map(result)),
        "mean_turns": rounded(summary.mean_turns()),
        "turns": Value::from_iter(lengths.map(|(turn, n)| (turn.to_string(), games(n)))),
        "endings": Value::from_iter(endings.map(|(how, n)| (how, games(n)))),
        "levels": Value::from_iter(levels.map(|(level, n)| (&level.id, by_side(n)))),
        "events": Value::from_iter(events),
        "loss_percent": Value::from_iter(sides().map(|side| (&side.id, side.lost_percent.map(rounded)))),
        "objectives": Value::from_iter(objectives.map(|(objective, n)| (&objective.id, by_side(n)))),
        "units": Value::from_iter(units),
        "tallies": Value::from_iter(tallies),
    })
}

fn against(comparison: &Comparison) -> Value {
    let shifts = comparison.base.standings.iter().zip(&comparison.shifts);
    let shifts = shifts.map(|(standing, shift)| {
        let figures = json!({
            "points": rounded(shift.points.percent),
            "interval": interval(shift.points),
            "gained": shift.gained,
            "lost": shift.lost,
            "p_value": shift.p_value,
            "significant": shift.is_significant(),
        });
        (&standing.id, figures)
    });
    let mut all = figures(&comparison.base);
    all["changed"] = json!(comparison.changed);
    all["first_changed"] = json!(comparison.first_changed);
    all["significant"] = json!(comparison.is_significant());
    all["shifts"] = shifts.collect();
    all
}
