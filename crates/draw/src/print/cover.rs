//! The cover of a whole set: what it is, what it holds, and what else its players need.

use sandtable_model::{AnyBoard, Tenths, World};

use super::credits::{Credits, list};
use super::flow::Flow;
use super::map::Map;
use super::page::{ACCENT, FAINT, INK, MM, Stationery};
use super::systems::{self, Aids};
use super::table::Table;
use super::tiles::Tiling;
use super::wording::Wording;
use super::{Options, Scale};
use crate::text::isolated;
use crate::{Drawing, Face, Viewport};

pub(super) const TITLE: &str = "Cover";

pub(super) struct Cover<'a> {
    pub(super) wording: &'a Wording<'a>,
    pub(super) aids: &'a dyn Aids,
    pub(super) credits: &'a Credits,
    pub(super) map: &'a Map,
    pub(super) scale: &'a Scale,
    pub(super) options: &'a Options,
    pub(super) paper: &'a Stationery,
    /// The title of each part after it, and how many pages that has.
    pub(super) parts: Vec<(String, usize)>,
}

impl Cover<'_> {
    /// It is one page, unless its title or its contents are very long.
    pub(super) fn pages(&self) -> Vec<Drawing> {
        self.lay_out(self.lay_out(1).len())
    }

    fn lay_out(&self, own_pages: usize) -> Vec<Drawing> {
        let mut flow = Flow::new(self.paper.upright, 1);
        let world = self.wording.world;
        flow.paragraph(&world.title, Face::Display, 34.0, ACCENT);
        let sides = world
            .listed_sides()
            .into_iter()
            .map(|side| isolated(&world.sides[side].name));
        flow.paragraph(
            &Vec::from_iter(sides).join(" against "),
            Face::Display,
            15.0,
            INK,
        );
        write_facts(&mut flow, self.wording, self.credits);
        flow.gap(6.0);
        let board = world.board.size();
        // It is drawn large and then reduced, since a screen's lettering is coarse on paper.
        let scale = (flow.width() / board.x).min(330.0 / board.y) * 2.0;
        flow.figure(self.map.on_white(&Viewport::whole(board, scale, 0.0)), 0.5);

        let rows = self.parts.iter().scan(own_pages, |last, (title, count)| {
            let first = *last + 1;
            *last += count;
            Some([
                title.clone(),
                if *count == 1 {
                    first.to_string()
                } else {
                    format!("{first}-{last}")
                },
            ])
        });
        Table::new(["Part", "Pages"], rows).draw(&mut flow, "Contents");
        flow.heading("Before you play", 36.0);
        let dice = Vec::from_iter(
            systems::dice(self.wording.scenario, self.aids)
                .into_iter()
                .map(|dice| dice.name),
        );
        let tape = if matches!(world.board, AnyBoard::Table(_)) {
            "a tape measure, "
        } else {
            ""
        };
        flow.text(&format!(
            "Print on one side of the paper, at 100%. Give each player the pages with their side's name, unread. \
             Cut out the pieces, and place them as the order of battle says. You also need {tape}pencils and dice: {}.",
            dice.join(", ")
        ));
        flow.text(&self.map_note());
        flow.finish()
    }

    /// What the game is played on.
    fn map_note(&self) -> String {
        let (board, statement) = (&self.wording.world.board, &self.scale.statement);
        let count = Tiling::new(self.map, self.scale, self.paper).count();
        let cm = board.size() * (self.scale.board / MM / 10.0);
        match count {
            _ if !self.options.prints_board(board) => format!(
                "Lay out a table of {} x {} cm from the set-up map. {statement}",
                Tenths(cm.x),
                Tenths(cm.y)
            ),
            _ if count == 1 || self.options.one_page => {
                format!("The map is on one page. {statement}")
            }
            _ => format!("The map takes {count} sheets, to be joined. {statement}"),
        }
    }
}

/// The day, the rules, the length and the makers.
pub(super) fn write_facts(flow: &mut Flow, wording: &Wording<'_>, credits: &Credits) {
    let (world, own) = (wording.world, credits.own());
    let facts = [
        world.date.as_deref().map(isolated),
        Some(format!("{} rules", wording.scenario.system().name())),
        Some(wording.scenario.length()),
        first_side(world),
        Some(list(&own.authors)),
        own.version
            .as_ref()
            .map(|version| format!("Version {version}")),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten().filter(|fact| !fact.is_empty()));
    for line in std::iter::once(facts.join("  ·  ")).chain(credits.bases()) {
        flow.paragraph(&line, Face::Bold, 8.5, FAINT);
    }
}

/// In a game by the clock, no side is first.
fn first_side(world: &World) -> Option<String> {
    let side = world
        .sides
        .get(world.first)
        .filter(|_| !world.calendar.has_bounds())?;
    Some(format!("First side: {}", isolated(&side.name)))
}
