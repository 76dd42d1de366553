//! Troops that delay before a place to which others withdraw. They keep between the enemy and the
//! last of those, so that they do not outrun the troops that they are there to cover.

use sandtable_model::{Aim, AnyBoard, Intent, LocationIx, Position, Stance, World};

use super::appraisal::Group;

/// Each intent to delay that covers some troops, with the place of the hindmost.
#[derive(Clone, Debug, Default)]
pub(super) struct Rearguards(Vec<(Intent, Position)>);

impl Rearguards {
    pub(super) fn of(groups: &[Group], world: &World) -> Self {
        let chosen = groups
            .iter()
            .filter_map(|group| Some((group.choice?.0, group)));
        let withdrawing = Vec::from_iter(chosen.clone().filter(|&(intent, _)| {
            let is_exit = matches!(intent.aim, Some(Aim::Objective(objective))
                if world.objectives[objective].exit_for.is_some());
            intent.stance == Stance::Withdraw || (intent.stance == Stance::Attack && is_exit)
        }));
        let delays = chosen.filter(|(intent, _)| intent.stance == Stance::Delay);
        let rearguards = delays.filter_map(|(intent, _)| {
            let place = intent.place(world)?;
            let covered = withdrawing
                .iter()
                .filter(|(theirs, _)| theirs.place(world) == Some(place))
                .flat_map(|(_, group)| &group.members)
                .filter(|member| member.weight.pace > 0.0);
            let covered = Vec::from_iter(covered.map(|member| member.place.at));
            Some((intent, furthest(covered, place, world)?))
        });
        Self(rearguards.collect())
    }

    /// What an intent comes to while there are troops to cover.
    pub(super) fn apply(&self, intent: Intent) -> Intent {
        let rearguard = self.0.iter().find(|&&(theirs, _)| theirs == intent);
        rearguard.map_or(intent, |&(_, hindmost)| {
            Intent::new(Stance::Delay, Aim::At(hindmost))
        })
    }
}

/// Of some positions, the furthest from a place: in links, on a map of locations.
fn furthest(positions: Vec<Position>, place: Position, world: &World) -> Option<Position> {
    let mut positions = positions.into_iter().peekable();
    positions.peek()?;
    if let AnyBoard::Locations(map) = &world.board {
        let links = map.distances(place.try_into().ok(), |_| true);
        return positions.max_by_key(|&at| LocationIx::try_from(at).ok().and_then(|at| links[at]));
    }
    let distance = |&at: &Position| world.board.centre(at).distance(world.board.centre(place));
    positions.max_by(|a, b| distance(a).total_cmp(&distance(b)))
}
