//! Units, or unit types, as rows to compare and to edit many at once.

use std::cmp::Ordering;
use std::sync::{Arc, Weak};

use egui::{Align, Button, Checkbox, Layout, Ui};
use egui_extras::{Column, TableBuilder};
use sandtable_model::paths::{ENTRY, FORCES, RULES, UNIT, UNIT_TYPE};
use sandtable_model::{FieldKind, KeyPath, Scenario, World};
use serde_json::{Map, Value};

use super::changes;
use super::roster::{Node, node_at, units_in};
use crate::form::{self, Input};
use crate::widgets::{named_button, one_line, text_box};
use crate::{ViewContext, theme, widgets};

const ROW_HEIGHT: f32 = 26.0;

/// What decides which rows there are, and their order.
#[derive(Clone, Default, PartialEq)]
struct Listing {
    shows_types: bool,
    /// The side or formation last selected, whose units are listed.
    scope: Option<KeyPath>,
    /// The key that rows are sorted by, and whether downward.
    sort: Option<(&'static str, bool)>,
}

impl Listing {
    fn table(&self) -> KeyPath {
        if self.shows_types {
            RULES.types.path()
        } else {
            FORCES.units.path()
        }
    }
}

#[derive(Default)]
pub(super) struct Table {
    listing: Listing,
    /// The ids of the units or types.
    rows: Vec<String>,
    listed_for: Option<(Listing, Weak<Scenario>)>,
    new_type: String,
}

impl Table {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let Some(scenario) = cx.scenario() else {
            return;
        };
        let world = scenario.world();
        let is_group = |path: &&KeyPath| {
            matches!(
                node_at(world, path),
                Some(Node::Side(_) | Node::Formation(_))
            )
        };
        self.listing.scope = cx
            .selection
            .single()
            .filter(is_group)
            .or(self.listing.scope.as_ref().filter(is_group))
            .cloned();
        self.show_bar(ui, cx, world);
        // Rows keep their places while one is being typed into, whatever they are sorted by.
        let is_editing = (ui.egui_wants_keyboard_input() || ui.egui_is_using_pointer())
            && self.listing.sort.is_some();
        let is_fresh = |(listing, made): &(Listing, Weak<Scenario>)| {
            *listing == self.listing && (is_editing || made.as_ptr() == Arc::as_ptr(scenario))
        };
        if !self.listed_for.as_ref().is_some_and(is_fresh) {
            self.list(cx, world);
            self.listed_for = Some((self.listing.clone(), Arc::downgrade(scenario)));
        }
        if self.rows.is_empty() {
            return widgets::empty_state(
                ui,
                "No units here",
                "Select a formation in the tree, and add one.",
            );
        }
        egui::ScrollArea::horizontal()
            .auto_shrink(false)
            .show(ui, |ui| self.show_rows(ui, cx));
    }

    fn show_bar(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, world: &World) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.listing.shows_types, false, "Units");
            ui.selectable_value(&mut self.listing.shows_types, true, "Unit types");
            ui.separator();
            if self.listing.shows_types {
                let typed = &mut self.new_type;
                text_box(ui, typed, 160.0, "Name of a new type", "New unit type");
                if named_button(ui, !typed.trim().is_empty(), "+ Type", "Add unit type").clicked() {
                    changes::add_type(cx, world, std::mem::take(typed).trim());
                }
                return;
            }
            if let Some(scope) = self
                .listing
                .scope
                .as_ref()
                .filter(|scope| cx.get(scope).is_some())
            {
                ui.label(format!("In {}", form::name_at(cx, scope)));
                if ui.button("Show all").clicked() {
                    self.listing.scope = None;
                    cx.select([]);
                }
            }
            let advice = egui::RichText::new("Tick several rows to change them together.");
            one_line(ui, advice.weak());
        });
    }

    fn list(&mut self, cx: &ViewContext<'_>, world: &World) {
        self.rows = if self.listing.shows_types {
            world.types.iter().map(|listed| listed.id.clone()).collect()
        } else {
            let scope = self.listing.scope.as_ref();
            let tops: Vec<Node> = match scope.and_then(|path| node_at(world, path)) {
                Some(scope) => vec![scope],
                None => world.sides.keys().map(Node::Side).collect(),
            };
            let listed = tops.into_iter().flat_map(|node| units_in(world, node));
            listed.map(|unit| world.units[unit].id.clone()).collect()
        };
        if let Some((key, is_downward)) = self.listing.sort {
            let table = self.listing.table();
            let value = |row: &str| form::shown_value(cx, &table.key(row).key(key));
            let keyed = self.rows.drain(..).map(|row| (value(&row), row));
            let mut keyed = Vec::from_iter(keyed.map(|(value, row)| (SortKey::of(value), row)));
            keyed.sort_by(|(a, _), (b, _)| match is_downward {
                true => b.compare(a),
                false => a.compare(b),
            });
            self.rows = keyed.into_iter().map(|(_, row)| row).collect();
        }
    }

    /// The keys that get a column, each with its width.
    fn columns(&self, cx: &ViewContext<'_>) -> Vec<(&'static str, f32)> {
        let table = self.listing.table();
        let [first, last]: [&[_]; 2] = match self.listing.shows_types {
            true => [
                &[
                    (ENTRY.name, 140.0),
                    (UNIT_TYPE.like, 120.0),
                    (UNIT_TYPE.symbol, 110.0),
                ],
                &[],
            ],
            false => [
                &[(ENTRY.name, 180.0), (UNIT.unit_type, 120.0)],
                &[(UNIT.formation, 130.0), (UNIT.at, 130.0)],
            ],
        };
        let values = cx.field(&RULES.type_defaults.path()).keys();
        let values = values.filter_map(|(key, field)| match field.kind {
            FieldKind::Number | FieldKind::Switch => Some((key, 74.0)),
            FieldKind::Choice | FieldKind::Reference | FieldKind::Text(_) => Some((key, 104.0)),
            _ => None,
        });
        let mut values: Vec<_> = values.collect();
        values.sort_by_key(|&(key, _)| key != UNIT.strength);
        let mut all = [first, &values, last].concat();
        all.retain(|(key, _)| cx.field(&table).member().key(key).is_some());
        all
    }

    fn show_rows(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let columns = self.columns(cx);
        let table = self.listing.table();
        let ticked: Vec<&str> = cx.selection.ids_in(&table).collect();
        let entries = cx.get(&table).and_then(Value::as_object).map(Map::len);
        let builder = TableBuilder::new(ui)
            .id_salt(self.listing.shows_types)
            .striped(true)
            .auto_shrink(false);
        let builder = builder
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(20.0));
        let builder = columns.iter().fold(builder, |builder, &(_, width)| {
            builder.column(Column::exact(width).clip(true))
        });
        let (rows, sort) = (&self.rows, &mut self.listing.sort);
        let body = builder.header(ROW_HEIGHT, |mut header| {
            header.col(|ui| {
                let mut are_all = ticked.len() >= rows.len()
                    && (Some(ticked.len()) == entries
                        || rows
                            .iter()
                            .all(|row| ticked.binary_search(&row.as_str()).is_ok()));
                if tick(ui, &mut are_all, "Tick every row") {
                    cx.select(rows.iter().filter(|_| are_all).map(|row| table.key(row)));
                }
            });
            for &(key, _) in &columns {
                header.col(|ui| head(ui, cx, &table.key(&rows[0]).key(key), key, sort));
            }
        });
        body.body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut cells| {
                let row = &table.key(&rows[cells.index()]);
                let mut is_ticked = cx.selection.contains(row);
                cells.set_selected(is_ticked);
                cells.col(|ui| {
                    let name = format!("Tick {}", form::accessible_name(row));
                    if tick(ui, &mut is_ticked, &name) {
                        let others = ticked.iter().map(|id| table.key(id));
                        let others = others.filter(|other| other != row);
                        cx.select(others.chain(is_ticked.then(|| row.clone())));
                    }
                });
                for &(key, width) in &columns {
                    cells.col(|ui| {
                        let path = row.key(key);
                        let others = || {
                            let others = ticked.iter().filter(|_| is_ticked && key != ENTRY.name);
                            others.map(|id| table.key(id).key(key)).collect()
                        };
                        // The inspector may show the same value under its plain name.
                        let name = format!("Table: {}", form::accessible_name(&path));
                        Input::new(&path)
                            .also(&others)
                            .width(width - 2.0)
                            .name(name)
                            .show(ui, cx);
                    });
                }
            });
        });
    }
}

/// Returns whether it was changed.
fn tick(ui: &mut Ui, is_ticked: &mut bool, name: &str) -> bool {
    let tick = ui.add(Checkbox::without_text(is_ticked));
    tick.accessible_name(name).changed()
}

fn head(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    example: &KeyPath,
    key: &'static str,
    sort: &mut Option<(&'static str, bool)>,
) {
    let direction = sort
        .filter(|&(sorted, _)| sorted == key)
        .map(|(_, is_downward)| is_downward);
    let arrow = direction.map_or("", |is_downward| if is_downward { "▾ " } else { "▴ " });
    let title = theme::strong(format!("{arrow}{}", form::label(key))).size(11.5);
    let button = ui.add(Button::new(title).frame_when_inactive(false).truncate());
    let button = button.accessible_name(format!("Sort by {key}"));
    if form::describe(button, cx, example).clicked() {
        *sort = match direction {
            None => Some((key, false)),
            Some(false) => Some((key, true)),
            Some(true) => None,
        };
    }
}

/// What a value is sorted by: a number or a position's first, and then text.
struct SortKey<'v>(f64, Option<&'v str>);

impl<'v> SortKey<'v> {
    fn of(value: &'v Value) -> Self {
        let number = value.as_f64().or(value[0].as_f64());
        let number = number.or(value.as_bool().map(f64::from));
        Self(number.unwrap_or(f64::NEG_INFINITY), value.as_str())
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0).then(self.1.cmp(&other.1))
    }
}
