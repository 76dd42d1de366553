//! How a scenario is won, in words.

use sandtable_model::{AnyBoard, Condition, Objective, World, Worth};

use crate::capitalised;
use crate::print::flow::Flow;
use crate::print::table::Table;
use crate::print::wording::Wording;

pub(super) fn write(flow: &mut Flow, wording: &Wording<'_>) {
    let world = wording.world;
    let victory = &world.victory;
    let draw = match victory.draw_margin {
        0.0 => "Equal scores are a draw.".to_owned(),
        margin => format!("A lead of {margin} or less is a draw."),
    };
    let exits = match wording.has("exits") {
        true => " It adds the points for each of its units that has left by an exit.",
        false => "",
    };
    let scoring = format!(
        "At the end, each side scores the objectives that it holds, and up to {} for the enemy's \
         losses, in proportion to the strength lost.{exits} The higher score wins. {draw}",
        victory.loss_points
    );
    flow.heading("Victory", 36.0);
    flow.text(&scoring);
    let levels = victory.levels.iter().map(|level| {
        let name = capitalised(&level.name);
        match level.lead > victory.draw_margin {
            true => format!("{name}: a lead of {} or more.", level.lead),
            false => format!("{name}: any win."),
        }
    });
    let prizes = world.units.iter().filter(|unit| unit.worth > 0.0);
    let prizes = Vec::from_iter(prizes.map(|unit| format!("{} ({})", unit.name, unit.worth)));
    let prizes = (!prizes.is_empty())
        .then(|| format!("Destroying these scores besides: {}.", prizes.join(", ")));
    for sentences in [Vec::from_iter(levels), Vec::from_iter(prizes)] {
        if !sentences.is_empty() {
            flow.text(&sentences.join(" "));
        }
    }
    for condition in &victory.conditions {
        flow.text(&sudden(condition, world));
    }
    let rows = world.objectives.iter().map(|objective| {
        let reach = match &world.board {
            AnyBoard::Table(table) => {
                let kept = if objective.stays_taken {
                    "; stays taken"
                } else {
                    ""
                };
                format!("{} {}{kept}", objective.radius, table.unit.name())
            }
            _ => String::new(),
        };
        let holder = objective
            .held_by
            .map_or("nobody", |side| &world.sides[side].name);
        let (name, place) = (objective.name.clone(), wording.position(objective.at));
        [
            name,
            place,
            points(objective, world),
            reach,
            holder.to_owned(),
        ]
    });
    let heads = [
        "Objective",
        "Place",
        "Points",
        "Held within",
        "Held at the start by",
    ];
    Table::new(heads, rows).draw(flow, "Objectives");
}

/// What an objective earns: one figure, or each side's where they differ.
fn points(objective: &Objective, world: &World) -> String {
    let words = |worth: Worth| {
        let rates = [(worth.per_turn, "a turn"), (worth.per_hour, "an hour")];
        let rates = rates.into_iter().filter(|&(rate, _)| rate > 0.0);
        let rates = rates.map(|(rate, period)| format!(" and {rate} {period}"));
        worth.points.to_string() + &String::from_iter(rates)
    };
    let each = Vec::from_iter(
        world
            .sides
            .iter_enumerated()
            .map(|(side, listed)| (&listed.name, words(objective.worth_to(side)))),
    );
    match objective.exit_for {
        Some(side) => format!(
            "{} for each unit of {} that leaves here",
            objective.worth_to(side).points,
            world.sides[side].name
        ),
        None if each.iter().all(|(_, worth)| *worth == each[0].1) => each
            .first()
            .map(|(_, worth)| worth.clone())
            .unwrap_or_default(),
        None => {
            Vec::from_iter(each.iter().map(|(side, worth)| format!("{side}: {worth}"))).join("; ")
        }
    }
}

fn sudden(condition: &Condition, world: &World) -> String {
    let (name, winner) = (
        capitalised(&condition.name),
        &world.sides[condition.winner].name,
    );
    format!(
        "{name}: a win at once for {winner} if {}.",
        condition.when.describe(world)
    )
}
