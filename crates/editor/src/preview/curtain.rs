//! What covers the game while two people change places at the screen.

use egui::Ui;
use sandtable_model::SideIx;

use super::commanders::secrets_switch;
use super::playback::Playback;
use crate::widgets;

/// `side` must decide next.
pub(super) fn show(ui: &mut Ui, playback: &mut Playback, side: SideIx) {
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
