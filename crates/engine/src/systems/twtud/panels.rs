//! What a picture of the game shows of officers, generals and cards.

use sandtable_model::systems::twtud::GeneralIx;

use super::state::{Duty, Pile};
use super::{Now, fate};
use crate::{Content, Marker, MarkerKind, Snapshot};

pub(super) fn show(now: Now<'_>, snapshot: &mut Snapshot) {
    for (unit, shown) in snapshot.units.iter_mut_enumerated() {
        let troops = &now.state.troops[unit];
        shown.figures = Some(now.stats(unit).figures(now.bases(unit), troops.officers));
        shown.values = vec![
            ("bases", now.bases(unit).into()),
            ("flags", now.flags(unit).into()),
            ("officers", troops.officers.into()),
            ("prisoners", troops.prisoners.into()),
            ("deployed", troops.is_deployed.into()),
        ];
    }
    let generals = &now.scenario.rules.generals.all;
    snapshot.markers.extend(
        generals
            .iter()
            .zip(&now.state.leaders)
            .map(|(general, leader)| Marker {
                kind: MarkerKind::General,
                at: leader.at.into(),
                label: general.name.clone(),
                side: Some(general.side),
                secret_to: None,
            }),
    );

    let heads = ["General", "Side", "Ability", "At", "Orders"];
    let rows = generals.keys().map(|general| row(general, now));
    snapshot.add_panel("Generals", None, Content::table(heads, rows));
    let state = now.state;
    let piles = [
        ("To draw", &state.deck),
        ("Discarded", &state.discards),
        ("On the table", &state.tabled),
    ];
    let piles = piles.map(|(name, pile)| (name.to_owned(), pile));
    let hands = now
        .world
        .sides
        .iter()
        .zip(&state.hands)
        .map(|(side, hand)| (format!("Held by {}", side.name), hand));
    let sizes = piles
        .into_iter()
        .chain(hands)
        .map(|(name, pile)| (name, fate::size(pile).to_string()));
    snapshot.add_panel("Fate cards", None, Content::Facts(sizes.collect()));
    for (side, hand) in state.hands.iter_enumerated() {
        snapshot.add_panel(
            format!("Hand: {}", now.world.sides[side].name),
            Some(side),
            faces(hand, now),
        );
    }
}

fn row(general: GeneralIx, now: Now<'_>) -> [String; 5] {
    let listed = &now.scenario.rules.generals.all[general];
    let leader = &now.state.leaders[general];
    let orders = match leader.duty {
        Duty::Waiting => "waiting".to_owned(),
        Duty::Tried => "not activated".to_owned(),
        Duty::Active(_) => format!("{} left", now.actions_left(general)),
    };
    [
        listed.name.clone(),
        now.world.sides[listed.side].name.clone(),
        now.ability(general).to_string(),
        now.place_name(leader.at).to_owned(),
        orders,
    ]
}

fn faces(hand: &Pile, now: Now<'_>) -> Content {
    let held = now
        .scenario
        .rules
        .deck
        .cards
        .iter()
        .zip(hand)
        .filter(|&(_, &copies)| copies > 0);
    let faces = held.flat_map(|(card, &copies)| {
        std::iter::repeat_n(
            (card.name.clone(), card.describe(now.world)),
            copies as usize,
        )
    });
    Content::Cards(faces.collect())
}
