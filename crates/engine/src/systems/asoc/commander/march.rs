//! The march of one unit: where it is wanted, the hexes that it looks at on the way, and the order.

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::{ArmyIx, Command, Role};
use sandtable_model::{Hex, Point, SideIx, Stance, Turn, UnitIx};

use super::aims::{Aim, Mass};
use super::front::{self, Post};
use super::judge::Judge;
use crate::dice::Stream;
use crate::hex_paths::HexPaths;
use crate::systems::asoc::movement::Marcher;
use crate::systems::asoc::view::View;

/// How far from the straight way to its aim a unit looks for a place, in hexes: in an attack or on the
/// way to a post, and otherwise.
const BERTH: [f64; 2] = [2.3, 1.8];
/// How far behind the middle of its army an HQ would stand, in hexes.
const HQ_DEPTH: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct March {
    pub(super) paths: HexPaths,
    /// Where the troops of the body that is marching have ended, from its first.
    marched: Vec<Hex>,
    /// The way that its army faces, and where the enemy's troops near it are.
    forward: Point,
    enemies: Vec<Point>,
    /// The hexes that units have waited to come on in, and the turn in which that was so.
    entries: (Turn, BTreeSet<Hex>),
}

impl March {
    pub(super) fn begin(&mut self, side: SideIx, view: View<'_>) {
        if self.entries.0 != view.field.turn {
            self.entries = (view.field.turn, blocked_entries(side, view));
        }
        self.paths.order = view.field.place_order;
    }

    /// Starts on the body that a unit leads.
    pub(super) fn begin_body(&mut self, first: UnitIx, masses: &[Mass], view: View<'_>) {
        self.marched.clear();
        if let Some(army) = view.setup.army_of[first] {
            self.forward = view.setup.armies[army].forward;
            self.enemies = front::enemies_near(first, self.forward, masses, view);
        }
    }

    pub(super) fn marched(&self) -> &[Hex] {
        &self.marched
    }

    /// Notes where a unit's march ends.
    pub(super) fn ends(&mut self, unit: UnitIx, at: Hex, view: View<'_>) {
        let is_troops = view.stats(unit).role == Role::Troops;
        self.marched.extend(is_troops.then_some(at));
    }

    /// Sends a unit to its `aim`, which is its `post` if it has one, or else its body's.
    pub(super) fn order(
        &mut self,
        (unit, from): (UnitIx, Hex),
        aim: Option<Aim>,
        post: Option<Post>,
        view: View<'_>,
        chance: &mut Stream,
    ) -> Option<Command> {
        let (army, role) = (view.setup.army_of[unit]?, view.stats(unit).role);
        let is_in_the_way = self.entries.1.contains(&from);
        let aim = match role {
            Role::Troops => aim.or(is_in_the_way.then_some(Aim::stand(from)))?,
            Role::Ghq => return None,
            _ => Aim::stand(station(unit, army, aim, view)?),
        };
        let gap = view.distance(from, aim.hex);
        let is_well_in_range =
            |(_, at)| view.distance(from, at) + 1 < view.rules.logistics.hq_range;
        let is_there = match role {
            Role::Troops => post.is_some() && gap == 0 && !is_in_the_way,
            Role::Siege => gap == 0,
            _ => gap == 0 || (gap == 1 && view.troops_of(army).all(is_well_in_range)),
        };
        if is_there && view.cell(from).enemy(view.side_of(unit)).neighbours == 0 {
            self.ends(unit, from, view);
            return None;
        }
        let marcher = Marcher::new(unit, from, view);
        if let Some(to) = self.rail(unit, aim, gap.saturating_sub(marcher.budget), view) {
            self.ends(unit, to, view);
            return Some(Command::Rail(unit, to));
        }
        let to = self.best_hex((unit, from), marcher, (aim, post), view, chance)?;
        self.ends(unit, to, view);
        let mut path = (to != from).then(|| self.paths.path_to(view.board, to))??;
        path.remove(0);
        Some(Command::March(unit, path))
    }

    /// Searches the hexes near a unit's way, and leaves the paths to them.
    fn best_hex(
        &mut self,
        (unit, from): (UnitIx, Hex),
        marcher: Marcher<'_>,
        (aim, post): (Aim, Option<Post>),
        view: View<'_>,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let (role, is_in_the_way) = (view.stats(unit).role, self.entries.1.contains(&from));
        let berth = BERTH[usize::from(post.is_none() && !aim.is_attack())];
        let is_near_the_way = corridor([from, aim.hex], berth, self.forward, view);
        // With a place of its own to go to, it looks no further than that.
        let has_place = (role == Role::Hq || post.is_some()) && view.has_room(unit, aim.hex);
        let last = (has_place && !is_in_the_way).then_some(aim.hex);
        marcher.reach(&mut self.paths, last, |hex| {
            is_in_the_way || is_near_the_way(hex)
        });
        let is_wary = role == Role::Troops
            && aim.stance != Stance::Withdraw
            && !post.is_some_and(|post| post.is_raid);
        let judge = Judge {
            unit,
            from,
            side: view.side_of(unit),
            aim,
            post,
            leader: self.marched.first().copied().filter(|_| post.is_none()),
            entries: &self.entries.1,
            forward: self.forward,
            enemies: if is_wary { &self.enemies } else { &[] },
            view,
        };
        judge.best(self.paths.reached(), marcher.budget, chance)
    }

    /// The railhead nearest to the aim, if that is well beyond a march that would fall `short`.
    fn rail(&mut self, unit: UnitIx, aim: Aim, short: u32, view: View<'_>) -> Option<Hex> {
        if short <= 2 || !view.open.units[unit].is_fresh() {
            return None;
        }
        view.rail_reach(unit, &mut self.paths).ok()?;
        let reached = self.paths.reached().iter().map(|&(hex, _)| hex);
        let ends = reached.filter(|&hex| view.has_room(unit, hex));
        let to = ends.min_by_key(|&hex| view.distance(hex, aim.hex))?;
        let gap = view.distance(to, aim.hex);
        (gap + 2 < short).then_some(to)
    }
}

/// The hexes that are worth a look on the way to an aim. It reaches half as far back as to a side.
fn corridor(
    [from, aim]: [Hex; 2],
    berth: f64,
    forward: Point,
    view: View<'_>,
) -> impl Fn(Hex) -> bool {
    let layout = view.board.layout;
    let (start, way) = (
        layout.centre(from),
        layout.centre(aim) - layout.centre(from),
    );
    let (length, ahead) = (way.length(), way.direction().unwrap_or(forward));
    move |hex| {
        let off = layout.centre(hex) - start;
        let (along, aside) = (ahead.dot(off), ahead.cross(off));
        let beyond = (along - length).max(-2.0 * along).max(0.0);
        aside * aside + beyond * beyond <= berth * berth
    }
}

/// The hexes in which a side's overdue units could come on, if they had room.
fn blocked_entries(side: SideIx, view: View<'_>) -> BTreeSet<Hex> {
    let turn = view.field.turn;
    // What is bought comes on at the end of a turn.
    let bought = view.setup.reinforcements.iter().filter(|terms| {
        let due = view.open.units[terms.unit].due;
        view.side_of(terms.unit) == side && due.is_some_and(|due| due < turn)
    });
    let awaited = view.field.awaited(view.world, side, turn);
    let entries = awaited.chain(bought.map(|terms| terms.at));
    // With the enemy in it, or a region closed, room would not help.
    let is_open = |&hex: &Hex| view.cell(hex).enemy(side).units == 0 && view.is_passable(hex, side);
    let around = |hex| view.board.layout.within(hex, 1);
    entries.filter(is_open).flat_map(around).collect()
}

/// Where guns or an HQ belong: by a fort that the army has reached, or else amid its troops. An
/// HQ stands back from there, as far as its range allows.
fn station(unit: UnitIx, army: ArmyIx, aim: Option<Aim>, view: View<'_>) -> Option<Hex> {
    let troops: Vec<Hex> = view.troops_of(army).map(|(_, at)| at).collect();
    let (from, enemy) = (view.at(unit)?, view.world.side_after(view.side_of(unit)));
    if view.stats(unit).role == Role::Siege && aim.is_some_and(|aim| aim.is_attack()) {
        let around = troops
            .iter()
            .flat_map(|&at| view.board.layout.within(at, 2));
        let forts = around.filter(|&hex| view.fort_in(hex, enemy).is_some());
        let forts = forts.filter(|&fort| aim.is_some_and(|aim| !aim.passes_by(fort, enemy, view)));
        if let Some(fort) = forts.min_by_key(|&hex| view.nearness(from, hex)) {
            return Some(fort);
        }
    }
    // A few stand for all, so that a huge army costs no more than its size.
    let samples = troops.iter().step_by(troops.len().div_ceil(12).max(1));
    let middle = samples
        .copied()
        .min_by_key(|&hex| spread(hex, &troops, view))?;
    Some(match view.stats(unit).role {
        Role::Hq => behind(middle, army, &troops, view),
        _ => middle,
    })
}

/// How many of some troops would be out of range of an HQ in a hex, and how far off they are in all.
fn spread(hex: Hex, troops: &[Hex], view: View<'_>) -> (u32, u64) {
    let range = view.rules.logistics.hq_range;
    let distances = troops.iter().map(|&at| view.distance(hex, at));
    distances.fold((0, 0), |(beyond, sum), gap| {
        (beyond + u32::from(gap > range), sum + u64::from(gap))
    })
}

/// The furthest safe hex behind the `middle` of an army that leaves no more of its troops out of range.
fn behind(middle: Hex, army: ArmyIx, troops: &[Hex], view: View<'_>) -> Hex {
    let (layout, army) = (view.board.layout, &view.setup.armies[army]);
    let rear = layout.hex_at(layout.centre(middle) - army.forward * HQ_DEPTH);
    let (most, _) = spread(middle, troops, view);
    let is_sound = |&hex: &Hex| {
        view.is_passable(hex, army.side)
            && view.cell(hex).enemy(army.side).units == 0
            && !view.cell(hex).is_contested(army.side)
            && spread(hex, troops, view).0 <= most
    };
    let way_back = view.straight(middle, rear).take_while(is_sound);
    way_back.last().unwrap_or(middle)
}
