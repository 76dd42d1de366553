//! What the choice of plans must know of a rule system, and the weights that it judges by there.
//!
//! The weights here and in each system's commander are those that won most in games against each
//! other and against simple scripts, on generated battles. Few matter to within a third.

/// What a unit counts for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    /// In a fight. Only its ratio to that of other units matters.
    pub(crate) power: f64,
    /// How far it usually gets in a turn: in the table's unit, in hexes or in links.
    pub(crate) pace: f64,
    /// Whether it can be sent by itself to take or guard a place.
    pub(crate) can_detach: bool,
    /// Whether it has works that it would lose by moving.
    pub(crate) is_dug_in: bool,
    /// What its ground multiplies its power by against an attack, beyond the holder's usual edge.
    pub(crate) shelter: f64,
}

impl Weight {
    /// Of a unit whose ground counts for no more than any holder's.
    pub(crate) fn new(power: f64, pace: f64, can_detach: bool) -> Self {
        Self {
            power,
            pace,
            can_detach,
            is_dug_in: false,
            shelter: 1.0,
        }
    }
}

/// How fighting goes under a rule system.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Warfare {
    /// What troops that have a place count for, against those that come for it.
    pub(crate) holders_edge: f64,
    /// The turns that it takes to win a place from an equal enemy.
    pub(crate) turns_a_fight: f64,
    /// What an army that is split in two halves loses by that, as a share of the points for losses.
    pub(crate) cost_of_dividing: f64,
    /// The doubt that is left when every objective is sure, as a share of all the points at stake.
    pub(crate) fortune: f64,
    /// Only troops on hexes make one that can be a [front](super::front).
    pub(crate) line: Option<Line>,
    /// What troops count for at a place of their side's, if they only stand in the way to it.
    pub(crate) screening: f64,
    pub(crate) exits: Exits,
    pub(crate) judgement: Judgement,
}

/// What a line of troops on hexes does to an enemy who would pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// It stops him, so it is the best guard of all that is behind it.
    Solid,
    /// It only slows him. Units slip through, and places need guards of their own.
    Porous,
}

/// How the forces that bear on a place are counted and compared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judgement {
    /// Troops so many turns from a place count half there. It is few, since plans are made again
    /// in every turn.
    pub(super) near: f64,
    /// The same for an enemy who would come to meet an attack that is made at once.
    pub(super) warning: f64,
    /// The least that an enemy counts for at the side's dearest place, if he has the whole game to get there.
    pub(super) foresight: f64,
    /// Whether a force counts as its square, as it does where it can outflank a smaller one.
    pub(super) has_square_law: bool,
    /// What a side makes of the enemy at a place that it might attack, and of one who might attack it.
    pub(super) in_attack: f64,
    pub(super) in_defence: f64,
    /// The least odds at which a side that is winning attacks.
    pub(super) least_odds: f64,
    /// What a side that is pressed makes of the enemy: at first, and then each time that
    /// too few attack.
    pub(super) dares: &'static [f64],
    /// Whether it keeps to the first of those until it trails and time is short.
    pub(super) is_patient: bool,
    /// The share of the smaller force at a place that the loser there is expected to lose.
    pub(super) stake: f64,
    /// How many times its usual pace a group can make, to be at a place before the game ends.
    pub(super) hurry: f64,
    /// What it counts for that a plan is the one that a group has already.
    pub(super) constancy: f64,
    /// The usual units that a place is taken to have, once a single unit has been sent to it.
    pub(super) errand: f64,
    /// The most that a commander's fancy for a place counts, by the measure of `constancy`.
    pub(super) fancy: f64,
}

/// How easily troops get away by an exit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exits {
    /// The units that usually leave by one in a turn.
    pub(super) rate: f64,
    /// What its guards count for, against the holders of a place that must be won.
    pub(super) guards: f64,
    /// Whether troops that only stand at one bar the way. If not, they must go there to fight.
    pub(super) can_be_barred: bool,
}

impl Exits {
    /// One stack fills it, or shuts it.
    pub(crate) const HEX: Self = Self {
        rate: 1.0,
        guards: 1.0,
        can_be_barred: true,
    };

    /// A whole army can go at once, but a march stops where it meets the enemy.
    pub(crate) const LOCATION: Self = Self {
        rate: f64::INFINITY,
        guards: 0.5,
        can_be_barred: true,
    };

    /// A whole army can go at once, and need only get past the guards.
    pub(crate) const fn on_a_table(guards: f64) -> Self {
        Self {
            rate: f64::INFINITY,
            guards,
            can_be_barred: false,
        }
    }
}

impl Judgement {
    /// Troops cover the ground about them, and a fight draws in their neighbours.
    pub(crate) const HEXES: Self = Self {
        near: 1.1,
        warning: 1.0,
        foresight: 0.25,
        has_square_law: true,
        in_attack: 1.6,
        in_defence: 0.6,
        least_odds: 1.0,
        dares: &[0.25, 0.0875, 0.030_625],
        is_patient: false,
        stake: 0.35,
        hurry: 1.0,
        constancy: 2.0,
        errand: 1.0,
        fancy: 1.2,
    };

    /// The same, but an attack can choose where to strike, and a line that turns to another goal
    /// loses its order.
    pub(crate) const TABLE: Self = Self {
        in_defence: 0.9,
        constancy: 5.0,
        ..Self::HEXES
    };

    /// Among locations, where only those who are at a place fight for it, and a march costs little
    /// but orders. It pays to go where the enemy is not, and to change the goal as he moves.
    pub(crate) const LOCATIONS: Self = Self {
        near: 0.33,
        warning: 0.3,
        foresight: 0.0,
        has_square_law: false,
        in_attack: 5.5,
        in_defence: 0.7,
        least_odds: 0.5,
        dares: &[0.85, 0.4, 0.2, 0.1, 0.03],
        is_patient: true,
        stake: 0.7,
        hurry: 2.5,
        constancy: 1.0,
        errand: 3.0,
        fancy: 0.5,
    };
}
