//! The order of battle as a tree, with each unit's counter and where it starts.

use sandtable_model::paths::{FORCES, RULES};
use sandtable_model::{FormationIx, Point, Unit, UnitIx};
use serde_json::Value;

use super::flow::Flow;
use super::page::{FAINT, INK, RULE, Stationery};
use super::timetable::{self, Moment};
use super::wording::Wording;
use crate::paragraph::Paragraph;
use crate::text::isolated;
use crate::{Align, Counter, Detail, Drawing, Face, Paint, Path, Rgba, capitalised};

pub(super) const TITLE: &str = "Order of battle";

const COUNTER: f64 = 25.0;
const ROW_GAP: f64 = 3.0;

pub(super) fn pages(wording: &Wording<'_>, paper: &Stationery) -> Vec<Drawing> {
    let world = wording.world;
    let pages = Flow::fitted(paper.upright, 2, |flow| {
        let open = Vec::new();
        let mut chart = Chart {
            wording,
            flow,
            open,
        };
        let sides = world
            .listed_sides()
            .into_iter()
            .map(|side| (side, &world.sides[side]));
        for (index, side) in sides.filter(|(_, side)| !side.units.is_empty()) {
            chart.flow.next_column();
            chart.flow.banner(side);
            for root in world.listed_formations(index, None) {
                chart.formation(root);
            }
        }
    });
    paper.head_all(pages, TITLE)
}

struct Chart<'a> {
    wording: &'a Wording<'a>,
    flow: &'a mut Flow,
    /// For each level above the next row, whether more of its members are still to come.
    open: Vec<bool>,
}

impl Chart<'_> {
    /// How far in a level starts. Deep levels are closer, so that 32 of them leave room for names.
    fn indent(level: usize) -> f64 {
        level.min(5) as f64 * 11.0 + level.saturating_sub(5) as f64 * 3.0
    }

    /// The width that the next row has beside the tree's lines.
    fn width_left(&self) -> f64 {
        self.flow.width() - Self::indent(self.open.len())
    }

    /// Takes a row, joins it to the tree, and gives the top left of its content.
    fn row(&mut self, height: f64) -> Point {
        let top = self.flow.reserve(height + ROW_GAP);
        let (level, middle) = (self.open.len(), ROW_GAP + height / 2.0);
        let mut lines = Path::new(Paint::stroke(0.7, RULE.mix(INK, 0.25)));
        for (above, &is_open) in self.open.iter().enumerate() {
            let at = |y| top + Point::new(Self::indent(above) + 3.0, y);
            if is_open {
                lines.line([at(0.0), at(height + ROW_GAP)]);
            }
            if above + 1 == level {
                lines.line([
                    at(0.0),
                    at(middle),
                    top + Point::new(Self::indent(level), middle),
                ]);
            }
        }
        self.flow.page().path(lines);
        top + Point::new(Self::indent(level), ROW_GAP)
    }

    /// A row's name and its line of details, each broken to fit beside `taken` points.
    fn lines(&self, name: &str, details: Vec<String>, taken: f64) -> [Paragraph; 2] {
        let room = Point::new(self.width_left() - taken, 120.0);
        let details: Vec<_> = details
            .into_iter()
            .filter(|detail| !detail.is_empty())
            .collect();
        [
            Paragraph::new(name, Face::Bold, 8.5, room.x).cut(room),
            Paragraph::new(&details.join(" · "), Face::Regular, 7.0, room.x).cut(room),
        ]
    }

    fn write(&mut self, [name, details]: &[Paragraph; 2], middle: Point) {
        let top = middle - Point::new(0.0, (name.height() + details.height()) / 2.0);
        name.draw(self.flow.page(), top, Align::Left, INK);
        let below = top + Point::new(0.0, name.height());
        details.draw(self.flow.page(), below, Align::Left, FAINT.mix(INK, 0.3));
    }

    fn formation(&mut self, index: FormationIx) {
        let formation = &self.wording.world.formations[index];
        let (field, commander) = self.wording.commander(formation);
        let details = vec![
            formation.commander.clone().unwrap_or_default(),
            // His place is with the set-up, and his orders are his side's secret.
            self.wording
                .phrase(field, &only(commander, |key| commander[key].is_number())),
        ];
        let lines = self.lines(&formation.name, details, 12.0);
        let height = lines[0].height() + lines[1].height() + 5.0;
        self.flow.need(height + COUNTER + 8.0);
        let (top, color) = (self.row(height), Rgba::from(formation.color));
        let size = Point::new(self.width_left(), height);
        let page = self.flow.page();
        page.rectangle(top, size, Paint::fill(color.mix(Rgba::WHITE, 0.84)));
        page.rectangle(top, Point::new(3.5, height), Paint::fill(color));
        self.write(&lines, top + Point::new(8.0, height / 2.0));

        let world = self.wording.world;
        let (units, children) = (
            world.listed_units(index),
            world.listed_formations(formation.side, Some(index)),
        );
        let members = units.len() + children.len();
        for member in 0..members {
            self.open.push(member + 1 < members);
            match units.get(member) {
                Some(&unit) => self.unit(unit),
                None => self.formation(children[member - units.len()]),
            }
            self.open.pop();
        }
    }

    fn unit(&mut self, index: UnitIx) {
        let (wording, world) = (self.wording, self.wording.world);
        let unit = &world.units[index];
        let (field, keys) = wording.at(&FORCES.units.key(&unit.id));
        let defaults = &wording.merged[RULES.type_defaults];
        let own_values = wording.phrase(field, &only(keys, |key| defaults.get(key).is_some()));
        let details = vec![
            capitalised(&world.types[unit.unit_type].name),
            own_values,
            start(unit, wording),
        ];
        let lines = self.lines(&unit.name, details, COUNTER + 5.0);
        let height = (lines[0].height() + lines[1].height()).max(COUNTER);
        if self.flow.need(height + ROW_GAP) {
            let name = &world.formations[unit.formation].name;
            self.flow.note(&format!("{}, continued", isolated(name)));
        }
        let middle = self.row(height) + Point::new(COUNTER / 2.0, height / 2.0);
        Counter::of(world, index).draw(self.flow.page(), middle, COUNTER, Detail::Print);
        self.write(&lines, middle + Point::new(COUNTER / 2.0 + 5.0, 0.0));
    }
}

/// Where a unit starts, or when and where it comes on.
pub(super) fn start(unit: &Unit, wording: &Wording<'_>) -> String {
    match (unit.at, unit.arrives) {
        (Some(at), _) if unit.base.is_some() => {
            format!("at {}, facing {}°", wording.place(at), unit.facing.0)
        }
        (Some(at), _) => format!("at {}", wording.place(at)),
        (None, Some(arrival)) => format!(
            "{}: {}",
            Moment::of_arrival(arrival).name(wording.world),
            timetable::entrance(arrival, wording)
        ),
        (None, None) => "off the map".to_owned(),
    }
}

/// The keys of a table that are wanted.
fn only(table: &Value, is_wanted: impl Fn(&str) -> bool) -> Value {
    let keys = table.as_object().into_iter().flatten();
    let wanted = keys.filter(|(key, _)| is_wanted(key));
    wanted.map(|(key, value)| (key, value.clone())).collect()
}
