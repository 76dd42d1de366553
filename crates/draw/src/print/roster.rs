//! The rosters, with boxes to cross off as each unit takes losses, and the score sheet that adds those up.

use sandtable_model::{Participation, Percent, Point, ResultsTable, SideIx, Tenths, UnitIx, World};

use super::flow::Flow;
use super::page::{FAINT, INK, MARGIN, RULE, Stationery, left};
use super::systems::Aids;
use super::table::Table;
use crate::{Drawing, Face, Paint, Rgba, Text};

const NAME: f64 = 128.0;
const BOX: Point = Point::new(16.0, 17.0);
const LETTERING: f64 = 7.0;
/// The room that is left to write in after a remark.
const PENCIL: f64 = 20.0;
/// A loss is at least 1%.
const MOST_STEPS: u32 = 100;

/// One thing that a unit has and loses, such as its bases or its officers.
#[derive(Clone, Debug)]
pub struct Tally {
    /// What is counted, as one word.
    pub name: &'static str,
    /// How many it has when whole.
    pub full: u32,
    /// How many one box stands for.
    pub step: u32,
    /// What stands in each box, in the order of crossing off. A box may have two lines.
    pub(super) boxes: Vec<String>,
}

/// The name of a tally whose boxes have the unit's values.
const STEPS: &str = "Steps";

impl Tally {
    /// The unit's values with each number of boxes left, from the most, if its losses change them.
    pub fn values(&self) -> impl Iterator<Item = (u32, String)> {
        let boxes = self.boxes.iter().filter(|_| self.name == STEPS);
        (1..=self.full)
            .rev()
            .zip(boxes.map(|lines| lines.replace('\n', " - ")))
    }

    /// One for each box.
    pub(super) fn of_boxes(name: &'static str, boxes: impl IntoIterator<Item = String>) -> Self {
        let boxes = Vec::from_iter(boxes);
        Self {
            name,
            full: boxes.len() as u32,
            step: 1,
            boxes,
        }
    }

    /// As [`of_steps`](Self::of_steps), for a unit that is gone once it has lost a share of its men.
    pub(super) fn until_lost(
        table: &ResultsTable,
        full: u32,
        share: Percent,
        figures: impl Fn(u32) -> String,
    ) -> Self {
        Self::of_steps(table, full, |men| full - men >= share.of(full), figures)
    }

    /// A box for each loss on a results table, until a unit of `full` men `is_gone` with those that
    /// are left. A box has the unit's `figures` with the men that it has before that loss.
    pub(super) fn of_steps(
        table: &ResultsTable,
        full: u32,
        is_gone: impl Fn(u32) -> bool,
        figures: impl Fn(u32) -> String,
    ) -> Self {
        let weakened = (1..MOST_STEPS).map(|losses| table.strength_after(losses, full));
        let standing = weakened.take_while(|&men| men > 0 && !is_gone(men));
        Self::of_boxes(STEPS, std::iter::once(full).chain(standing).map(figures))
    }
}

/// What one loss takes from a unit of `full` strength, for the score sheet.
pub(super) fn share_of_a_box(table: &ResultsTable, full: u32) -> String {
    let share = f64::from(full) * f64::from(table.loss().0) / 100.0;
    format!("{} a box", Tenths(share))
}

pub(super) const TITLE: &str = "Rosters";

pub(super) fn pages(world: &World, aids: &dyn Aids, paper: &Stationery) -> Vec<Drawing> {
    let pages = Flow::fitted(paper.upright, 1, |flow| {
        flow.title(TITLE);
        flow.note(aids.roster_key());
        score_sheet(flow, world);
        world
            .listed_sides()
            .into_iter()
            .for_each(|side| write(flow, world, aids, side));
    });
    paper.head_all(pages, TITLE)
}

fn score_sheet(flow: &mut Flow, world: &World) {
    let rows = world.listed_sides().into_iter().map(|side| {
        let strength = |participation: Participation| {
            let units = world.sides[side]
                .units
                .iter()
                .map(|&unit| &world.units[unit]);
            units
                .filter(|unit| unit.participation == participation)
                .map(|unit| u64::from(unit.strength))
                .sum::<u64>()
        };
        let later = Some(strength(Participation::Possible)).filter(|&men| men > 0);
        let known = [
            world.sides[side].name.clone(),
            strength(Participation::Planned).to_string(),
            later.map(|men| men.to_string()).unwrap_or_default(),
        ];
        Vec::from_iter(
            known
                .into_iter()
                .chain(std::iter::repeat_n(Table::BLANK.to_owned(), 4)),
        )
    });
    let heads = [
        "Side",
        "Full strength",
        "May be added",
        "Strength lost",
        "Points for enemy losses",
        "Objectives and other points",
        "Score",
    ];
    Table::new(heads, rows).draw(flow, "Score sheet");
    let mut note = format!(
        "Each unit's full strength is below its name. A side's points for losses are {} times the enemy's strength lost, \
         over his full strength. Do not round them.",
        world.victory.loss_points
    );
    if world
        .units
        .iter()
        .any(|unit| unit.participation == Participation::Possible)
    {
        note += " A unit that must be bought, or waits for an event or a card, is added when it comes on.";
    }
    flow.note(&note);
}

fn write(flow: &mut Flow, world: &World, aids: &dyn Aids, side: SideIx) {
    let units = world
        .order_of_battle(side)
        .into_iter()
        .map(|unit| (unit, aids.tallies(unit)));
    let units = Vec::from_iter(units.filter(|(_, tallies)| !tallies.is_empty()));
    if units.is_empty() {
        return;
    }
    flow.heading(&world.sides[side].name, 50.0);
    let labels = units
        .iter()
        .flat_map(|(_, tallies)| tallies)
        .flat_map(|tally| &tally.boxes);
    let widths = labels
        .flat_map(|label| label.lines())
        .map(|line| Face::Regular.width(line, LETTERING) + 4.0);
    let size = Point::new(widths.fold(BOX.x, f64::max).min(flow.width() - NAME), BOX.y);
    for (unit, tallies) in &units {
        let end = draw_unit(flow, world, *unit, tallies, size);
        draw_remark(flow, &aids.remark(*unit), end);
    }
}

/// Writes after the boxes that `end` at a point, or below them if there is no room.
fn draw_remark(flow: &mut Flow, remark: &str, end: Point) {
    if remark.is_empty() {
        return;
    }
    let mut text = left(remark, end + Point::new(5.0, 0.0), LETTERING, FAINT);
    if text.at.x + text.width() + PENCIL > MARGIN.x + flow.width() {
        text.at = flow.reserve(BOX.y) + Point::new(NAME, BOX.y / 2.0);
    }
    flow.page().text(text);
}

/// Gives the middle of the right edge of its last box.
fn draw_unit(
    flow: &mut Flow,
    world: &World,
    unit: UnitIx,
    tallies: &[Tally],
    size: Point,
) -> Point {
    // A space parts one tally from the next.
    let boxes = tallies.iter().filter(|tally| !tally.boxes.is_empty());
    let boxes = Vec::from_iter(
        boxes
            .flat_map(|tally| [None].into_iter().chain(tally.boxes.iter().map(Some)))
            .skip(1),
    );
    let (width, unit) = (flow.width(), &world.units[unit]);
    let formation = &world.formations[unit.formation];
    let below = format!("{} · {}", unit.strength, formation.name);
    let mut end = Point::default();
    for (index, row) in boxes
        .chunks((((width - NAME) / size.x) as usize).max(1))
        .enumerate()
    {
        let top = flow.reserve(size.y + 3.0);
        end = top + Point::new(NAME + size.x * row.len() as f64, 1.5 + size.y / 2.0);
        let page = flow.page();
        if index == 0 {
            page.line([top, top + Point::new(width, 0.0)], 0.3, RULE);
            page.rectangle(
                top + Point::new(0.0, 1.5),
                Point::new(3.0, size.y),
                Paint::fill(formation.color.into()),
            );
            for (name, y, size, face, ink) in [
                (&unit.name, 6.4, 8.0, Face::Bold, INK),
                (&below, 14.8, 6.5, Face::Regular, FAINT),
            ] {
                let name = left(name, top + Point::new(6.0, y), size, ink).face(face);
                page.text(
                    name.abbreviated(NAME - 9.0, 0.7)
                        .unwrap_or_else(|| name.within(NAME - 9.0)),
                );
            }
        }
        for (place, label) in row
            .iter()
            .enumerate()
            .filter_map(|(place, label)| Some((place, (*label)?)))
        {
            let corner = top + Point::new(NAME + size.x * place as f64, 1.5);
            page.rectangle(corner, size, Paint::fill(Rgba::WHITE).outlined(0.5, INK));
            let count = label.lines().count() as f64;
            for (line, down) in label.lines().zip([0.5, 1.5]) {
                page.text(Text::new(
                    line,
                    corner + Point::new(size.x / 2.0, size.y * down / count),
                    LETTERING,
                    INK,
                ));
            }
        }
    }
    end
}

/// A strength to two places, since a tenth is too rough to give the column that a preview does.
pub(super) fn figure(strength: f64) -> String {
    ((strength * 100.0).round() / 100.0).to_string()
}
