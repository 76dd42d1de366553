//! Troops that delay before a place to which others withdraw. They stand fast until the last of those
//! have passed them, and then fall back on the hindmost, so that they outrun nobody.

use sandtable_model::{Aim, AnyBoard, Intent, LocationIx, Position, SideIx, Stance, World};

use super::appraisal::Group;

/// Each intent to delay that covers some troops, with what it comes to.
#[derive(Clone, Debug, Default)]
pub(super) struct Rearguards(Vec<(Intent, Intent)>);

impl Rearguards {
    pub(super) fn of(groups: &[Group], side: SideIx, world: &World) -> Self {
        let intents = || groups.iter().filter_map(|group| Some(group.choice?.0));
        let withdrawals =
            Vec::from_iter(intents().filter(|&intent| is_withdrawal(intent, side, world)));
        let mut rearguards = Vec::new();
        for delay in intents().filter(|intent| intent.stance == Stance::Delay) {
            let is_covered = |intent: &Intent| intent.place(world) == delay.place(world);
            if !withdrawals.iter().any(is_covered)
                || rearguards.iter().any(|&(known, _)| known == delay)
            {
                continue;
            }
            let members = groups.iter().filter_map(|group| {
                let (intent, _) = group.choice?;
                let takes_part =
                    intent == delay || (is_covered(&intent) && is_withdrawal(intent, side, world));
                takes_part.then(|| {
                    group
                        .members
                        .iter()
                        .map(move |member| (member, intent == delay))
                })
            });
            let mobile = members
                .flatten()
                .filter(|(member, _)| member.weight.pace > 0.0);
            let troops = mobile.map(|(member, is_guard)| (member.place.at, is_guard));
            rearguards.extend(part_of(delay, troops, world).map(|part| (delay, part)));
        }
        Self(rearguards)
    }

    /// What an intent comes to while there are troops to cover.
    pub(super) fn apply(&self, intent: Intent) -> Intent {
        let rearguard = self.0.iter().find(|&&(delay, _)| delay == intent);
        rearguard.map_or(intent, |&(_, part)| part)
    }
}

fn is_withdrawal(intent: Intent, side: SideIx, world: &World) -> bool {
    let is_exit = intent.exit_for(world) == Some(side);
    intent.stance == Stance::Withdraw || (intent.stance == Stance::Attack && is_exit)
}

/// A rearguard's part, by where each of the `troops` is and whether it is of the guard.
fn part_of(
    delay: Intent,
    troops: impl Iterator<Item = (Position, bool)> + Clone,
    world: &World,
) -> Option<Intent> {
    let place = delay.place(world)?;
    let links = match &world.board {
        AnyBoard::Locations(map) => Some(map.distances(place.try_into().ok(), |_| true)),
        _ => None,
    };
    let distance = |at: Position| match links.as_ref().zip(LocationIx::try_from(at).ok()) {
        Some((links, at)) => links[at].map_or(0.0, f64::from),
        None => world.board.centre(at).distance(world.board.centre(place)),
    };
    let [guard, covered] = [true, false].map(|is_wanted| {
        let some = troops
            .clone()
            .filter(|&(_, is_guard)| is_guard == is_wanted);
        some.map(|(at, _)| at)
            .max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    });
    Some(match distance(guard?) > distance(covered?) {
        true => Intent::new(Stance::Delay, covered.map(Aim::At)),
        false => Intent::new(Stance::Reserve, None),
    })
}
