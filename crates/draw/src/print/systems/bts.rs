//! BTS: the round track, time stamps and other markers, and a roster with each unit's figures.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::UNIT;
use sandtable_model::systems::bts::{Advance, Bts, MovementPoints, Stamp};
use sandtable_model::{Linked, SideIx, UnitIx};

use super::{Aids, Dice};
use crate::print::credits::list;
use crate::print::flow::Flow;
use crate::print::page::{ACCENT, INK};
use crate::print::pieces::Marker;
use crate::print::roster::{Tally, figure, share_of_a_box};
use crate::print::table::Table;
use crate::print::tracks::counting_track;
use crate::print::wording::Wording;

/// How many markers there are of each stamp, and of each state of a unit.
const STAMPS: usize = 4;
const STATES: usize = 20;
/// More air points than this are shown by several markers.
const MOST_AIR: u32 = 4;
/// With more rounds than this, the chart of stamps skips some.
const MOST_COLUMNS: u32 = 25;

impl Aids for Linked<Bts> {
    fn tallies(&self, unit: UnitIx) -> Vec<Tally> {
        let stats = &self.stats[unit];
        let figures = |men: u32| {
            let now = |whole: f64| figure(whole * f64::from(men) / f64::from(stats.strength));
            match stats.can_bombard() && stats.attack == 0.0 {
                true => format!("({})\n{}", now(stats.bombard), now(stats.defense)),
                false if stats.can_bombard() => format!(
                    "{} ({})\n{}",
                    now(stats.attack),
                    now(stats.bombard),
                    now(stats.defense)
                ),
                false => format!("{}\n{}", now(stats.attack), now(stats.defense)),
            }
        };
        let (table, share) = (&self.rules.results_table, self.rules.combat.break_percent);
        vec![Tally::until_lost(table, stats.strength, share, figures)]
    }

    fn remark(&self, unit: UnitIx) -> String {
        let (stats, table) = (&self.stats[unit], &self.rules.results_table);
        let losses = stats.loss_tolerance.0.div_ceil(table.loss().0.max(1));
        let each = share_of_a_box(table, stats.strength);
        format!("{each} · breaks off at {losses} · MP spent:")
    }

    fn roster_key(&self) -> &'static str {
        "Cross off a box for each loss, from the left. The first that is left gives the unit's attack, or its bombardment in brackets, above its defence. With none left, it is destroyed. After the boxes come the strength that each stands for, and the losses in one battle at which the unit breaks off."
    }

    fn own_dice(&self) -> Vec<Dice> {
        vec![Dice::plain(1, 6), Dice::plain(1, 100)]
    }

    fn markers(&self) -> Vec<Marker> {
        let rules = &self.rules;
        let stamps = (1..=rules.time.rounds).filter(|_| rules.time.advance == Advance::Median);
        let stamps =
            stamps.map(|stamp| Marker::new(&stamp.to_string(), "Time stamp", INK).times(STAMPS));
        let deepest = rules
            .dug_in
            .iter()
            .map(|levels| levels.0)
            .fold(rules.entrenchment.levels, u32::max);
        let works = (1..=deepest).map(|level| {
            let units = self.world.units.iter();
            let dug_in = units.filter(|unit| rules.dug_in[unit.side].0 == level);
            let hexes =
                dug_in.filter_map(|unit| self.board.index(unit.at?.try_into().ok()?).zip(unit.at));
            let marker = Marker::new(&format!("E{level}"), "Dug in", INK).times(STATES);
            marker.starting(BTreeMap::from_iter(hexes).into_values())
        });
        let has_supply = rules.sources.iter().any(|sources| !sources.is_empty());
        let want = has_supply.then(|| Marker::new("!", "No supply", ACCENT).times(STATES));
        let most_air = (rules.air_points.iter().map(|points| points.0).max())
            .map_or(0, |most| most.min(rules.air.most.0));
        let air = (1..=most_air.min(MOST_AIR))
            .map(|points| Marker::new(&format!("A{points}"), "Air points", ACCENT).times(STAMPS));
        let attack = Marker::arrow("Attack", ACCENT).times(STAMPS * 2);
        [Marker::new("▶", "Round", ACCENT), attack]
            .into_iter()
            .chain(stamps)
            .chain(works)
            .chain(want)
            .chain(air)
            .collect()
    }

    fn write_conditions(&self, flow: &mut Flow) {
        let supplied = self
            .world
            .sides
            .iter()
            .zip(&self.rules.sources)
            .filter(|(_, sources)| !sources.is_empty());
        let rows = supplied.map(|(side, sources)| {
            [
                side.name.clone(),
                Vec::from_iter(sources.iter().map(|&hex| self.board.label(hex))).join("; "),
            ]
        });
        Table::new(["Side", "Hexes"], rows).draw(flow, "Supply sources");
    }

    fn write_charts(&self, flow: &mut Flow) {
        let time = &self.rules.time;
        let stamps = || (1..=time.rounds).step_by(time.rounds.div_ceil(MOST_COLUMNS) as usize);
        let changes = self.world.events.iter().flat_map(|event| &event.changes);
        let later = changes.filter(|change| change.key.name() == Some(UNIT.allowance));
        let later = later.filter_map(|change| change.value.as_u64()?.try_into().ok());
        let moves = BTreeSet::from_iter(
            self.stats
                .iter()
                .map(|stats| stats.allowance.0)
                .chain(later),
        );
        let heads = stamps().map(|stamp| stamp.to_string());
        let rows = moves.into_iter().filter(|&whole| whole > 0).map(|whole| {
            let spent = stamps().map(|stamp| time.spent_at(Stamp(stamp), MovementPoints(whole)).0);
            Vec::from_iter(
                [whole]
                    .into_iter()
                    .chain(spent)
                    .map(|points| points.to_string()),
            )
        });
        Table::new(["Move".to_owned()].into_iter().chain(heads), rows).draw(flow, "Stamps");
        flow.note(
            "The row for a unit's move has the MP that it must have spent to reach each stamp.",
        );
    }

    fn write_tracks(&self, flow: &mut Flow, counter: f64) {
        counting_track(flow, "Rounds", 0..=self.rules.time.rounds, counter);
        flow.note("The marker stands on the turn's stamp: the rounds of this player turn that are used up.");
    }

    fn write_secrets(&self, flow: &mut Flow, _: &Wording<'_>, side: SideIx) {
        let formations = self.world.formations.iter().zip(&self.rules.missions);
        let ordered =
            formations.filter(|(formation, mission)| formation.side == side && !mission.is_empty());
        let rows = ordered.map(|(formation, mission)| {
            [
                formation.title(),
                list(&Vec::from_iter(
                    mission
                        .iter()
                        .map(|&objective| &self.world.objectives[objective].name),
                )),
            ]
        });
        Table::new(["Formation", "Objectives, in order"], rows).draw(flow, "Missions");
    }
}
