//! The plans as the document has them, so that an edit shows at once and one at fault is listed.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_draw::plan_caption;
use sandtable_model::paths::{CONDITION, ORDERS, PLAN};
use sandtable_model::{Aim, FormationIx, Intent, KeyPath, Plan, Stance, World};
use serde::Deserialize;
use serde_json::Value;

use crate::{ViewContext, map, widgets};

/// One entry of `orders.plans`. What is at fault in it is missing.
pub(super) struct ListedPlan {
    pub path: KeyPath,
    pub formation: Option<FormationIx>,
    pub intent: Option<Intent>,
    /// What it is for, such as "Attack Antwerp", or else its id.
    pub title: String,
    /// When it begins, unless that is at the start.
    pub caption: Option<String>,
    /// The turn that its condition waits for, if it names one.
    from_turn: Option<u64>,
}

#[derive(Default)]
pub(super) struct Listing {
    /// By side and formation, and then roughly in the order in which they begin.
    pub plans: Vec<ListedPlan>,
    revision: Option<u64>,
    scenario: Option<Arc<sandtable_model::Scenario>>,
}

impl Listing {
    /// Reads the plans again if there has been an edit or a check.
    pub(super) fn follow(&mut self, cx: &ViewContext<'_>) {
        let revision = Some(cx.document.revision());
        let is_same_check =
            self.scenario.as_ref().map(Arc::as_ptr) == cx.scenario().map(Arc::as_ptr);
        if self.revision == revision && is_same_check {
            return;
        }
        (self.revision, self.scenario) = (revision, cx.scenario().cloned());
        let world = cx.world();
        let linked = world.into_iter().flat_map(|world| &world.plans);
        let linked = BTreeMap::from_iter(linked.map(|plan| (&plan.id, plan)));
        let entries = cx.entries(&ORDERS.plans.path());
        let plans = entries.map(|(id, entry)| read(id, entry, world, linked.get(id).copied()));
        self.plans = plans.collect();
        self.plans.sort_by_key(|plan| {
            let side = (world.zip(plan.formation)).map(|(world, own)| world.formations[own].side);
            (side, plan.formation, plan.caption.is_some(), plan.from_turn)
        });
    }
}

fn read(id: &str, entry: &Value, world: Option<&World>, linked: Option<&Plan>) -> ListedPlan {
    let intent = world.and_then(|world| intent_of(entry, world));
    let formation = world.and_then(|world| world.formation_named(entry[PLAN.formation].as_str()?));
    let title = world.and_then(|world| {
        let words = intent?.describe(world.formations[formation?].side, world);
        Some(widgets::sentence(&words))
    });
    let caption = (world.zip(linked)).map(|(world, plan)| plan_caption(&plan.when, world));
    let caption = caption.filter(|words| !words.is_empty());
    ListedPlan {
        path: ORDERS.plans.key(id),
        formation,
        intent,
        title: title.unwrap_or_else(|| id.to_owned()),
        caption: begins_later(entry).then(|| caption.unwrap_or_else(|| "later".to_owned())),
        from_turn: entry[PLAN.when][CONDITION.from_turn].as_u64(),
    }
}

/// Whether a plan's entry has a condition.
pub(super) fn begins_later(entry: &Value) -> bool {
    (entry[PLAN.when].as_object()).is_some_and(|when| !when.is_empty())
}

fn intent_of(entry: &Value, world: &World) -> Option<Intent> {
    let stance = Stance::deserialize(&entry[PLAN.stance]).ok()?;
    let aim = match (entry.get(PLAN.objective), entry.get(PLAN.at)) {
        (Some(id), _) => {
            let objective = world.objectives.position(|objective| *id == objective.id);
            Some(Aim::Objective(objective?))
        }
        (None, Some(at)) => Some(Aim::At(map::position(&world.board, at)?)),
        (None, None) => None,
    };
    Some(Intent::new(stance, aim))
}
