//! Tuning and the search for plans: what to ask, and what comes of it.

use egui::{ComboBox, DragValue, TextEdit, Ui};
use sandtable_document::Edit;
use sandtable_exchange::read_number;
use sandtable_model::KeyPath;
use sandtable_playtest::report::{self, CAVEAT, Table};
use sandtable_playtest::search::{Advice, Number, Target, Tuning, Vary};

use super::job::Request;
use super::key_search::{KeySearch, around, cards, show_present};
use super::results;
use crate::{ViewContext, widgets};

pub(super) struct SearchControls {
    /// The id of the side, once one has been picked.
    side: Option<String>,
    target: f64,
    ranges: Vec<RangeRow>,
}

#[derive(Default)]
struct RangeRow {
    search: KeySearch,
    ends: [String; 2],
}

impl Default for SearchControls {
    fn default() -> Self {
        Self {
            side: None,
            target: 50.0,
            ranges: vec![RangeRow::default()],
        }
    }
}

impl SearchControls {
    /// The id of the side that was picked, if the scenario still has it, or else of that which opens.
    fn side(&self, cx: &ViewContext<'_>) -> Result<String, String> {
        let world = cx.world().ok_or("The scenario has yet to be checked.")?;
        let side = self.side.as_ref().and_then(|id| world.side_named(id));
        let side = world
            .sides
            .get(side.unwrap_or(world.first))
            .ok_or("The scenario has no sides.")?;
        Ok(side.id.clone())
    }

    pub(super) fn plan_request(&self, cx: &ViewContext<'_>) -> Result<Request, String> {
        self.side(cx).map(Request::Plan)
    }

    pub(super) fn tune_request(&self, cx: &ViewContext<'_>) -> Result<Request, String> {
        let ranges: Vec<_> = self
            .ranges
            .iter()
            .filter_map(|row| row.range(cx))
            .collect::<Result<_, _>>()?;
        match ranges[..] {
            [] => Err("Choose a number to vary.".to_owned()),
            _ => Ok(Request::Tune(
                ranges,
                Target {
                    side: self.side(cx)?,
                    percent: self.target,
                },
            )),
        }
    }

    pub(super) fn show_side(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        widgets::caption(ui, "Side");
        let (now, sides) = (
            self.side(cx).ok(),
            cx.world().into_iter().flat_map(|world| &world.sides),
        );
        let choices = sides.map(|side| (side.id.as_str(), side.name.as_str()));
        let picker = ComboBox::from_id_salt("searching side").width(ui.available_width());
        if let Some(id) = widgets::pick(ui, picker, "Side to search for", now.as_deref(), choices) {
            self.side = Some(id.to_owned());
        }
    }

    pub(super) fn show_ranges(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        ui.horizontal(|ui| {
            ui.label("Should win");
            let target = DragValue::new(&mut self.target)
                .range(0.0..=100.0)
                .max_decimals(0);
            ui.add(target.suffix("% of games"))
                .accessible_name("Target win rate");
        });
        ui.add_space(12.0);
        widgets::caption(ui, "Numbers that may change");
        cards(ui, &mut self.ranges, |ui, row, number| {
            row.show(ui, cx, number)
        });
        if ui.button("Add a number to vary").clicked() {
            self.ranges.push(RangeRow::default());
        }
    }
}

impl RangeRow {
    /// Its key, which may be a formation's strength.
    fn key(&self, cx: &ViewContext<'_>) -> Option<KeyPath> {
        let strength = || Number::strength_at(&self.search.text.trim().parse().ok()?, cx.world()?);
        self.search.key(cx).or_else(|| Some(strength()?.0.key))
    }

    /// The range or what it lacks, unless the row is blank.
    fn range(&self, cx: &ViewContext<'_>) -> Option<Result<Vary, String>> {
        let [low, high] = self.ends.each_ref().map(|end| end.trim());
        Some(match self.key(cx) {
            None if self.search.text.trim().is_empty() => return None,
            None => Err("Choose the number to vary.".to_owned()),
            Some(_) if low.is_empty() || high.is_empty() => {
                Err("Give both ends of each range.".to_owned())
            }
            Some(key) => {
                let is_strength = cx
                    .world()
                    .and_then(|world| Number::strength_at(&key, world));
                let is_whole = cx.field(&key).is_whole || is_strength.is_some();
                let [low, high] = [low, high].map(|end| match end.parse::<f64>() {
                    Ok(_) => end.to_owned(),
                    Err(_) => read_number(end, is_whole)
                        .map_or(end.to_owned(), |number| number.to_string()),
                });
                let range = format!("{key}={low}.. {high}").parse::<Vary>();
                range.map_err(|error| widgets::sentence(&error.to_string().replace('`', "\"")))
            }
        })
    }

    /// Returns whether the row is to be kept.
    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, number: usize) -> bool {
        let is_kept = self.search.show(ui, &format!("range {number}"));
        if let Some(key) = self.key(cx) {
            ui.horizontal(|ui| {
                for (end, (word, name)) in self
                    .ends
                    .iter_mut()
                    .zip([("From", "Least"), ("to", "Most")])
                {
                    ui.label(word);
                    ui.add(TextEdit::singleline(end).desired_width(64.0))
                        .accessible_name(format!("{name} of range {number}"));
                }
            });
            show_present(ui, &key, cx);
        } else if let Some((key, now)) = self.search.offer_matches(ui, cx, true) {
            let values = around(now, &key, cx);
            self.ends = [values.first(), values.last()].map(|end| end.unwrap_or(&now).to_string());
        }
        is_kept
    }
}

/// What a search found, and the edits that would put it into the scenario.
pub(super) struct Proposal {
    table: Table,
    /// What the button and the step for undo are called.
    label: &'static str,
    edits: Vec<Edit>,
}

impl From<&Tuning> for Proposal {
    fn from(tuning: &Tuning) -> Self {
        let edits = tuning.changes().map(Edit::of);
        Self {
            table: report::tuning_table(tuning),
            label: "Apply the tuned values",
            edits: edits.collect(),
        }
    }
}

impl From<&Advice> for Proposal {
    fn from(advice: &Advice) -> Self {
        let edits = advice.changes().map(|(key, value)| Edit::Set(key, value));
        Self {
            table: report::advice_table(advice),
            label: "Apply the plans",
            edits: edits.collect(),
        }
    }
}

impl Proposal {
    pub(super) fn show(&self, ui: &mut Ui, cx: &ViewContext<'_>, is_stale: bool) {
        results::page(ui, self.label, |ui| {
            ui.weak(CAVEAT);
            results::card(ui, cx, &self.table, |_| {});
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                let is_made = |edit: &Edit| match edit {
                    Edit::Set(key, value) => cx.get(key).unwrap_or_default() == value,
                    _ => false,
                };
                if self.edits.is_empty() {
                } else if self.edits.iter().all(is_made) {
                    widgets::badge(ui, "Applied; Undo takes it back", cx.palette.good);
                    return;
                } else if let Some(objection) = cx.document.objection_to(&self.edits) {
                    ui.colored_label(
                        cx.palette.warning,
                        format!("It cannot be applied yet: {}.", objection.replace('`', "")),
                    );
                } else if widgets::confirm(ui, true, self.label) {
                    cx.edit(self.label, self.edits.clone());
                }
                if is_stale {
                    widgets::badge(ui, super::STALE, cx.palette.warning);
                }
            });
        });
    }
}
