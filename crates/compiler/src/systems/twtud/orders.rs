//! Planned orders that the rules refuse however the game has gone.

use sandtable_model::paths::DECK;
use sandtable_model::systems::twtud::{Action, Arm, Twtud};
use sandtable_model::{Linked, Problems, UnitIx};

use crate::checks::orders::{Futility, report_futile};

pub(super) fn check(scenario: &Linked<Twtud>, problems: &mut Problems) {
    let judge = |&action: &Action| refused(action, scenario);
    report_futile(scenario, &DECK.path(), judge, problems);
}

fn refused(action: Action, scenario: &Linked<Twtud>) -> Option<Futility> {
    let (world, rules) = (&scenario.world, &scenario.rules);
    let arm = |unit: UnitIx| scenario.stats[unit].arm;
    let are_friends = |one: UnitIx, other: UnitIx| world.units[one].side == world.units[other].side;
    let unfit = |key, unit: UnitIx, why: &str| {
        let message = format!("`{}` {why}", world.units[unit].id);
        (key, message, "name another unit, or change `do`")
    };
    Some(match action {
        Action::Yield(side) if side != world.first => (
            "side",
            format!(
                "`{}` cannot yield: only the attacker can",
                world.sides[side].id
            ),
            "remove the order, or make this side `first` in scenario.toml",
        ),
        Action::Activate(general) if rules.generals.all[general].is_chief => (
            "formation",
            "the commander-in-chief needs no activation".to_owned(),
            "remove the order, or name a formation under him",
        ),
        Action::Play(side, card, _) if !rules.deck.cards[card].sides.contains(&side) => (
            "card",
            format!(
                "`{}` may not play `{}`",
                world.sides[side].id, rules.deck.cards[card].id
            ),
            "play another card, or add the side to this one's `sides`",
        ),
        Action::Play(_, card, _) if rules.deck.cards[card].copies == 0 => (
            "card",
            format!("the deck has no copy of `{}`", rules.deck.cards[card].id),
            "play another card, or give this one `copies`",
        ),
        Action::Firefight(unit) if arm(unit) == Arm::Guns => {
            unfit("unit", unit, "cannot start a firefight: guns only join one")
        }
        Action::Scoot(unit, _) if !scenario.stats[unit].rifles => {
            unfit("unit", unit, "cannot Shoot & Scoot: it has no rifles")
        }
        Action::Join(unit, _) if arm(unit) != Arm::Guns => {
            unfit("unit", unit, "cannot join a firefight: only guns do")
        }
        Action::Support(unit, _) if !arm(unit).is_formed() => {
            unfit("unit", unit, "cannot give rear support: it is not formed")
        }
        Action::Join(unit, with) | Action::Support(unit, with) if !are_friends(unit, with) => {
            unfit("with", with, "is an enemy, and this order needs a friend")
        }
        Action::Join(_, host) if arm(host) != Arm::CloseOrder => unfit(
            "with",
            host,
            "cannot be joined: it is not close-order infantry",
        ),
        Action::Pair(unit, with) if are_friends(unit, with) => {
            unfit("with", with, "is a friend, and this order needs an enemy")
        }
        _ => return None,
    })
}
