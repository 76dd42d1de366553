//! What the editor shows of BTS: the round bar, planned attacks, results and time stamps.

use sandtable_model::Hex;

use super::Now;
use super::attack::{self, Timing};
use super::event::Fought;
use super::narration::place;
use crate::wording::names;
use crate::{Content, Marker, MarkerKind, Panel, Snapshot};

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
        let (odds, timing) = (
            attack::odds(target, force, now),
            Timing::of(target, force, now),
        );
        snapshot
            .markers
            .push(marker(MarkerKind::Target, target, odds.to_string()));
        planned.push(vec![
            place(target, now.scenario),
            names(now.world, force.iter().map(|&(unit, _)| unit)),
            odds.to_string(),
            timing.first_round().to_string(),
            timing.delay().to_string(),
        ]);
    }

    let bar = state.side.map(|side| {
        let (side, round) = (
            &now.world.sides[side].name,
            state.clock.next_round().min(rounds),
        );
        let title = format!("{side}: round {round} of {rounds}");
        (title, Content::Bar(state.clock.0, rounds))
    });
    let result = |fought: &Fought| {
        vec![
            place(fought.target, now.scenario),
            fought.verdict.text().to_owned(),
            fought.timing.delay().to_string(),
            fought.length().to_string(),
        ]
    };
    let results = state.results.iter().map(result).collect();
    let planned = table(
        "Planned attacks",
        &["Hex", "Units", "Odds", "Starts", "Delay"],
        planned,
    );
    let results = table(
        "Combat results",
        &["Hex", "Result", "Delay", "Rounds used"],
        results,
    );
    let panels = [(bar, None), (planned, state.side), (results, None)];
    for (panel, secret_to) in panels {
        snapshot.panels.extend(panel.map(|(title, content)| Panel {
            title,
            secret_to,
            content,
        }));
    }
}

fn table(title: &str, heads: &[&str], rows: Vec<Vec<String>>) -> Option<(String, Content)> {
    let heads = heads.iter().map(|&head| head.to_owned()).collect();
    (!rows.is_empty()).then(|| (title.to_owned(), Content::Table(heads, rows)))
}
