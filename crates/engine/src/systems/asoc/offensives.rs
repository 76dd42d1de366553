//! Offensives: declared, kept up each turn, scored by their targets, and ended.

use sandtable_model::systems::asoc::{OffensiveIx, Supply};

use super::Play;
use super::event::Event;
use super::view::View;
use crate::Refusal;
use crate::error::require;

/// Why an offensive ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    /// Its upkeep is more than the pool.
    Unpaid {
        upkeep: Supply,
        pool: Supply,
    },
    Succeeded,
    Stalled,
    CalledOff,
}

/// The targets that an offensive holds now, and the most that it held until now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(super) held: usize,
    pub(super) best: usize,
}

impl View<'_> {
    /// The divisions that an offensive has on the map.
    pub(super) fn size_of(&self, offensive: OffensiveIx) -> u32 {
        let units = self.setup.offensives[offensive].units.iter();
        let on_map = units.filter(|&&unit| self.at(unit).is_some());
        on_map.map(|&unit| self.stats(unit).size).sum()
    }

    pub(super) fn upkeep(&self, offensive: OffensiveIx) -> Supply {
        self.rules.offensives.upkeep.times(self.size_of(offensive))
    }

    pub(super) fn targets_held(&self, offensive: OffensiveIx) -> usize {
        let plan = &self.setup.offensives[offensive];
        self.open
            .ground
            .held_of(&plan.targets, plan.side, self.scenario)
    }

    /// What it costs to start an offensive and keep it for this turn, if it can be started.
    pub(super) fn declaration(&self, offensive: OffensiveIx) -> Result<Supply, Refusal> {
        let plan = &self.setup.offensives[offensive];
        let (name, from) = (&plan.name, plan.from_turn);
        require!(
            !self.open.offensives[offensive].is_running,
            "{name} is running already"
        );
        require!(
            from <= self.field.turn,
            "{name} cannot start before turn {from}"
        );
        require!(
            self.targets_held(offensive) < plan.targets.len(),
            "{name} holds all its targets"
        );
        let has_units = plan.units.iter().any(|&unit| self.at(unit).is_some());
        require!(has_units, "{name} has no unit on the map");
        let cost =
            self.rules.offensives.start.times(self.size_of(offensive)) + self.upkeep(offensive);
        self.require_funds(plan.nation, cost).map(|()| cost)
    }
}

fn running(play: &Play<'_>) -> Vec<OffensiveIx> {
    let all = &play.state().open.offensives;
    all.keys()
        .filter(|&offensive| all[offensive].is_running)
        .collect()
}

/// Pays for each running offensive, or ends it.
pub(super) fn keep_up(play: &mut Play<'_>) {
    for offensive in running(play) {
        let view = View::of(play.now());
        let (upkeep, size) = (view.upkeep(offensive), view.size_of(offensive));
        let pool = view.open.nations[view.setup.offensives[offensive].nation].pool;
        play.emit(if upkeep <= pool {
            Event::KeptUp(offensive, size, upkeep)
        } else {
            Event::Ended(offensive, End::Unpaid { upkeep, pool })
        });
    }
}

pub(super) fn declare(offensive: OffensiveIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let (cost, size) = (view.declaration(offensive)?, view.size_of(offensive));
    play.emit(Event::Declared(offensive, size, cost));
    Ok(())
}

/// Scores each running offensive, and ends those that have taken all or have stalled.
pub(super) fn resolve(play: &mut Play<'_>) {
    let rules = &play.scenario.rules;
    for offensive in running(play) {
        let view = View::of(play.now());
        let held = view.targets_held(offensive);
        let best = view.open.offensives[offensive].best;
        play.emit(Event::Scored(offensive, Progress { held, best }));
        let idle_turns = play.state().open.offensives[offensive].idle_turns;
        if held == rules.setup.offensives[offensive].targets.len() {
            play.emit(Event::Ended(offensive, End::Succeeded));
        } else if idle_turns >= rules.offensives.stalls_after {
            play.emit(Event::Ended(offensive, End::Stalled));
        }
    }
}

pub(super) fn call_off(offensive: OffensiveIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    let name = &play.scenario.rules.setup.offensives[offensive].name;
    require!(
        play.state().open.offensives[offensive].is_running,
        "{name} is not running"
    );
    play.emit(Event::Ended(offensive, End::CalledOff));
    Ok(())
}
