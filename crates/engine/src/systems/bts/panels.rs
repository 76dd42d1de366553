//! What the editor shows of BTS: the round bar, planned attacks, results and time stamps.

use super::Now;
use super::attack::{self, Timing};
use super::event::Fought;
use super::narration::place;
use crate::snapshot::row;
use crate::wording::names;
use crate::{Content, Marker, MarkerKind, Snapshot};

pub(super) fn show(now: Now<'_>, snapshot: &mut Snapshot) {
    let (state, rounds) = (now.state, now.rules().time.rounds);
    for (unit, _) in now.field.on_map() {
        let (shown, stamp) = (&mut snapshot.units[unit], now.stamp(unit));
        let level = state.standings[unit].entrenchment;
        let marks = [
            (state.side == Some(now.side_of(unit))).then(|| stamp.to_string()),
            (level > 0).then(|| format!("E{level}")),
            (!now.is_supplied(unit)).then(|| "!".to_owned()),
        ];
        shown.badge = marks
            .into_iter()
            .flatten()
            .reduce(|all, mark| all + " " + &mark);
        shown.values = vec![
            ("stamp", stamp.0.into()),
            ("spent", now.spent(unit).0.into()),
            ("supplied", now.is_supplied(unit).into()),
            ("entrenchment", level.into()),
        ];
    }

    let mut planned = Vec::new();
    if let Some(side) = state.side {
        let stamps = state.hex_stamps.iter();
        let stamps = stamps.map(|(&hex, stamp)| Marker::new(MarkerKind::Stamp, hex, stamp, side));
        snapshot.markers.extend(stamps);
        for (&target, force) in &state.plans {
            let odds = attack::odds(target, force, now);
            let marker = Marker::new(MarkerKind::Target, target, odds, side);
            snapshot.markers.push(marker.secret());
            let (hex, timing) = (place(target, now.scenario), Timing::of(target, force, now));
            let units = names(now.world, force.iter().map(|&(unit, _)| unit));
            let (start, delay) = (timing.first_round(), timing.delay());
            planned.push(row([&hex, &units, &odds, &start, &delay]));
        }
        let round = state.clock.next_round().min(rounds);
        let title = format!("{}: round {round} of {rounds}", now.world.sides[side].name);
        snapshot.add_panel(title, None, Content::Bar(state.clock.0, rounds));
        let points = now.rules().air_points[side].0;
        if points > 0 {
            let title = format!(
                "Air support: {} of {points} points left",
                now.air_left(side).0
            );
            snapshot.add_panel(title, Some(side), Content::Bar(state.air_used.0, points));
        }
    }
    if !planned.is_empty() {
        let table = Content::table(["Hex", "Units", "Odds", "Starts", "Delay"], planned);
        snapshot.add_panel("Planned attacks", state.side, table);
    }
    let result = |fought: &Fought| {
        let (hex, verdict) = (place(fought.target, now.scenario), fought.verdict.word());
        row([&hex, &verdict, &fought.timing.delay(), &fought.length()])
    };
    if !state.results.is_empty() {
        let heads = ["Hex", "Result", "Delay", "Rounds used"];
        let table = Content::table(heads, state.results.iter().map(result));
        snapshot.add_panel("Combat results", None, table);
    }
}
