//! What an order would do, found by giving it in a copy of the game.

use sandtable_engine::{Choice, Fact, Mark};

use super::playback::{PATIENCE, Playback};
use super::run::Run;
use crate::task::Task;
use crate::widgets;

pub(super) struct Trial {
    of: (usize, Choice),
    pub text: Option<String>,
    pub marks: Vec<Mark>,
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
pub(super) struct Trials {
    latest: Option<Trial>,
    running: Task<Trial>,
}

impl Trials {
    /// The trial of an order, once it is ready.
    pub(super) fn of(
        &mut self,
        playback: &Playback,
        offer: usize,
        choice: &Choice,
    ) -> Option<&Trial> {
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
