//! A row of a form: its label, its input, and the marks that say where its value comes from.

use egui::{Align, Id, Label, Rect, Response, RichText, Shape, TextEdit, Ui, vec2};
use sandtable_compiler::Diagnostic;
use sandtable_compiler::tooling::Inspect;
use sandtable_document::{Edit, Origin};
use sandtable_model::{FieldKind, KeyPath};

use super::words::{accessible_name, plain_words, suffix};
use super::{Layout, problem_lines};
use crate::widgets::{badge, cell, icon_button, one_line};
use crate::{ViewContext, theme};

/// The room that a row keeps for its marks.
const MARKS_WIDTH: f32 = 32.0;

impl Layout<'_> {
    /// A row whose input shows the whole of the value at `path`.
    pub(super) fn row(self, ui: &mut Ui, label: &str, path: &KeyPath, input: &dyn Fn(&mut Ui)) {
        let is_pointed_at = self.cx.highlight.is_within(path);
        self.pointing(ui, is_pointed_at, &mut |ui| {
            ui.horizontal_top(|ui| {
                self.label(ui, label, path);
                let room = vec2(
                    (ui.available_width() - MARKS_WIDTH).max(40.0),
                    ui.spacing().interact_size.y,
                );
                ui.allocate_ui_with_layout(room, egui::Layout::left_to_right(Align::Min), input);
                ui.horizontal(|ui| self.marks(ui, path));
            });
            let mut problems = self.cx.problems_under(path).take(5).peekable();
            if problems.peek().is_some() {
                ui.horizontal(|ui| {
                    ui.add_space(self.label_width(ui) + ui.spacing().item_spacing.x);
                    ui.vertical(|ui| problem_lines(ui, self.cx, problems));
                });
            }
        });
    }

    /// Draws content and, if the user has just been sent to it, tints it and scrolls to it.
    pub(super) fn pointing(
        self,
        ui: &mut Ui,
        is_pointed_at: bool,
        content: &mut dyn FnMut(&mut Ui),
    ) {
        let tint = ui.painter().add(Shape::Noop);
        let mut rect = ui.vertical(content).response.rect;
        if is_pointed_at {
            rect.max.x = ui.max_rect().right();
            let wash = Shape::rect_filled(rect.expand(2.0), 4, self.cx.palette.accent_wash);
            ui.painter().set(tint, wash);
            if self.cx.highlight.is_fresh() {
                ui.scroll_to_rect(rect, Some(Align::Center));
            }
        }
    }

    pub(super) fn label_width(self, ui: &Ui) -> f32 {
        (self.column - ui.cursor().left()).max(40.0)
    }

    fn label(self, ui: &mut Ui, label: &str, path: &KeyPath) {
        let is_mod = self.cx.document.is_mod();
        let (text, is_marked) = match self.cx.document.origin(path) {
            Origin::Overridden => (theme::strong(label), true),
            Origin::Own => (RichText::new(label), is_mod),
            Origin::Inherited | Origin::Default | Origin::Unset => (RichText::new(label), false),
        };
        let cell = cell(ui, self.label_width(ui), |ui| {
            let label = ui.add(Label::new(text).wrap());
            describe(label, self.cx, path);
        });
        if is_marked {
            let size = vec2(3.0, ui.spacing().interact_size.y - 6.0);
            let bar = Rect::from_min_size(cell.rect.min + vec2(-7.0, 3.0), size);
            ui.painter().rect_filled(bar, 1, self.cx.palette.accent);
        }
    }

    /// A value's house mark, if there is room, and its reset button.
    pub(super) fn marks(self, ui: &mut Ui, path: &KeyPath) {
        let is_house = |path: &KeyPath| self.cx.field(path).is_house_rule;
        // A table that is all house rules has one mark, on its heading.
        if is_house(path)
            && !path.parent().is_some_and(|table| is_house(&table))
            && ui.available_width() > 56.0
        {
            house_badge(ui, self.cx);
        }
        self.reset_button(ui, path);
        let is_in_doubt = self.cx.document.bases().len() > 1
            && self.cx.document.origin(path) == Origin::Inherited;
        if let Some(base) = is_in_doubt
            .then(|| giver(self.cx, path))
            .flatten()
            .filter(|_| ui.available_width() > 56.0)
        {
            one_line(ui, RichText::new(format!("from {base}")).small().weak());
        }
    }

    /// The button that resets or clears a value, if it can be.
    pub(super) fn reset_button(self, ui: &mut Ui, path: &KeyPath) {
        let cx = self.cx;
        let name = accessible_name(path);
        let is_removed = cx.document.inherited(path).is_some();
        let field = cx.field(path);
        let has_parts_to_remove = matches!(field.kind, FieldKind::List | FieldKind::Entries);
        let action = match cx.document.origin(path) {
            Origin::Overridden => Some(("↺", "Reset", Edit::Reset(path.clone()))),
            Origin::Unset if is_removed => Some(("↺", "Reset", Edit::Reset(path.clone()))),
            Origin::Own | Origin::Inherited if !field.is_required && !has_parts_to_remove => {
                Some(("×", "Clear", Edit::Remove(path.clone())))
            }
            _ => None,
        };
        if let Some((sign, verb, edit)) = action {
            let label = format!("{verb} {name}");
            if icon_button(ui, sign, &label).clicked() {
                cx.edit(label, [edit]);
            }
        }
    }

    /// The problems with a table or list itself, which none of its rows shows.
    pub(super) fn own_problems(self, ui: &mut Ui, path: &KeyPath) {
        let is_own = |found: &&Diagnostic| found.path.as_ref() == Some(path);
        let own = || self.cx.problems_under(path).take_while(is_own);
        if own().next().is_some() {
            self.pointing(ui, self.cx.highlight.is_at(path), &mut |ui| {
                problem_lines(ui, self.cx, own())
            });
        }
    }
}

/// The name of the base that gives the value at a path.
fn giver(cx: &ViewContext<'_>, path: &KeyPath) -> Option<String> {
    let (base, _) = cx.compilation()?.inherited_from(path)?;
    // A package keeps its own bases in hidden folders.
    let mut steps = base.iter().rev().map(|step| step.to_string_lossy());
    steps.find(|step| !step.starts_with('.')).map(String::from)
}

pub(crate) fn house_badge(ui: &mut Ui, cx: &ViewContext<'_>) {
    badge(ui, "house", cx.palette.house)
        .on_hover_text("A house rule: Sandtable's own, not the published game's.");
}

/// Gives a widget the tooltip of the value at `path`: its meaning, range, source and key.
pub(crate) fn describe(response: Response, cx: &ViewContext<'_>, path: &KeyPath) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        let field = cx.field(path);
        if !field.description.is_empty() {
            ui.label(&field.description);
        }
        if let (Some(least), Some(most)) = (field.least, field.most) {
            let unit = field.unit.as_ref().map(|unit| suffix(unit, most));
            ui.weak(format!(
                "From {least} to {most}{}.",
                unit.unwrap_or_default()
            ));
        }
        let below = cx
            .document
            .inherited(path)
            .filter(|value| !value.is_object() && !value.is_array());
        match (cx.document.origin(path), below) {
            (Origin::Overridden, Some(below)) => drop(ui.weak(format!(
                "Set here. Reset gives {}.",
                plain_words(cx, field, below)
            ))),
            (Origin::Inherited, _) => drop(ui.weak(format!(
                "Inherited from {}.",
                giver(cx, path).unwrap_or("the base".to_owned())
            ))),
            (Origin::Default, _) => drop(ui.weak("The rule system's default.")),
            _ => {}
        }
        ui.label(RichText::new(path.to_string()).monospace().weak());
    })
}

/// A search box that keeps its own text, which it returns in lower case.
pub(super) fn search_box(ui: &mut Ui, id: Id) -> String {
    let id = id.with("search");
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.add(
        TextEdit::singleline(&mut text)
            .hint_text("Search")
            .desired_width(180.0),
    );
    let search = text.to_lowercase();
    ui.data_mut(|data| data.insert_temp(id, text));
    search
}
