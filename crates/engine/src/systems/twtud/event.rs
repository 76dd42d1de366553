//! What can happen in TWTUD, and the change that each thing makes.

use sandtable_model::systems::twtud::{CardIx, Draw, GeneralIx, Twtud};
use sandtable_model::{Linked, LocationIx, SideIx, UnitIx};

use super::cards::Casting;
use super::morale::Verdict;
use super::roll::{Roll, Test};
use super::state::{Activity, Duty, Role, State};
use crate::field::Field;

/// Bases and officers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strength {
    pub(super) bases: u32,
    pub(super) officers: u32,
}

/// A change in a unit's strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Toll {
    pub(super) unit: UnitIx,
    pub(super) at: LocationIx,
    pub(super) before: Strength,
    pub(super) after: Strength,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AbilityChange {
    pub(super) amount: i32,
    pub(super) permanent: bool,
    /// What he has afterwards.
    pub(super) ability: u32,
}

/// What a move costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fare {
    /// A general's action.
    Order,
    /// A move that a card gave.
    Free,
    /// Nothing, since it is a flight from the enemy.
    Flight,
}

/// Which showing of a roll this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Take {
    First,
    Rerolled,
    /// The same dice, after a card has changed their meaning.
    Revised,
}

/// Why a card is discarded unplayed.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Waste {
    ByCard,
    Unplayable,
    PastLimit,
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Dealt(SideIx),
    /// The attacker's die, then the defender's.
    FateRolled {
        dice: [u8; 2],
        has_yielded: bool,
    },
    Drew(SideIx, CardIx),
    /// A draw, as the enemy sees it.
    DrewFaceDown(SideIx),
    NothingToDraw(SideIx),
    Reshuffled(u32),
    Discarded(SideIx, CardIx, Waste),
    /// A discard from the hand, as the enemy sees it.
    DiscardedFaceDown(SideIx),
    /// The number counts this copy and those on the table.
    Played(Casting, u32),
    Hastened(UnitIx, u32),
    Spurred(GeneralIx, u32),
    AbilityChanged(GeneralIx, AbilityChange),
    BroughtOn(UnitIx, LocationIx),
    OrdersBegan(SideIx),
    OrdersEnded(SideIx),
    Rolled(Box<Roll>, Take),
    Activated(GeneralIx, u32),
    Rode(GeneralIx, [LocationIx; 2], Fare),
    Moved(UnitIx, Vec<LocationIx>, Fare),
    Engaged(UnitIx, LocationIx),
    /// The active side's unit, then its opponent.
    Paired(UnitIx, UnitIx),
    Joined(UnitIx, UnitIx),
    Supported(UnitIx, UnitIx),
    Scooted(UnitIx, LocationIx),
    StrengthChanged(Toll),
    Halted(UnitIx),
    /// With nowhere to go, the unit surrenders.
    GaveWay {
        toll: Toll,
        verdict: Verdict,
        to: Option<LocationIx>,
    },
    Charged(UnitIx, UnitIx),
    /// Its die against its officers, and the enemy that it falls on.
    AdvanceTested(UnitIx, u8, u32, Option<UnitIx>),
}

impl Event {
    pub(super) fn apply(
        &self,
        scenario: &Linked<Twtud>,
        field: &mut Field<LocationIx>,
        state: &mut State,
    ) {
        let (world, rules) = (&*scenario.world, &scenario.rules);
        // Cards from a table are made as they are drawn, and never come back.
        let copy = u32::from(rules.deck.draw == Draw::Deck);
        let put = |unit, to: Option<LocationIx>, field: &mut Field<_>, state: &mut State| {
            match to {
                Some(to) => field.place(unit, to),
                None => field.destroy(unit),
            }
            state.restack(unit, to, world);
        };
        match *self {
            Self::Drew(side, card) => {
                state.deck[card] -= copy;
                state.hands[side][card] += 1;
            }
            Self::Reshuffled(_) => {
                for (deck, discards) in state.deck.iter_mut().zip(&mut state.discards) {
                    *deck += std::mem::take(discards);
                }
            }
            Self::Discarded(side, card, _) => {
                state.hands[side][card] -= 1;
                state.discards[card] += copy;
            }
            Self::Played(Casting { player, card, .. }, copies) => {
                state.hands[player][card] -= 1;
                state.tabled[card] = copies % rules.deck.cards[card].nth_play;
                state.discards[card] += copy * (copies - state.tabled[card]);
            }
            Self::Hastened(unit, moves) => state.troops[unit].free_moves += moves,
            Self::Spurred(general, moves) => state.leaders[general].free_moves += moves,
            Self::AbilityChanged(general, change) => {
                let lasts = (!change.permanent).then_some(field.turn);
                state.leaders[general].change_ability(change.amount, lasts);
            }
            Self::BroughtOn(unit, at) => put(unit, Some(at), field, state),
            Self::OrdersBegan(side) => {
                state.active = side;
                state.paired.clear();
                for troops in &mut state.troops {
                    troops.activity = Activity::default();
                }
                for (leader, general) in state.leaders.iter_mut().zip(&rules.generals.all) {
                    let leads = general.is_chief && general.side == side;
                    leader.duty = if leads {
                        Duty::Active(0)
                    } else {
                        Duty::Waiting
                    };
                }
            }
            Self::OrdersEnded(side) => {
                for &unit in &world.sides[side].units {
                    state.troops[unit].free_moves = 0;
                }
                for (general, _) in rules.generals.of_side(side) {
                    state.leaders[general].free_moves = 0;
                }
            }
            Self::Rolled(ref roll, Take::First) => match roll.test {
                Test::Activation { chief, general, .. } => {
                    state.leaders[chief].spend_action();
                    state.leaders[general].duty = Duty::Tried;
                }
                Test::Order { by, unit, to, .. } => {
                    state.leaders[by].spend_action();
                    let activity = &mut state.troops[unit].activity;
                    activity.was_ordered = true;
                    if to.is_none() {
                        activity.role = Role::Balked;
                    }
                }
                Test::Volley(_) | Test::Morale { .. } => {}
            },
            Self::Activated(general, _) => state.leaders[general].duty = Duty::Active(0),
            Self::Rode(general, [_, to], fare) => {
                let leader = &mut state.leaders[general];
                leader.at = to;
                match fare {
                    Fare::Order => leader.spend_action(),
                    Fare::Free => leader.free_moves -= 1,
                    Fare::Flight => {}
                }
            }
            Self::Moved(unit, ref path, fare) => {
                for &to in &path[1..] {
                    put(unit, Some(to), field, state);
                }
                let troops = &mut state.troops[unit];
                troops.free_moves -= u32::from(fare == Fare::Free);
                troops.activity.role = Role::Free;
            }
            Self::Engaged(unit, _) => state.troops[unit].activity.role = Role::Engaging,
            Self::Paired(unit, enemy) => {
                state.troops[unit].activity.role = Role::Paired(enemy);
                state.troops[enemy].activity.role = Role::Paired(unit);
                state.paired.extend([unit, enemy]);
            }
            Self::Joined(gun, host) => {
                state.troops[gun].activity.role = Role::Attached(host);
                state.troops[gun].is_deployed |= scenario.stats[gun].deploys;
            }
            Self::Supported(unit, friend) => {
                state.troops[unit].activity.role = Role::Supporting(friend);
                state.troops[friend].activity.supporter = Some(unit);
            }
            Self::Scooted(unit, to) => {
                let role =
                    std::mem::replace(&mut state.troops[unit].activity.role, Role::Scooting(to));
                if let Role::Paired(enemy) = role {
                    state.troops[enemy].activity.role = Role::Free;
                }
            }
            Self::StrengthChanged(toll) => {
                toll.apply(field, state);
                if toll.after.bases == 0 {
                    put(toll.unit, None, field, state);
                }
            }
            Self::Halted(unit) | Self::Charged(unit, _) => {
                let activity = &mut state.troops[unit].activity;
                (activity.is_spent, activity.has_losses) = (true, false);
            }
            Self::GaveWay { toll, to, .. } => {
                toll.apply(field, state);
                put(toll.unit, to, field, state);
                state.troops[toll.unit].prisoners +=
                    toll.before.bases - field.units[toll.unit].strength;
            }
            Self::Dealt(_)
            | Self::FateRolled { .. }
            | Self::DrewFaceDown(_)
            | Self::DiscardedFaceDown(_)
            | Self::NothingToDraw(_)
            | Self::Rolled(..)
            | Self::AdvanceTested(..) => {}
        }
    }
}

impl Toll {
    pub(super) fn is_loss(&self) -> bool {
        self.after.bases < self.before.bases || self.after.officers < self.before.officers
    }

    fn apply(&self, field: &mut Field<LocationIx>, state: &mut State) {
        field.set_strength(self.unit, self.after.bases);
        let troops = &mut state.troops[self.unit];
        troops.officers = self.after.officers;
        troops.activity.has_losses |= self.is_loss();
    }
}
