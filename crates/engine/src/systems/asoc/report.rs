//! ASoC's events as data: their kinds, facts, units and numbers.

use sandtable_model::Linked;
use sandtable_model::systems::asoc::{ArmyIx, Asoc, OffensiveIx, Setup, Supply};
use serde_json::{Value, json};

use super::event::Event;
use super::initiative::Dial;
use super::logistics::Bill;
use super::offensives::{End, Progress};
use super::reinforcement::Replacement;
use super::state::Chit;
use crate::event::Describe;
use crate::report::Report;
use crate::{Fact, Mark};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "activation", "advance", "attack", "bid", "bombardment", "destruction", "displacement",
    "initiative", "loss", "move", "offensive-declared", "offensive-ended", "offensive-scored",
    "operations", "operations-over", "phase", "priorities", "production", "purchase", "rail",
    "replacement", "reserve", "reserve-returned", "retreat", "stand", "subphase", "supply",
    "supply-line", "upkeep", "weather",
];

impl Describe<Asoc> for Event {
    fn report(&self, scenario: &Linked<Asoc>, report: &mut Report<'_>) {
        let (world, rules) = (&*scenario.world, &scenario.rules);
        let setup = &rules.setup;
        let army_id = |&army: &ArmyIx| json!(setup.armies[army].id);
        let hqs = |army: &ArmyIx| setup.armies[*army].hq;
        let by_side = |values: [u32; 2]| {
            let sides = world.sides.iter().map(|side| side.id.as_str());
            sides.zip(values).collect::<Value>()
        };
        match *self {
            Self::Weather(die, weather) => {
                let weather = &rules.climate.kinds[weather];
                report
                    .kind("weather")
                    .with("dice", [die])
                    .with("name", &weather.name)
                    .with("movement_percent", weather.movement.0)
                    .with("shift", weather.shift.0)
            }
            Self::Phase(name) => report.kind("phase").with("name", name),
            Self::LineChanged { army, is_cut_off } => {
                if is_cut_off {
                    report.tally("Armies cut off", &setup.armies[army].name);
                }
                report
                    .kind("supply-line")
                    .army(army, setup)
                    .with("cut_off", is_cut_off)
            }
            Self::Refilled { army, points, pool } => report
                .kind("supply")
                .army(army, setup)
                .with("points", points.0)
                .with("pool", pool.0),
            Self::KeptUp(offensive, size, cost) => report
                .kind("upkeep")
                .with("offensive", &setup.offensives[offensive].id)
                .with("size", size)
                .with("cost", cost.0),
            Self::Declared(offensive, size, cost) => report
                .kind("offensive-declared")
                .offensive(offensive, setup)
                .with("size", size)
                .with("cost", cost.0)
                .tally("Offensives declared", &setup.offensives[offensive].name),
            Self::SubphaseBegan(tempo, ref chits) => report
                .kind("subphase")
                .with("tempo", tempo)
                .list("armies", chits, |(army, _)| army_id(army)),
            Self::Prioritised(side, ref chits) => {
                let boxed = |&(army, place): &Chit| (setup.armies[army].id.as_str(), place.0);
                let boxes = || chits.iter().map(boxed).collect();
                report.kind("priorities").side(side).made("boxes", boxes)
            }
            Self::Rolled(throw) => report
                .kind("initiative")
                .made("rolls", || by_side(throw.dice.map(u32::from)))
                .made("modifier_points", || by_side(throw.points))
                .made("conceded_points", || by_side(throw.conceded)),
            Self::Bid(bid) => report
                .kind("bid")
                .side(bid.side)
                .with("points", bid.points)
                .with("total", bid.total),
            Self::Activated(side, ref armies, dial) => report
                .kind("activation")
                .side(side)
                .list("armies", armies, army_id)
                .units(armies.iter().filter_map(hqs))
                .each(dial, Report::dial),
            Self::Reserved(army) => report.kind("reserve").army(army, setup),
            Self::Returned { ref reserves, by } => report
                .kind("reserve-returned")
                .units(reserves.iter().filter_map(hqs))
                .list("reserves", reserves, army_id)
                .with("army", &setup.armies[by].id),
            Self::Began(ref armies, ref reserves) => report
                .kind("operations")
                .list("armies", armies, army_id)
                .list("reserves", reserves, army_id),
            Self::Moved(ref march) => {
                report.kind("move").moved(march.unit, &march.path);
                report
                    .with("spent", march.spent)
                    .with("allowance", march.budget);
                match &march.supply {
                    Ok(bill) => report.bill(bill, setup),
                    Err(shortage) => report.with("shortage", shortage),
                }
            }
            Self::Railed(unit, ref path, ref bill) => {
                report.kind("rail").moved(unit, path).bill(bill, setup)
            }
            Self::Stood(unit) => report.kind("stand").unit(unit),
            Self::Displaced(unit, ref way) => report.kind("displacement").moved(unit, way),
            Self::Bombarded(ref fire) => report
                .kind("bombardment")
                .party("attackers", [fire.unit])
                .party("defenders", [fire.fort])
                .fired(fire.from, fire.target)
                .with("dice", [fire.die])
                .with("losses", fire.losses)
                .bill(&fire.bill, setup),
            Self::Fought(ref fight, ref bill) => report
                .kind("attack")
                .fight(fight, |_| false)
                .bill(bill, setup),
            Self::Weakened(loss) => report.weakened(loss),
            Self::Destroyed(loss) | Self::Disbanded(loss) => {
                report.kind("destruction").total_loss(loss)
            }
            Self::Retreated(unit, ref path, short) => report
                .kind("retreat")
                .retreated(unit, path)
                .with("short", short),
            Self::Advanced(unit, [from, to]) => report.kind("advance").moved(unit, &[from, to]),
            Self::Finished(ref armies) => report
                .kind("operations-over")
                .list("armies", armies, army_id),
            Self::Scored(offensive, Progress { held, best }) => report
                .kind("offensive-scored")
                .offensive(offensive, setup)
                .with("held", held)
                .with("best", best),
            Self::Ended(offensive, end) => {
                let (cause, why) = match end {
                    End::Unpaid { .. } => ("unpaid", "out of supply"),
                    End::Succeeded => ("succeeded", "took its targets"),
                    End::Stalled => ("stalled", "stalled"),
                    End::CalledOff => ("called-off", "called off"),
                };
                let name = &setup.offensives[offensive].name;
                report
                    .kind("offensive-ended")
                    .offensive(offensive, setup)
                    .with("cause", cause);
                report.tally("Why offensives ended", format_args!("{name}: {why}"))
            }
            Self::Replaced(made @ Replacement { unit, men, .. }) => report
                .kind("replacement")
                .fact(Fact::RegainedStrength { unit, amount: men })
                .with("strength", made.strength)
                .with("nation", &setup.nations[made.nation].id)
                .with("cost", made.cost.0),
            Self::Bought(terms, due) => report
                .kind("purchase")
                .mention(terms.unit)
                .with("nation", &setup.nations[terms.nation].id)
                .with("cost", terms.cost.0)
                .with("due", due.0),
            Self::Produced { nation, pool } => report
                .kind("production")
                .with("nation", &setup.nations[nation].id)
                .with("points", setup.nations[nation].production.0)
                .with("pool", pool.0),
        };
    }
}

impl Report<'_> {
    /// Its HQ stands for it among the units.
    fn army(&mut self, army: ArmyIx, setup: &Setup) -> &mut Self {
        let army = &setup.armies[army];
        self.with("army", &army.id).units(army.hq)
    }

    fn offensive(&mut self, offensive: OffensiveIx, setup: &Setup) -> &mut Self {
        let plan = &setup.offensives[offensive];
        let targets = plan.targets.iter().map(|&hex| Mark::Place(hex.into()));
        self.with("offensive", &plan.id)
            .with("targets", &plan.targets)
            .each(targets, Self::mark)
    }

    fn dial(&mut self, dial: Dial) -> &mut Self {
        self.with("rolled_box", dial.rolled.0)
            .with("box", dial.taken.0)
            .with("spent", dial.spent)
            .with("conceded", dial.conceded)
    }

    fn bill(&mut self, bill: &Bill, setup: &Setup) -> &mut Self {
        let line = |&(army, cost): &(ArmyIx, Supply)| (setup.armies[army].id.as_str(), cost.0);
        self.made("paid", || bill.0.iter().map(line).collect())
    }
}
