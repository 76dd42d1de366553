//! How a scenario is won, in words.

use sandtable_model::{AnyBoard, Condition, World};

use crate::print::flow::Flow;
use crate::print::page::INK;
use crate::print::table::Table;
use crate::print::wording::Wording;
use crate::{Face, capitalised};

pub(super) fn write(flow: &mut Flow, wording: &Wording<'_>) {
    let world = wording.world;
    let victory = &world.victory;
    let draw = match victory.draw_margin {
        0.0 => "Equal scores are a draw.".to_owned(),
        margin => format!("A lead of {margin} or less is a draw."),
    };
    let scoring = format!(
        "At the end, each side scores the objectives that it holds, and up to {} for the enemy's \
         losses, in proportion to the strength lost. The higher score wins. {draw}",
        victory.loss_points
    );
    flow.heading("Victory", 36.0);
    flow.paragraph(&scoring, Face::Regular, 9.0, INK);
    for condition in &victory.conditions {
        flow.paragraph(&sudden(condition, world), Face::Regular, 9.0, INK);
    }
    let rows = world.objectives.iter().map(|objective| {
        let reach = match &world.board {
            AnyBoard::Table(table) => format!("{} {}", objective.radius, table.unit.name()),
            _ => String::new(),
        };
        let holder = objective
            .held_by
            .map_or("nobody", |side| &world.sides[side].name);
        let (name, place) = (objective.name.clone(), wording.position(objective.at));
        [
            name,
            place,
            objective.points.to_string(),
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

fn sudden(condition: &Condition, world: &World) -> String {
    let held: Vec<_> = condition
        .holds
        .iter()
        .map(|&objective| world.objectives[objective].name.as_str())
        .collect();
    let clauses = [
        (!held.is_empty()).then(|| format!("it holds {}", held.join(", "))),
        condition
            .formation_lost
            .map(|lost| format!("{} is destroyed", world.formations[lost].name)),
        condition
            .enemy_losses
            .map(|share| format!("the enemy has lost {}% of its strength", share.0)),
    ];
    let clauses: Vec<_> = clauses.into_iter().flatten().collect();
    let by = condition
        .by_turn
        .map(|turn| format!(", by turn {turn}"))
        .unwrap_or_default();
    let winner = &world.sides[condition.winner].name;
    format!(
        "{}: a win at once for {winner} if {}{by}.",
        capitalised(&condition.name),
        clauses.join(" and ")
    )
}
