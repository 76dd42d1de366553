//! The pages that only one side's player reads: briefing, plans and records.

use sandtable_model::{Clause, SideIx};

use super::flow::Flow;
use super::page::Stationery;
use super::systems::Aids;
use super::table::Table;
use super::wording::Wording;
use crate::text::isolated;
use crate::{Drawing, capitalised};

pub(super) fn title(name: &str) -> String {
    format!("{} only", isolated(name))
}

pub(super) fn pages(
    wording: &Wording<'_>,
    aids: &dyn Aids,
    index: SideIx,
    paper: &Stationery,
) -> Vec<Drawing> {
    let side = &wording.world.sides[index];
    let pages = Flow::fitted(paper.upright, 1, |flow| {
        flow.banner(side);
        flow.note("Keep these pages from the other player.");
        write(flow, wording, aids, index);
    });
    paper.head_all(pages, &title(&side.name))
}

/// Whether a side's pages would have anything below their heading.
pub(super) fn has_any(
    wording: &Wording<'_>,
    aids: &dyn Aids,
    index: SideIx,
    paper: &Stationery,
) -> bool {
    let mut flow = Flow::new(paper.upright, 1);
    write(&mut flow, wording, aids, index);
    !flow.finish().is_empty()
}

fn write(flow: &mut Flow, wording: &Wording<'_>, aids: &dyn Aids, index: SideIx) {
    let world = wording.world;
    let side = &world.sides[index];
    if !side.briefing.trim().is_empty() {
        flow.heading("Briefing", 36.0);
        flow.markdown(&side.briefing, 9.0);
    }
    let plans = world
        .plans
        .iter()
        .filter(|plan| world.formations[plan.formation].side == index);
    let mut plans = Vec::from_iter(plans);
    plans.sort_by_key(|plan| {
        let earliest = plan.when.clauses.iter().map(|clause| match *clause {
            Clause::FromTurn(turn) => (Some(turn), None),
            Clause::FromTime(time) => (None, Some(time)),
            _ => (None, None),
        });
        (world.formations[plan.formation].listed, earliest.max())
    });
    let plans = plans.into_iter().map(|plan| {
        let when = Some(plan.when.describe(world)).filter(|words| !words.is_empty());
        [
            world.formations[plan.formation].title(),
            capitalised(&plan.intent.describe(index, world)),
            when.map_or("From the start".to_owned(), |words| format!("When {words}")),
        ]
    });
    Table::new(["Formation", "Plan", "From when"], plans).draw(flow, "A plan that you may follow");
    aids.write_secrets(flow, wording, index);
}
