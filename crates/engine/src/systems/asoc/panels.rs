//! What the editor shows of ASoC's own state: the priority track, reserves, pools and offensives.

use sandtable_model::SideIx;
use sandtable_model::systems::asoc::{ArmyIx, NationIx, Supply};

use super::state::{Posture, State};
use super::view::View;
use crate::{Chit, Content, Marker, MarkerKind, Snapshot};

pub(super) fn show(state: &State, view: View<'_>, snapshot: &mut Snapshot) {
    snapshot.add_panel("Situation", None, situation(view));
    for (side, listed) in view
        .world
        .sides
        .iter_enumerated()
        .filter(|_| view.open.tempo.is_some())
    {
        snapshot.add_panel(
            format!("Priority track: {}", listed.name),
            Some(side),
            track(side, state, view),
        );
    }
    snapshot.add_panel("National pools", None, nations(view));
    snapshot.add_panel("Army pools", None, armies(view));
    if !view.setup.offensives.is_empty() {
        snapshot.add_panel("Offensives", None, offensives(view));
    }
    let due = view.setup.reinforcements.iter().filter_map(|terms| {
        let due = view.open.units[terms.unit].due?;
        Some((view.name(terms.unit).to_owned(), format!("turn {due}")))
    });
    let due: Vec<_> = due.collect();
    if !due.is_empty() {
        snapshot.add_panel("Reinforcements due", None, Content::Facts(due));
    }

    for (offensive, plan) in view.setup.offensives.iter_enumerated() {
        let targets = plan
            .targets
            .iter()
            .filter(|_| view.open.offensives[offensive].is_running);
        let to_take = targets.filter(|&&hex| view.cell(hex).owner != Some(plan.side));
        snapshot.markers.extend(to_take.map(|&hex| Marker {
            kind: MarkerKind::Target,
            at: hex.into(),
            label: plan.name.clone(),
            side: Some(plan.side),
            secret_to: None,
        }));
    }
    for (army, listed) in view.setup.armies.iter_enumerated() {
        for (unit, _) in view.units_of(army) {
            let (state, shown) = (&view.open.units[unit], &mut snapshot.units[unit]);
            shown.badge = state.is_acting.then(|| state.left.to_string());
            shown
                .values
                .push(("in_offensive", (state.offensives > 0).into()));
            shown
                .values
                .push(("in_hq_range", view.is_near_hq(unit, army).into()));
            if listed.hq == Some(unit) {
                shown
                    .values
                    .push(("pool", view.open.armies[army].pool.0.into()));
            }
        }
    }
}

fn situation(view: View<'_>) -> Content {
    let (climate, contest) = (&view.rules.climate, &view.open.contest);
    let mut facts = vec![(
        "Month".to_owned(),
        climate.month(view.field.turn).name().to_owned(),
    )];
    facts.extend(
        view.open
            .weather
            .map(|weather| ("Weather".to_owned(), climate.kinds[weather].name.clone())),
    );
    facts.extend(
        view.open
            .tempo
            .map(|tempo| ("Tempo".to_owned(), tempo.to_string())),
    );
    for (side, listed) in view.world.sides.iter_enumerated() {
        let modifiers = view.setup.modifiers_of(side, view.field.turn);
        facts.extend(modifiers.map(|modifier| {
            let (initiative, shift) = (modifier.initiative, modifier.attack_shift.0);
            (
                modifier.name.clone(),
                format!(
                    "{}: initiative {initiative:+}, attacks {shift:+}",
                    listed.name
                ),
            )
        }));
        let (now, next) = (contest.points_of(side), contest.conceded[usize::from(side)]);
        if now + next > 0 {
            facts.push((
                format!("Points: {}", listed.name),
                format!("{now} now, {next} conceded for the next roll"),
            ));
        }
    }
    Content::Facts(facts)
}

fn track(side: SideIx, state: &State, view: View<'_>) -> Content {
    let chit = |army: ArmyIx| Chit {
        label: view.setup.armies[army].name.clone(),
        side,
    };
    let boxes = (1..=view.rules.track.last_box.0).map(|place| {
        let armies = view
            .waiting(side)
            .filter(|&army| state.boxes[army].0 == place);
        (place.to_string(), armies.map(chit).collect())
    });
    let reserve = (
        "Reserve".to_owned(),
        view.in_posture(side, Posture::InReserve)
            .map(chit)
            .collect(),
    );
    Content::Track(boxes.chain([reserve]).collect())
}

fn nations(view: View<'_>) -> Content {
    let with_armies = |nation: NationIx| -> Supply {
        let armies = view.setup.armies.iter().zip(&view.open.armies);
        armies
            .filter(|(army, _)| army.nation == nation)
            .map(|(_, state)| state.pool)
            .sum()
    };
    let rows = view
        .open
        .nations
        .iter_enumerated()
        .map(|(nation, treasury)| {
            let [pool, armies, produced, spent] = [
                treasury.pool,
                with_armies(nation),
                treasury.produced,
                treasury.spent,
            ]
            .map(|points| points.0.to_string());
            [
                view.setup.nations[nation].name.clone(),
                pool,
                armies,
                produced,
                spent,
            ]
        });
    Content::table(["Nation", "Pool", "With armies", "Produced", "Spent"], rows)
}

fn armies(view: View<'_>) -> Content {
    let rows = view
        .setup
        .armies
        .iter()
        .zip(&view.open.armies)
        .map(|(army, state)| {
            let status = match state.posture {
                Posture::Acting => "acting",
                Posture::InReserve => "in reserve",
                _ if state.is_cut_off => "cut off",
                Posture::Waiting => "waiting",
                Posture::Idle => "",
            };
            [
                army.name.clone(),
                state.pool.0.to_string(),
                status.to_owned(),
            ]
        });
    Content::table(["Army", "Pool", "State"], rows)
}

fn offensives(view: View<'_>) -> Content {
    let rows = view
        .setup
        .offensives
        .iter_enumerated()
        .map(|(offensive, plan)| {
            let status = if view.open.offensives[offensive].is_running {
                "running"
            } else {
                "not running"
            };
            let targets = format!("{} of {}", view.targets_held(offensive), plan.targets.len());
            [
                plan.name.clone(),
                status.to_owned(),
                targets,
                view.upkeep(offensive).0.to_string(),
            ]
        });
    Content::table(["Offensive", "State", "Targets", "Upkeep"], rows)
}
