//! What can be done against the enemy that has been clicked, each with its odds.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Ui};
use sandtable_engine::{Choice, Decision, Offer, Range};
use sandtable_model::{Position, UnitIx};

use super::playback::Playback;
use super::script::PlayerAction;
use super::trials::Trials;
use crate::{theme, widgets};

pub(super) struct Attack {
    pub enemy: UnitIx,
    /// The units that could join in, and are not to.
    held_back: BTreeSet<UnitIx>,
    trials: Trials,
    /// For each offer of a move or a planned attack against it.
    of_offers: BTreeMap<usize, Trials>,
}

/// How near, in the board's plane, a place that is offered must be to count as the enemy's.
const NEAR: f64 = 0.4;
/// Each trial is of a copy of the game.
const MOST_TRIED: usize = 8;

impl Attack {
    pub(super) fn on(enemy: UnitIx) -> Self {
        Self {
            enemy,
            held_back: BTreeSet::new(),
            trials: Trials::default(),
            of_offers: BTreeMap::new(),
        }
    }

    /// `selected` are the player's own units that are selected.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        playback: &Playback,
        decision: &Decision,
        selected: &[UnitIx],
    ) -> Option<PlayerAction> {
        let (world, units) = (playback.scenario.world(), &playback.snapshot().units);
        let target = units[self.enemy].at?;
        ui.label(theme::strong(format!(
            "Against {}",
            world.unit_name(self.enemy)
        )));
        let is_there =
            |at: Position| world.board.centre(at).distance(world.board.centre(target)) < NEAR;
        let (mut buttons, mut has_joiners) = (Vec::new(), false);
        for (index, offer) in decision.offers.iter().enumerate() {
            let chose = |choice| Some(PlayerAction::Chose(offer.id.clone(), choice));
            match &offer.range {
                Range::Units(all) if offer.target == Some(target) => {
                    if !std::mem::replace(&mut has_joiners, true) {
                        self.joiners(ui, playback, index, all);
                    }
                    let joining = all.iter().filter(|unit| !self.held_back.contains(unit));
                    let ids = Vec::from_iter(joining.map(|&unit| world.units[unit].id.clone()));
                    buttons.push((
                        verb(offer),
                        (!ids.is_empty()).then(|| PlayerAction::Sent(offer.id.clone(), ids)),
                    ));
                }
                Range::Positions(all)
                    if let Some((at, note)) = all.iter().find(|(at, _)| is_there(*at)) =>
                {
                    let (choice, text) =
                        (Choice::Path(vec![*at]), format!("{}: {note}", offer.label));
                    buttons.push((text, chose(choice)));
                }
                &Range::Points(from, reach) if offer.id.as_str().starts_with("move/") => {
                    let is_near = from.distance(world.board.centre(target)) <= reach * 1.5;
                    if is_near || offer.unit.is_some_and(|unit| selected.contains(&unit)) {
                        let choice = Choice::Path(vec![target]);
                        let odds = self.odds(ui, playback, index, &choice, target);
                        buttons.push((format!("{} against it{odds}", offer.label), chose(choice)));
                    }
                }
                Range::Fixed
                    if offer
                        .unit
                        .is_some_and(|unit| units[unit].at == Some(target)) =>
                {
                    buttons.push((offer.label.clone(), chose(Choice::Take)))
                }
                _ => {}
            }
        }
        if buttons.is_empty() {
            ui.weak("None of your units can attack it from where they stand.");
        }
        let size = [ui.available_width(), 22.0].into();
        let pressed = buttons.into_iter().map(|(text, action)| {
            ui.add_enabled(action.is_some(), Button::new(text).wrap().min_size(size))
                .clicked()
                .then_some(action)?
        });
        let action = pressed.fold(None, Option::or);
        ui.separator();
        action
    }

    /// ", at 2:1", if a move would end in an attack on the enemy at `target`.
    fn odds(
        &mut self,
        ui: &Ui,
        playback: &Playback,
        offer: usize,
        choice: &Choice,
        target: Position,
    ) -> String {
        if self.of_offers.len() >= MOST_TRIED && !self.of_offers.contains_key(&offer) {
            return String::new();
        }
        let trials = self.of_offers.entry(offer).or_default();
        trials.against = Some(target);
        let Some(trial) = trials.of(playback, offer, choice) else {
            ui.request_repaint_after_secs(0.02);
            return String::new();
        };
        trial
            .odds
            .as_ref()
            .map(|odds| format!(", at {odds}"))
            .unwrap_or_default()
    }

    /// A switch for each unit that can join in, and the odds with those that do.
    fn joiners(&mut self, ui: &mut Ui, playback: &Playback, offer: usize, all: &[UnitIx]) {
        for &unit in all {
            let mut joins = !self.held_back.remove(&unit);
            ui.checkbox(&mut joins, playback.scenario.world().unit_name(unit));
            self.held_back.extend((!joins).then_some(unit));
        }
        let joining = Vec::from_iter(
            all.iter()
                .copied()
                .filter(|unit| !self.held_back.contains(unit)),
        );
        let trial =
            (!joining.is_empty()).then(|| self.trials.of(playback, offer, &Choice::Units(joining)));
        let text = match trial {
            None => "Choose who joins in.".to_owned(),
            Some(Some(trial)) => trial
                .odds
                .as_ref()
                .map(|odds| format!("Odds: {odds}"))
                .or(trial.text.clone())
                .unwrap_or_default(),
            Some(None) => {
                ui.request_repaint_after_secs(0.02);
                "Odds: …".to_owned()
            }
        };
        ui.label(theme::strong(text));
    }
}

/// An offer's own label has the odds of all its units, so the button takes the verb from its id.
fn verb(offer: &Offer) -> String {
    widgets::sentence(
        &offer
            .id
            .as_str()
            .split('/')
            .next()
            .unwrap_or_default()
            .replace('-', " "),
    )
}
