//! One sweep in the making: a number that is found by a few of its words, and the values to try.

use egui::{Button, RichText, TextEdit, Ui};
use sandtable_model::paths::SCENARIO;
use sandtable_model::{Field, FieldKind, KeyPath};
use sandtable_playtest::balance::Sweep;

use crate::{ViewContext, widgets};

const MOST_MATCHES: usize = 8;

#[derive(Default)]
pub(super) struct SweepRow {
    /// A key, or words to find one by.
    key: String,
    values: String,
    /// The words and the revision that `matches` is of.
    searched: Option<(String, u64)>,
    matches: Vec<(KeyPath, f64)>,
}

impl SweepRow {
    /// The key, once it names one value.
    fn path(&self, cx: &ViewContext<'_>) -> Option<KeyPath> {
        let path = self.key.parse().ok()?;
        match cx.field(&path).kind {
            FieldKind::Table
            | FieldKind::Entries
            | FieldKind::ResultsTable
            | FieldKind::Unknown => None,
            _ => Some(path),
        }
    }

    /// The sweep or what it lacks, unless the row is blank.
    pub(super) fn sweep(&self, cx: &ViewContext<'_>) -> Option<Result<Sweep, String>> {
        let sweep = match self.path(cx) {
            None if self.key.trim().is_empty() => return None,
            None => Err("Choose the number to sweep."),
            Some(path) => format!("{path}={}", self.values)
                .parse()
                .map_err(|_| "Give the values, with commas between."),
        };
        Some(sweep.map_err(str::to_owned))
    }

    /// Returns whether the row is to be kept.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, number: usize) -> bool {
        let top = ui.horizontal(|ui| {
            let key = TextEdit::multiline(&mut self.key)
                .desired_rows(1)
                .return_key(None)
                .hint_text("Search, as in cavalry move");
            ui.add(key.desired_width(ui.available_width() - 40.0))
                .accessible_name(format!("Key of sweep {number}"));
            widgets::icon_button(ui, "×", &format!("Remove sweep {number}"))
        });
        match self.path(cx) {
            None => self.offer_matches(ui, cx),
            Some(path) => {
                let values = TextEdit::singleline(&mut self.values).hint_text("20, 25, 30");
                ui.add(values.desired_width(f32::INFINITY))
                    .accessible_name(format!("Values of sweep {number}"));
                if let Some(now) = cx.get(&path) {
                    let unit = cx.field(&path).unit.as_ref();
                    let unit = unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
                    ui.weak(format!("Now {now}{unit}"));
                }
            }
        }
        !top.inner.clicked()
    }

    fn offer_matches(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let search = Some((self.key.clone(), cx.document.revision()));
        if self.searched != search {
            self.matches = numbers(&self.key, cx);
            self.searched = search;
        }
        for (path, now) in &self.matches {
            let key = path.to_string();
            let row = Button::selectable(false, RichText::new(&key).size(12.0)).wrap();
            if ui.add(row).clicked() {
                self.values = around(*now, cx.field(path));
                self.key = key;
            }
        }
        if self.matches.is_empty() {
            ui.weak("No number has these words in its key.");
        }
    }
}

/// The numbers whose keys hold all of `words`, the least deeply nested first.
fn numbers(words: &str, cx: &ViewContext<'_>) -> Vec<(KeyPath, f64)> {
    let words = words.to_lowercase();
    let mut found = Vec::new();
    let root = cx.field(&KeyPath::default());
    root.walk(cx.merged(), &mut |path, _, value| {
        // An override cannot reach into a list.
        let can_be_set = path.keys().iter().all(|key| key.name().is_some());
        if let Some(number) = value.as_f64().filter(|_| can_be_set) {
            let key = path.to_string().to_lowercase();
            if !SCENARIO.format.holds(path)
                && words.split_whitespace().all(|word| key.contains(word))
            {
                found.push((path.clone(), number));
            }
        }
    });
    found.sort_by_key(|(path, _)| (path.keys().len(), path.file() != Some(SCENARIO.stem)));
    found.truncate(MOST_MATCHES);
    found
}

/// Five values with `now` in the middle, less those that are out of range.
fn around(now: f64, field: &Field) -> String {
    let tenth = |value: f64| (value * 10.0).round() / 10.0;
    let step = if now.fract() == 0.0 {
        (now.abs() / 6.0).round().max(1.0)
    } else {
        tenth(now.abs() / 6.0).max(0.1)
    };
    let values = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| match steps {
        0.0 => now,
        _ => tenth(now + steps * step),
    });
    let values = values.iter().filter(|value| field.range().contains(value));
    Vec::from_iter(values.map(f64::to_string)).join(", ")
}
