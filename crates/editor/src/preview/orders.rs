//! A person's orders: picked from the legal actions, and drawn on the map with their cost.

use std::collections::BTreeSet;

use egui::{Button, DragValue, Key, Ui};
use sandtable_draw::Paint;
use sandtable_engine::{Choice, Decision, Fact, Mark, Offer, OfferId, Range};
use sandtable_model::paths::FORCES;
use sandtable_model::{AnyBoard, Position, Tenths};

use super::marks::draw_moves;
use super::playback::{PATIENCE, Playback};
use super::run::Run;
use super::script::PlayerAction;
use crate::map::{Surface, rgba};
use crate::task::Task;
use crate::{ViewContext, theme, widgets};

/// With more offers than this, those for a unit are listed only once it is selected.
const FEW_OFFERS: usize = 14;

/// No more buttons than this are listed, however many units are selected.
const MOST_OFFERS: usize = 200;

#[derive(Default)]
pub(super) struct Orders {
    /// The offer that waits for clicks on the map.
    armed: Option<OfferId>,
    waypoints: Vec<Position>,
    number: u32,
    refusal: Option<String>,
    trials: Trials,
}

impl Orders {
    fn hear(&mut self, playback: &mut Playback) {
        match playback.take_verdict() {
            None => {}
            Some(Ok(())) => *self = Self::default(),
            Some(Err(refusal)) => {
                self.waypoints.clear();
                self.refusal = Some(widgets::sentence(&format!("{refusal}.")));
            }
        }
    }

    /// The decision, if a person has one to make.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, playback: &mut Playback) {
        self.hear(playback);
        let Some(decision) = playback.decision() else {
            return;
        };
        let world = playback.scenario.world();
        let (mut action, mut takes_back) = (None, false);
        let card = widgets::card_frame(ui).inner_margin(8);
        card.stroke((1.0, cx.palette.accent)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            if playback.is_acting() {
                ui.disable();
            }
            let side = &world.sides[decision.side].name;
            ui.label(theme::strong(format!("Your orders: {side}")));
            ui.label(&decision.prompt);
            let selected = cx.selection.units(world);
            let is_listed = |offer: &&Offer| {
                let is_selected = |unit| selected.binary_search(&unit).is_ok();
                decision.offers.len() <= FEW_OFFERS || offer.unit.is_none_or(is_selected)
            };
            if !decision.offers.iter().all(|offer| is_listed(&offer)) {
                ui.weak("Click a ringed unit for its orders.");
            }
            for offer in decision.offers.iter().filter(is_listed).take(MOST_OFFERS) {
                action = self.show_offer(ui, offer).or(action.take());
            }
            if let Some(refusal) = &self.refusal {
                ui.colored_label(cx.palette.error, refusal);
            }
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                let delegate = ui.button("Finish the turn for me");
                let hint = "Leaves the rest of this turn to the side's usual commander.";
                if delegate.on_hover_text(hint).clicked() {
                    action = Some(PlayerAction::Delegated);
                }
                let take_back = Button::new("Take back");
                takes_back = ui
                    .add_enabled(playback.can_take_back(), take_back)
                    .clicked();
            });
        });
        ui.add_space(8.0);
        if let Some(action) = action {
            playback.act(action);
            ui.request_repaint();
        } else if takes_back {
            *self = Self::default();
            playback.take_back();
        }
    }

    fn show_offer(&mut self, ui: &mut Ui, offer: &Offer) -> Option<PlayerAction> {
        let is_armed = self.armed.as_ref() == Some(&offer.id);
        let button = Button::new(&offer.label).selected(is_armed).wrap();
        let button = button.min_size([ui.available_width(), 22.0].into());
        let choice = match offer.range {
            Range::Fixed => ui.add(button).clicked().then_some(Choice::Take),
            Range::Numbers(least, most) => {
                let number = ui.add(DragValue::new(&mut self.number).range(least..=most));
                number.accessible_name(format!("Number for {}", offer.label));
                ui.add(button)
                    .clicked()
                    .then_some(Choice::Number(self.number))
            }
            _ => {
                if ui.add(button).clicked() {
                    self.arm((!is_armed).then(|| offer.id.clone()));
                }
                match offer.range {
                    Range::Points(..) if is_armed => {
                        drop(ui.weak("Click where. Shift-click adds a waypoint first."))
                    }
                    _ if is_armed => drop(ui.weak("Click one of the lit places.")),
                    _ => {}
                }
                None
            }
        };
        choice.map(|choice| PlayerAction::Chose(offer.id.clone(), choice))
    }

    fn arm(&mut self, armed: Option<OfferId>) {
        *self = Self {
            armed,
            ..Self::default()
        };
    }

    /// Takes the pointer on the map: to select a unit, or to say where the armed offer goes.
    pub(super) fn on_map(
        &mut self,
        surface: &mut Surface<'_>,
        cx: &ViewContext<'_>,
        playback: &Playback,
    ) -> Option<PlayerAction> {
        let world = playback.scenario.world();
        if playback.is_acting() {
            return None;
        }
        let is_cancelled = surface.response.secondary_clicked()
            || surface.response.ctx.input(|i| i.key_pressed(Key::Escape));
        if is_cancelled {
            self.arm(None);
        }
        let decision = playback.decision();
        let offers = decision.map_or(&[][..], |decision| &decision.offers);
        if let Some(index) = self.armed.as_ref().and_then(|id| decision?.find(id)) {
            return self.aim(surface, cx, playback, (index, &offers[index]));
        }
        if let Some(decision) = decision {
            ring_units(surface, cx, decision);
        }
        if surface.response.clicked() {
            let unit = surface.unit();
            cx.select(unit.map(|unit| FORCES.units.key(&world.units[unit].id)));
            let is_on_map =
                |offer: &&Offer| matches!(offer.range, Range::Points(..) | Range::Positions(_));
            let mut on_map = offers.iter().filter(is_on_map);
            let first = on_map.find(|offer| unit.is_some() && offer.unit == unit);
            self.arm(first.map(|offer| offer.id.clone()));
        }
        None
    }

    fn aim(
        &mut self,
        surface: &mut Surface<'_>,
        cx: &ViewContext<'_>,
        playback: &Playback,
        (index, offer): (usize, &Offer),
    ) -> Option<PlayerAction> {
        let (world, accent) = (playback.scenario.world(), rgba(cx.palette.accent));
        let mut overlay = surface.overlay();
        let (pointer, scale) = (surface.pointer(), surface.viewport.scale);
        let (target, note) = match (&offer.range, &world.board) {
            (&Range::Points(from, reach), AnyBoard::Table(table)) => {
                let target = pointer.map(|point| Position::from(point.rounded(0.1)));
                let way = [&[from.into()], &self.waypoints[..], target.as_slice()].concat();
                let dots: Vec<_> = way.into_iter().map(|at| surface.dots(at)).collect();
                let length: f64 = dots.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
                let lit = Paint::fill(accent.faded(0.08)).outlined(1.0, accent);
                overlay.circle(dots[0], reach * scale, lit);
                overlay.line(dots, 1.5, accent);
                let (length, unit) = (Tenths(length / scale), table.unit.name());
                (target, format!("{length} {unit}"))
            }
            (Range::Positions(all), board) => {
                let lit = Paint::fill(accent.faded(0.18)).outlined(1.0, accent);
                overlay.path(surface.spots(all.iter().map(|(at, _)| *at), lit));
                let pointer = pointer.map(|point| surface.viewport.to_dots(point));
                let is_under = |at: Position| match board {
                    AnyBoard::Table(_) => {
                        pointer.is_some_and(|dots| dots.distance(surface.dots(at)) < 12.0)
                    }
                    _ => surface.position() == Some(at),
                };
                let (at, note) = all.iter().find(|(at, _)| is_under(*at)).cloned().unzip();
                (at, note.unwrap_or_default())
            }
            _ => (None, String::new()),
        };
        let choice =
            target.map(|at| Choice::Path(self.waypoints.iter().copied().chain([at]).collect()));
        if let Some(choice) = &choice {
            let trial = self.trials.of(playback, index, choice);
            match trial {
                Some(trial) => draw_moves(&mut overlay, surface, world, &trial.marks, (3.0, 1.0)),
                None => surface.response.ctx.request_repaint_after_secs(0.02),
            }
            let outcome = trial.and_then(|trial| trial.text.as_deref());
            let mut lines = vec![&*note, outcome.unwrap_or_default()];
            lines.retain(|line| !line.is_empty());
            let tip = egui::Tooltip::always_open(
                surface.response.ctx.clone(),
                surface.response.layer_id,
                surface.response.id,
                egui::PopupAnchor::Pointer,
            );
            if !lines.is_empty() {
                tip.gap(16.0)
                    .width(260.0)
                    .show(|ui| ui.label(lines.join("\n")));
            }
        }
        surface.paint(&overlay);
        if !surface.response.clicked() {
            return None;
        }
        if matches!(offer.range, Range::Points(..))
            && surface.response.ctx.input(|input| input.modifiers.shift)
        {
            self.waypoints.extend(target);
            return None;
        }
        if choice.is_none() {
            self.arm(None);
        }
        choice.map(|choice| PlayerAction::Chose(offer.id.clone(), choice))
    }
}

/// Rings the units that can be given an order.
fn ring_units(surface: &mut Surface<'_>, cx: &ViewContext<'_>, decision: &Decision) {
    let units = BTreeSet::from_iter(decision.offers.iter().filter_map(|offer| offer.unit));
    surface.outline_units(rgba(cx.palette.good), |unit| units.contains(&unit));
}

struct Trial {
    of: (usize, Choice),
    text: Option<String>,
    marks: Vec<Mark>,
}

impl Trial {
    /// `next` is the length of the log that is shown.
    fn new(mut run: Run, next: usize, offer: usize, choice: Choice) -> Self {
        let result = run.game.choose(offer, &choice);
        let view = run.view();
        // Only the move is told. The dice of whatever follows stay unknown.
        let is_move = |fact: &Fact| matches!(fact, Fact::Moved { .. });
        let first = view
            .as_ref()
            .map_or_else(|| run.game.event(next), |view| view.event(next))
            .filter(|event| event.facts().iter().any(is_move));
        Self {
            of: (offer, choice),
            text: match result {
                Ok(()) => first.map(|event| event.text()),
                Err(refusal) => Some(widgets::sentence(&format!("{refusal}."))),
            },
            marks: first.map(|event| event.marks()).unwrap_or_default(),
        }
    }
}

/// Tries the orders of one decision, one at a time, so that the pointer never waits for them.
#[derive(Default)]
struct Trials {
    latest: Option<Trial>,
    running: Task<Trial>,
}

impl Trials {
    /// The trial of an order, once it is ready.
    fn of(&mut self, playback: &Playback, offer: usize, choice: &Choice) -> Option<&Trial> {
        let is_wanted = |trial: &Trial| (trial.of.0, &trial.of.1) == (offer, choice);
        let mut finished = self.running.poll();
        if finished.is_none()
            && !self.running.is_running()
            && !self.latest.as_ref().is_some_and(is_wanted)
        {
            let (choice, next) = (choice.clone(), playback.len());
            self.running = playback.task(move |run| Trial::new(run.clone(), next, offer, choice));
            finished = self.running.wait(PATIENCE);
        }
        if let Some(trial) = finished {
            self.latest = trial.ok();
        }
        self.latest.as_ref().filter(|trial| is_wanted(trial))
    }
}
