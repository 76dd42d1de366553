//! BTS: the sequence of play, the round track and the time stamps.

use sandtable_model::Linked;
use sandtable_model::Scenario;
use sandtable_model::systems::bts::{Advance, Bts};

use super::Aids;
use crate::print::counter_sheets::marker;
use crate::print::page::INK;

/// How many markers there are of each stamp.
const COPIES: usize = 4;

pub(super) fn add(aids: &mut Aids, scenario: &Scenario) {
    let Some(linked) = Linked::<Bts>::of(scenario) else {
        return;
    };
    let time = &linked.rules.time;
    aids.counting_track("Round", 1..=time.rounds);
    aids.note("The marker stands on the first round of the player turn that is not used up.");
    let advance = match time.advance {
        Advance::Median => {
            "Advance the round by the median battle's length. Stamp the hex of each battle that \
             ended later with its last round, and remove the stamps that the turn has reached."
        }
        Advance::Longest => "Advance the round by the longest battle's length.",
    };
    aids.sequence(&[
        ("Arrivals", "Units arrive and leave."),
        ("Movement", "Move, overrun and plan attacks, in any order."),
        ("Combat", "Fight every planned attack, a roll to a round."),
        ("Time", advance),
        (
            "Go on or end",
            "The player turn ends if no attack was made, too little movement is left, or the force \
             fails its proficiency check. Otherwise go back to step 2.",
        ),
    ]);
    if time.advance == Advance::Median {
        for stamp in 1..=time.rounds {
            let stamp = marker(&stamp.to_string(), "Time stamp", INK, aids.counter);
            aids.markers.extend(std::iter::repeat_n(stamp, COPIES));
        }
    }
}
