//! VLB's orders.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Form, Time, Vlb, codes};
use crate::clock::TimeSource;
use crate::codes::{CONFLICTING_KEYS, INCOMPLETE_ENTRY};
use crate::ids::{FormationId, SideId, UnitId};
use crate::key_path::At;
use crate::link::Linker;
use crate::link::time_from_start;
use crate::system::order;
use crate::{Degrees, FormationIx, Point, Problem, SideIx, UnitIx, World, limits};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct OrderSource {
    /// The unit that is ordered. The order is tactical if the enemy is near it, and otherwise goes
    /// by courier.
    #[schemars(extend("own-verb" = true))]
    unit: Option<UnitId>,
    /// The formation whose general is ordered, in place of `unit`. The order goes by courier, and
    /// its units keep their places round their centre.
    #[schemars(extend("own-verb" = true))]
    formation: Option<FormationId>,
    /// The time of day at which the order is given. With neither `time` nor `sees` it is given as
    /// its bound opens, and in the first bound that means before the battle, with no delay.
    time: Option<TimeSource>,
    /// The order is given as soon as its sender knows of this enemy, in place of `time`.
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    sees: Option<UnitId>,
    /// A formation to change into before going on.
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    form: Option<Form>,
    /// Waypoints to march along. With none, the troops halt.
    #[serde(rename = "move")]
    #[schemars(length(max = limits::POINTS_A_SHAPE))]
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    waypoints: Option<Vec<Point>>,
    /// An enemy to march on, in place of `move`. The troops go to where the order's sender believes
    /// it to be.
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    attack: Option<UnitId>,
    /// A formation to change into at the end of the march.
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    deploy: Option<Form>,
    /// The way to face at the end of the march.
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    face: Option<Degrees>,
    /// House rule. Whether the troops leave the field if their march ends at the table's edge. They
    /// then count as withdrawn.
    #[serde(default)]
    #[schemars(extend("own-for" = ["unit", "formation"]))]
    leave: bool,
    /// In place of an order to troops: this side gives no more orders in this bound. With `time`,
    /// it stops the game then to give more.
    #[schemars(extend("own-verb" = true))]
    done: Option<SideId>,
}

/// A decision in VLB.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Gives an order, now or on a cue.
    Give(Order),
    /// Ends a side's orders for this bound.
    Done {
        /// The side.
        side: SideIx,
        /// When it stops the game to give more, if nothing has ended the bound by then.
        until: Option<Time>,
    },
}

/// What some troops are to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// Who is ordered.
    pub to: Recipient,
    /// When the order is given.
    pub cue: Cue,
    /// The formation to take first.
    pub form: Option<Form>,
    /// Where to go. Without it the troops keep to their old way.
    pub goal: Option<Goal>,
    /// The formation to take at the end of the march.
    pub deploy: Option<Form>,
    /// The way to face at the end of the march.
    pub face: Option<Degrees>,
    /// Whether the troops leave the field at the table's edge.
    pub leave: bool,
}

impl Order {
    /// An order that is given now and says nothing yet.
    #[inline]
    pub fn new(to: Recipient) -> Self {
        Self {
            to,
            cue: Cue::Now,
            form: None,
            goal: None,
            deploy: None,
            face: None,
            leave: false,
        }
    }
}

/// Who an order is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    /// One unit.
    Unit(UnitIx),
    /// A general, for all his units.
    Formation(FormationIx),
}

impl Recipient {
    /// Whose troops they are.
    pub fn side(self, world: &World) -> SideIx {
        match self {
            Self::Unit(unit) => world.units[unit].side,
            Self::Formation(formation) => world.formations[formation].side,
        }
    }

    /// The units that obey.
    pub fn units(self, world: &World) -> Vec<UnitIx> {
        match self {
            Self::Unit(unit) => vec![unit],
            Self::Formation(formation) => world.units_under(formation),
        }
    }

    /// Their name in the log.
    pub fn name(self, world: &World) -> &str {
        match self {
            Self::Unit(unit) => world.unit_name(unit),
            Self::Formation(formation) => world.formation_name(formation),
        }
    }
}

/// When an order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// As the bound opens.
    Now,
    /// At a time of day.
    At(Time),
    /// As soon as its sender knows of an enemy.
    Sees(UnitIx),
}

/// Where an order sends troops.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// Along waypoints. With none, they halt.
    March(Vec<Point>),
    /// To where an enemy was seen when the order was given.
    Attack(UnitIx),
}

impl OrderSource {
    fn says_something(&self) -> bool {
        let goes = self.waypoints.is_some() || self.attack.is_some() || self.leave;
        goes || self.form.is_some() || self.deploy.is_some() || self.face.is_some()
    }

    /// What is wrong with its choice of keys.
    fn fault(&self, at: At<'_>) -> Option<Problem> {
        let unit = ("unit", self.unit.is_some());
        let formation = ("formation", self.formation.is_some());
        let (sees, done) = (("sees", self.sees.is_some()), ("done", self.done.is_some()));
        let (time, march) = (self.time.is_some(), self.waypoints.is_some());
        let rivals = [
            (unit, formation),
            (unit, done),
            (formation, done),
            (sees, done),
            (("time", time), sees),
            (("move", march), ("attack", self.attack.is_some())),
        ];
        if let Some(((one, _), (other, _))) = rivals.into_iter().find(|(a, b)| a.1 && b.1) {
            let message = format!("an order cannot have both `{one}` and `{other}`");
            let both = CONFLICTING_KEYS.at(at.key(other), message).on_key();
            return Some(both.help("keep one, or write two orders"));
        }
        match (unit.1 || formation.1, self.says_something()) {
            (true, true) => None,
            (false, false) if done.1 => None,
            (true, false) => Some(
                INCOMPLETE_ENTRY
                    .at(at, "the order tells its troops nothing")
                    .help("add `move`, `attack`, `form`, `deploy` or `face`"),
            ),
            (false, _) => Some(
                INCOMPLETE_ENTRY
                    .at(at, "the order is for no troops")
                    .help("add `unit` or `formation`"),
            ),
        }
    }
}

pub(super) fn link(
    source: &OrderSource,
    at: At<'_>,
    linker: &mut Linker<'_, Vlb>,
) -> Option<(SideIx, Action)> {
    if let Some(fault) = source.fault(at) {
        linker.report(fault);
        return None;
    }
    let time = source.time.as_ref();
    let time = time.and_then(|time| {
        time_from_start(
            time,
            at.key("time"),
            &linker.world.calendar,
            linker.problems,
        )
    });
    let waypoints = source.waypoints.as_ref();
    let waypoints = waypoints.map(|waypoints| linker.open_spots(waypoints, at.key("move")));
    let to = match (&source.unit, &source.formation) {
        (Some(unit), _) => Recipient::Unit(linker.unit(unit, at.key("unit"))?),
        (_, Some(id)) => Recipient::Formation(linker.formation(id, at.key("formation"))?),
        (None, None) => {
            let side = linker.side(source.done.as_ref()?, at.key("done"))?;
            return Some((side, Action::Done { side, until: time }));
        }
    };
    let side = to.side(linker.world);
    let mut enemy = |id: &Option<UnitId>, key| link_enemy(id.as_ref()?, side, at.key(key), linker);
    let (sees, attack) = (enemy(&source.sees, "sees"), enemy(&source.attack, "attack"));
    for (key, form) in [("form", source.form), ("deploy", source.deploy)] {
        if let (Recipient::Unit(unit), Some(form)) = (to, form)
            && !linker.stats[unit].arm.can_take(form)
        {
            let id = &linker.world.units[unit].id;
            let message = format!("`{id}` is not foot, so it cannot form square");
            let square = codes::CANNOT_FORM_SQUARE.at(at.key(key), message);
            linker.report(square.help("use `line` or `column`"));
        }
    }
    let order = Order {
        to,
        cue: (time.map(Cue::At).or(sees.map(Cue::Sees))).unwrap_or(Cue::Now),
        form: source.form,
        goal: waypoints.map(Goal::March).or(attack.map(Goal::Attack)),
        deploy: source.deploy,
        face: source.face,
        leave: source.leave,
    };
    Some((side, Action::Give(order)))
}

fn link_enemy(
    id: &UnitId,
    side: SideIx,
    at: At<'_>,
    linker: &mut Linker<'_, Vlb>,
) -> Option<UnitIx> {
    let unit = linker.unit(id, at)?;
    if linker.world.units[unit].side == side {
        let message = format!("`{}` is on the side that gives the order", id.as_ref());
        let friend = codes::NOT_AN_ENEMY.at(at, message);
        linker.report(friend.help("name an enemy unit"));
    }
    Some(unit)
}

pub(super) fn write(action: &Action, world: &World) -> Map<String, Value> {
    let order = match action {
        Action::Give(order) => order,
        Action::Done { side, until } => {
            let time = until.map(|time| time.to_string());
            return order!("done": world.sides[*side].id, "time": time);
        }
    };
    let id = |unit: UnitIx| Some(&world.units[unit].id);
    let (unit, formation) = match order.to {
        Recipient::Unit(unit) => (id(unit), None),
        Recipient::Formation(formation) => (None, Some(&world.formations[formation].id)),
    };
    let (time, sees) = match order.cue {
        Cue::Now => (None, None),
        Cue::At(time) => (Some(time.to_string()), None),
        Cue::Sees(enemy) => (None, id(enemy)),
    };
    let (waypoints, attack) = match &order.goal {
        Some(Goal::March(waypoints)) => (Some(waypoints), None),
        Some(Goal::Attack(enemy)) => (None, id(*enemy)),
        None => (None, None),
    };
    order!(
        "unit": unit, "formation": formation, "time": time, "sees": sees, "form": order.form,
        "move": waypoints, "attack": attack, "deploy": order.deploy, "face": order.face,
        "leave": order.leave.then_some(true),
    )
}
