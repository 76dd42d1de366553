//! The few words beside a sign that say when its plan begins.

use sandtable_model::{Clause, Point, When, World};

use super::PlanSign;
use crate::clearance::Clearance;
use crate::shape::Axes;
use crate::{Drawing, Face, Paint, Scene, Text, Viewport, board};

const MOST_LETTERS: usize = 30;
const SIZE: f64 = 10.5;
/// The room round a caption's letters, in dots.
const PADDING: Point = Point { x: 4.0, y: 2.0 };

/// A condition in few enough words for a map, such as "turn 4, Antwerp taken".
pub fn plan_caption(when: &When, world: &World) -> String {
    let words = in_brief(when, world);
    match words.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", words[..end].trim_end_matches([' ', ','])),
        None => words,
    }
}

fn in_brief(when: &When, world: &World) -> String {
    let words = |clause: &Clause| match *clause {
        Clause::FromTurn(turn) => format!("turn {turn}"),
        Clause::ByTurn(turn) => format!("by turn {turn}"),
        Clause::FromTime(time) => time.to_string(),
        Clause::ByTime(time) => format!("by {time}"),
        Clause::Holds(_, objective) => format!("{} taken", world.objectives[objective].name),
        Clause::EnemyLosses(_, share) => format!("{}% losses", share.0),
        Clause::Enters(_, region) => format!("{} entered", world.regions[region].name),
        Clause::UnitLost(unit) => format!("{} lost", world.unit_name(unit)),
        Clause::FormationLost(formation) => format!("{} lost", world.formation_name(formation)),
        Clause::After(event, ..) => format!("after “{}”", world.events[event].name),
        Clause::Any(ref choices) => {
            Vec::from_iter(choices.iter().map(|choice| in_brief(choice, world))).join(" or ")
        }
        Clause::Unless(ref exception) => format!("unless {}", in_brief(exception, world)),
    };
    Vec::from_iter(when.clauses.iter().map(words)).join(", ")
}

/// A caption covers units or names only where it must, and is left out before it covers another
/// caption or the head of a sign.
pub(super) fn letter(
    drawing: &mut Drawing,
    scene: &Scene<'_>,
    signs: &[PlanSign],
    viewport: &Viewport,
) {
    if signs.iter().all(|sign| sign.caption.is_none()) {
        return;
    }
    let mut of_all = board::clearance(scene, viewport);
    let mut of_captions = Clearance::new(scene.world.board.size(), viewport);
    for sign in signs {
        let patch = Axes::upright(sign.head, sign.unit).rectangle(1.5, 1.5);
        of_all.take(patch);
        of_captions.take(patch);
    }
    // The top sign has the first choice.
    for sign in signs.iter().rev() {
        let Some(words) = &sign.caption else {
            continue;
        };
        let color = sign.color.mix(scene.theme.ink(), 0.5);
        let text = Text::new(words, sign.head, SIZE, color).face(Face::Bold);
        let half = Point::new(text.width(), SIZE) * 0.5 + PADDING;
        let spots = || sign.caption_spots(half);
        let placed = (of_all.letter(&text, spots())).or_else(|| of_captions.letter(&text, spots()));
        if let Some(text) = placed {
            let patch = crate::rectangle(text.at - half, half * 2.0);
            of_all.take(patch);
            of_captions.take(patch);
            let paper = Paint::fill(scene.theme.paper().faded(0.9));
            drawing.polygon(patch, paper.outlined(0.8, sign.color.faded(0.7)));
            drawing.text(text);
        }
    }
}
