//! Play aids: the tracks, records and markers that a rule system is played with.

mod asoc;
mod bts;
mod twtud;

use sandtable_model::{Point, Scenario, Turn, World};

use super::Scale;
use super::counter_sheets::{marker, shelve};
use super::flow::Flow;
use super::page::{ACCENT, FAINT, INK, MM, Stationery, TINT};
use super::reference::has_turns;
use super::table::Table;
use super::wording::Wording;
use crate::{Drawing, Face, Paint, Text};

pub(super) const TITLE: &str = "Play aids";

/// Each adds the aids of its own system, and nothing to a scenario of another.
const SYSTEMS: [fn(&mut Aids, &Scenario); 3] = [asoc::add, bts::add, twtud::add];

/// A longer game is counted on a track for each digit.
const MOST_TURN_BOXES: u32 = 100;

/// The pages of aids while they are filled.
struct Aids {
    flow: Flow,
    /// The side of a marker.
    counter: f64,
    /// What is to be cut out. It goes last, so that no track is cut into.
    markers: Vec<Drawing>,
}

pub(super) fn pages(wording: &Wording<'_>, scale: &Scale, paper: &Stationery) -> Vec<Drawing> {
    let mut aids = Aids {
        flow: Flow::new(paper.upright, 1),
        counter: scale.counter,
        markers: Vec::new(),
    };
    if has_turns(wording) {
        aids.turn_track(wording.world);
    }
    for add in SYSTEMS {
        add(&mut aids, wording.scenario);
    }
    if !aids.markers.is_empty() {
        shelve(&mut aids.flow, "Markers to cut out", aids.markers);
    }
    paper.head_all(aids.flow.finish(), TITLE)
}

impl Aids {
    fn turn_track(&mut self, world: &World) {
        let turns = world.turns.0;
        if turns <= MOST_TURN_BOXES {
            let dated = |turn| Some(format!("{turn}\n{}", world.calendar.name_of(Turn(turn))?));
            let Some(boxes) = (1..=turns).map(dated).collect::<Option<Vec<_>>>() else {
                return self.counting_track("Turn", 1..=turns);
            };
            let side = self.counter + 2.0 * MM;
            self.track(
                "Turn track",
                &boxes,
                Point::new(side.max(22.0 * MM), side + 4.0 * MM),
            );
            return self.markers.push(marker("▶", "Turn", ACCENT, self.counter));
        }
        for step in (0..=turns.ilog10()).map(|digit| 10_u32.pow(digit)) {
            let boxes = (0..10)
                .map(|digit| digit * step)
                .filter(|&digit| digit <= turns);
            self.counting_track(&format!("Turn × {step}"), boxes);
        }
    }

    /// A track of numbers, and the marker that moves along it.
    fn counting_track(&mut self, name: &str, numbers: impl Iterator<Item = u32>) {
        let boxes: Vec<_> = numbers.map(|number| number.to_string()).collect();
        let side = self.counter + 2.0 * MM;
        self.track(&format!("{name} track"), &boxes, Point::new(side, side));
        self.markers.push(marker("▶", name, ACCENT, self.counter));
    }

    /// Boxes of one size in rows, below a heading. A label's second line is a note at the box's foot.
    fn track(&mut self, heading: &str, boxes: &[String], size: Point) {
        self.flow.heading(heading, size.y);
        let in_row = ((self.flow.width() / size.x + 1e-9) as usize).max(1);
        for row in boxes.chunks(in_row) {
            let mut corner = self.flow.reserve(size.y);
            for label in row {
                let page = self.flow.page();
                page.rectangle(corner, size, Paint::fill(TINT).outlined(0.7, INK));
                let (label, note) = label.split_once('\n').unwrap_or((label, ""));
                if !note.is_empty() {
                    let foot = corner + Point::new(size.x * 0.5, size.y - 2.5 * MM);
                    page.text(Text::new(note, foot, 7.0, INK).within(size.x * 0.94));
                }
                let lettering = (size.y * 0.35).min(16.0);
                let label = Text::new(label, corner + size * 0.5, lettering, FAINT);
                page.text(label.face(Face::Display).within(size.x * 0.9));
                corner.x += size.x;
            }
        }
        self.flow.gap(4.0);
    }

    /// The steps of a turn, each with its name and what is done in it.
    fn sequence(&mut self, steps: &[(&str, &str)]) {
        let rows = steps.iter().zip(1_u8..);
        let rows = rows.map(|((name, what), step)| [format!("{step}. {name}"), (*what).to_owned()]);
        Table::new(["Step", "What happens"], rows).draw(&mut self.flow, "Sequence of play");
    }

    fn note(&mut self, text: &str) {
        self.flow.paragraph(text, Face::Regular, 7.5, FAINT);
    }
}
