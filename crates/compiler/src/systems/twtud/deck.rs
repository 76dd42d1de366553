//! Whether the deck fills the opening hands, and whether each of its cards can ever do anything.

use sandtable_model::paths::{DECK, FORCES, RULES, SCENARIO};
use sandtable_model::systems::twtud::{Arm, Card, Draw, Occasion, Twtud};
use sandtable_model::{Code, KeyPath, Linked, Problem, Problems};

pub(super) const DECK_TOO_SMALL: Code = Code::error("deck-too-small");
pub(super) const LONE_CARD: Code = Code::error("lone-card");
pub(super) const CARD_WITHOUT_TARGET: Code = Code::warning("card-without-target");

pub(super) fn check(scenario: &Linked<Twtud>, problems: &mut Problems) {
    let deck = &scenario.rules.deck;
    for card in deck.cards.iter().filter(|card| card.copies > 0) {
        let path = DECK.cards.key(&card.id);
        let lone = lone_card(card, &path).filter(|_| deck.draw == Draw::Deck);
        for problem in lone
            .into_iter()
            .chain(without_target(card, &path, scenario))
        {
            problems.report(problem);
        }
    }
    let sides = scenario.world.sides.keys();
    let dealt: u32 = sides.map(|side| scenario.rules.opening_hand(side)).sum();
    if deck.draw == Draw::Deck && deck.size() < dealt {
        let message = format!(
            "the opening hands take {dealt} cards, and the deck has {}",
            deck.size()
        );
        let small = DECK_TOO_SMALL
            .at(DECK.cards.path(), message)
            .on_key()
            .given(DECK.path())
            .given(FORCES.formations.path());
        problems.report(small.help("each named general adds his ability to a hand: add cards or copies, name fewer generals, or write `draw = \"table\"`"));
    }
}

fn lone_card(card: &Card, path: &KeyPath) -> Option<Problem> {
    let Card {
        id,
        copies,
        nth_play,
        ..
    } = card;
    (copies < nth_play).then(|| {
        let message = format!(
            "`{id}` does nothing until {nth_play} copies are played, and the deck has {copies}"
        );
        LONE_CARD
            .at(path.key("copies"), message)
            .given(path.key("nth_play"))
            .given(DECK.draw.path())
            .help(format!(
                "write `copies = {nth_play}` or more, or 0 to leave it out"
            ))
    })
}

fn without_target(card: &Card, path: &KeyPath, scenario: &Linked<Twtud>) -> Option<Problem> {
    let (world, generals) = (&*scenario.world, &scenario.rules.generals);
    let subjects = || {
        card.sides
            .iter()
            .map(|&player| card.target.side(player, world))
    };
    let units = || subjects().flat_map(|side| world.sides[side].units.iter().copied());
    let suited = || units().filter(|&unit| card.suits(unit, world));
    let occasion = card.trigger.occasion();
    // A side with no units has a message of its own.
    units().next()?;
    let (key, cause, cure) = if let (Some(wanted), None) = (card.target_type, suited().next()) {
        let wanted = &world.types[wanted].id;
        let cause = format!("no unit that it could be played on is of the type `{wanted}`");
        ("target_type", cause, "add such a unit")
    } else if occasion == Some(Occasion::Activation)
        && subjects().all(|side| generals.of_side(side).all(|(_, general)| general.is_chief))
    {
        let cause = "it could be played only on a commander-in-chief, who is never activated";
        (
            "trigger",
            cause.to_owned(),
            "give a formation under him a `commander`",
        )
    } else if occasion == Some(Occasion::CloseCombat)
        && suited().all(|unit| scenario.stats[unit].arm == Arm::Guns)
    {
        let cause = "it could be played only on guns, which do not strike in close combat";
        (
            "trigger",
            cause.to_owned(),
            "change its `trigger` or `target_type`",
        )
    } else {
        return None;
    };
    let id = &card.id;
    let idle = CARD_WITHOUT_TARGET
        .at(
            path.key(key),
            format!("`{id}` can never be played: {cause}"),
        )
        .given(path.clone())
        .given(FORCES.path())
        .given(RULES.types.path())
        .given(SCENARIO.sides.path());
    Some(idle.help(format!(
        "{cure}, or write `copies = 0` under `[cards.{id}]` in deck.toml"
    )))
}
