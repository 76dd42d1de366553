//! TWTUD: the generals, the opening hands, and a roster of bases and officers.

use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{Linked, UnitIx};

use super::{Aids, Dice, Leader};
use crate::print::credits::list;
use crate::print::flow::Flow;
use crate::print::page::INK;
use crate::print::pieces::Marker;
use crate::print::roster::Tally;
use crate::print::table::Table;

/// The most markers of one kind.
const MOST_COPIES: usize = 12;
/// The fire chart goes up to so many casualty markers.
const CHARTED_MARKERS: u32 = 12;

impl Aids for Linked<Twtud> {
    fn tallies(&self, unit: UnitIx) -> Vec<Tally> {
        let stats = &self.stats[unit];
        let base = |left: u32| format!("{}{left}", if left <= stats.flags { "⚑" } else { "" });
        vec![
            Tally::of_boxes("Bases", (1..=stats.bases).rev().map(base)),
            Tally::of_boxes(
                "Officers",
                (1..=stats.officers).rev().map(|left| format!("★{left}")),
            ),
        ]
    }

    fn roster_key(&self) -> &'static str {
        "Cross off a box for each loss, from the left: bases or gunners, of which ⚑ are flags, and ★ officers. The first that is left says how many the unit has."
    }

    fn own_dice(&self) -> Vec<Dice> {
        vec![
            Dice::plain(1, 6),
            Dice::plain(self.rules.command.dice_together, 6),
        ]
    }

    fn leaders(&self) -> Vec<Leader> {
        let generals = self
            .world
            .listed_sides()
            .into_iter()
            .flat_map(|side| self.rules.generals.of_side(side));
        let leaders = generals.map(|(_, general)| Leader {
            name: general.name.clone(),
            formation: general.formation,
            ability: Some(format!(
                "{}{}",
                general.ability,
                if general.is_chief { ", in chief" } else { "" }
            )),
            at: general.at.into(),
        });
        leaders.collect()
    }

    fn markers(&self) -> Vec<Marker> {
        let guns = self.stats.iter().filter(|stats| stats.deploys).count();
        let fights = self.board.locations.len().div_ceil(2);
        let markers = [
            (Marker::new("1st", "Here first", INK), fights),
            (Marker::arrow("Way in", INK), 2 * fights),
            (Marker::new("D", "Deployed", INK), guns),
        ];
        let needed = markers.into_iter().filter(|&(_, copies)| copies > 0);
        Vec::from_iter(needed.map(|(marker, copies)| marker.times(copies.min(MOST_COPIES))))
    }

    fn write_charts(&self, flow: &mut Flow) {
        let (fire, morale) = (&self.rules.fire, &self.rules.morale);
        let markers = (1..=CHARTED_MARKERS).map(|markers| markers.to_string());
        let points = (1..=CHARTED_MARKERS).map(|markers| fire.points_for(markers).to_string());
        let heads = ["Casualty markers".to_owned()].into_iter().chain(markers);
        let row = Vec::from_iter(["Least points".to_owned()].into_iter().chain(points));
        Table::new(heads, [row]).draw(flow, "Fire");
        flow.note(&format!(
            "Roll a die for each marker. It is a loss on {} or more, or on {} or more against skirmishers or a unit in cover.",
            fire.loss_on, fire.sheltered_loss_on
        ));

        let at_least = |total: i32| format!("{total} or more").replace('-', "−");
        let results = [
            (at_least(morale.carry_on), "Carry on: it may charge", 0, 0),
            (at_least(morale.halt), "Halt", 0, 0),
            (
                at_least(morale.repulsed),
                "Repulsed: it falls back",
                morale.repulsed_prisoners,
                0,
            ),
            (
                "Less".to_owned(),
                "Rout: it falls back",
                morale.rout_prisoners,
                morale.rout_officers,
            ),
        ];
        let rows = results.map(|(total, result, bases, officers)| {
            [
                total,
                result.to_owned(),
                bases.to_string(),
                officers.to_string(),
            ]
        });
        Table::new(["Total", "Result", "Bases lost", "Officers lost"], rows).draw(flow, "Morale");
        let modifiers = [
            (morale.per_officer, "for each officer"),
            (morale.per_flag, "for each flag"),
            (morale.per_skirmisher_base, "for each base of skirmishers"),
            (morale.supported, "with rear support"),
            (morale.guns, "for guns"),
        ];
        let modifiers = modifiers.map(|(by, cause)| format!("{by:+} {cause}").replace('-', "−"));
        let cap = (morale.skirmisher_cap)
            .map(|most| format!(" Bases of skirmishers count up to {most}."));
        flow.note(&format!(
            "Roll a die, and add {}.{}",
            list(&modifiers),
            cap.unwrap_or_default()
        ));
    }

    fn write_conditions(&self, flow: &mut Flow) {
        let sides = self.world.listed_sides().into_iter();
        let hands = sides.map(|side| {
            [
                self.world.sides[side].name.clone(),
                self.rules.opening_hand(side).to_string(),
            ]
        });
        Table::new(["Side", "Fate cards"], hands).draw(flow, "Opening hands");
    }
}
