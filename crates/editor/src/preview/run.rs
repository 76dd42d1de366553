//! A game that is played by a script.

use std::sync::Arc;

use sandtable_engine::{Commander, Decision, Game, Refusal, Setup, Status, View};
use sandtable_model::{Scenario, SideIx, Turn};
use serde_json::{Map, Value};

use super::script::{Deed, Moment, Script};

#[derive(Clone)]
pub(super) struct Run {
    scenario: Arc<Scenario>,
    pub script: Script,
    pub game: Game,
    /// The deeds of the script that have been done in this game.
    pub done: usize,
    /// Those deeds as entries of `orders.toml`.
    pub own_orders: Vec<Map<String, Value>>,
    /// Why the game cannot go on.
    pub fault: Option<String>,
    pub decision: Option<Arc<Decision>>,
}

impl Run {
    /// `None` if the scenario has errors.
    pub(super) fn new(scenario: Arc<Scenario>, script: Script) -> Option<Self> {
        Some(Self {
            game: Game::new(&scenario, &Setup::seeded(script.seed)).ok()?,
            scenario,
            script,
            done: 0,
            own_orders: Vec::new(),
            fault: None,
            decision: None,
        })
    }

    /// What the person at the screen knows of the game. With none, all of it is shown.
    pub(super) fn view(&self) -> Option<View> {
        let script = &self.script;
        let mut sides = script.at_screen.iter().chain(script.by_hand.keys());
        let side = sides.find_map(|id| {
            let is_playing = !script.shows_secrets && script.by_hand.contains_key(id);
            self.scenario.world().side_named(id).filter(|_| is_playing)
        });
        side.map(|side| self.game.view(side))
    }

    /// Whether the game can go no further by itself.
    pub(super) fn has_stopped(&self) -> bool {
        self.fault.is_some() || self.decision.is_some() || self.game.status() == Status::Over
    }

    /// Whether the game has been played as far as a moment, or as near to it as it can be.
    pub(super) fn has_reached(&self, moment: Moment) -> bool {
        self.has_stopped()
            || match moment {
                Moment::During(turn, _) | Moment::After(turn) => {
                    let is_between_turns = self.game.status() == Status::BetweenTurns;
                    self.game.turn() > turn || (self.game.turn() == turn && is_between_turns)
                }
                Moment::Latest => false,
            }
    }

    pub(super) fn step(&mut self) {
        if self.game.status() == Status::BetweenTurns {
            self.seat_commanders(self.game.turn().next());
        }
        match self.game.step() {
            Ok(Status::Waiting(_)) => self.redo_or_wait(),
            Ok(_) => {}
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Does a new deed for the person who must decide, in place of the rest of the script.
    pub(super) fn act(&mut self, deed: Deed) -> Result<(), Refusal> {
        let earlier = self.done;
        self.perform(&deed)?;
        self.script.deeds.truncate(earlier);
        self.script.deeds.push(deed);
        Ok(())
    }

    fn usual_commander(&self, side: SideIx) -> Commander {
        let id = &self.scenario.world().sides[side].id;
        self.script.commanders.get(id).copied().unwrap_or_default()
    }

    fn seat_commanders(&mut self, turn: Turn) {
        for (side, listed) in self.scenario.world().sides.iter_enumerated() {
            let commander = match self.script.by_hand.get(&listed.id) {
                Some(&from) if from <= turn => Commander::Person,
                _ => self.usual_commander(side),
            };
            self.game.hand_over(side, commander);
        }
    }

    /// Does the script's next deed. With none, or one that an edit has made illegal, it waits.
    fn redo_or_wait(&mut self) {
        self.decision = self.game.decision().map(Arc::new);
        if let Some(deed) = self.script.deeds.get(self.done).cloned() {
            // A refusal leaves the decision open, for the person to make afresh.
            self.perform(&deed).ok();
        }
    }

    fn perform(&mut self, deed: &Deed) -> Result<(), Refusal> {
        let Some(decision) = &self.decision else {
            return Ok(());
        };
        match deed {
            Deed::Delegated => self
                .game
                .hand_over(decision.side, self.usual_commander(decision.side)),
            Deed::Chose(name, choice) => {
                let offer = decision
                    .offers
                    .iter()
                    .position(|offer| name.names(offer, self.scenario.world()));
                self.game.choose(offer.unwrap_or(usize::MAX), choice)?;
                self.own_orders.extend(self.game.orders().pop());
            }
        }
        self.decision = None;
        self.done += 1;
        Ok(())
    }
}
