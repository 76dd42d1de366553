//! The tree of sides, formations and units, to search, select from and drag.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Weak};

use egui::{Button, DragAndDrop, Key, Response, ScrollArea, TextEdit, Ui};
use sandtable_model::{Scenario, World};

use super::changes;
use super::roster::{self, Filter, Node, Row};
use super::tree_row::{self, ROW_HEIGHT};
use crate::{Command, Dragged, Selection, ViewContext, widgets};

#[derive(Default)]
pub(super) struct Tree {
    filter: Filter,
    /// The rows that the last frame showed.
    in_sight: Range<usize>,
    /// The rows, with the scenario and filter that they were made for.
    rows: Vec<Row>,
    made_for: Option<(Weak<Scenario>, Filter)>,
    /// The selection that the tree last scrolled to, or made itself.
    followed: Selection,
    /// The row from which a click with Shift selects.
    anchor: usize,
    new_name: String,
}

impl Tree {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let Some(scenario) = cx.scenario() else {
            return widgets::empty_state(
                ui,
                "No forces to show",
                "Mend the problems listed below.",
            );
        };
        let world = scenario.world();
        let search = TextEdit::singleline(&mut self.filter.search)
            .hint_text("Search names, types, commanders");
        ui.add(search.desired_width(f32::INFINITY))
            .accessible_name("Search the order of battle");
        self.show_adding(ui, cx, world);
        ui.separator();

        let is_fresh = |(made, filter): &(Weak<Scenario>, Filter)| {
            made.as_ptr() == Arc::as_ptr(scenario) && *filter == self.filter
        };
        if !self.made_for.as_ref().is_some_and(is_fresh) {
            self.rows = roster::rows(world, cx.merged(), &self.filter);
            self.made_for = Some((Arc::downgrade(scenario), self.filter.clone()));
        }
        if self.rows.is_empty() {
            let advice = if world.sides.is_empty() {
                "Add the sides on the Scenario tab."
            } else {
                "Nothing matches."
            };
            ui.weak(advice);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let selected = self.newly_selected(cx, world);
        if let Some(row) = selected.filter(|row| !self.in_sight.contains(row)) {
            let centred = row as f32 * ROW_HEIGHT - ui.available_height() / 2.0;
            area = area.vertical_scroll_offset(centred.max(0.0));
        }
        area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            // egui lays out one row past those that can be seen.
            let spare = usize::from(range.end < self.rows.len());
            self.in_sight = range.start..range.end.saturating_sub(spare);
            for index in range {
                let response =
                    tree_row::show(ui, cx, world, &self.rows[index], &mut self.filter.closed);
                self.react(&response, cx, world, index);
            }
        });
    }

    fn show_adding(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, world: &World) {
        let name =
            TextEdit::singleline(&mut self.new_name).hint_text("Name of a new unit or formation");
        let input = ui
            .add(name.desired_width(f32::INFINITY).return_key(None))
            .accessible_name("New unit or formation");
        let typed = self.new_name.trim().to_owned();
        // Enter adds a unit where one can go, or else a formation, and the box stays ready for more.
        let is_entered = input.has_focus()
            && !typed.is_empty()
            && ui.input(|input| input.key_pressed(Key::Enter));
        let name = |usual| {
            if typed.is_empty() {
                usual
            } else {
                typed.as_str()
            }
        };
        ui.horizontal(|ui| {
            let home = changes::home_of_new_unit(cx, world);
            let unit = ui
                .add_enabled(home.is_some(), Button::new("+ Unit"))
                .accessible_name("Add unit");
            let unit = unit.on_disabled_hover_text("Select its formation first.");
            if let Some(home) = home.filter(|_| unit.clicked() || is_entered) {
                changes::add_unit(cx, world, home, name("New unit"));
                self.new_name.clear();
            }
            let formation = ui.add_enabled(!world.sides.is_empty(), Button::new("+ Formation"));
            if formation
                .accessible_name("Add formation")
                .on_hover_text("Under the selected side or formation.")
                .clicked()
                || (is_entered && home.is_none() && !world.sides.is_empty())
            {
                changes::add_formation(cx, world, name("New formation"));
                self.new_name.clear();
            }
        });
    }

    /// The row of what has just been selected, perhaps elsewhere, such as on the map.
    fn newly_selected(&mut self, cx: &ViewContext<'_>, world: &World) -> Option<usize> {
        if self.followed == *cx.selection || !cx.is_checked() {
            return None;
        }
        self.followed = cx.selection.clone();
        let nodes = cx.selection.iter().map(|path| roster::node_at(world, path));
        let nodes: BTreeSet<Node> = nodes.flatten().collect();
        let is_selected = |row: &Row| match row.node {
            Node::Stray => cx.selection.contains(&row.path(world)),
            node => nodes.contains(&node),
        };
        // A selection that can be seen in part is not scrolled to.
        let in_sight = self
            .in_sight
            .clone()
            .find(|&row| self.rows.get(row).is_some_and(is_selected));
        in_sight.or_else(|| self.rows.iter().position(is_selected))
    }

    fn react(&mut self, response: &Response, cx: &ViewContext<'_>, world: &World, index: usize) {
        let row = &self.rows[index];
        let modifiers = response.ctx.input(|input| input.modifiers);
        let path = row.path(world);
        let is_selected = cx.selection.contains(&path);
        let picks_it = response.clicked()
            || (!is_selected && (response.drag_started() || response.secondary_clicked()));
        let mut selection = None;
        if picks_it && modifiers.shift {
            let span = self
                .rows
                .get(self.anchor.min(index)..=self.anchor.max(index))
                .unwrap_or_default();
            selection = Some(span.iter().map(|row| row.path(world)).collect());
        } else if picks_it {
            self.anchor = index;
            selection = Some(cx.selection.clicked(path, modifiers));
        }
        if response.drag_started() {
            let carried = selection.as_ref().unwrap_or(cx.selection);
            DragAndDrop::set_payload(&response.ctx, Dragged(carried.iter().cloned().collect()));
        }
        if let Some(selection) = selection {
            self.followed = selection.clone();
            cx.send(Command::Select(selection));
        }
        if let Some(dragged) = response.dnd_hover_payload::<Dragged>() {
            let edits = changes::moving(cx, world, &dragged.0, row.node);
            if !edits.is_empty() {
                let painter = response.ctx.layer_painter(response.layer_id);
                painter.rect_stroke(
                    response.rect,
                    3,
                    (1.5, cx.palette.accent),
                    egui::StrokeKind::Inside,
                );
                if response.dnd_release_payload::<Dragged>().is_some() {
                    cx.edit("Move in the order of battle", edits);
                }
            }
        }
        response.context_menu(|ui| super::inspector::show_commands(ui, cx));
    }
}
