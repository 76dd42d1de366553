//! ASoC: the weather, the priority tracks, and each side's offensives, reinforcements, supply record and roster.

use sandtable_model::systems::asoc::{Asoc, Offensive, Supply};
use sandtable_model::{Hex, Linked, Point, SideIx, Turn, UnitIx};

use super::{Aids, Dice};
use crate::capitalised;
use crate::print::credits::list;
use crate::print::flow::Flow;
use crate::print::pieces::Marker;
use crate::print::roster::{Tally, figure, share_of_a_box};
use crate::print::table::Table;
use crate::print::tracks::track;
use crate::print::wording::{DAGGER, Wording};

/// The turns that a record has room for.
const MOST_COLUMNS: u32 = 10;
const MONTHS: u32 = 12;

impl Aids for Linked<Asoc> {
    fn tallies(&self, unit: UnitIx) -> Vec<Tally> {
        let (stats, rules) = (&self.stats[unit], &self.rules);
        let figures = |men: u32| {
            let [attack, defence] = [stats.attack, stats.defense]
                .map(|whole| figure(f64::from(whole) * f64::from(men) / f64::from(stats.strength)));
            format!("{attack}\n{defence}")
        };
        let steps = || {
            Tally::of_steps(
                &rules.results_table,
                stats.strength,
                |men| rules.combat.is_remnant(men, stats.strength),
                figures,
            )
        };
        Vec::from_iter(stats.role.holds_ground().then(steps))
    }

    fn remark(&self, unit: UnitIx) -> String {
        share_of_a_box(&self.rules.results_table, self.stats[unit].strength)
    }

    fn roster_key(&self) -> &'static str {
        "Cross off a box for each loss, from the left. The first that is left gives the unit's attack above its defence. With none left, it is destroyed."
    }

    fn own_dice(&self) -> Vec<Dice> {
        vec![
            Dice::plain(1, 6),
            Dice::plain(1, self.rules.initiative.die.into()),
        ]
    }

    fn markers(&self) -> Vec<Marker> {
        let armies = self.rules.setup.armies.iter();
        armies
            .map(|army| {
                Marker::new("⚔", &army.name, self.world.sides[army.side].color.into())
                    .of(army.side)
                    .secret()
            })
            .collect()
    }

    fn name_of(&self, turn: Turn) -> Option<String> {
        Some(self.rules.climate.month(turn).name().to_owned())
    }

    fn write_tracks(&self, flow: &mut Flow, counter: f64) {
        let boxes = self.rules.track.last_box.0;
        let size = Point::new(
            (flow.width() / f64::from(boxes)).max(counter * 1.1),
            counter * 2.1,
        );
        for side in self.world.listed_sides() {
            track(
                flow,
                &format!("Priority track: {}", self.world.sides[side].name),
                1..=boxes,
                size,
            );
        }
    }

    fn write_conditions(&self, flow: &mut Flow) {
        let world = &self.world;
        let rows = self.rules.setup.modifiers.iter().map(|modifier| {
            let event = &world.events[modifier.event];
            let when = match (event.is_listed, &event.soonest, event.lasts) {
                (true, ..) => format!("While “{}” lasts", event.name),
                (_, Ok(turn), Some(span)) => format!("From turn {turn}, for {span}"),
                (_, Ok(turn), None) => format!("From turn {turn}"),
                (_, Err(_), _) => "Never".to_owned(),
            };
            [
                modifier.name.clone(),
                world.sides[modifier.side].name.clone(),
                when,
                modifier.initiative.to_string(),
                modifier.attack_shift.0.to_string(),
            ]
        });
        Table::new(
            [
                "Modifier",
                "Side",
                "When",
                "Points for each initiative roll",
                "Shift for attacks",
            ],
            rows,
        )
        .draw(flow, "Modifiers");
    }

    fn write_charts(&self, flow: &mut Flow) {
        let (climate, mut rows) = (&self.rules.climate, Vec::<Vec<String>>::new());
        for turn in (1..=self.world.turns.0).map(Turn) {
            let month = climate.month(turn).name();
            if rows.len() < MONTHS as usize && rows.iter().all(|row| row[0] != month) {
                let outlook = climate
                    .outlook(turn)
                    .iter()
                    .map(|&weather| capitalised(&climate.kinds[weather].name));
                rows.push(
                    [month.to_owned(), turn.to_string()]
                        .into_iter()
                        .chain(outlook)
                        .collect(),
                );
            }
        }
        let faces = rows
            .iter()
            .map(|row| row.len() - 2)
            .max()
            .unwrap_or_default();
        rows.iter_mut()
            .for_each(|row| row.resize(faces + 2, String::new()));
        let heads = ["Month", "From turn"]
            .map(String::from)
            .into_iter()
            .chain((1..=faces).map(|face| face.to_string()));
        Table::new(heads, rows).draw(flow, &format!("Weather table{DAGGER}"));
    }

    fn write_secrets(&self, flow: &mut Flow, wording: &Wording<'_>, side: SideIx) {
        let (setup, units) = (&self.rules.setup, &self.world.units);
        let places = |hexes: &[Hex]| {
            Vec::from_iter(hexes.iter().map(|&hex| wording.place(hex.into()))).join("; ")
        };
        let armies = setup
            .armies
            .iter()
            .filter(|army| army.side == side)
            .map(|army| {
                let organised = if army.is_corps_capable { "yes" } else { "no" };
                [
                    army.name.clone(),
                    setup.nations[army.nation].name.clone(),
                    organised.to_owned(),
                    places(&army.axis),
                ]
            });
        Table::new(
            [
                "Army",
                "Nation",
                "Corps-capable",
                "Line of advance that you may follow",
            ],
            armies,
        )
        .draw(flow, "Armies");

        let offensives = setup
            .offensives
            .iter()
            .filter(|offensive| offensive.side == side)
            .map(|offensive| {
                let when = if offensive.is_running {
                    "Running".to_owned()
                } else {
                    format!("From turn {}", offensive.from_turn)
                };
                let divisions: u32 = offensive
                    .units
                    .iter()
                    .map(|&unit| self.stats[unit].size)
                    .sum();
                [
                    offensive.name.clone(),
                    when,
                    setup.nations[offensive.nation].name.clone(),
                    troops(offensive, self),
                    divisions.to_string(),
                    places(&offensive.targets),
                ]
            });
        Table::new(
            [
                "Offensive",
                "When",
                "Paid by",
                "Troops",
                "Divisions, in all",
                "Targets",
            ],
            offensives,
        )
        .draw(flow, "Offensives");

        let for_sale = setup
            .reinforcements
            .iter()
            .filter(|offer| units[offer.unit].side == side)
            .map(|offer| {
                let [from, cost, delay] = [
                    offer.from_turn.to_string(),
                    offer.cost.0.to_string(),
                    offer.delay.to_string(),
                ];
                [
                    units[offer.unit].name.clone(),
                    setup.nations[offer.nation].name.clone(),
                    from,
                    cost,
                    delay,
                    places(&[offer.at]),
                ]
            });
        Table::new(
            [
                "Unit",
                "Paid by",
                "From turn",
                "Cost",
                "Turns to wait",
                "Arrives at",
            ],
            for_sale,
        )
        .draw(flow, "Reinforcements");

        offensive_record(flow, self, side);
        supply_record(flow, self, side);
    }
}

/// Whole armies by name, and then the units of those that take part only in part.
fn troops(offensive: &Offensive, linked: &Linked<Asoc>) -> String {
    let armies = offensive
        .armies
        .iter()
        .map(|&army| &linked.rules.setup.armies[army]);
    let names = armies.flat_map(|army| {
        let in_it = Vec::from_iter(
            army.units
                .iter()
                .filter(|unit| offensive.units.binary_search(unit).is_ok()),
        );
        match in_it.len() == army.units.len() {
            true => vec![army.name.as_str()],
            false => in_it
                .into_iter()
                .map(|&unit| linked.world.unit_name(unit))
                .collect(),
        }
    });
    list(&Vec::from_iter(names))
}

/// Draws a table whose rows go on with a box for each turn, and says what to write in them.
fn record<const N: usize>(
    flow: &mut Flow,
    turns: Turn,
    [title, note]: [&str; 2],
    heads: [&str; N],
    rows: Vec<[String; N]>,
) {
    if rows.is_empty() {
        return;
    }
    let columns = (1..=turns.0.min(MOST_COLUMNS)).map(|turn| match turns.0 {
        ..=MOST_COLUMNS => format!("Turn {turn}"),
        _ => "Turn __".to_owned(),
    });
    let heads = Vec::from_iter(heads.map(String::from).into_iter().chain(columns));
    let rows = rows.into_iter().map(|cells| {
        let boxes = std::iter::repeat(Table::BLANK.to_owned());
        Vec::from_iter(cells.into_iter().chain(boxes).take(heads.len()))
    });
    Table::new(&heads, rows).draw(flow, title);
    flow.note(note);
}

fn offensive_record(flow: &mut Flow, linked: &Linked<Asoc>, side: SideIx) {
    let offensives =
        (linked.rules.setup.offensives.iter()).filter(|offensive| offensive.side == side);
    let rows =
        offensives.map(|offensive| [offensive.name.clone(), offensive.targets.len().to_string()]);
    let note = "Tick the turn's box while an offensive runs. In Offensive Resolution, write there how many of its targets you hold.";
    record(
        flow,
        linked.world.turns,
        ["Offensive record", note],
        ["Offensive", "Targets"],
        rows.collect(),
    );
}

fn supply_record(flow: &mut Flow, linked: &Linked<Asoc>, side: SideIx) {
    let setup = &linked.rules.setup;
    let row =
        |name: String, production: String, pool: Supply| [name, production, pool.0.to_string()];
    let mut rows = Vec::new();
    for (index, nation) in setup
        .nations
        .iter_enumerated()
        .filter(|(_, nation)| nation.side == side)
    {
        rows.push(row(
            nation.name.to_uppercase(),
            format!("+{}", nation.production.0),
            nation.pool,
        ));
        let armies = setup.armies.iter().filter(|army| army.nation == index);
        rows.extend(armies.map(|army| row(army.name.clone(), String::new(), army.pool)));
    }
    let note = "Keep each pool in pencil in the turn's box, and change it as points are spent.";
    record(
        flow,
        linked.world.turns,
        ["Supply record", note],
        ["Pool", "Production", "At the start"],
        rows,
    );
}
