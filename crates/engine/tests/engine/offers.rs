//! An offer's id tells it from the rest, and outlasts an edit.

use std::collections::BTreeSet;

use sandtable_engine::{Commander, Decision, Game};
use sandtable_model::Scenario;

use crate::kit::{self, BUNDLED};

/// The first decisions of an automatic game, as a person would have been offered them.
fn decisions(scenario: &Scenario) -> Vec<Decision> {
    const MOST: usize = 150;
    let setup = kit::all_under(Commander::Automatic, scenario, 1);
    let mut game = Game::new(scenario, &setup).expect("the scenario is playable");
    let mut decisions = Vec::new();
    while game.outcome().is_none() && decisions.len() < MOST {
        for side in scenario.world().sides.keys() {
            game.hand_over(side, Commander::Person);
            decisions.extend(game.decision());
            game.hand_over(side, Commander::Automatic);
        }
        game.step().expect("the game plays");
    }
    decisions
}

#[test]
fn offers_have_ids_of_their_own_which_a_change_of_names_leaves_alone() {
    for name in BUNDLED {
        let scenario = kit::bundled(name, &[]);
        let units = scenario.world().units.iter();
        let names: Vec<String> = units
            .map(|unit| format!("forces.units.{0}.name='New {0}'", unit.id))
            .collect();
        let renamed = kit::bundled(name, &Vec::from_iter(names.iter().map(String::as_str)));
        let (before, after) = (decisions(&scenario), decisions(&renamed));
        assert!(before != after, "{name}: no label has changed");
        for (before, after) in before.iter().zip(&after) {
            let ids = BTreeSet::from_iter(before.offers.iter().map(|offer| &offer.id));
            assert_eq!(ids.len(), before.offers.len(), "{name}: {before:#?}");
            for (index, offer) in before.offers.iter().enumerate() {
                assert_eq!(after.find(&offer.id), Some(index), "{name}: {offer:?}");
            }
        }
    }
}
