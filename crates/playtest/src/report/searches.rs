//! What the searches found, as tables.

use sandtable_model::{Tenths, World, counted};

use super::{Cell, Link, Table, Topic};
use crate::Estimate;
use crate::balance::label;
use crate::search::{Advice, Effort, Levers, Tuning};

/// The shift in percentage points that a check of one game would be likely to show: 3.7 standard
/// errors of the difference between two even games. It falls with the root of the games.
const SURELY_SEEN: f64 = 260.0;

fn share(Estimate { value, low, high }: Estimate) -> String {
    format!("{value:.1}% of games ({low:.1} to {high:.1})")
}

/// The sentences that say where a search's figures come from.
fn provenance(effort: Effort) -> String {
    let stopped = if effort.was_stopped {
        "It was stopped early, so this is the best so far. "
    } else {
        ""
    };
    format!(
        "{stopped}The figures are from games that the search never saw ({}), with 95% intervals. It played {} in all.",
        effort.fresh_seeds, effort.games
    )
}

pub(super) fn levers(levers: &Levers, world: &World) -> Table {
    let most = levers
        .list
        .iter()
        .map(|lever| lever.shift.high)
        .fold(1.0, f64::max);
    let rows = levers.list.iter().map(|lever| {
        let (side, Estimate { value, low, high }) = (&world.sides[lever.side], lever.shift);
        let change = format!("{} to {}", label(&lever.from), label(&lever.to));
        let scaled = |points: f64| points.max(0.0) / most;
        vec![
            Cell::about(&lever.key, &lever.name),
            Cell {
                link: Some(Link::Change(lever.set.clone())),
                ..change.into()
            },
            side.name.as_str().into(),
            Cell {
                bar: Some(scaled(value)),
                whiskers: Some([low, high].map(scaled)),
                ..Cell::name(&format!("{value:+.1}"), side.color.into())
            },
            format!("{low:+.1} to {high:+.1}").into(),
            format!("{:+.1}", lever.lead.value).into(),
        ]
    });
    let (nudged, checked) = (
        counted(levers.tried, "number"),
        levers.effort.fresh_seeds.count(),
    );
    if !levers.has_checked {
        let note = match levers.effort.was_stopped {
            true => "The search was stopped too early to tell.".to_owned(),
            false => format!("Of {nudged} nudged, none changes how any game ends."),
        };
        return Table::new(Topic::Overview, "Levers", note, &[""]);
    }
    let mut note = match levers.list.len() {
        0 => format!("Of {nudged} nudged, none is shown to move the result. "),
        _ => format!(
            "Of {nudged} nudged, these move the result by more than noise. Wins are in percentage points, and the lead in points of the game. "
        ),
    };
    if levers.list.iter().any(|lever| lever.is_by_lead) {
        note += "Where the interval of wins holds 0, it is the lead that surely moves. ";
    }
    let least = (SURELY_SEEN / f64::from(checked).sqrt()).ceil();
    note += &format!("In so many games, a shift of under {least} points may be missed. ");
    if levers.untried > 0 {
        note += &format!("There were too few games to try {} more. ", levers.untried);
    }
    note += &provenance(levers.effort);
    let columns = ["Number", "Change", "Helps", "Wins", "95% interval", "Lead"];
    Table::new(Topic::Overview, "Levers", note, &columns).with_rows(rows)
}

/// The values of a tuning, under what they achieve.
pub fn tuning_table(tuning: &Tuning) -> Table {
    let (side, target) = (
        &tuning.scenario.world().sides[tuning.side].name,
        Tenths(tuning.target),
    );
    let Estimate { value, low, high } = tuning.before;
    let (wins, before) = (
        share(tuning.share),
        format!("{value:.0}% ({low:.0} to {high:.0})"),
    );
    let is_changed = tuning.changes().next().is_some();
    let title = match (tuning.is_reached(), is_changed) {
        (true, true) => format!("The target of {target}% is reached"),
        (true, false) => format!("The target of {target}% is met already"),
        _ if tuning.effort.was_stopped => format!("The target of {target}% is not reached yet"),
        _ if tuning.is_in_doubt() => {
            format!("The target of {target}% is not surely reached in so few games")
        }
        _ if tuning.is_straddled => {
            format!("The win rate jumps past {target}% between the values tried")
        }
        _ => format!("The target of {target}% is out of reach"),
    };
    let mut note = match (tuning.is_reached(), is_changed) {
        (true, true) => {
            format!("With these values {side} would win {wins}. They now win {before}. ")
        }
        (true, false) => format!("As things are, {side} would win {wins}. "),
        (false, true) => {
            format!("These values come nearest: {side} would win {wins}. They now win {before}. ")
        }
        (false, false) => format!("The present values come nearest: {side} would win {wins}. "),
    };
    if !tuning.is_reached() && tuning.is_straddled {
        note += "Other values gave more and less than the target, so more games or one more number to vary should reach it. ";
    }
    for idle in tuning.values.iter().filter(|tuned| tuned.is_idle) {
        note += &format!("`{}` changes no game. ", idle.key);
    }
    note += &provenance(tuning.effort);
    let rows = tuning.values.iter().map(|tuned| {
        let to = match tuned.from.as_ref() == Some(&tuned.to) {
            true => "the same".to_owned(),
            false => label(&tuned.to),
        };
        vec![
            Cell::about(&tuned.key, &tuned.name),
            format!("{} to {}", label(&tuned.range[0]), label(&tuned.range[1])).into(),
            tuned
                .from
                .as_ref()
                .map_or("not set".to_owned(), label)
                .into(),
            to.into(),
        ]
    });
    Table::new(
        Topic::Overview,
        &title,
        note,
        &["Number", "Range", "Now", "Tuned"],
    )
    .with_rows(rows)
}

/// The plans that were found in words, under what they achieve.
pub fn advice_table(advice: &Advice) -> Table {
    let (side, wins) = (
        &advice.scenario.world().sides[advice.side].name,
        share(advice.share),
    );
    let tried = counted(advice.tried, "set");
    let (title, mut note) = match advice.plans.len() {
        0 if advice.effort.was_stopped => (
            format!("No better plans had been found for {side} yet"),
            format!("The present ones win {wins}. "),
        ),
        0 => (
            format!("No better plans were found for {side}"),
            format!(
                "Of {tried} of plans tried, none is surely better than the present ones, which win {wins}. "
            ),
        ),
        _ => (
            format!(
                "{side} would win {:.0}%, not {:.0}%, with these plans",
                advice.share.value, advice.before.value
            ),
            format!(
                "They are the best of {tried} tried, and win {wins} against the other side as it is. "
            ),
        ),
    };
    let replaced = Vec::from_iter(
        advice
            .replaced
            .iter()
            .filter_map(|key| Some(format!("`{}`", key.name()?))),
    );
    if !replaced.is_empty() {
        note += &format!("They take the place of {}. ", replaced.join(", "));
    }
    note += &provenance(advice.effort);
    let rows = advice
        .sentences
        .iter()
        .map(|(key, sentence)| vec![Cell::about(key, sentence)]);
    Table::new(Topic::Sentences, &title, note, &[""]).with_rows(rows)
}
