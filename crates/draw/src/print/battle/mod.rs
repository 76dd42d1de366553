//! What both players are told: the history, how the battle is won, and what happens in it.

mod history;
mod victory;

use super::cover;
use super::credits::Credits;
use super::flow::Flow;
use super::page::Stationery;
use super::systems::Aids;
use super::wording::Wording;
use crate::Drawing;

pub(super) const TITLE: &str = "The battle";

pub(super) fn pages(
    wording: &Wording<'_>,
    aids: &dyn Aids,
    credits: &Credits,
    paper: &Stationery,
) -> Vec<Drawing> {
    let world = wording.world;
    let pages = Flow::fitted(paper.upright, 1, |flow| {
        flow.title(TITLE);
        cover::write_facts(flow, wording, credits);
        world
            .description
            .split("\n\n")
            .for_each(|paragraph| flow.text(paragraph));
        if !world.notes.trim().is_empty() {
            flow.heading("Designer's notes", 36.0);
            flow.markdown(&world.notes, 9.0);
        }
        victory::write(flow, wording);
        history::events(flow, wording);
        aids.write_conditions(flow);
        history::timetable(flow, wording);
        history::options(flow, wording);
    });
    paper.head_all(pages, TITLE)
}
