//! Units that never come into play count for nothing, and `check` warns of them.

use sandtable_engine::{Ending, Game, Outcome};

use super::{ASOC, BTS, ECW, GROUNDS, Ground, TWTUD, VLB, arrives, at};
use crate::kit;

const ARMY_DESTROYED: &str =
    "scenario.victory.conditions.rout={ winner = 'blue', formation_lost = 'red' }";

fn outcome(game: &Game) -> Outcome {
    game.outcome().expect("it is over").clone()
}

fn duel(ground: &Ground) -> Vec<(&'static str, String)> {
    vec![("blue-1", at(ground.west)), ("red-1", at(ground.middle))]
}

#[test]
fn a_game_ends_as_it_would_without_a_unit_that_never_comes() {
    for ground in GROUNDS {
        let with = |place: String| [duel(&ground), vec![("red-2", place)]].concat();
        let leaving_at_once = format!("{}, leaves.turn = 1", at(ground.east));
        let too_late = match ground.system {
            "vlb" => format!("arrives = {{ time = '19:00', at = {} }}", ground.east),
            _ => arrives(13, ground.east),
        };
        let endings = [
            (&[ARMY_DESTROYED][..], Ending::Condition(0)),
            (&[], Ending::Destruction),
        ];
        for (settings, ending) in endings {
            let without = outcome(&ground.finish(&duel(&ground), settings));
            assert_eq!(without.ending, ending, "{}", ground.system);
            assert_eq!(without.scores.raw[1].share_lost, 1.0);
            for place in [String::new(), leaving_at_once.clone(), too_late.clone()] {
                let units = with(place);
                assert_eq!(
                    outcome(&ground.finish(&units, settings)),
                    without,
                    "{units:?}"
                );
                assert_eq!(ground.findings(&units, settings).len(), 1, "{units:?}");
            }
        }
        assert_eq!(
            ground.findings(&with(String::new()), &[]),
            ["unplaced-unit"]
        );
    }
}

#[test]
fn a_unit_that_is_still_to_come_keeps_its_army_in_being() {
    let units = [duel(&BTS), vec![("red-2", arrives(12, BTS.island))]].concat();
    let outcome = outcome(&BTS.finish(&units, &[ARMY_DESTROYED]));
    assert_eq!(outcome.ending, Ending::Points);
    assert_eq!(outcome.scores.raw[1].share_lost, 0.5);
}

#[test]
fn a_side_that_never_comes_is_one_warning_and_cannot_win() {
    for ground in [ECW, TWTUD, BTS, VLB] {
        let units = [
            ("blue-1", at(ground.west)),
            ("red-1", String::new()),
            ("red-2", String::new()),
        ];
        let prize = format!(
            "scenario.objectives.prize={{ at = {}, points = 9, held_by = 'red' }}",
            ground.island
        );
        assert_eq!(ground.findings(&units, &[&prize]), ["unplaced-unit"]);
        let game = ground.finish(&units, &[&prize]);
        let blue = kit::side(game.scenario(), "blue");
        assert_eq!(outcome(&game).winner, Some(blue), "{}", ground.system);
        assert!(game.turn().0 > 1);
    }
}

#[test]
fn a_unit_that_can_be_bought_or_called_by_a_card_needs_no_place() {
    let bought = "setup.reinforcements.blue-2={ at = [0, 4] }";
    let card = "deck.cards.relief={ copies = 1, trigger = 'turn-start', target = 'own-side', \
                effects = [{ kind = 'bring-on', unit = 'blue-2' }] }";
    for (ground, means) in [(ASOC, bought), (TWTUD, card)] {
        let units = [duel(&ground), vec![("blue-2", String::new())]].concat();
        assert_eq!(ground.findings(&units, &[means]), [""; 0]);
    }
}
