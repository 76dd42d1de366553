//! The roll for initiative, and the modifier points that win it or move its box.
//!
//! A tie is rolled again as part of the same roll, so the points not yet spent are kept for it.

use sandtable_model::SideIx;
use sandtable_model::systems::asoc::{PriorityBox, Rules, Stage};

use super::Play;
use super::event::Event;
use super::sequence::Step;
use super::view::View;
use crate::Refusal;
use crate::error::require;

/// The roll in progress, with a value for each side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contest {
    /// The dice, with the points spent to win.
    pub(super) totals: [u32; 2],
    /// The modifier points that are left for this roll.
    pub(super) points: [u32; 2],
    /// The points that the other side has given it for the next.
    pub(super) conceded: [u32; 2],
    /// Whether anyone has spent points on these dice.
    pub(super) has_bids: bool,
}

/// One throw of the dice, with a value for each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Throw {
    pub(super) dice: [u8; 2],
    pub(super) points: [u32; 2],
    /// Those of its points that the other side gave it.
    pub(super) conceded: [u32; 2],
}

/// Points spent on the dice, and the `total` that they make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub(super) side: SideIx,
    pub(super) points: u32,
    pub(super) total: u32,
}

/// How the winner gets from the box that was rolled to the box of its army.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dial {
    pub(super) rolled: PriorityBox,
    pub(super) taken: PriorityBox,
    pub(super) spent: u32,
    pub(super) conceded: u32,
}

impl Contest {
    pub(super) fn points_of(&self, side: SideIx) -> u32 {
        self.points[usize::from(side)]
    }

    /// How far a side is behind.
    pub(super) fn deficit(&self, side: SideIx) -> u32 {
        let side = usize::from(side);
        self.totals[1 - side].saturating_sub(self.totals[side])
    }

    /// The fewest points that are of any use: enough to draw level, or to break a tie.
    pub(super) fn least_bid(&self, side: SideIx) -> u32 {
        self.deficit(side).max(1)
    }

    pub(super) fn rolled_box(&self, rules: &Rules) -> PriorityBox {
        let lead = self.totals[0].abs_diff(self.totals[1]);
        PriorityBox(lead.min(rules.track.last_box.0))
    }

    /// The winner's own points pay for the distance first, in either direction.
    pub(super) fn dial(&self, winner: SideIx, taken: PriorityBox, rules: &Rules) -> Dial {
        let rolled = self.rolled_box(rules);
        let distance = rolled.0.abs_diff(taken.0);
        let spent = distance.min(self.points_of(winner));
        let conceded = (distance - spent) * rules.initiative.conceded_per_box;
        Dial {
            rolled,
            taken,
            spent,
            conceded,
        }
    }
}

/// Opens a new roll. Whatever was left of the last one's points is lost.
pub(super) fn roll(play: &mut Play<'_>) -> Step {
    let conceded = play.state().open.contest.conceded;
    let points = [0, 1].map(|side| {
        let modifiers = View::of(play.now()).modifiers_of(side.into());
        conceded[side] + modifiers.map(|modifier| modifier.initiative).sum::<u32>()
    });
    throw(points, conceded, play)
}

/// The side that opens the turn rolls first.
fn throw(points: [u32; 2], conceded: [u32; 2], play: &mut Play<'_>) -> Step {
    let faces: Vec<u8> = (1..=play.scenario.rules.initiative.die).collect();
    let (first, mut dice) = (play.world.first, [0; 2]);
    let second = play.world.side_after(first);
    for side in [first, second] {
        dice[usize::from(side)] = play.dice.roll(&faces);
    }
    play.emit(Event::Rolled(Throw {
        dice,
        points,
        conceded,
    }));
    let is_second_behind = play.state().open.contest.deficit(second) > 0;
    ask(if is_second_behind { second } else { first }, play)
}

/// Lets a side that is behind or level spend, if it has enough to matter.
fn ask(side: SideIx, play: &Play<'_>) -> Step {
    let contest = &play.state().open.contest;
    if contest.points_of(side) >= contest.least_bid(side) {
        Step::Deciding(Stage::Initiative, side)
    } else {
        Step::Finished(Stage::Initiative, side)
    }
}

pub(super) fn bid(side: SideIx, points: u32, play: &mut Play<'_>) -> Result<Step, Refusal> {
    let contest = play.state().open.contest;
    let (has, least) = (contest.points_of(side), contest.least_bid(side));
    require!(
        points <= has,
        "the side's modifier points come to only {has}"
    );
    require!(
        points >= least,
        "it takes at least {least} to change the roll"
    );
    let total = contest.totals[usize::from(side)] + points;
    play.emit(Event::Bid(Bid {
        side,
        points,
        total,
    }));
    Ok(ask(play.world.side_after(side), play))
}

/// What follows when a side spends no more. If the dice themselves are level, both may spend.
pub(super) fn pass(side: SideIx, play: &mut Play<'_>) -> Step {
    let (contest, other) = (play.state().open.contest, play.world.side_after(side));
    if contest.deficit(side) > 0 {
        Step::Deciding(Stage::Activation, other)
    } else if side == play.world.first && !contest.has_bids {
        ask(other, play)
    } else {
        throw(contest.points, [0; 2], play)
    }
}
