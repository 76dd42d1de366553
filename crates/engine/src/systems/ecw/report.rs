//! ECW's events as data: their kinds, facts, units and numbers.

use sandtable_model::Linked;
use sandtable_model::systems::ecw::{Cost, Ecw, Halt};
use serde_json::json;

use super::event::Event;
use crate::event::Describe;
use crate::report::{Report, thousandths};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "fire", "loss", "melee", "move", "order-dropped", "phase", "retreat", "rout", "stand",
];

impl Describe<Ecw> for Event {
    fn report(&self, scenario: &Linked<Ecw>, report: &mut Report<'_>) {
        let world = &*scenario.world;
        match *self {
            Self::SideBegan(side) => report.kind("phase").side(side),
            Self::Moved(ref moved) => {
                let march = &moved.march;
                let cost = |cost: &Cost| {
                    let terrain = &world.terrain[cost.terrain].id;
                    json!({ "terrain": terrain, "cost": thousandths(cost.lost.0) })
                };
                let obstacle = match march.halt {
                    Halt::Waiting(line, _) | Halt::Barred(line) | Halt::Held(line) => {
                        Some(&world.terrain[line].id)
                    }
                    Halt::Arrived | Halt::Spent => None,
                };
                report
                    .kind("move")
                    .moved(moved.unit, &march.path)
                    .measure("distance", march.distance.0)
                    .measure("allowance", moved.allowance.0)
                    .with("dice", moved.dice)
                    .list("costs", &march.costs, cost)
                    .with("obstacle", obstacle)
                    .role("enemy", moved.met)
                    .each(moved.blocked_by, Report::blocked_by)
            }
            Self::Stood(unit, face) => report.kind("stand").unit(unit).with("facing", face),
            Self::Cramped(unit, _, obstacle) => {
                report.kind("stand").unit(unit).blocked_by(obstacle)
            }
            Self::OrderDropped(unit, ref reason) => report
                .kind("order-dropped")
                .unit(unit)
                .written("reason", reason),
            Self::Fired(ref volley) => report.kind("fire").fight(volley, |_| true),
            Self::Fought(ref melee) => report.kind("melee").fight(melee, |_| false),
            Self::Weakened(loss) => report.weakened(loss),
            Self::Retreated(unit, ref way, ordered) | Self::Trapped(unit, ref way, ordered) => {
                report
                    .kind("retreat")
                    .retreated(unit, way)
                    .measure("ordered", ordered.0)
                    .with("trapped", matches!(self, Self::Trapped(..)))
            }
            Self::Destroyed(loss, limit) => report
                .kind("rout")
                .total_loss(loss)
                .with("break_percent", limit.0),
        };
    }
}
