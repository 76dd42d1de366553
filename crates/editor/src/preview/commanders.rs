//! Who commands each side, and how the sides stand.

use egui::{ComboBox, RichText, Ui};
use sandtable_engine::{Commander, Status};
use sandtable_model::{Side, SideIx, Tenths, Turn};

use super::playback::Playback;
use super::script::Moment;
use crate::{theme, widgets};

const CHOICES: [(Commander, &str); 4] = [
    (Commander::Planned, "Planned orders"),
    (Commander::Automatic, "Automatic"),
    (Commander::Random, "Random"),
    (Commander::Person, "By hand, from here"),
];

pub(super) fn show(ui: &mut Ui, playback: &mut Playback) {
    let scenario = playback.scenario.clone();
    widgets::caption(ui, "Commanders");
    for (side, listed) in scenario.world().sides.iter_enumerated() {
        ui.horizontal(|ui| {
            ui.label(RichText::new("■").color(theme::side_color(listed)));
            ui.add(egui::Label::new(theme::strong(&listed.name)).truncate());
        });
        ui.weak(standing(playback, side));
        choose_commander(ui, playback, listed);
        ui.add_space(6.0);
    }
    if !playback.script().by_hand.is_empty() {
        secrets_switch(ui, playback);
        ui.add_space(6.0);
    }
}

fn secrets_switch(ui: &mut Ui, playback: &mut Playback) {
    let mut shows_secrets = playback.script().shows_secrets;
    let switch = ui.checkbox(&mut shows_secrets, "Show both sides' secrets");
    let hint = "Shows the whole game, as an umpire sees it.";
    if switch.on_hover_text(hint).changed() {
        playback.rewrite(Moment::Latest, |script| {
            script.shows_secrets = shows_secrets
        });
    }
}

fn standing(playback: &Playback, side: SideIx) -> String {
    let (world, snapshot) = (playback.scenario.world(), playback.snapshot());
    let (mut full, mut left) = (0_u64, 0_u64);
    for &unit in &world.sides[side].units {
        full += u64::from(world.units[unit].strength);
        left += u64::from(snapshot.units[unit].strength);
    }
    let lost = full.saturating_sub(left) * 100 / full.max(1);
    let points = Tenths(snapshot.scores[side].objectives);
    format!("{lost}% lost, objectives worth {points}")
}

fn choose_commander(ui: &mut Ui, playback: &mut Playback, side: &Side) {
    let script = &playback.script();
    let current = match script.by_hand.contains_key(&side.id) {
        true => Commander::Person,
        false => script.commanders.get(&side.id).copied().unwrap_or_default(),
    };
    let index = CHOICES.iter().position(|choice| choice.0 == current);
    let mut index = index.unwrap_or(0);
    let picker = ComboBox::from_id_salt(("commander", &side.id)).width(ui.available_width() - 8.0);
    let picker = picker.show_index(ui, &mut index, CHOICES.len(), |index| CHOICES[index].1);
    picker.accessible_name(format!("Commander of {}", side.name));
    match CHOICES[index].0 {
        same if same == current => {}
        Commander::Person => {
            let from = coming_turn(playback);
            playback.rewrite(Moment::Latest, |script| {
                // Whoever was playing keeps the screen, and a new game by hand hides secrets again.
                script.at_screen = script.by_hand.keys().next().cloned();
                script.shows_secrets &= script.at_screen.is_some();
                script.by_hand.insert(side.id.clone(), from);
            });
        }
        commander => {
            let moment = Moment::After(Turn(coming_turn(playback).0 - 1));
            playback.rewrite(moment, |script| {
                script.commanders.insert(side.id.clone(), commander);
                script.by_hand.remove(&side.id);
                script.actions.clear();
            });
        }
    }
}

/// The turn that the next event after the cursor belongs to. After the end it is the first.
fn coming_turn(playback: &Playback) -> Turn {
    let shown = playback.snapshot().turn;
    match (playback.event(playback.cursor()), playback.status()) {
        (Some(event), _) => event.turn(),
        (None, Status::Over) => Turn::FIRST,
        (None, Status::BetweenTurns) => shown.next(),
        (None, _) => shown.max(Turn::FIRST),
    }
}

/// Covers the game while two people change places at the screen. `side` must decide next.
pub(super) fn curtain(ui: &mut Ui, playback: &mut Playback, side: SideIx) {
    let name = playback.scenario.world().sides[side].name.clone();
    let advice = "The game is covered, so that neither player sees the other's secrets.";
    widgets::empty_state(ui, &format!("Pass the screen to {name}"), advice);
    ui.vertical_centered(|ui| {
        ui.add_space(12.0);
        let button = widgets::primary_button(ui, &format!("Continue as {name}"));
        if ui.add(button).clicked() {
            playback.pass_screen();
            ui.request_repaint();
        }
        ui.add_space(12.0);
        secrets_switch(ui, playback);
    });
}
