//! A subphase of Army Activation: the priority track, reserves, and who acts next.

use sandtable_model::SideIx;
use sandtable_model::systems::asoc::{ArmyIx, PriorityBox, Stage, Tempo, Track};

use super::event::Event;
use super::sequence::Step;
use super::state::{Chit, Posture};
use super::view::View;
use super::{Play, initiative};
use crate::Refusal;
use crate::error::require;

impl View<'_> {
    /// Whether the enemy has no army left on the track, so that `side` needs no roll.
    pub(super) fn is_alone(&self, side: SideIx) -> bool {
        self.waiting(self.world.side_after(side)).next().is_none()
    }

    /// The armies of either side that are adjacent to `army`, itself among them, in order.
    pub(super) fn adjacent_to(self, army: ArmyIx) -> Vec<ArmyIx> {
        let reach = self.rules.initiative.adjacent_within;
        let mut armies = Vec::new();
        for (_, at) in self.units_of(army) {
            for hex in self.board.layout.within(at, reach) {
                for other in self.stack(hex).filter_map(|unit| self.setup.army_of[unit]) {
                    if let Err(place) = armies.binary_search(&other) {
                        armies.insert(place, other);
                    }
                }
            }
        }
        armies
    }

    pub(super) fn may_reserve(&self, army: ArmyIx) -> Result<(), Refusal> {
        require!(
            self.open.tempo != Some(Tempo::Limited) || self.rules.initiative.limited_reserves,
            "no army may go into reserve in the Limited subphase"
        );
        let name = &self.setup.armies[army].name;
        let has_reserved = self.open.armies[army].has_reserved;
        require!(
            !has_reserved,
            "{name} has been in reserve once in this subphase"
        );
        Ok(())
    }

    fn require_waiting(&self, army: ArmyIx) -> Result<(), Refusal> {
        let is_waiting = self.open.armies[army].posture == Posture::Waiting;
        let name = &self.setup.armies[army].name;
        require!(is_waiting, "{name} is not on the priority track");
        Ok(())
    }

    /// Splits a side's reserves into those that are joined to `army`, directly or through each
    /// other, and the rest. With the enemy finished, all are joined.
    fn split_reserves(&self, side: SideIx, army: ArmyIx) -> (Vec<ArmyIx>, Vec<ArmyIx>) {
        let mut apart: Vec<ArmyIx> = self.in_posture(side, Posture::InReserve).collect();
        if apart.is_empty() || self.is_alone(side) {
            return (apart, Vec::new());
        }
        let (mut joined, mut frontier) = (Vec::new(), vec![army]);
        while let Some(link) = frontier.pop() {
            let adjacent = self.adjacent_to(link);
            frontier.extend(apart.extract_if(.., |other| adjacent.contains(other)));
            joined.extend((link != army).then_some(link));
        }
        (joined, apart)
    }
}

/// Puts the armies that take part on the track, in their preferred boxes as far as those balance.
pub(super) fn begin_subphase(tempo: Tempo, play: &mut Play<'_>) -> Step {
    let view = View::of(play.now());
    let mut chits = Vec::new();
    for side in view.world.sides.keys() {
        let armies = view
            .armies_of(side)
            .filter(|&army| view.acts_in(army, tempo));
        let (armies, mut boxes): (Vec<ArmyIx>, Vec<PriorityBox>) = armies
            .map(|army| (army, view.setup.armies[army].priority(tempo)))
            .unzip();
        view.rules.track.balance(&mut boxes);
        chits.extend(armies.into_iter().zip(boxes));
    }
    play.emit(Event::SubphaseBegan(tempo, chits));
    Step::Offering(Stage::Priorities, play.world.first)
}

pub(super) fn prioritise(side: SideIx, boxes: &[Chit], play: &mut Play<'_>) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let track = view.rules.track;
    for &(army, place) in boxes {
        view.require_waiting(army)?;
        require!(
            (1..=track.last_box.0).contains(&place.0),
            "the track has no box {}",
            place.0
        );
    }
    let chit = |army| boxes.iter().copied().find(|chit| chit.0 == army);
    let chits = view
        .waiting(side)
        .map(|army| chit(army).unwrap_or((army, track.start_box)));
    let chits: Vec<Chit> = chits.collect();
    let sum = Track::sum(chits.iter().map(|chit| chit.1));
    let wanted = track.balanced_sum(chits.len());
    require!(
        sum == wanted,
        "the boxes add up to {sum}, and must add up to {wanted}"
    );
    play.emit(Event::Prioritised(side, chits));
    Ok(())
}

/// Rolls for the next activation, or gives it to the only side with armies, or ends the subphase.
pub(super) fn next(play: &mut Play<'_>) -> Step {
    let view = View::of(play.now());
    let sides = [view.world.first, view.world.side_after(view.world.first)];
    match sides.map(|side| view.waiting(side).next().is_some()) {
        [true, true] => return initiative::roll(play),
        [true, false] => return Step::Deciding(Stage::Activation, sides[0]),
        [false, true] => return Step::Deciding(Stage::Activation, sides[1]),
        [false, false] => {}
    }
    for side in sides {
        let reserves: Vec<ArmyIx> = view.in_posture(side, Posture::InReserve).collect();
        if !reserves.is_empty() {
            play.emit(Event::Began(Vec::new(), reserves));
            return Step::Deciding(Stage::Operations, side);
        }
    }
    match view.open.tempo {
        Some(Tempo::Offensive) => Step::Subphase(Tempo::Standard),
        Some(Tempo::Standard) => Step::Subphase(Tempo::Limited),
        Some(Tempo::Limited) | None => Step::Resolution,
    }
}

/// Pays for the army's box and sends back the reserves that are not joined to it. Returns those
/// that are.
fn choose(side: SideIx, armies: &[ArmyIx], play: &mut Play<'_>) -> Vec<ArmyIx> {
    let view = View::of(play.now());
    let (joined, apart) = view.split_reserves(side, armies[0]);
    let (contest, taken) = (&view.open.contest, play.state().boxes[armies[0]]);
    let dial = (!view.is_alone(side)).then(|| contest.dial(side, taken, view.rules));
    play.emit(Event::Activated(side, armies.to_vec(), dial));
    if !apart.is_empty() {
        play.emit(Event::Returned {
            reserves: apart,
            by: armies[0],
        });
    }
    joined
}

pub(super) fn activate(
    side: SideIx,
    armies: &[ArmyIx],
    play: &mut Play<'_>,
) -> Result<Step, Refusal> {
    let view = View::of(play.now());
    require!(!armies.is_empty(), "no army is named");
    require!(
        armies.len() == 1 || view.is_alone(side),
        "armies act together for free only once the enemy has none left"
    );
    for (index, &army) in armies.iter().enumerate() {
        view.require_waiting(army)?;
        let name = &view.setup.armies[army].name;
        require!(!armies[..index].contains(&army), "{name} is named twice");
    }
    let reserves = choose(side, armies, play);
    play.emit(Event::Began(armies.to_vec(), reserves));
    Ok(Step::Deciding(Stage::Operations, side))
}

pub(super) fn reserve(side: SideIx, army: ArmyIx, play: &mut Play<'_>) -> Result<Step, Refusal> {
    let view = View::of(play.now());
    view.require_waiting(army)?;
    view.may_reserve(army)?;
    choose(side, &[army], play);
    play.emit(Event::Reserved(army));
    Ok(Step::NextActivation)
}
