//! The plans that are tried for a side, and how they are written and told.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use sandtable_compiler::Override;
use sandtable_model::paths::{ORDERS, PLAN, SCENARIO};
use sandtable_model::{Aim, FormationIx, Intent, KeyPath, Point, SideIx, Stance, World};
use serde_json::{Map, Value, json};

use crate::timeline::{Stage, Timeline};

/// The most formations that get plans, and the most objectives that are tried for each.
const MOST_FORMATIONS: usize = 12;
const MOST_OBJECTIVES: usize = 4;

/// What one formation is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Course {
    /// From the start. With none, the commander chooses.
    first: Option<Intent>,
    /// Once some stage is over.
    then: Option<(Stage, Intent)>,
}

/// Courses for some of a side's formations, in place of the plans that they and those below them have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scheme(BTreeMap<FormationIx, Course>);

impl Scheme {
    /// The schemes that differ from it for one formation. Each formation takes its turn, and has its
    /// likeliest first, so that a list that is cut short still has some for each.
    pub(super) fn neighbours(&self, side: SideIx, world: &World) -> Vec<Self> {
        let mut all = Vec::new();
        let own =
            formations_by_size(world).filter(|&formation| world.formations[formation].side == side);
        for formation in own.take(MOST_FORMATIONS) {
            let courses = self.courses_to_try(formation, world).into_iter();
            all.extend(
                courses
                    .map(|course| self.with(formation, course, world))
                    .enumerate(),
            );
        }
        all.sort_by_key(|&(place, _)| place);
        let without = self.0.keys().map(|formation| {
            let mut fewer = self.clone();
            fewer.0.remove(formation);
            fewer
        });
        without
            .chain(all.into_iter().map(|(_, scheme)| scheme))
            .filter(|scheme| scheme != self)
            .collect()
    }

    fn with(&self, formation: FormationIx, course: Course, world: &World) -> Self {
        let mut courses = self.0.clone();
        courses.retain(|&other, _| !world.is_under(other, formation));
        courses.insert(formation, course);
        Self(courses)
    }

    fn courses_to_try(&self, formation: FormationIx, world: &World) -> Vec<Course> {
        let (intents, last) = (intents(formation, world), Timeline::of(world).last);
        let after = |quarters: u32| Some(Stage(last.0 * quarters / 4)).filter(|stage| stage.0 > 0);
        let attacks = intents
            .iter()
            .filter(|intent| intent.stance == Stance::Attack && intent.aim.is_some());
        let later = |first: Option<Intent>, quarters: u32, then: Intent| {
            let then = Some((after(quarters)?, then)).filter(|_| first != Some(then));
            then.map(|then| Course {
                first,
                then: Some(then),
            })
        };
        let stand = Intent::new(Stance::Defend, None);
        let mut courses = Vec::new();
        if let Some(&Course { first, then }) = self.0.get(&formation) {
            for quarters in 1..=3 {
                courses.extend(then.and_then(|(_, then)| later(first, quarters, then)));
                courses.extend(first.and_then(|first| later(Some(stand), quarters, first)));
                courses.extend(
                    attacks
                        .clone()
                        .filter_map(|&attack| later(first, quarters, attack)),
                );
            }
        }
        courses.extend(intents.iter().map(|&intent| Course {
            first: Some(intent),
            then: None,
        }));
        // The commander cannot be given back a formation, so it has one only until its first plan.
        let has_plans = world
            .plans
            .iter()
            .any(|plan| world.is_under(plan.formation, formation));
        for &attack in attacks {
            courses.extend(
                [1, 2]
                    .into_iter()
                    .filter_map(|quarters| later(Some(stand), quarters, attack)),
            );
            courses.extend(later(None, 3, attack).filter(|_| !has_plans));
        }
        let mut distinct = Vec::new();
        for course in courses {
            distinct.extend((!distinct.contains(&course)).then_some(course));
        }
        distinct
    }

    /// The keys of the scenario's plans that it takes the place of.
    pub(super) fn replaced(&self, world: &World) -> Vec<KeyPath> {
        let plans = world.plans.iter();
        let replaced = plans.filter(|plan| {
            self.0
                .keys()
                .any(|&top| world.is_under(plan.formation, top))
        });
        replaced.map(|plan| ORDERS.plans.key(&plan.id)).collect()
    }

    /// Its entries of `orders.plans`, under ids that the scenario does not have.
    pub(super) fn plans(&self, world: &World) -> Map<String, Value> {
        let mut taken = BTreeSet::from_iter(world.plans.iter().map(|plan| plan.id.clone()));
        let mut plans = Map::new();
        for (&formation, course) in &self.0 {
            let first = course.first.map(|intent| (None, intent));
            for (after, intent) in first
                .into_iter()
                .chain(course.then.map(|(stage, intent)| (Some(stage), intent)))
            {
                let (formation, stance) = (&world.formations[formation].id, intent.stance.name());
                let mut plan = json!({ PLAN.formation: formation, PLAN.stance: stance });
                let mut name = format!("{formation}-{stance}");
                if let Some(Aim::Objective(objective)) = intent.aim {
                    plan[PLAN.objective] = json!(world.objectives[objective].id);
                    name = format!("{name}-{}", world.objectives[objective].id);
                }
                if let Some(stage) = after {
                    plan[PLAN.when] = Timeline::of(world).after(stage).0;
                }
                let mut ids = [name.clone()]
                    .into_iter()
                    .chain((2..).map(|number| format!("{name}-{number}")));
                plans.extend(ids.find(|id| taken.insert(id.clone())).map(|id| (id, plan)));
            }
        }
        plans
    }

    /// What lays it over the scenario.
    pub(super) fn overrides(&self, world: &World) -> Vec<Override> {
        let removed = Vec::from_iter(self.replaced(world).iter().map(KeyPath::to_string));
        let removal = (!removed.is_empty()).then(|| Override::new(SCENARIO.remove.path(), removed));
        let plans = self
            .plans(world)
            .into_iter()
            .map(|(id, plan)| Override::new(ORDERS.plans.key(id), plan));
        removal.into_iter().chain(plans).collect()
    }

    /// A sentence for each formation, with its key.
    pub(super) fn sentences(&self, world: &World) -> Vec<(FormationIx, String)> {
        let sentence = |(&formation, course): (&FormationIx, &Course)| {
            let (who, side) = (
                world.formations[formation].title(),
                world.formations[formation].side,
            );
            let first = course.first.map(|intent| intent.describe(side, world));
            let then = course.then.map(|(stage, intent)| {
                (
                    Timeline::of(world).after(stage).1,
                    intent.describe(side, world),
                )
            });
            let what = match (first, then) {
                (Some(first), Some((when, then))) => {
                    format!("{first} until {when}, and then {then}")
                }
                (None, Some((when, then))) => format!("{then} from {when}"),
                (first, None) => first.unwrap_or_default(),
            };
            (formation, format!("{who} will {what}."))
        };
        self.0.iter().map(sentence).collect()
    }
}

/// The formations that have units, the largest first, and each set of units once.
pub(super) fn formations_by_size(world: &World) -> impl Iterator<Item = FormationIx> + use<> {
    let own = world
        .formations
        .iter_enumerated()
        .filter(|(_, listed)| !listed.is_only_a_parent());
    let sized = own.map(|(formation, _)| (Reverse(world.units_under(formation).len()), formation));
    let sized = BTreeSet::from_iter(sized.filter(|(units, _)| units.0 > 0));
    sized.into_iter().map(|(_, formation)| formation)
}

/// What a formation might do, about the objectives that are nearest to it and about none.
fn intents(formation: FormationIx, world: &World) -> Vec<Intent> {
    let (side, units) = (
        world.formations[formation].side,
        world.units_under(formation),
    );
    let places = units
        .iter()
        .filter_map(|&unit| world.units[unit].entry_place());
    let middle = Point::mean(places.map(|at| world.board.centre(at))).unwrap_or_default();
    let mut objectives = Vec::from_iter(world.objectives.iter_enumerated());
    objectives.sort_by(|(_, a), (_, b)| {
        let [a, b] = [a, b].map(|objective| world.board.centre(objective.at).distance(middle));
        a.total_cmp(&b)
    });
    let about = objectives
        .into_iter()
        .take(MOST_OBJECTIVES)
        .flat_map(|(index, objective)| {
            let stances: &[Stance] = match (objective.exit_for, objective.held_by) {
                (Some(leaver), _) if leaver == side => &[Stance::Attack, Stance::Withdraw],
                (Some(_), _) => &[Stance::Defend, Stance::Delay],
                (None, Some(holder)) if holder == side => &[Stance::Defend, Stance::Delay],
                (None, Some(_)) => &[Stance::Attack],
                (None, None) => &[Stance::Attack, Stance::Defend],
            };
            stances
                .iter()
                .map(move |&stance| Intent::new(stance, Aim::Objective(index)))
        });
    let placeless =
        [Stance::Defend, Stance::Attack, Stance::Reserve].map(|stance| Intent::new(stance, None));
    let mut intents = Vec::from_iter(about.chain(placeless));
    // To stand fast is the commonest trick of all.
    intents.sort_by_key(|intent| *intent != placeless[0]);
    intents
}
