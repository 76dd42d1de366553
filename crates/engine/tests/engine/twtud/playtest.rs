//! The published playtest's first British turn, on the bundled scenario. The Crown follows planned
//! orders, and the Patriots are played as a person would play them.

use sandtable_engine::{Choice, Commander, Game, Presence, Setup, Status};

use super::{ambush, assert_said, piles, strength, value};
use crate::kit;

const ORDERS: &str = "others = 'hold'
orders = [
  { do = 'activate', formation = 'hessian-brigade' },
  { do = 'ride', formation = 'crown-army', to = 'right-hill' },
  { do = 'activate', formation = 'british-brigade' },
  { do = 'ride', formation = 'crown-army', to = 'british-reserve' },
  { do = 'firefight', unit = 'jaegers' },
  { do = 'firefight', unit = 'musketeers' },
  { do = 'firefight', unit = 'guards' },
  { do = 'firefight', unit = 'highlanders' },
  { do = 'firefight', unit = 'fusiliers' },
  { do = 'join', unit = 'hessian-light-1', with = 'musketeers' },
  { do = 'join', unit = 'hessian-light-2', with = 'musketeers' },
  { do = 'join', unit = 'hessian-light-3', with = 'musketeers' },
  { do = 'pair', unit = 'fusiliers', with = 'connecticut' },
  { do = 'join', unit = 'royal-light-1', with = 'fusiliers' },
  { do = 'join', unit = 'royal-light-2', with = 'fusiliers' },
  { do = 'join', unit = 'royal-medium-1', with = 'fusiliers' },
  { do = 'charge', unit = 'fusiliers' },
]";

const DRAWS: &str = "wasted-fire courage-men wrong-shot wrong-shot like-the-wind \
    fop-and-a-poltroon the-gods whites-of-their-eyes \
    courage-men confusion confusion like-the-wind wrong-shot \
    fop-and-a-poltroon";

const DICE: [&[u8]; 12] = [
    &[5, 2],                            // Fate
    &[6, 3, 6, 5],                      // both brigadiers activate
    &[5, 3, 5, 6, 2],                   // only the musketeers and the fusiliers obey
    &[2],                               // the Jaegers' marker
    &[5, 4, 4, 3, 2, 1, 1],             // one loss to the riflemen
    &[4, 5, 6, 4, 3, 2, 1],             // four to the musketeers
    &[6, 2],                            // Carry on, Rout
    &[4, 5, 6, 3, 2, 1, 1, 4, 6, 1, 2], // three losses and two on the right hill
    &[3, 2, 6, 1],                      // Carry on, Repulsed, Carry on, Rout
    &[4, 6, 1, 2, 3, 2],                // close combat: two losses and none
    &[1, 2, 1, 3],                      // Rout, Rout again, the militia rout, the guns are repulsed
    &[5],                               // an uncontrolled advance
];

/// Plays until the Patriots are asked for their own orders.
fn british_turn() -> Game {
    let scenario = kit::compile(&ambush().with("orders.toml", ORDERS), &[]);
    let setup = Setup::seeded(0)
        .with_dice(DICE.concat())
        .with_draws(DRAWS.split_whitespace())
        .with_commander(kit::side(&scenario, "patriots"), Commander::Person);
    let mut game = Game::new(&scenario, &setup).expect("it is playable");
    loop {
        assert!(matches!(game.play_turn(), Ok(Status::Waiting(_))));
        let decision = game.decision().expect("the Patriots must decide");
        if decision
            .offers
            .iter()
            .any(|offer| offer.label == "End orders")
        {
            return game;
        }
        let wanted: &[&str] = match decision.prompt.contains("after close combat") {
            true => &["Play “Courage Men!”"],
            false => &["State medium guns: deploy", "State light guns: join"],
        };
        let find = |label: &&str| {
            decision
                .offers
                .iter()
                .position(|offer| offer.label.starts_with(label))
        };
        let offer = wanted
            .iter()
            .find_map(find)
            .unwrap_or(decision.offers.len() - 1);
        game.choose(offer, &Choice::Take)
            .expect("what is offered is legal");
    }
}

#[test]
fn t10_the_british_first_turn_gives_every_reported_state() {
    let game = british_turn();
    assert_eq!(kit::said(&game, "order-refused"), [""; 0]);
    let reported = [
        (
            "skirmish",
            "Jaegers skirmish with Militia riflemen: 6 points, 1 marker",
        ),
        ("fire", "12 x 3 + 2 + 2 + 2 = 42 points, 7 markers"),
        ("fire", "10 x 4 = 40 points, 7 markers"),
        (
            "loss",
            "Militia riflemen lose 1 base, leaving 9 bases and 4 officers",
        ),
        ("skirmish", "1 + 1 = 2 points, 0 markers"),
        ("fire", "8 x 4 + 2 + 2 + 3 = 39 points, 7 markers"),
        ("fire", "8 x 2 + 3 + 2 = 21 points, 4 markers"),
        (
            "loss",
            "Connecticut Continentals lose 1 base and 1 officer, leaving 7 bases and 1 officer",
        ),
        ("loss", "State medium guns lose 1 gunner, leaving 2 gunners"),
        (
            "loss",
            "1st Royal light guns lose 1 gunner, leaving 1 gunner",
        ),
        ("close-combat", "7 x 4 = 28 points, 5 markers"),
        ("close-combat", "7 x 1 = 7 points, 1 marker"),
        ("loss", "leaving 6 bases and 0 officers"),
        ("advance", "out of control, but meet no enemy"),
    ];
    for (kind, words) in reported {
        assert_said(&game, kind, words);
    }
    // The playtest leaves the musketeers 2 officers, but its own rule for rifles leaves 1.
    let survivors = [
        ("musketeers", [10, 1], 2),
        ("riflemen", [7, 3], 0),
        ("fusiliers", [7, 4], 1),
        ("connecticut", [4, 0], 3),
        ("jersey-militia", [8, 1], 4),
        ("state-light", [1, 0], 0),
    ];
    for (unit, left, flags) in survivors {
        assert_eq!(
            (strength(&game, unit), value(&game, unit, "flags")),
            (left, flags.into()),
            "{unit}"
        );
    }
    for unit in ["state-medium", "royal-light-1"] {
        assert_eq!(kit::unit(&game, unit).presence, Presence::Lost, "{unit}");
    }
    assert_eq!(value(&game, "royal-medium-1", "deployed"), true);
    assert_eq!(value(&game, "hessian-medium", "deployed"), false);
    assert_eq!(piles(&game)[1..], [1, 1, 8, 4]);
    assert_said(
        &game,
        "ride",
        "General Spencer rides to Defile, having been left alone",
    );
}
