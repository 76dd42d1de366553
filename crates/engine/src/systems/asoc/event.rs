//! ASoC's events. `changes` says what each does, and `narration` how it reads.

use sandtable_model::systems::asoc::{
    ArmyIx, NationIx, OffensiveIx, Reinforcement, Supply, Tempo, WeatherIx,
};
use sandtable_model::{Hex, SideIx, Turn, UnitIx};

use super::fighting::Fight;
use super::initiative::Dial;
use super::logistics::Bill;
use super::movement::March;
use super::offensives::End;
use super::state::Chit;
use super::view::View;

/// Men lost by a unit in a hex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss {
    pub(super) unit: UnitIx,
    pub(super) at: Hex,
    pub(super) men: u32,
}

impl Loss {
    pub(super) fn of_all(unit: UnitIx, at: Hex, view: View<'_>) -> Self {
        let men = view.field.units[unit].strength;
        Self { unit, at, men }
    }
}

/// In the order of a turn. Arrays have a value for each side, and a `pool` is as the event leaves it.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The die, and what it gave.
    Weather(u8, WeatherIx),
    Phase(&'static str),
    LineChanged {
        army: ArmyIx,
        is_cut_off: bool,
    },
    Refilled {
        army: ArmyIx,
        points: Supply,
        pool: Supply,
    },
    KeptUp {
        offensive: OffensiveIx,
        size: u32,
        cost: Supply,
    },
    Declared {
        offensive: OffensiveIx,
        size: u32,
        cost: Supply,
    },
    SubphaseBegan(Tempo, Vec<Chit>),
    Prioritised(SideIx, Vec<Chit>),
    /// Of its `points`, a side was `conceded` some by the other.
    Rolled {
        dice: [u8; 2],
        points: [u32; 2],
        conceded: [u32; 2],
    },
    Bid {
        side: SideIx,
        points: u32,
        total: u32,
    },
    /// With no dial, the enemy had no army left and there was no roll.
    Activated {
        side: SideIx,
        armies: Vec<ArmyIx>,
        dial: Option<Dial>,
    },
    Reserved(ArmyIx),
    Returned {
        reserves: Vec<ArmyIx>,
        by: ArmyIx,
    },
    Began {
        armies: Vec<ArmyIx>,
        reserves: Vec<ArmyIx>,
    },
    Marched(Box<March>),
    Railed {
        unit: UnitIx,
        path: Vec<Hex>,
        bill: Bill,
    },
    Stood(UnitIx),
    Displaced {
        unit: UnitIx,
        from: Hex,
        to: Hex,
    },
    Bombarded {
        unit: UnitIx,
        from: Hex,
        fort: UnitIx,
        target: Hex,
        die: u8,
        losses: u32,
        bill: Bill,
    },
    Fought(Box<Fight>),
    /// With the losses on the results table, and the men left.
    Weakened(Loss, u32, u32),
    Destroyed(Loss),
    Disbanded(Loss),
    /// It fell `short` of its retreat by this many hexes.
    Retreated {
        unit: UnitIx,
        path: Vec<Hex>,
        short: u32,
    },
    Advanced {
        unit: UnitIx,
        from: Hex,
        to: Hex,
    },
    Finished(Vec<ArmyIx>),
    /// The targets `held` now, and the `best` until now.
    Scored {
        offensive: OffensiveIx,
        held: usize,
        best: usize,
    },
    Ended(OffensiveIx, End),
    Replaced {
        unit: UnitIx,
        nation: NationIx,
        cost: Supply,
        men: u32,
        strength: u32,
    },
    Bought(Reinforcement, Turn),
    Produced {
        nation: NationIx,
        pool: Supply,
    },
}
