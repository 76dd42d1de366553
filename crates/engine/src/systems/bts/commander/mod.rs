//! The automatic commander. In each combat phase it moves, plans attacks, digs in and resolves.

mod attacks;
mod entries;
mod goals;
mod march;
mod posts;
mod supply;
mod together;

use sandtable_model::systems::bts::{Action, Stamp};
use sandtable_model::{Hex, List, SideIx, Stance, Turn, UnitIx};

use self::entries::Entries;
pub(super) use self::goals::standing_orders;
use self::march::March;
use super::{Now, support};
use crate::dice::Stream;
use crate::plans::{Exits, Judgement, Line, Missions, Warfare, Weight};

pub(super) const WARFARE: Warfare = Warfare {
    holders_edge: 1.8,
    turns_a_fight: 1.1,
    cost_of_dividing: 0.1,
    fortune: 0.2,
    line: Some(Line::Porous),
    screening: 0.2,
    exits: Exits::HEX,
    judgement: Judgement::HEXES,
};

pub(super) fn weigh(unit: UnitIx, now: Now<'_>) -> Weight {
    /// What a march usually costs, against a straight one over the easiest ground.
    const GOING: f64 = 1.3;
    let stats = now.stats(unit);
    let costs =
        (now.rules().terrain.iter()).filter_map(|ground| ground.cost_as_ground(stats.mobility()));
    let easiest = costs.min().map_or(1, |cost| cost.0.max(1));
    Weight {
        power: now.worth(unit, stats.attack + stats.defense + stats.bombard),
        pace: f64::from(stats.allowance.0) / (GOING * f64::from(easiest)),
        can_detach: !march::is_gun(unit, now) && stats.allowance.0 > 0,
        is_dug_in: now.state.standings[unit].entrenchment > 0,
        shelter: now.place_of(unit).map_or(1.0, |hex| shelter(hex, now)),
    }
}

fn shelter(hex: Hex, now: Now<'_>) -> f64 {
    /// What a column of the results table is worth, and the columns that a holder usually has.
    const COLUMN: f64 = 1.4;
    const USUAL: i32 = 2;
    match posts::cover(hex, true, now) - USUAL {
        ..=0 => 1.0,
        columns => libm::pow(COLUMN, columns.into()),
    }
}

/// What one side's commander remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    /// The combat phase that it has a plan for.
    phase: Option<(Turn, Stamp)>,
    /// The units that someone else had ordered when it took over this turn, or that are surprised.
    spoken_for: List<UnitIx, bool>,
    /// The units that may leave their hexes in this phase. The others only fire.
    is_free: List<UnitIx, bool>,
    march: March,
    entries: Entries,
    /// The orders to attack and to dig in that are still to be given, the next one last, once the moves are over.
    attacks: Option<Vec<Action>>,
}

impl Staff {
    pub(super) fn next_action(
        &mut self,
        side: SideIx,
        missions: &Missions,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Action {
        let phase = (now.field.turn, now.state.clock);
        if self.phase != Some(phase) {
            if self.phase.is_none_or(|(turn, _)| turn != now.field.turn) {
                let units = now.state.efforts.iter().zip(&now.field.units);
                self.spoken_for = units
                    .map(|(effort, unit)| effort.has_obeyed || unit.is_surprised)
                    .collect();
            }
            self.phase = Some(phase);
            self.is_free = self.spoken_for.iter().map(|&taken| !taken).collect();
            for guard in goals::guards(side, missions, now) {
                self.is_free[guard] = false;
            }
            let mut marches = self.is_free.clone();
            for unit in attacks::finishers(missions, &self.is_free, now) {
                marches[unit] = false;
            }
            self.march.begin((side, missions), &marches, now);
            self.entries.begin(side, &self.spoken_for, now);
            self.attacks = None;
        }
        let march = self.march.next_action(side, &self.entries, now, chance);
        if let Some(action) = march.or_else(|| self.entries.make_room(&self.is_free, now, chance)) {
            return action;
        }
        let plan = || {
            let attacks = attacks::plan(
                (side, missions),
                &self.is_free,
                &self.spoken_for,
                now,
                chance,
            );
            let ends_turn = attacks.is_empty() && now.state.plans.is_empty();
            [diggers(missions, ends_turn, now), attacks].concat()
        };
        let mut orders = std::iter::from_fn({
            let orders = self.attacks.get_or_insert_with(plan);
            || orders.pop()
        });
        let stands = |order: &Action| match *order {
            Action::Entrench(unit) => support::may_entrench(unit, now).is_ok(),
            _ => true,
        };
        orders.find(stands).unwrap_or(Action::Resolve(side))
    }
}

/// The orders to dig in: for troops that are to stand and, as the turn ends, for all that are idle.
fn diggers(missions: &Missions, ends_turn: bool, now: Now<'_>) -> Vec<Action> {
    let digs = |stance| match stance {
        _ if now.rules().entrenchment.levels == 0 => false,
        Stance::Defend | Stance::Delay | Stance::Reserve => true,
        Stance::Attack => ends_turn,
        Stance::Withdraw => false,
    };
    let units = missions
        .list
        .iter()
        .filter(|mission| digs(mission.intent.stance))
        .flat_map(|mission| &mission.units);
    let idle = units.filter(|&&unit| ends_turn || !march::is_gun(unit, now));
    idle.map(|&unit| Action::Entrench(unit)).collect()
}
