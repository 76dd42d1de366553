//! VLB: headquarters, markers for forms, and a roster of casualties.

use sandtable_model::systems::vlb::{Arm, Vlb};
use sandtable_model::{Linked, SideIx, UnitIx};

use super::{Aids, Dice, Leader};
use crate::print::flow::Flow;
use crate::print::page::INK;
use crate::print::pieces::Marker;
use crate::print::roster::Tally;
use crate::print::table::Table;
use crate::print::wording::Wording;

/// The fewest boxes from a whole unit to its breaking point.
const BOXES: u32 = 10;
/// The most markers of one form.
const MOST_COPIES: usize = 24;
/// The rows of an order sheet.
const ORDERS: usize = 24;

impl Aids for Linked<Vlb> {
    fn tallies(&self, unit: UnitIx) -> Vec<Tally> {
        let stats = &self.stats[unit];
        let (breaks_at, worst) = (
            u64::from(self.rules.breaking_point(stats)),
            i64::from(self.rules.morale.losses.0),
        );
        // Each step down in morale starts at a box.
        let boxes = u64::from(BOXES).next_multiple_of(worst.unsigned_abs().clamp(1, BOXES.into()));
        let mut marks = Vec::from_iter((1..=boxes).map(|part| (breaks_at * part).div_ceil(boxes)));
        marks.dedup();
        let label = |&lost: &u64| {
            format!("{lost}\n{}", worst * lost as i64 / breaks_at as i64).replace('-', "−")
        };
        vec![Tally {
            name: "Men",
            full: stats.strength,
            step: marks[0] as u32,
            boxes: marks.iter().map(label).collect(),
        }]
    }

    fn remark(&self, unit: UnitIx) -> String {
        let stats = &self.stats[unit];
        let modifier = self.rules.morale.quality[stats.quality].0 + stats.morale.0;
        format!("{} · morale {modifier:+}", stats.quality.name()).replace('-', "−")
    }

    fn roster_key(&self) -> &'static str {
        "Keep each unit's casualties beside its boxes, and cross off those that they reach. A box gives the casualties, and then what they add to morale. At the last, the unit breaks. After the boxes come its quality, and what that and its own morale add to a test."
    }

    fn own_dice(&self) -> Vec<Dice> {
        vec![Dice::plain(self.rules.morale.dice, 6)]
    }

    fn leaders(&self) -> Vec<Leader> {
        let all = self.rules.all_headquarters(&self.world).into_iter();
        Vec::from_iter(all.map(|post| Leader {
            name: post.name,
            formation: post.formation,
            ability: None,
            at: post.at.rounded(1.0).into(),
        }))
    }

    fn write_secrets(&self, flow: &mut Flow, _: &Wording<'_>, _: SideIx) {
        let heads = [
            "Given at",
            "To",
            "Order",
            "Courier's ride",
            "Takes effect at",
        ];
        let row = [1, 2, 3, 1, 1].map(|width| Table::BLANK.repeat(width));
        Table::new(heads, std::iter::repeat_n(row, ORDERS)).draw(flow, "Order sheet");
        flow.note("A tactical order has no ride. Continue on plain paper when the sheet is full.");
    }

    fn markers(&self) -> Vec<Marker> {
        let foot = self
            .stats
            .iter()
            .filter(|stats| stats.arm == Arm::Foot)
            .count();
        let forms = [("▮", "Column", self.stats.len()), ("□", "Square", foot)];
        forms
            .map(|(sign, name, units)| {
                Marker::new(sign, name, INK).times(units.div_ceil(2).min(MOST_COPIES))
            })
            .into()
    }
}
