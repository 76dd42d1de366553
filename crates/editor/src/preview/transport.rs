//! The controls that wind through a game: play, step, scrub and the seed.

use egui::{Button, ComboBox, DragValue, Key, Modifiers, Slider, Ui};
use sandtable_engine::{Mark, Status};
use sandtable_model::Turn;

use super::events;
use super::playback::Playback;
use super::script::Moment;
use crate::{Action, Menu, theme, widgets};

const NONE: Modifiers = Modifiers::NONE;
const PLAY: Action = Action::new(Menu::Play, "Play or pause").shortcut(NONE, Key::F5);
const NEXT_TURN: Action = Action::new(Menu::Play, "Next turn").shortcut(NONE, Key::F6);
const PREVIOUS_TURN: Action =
    Action::new(Menu::Play, "Previous turn").shortcut(Modifiers::SHIFT, Key::F6);
const NEXT_EVENT: Action = Action::new(Menu::Play, "Next event").shortcut(NONE, Key::F7);
const PREVIOUS_EVENT: Action =
    Action::new(Menu::Play, "Previous event").shortcut(Modifiers::SHIFT, Key::F7);
const START: Action = Action::new(Menu::Play, "Back to the start");
const END: Action = Action::new(Menu::Play, "To the end");
const NEXT_SEED: Action = Action::new(Menu::Play, "Next seed").shortcut(NONE, Key::F8);

pub(super) const ACTIONS: &[Action] = &[
    PLAY,
    NEXT_TURN,
    PREVIOUS_TURN,
    NEXT_EVENT,
    PREVIOUS_EVENT,
    START,
    END,
    NEXT_SEED,
];

/// Each speed's name and the moves that it shows in a second.
const SPEEDS: [(&str, f64); 3] = [("Steady", 5.0), ("Slow", 1.5), ("Fast", 25.0)];

#[derive(Default)]
pub(super) struct Transport {
    /// While playing, how much of the next event has been shown, from 0 to 1.
    progress: Option<f64>,
    speed: usize,
}

impl Transport {
    pub(super) fn progress(&self) -> Option<f64> {
        self.progress
    }

    pub(super) fn pause(&mut self) {
        self.progress = None;
    }

    pub(super) fn act(&mut self, action: &Action, playback: &mut Playback) {
        let was_playing = self.progress.take().is_some();
        match *action {
            PLAY if !was_playing => {
                if playback.cursor() == playback.len() && playback.status() == Status::Over {
                    playback.seek(0);
                }
                self.progress = Some(0.0);
            }
            NEXT_TURN => playback.next_turn(),
            PREVIOUS_TURN => playback.previous_turn(),
            NEXT_EVENT => playback.seek(playback.cursor() + 1),
            PREVIOUS_EVENT => playback.seek(playback.cursor().saturating_sub(1)),
            START => playback.go_to(Moment::After(Turn(0))),
            END => playback.go_to(Moment::Latest),
            NEXT_SEED => reseed(playback, playback.script().seed.wrapping_add(1)),
            _ => {}
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, playback: &mut Playback) {
        self.run(ui, playback);
        ui.horizontal(|ui| {
            let (is_at_start, is_at_end) =
                (playback.cursor() == 0, playback.cursor() == playback.len());
            let can_go_on = !(is_at_end && playback.has_stopped());
            let play_sign = self.progress.map_or("▶", |_| "⏸");
            let buttons = [
                ("⏮", START, !is_at_start),
                ("⏪", PREVIOUS_TURN, !is_at_start),
                ("◂", PREVIOUS_EVENT, !is_at_start),
                (play_sign, PLAY, true),
                ("▸", NEXT_EVENT, can_go_on),
                ("⏭", END, can_go_on),
            ];
            for (sign, action, is_enabled) in buttons {
                let button = Button::new(sign).min_size([28.0, 24.0].into());
                let button = ui
                    .add_enabled(is_enabled, button)
                    .on_hover_text(action.hint(ui));
                if button.accessible_name(action.label()).clicked() {
                    self.act(&action, playback);
                }
            }
            let next = ui.add_enabled(can_go_on, widgets::primary_button(ui, NEXT_TURN.label()));
            if next.on_hover_text(NEXT_TURN.hint(ui)).clicked() {
                self.act(&NEXT_TURN, playback);
            }
            ui.separator();
            let place = match playback.snapshot().turn {
                Turn(0) => "Set-up".to_owned(),
                turn => format!("Turn {turn}"),
            };
            ui.add_sized([64.0, 24.0], egui::Label::new(theme::strong(place)));
            if let Some(date) = &playback.snapshot().date {
                widgets::cell(ui, 120.0, |ui| widgets::one_line(ui, date));
            }
            let (_, room) = ui.allocate_space([16.0, 16.0].into());
            if !playback.has_arrived() {
                egui::Spinner::new().paint_at(ui, room);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.show_settings(ui, playback);
                ui.separator();
                let mut cursor = playback.cursor();
                ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(40.0);
                ui.visuals_mut().widgets.inactive.bg_fill = theme::Palette::of(ui).line;
                let slider = Slider::new(&mut cursor, 0..=playback.len().max(1));
                let slider = ui.add(slider.show_value(false).trailing_fill(true));
                let marked = events::show_marks(ui, playback, slider.rect).map(|line| line + 1);
                let dragged = slider.accessible_name("Moment").changed().then_some(cursor);
                if let Some(cursor) = marked.or(dragged) {
                    self.pause();
                    playback.seek(cursor);
                }
            });
        });
    }

    /// Laid out from the right.
    fn show_settings(&mut self, ui: &mut Ui, playback: &mut Playback) {
        if widgets::icon_button(ui, "↻", NEXT_SEED.label()).clicked() {
            self.act(&NEXT_SEED, playback);
        }
        let mut seed = playback.script().seed;
        let number = ui.add(DragValue::new(&mut seed).speed(0.1));
        if number.accessible_name("Seed").changed() {
            reseed(playback, seed);
        }
        ui.weak("Seed");
        let speeds = ComboBox::from_id_salt("speed").width(70.0);
        speeds
            .show_index(ui, &mut self.speed, SPEEDS.len(), |index| SPEEDS[index].0)
            .accessible_name("Speed");
    }

    /// Moves the cursor on by the time since the last frame. Events with nothing to see pass quickly.
    fn run(&mut self, ui: &Ui, playback: &mut Playback) {
        let Some(progress) = &mut self.progress else {
            return;
        };
        let mut beats =
            f64::from(ui.input(|input| input.stable_dt).min(0.1)) * SPEEDS[self.speed].1;
        let mut cursor = playback.cursor();
        while let Some(event) = playback.event(cursor) {
            let is_seen = |mark: &Mark| !matches!(mark, Mark::Unit(_));
            let length = if event.marks().iter().any(is_seen) {
                1.0
            } else {
                0.2
            };
            let left = (1.0 - *progress) * length;
            if beats < left {
                *progress += beats / length;
                break;
            }
            (beats, *progress, cursor) = (beats - left, 0.0, cursor + 1);
        }
        playback.seek(cursor);
        if cursor == playback.len() && playback.has_stopped() {
            self.pause();
        }
        ui.request_repaint();
    }
}

fn reseed(playback: &mut Playback, seed: u64) {
    playback.rewrite(playback.moment(), |script| script.seed = seed);
}
