//! A person's orders: picked from the legal actions, and drawn on the map with their cost.

use egui::{Button, DragValue, Key, Ui};
use sandtable_draw::Paint;
use sandtable_engine::{Choice, Decision, Offer, OfferId, Range};
use sandtable_model::{AnyBoard, KeyPath, Position, Tenths};

use super::marks::draw_moves;
use super::playback::Playback;
use super::script::PlayerAction;
use super::trial::Trials;
use crate::map::{Surface, rgba};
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
        widgets::card_frame(ui)
            .inner_margin(8)
            .stroke((1.0, cx.palette.accent))
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                if playback.is_acting() {
                    ui.disable();
                }
                ui.label(theme::strong(format!(
                    "Your orders: {}",
                    world.sides[decision.side].name
                )));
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
                    if delegate
                        .on_hover_text(
                            "Leaves the rest of this turn to the side's usual commander.",
                        )
                        .clicked()
                    {
                        action = Some(PlayerAction::Delegated);
                    }
                    takes_back = ui
                        .add_enabled(playback.can_take_back(), Button::new("Take back"))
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
        let offers = playback
            .decision()
            .map_or(&[][..], |decision| &decision.offers);
        if let Some(index) = offers
            .iter()
            .position(|offer| self.armed.as_ref() == Some(&offer.id))
        {
            return self.aim(surface, cx, playback, (index, &offers[index]));
        }
        if let Some(decision) = playback.decision() {
            ring_units(surface, cx, decision);
        }
        if surface.response.clicked() {
            let unit = surface.unit();
            cx.select(unit.map(|unit| KeyPath::of(["forces", "units", &world.units[unit].id])));
            let is_on_map =
                |offer: &&Offer| matches!(offer.range, Range::Points(..) | Range::Positions(_));
            self.arm(
                offers
                    .iter()
                    .filter(is_on_map)
                    .find(|offer| unit.is_some() && offer.unit == unit)
                    .map(|offer| offer.id.clone()),
            );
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
        let (target, note) = match (&offer.range, &world.board) {
            (&Range::Points(from, reach), AnyBoard::Table(table)) => {
                let target = surface
                    .pointer()
                    .map(|point| Position::from(point.rounded(0.1)));
                let way = [from.into()]
                    .into_iter()
                    .chain(self.waypoints.iter().copied())
                    .chain(target);
                let dots: Vec<_> = way.map(|at| surface.dots(at)).collect();
                let length: f64 = dots.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
                overlay.circle(
                    dots[0],
                    reach * surface.viewport.scale,
                    Paint::fill(accent.faded(0.08)).outlined(1.0, accent),
                );
                overlay.line(dots, 1.5, accent);
                (
                    target,
                    format!(
                        "{} {}",
                        Tenths(length / surface.viewport.scale),
                        table.unit.name()
                    ),
                )
            }
            (Range::Positions(all), board) => {
                let lit = Paint::fill(accent.faded(0.18)).outlined(1.0, accent);
                overlay.path(surface.spots(all.iter().map(|(at, _)| *at), lit));
                let pointer = surface
                    .pointer()
                    .map(|point| surface.viewport.to_dots(point));
                let is_under = |at: Position| match board {
                    AnyBoard::Table(_) => {
                        pointer.is_some_and(|dots| dots.distance(surface.dots(at)) < 12.0)
                    }
                    _ => surface.position() == Some(at),
                };
                let under = all.iter().find(|(at, _)| is_under(*at));
                (
                    under.map(|(at, _)| *at),
                    under.map(|(_, note)| note.clone()).unwrap_or_default(),
                )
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
            let lines: Vec<&str> = [Some(&*note), trial.and_then(|trial| trial.text.as_deref())]
                .into_iter()
                .flatten()
                .filter(|line| !line.is_empty())
                .collect();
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
    let mut units: Vec<_> = decision
        .offers
        .iter()
        .filter_map(|offer| offer.unit)
        .collect();
    units.sort_unstable();
    surface.outline_units(rgba(cx.palette.good), |unit| {
        units.binary_search(&unit).is_ok()
    });
}
