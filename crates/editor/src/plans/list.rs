//! The list of the plans, under their formations.

use egui::{Button, RichText, ScrollArea, Sense, Ui, vec2};
use sandtable_model::paths::{FORCES, ORDERS};
use sandtable_model::{FormationIx, KeyPath, Stance};

use super::listing::ListedPlan;
use super::{edits, page};
use crate::form::{self, Offer, Question};
use crate::{ViewContext, map, theme, widgets};

const ROW_HEIGHT: f32 = 24.0;
/// A longer caption would leave a row no room for its title.
const MOST_LETTERS: usize = 8;

#[derive(Default)]
pub(super) struct PlanList {
    /// What was selected in the last frame. A new selection is scrolled to.
    selected: Option<KeyPath>,
}

enum Row<'p> {
    Formation(Option<FormationIx>),
    Plan(&'p ListedPlan),
}

impl PlanList {
    /// A plan that is added here has `stance`, and no place.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        plans: &[ListedPlan],
        stance: Stance,
    ) {
        let question = Question::of_entries([FORCES.formations.path()], move |cx, formation| {
            vec![edits::add(cx, form::id_of(formation), stance, None)]
        });
        let offers = [Offer::question("For", question)];
        ui.horizontal(|ui| {
            ui.add_enabled_ui(!stance.needs_place(), |ui| {
                form::add_button(ui, cx, "+ Plan", "Add plan", &offers);
            });
            if stance.needs_place() {
                ui.weak("Drag to its place.");
            }
        });
        let removed = ScrollArea::vertical().id_salt("removed").max_height(96.0);
        removed.min_scrolled_height(0.0).show(ui, |ui| {
            form::removed_entries(ui, cx, &ORDERS.plans.path());
        });
        ui.separator();

        let groups = plans.chunk_by(|one, other| one.formation == other.formation);
        let rows = Vec::from_iter(groups.flat_map(|group| {
            let heading = Row::Formation(group[0].formation);
            [heading].into_iter().chain(group.iter().map(Row::Plan))
        }));
        let selected = cx.selection.single();
        let is_new = self.selected.as_ref() != selected;
        self.selected = selected.cloned();
        let is_sought =
            |row: &Row<'_>| matches!(row, Row::Plan(plan) if Some(&plan.path) == selected);
        let sought = is_new.then(|| rows.iter().position(is_sought)).flatten();
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            if let Some(row) = sought {
                widgets::scroll_to_row(ui, row, shown.start, ROW_HEIGHT, None);
            }
            for row in &rows[shown] {
                match *row {
                    Row::Formation(formation) => heading(ui, cx, formation),
                    Row::Plan(plan) => plan_row(ui, cx, plan),
                }
            }
        });
    }
}

fn heading(ui: &mut Ui, cx: &ViewContext<'_>, formation: Option<FormationIx>) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(9.0, ROW_HEIGHT), Sense::hover());
        let Some((world, formation)) = cx.world().zip(formation) else {
            return drop(ui.weak("No known formation"));
        };
        let formation = &world.formations[formation];
        let color = map::color32(world.sides[formation.side].color.into());
        ui.painter().circle_filled(rect.center(), 4.5, color);
        widgets::one_line(ui, theme::strong(&formation.name));
    });
}

fn plan_row(ui: &mut Ui, cx: &ViewContext<'_>, plan: &ListedPlan) {
    let note = match (cx.worst_under(&plan.path), plan.caption.as_deref()) {
        (Some(worst), _) => cx.palette.mark(worst),
        (None, Some(caption)) if caption.len() > MOST_LETTERS => RichText::new("later").weak(),
        (None, caption) => RichText::new(caption.unwrap_or_default()).weak(),
    };
    let row = Button::selectable(cx.selection.contains(&plan.path), &plan.title);
    let row = row.right_text(note).truncate();
    let row = ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    let row = row.accessible_name(format!("Plan {}", form::id_of(&plan.path)));
    let row = row.on_hover_ui(|ui| {
        ui.label(page::sentence(cx, plan).unwrap_or_else(|| plan.title.clone()));
    });
    if row.clicked() {
        cx.select([plan.path.clone()]);
    }
}
