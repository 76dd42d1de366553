//! Playing the scenario on the map: winding through a game, and taking a hand in it.

mod attack;
mod board;
mod commanders;
mod events;
mod filter;
mod keeping;
mod listing;
mod log;
mod marks;
mod orders;
mod panels;
mod playback;
mod run;
mod script;
mod summary;
mod transport;
mod trials;

use std::sync::Arc;

use egui::{Panel, ScrollArea, Ui};
use sandtable_model::{List, Point, Scenario, SideIx, Turn, UnitIx};

use self::log::Log;
use self::orders::Orders;
use self::playback::Playback;
use self::script::{Moment, Script};
use self::transport::Transport;
use crate::map::Canvas;
use crate::task::discard;
use crate::{Action, Command, Place, Stage, View, ViewContext, widgets};

const TITLE: &str = "Preview";

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![Box::new(Preview::default())]
}

/// Where in the board's plane each unit of the latest scenario stood.
type Positions = List<UnitIx, Option<Point>>;

/// The units as they were shown before the latest edit.
struct BeforeEdit {
    moment: Moment,
    viewer: Option<SideIx>,
    positions: Positions,
}

impl BeforeEdit {
    /// Whether it can be set beside what is shown. Another view's would give secrets away.
    fn matches(&self, playback: &Playback) -> bool {
        (self.moment, self.viewer) == (playback.moment(), playback.viewer())
    }

    /// The units that are elsewhere now, with where each was and is.
    fn changes<'a>(&'a self, playback: &'a Playback) -> impl Iterator<Item = [Point; 2]> + 'a {
        let (board, units) = (&playback.scenario.world().board, &playback.snapshot().units);
        let places = units
            .iter()
            .zip(&self.positions)
            .filter_map(|(unit, &was)| Some([was?, board.centre(unit.at?)]));
        places.filter(|[was, is]| playback.has_arrived() && was.distance(*is) > 1e-3)
    }

    fn say(&self, ui: &mut Ui, playback: &Playback) {
        if let count @ 1.. = self.changes(playback).count() {
            let note = format!(
                "The last edit changed the place of {}. Rings show where they were.",
                widgets::counted(count, "unit")
            );
            ui.colored_label(crate::theme::Palette::of(ui).accent, note);
        }
    }
}

#[derive(Default)]
struct Preview {
    /// The game of the latest scenario that had no errors.
    playback: Option<Playback>,
    before_edit: Option<BeforeEdit>,
    transport: Transport,
    canvas: Canvas,
    log: Log,
    orders: Orders,
    new_test: keeping::NewTest,
}

impl Preview {
    /// Plays an edited scenario again, to the same moment.
    fn follow(&mut self, scenario: &Arc<Scenario>) {
        let old = self.playback.as_ref();
        if old.is_some_and(|old| Arc::ptr_eq(&old.scenario, scenario)) {
            return;
        }
        let (script, moment) = match old {
            Some(old) => (old.script().clone(), old.moment()),
            None => (Script::default(), Moment::After(Turn(0))),
        };
        let Some(new) = Playback::new(Arc::clone(scenario), script, moment) else {
            return;
        };
        // Edits in quick succession are all compared with the last game that was seen.
        let seen = old.filter(|old| old.has_arrived() && old.cursor() > 0);
        if let Some(old) = old {
            let world = old.scenario.world();
            let before = self.before_edit.as_ref();
            let was = |unit: UnitIx| match seen {
                Some(_) => Some(world.board.centre(old.snapshot().units[unit].at?)),
                None => before.filter(|before| before.matches(old))?.positions[unit],
            };
            let units = scenario.world().units.iter();
            let positions = units.map(|unit| was(world.unit_named(&unit.id)?));
            self.before_edit = Some(BeforeEdit {
                moment,
                viewer: old.viewer(),
                positions: positions.collect(),
            });
        }
        discard(self.playback.replace(new));
        self.orders = Orders::default();
    }
}

impl View for Preview {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn place(&self) -> Place {
        Place::Tab(Stage::Play)
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>) {
        let cx = &cx.as_played();
        if let Some(scenario) = cx.scenario() {
            self.follow(scenario);
        }
        let checked = cx.compilation();
        if checked.is_some_and(|checked| checked.is_rules_only()) {
            let advice = "It has no map, forces or sides. Open a scenario that extends it.";
            return widgets::empty_state(ui, "This is a base of rules alone", advice);
        }
        let has_errors = checked.is_some_and(|checked| checked.has_errors());
        let Some(playback) = self.playback.as_mut().filter(|_| !has_errors) else {
            let advice = "Mend the errors in the list of problems, and it will play.";
            return widgets::empty_state(ui, "The scenario cannot be played yet", advice);
        };
        if !playback.has_stopped() {
            playback.play_on();
            ui.request_repaint_after_secs(0.05);
        }
        if let Some(side) = playback.awaited() {
            self.transport.pause();
            return commanders::curtain(ui, playback, side);
        }

        let frame = widgets::panel_frame(ui);
        Panel::top("preview transport")
            .frame(frame)
            .show(ui, |ui| self.transport.show(ui, playback));
        Panel::left("preview state")
            .frame(frame)
            .default_size(250.0)
            .size_range(200.0..=420.0)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    let before = self
                        .before_edit
                        .as_ref()
                        .filter(|before| before.matches(playback));
                    before
                        .into_iter()
                        .for_each(|before| before.say(ui, playback));
                    commanders::briefings(ui, playback);
                    self.orders.show(ui, cx, playback);
                    commanders::show(ui, playback);
                    keeping::show(ui, cx, playback, &mut self.new_test);
                    events::show_standing(ui, playback);
                    panels::show_narrow(ui, playback);
                });
            });
        Panel::right("preview log")
            .frame(frame)
            .default_size(350.0)
            .size_range(240.0..=640.0)
            .show(ui, |ui| {
                events::show_news(ui, playback);
                if let Some(picked) = self.log.show(ui, cx, playback) {
                    self.transport.pause();
                    playback.seek(picked + 1);
                    board::reveal(&mut self.canvas, playback);
                }
            });
        if panels::has_wide(playback) {
            Panel::bottom("preview tracks")
                .frame(frame)
                .resizable(false)
                .show(ui, |ui| panels::show_wide(ui, playback));
        }
        self.before_edit.take_if(|before| !before.matches(playback));
        let showing = board::Showing {
            changes: self
                .before_edit
                .iter()
                .flat_map(|before| before.changes(playback))
                .collect(),
            progress: self.transport.progress(),
            whole_turn: self.log.shows_whole_turn,
            tooltips: !self.orders.is_aiming(),
        };
        let mut surface = board::show(&mut self.canvas, ui, cx, playback, &showing);
        panels::show_bars(ui, surface.response.rect, playback);
        if let Some(action) = self.orders.on_map(&mut surface, cx, playback) {
            drop(surface);
            playback.act(action);
            ui.request_repaint();
        }
    }

    fn tick(&mut self, egui: &egui::Context, cx: &ViewContext<'_>) {
        self.new_test.finish(cx);
        if self.new_test.is_busy() {
            egui.request_repaint_after_secs(0.05);
        }
        if self.is_busy()
            && let Some(playback) = &mut self.playback
        {
            playback.play_on();
        }
    }

    fn is_busy(&self) -> bool {
        self.new_test.is_busy()
            || self
                .playback
                .as_ref()
                .is_some_and(|playback| !playback.has_arrived())
    }

    fn watch(&mut self, seed: u64, cx: &ViewContext<'_>) -> bool {
        if let Some(scenario) = cx.as_played().scenario() {
            self.follow(scenario);
        }
        if let Some(playback) = &mut self.playback {
            // It is the automatic commander's game that was counted, whoever has had the sides here.
            playback.rewrite(Moment::After(Turn(0)), |script| {
                *script = Script {
                    seed,
                    ..Script::default()
                }
            });
            self.orders = Orders::default();
        }
        true
    }

    fn actions(&self) -> &'static [Action] {
        transport::ACTIONS
    }

    fn can(&self, _: &Action, cx: &ViewContext<'_>) -> bool {
        cx.as_played()
            .scenario()
            .is_some_and(|scenario| scenario.is_playable())
    }

    fn act(&mut self, action: &Action, cx: &ViewContext<'_>) {
        if let Some(scenario) = cx.as_played().scenario() {
            self.follow(scenario);
        }
        if let Some(playback) = &mut self.playback {
            self.transport.act(action, playback);
            cx.send(Command::ShowTab(TITLE));
        }
    }
}
