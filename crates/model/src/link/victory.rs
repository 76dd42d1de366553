//! Linking objectives and victory conditions.

use super::calendar::require_clock;
use super::linker::open_spot;
use super::{Ids, Link, LinkBoard, Names, SCENARIO, name_or_id};
use crate::key_path::At;
use crate::source::scenario;
use crate::source::{Entries, Source};
use crate::{
    Clause, Condition, Level, List, Objective, ObjectiveIx, Points, Problems, Victory, World,
    Worth, codes,
};

pub(super) fn without_conditions<S: Link>(source: &Source<S>, problems: &mut Problems) -> Victory {
    let victory = &source.scenario.victory;
    let mut levels = Vec::from_iter(victory.levels.iter().map(|(id, level)| Level {
        id: id.clone(),
        name: name_or_id(&level.name, id),
        lead: level.lead.0,
    }));
    levels.sort_by(|a, b| a.lead.total_cmp(&b.lead));
    for pair in levels
        .windows(2)
        .filter(|pair| pair[0].lead == pair[1].lead)
    {
        let (first, second) = (&pair[0].id, &pair[1].id);
        let levels = SCENARIO.key("victory").key("levels");
        let message = format!("the levels `{first}` and `{second}` ask for the same lead");
        let tie = codes::CONFLICTING_KEYS.at(levels.key(second).key("lead"), message);
        problems.report(tie.help("give one of them another lead, or remove it"));
    }
    Victory {
        loss_points: victory.loss_points,
        draw_margin: victory.draw_margin,
        conditions: Vec::new(),
        levels,
    }
}

pub(super) fn objectives<S: Link>(
    source: &Source<S>,
    board: &S::Board,
    world: &World,
    ids: &mut Ids,
    problems: &mut Problems,
) -> List<ObjectiveIx, Objective> {
    let usual_radius = S::Board::radius(&source.scenario.victory.reach);
    let usually_stays_taken = S::Board::stays_taken(&source.scenario.victory.reach);
    let objectives = source.scenario.objectives.iter();
    let objectives = objectives.filter_map(|(id, objective)| {
        let at = SCENARIO.key("objectives").key(id);
        let held_by = objective.held_by.as_ref();
        let held_by = held_by.and_then(|side| ids.sides.find(side, at.key("held_by"), problems));
        let exit_for = objective.exit_for.as_ref();
        let exit_for = exit_for.and_then(|side| ids.sides.find(side, at.key("exit_for"), problems));
        let held = [
            ("held_by", objective.held_by.is_some()),
            ("points_per_turn", objective.points_per_turn.is_some()),
            ("points_per_hour", objective.points_per_hour.is_some()),
        ];
        if let Some((key, _)) = held
            .iter()
            .find(|(_, is_given)| *is_given && exit_for.is_some())
        {
            let unheld = codes::CONFLICTING_KEYS.at(
                at.key(key),
                format!("`{id}` is an exit, which nobody holds"),
            );
            problems.report(
                unheld
                    .on_key()
                    .help(format!("keep either `{key}` or `exit_for`")),
            );
        }
        let written = [
            Some(Points(objective.points)),
            objective.points_per_turn,
            objective.points_per_hour,
        ];
        let usual = worth(written, Worth::default(), at, world, problems);
        let particular = objective.worth_to.iter().filter_map(|(side, own)| {
            let written = [own.points, own.points_per_turn, own.points_per_hour];
            let own = worth(
                written,
                usual,
                at.key("worth_to").key(side.as_ref()),
                world,
                problems,
            );
            Some((ids.sides.find_key(side, at.key("worth_to"), problems)?, own))
        });
        let particular = particular.collect();
        let spot = open_spot(board, world, &objective.at, at.key("at"), problems)?;
        let radius = S::Board::radius(&objective.reach).or(usual_radius);
        Some(Objective {
            id: id.clone(),
            name: name_or_id(&objective.name, id),
            at: spot.into(),
            points: objective.points,
            usual,
            particular,
            exit_for,
            radius: radius.unwrap_or(0.0),
            held_by,
            stays_taken: S::Board::stays_taken(&objective.reach).or(usually_stays_taken)
                == Some(true),
        })
    });
    let objectives: List<ObjectiveIx, Objective> = objectives.collect();
    ids.objectives = Names::of(objectives.iter().map(|objective| &objective.id));
    objectives
}

/// The points that the table at `at` gives, over the `usual` ones.
fn worth(
    [points, per_turn, per_hour]: [Option<Points>; 3],
    usual: Worth,
    at: At<'_>,
    world: &World,
    problems: &mut Problems,
) -> Worth {
    if per_hour.is_some() {
        require_clock(&world.calendar, at.key("points_per_hour"), problems);
    }
    let or = |own: Option<Points>, usual| own.map_or(usual, |points| points.0);
    Worth {
        points: or(points, usual.points),
        per_turn: or(per_turn, usual.per_turn),
        per_hour: or(per_hour, usual.per_hour),
    }
}

pub(super) fn conditions(
    conditions: &Entries<scenario::Condition>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Vec<Condition> {
    let conditions = conditions.iter().filter_map(|(id, condition)| {
        let at = SCENARIO.key("victory").key("conditions").key(id);
        let winner = ids
            .sides
            .find(&condition.winner, at.key("winner"), problems);
        let when = super::conditions::link(&condition.when, at, winner, world, ids, problems);
        let is_deadline = |clause: &Clause| matches!(clause, Clause::ByTurn(_) | Clause::ByTime(_));
        if when.clauses.iter().all(is_deadline) {
            let message = format!("the condition `{id}` asks for nothing");
            let empty = codes::INCOMPLETE_ENTRY.at(at, message).on_key();
            problems.report(empty.help("add `holds`, `formation_lost` or `enemy_losses_percent`"));
        }
        Some(Condition {
            id: id.clone(),
            name: name_or_id(&condition.name, id),
            winner: winner?,
            when,
        })
    });
    conditions.collect()
}
