//! What the editor shows of VLB: the clock, the couriers and the engagements as lanes.

use sandtable_model::systems::vlb::{Seconds, Time};
use sandtable_model::{SideIx, UnitIx};
use serde_json::json;

use super::Now;
use super::dispatch::{Carriage, Dispatch};
use super::engagement::Engagement;
use super::narration::gist;
use super::state::{Gait, Troops};
use crate::snapshot::row;
use crate::wording::names;
use crate::{Content, Lane, Marker, MarkerKind, Presence, Snapshot};
use sandtable_model::systems::vlb::Form;

/// The most labelled times between the ends of the axis.
const MOST_TICKS: u32 = 6;
const QUARTER_HOUR: u32 = 900;

pub(super) fn show(now: Now<'_>, snapshot: &mut Snapshot) {
    let clock = now.state.clock;
    for (unit, shown) in snapshot.units.iter_mut_enumerated() {
        let troops = &now.state.troops[unit];
        if shown.at.is_some() {
            shown.at = Some(troops.at(clock).into());
            shown.facing = troops.facing_at(clock);
            shown.strength = troops.losses.men_left(clock);
            shown.badge = match troops.form {
                Form::Line => None,
                Form::Column => Some("Col".to_owned()),
                Form::Square => Some("Sq".to_owned()),
            };
        }
        shown.values = vec![
            ("form", json!(troops.form)),
            ("doing", json!(shown.at.map(|_| doing(troops)))),
            ("casualties", json!(casualties(unit, now))),
            ("seen", json!(shown.at.is_some() && troops.is_seen)),
        ];
    }
    let timetable = &now.rules().timetable;
    let facts = [
        ("Time", clock),
        ("Bound began", now.state.bound_began),
        ("Battle ends", timetable.end),
    ];
    let facts = facts.map(|(name, time)| (name.to_owned(), time.to_string()));
    snapshot.add_panel("Clock", None, Content::Facts(facts.into()));
    snapshot.add_panel("Engagements", None, lanes(now));
    for (side, listed) in now.world.sides.iter_enumerated() {
        if let Some(orders) = orders_on_the_way(side, now) {
            let title = format!("Orders on the way: {}", listed.name);
            snapshot.add_panel(title, Some(side), orders);
        }
    }
    let dispatches = now.state.dispatches.values();
    let couriers = dispatches.filter_map(|dispatch| courier(dispatch, now));
    snapshot.markers.extend(generals(now).chain(couriers));
}

fn casualties(unit: UnitIx, now: Now<'_>) -> u32 {
    let (shown, losses) = (&now.field.units[unit], &now.state.troops[unit].losses);
    match shown.presence {
        // Its rate was never stopped, but its strength was.
        Presence::Withdrawn => now.world.units[unit].strength - shown.strength,
        _ => losses.men_lost(now.state.clock),
    }
}

fn doing(troops: &Troops) -> &'static str {
    match troops.gait() {
        Some(Gait::March) => "marching",
        Some(Gait::Charge(_)) => "charging",
        Some(Gait::FallBack(_)) => "falling-back",
        None if troops.forming.is_some() => "forming",
        None if troops.fire.is_some() => "firing",
        None => "standing",
    }
}

fn lanes(now: Now<'_>) -> Content {
    let timetable = &now.rules().timetable;
    let (start, end) = (timetable.start, timetable.end);
    let minutes = |time: Time| Seconds(time.0).minutes();
    let step = (end - start).0.div_ceil(MOST_TICKS * QUARTER_HOUR) * QUARTER_HOUR;
    let between = (start.0..end.0).step_by(step.max(1) as usize).map(Time);
    let lane = |(index, engagement): (usize, &Engagement)| Lane {
        label: format!("{}. {}", index + 1, names(now.world, engagement.pair)),
        from: minutes(engagement.start),
        to: engagement.end.map(minutes),
    };
    Content::Lanes {
        ticks: between
            .chain([end])
            .map(|time| (minutes(time), time.to_string()))
            .collect(),
        now: minutes(now.state.clock),
        lanes: now.state.engagements.iter().enumerate().map(lane).collect(),
    }
}

fn orders_on_the_way(side: SideIx, now: Now<'_>) -> Option<Content> {
    let dispatches = now.state.dispatches.values();
    let own = dispatches.filter(|dispatch| dispatch.order.to.side(now.world) == side);
    let rows = own.map(|dispatch| {
        let to = dispatch.order.to.name(now.world);
        let gist = gist(&dispatch.order, now.world);
        row([&to, &gist, &dispatch.given, &dispatch.due])
    });
    let rows: Vec<_> = rows.collect();
    let heads = ["For", "Order", "Given", "Takes effect"];
    (!rows.is_empty()).then(|| Content::table(heads, rows))
}

fn generals(now: Now<'_>) -> impl Iterator<Item = Marker> {
    let all = now.rules().all_headquarters(now.world).into_iter();
    all.map(move |post| {
        let side = now.world.formations[post.formation].side;
        Marker::new(MarkerKind::General, post.at, &post.name, side).secret()
    })
}

fn courier(dispatch: &Dispatch, now: Now<'_>) -> Option<Marker> {
    let Carriage::Courier { from, to, ride } = dispatch.carriage else {
        return None;
    };
    let written = dispatch.given + now.rules().command.writing.into();
    let ridden = (now.state.clock - written).min(ride);
    let share = f64::from(ridden.0) / f64::from(ride.0.max(1));
    let (at, side) = (
        from + (to - from) * share,
        dispatch.order.to.side(now.world),
    );
    let label = format!("for {}", dispatch.order.to.name(now.world));
    Some(Marker::new(MarkerKind::Courier, at, label, side).secret())
}
