//! How fire and losses read, with their rates.

use sandtable_model::systems::vlb::{Time, Vlb, Yards};
use sandtable_model::{Linked, Tenths, UnitIx, World};

use crate::systems::vlb::event::Collapse;
use crate::systems::vlb::fire::Fire;
use crate::systems::vlb::state::Losses;
use crate::systems::vlb::watch::Band;
use crate::wording::{count, list};

fn men(number: u32) -> String {
    count(number, "man", "men")
}

/// A rate of casualties, which may be well under one a minute.
fn rate(men_a_minute: f64) -> String {
    format!("{} a minute", (men_a_minute * 100.0).round() / 100.0)
}

pub(super) fn fired(unit: UnitIx, fire: &Fire, distance: f64, scenario: &Linked<Vlb>) -> String {
    let (units, stats, forms) = (
        &scenario.world.units,
        &scenario.stats[unit],
        &scenario.rules.forms,
    );
    let close = if fire.band == Band::Close {
        stats.close_fire
    } else {
        1.0
    };
    let factors = [
        (close, "at close range".to_owned()),
        (
            forms[fire.form].fire_percent.fraction(),
            format!("from {}", fire.form.name()),
        ),
        (
            forms[fire.target_form].target_percent.fraction(),
            format!("on a {}", fire.target_form.name()),
        ),
        (
            f64::from(100 - fire.cover.0) / 100.0,
            "for cover".to_owned(),
        ),
    ];
    let factors = factors.iter().filter(|(factor, _)| *factor != 1.0);
    let factors: String = factors
        .map(|(by, reason)| format!(" × {by} {reason}"))
        .collect();
    format!(
        "{} fire on {} at {}: {} × {} per hundred{factors} = {}",
        units[unit].name,
        units[fire.target].name,
        Yards(distance),
        men(fire.men),
        stats.fire,
        rate(fire.rate),
    )
}

/// The fire since it was last totalled, if it has hit anyone.
fn fire_so_far(losses: &Losses, now: Time) -> Option<String> {
    let lost = losses.men_lost(now) - losses.men_lost(losses.since);
    (lost > 0).then(|| {
        format!(
            "{} in {} at {}",
            men(lost),
            now - losses.since,
            rate(losses.rate)
        )
    })
}

pub(super) fn totalled([before, after]: &[Losses; 2], in_melee: u32, now: Time) -> String {
    let in_melee = (in_melee > 0).then(|| format!("{} in the melee", men(in_melee)));
    let lost = list([fire_so_far(before, now), in_melee].into_iter().flatten());
    let to_go = after.limit.saturating_sub(after.men_lost(now));
    let outlook = match after.rate > 0.0 && to_go > 0 {
        true => {
            let minutes = Tenths((after.breaks_at() - now).minutes());
            format!(
                "are losing {}: {to_go} more will break them, in {minutes} minutes",
                rate(after.rate)
            )
        }
        false => format!("have {} left", men(after.men_left(now))),
    };
    match lost.is_empty() {
        true => outlook,
        false => format!("have lost {lost}, and {outlook}"),
    }
}

pub(super) fn broke(
    unit: UnitIx,
    why: Collapse,
    losses: &Losses,
    now: Time,
    world: &World,
) -> String {
    let name = |unit: UnitIx| &world.units[unit].name;
    let why = match why {
        Collapse::Losses => format!("at their breaking point of {}", men(losses.limit)),
        Collapse::Test(enemy) => format!("on failing a morale test against {}", name(enemy)),
        Collapse::Melee(enemy) => format!("in the melee with {}", name(enemy)),
    };
    let last = fire_so_far(losses, now).map(|fire| format!(", after losing {fire}"));
    format!(
        "{} break and flee the field {why}{}",
        name(unit),
        last.unwrap_or_default()
    )
}
