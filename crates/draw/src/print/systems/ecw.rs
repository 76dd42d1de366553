//! ECW: a roster with each unit's fighting values, and the average dice.

use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{Linked, UnitIx};

use super::{Aids, Dice};
use crate::print::roster::{Tally, figure};

impl Aids for Linked<Ecw> {
    fn tallies(&self, unit: UnitIx) -> Vec<Tally> {
        let stats = &self.stats[unit];
        let figures = |men| {
            let [melee, fire, target] =
                [stats.melee, stats.fire, 1.0].map(|worth| figure(stats.value(men, worth)));
            format!("{men}\n{melee} / {fire} / {target}")
        };
        let (table, share) = (
            &self.rules.results_table,
            self.rules.combat.breaking_share(stats.quality),
        );
        vec![Tally::until_lost(table, stats.strength, share, figures)]
    }

    fn roster_key(&self) -> &'static str {
        "Cross off a box for each loss, from the left. The first that is left gives the unit's men, and its melee, fire and target values. With none left, it breaks."
    }

    fn own_dice(&self) -> Vec<Dice> {
        let faces = Vec::from_iter(self.rules.average_die.iter().copied().map(u32::from));
        let average = ["red", "green"].map(|color| Dice {
            name: format!("{color} average die"),
            count: 1,
            faces: faces.clone(),
        });
        let average = average.into_iter().filter(|_| self.rules.variable_movement);
        [Dice::plain(1, 6)].into_iter().chain(average).collect()
    }
}
