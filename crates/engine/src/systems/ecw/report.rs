//! ECW's events as data: their kinds, facts, units and numbers.

use sandtable_model::systems::ecw::{Cost, Ecw, Halt};
use sandtable_model::{Linked, Point, World};
use serde_json::json;

use super::event::{Event, Fight};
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
                let cost = |cost: &Cost| json!({ "terrain": world.terrain[cost.terrain].id, "cost": thousandths(cost.lost.0) });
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
            }
            Self::Stood(unit, face) => report.kind("stand").unit(unit).with("facing", face),
            Self::OrderDropped(unit, ref reason) => report
                .kind("order-dropped")
                .unit(unit)
                .written("reason", reason),
            Self::Fired(ref volley) => volley.report(Report::fired, world, report.kind("fire")),
            Self::Fought(ref melee) => melee.report(Report::attacked, world, report.kind("melee")),
            Self::Weakened(loss) => report
                .kind("loss")
                .loss(loss)
                .with("losses", loss.losses)
                .with("strength", loss.left),
            Self::Retreated {
                unit,
                from,
                to,
                ordered,
                is_trapped,
            } => {
                report.kind("retreat").retreated(unit, &[from, to]);
                report
                    .measure("ordered", ordered.0)
                    .with("trapped", is_trapped)
            }
            Self::Destroyed(loss, limit) => report
                .kind("rout")
                .total_loss(loss)
                .with("break_percent", limit.0),
        };
    }
}

impl Fight {
    fn report<'r, 'a>(
        &self,
        blow: for<'b> fn(&'b mut Report<'a>, Point, Point) -> &'b mut Report<'a>,
        world: &World,
        report: &'r mut Report<'a>,
    ) -> &'r mut Report<'a> {
        let (target, at) = self.target;
        report
            .party("attackers", self.attackers.iter().map(|&(unit, _)| unit))
            .party("defenders", [target])
            .each(&self.attackers, |report, &(_, from)| blow(report, from, at));
        self.combat.report(world, report)
    }
}
