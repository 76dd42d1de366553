//! What lies on a TWTUD table besides the units' bases: officers, generals and cards.

use std::collections::BTreeSet;

use sandtable_model::systems::twtud::{CardIx, General, GeneralIx, Twtud};
use sandtable_model::{Linked, List, LocationIx, SideIx, Turn, UnitIx, World};

use super::Now;
use crate::stacks::Stacks;

/// The highest ability, and the highest face of a die.
const BEST_ABILITY: u32 = 6;

/// A unit's part in the fight at its location, during one side's half of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Free,
    /// It failed an order to enter a firefight.
    Balked,
    /// It obeyed an order to enter a firefight, and has no opponent yet.
    Engaging,
    Paired(UnitIx),
    /// A battery that fires with this infantry.
    Attached(UnitIx),
    Supporting(UnitIx),
    Scooting(LocationIx),
}

/// What a unit has done and suffered in this half of the turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    pub(super) role: Role,
    /// The last friend to have been put behind it as rear support.
    pub(super) supporter: Option<UnitIx>,
    pub(super) was_ordered: bool,
    pub(super) has_losses: bool,
    /// It has halted or charged, and so cannot charge.
    pub(super) is_spent: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Troops {
    pub(super) officers: u32,
    pub(super) prisoners: u32,
    pub(super) is_deployed: bool,
    pub(super) free_moves: u32,
    pub(super) activity: Activity,
    pub(super) came_from: Option<LocationIx>,
}

/// Whether a general can give orders in this half of the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    Waiting,
    /// His activation has been tried.
    Tried,
    /// He has used this many actions.
    Active(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Leader {
    pub(super) at: LocationIx,
    pub(super) duty: Duty,
    pub(super) free_moves: u32,
    lasting_ability: u32,
    /// A change in his ability, and the turn that it lasts for.
    mood: (i32, Turn),
}

impl Leader {
    pub(super) fn ability(&self, turn: Turn) -> u32 {
        let (change, lasts) = self.mood;
        changed(self.lasting_ability, if lasts == turn { change } else { 0 })
    }

    /// With no `turn`, the change is for good.
    pub(super) fn change_ability(&mut self, amount: i32, turn: Option<Turn>) {
        match turn {
            None => self.lasting_ability = changed(self.lasting_ability, amount),
            Some(turn) if turn == self.mood.1 => self.mood.0 = self.mood.0.saturating_add(amount),
            Some(turn) => self.mood = (amount, turn),
        }
    }

    pub(super) fn spend_action(&mut self) {
        if let Duty::Active(spent) = &mut self.duty {
            *spent += 1;
        }
    }
}

fn changed(ability: u32, amount: i32) -> u32 {
    ability.saturating_add_signed(amount).clamp(1, BEST_ABILITY)
}

/// How many of each card lie in one place.
pub(super) type Pile = List<CardIx, u32>;

/// Each side has a stack of its own at a location.
fn stack_number(at: LocationIx, side: SideIx) -> Option<usize> {
    Some(2 * usize::from(at) + usize::from(side))
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// The side whose half of the turn it is.
    pub(super) active: SideIx,
    pub(super) troops: List<UnitIx, Troops>,
    /// The units that have been paired in this half of the turn.
    pub(super) paired: BTreeSet<UnitIx>,
    pub(super) leaders: List<GeneralIx, Leader>,
    pub(super) deck: Pile,
    pub(super) discards: Pile,
    /// Cards that have been played and wait for another copy.
    pub(super) tabled: Pile,
    pub(super) hands: List<SideIx, Pile>,
    /// Each is in the order of the ids.
    stacks: Stacks<LocationIx>,
    /// The last side to have been at each location alone, which has any cover there.
    holders: List<LocationIx, Option<SideIx>>,
}

impl State {
    pub(super) fn new(scenario: &Linked<Twtud>) -> Self {
        let (world, rules) = (&*scenario.world, &scenario.rules);
        let troops = scenario.stats.iter().map(|stats| Troops {
            officers: stats.officers,
            ..Troops::default()
        });
        let leaders = rules.generals.all.iter().map(|general| Leader {
            at: general.at,
            duty: Duty::Waiting,
            free_moves: 0,
            lasting_ability: general.ability,
            mood: (0, Turn(0)),
        });
        let no_cards: Pile = vec![0; rules.deck.cards.len()].into();
        let mut state = Self {
            active: world.first,
            troops: troops.collect(),
            paired: BTreeSet::new(),
            leaders: leaders.collect(),
            deck: rules.deck.cards.iter().map(|card| card.copies).collect(),
            hands: vec![no_cards.clone(); world.sides.len()].into(),
            discards: no_cards.clone(),
            tabled: no_cards,
            stacks: Stacks::new(2 * scenario.board.locations.len(), world),
            holders: vec![None; scenario.board.locations.len()].into(),
        };
        // The defender deploys first, and so holds any location where both sides start.
        for side in [world.side_after(world.first), world.first] {
            for &unit in world.sides[side].units.iter().rev() {
                let at = world.units[unit].at.and_then(|at| at.try_into().ok());
                state.restack(unit, at, world);
            }
        }
        state
    }

    /// Notes that a unit is now at `to`, or off the map.
    pub(super) fn restack(&mut self, unit: UnitIx, to: Option<LocationIx>, world: &World) {
        let side = world.units[unit].side;
        let enemy = world.side_after(side);
        let from = self.stacks.lift(unit);
        self.troops[unit].came_from = from;
        let is_at = |side, at| self.stacks.top(stack_number(at, side)).is_some();
        if let Some(from) = from.filter(|&from| !is_at(side, from)) {
            self.holders[from] = is_at(enemy, from).then_some(enemy);
        }
        if let Some(to) = to {
            self.stacks
                .put(unit, to, stack_number(to, side), |friend| friend < unit);
            self.holders[to].get_or_insert(side);
        }
    }
}

impl<'a> Now<'a> {
    /// A side's units at a location, in the order of their ids.
    pub(super) fn stack(
        self,
        at: LocationIx,
        side: SideIx,
    ) -> impl Iterator<Item = UnitIx> + Clone + use<'a> {
        self.state.stacks.units(stack_number(at, side))
    }

    pub(super) fn has_units(self, at: LocationIx, side: SideIx) -> bool {
        self.state.stacks.top(stack_number(at, side)).is_some()
    }

    pub(super) fn has_enemy(self, at: LocationIx, side: SideIx) -> bool {
        self.has_units(at, self.world.side_after(side))
    }

    pub(super) fn is_contested(self, at: LocationIx) -> bool {
        self.has_units(at, self.world.first) && self.has_enemy(at, self.world.first)
    }

    pub(super) fn was_first(self, at: LocationIx, side: SideIx) -> bool {
        self.state.holders[at] == Some(side)
    }

    pub(super) fn has_cover(self, at: LocationIx, side: SideIx) -> bool {
        let terrain = self.board().locations[at].terrain;
        self.was_first(at, side) && terrain.is_some_and(|terrain| self.rules().cover[terrain])
    }

    pub(super) fn is_at(self, unit: UnitIx, at: LocationIx) -> bool {
        self.place_of(unit) == Some(at)
    }

    pub(super) fn place_name(self, at: LocationIx) -> &'a str {
        &self.board().locations[at].name
    }

    pub(super) fn bases(self, unit: UnitIx) -> u32 {
        self.field.units[unit].strength
    }

    /// Flags are the last bases to be lost.
    pub(super) fn flags(self, unit: UnitIx) -> u32 {
        self.stats(unit).flags.min(self.bases(unit))
    }

    pub(super) fn officers(self, unit: UnitIx) -> u32 {
        self.state.troops[unit].officers
    }

    pub(super) fn activity(self, unit: UnitIx) -> Activity {
        self.state.troops[unit].activity
    }

    pub(super) fn role(self, unit: UnitIx) -> Role {
        self.activity(unit).role
    }

    pub(super) fn general(self, general: GeneralIx) -> &'a General {
        &self.rules().generals.all[general]
    }

    pub(super) fn ability(self, general: GeneralIx) -> u32 {
        self.state.leaders[general].ability(self.field.turn)
    }

    pub(super) fn actions_left(self, general: GeneralIx) -> u32 {
        match self.state.leaders[general].duty {
            Duty::Active(spent) => self.ability(general).saturating_sub(spent),
            Duty::Waiting | Duty::Tried => 0,
        }
    }
}
