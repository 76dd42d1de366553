//! Where the automatic commander sends an army.
//!
//! An army in an offensive goes forward along its axis and then makes for the targets, turning on
//! any army that stands in its way. Otherwise it holds the foremost safe point of its axis. With no
//! axis it goes where it is most needed: before a threatened objective, or to one weakly held.

use sandtable_model::board::Step;
use sandtable_model::systems::asoc::{ArmyIx, OffensiveIx};
use sandtable_model::{Hex, List, Point, SideIx};

use crate::hex_paths::{HexPaths, Paid};
use crate::systems::asoc::view::View;

/// The nearest objectives that an army considers.
const OBJECTIVES_WEIGHED: usize = 10;
/// How far beyond those objectives another army still bears on them, in hexes.
const INFLUENCE: u32 = 50;
/// The furthest that a defence stands in front of what it guards, in hexes.
const DEPTH_OF_DEFENCE: u32 = 5;
/// How near an enemy army must be to be fought before going on, in hexes.
const ENGAGEMENT: u32 = 5;
/// How far along a roundabout way an army looks, in hexes.
const HORIZON: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub(super) hex: Hex,
    /// Whether the army is to fight its way there, and not only to stand.
    pub(super) is_attack: bool,
}

impl Aim {
    fn attack(hex: Hex) -> Self {
        let is_attack = true;
        Self { hex, is_attack }
    }

    pub(super) fn stand(hex: Hex) -> Self {
        let is_attack = false;
        Self { hex, is_attack }
    }
}

pub(super) fn aim(
    army: ArmyIx,
    situation: &Situation,
    paths: &mut HexPaths,
    view: View<'_>,
) -> Option<Aim> {
    let own = Mass::of(army, view)?;
    let first = choose(own, situation, &|_| true, view)?;
    approach(own, first, paths, view).or_else(|| {
        // The search that failed has been everywhere that the army can go.
        let can_reach = |hex| paths.spent(view.board, hex).is_some();
        let second = choose(own, situation, &can_reach, view)?;
        approach(own, second, paths, view)
    })
}

/// Whether an army has a way to a hex.
type CanReach<'a> = &'a dyn Fn(Hex) -> bool;

fn choose(
    own: Mass,
    situation: &Situation,
    can_reach: CanReach<'_>,
    view: View<'_>,
) -> Option<Aim> {
    let masses = &situation.masses;
    let is_open = |aim: &Aim| can_reach(aim.hex);
    let engaged = |aim| Some(engage(own, aim, masses, view)).filter(is_open);
    offensive_aim(own, &situation.offensives[own.army], can_reach, view)
        .map(|aim| engaged(aim).unwrap_or(aim))
        .or_else(|| hold_axis(own, masses, view).filter(is_open))
        .or_else(|| greatest_need(own, masses, can_reach, view))
        .or_else(|| any_enemy(own, masses, can_reach, view).map(Aim::attack))
}

/// The nearest enemy army or, with no way to that, the nearest enemy that can be reached.
fn any_enemy(own: Mass, masses: &[Mass], can_reach: CanReach<'_>, view: View<'_>) -> Option<Hex> {
    let nearest = nearest_enemy(own.centre, own.side, masses, view);
    nearest.filter(|&hex| can_reach(hex)).or_else(|| {
        let enemy = view.world.side_after(own.side);
        (view.field.of_side(view.world, enemy))
            .filter(|&(unit, at)| view.stats(unit).role.holds_ground() && can_reach(at))
            .map(|(_, at)| at)
            .min_by_key(|&at| view.distance(own.centre, at))
    })
}

fn offensive_aim(
    own: Mass,
    offensives: &[OffensiveIx],
    can_reach: CanReach<'_>,
    view: View<'_>,
) -> Option<Aim> {
    let army = &view.setup.armies[own.army];
    let is_running = |&&plan: &&OffensiveIx| view.open.offensives[plan].is_running;
    let plan = &view.setup.offensives[*offensives.iter().find(is_running)?];
    let is_ahead = |hex: &Hex| view.cell(*hex).owner != Some(army.side) && can_reach(*hex);
    // A point of the axis is left behind once the army is nearer than it to the next.
    let is_passed = |index: usize| {
        let next = army.axis.get(index + 1);
        next.is_some_and(|&next| {
            view.distance(own.centre, next) < view.distance(army.axis[index], next)
        })
    };
    let mut axis = army.axis.iter().enumerate();
    let on_axis = axis
        .find(|&(index, hex)| is_ahead(hex) && !is_passed(index))
        .map(|(_, &hex)| hex);
    let targets = plan.targets.iter().copied().filter(is_ahead);
    let hex = on_axis.or_else(|| targets.min_by_key(|&hex| view.distance(own.centre, hex)))?;
    Some(Aim::attack(hex))
}

/// Turns an attack on the nearest enemy army of any weight that has not been left behind.
fn engage(own: Mass, aim: Aim, masses: &[Mass], view: View<'_>) -> Aim {
    let side = own.side;
    let in_the_way = masses.iter().filter(|mass| {
        mass.side != side
            && 2.0 * mass.weight >= own.weight
            && view.distance(mass.centre, own.centre) <= ENGAGEMENT
            && view.distance(mass.centre, aim.hex) <= view.distance(own.centre, aim.hex) + 1
    });
    let nearest = in_the_way.min_by_key(|mass| view.distance(mass.centre, own.centre));
    Aim {
        hex: nearest.map_or(aim.hex, |mass| mass.centre),
        ..aim
    }
}

/// Goes up the axis from its rear for as long as each point is the side's own and no enemy army is
/// behind it. A point beyond that is taken if the army is much the nearest to it.
fn hold_axis(own: Mass, masses: &[Mass], view: View<'_>) -> Option<Aim> {
    let army = &view.setup.armies[own.army];
    let is_threat = |mass: &&Mass| mass.side != army.side && 3.0 * mass.weight >= own.weight;
    let enemy_from = |hex| {
        let enemies = masses.iter().filter(is_threat);
        let distances = enemies.map(|mass| view.distance(mass.centre, hex));
        distances.min().unwrap_or(u32::MAX)
    };
    let mut held = *army.axis.first()?;
    for &next in &army.axis {
        if next != held && enemy_from(held) <= view.distance(held, next) {
            break;
        }
        if view.cell(next).owner != Some(army.side) {
            let is_open = view.cell(next).enemy(army.side).holders == 0
                && view.distance(own.centre, next) + 2 < enemy_from(next);
            if is_open || next == held {
                return Some(Aim::attack(next));
            }
            break;
        }
        held = next;
    }
    Some(guard(held, army.side, 2, masses, view))
}

/// A stand at most `depth` hexes in front of a place, toward the nearest enemy and short of it.
fn guard(place: Hex, side: SideIx, depth: u32, masses: &[Mass], view: View<'_>) -> Aim {
    let post = nearest_enemy(place, side, masses, view).and_then(|threat| {
        let depth = view.distance(place, threat).saturating_sub(2).min(depth);
        let ahead = straight(place, threat, view).take(depth as usize + 1);
        ahead.take_while(|&hex| view.is_passable(hex, side)).last()
    });
    Aim::stand(post.unwrap_or(place))
}

/// The objectives that an army weighs, nearest first: each one's distance, hex and points, and
/// whether the side holds it.
fn nearest_objectives(
    own: Mass,
    can_reach: CanReach<'_>,
    view: View<'_>,
) -> Vec<(u32, Hex, f64, bool)> {
    let mut near: Vec<(u32, Hex, f64, bool)> = Vec::new();
    for (objective, &holder) in view.world.objectives.iter().zip(&view.field.holders) {
        let Ok(hex) = objective.at.try_into() else {
            continue;
        };
        let distance = view.distance(own.centre, hex);
        let last = near.get(OBJECTIVES_WEIGHED - 1);
        if last.is_none_or(|last| distance < last.0)
            && view.is_passable(hex, own.side)
            && can_reach(hex)
        {
            let place = near.partition_point(|other| other.0 <= distance);
            let is_ours = holder == Some(own.side);
            near.insert(
                place,
                (distance, hex, objective.appeal_to(own.side), is_ours),
            );
            near.truncate(OBJECTIVES_WEIGHED);
        }
    }
    near
}

fn greatest_need(
    own: Mass,
    masses: &[Mass],
    can_reach: CanReach<'_>,
    view: View<'_>,
) -> Option<Aim> {
    let (side, enemy) = (own.side, view.world.side_after(own.side));
    let near = nearest_objectives(own, can_reach, view);
    let reach = near.last()?.0 + INFLUENCE;
    let bears =
        |mass: &&Mass| mass.army != own.army && view.distance(mass.centre, own.centre) <= reach;
    let others: Vec<&Mass> = masses.iter().filter(bears).collect();
    let worth = |&(distance, hex, points, is_ours): &(u32, Hex, f64, bool)| {
        let (mut friends, mut enemies) = (0.0, 0.0);
        for mass in &others {
            match mass.side == side {
                true => friends += mass.bearing_on(hex, view),
                false => enemies += mass.bearing_on(hex, view),
            }
        }
        // The side's share of the force about the place, and what this army would add to it.
        let added = own.weight / 36.0;
        match view.fort_in(hex, if is_ours { side } else { enemy }) {
            Some(fort) if is_ours => friends += view.defence_of(fort) / 9.0,
            Some(fort) => enemies += view.defence_of(fort) / 3.0,
            None => {}
        }
        let share = |ours: f64| match is_ours {
            true => (ours + 0.1) / (ours + enemies + 0.1),
            false => ours / (ours + 3.0 * enemies + 0.1),
        };
        points * (share(friends + added) - share(friends)) / (f64::from(distance) + 6.0)
    };
    let weighed = near.iter().map(|target| (worth(target), target));
    let (_, &(_, hex, _, is_ours)) = weighed.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(match is_ours {
        true => guard(hex, side, DEPTH_OF_DEFENCE, masses, view),
        false => Aim::attack(hex),
    })
}

/// The nearest troops of the nearest enemy army.
fn nearest_enemy(to: Hex, side: SideIx, masses: &[Mass], view: View<'_>) -> Option<Hex> {
    let enemies = masses.iter().filter(|mass| mass.side != side);
    let nearest = enemies.min_by_key(|mass| view.distance(mass.centre, to))?;
    let troops = view.troops_of(nearest.army).map(|(_, at)| at);
    troops.min_by_key(|&at| view.distance(at, to))
}

/// The hexes from one to another as the crow flies.
fn straight(from: Hex, to: Hex, view: View<'_>) -> impl Iterator<Item = Hex> {
    let layout = view.board.layout;
    let gap = move |hex| layout.centre(hex).distance(layout.centre(to));
    std::iter::successors(Some(from), move |&hex| {
        let around = layout.neighbours(hex).into_iter();
        let nearer = around.min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        nearer.filter(|_| hex != to)
    })
}

/// The aim itself or, if sea or closed country lies on the straight line, a hex some way along the
/// route to it. `None` if there is no route. An aim that cannot itself be entered, such as a point of
/// an axis beyond a border, only gives a direction.
fn approach(own: Mass, aim: Aim, paths: &mut HexPaths, view: View<'_>) -> Option<Aim> {
    let is_passable = |hex| view.is_passable(hex, own.side);
    if !is_passable(aim.hex) || straight(own.centre, aim.hex, view).all(is_passable) {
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

/// An army's troops as one weight at one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mass {
    pub(super) army: ArmyIx,
    pub(super) side: SideIx,
    pub(super) centre: Hex,
    pub(super) weight: f64,
}

impl Mass {
    /// Its centre is the unit that is nearest to the mean of them all.
    fn of(army: ArmyIx, view: View<'_>) -> Option<Self> {
        let troops = || view.troops_of(army);
        let point = |hex| view.board.layout.centre(hex);
        let mean = Point::mean(troops().map(|(_, at)| point(at)))?;
        let off_centre = troops().map(|(_, at)| (point(at).distance(mean), at));
        Some(Self {
            army,
            side: view.setup.armies[army].side,
            centre: off_centre.min_by(|a, b| a.0.total_cmp(&b.0))?.1,
            weight: troops()
                .map(|(unit, _)| view.attack_of(unit) + view.defence_of(unit))
                .sum(),
        })
    }

    /// What it counts for at a hex.
    fn bearing_on(&self, hex: Hex, view: View<'_>) -> f64 {
        let distance = f64::from(view.distance(self.centre, hex)) + 3.0;
        self.weight / (distance * distance)
    }
}

/// The armies as they stood when an activation began.
#[derive(Clone, Debug, Default)]
pub(super) struct Situation {
    /// Of every army that has troops on the map, in order.
    pub(super) masses: Vec<Mass>,
    /// The offensives that each army is assigned to.
    pub(super) offensives: List<ArmyIx, Vec<OffensiveIx>>,
    /// The revision of each army that its mass is of.
    revisions: List<ArmyIx, u64>,
}

impl Situation {
    /// Weighs again the armies that have changed.
    pub(super) fn update(&mut self, view: View<'_>) {
        if self.revisions.is_empty() {
            self.revisions.resize(view.setup.armies.len(), 0);
            self.offensives.resize(view.setup.armies.len(), Vec::new());
            for (offensive, plan) in view.setup.offensives.iter_enumerated() {
                for &army in &plan.armies {
                    self.offensives[army].push(offensive);
                }
            }
        }
        for (army, now) in view.open.ground.armies.iter_enumerated() {
            if std::mem::replace(&mut self.revisions[army], now.revision) != now.revision {
                let start = self.masses.partition_point(|mass| mass.army < army);
                let end = self.masses.partition_point(|mass| mass.army <= army);
                self.masses.splice(start..end, Mass::of(army, view));
            }
        }
    }
}
