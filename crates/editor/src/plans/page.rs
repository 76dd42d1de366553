//! The panel beside the map: one plan as a sentence and the lines that make it, or else a guide.

use egui::{Label, RichText, Sense, Ui};
use sandtable_document::Edit;
use sandtable_model::KeyPath;
use sandtable_model::paths::{ORDERS, PLAN, SCENARIO};

use super::bar::{self, STANCES, SWATCH};
use super::edits::{self, WrittenAim};
use super::listing::ListedPlan;
use crate::form::{self, Condition, Line, Part, Picked, Question};
use crate::{ViewContext, theme, widgets};

/// The whole plan in one sentence, unless it is at fault.
pub(super) fn sentence(cx: &ViewContext<'_>, plan: &ListedPlan) -> Option<String> {
    let world = cx.world()?;
    let formation = &world.formations[plan.formation?];
    let intent = plan.intent?.describe(formation.side, world);
    let formation = widgets::sentence(&formation.name);
    let when = Condition::at(cx, plan.path.key(PLAN.when)).text();
    Some(match when.is_empty() {
        true => format!("{formation} will {intent}."),
        false => format!("{formation} will {intent} when {when}."),
    })
}

pub(super) fn show(ui: &mut Ui, cx: &ViewContext<'_>, plan: &ListedPlan) {
    let path = &plan.path;
    form::entry_heading(ui, cx, path, "plan", |_| {});
    if let Some(sentence) = sentence(cx, plan) {
        let frame = widgets::card_frame(ui).inner_margin(egui::Margin::symmetric(10, 7));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(RichText::new(sentence).size(14.0)).wrap());
        });
    }
    form::own_problems(ui, cx, path);
    for (lead, key) in [("Who", PLAN.formation), ("Will", PLAN.stance)] {
        let mut line = Line::of(path.key(key), [Part::value(cx, path.key(key))]);
        line.removal.clear();
        line.show(ui, cx, lead);
    }
    place(cx, plan).show(ui, cx, "Place");
    ui.separator();
    Condition::at(cx, path.key(PLAN.when)).show(ui, "When", "the game begins");
    let known = cx.field(path);
    for (key, _) in cx.entries(path).filter(|(key, _)| known.key(key).is_none()) {
        Line::stray(path.key(key)).show(ui, cx, "");
    }
}

fn place(cx: &ViewContext<'_>, plan: &ListedPlan) -> Line {
    let (objective, at) = (plan.path.key(PLAN.objective), plan.path.key(PLAN.at));
    let is_given = |path: &KeyPath| cx.get(path).is_some();
    let name = match cx.get(&objective).and_then(|id| id.as_str()) {
        Some(id) => form::name_at(cx, &SCENARIO.objectives.key(id)).to_owned(),
        None if is_given(&at) => String::new(),
        None => "none".to_owned(),
    };
    let path = plan.path.clone();
    let mut question = Question::new([SCENARIO.objectives.path()], move |_, picked| {
        let aim = match picked {
            Picked::Entry(entry) => WrittenAim::Objective(form::id_of(&entry).to_owned()),
            Picked::Spot(spot) => WrittenAim::At(spot),
        };
        edits::aim(&path, aim)
    });
    question.takes_spot = true;
    let mut parts = Vec::from_iter(is_given(&at).then(|| Part::Value(at.clone())));
    parts.push(Part::Entry(objective.clone(), name, question));
    let about = vec![objective, at];
    let is_needed = plan
        .intent
        .is_some_and(|intent| intent.stance.needs_place());
    let removable = about.iter().filter(|path| is_given(path) && !is_needed);
    Line {
        parts,
        removal: removable.cloned().map(Edit::Remove).collect(),
        about,
    }
}

/// What to do, and the key to the signs.
pub(super) fn guide(ui: &mut Ui, cx: &ViewContext<'_>, is_empty: bool) {
    ui.heading(if is_empty { "No plans yet" } else { "Plans" });
    form::own_problems(ui, cx, &ORDERS.plans.path());
    ui.label("A plan tells the automatic commander what a formation is to do. To make one, choose a stance above the map and drag from a unit to a place.");
    ui.add_space(8.0);
    widgets::caption(ui, "Signs");
    for stance in STANCES {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(SWATCH, Sense::hover());
            bar::paint_swatch(ui, stance, rect, cx.palette.text);
            ui.label(theme::strong(widgets::sentence(stance.name())));
        });
        ui.weak(bar::meaning(cx, stance));
    }
    ui.add_space(8.0);
    ui.label("A faint sign is a plan that begins later. A formation with no plan follows the one above it.");
}
