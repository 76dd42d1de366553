//! The map of the plans in one frame: its signs, what is under the pointer, and what a drag means.

use sandtable_draw::{Deployment, Drawing, Paint, Piece, PlanSign, Scene};
use sandtable_model::{Aim, FormationIx, Intent, KeyPath, Point, Position, Stance, UnitIx, World};

use super::bar::Options;
use super::edits::{self, WrittenAim};
use super::listing::ListedPlan;
use super::page;
use crate::map::{Pointer, Surface, rgba};
use crate::{ViewContext, widgets};

/// More signs than this would hide the map.
const MOST_SIGNS: usize = 200;
/// Among more captions than this, nobody could tell whose each is.
const MOST_CAPTIONS: usize = 6;
/// How near the pointer must be to a sign's head, to the rest of it and to an objective, in dots.
const HEAD_REACH: f64 = 9.0;
const SIGN_REACH: f64 = 5.0;
const OBJECTIVE_REACH: f64 = 14.0;
const ADVICE: &str = "Drag from a unit to a place to make a plan, or drag a plan's head to aim it.";

/// What a drag can begin on.
#[derive(Clone)]
pub(super) enum Grip {
    Plan(KeyPath),
    /// The id of a unit.
    Unit(String),
}

/// What the drag would write if it ended now.
pub(super) struct Draft<'p> {
    /// The plan that is being aimed, unless it is a new one.
    plan: Option<&'p ListedPlan>,
    formation: FormationIx,
    intent: Intent,
}

/// The map in one frame, once its units have been drawn.
pub(super) struct Sheet<'a> {
    pub cx: &'a ViewContext<'a>,
    pub world: &'a World,
    pub surface: &'a Surface<'a>,
    pub deployment: &'a Deployment,
    pub plans: &'a [ListedPlan],
    pub pointer: Pointer,
}

impl<'a> Sheet<'a> {
    fn plan(&self, path: &KeyPath) -> Option<&'a ListedPlan> {
        self.plans.iter().find(|plan| plan.path == *path)
    }

    fn sign(&self, formation: FormationIx, intent: Intent) -> Option<PlanSign> {
        (self.deployment).sign(self.world, &self.surface.viewport, formation, intent)
    }

    /// The signs in sight, the lowest first: later plans, opening plans, the selected one.
    pub(super) fn signs(
        &self,
        selected: Option<&'a ListedPlan>,
        options: &Options,
    ) -> Vec<(&'a ListedPlan, PlanSign)> {
        let side = options.side(self.world);
        let is_of_side =
            |own: FormationIx| side.is_none_or(|side| self.world.formations[own].side == side);
        let others = self.plans.iter().filter(|plan| {
            plan.formation.is_some_and(is_of_side)
                && selected.is_none_or(|own| own.path != plan.path)
        });
        let is_crowded =
            (others.clone().filter(|plan| plan.caption.is_some())).count() > MOST_CAPTIONS;
        let lay_out = |plan: &'a ListedPlan| {
            let mut sign = self.sign(plan.formation?, plan.intent?)?;
            sign.is_later = plan.caption.is_some();
            if !is_crowded || selected.is_some_and(|own| own.formation == plan.formation) {
                sign.caption.clone_from(&plan.caption);
            }
            Some((plan, sign))
        };
        let mut signs = Vec::from_iter(others.filter_map(lay_out).take(MOST_SIGNS));
        signs.sort_by_key(|(plan, _)| plan.caption.is_none());
        signs.extend(selected.and_then(lay_out));
        signs
    }

    /// Where the selected plan is taken hold of: at its place, or else at its head.
    fn handle(&self, intent: Option<Intent>, sign: &PlanSign) -> Point {
        let place = intent.and_then(|intent| intent.place(self.world));
        place.map_or(sign.head, |at| self.surface.dots(at))
    }

    fn unit_at(&self, point: Point) -> Option<UnitIx> {
        Piece::top_at(self.surface.pieces(), self.surface.viewport.to_dots(point))
    }

    /// What is at a point: the selected plan's handle, a head, a unit, or any other part of a sign.
    pub(super) fn grip(
        &self,
        point: Point,
        signs: &[(&ListedPlan, PlanSign)],
        selected: Option<&ListedPlan>,
    ) -> Option<Grip> {
        let dots = self.surface.viewport.to_dots(point);
        let nearest = |reach: f64, gap: &dyn Fn(&ListedPlan, &PlanSign) -> f64| {
            let gaps = signs
                .iter()
                .rev()
                .map(|(plan, sign)| (plan, gap(plan, sign)));
            let (plan, gap) = gaps.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
            (gap <= reach).then(|| Grip::Plan(plan.path.clone()))
        };
        let to_handle = |plan: &ListedPlan, sign: &PlanSign| match selected {
            Some(own) if own.path == plan.path => self.handle(plan.intent, sign).distance(dots),
            _ => f64::INFINITY,
        };
        nearest(HEAD_REACH, &to_handle)
            .or_else(|| nearest(HEAD_REACH, &|_, sign| sign.head.distance(dots)))
            .or_else(|| {
                Some(Grip::Unit(
                    self.world.units[self.unit_at(point)?].id.clone(),
                ))
            })
            .or_else(|| nearest(SIGN_REACH, &|_, sign| sign.distance(dots)))
    }

    /// Whose plan a drag would write. With Shift, a unit stands for the formation above its own.
    pub(super) fn formation(&self, grip: &Grip) -> Option<FormationIx> {
        match grip {
            Grip::Plan(path) => self.plan(path)?.formation,
            Grip::Unit(id) => {
                let own = self.world.units[self.world.unit_named(id)?].formation;
                let above = self.world.formations[own].parent;
                Some(
                    above
                        .filter(|_| self.pointer.modifiers.shift)
                        .unwrap_or(own),
                )
            }
        }
    }

    /// The plan that a click selects. For a unit, that is the first that it would follow.
    pub(super) fn clicked(&self, grip: &Grip) -> Option<&'a ListedPlan> {
        if let Grip::Plan(path) = grip {
            return self.plan(path);
        }
        let mut chain = self.world.chain_of_command(self.formation(grip)?);
        chain.find_map(|own| self.plans.iter().find(|plan| plan.formation == Some(own)))
    }

    /// The objective whose star, hex or location is at a point, or else the position there.
    fn aim_at(&self, point: Point) -> Option<Aim> {
        let (world, viewport) = (self.world, &self.surface.viewport);
        let position = world.board.position_at(point).map(|at| match at {
            Position::Point(point) => point.rounded(1.0).into(),
            other => other,
        });
        let (scene, dots) = (Scene::new(world, &[]), viewport.to_dots(point));
        // Among small hexes, a star's reach would take in those beside it.
        let reach = match position {
            Some(Position::Hex(_)) => OBJECTIVE_REACH.min(viewport.scale * 0.25),
            _ => OBJECTIVE_REACH,
        };
        let gaps = world
            .objectives
            .iter_enumerated()
            .map(|(index, objective)| match Some(objective.at) == position {
                true => (index, 0.0),
                false => (
                    index,
                    scene.objective_dots(objective.at, viewport).distance(dots),
                ),
            });
        let nearest = gaps.min_by(|(_, one), (_, other)| one.total_cmp(other));
        let objective = nearest.filter(|&(_, gap)| gap <= reach);
        (objective.map(|(index, _)| Aim::Objective(index))).or(position.map(Aim::At))
    }

    /// A drag that ends on the unit that it began on makes a plan with no place.
    pub(super) fn draft(&self, grip: &Grip, to: Point, stance: Stance) -> Option<Draft<'a>> {
        let (plan, intent) = match grip {
            Grip::Plan(path) => {
                let plan = self.plan(path)?;
                (
                    Some(plan),
                    Intent::new(plan.intent?.stance, self.aim_at(to)?),
                )
            }
            Grip::Unit(id) if self.unit_at(to) == self.world.unit_named(id) => (
                None,
                (!stance.needs_place()).then(|| Intent::new(stance, None))?,
            ),
            Grip::Unit(_) => (None, Intent::new(stance, self.aim_at(to)?)),
        };
        Some(Draft {
            plan,
            formation: self.formation(grip)?,
            intent,
        })
    }

    pub(super) fn commit(&self, draft: &Draft<'_>) {
        let (cx, intent) = (self.cx, draft.intent);
        let aim = intent.aim.map(|aim| WrittenAim::of(aim, self.world));
        match draft.plan {
            Some(plan) => {
                if let Some(aim) = aim.filter(|_| plan.intent != Some(intent)) {
                    cx.edit("Aim plan", edits::aim(&plan.path, aim));
                }
                cx.select([plan.path.clone()]);
            }
            None => {
                let formation = &self.world.formations[draft.formation];
                cx.edit(
                    "Add plan",
                    [edits::add(cx, &formation.id, intent.stance, aim)],
                );
                if let Some(start) = edits::free_start(cx, &formation.id) {
                    let name = widgets::sentence(&formation.name);
                    cx.notify(format!(
                        "{name} has a plan for the start, so this one begins {start}"
                    ));
                }
            }
        }
    }

    pub(super) fn status(
        &self,
        draft: Option<&Draft<'_>>,
        grip: Option<&Grip>,
        signs: usize,
    ) -> String {
        let name = |own: FormationIx| widgets::sentence(&self.world.formations[own].name);
        let words = match (draft, grip) {
            (Some(draft), _) => {
                let side = self.world.formations[draft.formation].side;
                let intent = draft.intent.describe(side, self.world);
                Some(format!("{} will {intent}.", name(draft.formation)))
            }
            (None, Some(Grip::Plan(path))) => self
                .plan(path)
                .and_then(|plan| page::sentence(self.cx, plan)),
            (None, Some(grip)) => self.formation(grip).map(|own| {
                format!(
                    "{}: drag to make a plan. Shift takes the formation above.",
                    name(own)
                )
            }),
            (None, None) => (signs >= MOST_SIGNS).then(|| {
                format!("No more than {MOST_SIGNS} plans are drawn. Zoom in to see the rest.")
            }),
        };
        words.unwrap_or_else(|| ADVICE.to_owned())
    }

    /// The signs, with the draft in place of its plan, and the handle of the top one.
    pub(super) fn draw(
        &self,
        scene: Scene<'_>,
        mut signs: Vec<(&ListedPlan, PlanSign)>,
        selected: Option<&ListedPlan>,
        draft: Option<&Draft<'_>>,
    ) -> Drawing {
        let picked = draft.map_or(selected, |draft| draft.plan);
        let index = picked.and_then(|own| signs.iter().position(|(plan, _)| plan.path == own.path));
        let old = index.map(|index| signs.remove(index));
        let top = match draft {
            Some(draft) => {
                (self.sign(draft.formation, draft.intent)).map(|sign| (Some(draft.intent), sign))
            }
            None => old.map(|(plan, sign)| (plan.intent, sign)),
        };
        let (accent, card) = (rgba(self.cx.palette.accent), rgba(self.cx.palette.card));
        let handle = top
            .as_ref()
            .map(|(intent, sign)| self.handle(*intent, sign));
        let mut signs = Vec::from_iter(signs.into_iter().map(|(_, sign)| sign));
        signs.extend(top.map(|(_, mut sign)| {
            sign.rim = Some(accent.faded(0.55));
            sign
        }));
        let mut drawing = scene.draw_plans(&signs, &self.surface.viewport);
        if let Some(at) = handle {
            drawing.circle(at, 5.0, Paint::fill(card).outlined(1.8, accent));
        }
        drawing
    }
}
