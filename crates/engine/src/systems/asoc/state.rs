//! What ASoC keeps besides the units' places and strengths.

use sandtable_model::systems::asoc::{
    ArmyIx, Asoc, NationIx, OffensiveIx, PriorityBox, Supply, Tempo, WeatherIx,
};
use sandtable_model::{Linked, List, SideIx, Turn, UnitIx};

use super::ground::Ground;
use super::initiative::Contest;
use super::view::View;

/// An army and its box on the priority track.
pub(super) type Chit = (ArmyIx, PriorityBox);

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(super) open: Open,
    /// Each army's box. The chits lie face down, so a side knows only its own.
    pub(super) boxes: List<ArmyIx, PriorityBox>,
}

/// All that both sides can see.
#[derive(Clone, Debug)]
pub(super) struct Open {
    pub(super) weather: Option<WeatherIx>,
    /// The subphase, during Army Activation.
    pub(super) tempo: Option<Tempo>,
    pub(super) ground: Ground,
    pub(super) nations: List<NationIx, Treasury>,
    pub(super) armies: List<ArmyIx, ArmyState>,
    pub(super) units: List<UnitIx, UnitState>,
    pub(super) offensives: List<OffensiveIx, OffensiveState>,
    pub(super) contest: Contest,
    /// Whether each side has rearranged its track in this subphase.
    pub(super) has_prioritised: [bool; 2],
    /// The armies that are moving and fighting now.
    pub(super) acting: Vec<ArmyIx>,
}

/// A nation's pool, and the totals that account for it and for its armies' pools.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Treasury {
    pub(super) pool: Supply,
    pub(super) produced: Supply,
    pub(super) spent: Supply,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArmyState {
    pub(super) pool: Supply,
    /// Its HQ had no path to its GHQ in this turn's Logistics Phase.
    pub(super) is_cut_off: bool,
    pub(super) posture: Posture,
    /// It has been in reserve in this subphase.
    pub(super) has_reserved: bool,
}

/// An army's part in the subphase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Posture {
    /// It has acted, or has no part.
    #[default]
    Idle,
    /// It is on the priority track.
    Waiting,
    InReserve,
    Acting,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UnitState {
    /// The running offensives that it is assigned to.
    pub(super) offensives: u32,
    pub(super) is_acting: bool,
    /// Its movement points in this activation, after the weather.
    pub(super) allowance: u32,
    /// What is left of them.
    pub(super) left: u32,
    /// It has marched in this activation, so that further marches cost no supply.
    pub(super) has_marched: bool,
    /// Its losses made good in this turn.
    pub(super) replacements: u32,
    /// The turn in which it is to arrive, once it is bought.
    pub(super) due: Option<Turn>,
}

impl UnitState {
    /// Whether it is active and has done nothing yet.
    pub(super) fn is_fresh(&self) -> bool {
        self.left > 0 && self.left == self.allowance && !self.has_marched
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OffensiveState {
    pub(super) is_running: bool,
    /// The most targets that it has held at once.
    pub(super) best: usize,
    /// The turns since it last bettered that.
    pub(super) idle_turns: u32,
}

impl State {
    pub(super) fn new(scenario: &Linked<Asoc>) -> Self {
        let setup = &scenario.rules.setup;
        let nations = setup.nations.iter().map(|nation| Treasury {
            pool: nation.pool,
            ..Treasury::default()
        });
        let armies = setup.armies.iter().map(|army| ArmyState {
            pool: army.pool,
            ..ArmyState::default()
        });
        let mut open = Open {
            weather: None,
            tempo: None,
            ground: Ground::new(scenario),
            nations: nations.collect(),
            armies: armies.collect(),
            units: vec![UnitState::default(); scenario.stats.len()].into(),
            offensives: vec![OffensiveState::default(); setup.offensives.len()].into(),
            contest: Contest::default(),
            has_prioritised: [false; 2],
            acting: Vec::new(),
        };
        for (offensive, plan) in setup.offensives.iter_enumerated() {
            if plan.is_running {
                open.start_offensive(offensive, scenario);
            }
        }
        let boxes = vec![scenario.rules.track.start_box; setup.armies.len()].into();
        Self { open, boxes }
    }

    /// The chits that a side has on the track.
    pub(super) fn track_of(&self, side: SideIx, view: View<'_>) -> Vec<Chit> {
        view.waiting(side)
            .map(|army| (army, self.boxes[army]))
            .collect()
    }
}

impl Open {
    pub(super) fn start_offensive(&mut self, offensive: OffensiveIx, scenario: &Linked<Asoc>) {
        let plan = &scenario.rules.setup.offensives[offensive];
        self.offensives[offensive] = OffensiveState {
            is_running: true,
            best: self.ground.held_of(&plan.targets, plan.side, scenario),
            idle_turns: 0,
        };
        for &unit in &plan.units {
            self.units[unit].offensives += 1;
        }
    }

    pub(super) fn end_offensive(&mut self, offensive: OffensiveIx, scenario: &Linked<Asoc>) {
        self.offensives[offensive].is_running = false;
        for &unit in &scenario.rules.setup.offensives[offensive].units {
            self.units[unit].offensives -= 1;
        }
    }

    /// Spends from a nation's pool. The rules have made sure that it holds enough.
    pub(super) fn charge_nation(&mut self, nation: NationIx, cost: Supply) {
        let treasury = &mut self.nations[nation];
        treasury.pool.0 -= cost.0;
        treasury.spent += cost;
    }

    /// Spends from an army's pool. The rules have made sure that it holds enough.
    pub(super) fn charge_army(&mut self, army: ArmyIx, cost: Supply, scenario: &Linked<Asoc>) {
        self.armies[army].pool.0 -= cost.0;
        self.nations[scenario.rules.setup.armies[army].nation].spent += cost;
    }
}
