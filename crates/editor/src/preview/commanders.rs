//! Who commands each side, and how the sides stand.

use egui::{CollapsingHeader, ComboBox, RichText, Ui};
use sandtable_engine::{Commander, Status};
use sandtable_model::{Side, SideIx, Tenths, Turn};

use super::playback::Playback;
use super::script::Moment;
use crate::{form, theme, widgets};

const CHOICES: [(Commander, &str); 4] = [
    (Commander::Planned, "As the scenario says"),
    (Commander::Automatic, "Automatic"),
    (Commander::Random, "Random"),
    (Commander::Person, "By hand, from here"),
];

pub(super) fn show(ui: &mut Ui, playback: &mut Playback) {
    let scenario = playback.scenario.clone();
    widgets::caption(ui, "Commanders");
    for (side, listed) in scenario.world().sides.iter_enumerated() {
        let score = playback.snapshot().scores[side];
        ui.horizontal(|ui| {
            ui.label(RichText::new("■").color(theme::side_color(listed)));
            widgets::from_right(ui, |ui| {
                ui.add_space(8.0);
                ui.label(theme::strong(widgets::counted(
                    Tenths(score.total()),
                    "point",
                )));
                widgets::from_left(ui, |ui| widgets::one_line(ui, theme::strong(&listed.name)));
            });
        });
        let (points, lost) = (score.describe(), score.share_lost * 100.0);
        ui.label(
            RichText::new(format!("{points}; {lost:.0}% lost"))
                .weak()
                .size(12.0),
        );
        choose_commander(ui, playback, listed);
        ui.add_space(6.0);
    }
    ui.label(verdict(playback));
    ui.add_space(6.0);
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

/// Who has won or, until the end, who would on points.
fn verdict(playback: &Playback) -> String {
    let world = playback.scenario.world();
    match playback.outcome() {
        Some(outcome) => format!("Result: {}", outcome.verdict(world)),
        None => {
            let outcome = playback.snapshot().outcome_on_points(world);
            format!(
                "If it ended here: {}{}",
                outcome.verdict(world),
                outcome.narrowness()
            )
        }
    }
}

/// The briefing of each side that is played by hand, unless another side's view is shown.
pub(super) fn briefings(ui: &mut Ui, playback: &Playback) {
    for (side, listed) in playback.scenario.world().sides.iter_enumerated() {
        let is_at_screen = playback.script().by_hand.contains_key(&listed.id)
            && playback.viewer().is_none_or(|viewer| viewer == side);
        if is_at_screen && !listed.briefing.trim().is_empty() {
            let title = theme::strong(format!("Briefing for {}", listed.name));
            let header = CollapsingHeader::new(title).id_salt(("briefing", &listed.id));
            header.default_open(true).show_unindented(ui, |ui| {
                widgets::card_frame(ui).inner_margin(8).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    form::show_markdown(ui, &listed.briefing);
                });
            });
            ui.add_space(6.0);
        }
    }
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
