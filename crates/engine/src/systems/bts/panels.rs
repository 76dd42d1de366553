//! What the editor shows of BTS: the round bar, planned attacks, results and time stamps.

use sandtable_model::Hex;

use super::Now;
use super::attack::{self, Timing};
use super::event::Fought;
use super::narration::place;
use crate::wording::names;
use crate::{Content, Marker, MarkerKind, Snapshot};

pub(super) fn show(now: Now<'_>, snapshot: &mut Snapshot) {
    let (state, rounds) = (now.state, now.scenario.rules.time.rounds);
    for (unit, _) in now.field.on_map() {
        let (shown, stamp) = (&mut snapshot.units[unit], now.stamp(unit));
        shown.badge = (state.side == Some(now.side_of(unit))).then(|| stamp.to_string());
        shown.values = vec![
            ("stamp", stamp.0.into()),
            ("spent", now.spent(unit).0.into()),
        ];
    }

    let marker = |kind, hex: Hex, label| Marker {
        kind,
        at: hex.into(),
        label,
        side: state.side,
        secret_to: state.side.filter(|_| kind == MarkerKind::Target),
    };
    for (&hex, stamp) in &state.hex_stamps {
        snapshot
            .markers
            .push(marker(MarkerKind::Stamp, hex, stamp.to_string()));
    }
    let mut planned = Vec::new();
    for (&target, force) in &state.plans {
        let odds = attack::odds(target, force, now);
        let timing = Timing::of(target, force, now);
        snapshot
            .markers
            .push(marker(MarkerKind::Target, target, odds.to_string()));
        planned.push([
            place(target, now.scenario),
            names(now.world, force.iter().map(|&(unit, _)| unit)),
            odds.to_string(),
            timing.first_round().to_string(),
            timing.delay().to_string(),
        ]);
    }

    if let Some(side) = state.side {
        let round = state.clock.next_round().min(rounds);
        let title = format!("{}: round {round} of {rounds}", now.world.sides[side].name);
        snapshot.add_panel(title, None, Content::Bar(state.clock.0, rounds));
    }
    if !planned.is_empty() {
        let table = Content::table(["Hex", "Units", "Odds", "Starts", "Delay"], planned);
        snapshot.add_panel("Planned attacks", state.side, table);
    }
    let result = |fought: &Fought| {
        [
            place(fought.target, now.scenario),
            fought.verdict.text().to_owned(),
            fought.timing.delay().to_string(),
            fought.length().to_string(),
        ]
    };
    if !state.results.is_empty() {
        let heads = ["Hex", "Result", "Delay", "Rounds used"];
        let table = Content::table(heads, state.results.iter().map(result));
        snapshot.add_panel("Combat results", None, table);
    }
}
