//! What each formation is trying to do. Choosing that is common code, and carrying it out is each
//! rule system's.
//!
//! A formation follows the designer's plan, or else the standing orders of its system's own files,
//! or else what the commander makes of the objectives, the odds and the clock. The units that
//! share an [`Intent`] are one [`Mission`].

mod adoption;
mod allotment;
mod appraisal;
mod array;
mod beaten;
mod bids;
mod choices;
mod contest;
mod distances;
mod errands;
mod forecast;
mod front;
mod links;
mod prizes;
mod rearguards;
mod reinforcements;
mod temper;
mod warfare;
mod ways;
mod written;

use std::collections::BTreeMap;

use sandtable_model::{
    Aim, FormationIx, Intent, LocationIx, PlanIx, Point, Position, SideIx, Stance, Troops, UnitIx,
    World,
};

pub(crate) use self::adoption::{Adoption, Reason};
use self::appraisal::{Appraisal, Group};
use self::rearguards::Rearguards;
use self::temper::Temper;
pub(crate) use self::warfare::{Exits, Judgement, Line, Warfare, Weight};
use self::ways::Ways;
pub(crate) use self::written::WrittenPlans;
use crate::dice::Stream;
use crate::play::Now;
use crate::sequence::Sequence;

/// Units that work together for one intent.
#[derive(Clone, Debug)]
pub(crate) struct Mission {
    pub(crate) intent: Intent,
    pub(crate) place: Option<Position>,
    /// On a table, how near a unit must be to the place to hold it.
    pub(crate) radius: f64,
    /// Whether they must all get to the place, since it is an exit of their side.
    pub(crate) is_exit: bool,
    /// How ready they are to fight at a loss for the place, from 0 to 1.
    pub(crate) daring: f64,
    /// In an order drawn by lot, so that no tie is broken by an id. Some may have left the map.
    pub(crate) units: Vec<UnitIx>,
}

impl Mission {
    /// A measure for its daring, between that for troops with nothing to gain and for desperate ones.
    pub(crate) fn by_daring(&self, [careful, desperate]: [f64; 2]) -> f64 {
        careful + (desperate - careful) * self.daring
    }

    /// Whether they are beaten, and make for the edge of the table.
    pub(crate) fn is_leaving(&self) -> bool {
        self.intent.stance == Stance::Withdraw && self.place.is_none()
    }
}

/// All that one side's commander is to carry out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Missions {
    /// In an order drawn by lot.
    pub(crate) list: Vec<Mission>,
    /// This one included.
    pub(crate) turns_left: f64,
    /// How often they have been chosen.
    pub(crate) round: u64,
    /// Why the units that are directly in each formation have their intent.
    pub(crate) reasons: BTreeMap<FormationIx, Reason>,
    rearguards: Rearguards,
}

impl Missions {
    /// The intent of the mission that carries out one which troops have adopted.
    pub(crate) fn in_practice(&self, intent: Intent) -> Intent {
        self.rearguards.apply(intent)
    }

    pub(crate) fn reason_for(&self, unit: UnitIx, world: &World) -> Option<Reason> {
        self.reasons.get(&world.units[unit].formation).copied()
    }

    /// The plan of the designer's that a unit follows.
    pub(crate) fn plan_for(&self, unit: UnitIx, world: &World) -> Option<PlanIx> {
        match self.reason_for(unit, world)? {
            Reason::Written(plan) => Some(plan),
            _ => None,
        }
    }

    pub(crate) fn is_written_for(&self, unit: UnitIx, world: &World) -> bool {
        self.plan_for(unit, world).is_some()
    }

    /// The stance that a plan of the designer's gives a unit.
    pub(crate) fn written_stance(&self, unit: UnitIx, world: &World) -> Option<Stance> {
        Some(world.plans[self.plan_for(unit, world)?].intent.stance)
    }
}

/// One side's choice of plans, and what it remembers for the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    pub(crate) missions: Missions,
    /// The round of planning, and the count of written plans begun, that they were chosen for.
    chosen_for: Option<(u64, usize)>,
    ways: Ways,
    /// Drawn when it first has a plan of its own to make.
    temper: Option<Temper>,
}

impl Planner {
    /// Chooses the side's missions if it is time to, and gives what is new in them.
    pub(crate) fn review<R: Sequence>(
        &mut self,
        side: SideIx,
        (sequence, written): (&R, &WrittenPlans),
        now: Now<'_, R>,
        chance: &mut Stream,
    ) -> Vec<Adoption> {
        let moment = (sequence.planning_round(now), written.begun());
        if self.chosen_for.replace(moment) == Some(moment) {
            return Vec::new();
        }
        self.ways.follow(side, now.field.turn, now.world);
        let distances = self.ways.distances.clone();
        let mut appraisal = Appraisal::new(side, (sequence, now), distances, chance);
        for group in &mut appraisal.groups {
            let plan = written.followed_by(group.formation, now.world);
            let standing = || Some((R::standing_orders(group.formation, now)?, Reason::Orders));
            group.choice = match plan {
                Some(plan) => Some((now.world.plans[plan].intent, Reason::Written(plan))),
                None => standing(),
            };
            group.is_beaten = self.missions.reasons.get(&group.formation) == Some(&Reason::Beaten);
        }
        let mut adoptions = self.choose(appraisal, chance);
        adoptions.retain_mut(|adoption| {
            let (intent, all) = (Some(adoption.intent), adoption.units.len());
            adoption
                .units
                .retain(|&unit| now.field.intents[unit] != intent);
            adoption.joins = adoption.units.len() < all;
            !adoption.units.is_empty()
        });
        adoptions.sort_by_key(|adoption| {
            (
                matches!(adoption.troops, Troops::Unit(_)),
                adoption.units[0],
            )
        });
        adoptions
    }

    fn choose(&mut self, mut appraisal: Appraisal<'_>, chance: &mut Stream) -> Vec<Adoption> {
        let world = appraisal.world;
        let detachments = contest::decide(&mut appraisal, &mut self.ways, &mut self.temper, chance);
        let reasons =
            (appraisal.groups.iter()).filter_map(|group| Some((group.formation, group.choice?.1)));
        let reasons = reasons.collect();
        let rearguards = Rearguards::of(&appraisal.groups, appraisal.side, world);
        let mut adoptions = by_plan(std::mem::take(&mut appraisal.groups), world);
        adoptions.extend(detachments);
        self.missions = Missions {
            list: missions(&adoptions, &rearguards, &appraisal, chance),
            rearguards,
            round: self.missions.round + 1,
            reasons,
            turns_left: appraisal.turns_left,
        };
        adoptions
    }
}

/// One for each group, or for all the groups that follow one written plan.
fn by_plan(groups: Vec<Group>, world: &World) -> Vec<Adoption> {
    let mut adoptions = BTreeMap::<(FormationIx, bool), Adoption>::new();
    for group in groups.into_iter().filter(|group| !group.members.is_empty()) {
        let Some((intent, reason)) = group.choice else {
            continue;
        };
        let (formation, is_written) = match reason {
            Reason::Written(plan) => (world.plans[plan].formation, true),
            _ => (group.formation, false),
        };
        let adoption = adoptions
            .entry((formation, is_written))
            .or_insert(Adoption {
                troops: Troops::Formation(formation),
                units: Vec::new(),
                intent,
                reason,
                joins: false,
            });
        adoption
            .units
            .extend(group.members.iter().map(|member| member.unit));
    }
    let sorted = |mut adoption: Adoption| {
        adoption.units.sort_unstable();
        adoption
    };
    adoptions.into_values().map(sorted).collect()
}

/// A position that can be a key. Where a location is drawn plays no part.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    Plane([u64; 2]),
    Location(LocationIx),
}

impl Spot {
    fn of(position: Position, world: &World) -> Self {
        let Point { x, y } = world.board.centre(position);
        match position {
            Position::Location(at) => Self::Location(at),
            _ => Self::Plane([x, y].map(f64::to_bits)),
        }
    }
}

fn missions(
    adoptions: &[Adoption],
    rearguards: &Rearguards,
    appraisal: &Appraisal<'_>,
    chance: &mut Stream,
) -> Vec<Mission> {
    let (world, side) = (appraisal.world, appraisal.side);
    let mut missions = BTreeMap::<(Stance, Option<Spot>, Option<FormationIx>), Mission>::new();
    for adoption in adoptions {
        let intent = rearguards.apply(adoption.intent);
        let place = intent.place(world);
        // With no place to unite them, those of one written plan go together, or else a whole army.
        let body = match (place, adoption.reason) {
            (Some(_), _) => None,
            (None, Reason::Written(plan)) => Some(world.plans[plan].formation),
            (None, _) => world
                .chain_of_command(world.units[adoption.units[0]].formation)
                .last(),
        };
        let objective = match intent.aim {
            Some(Aim::Objective(objective)) => Some(&world.objectives[objective]),
            _ => None,
        };
        let key = (intent.stance, place.map(|at| Spot::of(at, world)), body);
        let mission = missions.entry(key).or_insert(Mission {
            intent,
            place,
            radius: objective.map_or(0.0, |objective| objective.radius),
            is_exit: intent.stance != Stance::Delay && intent.exit_for(world) == Some(side),
            daring: 0.0,
            units: Vec::new(),
        });
        mission.daring = mission
            .daring
            .max(appraisal.daring(intent, adoption.reason));
        mission.units.extend(&adoption.units);
    }
    let mut missions = Vec::from_iter(missions.into_values());
    chance.shuffle(&mut missions);
    for mission in &mut missions {
        chance.shuffle(&mut mission.units);
    }
    missions
}
