//! The dialog's choices. Only those that bear on the chosen export are shown.

use egui::{ComboBox, DragValue, Grid, Ui};
use sandtable_draw::print::{Options, Paper, What};
use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{AnyBoard, Scenario};

use super::request::{ExportSettings, FileFormat};

fn name(what: What) -> &'static str {
    match what {
        What::All => "Print-and-play set",
        What::Map => "Map",
        What::Counters => "Counters",
        What::Cards => "Fate cards",
        What::Forces => "Order of battle",
        What::Rules => "Reference sheet",
    }
}

fn row(ui: &mut Ui, label: &str, input: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(input);
    ui.end_row();
}

fn number(ui: &mut Ui, label: &str, input: DragValue<'_>) {
    row(ui, label, |ui| {
        drop(ui.add(input).accessible_name(label.to_lowercase()))
    });
}

impl ExportSettings {
    pub(super) fn show(&mut self, ui: &mut Ui, scenario: &Scenario) {
        let grid = Grid::new("export")
            .num_columns(2)
            .min_col_width(80.0)
            .spacing([8.0, 10.0]);
        grid.show(ui, |ui| {
            row(ui, "Format", |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for kind in FileFormat::ALL {
                    ui.selectable_value(&mut self.kind, kind, kind.label());
                }
            });
            if self.kind.pages().is_some() {
                let what = self.part(ui, scenario);
                self.sizes(ui, what, &scenario.world().board);
                self.moment(ui, what, scenario);
            }
        });
    }

    fn part(&mut self, ui: &mut Ui, scenario: &Scenario) -> What {
        let parts = [
            What::All,
            What::Map,
            What::Counters,
            What::Cards,
            What::Forces,
            What::Rules,
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .filter(|part| match part {
                What::All => self.kind == FileFormat::Pdf,
                What::Cards => scenario.linked::<Twtud>().is_some(),
                _ => true,
            })
            .collect();
        self.options.what = self.options.what.filter(|what| parts.contains(what));
        let chosen = self.options.what.unwrap_or(parts[0]);
        row(ui, "Content", |ui| {
            let list = ComboBox::from_id_salt("part")
                .selected_text(name(chosen))
                .width(200.0);
            let list = list.show_ui(ui, |ui| {
                for &part in &parts {
                    if ui.selectable_label(part == chosen, name(part)).clicked() {
                        self.options.what = Some(part);
                    }
                }
            });
            list.response.accessible_name("content");
        });
        chosen
    }

    fn sizes(&mut self, ui: &mut Ui, what: What, board: &AnyBoard) {
        let options = &mut self.options;
        let has_true_map = self.kind == FileFormat::Pdf && matches!(what, What::All | What::Map);
        if what != What::Map || (has_true_map && !options.one_page) {
            row(ui, "Paper", |ui| {
                ui.selectable_value(&mut options.paper, Paper::A4, "A4");
                ui.selectable_value(&mut options.paper, Paper::Letter, "Letter");
            });
        }
        if has_true_map {
            row(ui, "Map", |ui| {
                ui.selectable_value(&mut options.one_page, false, "In tiles");
                ui.selectable_value(&mut options.one_page, true, "On one large page");
            });
        }
        let has_counters = matches!(what, What::All | What::Counters);
        match board {
            AnyBoard::Hex(_) if has_true_map => {
                number(
                    ui,
                    "Hex size",
                    DragValue::new(&mut options.hex_mm)
                        .range(Options::HEX_MM)
                        .speed(0.1)
                        .max_decimals(2)
                        .suffix(" mm"),
                );
            }
            AnyBoard::Table(table) if has_true_map || has_counters => {
                let scale = options
                    .scale
                    .get_or_insert(Options::usual_scale(table.unit));
                let unit = format!(" {} to 1 cm", table.unit.name());
                number(
                    ui,
                    "Scale",
                    DragValue::new(scale)
                        .range(Options::SCALE)
                        .speed(0.1)
                        .max_decimals(2)
                        .suffix(unit),
                );
            }
            _ => {}
        }
        if has_counters || (has_true_map && matches!(board, AnyBoard::Locations(_))) {
            number(
                ui,
                "Counter size",
                DragValue::new(&mut options.counter_mm)
                    .range(Options::COUNTER_MM)
                    .speed(0.1)
                    .max_decimals(2)
                    .suffix(" mm"),
            );
        }
        if self.kind == FileFormat::Png {
            let pixels = options.width.get_or_insert(2_400);
            number(
                ui,
                "Width",
                DragValue::new(pixels)
                    .range(1..=20_000)
                    .speed(10)
                    .suffix(" pixels"),
            );
        }
    }

    fn moment(&mut self, ui: &mut Ui, what: What, scenario: &Scenario) {
        let options = &mut self.options;
        if what == What::Map {
            row(ui, "Units", |ui| {
                drop(ui.checkbox(&mut options.units, "Show them on the map"))
            });
        } else {
            options.units = true;
        }
        if !(scenario.is_playable() && matches!(what, What::All | What::Map)) {
            options.turn.0 = 0;
            return;
        }
        let turn = DragValue::new(&mut options.turn.0)
            .range(0..=scenario.world().turns.0)
            .speed(0.1);
        let words = |turn: f64, _| {
            if turn == 0.0 {
                "0, the start".to_owned()
            } else {
                turn.to_string()
            }
        };
        let digits = |text: &str| text.split(',').next()?.trim().parse().ok();
        number(
            ui,
            "After turn",
            turn.custom_formatter(words).custom_parser(digits),
        );
        if options.turn.0 > 0 {
            number(ui, "Seed", DragValue::new(&mut options.seed));
        }
    }
}
