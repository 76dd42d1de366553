//! The hex that a body of troops makes for, to carry out its intent.

use sandtable_model::board::Step;
use sandtable_model::systems::asoc::ArmyIx;
use sandtable_model::{Hex, Intent, List, ObjectiveIx, Point, SideIx, Stance, UnitIx};

use crate::hex_paths::{HexPaths, Paid};
use crate::systems::asoc::view::View;

/// The furthest that a defence stands in front of what it guards, in hexes.
const DEPTH_OF_DEFENCE: u32 = 2;
/// How far troops that delay keep from a stronger enemy, in hexes.
const ARMS_LENGTH: u32 = 3;
/// How near an enemy army must be to be fought before going on, in hexes.
const ENGAGEMENT: u32 = 5;
/// How near an enemy army must be to close a pocket, in hexes.
const POCKET: u32 = 7;
/// The weight of the enemies behind an army, as a share of its own, from which it falls back.
const POCKET_WEIGHT: f64 = 0.8;
/// How far along a roundabout way an army looks, in hexes.
const HORIZON: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub(super) hex: Hex,
    /// An attack that has taken its place is a defence.
    pub(super) stance: Stance,
    /// The place that a defence stands in front of.
    pub(super) ward: Option<Hex>,
}

impl Aim {
    fn new(hex: Hex, stance: Stance) -> Self {
        let ward = None;
        Self { hex, stance, ward }
    }

    pub(super) fn stand(hex: Hex) -> Self {
        Self::new(hex, Stance::Defend)
    }

    /// That of a unit which has a post of its own. One that withdraws still keeps out of fights.
    pub(super) fn for_post(self, post: Hex) -> Self {
        match self.stance {
            Stance::Withdraw => Self::new(post, Stance::Withdraw),
            _ => Self::stand(post),
        }
    }

    /// Whether a duty would turn troops that withdraw back from their way, by more than a step to a side does.
    pub(super) fn forbids(self, from: Hex, post: Hex, view: View<'_>) -> bool {
        self.stance == Stance::Withdraw
            && view.distance(post, self.hex) > view.distance(from, self.hex) + 1
    }

    pub(super) fn is_attack(self) -> bool {
        self.stance == Stance::Attack
    }

    /// Whether a hex is a fortress that is screened and not stormed, since it is not in the way.
    pub(super) fn passes_by(self, hex: Hex, enemy: SideIx, view: View<'_>) -> bool {
        view.distance(hex, self.hex) > 1 && view.fort_in(hex, enemy).is_some()
    }
}

/// `None` if the troops are to stay where they are, as those do that are directed to stand fast. Others
/// that stand keep their place in the front.
pub(super) fn aim(
    own: Mass,
    (intent, is_directed): (Intent, bool),
    masses: &[Mass],
    paths: &mut HexPaths,
    view: View<'_>,
) -> Option<Aim> {
    let place: Option<Hex> = intent.place(view.world).and_then(|at| at.try_into().ok());
    let (side, stance) = (own.side, intent.stance);
    let is_taken = |hex: Hex| {
        let is_exit =
            |&objective: &ObjectiveIx| view.world.objectives[objective].exit_for.is_some();
        view.cell(hex).owner == Some(side) && !view.cell(hex).objectives.iter().any(is_exit)
    };
    let holds_line = match place {
        Some(_) => matches!(stance, Stance::Attack | Stance::Defend | Stance::Delay),
        None => stance == Stance::Defend && !is_directed,
    };
    if let Some(hex) = holds_line
        .then(|| way_out_of_pocket(own, place, masses, view))
        .flatten()
    {
        return approach(own, Aim::stand(hex), paths, view);
    }
    let hex = match (stance, place) {
        (Stance::Attack, None) => nearest_enemy(own.centre, side, masses, view)
            .or_else(|| any_enemy(own, &|_| true, view))?,
        (_, None) if holds_line => own.centre,
        (_, None) => return None,
        (Stance::Attack, Some(hex)) if !is_taken(hex) => engage(own, hex, masses, view),
        (Stance::Attack | Stance::Defend, Some(hex)) => {
            let (ward, stand) = (Some(hex), Aim::stand(guard(own, hex, masses, view)));
            return approach(own, Aim { ward, ..stand }, paths, view);
        }
        (Stance::Delay, Some(hex)) => line_of_delay(own, hex, masses, view),
        (Stance::Withdraw | Stance::Reserve, Some(hex)) => hex,
    };
    approach(own, Aim::new(hex, stance), paths, view).or_else(|| {
        // The search that failed has been everywhere that the troops can go.
        let can_reach = |hex| paths.spent(view.board, hex).is_some();
        let hex = any_enemy(own, &can_reach, view).filter(|_| stance == Stance::Attack)?;
        approach(own, Aim::new(hex, stance), paths, view)
    })
}

/// Where troops fall back to if a stronger enemy has got behind them, whom no other army holds: level with the furthest of
/// those. Troops that are to hold a fortress stay in it.
fn way_out_of_pocket(
    own: Mass,
    place: Option<Hex>,
    masses: &[Mass],
    view: View<'_>,
) -> Option<Hex> {
    let (layout, forward) = (view.board.layout, view.setup.armies[own.army].forward);
    if place.is_some_and(|place| view.fort_in(place, own.side).is_some()) {
        return None;
    }
    let near = masses.iter().filter(|mass| {
        mass.side != own.side
            && view.distance(mass.centre, own.centre) <= POCKET
            && mass.shelter.is_none()
    });
    let depth = |mass: &Mass| forward.dot(layout.centre(own.centre) - layout.centre(mass.centre));
    let unopposed = |enemy: &Mass| {
        let friends = masses.iter().filter(|mass| {
            mass.side == own.side
                && mass.army != own.army
                && view.distance(mass.centre, enemy.centre) <= ARMS_LENGTH + 1
        });
        (enemy.weight - friends.map(|mass| mass.weight).sum::<f64>()).max(0.0)
    };
    let aside = |mass: &Mass| forward.cross(layout.centre(own.centre) - layout.centre(mass.centre));
    let behind = near.filter(|mass| felt_depth(depth(mass), aside(mass)) > 1.0);
    let (weight, deepest) = behind.fold((0.0, 0.0_f64), |(weight, deepest), mass| {
        (weight + unopposed(mass), deepest.max(depth(mass)))
    });
    let back = layout.hex_at(layout.centre(own.centre) - forward * (deepest + 1.0));
    (weight > POCKET_WEIGHT * own.weight)
        .then(|| toward(own.centre, back, u32::MAX - 1, own.side, view))
}

/// How far behind a line troops count as being. Far to a side, they are on another part of the front.
pub(super) fn felt_depth(depth: f64, aside: f64) -> f64 {
    depth - aside.abs() / 2.0
}

/// The nearest enemy that can be reached.
fn any_enemy(own: Mass, can_reach: &dyn Fn(Hex) -> bool, view: View<'_>) -> Option<Hex> {
    (view
        .field
        .of_side(view.world, view.world.side_after(own.side)))
    .filter(|&(unit, at)| view.stats(unit).role.holds_ground() && can_reach(at))
    .map(|(_, at)| at)
    .min_by_key(|&at| view.nearness(own.centre, at))
}

/// Turns an attack on the nearest enemy army of any weight that is in the open, and not left behind.
fn engage(own: Mass, goal: Hex, masses: &[Mass], view: View<'_>) -> Hex {
    let to_go = view.distance(own.centre, goal);
    let in_the_way = masses.iter().filter(|mass| {
        mass.side != own.side
            && 2.0 * mass.weight >= own.weight
            && view.distance(mass.centre, own.centre) <= ENGAGEMENT
            && view.distance(mass.centre, goal) <= to_go
            && mass.shelter.is_none()
    });
    let nearest = in_the_way.min_by_key(|mass| view.nearness(mass.centre, own.centre));
    nearest.map_or(goal, |mass| mass.centre)
}

/// A stand in front of a place, toward the nearest enemy and short of it. A fortress is held in it.
fn guard(own: Mass, place: Hex, masses: &[Mass], view: View<'_>) -> Hex {
    if view.fort_in(place, own.side).is_some() {
        return place;
    }
    let Some(threat) = nearest_enemy(place, own.side, masses, view) else {
        return place;
    };
    let depth = view
        .distance(place, threat)
        .saturating_sub(2)
        .min(DEPTH_OF_DEFENCE);
    toward(place, threat, depth, own.side, view)
}

/// Between the enemy and a place or, once he has taken that, between him and the army's own rear.
fn line_of_delay(own: Mass, place: Hex, masses: &[Mass], view: View<'_>) -> Hex {
    let (layout, forward) = (view.board.layout, view.setup.armies[own.army].forward);
    let rear = || layout.hex_at(layout.centre(own.centre) - forward * f64::from(ENGAGEMENT));
    let place = match view.cell(place).owner {
        Some(owner) if owner != own.side => toward(own.centre, rear(), ENGAGEMENT, own.side, view),
        _ => place,
    };
    let Some(threat) = nearest_enemy(place, own.side, masses, view) else {
        return own.centre;
    };
    let near = masses
        .iter()
        .filter(|mass| mass.side != own.side && view.distance(mass.centre, threat) <= ENGAGEMENT);
    let is_outmatched = 1.25 * near.map(|mass| mass.weight).sum::<f64>() > own.weight;
    let room = view
        .distance(place, threat)
        .saturating_sub(if is_outmatched { ARMS_LENGTH } else { 1 });
    toward(
        place,
        threat,
        room.min(view.distance(place, own.centre)),
        own.side,
        view,
    )
}

/// The hex so many steps from one toward another, or the last before that which a side can be in.
pub(super) fn toward(from: Hex, to: Hex, steps: u32, side: SideIx, view: View<'_>) -> Hex {
    let ahead = view.straight(from, to).take(steps as usize + 1);
    ahead
        .take_while(|&hex| view.is_passable(hex, side))
        .last()
        .unwrap_or(from)
}

/// The nearest troops of the nearest enemy army.
pub(super) fn nearest_enemy(to: Hex, side: SideIx, masses: &[Mass], view: View<'_>) -> Option<Hex> {
    let enemies = masses.iter().filter(|mass| mass.side != side);
    let nearest = enemies.min_by_key(|mass| view.nearness(mass.centre, to))?;
    let troops = view.troops_of(nearest.army).map(|(_, at)| at);
    troops.min_by_key(|&at| view.nearness(at, to))
}

/// The aim itself or, if sea or closed country lies on the straight line, a hex some way along the
/// route to it. `None` if there is no route. An aim that cannot itself be entered, such as a point of
/// an axis beyond a border, only gives a direction.
fn approach(own: Mass, aim: Aim, paths: &mut HexPaths, view: View<'_>) -> Option<Aim> {
    let is_passable = |hex| view.is_passable(hex, own.side);
    if !is_passable(aim.hex) || view.straight(own.centre, aim.hex).all(is_passable) {
        return Some(aim);
    }
    let pay = |_, spent: u32, step: Step<'_>| {
        view.is_passable(step.to, own.side)
            .then_some(Paid::in_passing(spent + 1))
    };
    let route = paths.cheapest(view.board, (own.centre, 0), aim.hex, pay)?;
    let hex = route.into_iter().take(HORIZON + 1).next_back()?;
    Some(Aim { hex, ..aim })
}

/// Troops of one army as one weight at one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mass {
    pub(super) army: ArmyIx,
    pub(super) side: SideIx,
    pub(super) centre: Hex,
    pub(super) weight: f64,
    /// How many they are.
    pub(super) units: usize,
    /// The fort of its own that it stands in or next to.
    pub(super) shelter: Option<Hex>,
}

impl Mass {
    /// Its centre is the unit that is nearest to the mean of them all.
    pub(super) fn of(
        army: ArmyIx,
        troops: impl Iterator<Item = (UnitIx, Hex)> + Clone,
        view: View<'_>,
    ) -> Option<Self> {
        let troops = || troops.clone();
        let point = |hex| view.board.layout.centre(hex);
        let mean = Point::mean(troops().map(|(_, at)| point(at)))?;
        // It is rounded so that two that are equally near are seen to be.
        let off_centre = |&at: &Hex| {
            let square = (point(at) - mean).dot(point(at) - mean);
            ((square * 1e6 + 0.5) as i64, view.rank(at))
        };
        let (side, centre) = (
            view.setup.armies[army].side,
            troops().map(|(_, at)| at).min_by_key(off_centre)?,
        );
        let mut around = [centre]
            .into_iter()
            .chain(view.board.layout.neighbours(centre));
        Some(Self {
            army,
            side,
            centre,
            weight: troops().map(|(unit, _)| view.weight_of(unit)).sum(),
            units: troops().count(),
            shelter: around.find(|&hex| view.fort_in(hex, side).is_some()),
        })
    }
}

/// The armies as they stood when last weighed.
#[derive(Clone, Debug, Default)]
pub(super) struct Situation {
    /// Of every army that has troops on the map, in order.
    pub(super) masses: Vec<Mass>,
    /// The revision of each army that its mass is of.
    revisions: List<ArmyIx, u64>,
}

impl Situation {
    /// Weighs again the armies that have changed.
    pub(super) fn update(&mut self, view: View<'_>) {
        self.revisions.resize(view.setup.armies.len(), 0);
        for (army, now) in view.open.ground.armies.iter_enumerated() {
            if std::mem::replace(&mut self.revisions[army], now.revision) != now.revision {
                let start = self.masses.partition_point(|mass| mass.army < army);
                let end = self.masses.partition_point(|mass| mass.army <= army);
                self.masses
                    .splice(start..end, Mass::of(army, view.troops_of(army), view));
            }
        }
    }
}
